"""Writing the levels λ of a clustering, so that each one can be typed back."""

from decimal import ROUND_FLOOR, Decimal
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from fuzzylab._validation import NOISE, check_integer, check_memberships

#: Levels differ by more than `NOISE`, so this many decimals always tell them apart.
MAX_DECIMALS = 12


def format_levels(levels: ArrayLike, decimals: int = 4) -> list[str]:
    """Write each level so that a cut at the written value gives the same classes.

    Parameters
    ----------
    levels : array-like
        All the levels of one relation, in any order, such as `model.levels_`.
    decimals : int, default 4
        The least number of decimals. A level gets more if it is close to the next lower level.

    Returns
    -------
    list of str
        One text for each level. Different levels have different texts.

    Notes
    -----
    The cut at a level λ is the same as the cut at any value in (next lower level, λ]. So a level is
    rounded down, never up, and it keeps enough decimals to stay above the next lower level.
    A level that is already a short decimal is written in full. Lesson 03 teaches this.

    Examples
    --------
    >>> format_levels([1, 0.7, 2 / 3, 0.66661, 1 / 7])
    ['1.0000', '0.7000', '0.66666', '0.66661', '0.1428']
    """
    decimals = check_integer(decimals, "decimals", 0, MAX_DECIMALS)
    values = check_memberships(levels, "levels").ravel()
    ascending = np.append(-1.0, np.sort(values))
    next_lower = ascending[np.searchsorted(ascending, values - NOISE) - 1]
    pairs = zip(values.tolist(), next_lower.tolist(), strict=True)
    return [_round_down(level, lower, decimals) for level, lower in pairs]


class LevelTable(pd.DataFrame):
    """A DataFrame that prints its column "λ" in full. pandas would round it to six decimals."""

    @property
    def _constructor(self) -> type["LevelTable"]:
        return LevelTable

    def __repr__(self) -> str:
        with self._enough_decimals():
            return super().__repr__()

    def _repr_html_(self) -> str | None:
        with self._enough_decimals():
            return super()._repr_html_()

    def _enough_decimals(self) -> Any:
        written = [count_decimals(x) for x in np.ravel(self.get("λ", [])) if isinstance(x, float)]
        needed = max((count for count in written if count <= MAX_DECIMALS), default=0)
        usual = pd.get_option("display.precision")
        return pd.option_context("display.precision", max(usual, needed))


def count_decimals(level: float) -> int:
    """The number of decimals in the shortest way to write a level."""
    return len(np.format_float_positional(level).partition(".")[2])


def _round_down(level: float, lower: float, decimals: int) -> str:
    written = count_decimals(level)
    if written <= MAX_DECIMALS:  # it may come from `summary`, and must not be rounded down twice
        return f"{level:.{max(written, decimals)}f}"
    # A computed 0.7 may be 0.6999999999999999, which a cut treats as 0.7.
    value = Decimal(f"{level:.{MAX_DECIMALS + 2}f}")
    for places in range(decimals, MAX_DECIMALS + 1):
        text = f"{value.quantize(Decimal(10) ** -places, ROUND_FLOOR):f}"
        if float(text) - NOISE > lower:
            return text
    return repr(level)
