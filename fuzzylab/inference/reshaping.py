"""A term in another shape or on another range, as close to the old term as possible."""

import numpy as np

from fuzzylab._validation import check_option, tr
from fuzzylab.inference.defuzzification import defuzzify
from fuzzylab.inference.variables import Variable, tidy_parameters
from fuzzylab.sets.membership import CONSEQUENTS, SHAPES, Term, our_name


def with_shape(term: Term, shape: str, ends: tuple[float, float], n_inputs: int) -> Term:
    """The term in another shape, with about the same centre and the same points where μ is ½."""
    shape = our_name(shape)
    if shape == term.shape:
        return term
    if term.shape in CONSEQUENTS:
        check_option(shape, CONSEQUENTS, "shape")
        coefficients = [0.0] * n_inputs if shape == "linear" else []
        return Term(term.name, shape, [*coefficients, term.params[-1]])
    check_option(shape, SHAPES, "shape")
    low, high = ends
    x = np.linspace(low, high if high > low else low + 1, 12_001)
    mu, width = term(x), x[-1] - x[0]
    top, upper = x[mu >= mu.max() * (1 - 1e-12)], x[mu >= mu.max() / 2 * (1 - 1e-9)]
    centre = (top[0] + top[-1]) / 2
    left, right = centre - upper[0], upper[-1] - centre
    # A side that is vertical, or that the range cuts off, takes the width of the other side.
    left, right = left or right or width / 4, right or left or width / 4
    return Term(
        term.name, shape, tidy_parameters(shape, SHAPES[shape].place(left, centre, right), width)
    )


def centroid(term: Term, variable: Variable) -> float:
    """The constant that stands for a term of a Mamdani output."""
    points = np.linspace(*variable.range, 1001)
    degrees, name, owner = term(points), term.name, variable.name
    if not np.any(degrees):
        raise ValueError(
            tr(
                "Term {name!r} of {owner!r} is too narrow, or too far outside the range, "
                "to have a centroid. Widen it, or give the output plain numbers as terms.",
                name=name,
                owner=owner,
            )
        )
    return float(defuzzify(points, degrees))


def rescaled(term: Term, old: tuple[float, float], new: tuple[float, float]) -> Term:
    """The term moved and stretched with its variable, from the old range to the new one."""
    if old[0] == old[1] or new[0] == new[1]:
        raise ValueError(tr("Terms cannot be rescaled from or to a range that has no width."))
    factor = (new[1] - new[0]) / (old[1] - old[0])
    if term.shape == "linear":
        *coefficients, constant = term.params
        params = [*(factor * p for p in coefficients), new[0] + factor * (constant - old[0])]
        return Term(term.name, "linear", params)
    roles = SHAPES[term.shape].roles if term.shape in SHAPES else ["centre"]
    sizes = {"width": factor, "rate": 1 / factor, "exponent": 1.0}
    params = [
        value * sizes[role] if role in sizes else new[0] + factor * (value - old[0])
        for value, role in zip(term.params, roles, strict=True)
    ]
    return Term(term.name, term.shape, tidy_parameters(term.shape, params, new[1] - new[0]))
