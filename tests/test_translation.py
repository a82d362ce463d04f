"""The Chinese edition is complete, up to date, and says what the English says."""

import ast
import gettext
import os
import re
import subprocess
import sys
import unicodedata
from inspect import signature
from pathlib import Path

import nbclient
import nbformat
import pytest
from matplotlib.font_manager import get_font

import fuzzylab as fl
from fuzzylab.course import check
from fuzzylab.course.translation import read_catalogue, texts_of, translate_notebook
from tests.answering import answered
from tests.test_lessons import each_lesson
from tools import translate
from tools.refresh import chinese_cells

CATALOGUES = translate.package_texts() | translate.notebook_texts()


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_text_has_a_faithful_translation(path):
    assert list(translate.faults(path, CATALOGUES[path])) == []


def test_the_compiled_catalogue_is_up_to_date():
    with translate.COMPILED.open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    written = translate.package_translations()
    assert {text: compiled.gettext(text) for text in written} == written


def test_the_bundled_font_has_every_chinese_character_that_a_figure_may_show():
    (file,) = translate.ROOT.glob("fuzzylab/plots/fonts/*.ttf")
    known = set(map(chr, get_font(file).get_charmap()))
    # A figure takes its words from the package, or from the strings in a notebook's code.
    written = "".join(
        chinese
        for path in filter(Path.exists, CATALOGUES)
        for (kind, _), chinese in read_catalogue(path).items()
        if kind == "string" or path.parent.name == "package"
    )
    wide = {character for character in written if unicodedata.east_asian_width(character) in "WF"}
    assert "隶" in wide
    assert wide - known == set()


@each_lesson
def test_the_chinese_lesson_is_made_from_the_english_one(lesson):
    saved = nbformat.read(lesson.parent / "zh" / lesson.name, as_version=4).cells
    assert [cell.source for cell in saved] == [cell.source for cell in chinese_cells(lesson)]


@each_lesson
def test_a_chinese_lesson_loads_the_bundled_tables_with_chinese_names(lesson):
    code = "\n".join(cell.source for cell in chinese_cells(lesson) if cell.cell_type == "code")
    for name, arguments in re.findall(r"\bdata\.(\w+)\((.*?)\)", code):
        if hasattr(fl.data, name) and "language" in signature(getattr(fl.data, name)).parameters:
            assert arguments == 'language="zh"', name


def test_answers_made_from_tables_with_chinese_names_are_accepted():
    fl.set_language("zh")
    regions = fl.data.pollution(language="zh")
    assert check("4.2", fl.similarity(regions).loc["x1", "x3"]).right
    regions.loc["x6"] = [140, 4, 7, 1]
    assert check("4.1", fl.scale(regions).loc["x1"]).right
    limits = fl.data.water_limits(language="zh").loc[["溶解氧", "BOD", "氨氮"]]
    assert check("17.2", fl.exceedance_weights([2.35, 2.6, 1.545], limits)).right


def test_a_chinese_lesson_with_bundled_tables_runs_with_its_problems_answered(tmp_path):
    (lesson,) = translate.ROOT.glob("notebooks/zh/04_*.ipynb")
    notebook = answered(lesson)
    assert any("assert check(" in cell.source for cell in notebook.cells)
    nbclient.execute(notebook, cwd=tmp_path, startup_timeout=180)


def test_every_error_and_warning_goes_through_tr():
    unmarked = []
    for path in translate.ROOT.glob("fuzzylab/**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            name = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
            if name.endswith(("ValueError", "TableError", "FisError", "warn", "check_limit")):
                texts = [a for a in node.args if isinstance(a, ast.JoinedStr | ast.Constant)]
                words = r"[a-z]{2,} [a-z]{2,}"
                if any(re.search(words, ast.unparse(text)) for text in texts):
                    unmarked.append(f"{path.name}:{node.lineno}")
    assert unmarked == []


@pytest.mark.parametrize(
    ("kind", "english", "chinese", "fault"),
    [
        ("", "X has {count} rows.", "X 有 {rows} 行。", "placeholders"),
        ("", "It is {x:.2f}.", "它是 {x}。", "placeholders"),
        ("text", "So $a + b$ is large.", "所以 $a - b$ 很大。", "formulas"),
        ("text", "The level is 0.65.", "水平为 0.56。", "numbers"),
        ("text", "See [this](01.ipynb).", "见[这里](02.ipynb)。", "links"),
        ("text", "**Note.** It is so.", "**注意。**确实如此。", "needs a space"),
        ("string", "the first two rows", "the first two rows", "still in English"),
    ],
)
def test_an_unfaithful_translation_is_noticed(kind, english, chinese, fault):
    found = " ".join(translate.differences(kind, english, chinese))
    assert fault in found


def test_a_text_whose_english_has_changed_is_noticed(tmp_path):
    path, old, new = tmp_path / "a.po", ("text", "The cat is big."), ("text", "The cat is not big.")
    translate.update(path, [old])
    path.write_text(
        path.read_text("utf-8").replace('big."\nmsgstr ""', 'big."\nmsgstr "猫很大。"'), "utf-8"
    )
    assert list(translate.faults(path, [old])) == []
    translate.update(path, [new])
    assert "猫很大" in path.read_text("utf-8")
    assert len(list(translate.faults(path, [new]))) == 1


def test_only_comments_and_strings_of_code_are_translated():
    code = 'λ = "one"  # one\nprint(f"one {λ!r}", \'# one\', "x")\n### BEGIN SOLUTION\none = 1'
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    catalogue = {(kind, text): text.replace("one", "一") for kind, text in texts_of(notebook)}
    expected = 'λ = "一"  # 一\nprint(f"一 {λ!r}", \'# 一\', "x")\n### BEGIN SOLUTION\none = 1'
    assert translate_notebook(notebook, catalogue).cells[0].source == expected


def test_problems_and_drills_pass_their_tests_in_chinese():
    files = ["tests/course/test_practice.py", "tests/course/test_drills.py"]
    chosen = "worked_solution or each_mistake or every_seed or every_option"
    command = [sys.executable, "-m", "pytest", "-q", "-n0", "--language=zh", *files, "-k", chosen]
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    run = subprocess.run(command, cwd=translate.ROOT, env=env, capture_output=True)
    assert run.returncode == 0, run.stdout.decode(errors="replace")[-3000:]
