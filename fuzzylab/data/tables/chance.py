"""How likely it is that an ordinary row looks like a summary of other rows."""

import math
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from fuzzylab._validation import Array

#: A row with an ordinary name is a summary if its values would agree by chance less often than
#: this. Up to `WORTH_A_NOTE`, the row is kept and the user is told.
CONVINCING, WORTH_A_NOTE = 1e-3, 0.05
#: The most rows that one subtotal adds up.
LARGEST_GROUP = 1000

Statistic = Callable[..., Any]


@np.errstate(all="ignore")  # a bad or huge cell gives NaN, which agrees with nothing
def agreement(row: Array, others: Array, statistic: Statistic) -> float:
    """The chance that an ordinary row equals this statistic of `others`, or 1 if `row` does not.

    A column of 1, 2, 3 has only three possible values, so it agrees once in three times. A column
    of 10, 11, 30, 51 has 42. The chances of the columns are multiplied.
    """
    if len(others) < 2:
        return 1.0
    error = np.abs(statistic(others, axis=0) - row)
    usable = np.flatnonzero(np.isfinite(error))
    near = usable[error[usable] <= 0.5 + 1e-9 * np.abs(row[usable])]
    # A row of totals often has a few other entries, such as a ratio or a mean.
    needed = len(usable) // 2 + 1 if statistic is np.sum else max(len(usable), 1)
    if len(near) < needed:
        return 1.0
    chances, agreeing = {}, 0
    for j in near:
        rounding = max(10.0 ** -_decimals(row[j : j + 1]), 1e-9 * abs(row[j]))
        if error[j] > 0.501 * rounding:
            continue
        agreeing += 1
        column = np.append(others[:, j], row[j])
        if (span := np.ptp(column)) > 0:
            step = max(_step(column - column.min()), rounding)
            # Columns that are proportional to each other count only once.
            pattern = np.abs((column - column[0]) / span).round(6).tobytes()
            # Values near the middle are the most common, so a mean agrees about twice as often.
            chances[pattern] = min((2 if statistic is np.mean else 1) * step / (span + step), 1)
    if agreeing < needed:
        return 1.0
    return math.prod(chances.values()) * min(math.comb(len(usable), agreeing), 10**300)


def _decimals(values: Array) -> int:
    """The number of decimal places that the values need, up to 9."""
    for places in range(9):
        scaled = values % 1 * 10**places
        if np.abs(scaled - scaled.round()).max() < 10.0 ** (places - 10):
            return places
    return 9


def _step(values: Array) -> float:
    """The largest decimal number that divides every value: 5 for 0, 10 and 25."""
    scale = 10 ** _decimals(values)
    if values.max() > 1e15 / scale:  # a float has no more digits than this
        return float(values.max() / 1e15)
    return float(np.gcd.reduce((values * scale).round().astype(np.int64)) / scale)


def in_series(earlier: str, later: str) -> bool:
    """Whether two names differ only in their numbers, as x4 and x5 do."""
    return earlier != later and re.sub(r"\d+", "0", earlier) == re.sub(r"\d+", "0", later)
