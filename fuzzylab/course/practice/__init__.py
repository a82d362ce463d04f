"""Practice problems: `check` an answer, ask for a `hint`, or read the worked `solution`.

The problems of lesson 4 are the list PROBLEMS in lesson04.py, and are numbered "4.1", "4.2", ….
"""

import textwrap
from collections import Counter
from typing import Any

from fuzzylab._validation import join_list, join_sentences, tr
from fuzzylab.course.practice.catalogue import problems_of
from fuzzylab.course.practice.feedback import Feedback, Help
from fuzzylab.course.practice.problems import Problem, Verdict
from fuzzylab.course.practice.records import record

_hints_given: Counter[str] = Counter()


def check(number: str, answer: Any) -> Feedback:
    """Say whether an answer solves a practice problem. If it has a common mistake, say which.

    Parameters
    ----------
    number : str
        The number of the problem, in quotes, such as "4.1".
    answer : object
        Your answer, in the form that the problem asks for. Pass a function by its name.

    Returns
    -------
    Feedback
        The message, which a notebook shows. Its attribute `right` is True, False, or None if
        there is no answer yet.

    Notes
    -----
    Lesson 00 shows how to work on the problems.

    Examples
    --------
    >>> check("4.1", ...).right is None
    True
    """
    asked = problem(number)
    verdict = Verdict(None) if answer is ... or answer is None else asked.judge(answer)
    record("problem", str(number), verdict.right)
    if verdict.right is None:
        message = tr(
            'Put your answer in place of the dots. For help, run hint("{number}").', number=number
        )
    elif verdict.right:
        message = asked.moral
    else:
        message = join_sentences(
            [verdict.message, tr('For help, run hint("{number}").', number=number)]
        ).strip()
    return Feedback(str(number), verdict.right, message, verdict.detail).shown()


def hint(number: str) -> Help:
    """Show the hints for a practice problem: one more each time that you ask.

    Parameters
    ----------
    number : str
        The number of the problem, in quotes, such as "4.1".

    Returns
    -------
    Help
        The hints so far, which a notebook shows.

    Notes
    -----
    Lesson 00 shows how to work on the problems.

    Examples
    --------
    >>> hint("4.1").text.startswith("**Hint 1 of")
    True
    """
    hints = problem(number).hints
    _hints_given[str(number)] += 1
    shown, total = hints[: _hints_given[str(number)]], len(hints)
    lines = [
        tr("**Hint {k} of {total}.** {text}", k=k, total=total, text=text)
        for k, text in enumerate(shown, 1)
    ]
    if len(shown) < total:
        lines.append(tr("Run this again for another hint."))
    else:
        lines.append(tr('To see the worked answer, run `solution("{number}")`.', number=number))
    return Help("\n\n".join(lines)).shown()


def solution(number: str) -> Help:
    """Show the worked solution of a practice problem.

    Parameters
    ----------
    number : str
        The number of the problem, in quotes, such as "4.1".

    Returns
    -------
    Help
        The reasoning and its code, which a notebook shows.

    Notes
    -----
    Lesson 00 shows how to work on the problems.

    Examples
    --------
    >>> solution("4.1").text.startswith("**Solution 4.1.**")
    True
    """
    asked = problem(number)
    working, code = (textwrap.dedent(part).strip() for part in (asked.working, asked.code))
    return Help(
        tr(
            "**Solution {number}.** {working}\n\n```python\n{code}\n```",
            number=number,
            working=working,
            code=code,
        )
    ).shown()


def problem(number: str) -> Problem:
    """The problem with this number."""
    lesson = str(number).partition(".")[0]
    problems = problems_of(int(lesson)) if lesson.isdecimal() else {}
    if not problems:
        raise ValueError(
            tr('There is no problem {number!r}. Write its number like "4.1".', number=number)
        )
    if str(number) not in problems:
        known = join_list(problems)
        raise ValueError(
            tr(
                "There is no problem {number!r}. Lesson {lesson} has {known}.",
                number=number,
                lesson=lesson,
                known=known,
            )
        )
    return problems[str(number)]
