"""Drills for lesson 04, the pollution case."""

import itertools

import numpy as np
import pandas as pd

from fuzzylab._validation import join_list, tr
from fuzzylab.course.practice import lesson04
from fuzzylab.course.practice.answers import write_answer
from fuzzylab.course.practice.drills.lesson03 import random_similarity, written_sum
from fuzzylab.course.practice.exercises import Drill, Exercise, table, written
from fuzzylab.course.practice.mistakes import wrong_answers

REGIONS = ["x1", "x2", "x3", "x4", "x5"]


def _new_region(random: np.random.Generator) -> Exercise:
    X = random.integers(1, 11, (4, 3)) * [10, 1, 1]
    X[-1, 0] = random.choice([120, 150, 200])
    largest = X.max(axis=0)
    answer = X[0] / largest
    old = table(X[:-1], [tr("air"), tr("water"), tr("soil")], REGIONS[:3])
    new, maxima, result = written(X[-1]), written(largest), written(answer, 2)
    fractions = ", ".join(f"{x}/{top}" for x, top in zip(X[0], largest, strict=True))
    return Exercise(
        given={"X": X},
        question=tr(
            "This table gives the pollution of three regions.{old}A new region x4 = "
            "{new} is added. Apply maximum scaling to the table of four regions. Give "
            "the scaled row of x1.",
            old=old,
            new=new,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson04.NEW_REGION_MISTAKES, X),
        hint=tr("Find the maximum of each column, with the new region included."),
        working=tr(
            "With x4, the maxima are {maxima}. So x1 becomes ({fractions}) = {result}.",
            maxima=maxima,
            fractions=fractions,
            result=result,
        ),
    )


def _max_min(random: np.random.Generator) -> Exercise:
    rows = random.integers(1, 11, (2, 4)) / 10
    low, high = rows.min(axis=0), rows.max(axis=0)
    answer = low.sum() / high.sum()
    a, b, top, bottom = map(written, [*rows, low.sum(), high.sum()])
    smaller, larger, result = written_sum(low), written_sum(high), written(answer, 2)
    return Exercise(
        given={"rows": rows},
        question=tr(
            "Two regions have the scaled rows {a} and {b}. Find their max-min similarity.", a=a, b=b
        ),
        answer=answer,
        mistakes=wrong_answers(lesson04.MAX_MIN_MISTAKES, rows),
        hint=tr("Divide the sum of the smaller values by the sum of the larger values."),
        working=tr(
            "The smaller values add up to {smaller}. The larger values add up to "
            "{larger}. So the similarity is {top}/{bottom} = {result}.",
            smaller=smaller,
            larger=larger,
            top=top,
            bottom=bottom,
            result=result,
        ),
    )


def _removal(random: np.random.Generator) -> Exercise | None:
    R = pd.DataFrame(random_similarity(random, 5, 20), REGIONS, REGIONS)
    level = int(random.integers(5, 9)) / 10
    pairs = itertools.combinations(R.index.drop("x4"), 2)
    links = join_list(f"{a}–{b} ({R.loc[a, b]})" for a, b in pairs if R.loc[a, b] >= level)
    if not links:
        return None
    answer = lesson04.classes_without_x4(R, level)
    shown, classes = table(R.to_numpy(), REGIONS, REGIONS), write_answer(answer, 0)
    return Exercise(
        given={"R": R.to_numpy(), "level": level},
        question=tr(
            "This is the similarity matrix R of five regions.{shown}Region x4 is "
            "removed from the study. Find the classes of the other four regions at the "
            "level λ = {level}. Write each class in braces, for example {{x1, x5}} "
            "{{x2}} {{x3}}.",
            shown=shown,
            level=level,
        ),
        answer=answer,
        mistakes=wrong_answers(lesson04.REMOVAL_MISTAKES, R, level),
        hint=tr("Ignore the row and the column of x4. Draw the links that are at least λ."),
        working=tr(
            "Without x4, these links are at least {level}: {links}. Each connected "
            "group is a class. So the classes are {classes}.",
            level=level,
            links=links,
            classes=classes,
        ),
    )


def _rounded_level(random: np.random.Generator) -> Exercise:
    hundredths = np.sort(random.choice(np.arange(40, 96), 5, replace=False))[::-1]
    levels = (100 * hundredths - random.integers(1, 50, 5)) / 10_000  # each one rounds up
    merged = int(random.integers(1, 5))
    level, missed = hundredths[merged] / 100, written(levels[merged])
    listed, reached, answer = written(levels), written(levels[:merged]), 6 - merged
    return Exercise(
        given={"levels": levels, "level": level},
        question=tr(
            "The dendrogram of six regions has five merges, at the levels {listed}. "
            "Each merge joins two classes. How many classes does the cut at λ = "
            "{level} give?",
            listed=listed,
            level=level,
        ),
        answer=answer,
        mistakes={
            tr("You counted a merge whose level only rounds to λ. That level is below λ."): answer
            - 1,
            tr(
                "That is the number of merges. Each merge lowers the number of classes by 1."
            ): merged,
        },
        hint=tr("Start with six classes. A merge is in the cut only if its level is at least λ."),
        working=tr(
            "These levels are at least {level}: {reached}. The level {missed} rounds "
            "to {level}, but it is lower, so its merge is not in the cut. The number "
            "of classes is 6 − {merged} = {answer}.",
            level=level,
            reached=reached,
            missed=missed,
            merged=merged,
            answer=answer,
        ),
        decimals=0,
    )


DRILLS = [
    Drill("new_region", tr("Maximum scaling with a new region"), _new_region),
    Drill("max_min", tr("Max-min similarity"), _max_min),
    Drill("removal", tr("The classes after a region is removed"), _removal),
    Drill("rounded_level", tr("A cut at a rounded level"), _rounded_level),
]
