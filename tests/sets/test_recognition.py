import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial import distance

import fuzzylab as fl

TEA = pd.DataFrame(
    [
        [0.5, 0.4, 0.3, 0.6, 0.5, 0.4],
        [0.3, 0.2, 0.2, 0.1, 0.2, 0.2],
        [0.2, 0.2, 0.2, 0.1, 0.1, 0.2],
        [0, 0.1, 0.2, 0.1, 0.1, 0.1],
        [0, 0.1, 0.1, 0.1, 0.1, 0.1],
    ],
    ["I", "II", "III", "IV", "V"],
)
SAMPLE = [0.4, 0.2, 0.1, 0.4, 0.5, 0.6]
sets = st.lists(st.floats(0.01, 1), min_size=4, max_size=4)


def test_the_tea_grades():
    assert_allclose(fl.closeness_to(SAMPLE, TEA, "lattice_min"), [0.5, 0.3, 0.2, 0.1, 0.1])
    assert_allclose(fl.closeness_to(SAMPLE, TEA, "lattice_mean"), [0.6, 0.55, 0.5, 0.45, 0.5])
    assert fl.nearest_patterns(SAMPLE, TEA, "lattice_min") == ["I"]


@given(sets, sets)
def test_closeness_matches_scipys_distances(a, b):
    d = distance.braycurtis(a, b)
    assert fl.closeness(a, b, "hamming") == pytest.approx(1 - distance.cityblock(a, b) / 4)
    assert fl.closeness(a, b, "euclidean") == pytest.approx(1 - distance.euclidean(a, b) / 2)
    assert fl.closeness(a, b, "min_mean") == pytest.approx(1 - d)
    assert fl.closeness(a, b, "max_min") == pytest.approx((1 - d) / (1 + d))


def test_two_empty_sets_are_equal():
    assert fl.closeness([0, 0], [0, 0], "max_min") == 1


def test_ties_and_thresholds_ignore_noise():
    grades = {"a": 0.1 + 0.2, "b": 0.3, "c": 1 - 0.9}
    assert fl.best_matches(grades) == ["a", "b"]
    assert fl.best_matches(grades, threshold=0.4) == fl.best_matches([0, 0]) == []
    assert fl.matches_above(grades, 0.1) == ["a", "b", "c"]
