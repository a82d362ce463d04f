"""Errors and warnings as a widget shows them. Jupyter would send them to a log nobody reads."""

import contextlib
import warnings
from collections.abc import Iterable, Iterator

import ipywidgets as w

from fuzzylab._validation import tr
from fuzzylab.plots import style
from fuzzylab.plots.tables import as_html

MOST_WARNINGS, MOST_CHARACTERS = 3, 1_000


def failure(text: str) -> str:
    """Plain text as HTML, marked in red."""
    return _notice(text, style.RED)


def caution(text: str) -> str:
    """Plain text as HTML, marked in orange."""
    return _notice(text, style.ORANGE)


def cautions(texts: Iterable[str]) -> str:
    """The first few different warnings as HTML."""
    return "".join(map(caution, list(dict.fromkeys(texts))[:MOST_WARNINGS]))


@contextlib.contextmanager
def reporting_in(place: w.HTML) -> Iterator[None]:
    """Catch what the block raises and show it in `place`, or else leave `place` empty."""
    place.value = ""
    try:
        yield
    except ValueError as error:
        place.value = failure(str(error))
    except Exception as error:
        kind = type(error).__name__
        place.value = failure(tr("Python reported this {kind}: {error}", kind=kind, error=error))


@contextlib.contextmanager
def recorded_warnings() -> Iterator[list[str]]:
    """Collect the block's warnings instead of printing them. The list is filled when it ends.

    >>> with recorded_warnings() as texts:
    ...     warnings.warn("The step is large.")
    >>> texts
    ['The step is large.']
    """
    texts: list[str] = []
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        try:
            yield texts
        finally:
            texts.extend(dict.fromkeys(str(each.message) for each in caught))


def warn_again(texts: Iterable[str]) -> None:
    """Give the warnings that were recorded with a result, when that result is used again."""
    for text in texts:
        warnings.warn(text, stacklevel=2)


def _notice(text: str, colour: str) -> str:
    look = f"border-left:4px solid {colour};padding:4px 10px;line-height:1.4"
    return f'<div role="alert" style="{look}">{as_html(text[:MOST_CHARACTERS])}</div>'
