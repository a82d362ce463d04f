"""Practice for lesson 08, the Takagi–Sugeno network."""

from typing import Any

import numpy as np
import pandas as pd

import fuzzylab as fl
from fuzzylab.course.practice.problems import Example, Function, Problem, Value

_LINES = np.array([[0, 5], [400, -20]])


def _strengths(volts: float, spread: float = 16) -> Any:
    return np.exp(-((volts - np.array([12, 20])) ** 2) / spread)


def _output(P: Any, volts: float, spread: float = 16) -> float:
    return float(np.average(P @ [1, volts], weights=_strengths(volts, spread)))


def _blames(share: Any, P: Any, x: Any, t: float, x0: float = 1, coupled: bool = True) -> Any:
    planes = P @ [x0, *x]
    y = share @ planes
    return (y - t) * share * (planes - coupled * y)


def _blame_cases() -> list[tuple[Any, Any, Any, float]]:
    P = np.array([[1.0, 2, 0], [-3, 1, 1], [4, 0, -2]])
    return [
        (np.array([0.75, 0.25]), np.array([[1.0, 2], [9, 0]]), np.array([2.0]), 4.0),
        (np.array([0.2, 0.5, 0.3]), P, np.array([3.0, -1]), 0.5),
    ]


def _coefficient_cases() -> list[tuple[Any, Any, Any]]:
    return [
        (np.array([2.0]), np.array([0.75, 0.25]), np.array([10.0])),
        (np.array([2.0, -1]), np.array([0.2, 0.5, 0.3]), np.array([3.0, -4, 5])),
    ]


def _outer(e: Any, share: Any, inputs: Any) -> Any:
    return np.multiply.outer(np.outer(e, share), inputs)


def _rising_flaw(answer: Any) -> str:
    P = np.array(answer, dtype=float)
    if P.shape != (2, 2) or not np.isfinite(P).all():
        return "Give a constant and a slope for each of the two rules."
    if (P[:, 1] <= 0).any():
        return "Both slopes must be above 0. Each row has the constant first, then the slope."
    before, after = _output(P, 15), _output(P, 17)
    return "" if after < before else f"The output goes from {before:.4g} to {after:.4g}: no fall."


def _layout_flaw(centres: Any) -> str:
    if np.shape(centres) != (3,) or not all(0 <= centre <= 20 for centre in centres):
        return "Give three centres, from 0 to 20."
    # The lesson's training data. One epoch of ANFIS is least squares under frozen terms.
    volts, sun = np.random.default_rng(0).uniform([0, 0.2], [20, 1], (400, 2)).T
    watts = 5 * sun * volts * (1 - np.exp((volts - 20) / 2))
    frozen = fl.ANFIS([list(centres), 2], "gaussian", epochs=1, ridge=1e-12)
    rmse = frozen.fit(pd.DataFrame({"volts": volts, "sun": sun}), watts).history_["training"][1]
    return "" if rmse < 0.8 else f"That layout has an RMSE of {rmse:.3f}, which is not below 0.8."


PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: _output(_LINES, 18),
        mistakes={
            "You did not normalise. Divide by the sum of the strengths.": lambda: (
                _strengths(18) @ _LINES @ [1, 18]
            ),
            "You kept the proposals for 15 volts. Each line must be worked out again.": lambda: (
                np.average(_LINES @ [1, 15], weights=_strengths(18))
            ),
            "You kept the shares for 15 volts. They change with the input too.": lambda: np.average(
                _LINES @ [1, 18], weights=_strengths(15)
            ),
            "This lesson's Gaussian has σ² below the line, not 2σ².": lambda: _output(
                _LINES, 18, 32
            ),
        },
        decimals=1,
        hints=[
            "Both the strengths and the lines' values depend on the voltage.",
            "The strengths are exp(−36/16) and exp(−4/16). The lines give 90 and 40.",
        ],
        working="""
            The strengths 0.105 and 0.779 give shares of 0.119 and 0.881, so
            y = 0.119 · 90 + 0.881 · 40 = 46.0.""",
        code="answer = np.average([5 * 18, 400 - 20 * 18], weights=np.exp([-36 / 16, -4 / 16]))",
        moral="The input acts twice: on who speaks, and on what each rule says.",
    ),
    Function(
        expected=_blames,
        cases=_blame_cases,
        mistakes={
            "Both bugs are still there.": lambda share, P, x, t: _blames(share, P, x, t, 0, False),
            "The blame has the right form now. But the planes have lost their constants.": (
                lambda share, P, x, t: _blames(share, P, x, t, x0=0)
            ),
            "The planes are right now. But a rule is blamed for how far it differs from y.": (
                lambda share, P, x, t: _blames(share, P, x, t, coupled=False)
            ),
        },
        hints=[
            "The blames must add up to 0, and every column of `P` must be used.",
            "Add `P[:, 0]` to the planes, and compare the last line with the formula for δ.",
        ],
        working="The planes need their constants, and normalising turns yⱼ into yⱼ − y.",
        code="""
            def blames(share, P, x, t):
                planes = P[:, 0] + P[:, 1:] @ x
                y = share @ planes
                return (y - t) * share * (planes - y)""",
        moral="Once the planes are worked out, the rest is the standard network.",
    ),
    Function(
        expected=lambda e, share, x: _outer(e, share, [1, *x]),
        cases=_coefficient_cases,
        mistakes={
            "The constant is missing. Put x₀ = 1 in front of the inputs.": _outer,
            "The constant comes first here, at i = 0.": lambda e, share, x: _outer(
                e, share, [*x, 1]
            ),
            "The outputs are not summed: each has coefficients of its own.": lambda e, share, x: (
                _outer(e.sum(), share, [1, *x])
            ),
        },
        hints=[
            "Every entry is a product of three numbers, one from each of three lists.",
            "`np.append(1, x)` adds x₀. Give `e` and `share` new axes with `None`, and multiply.",
        ],
        working="Entry [k, j, i] is eₖ ᾱⱼ xᵢ, which broadcasting forms all at once.",
        code="""
            def by_coefficient(e, share, x):
                return e[:, None, None] * share[:, None] * np.append(1, x)""",
        moral="A rule with no share gets no gradient. That is what makes the learning local.",
    ),
    Example(
        flaw=_rising_flaw,
        mistakes={"Both slopes": [[0, 5], [400, -20]], "no fall": [[0, 1], [50, 1]]},
        hints=[
            "Between 15 and 17 volts, much of the share passes from rule 1 to rule 2.",
            "Let both lines be nearly level, with the second far below the first.",
        ],
        working="""
            Take y₁ = 50 + x and y₂ = x. The share of rule 1 falls from 0.731 to 0.269, which costs
            23, while the slopes gain only 2.""",
        code="answer = [[50, 1], [0, 1]]",
        moral="The surface's slope comes from the planes and from the handing over between them.",
    ),
    Value(
        expected=lambda: 3 * 3 * 2 + 2 * 3**3 * 4,
        mistakes={
            "Each plane has a constant as well as its three slopes.": lambda: 18 + 2 * 3**3 * 3,
            "Each output has its own plane for every rule.": lambda: 18 + 3**3 * 4,
            "Those are the planes. The terms learn too.": lambda: 2 * 3**3 * 4,
            "The outputs share their terms, so count those once.": lambda: 2 * (18 + 3**3 * 4),
        },
        decimals=0,
        hints=[
            "Count the antecedent network once, and a consequent network for each output.",
            "There are 9 terms and 27 rules, and a plane in three inputs has 4 coefficients.",
        ],
        working="The 9 terms have 18 parameters, and the planes 2 × 27 × 4 = 216, making 234.",
        code="answer = 9 * 2 + 2 * 27 * 4",
        moral="Nine in ten of the parameters are coefficients, in which the output is linear.",
    ),
    Example(
        flaw=_layout_flaw,
        mistakes={"not below 0.8": [0, 10, 20], "three centres": [0, 13, 17, 20]},
        hints=[
            "Put one centre at the peak, and one at the far end.",
            "The first term need not sit at 0. Try moving it towards the knee.",
        ],
        working="""
            The first term rules the whole straight stretch wherever it is centred, so all three
            centres can move towards the knee. At 10, 16 and 20 the RMSE is 0.64.""",
        code="answer = [10, 16, 20]",
        moral="You have done by hand what gradient descent does for the centres.",
    ),
]
