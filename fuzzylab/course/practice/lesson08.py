"""Practice for lesson 08, the Takagi–Sugeno network."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

import fuzzylab as fl
from fuzzylab._validation import tr
from fuzzylab.course.practice import lesson07
from fuzzylab.course.practice.mistakes import Mistakes, applied_to
from fuzzylab.course.practice.problems import Example, Function, Problem, Value, Verdict

CONSTANTS_MISSING = tr("The rule outputs have no constants. Add the constant of each rule.")
ONE_MISSING = tr("The entries for the constants are missing. Put a 1 after the inputs.")

_LINES = np.array([[5, 0], [-20, 400]])
_DESIGN, _TARGETS = np.array([[1, 0], [0.5, 0.5], [0, 1]]), np.array([2, 8, 8])


@dataclass(frozen=True, kw_only=True)
class _EitherOrder(Function):
    """Saved notebooks may state this problem with the constant first. That answer is right too."""

    constant_first: Callable[..., Any]

    def judge(self, answer: Any) -> Verdict:
        other = Function.judge(replace(self, expected=self.constant_first), answer)
        return other if other.right else super().judge(answer)


#: Wrong outputs of a network with one input. A row of P is a slope and a constant.
OUTPUT_MISTAKES: Mistakes = {
    lesson07.NOT_NORMALISED: lambda alpha, P, x: alpha @ P @ [x, 1],
    CONSTANTS_MISSING: lambda alpha, P, x: np.average(P[:, 0] * x, weights=alpha),
    tr(
        "You took the plain mean of the rule outputs. Multiply each one by its ᾱ, and add."
    ): lambda alpha, P, x: np.mean(P @ [x, 1]),
}


#: Wrong solutions of a least-squares problem with two unknowns.
LEAST_SQUARES_MISTAKES: Mistakes = {
    tr(
        "That is Aᵀt, the right side of the normal equations. Now solve AᵀA p = Aᵀt."
    ): lambda A, t: A.T @ t,
    tr(
        "You used only the diagonal of AᵀA. Each normal equation has both unknowns in it."
    ): lambda A, t: A.T @ t / np.diag(A.T @ A),
    tr(
        "That fits the first and last samples exactly. Least squares uses all the samples."
    ): lambda A, t: np.linalg.solve(A[[0, -1]], t[[0, -1]]),
}


def _strengths(volts: float, denominator: float = 16) -> Any:
    return np.exp(-((volts - np.array([12, 20])) ** 2) / denominator)


def _output(P: Any, volts: float, denominator: float = 16) -> float:
    return float(np.average(P @ [volts, 1], weights=_strengths(volts, denominator)))


def _error_terms(normalised: Any, rule_outputs: Any, t: float, subtract_output: bool = True) -> Any:
    y = normalised @ rule_outputs
    return (y - t) * normalised * (rule_outputs - y if subtract_output else rule_outputs)


def _error_term_cases() -> list[tuple[Any, Any, Any, float]]:
    P = np.array([[2.0, 0, 1], [1, 1, -3], [0, -2, 4]])
    return [
        (np.array([0.75, 0.25]), np.array([[2.0, 1], [0, 9]]), np.array([2.0]), 4.0),
        (np.array([0.2, 0.5, 0.3]), P, np.array([3.0, -1]), 0.5),
    ]


def _coefficient_cases() -> list[tuple[Any, Any, Any]]:
    return [
        (np.array([2.0]), np.array([0.75, 0.25]), np.array([10.0])),
        (np.array([2.0, -1]), np.array([0.2, 0.5, 0.3]), np.array([3.0, -4, 5])),
    ]


def _outer(e: Any, normalised: Any, inputs: Any) -> Any:
    return np.multiply.outer(np.outer(e, normalised), inputs)


def _is_counterexample(P: Any) -> bool:
    return bool((P[:, 0] > 0).all()) and _output(P, 17) < _output(P, 15)


def _rising_flaw(answer: Any) -> str:
    P = np.array(answer, dtype=float)
    if P.shape != (2, 2) or not np.isfinite(P).all():
        return tr("Give a slope and a constant for each of the two rules.")
    # Saved notebooks may state this problem with the constant first.
    if _is_counterexample(P) or _is_counterexample(P[:, ::-1]):
        return ""
    if (P[:, 0] <= 0).any():
        return tr("Both slopes must be above 0.")
    before, after = _output(P, 15), _output(P, 17)
    return tr(
        "The output is {before:.4g} at 15 volts and {after:.4g} at 17 volts. It does not fall.",
        before=before,
        after=after,
    )


def _centres_flaw(centres: Any) -> str:
    if np.shape(centres) != (3,) or not all(0 <= centre <= 20 for centre in centres):
        return tr("Give three centres, from 0 to 20.")
    # The lesson's training data. One epoch of ANFIS is least squares with frozen terms.
    volts, sun = np.random.default_rng(0).uniform([0, 0.2], [20, 1], (400, 2)).T
    watts = 5 * sun * volts * (1 - np.exp((volts - 20) / 2))
    frozen = fl.ANFIS([list(centres), 2], "gaussian", epochs=1, ridge=1e-12)
    rmse = frozen.fit(pd.DataFrame({"volts": volts, "sun": sun}), watts).history_["training"][1]
    return (
        ""
        if rmse < 0.8
        else tr("These centres give an RMSE of {rmse:.3f}. It is not below 0.8.", rmse=rmse)
    )


PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: _output(_LINES, 18),
        mistakes={
            **applied_to(OUTPUT_MISTAKES, _strengths(18), _LINES, 18),
            tr("You used the rule outputs for 15 volts. Compute them for 18 volts."): lambda: (
                np.average(_LINES @ [15, 1], weights=_strengths(18))
            ),
            tr("You used the firing strengths for 15 volts. Compute them for 18 volts."): lambda: (
                np.average(_LINES @ [18, 1], weights=_strengths(15))
            ),
            lesson07.MISSING_TWO: lambda: _output(_LINES, 18, 8),
            lesson07.DOUBLED_DENOMINATOR: lambda: _output(_LINES, 18, 32),
        },
        decimals=1,
        hints=[
            tr("The firing strengths and the rule outputs both depend on the voltage."),
            tr(
                "The firing strengths are exp(−36/16) and exp(−4/16). The rule outputs are "
                "90 and 40."
            ),
        ],
        working=tr(
            "The firing strengths are exp(−36/16) = 0.105 and exp(−4/16) = 0.779. Divide "
            "them by their sum, 0.884, to get 0.119 and 0.881. The rule outputs are 5 · 18 "
            "= 90 and −20 · 18 + 400 = 40. So y = 0.119 · 90 + 0.881 · 40 = 46.0."
        ),
        code="answer = np.average([5 * 18, -20 * 18 + 400], weights=np.exp([-36 / 16, -4 / 16]))",
        moral=tr("The input is used twice: in the firing strengths, and in the rule outputs."),
    ),
    _EitherOrder(
        expected=lambda normalised, P, x, t: _error_terms(normalised, P @ [*x, 1], t),
        constant_first=lambda normalised, P, x, t: _error_terms(normalised, P @ [1, *x], t),
        cases=_error_term_cases,
        mistakes={
            tr("Both bugs are still there."): lambda normalised, P, x, t: _error_terms(
                normalised, P @ [*x, 0], t, subtract_output=False
            ),
            CONSTANTS_MISSING: lambda normalised, P, x, t: _error_terms(normalised, P @ [*x, 0], t),
            lesson07.OUTPUT_NOT_SUBTRACTED: lambda normalised, P, x, t: _error_terms(
                normalised, P @ [*x, 1], t, subtract_output=False
            ),
        },
        hints=[
            tr("The error terms must add up to 0, and the function must use every column of `P`."),
            tr(
                "Add the constants to the rule outputs. Then compare the last line with "
                "Theorem 8.1."
            ),
        ],
        working=tr(
            "The first bug is that the rule outputs have no constants. The constants are "
            "in the last column, `P[:, -1]`. The second bug is in the last line: δⱼ = e ᾱⱼ "
            "(yⱼ − y), so we must subtract y."
        ),
        code="""
            def error_terms(normalised, P, x, t):
                rule_outputs = P[:, :-1] @ x + P[:, -1]
                y = normalised @ rule_outputs
                return (y - t) * normalised * (rule_outputs - y)""",
        moral=tr("After the rule outputs, the calculation is the same as in the standard network."),
    ),
    _EitherOrder(
        expected=lambda e, normalised, x: _outer(e, normalised, [*x, 1]),
        constant_first=lambda e, normalised, x: _outer(e, normalised, [1, *x]),
        cases=_coefficient_cases,
        mistakes={
            ONE_MISSING: _outer,
            tr("Do not add up the errors. Each output has its own consequent parameters."): (
                lambda e, normalised, x: _outer(e.sum(), normalised, [*x, 1])
            ),
        },
        hints=[
            tr("Every entry is a product of three numbers: an error, an ᾱ, and an input or 1."),
            tr(
                "`np.append(x, 1)` puts a 1 after the inputs. Then use three loops, or "
                "broadcasting."
            ),
        ],
        working=tr(
            "The entry [k, j] is eₖ ᾱⱼ (x₁, …, xₙ, 1). Each `None` below adds an axis, so "
            "that NumPy forms all these products at once."
        ),
        code="""
            def by_coefficient(e, normalised, x):
                return e[:, None, None] * normalised[None, :, None] * np.append(x, 1)""",
        moral=tr(
            "A rule that does not fire has zero derivatives, so it does not change. "
            "Remember that the library stores the constant last."
        ),
    ),
    Example(
        flaw=_rising_flaw,
        mistakes={tr("Both slopes"): [[5, 0], [-20, 400]], tr("does not fall"): [[1, 0], [1, 50]]},
        hints=[
            tr(
                "From 15 to 17 volts, ᾱ₁ falls from 0.731 to 0.269, and ᾱ₂ rises by the "
                "same amount."
            ),
            tr("Give both lines a small slope, and put the second line far below the first."),
        ],
        working=tr(
            "Take y₁ = x + 50 and y₂ = x. At 15 volts, y = 0.731 · 65 + 0.269 · 15 = 51.6. "
            "At 17 volts, y = 0.269 · 67 + 0.731 · 17 = 30.4. Both lines rise, but the "
            "output falls."
        ),
        code="answer = [[1, 50], [1, 0]]",
        moral=tr("The output changes with the rule outputs, and also with the firing strengths."),
    ),
    Value(
        expected=lambda: 3 * 3 * 2 + 2 * 3**3 * 4,
        mistakes={
            tr("Each linear function has three coefficients and also a constant."): lambda: (
                18 + 2 * 3**3 * 3
            ),
            tr("Each output has its own linear function for every rule."): lambda: 18 + 3**3 * 4,
            lesson07.TERMS_NOT_COUNTED: lambda: 2 * 3**3 * 4,
            lesson07.TERMS_COUNTED_TWICE: lambda: 2 * (18 + 3**3 * 4),
        },
        decimals=0,
        hints=[
            tr("Count the antecedent network once. Count one consequent network for each output."),
            tr(
                "There are 9 terms and 27 rules. A linear function of three inputs has 4 "
                "parameters."
            ),
        ],
        working=tr(
            "There are 3 × 3 = 9 terms, with 18 centres and widths. There are 3³ = 27 "
            "rules. Each rule has 4 consequent parameters for each of the 2 outputs, which "
            "gives 216. The total is 18 + 216 = 234."
        ),
        code="answer = 9 * 2 + 2 * 27 * 4",
        moral=tr("More than 90% of the parameters are consequent parameters."),
    ),
    Example(
        flaw=_centres_flaw,
        mistakes={tr("not below 0.8"): [0, 10, 20], tr("three centres"): [0, 13, 17, 20]},
        hints=[
            tr(
                "Put one centre near the peak, and one at 20 volts. Try several places for "
                "the first."
            ),
            tr("The first centre does not have to be at 0. Try to move it towards the knee."),
        ],
        working=tr(
            "At low voltages, the first term is the strongest even if its centre is far "
            "away. So it still covers the straight part, and all three centres can move "
            "towards the knee. The centres 10, 16 and 20 give an RMSE of 0.64."
        ),
        code="answer = [10, 16, 20]",
        moral=tr("You have moved the centres by hand. Gradient descent does this automatically."),
    ),
    Value(
        expected=lambda: np.linalg.lstsq(_DESIGN, _TARGETS)[0],
        mistakes=applied_to(LEAST_SQUARES_MISTAKES, _DESIGN, _TARGETS),
        hints=[
            tr(
                "Each row of the design matrix A holds the normalised firing strengths of "
                "one sample."
            ),
            tr("The normal equations are 1.25 w₁ + 0.25 w₂ = 6 and 0.25 w₁ + 1.25 w₂ = 12."),
        ],
        working=tr(
            "The rows of A are (1, 0), (0.5, 0.5) and (0, 1). So AᵀA has the rows (1.25, "
            "0.25) and (0.25, 1.25), and Aᵀt = (2 + 4, 4 + 8) = (6, 12). Multiply the "
            "first normal equation by 5, and subtract the second: 6 w₁ = 18. So w₁ = 3, "
            "and then w₂ = 9."
        ),
        code="""
            design = np.array([[1, 0], [0.5, 0.5], [0, 1]])
            answer = np.linalg.solve(design.T @ design, design.T @ [2, 8, 8])""",
        moral=tr("Least squares also finds the weights of a standard network with frozen terms."),
    ),
]
