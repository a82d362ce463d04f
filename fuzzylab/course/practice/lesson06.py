"""Practice for lesson 06, Mamdani and Takagi–Sugeno inference."""

from typing import Any

import numpy as np

import fuzzylab as fl
from fuzzylab._validation import tr
from fuzzylab.course.practice.mistakes import Mistakes, applied_to
from fuzzylab.course.practice.problems import Example, Function, Problem, Value

_POINTS = np.arange(5.0)
_SETS = np.array([[0, 1, 0.5, 0, 0], [0, 0, 0.5, 1, 0.5]])
_ALPHA = np.array([[0.6], [0.3]])

NOT_NORMALISED = tr("You did not normalise. Divide by the sum of the firing strengths.")


#: Wrong firing strengths of "A and not B", with the product for AND.
STRENGTH_MISTAKES: Mistakes = {
    tr("You left out the weight. It multiplies the firing strength."): lambda a, b, weight: (
        a * (1 - b)
    ),
    tr("You took the smaller degree. In this rule, AND is the product."): lambda a, b, weight: (
        weight * min(a, 1 - b)
    ),
    tr(
        "You left out NOT. The degree of 'not B' is 1 minus the degree of B."
    ): lambda a, b, weight: weight * a * b,
}


#: Wrong Mamdani outputs at the points y. `alpha` is a column, and B has a row for each rule.
MAMDANI_MISTAKES: Mistakes = {
    tr(
        "You multiplied each consequent by its firing strength. Clip it, with the minimum."
    ): lambda y, alpha, B: np.average(y, weights=(alpha * B).max(axis=0)),
    tr("You added the clipped sets. Their union takes the larger degree."): lambda y, alpha, B: (
        np.average(y, weights=np.minimum(alpha, B).sum(axis=0))
    ),
    tr(
        "You left the consequents at full height. Clip each one at its firing strength."
    ): lambda y, alpha, B: np.average(y, weights=B.max(axis=0)),
    tr(
        "You divided by the number of points. Divide by the sum of the degrees."
    ): lambda y, alpha, B: np.mean(y * np.minimum(alpha, B).max(axis=0)),
}


#: Wrong Sugeno outputs, with the product for AND. Each rule has a row of `mu` and an output in y.
SUGENO_MISTAKES: Mistakes = {
    NOT_NORMALISED: lambda mu, y: np.prod(mu, axis=1) @ y,
    tr("You used the minimum for AND. Multiply the degrees."): lambda mu, y: np.average(
        y, weights=np.min(mu, axis=1)
    ),
    tr("That is the plain mean. Weight each rule's output by its firing strength."): lambda mu, y: (
        np.mean(y)
    ),
}


def _service(centre: float, score: float) -> float:
    return float(fl.Term("service", "gaussian", (1.5, centre))(score))


def _rancid(score: float) -> float:
    return float(fl.Term("rancid", "trapezoid", (0, 0, 1, 3))(score))


def _centre_average_tip(service: float, food: float) -> float:
    alpha = [
        max(_service(0, service), _rancid(food)),
        _service(5, service),
        max(_service(10, service), _rancid(10 - food)),  # "delicious" is "rancid" reversed
    ]
    return float(np.average([5, 15, 25], weights=alpha))


def _falling_tip_flaw(answer: Any) -> str:
    if np.shape(answer) != (3,) or not all(0 <= score <= 10 for score in answer):
        return tr("Give three scores from 0 to 10: the food, the worse service and the better one.")
    food, worse, better = answer
    if better <= worse:
        return tr("The last score is the better service, so it must be the higher of the two.")
    before, after = _centre_average_tip(worse, food), _centre_average_tip(better, food)
    if before - after >= 0.2:
        return ""
    return tr(
        "The tip goes from {before:.2f} to {after:.2f}, which is not a fall of 0.2.",
        before=before,
        after=after,
    )


def _sampled_sets() -> list[tuple[Any, Any]]:
    return [
        (np.array([0.0, 5, 10]), np.array([0.2, 1, 0.6])),
        (np.array([0.0, 2, 4, 6]), np.array([0.1, 0.7, 0.7, 0.3])),
        (np.arange(-3.0, 3), np.array([0.5, 0.5, 0.2, 0, 0.1, 0.5])),
    ]


def _sugeno_cases() -> list[tuple[Any, Any, Any]]:
    rng = np.random.default_rng(6)
    return [
        (np.array([0.5]), np.array([2.0]), np.array([[3.0, 1]])),
        (np.array([0.2, 0.6]), np.array([2.0]), np.array([[1.0, 0], [0, 5]])),
        (rng.random(4).round(1), np.array([3.0, -2]), rng.integers(-5, 6, (4, 3)).astype(float)),
    ]


def _rule_outputs(x: Any, P: Any) -> Any:
    return P @ [*x, 1]


PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: 0.8 * _service(5, 3.5) * (1 - _rancid(2.5)),
        mistakes={
            **applied_to(STRENGTH_MISTAKES, _service(5, 3.5), _rancid(2.5), 0.8),
            tr("The denominator in the Gaussian is 2σ², not σ²."): lambda: (
                0.8 * _service(5, 3.5) ** 2 * (1 - _rancid(2.5))
            ),
        },
        hints=[
            tr(
                "Find both membership degrees first. *Rancid* falls in a straight line "
                "from the degree 1 at food 1 to the degree 0 at food 3."
            ),
            tr(
                "The degree of *good* is exp(−1.5²/(2 · 1.5²)), and the degree of *rancid* "
                "is 0.25. Multiply three numbers: *good*, *not rancid* and the weight."
            ),
        ],
        working=tr(
            "The degree of *good* is exp(−0.5) = 0.607. The degree of *not rancid* is 1 − "
            "0.25 = 0.75. So the firing strength is 0.607 × 0.75 × 0.8 = 0.36."
        ),
        code="answer = np.exp(-0.5) * (1 - 0.25) * 0.8",
        moral=tr("With the product, every degree below 1 makes the rule weaker."),
    ),
    Value(
        expected=lambda: fl.defuzzify(_POINTS, np.minimum(_ALPHA, _SETS).max(axis=0)),
        mistakes=applied_to(MAMDANI_MISTAKES, _POINTS, _ALPHA, _SETS),
        hints=[
            tr("Clipped at 0.6, the first consequent is (0, 0.6, 0.5, 0, 0). Clip the second too."),
            tr("The union is (0, 0.6, 0.5, 0.3, 0.3). Now find the centroid, Σyμ/Σμ."),
        ],
        working=tr(
            "The clipped sets are (0, 0.6, 0.5, 0, 0) and (0, 0, 0.3, 0.3, 0.3). Their "
            "union is (0, 0.6, 0.5, 0.3, 0.3). Its centroid is (0.6 + 1 + 0.9 + 1.2)/1.7 = "
            "2.18."
        ),
        code="answer = np.average([0, 1, 2, 3, 4], weights=[0, 0.6, 0.5, 0.3, 0.3])",
        moral=tr(
            "The stronger rule has its peak at 1, but the weaker rule moves the output above 2."
        ),
    ),
    Function(
        expected=lambda y, mu: fl.defuzzify(y, mu, "mom"),
        cases=_sampled_sets,
        mistakes={
            tr("argmax finds only the first maximum. Take the mean of all the maxima."): (
                lambda y, mu: y[mu.argmax()]
            ),
            tr("That is the centroid. Use only the points where μ is highest."): fl.defuzzify,
            tr("You took the mean of positions in the array. Take the mean of the points y."): (
                lambda y, mu: np.flatnonzero(mu == mu.max()).mean()
            ),
            tr("You used only the first and the last maximum. Take the mean of all the maxima."): (
                lambda y, mu: (fl.defuzzify(y, mu, "som") + fl.defuzzify(y, mu, "lom")) / 2
            ),
        },
        hints=[
            tr("The highest degree may be less than 1, and several points may have it."),
            tr("`mu == mu.max()` is True at those points. Use it to index `y`."),
        ],
        working=tr("Keep the points that have the highest degree, and take their mean."),
        code="""
            def mean_of_maxima(y, mu):
                return y[mu == mu.max()].mean()""",
        moral=tr("With two separate peaks, the result can be a point whose degree is low."),
    ),
    Example(
        flaw=_falling_tip_flaw,
        mistakes={tr("not a fall"): [5, 2, 8], tr("must be the higher"): [0, 8, 2]},
        hints=[
            tr("Look for a place where one rule becomes weak before the next rule becomes strong."),
            tr(
                "With rancid food, rule 1 always fires with strength 1. What happens to "
                "the other two rules when the service rises above 5?"
            ),
        ],
        working=tr(
            "With the food at 0, rule 1 has strength 1 for every service. At service 5, "
            "rule 2 also has strength 1, and the tip is 10.03. At service 6.5, rule 2 has "
            "fallen to 0.61, and rule 3 has risen only to 0.07. So the normalised firing "
            "strength of rule 1 is larger than before, and the tip falls to 9.41."
        ),
        code="answer = [0, 5, 6.5]",
        moral=tr(
            "Sensible rules can give a result that is not sensible. Always look at the surface."
        ),
    ),
    Value(
        expected=lambda: np.average([11, 7], weights=[0.5 * 0.8, 0.5 * 0.2]),
        mistakes=applied_to(SUGENO_MISTAKES, [[0.5, 0.8], [0.5, 0.2]], [11, 7]),
        hints=[
            tr("Find two numbers for each rule: its firing strength, and its output at (3, 4)."),
            tr("The firing strengths are 0.4 and 0.1. After normalising, they are 0.8 and 0.2."),
        ],
        working=tr(
            "The rule outputs are 2 × 3 + 4 + 1 = 11 and −3 + 10 = 7. The normalised "
            "firing strengths are 0.8 and 0.2. So y = 0.8 × 11 + 0.2 × 7 = 10.2."
        ),
        code="answer = (0.4 * 11 + 0.1 * 7) / (0.4 + 0.1)",
        moral=tr("A Sugeno output always lies between the smallest and the largest rule output."),
    ),
    Function(
        expected=lambda alpha, x, P: np.average(_rule_outputs(x, P), weights=alpha),
        cases=_sugeno_cases,
        mistakes={
            tr("Both bugs are still there."): lambda alpha, x, P: np.mean(alpha * (P @ [1, *x])),
            tr("The average is right now. But where in a row of P is the constant?"): (
                lambda alpha, x, P: np.average(P @ [1, *x], weights=alpha)
            ),
            tr("The rule outputs are right now. But np.mean divides by the number of rules."): (
                lambda alpha, x, P: np.mean(alpha * _rule_outputs(x, P))
            ),
            NOT_NORMALISED: lambda alpha, x, P: alpha @ _rule_outputs(x, P),
        },
        hints=[
            tr(
                "If there is only one rule, the result must be that rule's output, for any "
                "strength."
            ),
            tr("The constants are `P[:, -1]`, and you must divide by `alpha.sum()`."),
        ],
        working=tr(
            "Take the constant from the last column, and divide by the sum of the strengths."
        ),
        code="""
            def sugeno_output(alpha, x, P):
                rule_outputs = P[:, :-1] @ x + P[:, -1]
                return alpha @ rule_outputs / alpha.sum()""",
        moral=tr("Many books put the constant first, but .fis files put it last. Always check."),
    ),
]
