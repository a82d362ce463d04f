"""Warm-up problems for the start page."""

import numpy as np

import fuzzylab as fl
from fuzzylab.course.practice.problems import Function, Problem, Value

WARM = fl.Term("warm", "rising_ramp", (15, 25))

PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: WARM(18),
        mistakes={
            "That is the degree to which 18 °C is not warm. The ramp rises.": lambda: 1 - WARM(18),
            "A degree lies between 0 and 1, not between 0 and 100.": lambda: 100 * WARM(18),
            "You divided 18 by 25, but the ramp starts at 15, not at 0.": lambda: 18 / 25,
        },
        hints=[
            "The ramp climbs from 0 to 1 over ten degrees, starting at 15 °C.",
            "18 °C is three of those ten degrees up.",
        ],
        working="The degree is (18 − 15)/(25 − 15) = 0.3.",
        code="answer = (18 - 15) / (25 - 15)",
        moral="18 °C is a little warm, and a fuzzy set can say so.",
    ),
    Function(
        expected=WARM,
        cases=lambda: [(20.0,), (30.0,), (10.0,), (np.array([5.0, 15, 17.5, 25, 40]),)],
        mistakes={
            "Your ramp does not level off. A degree stays between 0 and 1.": lambda t: (
                (t - 15) / 10
            ),
            "That is a crisp set, with no degrees between 0 and 1.": lambda t: np.greater_equal(
                t, 20
            ),
        },
        hints=[
            "Between 15 and 25 °C the degree is (t − 15)/10.",
            "`np.clip(values, 0, 1)` keeps a number, or a whole array, between 0 and 1.",
        ],
        working="Compute the straight line, and clip it to the range from 0 to 1.",
        code="""
            def warmth(t):
                return np.clip((t - 15) / 10, 0, 1)""",
        moral="That is a membership function, and all the NumPy you need to begin.",
    ),
]
