"""What an assignment's own cells import: each student's numbers, and the means to test answers."""

import contextlib
import copy
import hashlib
import sys
import threading
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

UNANSWERED = "Not answered: a name that the problem asks for has no value yet."
NOT_NUMBERS = "The answer should be a number, or numbers in a list or array."
WRONG_SHAPE = "The answer has the wrong shape: count its rows and columns."
NOT_FINITE = "The answer holds NaN or infinity. Look for a division by zero."
WRONG = "The values are not right."
BORROWED = "This calls fuzzylab. Write the function yourself, with Python and NumPy."
#: Feedback may repeat these, besides the messages written in a test cell.
MESSAGES = {UNANSWERED, NOT_NUMBERS, WRONG_SHAPE, NOT_FINITE, WRONG, BORROWED}

_PACKAGE = str(Path(__file__).parents[2] / "_")[:-1]  # with its closing separator


def plain_id(student_id: object) -> str:
    """An ID without what typing and spreadsheets change: case, spaces and leading zeros.

    >>> plain_id(" 00A7 ")
    'a7'
    """
    text = unicodedata.normalize("NFKC", str(student_id)).strip().casefold()
    return text.lstrip("0") or text[:1]


def numbers(student_id: object, problem: str) -> np.random.RandomState:
    """The random generator of one student for one problem.

    It is a RandomState because NumPy promises never to change that stream, so the student's
    machine and the grader's draw the same numbers.

    >>> numbers("007", "tea").rand() == numbers(7, "tea").rand() != numbers(8, "tea").rand()
    True
    """
    if not plain_id(student_id):
        raise ValueError("Type your ID between the quotes of STUDENT_ID, then run that cell again.")
    digest = hashlib.sha256(f"{plain_id(student_id)}\n{problem}".encode()).digest()
    return np.random.RandomState(np.frombuffer(digest, dtype="<u4"))


def expect(
    answer: Any,
    right: ArrayLike,
    tolerance: float = 1e-6,
    mistakes: Mapping[str, ArrayLike] | None = None,
) -> None:
    """Fail unless `answer` is within `tolerance` of `right`.

    `mistakes` maps the description of a usual mistake to the answer that it leads to.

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
    """Fail unless `answer` holds finite numbers in this shape; a single number has shape ().

    >>> expect_shape([[1, 2]], (1, 2))
    """
    values = _as_numbers(answer)
    if values.shape != shape:
        raise AssertionError(WRONG_SHAPE)
    if not np.isfinite(values).all():
        raise AssertionError(NOT_FINITE)


def own_work(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call `function` on copies of `arguments`, and fail if any of fuzzylab's code runs meanwhile.

    It watches what runs, not what is written, so no import or alias gets round it.

    >>> own_work(max, 1, 2)
    2
    """
    borrowed = False

    def watch(frame: FrameType, event: str, _: Any) -> None:
        nonlocal borrowed
        if event == "call" and frame.f_code.co_filename.startswith(_PACKAGE):
            borrowed = True

    arguments = copy.deepcopy(arguments)
    before, before_in_threads = sys.getprofile(), threading.getprofile()
    threading.setprofile(watch)
    sys.setprofile(watch)
    try:
        result = function(*arguments)
    finally:
        watched = sys.getprofile() is watch
        sys.setprofile(before)
        threading.setprofile(before_in_threads)
    if borrowed or not watched:
        raise AssertionError(BORROWED)
    return result


class Score:
    """Partial credit for a test cell. End the cell with it: nbgrader reads the number it shows.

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
        """Award `points` if the block raises nothing. The other parts run either way."""
        self.parts += 1
        try:
            yield
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # the grader's time limit too
            self.faults.append((title, error))
            kind = "" if isinstance(error, AssertionError) else f"{type(error).__name__}: "
            print(f"✗ {title}: {kind}{error}")
        else:
            self.points += points
            print(f"✓ {title}")

    def __repr__(self) -> str:
        return f"{self.points:g}"

    def _repr_html_(self) -> str:
        # A bare 0 under a check that carries no points would look like a verdict.
        return f"<i>Checks passed: {self.parts - len(self.faults)} of {self.parts}.</i>"


def _as_numbers(answer: Any) -> np.ndarray:
    if answer is None or answer is ...:
        raise AssertionError(UNANSWERED)
    try:
        return np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        raise AssertionError(NOT_NUMBERS) from None
