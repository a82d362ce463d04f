import os

import pytest

from tests.browser.lab import CHROMIUM, Lab


# Not "session": Playwright's event loop must be gone before any other kind of test runs.
@pytest.fixture(scope="package")
def running_lab():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with Lab() as lab:
        yield lab


@pytest.fixture
def lab(running_lab):
    """The shared JupyterLab: `lab.open("04").run_all()`. Its notebooks close after the test."""
    yield running_lab
    running_lab.close_notebooks()
