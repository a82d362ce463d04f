"""Drills for lesson 08, the Takagi–Sugeno network."""

from typing import Any

import numpy as np

from fuzzylab._validation import tr
from fuzzylab.course.practice import lesson07, lesson08
from fuzzylab.course.practice.drills.lesson07 import (
    draw_strengths,
    error_step,
    factor,
    forward_steps,
)
from fuzzylab.course.practice.exercises import Drill, Exercise, table, written
from fuzzylab.course.practice.mistakes import wrong_answers


def _two_rules(random: np.random.Generator) -> tuple[dict[str, Any], str, str]:
    """A network with two rules and one sample: the numbers, their description, the forward pass."""
    alpha, x = draw_strengths(random), int(random.integers(2, 6))
    slopes = random.choice([-3, -2, -1, 1, 2, 3, 4], 2, replace=False)
    P = np.column_stack([slopes, random.integers(1, 10, 2)])
    parameters = table(P, [tr("slope pⱼ₁"), tr("constant pⱼ₀")], [tr("rule 1"), tr("rule 2")])
    strengths, rule_outputs = written(alpha), P @ [x, 1]
    text = tr(
        "A Takagi–Sugeno network has one input x and two rules. Rule j concludes yⱼ = "
        "pⱼ₁x + pⱼ₀, with these parameters:{parameters}For a sample with x = {x}, the "
        "firing strengths are {strengths}.",
        parameters=parameters,
        x=x,
        strengths=strengths,
    )
    steps = "".join(
        f"- y{j} = {factor(slope)} × {x} + {constant} = {written(output)}\n"
        for j, (slope, constant), output in zip("₁₂", P, rule_outputs, strict=True)
    )
    return {"alpha": alpha, "P": P, "x": x}, text, steps + forward_steps(alpha, rule_outputs)


def _output(random: np.random.Generator) -> Exercise:
    given, network, steps = _two_rules(random)
    alpha, P, x = given.values()
    return Exercise(
        given=given,
        question=tr("{network} Find the output y of the network.", network=network),
        answer=alpha @ P @ [x, 1] / alpha.sum(),
        mistakes=wrong_answers(lesson08.OUTPUT_MISTAKES, alpha, P, x),
        hint=tr(
            "Find the rule outputs yⱼ and the normalised firing strengths ᾱⱼ. Then y = Σ ᾱⱼyⱼ."
        ),
        working=steps,
    )


def _consequent_gradient(random: np.random.Generator) -> Exercise:
    given, network, steps = _two_rules(random)
    alpha, P, x = given.values()
    normalised, e = alpha / alpha.sum(), int(random.choice([-4, -3, -2, 2, 3, 4]))
    y = normalised @ P @ [x, 1]
    t, inputs = round(y - e, 2), np.array([x, 1])
    answer = e * normalised[0] * inputs
    target, error, first = written(t), factor(e), written(normalised[0])
    by_slope, by_constant = map(written, answer)
    return Exercise(
        given={**given, "t": t},
        question=tr(
            "{network} The target is t = {target}, and the loss function is E = ½(y − "
            "t)². Give the two derivatives for rule 1: ∂E/∂p₁₁ and then ∂E/∂p₁₀.",
            network=network,
            target=target,
        ),
        answer=answer,
        mistakes={
            lesson07.WRONG_SIGN: -answer,
            lesson07.STRENGTHS_AS_FACTOR: e * alpha[0] * inputs,
            tr("You left out the factor ᾱ₁. A change in y₁ changes y only ᾱ₁ times as much."): (
                e * inputs
            ),
            tr("The order is wrong. Give the derivative for the constant last."): answer[::-1],
        },
        hint=tr("Find y and e = y − t. The two derivatives are e ᾱ₁ x and e ᾱ₁."),
        working=(
            f"{steps}{error_step(y, t)}"
            f"- ∂E/∂p₁₁ = e ᾱ₁ x = {error} × {first} × {x} = {by_slope}\n"
            f"- ∂E/∂p₁₀ = e ᾱ₁ = {error} × {first} = {by_constant}"
        ),
    )


def _design_row(random: np.random.Generator) -> Exercise:
    alpha, x = draw_strengths(random), int(random.integers(2, 13))
    normalised = alpha / alpha.sum()
    answer = np.outer(normalised, [x, 1]).ravel()
    strengths, total, row = written(alpha), written(alpha.sum()), written(answer)
    first, second = map(written, normalised)
    return Exercise(
        given={"alpha": alpha, "x": x},
        question=tr(
            "A Takagi–Sugeno network has one input x and two rules. Rule j concludes "
            "yⱼ = pⱼ₁x + pⱼ₀. We want to find (p₁₁, p₁₀, p₂₁, p₂₀) by least squares. "
            "One sample has x = {x} and the firing strengths {strengths}. Give its row "
            "of the design matrix.",
            x=x,
            strengths=strengths,
        ),
        answer=answer,
        mistakes={
            lesson07.NOT_NORMALISED: np.outer(alpha, [x, 1]).ravel(),
            tr("The order is wrong. For each rule, the entry for the constant comes last."): (
                np.outer(normalised, [1, x]).ravel()
            ),
            tr("The constants are also multiplied by ᾱⱼ, so their entries are ᾱⱼ and not 1."): (
                np.array([answer[0], 1, answer[2], 1])
            ),
        },
        hint=tr("Expand y = ᾱ₁(p₁₁x + p₁₀) + ᾱ₂(p₂₁x + p₂₀). Which number multiplies each p?"),
        working=tr(
            "- Divide the firing strengths by their sum, {total}: ᾱ₁ = {first}, ᾱ₂ = "
            "{second}.\n- The row is (ᾱ₁x, ᾱ₁, ᾱ₂x, ᾱ₂).\n- ({first} × {x}, {first}, "
            "{second} × {x}, {second}) = {row}",
            total=total,
            first=first,
            second=second,
            x=x,
            row=row,
        ),
    )


def _least_squares(random: np.random.Generator) -> Exercise | None:
    x, t = np.sort(random.choice(5, 3, replace=False)), random.integers(1, 10, 3)
    A = np.column_stack([x, np.ones(3, int)])
    ((squares, total), _), (products, targets) = A.T @ A, A.T @ t
    answer = np.linalg.solve(A.T @ A, A.T @ t)
    if not np.allclose(answer, answer.round(2)):
        return None
    samples = table(np.column_stack([x, t]), [tr("input x"), tr("target t")])
    left, right = 3 * squares - total**2, written(3 * products - total * targets)
    slope, constant, in_product = written(answer[0]), written(answer[1]), factor(answer[0])
    return Exercise(
        given={"x": x, "t": t},
        question=tr(
            "Fit the line y = p₁x + p₀ to these three samples by least "
            "squares:{samples}Give p₁ and then p₀.",
            samples=samples,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson08.LEAST_SQUARES_MISTAKES, A, t),
        hint=tr(
            "Each row of the design matrix A is (x, 1). Solve the normal equations AᵀA p = Aᵀt."
        ),
        working=tr(
            "This is the design matrix A:{A}- AᵀA has the rows (Σx², Σx) = ({squares}, "
            "{total}) and (Σx, 3) = ({total}, 3).\n- Aᵀt = (Σxt, Σt) = ({products}, "
            "{targets})\n- The normal equations are {squares}p₁ + {total}p₀ = "
            "{products} and {total}p₁ + 3p₀ = {targets}.\n- Multiply the first by 3 "
            "and the second by {total}, and subtract: {left}p₁ = {right}. So p₁ = "
            "{slope}.\n- The second equation gives p₀ = ({targets} − {total} × "
            "{in_product})/3 = {constant}.",
            A=table(A, ["x", "1"]),
            squares=squares,
            total=total,
            products=products,
            targets=targets,
            left=left,
            right=right,
            slope=slope,
            in_product=in_product,
            constant=constant,
        ),
    )


DRILLS = [
    Drill("output", tr("The output of a Takagi–Sugeno network"), _output),
    Drill(
        "consequent_gradient", tr("The derivatives for a linear consequent"), _consequent_gradient
    ),
    Drill("design_row", tr("One row of the design matrix"), _design_row),
    Drill("least_squares", tr("A line by least squares"), _least_squares),
]
