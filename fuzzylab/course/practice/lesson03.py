"""Practice for lesson 03, dynamic clustering."""

from typing import Any

import numpy as np

import fuzzylab as fl
from fuzzylab._validation import tr
from fuzzylab.course.practice.mistakes import Mistakes, applied_to
from fuzzylab.course.practice.problems import Example, Function, Problem, Value

TABLE = np.array([[2.0, 10], [4, 40], [10, 30]])
ROWS = [[0.2, 0.6, 1.0], [0.4, 0.6, 0.5]]
CHAIN = np.array([[1, 0.9, 0.2, 0.1], [0.9, 1, 0.6, 0.3], [0.2, 0.6, 1, 0.8], [0.1, 0.3, 0.8, 1]])


def _hidden_flaw(R: Any) -> str:
    if np.shape(R) != (3, 3):
        return tr("Give a 3 × 3 matrix, as a list of three rows.")
    if not fl.properties(R)["similarity"]:
        return tr(
            "That is not a similarity matrix. It must be symmetric, with 1 all along the diagonal."
        )
    if fl.properties(R)["transitive"]:
        return tr("Your matrix is transitive. Make one similarity lower than both of the others.")
    if not fl.properties(fl.lambda_cut(R, 0.5))["transitive"]:
        return tr("The cut at 0.5 is not transitive. Only a cut at another level may fail.")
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


MIN_MAX_MISTAKES: Mistakes = {
    tr("You scaled the rows. Use the minimum and the maximum of each column."): (
        lambda X: fl.scale(X.T, "min_max").T
    ),
    tr("That is maximum scaling. Subtract the minimum of each column first."): fl.scale,
    tr("You used one minimum and one maximum for the whole table. Each column has its own."): (
        lambda X: (X - X.min()) / np.ptp(X)
    ),
}
ARITHMETIC_MIN_MISTAKES: Mistakes = {
    tr("That is the max-min similarity. Divide by the mean of the two row sums."): (
        lambda rows: fl.similarity(rows, "max_min")[0, 1]
    ),
    tr("You left out the ½ in the denominator."): (
        lambda rows: fl.similarity(rows, "arithmetic_min")[0, 1] / 2
    ),
}
CLOSURE_MISTAKES: Mistakes = {
    tr("You stopped after one squaring. One of the strongest chains has three links."): (
        lambda R: fl.power(R, 2)
    ),
    tr("That is the ordinary matrix product. Use min for ×, and max for +."): lambda R: R @ R,
    tr("You multiplied the links. The strength of a chain is its smallest link."): (
        lambda R: fl.power(R, 4, "max_product")
    ),
}

PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: fl.scale(TABLE, "min_max"),
        mistakes=applied_to(MIN_MAX_MISTAKES, TABLE),
        hints=[
            tr("Scale one column at a time. Its minimum becomes 0, and its maximum becomes 1."),
            tr("The first column runs from 2 to 10, so its 4 becomes (4 − 2)/(10 − 2)."),
        ],
        working=tr(
            "The first column has the minimum 2 and the range 10 − 2 = 8. It becomes 0/8 = "
            "0, 2/8 = 0.25 and 8/8 = 1. The second column has the minimum 10 and the range "
            "30. It becomes 0/30 = 0, 30/30 = 1 and 20/30 = 0.67."
        ),
        code="answer = [[0, 0], [2 / 8, 1], [1, 20 / 30]]",
        moral=tr(
            "The first row is now all zero, so its max-min similarity to every other row is 0."
        ),
    ),
    Value(
        expected=lambda: fl.similarity(ROWS, "arithmetic_min")[0, 1],
        mistakes=applied_to(ARITHMETIC_MIN_MISTAKES, ROWS),
        hints=[
            tr("The numerator is the sum of the three smaller values."),
            tr("The rows add up to 1.8 and 1.5. The denominator is the mean of these two sums."),
        ],
        working=tr(
            "The smaller values add up to 0.2 + 0.6 + 0.5 = 1.3. The mean of the two row "
            "sums is (1.8 + 1.5)/2 = 1.65. So the similarity is 1.3/1.65 = 0.79."
        ),
        code="answer = (0.2 + 0.6 + 0.5) / ((1.8 + 1.5) / 2)",
        moral=tr("Max-min gives 0.65 for this pair. So always name the measure that you used."),
    ),
    Example(
        flaw=_hidden_flaw,
        mistakes={
            tr("matrix is transitive"): np.eye(3),
            tr("not a similarity matrix"): np.tri(3),
            tr("cut at 0.5 is not"): CHAIN[:3, :3],
        },
        hints=[
            tr("Transitivity fails when one pair is less similar than both of the other pairs."),
            tr("If all three similarities are above 0.5, the cut at 0.5 is all ones."),
        ],
        working=tr(
            "Take r₁₂ = r₂₃ = 0.9 and r₁₃ = 0.6. The chain 1–2–3 has the strength 0.9. "
            "This is more than r₁₃, so R is not transitive. The cut at 0.5 is all ones, so "
            "that cut is transitive. The cut at 0.9 is not transitive."
        ),
        code="answer = [[1, 0.9, 0.6], [0.9, 1, 0.9], [0.6, 0.9, 1]]",
        moral=tr(
            "One transitive cut is not enough. R is transitive only if every cut is transitive."
        ),
    ),
    Value(
        expected=lambda: fl.transitive_closure(CHAIN),
        mistakes=applied_to(CLOSURE_MISTAKES, CHAIN),
        hints=[
            tr("Draw the four objects and their three strongest links."),
            tr("These links form the chain 1–2–3–4. Each entry is the smallest link on the way."),
        ],
        working=tr(
            "The strongest links are 1–2 (0.9), 3–4 (0.8) and 2–3 (0.6). Every chain from "
            "{1, 2} to {3, 4} has a link of 0.6 or less. The chain 1–2–3–4 has exactly the "
            "strength 0.6. So all four entries between these two groups become 0.6."
        ),
        code="""
            answer = [
                [1.0, 0.9, 0.6, 0.6],
                [0.9, 1.0, 0.6, 0.6],
                [0.6, 0.6, 1.0, 0.8],
                [0.6, 0.6, 0.8, 1.0],
            ]""",
        moral=tr("Six different similarities have become three. There is one for each merge."),
    ),
    Function(
        expected=lambda R, level: _distinct_rows(fl.lambda_cut(fl.transitive_closure(R), level)),
        cases=_levels_and_matrices,
        mistakes={
            tr(
                "Both bugs are still there. Look at the squaring and at the cut."
            ): lambda R, level: _distinct_rows(fl.power(R, 2) > level),
            tr("You stop after one squaring. Go on until nothing changes."): lambda R, level: (
                _distinct_rows(fl.power(R, 2) >= level)
            ),
            tr("You cut with > where the λ-cut needs ≥."): lambda R, level: _distinct_rows(
                fl.transitive_closure(R) > level
            ),
            tr(
                "That is the ordinary matrix product, not the max-min composition."
            ): lambda R, level: _distinct_rows(level <= R @ R),
        },
        hints=[
            tr("One composition finds only short chains. How many links can they have?"),
            tr("Should a pair whose similarity equals the level be in the cut?"),
        ],
        working=tr(
            "One squaring finds only chains with at most two links, so we need the "
            "closure. The cut must also keep an entry that equals the level, so we need >= "
            "and not >."
        ),
        code="""
            def count_classes(R, level):
                cut = fl.transitive_closure(R) >= level
                return len(np.unique(cut, axis=0))""",
        moral=tr(
            "Both bugs give the right answer for many small examples, so they are easy to miss."
        ),
    ),
]
