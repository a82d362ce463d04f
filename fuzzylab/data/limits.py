"""The largest tables that are read."""

from .._checks import within_limit

#: Bytes in a file, and in a workbook once unpacked.
MAX_BYTES = 500_000_000
#: Rows × columns, counting empty cells.
MAX_CELLS = 50_000_000
#: As many as a spreadsheet has.
MAX_COLUMNS = 16_384

_REMEDY = "Save only the rows and columns that you need in a new file."


def check_bytes(size: int) -> None:
    """Refuse a file that is too large."""
    within_limit(size, MAX_BYTES, "bytes of data", _REMEDY)


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table that is too large."""
    within_limit(columns, MAX_COLUMNS, "columns", _REMEDY)
    within_limit(rows * columns, MAX_CELLS, f"cells ({rows:,} rows × {columns:,} columns)", _REMEDY)
