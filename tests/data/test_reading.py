import io
import struct
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import savemat

from fuzzylab.data import Reading, limits, read_table

CLEAN = "site,lead,zinc\nNA,1.5,20\nEU,-2.25,1300\nUS,3,0.004\n"
EXPECTED = pd.DataFrame(
    {"lead": [1.5, -2.25, 3], "zinc": [20, 1300, 0.004]},
    index=pd.Index(["NA", "EU", "US"], name="site"),
)
ROWS = [["site", "lead", "zinc"], *EXPECTED.reset_index().to_numpy().tolist()]


def xlsx(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def mat(**variables):
    file = io.BytesIO()
    savemat(file, variables, do_compression=True)
    return file.getvalue()


@pytest.mark.parametrize("separator", [",", ";", "\t", " ", "   ", "|", "，", ", ", "\t\t"])
@pytest.mark.parametrize(
    "dress",
    [
        "{}",
        "Soil survey\n{}",
        "Soil survey 2020\n\n{}",
        "Metals in soil\n{}",
        "Metals, by site, in 2020, dry weight\nYear: 2020\n{}",
        "# made by hand\n{}",
        "\n\n{}\n  \n\n",
        "{}Source: the 2020 survey\n",
        "{}\nAll values are dry weight\n",
    ],
)
def test_titles_and_footers_with_every_separator(separator, dress):
    text = dress.format(CLEAN.replace(",", separator))
    pd.testing.assert_frame_equal(read_table(text.encode()), EXPECTED)


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace(",", s).replace(".", ",") for s in ";\t "),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", ",\n", ",,,\n,,,,,\n", "\n\n")),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Year,2020\n" + CLEAN,
        "Table 1, metals\n" + CLEAN,
        CLEAN + "Total,2.25,1320.004",
        f"```csv\n{CLEAN}```",
        CLEAN.replace("1.5", "１．５"),
        CLEAN.replace("zinc", "zinc\n,-,-"),
        "Soil,,\n,,\n" + CLEAN + "Source: survey,,",
        CLEAN.replace("1300", "1.3E+03").replace("-", "−"),
        CLEAN.replace("1300", '"1,300.0"'),
        CLEAN.replace("1300", "1 300"),
        "site;lead;zinc\nNA;1,5;20\nEU;-2,25;1.300,0\nUS;3;0,004",
        'site,lead,zinc\nNA,"1,5",20\nEU,"-2,25",1300\nUS,3,"0,004"',
        "\n".join(",".join(f'"{cell}"' for cell in row) for row in ROWS),
        "\n".join(",," + line for line in CLEAN.split()),
    ],
)
def test_saved_forms_match_the_clean_file(text):
    pd.testing.assert_frame_equal(read_table(text.encode()), EXPECTED)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [(e, "铅含量") for e in ("utf-8", "utf-8-sig", "utf-16", "gbk")] + [("cp1252", "Größe in µm")],
)
def test_encodings(encoding, name, tmp_path):
    path = tmp_path / "土壤.csv"
    path.write_bytes(CLEAN.replace("lead", name).encode(encoding))
    pd.testing.assert_frame_equal(read_table(path), EXPECTED.rename(columns={"lead": name}))


@pytest.mark.parametrize(
    ("text", "index", "columns", "values"),
    [
        ("1,2\n3,4", [0, 1], ["column 1", "column 2"], [[1, 2], [3, 4]]),
        ("A,1,2\nB,3,4", ["A", "B"], ["column 2", "column 3"], [[1, 2], [3, 4]]),
        ("   1.0e+00  -2.5e-01\n", [0], ["column 1", "column 2"], [[1, -0.25]]),
        ("# name: X\n# rows: 1\n 1 2 3\n", [0], ["column 1", "column 2", "column 3"], [[1, 2, 3]]),
        ("# x y\n1 2\n", [0], ["x", "y"], [[1, 2]]),
        ("x\n1.5\n2", [0, 1], ["x"], [[1.5], [2]]),
        ("Na,K\n1,2", [0], ["Na", "K"], [[1, 2]]),
        ("city,2019,2020\nA,1,2", ["A"], ["2019", "2020"], [[1, 2]]),
        ("city,2019,2020,all\nA,1,2,3", ["A"], ["2019", "2020", "all"], [[1, 2, 3]]),
        ("1850,2040\n1900,1710", [0, 1], ["column 1", "column 2"], [[1850, 2040], [1900, 1710]]),
        (",a,b\nA,1,2", ["A"], ["a", "b"], [[1, 2]]),
        (",10,20\nA,1,2", ["A"], ["10", "20"], [[1, 2]]),
        (",0,1\n0,.5,2\n1,3,4", [0, 1], ["0", "1"], [[0.5, 2], [3, 4]]),
        ("  a b\nA 1 2", ["A"], ["a", "b"], [[1, 2]]),
        ("a,a\n1,2", [0], ["a", "a (column 2)"], [[1, 2]]),
        ("n,a\nA,1\nA,2", ["A", "A"], ["a"], [[1], [2]]),
        ("n,a,b\n,(m),mg/kg\nA,1,2", ["A"], ["a (m)", "b mg/kg"], [[1, 2]]),
        ('n,"a, b","c\nd"\n"x ""y""",1,2', ['x "y"'], ["a, b", "c d"], [[1, 2]]),
        ("n  Pb (ppm)\nSite 1  5\nSite 2  6", ["Site 1", "Site 2"], ["Pb (ppm)"], [[5], [6]]),
        ("n\ta\nSite 1\t5\nSite 2\t6", ["Site 1", "Site 2"], ["a"], [[5], [6]]),
        ("a;b\n1,234;2,5", [0], ["a", "b"], [[1.234, 2.5]]),
        ("a\tb\n1,234\t2,345,678", [0], ["a", "b"], [[1234, 2345678]]),
    ],
)
def test_headers_and_names(text, index, columns, values):
    table = read_table(text.encode())
    assert (list(table.index), list(table), table.to_numpy().tolist()) == (index, columns, values)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("a,b\n", "no rows of numbers"),
        ("n,a,b\nA,1,2\n\nB,<0.01,3", r"Row 4, column 'a' has '<0.01'.* row is 'B'"),
        ("n,a,b\nA,NA,NA\nB,1,3", "Row 2,.* 'NA'"),
        ("n,a\nA,oops\nB,1\nC,2", "Row 2,.* 'oops'"),
        ("1,oops,3\n4,5,6\n7,8,9", "Row 1, column 'column 2' has 'oops'"),
        ("a,b\n<0.01,1\n<0.01,2\n3,4", "Row 2, column 'a'"),
        ("n\ta\tb\nA\t\t2\nB\t1\t3", "Row 2,.*'a' is empty"),
        ("n,a,b\nA,1,2\nB,,", "Row 3,.*'a' is empty"),
        ("n,a,b\nA,1,2\nB,1,2\n,3,4", "Row 4, column 'n' is empty"),
        ("1,,\n1,2,3\n4,5,6", "Row 1.* is empty"),
        ("n a\nA 1\nB 2\nNew York 3", "Row 4 has more cells"),
        ("a,b\nNA,1\nNA,2\n3,4", "Row 2, column 'a' has 'NA'"),
        ("n a b\nA bdl bdl\nB 1 2\nC 1 2", "Row 2,.* 'bdl'"),
        ("n a b\nA 1 2\nB bdl bdl", "Row 3,.* 'bdl'"),
        ("1.5,\n,2.5", "Row 2, column 'column 1' is empty"),
        ("a,b\n1,inf", "Row 2, column 'b'"),
        ("a,b\n1,True", "Row 2, column 'b'"),
        ('a,b\n"1,234",2', "Row 2, column 'a' has '1,234', which could mean 1234"),
        ("a;b\n1.234;2", "Row 2, column 1 has '1.234', which could mean 1234"),
        ("a\tb\n1.5\t1\n2,345\t1", "Row 3, column 'a' .* could mean"),
        ("a;b\n1,5;2,5\n1.5;3", "Row 3, column 'a' .* decimal mark"),
        ("x\n1,5\n2,5", "two columns or a decimal comma"),
        ("a,b\n1,5,2,5", "Row 2 has more cells"),
        ("a,b\n" + "1,2\n" * 200 + "1,2,3", "Row 202 has more cells"),
        ('a,b\n1,2\n"3,4\n5,6', "Row 3 has a quotation mark"),
        ("2019,2020\n2000,1990", "header=True"),
        ("a,soil\n1,sand\n2,clay\n3,sand", r"columns=\['a'\]"),
        ("MATLAB 7.3 MAT-file", "-v7"),
        ("PK\x03\x04 cut short", "damaged"),
    ],
)
def test_doubt_gets_a_message(text, message):
    with pytest.raises(ValueError, match=message):
        read_table(text.encode())


@pytest.mark.parametrize(
    ("text", "overrides", "values"),
    [
        ("a\tb\n1,234\t2", {"decimal": "."}, [[1234, 2]]),
        ("a\tb\n1,234\t2", {"decimal": ","}, [[1.234, 2]]),
        ('a,b\n"1,234",2', {"decimal": ","}, [[1.234, 2]]),
        ("x\n1,5\n2,5", {"separator": " "}, [[1.5], [2.5]]),
        ("10,20\n1,2", {"header": True}, [[1, 2]]),
        ("9,9\n1,2\n8,8", {"skip": 1, "footer": 1}, [[1, 2]]),
        ("id,a\n007,2", {"names": True}, [[2]]),
        ("id,city,a\n1,Oslo,2", {"names": "city"}, [[2]]),
        ("a,note,b\n1,odd,2", {"columns": ["b", "a"]}, [[2, 1]]),
    ],
)
def test_overrides(text, overrides, values):
    assert read_table(text.encode(), **overrides).to_numpy().tolist() == values


def test_decimal_commas_that_begin_late():
    table = read_table(b"a;b\n" + b"1;2\n" * 500 + b"1,5;2")
    assert table["a"].sum() == 501.5


def test_what_was_read_is_shown_and_repeats_the_reading(caplog):
    data = ("Soil survey\n" + CLEAN + "Source: me\n").encode()
    read_table(data)
    assert "'Soil survey'" in caplog.text and "'Source: me'" in caplog.text
    pd.testing.assert_frame_equal(read_table(data, **Reading(data).settings), EXPECTED)


def test_workbooks(caplog):
    data = xlsx(cover=[["About"]], soil=[["Title"], [], *([None, *r] for r in ROWS)], b=[[1, 2]])
    pd.testing.assert_frame_equal(read_table(data), EXPECTED)
    assert "The sheets are 'cover', 'soil', 'b'. Only 'soil' was read." in caplog.text
    assert read_table(data, sheet="b").shape == (1, 2)
    assert read_table(xlsx(a=[["x", "y"], [1.234, "2,5"]])).to_numpy().tolist() == [[1.234, 2.5]]
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("soil")
    for i, j in np.ndindex(4, 3):
        sheet.write(i, j, ROWS[i][j])
    book.save(file)
    pd.testing.assert_frame_equal(read_table(file.getvalue()), EXPECTED)


def test_matlab_files():
    X = np.array([[2019, 2020], [0.1, 0.2]])
    np.testing.assert_array_equal(read_table(mat(X=X, n=2, about="text")), X)
    np.testing.assert_array_equal(read_table(mat(X=X, Y=-X), sheet="Y"), -X)
    for variables, message in [
        ({"X": X, "Y": X}, "one of 'X', 'Y'"),
        ({"X": X * [[np.nan], [1]]}, "Row 1.*NaN"),
        ({"X": X * 1j}, "complex"),
        ({"X": np.ones((2, 2, 2))}, "two-dimensional"),
    ]:
        with pytest.raises(ValueError, match=message):
            read_table(mat(**variables))


def test_a_damaged_matrix_does_not_crash_python():
    file = io.BytesIO()
    savemat(file, {"X": np.eye(2)})
    data = bytearray(file.getvalue())
    data[177] = 0x7F  # the type of the matrix's entries
    with pytest.raises(ValueError, match="damaged"):
        read_table(data)


def test_limits(monkeypatch):
    far = io.BytesIO()
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(far)
    for data in (far.getvalue(), b"1," * 20_000, b"1," * 10_000 + b"\n1,1" * 10_000):
        with pytest.raises(ValueError, match="but the limit is"):
            read_table(data)
    monkeypatch.setattr(limits, "MAX_BYTES", 100_000)
    bomb = io.BytesIO(xlsx(a=ROWS))
    with zipfile.ZipFile(bomb, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings2.xml", " " * 1_000_000)
    with pytest.raises(ValueError, match="bytes of data, but the limit"):
        read_table(bomb.getvalue())


def test_a_missing_file_names_the_folder(tmp_path):
    with pytest.raises(ValueError, match="There is no file"):
        read_table(tmp_path / "absent.csv")


PIECES = [*',,;\t  \n\n\n"#%-.', "1", "2.5", "3,5", "1,234", "a", "NA", "2019", "2020", "é", "，"]
FILES = [CLEAN.encode(), xlsx(a=ROWS), mat(X=np.eye(3), Y=np.eye(2))]


@settings(max_examples=400)
@given(
    st.binary()
    | st.lists(st.sampled_from(PIECES), max_size=40).map(lambda p: "".join(p).encode())
    | st.builds(
        lambda file, at, junk: file[: at % len(file)] + junk + file[at % len(file) + len(junk) :],
        st.sampled_from(FILES),
        st.integers(0, 5000),
        st.binary(min_size=1, max_size=4),
    )
)
def test_any_bytes_give_a_table_or_one_clear_error(data):
    try:
        table = read_table(data)
    except ValueError as error:
        # Ours are whole sentences, which sets them apart from a library's.
        assert type(error).__module__.startswith(("builtins", "fuzzylab"))
        assert str(error).endswith((".", "?"))
    else:
        assert table.size and np.isfinite(table.to_numpy()).all() and table.columns.is_unique


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a,b\n30.5%,1\n７％,2‰", [[0.305, 1], [0.07, 0.002]]),
        ("a;b\n30,5 %;1\n12 %;2", [[0.305, 1], [0.12, 2]]),
        ("1,1/4\n4,1", [[1, 0.25], [4, 1]]),
        ("weight\n1/2\n1/4\n1/4", [[0.5], [0.25], [0.25]]),
        ("1\t2\t3\n4\t5    6\t \n7\t8 9", [[1, 2, 3], [4, 5, 6], [7, 8, 9]]),
        ("n\ta\tb\nSite 1\t2\t3\nSite 2   5\t6", [[2, 3], [5, 6]]),
    ],
)
def test_percentages_fractions_and_mixed_spacing(text, values):
    assert read_table(text.encode()).to_numpy().tolist() == values


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,when\n5,3/14\n6,3/17", "dates or fractions"),
        ("x,date\n5,1/2\n6,1/3", "dates or fractions"),
        ("x,pressure\n5,120/80\n6,131/85", "dates or fractions"),
        ("x,y\n5,1\n6,01/03", "not a number"),
        ("x,y\n5,1\n6,3/2020", "not a number"),
        ("x,y\n1,1月3日\n3,1", "into a date"),
        ("x,y\n1,30%\n2,45", "percent sign"),
        ("n\ta\tb\nSite 1\t1\t2\nSite 2\t1\t3\nSite 3\t5", "is empty"),
    ],
)
def test_cells_that_only_look_like_numbers(text, message):
    with pytest.raises(ValueError, match=message):
        read_table(text.encode())


def test_a_workspace_that_also_holds_an_object():
    def element(kind, content):
        return struct.pack("<II", kind, len(content)) + content + bytes(-len(content) % 8)

    opaque = element(6, struct.pack("<II", 17, 0))
    opaque += b"".join(element(1, name) for name in (b"label", b"MCOS", b"string"))
    plain = io.BytesIO()
    savemat(plain, {"X": np.eye(2)})
    data = plain.getvalue() + element(14, opaque + plain.getvalue()[128:])
    np.testing.assert_array_equal(read_table(data), np.eye(2))


def test_a_visible_sheet_comes_before_a_hidden_one():
    book, file = openpyxl.load_workbook(io.BytesIO(xlsx(old=[[1], [2]], soil=ROWS))), io.BytesIO()
    book.active, book["old"].sheet_state = 1, "hidden"
    book.save(file)
    pd.testing.assert_frame_equal(read_table(file.getvalue()), EXPECTED)


def test_a_unit_that_is_repeated_does_not_make_the_encoding_certain(caplog):
    read_table("PM10 µg/m³,NO2 µg/m³,SO2 µg/m³\n1,2,3\n4,5,7".encode("cp1252"))
    assert "only a few characters" in caplog.text


def test_big5_and_an_encoding_that_cannot_be_told(caplog):
    assert list(read_table("地點,溫度,濕度\n臺北,1,2\n高雄,3,5".encode("big5"))) == ["溫度", "濕度"]
    assert not caplog.text
    also_utf8 = "铅,锌\n1,2".encode("gbk")
    read_table(also_utf8)
    assert "only a few characters" in caplog.text
    assert list(read_table(also_utf8, encoding="gbk")) == ["铅", "锌"]


@pytest.mark.parametrize(
    ("text", "noted"),
    [
        ("factor,1,2,3\noxygen,7.5,6,5\nBOD,3,3,4", True),
        ("400;450,5;501\n0,1;0,5;0,2", True),
        ("1,2,3\n4,5,6", False),
        ("1,2,4\n4,5,9", False),
        ("5,5,5\n4,5,9", False),
    ],
)
def test_a_first_row_in_equal_steps_gets_a_note(text, noted):
    assert ("equal steps" in repr(Reading(text.encode()))) == noted
    assert "equal steps" not in repr(Reading(text.encode(), header=False))
