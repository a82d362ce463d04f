"""Practice for lesson 12, subtractive clustering."""

from typing import Any

import numpy as np

import fuzzylab as fl
from fuzzylab._validation import tr
from fuzzylab.course.practice.mistakes import Mistakes, applied_to
from fuzzylab.course.practice.problems import Example, Function, Problem, Value

_HOUSES = np.array([20.0, 25, 30, 40])
#: The ratio and the distance of each of four candidates.
_CANDIDATES = [(0.55, 0.3), (0.40, 0.5), (0.20, 0.9), (0.12, 2.0)]


def _total(differences: Any, length: float, power: int = 2) -> float:
    return float(np.exp(-4 * abs(differences / length) ** power).sum())


#: Wrong potentials of the house at x, among all the houses X on a street.
POTENTIAL_MISTAKES: Mistakes = {
    tr("Include the house itself. It adds exp(0) = 1."): lambda X, x, radius: (
        _total(X - x, radius * np.ptp(X)) - 1
    ),
    tr("The radius is a fraction of the range. Multiply it by the range."): lambda X, x, radius: (
        _total(X - x, radius)
    ),
    tr("The range is the maximum minus the minimum."): lambda X, x, radius: _total(
        X - x, radius * X.max()
    ),
    tr("Square the distance in the exponent."): lambda X, x, radius: _total(
        X - x, radius * np.ptp(X), power=1
    ),
}


#: The messages for two mistakes in a subtraction.
NO_HEIGHT = tr("Multiply the exponential by the potential of the centre.")
SQUASH_NOT_SQUARED = tr("Divide d² by the square of the squash factor.")


def _verdicts(accept: float = 0.5, reject: float = 0.15, far: float = 1) -> tuple[str, ...]:
    return tuple(
        "accept" if q > accept else "stop" if q <= reject else "accept" if q + d >= far else "skip"
        for q, d in _CANDIDATES
    )


def _potentials(Z: Any) -> Any:
    return np.exp(-4 * ((Z[:, None] - Z) ** 2).sum(axis=2)).sum(axis=1)


def _tables() -> list[tuple[Any, float]]:
    return [
        (np.array([[0.0], [1], [4]]), 0.5),
        (np.array([[1.0, 100], [2, 150], [2, 300], [5, 200]]), 0.8),
        (np.random.default_rng(0).normal(5, [1, 10, 100], (12, 3)), 0.6),
    ]


def _subtracted(P: Any, Z: Any, squash: float, *, power: int = 2, tall: bool = True) -> Any:
    """The potentials after one subtraction, before negative values are set to 0."""
    gaussian = np.exp(-4 * ((Z - Z[P.argmax()]) ** 2).sum(axis=1) / squash**power)
    return P - (P.max() if tall else 1) * gaussian


def _starting_points() -> list[tuple[Any, Any, float]]:
    rows = [(X / np.ptp(X, axis=0) / radius, 1.25) for X, radius in _tables()]
    return [(_potentials(Z), Z, squash) for Z, squash in [*rows, (rows[-1][0], 2)]]


def _dense_flaw(houses: Any) -> str:
    x = np.asarray(houses, dtype=float)
    if x.ndim != 1 or not 2 <= len(x) <= 100:
        return tr("Give one list of 2 to 100 positions.")
    if not ((x >= 0) & (x <= 10)).all() or (x == 10).sum() < 3 or x.min() > 0:
        return tr("Keep the street from 0 to 10, with a house at 0 and at least three at 10.")
    centres = fl.SubtractiveClustering(0.5).fit(x[:, None]).cluster_centers_
    if centres.max() > 5:
        return tr(
            "There is still a centre at {position:g}. What would lower its ratio?",
            position=centres.max(),
        )
    return ""


PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: fl.SubtractiveClustering(0.5).fit(_HOUSES[:, None]).potential_after(0)[1],
        mistakes=applied_to(POTENTIAL_MISTAKES, _HOUSES, 25, 0.5),
        hints=[
            tr("The range is 40 − 20. How long is one radius?"),
            tr("One radius is 10, so the distances in radii are 0.5, 0, 0.5 and 1.5."),
        ],
        working=tr(
            "One radius is 0.5 × 20 = 10. The distances 0.5, 0, 0.5 and 1.5 contribute "
            "0.368 + 1 + 0.368 + 0.000 = 1.74."
        ),
        code="answer = np.exp(-4 * np.array([0.5, 0, 0.5, 1.5]) ** 2).sum()",
        moral=tr("A neighbour half a radius away counts as about a third of a house."),
    ),
    Function(
        expected=lambda P, Z, squash: _subtracted(P, Z, squash).clip(0),
        cases=_starting_points,
        mistakes={
            tr("Both bugs are still there. Compare with the formula."): lambda *case: _subtracted(
                *case, power=1, tall=False
            ).clip(0),
            NO_HEIGHT: lambda *case: _subtracted(*case, tall=False).clip(0),
            SQUASH_NOT_SQUARED: lambda *case: _subtracted(*case, power=1).clip(0),
            tr("A potential never goes below 0."): _subtracted,
        },
        hints=[
            tr("After the subtraction, the centre itself should have the potential 0. Does it?"),
            tr("Compare the exponent with the formula, symbol by symbol."),
        ],
        working=tr("Multiply the exponential by `P.max()`, and divide d² by `squash**2`."),
        code="""
            def subtract(P, Z, squash):
                d2 = ((Z - Z[P.argmax()]) ** 2).sum(axis=1)
                return np.maximum(P - P.max() * np.exp(-4 * d2 / squash**2), 0)""",
        moral=tr("If we subtract too little, the next centre is in the same cluster again."),
    ),
    Value(
        expected=_verdicts,
        mistakes={
            tr("A ratio above 0.5 is accepted, even if a centre is near."): lambda: _verdicts(
                accept=1
            ),
            tr("A ratio of 0.15 or less ends the search, at any distance."): lambda: _verdicts(
                reject=0
            ),
            tr("Between the thresholds, accept if ratio + distance is at least 1."): lambda: (
                _verdicts(far=np.inf)
            ),
            tr("Between the thresholds, skip if ratio + distance is below 1."): lambda: _verdicts(
                far=0
            ),
            tr('Write "skip" to leave out one candidate, and "stop" to end the search.'): lambda: (
                tuple(word.replace("skip", "reject") for word in _verdicts())
            ),
        },
        hints=[
            tr("Look at the ratio first. The distance matters only between 0.15 and 0.5."),
            tr("For the middle two, add the ratio to the distance and compare with 1."),
        ],
        working=tr(
            "0.55 is above 0.5: {accept}. 0.40 + 0.5 = 0.9 is below 1: {skip}. 0.20 + 0.9 = "
            "1.1 is above 1: {accept}. 0.12 is below 0.15: {stop}, even at the distance 2.",
            accept=tr("accept"),
            skip=tr("skip"),
            stop=tr("stop"),
        ),
        code='answer = ["accept", "skip", "accept", "stop"]',
        moral=tr("A candidate with a low ratio can be accepted if it is far from every centre."),
    ),
    Function(
        expected=lambda X, radius: fl.SubtractiveClustering(radius).fit(X).potential_after(0),
        cases=_tables,
        mistakes={
            tr("Divide each column by its range first."): lambda X, r: _potentials(X / r),
            tr("Each column has its own range: use axis=0."): lambda X, r: _potentials(
                X / np.ptp(X) / r
            ),
            tr("Divide by the range, not by the maximum."): lambda X, r: _potentials(
                X / X.max(axis=0) / r
            ),
            tr("Divide by the radius too."): lambda X, r: _potentials(X / np.ptp(X, axis=0)),
            tr("Each row counts itself as well."): lambda X, r: (
                _potentials(X / np.ptp(X, axis=0) / r) - 1
            ),
        },
        hints=[
            tr("`np.ptp(X, axis=0)` gives each column's range. Turn X into radii first."),
            tr("`((Z[:, None] - Z) ** 2).sum(axis=2)` holds d² for every pair of rows."),
        ],
        working=tr(
            "Measure each column in radii, find d² for each pair, and sum exp(−4d²) by rows."
        ),
        code="""
            def potentials(X, radius):
                Z = X / (radius * np.ptp(X, axis=0))
                return np.exp(-4 * ((Z[:, None] - Z) ** 2).sum(axis=2)).sum(axis=1)""",
        moral=tr("The table of pairs has N² entries, so the method is slow for very many rows."),
    ),
    Example(
        flaw=_dense_flaw,
        mistakes={
            tr("still a centre"): [0, 0, 0, 10, 10, 10],
            tr("Keep the street"): [0, 10, 10, 10, 99],
        },
        hints=[
            tr("The three houses have a potential of about 3. What does the ratio divide it by?"),
            tr("The search stops at a ratio of 0.15. How high must the first potential be?"),
        ],
        working=tr(
            "With 21 houses at 0, the first centre's potential is 21. The three at 10 have "
            "a ratio of 3/21 = 0.14, so the search stops without them, although they are "
            "two radii away."
        ),
        code="answer = [0] * 21 + [10] * 3",
        moral=tr("Whether a group counts as a cluster depends on the size of the largest one."),
    ),
]
