"""Settings for every test: those in tests/, the doctests and the lessons."""

import os

import pytest

# The tests already run side by side, and BLAS threads that compete for a core are very slow.
for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(name, "1")


def pytest_addoption(parser):
    parser.addoption("--language", default="en", help="the language of fuzzylab's messages")


def pytest_configure(config):
    os.environ["FUZZYLAB_LANGUAGE"] = config.getoption("language")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep tests on one worker where they share something: a kernel, a fixture or JupyterLab."""
    for item in items:
        folder = item.path.parent.name
        group = folder if folder == "browser" else f"{folder}/{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(autouse=True)
def language(request, monkeypatch):
    """Undo any choice of language that a test makes."""
    monkeypatch.setenv("FUZZYLAB_LANGUAGE", request.config.getoption("language"))
