"""The two commands, on a small class."""

import csv
import importlib.util
import json
import shutil
import zipfile

import nbformat
import pytest
import typer
from typer.testing import CliRunner

from fuzzylab.course.grading import commands, grader, sandbox
from fuzzylab.course.grading.checks import numbers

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


def grade(folder, *options):
    options = ["--roster", folder / "roster.csv", "--sources", folder / "sources", *options]
    return call("grade", "tiny", folder / "in.zip", "--out", folder, "--timeout", 2, *options)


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
    assert "'tiny (1).ipynb' names nobody on the roster; the ID typed in it is 'absent'" in output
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


def test_marks_survive_excel_regrading_and_resubmission(again, hand_in):
    path = again / "tiny" / "marks.csv"
    marks = rows(path)
    marks["why/007"] |= {"Mark": "2,5", "Comment": "- Good; but\nwhy?"}
    marks["why/partly"] |= {"Mark": "1"}
    marks["override"] = {"Key": "both/looping", "Mark": "2", "Marker": "TA"}
    marks["gone"] = {"Key": "why/withdrawn", "Mark": "3"}
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, [*marks["why/007"], "Marker"], delimiter=";")
        writer.writeheader()
        writer.writerows(marks.values())
    assert "why/withdrawn fits no student" in grade(again).output
    with zipfile.ZipFile(again / "in.zip", "a") as archive:
        notebook = hand_in("partly", both_answer="both = max(a, b)", why="A better reason")
        archive.writestr("partly (2).ipynb", json.dumps(notebook))
    assert grade(again).exit_code == 0
    book, marks = rows(again / "tiny" / "gradebook.csv"), rows(path)
    assert [float(book[i]["Total"]) for i in ("007", "partly", "looping")] == [8.5, 5, 6]
    assert "answer changed" in book["partly"]["Status"]
    assert "answer changed" not in book["007"]["Status"]
    assert (marks["why/withdrawn"]["Mark"], marks["both/looping"]["Marker"]) == ("3", "TA")
    feedback = (again / "tiny" / "feedback" / "007.html").read_text(encoding="utf-8")
    assert ">- Good; but\nwhy?<" in feedback


def test_the_first_releases_marks_file_still_opens(again, monkeypatch):
    monkeypatch.setattr(grader, "score", None)  # entering marks runs nothing again
    text = "Key,Name,Out of,Mark,Comment,Answer,Version\nwhy/partly,Bo,4,3,Good,-1 is why,\n"
    (again / "tiny" / "marks.csv").write_text(text)
    grade(again)
    assert float(rows(again / "tiny" / "gradebook.csv")["partly"]["why"]) == 3


@pytest.mark.parametrize("mark", ["5", "-1", "3/4", "nan"])
def test_a_bad_mark_stops_the_run_and_loses_nothing(again, mark):
    path = again / "tiny" / "marks.csv"
    path.write_text(text := f"Key,Mark\nwhy/007,{mark}\n")
    result = grade(again)
    assert result.exit_code == 1
    assert "from 0 to 4" in result.output
    assert path.read_text() == text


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
    assert "Graded 1 of 7" in grade(again, "--unisolated").output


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
