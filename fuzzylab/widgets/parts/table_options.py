"""The parts of a `TablePicker`: the choice of columns, the overrides and the preview."""

from collections.abc import Hashable, Sequence
from typing import Any

import ipywidgets as w
import pandas as pd
import traitlets

from fuzzylab._validation import display_labels, tr
from fuzzylab._validation.text import ENCODINGS
from fuzzylab.data.tables.cells import to_text
from fuzzylab.data.tables.delimited import SEPARATORS
from fuzzylab.data.tables.layout import HEAD_ROWS
from fuzzylab.plots.names import shorten_name, shorten_names
from fuzzylab.plots.tables import as_html
from fuzzylab.widgets.parts.controls import caption, dropdown
from fuzzylab.widgets.parts.option_labels import option_label

#: With more columns than this, one list takes the place of the tick boxes.
MOST_BOXES = 30
#: A longer heading or cell is shortened.
LONGEST = 40
#: The label of the list that sets each keyword of `read_table`.
OPTION_LABELS = {
    "sheet": tr("sheet"),
    "encoding": tr("encoding"),
    "separator": tr("separator"),
    "decimal": tr("decimal mark"),
    "skip": tr("above the header"),
    "header": tr("header"),
    "names": tr("row names"),
    "footer": tr("below the table"),
    "keep_summaries": tr("totals and means"),
}


def preview(cells: pd.DataFrame) -> str:
    """The top left corner of a table, as HTML."""
    corner = cells.iloc[:5, :10]
    corner = corner.set_axis(shorten_names(display_labels(corner.index), LONGEST))
    rows = [[cells.index.name or "", *shorten_names(corner, LONGEST)], *corner.itertuples()]
    look = "padding:0 10px;text-align:right;white-space:nowrap"
    lines = [
        "".join(
            f'<{tag} style="{look}">{as_html(shorten_name(to_text(c), LONGEST))}</{tag}>'
            for c in cells
        )
        for tag, cells in zip(["th"] + ["td"] * len(corner), rows, strict=True)
    ]
    table = "".join(f"<tr>{line}</tr>" for line in lines)
    html = f'<div style="overflow-x:auto"><table style="line-height:1.5">{table}</table></div>'
    if corner.shape == cells.shape:
        return html
    return html + tr(
        "This is only the start of the table, which has {rows:,} × {columns:,} cells "
        "(rows × columns).",
        rows=len(cells),
        columns=cells.shape[1],
    )


class ColumnChoice(w.Box):
    """A tick box for each column. `names` holds all the columns, and `value` those ticked."""

    value = traitlets.Tuple()
    children: Any

    def __init__(self) -> None:
        super().__init__(layout={"flex_flow": "row wrap"})
        self.names: list[Hashable] = []

    def offer(self, names: Sequence[Hashable], ticked: Sequence[Hashable]) -> None:
        """Replace the columns on offer."""
        old, self.names, self.value = self.children, list(names), tuple(ticked)
        if len(names) > MOST_BOXES:
            on = set(ticked)
            choice = w.SelectMultiple(options=[str(name) for name in names], rows=6)
            choice.index = [i for i, name in enumerate(names) if name in on]
            choice.observe(lambda change: self._take(change["new"]), "index")
            self.children = [choice, w.Label(tr("Ctrl-click or Shift-click to choose columns."))]
        else:
            pairs = zip(shorten_names(names, LONGEST), names, strict=True)
            self.children = [self._box(text, name in ticked) for text, name in pairs]
        for widget in old:
            widget.close()

    def _box(self, name: str, ticked: bool) -> w.Checkbox:
        layout = {"width": "auto", "margin": "0 14px 0 2px"}
        box = w.Checkbox(ticked, description=caption(name, LONGEST), indent=False, layout=layout)
        box.observe(self._ticked, "value")
        return box

    def _ticked(self, _: object) -> None:
        self._take([i for i, box in enumerate(self.children) if box.value])

    def _take(self, positions: Sequence[int]) -> None:
        self.value = tuple(self.names[i] for i in positions)


class Overrides(w.Box):
    """A list for each of `read_table`'s guesses. `value` holds the keywords that were set."""

    value = traitlets.Dict()

    def __init__(self) -> None:
        super().__init__(layout={"flex_flow": "row wrap"})
        rows = [(tr("1 row") if n == 1 else tr("{n} rows", n=n), n) for n in range(HEAD_ROWS)]
        self._choices: dict[str, list[tuple[str, Any]]] = {
            "sheet": [],
            "encoding": [(name, name) for name in ENCODINGS],
            "separator": [(option_label(word), mark) for mark, word in SEPARATORS.items()],
            "decimal": [(tr("point"), "."), (tr("comma"), ",")],
            "skip": rows,
            "header": [(tr("none"), 0), *rows[1:4]],
            "names": [(tr("none"), False), (tr("first column"), True)],
            "footer": rows[:21],
            "keep_summaries": [(tr("leave out"), False), (tr("keep"), True)],
        }
        self.lists = {name: dropdown(text, [], None, 280) for name, text in OPTION_LABELS.items()}
        self._quiet = False
        for each in self.lists.values():
            each.observe(self._picked, "value")
        self.reset()

    def reset(self) -> None:
        """Go back to guessing everything."""
        self.value = {}
        self.show({}, [], [])

    def show(self, settings: dict[str, Any], sheets: list[str], columns: list[str]) -> None:
        """Offer a file's sheets and columns, and say what was guessed."""
        self._quiet = True
        named = [name for name in [(settings | self.value).get("names")] if isinstance(name, str)]
        further = {"sheet": sheets, "names": named + columns[:MOST_BOXES]}
        for name, each in self.lists.items():
            choices = self._choices[name] + [(text, text) for text in further.get(name, [])]
            guessed = [text for text, value in choices if value == settings.get(name)]
            auto = (
                tr("auto: {guessed}", guessed=guessed[0])
                if guessed and name not in self.value
                else tr("auto")
            )
            each.options = [(auto, ...), *choices]
            each.value = self.value.get(name, ...)
        hidden = ["encoding", "separator"] if sheets else ["sheet"]
        self.children = [each for name, each in self.lists.items() if name not in hidden]
        self._quiet = False

    def _picked(self, change: Any) -> None:
        if not self._quiet:
            picked = {name: each.value for name, each in self.lists.items() if each.value != ...}
            if change["owner"] is self.lists["sheet"]:
                picked = {name: picked[name] for name in picked if name == "sheet"}
            self.value = picked
