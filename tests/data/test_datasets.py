import re

import numpy as np
import pandas as pd
import pytest
from scipy.integrate import solve_ivp

from fuzzylab import data


@pytest.mark.parametrize(
    ("load", "shape", "index"),
    [
        (data.pollution, (5, 4), "region"),
        (data.meuse, (155, 9), "site"),
        (data.doubs, (30, 4), "site"),
        (data.water_limits, (6, 5), "factor"),
        (data.commuters, (100, 7), "zone"),
        (data.auto_mpg, (392, 8), "car"),
        (data.iris, (150, 5), "flower"),
    ],
)
def test_tables_are_complete_and_fresh(load, shape, index):
    table = load()
    assert (table.shape, table.index.name) == (shape, index)
    assert table.notna().all(axis=None)
    table.iloc[0, 1] = -1
    assert load().iloc[0, 1] != -1


def test_commuters_are_the_published_figures(reference):
    published = pd.read_csv(reference / "commuter_trips.csv", index_col="zone")
    pd.testing.assert_frame_equal(data.commuters(), published)


def test_photograph_can_be_edited():
    picture = data.photograph("china")
    picture[:] = 0
    assert data.photograph("china").any()
    with pytest.raises(ValueError, match="flower, china"):
        data.photograph("cat")


def test_mackey_glass_agrees_with_the_method_of_steps():
    past, start, expected = (lambda t: [0.0]), 1.2, []
    for begin in range(0, 170, 17):

        def slope(t, x, past=past):
            delayed = past(t - 17)[0]
            return 0.2 * delayed / (1 + delayed**10) - 0.1 * x

        leg = solve_ivp(slope, (begin, begin + 17), [start], dense_output=True, rtol=1e-9, atol=0)
        past, start = leg.sol, leg.y[0, -1]
        expected.extend(past(np.arange(begin, begin + 17))[0])
    # Interpolating the delayed term is second order in the step of 0.1.
    np.testing.assert_allclose(data.mackey_glass(169), expected, atol=5e-4)


TABLES = ["pollution", "meuse", "doubs", "water_limits", "commuters", "auto_mpg", "iris"]


@pytest.mark.parametrize("name", TABLES)
def test_a_table_has_chinese_names_only_on_request(name, monkeypatch):
    monkeypatch.setenv("FUZZYLAB_LANGUAGE", "zh")
    load = getattr(data, name)
    english, chinese = load(), load(language="zh")
    assert english.to_csv().isascii()
    assert list(chinese.dtypes) == list(english.dtypes)
    assert list(chinese.nunique()) == list(english.nunique())
    np.testing.assert_array_equal(chinese.select_dtypes("number"), english.select_dtypes("number"))
    written = chinese.to_csv(index=name != "auto_mpg")
    assert set(re.findall("[a-z]{2,}", written)) <= {"mpg"}
    with pytest.raises(ValueError, match="zh"):
        load(language="fr")
