"""Practice for lesson 01, fuzzy sets and fuzzy matrices."""

from typing import Any

import numpy as np

import fuzzylab as fl
from fuzzylab.course.practice.problems import Example, Function, Problem, Value

DEGREES = np.array([5, 11, 16, 20])
WARM, SUNNY = np.array([0, 0.4, 1, 0.6, 0.8]), np.array([0.3, 0.8, 0.7, 0.2, 0.9])
A, B = np.array([[0.3, 0.8], [0.6, 0.2]]), np.array([[0.5, 0.9], [0.7, 0.1]])
MATRIX_PRODUCT = "That is the ordinary matrix product, which multiplies and adds. "


def _layers(mu: Any, levels: Any, strong: bool = False) -> Any:
    return np.array([level * fl.lambda_cut(mu, level, strong=strong) for level in levels])


def _sets_and_levels() -> list[tuple[Any, list[float]]]:
    return [
        (np.array([0.5, 0.25]), [0.5]),
        (np.array([0.3, 0.9]), [0.25, 0.75]),
        (WARM, [0.4, 0.6, 0.8, 1]),
        (A, [0.2, 0.5, 0.8]),
    ]


def _pairs() -> list[tuple[Any, Any]]:
    wide = np.array([[0.2, 0.9, 0.5], [1, 0.4, 0.6]])
    return [(A[:1], B[:, :1]), (A, B), (B, wide), (wide, wide.T)]


def _symmetry_flaw(pair: Any) -> str:
    if np.shape(pair) != (2, 2, 2):
        return "Give a list of two matrices, each a list of two rows of two grades."
    if not all(fl.properties(matrix)["symmetric"] for matrix in pair):
        return "Both of your matrices must be symmetric."
    if fl.properties(fl.compose(*pair))["symmetric"]:
        return "Their composition is symmetric too. Try unequal grades on a diagonal."
    return ""


PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: fl.Term("cool", "trapezoid", (0, 0, 8, 18))(DEGREES),
        mistakes={
            "Your ramp rises. A day becomes less cool as the temperature goes up.": lambda: np.clip(
                (DEGREES - 8) / 10, 0, 1
            ),
            "A grade lies between 0 and 1. Beyond the ends of the ramp it stays level.": lambda: (
                (18 - DEGREES) / 10
            ),
            "That is a crisp set. Between 8 and 18 °C the grades are fractions.": lambda: (
                DEGREES < 13
            ),
        },
        hints=[
            "Sketch it: level at 1, a straight slope from 8 down to 18, then level at 0.",
            "On the slope the grade is (18 − x)/10.",
        ],
        working="""
            5 °C is before the slope and 20 °C is beyond it, so they get 1 and 0. On the slope,
            (18 − 11)/10 = 0.7 and (18 − 16)/10 = 0.2.""",
        code="answer = np.clip((18 - np.array([5, 11, 16, 20])) / 10, 0, 1)",
        moral="At 16 °C a day is cool to degree 0.2 and warm to degree 0.1. Words may overlap.",
    ),
    Value(
        expected=lambda: fl.intersection(SUNNY, fl.complement(WARM)),
        mistakes={
            "That is sunny and warm. Take the complement of warm first.": lambda: fl.intersection(
                SUNNY, WARM
            ),
            "That is the union. 'But' means 'and', which takes the smaller grade.": lambda: (
                fl.union(SUNNY, 1 - WARM)
            ),
            "You multiplied, as for independent probabilities. Take the minimum.": lambda: (
                SUNNY * (1 - WARM)
            ),
            "You subtracted one set from the other. Use a complement and a minimum.": lambda: (
                SUNNY - WARM
            ).clip(0),
        },
        hints=[
            "It is the intersection of *sunny* with the complement of *warm*.",
            "*Not warm* is (1, 0.6, 0, 0.4, 0.2). Compare it with *sunny*, day by day.",
        ],
        working="""
            *Not warm* is (1, 0.6, 0, 0.4, 0.2) and *sunny* is (0.3, 0.8, 0.7, 0.2, 0.9).
            The smaller of each pair is (0.3, 0.6, 0, 0.2, 0.2).""",
        code="answer = np.minimum([0.3, 0.8, 0.7, 0.2, 0.9], 1 - np.array([0, 0.4, 1, 0.6, 0.8]))",
        moral="Tuesday is the day for tables outside with blankets on the chairs.",
    ),
    Function(
        expected=lambda mu, levels: _layers(mu, levels).max(axis=0),
        cases=_sets_and_levels,
        mistakes={
            "You cut with > where the λ-cut needs ≥. A grade equal to λ belongs in it.": (
                lambda mu, levels: _layers(mu, levels, strong=True).max(axis=0)
            ),
            "The cuts are right, but you add the layers. A union takes the maximum.": (
                lambda mu, levels: _layers(mu, levels).sum(axis=0)
            ),
            "Both bugs are still there: look at the comparison, and at how layers combine.": (
                lambda mu, levels: _layers(mu, levels, strong=True).sum(axis=0)
            ),
        },
        hints=[
            "Try it by hand on the set (0.5, 0.25) with its own two levels.",
            "Is an element whose grade equals λ in the cut? And which operation is a union?",
        ],
        working="The λ-cut keeps grades of *at least* λ, and the layers are united by a maximum.",
        code="""
            def rebuild(mu, levels):
                layers = [level * (mu >= level) for level in levels]
                return np.max(layers, axis=0)""",
        moral="Given only some levels, it rounds each grade down to the nearest of them.",
    ),
    Value(
        expected=lambda: fl.compose(A, B),
        mistakes={
            MATRIX_PRODUCT + "Take the minimum of each pair, then the maximum.": lambda: A @ B,
            "That is the intersection, entry by entry. Pair a row of A with a column of B.": (
                lambda: fl.intersection(A, B)
            ),
            "That is B∘A. The rows come from A and the columns from B.": lambda: fl.compose(B, A),
            "That is max-product. Take the minimum of each pair.": lambda: fl.compose(
                A, B, "max_product"
            ),
            "You swapped the two steps. The minimum is inside, and the maximum outside.": lambda: (
                1 - fl.compose(1 - A, 1 - B)
            ),
        },
        hints=[
            "Entry (1, 1) pairs the first row of A, (0.3, 0.8), with the first column of B.",
            "It is (0.3 ∧ 0.5) ∨ (0.8 ∧ 0.7). Do the same for the other three.",
        ],
        working="""
            The first row is (0.3 ∧ 0.5) ∨ (0.8 ∧ 0.7) = 0.7 and (0.3 ∧ 0.9) ∨ (0.8 ∧ 0.1) = 0.3.
            The second is (0.6 ∧ 0.5) ∨ (0.2 ∧ 0.7) = 0.5 and (0.6 ∧ 0.9) ∨ (0.2 ∧ 0.1) = 0.6.""",
        code="answer = [[0.7, 0.3], [0.5, 0.6]]",
        moral="Every entry is a grade from A or B. Max-min chooses numbers and never makes any.",
    ),
    Function(
        expected=lambda A, B: fl.compose(A, B, "max_product"),
        cases=_pairs,
        mistakes={
            MATRIX_PRODUCT + "Keep the largest product, not their sum.": np.matmul,
            "That is still max-min. Multiply the two links of each route.": fl.compose,
            "You multiply entry by entry. Pair each row of A with each column of B.": np.multiply,
        },
        hints=[
            "Start from `max_min` above. Only the strength of a single route changes.",
            "For a row `a` and a column `b`, the entry is `(a * b).max()`.",
        ],
        working="Multiply the two links of each route, and keep the best route as before.",
        code="""
            def max_product(A, B):
                return np.array([[(a * b).max() for b in B.T] for a in A])""",
        moral="A product is never above the minimum, so no entry is above that of max-min.",
    ),
    Example(
        flaw=_symmetry_flaw,
        mistakes={"must be symmetric": [A, B], "symmetric too": [np.eye(2), np.ones((2, 2))]},
        hints=[
            "Zeros and ones are enough, and the matrices need not be reflexive.",
            "Let A link only the first object to itself. What does A∘B keep of B?",
        ],
        working="""
            With a single 1 in its top left corner, A keeps the first row of B and empties the
            second. If B links the two objects, A∘B has a link one way and none back.""",
        code="answer = [[[1, 0], [0, 0]], [[0, 1], [1, 0]]]",
        moral="For your pair B∘A is the transpose of A∘B, so order matters in a composition.",
    ),
]
