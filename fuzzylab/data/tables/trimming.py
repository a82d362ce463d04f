"""Leaving out the rows that are not objects: empty rows, remarks and summaries."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from fuzzylab._validation import join_list, tr
from fuzzylab.data.tables.cells import is_word, to_text
from fuzzylab.data.tables.columns import to_floats
from fuzzylab.data.tables.decimals import NumberStyle
from fuzzylab.data.tables.layout import Layout, Rows
from fuzzylab.data.tables.summaries import find_summaries

_MOST_REMARKS, _MOST_NOTES = 20, 4


class Trimmed(NamedTuple):
    """The rows that remain, the names of the summaries left out, and notes for the user."""

    body: pd.DataFrame
    summary_rows: list[str]
    notes: list[str]


def without_empty_rows(body: pd.DataFrame) -> pd.DataFrame:
    """The filled rows, with NaN in each cell that holds only spaces."""
    filled = body.notna()
    for column in body.select_dtypes(exclude="number"):
        filled[column] &= ~np.array([str(c).isspace() for c in body[column].tolist()], bool)
    return body.where(filled)[filled.any(axis=1)]


def closing_remarks(body: pd.DataFrame, layout: Layout) -> Rows:
    """The rows of text at the end, such as "Source: …"."""
    last = body[-_MOST_REMARKS:]
    rows = [list(map(to_text, row)) for row in last.to_numpy(dtype=object)]
    after_gap = np.diff(last.index, prepend=last.index[:1]) > 1
    end = len(rows)
    while end > 1 and layout.is_remark(rows[end - 1], after_gap[end - 1]):
        end -= 1
    return rows[end:]


def without_summaries(
    body: pd.DataFrame, labels: list[int], style: NumberStyle, *, spaced: bool, keep_end: bool
) -> Trimmed:
    """Leave out totals, means and the like. `labels` are the columns that are not data.

    With `keep_end`, the last rows stay, because the user has said where the table ends.
    """
    names = _row_names(body, labels, spaced)
    data = [to_floats(cells, style) for j, cells in body.items() if j not in labels]
    summary, doubtful = find_summaries(names, np.array(data).reshape(-1, len(body)).T)
    if keep_end:
        summary[np.flatnonzero(~summary)[-1] + 1 :], doubtful = False, []
    left_out = [(body.index[i] + 1, names[i]) for i in np.flatnonzero(summary)]
    notes = [
        tr("Row {row}, {name!r}, summarises other rows, so it was left out.", row=row, name=name)
        if name
        else tr("Row {row} summarises other rows, so it was left out.", row=row)
        for row, name in left_out[:_MOST_NOTES]
    ]
    if (count := len(left_out)) > _MOST_NOTES:
        notes.append(tr("In all, {count:,} summary rows were left out.", count=count))
    for row in body.index[doubtful[:_MOST_NOTES]] + 1:
        notes.append(
            tr(
                "Row {row} equals the sum or the mean of other rows. That may be "
                "chance, so the row was kept. Delete it if it is a summary.",
                row=row,
            )
        )
    rest = body[~summary] if left_out else body
    return Trimmed(rest, [name or str(row) for row, name in left_out], notes)


def excerpt(rows: Rows) -> str:
    """The start of each of the first rows, in quotation marks."""
    return join_list((repr(" ".join(filter(None, row))[:50]) for row in rows), most=3)


def _row_names(body: pd.DataFrame, labels: list[int], spaced: bool) -> list[str]:
    """For each row, the last word in its first label columns, or else its number, or else ""."""
    leading = [j for position, j in enumerate(labels) if j == position and j in body]
    if not leading:  # "Total" can also stand in a first column that is otherwise numbers
        names = _words(body[0])
        for j in (j for j in labels if j in body):  # the names may be in a column further right
            names = [name or word for name, word in zip(names, _words(body[j]), strict=True)]
        return names
    names = list(map(to_text, body[0].tolist()))
    for j in leading[1:]:
        names = [word or name for word, name in zip(_words(body[j]), names, strict=True)]
    if spaced and leading == [0] and 1 in body:  # spaces split a name such as "Grand total"
        names = [f"{a} {b}".strip() for a, b in zip(names, _words(body[1]), strict=True)]
    return names


def _words(cells: pd.Series) -> list[str]:
    if cells.dtype.kind in "iuf":
        return [""] * len(cells)
    return [text if is_word(text) else "" for text in map(to_text, cells.tolist())]
