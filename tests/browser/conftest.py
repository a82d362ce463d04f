import os

import pytest

from tests.browser.lab import CHROMIUM, Lab


@pytest.fixture(scope="session")
def running_lab():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with Lab() as lab:
        yield lab


@pytest.fixture
def lab(running_lab):
    """The session's JupyterLab: `lab.open("04").run_all()`. Its notebooks close after the test."""
    yield running_lab
    running_lab.close_notebooks()
