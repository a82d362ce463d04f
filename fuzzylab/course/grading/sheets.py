"""Spreadsheets of text, such as the roster. `read_table` would turn the ID 007 into 7.0."""

import re
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from fuzzylab._validation import tr
from fuzzylab.data.tables.cells import to_label, to_number
from fuzzylab.data.tables.delimited import TextFile
from fuzzylab.data.tables.limits import check_bytes
from fuzzylab.data.tables.workbooks import open_sheet


class Sheet(NamedTuple):
    """A row of headings, and the rows under it that are not empty."""

    headings: list[str]
    rows: list[list[str]]

    def by_heading(self, cells: list[str]) -> dict[str, str]:
        """Give a row its headings. Of two columns with one heading, the filled one counts."""
        row: dict[str, str] = {}
        for i, (heading, cell) in enumerate(zip(self.headings, cells, strict=True), 1):
            name = heading or f"column {i}"
            row[name] = row.get(name) or cell
        return row


def squeeze(heading: str) -> str:
    """Remove case, spaces and punctuation from a heading.

    >>> squeeze("Student_ID ")
    'studentid'
    """
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading)).casefold()


def to_points(cell: str) -> float:
    """Read a number of points with either decimal mark. Anything else gives NaN."""
    return to_number(unicodedata.normalize("NFKC", cell).replace(",", "."), ".", grouped=False)


def read_sheet(path: Path, wanted: Collection[str], example: str) -> Sheet:
    """Read a CSV or Excel file, from the first row that has one of the `wanted` headings."""
    check_bytes(path.stat().st_size)
    data = path.read_bytes()
    try:
        sheet = open_sheet(data, None)
        for file in [sheet] if sheet else (TextFile(data, None, mark) for mark in "\t;,"):
            for top, row in enumerate(file.head):
                if any(squeeze(cell) in wanted for cell in row):
                    body = file.body(top, ".", as_text=list(range(len(row))))
                    headings, *rows = (list(map(to_label, cells)) for cells in body.to_numpy())
                    return Sheet(headings, [cells for cells in rows if any(cells)])
    except ValueError as error:
        if getattr(error, "option", None) == "encoding":  # no command has that option
            raise ValueError(
                tr("{path} is not a table. Save it as CSV or xlsx.", path=path)
            ) from None
        raise ValueError(tr("{path} cannot be read. {error}", path=path, error=error)) from None
    raise ValueError(
        tr(
            "{path} has no column headed {example!r}. Add a row of headings at the top.",
            path=path,
            example=example,
        )
    )
