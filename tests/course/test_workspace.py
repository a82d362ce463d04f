import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from fuzzylab import set_language
from fuzzylab.course.workspace import PACKAGE, RECORD, prepare

NAME = "04_case.ipynb"


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    (tmp_path / "source" / "assignments").mkdir(parents=True)
    publish(tmp_path / "source", "first")
    publish(tmp_path / "source" / "assignments", "solution")
    return tmp_path / "source"


@pytest.fixture
def folder(tmp_path, source):
    prepare(tmp_path / "我的 course", source=source)
    return tmp_path / "我的 course"


def publish(source, text):
    cells = [new_markdown_cell(f"λ, {text}"), new_code_cell("answer = ...")]
    nbformat.write(new_notebook(cells=cells), source / NAME)


def change(path, how):
    notebook = nbformat.read(path, 4)
    how(notebook)
    nbformat.write(notebook, path)


def answer(notebook):
    notebook.cells[1].source = "answer = 42"


def run_and_save(notebook):
    notebook.metadata.language_info = {"name": "python", "version": "3.13"}
    notebook.cells[1].update(execution_count=7, outputs=[new_output("stream", text="hello")])
    notebook.cells[1].metadata.update(scrolled=True, tags=[])
    notebook.cells.append(new_code_cell())


def files(folder):
    return {p.name: p.read_bytes() for p in folder.rglob("*.ipynb")}


def test_the_lessons_alone_are_copied_and_trusted(folder, source):
    assert files(folder) == {NAME: (source / NAME).read_bytes()}
    with NotebookNotary() as notary:
        assert notary.check_signature(nbformat.read(folder / NAME, 4))


@pytest.mark.parametrize("how", [answer, run_and_save])
def test_starting_again_changes_nothing(folder, source, how):
    change(folder / NAME, how)
    before = files(folder)
    assert prepare(folder, source=source) == []
    assert files(folder) == before


def test_an_upgrade_replaces_a_lesson_that_was_only_run(folder, source):
    change(folder / NAME, run_and_save)
    publish(source, "second")
    assert prepare(folder, source=source) == [f"Updated {NAME}."]
    assert files(folder) == {NAME: (source / NAME).read_bytes()}


@pytest.mark.parametrize(
    "edit",
    [
        lambda path: change(path, answer),
        lambda path: change(path, lambda nb: nb.cells.pop()),
        lambda path: change(path, lambda nb: nb.cells.reverse()),
        lambda path: change(
            path, lambda nb: nb.cells[1].metadata.update(slideshow={"slide_type": "skip"})
        ),
        lambda path: path.write_bytes(b"\xff{half a file"),
        lambda path: path.write_bytes(
            b'{"cells": [{"cell_type": 1, "source": "a", "metadata": 3}]}'
        ),
    ],
)
def test_an_upgrade_goes_beside_an_edited_lesson_once(folder, source, edit):
    edit(folder / NAME)
    mine = (folder / NAME).read_bytes()
    publish(source, "second")
    for _ in range(2):
        prepare(folder, source=source)
    new = (source / NAME).read_bytes()
    assert files(folder) == {NAME: mine, "04_case (new version).ipynb": new}


def test_an_upgrade_goes_beside_an_edited_chinese_lesson(folder, source):
    set_language("zh")
    (source / "zh").mkdir()
    publish(source / "zh", "第一版")
    prepare(folder, source=source)
    change(folder / "zh" / NAME, answer)
    mine, english = (folder / "zh" / NAME).read_bytes(), (folder / NAME).read_bytes()
    publish(source / "zh", "第二版")
    prepare(folder, source=source)
    new = (source / "zh" / NAME).read_bytes()
    assert files(folder / "zh") == {NAME: mine, "04_case (新版).ipynb": new}
    assert (folder / NAME).read_bytes() == english


def test_work_in_the_new_version_survives_the_next_upgrade(folder, source):
    change(folder / NAME, answer)
    publish(source, "second")
    prepare(folder, source=source)
    change(folder / "04_case (new version).ipynb", answer)
    before = files(folder)
    publish(source, "third")
    prepare(folder, source=source)
    assert files(folder) == before | {"04_case (new version 2).ipynb": (source / NAME).read_bytes()}


@pytest.mark.parametrize("record", [b"", b"[1]", b'{"04_case.ipynb": 3}'])
def test_a_damaged_record_loses_no_work(folder, source, record):
    change(folder / NAME, answer)
    mine = (folder / NAME).read_bytes()
    (folder / RECORD).write_bytes(record)
    prepare(folder, source=source)
    assert (folder / NAME).read_bytes() == mine


@pytest.mark.parametrize("number", ["4", "04", NAME])
def test_a_clean_copy_goes_beside_the_learners(folder, source, number):
    change(folder / NAME, answer)
    before = files(folder)
    prepare(folder, [number], source)
    assert files(folder) == before | {"04_case (clean copy).ipynb": (source / NAME).read_bytes()}


def test_an_unknown_lesson_is_answered_with_the_known_ones(folder, source):
    with pytest.raises(ValueError, match=r"no lesson '99'.*04"):
        prepare(folder, ["99"], source)


def test_unsuitable_folders_are_refused(tmp_path, source):
    (tmp_path / "checkout" / "fuzzylab").mkdir(parents=True)
    (tmp_path / "checkout" / "fuzzylab" / "__init__.py").touch()
    for folder, cause in [
        (source, "course's own files"),
        (source / "assignments", "course's own files"),
        (PACKAGE, "course's own files"),
        (tmp_path / "checkout", "would import"),
        (source / NAME, "is a file"),
    ]:
        with pytest.raises(ValueError, match=cause):
            prepare(folder, source=source)
        assert not (folder / RECORD).exists()
