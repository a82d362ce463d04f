"""Checks on arrays of numbers. Each one returns float64 values that the caller must not change."""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from fuzzylab._validation.labels import align, labels_of, name_of
from fuzzylab._validation.language import tr
from fuzzylab._validation.limits import check_entries
from fuzzylab._validation.parameters import quote
from fuzzylab._validation.rounding import NOISE, Array, to_float64

#: The square of a number larger than this, or smaller than its reciprocal, may not fit in a float.
MAX_MAGNITUDE = 1e100


def check_numbers(values: ArrayLike, name: str) -> Array:
    """Return finite floats of any shape. They are not copied if they are float64 already."""
    raw, array = _convert(values, name)
    if not np.isfinite(array).all():
        if isinstance(values, dict):
            raise ValueError(
                tr(
                    "{name} cannot be a dict here. Use pd.Series for a dict of numbers, or "
                    "pd.DataFrame for a dict of columns.",
                    name=name,
                )
            )
        where = first_true(~np.isfinite(array))
        entry = describe_entry(values, name, where, raw[where])
        raise ValueError(
            tr(
                "{entry} That is not a finite number. Correct it, or leave out its row or column.",
                entry=entry,
            )
        )
    return array


def check_vector(values: ArrayLike, name: str) -> Array:
    """Return a 1-D array of finite floats that is not empty."""
    array = check_numbers(values, name)
    shape = array.shape
    if array.ndim != 1 or array.size == 0:
        raise ValueError(
            tr(
                "{name} must be a flat list of numbers, but it has shape {shape}.",
                name=name,
                shape=shape,
            )
        )
    return array


def check_table(values: ArrayLike, name: str = "X") -> Array:
    """Return a 2-D array of finite floats that is not empty."""
    array = check_numbers(values, name)
    shape = array.shape
    refuse_series(values, name)
    if array.ndim == 1:
        raise ValueError(
            tr(
                "{name} must have rows and columns, but it has shape {shape}. For a single "
                "column, use .reshape(-1, 1).",
                name=name,
                shape=shape,
            )
        )
    if array.ndim != 2 or array.size == 0:
        raise ValueError(
            tr(
                "{name} must have rows and columns, but it has shape {shape}.",
                name=name,
                shape=shape,
            )
        )
    return array


def refuse_series(values: Any, name: str) -> None:
    """Refuse a Series where a table is needed. It has no `reshape`, so it needs its own advice."""
    if isinstance(values, pd.Series):
        raise ValueError(
            tr(
                "{name} must have rows and columns, but it is a Series. Use .to_frame() if it "
                "is one column, or .to_frame().T if it is one sample.",
                name=name,
            )
        )


def check_not_huge(X: Array, name: str = "X") -> Array:
    """Return X, unless its values are so large that their squares could overflow."""
    largest, limit = max(X.max(initial=0), -X.min(initial=0)), MAX_MAGNITUDE
    if largest > limit:
        raise ValueError(
            tr(
                "{name} holds a number of size {largest:.3g}, but the limit is {limit:g}. "
                "Change its units, or remove it if it stands for a missing value.",
                name=name,
                largest=largest,
                limit=limit,
            )
        )
    return X


def check_not_tiny(X: Array, name: str = "X") -> Array:
    """Return X, unless its values are so small that their squares would be rounded to zero."""
    if 0 < (largest := np.abs(X).max(initial=0)) < 1 / MAX_MAGNITUDE:
        raise ValueError(
            tr(
                "The values in {name} are too small to compute with: the largest is "
                "{largest:.3g}. Multiply them by a constant.",
                name=name,
                largest=largest,
            )
        )
    return X


def check_memberships(values: ArrayLike, name: str) -> Array:
    """Return membership degrees of any shape: floats in [0, 1], with rounding noise clipped."""
    _, array = _convert(values, name)
    if _in_unit_interval(array):
        return array
    array = check_numbers(values, name)
    outside = (array < -NOISE) | (array > 1 + NOISE)
    if outside.any():
        where = first_true(outside)
        entry = describe_entry(values, name, where, array[where])
        raise ValueError(
            tr(
                "{entry} A membership degree must be between 0 and 1. Rescale the values, "
                "or turn measurements into membership degrees with fl.similarity.",
                entry=entry,
            )
        )
    return array.clip(0, 1)


def check_membership_pair(A: Any, B: Any) -> tuple[Array, Array]:
    """Return the degrees of two fuzzy sets or matrices of one shape, with B in the order of A."""
    for axis in (0, 1):
        B = align(B, labels_of(A, axis), axis, names=("B", "A"))
    a, b = check_memberships(A, "A"), check_memberships(B, "B")
    if a.shape != b.shape or a.size == 0:
        first, second = a.shape, b.shape
        raise ValueError(
            tr(
                "A has shape {first} and B has shape {second}, but both need one "
                "membership degree for each element of the same universe. Give 0 to an "
                "element that does not belong.",
                first=first,
                second=second,
            )
        )
    return a, b


def check_non_negative(values: Any, array: Array, reason: str) -> None:
    """Refuse negative data. `reason` gives the cause and the remedy, in whole sentences."""
    if array.min() < 0:
        where = first_true(array < 0)
        entry = describe_entry(values, "X", where, array[where])
        # scikit-learn's own checks look for the first four words.
        raise ValueError(
            tr(
                "Negative values in data cannot be used here. {entry} {reason}",
                entry=entry,
                reason=reason,
            )
        )


def first_true(mask: NDArray[np.bool_]) -> tuple[int, ...]:
    """The position of the first true entry."""
    return tuple(int(i) for i in np.unravel_index(np.argmax(mask), mask.shape))


def describe_entry(values: Any, name: str, where: tuple[int, ...], value: Any) -> str:
    """A sentence that says where `value` stands in the user's `values`.

    >>> describe_entry([[1, 2], [3, -4]], "X", (1, 1), -4.0)
    'X has -4 in row 2, column 2.'
    """
    shown = f"{value:.12g}" if isinstance(value, float) and not math.isnan(value) else quote(value)
    if len(where) == 2:
        row, column = name_of(values, 0, where[0]), name_of(values, 1, where[1])
        return tr(
            "{name} has {shown} in row {row}, column {column}.",
            name=name,
            shown=shown,
            row=row,
            column=column,
        )
    if not where:
        return tr("{name} is {shown}.", name=name, shown=shown)
    position = ", ".join(name_of(values, axis, k) for axis, k in enumerate(where))
    return tr(
        "{name} has {shown} at position {position}.", name=name, shown=shown, position=position
    )


def _convert(values: Any, name: str) -> tuple[np.ndarray, Array]:
    """The values as they came, and as floats with NaN for whatever is not a number."""
    check_entries(values, name)
    try:
        raw = values.to_numpy() if isinstance(values, pd.DataFrame) else np.asarray(values)
    except ValueError:
        raise ValueError(
            tr("The rows of {name} differ in length. Make them all equal.", name=name)
        ) from None
    if raw.dtype.kind in "cmM":
        kind = raw.dtype
        raise ValueError(
            tr("{name} holds {kind} values. Convert them to real numbers.", name=name, kind=kind)
        )
    try:
        array = to_float64(raw)
    except (TypeError, ValueError):
        return raw, np.vectorize(_float_or_nan, otypes=[np.float64])(raw)
    # A view has one type. A copy may have merged float32 columns with others, and widened them.
    if isinstance(values, pd.DataFrame) and raw.flags.writeable and raw.dtype != np.float32:
        for j in np.flatnonzero([kind == np.float32 for kind in values.dtypes]):
            array[:, j] = to_float64(array[:, j].astype(np.float32))
    return raw, array


def _in_unit_interval(array: Array) -> bool:
    """Whether every value is in [0, 1]. A NaN is not."""
    if array.size > 2**20 and array.flags.forc:
        # The second test of a small block finds it in the processor's cache.
        flat, step = array.ravel(order="K"), 2**16
        return all(_in_unit_interval(flat[i : i + step]) for i in range(0, flat.size, step))
    return bool(array.min(initial=0) >= 0 and array.max(initial=1) <= 1)


def _float_or_nan(cell: Any) -> float:
    try:
        return float(cell)
    except (TypeError, ValueError):
        return math.nan
