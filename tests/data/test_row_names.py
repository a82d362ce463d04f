"""Identifiers are never features, and measurements never become names."""

import pytest

from fuzzylab.data import Reading, TableError, read_table


def read(text, **keywords):
    table = read_table(text.encode(), **keywords)
    return list(table.index), list(table)


@pytest.mark.parametrize(
    "heading",
    [
        "序号",
        "序 号",
        "样品编号",
        "地区代码",
        "监测点",
        "年份",
        "ID",
        "No.",
        "Nr.",
        "Year",
        "sample_id",
    ],
)
def test_an_identifier_names_the_rows_unless_names_follow(heading, caplog):
    assert read(f"{heading},a,b\n101,1,5\n104,2,3") == ([101, 104], ["a", "b"])
    assert heading in caplog.text
    assert read(f"{heading},town,a\n101,Oslo,1\n104,Rome,2") == (["Oslo", "Rome"], ["a"])


@pytest.mark.parametrize("heading", ["dose", "acid", "years", "NO", "监测点数", "信号", "age"])
def test_numbers_under_an_ordinary_heading_stay_data(heading):
    assert read(f"{heading},b\n10,1\n20,5\n40,2") == ([0, 1, 2], [heading, "b"])


@pytest.mark.parametrize(
    ("text", "index", "columns"),
    [
        ("姓名,学号,x\n甲,2019001,1\n乙,2019002,2", ["甲", "乙"], ["x"]),
        ("town,year,x\nOslo,2019,1\nOslo,2020,2", ["Oslo", "Oslo"], ["x"]),
        ("car,x,year\nA,1,70\nB,2,71", ["A", "B"], ["x", "year"]),
        ("序号,地点,x\n1,甲,1\n2,乙,2\n合计,,3", ["甲", "乙"], ["x"]),
        ("序号,地点,x,y\n-,,-,-\n1,甲,1,5\n2,乙,2,3", ["甲", "乙"], ["x", "y"]),
        ("ID,x\n007,1\n008,2", ["007", "008"], ["x"]),
        ("x,town,y\n1,Oslo,2\n3,Rome,1\n2,Bern,7", ["Oslo", "Rome", "Bern"], ["x", "y"]),
        ("site,x,备注\nA,1,\nB,2,复测", ["A", "B"], ["x"]),
        ("Name,Note\nAda,1.3\nBen,2", ["Ada", "Ben"], ["Note"]),
        ("day,x\n3/1,5\n3/2,6", ["3/1", "3/2"], ["x"]),
        ("铅,锌\n１２．５,１３\n２．５,３", [0, 1], ["铅", "锌"]),
    ],
)
def test_labels_are_told_from_data(text, index, columns):
    assert read(text) == (index, columns)
    assert read(text, **Reading(text.encode()).settings) == (index, columns)


def test_an_identifier_is_read_when_asked_for():
    text = b"year,ID,x\n2019,7,1\n2020,9,2"
    assert read_table(text, columns=["year", "ID"]).to_numpy().tolist() == [[2019, 7], [2020, 9]]
    assert list(read_table(text, names=False)) == ["year", "x"]
    assert Reading(text).identifiers == ["ID"]
    assert "were left out: 'ID'." in str(Reading(text))


@pytest.mark.parametrize(
    "word", ["未检出", "N/D", "n.d.", "<LOD", "0.01L", "＜0.01", "absent", "n/m"]
)
def test_non_detects_are_neither_names_nor_headings(word):
    for text in (
        f"Cd,Zn\n{word},2\n{word},4\n{word},6\n0.5,7\n0.2,3",
        f"site,Cd,Zn\nA,{word},{word}\nB,20,240\nC,8,98",
    ):
        with pytest.raises(TableError, match="Row 2, column 'Cd'") as caught:
            read(text)
        assert (caught.value.option, caught.value.column) == ("columns", "Cd")
        assert "columns=" in caught.value.remedy and "=" not in caught.value.problem


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("表1,,,,\n序号,地点,重金属,,pH\n,,Pb,Zn,\n1,甲,1,2,7\n2,乙,3,4,6.5", ["Pb", "Zn", "pH"]),
        ("town,2019,,2020,\n,a,b,a,b\nA,1,2,3,4", ["2019 a", "2019 b", "2020 a", "2020 b"]),
        ("site,Pb\n单位,mg/kg\nA,1\nB,2", ["Pb mg/kg"]),
        ('site,"化学\n需氧量","Pb\r\n(ppm)"\nA,1,2', ["化学需氧量", "Pb (ppm)"]),
    ],
)
def test_headings_of_two_rows_or_two_lines(text, columns):
    assert read(text)[1] == columns
