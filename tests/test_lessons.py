"""What holds for the saved lessons as a whole. nbval runs each of them."""

import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

LESSONS = sorted((Path(__file__).parents[1] / "notebooks").glob("[0-9]*.ipynb"))
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


@each_lesson
def test_every_figure_and_widget_is_saved_as_a_picture_with_alt_text(lesson):
    text = lesson.read_text(encoding="utf-8")
    assert "vnd.jupyter.widget" not in text
    outputs = [out for cell in json.loads(text)["cells"] for out in cell.get("outputs", [])]
    drawn = [
        out
        for out in outputs
        if re.match(r"<[A-Z]\w+: ", "".join(out.get("data", {}).get("text/plain", "")))
    ]
    assert drawn
    for out in drawn:
        assert out["data"]["image/png"]
        assert out["metadata"]["image/png"]["alt"]


@each_lesson
def test_links_lead_to_lessons_and_to_both_neighbours(lesson):
    links = set(re.findall(r"\]\(([^)#]+\.ipynb)", lesson.read_text(encoding="utf-8")))
    names, k = [path.name for path in LESSONS], LESSONS.index(lesson)
    assert links <= set(names)
    assert links >= set(names[max(k - 1, 0) : k + 2]) - {lesson.name}


BROKEN_SIMILARITY = """
import fuzzylab.relations.similarity as module
right = module._overlap
module._overlap = lambda x, method: right(x, "arithmetic_min")
"""


def test_a_broken_similarity_formula_fails_even_if_outputs_are_not_compared(tmp_path):
    (lesson,) = [path for path in LESSONS if path.name.startswith("04")]
    notebook = nbformat.read(lesson, as_version=4)
    last = next(k for k, cell in enumerate(notebook.cells) if "appendix_R" in cell.source)
    notebook.cells = [nbformat.v4.new_code_cell(BROKEN_SIMILARITY), *notebook.cells[: last + 1]]
    nbformat.write(notebook, tmp_path / "broken.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "broken.ipynb"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert run.returncode == 1
    assert b"but expected 0.5244" in run.stdout
