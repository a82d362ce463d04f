"""Turning a column of cells into numbers, or saying which cell prevents it."""

import numpy as np
import pandas as pd

from fuzzylab._validation import Array, join_sentences, quoted_names, tr
from fuzzylab.data.tables.cells import (
    AMBIGUOUS,
    DATE,
    digits_of,
    is_fraction,
    is_number,
    is_percentage,
    is_word,
    to_text,
    to_value,
)
from fuzzylab.data.tables.decimals import NumberStyle, ambiguous_number
from fuzzylab.data.tables.errors import TableError
from fuzzylab.data.tables.layout import HEAD_ROWS
from fuzzylab.data.tables.slashes import are_dates


def to_floats(cells: pd.Series, style: NumberStyle) -> Array:
    """The value of each cell, or NaN where it has none."""
    if cells.dtype.kind in "iuf":
        return cells.to_numpy(dtype=float)
    return np.array([to_value(cell, *style) for cell in cells.tolist()], dtype=float)


def holds_text(cells: pd.Series) -> bool:
    """Whether a column holds text, dates or nothing, and not numbers with a few bad cells."""
    texts = _first_texts(cells)
    mostly_words = sum(map(is_word, texts)) > sum(map(is_number, texts))
    return not any(texts) or mostly_words or are_dates(texts, str(cells.name))


def conversion_notes(table: pd.DataFrame) -> list[str]:
    """Sentences that say which columns hold percentages or fractions."""
    mixed = table.select_dtypes(exclude="number")
    texts = {name: _first_texts(cells) for name, cells in mixed.items() if not holds_text(cells)}
    notes = []
    if columns := [name for name in texts if any(map(is_percentage, texts[name]))]:
        notes.append(
            tr(
                "The percentages in {columns} were read as Excel stores them: 30% is 0.3.",
                columns=quoted_names(columns),
            )
        )
    if columns := [name for name in texts if any(map(is_fraction, texts[name]))]:
        notes.append(
            tr(
                "The fractions in {columns} were read as numbers: 1/4 is 0.25.",
                columns=quoted_names(columns),
            )
        )
    return notes


def to_checked_floats(cells: pd.Series, style: NumberStyle, rows: pd.Index) -> Array:
    """The column's values, if every cell has one. `rows` are the rows' numbers in the file."""
    values = to_floats(cells, style)
    column, bad = str(cells.name), np.flatnonzero(~np.isfinite(values))
    if bad.size:
        text, row = to_text(cells.iloc[bad[0]])[:40], rows[bad[0]]
        if AMBIGUOUS.fullmatch(digits_of(text)):
            raise ambiguous_number(text, row, column)
        sentences = [_describe_bad_cell(text, row, column)]
        if holds_text(cells):
            raise _column_error(sentences, column)
        if isinstance(name := cells.index[bad[0]], str):
            name = name[:40]
            sentences.append(tr("The name of that row is {name!r}.", name=name))
        if (count := bad.size) > 1:
            sentences.append(
                tr("This column has {count:,} cells that cannot be read.", count=count)
            )
        if DATE.fullmatch(text):
            sentences.append(
                tr("Excel may have turned 1/3 or 1.5 into a date. For 1/3, type =1/3.")
            )
        sentences.append(tr("Put a number there, or delete the row."))
        raise _column_error(sentences, column)
    if cells.dtype.kind not in "iuf":
        _refuse_doubtful_forms(cells, values, rows)
    return values


def _refuse_doubtful_forms(cells: pd.Series, values: Array, rows: pd.Index) -> None:
    column, texts = str(cells.name), list(map(to_text, cells.tolist()))
    if are_dates(texts, column):
        text = texts[0]
        problem = tr(
            "Column {column!r} has cells such as {text!r}, which could be dates or "
            "fractions. If they are fractions, write them as decimal numbers.",
            column=column,
            text=text,
        )
        raise _column_error([problem], column)
    # Beside 30%, the number 0.45 is clear. But 45 could mean 45% or 4500%.
    percent = np.array([text.endswith(("%", "％", "‰")) for text in texts])
    if percent.any() and (unclear := np.flatnonzero(~percent & (np.abs(values) > 1))).size:
        text, row = texts[unclear[0]], rows[unclear[0]]
        problem = tr(
            "Row {row}, column {column!r} has {text!r}, but other cells of this column "
            "are percentages. Write all of them with a percent sign, or all without.",
            row=row,
            column=column,
            text=text,
        )
        raise _column_error([problem], column)


def _describe_bad_cell(text: str, row: int, column: str) -> str:
    if not text:
        return tr("Row {row}, column {column!r} is empty.", row=row, column=column)
    if is_number(text) and ("," in text or "." in text):
        return tr(
            "Row {row}, column {column!r} has {text!r}, which has a different decimal mark.",
            row=row,
            column=column,
            text=text,
        )
    return tr(
        "Row {row}, column {column!r} has {text!r}, which is not a number.",
        row=row,
        column=column,
        text=text,
    )


def _column_error(sentences: list[str], column: str) -> TableError:
    remedy = tr("To leave this column out, list the columns that you need in columns=.")
    return TableError(join_sentences(sentences), remedy, "columns", column)


def _first_texts(cells: pd.Series) -> list[str]:
    return [to_text(cell) for cell in cells.iloc[:HEAD_ROWS].tolist()]
