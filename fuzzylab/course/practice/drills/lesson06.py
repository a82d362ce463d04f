"""Drills for lesson 06, Mamdani and Takagi–Sugeno inference."""

import numpy as np

from fuzzylab._validation import tr
from fuzzylab.course.practice.exercises import Drill, Exercise, table, written
from fuzzylab.course.practice.lesson06 import MAMDANI_MISTAKES, STRENGTH_MISTAKES, SUGENO_MISTAKES
from fuzzylab.course.practice.mistakes import wrong_answers


def _firing_strength(random: np.random.Generator) -> Exercise:
    x1, x2 = random.integers(1, 10), random.integers(1, 5)
    weight = random.integers(5, 10) / 10
    first, second = x1 / 10, (5 - x2) / 5
    negated, answer = 1 - second, weight * first * (1 - second)
    a, b, not_b, result = map(written, (first, second, negated, answer))
    return Exercise(
        given={"x1": x1, "x2": x2, "weight": weight},
        question=tr(
            "The term A is a triangle with the corners (0, 10, 20). The term B is a "
            "triangle with the corners (−5, 0, 5). A rule begins with *if x₁ is A and "
            "x₂ is not B*, and has the weight {weight}. AND is the product. Find the "
            "firing strength at x₁ = {x1} and x₂ = {x2}.",
            weight=weight,
            x1=x1,
            x2=x2,
        ),
        answer=answer,
        mistakes=wrong_answers(STRENGTH_MISTAKES, first, second, weight),
        hint=tr(
            "Find the degrees of A and B. Then multiply three numbers: A, 1 − B and the weight."
        ),
        working=tr(
            "The degree of A is {x1}/10 = {a}. The degree of B is (5 − {x2})/5 = {b}, "
            "so the degree of not B is {not_b}. The firing strength is {a} × {not_b} × "
            "{weight} = {result}.",
            x1=x1,
            a=a,
            x2=x2,
            b=b,
            not_b=not_b,
            weight=weight,
            result=result,
        ),
        decimals=3,
    )


def _mamdani(random: np.random.Generator) -> Exercise:
    points = np.arange(5) * random.choice([1, 2, 5, 10])
    alpha = random.choice(np.arange(1, 10), (2, 1), replace=False) / 10
    consequents = np.array([[0.5, 1, 0.5, 0, 0], [0, 0, 0.5, 1, 0.5]])
    clipped = np.minimum(alpha, consequents)
    union = clipped.max(axis=0)
    answer = points @ union / union.sum()
    sets = table(consequents, points, ["1", "2"])
    steps = table([*clipped, union], points, ["1", "2", "μ"])
    first, second = alpha[:, 0]
    top, bottom, result = written(points @ union), written(union.sum()), written(answer, 2)
    return Exercise(
        given={"points": points, "alpha": alpha, "consequents": consequents},
        question=tr(
            "Each row of the table is the consequent of one rule. The headings are the "
            "values of the output y.{sets}Rule 1 has the firing strength {first}, and "
            "rule 2 has {second}. Find the Mamdani output: clip with min, aggregate "
            "with max, and take the centroid.",
            sets=sets,
            first=first,
            second=second,
        ),
        answer=answer,
        mistakes=wrong_answers(MAMDANI_MISTAKES, points, alpha, consequents),
        hint=tr(
            "Clip each row at its strength. Take the maximum of each column. Then find Σyμ/Σμ."
        ),
        working=tr(
            "These are the two clipped sets and their union μ.{steps}The centroid is "
            "Σyμ/Σμ = {top}/{bottom} = {result}.",
            steps=steps,
            top=top,
            bottom=bottom,
            result=result,
        ),
    )


def _sugeno(random: np.random.Generator) -> Exercise:
    x, P = random.integers(1, 6, 2), random.integers(2, 7, (2, 3))
    degrees = random.integers(1, 10, (2, 2)) / 10
    outputs, alpha = P @ [*x, 1], degrees.prod(axis=1)
    answer = alpha @ outputs / alpha.sum()
    x1, x2 = x
    rules, steps = "", ""
    for j, (p1, p2, p0), (a, b), y in zip([1, 2], P, degrees, outputs, strict=True):
        strength = written(a * b)
        rules += tr(
            "\n- Rule {j} has the degrees {a} and {b}. Its output is {p1}x₁ + {p2}x₂ + {p0}.",
            j=j,
            a=a,
            b=b,
            p1=p1,
            p2=p2,
            p0=p0,
        )
        steps += tr(
            "\n- Rule {j} has the firing strength {a} × {b} = {strength}. Its output "
            "is {p1} × {x1} + {p2} × {x2} + {p0} = {y}.",
            j=j,
            a=a,
            b=b,
            strength=strength,
            p1=p1,
            x1=x1,
            p2=p2,
            x2=x2,
            p0=p0,
            y=y,
        )
    top, bottom, result = written(alpha @ outputs), written(alpha.sum()), written(answer, 2)
    return Exercise(
        given={"x": x, "P": P, "degrees": degrees},
        question=tr(
            "A Sugeno system has two rules, and AND is the product. The inputs are x₁ "
            "= {x1} and x₂ = {x2}.\n{rules}\n\nFind the output of the system.",
            x1=x1,
            x2=x2,
            rules=rules,
        ),
        answer=answer,
        mistakes=wrong_answers(SUGENO_MISTAKES, degrees, outputs),
        hint=tr("Find each rule's firing strength α and output y. Then find Σαy/Σα."),
        working=tr(
            "{steps}\n\nThe output is Σαy/Σα = {top}/{bottom} = {result}.",
            steps=steps,
            top=top,
            bottom=bottom,
            result=result,
        ),
    )


DRILLS = [
    Drill("firing_strength", tr("The firing strength of a rule"), _firing_strength),
    Drill("mamdani", tr("Mamdani inference"), _mamdani),
    Drill("sugeno", tr("The output of a Sugeno system"), _sugeno),
]
