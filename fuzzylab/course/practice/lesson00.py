"""Warm-up problems for the start page."""

import numpy as np

import fuzzylab as fl
from fuzzylab._validation import tr
from fuzzylab.course.practice.mistakes import Mistakes, applied_to
from fuzzylab.course.practice.problems import Function, Problem, Value

WARM = fl.Term("warm", "rising_ramp", (15, 25))
#: What each mistake gives for the value x, on a line that rises from 0 at a to 1 at b.
RAMP_MISTAKES: Mistakes = {
    tr("That is the degree of “not warm”. Measure from the start of the line."): lambda x, a, b: (
        (b - x) / (b - a)
    ),
    tr("A membership degree is between 0 and 1. It is not a percentage."): lambda x, a, b: (
        100 * (x - a) / (b - a)
    ),
    tr(
        "The line does not start at 0 °C. First subtract its starting temperature."
    ): lambda x, a, b: x / b,
}

PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: WARM(18),
        mistakes=applied_to(RAMP_MISTAKES, 18, 15, 25),
        hints=[
            tr("The line rises from 0 to 1 over 10 °C. It starts at 15 °C."),
            tr("18 °C is 3 °C above the start. What fraction of 10 °C is that?"),
        ],
        working=tr("The membership degree is (18 − 15)/(25 − 15) = 0.3."),
        code="answer = (18 - 15) / (25 - 15)",
        moral=tr("18 °C is a little warm, and a fuzzy set can say so."),
    ),
    Function(
        expected=WARM,
        cases=lambda: [(20.0,), (30.0,), (10.0,), (np.array([5.0, 15, 17.5, 25, 40]),)],
        mistakes={
            tr("Your line goes below 0 and above 1. Keep it between them."): lambda t: (
                (t - 15) / 10
            ),
            tr("That is an ordinary set. It has only the values 0 and 1."): lambda t: (
                np.greater_equal(t, 20)
            ),
        },
        hints=[
            tr("Between 15 and 25 °C the membership degree is (t − 15)/10."),
            tr("`np.clip(values, 0, 1)` keeps a number, or a whole array, between 0 and 1."),
        ],
        working=tr("Compute the straight line, and clip it to the range from 0 to 1."),
        code="""
            def warmth(t):
                return np.clip((t - 15) / 10, 0, 1)""",
        moral=tr("You have written a membership function. You are ready for lesson 01."),
    ),
]
