"""The tables and figures of a comprehensive evaluation."""

import os
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from fuzzylab._validation import check_limit, check_option, join_list, label_key, quote, tr
from fuzzylab.plots import style
from fuzzylab.plots.discrete_sets import MOST_BARS, bar_axes, bars
from fuzzylab.plots.matrices import heatmap
from fuzzylab.relations.samples import evaluation_steps
from fuzzylab.relations.standards import Measurements, check_measurements
from fuzzylab.relations.weights import entropy_steps
from fuzzylab.studies.headings import describe_option
from fuzzylab.studies.saving import Study, check_study_path, save_study

#: The most membership degrees (samples × factors × levels) in a saved study.
MOST_DEGREES = 500_000
#: The weights that can be asked for by name.
WEIGHTINGS = ("equal", "exceedance", "entropy")

Tables = dict[str, pd.DataFrame]


def save_evaluation_study(
    X: Any,
    limits: Any,
    weights: Any,
    path: str | os.PathLike[str],
    operator: str | Sequence[str] = "weighted_sum",
    *,
    normalise: bool = False,
    sample: Hashable = None,
) -> Path:
    """Evaluate every sample, and save every table and figure for a report.

    Parameters
    ----------
    X, limits : array-like or DataFrame
        The measurements and the limits, as for `evaluate_samples`.
    weights : array-like, dict or str
        Any weights of `evaluate_samples`, or "equal", or "entropy". Entropy weights are found
        after "min_max" scaling, and each factor whose limits rise is a cost column.
    path : str or path
        The name of a new folder, or a name that ends in .zip. Nothing is replaced: if "study"
        exists, the study is saved as "study-2".
    operator : str or list of str, default "weighted_sum"
        As for `evaluate_samples`.
    normalise : bool, default False
        If True, divide the result of each sample by its sum.
    sample : label, optional
        The sample whose R and B are drawn as an example. The default is the first. Samples with
        no names are counted from 0.

    Returns
    -------
    Path
        Where the study was saved.

    Notes
    -----
    The workbook tables.xlsx has the settings and each table of `evaluation_steps`. The figures show
    the weights, B = A∘R for all samples, the number of samples with each verdict, and one sample's
    R and B. Each is saved as PDF, SVG and PNG at 300 dpi. Lesson 17 teaches this.

    Examples
    --------
    >>> import tempfile
    >>> limits = pd.DataFrame([[8, 6], [0.1, 0.5]], ["oxygen", "ammonia"], ["I", "II"])
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_evaluation_study([[9, 0.2], [6.5, 0.6]], limits, "equal", f"{folder}/river").name
    'river'
    """
    target = check_study_path(path)
    data = check_measurements(X, limits)
    _check_size(data.x.size * data.s.shape[1])
    position = 0 if sample is None else _find_sample(data, sample)
    weighting = (
        check_option(weights, WEIGHTINGS, "weights") if isinstance(weights, str) else "given"
    )
    steps = weighted_steps(data, weights, operator, normalise)
    return save_study(evaluation_study(steps, weighting, operator, normalise, position), target)


def weighted_steps(
    data: Measurements, weights: Any, operator: str | Sequence[str], normalise: bool = False
) -> Tables:
    """The tables of `evaluation_steps`, for weights that may also be "equal" or "entropy"."""
    entropy: Tables = {}
    if isinstance(weights, str) and weights == "equal":
        weights = np.full(len(data.s), 1 / len(data.s))
    elif isinstance(weights, str) and weights == "entropy":
        cost = np.flatnonzero(data.direction > 0).tolist()
        entropy = entropy_steps(data.x, cost=cost, scaling="min_max")
        weights = entropy["weights"]["weight"].to_numpy()
    steps = evaluation_steps(data.X, data.limits, weights, operator, normalise=normalise)
    samples, factors = steps["measurements"].axes
    for name, table in entropy.items():
        axes = (factors, table.columns) if name == "weights" else (samples, factors)
        steps[f"entropy {name}"] = pd.DataFrame(table.to_numpy(), *axes)
    return steps


def sample_matrix(steps: Tables, position: int) -> pd.DataFrame:
    """The R of one sample. It is found by position, because two samples may have the same name."""
    count = len(steps["limits"])
    return steps["memberships"].iloc[position * count : (position + 1) * count].droplevel(0)


def evaluation_study(
    steps: Tables, weighting: str, operator: str | Sequence[str], normalise: bool, position: int
) -> Study:
    """The study of many samples. The sample at `position` is drawn as an example."""
    _check_size(steps["memberships"].size)
    B, weights = steps["result"], steps["weights"]
    operators = [operator] if isinstance(operator, str) else operator
    settings = {
        "method": tr("fuzzy comprehensive evaluation"),
        "samples": len(B),
        "weights": describe_option(weighting),
        "operator": join_list(map(describe_option, operators)),
        "B is divided by its sum": tr("yes") if normalise else tr("no"),
        "sample in the figures": str(B.index[position]),
    }
    if weighting == "entropy":
        settings["scaling for entropy"] = tr("min_max; factors whose limits rise are cost columns")
    sample, factor, level = tr("sample"), tr("factor"), tr("evaluation level")
    degree, weight = tr("membership degree"), tr("weight")
    figures = {
        "results": _grid(B, sample, level, degree),
        "verdicts": _verdict_counts(steps["verdicts"], B.columns),
        "sample memberships": _grid(sample_matrix(steps, position), factor, level, degree),
        "sample result": _bars(B.iloc[position], level, degree),
    }
    title = tr("Sample {name}", name=style.plain(B.index[position]))
    for name in ("sample memberships", "sample result"):
        figures[name].axes[0].set_title(title)
    if weights.columns.equals(steps["measurements"].columns):  # each sample has its own weights
        figures["weights"] = _grid(weights, sample, factor, weight)
    elif "group" not in weights:
        figures["weights"] = _bars(weights["weight"], factor, weight)
    sheets = {name: _as_sheet(table, B.index.name) for name, table in steps.items()}
    return Study(settings, sheets, figures)


def matrix_study(
    weights: pd.Series, R: pd.DataFrame, B: pd.Series, verdict: pd.DataFrame, operator: str
) -> Study:
    """The study of one object whose R is given."""
    settings = {
        "method": tr("fuzzy comprehensive evaluation"),
        "operator": describe_option(operator),
    }
    tables = {
        "memberships": R,
        "weights": weights.to_frame("weight"),
        "result": B.to_frame("membership"),
        "verdicts": verdict,
    }
    factor, level, degree = tr("factor"), tr("evaluation level"), tr("membership degree")
    figures = {
        "memberships": _grid(R, factor, level, degree),
        "weights": _bars(weights, factor, tr("weight")),
        "result": _bars(B, level, degree),
    }
    return Study(settings, tables, figures)


def _check_size(degrees: int) -> None:
    check_limit(
        degrees,
        MOST_DEGREES,
        tr(
            "The study has {size} membership degrees (samples × factors × levels), but the "
            "limit for a saved study is {limit}. Save the samples in parts, or save only "
            "the verdicts."
        ),
    )


def _find_sample(data: Measurements, sample: Hashable) -> int:
    names = range(len(data.x)) if data.samples is None else data.samples
    keys = [label_key(name) for name in names]
    if label_key(sample) not in keys:
        given, first = quote(sample), quote(names[0])
        raise ValueError(
            tr(
                "X has no sample {given}. Give the label of a row, such as {first}.",
                given=given,
                first=first,
            )
        )
    return keys.index(label_key(sample))


def _as_sheet(table: pd.DataFrame, samples_heading: Hashable) -> pd.DataFrame:
    """Give a second level of row labels its own column, so that Excel can filter by it."""
    if table.index.nlevels == 1:
        return table
    inner = tr("group") if table.index.names[1] == "group" else tr("factor")
    headed = table.rename_axis([samples_heading or tr("sample"), inner])
    return headed.reset_index(1, allow_duplicates=True)


def _grid(table: pd.DataFrame, rows: str, columns: str, quantity: str) -> style.Figure:
    """A heat map that says what its rows, its columns and its colours stand for."""
    figure = heatmap(table)
    grid, colours = figure.axes
    grid.set(xlabel=columns, ylabel=rows)
    grid.xaxis.set_label_position("top")
    colours.set_ylabel(quantity)
    return figure


def _bars(values: pd.Series, names: str, quantity: str) -> style.Figure:
    if len(values) > MOST_BARS:
        return _grid(values.to_frame(quantity), names, "", quantity)
    figure = bars(values)
    ax = figure.axes[0]
    ax.set(xlabel=names, ylabel=quantity)
    if len(values) <= 12:
        ax.bar_label(ax.containers[0], fmt="%.3f", size=9)  # type: ignore[arg-type]
    return figure


def _verdict_counts(verdicts: pd.DataFrame, levels: pd.Index) -> style.Figure:
    """A bar for each evaluation level, and one more if some samples have a tie."""
    clear = verdicts.loc[~verdicts["tie"], "verdict"].value_counts()
    counts = {str(level): clear.get(str(level), 0) for level in levels}
    names, heights = list(counts), list(counts.values())
    if ties := int(verdicts["tie"].sum()):
        names, heights = [*names, tr("tie")], [*heights, ties]
    figure, ax = style.figure(tr("The number of samples with each verdict"), size=(4.8, 3.3))
    bar_axes(ax, names)
    ax.bar_label(ax.bar(range(len(names)), heights, 0.7, color=style.BLUE))
    ax.set(xlabel=tr("verdict"), ylabel=tr("samples"), ylim=(0, 1.12 * max(*heights, 1)))
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    return figure
