"""A summary row is never an object, and an ordinary row is not mistaken for a summary."""

import numpy as np
import pandas as pd
import pytest

from fuzzylab.data import Reading, read_table
from fuzzylab.data.tables.subtotals import find_subtotals
from fuzzylab.data.tables.summaries import find_summaries

SITES = "site,Cu,Ni\nA,14,210\nB,17,188\nC,42,403\nD,35,377\n"


@pytest.mark.parametrize(
    "tail",
    [
        *(
            f"{name},1,2"
            for name in ("合 计", "合计：", "合計", "均值", "Subtotal", "Avg.", "Summe")
        ),
        "Everything,108,1178",
        ",27,294.5",
        "SD,13.6,111",
        "Mean,27,295\nSD,1,1\nn,4,4\nSource: a survey",
        "Max,42,403\nMin,14,188",
        "Total,108,",
    ],
)
def test_closing_summaries_are_left_out_and_reported(tail, caplog):
    data = (SITES + tail).encode()
    pd.testing.assert_frame_equal(read_table(data), read_table(SITES.encode()))
    assert "Row 6" in caplog.text
    assert list(read_table(data, **Reading(data).settings).index) == list("ABCD")


def test_subtotals_and_a_total_at_the_top():
    data = "area,x,y\n全国,60.5,603\n甲,10.5,100\n乙,20,202\n北方小计,30.5,302\n丙,30,301".encode()
    assert Reading(data).summary_rows == ["全国", "北方小计"]
    assert len(read_table(data, keep_summaries=True)) == 5


def test_a_given_footer_decides_the_end():
    assert read_table(f"{SITES}Total,108,1178".encode(), footer=0).index[-1] == "Total"


@pytest.mark.parametrize(
    "text",
    [
        "x\n1\n2\n3",
        "x\n1\n2\n3\n6",
        "a,b,c,d,e,f,g,h\n1,2,3,4,5,6,7,8\n2,4,6,8,10,12,14,16\n3,6,9,12,15,18,21,24",
        "x,y\n20,100\n40,100\n20,200\n40,200\n30,150",
        "x,y\n5,5\n5,5\n5,5\n5,5",
        "level,a,b\nGood,1,2\nAverage,3,5\nPoor,2,1",
        SITES + "SD,20,300",
        SITES + "Max,42,403",
        SITES + "Total nitrogen,20,300",
        "statistic,x\nmean,1\nmedian,2",
    ],
)
def test_ordinary_rows_stay(text):
    assert len(read_table(text.encode())) == text.count("\n")


def test_weak_evidence_keeps_the_row_and_says_so(caplog):
    assert len(read_table(b"x\n10\n11\n12\n33")) == 4
    assert "Row 5 equals the sum" in caplog.text


def test_random_tables_keep_their_rows_and_lose_their_totals():
    generator = np.random.default_rng(0)
    for _ in range(200):
        values = generator.normal(50, 10, (generator.integers(4, 12), 3)).round(1)
        assert not find_summaries([""] * len(values), values)[0].any()
        for statistic in (np.sum, np.mean):
            longer = np.vstack([values, statistic(values, axis=0).round(2)])
            found = find_summaries([""] * len(longer), longer)[0]
            assert np.flatnonzero(found).tolist() == [len(values)]


NORTH, SOUTH = "Aby,14,210\nBerg,17,188\nCork,42,403\n", "Dale,35,377\nEly,21,96\n"


@pytest.mark.parametrize(
    ("rows", "summaries"),
    [
        (f"{NORTH}North,73,801\n{SOUTH}", ["North"]),
        (f"{NORTH}North,73,801\n{SOUTH}South,56,473\nLand,129,1274", ["North", "South", "Land"]),
        (f"Land,129,1274\n东部,73,801\n{NORTH}西部,56,473\n{SOUTH}", ["Land", "东部", "西部"]),
        (f"Isle,5,7\nWest,5,7\n{NORTH}Q1,73,801\n{SOUTH}Q2,56,473", ["West", "Q1", "Q2"]),
        (f"{NORTH}North,73,801\nDale,35,377\nEly,35,377\nFife,1,2", ["North"]),
    ],
)
def test_subtotals_with_ordinary_names_are_left_out_and_reported(rows, summaries, caplog):
    data = f"town,x,y\n{rows}".encode()
    whole = read_table(data, keep_summaries=True)
    pd.testing.assert_frame_equal(read_table(data), whole.drop(summaries))
    assert all(f"{name!r}, summarises" in caplog.text for name in summaries)


def test_weak_evidence_of_a_subtotal_keeps_the_row_and_says_so(caplog):
    assert len(read_table(b"town,x\nAby,10\nBerg,11\nCork,12\nNorth,33\nDale,9\nEly,16")) == 6
    assert "Row 5 equals the sum" in caplog.text


def test_a_name_that_continues_a_series_is_no_subtotal():
    data = b"site,x,y\nx1,14,210\nx2,17,188\nx3,42,403\nx4,73,801\nx5,35,377\nx6,21,96\nx7,3,4"
    assert len(read_table(data)) == 7


def test_tables_in_which_rows_often_add_up_by_chance_lose_none():
    generator = np.random.default_rng(0)
    names = [a + b for a in "abcde" for b in "uvwx"]
    for _ in range(150):
        shape = (len(names), generator.integers(1, 6))
        for values in (
            generator.integers(1, 6, shape).astype(float),
            generator.integers(0, 11, shape) / 10,
            generator.normal(0, 1, shape).round(1),
            np.outer(generator.integers(1, 12, shape[0]), generator.uniform(1, 3, 4)).round(2),
        ):
            assert find_subtotals(names, values, np.arange(len(names)))[0] == []


def test_summaries_are_found_when_the_names_are_in_the_last_column():
    data = b"x,y,town\n14,210,Aby\n17,188,Berg\n42,403,Cork\n73,801,North\n35,377,Dale\n1,2,Mean"
    assert Reading(data).summary_rows == ["North", "Mean"]
