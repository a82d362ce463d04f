"""Practice for lesson 07, the standard fuzzy neural network."""

from typing import Any

import numpy as np

from fuzzylab.course.practice.problems import Example, Function, Problem, Value

_WEIGHTS = np.array([[5, 12], [15, 25]])


def _grades(meal: Any, spread: float = 16) -> Any:
    """The waiter's grades: a row for each input."""
    return np.exp(-(np.subtract.outer(meal, [2, 8]) ** 2) / spread)


def _tip(alpha: Any) -> float:
    return float(np.average(_WEIGHTS, weights=alpha))


def _stepped(error: float, shares: list[float]) -> Any:
    return np.array([10, 20]) - 0.4 * error * np.array(shares)


def _by_strength(alpha: Any, w: Any, t: float, *, coupled: bool = True) -> Any:
    y = np.average(w, weights=alpha)
    return (y - t) * (w - coupled * y) / alpha.sum()


def _strength_cases() -> list[tuple[Any, Any, float]]:
    return [
        (np.array([0.5]), np.array([4.0]), 3.0),
        (np.array([0.6, 0.2]), np.array([10.0, 20]), 11.0),
        (np.array([0.1, 0.9, 0.4]), np.array([-2.0, 1, 6]), 5.0),
    ]


def _blame_cases() -> list[tuple[Any, Any, Any]]:
    return [
        (np.array([0.9, 0.3]), np.array([0.5]), np.array([[2.0], [-2]])),
        (np.array([0.7, 0.2]), np.array([0.4, 0.8]), np.array([[1.0, 2], [4, -7]])),
        (np.array([0.5, 0.1, 0.95]), np.array([0.3, 0.6]), np.array([[1.0, -3], [5, 2], [-9, 4]])),
    ]


def _idle_term_flaw(meal: Any) -> str:
    if np.shape(meal) != (2,) or not all(0 <= mark <= 10 for mark in meal):
        return "Give two marks from 0 to 10: the service and the food."
    if meal[0] < 6:
        return "The service must be at least 6."
    (_, good), food = _grades(meal)
    if good > food.max():
        return ""
    return f"'Good' is still blamed: its {good:.2f} is no more than a food grade, {food.max():.2f}."


PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: _tip(np.minimum.outer(*_grades([6, 2]))),
        mistakes={
            "You multiplied the grades. Take the smaller of each pair.": lambda: _tip(
                np.outer(*_grades([6, 2]))
            ),
            "You skipped layer 4. Divide by the sum of the strengths.": lambda: np.sum(
                _WEIGHTS * np.minimum.outer(*_grades([6, 2]))
            ),
            "This lesson's Gaussian has σ² below the line, not 2σ².": lambda: _tip(
                np.minimum.outer(*_grades([6, 2], 32))
            ),
            "Service and food are swapped, or rules 2 and 3 are.": lambda: _tip(
                np.minimum.outer(*_grades([2, 6]))
            ),
        },
        hints=[
            "The grades are poor 0.368, good 0.779, bad 1 and tasty 0.105.",
            "The strengths are 0.368, 0.105, 0.779 and 0.105. Average the weights with them.",
        ],
        working="""
            The strengths 0.368, 0.105, 0.779 and 0.105 add up to 1.357, so
            y = (1.839 + 1.265 + 11.682 + 2.635)/1.357 = 12.83.""",
        code="""
            alpha = np.minimum.outer(np.exp([-1, -1 / 4]), np.exp([0, -9 / 4])).ravel()
            answer = alpha @ [5, 12, 15, 25] / alpha.sum()""",
        moral="Under min, rules 2 and 4 fire equally: neither notices the service.",
    ),
    Value(
        expected=lambda: _stepped(12.5 - 14.5, [0.75, 0.25]),
        mistakes={
            "You went uphill. The output is too low, so the weights must rise.": lambda: _stepped(
                14.5 - 12.5, [0.75, 0.25]
            ),
            "You multiplied the error by the strengths. Use the normalised ones.": lambda: _stepped(
                12.5 - 14.5, [0.6, 0.2]
            ),
            "The output is a weighted average, so normalise the strengths first.": lambda: _stepped(
                10 - 14.5, [0.6, 0.2]
            ),
        },
        hints=[
            "Normalise the strengths, then find y and the error e = y − t.",
            "The shares are 0.75 and 0.25, and e = −2. Subtract η e ᾱ from the weights.",
        ],
        working="""
            The shares are 0.75 and 0.25, so y = 12.5 and e = −2. The gradient is (−1.5, −0.5), and
            a step of 0.4 against it gives (10.6, 20.2).""",
        code="answer = np.array([10, 20]) - 0.4 * (12.5 - 14.5) * np.array([0.75, 0.25])",
        moral="The output is now 13, a quarter of the way to its target.",
    ),
    Function(
        expected=_by_strength,
        cases=_strength_cases,
        mistakes={
            "Both bugs are still there.": lambda *case: -_by_strength(*case, coupled=False),
            "The sign is right now. But a strength is also in the denominator of y.": (
                lambda *case: _by_strength(*case, coupled=False)
            ),
            "Only the sign is wrong: ∂E/∂y is y − t.": lambda *case: -_by_strength(*case),
            "That is the blame δ, which is α times the slope asked for.": lambda *case: (
                case[0] * _by_strength(*case)
            ),
        },
        hints=[
            "With a single rule, y is its weight whatever its strength. What must the slope be?",
            "Multiply ∂E/∂y = y − t by the ∂y/∂α of step 2.",
        ],
        working="The error is y − t, and normalising turns the weight w into w − y.",
        code="""
            def by_strength(alpha, w, t):
                y = w @ alpha / alpha.sum()
                return (y - t) * (w - y) / alpha.sum()""",
        moral="A rule that agrees with the output has no effect on it, however strongly it fires.",
    ),
    Function(
        expected=lambda first, second, delta: (delta * np.less.outer(first, second)).sum(axis=1),
        cases=_blame_cases,
        mistakes={
            "That is step 3 for the product. Count a rule only where this grade is the smaller.": (
                lambda first, second, delta: delta.sum(axis=1)
            ),
            "You blame the larger grade. The min is the smaller one.": (
                lambda first, second, delta: (delta * np.greater.outer(first, second)).sum(axis=1)
            ),
            "You added down the columns. A term of the first input is a row of delta.": (
                lambda first, second, delta: (delta * np.less.outer(first, second)).sum(axis=0)
            ),
        },
        hints=[
            "Term a collects `delta[a, b]` only if `first[a] < second[b]`.",
            "`first[:, None] < second` is a table of the same shape as `delta`.",
        ],
        working="Keep the rules in which the first input has the smaller grade, and add each row.",
        code="""
            def first_blames(first, second, delta):
                return (delta * (first[:, None] < second)).sum(axis=1)""",
        moral="A min acts as a switch: the gradient goes back along the wire the signal came by.",
    ),
    Example(
        flaw=_idle_term_flaw,
        mistakes={"still blamed": [6, 8], "at least 6": [4, 7]},
        hints=[
            "'Good' is used by two rules, and must be the larger grade in both.",
            "Make 'good' hold fully, and keep the food away from the centres of its terms.",
        ],
        working="""
            At service 8, 'good' holds to 1. At food 5, 'bad' and 'tasty' both hold to 0.57, so they
            decide rules 3 and 4 and take all the blame.""",
        code="answer = [8, 5]",
        moral="Under min, a term learns mostly from the samples that it fits badly.",
    ),
    Value(
        expected=lambda: 3 * 4 * 2 + 2 * 4**3,
        mistakes={
            "Each output has its own weight for every rule.": lambda: 3 * 4 * 2 + 4**3,
            "Each term has two parameters, a centre and a width.": lambda: 3 * 4 + 2 * 4**3,
            "There are 4 × 4 × 4 rules, not 3⁴.": lambda: 3 * 4 * 2 + 2 * 3**4,
            "Those are the weights. The terms learn too.": lambda: 2 * 4**3,
            "The outputs share their terms, so count those once.": lambda: 2 * (3 * 4 * 2 + 4**3),
        },
        decimals=0,
        hints=[
            "Count the parameters of layer 2 and of layer 5. The other layers have none.",
            "There are 12 terms and 64 rules.",
        ],
        working="The 12 terms have 24 parameters, and 64 rules × 2 outputs make 128 weights: 152.",
        code="answer = 3 * 4 * 2 + 4**3 * 2",
        moral="Another input would add 8 parameters to the terms, and 384 to the weights.",
    ),
]
