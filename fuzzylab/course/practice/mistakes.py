"""Common mistakes, written once and used by both a lesson's problem and its drill."""

from collections.abc import Callable
from functools import partial
from typing import Any

#: Each message, with a function that makes that mistake from the numbers of the question.
Mistakes = dict[str, Callable[..., Any]]


def wrong_answers(mistakes: Mistakes, *numbers: Any) -> dict[str, Any]:
    """The answers that the mistakes give for these numbers, as a drill takes them."""
    return {message: mistake(*numbers) for message, mistake in mistakes.items()}


def applied_to(mistakes: Mistakes, *numbers: Any) -> Mistakes:
    """The mistakes with these numbers filled in, as a problem takes them."""
    return {message: partial(mistake, *numbers) for message, mistake in mistakes.items()}
