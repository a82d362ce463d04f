"""What an assignment's own cells import: each student's numbers, and the means to test answers."""

import contextlib
import copy
import hashlib
import os
import sys
import threading
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fuzzylab._validation import tr
from fuzzylab.course.grading.texts import Text, shown, tr_both

UNANSWERED = tr_both("Not answered.")
NO_VALUE = tr_both("The answer is None. Give the name a value, or end the function with `return`.")
NOT_NUMBERS = tr_both("The answer should be a number, or numbers in a list or array.")
WRONG_SHAPE = tr_both("The answer has the wrong shape. Count its rows and columns.")
NOT_FINITE = tr_both("The answer holds NaN or infinity. Look for a division by zero.")
WRONG = tr_both("The values are not right.")
BORROWED = tr_both("This calls fuzzylab. Write the function yourself, with Python and NumPy.")
#: Feedback may repeat these, besides the messages written in a test cell.
MESSAGES = {UNANSWERED, NO_VALUE, NOT_NUMBERS, WRONG_SHAPE, NOT_FINITE, WRONG, BORROWED}

_PACKAGE = f"{Path(__file__).parents[2]}{os.sep}"
_GRADING = f"{Path(__file__).parent}{os.sep}"


def plain_id(student_id: object) -> str:
    """An ID without what typing and spreadsheets change: case, spaces and leading zeros.

    >>> plain_id(" 00A7 ")
    'a7'
    """
    text = unicodedata.normalize("NFKC", str(student_id)).strip().casefold()
    return text.lstrip("0") or text[:1]


def numbers(student_id: object, problem: str) -> np.random.RandomState:
    """Make the random generator of one student for one problem.

    Parameters
    ----------
    student_id : str or int
        The student's ID. Case, surrounding spaces and leading zeros make no difference.
    problem : str
        Any label. Another label gives other numbers.

    Returns
    -------
    numpy.random.RandomState
        NumPy promises never to change the numbers of this kind of generator, so the student's
        computer and the lecturer's draw the same numbers.

    Examples
    --------
    >>> numbers("007", "tea").rand() == numbers(7, "tea").rand() != numbers(8, "tea").rand()
    True
    """
    if not plain_id(student_id):
        raise ValueError(
            tr("Type your ID between the quotes of STUDENT_ID, then run that cell again.")
        )
    digest = hashlib.sha256(f"{plain_id(student_id)}\n{problem}".encode()).digest()
    return np.random.RandomState(np.frombuffer(digest, dtype="<u4"))


def expect(
    answer: Any,
    right: ArrayLike,
    tolerance: float = 1e-6,
    mistakes: Mapping[str, ArrayLike] | None = None,
) -> None:
    """Fail unless `answer` is within `tolerance` of `right`.

    Parameters
    ----------
    answer : array_like
        The student's answer.
    right : array_like
        The right answer, in the same shape.
    tolerance : float, default 1e-6
        The largest difference that is allowed in any entry.
    mistakes : dict, optional
        For each usual mistake, its description and the answer that it leads to.

    Examples
    --------
    >>> expect(0.12, 0.3, mistakes={"You multiplied.": 0.3 * 0.4})
    Traceback (most recent call last):
    AssertionError: You multiplied.
    """

    def equals(other: ArrayLike) -> bool:
        return values.shape == np.shape(other) and np.allclose(values, other, 0, tolerance)

    values = _as_numbers(answer)
    if not equals(right):
        named = [text for text, other in (mistakes or {}).items() if equals(other)]
        if not named:
            expect_shape(values, np.shape(right))
        raise AssertionError(named[0] if named else WRONG)


def expect_shape(answer: Any, shape: tuple[int, ...]) -> None:
    """Fail unless `answer` holds finite numbers in this shape.

    Parameters
    ----------
    answer : array_like
        The student's answer.
    shape : tuple of int
        The shape that the problem asks for. A single number has the shape ().

    Examples
    --------
    >>> expect_shape([[1, 2]], (1, 2))
    """
    values = _as_numbers(answer)
    if values.shape != shape:
        raise AssertionError(WRONG_SHAPE)
    if not np.isfinite(values).all():
        raise AssertionError(NOT_FINITE)


def own_work(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call `function` on copies of `arguments`, and fail if any of fuzzylab's code runs meanwhile.

    It watches which code runs, so it also notices a function that was imported under another name.

    Parameters
    ----------
    function : callable
        The student's function.
    *arguments
        The values to call it with.

    Returns
    -------
    object
        What the function returns.

    Examples
    --------
    >>> own_work(max, 1, 2)
    2
    """
    arguments = copy.deepcopy(arguments)
    with watching():
        return function(*arguments)


class _Watcher:
    """Python calls this for every function call, and it notes those into fuzzylab."""

    borrowed = False

    def __call__(self, frame: FrameType, event: str, _: Any) -> None:
        file = frame.f_code.co_filename
        if event == "call" and file.startswith(_PACKAGE) and not file.startswith(_GRADING):
            self.borrowed = True


@contextlib.contextmanager
def watching() -> Iterator[None]:
    """Fail at the end of the block if any of fuzzylab's code ran in it."""
    watcher = _Watcher()
    before, before_in_threads = sys.getprofile(), threading.getprofile()
    threading.setprofile(watcher)
    sys.setprofile(watcher)
    try:
        yield
    finally:
        watched = sys.getprofile() is watcher
        sys.setprofile(before)
        threading.setprofile(before_in_threads)
    if watcher.borrowed or not watched:
        raise AssertionError(BORROWED)


@contextlib.contextmanager
def pause_watching() -> Iterator[bool]:
    """Stop `watching` during the block, and tell whether it was on."""
    watcher = sys.getprofile()
    sys.setprofile(None)
    try:
        yield isinstance(watcher, _Watcher)
    finally:
        sys.setprofile(watcher)


class Score:
    """Partial credit for a test cell. End the cell with it, so that the cell shows it.

    Attributes
    ----------
    points : float
        The points of the parts that have passed.
    parts : int
        The number of parts that have run.
    faults : list of tuple
        The title and the error of each part that has failed.

    Examples
    --------
    >>> score = Score()
    >>> with score.part(2, "The sum"):
    ...     expect(1 + 1, 2)
    ✓ The sum
    >>> with score.part(3, "The product"):
    ...     assert 2 * 2 == 5, "Count again."
    ✗ The product: Count again.
    >>> score
    2
    """

    def __init__(self) -> None:
        self.points = 0.0
        self.parts = 0
        self.faults: list[tuple[str, BaseException]] = []

    @contextlib.contextmanager
    def part(self, points: float, title: str) -> Iterator[None]:
        """Award `points` if the block raises nothing. The other parts run either way.

        Parameters
        ----------
        points : float
            What the part is worth.
        title : str
            The name of the part in the student's feedback.
        """
        self.parts += 1
        try:
            yield
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # the grader's time limit too
            self.faults.append((title, error))
            print(tr("✗ {title}: {fault}", title=title, fault=_describe(error)))
        else:
            self.points += points
            print(f"✓ {title}")

    def __repr__(self) -> str:
        return f"{self.points:g}"

    def _repr_html_(self) -> str:
        # A bare 0 under a check that carries no points would look like a verdict.
        passed = self.parts - len(self.faults)
        return tr("<i>Checks passed: {passed} of {parts}.</i>", passed=passed, parts=self.parts)


def _describe(error: BaseException) -> str:
    """Say why a part has failed, for the student who runs the check."""
    if isinstance(error, NameError) and error.name:
        return tr(
            "The name {name} is not defined. Set it in a cell above, and run that cell.",
            name=error.name,
        )
    kind = "" if isinstance(error, AssertionError) else f"{type(error).__name__}: "
    text = next((shown(each) for each in error.args if isinstance(each, Text)), error)
    return f"{kind}{text}"


def _as_numbers(answer: Any) -> np.ndarray:
    if isinstance(answer, np.ndarray) and answer.shape == ():  # as from np.squeeze(None)
        answer = answer.item()
    if answer is ...:
        raise AssertionError(UNANSWERED)
    if answer is None:
        raise AssertionError(NO_VALUE)
    try:
        return np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        raise AssertionError(NOT_NUMBERS) from None
