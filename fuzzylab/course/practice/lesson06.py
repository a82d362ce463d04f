"""Practice for lesson 06, Mamdani and Sugeno inference."""

from typing import Any

import numpy as np

import fuzzylab as fl
from fuzzylab.course.practice.problems import Example, Function, Problem, Value

_POINTS = np.arange(5.0)
_SETS = np.array([[0, 1, 0.5, 0, 0], [0, 0, 0.5, 1, 0.5]])
_ALPHA = np.array([[0.6], [0.3]])


def _service(centre: float, mark: float) -> float:
    return float(fl.Term("service", "gaussian", (1.5, centre))(mark))


def _rancid(mark: float) -> float:
    return float(fl.Term("rancid", "trapezoid", (0, 0, 1, 3))(mark))


def _quick_tip(service: float, food: float) -> float:
    alpha = [
        max(_service(0, service), _rancid(food)),
        _service(5, service),
        max(_service(10, service), _rancid(10 - food)),  # "delicious" mirrors "rancid"
    ]
    return float(np.average([5, 15, 25], weights=alpha))


def _falling_tip_flaw(answer: Any) -> str:
    if np.shape(answer) != (3,) or not all(0 <= mark <= 10 for mark in answer):
        return "Give three marks from 0 to 10: the food, the worse service and the better one."
    food, worse, better = answer
    if better <= worse:
        return "The last mark is the better service, so it must be the higher of the two."
    before, after = _quick_tip(worse, food), _quick_tip(better, food)
    if before - after >= 0.2:
        return ""
    return f"The tip goes from {before:.2f} to {after:.2f}, which is not a fall of 0.2."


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


def _proposals(x: Any, P: Any) -> Any:
    return P @ [*x, 1]


PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: 0.8 * _service(5, 3.5) * (1 - _rancid(2.5)),
        mistakes={
            "You left out the weight, which multiplies the strength.": lambda: (
                _service(5, 3.5) * (1 - _rancid(2.5))
            ),
            "You took the smaller grade. This rule's AND is the product.": lambda: (
                0.8 * _service(5, 3.5)
            ),
            "You missed the NOT. The grade of 'not rancid' is 1 − μ.": lambda: (
                0.8 * _service(5, 3.5) * _rancid(2.5)
            ),
            "The Gaussian has 2σ² below the line, not σ².": lambda: (
                0.8 * _service(5, 3.5) ** 2 * (1 - _rancid(2.5))
            ),
        },
        hints=[
            "Grade each input first. 'Rancid' falls in a straight line from 1 at 1 to 0 at 3.",
            "'Good' holds to exp(−1.5²/(2 · 1.5²)) and 'rancid' to 0.25. Three factors multiply.",
        ],
        working="""
            'Good' holds to exp(−0.5) = 0.607, and 'not rancid' to 1 − 0.25 = 0.75. With the
            weight, the strength is 0.607 × 0.75 × 0.8 = 0.36.""",
        code="answer = np.exp(-0.5) * (1 - 0.25) * 0.8",
        moral="Under the product, every imperfect grade weakens the rule a little more.",
    ),
    Value(
        expected=lambda: fl.defuzzify(_POINTS, np.minimum(_ALPHA, _SETS).max(axis=0)),
        mistakes={
            "You scaled the consequents. Clip them, with min.": lambda: fl.defuzzify(
                _POINTS, (_ALPHA * _SETS).max(axis=0)
            ),
            "You added the clipped sets. Their union takes the larger grade.": lambda: fl.defuzzify(
                _POINTS, np.minimum(_ALPHA, _SETS).sum(axis=0)
            ),
            "You left the consequents at full height. Clip each at its strength.": lambda: (
                fl.defuzzify(_POINTS, _SETS.max(axis=0))
            ),
            "You divided by the number of points. Divide by the sum of the grades.": lambda: (
                np.mean(_POINTS * np.minimum(_ALPHA, _SETS).max(axis=0))
            ),
        },
        hints=[
            "Clipped at 0.6, the first consequent is (0, 0.6, 0.5, 0, 0). Clip the second too.",
            "The union is (0, 0.6, 0.5, 0.3, 0.3). Now find Σyμ/Σμ.",
        ],
        working="""
            The clipped sets are (0, 0.6, 0.5, 0, 0) and (0, 0, 0.3, 0.3, 0.3), with union
            (0, 0.6, 0.5, 0.3, 0.3). Its centroid is (0.6 + 1 + 0.9 + 1.2)/1.7 = 2.18.""",
        code="answer = np.average([0, 1, 2, 3, 4], weights=[0, 0.6, 0.5, 0.3, 0.3])",
        moral="The stronger rule peaks at 1, yet the weaker, wider one pulls the output past 2.",
    ),
    Function(
        expected=lambda y, mu: fl.defuzzify(y, mu, "mom"),
        cases=_sampled_sets,
        mistakes={
            "argmax finds only the first of the maxima. Average them all.": lambda y, mu: y[
                mu.argmax()
            ],
            "That is the centroid. Use only the points where μ is highest.": fl.defuzzify,
            "You averaged the positions in the array. Average the points y.": lambda y, mu: (
                np.flatnonzero(mu == mu.max()).mean()
            ),
            "You took the middle of the first and last maxima. Average them all.": lambda y, mu: (
                (fl.defuzzify(y, mu, "som") + fl.defuzzify(y, mu, "lom")) / 2
            ),
        },
        hints=[
            "The highest grade need not be 1, and several points may share it.",
            "`mu == mu.max()` marks those points. Use it to index `y`.",
        ],
        working="Keep the points whose grade equals the highest, and take their mean.",
        code="""
            def mean_of_maxima(y, mu):
                return y[mu == mu.max()].mean()""",
        moral="With two separate peaks, the result can be a point whose grade is low.",
    ),
    Example(
        flaw=_falling_tip_flaw,
        mistakes={"not a fall": [5, 2, 8], "must be the higher": [0, 8, 2]},
        hints=[
            "Look for a place where one rule fades before the next takes over.",
            "With rancid food, 'cheap' always fires fully. What opposes it as service passes 5?",
        ],
        working="""
            With the food at 0, rule 1 fires fully whatever the service. At service 5, rule 2
            matches it and the tip is 10.03. At 6.5, 'good' has faded to 0.61 while 'excellent' has
            reached only 0.07, so 'cheap' gains share and the tip is 9.41.""",
        code="answer = [0, 5, 6.5]",
        moral="Each rule is sensible and the blend is not. Always look at the surface.",
    ),
    Value(
        expected=lambda: np.average([11, 7], weights=[0.5 * 0.8, 0.5 * 0.2]),
        mistakes={
            "You did not normalise. Divide by the sum of the strengths.": lambda: (
                0.4 * 11 + 0.1 * 7
            ),
            "You used min for AND. Multiply the grades.": lambda: np.average(
                [11, 7], weights=[0.5, 0.2]
            ),
            "That is the plain mean. Weight each rule by its strength.": lambda: np.mean([11, 7]),
        },
        hints=[
            "Work out two things for each rule: its strength, and its formula's value at (3, 4).",
            "The strengths are 0.4 and 0.1, so the shares are 0.8 and 0.2.",
        ],
        working="The rules propose 11 and 7, with shares 0.8 and 0.2, so y = 8.8 + 1.4 = 10.2.",
        code="answer = (0.4 * 11 + 0.1 * 7) / (0.4 + 0.1)",
        moral="A Sugeno output always lies between the lowest and the highest proposal.",
    ),
    Function(
        expected=lambda alpha, x, P: np.average(_proposals(x, P), weights=alpha),
        cases=_sugeno_cases,
        mistakes={
            "Both bugs are still there.": lambda alpha, x, P: np.mean(alpha * (P @ [1, *x])),
            "The average is right now. But where in a row of P is the constant?": (
                lambda alpha, x, P: np.average(P @ [1, *x], weights=alpha)
            ),
            "The proposals are right now. But the mean divides by the number of rules.": (
                lambda alpha, x, P: np.mean(alpha * _proposals(x, P))
            ),
            "You did not normalise. Divide by the sum of the strengths.": lambda alpha, x, P: (
                alpha @ _proposals(x, P)
            ),
        },
        hints=[
            "With only one rule, the output should be that rule's proposal, whatever its strength.",
            "The constant is `P[:, -1]`, and the divisor is `alpha.sum()`.",
        ],
        working="Take the constant from the last column, and divide by the sum of the strengths.",
        code="""
            def sugeno_output(alpha, x, P):
                proposals = P[:, :-1] @ x + P[:, -1]
                return alpha @ proposals / alpha.sum()""",
        moral="Books put the constant first and files put it last. Check which you have.",
    ),
]
