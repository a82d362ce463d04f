"""Drills for lesson 07, the standard fuzzy neural network."""

from typing import Any

import numpy as np

from fuzzylab._validation import tr
from fuzzylab.course.practice import lesson07
from fuzzylab.course.practice.exercises import Drill, Exercise, table, written
from fuzzylab.course.practice.mistakes import wrong_answers


def draw_strengths(random: np.random.Generator) -> Any:
    """Two firing strengths whose normalised values are easy to compute with."""
    first = random.choice([0.2, 0.25, 0.4, 0.6, 0.75, 0.8])
    return (np.array([first, 1 - first]) * random.choice([0.4, 0.8, 1.2])).round(2)


def factor(value: float) -> str:
    """A number as a factor of a product: in brackets if it is negative."""
    return f"({written(value)})" if value < 0 else written(value)


def forward_steps(alpha: Any, conclusions: Any) -> str:
    """Layers 4 and 5 of a network with two rules, as items of a list."""
    total, normalised = written(alpha.sum()), alpha / alpha.sum()
    a1, a2, n1, n2 = map(written, [*alpha, *normalised])
    w1, w2 = map(factor, conclusions)
    y = written(normalised @ conclusions)
    return tr(
        "- The normalised firing strengths are {a1}/{total} = {n1} and {a2}/{total} = "
        "{n2}.\n- The output is y = {n1} × {w1} + {n2} × {w2} = {y}.\n",
        a1=a1,
        total=total,
        n1=n1,
        a2=a2,
        n2=n2,
        w1=w1,
        w2=w2,
        y=y,
    )


def error_step(y: float, t: float) -> str:
    """The error, as an item of a list."""
    output, target, e = written(y), factor(t), written(y - t)
    return tr(
        "- The error is e = y − t = {output} − {target} = {e}.\n", output=output, target=target, e=e
    )


def _forward_pass(random: np.random.Generator) -> Exercise:
    first, second = random.choice(np.arange(1, 10), (2, 2), replace=False) / 10
    w = random.choice(np.arange(1, 21), 4, replace=False)
    alpha = np.minimum.outer(first, second).ravel()
    answer = alpha @ w / alpha.sum()
    degrees = table([[*first, *second]], ["A₁", "A₂", "B₁", "B₂"], [tr("membership degree")])
    weights = table(
        [w], [tr("A₁ and B₁"), tr("A₁ and B₂"), tr("A₂ and B₁"), tr("A₂ and B₂")], [tr("weight w")]
    )
    strengths, total, y = written(alpha), written(alpha.sum()), written(answer, 2)
    products = " + ".join(f"{a} × {b}" for a, b in zip(alpha, w, strict=True))
    return Exercise(
        given={"first": first, "second": second, "w": w},
        question=tr(
            "A standard fuzzy neural network has the terms A₁ and A₂ for its first "
            "input, and B₁ and B₂ for its second input. One sample has these "
            "membership degrees:{degrees}The four rules have these "
            "weights:{weights}Use min for AND, and find the output y.",
            degrees=degrees,
            weights=weights,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson07.OUTPUT_MISTAKES, first, second, w.reshape(2, 2)),
        hint=tr("Find the four firing strengths αⱼ. Then y = Σ αⱼwⱼ / Σ αⱼ."),
        working=tr(
            "- The smaller membership degree of each rule gives α = {strengths}.\n- "
            "The sum of the firing strengths is {total}.\n- The output is y = "
            "({products}) / {total} = {y}.",
            strengths=strengths,
            total=total,
            products=products,
            y=y,
        ),
    )


def _two_rules(random: np.random.Generator) -> tuple[dict[str, Any], float, str]:
    """A network with two rules and one sample: the numbers, the output, and their description."""
    alpha, w = draw_strengths(random), 5 * random.choice(np.arange(1, 7), 2, replace=False)
    y = alpha @ w / alpha.sum()
    t = round(y + random.choice([-4, -3, -2, 2, 3, 4]), 2)
    weights, strengths, target = written(w), written(alpha), written(t)
    text = tr(
        "A standard fuzzy neural network has two rules, with the weights {weights}. "
        "For one sample, the firing strengths are {strengths} and the target is t = "
        "{target}. The loss function is E = ½(y − t)².",
        weights=weights,
        strengths=strengths,
        target=target,
    )
    return {"alpha": alpha, "w": w, "t": t}, y, text


def _weight_step(random: np.random.Generator) -> Exercise:
    given, y, network = _two_rules(random)
    alpha, w, t = given.values()
    rate, normalised = float(random.choice([0.2, 0.4, 0.5])), alpha / alpha.sum()
    answer = w - rate * (y - t) * normalised
    steps = "".join(
        f"- w{j} ← {old} − {rate} × {factor(y - t)} × {written(n)} = {written(new)}\n"
        for j, old, n, new in zip("₁₂", w, normalised, answer, strict=True)
    )
    return Exercise(
        given={**given, "rate": rate},
        question=tr(
            "{network} Give the two weights after one step of gradient descent with "
            "the learning rate η = {rate}.",
            network=network,
            rate=rate,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson07.STEP_MISTAKES, w, alpha, t, rate),
        hint=tr("Find ᾱⱼ, then y, then e = y − t. Subtract η e ᾱⱼ from the weight wⱼ."),
        working=forward_steps(alpha, w) + error_step(y, t) + steps,
    )


def _error_terms(random: np.random.Generator) -> Exercise:
    given, y, network = _two_rules(random)
    alpha, w, t = given.values()
    e, normalised = y - t, alpha / alpha.sum()
    answer = e * normalised * (w - y)
    steps = "".join(
        f"- δ{j} = {factor(e)} × {written(n)} × ({weight} − {written(y)}) = {written(delta)}\n"
        for j, weight, n, delta in zip("₁₂", w, normalised, answer, strict=True)
    )
    return Exercise(
        given=given,
        question=tr(
            "{network} Give the error terms δ₁ and δ₂ of the rules, where δⱼ = αⱼ ∂E/∂αⱼ.",
            network=network,
        ),
        answer=answer,
        mistakes={
            lesson07.WRONG_SIGN: -answer,
            lesson07.OUTPUT_NOT_SUBTRACTED: e * normalised * w,
            lesson07.STRENGTHS_AS_FACTOR: e * alpha * (w - y),
        },
        hint=tr("Use δⱼ = e ᾱⱼ (wⱼ − y), with e = y − t. The two error terms must add up to 0."),
        working=forward_steps(alpha, w) + error_step(y, t) + steps,
    )


def _term_gradient(random: np.random.Generator) -> Exercise:
    c, sigma = int(random.integers(4, 10)), int(random.choice([2, 4, 5]))
    distance = int(random.choice([-4, -3, -2, 2, 3, 4]))
    x, deltas = c + distance, random.choice([-6, -4, -3, -2, 2, 3, 5, 8], 2, replace=False)
    total, by_exponent = deltas.sum(), np.array([distance / sigma**2, distance**2 / sigma**3])
    answer = total * by_exponent
    both, of_term, difference = written(deltas), factor(total), factor(distance)
    first, second = map(factor, deltas)
    by_centre, by_width = map(written, answer)
    return Exercise(
        given={"x": x, "c": c, "sigma": sigma, "deltas": deltas},
        question=tr(
            "A term is the Gaussian μ = exp(−(x − c)²/(2σ²)), with c = {c} and σ = "
            "{sigma}. Two rules use this term, with the product for AND. For a sample "
            "with x = {x}, their error terms δⱼ = αⱼ ∂E/∂αⱼ are {both}. Give ∂E/∂c and "
            "then ∂E/∂σ.",
            c=c,
            sigma=sigma,
            x=x,
            both=both,
        ),
        answer=answer,
        mistakes={
            tr("The sign of ∂E/∂c is wrong. Its formula has x − c, not c − x."): answer * [-1, 1],
            tr("Divide both numbers by 2. The 2 in 2σ² cancels the 2 from the square."): (
                2 * answer
            ),
            tr("You used only the first rule. Add the error terms of both rules."): (
                deltas[0] * by_exponent
            ),
            tr("For the width, divide by σ³, not by σ²."): answer * [1, sigma],
        },
        hint=tr("Add the two error terms. Multiply the sum by (x − c)/σ², and by (x − c)²/σ³."),
        working=tr(
            "- The error term of the Gaussian is δ = {first} + {second} = {total}.\n- "
            "x − c = {x} − {c} = {distance}\n- ∂E/∂c = δ (x − c)/σ² = {of_term} × "
            "{difference} / {sigma}² = {by_centre}\n- ∂E/∂σ = δ (x − c)²/σ³ = "
            "{of_term} × {difference}² / {sigma}³ = {by_width}",
            first=first,
            second=second,
            total=written(total),
            x=x,
            c=c,
            distance=written(distance),
            of_term=of_term,
            difference=difference,
            sigma=sigma,
            by_centre=by_centre,
            by_width=by_width,
        ),
    )


DRILLS = [
    Drill("forward_pass", tr("The forward pass with min"), _forward_pass),
    Drill("weight_step", tr("One step of gradient descent for the weights"), _weight_step),
    Drill("error_terms", tr("The error terms of the rules"), _error_terms),
    Drill("term_gradient", tr("The derivatives for a centre and a width"), _term_gradient),
]
