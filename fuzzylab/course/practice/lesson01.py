"""Practice for lesson 01, fuzzy sets and fuzzy matrices."""

from typing import Any

import numpy as np

import fuzzylab as fl
from fuzzylab._validation import tr
from fuzzylab.course.practice.mistakes import Mistakes, applied_to
from fuzzylab.course.practice.problems import Example, Function, Problem, Value

TEMPERATURES = np.array([5, 11, 16, 20])
WARM, SUNNY = np.array([0, 0.4, 1, 0.6, 0.8]), np.array([0.3, 0.8, 0.7, 0.2, 0.9])
A, B = np.array([[0.3, 0.8], [0.6, 0.2]]), np.array([[0.5, 0.9], [0.7, 0.1]])
IN_ZADEH_NOTATION = np.array([0.3, 0, 1, 0.8, 0])

FALLING_LINE_MISTAKES: Mistakes = {
    tr("Your degrees rise. A day becomes less cool when the temperature goes up."): (
        lambda x, start, end: np.clip((x - start) / (end - start), 0, 1)
    ),
    tr("A membership degree is from 0 to 1. It stays 1 before the line, and 0 after the line."): (
        lambda x, start, end: (end - x) / (end - start)
    ),
    tr("That is a crisp set. On the falling line, the degrees are between 0 and 1."): (
        lambda x, start, end: 1.0 * (x < (start + end) / 2)
    ),
}
AND_NOT_MISTAKES: Mistakes = {
    tr("You did not take the complement. 'Not' changes each degree b to 1 − b."): np.minimum,
    tr("That is the union. 'And' takes the smaller degree, not the larger one."): (
        lambda a, b: np.maximum(a, 1 - b)
    ),
    tr("You multiplied the degrees. Here 'and' takes the minimum."): lambda a, b: a * (1 - b),
    tr("You subtracted one set from the other. Take a complement, and then the minimum."): (
        lambda a, b: (a - b).clip(0)
    ),
}
PRODUCT_MISTAKES: Mistakes = {
    tr(
        "That is the ordinary matrix product. Take the maximum over the paths, not the sum."
    ): np.matmul,
    tr("That is max-min composition. Multiply the two links of each path."): fl.compose,
    tr("You multiplied entry by entry. Pair each row of A with each column of B."): np.multiply,
}
COMPOSITION_MISTAKES: Mistakes = {
    tr(
        "That is the ordinary matrix product. Use the minimum for ×, and the maximum for +."
    ): np.matmul,
    tr("That is the intersection. Pair each row of A with each column of B."): np.minimum,
    tr("That is B ∘ A. Take the rows of A and the columns of B."): lambda A, B: fl.compose(B, A),
    tr("That is max-product composition. Take the minimum of the two links of each path."): (
        lambda A, B: fl.compose(A, B, "max_product")
    ),
    tr("You exchanged the two steps. First take the minimum of each pair, then the maximum."): (
        lambda A, B: 1 - fl.compose(1 - A, 1 - B)
    ),
}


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
        return tr(
            "Give a list of two matrices. Each matrix is a list of two rows with two degrees."
        )
    if not all(fl.properties(matrix)["symmetric"] for matrix in pair):
        return tr("Both of your matrices must be symmetric.")
    if fl.properties(fl.compose(*pair))["symmetric"]:
        return tr("Their composition is symmetric too. Try two different numbers on a diagonal.")
    return ""


PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: fl.Term("cool", "trapezoid", (0, 0, 8, 18))(TEMPERATURES),
        mistakes=applied_to(FALLING_LINE_MISTAKES, TEMPERATURES, 8, 18),
        hints=[
            tr("Draw the function. It is 1 up to 8 °C, falls to 0 at 18 °C, and then stays 0."),
            tr("Between 8 and 18 °C, the degree is (18 − x)/(18 − 8)."),
        ],
        working=tr(
            "5 °C is below 8 °C, so its degree is 1. 20 °C is above 18 °C, so its degree "
            "is 0. The other two are on the line: (18 − 11)/10 = 0.7 and (18 − 16)/10 = "
            "0.2."
        ),
        code="answer = np.clip((18 - np.array([5, 11, 16, 20])) / 10, 0, 1)",
        moral=tr(
            "16 °C is cool to the degree 0.2, and warm to the degree 0.1. Fuzzy sets overlap."
        ),
    ),
    Value(
        expected=lambda: fl.intersection(SUNNY, fl.complement(WARM)),
        mistakes=applied_to(AND_NOT_MISTAKES, SUNNY, WARM),
        hints=[
            tr("It is the intersection of *sunny* and the complement of *warm*."),
            tr("*Not warm* is (1, 0.6, 0, 0.4, 0.2). Compare it with *sunny*, day by day."),
        ],
        working=tr(
            "*Not warm* is (1, 0.6, 0, 0.4, 0.2), and *sunny* is (0.3, 0.8, 0.7, 0.2, "
            "0.9). The smaller degree of each day gives (0.3, 0.6, 0, 0.2, 0.2)."
        ),
        code="answer = np.minimum([0.3, 0.8, 0.7, 0.2, 0.9], 1 - np.array([0, 0.4, 1, 0.6, 0.8]))",
        moral=tr("Tuesday fits 'sunny but not warm' best, with the degree 0.6."),
    ),
    Function(
        expected=lambda mu, levels: _layers(mu, levels).max(axis=0),
        cases=_sets_and_levels,
        mistakes={
            tr("You used >, but the λ-cut needs ≥. An element with the degree λ is in the cut."): (
                lambda mu, levels: _layers(mu, levels, strong=True).max(axis=0)
            ),
            tr("The cuts are right, but you add the layers. A union takes the maximum."): (
                lambda mu, levels: _layers(mu, levels).sum(axis=0)
            ),
            tr(
                "Both bugs are still there. Check the comparison, and how the layers are combined."
            ): (lambda mu, levels: _layers(mu, levels, strong=True).sum(axis=0)),
        },
        hints=[
            tr("Follow the code by hand for the set (0.5, 0.25) and the levels 0.5 and 0.25."),
            tr("Is an element with the degree λ in the cut? Which operation gives a union?"),
        ],
        working=tr(
            "The λ-cut keeps the degrees of *at least* λ, so the comparison is `>=`. The "
            "union of the layers is their maximum, not their sum."
        ),
        code="""
            def rebuild(mu, levels):
                layers = [level * (mu >= level) for level in levels]
                return np.max(layers, axis=0)""",
        moral=tr(
            "If some levels are missing, each degree is rounded down to a given level, or to 0."
        ),
    ),
    Value(
        expected=lambda: fl.compose(A, B),
        mistakes=applied_to(COMPOSITION_MISTAKES, A, B),
        hints=[
            tr("The first entry uses row 1 of A, (0.3, 0.8), and column 1 of B, (0.5, 0.7)."),
            tr(
                "The first entry is (0.3 ∧ 0.5) ∨ (0.8 ∧ 0.7). Find the other three in the "
                "same way."
            ),
        ],
        working=tr(
            "- Row 1, column 1: (0.3 ∧ 0.5) ∨ (0.8 ∧ 0.7) = 0.3 ∨ 0.7 = 0.7\n- Row 1, "
            "column 2: (0.3 ∧ 0.9) ∨ (0.8 ∧ 0.1) = 0.3 ∨ 0.1 = 0.3\n- Row 2, column 1: "
            "(0.6 ∧ 0.5) ∨ (0.2 ∧ 0.7) = 0.5 ∨ 0.2 = 0.5\n- Row 2, column 2: (0.6 ∧ 0.9) ∨ "
            "(0.2 ∧ 0.1) = 0.6 ∨ 0.1 = 0.6"
        ),
        code="answer = [[0.7, 0.3], [0.5, 0.6]]",
        moral=tr(
            "Every entry of the result is an entry of A or B. Max-min never makes a new number."
        ),
    ),
    Function(
        expected=lambda A, B: fl.compose(A, B, "max_product"),
        cases=_pairs,
        mistakes=PRODUCT_MISTAKES,
        hints=[
            tr("Copy the function `max_min` from the lesson. Only the strength of a path changes."),
            tr("For one row and one column, the entry is `(row * column).max()`."),
        ],
        working=tr("Multiply the two links of each path. Then take the strongest path, as before."),
        code="""
            def max_product(A, B):
                result = np.zeros((A.shape[0], B.shape[1]))
                for i, row in enumerate(A):
                    for j, column in enumerate(B.T):
                        result[i, j] = (row * column).max()
                return result""",
        moral=tr("For two degrees, a × b ≤ a ∧ b. So max-product never gives more than max-min."),
    ),
    Example(
        flaw=_symmetry_flaw,
        mistakes={
            tr("must be symmetric"): [A, B],
            tr("symmetric too"): [np.eye(2), np.ones((2, 2))],
        },
        hints=[
            tr("You need only the entries 0 and 1. The matrices do not have to be reflexive."),
            tr("Try A = [[1, 0], [0, 0]]. Which rows of B appear in A ∘ B?"),
        ],
        working=tr(
            "Take A = [[1, 0], [0, 0]]. Then the first row of A ∘ B is the first row of B, "
            "and the second row is zero. With B = [[0, 1], [1, 0]], we get A ∘ B = [[0, "
            "1], [0, 0]]. This matrix is not symmetric."
        ),
        code="answer = [[[1, 0], [0, 0]], [[0, 1], [1, 0]]]",
        moral=tr("For symmetric matrices, B ∘ A is the transpose of A ∘ B. So here A ∘ B ≠ B ∘ A."),
    ),
    Value(
        expected=lambda: fl.intersection(IN_ZADEH_NOTATION, fl.complement(IN_ZADEH_NOTATION)),
        mistakes={
            tr("Only a crisp set gives all zeros. Compute a ∧ (1 − a)."): lambda: np.zeros(5),
            tr("That is the union. An intersection takes the smaller degree."): lambda: fl.union(
                IN_ZADEH_NOTATION, 1 - IN_ZADEH_NOTATION
            ),
            tr("Give five degrees. The elements x₂ and x₅ have the degree 0 in A."): (
                lambda: [0.3, 0, 0.2]
            ),
        },
        hints=[
            tr("An element that is not written has the degree 0. Write A as a vector first."),
            tr("A is (0.3, 0, 1, 0.8, 0). For each degree a, take the smaller of a and 1 − a."),
        ],
        working=tr(
            "A is (0.3, 0, 1, 0.8, 0), and its complement is (0.7, 1, 0, 0.2, 1). The "
            "smaller degree of each element gives (0.3, 0, 0, 0.2, 0)."
        ),
        code="answer = [0.3, 0, 0, 0.2, 0]",
        moral=tr(
            "The result is not the empty set. The law of non-contradiction fails for fuzzy sets."
        ),
    ),
]
