"""Finding subtotals that have ordinary names, such as "North" under the northern towns.

In a long table, some row equals the sum of a few neighbours by chance. So a group is looked for
only where one must begin: at an end of the table, or straight after another subtotal.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fuzzylab._validation import Array
from fuzzylab.data.tables.chance import (
    CONVINCING,
    LARGEST_GROUP,
    WORTH_A_NOTE,
    agreement,
    in_series,
)

#: The sum of rounded numbers may miss their printed subtotal by this fraction.
_ROUNDING = 0.005
#: In a column with few different values, such as 1/5, 2/5, … 5/5, one value is the sum of two
#: others about this often, which its many decimals hide. Each further term multiplies the chance.
_COINCIDENCE = 0.11
#: The search ends after this many groups in a row that prove nothing.
_MOST_UNPROVED = 3
#: This many agreeing columns are evidence enough.
_MOST_COLUMNS = 20

Positions = NDArray[np.intp]


class Subtotal(NamedTuple):
    """A row that adds up its group, and the chance that an ordinary row would do so."""

    row: int
    chance: float


def find_subtotals(names: list[str], values: Array, rows: Positions) -> tuple[list[int], list[int]]:
    """Among `rows`, list the subtotals, and the rows that may be subtotals but are kept.

    >>> values = np.array([[10, 100], [11, 105], [30, 298], [51, 503], [17, 160]])
    >>> find_subtotals(["A", "B", "C", "North", "D"], values, np.arange(5))
    ([3], [])
    """
    # Subtotals stand under their groups or above them. The outermost row may be a grand total.
    orders = (rows, rows[1:], rows[::-1], rows[-2::-1])
    found = min((_subtotals_in_turn(names, values, order) for order in orders), key=_joint_chance)
    positions, chance = [each.row for each in found], _joint_chance(found)
    if chance < CONVINCING:
        return positions, []
    return [], positions if chance < WORTH_A_NOTE else []


def _joint_chance(subtotals: list[Subtotal]) -> float:
    return math.prod(each.chance for each in subtotals)


def _subtotals_in_turn(names: list[str], values: Array, rows: Positions) -> list[Subtotal]:
    """The subtotal of the first of these rows, then that of the rows after it, and so on."""
    found: list[Subtotal] = []
    proved = 0
    while len(found) - proved < _MOST_UNPROVED:
        size = _size_of_first_group(names, values, rows[: LARGEST_GROUP + 1])
        if not size:
            break
        found.append(Subtotal(int(rows[size]), _chance(values[rows[size]], values[rows[:size]])))
        rows = rows[size + 1 :]
        # A group of one row proves nothing. It counts if a later group does, or if it is the last.
        if found[-1].chance < WORTH_A_NOTE or not len(rows):
            proved = len(found)
    return found[:proved]


@np.errstate(all="ignore")  # a bad or huge cell gives NaN, which agrees with nothing
def _size_of_first_group(names: list[str], values: Array, rows: Positions) -> int:
    """How many of these rows come before the first one that is their sum, or 0 if none is."""
    sums, following = values[rows[:-1]].cumsum(axis=0), values[rows[1:]]
    filled = np.isfinite(sums + following) & ((sums != 0) | (following != 0))
    agreeing = filled & (np.abs(sums - following) <= _ROUNDING * np.abs(following))
    for size in np.flatnonzero(2 * agreeing.sum(axis=1) > filled.sum(axis=1)) + 1:
        name = names[rows[size]]
        if name and not in_series(names[rows[size - 1]], name):  # x5 after x4 is an object
            return int(size)
    return 0


@np.errstate(all="ignore")
def _chance(row: Array, group: Array) -> float:
    """How often an ordinary row would equal the sum of this group."""
    parts = (group / row).T  # for each column, the fraction of the sum that each row gives
    # Values of both signs cancel, so their sum is as small as an ordinary value and proves nothing.
    agreeing = (np.abs(parts.sum(axis=1) - 1) <= _ROUNDING) & (parts >= 0).all(axis=1)
    columns: list[Array] = []
    for column in parts[agreeing][:_MOST_COLUMNS]:
        # Columns that are proportional to each other count only once.
        if all(np.abs(column - earlier).max() > _ROUNDING for earlier in columns):
            columns.append(column)
    additions = int(np.count_nonzero(columns)) - len(columns)
    return min(max(agreement(row, group, np.sum), _COINCIDENCE**additions), 1.0)
