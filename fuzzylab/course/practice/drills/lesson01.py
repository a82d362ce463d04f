"""Drills for lesson 01, fuzzy sets and fuzzy matrices."""

from functools import partial

import numpy as np

from fuzzylab._validation import tr
from fuzzylab.course.practice import lesson01
from fuzzylab.course.practice.exercises import Drill, Exercise, table, written
from fuzzylab.course.practice.mistakes import wrong_answers


def _membership(random: np.random.Generator) -> Exercise:
    start, width = int(random.integers(4, 13)), int(random.choice([5, 10]))
    end = start + width
    inside = np.sort(random.choice(np.arange(start + 1, end), 2, replace=False))
    x = np.array([start - random.integers(1, 4), *inside, end + random.integers(1, 4)])
    answer = np.clip((end - x) / width, 0, 1)
    below, first, second, above = x
    first_degree, second_degree = map(written, answer[1:3])
    return Exercise(
        given={"x": x, "start": start, "end": end},
        question=tr(
            "The fuzzy set *cool* has the degree 1 up to {start} °C. Then the degree "
            "falls in a straight line, and it is 0 at {end} °C and above. Give the "
            "degrees at {below}, {first}, {second} and {above} °C.",
            start=start,
            end=end,
            below=below,
            first=first,
            second=second,
            above=above,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson01.FALLING_LINE_MISTAKES, x, start, end),
        hint=tr(
            "Between {start} and {end} °C, the degree is ({end} − x)/({end} − {start}).",
            start=start,
            end=end,
        ),
        working=tr(
            "- {below} °C is below {start} °C, so the degree is 1.\n- At {first} °C, "
            "the degree is ({end} − {first})/{width} = {first_degree}.\n- At {second} "
            "°C, the degree is ({end} − {second})/{width} = {second_degree}.\n- "
            "{above} °C is above {end} °C, so the degree is 0.",
            below=below,
            start=start,
            first=first,
            end=end,
            width=width,
            first_degree=first_degree,
            second=second,
            second_degree=second_degree,
            above=above,
        ),
        decimals=1,
    )


def _and_not(random: np.random.Generator) -> Exercise:
    A, B = random.integers(0, 11, (2, 4)) / 10
    answer = np.minimum(A, 1 - B)
    first, second, complement, result = map(written, [A, B, 1 - B, answer])
    return Exercise(
        given={"A": A, "B": B},
        question=tr(
            "Two fuzzy sets are A = {first} and B = {second}. Give the four membership "
            "degrees of 'A and not B', which is A ∩ Bᶜ.",
            first=first,
            second=second,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson01.AND_NOT_MISTAKES, A, B),
        hint=tr("First subtract each degree of B from 1. Then take the minimum with A."),
        working=tr(
            "'Not B' is {complement}. So 'A and not B' is {first} ∧ {complement} = {result}.",
            complement=complement,
            first=first,
            result=result,
        ),
        decimals=1,
    )


def _cut(random: np.random.Generator) -> Exercise:
    A = random.choice(11, 5, replace=False) / 10
    level = random.choice(np.sort(A)[1:-1])
    answer = 1.0 * (level <= A)
    degrees, kept, result, at = map(written, [A, A[level <= A], answer, level])
    return Exercise(
        given={"A": A, "level": level},
        question=tr(
            "Give the λ-cut of the fuzzy set {degrees} at λ = {at}, as five numbers, each 0 or 1.",
            degrees=degrees,
            at=at,
        ),
        answer=answer,
        mistakes={
            tr("That is the strong cut. An element with the degree λ is in the λ-cut."): (
                1.0 * (level < A)
            ),
            tr("You kept the small degrees. The cut keeps the degrees of at least λ."): (
                1.0 * (level >= A)
            ),
            tr("A cut is a crisp set. Write 1 for each element that is in the cut."): A * answer,
        },
        hint=tr("Write 1 where the degree is at least λ. Write 0 everywhere else."),
        working=tr(
            "The degrees {kept} are at least {at}. So the cut is {result}.",
            kept=kept,
            at=at,
            result=result,
        ),
        decimals=1,
    )


def _composition(random: np.random.Generator, product: bool = False) -> Exercise:
    A, B = random.integers(1, 10, (2, 2, 2)) / 10
    strength: np.ufunc
    if product:
        strength, sign, mistakes = np.multiply, "×", lesson01.PRODUCT_MISTAKES
        task = tr("Find the max-product composition C of the fuzzy matrices A and B.")
        hint = tr("Pair row i of A with column j of B. Multiply each pair, then take the maximum.")
    else:
        strength, sign, mistakes = np.minimum, "∧", lesson01.COMPOSITION_MISTAKES
        task = tr("Find the max-min composition C = A ∘ B.")
        hint = tr("Pair row i of A with column j of B. Take each pair's minimum, then the maximum.")
    paths = strength(A[:, :, None], B)  # paths[i, k, j] joins A[i, k] and B[k, j]
    answer = paths.max(axis=1)
    steps = "".join(
        f"\n- c{'₁₂'[i]}{'₁₂'[j]} = ({A[i, 0]} {sign} {B[0, j]}) ∨ ({A[i, 1]} {sign} {B[1, j]})"
        f" = {written(paths[i, 0, j])} ∨ {written(paths[i, 1, j])} = {written(answer[i, j])}"
        for i, j in np.ndindex(2, 2)
    )
    first, second = table(A), table(B)
    return Exercise(
        given={"A": A, "B": B},
        question=tr(
            "{task} This is A:{first}This is B:{second}",
            task=task,
            first=first,
            second=second,
        ),
        answer=answer,
        mistakes=wrong_answers(mistakes, A, B),
        hint=hint,
        working=tr("Each entry cᵢⱼ comes from row i of A and column j of B.\n{steps}", steps=steps),
        decimals=2 if product else 1,
    )


DRILLS = [
    Drill("membership", tr("Membership degrees on a line"), _membership),
    Drill("and_not", tr("Intersection and complement"), _and_not),
    Drill("cut", tr("The λ-cut"), _cut),
    Drill("composition", tr("Max-min composition"), _composition),
    Drill("max_product", tr("Max-product composition"), partial(_composition, product=True)),
]
