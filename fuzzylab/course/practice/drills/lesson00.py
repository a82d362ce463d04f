"""Drills for the start page."""

import numpy as np

from fuzzylab._validation import tr
from fuzzylab.course.practice.exercises import Drill, Exercise, written
from fuzzylab.course.practice.lesson00 import RAMP_MISTAKES
from fuzzylab.course.practice.mistakes import wrong_answers


def _membership(random: np.random.Generator) -> Exercise:
    a, width = int(random.integers(12, 21)), int(random.choice([5, 10, 20]))
    b, x = a + width, a + int(random.integers(1, width))
    degree = written((x - a) / width)
    return Exercise(
        given={"a": a, "b": b, "x": x},
        question=tr(
            "The membership degree of *warm* rises in a straight line from 0 at {a} °C "
            "to 1 at {b} °C. Find the membership degree of {x} °C.",
            a=a,
            b=b,
            x=x,
        ),
        answer=(x - a) / width,
        mistakes=wrong_answers(RAMP_MISTAKES, x, a, b),
        hint=tr("Divide the distance from the start of the line by the width of the line."),
        working=tr(
            "The membership degree is ({x} − {a})/({b} − {a}) = {degree}.",
            x=x,
            a=a,
            b=b,
            degree=degree,
        ),
    )


def _temperature(random: np.random.Generator) -> Exercise:
    a, width = int(random.integers(12, 21)), int(random.choice([5, 10, 20]))
    b, degree = a + width, int(random.integers(1, 10)) / 10
    x = written(a + degree * width)
    return Exercise(
        given={"a": a, "b": b, "degree": degree},
        question=tr(
            "The membership degree of *warm* rises in a straight line from 0 at {a} °C "
            "to 1 at {b} °C. Which temperature has the membership degree {degree}?",
            a=a,
            b=b,
            degree=degree,
        ),
        answer=a + degree * width,
        mistakes={
            tr("That is the distance from the start of the line. Add the start."): degree * width,
            tr("You measured from the end of the line. Measure from its start."): b
            - degree * width,
        },
        hint=tr("The membership degree says which fraction of the line's width you have covered."),
        working=tr(
            "The temperature is {a} + {degree} × ({b} − {a}) = {x} °C.",
            a=a,
            degree=degree,
            b=b,
            x=x,
        ),
        decimals=1,
    )


def _fan(random: np.random.Generator) -> Exercise:
    tenths, slow, fast = random.integers([1, 1, 6], [10, 5, 11]).tolist()
    warm, cool, slow, fast = tenths / 10, (10 - tenths) / 10, 10 * slow, 10 * fast
    speed = written(cool * slow + warm * fast)
    return Exercise(
        given={"cool": cool, "warm": warm, "slow": slow, "fast": fast},
        question=tr(
            "A fan has two rules. If the room is cool, the speed is {slow}. If the "
            "room is warm, the speed is {fast}. The room is cool to the degree {cool} "
            "and warm to the degree {warm}. Find the speed of the fan, as the weighted "
            "average of the two rules.",
            slow=slow,
            fast=fast,
            cool=cool,
            warm=warm,
        ),
        answer=cool * slow + warm * fast,
        mistakes={
            tr("The two membership degrees are swapped."): warm * slow + cool * fast,
            tr("That is the ordinary average. Use the degrees as weights."): (slow + fast) / 2,
            tr("You used only the stronger rule. Both rules count."): fast if warm > cool else slow,
        },
        hint=tr("Multiply each speed by the membership degree of its rule, and add the results."),
        working=tr(
            "The speed is {cool} × {slow} + {warm} × {fast} = {speed}.",
            cool=cool,
            slow=slow,
            warm=warm,
            fast=fast,
            speed=speed,
        ),
        decimals=0,
    )


DRILLS = [
    Drill("membership", tr("A membership degree"), _membership),
    Drill("temperature", tr("From a degree back to a value"), _temperature),
    Drill("fan", tr("Two rules for a fan"), _fan),
]
