"""`read_table`: from a user's file to a table of numbers."""

import logging
from collections.abc import Sequence

import pandas as pd

from fuzzylab._validation import join_sentences
from fuzzylab.data.tables.limits import Source
from fuzzylab.data.tables.reading import Reading


def read_table(
    source: Source,
    *,
    columns: Sequence[str] | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    skip: int | None = None,
    header: int | None = None,
    names: bool | str | None = None,
    footer: int | None = None,
    sheet: str | None = None,
    keep_summaries: bool = False,
) -> pd.DataFrame:
    r"""Read a table of numbers from a CSV, text, Excel or MATLAB file.

    The layout of the file is guessed. Use a keyword only to correct a guess.

    Parameters
    ----------
    source : str, path or bytes
        The file's path, or its content.
    columns : list of str, optional
        The columns to read, so that text in the others does no harm. By default, every column
        is read except identifiers, such as "ID" or "序号", and remarks, such as "Notes".
    encoding : str, optional
        The encoding of a text file, such as "utf-8", "gbk" or "big5".
    separator : {",", ";", "\t", "|", "，", " ", "  "}, optional
        What stands between cells. " " means any spaces, and "  " means two or more.
    decimal : {".", ","}, optional
        The decimal mark. The other mark may then separate thousands.
    skip : int, optional
        The number of rows above the header.
    header : bool or int, optional
        Whether there is a row of headings, or the number of such rows.
    names : bool or str, optional
        Whether the first column names the rows, or the heading of the column that does.
    footer : int, optional
        The number of rows to leave out at the end. Empty rows are not counted.
    sheet : str, optional
        The name of a sheet in a workbook, or of a matrix in a .mat file.
    keep_summaries : bool, default False
        Whether to keep rows such as a total or a mean.

    Returns
    -------
    DataFrame
        Floats, with one row for each object. The index holds the names of the rows.

    Raises
    ------
    TableError
        If a cell is not a number, or the file could be read in two ways. It is a ValueError.

    See Also
    --------
    fuzzylab.data.Reading : Show every guess, even if some cells are not numbers.
    write_table : Save a table.

    Notes
    -----
    Whatever is left out, such as a title or a total, is reported under the cell. A percentage
    becomes a fraction of 1, so 30% is 0.3. Lesson 04 shows how to use your own table.

    Examples
    --------
    >>> read_table(b"site;lead;zinc\nNorth;1,5;20\nSouth;2,25;30\n").to_dict()
    {'lead': {'North': 1.5, 'South': 2.25}, 'zinc': {'North': 20.0, 'South': 30.0}}
    """
    reading = Reading(
        source,
        encoding=encoding,
        separator=separator,
        decimal=decimal,
        skip=skip,
        header=header,
        names=names,
        footer=footer,
        sheet=sheet,
        keep_summaries=keep_summaries,
    )
    table = reading.table(columns)
    if notes := reading.notes_for(list(table)):
        logging.getLogger("fuzzylab").warning(join_sentences(notes))
    return table
