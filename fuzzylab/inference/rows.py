"""The rows that go into a system and come out of it: their checks, labels and warnings."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from fuzzylab._validation import (
    Array,
    Labelled,
    align,
    check_limit,
    check_numbers,
    join_list,
    join_sentences,
    label_key,
    name_of,
    tr,
    with_labels_of,
)
from fuzzylab.inference.variables import Variable, names_of

MAX_ROWS = 10_000_000


class OutOfRangeWarning(UserWarning):
    """An input lies outside the range of its variable. It is used as it is, without clipping.

    Notes
    -----
    Lesson 06 teaches this.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings():
    ...     warnings.simplefilter("ignore", OutOfRangeWarning)  # hides it inside this block
    """


class NoRuleFiresWarning(UserWarning):
    """For some rows, every rule that names an output has firing strength 0.

    Notes
    -----
    Lesson 06 teaches this.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings():
    ...     warnings.simplefilter("error", NoRuleFiresWarning)  # makes it an error in this block
    """


def as_rows(X: Any, inputs: Sequence[Variable]) -> tuple[Array, bool]:
    """X as rows × inputs, and whether it was a single flat row."""
    if not isinstance(X, np.ndarray | list):
        X = _in_order(X, names_of(inputs))
    if isinstance(X, list | tuple | range) or getattr(X, "ndim", 0) > 0:
        check_row_count(len(X))
    rows, n = check_numbers(X, "X"), len(inputs)
    if rows.ndim <= 1 and rows.size == n:
        return rows.reshape(1, n), True
    if rows.ndim == 1 and n == 1:
        return rows[:, None], False
    if rows.ndim != 2 or rows.shape[1] != n:
        shape, names = rows.shape, join_list(variable.name for variable in inputs)
        message = tr(
            "X has shape {shape}, but it must have shape (rows, {n}) or ({n},), with a "
            "column for each input: {names}.",
            shape=shape,
            n=n,
            names=names,
        )
        if rows.ndim == 2 and len(rows) == n:
            hint = tr("It looks transposed, so try X.T.")
            message = join_sentences([message, hint])
        raise ValueError(message)
    return rows, False


def check_row_count(count: int) -> None:
    """Refuse more than `MAX_ROWS` rows."""
    check_limit(
        count,
        MAX_ROWS,
        tr("There are {size} rows, but the limit is {limit}. Evaluate them in parts."),
    )


def shaped_like(X: Any, Y: Array, outputs: Sequence[Variable], one_row: bool) -> Labelled:
    """Y, which is rows × outputs, with the labels of X and without the axes that X did not have."""
    if isinstance(X, pd.DataFrame):
        return pd.DataFrame(Y, X.index, names_of(outputs))
    if len(outputs) > 1:
        return Y[0] if one_row else Y
    return Y.item() if one_row else with_labels_of(X, Y[:, 0])


def warn_out_of_range(X: Any, rows: Array, inputs: Sequence[Variable], stacklevel: int = 4) -> None:
    """Give one warning for all the inputs that leave their ranges."""
    if len(rows) == 1:  # plain floats are much quicker than arrays of one value
        lows = highs = rows[0].tolist()
    else:
        lows = [column.min(initial=np.inf) for column in rows.T]
        highs = [column.max(initial=-np.inf) for column in rows.T]
    sentences = []
    for i, variable in enumerate(inputs):
        low, high = variable.range
        noise = 1e-9 * (high - low)
        if lows[i] < low - noise or highs[i] > high + noise:
            outside = np.flatnonzero((rows[:, i] < low - noise) | (rows[:, i] > high + noise))
            name, value, count = variable.name, rows[outside[0], i], len(outside)
            row = _list_rows(X, outside[:1], len(rows))
            sentences.append(
                tr(
                    "{name!r} is {value:.12g} in row {row}, outside its range of {low:.8g} "
                    "to {high:.8g}.",
                    name=name,
                    value=value,
                    row=row,
                    low=low,
                    high=high,
                )
            )
            if count > 1:
                sentences.append(
                    tr("In all, it is outside that range in {count:,} rows.", count=count)
                )
    if sentences:
        sentences.append(
            tr("The values are used as they are. Check the units, or widen the range.")
        )
        warnings.warn(join_sentences(sentences), OutOfRangeWarning, stacklevel)


def warn_no_rule_fires(X: Any, Y: Array, outputs: Sequence[Variable], middle: bool = False) -> None:
    """Give one warning for all the rows in which an output is NaN."""
    sentences = []
    for variable, undefined in zip(outputs, np.isnan(Y).T, strict=True):
        positions = np.flatnonzero(undefined)
        name, count, listed = variable.name, len(positions), _list_rows(X, positions[:10], len(Y))
        if count == 1:
            sentences.append(
                tr("No rule fires for {name!r} in row {listed}.", name=name, listed=listed)
            )
        elif count > 10:
            sentences.append(
                tr(
                    "No rule fires for {name!r} in {count:,} rows, starting with {listed}.",
                    name=name,
                    count=count,
                    listed=listed,
                )
            )
        elif count:
            sentences.append(
                tr("No rule fires for {name!r} in rows {listed}.", name=name, listed=listed)
            )
    if middle:
        sentences.append(tr("The result there is the middle of the output's range."))
    else:
        sentences.append(tr("The result there is NaN."))
    sentences.append(tr("Widen the terms, or add a rule that covers the gap."))
    warnings.warn(join_sentences(sentences), NoRuleFiresWarning, stacklevel=4)


def _in_order(X: Any, names: list[str]) -> Any:
    """Labelled values in the order of the inputs, without the columns that no input needs."""
    keys = set(map(label_key, names))
    if isinstance(X, Mapping):
        if keys.isdisjoint(map(label_key, X)):  # the entries of a dict have no positions
            given = list(X)[:20]
            raise ValueError(
                tr(
                    "X has the keys {given}, but the inputs are {names}. Rename the keys.",
                    given=given,
                    names=names,
                )
            )
        X = pd.DataFrame(X) if any(np.ndim(value) for value in X.values()) else pd.Series(X)
    if isinstance(X, pd.Series):
        if len(names) == 1 and not _has_label(X.index, keys):
            return X  # a column of values for the only input
        return align(X, names, 0, names=("X", "system.inputs"), allow_extra=True)
    return align(X, names, 1, names=("X", "system.inputs"), allow_extra=True)


def _has_label(index: pd.Index, keys: set[str]) -> bool:
    is_text = pd.api.types.is_string_dtype(index.dtype)
    return is_text and not keys.isdisjoint(map(label_key, index))


def _list_rows(X: Any, positions: Any, n_rows: int) -> str:
    # A Series that holds one row is labelled by the inputs, and not by rows.
    labelled = isinstance(X, pd.DataFrame) or (isinstance(X, pd.Series) and n_rows > 1)
    return join_list(name_of(X if labelled else None, 0, k) for k in positions)
