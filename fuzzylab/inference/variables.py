"""Linguistic variables: a name, a range, and the terms that describe it."""

import itertools
import math
import numbers
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from fuzzylab._validation import (
    Array,
    check_numbers,
    check_option,
    check_vector,
    quote,
    refuses_assignment,
    tr,
)
from fuzzylab._validation.rounding import RELATIVE_NOISE
from fuzzylab.sets.membership import CONSEQUENTS, SHAPES, Term, our_name, show_numbers

#: The terms of a variable: a dict of definitions, a list of `Term`s, or a list of names.
Terms = Mapping[str, Any] | Iterable[Term] | Iterable[str]


@refuses_assignment
@dataclass(frozen=True, init=False)
class Variable:
    """An input or output of a fuzzy system.

    Parameters
    ----------
    name : str
        The word that rules use for it, such as "service".
    range : (float, float)
        Its lowest and highest values.
    terms : dict, list of Term or list of str, optional
        A dict maps each name to (shape, *parameters). For a Sugeno output, it maps each name to a
        number, or to ("linear", a coefficient for each input, the constant). A list of names gives
        evenly spaced terms.
    shape : str, optional
        The shape of evenly spaced terms. The default is "triangle". For a Sugeno output, use
        "constant".

    Attributes
    ----------
    name : str
        The variable's name.
    range : (float, float)
        Its lowest and highest values.
    terms : tuple of Term
        Its terms. `variable["good"]` gives one by name, and `variable[0]` by position.

    Notes
    -----
    With n evenly spaced terms, term k (from 0) has its centre at low + k·(high − low)/(n − 1), and
    neighbours cross at about ½. Lesson 06 teaches this.

    Examples
    --------
    >>> service = Variable("service", (0, 10), {"poor": ("triangle", 0, 0, 5),
    ...                                         "good": ("triangle", 0, 5, 10)})
    >>> service.grades(4).to_dict()
    {'poor': 0.2, 'good': 0.8}
    >>> Variable("error", (-3, 3), ["NB", "NM", "NS", "ZO", "PS", "PM", "PB"])["NS"]
    Term('NS', 'triangle', (-2, -1, 0))
    """

    name: str
    range: tuple[float, float]
    terms: tuple[Term, ...]

    def __init__(
        self, name: str, range: ArrayLike, terms: Terms = (), *, shape: str | None = None
    ) -> None:
        try:
            ends = _check_range(range)
            built = _build_terms(terms, ends, shape)
        except ValueError as error:
            raise ValueError(
                tr("The variable {name!r} is not valid. {error}", name=name, error=error)
            ) from None
        vars(self).update(name=str(name), range=ends, terms=built)

    def __getitem__(self, key: str | int) -> Term:
        """A term, by its name or its position from 0."""
        if not isinstance(key, str):
            return self.terms[key]
        names = names_of(self.terms)
        return self.terms[names.index(check_option(key, names, "term"))]

    def grades(self, x: ArrayLike) -> Any:
        """Compute the membership degree of x in each term.

        Parameters
        ----------
        x : float or array_like
            One value of the variable, or several.

        Returns
        -------
        Series or DataFrame
            For one value, a Series by term. For several, a DataFrame of values × terms.
        """
        values, name, names = check_numbers(x, "x"), self.name, names_of(self.terms)
        if any(term.shape in CONSEQUENTS for term in self.terms):
            raise ValueError(
                tr("{name!r} is a Sugeno output, so its terms are not fuzzy sets.", name=name)
            )
        if values.ndim == 0:
            return pd.Series([term(values) for term in self.terms], names, float, name)
        values = check_vector(values, "x")
        mu = np.reshape([term(values) for term in self.terms], (len(names), len(values)))
        index = x.index if isinstance(x, pd.Series) else pd.Index(values, name=name)
        return pd.DataFrame(mu.T, index, names)

    def __repr__(self) -> str:
        terms = "".join(f"    {term!r},\n" for term in self.terms)
        listed = f"[\n{terms}]" if terms else "[]"
        return f"Variable({self.name!r}, {show_numbers(self.range)}, {listed})"


def names_of(items: Iterable[Variable | Term]) -> list[str]:
    """The names of some variables or terms."""
    return [item.name for item in items]


def unused_name(stem: str, others: Sequence[Variable | Term]) -> str:
    """A name such as "input3" for a new variable or term."""
    taken = set(names_of(others))
    names = (f"{stem}{number}" for number in itertools.count(len(others) + 1))
    return next(name for name in names if name not in taken)


def count_parameters(variables: Iterable[Variable]) -> int:
    """The number of parameters in all the terms of some variables."""
    return sum(len(term.params) for variable in variables for term in variable.terms)


def evenly_spaced_terms(
    names: Sequence[str], ends: tuple[float, float], shape: str = "triangle"
) -> tuple[Term, ...]:
    """A term for each name, from one end of a range to the other."""
    shape = check_option(our_name(shape), [*SHAPES, "constant"], "shape")
    if len(set(names)) < len(names):
        repeated = names[pd.Index(names).duplicated().argmax()]
        raise ValueError(
            tr(
                "The name {repeated!r} is used twice. Give each term its own name.",
                repeated=repeated,
            )
        )
    # With exact fractions, the corners of neighbouring terms become exactly the same float.
    low, high = (Fraction(repr(end)) for end in ends)
    if low == high:
        raise ValueError(tr("The range has no width, so terms cannot be spread over it. Widen it."))
    half_step: Any = (high - low) / max(len(names) - 1, 1) / 2
    first = low if len(names) > 1 else low + half_step
    centres = [first + 2 * k * half_step for k in range(len(names))]
    terms = []
    for name, centre in zip(names, centres, strict=True):
        params = (
            [centre] if shape == "constant" else SHAPES[shape].place(half_step, centre, half_step)
        )
        terms.append(
            Term(name, shape, tidy_parameters(shape, list(map(float, params)), ends[1] - ends[0]))
        )
    return tuple(terms)


def tidy_parameters(shape: str, params: Sequence[float], width: float) -> list[float]:
    """Computed parameters without their rounding noise, on a range of this width."""
    roles = SHAPES[shape].roles if shape in SHAPES else ["centre"]
    return [
        float(tidy(value, abs(value) if role in ("width", "rate", "exponent") else width))
        for value, role in zip(params, roles, strict=True)
    ]


def tidy(values: Array | float, size: float) -> Array:
    """Turn 0.30000000000000004 into 0.3, among numbers of about this size. 1/3 stays as it is."""
    digits = 10 - math.floor(math.log10(size)) if size else 0
    short = [round(value, digits) + 0.0 for value in np.ravel(values).tolist()]
    rounded = np.reshape(short, np.shape(values))
    return np.where(np.abs(rounded - values) <= RELATIVE_NOISE * size, rounded, values)


def _check_range(range: ArrayLike) -> tuple[float, float]:
    ends = check_numbers(range, "range")
    if ends.shape != (2,) or ends[0] > ends[1]:
        given = ends.tolist()
        raise ValueError(
            tr("range must be (low, high), in that order, but it is {given}.", given=given)
        )
    return float(ends[0]), float(ends[1])


def _build_terms(terms: Any, ends: tuple[float, float], shape: str | None) -> tuple[Term, ...]:
    if isinstance(terms, Mapping):
        terms = [_build_term(name, definition) for name, definition in terms.items()]
    listed = list(terms) if isinstance(terms, Iterable) and not isinstance(terms, str) else [terms]
    if listed and not isinstance(terms, str) and all(isinstance(name, str) for name in listed):
        return evenly_spaced_terms(listed, ends, shape or "triangle")
    if not all(isinstance(term, Term) for term in listed):
        raise ValueError(
            tr(
                "terms must be a dict such as {'low': ('triangle', 0, 0, 5)}, a list of "
                "names such as ['low', 'high'], or a list of Terms."
            )
        )
    if listed and shape is not None:
        raise ValueError(
            tr("shape is only for a list of names. These terms have their own shapes.")
        )
    return tuple(listed)


def _build_term(name: str, definition: Any) -> Term:
    if isinstance(definition, Term):
        return Term(name, definition.shape, definition.params)
    if isinstance(definition, numbers.Real):
        return Term(name, "constant", np.asarray(definition))
    if isinstance(definition, tuple | list) and definition and isinstance(definition[0], str):
        return Term(name, definition[0], definition[1:])
    given = quote(definition)
    raise ValueError(
        tr(
            "The term {name!r} must be a shape and its parameters, such as ('triangle', 0, "
            "5, 10), but it is {given}.",
            name=name,
            given=given,
        )
    )
