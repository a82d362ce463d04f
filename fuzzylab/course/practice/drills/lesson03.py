"""Drills for lesson 03, similarity and dynamic clustering."""

import itertools
from typing import Any

import numpy as np

import fuzzylab as fl
from fuzzylab._validation import tr
from fuzzylab.course.practice import lesson03
from fuzzylab.course.practice.exercises import Drill, Exercise, table, written
from fuzzylab.course.practice.mistakes import wrong_answers


def random_similarity(random: np.random.Generator, size: int, steps: int) -> Any:
    """A similarity matrix whose pairs all have different multiples of 1/steps."""
    R, above = np.zeros((size, size)), np.triu_indices(size, 1)
    R[above] = random.choice(np.arange(1, steps), len(above[0]), replace=False) / steps
    return R + R.T + np.eye(size)


def written_sum(values: Any) -> str:
    """A sum with its result, such as "1 + 2 = 3"."""
    return " + ".join(map(written, values)) + " = " + written(np.sum(values))


def _min_max(random: np.random.Generator) -> Exercise:
    X = np.column_stack([unit * (random.choice(12, 3, replace=False) + 1) for unit in (1, 10)])
    low, width = X.min(axis=0), np.ptp(X, axis=0)
    answer, steps = (X - low) / width, ""
    for k in range(2):
        number, minimum, size, result = k + 1, low[k], width[k], written(answer[:, k], 2)
        fractions = ", ".join(f"({x} − {minimum})/{size}" for x in X[:, k])
        steps += tr(
            "\n- Column {number} has the minimum {minimum} and the range {size}. We "
            "compute {fractions}, and we get {result}.",
            number=number,
            minimum=minimum,
            size=size,
            fractions=fractions,
            result=result,
        )
    shown = table(X, ["x₁", "x₂"], ["A", "B", "C"])
    return Exercise(
        given={"X": X},
        question=tr("Apply min-max scaling to this table.{shown}", shown=shown),
        answer=answer,
        mistakes=wrong_answers(lesson03.MIN_MAX_MISTAKES, X),
        hint=tr("In each column, subtract the minimum. Then divide by the range, max − min."),
        working=tr("Each value x becomes (x − min)/(max − min).\n{steps}", steps=steps),
    )


def _arithmetic_min(random: np.random.Generator) -> Exercise:
    rows = random.integers(1, 11, (2, 3)) / 10
    a, b = map(written, rows)
    smaller, first, second = map(written_sum, [rows.min(axis=0), *rows])
    overlap, mean = rows.min(axis=0).sum(), rows.sum() / 2
    top, bottom, result = written(overlap), written(mean), written(overlap / mean, 2)
    return Exercise(
        given={"rows": rows},
        question=tr(
            "Find the arithmetic-mean-min similarity of the scaled rows {a} and {b}.", a=a, b=b
        ),
        answer=overlap / mean,
        mistakes=wrong_answers(lesson03.ARITHMETIC_MIN_MISTAKES, rows),
        hint=tr("Divide the sum of the smaller values by the mean of the two row sums."),
        working=tr(
            "The smaller values add up to {smaller}. The row sums are {first} and "
            "{second}. Their mean is {bottom}. So the similarity is {top}/{bottom} = "
            "{result}.",
            smaller=smaller,
            first=first,
            second=second,
            bottom=bottom,
            top=top,
            result=result,
        ),
    )


def _closure(random: np.random.Generator) -> Exercise:
    R, above = random_similarity(random, 4, 10), np.triu_indices(4, 1)
    answer, steps = [], ""
    for i, j in itertools.combinations(range(4), 2):
        chain = np.array(fl.strongest_chain(R, i, j))
        links = R[chain[:-1], chain[1:]]
        answer.append(links.min())
        name, path = f"t{'₁₂₃₄'[i]}{'₁₂₃₄'[j]}", "–".join(str(k + 1) for k in chain)
        strength = " ∧ ".join(map(written, links))
        if len(links) > 1:
            strength += " = " + written(links.min())
        steps += tr(
            "\n- The chain {path} gives {name} = {strength}.",
            path=path,
            name=name,
            strength=strength,
        )
    mistakes, shown = wrong_answers(lesson03.CLOSURE_MISTAKES, R), table(R)
    return Exercise(
        given={"R": R},
        question=tr(
            "Find the transitive closure t(R) of this similarity matrix R.{shown}Give "
            "the six entries above the diagonal, in the order t₁₂, t₁₃, t₁₄, t₂₃, t₂₄, "
            "t₃₄.",
            shown=shown,
        ),
        answer=np.array(answer),
        mistakes={message: matrix[above] for message, matrix in mistakes.items()},
        hint=tr("Square R by max-min composition until nothing changes, or draw the maximum tree."),
        working=tr(
            "Each entry is the strength of the strongest chain for that pair.\n{steps}", steps=steps
        ),
    )


def _f_statistic(random: np.random.Generator) -> Exercise | None:
    values = np.sort(random.choice(15, 6, replace=False) + 1).reshape(2, 3)
    if (values.sum(axis=1) % 3).any():  # whole class means keep the arithmetic short
        return None
    means, mean = values.mean(axis=1), values.mean()
    squares = (values - means[:, None]).ravel() ** 2
    between, within = 3 * ((means - mean) ** 2).sum(), squares.sum()
    answer = between / (within / 4)
    first, second = map(written, values)
    low, high, middle, top, bottom = map(written, [*means, mean, between, within])
    terms, result = written_sum(squares), written(answer, 2)
    return Exercise(
        given={"values": values},
        question=tr(
            "Six objects have one feature. One class has the values {first}, and the "
            "other class has the values {second}. Find the F statistic of this "
            "partition. Do not scale.",
            first=first,
            second=second,
        ),
        answer=answer,
        mistakes={
            tr("Divide each variation by its degrees of freedom, K − 1 or N − K."): between
            / within,
            tr("In the variation between classes, count each class once for each member."): answer
            / 3,
            tr("The variation within classes has N − K degrees of freedom, not N − 1."): answer
            * 5
            / 4,
        },
        hint=tr("For N objects in K classes, F = [between/(K − 1)] / [within/(N − K)]."),
        working=tr(
            "The class means are {low} and {high}. The mean of all values is "
            "{middle}.\n\n- The variation between classes is 3 × ({low} − {middle})² + "
            "3 × ({high} − {middle})² = {top}.\n- The variation within classes adds "
            "the squared differences from the class means: {terms}.\n- The degrees of "
            "freedom are 2 − 1 = 1 and 6 − 2 = 4. So F = ({top}/1) / ({bottom}/4) = "
            "{result}.",
            low=low,
            high=high,
            middle=middle,
            top=top,
            terms=terms,
            bottom=bottom,
            result=result,
        ),
    )


DRILLS = [
    Drill("min_max", tr("Min-max scaling"), _min_max),
    Drill("arithmetic_min", tr("Arithmetic-mean-min similarity"), _arithmetic_min),
    Drill("closure", tr("Transitive closure"), _closure),
    Drill("f_statistic", tr("The F statistic"), _f_statistic),
]
