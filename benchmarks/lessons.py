"""Every lesson, run once from top to bottom in a new kernel."""

import tempfile
import time
from datetime import datetime
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from .measuring import duration, header, row, verdict

ROOT = Path(__file__).resolve().parent.parent
LESSONS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))
#: The targets, in seconds.
FIRST_CELL, ANY_CELL, COURSE = 2, 5, 120


def measure(path: Path) -> tuple[float, float, float]:
    """The seconds taken by the first cell, the slowest, and all with the kernel's start and end."""
    notebook, start = nbformat.read(path, as_version=4), time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        quiet = ["--IPKernelApp.log_level=ERROR"]
        NotebookClient(notebook, extra_arguments=quiet).execute(cwd=folder)
    whole = time.perf_counter() - start
    cells = []
    for stamps in filter(None, (cell.metadata.get("execution") for cell in notebook.cells)):
        busy, idle = (datetime.fromisoformat(stamps[f"iopub.status.{s}"]) for s in ("busy", "idle"))
        cells.append((idle - busy).total_seconds())
    return cells[0], max(cells), whole


def report() -> None:
    header("Lesson", "First cell", "Slowest cell", "Whole")
    results = []
    for path in LESSONS:
        results.append(measure(path))
        row(path.stem, *map(duration, results[-1]))
    first, slowest, whole = zip(*results, strict=True)
    totals = (max(first), FIRST_CELL), (max(slowest), ANY_CELL), (sum(whole), COURSE)
    row("The course", *(verdict(f"{duration(t)}, under {most} s", t < most) for t, most in totals))
