"""The Chinese edition of an assignment has the same numbers and marks, and Chinese feedback."""

import csv
import functools
import json
import re
import shutil

import nbformat
import pytest

from benchmarks.grading import answered
from fuzzylab.course.grading.assignment import editions_of, key, kind, names_in
from fuzzylab.course.grading.checks import Score, expect
from fuzzylab.course.grading.commands import SOURCES
from fuzzylab.course.grading.matching import edition_for
from fuzzylab.course.grading.scoring import score
from fuzzylab.course.grading.submissions import read_cells
from fuzzylab.course.grading.work import prepare
from tests.course.grading.test_commands import call

every = pytest.mark.parametrize("name", names_in(SOURCES))
load = functools.cache(functools.partial(editions_of, SOURCES))
CHINESE = re.compile(r"[\u4e00-\u9fff]")


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """A Chinese notebook that is run in this process sets the language. This undoes it."""
    monkeypatch.setenv("FUZZYLAB_LANGUAGE", "en")


def work_of(name, notebook):
    cells = read_cells(json.dumps(notebook).encode())
    edition = edition_for(load(name), cells)
    return edition.language, prepare(edition, cells, "007")


def typed_answers(notebook):
    return [
        cell.source
        for cell in notebook.cells
        if kind(cell) == "student" and re.fullmatch(r"(\w+ = [-\d.e\[\], ]+\n?)+", cell.source)
    ]


@every
def test_the_right_numbers_are_the_same_and_earn_everything_in_chinese(runner, name):
    english, chinese = (answered(edition, "007") for edition in load(name).values())
    assert typed_answers(english) == typed_answers(chinese) != []
    run = score(work_of(name, chinese)[1], runner)
    assert (sum(run.points.values()), run.flags) == (90, {})


@every
def test_copied_answers_get_the_same_marks_and_faults_in_both_languages(runner, name):
    notebooks = [answered(edition, "friend") for edition in load(name).values()]
    english, chinese = (score(work_of(name, notebook)[1], runner) for notebook in notebooks)
    assert english == chinese
    assert 0 < sum(chinese.points.values()) < 90


@every
def test_a_blank_chinese_notebook_stays_blank(name):
    notebook = load(name)["zh"].for_student("")
    nbformat.validate(notebook)
    assert all(CHINESE.search(c.source) for c in notebook.cells if c.cell_type == "markdown")
    assert "YOUR" not in json.dumps(notebook)
    language, work = work_of(name, notebook)
    assert (language, work.blank, work.restored) == ("zh", True, False)
    # The English question, pasted beside the Chinese one, is no answer either.
    question = load(name)["en"].for_student("").cells[-2].source
    notebook.cells.insert(-1, nbformat.v4.new_markdown_cell(question))
    assert work_of(name, notebook)[1].blank


@every
def test_a_chinese_notebook_is_recognised_without_metadata(name):
    notebook = load(name)["zh"].for_student("007")
    notebook.metadata = {}
    for cell in notebook.cells:
        cell.metadata = {}
        del cell["id"]
    for typed in ("", "我的回答。"):
        notebook.cells[-1].source += typed
        language, work = work_of(name, notebook)
        assert (language, [answer.text for answer in work.written.values()]) == ("zh", [typed])


@pytest.mark.usefixtures("bwrap")
def test_each_student_of_a_mixed_class_gets_feedback_in_their_own_language(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "roster.csv").write_text("ID,Name\nzh1,张伟\nen1,Ann\n", encoding="utf-8")
    for language, edition in load("hw1").items():
        notebook = answered(edition, f"{language}1")
        first = next(cell for cell in notebook.cells if kind(cell) == "student")
        first.source += "\neither = np.minimum(P, Q)\n1 / 0"
        nbformat.write(notebook, tmp_path / "in" / f"{language}1.ipynb")

    for lecturer in ("en", "zh"):  # the second run reads the cache
        options = ["--roster", tmp_path / "roster.csv", "--out", tmp_path, "--language", lecturer]
        said = call("grade", "hw1", tmp_path / "in", *options).output
        pages = {path.stem: path.read_text("utf-8") for path in tmp_path.rglob("*.html")}
        assert "You took the smaller membership degree." in pages["en1"]
        assert not CHINESE.search(pages["en1"])
        assert "你取了较小的隶属度。" in pages["zh1"]
        assert "1. 两位检查员（手算）" in pages["zh1"]
        shown = re.sub(r"(?s)<style>.*</style>|<.*?>", "\n", pages["zh1"])
        assert set(re.findall(r"[A-Za-z]{3,}", shown)) == {"ZeroDivisionError"}

        mistake = {"en": "A union takes the larger one. (2)", "zh": "求并应取较大者。（2 人）"}
        assert mistake[lecturer] in pages["summary"]
        flag = {"en": "Cell error", "zh": "单元格出错"}[lecturer]
        assert flag in said
        assert flag in pages["summary"]
        with (tmp_path / "hw1" / "gradebook.csv").open(encoding="utf-8-sig") as file:
            first, second = csv.DictReader(file)
        for column in ("Total", "To mark", "Status", "Notes"):
            assert first[column] == second[column]
        assert first["Status"] == "cell error"
        assert bool(CHINESE.search(first["Notes"])) == (lecturer == "zh")


def test_assign_needs_a_complete_catalogue(tmp_path):
    sources, out = tmp_path / "sources", tmp_path / "out"
    sources.mkdir()
    shutil.copy(SOURCES / "hw1.ipynb", sources)
    assign = functools.partial(call, "assign", "--sources", sources, "--out", out, "--language")
    assert "没有中文译文" in assign("zh").output
    assert assign("fr").exit_code == 1
    assert not out.exists()

    shutil.copytree(SOURCES / "zh", sources / "zh")
    assert assign("zh").exit_code == assign("zh").exit_code == 0
    cells = {key(cell): cell.source for cell in nbformat.read(out / "hw1.ipynb", 4).cells}
    assert 'set_language("zh")' in cells["fuzzylab_language"]

    source = nbformat.read(sources / "hw1.ipynb", 4)
    source.cells[0].source += " Good luck!"
    nbformat.write(source, sources / "hw1.ipynb")
    assert "缺少以 '# Assignment 1" in assign("zh").output


def test_a_visible_check_speaks_chinese(monkeypatch, capsys):
    monkeypatch.setenv("FUZZYLAB_LANGUAGE", "zh")
    with Score().part(0, "并集"):
        expect(..., 1)
    assert capsys.readouterr().out == "✗ 并集：未作答。\n"
    with Score().part(0, "并集"):
        exec("either", {})
    assert "名称 either 尚未定义。" in capsys.readouterr().out


def test_a_chinese_comma_in_code_is_named_as_the_likely_cause(runner):
    notebook = load("hw1")["zh"].for_student("007")
    next(cell for cell in notebook.cells if kind(cell) == "student").source = "either = [0，1]"
    run = score(work_of("hw1", notebook)[1], runner)
    assert "半角" in run.flags["cell error"].chinese
