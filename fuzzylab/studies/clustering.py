"""The tables and figures of a clustering by a fuzzy equivalence relation."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from fuzzylab._validation import (
    NOISE,
    align,
    check_fitted,
    check_level,
    check_limit,
    check_table,
    display_labels,
    labels_of,
    tr,
)
from fuzzylab.clustering.equivalence import EquivalenceClustering
from fuzzylab.clustering.levels import format_levels
from fuzzylab.plots import style
from fuzzylab.plots.equivalence import dendrogram, f_curve
from fuzzylab.plots.matrices import heatmap
from fuzzylab.plots.tables import display_frame
from fuzzylab.relations.algebra import lambda_cut
from fuzzylab.relations.scaling import scale
from fuzzylab.studies.headings import describe_option
from fuzzylab.studies.saving import Study, check_study_path, save_study

#: The workbook has four tables with about n × n cells each.
MOST_OBJECTS = 500


def save_clustering_study(
    model: EquivalenceClustering,
    path: str | os.PathLike[str],
    level: float | None = None,
    *,
    X: Any = None,
) -> Path:
    """Save every table and figure of a clustering, for a report.

    Parameters
    ----------
    model : EquivalenceClustering
        The fitted model, of up to 500 objects.
    path : str or path
        The name of a new folder, or a name that ends in .zip. Nothing is replaced: if "study"
        exists, the study is saved as "study-2".
    level : float, optional
        The level λ of the cut. The default is the model's own `level_`.
    X : array-like or DataFrame, optional
        The table that the model was fitted to. The model keeps only the scaled table, so give X
        to have the original measurements in the workbook too.

    Returns
    -------
    Path
        Where the study was saved.

    Notes
    -----
    The workbook tables.xlsx has the settings, the scaled data, R, t(R), every level with its F,
    the classes at every level, and the cut matrix and classes at λ. The figures are the dendrogram,
    R, t(R) and F, each as PDF, SVG and PNG at 300 dpi. Lesson 17 teaches how to report a study.

    Examples
    --------
    >>> import tempfile
    >>> import fuzzylab as fl
    >>> model = fl.EquivalenceClustering().fit(fl.data.pollution())
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     study = save_clustering_study(model, f"{folder}/regions", level=0.6)
    ...     fl.read_table(study / "tables.xlsx", sheet="classes")["class"].tolist()
    [1.0, 1.0, 2.0, 1.0, 3.0]
    """
    target = check_study_path(path)
    if not isinstance(model, EquivalenceClustering):
        raise ValueError(
            tr("model must be a fitted model, such as fl.EquivalenceClustering().fit(X).")
        )
    check_fitted(model)
    level = _written_level(model) if level is None else check_level(level)
    return save_study(clustering_study(model, level, X), target)


def clustering_study(model: EquivalenceClustering, level: float, X: Any = None) -> Study:
    """The study of a fitted model, cut at `level`."""
    check_limit(
        len(model.names_),
        MOST_OBJECTS,
        tr(
            "There are {size} objects, but the limit for a saved study is {limit}. Use a "
            "sample of the objects, or save only the classes."
        ),
    )
    names = display_labels(model.names_.to_flat_index())
    rows = names.rename(names.name or tr("object"))
    R, closure = (
        pd.DataFrame(np.asarray(each), rows, names) for each in (model.similarity_, model.closure_)
    )
    labels, summary = model.labels_at(level), model.summary()
    at_every_level = {
        f"λ = {text}": model.labels_at(float(text)) + 1 for text in format_levels(model.levels_)
    }
    tables = {name: table.set_axis(rows) for name, table in _data_tables(model, X).items()} | {
        "similarity": R,
        "closure": closure,
        "levels": summary,
        "classes at every level": pd.DataFrame(at_every_level, rows),
        "cut matrix": pd.DataFrame(lambda_cut(closure.to_numpy(), level), rows, names, dtype=int),
        "classes": pd.DataFrame({"class": labels + 1}, rows),
    }
    figures = {
        "dendrogram": dendrogram(model, level),
        "similarity": heatmap(R),
        "closure": heatmap(closure.iloc[model.order_, model.order_]),
    }
    if summary["F"].notna().any():
        figures["F statistic"], ax = style.figure(
            tr("F against the number of classes"), size=(4.8, 3.3)
        )
        f_curve(ax, summary)
    settings = {
        "method": tr("clustering by a fuzzy equivalence relation"),
        "objects": len(names),
        "scaling": describe_option("none" if model.scaled_ is None else model.scaling),
        "similarity": _describe_similarity(model.similarity),
        "λ": level,
        "classes": labels.max() + 1,
    }
    return Study(settings, tables, figures)


def _describe_similarity(method: Any) -> str:
    if callable(method):
        return getattr(method, "__name__", tr("function"))
    return tr("precomputed") if method == "precomputed" else describe_option(method)


def _written_level(model: EquivalenceClustering) -> float:
    """The model's level as its summary writes it, unless the user chose another value."""
    same = np.flatnonzero(np.abs(model.levels_ - model.level_) <= NOISE)
    return float(format_levels(model.levels_)[same[0]]) if same.size else model.level_


def _data_tables(model: EquivalenceClustering, X: Any) -> dict[str, pd.DataFrame]:
    """The measurements before and after scaling. A ready similarity matrix has neither."""
    if model.scaled_ is None:
        return {}
    scaled = display_frame(model.scaled_)
    if X is None:
        return {"scaled": scaled}
    for axis in (0, 1):
        X = align(X, labels_of(model.scaled_, axis), axis, names=("X", "fit(X)"))
    x = check_table(X)
    if x.shape != scaled.shape or not np.allclose(scale(x, model.scaling), scaled):
        raise ValueError(tr("The model was fitted to another table than X. Fit it to X again."))
    return {"data": pd.DataFrame(x, columns=scaled.columns), "scaled": scaled}
