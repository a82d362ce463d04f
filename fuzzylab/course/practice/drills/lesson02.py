"""Drills for lesson 02, pattern recognition."""

from typing import Any

import numpy as np

from fuzzylab._validation import join_list, tr
from fuzzylab.course.practice import lesson02
from fuzzylab.course.practice.exercises import Drill, Exercise, table, written
from fuzzylab.course.practice.mistakes import wrong_answers


def _two_sets(random: np.random.Generator) -> tuple[Any, Any, str]:
    A, B = random.integers(1, 10, (2, 4)) / 10
    first, second = written(A), written(B)
    return A, B, tr("Two fuzzy sets are A = {first} and B = {second}.", first=first, second=second)


def _threshold(random: np.random.Generator) -> Exercise | None:
    peaks = random.integers(10, 30) + np.array([0, 5, 10])
    x = int(random.integers(peaks[0] + 1, peaks[2]))
    degrees = (10 - np.abs(x - peaks)) / 10
    if len(set(degrees)) < 3:
        return None
    level = random.choice(np.sort(degrees)[1:])  # equal to a degree, so that > and ≥ differ
    named = dict(zip("ABC", degrees, strict=True))
    answer = {name for name, degree in named.items() if degree >= level}
    corners = table([[peak - 10, peak, peak + 10] for peak in peaks], index=list(named))
    steps = "".join(
        f"\n- {name}: 1 − {abs(x - peak)}/10 = {written(named[name])}"
        for name, peak in zip(named, peaks, strict=True)
    )
    accepted = join_list(sorted(answer))
    mistakes = wrong_answers(lesson02.THRESHOLD_MISTAKES, named, level)
    return Exercise(
        given={"x": x, "peaks": peaks, "level": level},
        question=tr(
            "The patterns A, B and C are triangular terms with these three "
            "corners:{corners}An object has the value {x}. Which patterns does the "
            "threshold principle accept at λ = {level}? Give their letters.",
            corners=corners,
            x=x,
            level=level,
        ),
        answer=answer,
        mistakes={message: wrong for message, wrong in mistakes.items() if wrong != answer},
        hint=tr("Find the three membership degrees. Accept every degree that is at least λ."),
        working=tr(
            "Each side is 10 wide, so a degree is 1 − (distance from the middle "
            "corner)/10.\n{steps}\n\nWe accept every degree of at least {level}, so "
            "the answer is {accepted}.",
            steps=steps,
            level=level,
            accepted=accepted,
        ),
    )


def _lattice(random: np.random.Generator) -> Exercise:
    A, B, sets = _two_sets(random)
    smaller, larger = np.minimum(A, B), np.maximum(A, B)
    answer = np.array(lesson02.lattice_forms(smaller.max(), larger.min()))
    minima, maxima, inner, outer, rest, min_form, mean_form = map(
        written, [smaller, larger, smaller.max(), larger.min(), 1 - larger.min(), *answer]
    )
    return Exercise(
        given={"A": A, "B": B},
        question=tr(
            "{sets} Give their lattice closeness: first the min form, then the mean form.",
            sets=sets,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson02.LATTICE_MISTAKES, A, B),
        hint=tr("Find the inner product ∨(a ∧ b), and 1 minus the outer product ∧(a ∨ b)."),
        working=tr(
            "- The minima are {minima}. The inner product is the largest of them, "
            "{inner}.\n- The maxima are {maxima}. The outer product is the smallest of "
            "them, {outer}.\n- The min form is {inner} ∧ (1 − {outer}) = {min_form}.\n"
            "- The mean form is ({inner} + {rest})/2 = {mean_form}.",
            minima=minima,
            inner=inner,
            maxima=maxima,
            outer=outer,
            min_form=min_form,
            rest=rest,
            mean_form=mean_form,
        ),
    )


def _hamming(random: np.random.Generator) -> Exercise:
    rows = random.integers(1, 10, (3, 4)) / 10
    sample, patterns = rows[0], rows[1:]
    differences = np.abs(patterns - sample)
    answer = 1 - differences.mean(axis=1)
    steps = "".join(
        f"\n- {name}: 1 − ({' + '.join(map(written, row))})/4 = {written(closeness)}"
        for name, row, closeness in zip("AB", differences, answer, strict=True)
    )
    degrees, first, second = map(written, rows)
    return Exercise(
        given={"sample": sample, "patterns": patterns},
        question=tr(
            "Two patterns are A = {first} and B = {second}. Give the Hamming closeness "
            "of the sample {degrees} to A, and then to B.",
            first=first,
            second=second,
            degrees=degrees,
        ),
        answer=answer,
        mistakes={
            lesson02.DISTANCE: 1 - answer,
            lesson02.SIGNS: 1 - (patterns - sample).mean(axis=1),
            tr("You added the differences. Divide their sum by 4."): 1 - differences.sum(axis=1),
        },
        hint=tr("Hamming closeness is 1 minus the mean of the absolute differences |a − b|."),
        working=tr(
            "Subtract the mean of the four absolute differences from 1.\n{steps}", steps=steps
        ),
        decimals=3,
    )


def _euclidean(random: np.random.Generator) -> Exercise:
    A, B, sets = _two_sets(random)
    squares = (A - B) ** 2
    answer = 1 - np.sqrt(squares.mean())
    listed, total, mean, root, result = map(
        written, [squares, squares.sum(), squares.mean(), 1 - answer, answer]
    )
    return Exercise(
        given={"A": A, "B": B},
        question=tr("{sets} Give their Euclidean closeness.", sets=sets),
        answer=answer,
        mistakes=wrong_answers(lesson02.EUCLIDEAN_MISTAKES, A, B),
        hint=tr(
            "Square the differences, take their mean, take its square root, and subtract from 1."
        ),
        working=tr(
            "The squared differences are {listed}. Their mean is {total}/4 = {mean}. "
            "So the closeness is 1 − √{mean} = 1 − {root} = {result}.",
            listed=listed,
            total=total,
            mean=mean,
            root=root,
            result=result,
        ),
    )


def _overlap(random: np.random.Generator) -> Exercise:
    A, B, sets = _two_sets(random)
    smaller, larger = np.minimum(A, B), np.maximum(A, B)
    p, q = smaller.sum(), larger.sum()
    answer = np.array([p / q, 2 * p / (p + q)])
    minima, maxima, low, high, total, max_min, min_mean = map(
        written, [smaller, larger, p, q, p + q, *answer]
    )
    return Exercise(
        given={"A": A, "B": B},
        question=tr(
            "{sets} Give their max-min closeness, and then their min-mean closeness.", sets=sets
        ),
        answer=answer,
        mistakes={
            tr("The first value is right. The second needs the factor 2."): answer / [1, 2],
            tr("Your fractions are inverted. The sum of the minima is on top."): 1 / answer,
            tr("Both values are right, but max-min closeness comes first."): answer[::-1],
        },
        hint=tr(
            "Max-min closeness is Σ(a ∧ b)/Σ(a ∨ b). Min-mean closeness is 2Σ(a ∧ b)/Σ(a + b)."
        ),
        working=tr(
            "- The minima are {minima}, with the sum {low}.\n- The maxima are "
            "{maxima}, with the sum {high}.\n- Max-min closeness is {low}/{high} = "
            "{max_min}.\n- Σ(a + b) is {total}, so min-mean closeness is 2 × "
            "{low}/{total} = {min_mean}.",
            minima=minima,
            low=low,
            maxima=maxima,
            high=high,
            max_min=max_min,
            total=total,
            min_mean=min_mean,
        ),
    )


DRILLS = [
    Drill("threshold", tr("The threshold principle"), _threshold),
    Drill("lattice", tr("Lattice closeness"), _lattice),
    Drill("hamming", tr("Hamming closeness"), _hamming),
    Drill("euclidean", tr("Euclidean closeness"), _euclidean),
    Drill("overlap", tr("Max-min and min-mean closeness"), _overlap),
]
