import subprocess
import sys

import nbformat
import pytest

from tools.refresh import carry_ids, refresh

SCRIPT = """
# %% [markdown] slideshow={"slide_type": "notes"}
# Prose about λ.

# %%
import ipywidgets
ipywidgets.IntSlider(3)
"""


def test_outputs_are_repeatable_and_pass_nbval(tmp_path):
    script, path = tmp_path / "lesson.py", tmp_path / "lesson.ipynb"
    script.write_text(SCRIPT.lstrip(), encoding="utf-8")
    refresh(path, script)
    first = path.read_bytes()
    refresh(path)
    assert path.read_bytes() == first
    notebook = nbformat.read(path, 4)
    assert "widgets" not in notebook.metadata
    assert notebook.cells[0].metadata == {"slideshow": {"slide_type": "skip"}}
    assert notebook.cells[1].outputs[0].data == {"text/plain": "IntSlider(value=3)"}
    subprocess.run([sys.executable, "-m", "pytest", "--nbval", path], cwd=tmp_path, check=True)


@pytest.mark.parametrize("code", ["1 / 0", "import warnings; warnings.warn('by zero')"])
def test_a_failure_leaves_the_file_alone(tmp_path, code):
    path = tmp_path / "lesson.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), path)
    before = path.read_bytes()
    with pytest.raises(Exception, match="by zero"):
        refresh(path)
    assert path.read_bytes() == before


def test_ids_survive_edits_and_insertions():
    old = [nbformat.v4.new_code_cell(text) for text in "abc"]
    new = [nbformat.v4.new_code_cell(text) for text in "xxaBc"]
    carry_ids(old, new)
    assert [cell.id for cell in new[2:]] == [cell.id for cell in old]
    assert len({cell.id for cell in new}) == 5
