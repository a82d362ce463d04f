import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fuzzylab._validation.labels import text_width
from fuzzylab.plots.names import shorten_names

PARTS = st.sampled_from(["concentration", "_", "of", "1", "2", "自治区", "…", ":"])
NAMES = st.lists(st.lists(PARTS, min_size=1, max_size=8).map("".join), max_size=12, unique=True)


@settings(derandomize=True, deadline=None)
@given(NAMES, st.integers(6, 30))
def test_different_names_stay_different_and_fit(names, longest):
    short = shorten_names(names, longest)
    assert len(set(short)) == len(names)
    assert all(text_width(text) <= longest for text in short)


@pytest.mark.parametrize("pattern", ["{} in the upper river", "water at {} in the upper river"])
def test_the_difference_is_kept_wherever_it_stands(pattern):
    first, second = shorten_names([f"mean of {pattern}".format(k) for k in ("Pb", "Cd")], 16)
    assert "Pb" in first and "Cd" in second
