"""Practice for lesson 02, pattern recognition."""

from typing import Any

import numpy as np

import fuzzylab as fl
from fuzzylab.course.practice.problems import Example, Function, Problem, Value

LOT = {"fine": (20 - 16) / 10, "medium": (16 - 10) / 10, "coarse": 0}
A, B = np.array([0.9, 0.8, 0.4, 0.3]), np.array([0.5, 0.9, 0.2, 0.6])


def _lattice(inner: float, outer: float) -> list[float]:
    return [min(inner, 1 - outer), (inner + 1 - outer) / 2]


def _blind_spot_flaw(pair: Any) -> str:
    if np.shape(pair) != (2, 4):
        return "Give a list of two sets, each a list of four grades."
    a, b = pair
    if fl.inner_product(a, b) < 1:
        return "Their inner product is below 1. Both sets must reach 1 at the same element."
    if fl.outer_product(a, b) > 0:
        return "Their outer product is above 0. Both sets must be 0 at the same element."
    if (hamming := fl.closeness(a, b, "hamming")) > 0.5:
        return f"The Hamming degree is still {hamming:.3g}. Make the other grades differ more."
    return ""


def _samples_and_patterns() -> list[tuple[Any, Any]]:
    # Quarters are exact in binary, so these ties are exact.
    quarters = [
        ([2, 2], [[2, 3], [0, 0]]),
        ([2, 2], [[1, 2], [2, 1]]),
        ([4, 0], [[0, 4], [3, 1], [4, 2]]),
        ([1, 2, 3], [[3, 2, 1], [4, 4, 4], [1, 2, 4]]),
    ]
    return [(np.divide(sample, 4), np.divide(patterns, 4)) for sample, patterns in quarters]


def _signed(sample: Any, patterns: Any) -> Any:
    degrees = 1 - (patterns - sample).mean(axis=1)
    return np.flatnonzero(degrees == degrees.max())


PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: set(fl.matches_above(LOT, 0.4)),
        mistakes={
            "You kept only the best, or used > for ≥. Every grade that reaches 0.4 counts.": (
                lambda: set(fl.best_matches(LOT))
            ),
            "Coarse begins only at 26 mm, so its grade here is 0.": lambda: set(LOT),
        },
        hints=[
            "Read the three grades at 16 mm off the figure, or work them out from the slopes.",
            "Fine falls from 1 at 10 mm to 0 at 20 mm, while medium rises over the same stretch.",
        ],
        working="""
            At 16 mm, fine is (20 − 16)/10 = 0.4, medium is 0.6 and coarse is 0. The first two
            reach the threshold.""",
        code='answer = {"fine", "medium"}',
        moral="Maximum membership would have said medium, and hidden how near the lot is to fine.",
    ),
    Value(
        expected=lambda: [fl.closeness(A, B, form) for form in ["lattice_min", "lattice_mean"]],
        mistakes={
            "Those are the inner and outer products. Now combine them.": lambda: [
                fl.inner_product(A, B),
                fl.outer_product(A, B),
            ],
            "You used the outer product as it is. Low is good, so take 1 minus it.": lambda: (
                _lattice(fl.inner_product(A, B), 1 - fl.outer_product(A, B))
            ),
            "Your outer product is the least of the minima. It is the least of the maxima.": (
                lambda: _lattice(fl.inner_product(A, B), np.minimum(A, B).min())
            ),
            "Both values are right, but the min form comes first.": lambda: _lattice(
                fl.inner_product(A, B), fl.outer_product(A, B)
            )[::-1],
        },
        hints=[
            "Write out the four minima and the four maxima.",
            "The inner product is the largest minimum, 0.8. The outer is the smallest maximum.",
        ],
        working="""
            The minima are (0.5, 0.8, 0.2, 0.3), so A∘B = 0.8. The maxima are (0.9, 0.9, 0.4, 0.6),
            so A⊙B = 0.4. The min form is 0.8 ∧ 0.6 = 0.6, and the mean form (0.8 + 0.6)/2.""",
        code="answer = [min(0.8, 1 - 0.4), (0.8 + 1 - 0.4) / 2]",
        moral="Only the second and third elements had any say.",
    ),
    Function(
        expected=lambda a, b: fl.closeness(a, b, "euclidean"),
        cases=lambda: [(A[:2], B[:2]), (A, A), (A, B), (np.ones(5), np.zeros(5))],
        mistakes={
            "That is the distance. Closeness is 1 minus it.": lambda a, b: (
                1 - fl.closeness(a, b, "euclidean")
            ),
            "You add up the squares. Take their mean, or the degree can fall below 0.": (
                lambda a, b: 1 - np.linalg.norm(a - b)
            ),
            "The square root is missing.": lambda a, b: 1 - ((a - b) ** 2).mean(),
            "That is the Hamming degree. Square, then average, and take the root last.": (
                fl.closeness
            ),
            "You divide by n outside the root. The mean belongs inside it.": lambda a, b: (
                1 - np.linalg.norm(a - b) / len(a)
            ),
        },
        hints=[
            "Work from the inside out: differences, squares, mean, root.",
            "`((a - b) ** 2).mean()` is what stands under the root.",
        ],
        working="Subtract the root of the mean squared difference from 1.",
        code="""
            def euclidean(a, b):
                return 1 - np.sqrt(((a - b) ** 2).mean())""",
        moral="It never exceeds the Hamming degree, and equals it only if all gaps are one size.",
    ),
    Example(
        flaw=_blind_spot_flaw,
        mistakes={
            "inner product is below 1": [A, A],
            "outer product is above 0": [[1, 1, 1, 1], [1, 0, 0, 0]],
            "Hamming degree is still": [[1, 0, 1, 0], [1, 0, 0, 0]],
        },
        hints=[
            "A lattice degree of 1 needs an inner product of 1 and an outer product of 0.",
            "One shared 1 and one shared 0 see to that. The other two elements are free.",
        ],
        working="""
            Let both sets be 1 at the first element and 0 at the second, and opposite at the other
            two. The mean difference is then 2/4.""",
        code="answer = [[1, 0, 1, 0], [1, 0, 0, 1]]",
        moral="With 100 elements, two sets could be opposite at 98 and still score a perfect 1.",
    ),
    Function(
        expected=fl.nearest_patterns,
        cases=_samples_and_patterns,
        mistakes={
            "The degrees are right, but argmax keeps only the first of a tie.": lambda a, rows: (
                fl.nearest_patterns(a, rows)[:1]
            ),
            "Ties are kept now, but differences of opposite sign still cancel.": _signed,
            "Both bugs are still there: look at the signs, and at what happens in a tie.": (
                lambda a, rows: _signed(a, rows)[:1]
            ),
        },
        hints=[
            "Compare the first line with the Hamming formula. Then think about two equal degrees.",
            "`np.flatnonzero(mask)` lists every position at which a mask is true.",
        ],
        working="Take absolute differences, and return every position that reaches the maximum.",
        code="""
            def nearest(sample, patterns):
                degrees = 1 - np.abs(patterns - sample).mean(axis=1)
                return np.flatnonzero(np.isclose(degrees, degrees.max()))""",
        moral="With argmax, the order in which you listed the patterns would settle every tie.",
    ),
]
