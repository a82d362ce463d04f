"""Practice problems: `check` an answer, ask for a `hint`, or read the worked `solution`.

The problems of lesson 4 are the list PROBLEMS in lesson04.py, and are numbered "4.1", "4.2", ….
"""

import functools
import importlib
import pkgutil
import textwrap
from collections import Counter
from dataclasses import dataclass
from typing import Any

from fuzzylab.course.practice.problems import Problem, Verdict
from fuzzylab.plots.tables import as_html

_hints_given: Counter[str] = Counter()


@dataclass(frozen=True, repr=False)
class Feedback:
    """What `check` says. `right` is True, False, or None while there is no answer."""

    number: str
    right: bool | None
    message: str
    detail: str = ""

    @property
    def heading(self) -> str:
        state = {True: "✓ Right", False: "✗ Not yet", None: "Not answered yet"}[self.right]
        return f"Problem {self.number}: {state}."

    def __bool__(self) -> bool:
        return bool(self.right)

    def __repr__(self) -> str:
        return f"{self.heading} {self.message}\n{self.detail}".strip()

    def _repr_html_(self) -> str:
        colour = {True: "#009E73", False: "#D55E00", None: "#9A9A9A"}[self.right]
        detail = f'<pre style="margin:6px 0">{as_html(self.detail)}</pre>' if self.detail else ""
        return (
            f'<div style="border-left:4px solid {colour};padding:4px 10px">'
            f"<b>{self.heading}</b> {as_html(self.message)}{detail}</div>"
        )


@dataclass(frozen=True, repr=False)
class Help:
    """A hint or a worked solution, in Markdown."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


def check(number: str, answer: Any) -> Feedback:
    """Say whether `answer` solves a problem and, if it shows a usual mistake, which one.

    >>> check("4.1", ...).right is None
    True
    """
    asked = problem(number)
    verdict = Verdict(None) if answer is ... or answer is None else asked.judge(answer)
    if verdict.right is None:
        message = f'Replace the dots and run the cell. Stuck? Run hint("{number}").'
    elif verdict.right:
        message = asked.moral
    else:
        message = f'{verdict.message} For help, run hint("{number}").'.strip()
    return Feedback(str(number), verdict.right, message, verdict.detail)


def hint(number: str) -> Help:
    """The hints for a problem: one more each time you ask."""
    hints = problem(number).hints
    _hints_given[str(number)] += 1
    shown = hints[: _hints_given[str(number)]]
    lines = [f"**Hint {k} of {len(hints)}.** {text}" for k, text in enumerate(shown, 1)]
    more = "Run this again for another." if len(shown) < len(hints) else None
    return Help("\n\n".join([*lines, more or f'The worked answer is `solution("{number}")`.']))


def solution(number: str) -> Help:
    """The worked solution of a problem."""
    asked = problem(number)
    working, code = (textwrap.dedent(part).strip() for part in (asked.working, asked.code))
    return Help(f"**Solution {number}.** {working}\n\n```python\n{code}\n```")


def problem(number: str) -> Problem:
    """The problem with this number."""
    lesson = str(number).partition(".")[0]
    problems = problems_of(int(lesson)) if lesson.isdecimal() else {}
    if str(number) not in problems:
        known = f"Lesson {lesson} has {', '.join(problems)}" if problems else 'Write it like "4.1"'
        raise ValueError(f"There is no problem {number!r}. {known}.")
    return problems[str(number)]


@functools.cache
def problems_of(lesson: int) -> dict[str, Problem]:
    """A lesson's problems by number."""
    name = f"lesson{lesson:02}"
    if name not in {module.name for module in pkgutil.iter_modules(__path__)}:
        return {}
    problems = importlib.import_module(f"{__name__}.{name}").PROBLEMS
    return {f"{lesson}.{k}": each for k, each in enumerate(problems, 1)}
