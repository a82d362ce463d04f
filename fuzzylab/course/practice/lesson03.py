"""Practice for lesson 03, dynamic clustering."""

from typing import Any

import numpy as np

import fuzzylab as fl
from fuzzylab.course.practice.problems import Example, Function, Problem, Value

TABLE = np.array([[2.0, 10], [4, 40], [10, 30]])
ROWS = [[0.2, 0.6, 1.0], [0.4, 0.6, 0.5]]
CHAIN = np.array([[1, 0.9, 0.2, 0.1], [0.9, 1, 0.6, 0.3], [0.2, 0.6, 1, 0.8], [0.1, 0.3, 0.8, 1]])


def _hidden_flaw(R: Any) -> str:
    if np.shape(R) != (3, 3):
        return "Give a 3 × 3 matrix, as a list of three rows."
    if not fl.properties(R)["similarity"]:
        return "That is not a similarity matrix: it needs ones on the diagonal, and symmetry."
    if fl.properties(R)["transitive"]:
        return "Your matrix is transitive. Make one direct link weaker than the way round."
    if not fl.properties(fl.lambda_cut(R, 0.5))["transitive"]:
        return "The cut at 0.5 is not transitive. Move the fault to another level."
    return ""


def _distinct_rows(cut: Any) -> int:
    return len(np.unique(cut, axis=0))


def _levels_and_matrices() -> list[tuple[Any, float]]:
    path = np.eye(6) + 0.7 * (np.eye(6, k=1) + np.eye(6, k=-1))
    pair = np.array([[1, 0.25], [0.25, 1]])
    return [
        (pair, 0.25),
        (pair, 0.4),
        (CHAIN[:3, :3], 0.5),
        (CHAIN, 0.7),
        (CHAIN, 0.5),
        (path, 0.6),
    ]


PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: fl.scale(TABLE, "min_max"),
        mistakes={
            "That is scaling by rows. Take the least and the largest of each column.": lambda: (
                fl.scale(TABLE.T, "min_max").T
            ),
            "That is maximum scaling. Subtract each column's minimum first.": lambda: fl.scale(
                TABLE, "max"
            ),
            "You used one minimum and maximum for the whole table. Each column has its own.": (
                lambda: (TABLE - 2) / 38
            ),
        },
        hints=[
            "Treat one column at a time. Its least value becomes 0 and its largest 1.",
            "The first column runs from 2 to 10, so its 4 becomes (4 − 2)/(10 − 2).",
        ],
        working="""
            The first column has minimum 2 and range 8, giving 0, 0.25 and 1. The second has
            minimum 10 and range 30, giving 0, 1 and 0.67.""",
        code="answer = [[0, 0], [2 / 8, 1], [1, 20 / 30]]",
        moral="The first row is now all zero, so its max-min similarity to every other row is 0.",
    ),
    Value(
        expected=lambda: fl.similarity(ROWS, "arithmetic_min")[0, 1],
        mistakes={
            "That is the max-min similarity. Divide by the mean of the two sums.": lambda: (
                fl.similarity(ROWS, "max_min")[0, 1]
            ),
            "You left out the ½ in the denominator.": lambda: (
                fl.similarity(ROWS, "arithmetic_min")[0, 1] / 2
            ),
        },
        hints=[
            "The numerator is the sum of the three smaller values.",
            "The rows add up to 1.8 and 1.5. The denominator is the mean of those.",
        ],
        working="The minima add up to 0.2 + 0.6 + 0.5 = 1.3, and 1.3/1.65 = 0.79.",
        code="answer = (0.2 + 0.6 + 0.5) / ((1.8 + 1.5) / 2)",
        moral="Max-min gives 0.65 for this pair. A level of λ means nothing without its measure.",
    ),
    Example(
        flaw=_hidden_flaw,
        mistakes={
            "matrix is transitive": np.eye(3),
            "not a similarity matrix": np.tri(3),
            "cut at 0.5 is not": CHAIN[:3, :3],
        },
        hints=[
            "Transitivity fails when one pair is less alike than both of the other pairs.",
            "If all three grades are above 0.5, the cut at 0.5 is all ones.",
        ],
        working="""
            Take r₁₂ = r₂₃ = 0.9 and r₁₃ = 0.6. The chain 1–2–3 has strength 0.9, more than r₁₃,
            so R is not transitive. Its cut at 0.5 is all ones; the fault shows at λ = 0.9.""",
        code="answer = [[1, 0.9, 0.6], [0.9, 1, 0.9], [0.6, 0.9, 1]]",
        moral="One good cut proves nothing. R is transitive only if every cut is.",
    ),
    Value(
        expected=lambda: fl.transitive_closure(CHAIN),
        mistakes={
            "You stopped after one squaring. The best chain from 1 to 4 has three links.": lambda: (
                fl.power(CHAIN, 2)
            ),
            "That is the ordinary matrix product. Use min for × and max for +.": lambda: (
                CHAIN @ CHAIN
            ),
            "You multiplied along the chains. A chain is as strong as its weakest link.": lambda: (
                fl.power(CHAIN, 4, "max_product")
            ),
        },
        hints=[
            "Draw the four objects and their three strongest links.",
            "Those links form the path 1–2–3–4. Each entry is the weakest link on the way.",
        ],
        working="""
            The strongest links are 1–2 (0.9), 3–4 (0.8) and 2–3 (0.6). Every chain from {1, 2} to
            {3, 4} must cross by a link of 0.6 or less, and the path 1–2–3–4 achieves 0.6.""",
        code="""
            answer = [
                [1.0, 0.9, 0.6, 0.6],
                [0.9, 1.0, 0.6, 0.6],
                [0.6, 0.6, 1.0, 0.8],
                [0.6, 0.6, 0.8, 1.0],
            ]""",
        moral="Six different grades have become three: one for each merge.",
    ),
    Function(
        expected=lambda R, level: _distinct_rows(fl.lambda_cut(fl.transitive_closure(R), level)),
        cases=_levels_and_matrices,
        mistakes={
            "Both bugs are still there: look at the squaring, and at the cut.": lambda R, level: (
                _distinct_rows(fl.power(R, 2) > level)
            ),
            "You stop after one squaring. Go on until nothing changes.": lambda R, level: (
                _distinct_rows(fl.power(R, 2) >= level)
            ),
            "You cut with > where the λ-cut needs ≥.": lambda R, level: _distinct_rows(
                fl.transitive_closure(R) > level
            ),
            "That is the ordinary matrix product, not the max-min composition.": lambda R, level: (
                _distinct_rows(level <= R @ R)
            ),
        },
        hints=[
            "How long a chain can one composition see?",
            "Should a pair whose grade equals the level be in the cut?",
        ],
        working="One squaring sees only chains of two links, and the cut must keep equal grades.",
        code="""
            def count_classes(R, level):
                cut = fl.transitive_closure(R) >= level
                return len(np.unique(cut, axis=0))""",
        moral="Both bugs pass on many small examples, which is what makes them common.",
    ),
]
