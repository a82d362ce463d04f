import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import entropy

import fuzzylab as fl

CLOTHING = [[0.2, 0.5, 0.2, 0.1], [0.7, 0.2, 0.1, 0], [0, 0.4, 0.5, 0.1], [0.2, 0.3, 0.5, 0]]
FIRST, SECOND = [0.1, 0.2, 0.3, 0.4], [0.4, 0.35, 0.15, 0.1]


@pytest.mark.parametrize(
    ("weights", "operator", "expected"),
    [
        (FIRST, "max_min", [0.2, 0.3, 0.4, 0.1]),
        (SECOND, "max_min", [0.35, 0.4, 0.2, 0.1]),
        (SECOND, "max_product", [0.245, 0.2, 0.08, 0.04]),
        (FIRST, "weighted_sum", [0.24, 0.33, 0.39, 0.04]),
        (FIRST, "bounded_sum", [0.5, 0.9, 0.9, 0.2]),
        (FIRST, "balanced_average", [0.3 + 2 / 11, 0.1 + 9 / 14, 0.4 + 6 / 13, 0.4]),
    ],
)
def test_the_clothing_example(weights, operator, expected):
    assert_allclose(fl.comprehensive_evaluation(weights, CLOTHING, operator), expected)


def test_weights_are_matched_by_label():
    R = pd.DataFrame([[1, 0], [0, 1]], ["price", "style"], ["good", "poor"])
    B = fl.comprehensive_evaluation(pd.Series({"style": 0.2, "price": 0.6}), R, normalise=True)
    assert B.to_dict() == pytest.approx({"good": 0.75, "poor": 0.25})
    assert fl.weighted_score(B, pd.Series({"poor": 0, "good": 100})) == pytest.approx(75)


def test_entropy_weights_match_scipy():
    X = np.random.default_rng(0).integers(0, 9, (12, 4))
    spread = 1 - entropy(X, base=12)
    assert_allclose(fl.entropy_weights(X), spread / spread.sum())


def test_ahp_recovers_consistent_weights_and_warns_of_a_cycle():
    result = fl.ahp_weights(np.divide.outer(FIRST, FIRST))
    assert_allclose(result.weights, FIRST)
    assert result.consistency_ratio == pytest.approx(0, abs=1e-12)
    with pytest.warns(UserWarning, match="contradict"):
        cycle = fl.ahp_weights([[1, 3, 1 / 3], [1 / 3, 1, 3], [3, 1 / 3, 1]])
    assert cycle.consistency_ratio == pytest.approx((13 / 3 - 3) / 2 / 0.58)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: fl.comprehensive_evaluation([0.5, 0.5], CLOTHING), "2 weights for the 4 rows"),
        (lambda: fl.comprehensive_evaluation([0.5] * 4, CLOTHING, "weighted_sum"), "sum to 2"),
        (lambda: fl.weighted_score([0, 0], [1, 2]), "0 for every grade"),
        (lambda: fl.entropy_weights([[1, 2], [1, 2]]), "No column"),
        (lambda: fl.ahp_weights([[1, 3], [3, 1]]), "reciprocal"),
    ],
)
def test_bad_input_is_explained(call, words):
    with pytest.raises(ValueError, match=words):
        call()
