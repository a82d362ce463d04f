"""Practice for lesson 05, comprehensive evaluation."""

from typing import Any

import numpy as np

import fuzzylab as fl
from fuzzylab.course.practice.problems import Example, Function, Problem, Value

COAT = np.array([[2, 5, 2, 1], [7, 2, 1, 0], [0, 4, 5, 1], [2, 3, 5, 0]]) / 10
WEIGHTS = np.array([0.3, 0.5, 0.1, 0.1])
RESULT, SCORES = np.array([0.3, 0.5, 0.3, 0.1]), np.array([100, 75, 50, 25])


def _weights_and_judgements() -> list[tuple[Any, Any]]:
    halves = np.array([0.5, 0.5])
    return [
        (np.array([0.7, 0.3]), np.array([[0.2, 0.8], [0.9, 0.1]])),
        (halves, np.array([[0.6, 0.3, 0.1], [0.1, 0.2, 0.7]])),
        (WEIGHTS, COAT),
    ]


def _disagreement_flaw(R: Any) -> str:
    if np.shape(R) != (2, 2) or not np.allclose(np.sum(R, axis=1), 1):
        return "Give two rows of two grades, with each row adding up to 1."
    by_max_min, by_sum = (
        fl.best_matches(fl.comprehensive_evaluation([0.6, 0.4], R, operator))
        for operator in ["max_min", "weighted_sum"]
    )
    if len(by_max_min) > 1 or len(by_sum) > 1:
        return "One of the operators ends in a tie. Each needs an outright winner."
    return "Both operators pick the same grade." if by_max_min == by_sum else ""


def _entropy_weights(X: Any, axis: int, reverse: bool) -> Any:
    p = X / X.sum(axis=axis, keepdims=True)
    e = -(p * np.log(p)).sum(axis=0) / np.log(len(X))
    weights = e if reverse else 1 - e
    return weights / weights.sum()


def _tables() -> list[tuple[Any]]:
    tables = [[[5, 1], [5, 9]], [[1, 20], [2, 30], [7, 50]], fl.data.pollution() + 1]
    return [(np.array(table, dtype=float),) for table in tables]


PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: fl.comprehensive_evaluation(WEIGHTS, COAT),
        mistakes={
            "That is the ordinary matrix product. Take minima, then the maximum.": lambda: (
                WEIGHTS @ COAT
            ),
            "You paired the weights with the rows of R. Each grade uses one column.": lambda: (
                fl.compose(COAT, WEIGHTS)
            ),
            "That is B divided by its sum. Give it as it comes.": lambda: (
                fl.comprehensive_evaluation(WEIGHTS, COAT, normalise=True)
            ),
        },
        hints=[
            "Cap each row of R at its factor's weight, then take the largest of each column.",
            "For *excellent*: (0.3 ∧ 0.2) ∨ (0.5 ∧ 0.7) ∨ (0.1 ∧ 0) ∨ (0.1 ∧ 0.2).",
        ],
        working="""
            The capped rows are (0.2, 0.3, 0.2, 0.1), (0.5, 0.2, 0.1, 0), (0, 0.1, 0.1, 0.1) and
            (0.1, 0.1, 0.1, 0). The column maxima are 0.5, 0.3, 0.2 and 0.1.""",
        code="answer = [0.5, 0.3, 0.2, 0.1]",
        moral="A third kind of buyer gives a third verdict: to these, the coat is excellent.",
    ),
    Function(
        expected=lambda a, R: fl.comprehensive_evaluation(a, R, "bounded_sum"),
        cases=_weights_and_judgements,
        mistakes={
            "That is the weighted sum. Cap each judgement at its weight, then add.": np.matmul,
            "That is max-min. Add the capped judgements of each column.": fl.compose,
            "The weights run along the rows. Stand them upright with a[:, None].": lambda a, R: (
                np.minimum(a, R).sum(axis=0)
            ),
            "You add along each row. A grade's total is the sum of its column.": lambda a, R: (
                np.minimum(a[:, None], R).sum(axis=1)
            ),
        },
        hints=[
            "It begins like max-min: cap each row of R at its weight.",
            "Replace `.max(axis=0)` with a sum, and keep the result at or below 1.",
        ],
        working="Cap each row at its weight, add down the columns, and cap the totals at 1.",
        code="""
            def bounded_sum(a, R):
                return np.minimum(1, np.minimum(a[:, None], R).sum(axis=0))""",
        moral="When the weights sum to 1 the bound never acts, as no term exceeds its weight.",
    ),
    Example(
        flaw=_disagreement_flaw,
        mistakes={
            "same grade": [[0.9, 0.1], [0.8, 0.2]],
            "ends in a tie": [[0.5, 0.5], [1, 0]],
            "adding up to 1": [[1, 1], [0, 0]],
        },
        hints=[
            "Under max-min the second factor can never contribute more than 0.4.",
            "Let the first factor lean slightly one way, and the second wholly the other way.",
        ],
        working="""
            With rows (0.45, 0.55) and (1, 0), max-min gives (0.45, 0.55), just the first row.
            The weighted sum gives (0.67, 0.33).""",
        code="answer = [[0.45, 0.55], [1, 0]]",
        moral="Under max-min, a weak preference of the top factor beats a strong one of the other.",
    ),
    Value(
        expected=lambda: fl.weighted_score(RESULT, SCORES),
        mistakes={
            "This B adds up to 1.2, so divide by that.": lambda: RESULT @ SCORES,
            "That is the score of the winning grade alone. Use all four.": lambda: SCORES[
                RESULT.argmax()
            ],
            "You divided by the number of grades. Divide by the sum of B.": lambda: (
                RESULT @ SCORES / len(RESULT)
            ),
        },
        decimals=1,
        hints=[
            "Multiply each grade's score by its entry of B, and add.",
            "That makes 85. Does B add up to 1?",
        ],
        working="(30 + 37.5 + 15 + 2.5)/(0.3 + 0.5 + 0.3 + 0.1) = 85/1.2 = 70.8.",
        code="answer = 85 / 1.2",
        moral="Without the division, an operator that gives larger numbers would flatter the coat.",
    ),
    Function(
        expected=fl.entropy_weights,
        cases=_tables,
        mistakes={
            "The shares are right, but high entropy means an even column, and a low weight.": (
                lambda X: _entropy_weights(X, axis=0, reverse=True)
            ),
            "You take shares by rows. Divide each column by its own total.": lambda X: (
                _entropy_weights(X, axis=1, reverse=False)
            ),
            "Both bugs are still there: look at the shares, and at what earns weight.": lambda X: (
                _entropy_weights(X, axis=1, reverse=True)
            ),
        },
        hints=[
            "Try the table with rows (5, 1) and (5, 9). Its first column should get no weight.",
            "Each *column* of `p` must add up to 1, and the weights go with 1 − e.",
        ],
        working="Take shares down the columns, and weigh a column by how far e falls short of 1.",
        code="""
            def entropy_weights(X):
                p = X / X.sum(axis=0)
                e = -(p * np.log(p)).sum(axis=0) / np.log(len(X))
                return (1 - e) / (1 - e).sum()""",
        moral="Shares have no units, so a column in g/kg gets the same weight as in mg/kg.",
    ),
    Value(
        expected=lambda: (5.54 - 5) / (5 - 1) / 1.12,
        mistakes={
            "That is the consistency index CI. Divide it by the random index.": lambda: 0.54 / 4,
            "CI divides by n − 1, not by n.": lambda: 0.54 / 5 / 1.12,
            "That uses the random index for four factors. There are five.": lambda: 0.54 / 4 / 0.9,
        },
        decimals=3,
        hints=["Here n = 5. Find CI first.", "CI = (5.54 − 5)/4, and RI is 1.12."],
        working="CI = 0.54/4 = 0.135, so CR = 0.135/1.12 = 0.121.",
        code="answer = (5.54 - 5) / 4 / 1.12",
        moral="That is not under 0.1, so the comparisons should be revised before they are used.",
    ),
]
