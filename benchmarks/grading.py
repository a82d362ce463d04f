"""Time `fuzzylab grade` on a generated class: python benchmarks/grading.py [--help]."""

import argparse
import contextlib
import csv
import io
import json
import re
import sys
import tempfile
import time
import warnings
import zipfile
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from fuzzylab.course.grading.assignment import Assignment, kind
from fuzzylab.course.grading.commands import SOURCES

#: Each twenty students in turn.
KINDS = ["right"] * 8 + ["partly"] * 5 + ["blank", "copied", "looping"] * 2 + ["corrupt"]
STATUS = {"blank": "blank", "copied": "other ID", "looping": "timed out", "corrupt": "unreadable"}


def answered(assignment: Assignment, student_id: str) -> Any:
    """A student's right answers, with those found by hand typed in as numbers."""
    notebook = assignment.for_student(student_id)
    names: dict[str, Any] = {}
    for cell, solved in zip(notebook.cells, assignment.source.cells, strict=True):
        typed = re.findall(r"^(\w+) = \.\.\.", cell.source, re.MULTILINE)
        if kind(cell) in ("student", "written"):
            cell.source = solved.source
        if kind(cell) in ("id", "given") or typed:
            with (
                contextlib.redirect_stdout(io.StringIO()),
                warnings.catch_warnings(action="ignore"),
            ):
                exec(cell.source, names)
        if typed:
            cell.source = "\n".join(f"{n} = {np.round(names[n], 4).tolist()}" for n in typed)
    return notebook


def submission(assignment: Assignment, student_id: str, behaviour: str) -> str:
    """The text of one student's file."""
    if behaviour == "blank":
        return json.dumps(assignment.for_student(""))
    notebook = answered(assignment, "a friend" if behaviour == "copied" else student_id)
    answers = [cell for cell in notebook.cells if kind(cell) == "student"]
    if behaviour == "partly":
        for cell in answers[int(student_id) % 3 :: 3]:
            cell.source = cell.source.replace("max", "min").replace("0.", "0.1")
    if behaviour == "looping":
        answers[1].source = "while True:\n    print('nearly there')"
    text = json.dumps(notebook)
    return text[: len(text) // 2] if behaviour == "corrupt" else text


def write_class(assignment: Assignment, size: int, folder: Path) -> dict[str, str]:
    """Write roster.csv and a Canvas-style export, and return each student's behaviour."""
    students = {f"{270001 + i:08}": KINDS[i % len(KINDS)] for i in range(size)}
    lines = [
        "Student ID,Name",
        *(f"{student_id},Student {i}" for i, student_id in enumerate(students)),
    ]
    (folder / "roster.csv").write_text("\n".join(lines), encoding="utf-8")
    with zipfile.ZipFile(folder / "submissions.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for i, (student_id, behaviour) in enumerate(students.items()):
            name = f"student_{500 + i}_{90000 + i}_{assignment.name}_{student_id} (1).ipynb"
            archive.writestr(name, submission(assignment, student_id, behaviour))
    return students


def timed(command: list[str], folder: Path) -> tuple[float, float]:
    """Wall and processor seconds. Sandboxed processes report to no parent, so they are sampled."""
    start, used = time.perf_counter(), {}
    process = psutil.Popen(command, cwd=folder)
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            for each in [process, *process.children(recursive=True)]:
                used[each] = sum(each.cpu_times()[:2])
        time.sleep(0.1)
    if process.returncode:
        sys.exit("Grading failed.")
    return time.perf_counter() - start, sum(used.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", nargs="?", default="hw2")
    parser.add_argument("--students", type=int, default=60)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the class")
    options = parser.parse_args()
    assignment = Assignment(SOURCES, options.assignment)
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch, "class")
        folder.mkdir(parents=True)
        students = write_class(assignment, options.students, folder)
        command = [sys.executable, "-m", "fuzzylab.cli", "grade"]
        command += [assignment.name, "submissions.zip", "--roster", "roster.csv"]
        wall, processor = timed(command, folder)
        again, _ = timed(command, folder)
        book = folder / "grades" / assignment.name / "gradebook.csv"
        rows = list(csv.DictReader(book.read_text(encoding="utf-8-sig").splitlines()))
    most = sum(problem.points for problem in assignment.problems if not problem.written)
    for row in rows:
        behaviour, total = students[row["ID"]], float(row["Total"] or 0)
        if STATUS.get(behaviour, "") not in row["Status"] or (total == most) != (
            behaviour == "right"
        ):
            sys.exit(f"A {behaviour} submission was graded as {row}")
    print(dict(Counter(students.values())))
    print(f"{wall:.0f} s, {processor:.0f} s of processor time; {again:.0f} s to grade again")


if __name__ == "__main__":
    main()
