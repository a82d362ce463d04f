"""Where an explorer's table comes from, and the Python that gives the same table again."""

import dataclasses
import functools
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from fuzzylab._validation import (
    check_table,
    check_unique_columns,
    display_labels,
    get_language,
    tr,
    with_labels_of,
)
from fuzzylab._validation.files import reason_for
from fuzzylab.data import write_table
from fuzzylab.data.tables.labels import unique_headings
from fuzzylab.plots.centres import numbered_columns
from fuzzylab.widgets.parts.folder import keep_copy, written_bytes
from fuzzylab.widgets.parts.script import call

#: What the list of tables calls one that was passed to the explorer.
GIVEN = tr("the table given")


class Sample(NamedTuple):
    """A table on offer, and the Python that makes it. A user's own table has no `code`."""

    table: Callable[[], pd.DataFrame]
    code: str | None = None


class File(NamedTuple):
    """An uploaded file."""

    name: str
    content: bytes


@dataclasses.dataclass(frozen=True, eq=False)
class ChosenTable:
    """The ticked columns of a table.

    Attributes
    ----------
    table : DataFrame
        The numbers.
    source : Sample or File
        Where they come from.
    keywords : mapping
        The arguments of `read_table` that differ from its defaults.
    """

    table: pd.DataFrame
    source: Sample | File
    keywords: Mapping[str, Any]

    @property
    def is_own(self) -> bool:
        """Whether this is a user's own table, uploaded or given, and not a bundled one."""
        return isinstance(self.source, File) or self.source.code is None

    def code(self) -> str:
        """A Python expression for `table`. For a user's own table, it reads a copy made now.

        A file of the same name beside the notebook may be missing, or may be an older version.
        """
        if isinstance(self.source, File):
            return _read_copy(self.source, self.keywords)
        if self.source.code is None:
            return _read_copy(*self._as_file)
        columns = self.keywords.get("columns")
        return self.source.code if columns is None else f"{self.source.code}[{columns!r}]"

    @functools.cached_property
    def _as_file(self) -> tuple[File, dict[str, Any]]:
        table = with_row_names(self.table)
        content = written_bytes("table.csv", functools.partial(write_table, table))
        layout = {"encoding": "utf-8", "skip": 0, "header": True, "names": True, "footer": 0}
        whole = {"keep_summaries": True, "columns": list(map(str, table.columns))}
        return File("table.csv", content), layout | whole


def bundled_sample(load: Callable[..., pd.DataFrame], columns: Sequence[str] = ()) -> Sample:
    """Offer a table of `fl.data` in the language in use: these `columns` of it, or else all."""
    keywords = {} if get_language() == "en" else {"language": get_language()}
    code = call(f"fl.data.{load.__name__}", **keywords)
    if not columns:
        return Sample(lambda: load(**keywords), code)
    translated = dict(zip(load(), load(**keywords), strict=True))
    names = [translated[name] for name in columns]
    return Sample(lambda: load(**keywords)[names], f"{code}[{names!r}]")


def given_sample(table: Any, name: str = "X") -> Sample:
    """Check a table that was passed to an explorer, and offer a copy of it."""
    check_unique_columns(table, name)
    frame = pd.DataFrame(with_labels_of(table, check_table(table, name)), copy=True)
    if frame.columns.equals(pd.RangeIndex(frame.shape[1])):
        frame.columns = pd.Index(numbered_columns(frame.shape[1]))
    return Sample(lambda: frame)


def are_numbered(columns: Sequence[Any]) -> bool:
    """Whether columns have no names but those from `given_sample` or from `fl.read_table`."""
    as_read, _ = unique_headings(dict.fromkeys(range(len(columns)), ""))  # never translated
    return list(columns) in (as_read, numbered_columns(len(columns)))


def with_row_names(table: pd.DataFrame) -> pd.DataFrame:
    """The table as it is saved: each row has its name, or else its number from 1.

    >>> with_row_names(pd.DataFrame({"class": [1, 1]})).index
    RangeIndex(start=1, stop=3, step=1, name='row')
    """
    index = display_labels(table.index)
    return table.set_axis(index if any(index.names) else index.to_flat_index().rename("row"))


def write_rows(table: pd.DataFrame, path: Path) -> None:
    """Save a result that has a row for each row of the learner's table."""
    table = with_row_names(table)
    write_table(table.rename_axis(tr("row")) if table.index.name == "row" else table, path)


def _read_copy(file: File, keywords: Mapping[str, Any]) -> str:
    try:
        path = keep_copy(file.name, file.content).as_posix()
    except OSError as error:
        path = file.name
        warnings.warn(
            tr(
                "A copy of your table cannot be saved beside the notebook ({strerror}). "
                "Before you run the Python shown, replace {path!r} in it with the path of "
                "your file.",
                strerror=reason_for(error),
                path=path,
            ),
            stacklevel=2,
        )
    return call("fl.read_table", repr(path), **keywords)
