"""Saving tables so that Excel opens them correctly and `read_table` reads them back."""

import contextlib
import csv
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from fuzzylab._validation import check_limit, files, tr
from fuzzylab.data.tables.cells import FORMULA
from fuzzylab.data.tables.limits import MAX_COLUMNS
from fuzzylab.data.tables.xlsx_writer import MAX_ROWS, save_sheets

#: The most cells in a saved workbook. openpyxl holds all of them in memory as objects.
MAX_WORKBOOK_CELLS = 2_000_000


def write_table(table: Any, path: str | os.PathLike[str]) -> None:
    """Save a table as a CSV file or an Excel workbook.

    Parameters
    ----------
    table : DataFrame, Series or array
        The table. Its row labels become the first column. Rows that only have their positions
        0, 1, 2, … as labels are saved without that column. If such rows have been reordered,
        a column "row" gives their first positions, counted from 1.
    path : str or path
        The file's name, which ends in .csv, .txt or .xlsx. A file of that name is replaced. If
        saving fails, the old file stays as it was.

    See Also
    --------
    write_workbook : Save several tables in one workbook.

    Notes
    -----
    Numbers keep every digit, and text is never run as a formula. In a CSV file, text that begins
    with =, +, - or @ gets an apostrophe before it, which `read_table` removes. Lesson 04 shows how
    to save a table.

    Examples
    --------
    >>> import tempfile
    >>> from fuzzylab.data import pollution, read_table
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     write_table(pollution(), f"{folder}/regions.xlsx")
    ...     read_table(f"{folder}/regions.xlsx").equals(pollution().astype(float))
    True
    """
    path = Path(path)
    name, suffix = path.name, path.suffix.lower()
    if suffix == ".xlsx":
        write_workbook({path.stem: table}, path)
        return
    if suffix not in (".csv", ".txt"):
        raise ValueError(
            tr("A table cannot be saved as {name!r}. End the name in .csv or .xlsx.", name=name)
        )
    columns = [_guard_formulas(column) for column in _to_columns(_to_frame(table))]
    # Without the byte-order mark, Excel would decode the file in the local encoding.
    with (
        _saving(path) as draft,
        draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(zip(*columns, strict=True))


def write_workbook(tables: Mapping[str, Any], path: str | os.PathLike[str]) -> None:
    """Save several tables as the sheets of one Excel workbook.

    Parameters
    ----------
    tables : dict
        Each sheet's name and its table, which is a DataFrame, Series or array. Row labels are
        saved as in `write_table`.
    path : str or path
        The file's name, which ends in .xlsx. A file of that name is replaced. If saving fails,
        the old file stays as it was.

    Notes
    -----
    Text is never run as a formula. Characters that Excel does not allow become spaces. A sheet's
    name is cut to 31 characters, and gets a number if an earlier sheet has the same name.
    Lesson 04 shows how to save a table.

    Examples
    --------
    >>> import tempfile
    >>> from fuzzylab.data import pollution, read_table
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = f"{folder}/report.xlsx"
    ...     write_workbook({"data": pollution(), "doubled": 2 * pollution()}, path)
    ...     read_table(path, sheet="doubled").loc["x1"].tolist()
    [140.0, 20.0, 12.0, 4.0]
    """
    path = Path(path)
    if path.suffix.lower() != ".xlsx":
        name = path.name
        raise ValueError(
            tr("A workbook cannot be saved as {name!r}. End the name in .xlsx.", name=name)
        )
    if not isinstance(tables, Mapping) or not tables:
        raise ValueError(
            tr("tables must be a dict of one or more tables, such as {'data': table}.")
        )
    frames = [(str(name), _to_frame(table)) for name, table in tables.items()]
    _check_workbook_size([frame for _, frame in frames])
    with _saving(path) as draft:
        save_sheets([(name, _to_columns(frame)) for name, frame in frames], draft)


def _check_workbook_size(frames: list[pd.DataFrame]) -> None:
    check_limit(
        sum(frame.size for frame in frames),
        MAX_WORKBOOK_CELLS,
        tr(
            "The workbook would have {size} cells, but the limit is {limit}. Save CSV "
            "files instead."
        ),
    )
    for frame in frames:
        check_limit(
            len(frame) + 1,
            MAX_ROWS,
            tr("A sheet would have {size} rows, but Excel's limit is {limit}. Save a CSV file."),
        )
        check_limit(
            frame.shape[1] + _has_labels(frame.index),
            MAX_COLUMNS,
            tr("A sheet would have {size} columns, but Excel's limit is {limit}. Save a CSV file."),
        )


@contextlib.contextmanager
def _saving(path: Path) -> Iterator[Path]:
    """Yield a draft that replaces `path` when it is complete, and explain any failure."""
    try:
        with files.explaining_save_errors(path), files.saving(path) as draft:
            yield draft
    except OSError as error:
        raise ValueError(str(error)) from None


def _to_frame(table: Any) -> pd.DataFrame:
    if np.ndim(table) not in (1, 2):
        shape = np.shape(table)
        raise ValueError(
            tr("A table must have rows and columns, but this one has shape {shape}.", shape=shape)
        )
    frame = pd.DataFrame(table)
    if not _has_labels(frame.columns):
        frame = frame.set_axis([f"column {j + 1}" for j in range(frame.shape[1])], axis=1)
    rows = frame.index
    if rows.dtype.kind in "iu" and _has_labels(rows) and not _has_labels(rows.sort_values()):
        frame = frame.set_axis((rows + 1).rename("row"))
    return frame


def _has_labels(axis: pd.Index) -> bool:
    """Whether the rows or columns have labels other than their positions 0, 1, 2, …."""
    return any(axis.names) or not axis.equals(pd.RangeIndex(len(axis)))


def _to_columns(frame: pd.DataFrame) -> list[list[Any]]:
    """Each column as its heading and then its cells, which are text or Python numbers."""
    columns = [[_label(heading), *_cells(column)] for heading, column in frame.items()]
    if _has_labels(frame.index):
        heading = tuple(name for name in frame.index.names if name is not None)
        columns.insert(0, [_label(heading), *map(_label, frame.index)])
    return columns


def _label(label: object) -> str:
    return " ".join(map(str, label)) if isinstance(label, tuple) else str(label)


def _cells(column: pd.Series) -> list[Any]:
    if column.dtype.kind in "iuf" and not column.hasnans:
        return column.tolist()
    pairs = zip(column.tolist(), column.isna(), strict=True)
    return ["" if missing else _cell(cell) for cell, missing in pairs]


def _cell(cell: object) -> str | float:
    if isinstance(cell, int | np.integer | np.bool_):
        return int(cell)
    return float(cell) if isinstance(cell, float | np.floating) else _label(cell)


def _guard_formulas(column: list[Any]) -> list[Any]:
    """Put an apostrophe before text that a spreadsheet would run."""
    return ["'" + cell if type(cell) is str and FORMULA.match(cell) else cell for cell in column]
