"""The evaluation explorer's result, from a given R or from measurements and limits."""

import dataclasses
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from fuzzylab._validation import check_limit, join_list, label_key, match_labels, quote, tr
from fuzzylab.plots.matrices import MOST_NUMBERED
from fuzzylab.relations.evaluation import comprehensive_evaluation, verdicts
from fuzzylab.relations.standards import Measurements, check_measurements
from fuzzylab.studies.evaluation import (
    evaluation_study,
    matrix_study,
    sample_matrix,
    weighted_steps,
)
from fuzzylab.studies.saving import Study
from fuzzylab.widgets.parts.script import call, with_imports
from fuzzylab.widgets.parts.table_sources import ChosenTable, with_row_names

MOST_SAMPLES, MOST_FACTORS = 5_000, 20


@dataclasses.dataclass(frozen=True, eq=False)
class Evaluation:
    """The weights, R and B on show, and the verdicts of all the samples.

    `study()` and `code()` are functions, because one is slow and the other copies the user's files.
    """

    weights: pd.Series
    R: pd.DataFrame
    B: pd.Series
    operator: str
    verdicts: pd.DataFrame
    study: Callable[[], Study]
    code: Callable[[], str]
    #: The name of the sample on show. It is None if R was given.
    sample: str | None = None


def evaluate_matrix(a: list[float], R: pd.DataFrame, operator: str) -> Evaluation:
    """B = A∘R for a given R."""
    weights = pd.Series(a, R.index)
    B = pd.Series(comprehensive_evaluation(a, R.to_numpy(), operator), R.columns)
    verdict = verdicts(B)

    def code() -> str:
        index, columns = (list(map(str, axis)) for axis in R.axes)
        lines = [
            "R = "
            + call("pd.DataFrame", repr(R.to_numpy().tolist()), index=index, columns=columns),
            f"weights = {a}",
            "B = " + call("fl.comprehensive_evaluation", "weights", "R", operator=operator),
            "verdicts = fl.verdicts(B)",
        ]
        return with_imports("\n".join(lines))

    def study() -> Study:
        return matrix_study(weights, R, B, verdict, operator)

    return Evaluation(weights, R, B, operator, verdict, study, code)


def check_tables(X: Any, limits: Any) -> Measurements:
    """Match the measurements with the limits, and refuse more than the explorer can show."""
    data = check_measurements(X, limits)
    remedy = tr("Use fl.evaluate_samples or fl.save_evaluation_study.")
    messages = {
        tr(
            "There are {size} samples, but this explorer's limit is {limit}. {remedy}"
        ): MOST_SAMPLES,
        tr(
            "There are {size} factors, but this explorer's limit is {limit}. {remedy}"
        ): MOST_FACTORS,
        tr(
            "There are {size} levels, but this explorer's limit is {limit}. {remedy}"
        ): MOST_NUMBERED,
    }
    for size, (message, limit) in zip((len(data.x), *data.s.shape), messages.items(), strict=True):
        check_limit(size, limit, message, remedy=remedy)
    return data


def measured_rows(X: pd.DataFrame, limits: pd.DataFrame) -> list[int]:
    """The rows of the limits that belong to X. A standard may have more factors than X."""
    try:
        rows = match_labels(limits.index, X.columns, ("limits", "X"), allow_extra=True)
    except ValueError:
        known = set(map(label_key, limits.index))
        unknown = [quote(name) for name in X.columns if label_key(name) not in known]
        if not unknown:
            raise
        raise ValueError(
            tr(
                "The limits have no row for these measurements: {names}. Use the same names in "
                "both tables, or untick these under Columns and options.",
                names=join_list(unknown[:10]),
            )
        ) from None
    named = {label_key(name) for name in X.columns if not label_key(name).isdigit()}
    if rows is None and named & set(map(label_key, limits.columns)):
        raise ValueError(
            tr(
                "The limits need a row for each factor, but this table has the factors in its "
                "columns. If it is the wrong sheet, choose another under Columns and options. "
                "Otherwise, swap the rows and columns in your file."
            )
        )
    return list(range(len(limits))) if rows is None else sorted(rows.tolist())


def evaluate_tables(
    X: ChosenTable, limits: ChosenTable, weights: str | list[float], operator: str, position: int
) -> Evaluation:
    """Evaluate every sample, and show the one at `position`."""
    rows = measured_rows(X.table, limits.table)
    data = check_tables(X.table, limits.table.iloc[rows])
    steps = weighted_steps(data, weights, operator)
    R, B = sample_matrix(steps, position), steps["result"].iloc[position]
    weighting = weights if isinstance(weights, str) else "sliders"
    a = steps["weights"].iloc[position] if weighting == "exceedance" else steps["weights"]["weight"]
    table = with_row_names(pd.concat([steps["verdicts"], steps["result"]], axis=1))

    def code() -> str:
        lines = [
            f"X = {X.code()}",
            f"limits = {limits.code()}",
            *([f"limits = limits.iloc[{rows}]"] if len(rows) < len(limits.table) else []),
            f"weights = {_weights_code(data, weights)}",
            "B = " + call("fl.evaluate_samples", "X", "limits", "weights", operator=operator),
            "verdicts = fl.verdicts(B)",
        ]
        return with_imports("\n".join(lines))

    def study() -> Study:
        return evaluation_study(steps, weighting, operator, False, position)

    return Evaluation(a, R, B, operator, table, study, code, str(B.name))


def _weights_code(data: Measurements, weights: str | list[float]) -> str:
    if weights == "equal":
        count = len(data.s)
        return f"[1 / {count}] * {count}"
    if weights == "entropy":
        cost = [str(name) for name in np.asarray(data.X.columns)[data.direction > 0]]
        return call("fl.entropy_weights", "X", cost=cost, scaling="min_max")
    return repr(weights)
