"""Find a student's written answers, also where they were typed beside the cell meant for them."""

import difflib
from typing import NamedTuple

from fuzzylab.course.grading.assignment import CODE_STUB, TEXT_STUB, Assignment, Problem
from fuzzylab.course.grading.matching import Placed
from fuzzylab.course.grading.texts import Text


class Answer(NamedTuple):
    """A written answer."""

    #: The text of the answer cell, and of text cells that were added next to it.
    main: str = ""
    #: What was typed in the question's cell, or in other cells nearby.
    beside: str = ""

    @property
    def text(self) -> str:
        return _join([self.main, self.beside])


def written_answers(assignment: Assignment, placed: list[Placed]) -> dict[str, Answer]:
    """Collect the answer to each written problem, by the problem's name."""
    problems = [problem for problem in assignment.problems if problem.written]
    main: dict[str, list[str]] = {problem.name: [] for problem in problems}
    beside: dict[str, list[str]] = {problem.name: [] for problem in problems}
    elsewhere = []
    here = 0
    for cell, place in placed:
        here = here if place is None else place  # an added cell follows the last known one
        role = "added" if place is None else assignment.kinds[place]
        if role not in ("added", "written", "prose"):
            continue
        text = _without(TEXT_STUB, cell.source)
        if place is not None and cell.source.strip() in assignment.versions(place):
            continue
        adjacent = next((p for p in problems if p.place in (here, here + 1)), None)
        if adjacent and (role == "written" or (role == "added" and not cell.code)):
            main[adjacent.name].append(text)
        elif nearby := _nearby(assignment, problems, here):
            if role == "prose":
                text = min((_added_lines(old, text) for old in assignment.versions(here)), key=len)
            beside[nearby.name].append(_without(CODE_STUB, text))
        elif role == "added" and not cell.code:
            elsewhere.append(text)
    answers = {name: Answer(_join(main[name]), _join(beside[name])) for name in main}
    # Only the marker can tell whether text in another place is the missing answer.
    return {name: a if a.text else Answer("", _join(elsewhere)) for name, a in answers.items()}


def _nearby(assignment: Assignment, problems: list[Problem], here: int) -> Problem | None:
    """Find the written problem that only text cells separate from this position."""
    for problem in problems:
        if here <= problem.place and set(assignment.kinds[here : problem.place]) <= {"prose"}:
            return problem
    for problem in reversed(problems):
        if here == problem.place + 1 and assignment.kinds[here] == "prose":
            return problem
    return None


def _without(stub: Text, text: str) -> str:
    return text.replace(stub, "").replace(stub.chinese, "").strip()


def _added_lines(issued: str, text: str) -> str:
    lines = text.splitlines()
    changes = difflib.SequenceMatcher(None, issued.splitlines(), lines).get_opcodes()
    return "\n".join(
        line for tag, _, _, start, end in changes if tag != "equal" for line in lines[start:end]
    )


def _join(texts: list[str]) -> str:
    return "\n\n".join(filter(None, texts))
