"""The largest files and tables that are read."""

import os
from pathlib import Path

from fuzzylab._validation import check_limit, tr
from fuzzylab._validation.files import explaining_read_errors

Source = str | os.PathLike[str] | bytes | bytearray | memoryview


#: Bytes in a file, and in a workbook once unpacked.
MAX_BYTES = 500_000_000
#: Rows × columns, counting empty cells.
MAX_CELLS = 50_000_000
#: As many as a spreadsheet has.
MAX_COLUMNS = 16_384


def check_bytes(size: int) -> None:
    """Refuse a file that is too large."""
    check_limit(
        size,
        MAX_BYTES,
        tr(
            "The file holds {size} bytes of data, but the limit is {limit}. Save only the "
            "rows and columns that you need in a new file."
        ),
    )


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table that is too large."""
    check_limit(
        columns,
        MAX_COLUMNS,
        tr(
            "The table has {size} columns, but the limit is {limit}. Save only the columns "
            "that you need in a new file."
        ),
    )
    check_limit(
        rows * columns,
        MAX_CELLS,
        tr(
            "The table has {size} cells ({rows:,} rows × {columns:,} columns), but the "
            "limit is {limit}. Save only the rows and columns that you need in a new file."
        ),
        rows=rows,
        columns=columns,
    )


def load_bytes(source: Source) -> bytes:
    """The content of a file, if it is within the size limit."""
    if isinstance(source, bytes | bytearray | memoryview):
        check_bytes(len(source))
        return bytes(source)
    if not isinstance(source, str | os.PathLike):
        kind = type(source).__name__
        raise ValueError(
            tr("source must be a file's path or its bytes, but its type is {kind}.", kind=kind)
        )
    path = Path(source).expanduser()
    try:
        with explaining_read_errors(source):
            if not path.is_file():
                raise FileNotFoundError
            check_bytes(path.stat().st_size)
            return path.read_bytes()
    except OSError as error:
        raise ValueError(str(error)) from None
