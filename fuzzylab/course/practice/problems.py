"""The three kinds of practice problem, and how each judges an answer."""

import copy
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from fuzzylab._validation import join_sentences, tr
from fuzzylab.course.blanks import has_no_body
from fuzzylab.course.practice.answers import is_partition, same


class Verdict(NamedTuple):
    """`right` is None if the answer is still blank. `detail` is shown in fixed width."""

    right: bool | None
    message: str = ""
    detail: str = ""


@dataclass(frozen=True, kw_only=True)
class Problem:
    """What every problem has. The question itself stands in the lesson."""

    hints: Sequence[str]  #: Markdown, from a small clue to nearly the answer
    working: str  #: Markdown: the reasoning of the worked solution
    code: str  #: its code, using np, pd and fl; the last statement names the answer
    moral: str  #: plain text: what a right answer has shown

    def judge(self, answer: Any) -> Verdict:
        """Judge an answer that is not blank. Never raises."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Value(Problem):
    """Find a number, an array, a word, a set, or a partition (a list of sets)."""

    expected: Callable[[], Any]
    mistakes: Mapping[str, Callable[[], Any]]  #: plain-text message → the answer it leads to
    decimals: int = 2

    def judge(self, answer: Any) -> Verdict:
        if _has_blanks(answer):
            return Verdict(None)
        mistakes = {message: mistaken() for message, mistaken in self.mistakes.items()}
        return judge_value(answer, self.expected(), mistakes, self.decimals)


@dataclass(frozen=True, kw_only=True)
class Function(Problem):
    """Write or fix a function. It is tried on every case, and the smallest failure is shown."""

    expected: Callable[..., Any]
    cases: Callable[[], Sequence[tuple[Any, ...]]]  #: tuples of arguments
    mistakes: Mapping[str, Callable[..., Any]]  #: plain-text message → a function that makes it
    tolerance: float = 1e-6

    def judge(self, answer: Any) -> Verdict:
        if not callable(answer):
            return Verdict(
                False, tr("Pass the function itself: its name, with no brackets after it.")
            )
        cases = sorted(self.cases(), key=_size)
        results = [_attempt(answer, case) for case in cases]
        if all(r is ... or isinstance(r, NotImplementedError) for r in results):
            return Verdict(None)
        if all(r is None for r in results):
            if has_no_body(answer):
                return Verdict(None)
            return Verdict(
                False, tr("Your function returns nothing. End it with a return statement.")
            )
        wanted = [self.expected(*case) for case in cases]
        failed = [k for k, r in enumerate(results) if not same(r, wanted[k], self.tolerance)]
        if not failed:
            return Verdict(True)
        n_failed, n_cases = len(failed), len(cases)
        tally = tr(
            "It fails on {n_failed} of {n_cases} inputs. Here is the smallest one.",
            n_failed=n_failed,
            n_cases=n_cases,
        )
        k = failed[0]
        lines = [*zip(_argument_names(answer), cases[k], strict=False), (tr("expected"), wanted[k])]
        detail = "\n".join(
            _line(name, value) for name, value in [*lines, (tr("yours"), results[k])]
        )
        return Verdict(False, join_sentences([self._mistake(cases, results), tally]), detail)

    def _mistake(self, cases: Sequence[tuple[Any, ...]], results: Sequence[Any]) -> str:
        """Name the mistake that gives the same results wherever it gives any."""
        for message, mistaken in self.mistakes.items():
            pairs = zip(results, (_attempt(mistaken, case) for case in cases), strict=True)
            ran = [(r, m) for r, m in pairs if not isinstance(m, Exception)]
            if ran and all(same(r, m, self.tolerance) for r, m in ran):
                return message
        return ""


@dataclass(frozen=True, kw_only=True)
class Example(Problem):
    """Find an example or counterexample, of which there are many."""

    flaw: Callable[[Any], str]  #: why an answer fails, or "" if it serves
    mistakes: Mapping[str, Any] = field(default_factory=dict)  #: words of a flaw → such an answer

    def judge(self, answer: Any) -> Verdict:
        if _has_blanks(answer):
            return Verdict(None)
        flaw = _attempt(self.flaw, (_unwrapped(answer),))
        if isinstance(flaw, Exception):
            return Verdict(
                False, tr("That is not in the form that the problem asks for."), str(flaw)
            )
        return Verdict(not flaw, flaw)


def judge_value(answer: Any, expected: Any, mistakes: Mapping[str, Any], decimals: int) -> Verdict:
    """Compare an answer with the right one, and then with the answers of the common mistakes."""
    tolerance = 0.51 * 10.0**-decimals
    if same(answer, expected, tolerance):
        return Verdict(True)
    for message, mistaken in mistakes.items():
        if same(answer, mistaken, tolerance):
            return Verdict(False, message)
    if same(answer, expected, 3 * tolerance):
        if decimals == 1:
            return Verdict(False, tr("Very close. Round only at the end, to 1 decimal."))
        return Verdict(
            False,
            tr("Very close. Round only at the end, to {decimals} decimals.", decimals=decimals),
        )
    return Verdict(False, _difference(answer, expected, tolerance))


def _has_blanks(answer: Any) -> bool:
    return answer is ... or (isinstance(answer, list | tuple) and any(map(_has_blanks, answer)))


def _unwrapped(answer: Any) -> Any:
    """A single number without the array or list around it, and a Series as an array."""
    answer = answer.to_numpy() if isinstance(answer, pd.Series) else answer
    if isinstance(answer, np.ndarray) and answer.size == 1:
        return answer.item()
    is_single = isinstance(answer, list | tuple) and len(answer) == 1
    return answer[0] if is_single and isinstance(answer[0], int | float | np.number) else answer


def _difference(answer: Any, expected: Any, tolerance: float) -> str:
    """Say where an answer is off, without giving the right one away."""
    if is_partition(expected):
        return tr("Those are not the classes. Put each object in exactly one set.")
    if isinstance(expected, str | set | frozenset | tuple):
        return tr(
            "That is not the answer. Check also that it has the form that the problem asks for."
        )
    try:
        a, b = np.asarray(answer, dtype=float).squeeze(), np.asarray(expected, float).squeeze()
    except (TypeError, ValueError):
        return tr("The answer should be made of numbers only, with rows of equal length.")
    if a.shape != b.shape:
        return _wrong_shape(a.shape, b.shape)
    if not b.ndim:
        return tr("{a:.6g} is not the right value.", a=a)
    wrong = np.argwhere(~(np.abs(a - b) <= tolerance)) + 1
    right, total, row, column = b.size - len(wrong), b.size, wrong[0, 0], wrong[0, -1]
    if b.ndim == 1:
        return tr(
            "Right entries: {right} of {total}. Look again at entry {row}.",
            right=right,
            total=total,
            row=row,
        )
    return tr(
        "Right entries: {right} of {total}. Look again at row {row}, column {column}.",
        right=right,
        total=total,
        row=row,
        column=column,
    )


def _wrong_shape(given: tuple[int, ...], expected: tuple[int, ...]) -> str:
    yours, wanted = (" × ".join(map(str, shape or (1,))) for shape in (given, expected))
    if not expected:
        return tr("The answer should be one number, but yours has size {yours}.", yours=yours)
    if len(expected) == 1:
        return tr(
            "The answer should be a list of {wanted} numbers, but yours has size {yours}.",
            wanted=wanted,
            yours=yours,
        )
    return tr(
        "The answer should be a {wanted} array, but yours has size {yours}.",
        wanted=wanted,
        yours=yours,
    )


def _attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """The result of a call on copies of the arguments, or the exception it raised."""
    try:
        with np.errstate(all="ignore"):
            return function(*copy.deepcopy(arguments))
    except Exception as error:
        return error


def _size(case: tuple[Any, ...]) -> int:
    return sum(np.asarray(argument, dtype=object).size for argument in case)


def _argument_names(function: Callable[..., Any]) -> Iterator[str]:
    if inspect.isfunction(function):
        yield from function.__code__.co_varnames[: function.__code__.co_argcount]
    while True:
        yield tr("input")


def _line(name: str, value: Any) -> str:
    if isinstance(value, Exception):
        return f"{name:>9} : {type(value).__name__}: {value}"
    with np.printoptions(precision=4, suppress=True, threshold=100, legacy="1.25"):
        return f"{name:>9} = " + str(value)[:800].replace("\n", "\n" + " " * 12)
