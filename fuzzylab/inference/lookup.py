"""A controller's lookup table: the grid of input values, and the table of results."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from fuzzylab._validation import Array, align, check_integer, check_limit, check_vector, tr
from fuzzylab.inference.explanation import without_noise
from fuzzylab.inference.variables import Variable, names_of, tidy

MAX_ENTRIES = 1_000_000


def input_grid(inputs: Sequence[Variable], levels: Any) -> list[pd.Index]:
    """The values of each input, from a count or a list of values, for all inputs or for each."""
    names = names_of(inputs)
    if isinstance(levels, Mapping):
        levels = pd.Series(dict(levels), dtype=object)
    levels = align(levels, names, names=("levels", "system.inputs"))
    if not np.iterable(levels):
        levels = [levels] * len(inputs)
    levels = list(levels)
    if len(inputs) == 1 and len(levels) > 1:
        levels = [levels]
    if (count := len(levels)) != len(inputs):
        raise ValueError(
            tr(
                "levels has length {count}, but the inputs are {names}. Give one entry for "
                "each input: a number of levels, or a list of values.",
                count=count,
                names=names,
            )
        )
    levels = [
        check_vector(each, "levels") if np.ndim(each) else check_integer(each, "levels", 2)
        for each in levels
    ]
    check_limit(
        math.prod(each if isinstance(each, int) else len(each) for each in levels),
        MAX_ENTRIES,
        tr(
            "The lookup table would have {size} entries, but the limit is {limit}. Use "
            "fewer levels."
        ),
    )
    return [pd.Index(_values(v, each), name=v.name) for v, each in zip(inputs, levels, strict=True)]


def grid_rows(axes: list[pd.Index]) -> pd.DataFrame:
    """Every combination of the inputs' values, labelled so that a warning can name one."""
    grid = pd.MultiIndex.from_product(axes)
    labels = pd.Index(grid.tolist(), tupleize_cols=False) if len(axes) > 1 else axes[0]
    return grid.to_frame(allow_duplicates=True).set_axis(labels)


def as_lookup_table(results: pd.DataFrame, axes: list[pd.Index]) -> pd.DataFrame | pd.Series:
    """The one column of results for `grid_rows`, arranged by the inputs' values."""
    y = results.to_numpy()[:, 0]
    y = without_noise(y, np.fmax.reduce(np.abs(y)))
    if len(axes) == 2:
        return pd.DataFrame(y.reshape(len(axes[0]), -1), *axes)
    index = pd.MultiIndex.from_product(axes) if len(axes) > 2 else axes[0]
    return pd.Series(y, index, name=results.columns[0])


def _values(variable: Variable, levels: int | Array) -> Array:
    if not isinstance(levels, int):
        return levels
    (low, high), k = variable.range, np.arange(levels)
    return tidy((low * k[::-1] + high * k) / (levels - 1), max(abs(low), abs(high)))
