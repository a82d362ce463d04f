"""The control through which every explorer takes a learner's table."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

import ipywidgets as w
import pandas as pd

from fuzzylab._validation import join_sentences, tr
from fuzzylab.data import Reading, TableError
from fuzzylab.data.tables.limits import load_bytes
from fuzzylab.data.tables.workbooks import SheetNeededError
from fuzzylab.plots.tables import as_html
from fuzzylab.widgets.parts.controls import dropdown, note, row, sized
from fuzzylab.widgets.parts.refitting import check_width
from fuzzylab.widgets.parts.table_options import OPTION_LABELS, ColumnChoice, Overrides, preview
from fuzzylab.widgets.parts.table_sources import ChosenTable, File, Sample
from fuzzylab.widgets.parts.upload import Upload

#: A list of more columns takes seconds to answer each click.
MOST_COLUMNS = 1_000
DATA = tr("data")
EXTENSIONS = ".csv,.tsv,.txt,.dat,.data,.xlsx,.xlsm,.xls,.mat"
#: The value of the learner's own file in the list of tables. No sample has this name.
OWN_FILE = ""


class TablePicker(w.VBox):
    r"""Choose a sample or upload a file, and tick its columns.

    An explorer puts `choice` among its settings, and calls `chosen` to compute its result.
    A table that is refused then leaves the explorer with an error and no result.

    Parameters
    ----------
    on_change : callable
        Called with no arguments after each action, such as `explorer.refresh_and_reveal`.
    samples : mapping from str to Sample, optional
        The tables on offer. The first is chosen at the start.
    output : bool, default False
        Whether one column is chosen as the output. It comes last in the table.
    description : str, default "data"
        The label of the list of tables.

    Attributes
    ----------
    choice : ChosenTable, Exception or None
        What the controls give: a table, the reason why it is refused, or nothing yet.

    Examples
    --------
    >>> picker = TablePicker(lambda: None)
    >>> picker.load("soil.csv", b"id,lead,zinc\n1,5,20\n2,7,30\n")
    >>> list(picker.chosen().table)
    ['lead', 'zinc']
    """

    def __init__(
        self,
        on_change: Callable[[], object],
        samples: Mapping[str, Sample] | None = None,
        *,
        output: bool = False,
        description: str = DATA,
    ) -> None:
        super().__init__()
        self.add_class("fuzzylab-picker")
        self.choice: ChosenTable | Exception | None = None
        self._samples, self._has_output = dict(samples or {}), output
        self._file: File | ValueError | None = None
        self._opened: Reading | pd.DataFrame | None = None
        self._ticks: dict[Hashable, bool] = {}  # those that the learner has changed
        self._busy = False

        first = next(iter(self._samples), None)
        self.source = dropdown(description, [(name, name) for name in self._samples], first, 250)
        self.upload = Upload(
            tr("A CSV, text, Excel or .mat file"), EXTENSIONS, self.load, self._too_large
        )
        self.details = w.ToggleButton(
            description=tr("Columns and options"), layout={"width": "auto"}
        )
        self.details.layout.margin = "2px 14px 2px 2px"
        self.output = dropdown(tr("output"), [], None, 200)
        self.path = w.Text(
            description=tr("larger file"),
            placeholder=tr(
                "Drag it into JupyterLab's file list, type its name here and press Enter."
            ),
            continuous_update=False,
            **sized(560),
        )
        self.account, self.preview = w.HTML(), w.HTML()
        self.columns, self.overrides = ColumnChoice(), Overrides()
        self._top = row(self.source, self.upload, self.details, *([self.output] if output else []))

        self.source.observe(lambda _: self._respond(self._open_afresh), "value")
        self.overrides.observe(lambda _: self._respond(self._open), "value")
        self.columns.observe(self._ticked, "value")
        self.output.observe(lambda _: self._respond(), "value")
        self.path.observe(self._typed, "value")
        self.details.observe(self._arrange, "value")
        self._on_change: Callable[[], object] = lambda: None
        if self._samples:
            self._respond(self._open)
        self._on_change = on_change
        self._arrange()

    def add_control(self, control: w.Widget) -> None:
        """Put one of the explorer's controls at the end of the first line, where it stays."""
        self._top.children += (control,)

    def chosen(self) -> ChosenTable:
        """The table that the controls describe. If it is refused, this raises the reason."""
        if isinstance(self.choice, Exception):
            raise self.choice
        if self.choice is None:
            raise ValueError(tr("There is no table yet. Upload a file."))
        return self.choice

    def load(self, filename: str, content: bytes) -> None:
        """Take a file's name and bytes as the upload button does."""
        self._take_file(filename, File(filename, content))

    def _too_large(self, problem: str) -> None:
        remedy = tr(
            "Drag the file into JupyterLab's file list, and type its name in 'larger file'."
        )
        self.details.value = True
        self._take_file(
            tr("a file that is too large"), ValueError(join_sentences([problem, remedy]))
        )

    def _typed(self, change: Any) -> None:
        if name := change["new"].strip().strip('"'):
            self.path.value = ""
            try:
                content = load_bytes(name)
            except ValueError as error:
                self._take_file(name, error)
            else:
                self.load(name, content)

    def _take_file(self, name: str, file: File | ValueError) -> None:
        def offer() -> None:
            self._file = file
            self.overrides.reset()
            self.source.options = [*((each, each) for each in self._samples), (name, OWN_FILE)]
            self.source.value = OWN_FILE
            self._open_afresh()

        self._respond(offer)

    def _ticked(self, change: Any) -> None:
        if not self._busy:
            before, now = set(change["old"]), set(change["new"])
            self._ticks |= {name: name in now for name in before ^ now}
            # A refusal says to untick the faulty column, and that column may be the output.
            refused = isinstance(self.choice, ColumnRefusedError)
            drop_output = refused and self.output.value in before - now
            self._respond(self._take_last_as_output if drop_output else lambda: None)

    def _take_last_as_output(self) -> None:
        self.output.value = next(reversed(self.columns.value), None)

    def _respond(self, prepare: Callable[[], None] = lambda: None) -> None:
        """Respond once to an action of the learner's, however many controls it moves."""
        if self._busy:
            return
        self._busy = True
        try:
            prepare()
            self.choice = self._read_controls()
        except TableError as error:
            self.choice = _with_advice_for_controls(error)
        except Exception as error:  # `chosen` raises it again, inside the explorer
            self.choice = error
        finally:
            self._busy = False
        self._arrange()
        self._on_change()

    def _open_afresh(self) -> None:
        self._ticks, self.output.options = {}, []
        self._open()

    def _open(self) -> None:
        """Read the chosen source, and offer its columns with the learner's ticks and output."""
        self._opened, self.account.value, self.preview.value = None, "", ""
        opened: Reading | pd.DataFrame
        if self.source.value == OWN_FILE:
            opened = self._read_file()
            cells = opened.cells
            check_width(cells, MOST_COLUMNS)
            usual = [name for name in opened.default_columns if not opened.is_text(name)]
            self.overrides.show(opened.settings, opened.sheets, list(cells))
            self.account.value = note(as_html(opened))
        else:
            opened = self._samples[self.source.value].table()
            check_width(opened, MOST_COLUMNS)
            cells = opened.select_dtypes(["number", "bool"])
            usual = list(cells)
        ticks = dict.fromkeys(usual, True) | self._ticks
        ticked = [name for name in cells if ticks.get(name)]
        self.preview.value = preview(cells)
        self.columns.offer(list(cells), ticked)
        output = self.output.value
        self.output.options = [(str(name), name) for name in cells]
        self.output.value = output if output in list(cells) else next(reversed(ticked), None)
        self._opened = opened

    def _read_file(self) -> Reading:
        if not isinstance(self._file, File):
            raise self._file or ValueError(tr("There is no table yet. Upload a file."))
        try:
            return Reading(self._file.content, **self.overrides.value)
        except SheetNeededError as error:
            self.overrides.show({"sheet": None}, error.sheets, [])
            raise

    def _read_controls(self) -> ChosenTable | Exception | None:
        opened, columns = self._opened, list(self.columns.value)
        if opened is None:
            return self.choice  # the file is still refused for the same reason
        if self._has_output and self.output.value is not None:
            columns = [name for name in columns if name != self.output.value]
            if not columns:
                raise ValueError(tr("Tick at least one input column, other than the output."))
            columns.append(self.output.value)
        if not columns:
            raise ValueError(tr("Tick at least one column."))
        if isinstance(opened, pd.DataFrame):
            keywords = {} if columns == list(opened) else {"columns": columns}
            return ChosenTable(opened[columns], self._samples[self.source.value], keywords)
        keywords = {} if columns == list(opened.default_columns) else {"columns": columns}
        file: Any = self._file
        return ChosenTable(opened.table(columns), file, self.overrides.value | keywords)

    def _arrange(self, *_: object) -> None:
        """Show only what is useful now, so that a sample takes one line."""
        own = self.source.value == OWN_FILE and isinstance(self._file, File)
        expanded = self.details.value
        self.source.layout.display = None if self.source.options else "none"
        parts = {
            self._top: True,
            self.account: self.account.value,
            self.columns: self._opened is not None and (own or expanded),
            self.overrides: own and (expanded or isinstance(self.choice, OptionNeededError)),
            self.preview: expanded,
            self.path: expanded,
        }
        self.children = [part for part, shown in parts.items() if shown]


class ColumnRefusedError(ValueError):
    """A ticked column, or the output, holds something that is not a number."""


class OptionNeededError(ValueError):
    """A file cannot be read until one of the lists of options is set."""


def _with_advice_for_controls(error: TableError) -> ValueError:
    """The reader's advice names Python keywords. A picker has tick boxes and lists instead."""
    problem = error.problem
    if error.option == "columns":
        return ColumnRefusedError(
            tr("{problem} To go on without this column, untick it.", problem=problem)
        )
    if error.option in OPTION_LABELS:
        label = OPTION_LABELS[error.option]
        return OptionNeededError(
            tr("{problem} Set the list '{label}' to match your file.", problem=problem, label=label)
        )
    return error
