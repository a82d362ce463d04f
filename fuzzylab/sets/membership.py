"""`Term`: a membership function with a name, a shape and parameters."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fuzzylab._validation import (
    Array,
    Labelled,
    check_numbers,
    check_option,
    refuses_assignment,
    tr,
    with_labels_of,
)
from fuzzylab._validation.rounding import RELATIVE_NOISE
from fuzzylab.sets.shapes import SHAPES

#: What a Sugeno rule concludes: a number, or a coefficient for each input and then a constant.
CONSEQUENTS = ("constant", "linear")

#: Our name for each shape, by its name in MATLAB's toolbox.
FROM_TOOLBOX = {shape.toolbox: word for word, shape in SHAPES.items()}


@refuses_assignment
@dataclass(frozen=True, init=False)
class Term:
    """A named fuzzy set, or the consequent of a Sugeno rule.

    Call a term with values of x to get their membership degrees.

    Parameters
    ----------
    name : str
        The word that rules use for it, such as "warm".
    shape : str
        "triangle", "trapezoid", "gaussian", "two_gaussians", "bell", "sigmoid",
        "sigmoid_difference", "sigmoid_product", "s_curve", "z_curve", "pi_curve", "rising_ramp" or
        "falling_ramp". MATLAB's names, such as "trimf", work too. A Sugeno consequent is "constant"
        or "linear".
    params : array_like
        The parameters of the shape, in MATLAB's order.

    Attributes
    ----------
    name : str
        The term's name.
    shape : str
        The shape, by its name in the list above.
    params : tuple of float
        The parameters.

    Notes
    -----
    The most common shapes are::

        triangle (a, b, c)       μ(x) = max(0, min((x − a)/(b − a), (c − x)/(c − b)))
        trapezoid (a, b, c, d)   μ(x) = max(0, min((x − a)/(b − a), 1, (d − x)/(d − c)))
        gaussian (σ, c)          μ(x) = exp(−(x − c)²/2σ²)
        bell (a, b, c)           μ(x) = 1/(1 + |(x − c)/a|²ᵇ)
        linear (p₁, …, pₙ, p₀)   y = p₁x₁ + … + pₙxₙ + p₀

    Lesson 06 teaches this.

    Examples
    --------
    >>> warm = Term("warm", "triangle", (15, 20, 25))
    >>> warm([14, 18, 20])
    array([0. , 0.6, 1. ])
    >>> warm
    Term('warm', 'triangle', (15, 20, 25))
    """

    name: str
    shape: str
    params: tuple[float, ...]

    def __init__(self, name: str, shape: str, params: ArrayLike) -> None:
        try:
            shape = check_option(our_name(shape), [*SHAPES, *CONSEQUENTS], "shape")
            # Adding 0 turns −0.0 into 0.0. The minus sign would reverse a vertical edge.
            values = tuple((check_numbers(params, "params").ravel() + 0.0).tolist())
            _check_parameters(shape, values)
        except ValueError as error:
            raise ValueError(
                tr("The term {name!r} is not valid. {error}", name=name, error=error)
            ) from None
        vars(self).update(name=str(name), shape=shape, params=values)

    def __call__(self, x: ArrayLike) -> Labelled:
        """The membership degrees of x. A linear consequent takes rows, and gives y for each."""
        values = check_numbers(x, "x")
        if self.shape == "linear":
            *coefficients, constant = self.params
            name, n_inputs, shape = self.name, len(coefficients), values.shape
            if shape[-1:] != (n_inputs,):
                raise ValueError(
                    tr(
                        "The term {name!r} takes rows of length {n_inputs}, but x has "
                        "shape {shape}.",
                        name=name,
                        n_inputs=n_inputs,
                        shape=shape,
                    )
                )
            return values @ coefficients + constant
        if self.shape == "constant":
            result = np.full(values.shape, self.params[0])
        else:
            for edge, noise in vertical_edges(self):
                values = snap(values, edge, noise)
            result = SHAPES[self.shape].function(values.ravel(), *self.params).reshape(values.shape)
        return with_labels_of(x, result) if result.ndim else float(result)

    def __repr__(self) -> str:
        return f"Term({self.name!r}, {self.shape!r}, {show_numbers(self.params)})"


def our_name(shape: str) -> str:
    """Our name for a shape that may be given by its name in MATLAB's toolbox."""
    return FROM_TOOLBOX.get(str(shape), shape)


def toolbox_name(shape: str) -> str:
    """The name of a shape, or of a Sugeno consequent, in MATLAB's toolbox."""
    return SHAPES[shape].toolbox if shape in SHAPES else shape


def vertical_edges(term: Term) -> list[tuple[float, float]]:
    """Each x at which a term jumps between 0 and 1, with the size of rounding noise near it."""
    roles, params = SHAPES[term.shape].roles, term.params
    edges = [params[0]] if roles[0] == "left" and params[0] == params[1] else []
    if roles[-1] == "right" and params[-1] == params[-2]:
        edges.append(params[-1])
    return [(edge, RELATIVE_NOISE * max(abs(edge), _smallest_size(params))) for edge in edges]


def snap(x: Array, edge: float, noise: float) -> Array:
    """x, with values that differ from `edge` only by rounding put exactly on it.

    Otherwise 0.1 + 0.2 would have membership degree 0 in a set that ends at 0.3.
    """
    return np.where(np.abs(x - edge) <= noise, edge, x)


def _smallest_size(params: Sequence[float]) -> float:
    return min((abs(value) for value in params if value), default=0.0)


def show_numbers(values: Sequence[float]) -> str:
    """A tuple to six significant figures, so that it prints the same on every computer."""
    listed = ", ".join(f"{value:.6g}" for value in values)
    return f"({listed},)" if len(values) == 1 else f"({listed})"


def _check_parameters(shape: str, params: tuple[float, ...]) -> None:
    if shape == "linear":
        if len(params) < 2:
            raise ValueError(
                tr("A 'linear' term takes a coefficient for each input, then a constant.")
            )
        return
    names = SHAPES[shape].parameters if shape in SHAPES else ("value",)
    if len(params) != len(names):
        listed, given = ", ".join(names), show_numbers(params)
        raise ValueError(
            tr(
                "The shape {shape!r} takes ({listed}), but it was given {given}.",
                shape=shape,
                listed=listed,
                given=given,
            )
        )
    if shape in SHAPES and not SHAPES[shape].valid(*params):
        listed, given, condition = ", ".join(names), show_numbers(params), SHAPES[shape].requirement
        raise ValueError(
            tr(
                "The shape {shape!r} takes ({listed}) with {condition}, but it was given {given}.",
                shape=shape,
                listed=listed,
                condition=condition,
                given=given,
            )
        )
