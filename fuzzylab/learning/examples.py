"""Examples to learn from: rows of inputs, their targets, and what the columns are called."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from fuzzylab._validation import (
    Array,
    Labels,
    align,
    check_not_huge,
    check_not_tiny,
    check_numbers,
    check_table,
    check_unique_columns,
    is_constant,
    join_sentences,
    labels_of,
    quote,
    tr,
)
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable, names_of


class Examples(NamedTuple):
    """Checked examples. Each column has a variable with a name and a range, but no terms yet."""

    rows: Array  # samples × inputs
    targets: Array  # samples × outputs
    inputs: list[Variable]
    outputs: list[Variable]
    row_labels: pd.Index | None

    @property
    def table(self) -> pd.DataFrame:
        """The inputs and the outputs side by side, under their names if these all differ."""
        table = pd.DataFrame(np.hstack([self.rows, self.targets]), self.row_labels)
        names = pd.Index(names_of(self.inputs + self.outputs))
        return table.set_axis(names, axis=1) if names.is_unique else table


def examples(X: Any, y: Any, names: tuple[str, str] = ("X", "y")) -> Examples:
    """Check X and y, and put labelled rows of y in the order of X. A flat list is one column."""
    return named_examples(X, y, *_check_pair(X, y, names))


def named_examples(X: Any, y: Any, rows: Array, targets: Array) -> Examples:
    """The checked `rows` and `targets`, with the labels of the X and y that they came from."""
    rows, targets = _without_rounding_noise(rows), _without_rounding_noise(targets)
    inputs, outputs = _variables(X, rows, "x"), _variables(y, targets, "y")
    return Examples(rows, targets, inputs, outputs, labels_of(X))


def examples_for(
    system: FuzzySystem,
    X: Any,
    y: Any,
    names: tuple[str, str] = ("X", "y"),
    labels: tuple[Labels | None, Labels | None] | None = None,
) -> tuple[Array, Array]:
    """Checked rows and targets, with their columns in the order of the variables of `system`.

    Labelled columns are matched with `labels`, which are the variables' names unless given.
    """
    if labels is None:
        labels = names_of(system.inputs), names_of(system.outputs)
    X = align(X, labels[0], 1, names=(names[0], "system.inputs"))
    y = align(y, labels[1], 1, names=(names[1], "system.outputs"))
    rows, targets = _check_pair(X, y, names)
    check_width(rows, system.inputs, names[0])
    check_width(targets, system.outputs, names[1])
    return rows, targets


def checking_pair(checking: Any) -> tuple[Any, Any]:
    """The X and y of a `checking` argument."""
    if not isinstance(checking, tuple | list) or len(checking) != 2:
        given = quote(checking)
        raise ValueError(
            tr("checking must be a pair (X, y) of validation data, but it is {given}.", given=given)
        )
    return checking[0], checking[1]


def columns(values: Any, name: str) -> Array:
    """A table of numbers that are not too large to square. A flat list is one column."""
    check_unique_columns(values, name)
    array = check_numbers(values, name)
    if array.ndim == 1:
        array = array[:, None]
    if array.ndim != 2 or array.size == 0:
        check_table(array, name)  # says what is wrong
    return check_not_huge(array, name)


def check_width(values: Array, variables: Sequence[Variable], name: str) -> None:
    """Refuse a table that does not have one column for each variable."""
    shape, count, expected = values.shape, len(variables), names_of(variables)
    if shape[1] != count:
        raise ValueError(
            tr(
                "{name} must have shape (rows, {count}), with a column for each of "
                "{expected}, but it has shape {shape}.",
                name=name,
                count=count,
                expected=expected,
                shape=shape,
            )
        )


def _check_pair(X: Any, y: Any, names: tuple[str, str]) -> tuple[Array, Array]:
    first, second = names
    rows = columns(X, first)
    targets = columns(align(y, labels_of(X), names=(second, first)), second)
    n_rows, n_targets = len(rows), len(targets)
    if n_rows != n_targets:
        message = tr(
            "{first} has {n_rows:,} rows and {second} has {n_targets:,}. Both need one "
            "row for each sample.",
            first=first,
            n_rows=n_rows,
            second=second,
            n_targets=n_targets,
        )
        if n_targets == rows.shape[1] or n_rows == targets.shape[1]:
            hint = tr("One of them looks transposed: try .T.")
            message = join_sentences([message, hint])
        raise ValueError(message)
    return rows, check_not_tiny(targets, second)


def _without_rounding_noise(values: Array) -> Array:
    """Make a column exactly constant if it varies only by rounding, which training magnifies."""
    low, high = values.min(axis=0), values.max(axis=0)
    noisy = is_constant(low, high) & (low < high)
    return np.where(noisy, low, values) if noisy.any() else values


def _variables(source: Any, values: Array, letter: str) -> list[Variable]:
    low, high = values.min(axis=0), values.max(axis=0)
    # A constant column teaches nothing, but its terms still need a range.
    margin = (low == high) * np.where(low == 0, 0.5, abs(low) / 2)
    names = _column_names(source, len(low), letter)
    return [Variable(*each) for each in zip(names, np.c_[low - margin, high + margin], strict=True)]


def _column_names(source: Any, count: int, letter: str) -> list[str]:
    """The headings, or x1, x2, … where there are none or only pandas' own numbers 0, 1, …."""
    if isinstance(source, pd.DataFrame) and list(source.columns) != list(range(count)):
        return [str(label) for label in source.columns]
    if isinstance(source, pd.Series) and isinstance(source.name, str):
        return [source.name]
    return [letter] if count == 1 else [f"{letter}{i}" for i in range(1, count + 1)]
