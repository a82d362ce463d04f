"""Input checks for fuzzy matrices and for weights."""

from typing import Any

import numpy as np
import pandas as pd

from fuzzylab._validation import (
    NOISE,
    Array,
    Labelled,
    align,
    check_limit,
    check_memberships,
    describe_entry,
    first_true,
    label_key,
    labels_of,
    name_of,
    tr,
)

#: The most rows or columns of a relation. One such square matrix takes 1.2 GB.
MAX_OBJECTS = 12_000


def check_object_count(count: int) -> None:
    """Refuse a relation that is too large to hold in memory."""
    check_limit(
        count,
        MAX_OBJECTS,
        tr(
            "There are {size} objects, but the limit is {limit}. Take a sample of the "
            "rows, or cluster with FuzzyCMeans, which needs no n × n matrix."
        ),
    )


def check_relation(R: Any, name: str) -> Array:
    """Check a fuzzy matrix or a flat fuzzy set, and return its membership degrees."""
    check_object_count(max(getattr(R, "shape", ()), default=0))  # before an array is read
    r = check_memberships(R, name)
    shape = r.shape
    if r.ndim not in (1, 2) or r.size == 0:
        raise ValueError(
            tr(
                "{name} must be a matrix or a flat list of membership degrees, but it has "
                "shape {shape}.",
                name=name,
                shape=shape,
            )
        )
    check_object_count(max(shape))
    return r


def check_square(R: Any) -> tuple[Labelled, Array]:
    """Check a square fuzzy matrix. Return it with its columns in row order, and its degrees."""
    R = align(R, labels_of(R), 1, names=("R.columns", "R.index"))
    r = check_relation(R, "R")
    shape = r.shape
    if r.ndim != 2 or shape[0] != shape[1]:
        raise ValueError(
            tr(
                "R must be square, with a row and a column for each object, but it has "
                "shape {shape}. To get such a matrix from a table of measurements, use "
                "fl.similarity.",
                shape=shape,
            )
        )
    return R, r


def check_similarity(R: Labelled, r: Array) -> None:
    """Refuse a square matrix that is not reflexive and symmetric, and say where it fails."""
    if not is_reflexive(r):
        i = int(r.diagonal().argmin())
        value, row = r[i, i], name_of(R, 0, i)
        raise ValueError(
            tr(
                "A similarity matrix has 1 on its diagonal, but R has {value:.12g} in "
                "row {row}. If R holds distances between 0 and 1, use 1 − R.",
                value=value,
                row=row,
            )
        )
    if not is_symmetric(r):
        i, j = first_true(np.abs(r - r.T) > NOISE)
        value, opposite, row, column = r[i, j], r[j, i], name_of(R, 0, i), name_of(R, 1, j)
        raise ValueError(
            tr(
                "A similarity matrix is symmetric, but R has {value:.12g} in row {row}, "
                "column {column}, and {opposite:.12g} on the other side of the diagonal. "
                "Correct one of them, or use fl.union(R, R.T).",
                value=value,
                row=row,
                column=column,
                opposite=opposite,
            )
        )


def check_factor_axis(table: Any, factors: pd.Index | None, name: str, axis: int = 0) -> None:
    """Refuse a table that has the names of the `factors` on its other axis, and not on `axis`."""
    if not isinstance(table, pd.DataFrame) or factors is None:
        return
    right, other = table.axes[axis], table.axes[1 - axis]
    # Numbers prove nothing, because samples and levels may have the same numbers as factors.
    if len(other) != len(factors) or pd.api.types.is_numeric_dtype(factors):
        return
    wanted = set(map(label_key, factors))
    if wanted == set(map(label_key, other)) and wanted.isdisjoint(map(label_key, right)):
        if axis == 0:
            cause = tr(
                "{name} must have a row for each factor, but the factors are in its columns.",
                name=name,
            )
        else:
            cause = tr(
                "{name} must have a column for each factor, but the factors are in its rows.",
                name=name,
            )
        raise ValueError(tr("{cause} Use {name}.T.", cause=cause, name=name))


def check_weight_values(weights: Any, a: Array, name: str, *, sum_to_one: bool) -> Array:
    """Check the values `a` of `weights`: one list of weights, or a row of them for each sample."""
    if (outside := (a < -NOISE) | (a > 1 + NOISE)).any():
        where = first_true(outside)
        entry = describe_entry(weights, name, where, a[where])
        raise ValueError(
            tr(
                "{entry} A weight must be between 0 and 1. Make sure that no weight is "
                "negative, and divide the weights by their sum.",
                entry=entry,
            )
        )
    totals = np.atleast_1d(a.sum(axis=-1))
    # A weight that is typed with two decimals may be wrong by 0.005. Ten such errors are allowed.
    wrong = np.abs(totals - 1) > 0.005 * min(a.shape[-1], 10) + NOISE
    if sum_to_one and wrong.any():
        total, row = totals[wrong.argmax()], name_of(weights, 0, int(wrong.argmax()))
        if a.ndim == 2:
            cause = tr(
                "Row {row} of {name} must sum to 1, but its sum is {total:g}.",
                row=row,
                name=name,
                total=total,
            )
        else:
            cause = tr("{name} must sum to 1, but the sum is {total:g}.", name=name, total=total)
        raise ValueError(tr("{cause} Divide the weights by their sum.", cause=cause))
    return a.clip(0, 1)


def is_reflexive(r: Array) -> bool:
    """Whether rᵢᵢ = 1 for every i."""
    return bool(r.diagonal().min() >= 1 - NOISE)


def is_symmetric(r: Array) -> bool:
    """Whether rᵢⱼ = rⱼᵢ for every i and j. It compares blocks that fit the processor's cache."""
    height, width = 160, 256
    for i in range(0, len(r), height):
        for j in range(i, len(r), width):
            upper, lower = r[i : i + height, j : j + width], r[j : j + width, i : i + height].T
            if (upper != lower).any() and np.abs(upper - lower).max() > NOISE:
                return False
    return True
