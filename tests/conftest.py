import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=50, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def reference():
    """The folder of MATLAB's published data and of real .fis files, which is not distributed."""
    if not os.environ.get("FUZZYLAB_REFERENCE"):
        pytest.skip("FUZZYLAB_REFERENCE does not name the folder of reference data")
    return Path(os.environ["FUZZYLAB_REFERENCE"])
