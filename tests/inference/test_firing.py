import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

from fuzzylab.inference.firing import (
    RuleTable,
    firing_strengths,
    log_firing_strengths,
    normalised_strengths,
    weighted_sums,
)

GRID = np.array(list(itertools.product([1, 2], [1, 2, 3], [1, 2])))
GRADES = np.random.default_rng(0).random((5, 7))


@pytest.mark.parametrize("table", [GRID, GRID[::-1], GRID[:6], GRID[:7], GRID[[0, 0, 2, 3]]])
@pytest.mark.parametrize(("method", "join"), [("min", np.min), ("product", np.prod)])
def test_full_and_partial_grids(table, method, join):
    expected = join(GRADES[:, table - 1 + [0, 2, 5]], axis=2)
    assert_allclose(firing_strengths(GRADES, RuleTable(table, [2, 3, 2], method)), expected)


@pytest.mark.parametrize("method", ["min", "product"])
def test_logarithms_agree_with_plain_strengths(method):
    table = [[1, -2, 0], [0, 3, -1], [2, 1, 1]]
    rules = RuleTable(table, [2, 3, 2], method, "max", [False, True, False], [1, 0.5, 0.2])
    logs = log_firing_strengths(np.log(GRADES), rules)
    assert_allclose(np.exp(logs), firing_strengths(GRADES, rules))


def test_normalised_strengths_survive_underflow_but_invent_nothing():
    logs = np.array([[-1, -2], [-5001, -5002], [-np.inf, -np.inf]])
    shares = normalised_strengths(np.exp(logs), RuleTable([[1], [2]], [2]), lambda rows: logs[rows])
    ratio = np.array([np.e, 1]) / (np.e + 1)
    assert_allclose(shares, [ratio, ratio, [0, 0]])


@pytest.mark.parametrize("n_rows", [3, 2_500])
@pytest.mark.parametrize("kept", [24, 17])
@pytest.mark.parametrize(("method", "join"), [("product", np.prod), ("min", np.min)])
@pytest.mark.parametrize("weight", [1, 0.5])
def test_weighted_sums_on_and_off_a_grid(n_rows, kept, method, join, weight):
    random = np.random.default_rng(0)
    table = np.array(list(itertools.product([1, 2], [1, 2, 3], [1, 2, 3, 4])))[:kept]
    grades, values = random.random((n_rows, 9)), random.normal(size=(5, kept))
    alpha = weight * join(grades[:, table + np.array([-1, 1, 4])], axis=2)
    rules = RuleTable(table, [2, 3, 4], method, weights=[weight] * kept)
    assert_allclose(weighted_sums(values, grades, rules), values @ alpha.T, atol=1e-13)
