"""Drills for lesson 16, fuzzy control."""

import numpy as np

from fuzzylab._validation import tr
from fuzzylab.course.practice.exercises import Drill, Exercise, table, written
from fuzzylab.course.practice.lesson16 import (
    FORCE_MISTAKES,
    GAIN_MISTAKES,
    NAMES,
    RULE_TABLE,
    VALVE_CHANGE_MISTAKES,
    blended_force,
    degrees_of,
    firing_strengths,
    valve_change,
)
from fuzzylab.course.practice.mistakes import wrong_answers


def _controller_step(random: np.random.Generator) -> Exercise:
    E, DE = random.choice([-1.8, -1.3, -0.7, -0.4, -0.2, 0.2, 0.3, 0.6, 0.8, 1.4, 1.7], 2)
    Ku = random.choice([0.2, 0.5, 2])
    alpha, answer = firing_strengths(E, DE), valve_change(E, DE, Ku)
    steps = ""
    for i, j in np.argwhere(alpha):
        row, column, centre = NAMES[i], NAMES[j], written(RULE_TABLE[i, j])
        a, b, strength = map(written, (degrees_of(E)[i], degrees_of(DE)[j], alpha[i, j]))
        steps += tr(
            "\n- The rule ({row}, {column}) has the firing strength {a} ∧ {b} = "
            "{strength}, and the centre {centre}.",
            row=row,
            column=column,
            a=a,
            b=b,
            strength=strength,
            centre=centre,
        )
    top, bottom = written((alpha * RULE_TABLE).sum()), written(alpha.sum())
    first, second, factor, result = written(E), written(DE), written(Ku), written(answer, 3)
    rules = table(RULE_TABLE[1:-1, 1:-1], NAMES[1:-1], NAMES[1:-1])
    return Exercise(
        given={"E": E, "DE": DE, "Ku": Ku},
        question=tr(
            "The inputs E and DE have the triangular terms NM, NS, ZO, PS and PM, with "
            "peaks at −2, −1, 0, 1 and 2. Each triangle falls to 0 at a distance of 1 "
            "from its peak. The table gives the centre of DU, with E in the rows and "
            "DE in the columns.{rules}Use the minimum for AND, and the centre average. "
            "Find Δu = Ku × DU for E = {first}, DE = {second} and Ku = {factor}.",
            rules=rules,
            first=first,
            second=second,
            factor=factor,
        ),
        answer=answer,
        mistakes=wrong_answers(VALVE_CHANGE_MISTAKES, E, DE, Ku),
        hint=tr("Each input fits two terms, so four rules fire. Find their weighted average."),
        working=tr(
            "{steps}\n\nDU = {top}/{bottom}. Multiply DU by {factor} to get Δu = {result}.",
            steps=steps,
            top=top,
            bottom=bottom,
            factor=factor,
            result=result,
        ),
        decimals=3,
    )


def _pi_gains(random: np.random.Generator) -> Exercise:
    Ke, Kde = int(random.integers(1, 7)), 5 * int(random.integers(2, 9))
    Ku = random.choice([0.02, 0.05, 0.1, 0.2, 0.4])
    Kp, Ki = written(Ku * Kde), written(Ku * Ke)
    return Exercise(
        given={"Ke": Ke, "Kde": Kde, "Ku": Ku},
        question=tr(
            "A fuzzy controller gives DU = E + DE, and its output is the change Δu. "
            "Its scaling factors are Ke = {Ke} for the error, Kde = {Kde} for the "
            "change of error, and Ku = {Ku} for the output. It equals a PI controller. "
            "Give the proportional gain Kp, and then the integral gain Ki.",
            Ke=Ke,
            Kde=Kde,
            Ku=Ku,
        ),
        answer=[Ku * Kde, Ku * Ke],
        mistakes=wrong_answers(GAIN_MISTAKES, Ke, Kde, Ku),
        hint=tr("A PI controller gives Δu = Kp Δe + Ki e."),
        working=tr(
            "Δu = {Ku} × ({Ke} × e + {Kde} × Δe) = {Kp} × Δe + {Ki} × e. "
            "So Kp = {Kp} and Ki = {Ki}.",
            Ku=Ku,
            Ke=Ke,
            Kde=Kde,
            Kp=Kp,
            Ki=Ki,
        ),
    )


def _blend(random: np.random.Generator) -> Exercise:
    angle, gentle, strong = (random.integers([1, 2, 1], [10, 6, 6]) * [9, 1, 10]).tolist()
    first, second = gentle * angle, strong * angle
    answer = blended_force(angle, first, second)
    upright, other, result = written(1 - angle / 90), written(angle / 90), written(answer)
    return Exercise(
        given={"angle": angle, "gentle": gentle, "strong": strong},
        question=tr(
            "A Sugeno controller for a pendulum has two rules. The angle θ is in "
            "degrees. Rule 1 has the firing strength 1 − |θ|/90 and gives the force u "
            "= {gentle}θ. Rule 2 has the firing strength |θ|/90 and gives u = "
            "{strong}θ. Find the force at θ = {angle}.",
            gentle=gentle,
            strong=strong,
            angle=angle,
        ),
        answer=answer,
        mistakes=wrong_answers(FORCE_MISTAKES, angle, first, second),
        hint=tr("Find the force of each rule. Then take their average, weighted by the strengths."),
        working=tr(
            "The firing strengths are {upright} and {other}. The rules give {first} "
            "and {second}. So u = {upright} × {first} + {other} × {second} = {result}.",
            upright=upright,
            other=other,
            first=first,
            second=second,
            result=result,
        ),
        decimals=1,
    )


DRILLS = [
    Drill("controller_step", tr("One step of a fuzzy controller"), _controller_step),
    Drill("pi_gains", tr("From scaling factors to PI gains"), _pi_gains),
    Drill("blend", tr("Mixing two linear controllers"), _blend),
]
