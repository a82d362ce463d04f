"""Rows of cells as an Excel workbook, in which text always stays text."""

import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from fuzzylab._validation import check_limit, tr
from fuzzylab._validation.labels import text_width

#: Excel's own limits: rows in a sheet, characters in a cell, and characters in a sheet's name.
MAX_ROWS, MAX_TEXT, MAX_SHEET_NAME = 1_048_576, 32_767, 31
#: The author that a saved workbook names. `read_table` recognises its own labels by it.
CREATOR = "fuzzylab"

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_SHEET_NAME = re.compile(r"[\\/?*:\[\]\s]+")
# Excel reads _x0041_ as the letter A, unless its first underscore is escaped in the same way.
_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def save_sheets(sheets: list[tuple[str, list[list[Any]]]], path: Path) -> None:
    """Save each (name, columns) as a sheet. The first cell of a column is its heading."""
    from openpyxl import Workbook  # slow to import
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, bold = Workbook(), Font(bold=True)
    book.remove(book.active)
    book.properties.creator = CREATOR
    for name, columns in sheets:
        sheet = book.create_sheet(_sheet_name(name, book.sheetnames))
        sheet.freeze_panes = "A2"
        for j, column in enumerate(columns, 1):
            sheet.column_dimensions[get_column_letter(j)].width = _width(column[:200])
            for i, value in enumerate(column, 1):
                if value != "":
                    _fill(sheet.cell(i, j), value)
            sheet.cell(1, j).font = bold
    book.save(path)


def _fill(cell: Any, value: str | float) -> None:
    if isinstance(value, str) or not math.isfinite(value):
        text = _ESCAPE.sub("_x005F_", _NOT_IN_XML.sub(" ", str(value)))
        message = tr(
            "A cell has {size} characters, but Excel's limit is {limit}. Shorten its text."
        )
        check_limit(len(text), MAX_TEXT, message)
        cell.value = text
        cell.data_type = "s"  # openpyxl takes text that begins with "=" for a formula
        if text.startswith(("=", "+", "-", "@")):
            cell.quotePrefix = True  # and so would Excel, once the cell is edited
    else:
        cell.value = repr(value)  # openpyxl writes a number with 16 digits, and a float has 17
        cell.data_type = "n"


def _sheet_name(name: str, taken: list[str]) -> str:
    """The nearest name that Excel allows and that no earlier sheet has."""
    allowed = _NOT_IN_SHEET_NAME.sub(" ", _NOT_IN_XML.sub(" ", name)).strip("' ") or "Sheet"
    used = {"history", *(each.casefold() for each in taken)}  # Excel keeps "History" for itself
    endings = ["", *(f" ({k})" for k in range(2, len(used) + 2))]
    names = (_shorten(allowed, MAX_SHEET_NAME - len(ending)) + ending for ending in endings)
    return next(each for each in names if each.casefold() not in used)


def _shorten(name: str, length: int) -> str:
    """The start of the name. Excel counts characters in UTF-16, where an emoji is two."""
    return name.encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore").rstrip("' ")


def _width(cells: Iterable[Any]) -> int:
    """A column's width in digits, from 9 to 60. A Chinese character is as wide as two digits."""
    texts = (f"{cell:.10g}" if isinstance(cell, float) else str(cell)[:60] for cell in cells)
    return min(max(*map(text_width, texts), 7) + 2, 60)
