"""Drills for lesson 13, from clusters to models."""

import numpy as np

from fuzzylab._validation import tr
from fuzzylab.course.practice import lesson13
from fuzzylab.course.practice.exercises import Drill, Exercise, written
from fuzzylab.course.practice.mistakes import wrong_answers


def _width(random: np.random.Generator) -> Exercise:
    low, span, radius = random.integers(1, 10), random.integers(4, 21), random.integers(2, 9) / 10
    case = radius, int(low), (high := int(low + span))
    answer = lesson13.radius_width(*case)
    reach, result = written(radius * span), written(answer, 2)
    return Exercise(
        given={"radius": radius, "low": low, "high": high},
        question=tr(
            "An input runs from {low} to {high}. Subtractive clustering with the "
            "radius {radius} gives it terms of the form exp(−(x − c)²/(2σ²)). Find "
            "their width σ.",
            low=low,
            high=high,
            radius=radius,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson13.WIDTH_MISTAKES, *case),
        hint=tr("Multiply the radius by the range of the input. Then divide by √8."),
        working=tr(
            "The range is {high} − {low} = {span}. So σ = {reach}/√8 = {result}.",
            high=high,
            low=low,
            span=span,
            reach=reach,
            result=result,
        ),
    )


def _output(random: np.random.Generator) -> Exercise | None:
    centres, sigma = np.array([0, random.integers(3, 6)]), int(random.integers(2, 4))
    x, constants = random.integers(1, centres[1]), random.integers([1, 6], [6, 13])
    if 2 * x == centres[1]:
        return None
    outputs, squares = np.add(constants, [x, -x]), (x - centres) ** 2
    case = squares, sigma, outputs
    answer, strengths = lesson13.blend(*case), np.exp(-squares / (2 * sigma**2))
    (first, second), (y1, y2), (d1, d2), centre = constants, outputs, squares, centres[1]
    (a1, a2), divisor, result = map(written, strengths), 2 * sigma**2, written(answer, 2)
    return Exercise(
        given={"centres": centres, "sigma": sigma, "constants": constants, "x": x},
        question=tr(
            "Two Sugeno rules have the terms exp(−(x − c)²/(2σ²)), with σ = {sigma}. "
            "Rule 1 has the centre 0 and concludes y = x + {first}. Rule 2 has the "
            "centre {centre} and concludes y = −x + {second}. Find the output at x = "
            "{x}.",
            sigma=sigma,
            first=first,
            centre=centre,
            second=second,
            x=x,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson13.BLEND_MISTAKES, *case),
        hint=tr("Find both firing strengths and both rule outputs. Then take the weighted mean."),
        working=tr(
            "The firing strengths are exp(−{d1}/{divisor}) = {a1} and "
            "exp(−{d2}/{divisor}) = {a2}. The rule outputs are {y1} and {y2}. So y = "
            "({a1} × {y1} + {a2} × {y2})/({a1} + {a2}) = {result}.",
            d1=d1,
            divisor=divisor,
            a1=a1,
            d2=d2,
            a2=a2,
            y1=y1,
            y2=y2,
            result=result,
        ),
    )


def _budget(random: np.random.Generator) -> Exercise:
    n_rows, n_inputs = 50 * int(random.integers(4, 41)), int(random.integers(2, 9))
    answer, allowed = lesson13.most_rules(n_rows, n_inputs), n_rows // 5
    each = 3 * n_inputs + 1
    quotient = written(allowed / each, 2)
    return Exercise(
        given={"n_rows": n_rows, "n_inputs": n_inputs},
        question=tr(
            "You have {n_rows} training rows with {n_inputs} inputs. You want at least "
            "5 rows per parameter. Each rule has its own Gaussian terms and a linear "
            "consequent. What is the largest number of rules that you can use?",
            n_rows=n_rows,
            n_inputs=n_inputs,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson13.SIZE_MISTAKES, n_rows, n_inputs),
        hint=tr(
            "For each input, a rule has a centre, a width and a coefficient. Add its constant."
        ),
        working=tr(
            "You can use {n_rows}/5 = {allowed} parameters. A rule has 3 × {n_inputs} "
            "+ 1 = {each} parameters. {allowed}/{each} = {quotient}, so the answer is "
            "{answer}.",
            n_rows=n_rows,
            allowed=allowed,
            n_inputs=n_inputs,
            each=each,
            quotient=quotient,
            answer=answer,
        ),
        decimals=0,
    )


DRILLS = [
    Drill("width", tr("The width of a term from a radius"), _width),
    Drill("output", tr("The output of two cluster rules"), _output),
    Drill("size", tr("The number of rules for a table"), _budget),
]
