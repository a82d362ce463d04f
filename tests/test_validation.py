"""The shared input checks: the one rule for labels, and rounding noise."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuzzylab._validation import align, check_number, check_numbers, match_labels, to_float64

NAMES = ("weights", "R")


@given(st.permutations(range(5)))
def test_equal_labels_are_matched_in_any_order_case_and_spacing(order):
    expected = ["price", "unit cost", 2020, "铅", "Pb2"]
    typed = pd.Series(range(5), ["Price ", "UnitCost", "2020", " 铅", "Ｐｂ２"])
    assert align(typed.iloc[order], expected, names=NAMES).tolist() == [0, 1, 2, 3, 4]


def test_labels_that_differ_only_in_case_stay_apart_when_both_sides_have_them():
    assert match_labels(["M", "m"], ["m", "M"], NAMES).tolist() == [1, 0]


@pytest.mark.parametrize("labels", [["x", "y"], [0, 1], ["A", "B"]])
def test_position_decides_when_no_label_is_shared_or_all_are_in_order(labels):
    assert match_labels(labels, ["a", "b"], NAMES) is None


def test_units_in_brackets_do_not_hide_that_labels_are_in_another_order():
    columns, names = ["氨氮（mg/L）", "lead [ppm]", "总磷/(mg/L)"], ("X", "limits")
    assert match_labels(columns, ["总磷", "氨氮", "Lead"], names).tolist() == [2, 0, 1]
    with pytest.raises(ValueError, match="zinc"):
        match_labels(columns, ["总磷", "氨氮", "zinc"], names)
    assert match_labels(["x(t-1)", "x(t-2)"], ["y", "x"], names) is None


def test_a_partial_overlap_is_refused_with_the_difference():
    with pytest.raises(ValueError, match=r"only in weights: 'prize'\. .* only in R: 'price'\."):
        match_labels(["style", "prize"], ["price", "style"], NAMES)
    with pytest.raises(ValueError, match="only in weights: 'size'"):
        match_labels(["b", "size", "a"], ["a", "b"], NAMES)


def test_extra_labels_can_be_allowed_but_missing_ones_cannot():
    assert match_labels(["b", "z", "z", "A"], ["a", "b"], NAMES, allow_extra=True).tolist() == [
        3,
        0,
    ]
    with pytest.raises(ValueError, match="only in R: 'a'"):
        match_labels(["b", "z"], ["a", "b"], NAMES, allow_extra=True)


def test_a_repeated_label_is_refused_unless_both_sides_are_in_one_order():
    assert match_labels(["a", "a", "b"], ["a", "a", "b"], NAMES) is None
    with pytest.raises(ValueError, match="label 'a' more than once"):
        match_labels(["a", "b", "a"], ["a", "a", "b"], NAMES)


@given(st.integers(-999_999, 999_999), st.integers(0, 12))
def test_a_float32_decimal_becomes_that_decimal(digits, places):
    decimal = digits / 10**places
    assert to_float64(np.float32([decimal]))[0] == decimal
    assert check_number(np.float32(decimal), "x") == decimal


def test_widening_loses_no_float32():
    values = np.random.default_rng(0).standard_cauchy(10_000).astype(np.float32)
    np.testing.assert_array_equal(to_float64(values).astype(np.float32), values)


def test_a_float32_column_beside_others_is_widened_in_the_same_way():
    table = pd.DataFrame({"a": np.float32([0.7]), "b": [0.1], "c": [3]})
    assert check_numbers(table, "X").tolist() == [[0.7, 0.1, 3]]
    assert table["a"].dtype == np.float32


def test_a_message_counts_from_one():
    for table in ([[1, 2], [3, "x"]], pd.DataFrame([[1, 2], [3, "x"]])):
        with pytest.raises(ValueError, match="X has 'x' in row 2, column 2"):
            check_numbers(table, "X")


def test_a_dict_in_place_of_an_array_is_refused_with_the_remedy():
    with pytest.raises(ValueError, match=r"A cannot be a dict here\. Use pd\.Series"):
        check_numbers({"young": 0.5}, "A")
