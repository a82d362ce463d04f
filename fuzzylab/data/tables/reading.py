"""The steps from a file to a table, with a record of every guess and of what was left out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from fuzzylab._validation import (
    check_integer,
    check_option,
    join_sentences,
    quote,
    quoted_names,
    tr,
)
from fuzzylab.data.tables.cells import is_number, to_heading
from fuzzylab.data.tables.columns import conversion_notes, holds_text, to_checked_floats
from fuzzylab.data.tables.decimals import read_body, refuse_split_decimals
from fuzzylab.data.tables.delimited import SEPARATORS, TextFile
from fuzzylab.data.tables.errors import TableError
from fuzzylab.data.tables.labels import check_header_width, to_index, unique_headings
from fuzzylab.data.tables.layout import HEAD_ROWS, Layout
from fuzzylab.data.tables.limits import Source, load_bytes
from fuzzylab.data.tables.row_names import find_labels, is_remarks_heading
from fuzzylab.data.tables.trimming import (
    closing_remarks,
    excerpt,
    without_empty_rows,
    without_summaries,
)
from fuzzylab.data.tables.workbooks import Sheet, open_sheet


class Reading:
    r"""A file as `read_table` understands it, before its cells have to be numbers.

    Print it to see what was guessed and what was left out. Lesson 04 shows how to use your own
    table.

    Parameters
    ----------
    source : str, path or bytes
        The file's path, or its content.
    encoding, separator, decimal : str, optional
        How the text is written, as in `read_table`.
    skip, header : int, optional
        The number of rows above the header, and in the header, as in `read_table`.
    names : bool or str, optional
        The column that names the rows, as in `read_table`.
    footer : int, optional
        The number of rows to leave out at the end.
    sheet : str, optional
        The name of a sheet, or of a matrix in a .mat file.
    keep_summaries : bool, default False
        Whether to keep rows such as a total or a mean.

    Attributes
    ----------
    cells : DataFrame
        The table as it stands in the file, with any bad cells.
    settings : dict
        Each guess or given value, under the keyword that sets it.
    notes : list of str
        Sentences that say what was left out, renamed or converted.
    identifiers : list of str
        The columns of `cells` that hold identifiers. `table` reads them only if asked.
    default_columns : list of str
        The columns that `table` reads unless told: all except identifiers and remarks.
    summary_rows : list of str
        The name of each summary row that was left out, or its row number if it has no name.
    sheets : list of str
        The sheets or matrices in the file.

    Examples
    --------
    >>> reading = Reading(b"ID;site;lead\n1;A;1,5\n2;B;<0,01\n;Total;1,5\n")
    >>> reading.identifiers, reading.default_columns, reading.summary_rows
    (['ID'], ['lead'], ['Total'])
    >>> reading.cells["lead"].to_dict()
    {'A': '1,5', 'B': '<0,01'}
    """

    def __init__(
        self,
        source: Source,
        *,
        encoding: str | None = None,
        separator: str | None = None,
        decimal: str | None = None,
        skip: int | None = None,
        header: int | None = None,
        names: bool | str | None = None,
        footer: int | None = None,
        sheet: str | None = None,
        keep_summaries: bool = False,
    ) -> None:
        _check_mark(separator, list(SEPARATORS), "separator")
        _check_mark(decimal, [".", ","], "decimal")
        self._notes: list[str] = []
        self.summary_rows: list[str] = []
        self._names_column: dict[str, pd.Series] = {}
        file = self._open(load_bytes(source), encoding, separator, sheet)
        if isinstance(file, Sheet) and file.is_matrix:
            skip, header, names, footer = skip or 0, header or 0, names or False, footer or 0
            keep_summaries = True

        layout = Layout(file.head, spaced=self.settings.get("separator") == " ")
        start = self._find_header(file, layout, skip, header)
        has_header = self.settings["header"] > 0
        guessed_commas = separator is None and self.settings.get("separator") == ","
        if guessed_commas and header is None and not has_header:
            refuse_split_decimals(layout, start)

        headings = layout.titles(self.settings["skip"], start)
        marked = file.marks_names(start)
        named, identifiers = find_labels(headings, layout.rows[start:], names, marked)
        labels = sorted(identifiers if named is None else {named, *identifiers})
        body, self._style = read_body(file, start, decimal, [layout.left + j for j in labels])
        self.settings["decimal"] = self._style.decimal

        body = body.iloc[:, layout.left :]
        body = without_empty_rows(body.set_axis(range(body.shape[1]), axis=1))
        objects = self._without_footer(body, layout, footer)
        if not keep_summaries:
            objects, self.summary_rows, notes = without_summaries(
                objects, labels, self._style, spaced=layout.spaced, keep_end=footer is not None
            )
            self._notes += notes
        self.settings["footer"] = int((body.index > objects.index[-1]).sum())

        self._label(objects, headings, named, identifiers)
        # Names in a first column of text are no surprise. Any other guess gets a note.
        numbered = all(is_number(str(name)) for name in self.cells.index[:HEAD_ROWS])
        further_right = bool(named) and 0 not in identifiers
        self._note_on_names = (numbered or further_right) and names is None and not marked
        self.notes = self.notes_for(self.default_columns)

    def table(self, columns: Sequence[str] | None = None) -> pd.DataFrame:
        """Convert columns to floats. A cell that is not a number is an error.

        Parameters
        ----------
        columns : list of str, optional
            The columns to convert. By default, those in `default_columns`.

        Returns
        -------
        DataFrame
            Floats, with the names of the rows as the index.
        """
        known = dict.fromkeys(self.cells) | dict.fromkeys(self._names_column)
        if columns is None:
            chosen = self.default_columns
        else:
            given = [columns] if isinstance(columns, str) else columns
            chosen = [check_option(to_heading(name), known, "column") for name in given]
        if not chosen:
            raise TableError(
                tr("There is no column of numbers to read. {self}", self=self),
                tr("If the first column holds data, pass names=False."),
                "names",
            )
        values = np.array([self._numbers(name) for name in chosen]).T
        return pd.DataFrame(values, index=self.cells.index, columns=chosen, copy=False)

    def is_text(self, column: str) -> bool:
        """Tell whether a column holds text or nothing, and not numbers with a few bad cells.

        Parameters
        ----------
        column : str
            A column of `cells`.

        Returns
        -------
        bool
            True if the column is not meant to hold numbers.
        """
        return holds_text(self.cells[column])

    def notes_for(self, columns: Sequence[str]) -> list[str]:
        """Say what was left out, renamed or converted when only some columns are read.

        Parameters
        ----------
        columns : list of str
            The columns that are read.

        Returns
        -------
        list of str
            Whole sentences.
        """
        notes, name = list(self._notes), self.cells.index.name
        if self._note_on_names and name and name not in columns:
            notes.append(
                tr("Column {name!r} names the rows, so it is not read as data.", name=name)
            )
        if unused := quoted_names(name for name in self.identifiers if name not in columns):
            notes.append(
                tr("These columns hold identifiers and were left out: {unused}.", unused=unused)
            )
        if unused := quoted_names(name for name in self._remarks if name not in columns):
            notes.append(
                tr("These columns hold remarks and were left out: {unused}.", unused=unused)
            )
        return notes + conversion_notes(self.cells.loc[:, self.cells.columns.isin(columns)])

    def __repr__(self) -> str:
        rows, columns = len(self.cells), len(self.default_columns)
        sentences = [
            tr(
                "The table has {rows:,} × {columns:,} cells (rows × columns).",
                rows=rows,
                columns=columns,
            )
        ]
        if self.sheets:
            sheet = self.settings["sheet"]
            sentences.append(tr("It comes from {sheet!r}.", sheet=sheet))
        else:
            encoding, separator = self.settings["encoding"], self.settings["separator"]
            sentences.append(
                tr(
                    "The encoding is {encoding}, and the separator is {separator!r}.",
                    encoding=encoding,
                    separator=separator,
                )
            )
        decimal, row, name = self._style.decimal, self.settings["skip"] + 1, self.cells.index.name
        if self._style.grouped:
            sentences.append(
                tr(
                    "The decimal mark is {decimal!r}, and thousands may be separated.",
                    decimal=decimal,
                )
            )
        elif not self.sheets or decimal == ",":
            sentences.append(tr("The decimal mark is {decimal!r}.", decimal=decimal))
        if self.settings["header"]:
            sentences.append(tr("The header is in row {row}.", row=row))
        else:
            sentences.append(tr("There is no header."))
        if not self.settings["names"]:
            sentences.append(tr("The rows have no names."))
        elif not self._note_on_names or not name:  # otherwise a note says it
            column = name or 1
            sentences.append(tr("Column {column!r} names the rows.", column=column))
        return join_sentences(sentences + self.notes)

    def _open(
        self, data: bytes, encoding: str | None, separator: str | None, sheet: str | None
    ) -> TextFile | Sheet:
        file = open_sheet(data, sheet) or TextFile(data, encoding, separator)
        if not any(map(any, file.head)):
            raise TableError(
                tr("There is no table in the first {head_rows} rows.", head_rows=HEAD_ROWS),
                tr("Is the file empty?"),
            )
        self.sheets: list[str] = []
        self.settings: dict[str, Any]
        if isinstance(file, TextFile):
            self.settings = {"encoding": file.encoding, "separator": file.separator}
            if encoding is None and (letters := file.doubtful_letters()):
                encoding = file.encoding
                self._notes.append(
                    tr(
                        "The encoding {encoding} was guessed from only a few characters, "
                        "{letters!r}. If they look wrong, save the file as xlsx, or as CSV "
                        "UTF-8.",
                        encoding=encoding,
                        letters=letters,
                    )
                )
            return file
        self.sheets, self.settings = file.sheets, {"sheet": file.name}
        if sheet is None and len(self.sheets) > 1:
            name, sheets = file.name, quoted_names(file.sheets)
            self._notes.append(
                tr("The sheets are {sheets}. Only {name!r} was read.", name=name, sheets=sheets)
            )
        return file

    def _find_header(
        self, file: TextFile | Sheet, layout: Layout, skip: int | None, header: int | None
    ) -> int:
        """Decide on the title and the header, and return the position of the row after them."""
        last = max(i for i, row in enumerate(layout.rows) if any(row))
        if skip is not None:
            top = check_integer(skip, "skip", 0, last)
        elif isinstance(file, Sheet) and file.marks_header(0):
            top = 0
        else:
            top = layout.title()
            if title := excerpt([row for row in file.head[:top] if any(row)]):
                self._notes.append(
                    tr("The text above the table was left out: {title}.", title=title)
                )
        top = next(i for i in range(top, last + 1) if any(layout.rows[i]))
        if header is None:
            header = 1 if file.marks_header(top) else layout.header(top)
            if header == 2:
                first, second = top + 1, top + 2
                self._notes.append(
                    tr(
                        "Rows {first} and {second} were both read as headings.",
                        first=first,
                        second=second,
                    )
                )
            elif header == 0 and layout.may_be_header(top):
                self._notes.append(
                    tr(
                        "Row {row} was read as data, but its numbers go in equal steps. If "
                        "they are headings, pass header=True, or set 'header' in an explorer.",
                        row=top + 1,
                    )
                )
        self.settings |= {"skip": top, "header": check_integer(header, "header", 0, 10)}
        return top + self.settings["header"]

    def _without_footer(
        self, body: pd.DataFrame, layout: Layout, footer: int | None
    ) -> pd.DataFrame:
        """Leave out the remarks at the end, or as many rows as the user says."""
        if footer is None:
            remarks = closing_remarks(body, layout)
            footer = len(remarks)
            if text := excerpt(remarks):
                self._notes.append(tr("The text below the table was left out: {text}.", text=text))
        end = len(body) - check_integer(footer, "footer", 0, len(body))
        if end == 0:
            settings = self.settings | {"footer": footer}
            raise TableError(
                tr("The file has no rows of numbers under its header."),
                tr(
                    "If it should have some, correct one of these settings: {settings}.",
                    settings=settings,
                ),
                "header",
            )
        return body[:end]

    def _label(
        self, body: pd.DataFrame, headings: list[str], named: int | None, identifiers: set[int]
    ) -> None:
        """Name the columns and the rows."""
        self._file_rows = body.index + 1
        if self.settings["header"]:
            check_header_width(body, len(headings), self.settings["skip"] + 1)
        used = body.notna().any().to_numpy()
        headings = (headings + [""] * len(used))[: len(used)]
        kept = {j: text for j, text in enumerate(headings) if (text or used[j]) and j != named}
        labels, notes = unique_headings(kept)
        self._notes += notes
        index = pd.RangeIndex(len(body))
        if named is not None:
            heading = headings[named]
            index = to_index(body[named], heading)
            if heading and heading not in labels:  # `table` can still give it as data
                self._names_column = {heading: body[named].rename(heading)}
        self.cells = body[list(kept)].set_axis(labels, axis=1).set_axis(index)
        self.identifiers = [name for j, name in zip(kept, labels, strict=True) if j in identifiers]
        self._remarks = [name for name in labels if is_remarks_heading(name) and self.is_text(name)]
        unused = {*self.identifiers, *self._remarks}
        self.default_columns = [name for name in labels if name not in unused]
        self.settings["names"] = named is not None and (named == 0 or headings[named])

    def _numbers(self, column: str) -> np.ndarray:
        cells = self._names_column[column] if column in self._names_column else self.cells[column]
        try:
            return to_checked_floats(cells, self._style, self._file_rows)
        except TableError as error:
            others = [c for c in self.default_columns if c != column and not self.is_text(c)]
            if error.option == "columns" and 0 < len(others) < 9:
                error.remedy = tr("To leave this column out, pass columns={others}.", others=others)
            raise


def _check_mark(mark: str | None, choices: list[str], name: str) -> None:
    if mark is not None and mark not in choices:
        given = quote(mark)
        raise ValueError(
            tr(
                "{name} must be one of {choices}, but it is {given}.",
                name=name,
                choices=choices,
                given=given,
            )
        )
