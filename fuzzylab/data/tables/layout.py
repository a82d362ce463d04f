"""Guessing which rows of a file are its title, its header and the remarks at its end."""

import itertools
import re
from collections import Counter

from fuzzylab._validation import tr
from fuzzylab.data.tables.cells import is_number, is_value, is_word, to_heading, to_value
from fuzzylab.data.tables.errors import TableError
from fuzzylab.data.tables.row_names import are_names

Rows = list[list[str]]
#: The layout is guessed from this many rows at the top of a file.
HEAD_ROWS = 100

_COMMENT = re.compile(r"[#%]+(\s+|$)")
_NOTE = re.compile(r"[#%*`]|.*(:\s|:$|：)")
_UNIT = re.compile(r"[(\[（].*[)\]）]|[^\d\s]+/\S+|[%‰]|°\w?|pp[mb]|[kcmµ]?[gmls]|")
_UNIT_ROW_NAME = re.compile(r"(?i:units?|einheit|unités?)|[单單]位|-")


class Layout:
    """The shape of a table's typical row of data, and what the other rows are beside it.

    `spaced` says that spaces separate the cells, so that a sentence fills as many as it has words.
    """

    def __init__(self, head: Rows, spaced: bool) -> None:
        self.spaced = spaced
        data = [row for row in head if any(map(is_number, row)) and not _COMMENT.match(row[0])]
        data = data or [row for row in head if any(row)]
        #: The number of empty columns to the left of the table.
        self.left = min(next(i for i, cell in enumerate(row) if cell) for row in data)
        self.rows = [row[self.left :] for row in head]
        data = [row[self.left :] for row in data]
        widths = Counter(map(_extent, data))
        self.width = max(widths, key=lambda width: (widths[width], width))
        self.widest = max(widths)
        typical = [row for row in data if _extent(row) == self.width][-20:]
        #: The columns that hold numbers.
        self.numeric = [
            i
            for i in range(self.width)
            if 2 * sum(is_number(row[i]) for row in typical)
            >= max(sum(bool(row[i]) for row in typical), 1)
        ]

    def title(self) -> int:
        """The number of rows above the header, or above the data if there is no header."""
        filled = [i for i, row in enumerate(self.rows) if any(row)]
        # A line such as "Year, 2020" looks like data, but is a title if a full header follows.
        full = next((i for i in filled if self._is_full_header(self.rows[i])), 0)
        if not any(self._is_whole_row(row) for row in self.rows[:full]):
            filled = [i for i in filled if i >= full or not self._is_data(self.rows[i])]
        first = next((i for i in filled if self._is_data(self.rows[i])), filled[-1] + 1)
        above = [i for i in filled if i < first]
        if grouped := [i for i in range(first + 1) if self._has_groups(i)]:
            return grouped[-1]
        fitting = [i for i in above if self._fits(self._header_cells(i))]
        if not fitting:
            # A row of several names that does not fit is still the header, and is reported.
            last = self.rows[above[-1]] if above else []
            several = not self.spaced and sum(map(bool, last)) > 1 and not _NOTE.match(last[0])
            return above[-1] if several else min(first, filled[-1])
        for upper, lower in itertools.pairwise(fitting):
            gap = not all(map(any, self.rows[upper:lower]))
            sentence = self.width == 1 or (self.spaced and len(self.numeric) > 1)
            below = self.rows[lower]
            distinct = len(set(below)) == len(below) or not self.spaced
            if not (gap or (sentence and distinct and not self._is_units(below))):
                return upper
        return fitting[-1]

    def header(self, start: int) -> int:
        """The number of header rows from `start`: 0, 1, or 2 if there are units or groups."""
        if self._has_groups(start):
            return 2
        row, below = self.rows[start], self.rows[start + 1 :]
        values = self._values(row)
        if not any(map(is_number, values)) and any(map(is_word, values or row)):
            return 2 if below and self._is_units(below[0]) else 1
        if not row[0] and are_names([each[0] for each in below if any(each[1:])]):
            return 1  # a blank corner above the names
        numbers = [int(cell) for cell in values if cell.isdecimal() and len(cell) < 5]
        if len(numbers) < max(2, sum(map(is_number, values))):
            return 0
        if not row[0] and numbers in ([*range(len(numbers))], [*range(1, len(numbers) + 1)]):
            return 1  # a blank corner, then numbered columns
        return int(self._are_years(numbers, start))

    def may_be_header(self, start: int) -> bool:
        """Whether the row rises or falls in equal steps, as numbered levels or wavelengths do."""
        first, *below = (
            {round(b - a, 9) for a, b in itertools.pairwise(_numbers(self._values(row)))}
            for row in self.rows[start : start + 2]
        )
        even = len(self.numeric) > 2 and len(first) == 1 and first != {0}
        return even and all(len(steps) > 1 for steps in below) and bool(below)

    def titles(self, top: int, start: int) -> list[str]:
        """The column names in the rows from `top` up to `start`, joined if there are several."""
        rows = [self._header_cells(i) for i in range(top, start)]
        columns = list(itertools.zip_longest(*rows, fillvalue=""))
        if len(rows) == 2 and self._has_groups(top):
            columns = _with_groups(columns)
        elif len(rows) == 2 and columns and _UNIT_ROW_NAME.fullmatch(columns[0][1]):
            columns[0] = columns[0][:1]
        return [" ".join(to_heading(c) for c in cells if c not in ("", "-")) for cells in columns]

    def _has_groups(self, top: int) -> bool:
        """Whether this row and the next are one header with merged cells.

        For example, "site, metals, , pH" stands over ", lead, zinc, ".
        """
        if self.spaced or top + 1 >= len(self.rows):
            return False
        upper, lower = ((row + [""] * self.width)[: self.width] for row in self.rows[top : top + 2])
        if all(upper) or all(lower) or not upper[0] or sum(map(bool, upper)) < 2:
            return False
        if any(map(is_value, lower)) or any(map(_NOTE.match, upper)):
            return False
        if any(is_value(cell) and not re.fullmatch(r"(19|20)\d\d", cell) for cell in upper):
            return False
        covered = all(above or below for above, below in zip(upper, lower, strict=True))
        return covered and sum(map(bool, lower)) > 1

    def _header_cells(self, index: int) -> list[str]:
        """A row as column names, less the comment sign that NumPy and MATLAB put before them."""
        row = self.rows[index] if index < len(self.rows) else []
        comment = _COMMENT.match(row[0]) if row else None
        if comment and row[0][comment.end() :]:
            row = [row[0][comment.end() :], *row[1:]]
        elif comment and self.spaced and len(row) != self.width:
            row = row[1:]
        # R, and any file aligned with spaces, has no cell at all above the names.
        short = len(row) == self.width - 1 and self.numeric[:1] == [1] and self.width > 2
        below = next(filter(any, self.rows[index + 1 :]), [])
        return ["", *row] if short and self._is_data(below) else row

    def is_remark(self, row: list[str], after_gap: bool) -> bool:
        """Whether a row at the end of the file is a remark, such as "Source: …"."""
        cells = [cell for cell in row if cell]
        words = sum(map(is_word, cells))
        if self._has_long_name(cells):
            return False
        if _NOTE.match(cells[0]) and words and not self._is_whole_row(row):
            return True
        if self.spaced:
            return words > max(1, len(cells) - words) and (after_gap or len(cells) != self.width)
        # A lone name with no values is more likely a row that was never filled in.
        remark = len(cells) == 1 < self.width and (" " in cells[0] or 0 in self.numeric)
        return words == len(cells) and (remark or (after_gap and len(cells) < max(self.width, 2)))

    def _values(self, row: list[str]) -> list[str]:
        return [row[i] for i in self.numeric if i < len(row)]

    def _is_full_header(self, row: list[str]) -> bool:
        return _extent(row) >= self.width and all(map(is_word, self._values(row)))

    def _is_whole_row(self, row: list[str]) -> bool:
        sentence = self.spaced and any(map(is_word, self._values(row)))
        return _extent(row) >= self.width and self._is_data(row) and not sentence

    def _has_long_name(self, row: list[str]) -> bool:
        """Whether spaces have split a name such as "New York" in a row that has all its numbers."""
        longer = self.spaced and len(row) > self.width > len(self.numeric) > 0
        return longer and not _NOTE.match(row[0]) and all(map(is_number, row[-len(self.numeric) :]))

    def _is_data(self, row: list[str]) -> bool:
        if self._has_long_name(row) or (any(row) and all(map(is_number, filter(None, row)))):
            return True
        values = self._values(row)
        numbers, words = sum(map(is_value, values)), sum(map(is_word, values))
        if not numbers or _COMMENT.match(row[0]) or self._is_units(row):
            return False
        if self.spaced and any(map(is_word, row)) and _extent(row) != self.width:
            return not words and numbers > 1
        return not words or (words <= numbers and 2 * sum(map(bool, row)) > self.width)

    def _is_units(self, row: list[str]) -> bool:
        values = self._values(row)
        # The names are in the first column, or in the second after a serial number.
        names = [cell for j, cell in enumerate(row[: min(self.width, 2)]) if j not in self.numeric]
        nameless = any(values) and names and {row[0], names[0]} <= {"", "-"}
        if nameless and not any(is_value(cell) and cell != "-" for cell in values):
            return True
        if any(values) and 0 not in self.numeric and not _UNIT.fullmatch(row[0]):
            return bool(_UNIT_ROW_NAME.fullmatch(row[0])) and not any(map(is_number, values))
        return any(map(is_word, values)) and all(_UNIT.fullmatch(cell) for cell in values)

    def _fits(self, row: list[str]) -> bool:
        if self.spaced:
            return len(row) == self.width and not any(cell.endswith(":") for cell in row)
        return sum(map(bool, row[1:])) >= self.width - 1 and _extent(row) <= self.widest

    def _are_years(self, numbers: list[int], start: int) -> bool:
        steps = [later - earlier for earlier, later in itertools.pairwise(numbers)]
        if not (min(numbers) >= 1800 and max(numbers) <= 2100 and min(steps) * max(steps) > 0):
            return False
        below = [cell for row in self.rows[start + 1 :] for cell in self._values(row)]
        alike = sum(bool(re.fullmatch(r"(1[5-9]|2[0-4])\d\d", cell)) for cell in below)
        if 4 * alike < len(below):
            return True
        if below and max(map(abs, steps)) <= 10:
            row, first, second = start + 1, numbers[0], numbers[1]
            raise TableError(
                tr(
                    "Row {row} ({first}, {second}, …) could be a header of years or the "
                    "first row of data.",
                    row=row,
                    first=first,
                    second=second,
                ),
                tr("Pass header=True or header=False."),
                "header",
            )
        return False


def _with_groups(columns: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Keep a group's heading only where the headings under the groups would otherwise repeat."""
    lower = [below for _, below in columns if below]
    if len(set(lower)) == len(lower):
        return [(above, below) if _UNIT.fullmatch(below) else (below,) for above, below in columns]
    joined: list[tuple[str, ...]] = []
    group = ""
    for above, below in columns:
        group = above or group  # a merged cell has its text only in its first column
        joined.append((group if below else above, below))
    return joined


def _numbers(cells: list[str]) -> list[float]:
    return [to_value(cell.replace(",", "."), ".", False) for cell in cells]


def _extent(row: list[str]) -> int:
    """The number of cells up to the last one that is filled."""
    return next((i + 1 for i in reversed(range(len(row))) if row[i]), 0)
