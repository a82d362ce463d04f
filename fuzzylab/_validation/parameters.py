"""Checks on single values: an option's name, a number, a level, a random seed."""

import difflib
import math
import numbers
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from fuzzylab._validation.language import join_list, join_sentences, tr
from fuzzylab._validation.rounding import NOISE, to_float64

RandomGenerator = np.random.RandomState | np.random.Generator
Seed = int | RandomGenerator | None


def quote(value: Any) -> str:
    """A user's value as a message shows it: as Python writes it, and not too long."""
    value = value.item() if isinstance(value, np.generic) else value
    return "NaN" if isinstance(value, float) and math.isnan(value) else repr(value)[:60]


def quoted_names(names: Iterable[Any], most: int = 20) -> str:
    """Users' names as a message lists them: each in quotes, and only the first `most`.

    >>> quoted_names(["lead", "zinc", "iron"], most=2)
    "'lead', 'zinc', …"
    """
    return join_list(map(quote, names), most)


def check_option(value: Any, choices: Collection[str], name: str) -> str:
    """Return `value` if it is one of `choices`. Otherwise list them and suggest the nearest."""
    if isinstance(value, str) and value in choices:
        return value
    sentences = [_describe_unknown(name, quote(value))]
    for nearest in difflib.get_close_matches(str(value).lower(), list(choices), n=1):
        sentences.append(tr("Did you mean {nearest!r}?", nearest=nearest))
    sentences.append(tr("Choose from: {known}.", known=join_list(choices)))
    raise ValueError(join_sentences(sentences))


def _describe_unknown(name: str, given: str) -> str:
    """A keyword's name stays English, but a kind of thing that users name is translated."""
    kinds = {
        "column": tr("Unknown column {given}.", given=given),
        "sheet": tr("Unknown sheet {given}.", given=given),
        "variable": tr("Unknown variable {given}.", given=given),
        "input": tr("Unknown input {given}.", given=given),
        "output": tr("Unknown output {given}.", given=given),
        "term": tr("Unknown term {given}.", given=given),
        "shape": tr("Unknown shape {given}.", given=given),
    }
    return kinds.get(name) or tr("Unknown {name} {given}.", name=name, given=given)


def check_number(
    value: Any, name: str, low: float = -math.inf, high: float = math.inf, *, strict: bool = False
) -> float:
    """Return `value` as a finite float in [low, high], or in (low, high] if `strict`."""
    if isinstance(value, float | numbers.Real) and math.isfinite(value):
        x = float(to_float64(np.asarray(value)) if isinstance(value, np.float32) else value)
        if (x > low if strict else x >= low) and x <= high:
            return x
    given, least, most = quote(value), f"{low:,.12g}", f"{high:,.12g}"
    if low == -math.inf and high == math.inf:
        message = tr("{name} must be a number, but it is {given}.", name=name, given=given)
    elif low == -math.inf:
        message = tr(
            "{name} must be a number of at most {most}, but it is {given}.",
            name=name,
            most=most,
            given=given,
        )
    elif high == math.inf and strict:
        message = tr(
            "{name} must be a number above {least}, but it is {given}.",
            name=name,
            least=least,
            given=given,
        )
    elif high == math.inf:
        message = tr(
            "{name} must be a number of at least {least}, but it is {given}.",
            name=name,
            least=least,
            given=given,
        )
    elif strict:
        message = tr(
            "{name} must be a number above {least} and at most {most}, but it is {given}.",
            name=name,
            least=least,
            most=most,
            given=given,
        )
    else:
        message = tr(
            "{name} must be a number from {least} to {most}, but it is {given}.",
            name=name,
            least=least,
            most=most,
            given=given,
        )
    raise ValueError(message)


def check_integer(value: Any, name: str, low: int = 1, high: float = math.inf) -> int:
    """Return `value` as an int in [low, high]. The float 3.0 counts as 3."""
    number: Any = value
    if isinstance(value, int | numbers.Real) and low <= number <= high and number % 1 == 0:
        return int(number)
    given = quote(value)
    if high == math.inf:
        raise ValueError(
            tr(
                "{name} must be a whole number of at least {low:,}, but it is {given}.",
                name=name,
                low=low,
                given=given,
            )
        )
    raise ValueError(
        tr(
            "{name} must be a whole number from {low:,} to {high:,}, but it is {given}.",
            name=name,
            low=low,
            high=high,
            given=given,
        )
    )


def check_level(value: Any, name: str = "λ") -> float:
    """Return a level in [0, 1]. Rounding noise just outside either end is removed."""
    if isinstance(value, float) and -NOISE <= value <= 1 + NOISE:
        value = min(max(value, 0.0), 1.0)
    return check_number(value, name, 0, 1)


def check_random_state(seed: Seed) -> RandomGenerator:
    """Return a source of random numbers. It is never NumPy's global one."""
    if isinstance(seed, RandomGenerator):
        return seed
    # RandomState is also MATLAB's generator, so a seed gives the same numbers as it does there.
    return np.random.RandomState(
        None if seed is None else check_integer(seed, "random_state", 0, 2**32 - 1)
    )
