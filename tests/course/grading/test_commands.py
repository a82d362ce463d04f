"""The two commands, on a small class."""

import csv
import importlib.util
import json
import shutil
import zipfile
from pathlib import Path

import nbformat
import openpyxl
import pytest
import typer
from typer.testing import CliRunner

from fuzzylab.course.grading import batch, commands, reports
from fuzzylab.course.grading.assignment import editions_of
from fuzzylab.course.grading.checks import numbers
from fuzzylab.course.grading.isolation import sandbox
from fuzzylab.course.grading.results import attempts_note

app = typer.Typer()
app.command()(commands.assign)
app.command()(commands.grade)

NAMES = {
    "007": "=1+1",
    "partly": "<b>Bo</b>",
    "blank": "张伟",
    "copied": "C",
    "looping": "L",
    "corrupt": "K",
    "absent": "A",
}


def call(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def grade(folder, *options, files=("in.zip",)):
    options = ["--roster", folder / "roster.csv", "--sources", folder / "sources", *options]
    paths = [folder / name for name in files]
    return call("grade", "tiny", *paths, "--out", folder, "--timeout", 2, *options)


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {next(iter(row.values())): row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def graded(bwrap, tiny, hand_in, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    shutil.copytree(tiny.path.parent, folder / "sources")
    lines = ["ID,Name", *map(",".join, NAMES.items())]
    (folder / "roster.csv").write_text("\n".join(lines), encoding="utf-8")
    answer = f"both = {numbers('007', 'pair').uniform(0.1, 0.9, 2).round(6).min()}"
    notebooks = {
        "007/tiny.ipynb": hand_in("007", both_answer="both = 0"),
        "007/tiny (1).ipynb": hand_in("007", both_answer=answer, why="<script>Why</script>, 因为"),
        "partly.ipynb": hand_in("partly", both_answer="both = max(a, b)", why="-1 is why"),
        "blank.ipynb": tiny.for_student(""),
        "copied.ipynb": hand_in("007", both_answer=answer),
        "looping.ipynb": hand_in("looping", both_answer="while True: print(1)"),
        "tiny (1).ipynb": hand_in("absent"),
    }
    with zipfile.ZipFile(folder / "in.zip", "w") as archive:
        for name, notebook in notebooks.items():
            archive.writestr(name, json.dumps(notebook))
        archive.writestr("corrupt.ipynb", '{"cells": [')
    result = grade(folder)
    assert result.exit_code == 0, result.output
    return folder, result.output


@pytest.fixture
def again(graded, tmp_path):
    """A copy of the graded class."""
    return shutil.copytree(graded[0], tmp_path / "class")


def test_no_silent_zero(graded):
    folder, output = graded
    book = rows(folder / "tiny" / "gradebook.csv")
    assert {
        i: (row["Total"] and float(row["Total"]), row["Status"]) for i, row in book.items()
    } == {
        "007": (6, "several attempts"),
        "partly": (4, "ok"),
        "blank": (0, "blank"),
        "copied": (4, "other ID"),
        "looping": (4, "timed out"),
        "corrupt": ("", "unreadable"),
        "absent": ("", "missing"),
    }
    assert "damaged" in book["corrupt"]["Notes"]
    assert "fits nobody on the roster. The ID typed in the notebook is 'absent'." in output
    assert "5/5" in output


def test_the_gradebook_keeps_its_columns_and_names_stay_text(graded):
    folder = graded[0] / "tiny"
    row = rows(folder / "gradebook.csv")["007"]
    assert ",".join(row) == "ID,Name,Total,Out of,To mark,Status,Notes,File,both,negate,plain,why"
    assert row["Name"] == "'=1+1"
    feedback = (folder / "feedback" / "partly.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Bo" in feedback
    assert "You took the larger grade." in feedback
    assert "3141" not in feedback
    assert "excluded middle" not in feedback
    assert "&lt;script&gt;Why" in (folder / "written.html").read_text(encoding="utf-8")


def test_the_summary_puts_the_hardest_problem_first(graded):
    summary = (graded[0] / "tiny" / "summary.html").read_text(encoding="utf-8")
    assert summary.index("1. The intersection") < summary.index("2. The complement")
    assert "25%" in summary
    assert "You took the larger grade. (1)" in summary


def test_a_written_problem_is_not_ranked_until_it_is_marked(again):
    summary = again / "tiny" / "summary.html"
    title = editions_of(again / "sources", "tiny")["en"].problems[-1].title
    marks = again / "tiny" / "marks.xlsx"
    first, *others = [cell.value for cell in openpyxl.load_workbook(marks)["Marks"]["A"][1:]]
    for keys, is_ranked in ([first], False), (others, True):
        mark(marks, **{key: {"Mark": 1} for key in keys})
        assert grade(again, files=[]).exit_code == 0
        assert (title in summary.read_text(encoding="utf-8")) == is_ranked


def test_a_file_that_is_handed_in_twice_is_not_called_both_graded_and_not_graded():
    assert "Not graded" not in attempts_note("a.ipynb", ["a.ipynb"])
    assert "Not graded: b.ipynb" in attempts_note("a.ipynb", ["b.ipynb"])


def test_the_rubric_is_a_table_and_tags_in_it_stay_text():
    html = reports._to_html("| Points | For |\n|---|---|\n| 4 | **why** <script> |")
    assert "<td><strong>why</strong> &lt;script&gt;</td>" in html


def mark(path, **rows):
    """Edit a marking sheet. Each keyword is a key, with "/" written as "_"."""
    book = openpyxl.load_workbook(path)
    sheet = book["Marks"]
    for name, values in rows.items():
        key = name.replace("_", "/")
        keys = [cell.value for cell in sheet["A"]]
        row = keys.index(key) + 1 if key in keys else len(keys) + 1
        for heading, value in {"Key": key, **values}.items():
            headings = [cell.value for cell in sheet[1]]
            column = headings.index(heading) + 1 if heading in headings else len(headings) + 1
            sheet.cell(1, column, heading)
            sheet.cell(row, column, value)
    book.save(path)


def marks(path):
    headings, *body = openpyxl.load_workbook(path)["Marks"].values
    return {row[0]: dict(zip(headings, row, strict=True)) for row in body}


def totals(folder):
    return {i: row["Total"] for i, row in rows(folder / "tiny" / "gradebook.csv").items()}


def feedback(folder, student_id):
    return (folder / "tiny" / "feedback" / f"{student_id}.html").read_text(encoding="utf-8")


def test_marks_survive_regrading_and_resubmission(again, hand_in):
    path = again / "tiny" / "marks.xlsx"
    mark(
        path,
        why_007={"Mark": "2,5", "Comment": "- 论证不够充分\nwhy?"},
        why_partly={"Mark": 1},
        both_looping={"Mark": 2, "Marker": "TA", "Sum": "=1+1"},
        why_withdrawn={"Mark": 3},
    )
    assert "'why/withdrawn' in marks.xlsx fits no student" in grade(again).output
    with zipfile.ZipFile(again / "in.zip", "a") as archive:
        notebook = hand_in("partly", both_answer="both = max(a, b)", why="=A better reason")
        archive.writestr("partly (2).ipynb", json.dumps(notebook))
    assert grade(again).exit_code == 0
    book, sheet = rows(again / "tiny" / "gradebook.csv"), marks(path)
    assert [float(book[i]["Total"]) for i in ("007", "partly", "looping")] == [8.5, 5, 6]
    assert "answer changed" in book["partly"]["Status"]
    assert "answer changed" not in book["007"]["Status"]
    assert (sheet["why/withdrawn"]["Mark"], sheet["both/looping"]["Marker"]) == (3, "TA")
    assert sheet["both/looping"]["Sum"] == "=1+1"
    assert "=A better reason" in str(
        list(openpyxl.load_workbook(path, data_only=True).active.values)
    )
    assert ">- 论证不够充分\nwhy?<" in feedback(again, "007")
    assert [row["tiny"] for row in rows(again / "tiny" / "import.csv").values()] == [
        *("8.5", "5", "0", "", "", "", "")
    ]


def test_an_overruled_problem_shows_no_fault(again, monkeypatch):
    monkeypatch.setattr(batch, "score", None)  # entering marks runs nothing again
    mark(again / "tiny" / "marks.xlsx", both_partly={"Mark": 2}, why_absent={"Mark": 4})
    grade(again)
    assert "Your lecturer gave this mark." in feedback(again, "partly")
    assert "larger" not in feedback(again, "partly")
    assert "larger" not in (again / "tiny" / "summary.html").read_text(encoding="utf-8")
    assert (totals(again)["partly"], totals(again)["absent"]) == ("6.0", "")


@pytest.mark.parametrize(
    ("value", "message"),
    [*((bad, "from 0 to 4") for bad in (5, -1, "3/4", "50%", "nan")), ("=1+2", "formula")],
)
def test_a_bad_mark_stops_the_run_and_loses_nothing(again, value, message):
    path = again / "tiny" / "marks.xlsx"
    mark(path, why_007={"Mark": value})
    before = path.read_bytes()
    result = grade(again)
    assert result.exit_code == 1
    assert message in result.output
    assert path.read_bytes() == before


def test_a_late_file_adds_to_the_results_and_outranks_the_export(again, hand_in):
    before = totals(again)
    for student_id in ("absent", "007"):
        notebook = hand_in(student_id, negate_answer="")
        (again / f"{student_id}.ipynb").write_text(json.dumps(notebook))
    grade(again, files=["absent.ipynb", "007.ipynb"])
    after = before | {"absent": "2.0", "007": "2.0"}
    assert totals(again) == after
    for files in (["in.zip"], []):
        assert grade(again, files=files).exit_code == 0
        assert totals(again) == after


@pytest.fixture
def old(bwrap, tiny, tmp_path):
    """Submissions, results and marks that release 0.1.1 made."""
    shutil.unpack_archive(Path(__file__).with_name("graded_by_0.1.1.zip"), tmp_path)
    shutil.copytree(tiny.path.parent, tmp_path / "sources")
    (tmp_path / "grades" / "tiny").rename(tmp_path / "tiny")
    return tmp_path


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk"])
def test_an_old_folder_gives_the_same_gradebook_and_keeps_its_marks_file(old, encoding):
    path = old / "tiny" / "marks.csv"
    path.write_bytes(saved := path.read_bytes().decode("utf-8-sig").encode(encoding))
    before = rows(old / "tiny" / "gradebook.csv")
    assert "copied to marks.xlsx" in grade(old, files=["in"]).output
    assert rows(old / "tiny" / "gradebook.csv") == before
    row = marks(old / "tiny" / "marks.xlsx")["why/007"]
    assert (row["Mark"], row["Comment"], row["Marker"]) == (3, "论证不够充分", "TA")
    assert "论证不够充分" in feedback(old, "007")
    assert path.read_bytes() == saved


def test_a_late_file_adds_to_an_old_folder(old, hand_in):
    (old / "s3.ipynb").write_text(json.dumps(hand_in("s3")))
    for _ in range(2):
        grade(old, files=["s3.ipynb"])
        assert totals(old) == {"007": "9.0", "s2": "3.0", "s3": "6.0"}
    assert "You took the larger grade." in feedback(old, "s2")
    assert "wrong shape" not in feedback(old, "s2")
    assert "No idea." in (old / "tiny" / "written.html").read_text(encoding="utf-8")


def test_both_marks_files_can_be_edited_but_not_against_each_other(old):
    path = old / "tiny" / "marks.csv"
    grade(old, files=[])
    mark(old / "tiny" / "marks.xlsx", why_007={"Mark": 4})
    path.write_bytes(path.read_bytes().replace(b'"Ann Roy","4",""', b'"Ann Roy","4","1.5"'))
    grade(old, files=[])
    assert totals(old) == {"007": "10.0", "s2": "4.5", "s3": ""}
    path.write_bytes(path.read_bytes().replace(b'"4","3"', b'"4","2"'))
    assert "changed both" in grade(old, files=[]).output


def test_a_source_that_fails_its_own_tests_grades_nobody(again):
    source = again / "sources" / "tiny.ipynb"
    source.write_text(source.read_text().replace("0.6859", "0.7"))
    assert "earns 1 of 3 for 'negate'" in grade(again).output


def test_without_bubblewrap_only_the_flag_runs_anything(again, hand_in, monkeypatch):
    monkeypatch.setattr(sandbox.shutil, "which", lambda _: None)
    result = grade(again)
    assert result.exit_code == 1
    assert all(word in result.output for word in ("WSL", "container", "Hub", "--unisolated"))
    with zipfile.ZipFile(again / "in.zip", "w") as archive:
        archive.writestr("absent.ipynb", json.dumps(hand_in("absent")))
    assert "Graded 6 of 7" in grade(again, "--unisolated").output


def test_without_the_extra_the_commands_say_how_to_get_it(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)
    result = call("assign")
    assert result.exit_code == 1
    assert "--extra instructor" in result.output


def test_assign_hands_out_nothing_secret_and_overwrites_no_work(tiny, tmp_path):
    command = ["assign", "--sources", tiny.path.parent, "--out", tmp_path]
    assert [call(*command).exit_code for _ in range(2)] == [0, 0]
    text = (tmp_path / "tiny.ipynb").read_text()
    for secret in ("min(a, b)", "1 - grade", "3141", "larger", "excluded", "Accept", "instructor"):
        assert secret in tiny.path.read_text()
        assert secret not in text
    (tmp_path / "tiny.ipynb").write_text(text.replace("both = ...", "both = 1"))
    assert "has been edited" in call(*command).output


def test_assign_fills_in_each_id_from_a_roster(tiny, tmp_path):
    (tmp_path / "r.csv").write_text("ID,Name\n007,A\n8,B\n")
    call("assign", "--sources", tiny.path.parent, "--out", tmp_path, "--roster", tmp_path / "r.csv")
    notebook = nbformat.read(tmp_path / "007" / "tiny_007.ipynb", as_version=4)
    assert notebook.cells[1].source == 'STUDENT_ID = "007"'


def test_a_misspelt_marker_is_caught_before_it_leaks(tiny, tmp_path):
    (tmp_path / "sources").mkdir()
    text = tiny.path.read_text().replace("HIDDEN TESTS", "HIDDEN TEST")
    (tmp_path / "sources" / "tiny.ipynb").write_text(text)
    result = call("assign", "--sources", tmp_path / "sources", "--out", tmp_path / "out")
    assert "misspelt" in result.output
    assert not (tmp_path / "out").exists()
