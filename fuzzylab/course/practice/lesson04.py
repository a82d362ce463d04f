"""Practice for lesson 04, the pollution case."""

from typing import Any

import numpy as np
import pandas as pd

import fuzzylab as fl
from fuzzylab.course.practice.problems import Example, Function, Problem, Value


def _regions(*added: Any) -> pd.DataFrame:
    X = fl.data.pollution()
    return pd.DataFrame([*X.to_numpy(), *added], [*X.index, "x6"][: 5 + len(added)], X.columns)


def _similarity(X: Any) -> Any:
    return fl.similarity(fl.scale(X))


def _classes(R: pd.DataFrame, level: float) -> list[set[Any]]:
    model = fl.EquivalenceClustering(similarity="precomputed").fit(R)
    return [set(members) for members in model.classes_at(level)]


def _without_x4(R: pd.DataFrame) -> pd.DataFrame:
    return R.drop(index="x4", columns="x4")


def _tables() -> list[tuple[Any, float]]:
    # Eighths are exact in binary, so a level can sit exactly on a link.
    return [
        (np.array([[8.0, 1], [4, 2]]), 0.25),
        (np.array([[8.0, 2], [4, 1]]), 0.5),
        (np.array([[8.0, 1], [1, 8]]), 0.2),
        (np.array([[8.0, 8], [4, 4], [2, 2]]), 0.4),
        (np.array([[8.0, 80], [4, 40], [2, 20], [1, 10]]), 0.45),
        (fl.data.pollution().to_numpy(float), 0.57),
        (fl.data.pollution().to_numpy(float), 0.6),
    ]


def _bridge_flaw(x6: Any) -> str:
    if np.shape(x6) != (4,) or min(x6) < 0:
        return "Give four amounts, none negative: air, water, soil and crops."
    t = fl.transitive_closure(_similarity(_regions(x6)))
    near_x2, near_x5 = fl.lambda_cut(t.loc["x6", ["x2", "x5"]], 0.65)
    if near_x2 and near_x5:
        return ""
    if near_x2 or near_x5:
        joined, missed = ("x2", "x5") if near_x2 else ("x5", "x2")
        return f"Your region joins {joined} but not {missed}. A bridge must reach both banks."
    return "Your region joins neither x2 nor x5 at this level."


PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: fl.scale(_regions([140, 4, 7, 1])).loc["x1"],
        mistakes={
            "You kept the old maxima. Region x6 raises the largest value for air.": lambda: (
                fl.scale(_regions()).loc["x1"]
            ),
            "That is the row of x6. The question is what has happened to x1.": lambda: fl.scale(
                _regions([140, 4, 7, 1])
            ).loc["x6"],
            "That is scaling by rows. Divide by each column's maximum.": lambda: fl.scale(
                _regions().T
            )["x1"],
            "That is min-max scaling. Maximum scaling subtracts nothing.": lambda: fl.scale(
                _regions([140, 4, 7, 1]), "min_max"
            ).loc["x1"],
        },
        hints=[
            "Write down the largest value in each column, x6 included.",
            "The maxima are now 140, 10, 7 and 6. Divide the row of x1 by them, entry by entry.",
        ],
        working="""
            Only the maximum for air changes, from 100 to 140. So x1 becomes
            (70/140, 10/10, 6/7, 2/6) = (0.50, 1.00, 0.86, 0.33).""",
        code="answer = np.array([70, 10, 6, 2]) / [140, 10, 7, 6]",
        moral="Nothing changed in x1, yet its scaled row did: every grade depends on the company.",
    ),
    Value(
        expected=lambda: fl.similarity(_regions()).loc["x1", "x3"],
        mistakes={
            "That is the value after scaling. Use the raw rows.": lambda: _similarity(
                _regions()
            ).loc["x1", "x3"],
            "You averaged four ratios. Add up the minima and the maxima first, then divide.": (
                lambda: np.mean([70 / 100, 6 / 10, 4 / 6, 2 / 6])
            ),
            "You divided by the mean of the two rows, not by the sum of the maxima.": lambda: (
                fl.similarity(_regions(), "arithmetic_min").loc["x1", "x3"]
            ),
        },
        decimals=3,
        hints=[
            "The raw rows are (70, 10, 6, 2) and (100, 6, 4, 6). Compare them place by place.",
            "The smaller values are 70, 6, 4 and 2. Divide their sum by that of the larger ones.",
        ],
        working="""
            The minima add up to 70 + 6 + 4 + 2 = 82 and the maxima to 100 + 10 + 6 + 6 = 122,
            so the similarity is 82/122 = 0.672. Air alone would give 70/100 = 0.700.""",
        code="answer = (70 + 6 + 4 + 2) / (100 + 10 + 6 + 6)",
        moral="It is close to 70/100, the ratio for air alone. Unscaled, air drowns out the rest.",
    ),
    Value(
        expected=lambda: _classes(_without_x4(_similarity(_regions())), 0.55),
        mistakes={
            "You struck x4 out of the closure, which still remembers the chains through x4. "
            "Strike it out of R, then close again.": lambda: _classes(
                _without_x4(fl.transitive_closure(_similarity(_regions()))), 0.55
            ),
            "Region x4 is gone, so it belongs to no class.": lambda: _classes(
                _similarity(_regions()), 0.55
            ),
        },
        hints=[
            "Go back to R, not t(R), and ignore the row and the column of x4.",
            "List the pairs with a similarity of at least 0.55. Only they can form chains.",
        ],
        working="""
            Without x4, the only link of at least 0.55 is x1–x3, at 0.5716. The best link of x2 is
            now 0.5244, so it stands alone, as does x5.""",
        code='answer = [{"x1", "x3"}, {"x2"}, {"x5"}]',
        moral="Regions x1 and x2 shared a class only because x4 stood between them.",
    ),
    Function(
        expected=lambda X, level: fl.lambda_cut(fl.transitive_closure(_similarity(X)), level),
        cases=_tables,
        mistakes={
            "You are scaling by rows. Divide each column by its maximum.": lambda X, level: (
                fl.transitive_closure(fl.similarity(fl.scale(X.T).T)) >= level
            ),
            "You cut with > where the λ-cut needs ≥.": lambda X, level: (
                fl.transitive_closure(_similarity(X)) > level
            ),
            "You stop after one squaring. Go on until nothing changes.": lambda X, level: (
                fl.power(_similarity(X), 2) >= level
            ),
            "You cut R itself. Take its closure first.": lambda X, level: _similarity(X) >= level,
            "That is the ordinary matrix product. Squaring here is max-min composition.": (
                lambda X, level: _similarity(X) @ _similarity(X) >= level
            ),
            "The table is not scaled.": lambda X, level: (
                fl.transitive_closure(fl.similarity(X)) >= level
            ),
        },
        hints=[
            "Three of the four steps are functions written earlier in this lesson.",
            "Feed `scale_by_max` into `max_min_similarity`, and that into `close_by_squaring`.",
            "The cut is a comparison, and an entry equal to the level belongs in it.",
        ],
        working="Scale the columns, compare the rows, square until nothing changes, then cut.",
        code="""
            def classify(X, level):
                R = fl.similarity(X / X.max(axis=0), "max_min")
                while not np.array_equal(fl.compose(R, R), R):
                    R = fl.compose(R, R)
                return (R >= level).astype(int)""",
        moral="You now have the whole method in one function.",
    ),
    Example(
        flaw=_bridge_flaw,
        mistakes={"joins x2 but not x5": [50, 0, 6, 4], "joins neither": [1, 9, 0, 0]},
        hints=[
            "The new region needs a similarity of at least 0.65 to x2 and also to x5.",
            "Try something about halfway between (50, 0, 6, 4) and (10, 1, 2, 4).",
        ],
        working="""
            The midpoint of x2 and x5 has a similarity of 0.75 to x2 and 0.68 to x5. The chain
            x2–x6–x5 is as strong as its weaker link, 0.68, which is enough at λ = 0.65.""",
        code="answer = [30, 0.5, 4, 4]",
        moral="One in-between region joined two that are less than half alike. That is chaining.",
    ),
]
