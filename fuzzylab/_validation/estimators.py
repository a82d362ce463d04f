"""What every estimator does first: check the samples, and undo a fit that fails.

Some messages here contain words that scikit-learn's `check_estimator` looks for.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd

from fuzzylab._validation.arrays import check_numbers, refuse_series
from fuzzylab._validation.labels import align, check_unique_columns, labels_of
from fuzzylab._validation.language import tr
from fuzzylab._validation.rounding import Array

Fit = TypeVar("Fit", bound=Callable[..., Any])


def all_or_nothing(fit: Fit) -> Fit:
    """Make a refused or interrupted fit leave the estimator as it was before."""

    @functools.wraps(fit)
    def guarded(self: Any, *args: Any, **kwargs: Any) -> Any:
        before = dict(vars(self))
        try:
            return fit(self, *args, **kwargs)
        except BaseException:
            self.__dict__ = before
            raise

    return cast(Fit, guarded)


def check_fitted(model: Any) -> None:
    """Raise scikit-learn's NotFittedError, in the language in use, if `fit` has not been called."""
    from sklearn.utils.validation import check_is_fitted  # slow to import

    kind = type(model).__name__
    if isinstance(model, type) or not hasattr(model, "fit"):
        raise ValueError(tr("A fitted model is needed here, but this is a {kind}.", kind=kind))
    check_is_fitted(
        model, msg=tr("This {kind} is not fitted yet. Call its method fit first.", kind=kind)
    )


def check_samples(estimator: Any, X: Any, *, fitting: bool) -> Array:
    """Return X as finite floats, samples × columns. The caller must not change them.

    When `fitting`, the estimator remembers the number of columns and their labels. Afterwards,
    labelled columns are put in the fitted order, and columns without labels go by position.
    """
    check_unique_columns(X)
    if fitting:
        rows = _as_rows(X)
        _remember_columns(estimator, labels_of(X, 1), rows.shape[1])
        return rows

    check_fitted(estimator)
    rows = _as_rows(align(X, estimator._column_labels, 1, names=("X", "fit(X)")))
    given, expected = rows.shape[1], estimator.n_features_in_
    if given != expected:
        model = type(estimator).__name__
        raise ValueError(
            tr(
                "X has {given} features, but {model} is expecting {expected} features as "
                "input. Give it the same columns that it was fitted on.",
                given=given,
                model=model,
                expected=expected,
            )
        )
    return rows


def check_examples(estimator: Any, X: Any, y: Any) -> tuple[Array, Array]:
    """`check_samples` for fitting, and the targets y in the order of the rows of X.

    The targets keep their shape: one number for each row, or rows × outputs.
    """
    rows = check_samples(estimator, X, fitting=True)
    if y is None:
        raise ValueError(tr("This model requires y to be passed, but the target y is None."))
    check_unique_columns(y, "y")
    targets = _as_floats(align(y, labels_of(X), names=("y", "X")), "y")
    shape, (n_rows, n_columns) = targets.shape, rows.shape
    if targets.ndim not in (1, 2) or targets.size == 0:
        raise ValueError(
            tr("y must be a list or a table of numbers, but it has shape {shape}.", shape=shape)
        )
    if (n_targets := len(targets)) != n_rows:
        if n_targets == n_columns:
            raise ValueError(
                tr(
                    "X has {n_rows:,} rows and y has {n_targets:,}, so X looks transposed. "
                    "Each row must be one sample: pass X.T.",
                    n_rows=n_rows,
                    n_targets=n_targets,
                )
            )
        raise ValueError(
            tr(
                "X has {n_rows:,} rows and y has {n_targets:,}. Both need one row for each sample.",
                n_rows=n_rows,
                n_targets=n_targets,
            )
        )
    return rows, targets


def _remember_columns(estimator: Any, labels: pd.Index | None, count: int) -> None:
    estimator.n_features_in_, estimator._column_labels = count, labels
    names = [] if labels is None else labels.tolist()
    if any(isinstance(name, str) for name in names):
        estimator.feature_names_in_ = np.array([str(name) for name in names], dtype=object)
    else:  # scikit-learn has this attribute only for headings that are text
        vars(estimator).pop("feature_names_in_", None)


def _as_rows(X: Any) -> Array:
    rows = _as_floats(X, "X")
    shape = rows.shape
    refuse_series(X, "X")
    if rows.ndim != 2:
        raise ValueError(
            tr(
                "X must have rows and columns, but it has shape {shape}. Reshape your data "
                "with .reshape(-1, 1) if it is one column, or with .reshape(1, -1) if it "
                "is one sample.",
                shape=shape,
            )
        )
    if len(rows) == 0:
        raise ValueError(tr("X has no rows. Give at least one sample."))
    if rows.size == 0:
        raise ValueError(
            tr("X has 0 feature(s) (shape={shape}) while a minimum of 1 is required.", shape=shape)
        )
    return rows


def _as_floats(values: Any, name: str) -> Array:
    if hasattr(type(values), "toarray"):
        raise ValueError(
            tr("{name} is a sparse matrix. Convert it with .toarray() first.", name=name)
        )
    kind = values.dtype.kind if isinstance(values, np.ndarray) else None
    if kind == "c":
        raise ValueError(
            tr("Complex data not supported. Convert {name} to real numbers.", name=name)
        )
    if kind == "O" and any(isinstance(cell, dict) for cell in values.flat):
        raise TypeError(
            tr(
                "{name} holds a dictionary, but each entry of this argument must be a "
                "number, or a string that spells a number.",
                name=name,
            )
        )
    return check_numbers(values, name)
