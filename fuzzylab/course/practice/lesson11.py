"""Practice for lesson 11, fuzzy c-means."""

from typing import Any

import numpy as np

import fuzzylab as fl
from fuzzylab._validation import tr
from fuzzylab.course.practice.mistakes import Mistakes, applied_to
from fuzzylab.course.practice.problems import Example, Function, Problem, Value


def _normalised(weights: Any, axis: int = -1) -> Any:
    return weights / np.sum(weights, axis=axis, keepdims=True)


def _squares(X: Any, V: Any) -> Any:
    return ((X[:, None] - V) ** 2).sum(axis=2)


#: Wrong membership degrees for m = 2, from a point's squared distances D to the centres.
MEMBERSHIP_MISTAKES: Mistakes = {
    tr("You used 1/d. With m = 2, use 1/d²."): lambda D: _normalised(D**-0.5),
    tr("You squared the distances twice. Use 1/d²."): lambda D: _normalised(D**-2.0),
    tr("You gave the farthest centre the highest degree. Use 1/d², not d²."): lambda D: _normalised(
        D
    ),
    tr("Those are the values of 1/d². Now divide them by their sum."): lambda D: 1 / D,
}


#: Wrong centres of the points x with the membership degrees u.
CENTRE_MISTAKES: Mistakes = {
    tr("You used u as the weight. The weight is u to the power m."): lambda x, u, m: (
        u @ x / u.sum()
    ),
    tr("You divided by the sum of u. Divide by the sum of the weights uᵐ."): lambda x, u, m: (
        u**m @ x / u.sum()
    ),
    tr("Divide by the sum of the weights, not by the number of points."): lambda x, u, m: (
        u**m @ x / len(x)
    ),
}
#: The same, with a mistake that shows only if m is not 2.
CUBED_CENTRE_MISTAKES: Mistakes = CENTRE_MISTAKES | {
    tr("You squared the membership degrees, but here m is 3."): lambda x, u, m: (
        _normalised(u**2) @ x
    )
}


def _layouts() -> list[tuple[Any, Any, float]]:
    corners = np.diag([4.0, 5, 7])
    blobs = corners.repeat(4, axis=0) + np.random.default_rng(0).normal(size=(12, 3))
    return [
        (np.array([[1.0], [2], [6], [9]]), np.array([[0.0], [5]]), 2),
        (np.array([[0.0, 1], [1, 0], [1, 2], [6, 5], [5, 7], [7, 7]]), corners[:2, 1:], 3),
        (blobs, corners, 1.5),
    ]


def _settle(X: Any, V: Any, m: float, rounds: int = 200, weight: float | None = None) -> Any:
    """The centres after some iterations. `weight` replaces m in the centre update."""
    for _ in range(rounds):
        U = _normalised(_squares(X, V) ** (-1 / (m - 1)))
        V = _normalised(U ** (weight or m), axis=0).T @ X
    return V


def _partitions() -> list[tuple[Any, Any, Any]]:
    return [(X, _normalised(1 / _squares(X, V)), V) for X, V, _ in _layouts()]


def _spread(X: Any, U: Any, V: Any) -> float:
    return float(np.sum(U**2 * _squares(X, V)) / len(X))


def _gaps(V: Any) -> Any:
    return _squares(V, V)[np.triu_indices(len(V), 1)]


def _nearer_flaw(pair: Any) -> str:
    x = np.asarray(pair, dtype=float)
    if x.shape != (2,) or not np.isfinite(x).all():
        return tr("Give two positions on the line, [a, b].")
    if abs(x[0]) >= abs(x[1]):
        return tr("Point a must be nearer to the centre at 0 than b is.")
    first, second = (x - 10) ** 2 / (x**2 + (x - 10) ** 2)
    if first >= second:
        return tr(
            "The degrees are {first:.3f} and {second:.3f}. The degree of a must be lower.",
            first=first,
            second=second,
        )
    return ""


#: Wrong values of the Xie–Beni index.
XIE_BENI_MISTAKES: Mistakes = {
    tr("Square the membership degrees."): lambda X, U, V: _spread(X, U**0.5, V) / _gaps(V).min(),
    tr("Also divide by the number of points."): lambda X, U, V: (
        len(X) * _spread(X, U, V) / _gaps(V).min()
    ),
    tr("Square the distance between the two closest centres."): lambda X, U, V: (
        _spread(X, U, V) / _gaps(V).min() ** 0.5
    ),
}


_SQUARES = np.array([1.0, 4, 25])  # from (1, 1) to the three centres
_POINTS, _DEGREES = np.array([0, 4, 10]), np.array([1, 0.8, 0.3])

PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: _normalised(1 / _SQUARES),
        mistakes=applied_to(MEMBERSHIP_MISTAKES, _SQUARES),
        decimals=3,
        hints=[
            tr("Find the three squared distances first. No square root is needed."),
            tr("They are 1, 4 and 25. Compute 1/d² for each one, and divide by the sum."),
        ],
        working=tr(
            "The squared distances are 1, 4 and 25, so the values of 1/d² are 1, 0.25 and "
            "0.04. Their sum is 1.29. Divide each value by 1.29 to get 0.775, 0.194 and "
            "0.031."
        ),
        code="answer = np.array([1, 1 / 4, 1 / 25]) / 1.29",
        moral=tr("With m = 2, a centre that is twice as far away gets a quarter of the degree."),
    ),
    Value(
        expected=lambda: _normalised(_DEGREES**3) @ _POINTS,
        mistakes=applied_to(CUBED_CENTRE_MISTAKES, _POINTS, _DEGREES, 3),
        hints=[
            tr("The centre is a weighted mean. What are the weights when m = 3?"),
            tr("The weights are 1, 0.512 and 0.027."),
        ],
        working="(1 × 0 + 0.512 × 4 + 0.027 × 10) / (1 + 0.512 + 0.027) = 2.318 / 1.539 = 1.51.",
        code="answer = (0.8**3 * 4 + 0.3**3 * 10) / (1 + 0.8**3 + 0.3**3)",
        moral=tr(
            "The degree 0.3 gave the weight 0.027. Such a point moves the centre very little."
        ),
    ),
    Function(
        expected=_settle,
        cases=_layouts,
        mistakes={
            tr("Both bugs are still there. Check where m is used, and check the stopping test."): (
                lambda X, V, m: _settle(X, V, m, rounds=1, weight=2)
            ),
            tr("The loop stops after one iteration, because J − previous is always negative."): (
                lambda X, V, m: _settle(X, V, m, rounds=1)
            ),
            tr("The centres are still computed with the default m = 2."): lambda X, V, m: _settle(
                X, V, m, weight=2
            ),
        },
        tolerance=1e-3,
        hints=[
            tr("Print J inside the loop. How many iterations does the loop run?"),
            tr("Both update functions take the fuzzifier m. Do both of them receive it?"),
        ],
        working=tr(
            "The fall in the loss is `previous - J`, not `J - previous`. Also, "
            "`update_centres` must receive `m`, or it uses 2. Here the two updates are "
            "written out."
        ),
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
        moral=tr("These bugs raise no error, and the centres look reasonable. Always look at J."),
    ),
    Example(
        flaw=_nearer_flaw,
        mistakes={tr("must be nearer"): [4, 1], tr("must be lower"): [1, 4]},
        hints=[
            tr("A membership degree also depends on the distance to the other centre."),
            tr("Put a between the centres. Try a negative number for b."),
        ],
        working=tr(
            "The point 4 has the squared distances 16 and 36. Its degree in the cluster at "
            "0 is (1/16) / (1/16 + 1/36) = 0.69. The point −5 is farther from 0. Its "
            "squared distances are 25 and 225, so its degree is (1/25) / (1/25 + 1/225) = "
            "0.90."
        ),
        code="answer = [4, -5]",
        moral=tr("Membership degrees say which centre is nearer. They do not say how near it is."),
    ),
    Function(
        expected=fl.xie_beni,
        cases=_partitions,
        mistakes={
            **XIE_BENI_MISTAKES,
            tr("You divide by 0, the distance from a centre to itself."): lambda X, U, V: np.inf,
            tr("Use the closest pair of centres, not the farthest."): lambda X, U, V: (
                _spread(X, U, V) / _gaps(V).max()
            ),
        },
        hints=[
            tr("The numerator is J with m = 2: `(U**2 * squared_distances(X, V)).sum()`."),
            tr("`squared_distances(V, V)` holds d² for each pair of centres. Its diagonal is 0."),
            tr("`np.fill_diagonal(gaps, np.inf)` makes `gaps.min()` ignore the diagonal."),
        ],
        working=tr("Compute J with m = 2. Divide it by N, and by g² for the two closest centres."),
        code="""
            def xie_beni(X, U, V):
                spread = (U**2 * ((X[:, None] - V) ** 2).sum(axis=2)).sum()
                gaps = ((V[:, None] - V) ** 2).sum(axis=2)
                np.fill_diagonal(gaps, np.inf)
                return spread / (len(X) * gaps.min())""",
        moral=tr(
            "If a real cluster is split, two centres are close together and the index is high."
        ),
    ),
]
