"""Practice for lesson 11, fuzzy c-means."""

from typing import Any

import numpy as np

import fuzzylab as fl
from fuzzylab.course.practice.problems import Example, Function, Problem, Value


def _shares(weights: Any, axis: int = -1) -> Any:
    return weights / np.sum(weights, axis=axis, keepdims=True)


def _squares(X: Any, V: Any) -> Any:
    return ((X[:, None] - V) ** 2).sum(axis=2)


def _centre(power: float, divisor_power: float) -> float:
    x, u = np.array([0, 4, 10]), np.array([1, 0.8, 0.3])
    return float(u**power @ x / np.sum(u**divisor_power))


def _layouts() -> list[tuple[Any, Any, float]]:
    corners = np.diag([4.0, 5, 7])
    blobs = corners.repeat(4, axis=0) + np.random.default_rng(0).normal(size=(12, 3))
    return [
        (np.array([[1.0], [2], [6], [9]]), np.array([[0.0], [5]]), 2),
        (np.array([[0.0, 1], [1, 0], [1, 2], [6, 5], [5, 7], [7, 7]]), corners[:2, 1:], 3),
        (blobs, corners, 1.5),
    ]


def _settle(X: Any, V: Any, m: float, rounds: int = 200, weight: float | None = None) -> Any:
    """The centres after some rounds; `weight` is the exponent in their update, if it is not m."""
    for _ in range(rounds):
        U = _shares(_squares(X, V) ** (-1 / (m - 1)))
        V = _shares(U ** (weight or m), axis=0).T @ X
    return V


def _partitions() -> list[tuple[Any, Any, Any]]:
    return [(X, _shares(1 / _squares(X, V)), V) for X, V, _ in _layouts()]


def _spread(X: Any, U: Any, V: Any) -> float:
    return float(np.sum(U**2 * _squares(X, V)) / len(X))


def _gaps(V: Any) -> Any:
    return _squares(V, V)[np.triu_indices(len(V), 1)]


def _nearer_flaw(pair: Any) -> str:
    x = np.asarray(pair, dtype=float)
    if x.shape != (2,) or not np.isfinite(x).all():
        return "Give two positions on the line, [a, b]."
    if abs(x[0]) >= abs(x[1]):
        return "Point a must be nearer to the centre at 0 than b is."
    u = (x - 10) ** 2 / (x**2 + (x - 10) ** 2)
    if u[0] >= u[1]:
        return f"The memberships are {u[0]:.3f} and {u[1]:.3f}: the nearer point is not behind."
    return ""


_DISTANCES = np.array([1.0, 2, 5])  # from (1, 1) to the three centres

PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: _shares(_DISTANCES**-2),
        mistakes={
            "You used 1/d. With m = 2 the shares go by 1/d².": lambda: _shares(1 / _DISTANCES),
            "You squared twice. Use one over the squared distance.": lambda: _shares(
                _DISTANCES**-4
            ),
            "The farthest centre got the most. Use 1/d², not d².": lambda: _shares(_DISTANCES**2),
            "Those are the values of 1/d². Divide them by their sum.": lambda: _DISTANCES**-2,
        },
        decimals=3,
        hints=[
            "Find the three squared distances first. No square root is needed.",
            "They are 1, 4 and 25. Take their reciprocals, and scale those to add up to 1.",
        ],
        working="""
            The squared distances are 1, 4 and 25, with reciprocals 1, 0.25 and 0.04. These add up
            to 1.29, so the memberships are 0.775, 0.194 and 0.031.""",
        code="answer = np.array([1, 1 / 4, 1 / 25]) / 1.29",
        moral="Twice as far means a quarter of the share, and no centre ever gets nothing.",
    ),
    Value(
        expected=lambda: _centre(3, 3),
        mistakes={
            "You weighted by u. The weights are u to the power m.": lambda: _centre(1, 1),
            "You squared the memberships, but here m is 3.": lambda: _centre(2, 2),
            "Divide by the sum of the same weights: the cubes of u.": lambda: _centre(3, 1),
            "Divide by the sum of the weights, not by the number of points.": lambda: _centre(3, 0),
        },
        hints=[
            "The centre is a weighted mean. What are the weights when m = 3?",
            "The weights are 1, 0.512 and 0.027.",
        ],
        working="(1 × 0 + 0.512 × 4 + 0.027 × 10) / (1 + 0.512 + 0.027) = 2.318 / 1.539 = 1.51.",
        code="answer = (0.8**3 * 4 + 0.3**3 * 10) / (1 + 0.8**3 + 0.3**3)",
        moral="A membership of 0.3 became a weight of 0.027: weak members hardly pull at all.",
    ),
    Function(
        expected=_settle,
        cases=_layouts,
        mistakes={
            "Both bugs are still there. Follow m, and the sign of the change in J.": (
                lambda X, V, m: _settle(X, V, m, rounds=1, weight=2)
            ),
            "It stops after one round: J falls, so J − previous is always negative.": (
                lambda X, V, m: _settle(X, V, m, rounds=1)
            ),
            "The centres are still computed with the default m = 2.": lambda X, V, m: _settle(
                X, V, m, weight=2
            ),
        },
        tolerance=1e-3,
        hints=[
            "Print J inside the loop. How many rounds does it run?",
            "Both update functions take an exponent. Do both get it?",
        ],
        working="""
            The improvement is `previous - J`, not the reverse. And `update_centres` must be given
            `m`, or it falls back on 2. Here the two updates are written out.""",
        code="""
            def settle(X, V, m):
                previous = np.inf
                for _ in range(1000):
                    W = ((X[:, None] - V) ** 2).sum(axis=2) ** (-1 / (m - 1))
                    U = W / W.sum(axis=1, keepdims=True)
                    V = (U**m).T @ X / (U**m).sum(axis=0)[:, None]
                    J = (U**m * ((X[:, None] - V) ** 2).sum(axis=2)).sum()
                    if previous - J < 1e-10:
                        break
                    previous = J
                return V""",
        moral="Neither bug raises an error, and both give plausible centres. Always look at J.",
    ),
    Example(
        flaw=_nearer_flaw,
        mistakes={"must be nearer": [4, 1], "is not behind": [1, 4]},
        hints=[
            "A membership depends on the distance to the other centre too.",
            "Put a between the centres. Put b on the side of 0 that faces away from 10.",
        ],
        working="""
            The point 4 has squared distances 16 and 36, so its membership is 36/52 = 0.69. The
            point −5 is farther from 0, but has 25 and 225, and a membership of 225/250 = 0.90.""",
        code="answer = [4, -5]",
        moral="A membership says which centre is nearer, not whether any centre is near.",
    ),
    Function(
        expected=fl.xie_beni,
        cases=_partitions,
        mistakes={
            "Square the memberships.": lambda X, U, V: (
                fl.xie_beni(X, U, V) * (_spread(X, U**0.5, V) / _spread(X, U, V))
            ),
            "Divide by the number of points too.": lambda X, U, V: len(X) * fl.xie_beni(X, U, V),
            "The gap between the closest centres must be squared.": lambda X, U, V: (
                _spread(X, U, V) / _gaps(V).min() ** 0.5
            ),
            "You divide by 0, the distance from a centre to itself.": lambda X, U, V: np.inf,
            "Use the closest pair of centres, not the farthest.": lambda X, U, V: (
                _spread(X, U, V) / _gaps(V).max()
            ),
        },
        hints=[
            "The numerator is J with m = 2: `(U**2 * squared_distances(X, V)).sum()`.",
            "`squared_distances(V, V)` holds the gaps between centres, but its diagonal is 0.",
            "`np.fill_diagonal(gaps, np.inf)` takes the diagonal out of the running.",
        ],
        working="Divide J, taken with m = 2, by n and by the least squared gap between centres.",
        code="""
            def xie_beni(X, U, V):
                spread = (U**2 * ((X[:, None] - V) ** 2).sum(axis=2)).sum()
                gaps = ((V[:, None] - V) ** 2).sum(axis=2)
                np.fill_diagonal(gaps, np.inf)
                return spread / (len(X) * gaps.min())""",
        moral="Splitting a real cluster puts two centres close together, and the index leaps.",
    ),
]
