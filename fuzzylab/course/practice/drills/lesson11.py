"""Drills for lesson 11, fuzzy c-means."""

import numpy as np

from fuzzylab._validation import tr
from fuzzylab.course.practice import lesson11
from fuzzylab.course.practice.exercises import Drill, Exercise, table, written
from fuzzylab.course.practice.mistakes import wrong_answers


def _memberships(random: np.random.Generator) -> Exercise | None:
    point, centres = random.integers(0, 6, 2), random.integers(0, 6, (2, 2))
    differences = abs(centres - point)
    squares = (differences**2).sum(axis=1)
    if not squares.all():
        return None
    answer = 1 / squares / np.sum(1 / squares)
    x, first, second = map(written, [point, *centres])
    steps = "".join(
        tr(
            "- For centre {i}, d² = {a}² + {b}² = {square}, so 1/d² = {inverse}.\n",
            i=i,
            a=a,
            b=b,
            square=square,
            inverse=written(1 / square),
        )
        for i, (a, b), square in zip([1, 2], differences, squares, strict=True)
    )
    total, degrees = written(np.sum(1 / squares)), written(answer, 2)
    return Exercise(
        given={"point": point, "centres": centres},
        question=tr(
            "Fuzzy c-means has the fuzzifier m = 2. Centre 1 is at {first}, and centre "
            "2 is at {second}. Find the membership degrees of the point {x} in cluster "
            "1 and in cluster 2.",
            first=first,
            second=second,
            x=x,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson11.MEMBERSHIP_MISTAKES, squares),
        hint=tr(
            "Compute 1/d² for each centre. Then divide each value by the sum of the two values."
        ),
        working=tr(
            "{steps}\nDivide each value of 1/d² by their sum, {total}. This gives {degrees}.",
            steps=steps,
            total=total,
            degrees=degrees,
        ),
    )


def _centre(random: np.random.Generator) -> Exercise:
    x, u = np.sort(random.choice(11, 3, replace=False)), random.integers(1, 11, 3) / 10
    m = int(random.integers(2, 4))
    mistakes = lesson11.CUBED_CENTRE_MISTAKES if m == 3 else lesson11.CENTRE_MISTAKES
    answer = u**m @ x / np.sum(u**m)
    points, degrees, weights = written(x), written(u), written(u**m)
    terms = " + ".join(f"{written(w)} × {position}" for w, position in zip(u**m, x, strict=True))
    top, bottom, centre = written(u**m @ x), written(np.sum(u**m)), written(answer, 2)
    return Exercise(
        given={"x": x, "u": u, "m": m},
        question=tr(
            "Three points on a line are at {points}. Their membership degrees in one "
            "cluster are {degrees}. Find the centre of this cluster in fuzzy c-means "
            "with m = {m}.",
            points=points,
            degrees=degrees,
            m=m,
        ),
        answer=answer,
        mistakes=wrong_answers(mistakes, x, u, m),
        hint=tr("The centre is a weighted mean of the points. The weights are uᵐ."),
        working=tr(
            "- The weights uᵐ are {weights}. Their sum is {bottom}.\n- The weighted "
            "sum of the points is {terms} = {top}.\n- The centre is {top} / {bottom} = "
            "{centre}.",
            weights=weights,
            bottom=bottom,
            terms=terms,
            top=top,
            centre=centre,
        ),
    )


def _xie_beni(random: np.random.Generator) -> Exercise:
    x, v = (np.sort(random.choice(10, size, replace=False)) for size in (3, 2))
    tenths = np.sort(random.integers(1, 10, 3))[::-1]
    U, squares = np.column_stack([tenths, 10 - tenths]) / 10, (x[:, None] - v) ** 2
    losses, gap = (U**2 * squares).sum(axis=1), v[1] - v[0]
    answer = losses.sum() / (3 * gap**2)
    degrees = table(
        U,
        [tr("cluster 1"), tr("cluster 2")],
        [tr("point at {position}", position=position) for position in x],
    )
    steps = "".join(
        tr(
            "- The point at {position} adds {u1}² × {square1} + {u2}² × {square2} = {loss}.\n",
            position=position,
            u1=u[0],
            square1=d2[0],
            u2=u[1],
            square2=d2[1],
            loss=written(loss),
        )
        for position, u, d2, loss in zip(x, U, squares, losses, strict=True)
    )
    (first, second), total, index = v, written(losses.sum()), written(answer, 3)
    return Exercise(
        given={"x": x, "U": U, "v": v},
        question=tr(
            "On a line, centre 1 is at {first} and centre 2 is at {second}. Three "
            "points have these membership degrees:{degrees}Find the Xie–Beni index.",
            first=first,
            second=second,
            degrees=degrees,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson11.XIE_BENI_MISTAKES, x[:, None], U, v[:, None]),
        hint=tr(
            "Add u²d² for all points and both clusters. Divide by the number of "
            "points, and by the squared distance between the centres."
        ),
        working=tr(
            "{steps}\nThe sum is {total}. The index is {total} / (3 × {gap}²) = {index}.",
            steps=steps,
            total=total,
            gap=gap,
            index=index,
        ),
        decimals=3,
    )


DRILLS = [
    Drill("memberships", tr("Membership degrees from the centres"), _memberships),
    Drill("centre", tr("A centre from the membership degrees"), _centre),
    Drill("xie_beni", tr("The Xie–Beni index"), _xie_beni),
]
