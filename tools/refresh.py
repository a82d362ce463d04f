"""Run lessons afresh and save their outputs in a form that is the same on every machine.

The Chinese lessons in notebooks/zh/ are made from the English ones and their catalogues.
A notebook that raises an error or writes to stderr is reported and left as it was.
"""

import argparse
import difflib
import hashlib
import json
import os
import re
import sys
import tempfile
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from fuzzylab.course.translation import SET_CHINESE, read_catalogue, translate_notebook

HERE = Path(__file__).resolve().parent
CATALOGUES = HERE.parent / "translations" / "zh" / "lessons"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
#: A call that loads a bundled table.
BUNDLED_TABLE = re.compile(
    r"(fl\.data\.(?:pollution|meuse|doubs|water_limits|commuters|auto_mpg|iris))\(\)"
)
DECK = "jupyterlab-deck"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    # jupyterlab-fonts, which comes with jupyterlab-deck, turns this into a style sheet. Kept in
    # the notebook, it applies on any server, whether or not the notebook is trusted.
    "@deathbeds/jupyterlab-fonts": {
        "styles": {":root": json.loads((HERE / "style.json").read_bytes())}
    },
}
#: Cell metadata that records one run or one editing session.
TRANSIENT = ("execution", "collapsed", "scrolled", "trusted", "jupyter", "lines_to_next_cell")
#: jupyterlab-deck goes blank on a "notes" cell, and on any spelling of "no type".
SLIDE_TYPES = {
    **{kind: kind for kind in ("slide", "subslide", "fragment", "skip")},
    **dict.fromkeys((None, "", "-", "none")),
    "notes": "skip",
}


def refresh(path: Path, script: Path | None = None) -> None:
    """Rewrite the notebook at `path`, taking its cells from the percent file `script` if given."""
    if script:
        cells = jupytext.read(script, fmt="py:percent").cells
        carry_ids(nbformat.read(path, as_version=4).cells if path.exists() else [], cells)
    elif path.parent.name == "zh":
        cells = chinese_cells(path.parents[1] / path.name)
    else:
        cells = nbformat.read(path, as_version=4).cells
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=nbformat.from_dict(METADATA))
    for cell in notebook.cells:
        tidy_metadata(cell)
    join_slides(notebook.cells)
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            notebook,
            timeout=300,
            startup_timeout=180,
            extra_arguments=["--IPKernelApp.log_level=ERROR"],
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            resources={"metadata": {"path": folder}},
        )
        client.widget_registry = {}  # as under nbval, what an Output widget shows is cell output
        client.execute()
    for cell in notebook.cells:
        tidy_outputs(cell)
    notebook.metadata = nbformat.from_dict(METADATA)
    nbformat.validate(notebook)
    path.parent.mkdir(exist_ok=True)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def chinese_cells(english: Path) -> list[NotebookNode]:
    """The cells of a lesson's Chinese edition.

    A new second cell sets the language, and the bundled tables are loaded with Chinese names.
    """
    catalogue = read_catalogue(CATALOGUES / f"{english.stem}.po")
    title, *rest = translate_notebook(nbformat.read(english, as_version=4), catalogue).cells
    for cell in (title, *rest):
        if cell.cell_type == "markdown":  # a line break would show as a space inside the paragraph
            cell.source = re.sub(r"(?<=[，。；：！？、])\n(?=[\u4e00-\u9fff“])", "", cell.source)
        else:
            cell.source = BUNDLED_TABLE.sub(r'\1(language="zh")', cell.source)
    hidden = {"tags": ["collapse"], "slideshow": {"slide_type": "skip"}}
    return [title, nbformat.v4.new_code_cell(SET_CHINESE, id="language", metadata=hidden), *rest]


def carry_ids(old: list[NotebookNode], new: list[NotebookNode]) -> None:
    """Give each new cell the id of the old cell it stands for, or else one made from its text."""
    matcher = difflib.SequenceMatcher(None, [c.source for c in old], [c.source for c in new], False)
    kept = {
        j: old[i].id
        for _, i1, i2, j1, j2 in matcher.get_opcodes()
        for i, j in zip(range(i1, i2), range(j1, j2), strict=False)
    }
    taken = set(kept.values())
    for j, cell in enumerate(new):
        name = kept.get(j)
        if name is None:
            name = short_hash(cell.source)
            while name in taken:
                name = short_hash(name)
        cell.id = name
        taken.add(name)


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def tidy_metadata(cell: NotebookNode) -> None:
    for key in (*TRANSIENT, DECK):
        cell.metadata.pop(key, None)
    if "collapse" in cell.metadata.get("tags", []):
        cell.metadata["jupyter"] = {"source_hidden": True}
    kind = cell.metadata.pop("slideshow", {}).get("slide_type")
    if kind not in SLIDE_TYPES:
        raise ValueError(f"Unknown slide type {kind!r}; use slide or skip in:\n{cell.source}")
    if SLIDE_TYPES[kind]:
        cell.metadata["slideshow"] = {"slide_type": SLIDE_TYPES[kind]}


def join_slides(cells: list[NotebookNode]) -> None:
    """Make each slide one key press: the deck stops at every cell, but not at a slide's layers."""
    joining: list[NotebookNode] = []
    for cell in cells:
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        if kind is None and cell is not cells[0]:
            joining.append(cell)
        elif kind == "fragment":
            return  # a layer would show before the fragment that it follows
        elif kind != "skip":  # the deck draws no layers on the last slide, so that one is left
            for part in joining:
                part.metadata[DECK] = {"layer": "slide"}
            joining = []


def tidy_outputs(cell: NotebookNode) -> None:
    for output in cell.get("outputs", []):
        if output.output_type == "error" and "raises-exception" in cell.metadata.get("tags", []):
            output.traceback = [f"{output.ename}: {output.evalue}"]  # the rest names local paths
        elif output.output_type == "error" or output.get("name") == "stderr":
            said = output.get("text") or f"{output.ename}: {output.evalue}"
            raise ValueError(f"This cell reported a problem:\n{cell.source}\n-----\n{said}")
        # Without its kernel a view shows "model not found", and hides the picture saved beside it.
        output.get("data", {}).pop(WIDGET_VIEW, None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: every lesson")
    parser.add_argument(
        "--from", dest="script", type=Path, help="take the cells from this jupytext percent file"
    )
    options = parser.parse_args()
    if options.script and len(options.notebooks) != 1:
        parser.error("--from needs exactly one notebook to write")
    failed = False
    lessons = sorted((HERE.parent / "notebooks").glob("[0-9]*.ipynb"))
    chinese = [lesson.parent / "zh" / lesson.name for lesson in lessons]
    os.environ["FUZZYLAB_LANGUAGE"] = "en"  # whatever the author's own choice is
    for path in options.notebooks or lessons + chinese:
        try:
            refresh(path, options.script)
            print(f"Refreshed {path}")
        except (
            CellExecutionError,
            CellTimeoutError,
            DeadKernelError,
            ValueError,
            OSError,
        ) as error:
            print(f"FAILED, and left unchanged: {path}\n{error}", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
