"""Turn one run of a submission into points, flags and feedback."""

import builtins
import math
from dataclasses import dataclass, field

from nbformat.v4 import new_output
from nbgrader.utils import determine_grade

from fuzzylab.course.grading.assignment import Problem, Work
from fuzzylab.course.grading.checks import UNANSWERED, WRONG
from fuzzylab.course.grading.running import (
    CRASHED,
    OUT_OF_MEMORY,
    TIMED_OUT,
    TOO_MANY_PROCESSES,
    Reply,
    run_cells,
)

_FLAGS = {
    OUT_OF_MEMORY: "out of memory",
    TOO_MANY_PROCESSES: "too many processes",
    CRASHED: "crashed",
}


@dataclass
class Run:
    """What the tests made of a submission. Every text in it is ours or the instructor's."""

    points: dict[str, float] = field(default_factory=dict)
    #: For each problem, (the part, what went wrong in it).
    faults: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    #: For each flag, its cause.
    flags: dict[str, str] = field(default_factory=dict)


def score(work: Work, jail: list[str], seconds: float) -> Run:
    """Run a submission and have nbgrader score each test cell."""
    run = Run()
    replies = run_cells([(kind, source) for kind, source, _ in work.steps], jail, seconds)
    for (kind, _, problem), reply in zip(work.steps, replies, strict=True):
        faults = run.faults.setdefault(problem.name, [])
        errors = [error for _, error, _ in reply.faults]
        if reply.stopped:
            flag, cause = _FLAGS.get(reply.stopped, TIMED_OUT), reply.stopped
        elif kind != "test" and errors and errors[0] != "NotImplementedError":
            flag, cause = "cell error", f"raised {_error_name(errors[0])}"
        else:
            flag = cause = ""
        if flag:
            cell = {"student": "A cell", "given": "A given cell", "test": "The test"}[kind]
            run.flags.setdefault(flag, f"{cell} of “{problem.title}” {cause}.")
            faults.append(("", f"{cell} {cause}."))
        if kind == "test":
            run.points[problem.name] = _points(problem, reply)
            if not (reply.stopped and reply.failed):
                faults += _quotable(problem, reply)
    return run


def _points(problem: Problem, reply: Reply) -> float:
    """nbgrader sees only the test's error or value, for it counts any warning as a failure."""
    cell = problem.cell.copy()
    cell.outputs = []
    if reply.failed:
        cell.outputs.append(new_output("error", ename="", evalue="", traceback=[]))
    elif reply.value:
        cell.outputs.append(new_output("execute_result", {"text/plain": reply.value}))
    try:
        if float(reply.value or 0) < 0 or math.isnan(float(reply.value or 0)):
            return 0.0  # nbgrader gives full marks for these
    except ValueError:
        pass
    try:
        return float(determine_grade(cell)[0] or 0)
    except ValueError:  # more than the cell is worth
        return 0.0


def _quotable(problem: Problem, reply: Reply) -> list[tuple[str, str]]:
    """A submission can read a running test, so none of its own text may reach the feedback."""
    allowed = problem.messages()
    titles: dict[str, list[str]] = {}
    for title, error, text in reply.faults:
        if error == "NotImplementedError":
            text = UNANSWERED
        elif error == "TimeLimit":
            text = "Stopped: look for a loop that never ends."
        elif error == "NameError":
            text = "A name is not defined: the problem is unanswered, or a name is misspelt."
        elif error != "AssertionError":
            text = f"Testing your answer raised {_error_name(error)}."
        elif text not in allowed:
            text = WRONG
        titles.setdefault(text, []).extend([title] if title and title in allowed else [])
    # A fault that spoils several parts, as no answer does, is told once.
    return [("; ".join(parts), text) for text, parts in titles.items()]


def _error_name(name: str) -> str:
    return name if isinstance(getattr(builtins, name, None), type) else "an error"
