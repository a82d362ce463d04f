"""Step 1: the training, validation and test data."""

import dataclasses
import warnings
from collections.abc import Callable, Hashable, Mapping
from typing import Any

import ipywidgets as w
import pandas as pd

from fuzzylab._validation import check_limit, check_unique_columns, match_labels, quoted_names, tr
from fuzzylab.widgets.parts.controls import dropdown, row
from fuzzylab.widgets.parts.script import call
from fuzzylab.widgets.parts.table_picker import TablePicker
from fuzzylab.widgets.parts.table_sources import GIVEN, ChosenTable, are_numbered, given_sample
from fuzzylab.widgets.parts.workload import check_rows
from fuzzylab.widgets.tools.designer.demos import ALTERNATE, DEMOS, NONE, RANDOM, SEPARATE, SPLITS

MOST_INPUTS, FEWEST_ROWS_TO_SPLIT = 12, 4
#: For each argument of `Designer`, its variable in the Python shown, and its label.
VARIABLES = {"training": "training", "checking": "validation", "testing": "test"}
LABELS = {
    "training": tr("training data"),
    "checking": tr("validation data"),
    "testing": tr("test data"),
}


@dataclasses.dataclass(frozen=True, eq=False)
class Tables:
    """The data in use. `parts` has the keys of `LABELS`, and each table has its output last."""

    parts: Mapping[str, pd.DataFrame]
    sources: Mapping[str, ChosenTable]
    steps: tuple[str, ...]

    def code(self) -> str:
        """The Python that reads the sources and makes the parts."""
        reads = [f"{VARIABLES[part]} = {each.code()}" for part, each in self.sources.items()]
        return "\n".join(
            [*reads, *self.steps, "X, y = training.iloc[:, :-1], training.iloc[:, -1]"]
        )


class Loading(w.VBox):
    """Choose a table and the rows to hold back from it. `on_change` is called after each choice."""

    def __init__(self, given: Mapping[str, Any], on_change: Callable[[], None]) -> None:
        super().__init__()
        self._on_change, self._busy = on_change, False
        self.pickers = {part: self._picker(part, table) for part, table in given.items()}
        ways = [NONE, ALTERNATE, *SPLITS, SEPARATE]
        self.ways = {
            part: dropdown(LABELS[part], ways, NONE, 260) for part in ("checking", "testing")
        }
        self._given_ways = {part: SEPARATE for part in self.ways if given[part] is not None}
        self._ways_row, self._source = row(*self.ways.values()), object()
        self._arrange()
        for control in self.ways.values():
            control.observe(self._respond, "value")

    @property
    def settings(self) -> Hashable:
        """The values of the controls that decide what `load` gives."""
        choices = [picker.choice for picker in self.pickers.values()]
        return (*choices, *(way.value for way in self.ways.values()))

    def load(self) -> Tables:
        """The tables that the controls describe."""
        sources = {"training": self._chosen("training")}
        table = sources["training"].table
        check_limit(
            table.shape[1] - 1,
            MOST_INPUTS,
            tr(
                "The table has {size} inputs, but the designer's limit is {limit}. Untick "
                "some under 'Columns and options'. Check that the table is not transposed: "
                "a row is one sample."
            ),
        )
        # A .fis file cannot hold a name with a line break.
        names, steps = [" ".join(str(name).split()) for name in table.columns], []
        if names != list(table.columns):
            table = table.set_axis(names, axis=1)
            check_unique_columns(table, "training")
            steps.append(f"training.columns = {names!r}")
        held = {}
        # The test rows go first, so that they stay the same whichever rows are validation data.
        for part in ("testing", "checking"):
            way = self.ways[part].value
            if way == SEPARATE and self.pickers[part].choice is not None:
                sources[part] = self._chosen(part)
                held[part], step = self._matched(part, names)
                steps.append(step)
            elif way not in (NONE, SEPARATE):
                table, held[part], step = _split(table, way, VARIABLES[part])
                steps.append(step)
        return Tables({"training": table, **dict(reversed(held.items()))}, sources, tuple(steps))

    def _picker(self, part: str, table: Any) -> TablePicker:
        samples = {} if table is None else {GIVEN: given_sample(table, part)}
        if part != "training":
            return TablePicker(self._respond, samples, description="")
        samples |= {name: demo.sample for name, demo in DEMOS.items()}
        return TablePicker(self._respond, samples, output=True)

    def _chosen(self, part: str) -> ChosenTable:
        chosen = self.pickers[part].chosen()
        check_rows(len(chosen.table), LABELS[part])
        return chosen

    def _matched(self, part: str, names: list[str]) -> tuple[pd.DataFrame, str]:
        """A separate table with the columns of the training data, and the Python for that step."""
        table, variable, label = self.pickers[part].chosen().table, VARIABLES[part], LABELS[part]
        offered, own = self.pickers[part].columns.names, list(map(str, table.columns))
        # Columns without a header are only numbered, so one more means that the layout differs.
        same_width = len(offered) == len(self.pickers["training"].columns.names)
        allow_extra = same_width or not are_numbered(offered)
        mismatch = ValueError(
            tr(
                "The {label} have the columns {own}, but the training data have {names}. "
                "Tick the same columns in both tables, and give them the same headings.",
                label=label,
                own=quoted_names(own),
                names=quoted_names(names),
            )
        )
        try:
            order = match_labels(own, names, (variable, "training"), allow_extra=allow_extra)
        except ValueError:
            raise mismatch from None
        if order is not None:
            table = table.iloc[:, order]
            variable = f"{variable}.iloc[:, {order.tolist()}]"
        elif len(own) != len(names):
            raise mismatch
        elif own != names:
            warnings.warn(
                tr(
                    "The columns {own} of the {label} are used, in this order, as {names}.",
                    own=quoted_names(own),
                    label=label,
                    names=quoted_names(names),
                ),
                stacklevel=2,
            )
        step = f"{VARIABLES[part]} = {variable}.set_axis(training.columns, axis=1)"
        return table.set_axis(names, axis=1), step

    def _respond(self, *_: object) -> None:
        if not self._busy:
            self._arrange()
            self._on_change()

    def _arrange(self) -> None:
        """Hold back the usual rows of a new table, and show the pickers that are needed."""
        source = self.pickers["training"].source
        if source.label != self._source:
            self._source, self._busy = source.label, True
            usual: dict[str, Any] = {"checking": RANDOM, "testing": NONE}
            if source.value in DEMOS:
                usual = DEMOS[source.value]._asdict()
            elif source.value == GIVEN:
                usual |= self._given_ways
            else:  # the learner may have uploaded the other files first
                usual |= {
                    part: SEPARATE for part, way in self.ways.items() if way.value == SEPARATE
                }
            for part, way in self.ways.items():
                way.value = usual[part]
            self._busy = False
        others = [
            w.HBox([w.Label(LABELS[part], layout={"min_width": "8em"}), self.pickers[part]])
            for part, way in self.ways.items()
            if way.value == SEPARATE
        ]
        self.children = [self.pickers["training"], self._ways_row, *others]


def _split(table: pd.DataFrame, way: str, variable: str) -> tuple[pd.DataFrame, pd.DataFrame, str]:
    """The rows that stay, the rows that are held back, and the Python that splits them."""
    from sklearn.model_selection import train_test_split  # slow to import

    if len(table) < FEWEST_ROWS_TO_SPLIT:
        raise ValueError(
            tr(
                "Rows can be held back only from a table of {fewest_rows_to_split} rows or "
                "more. Use a longer table, or set the validation data and the test data to "
                "'{none}'.",
                fewest_rows_to_split=FEWEST_ROWS_TO_SPLIT,
                none=NONE,
            )
        )
    if way == ALTERNATE:
        kept, held = table.iloc[::2], table.iloc[1::2]
        code = "training.iloc[::2], training.iloc[1::2]"
    else:
        kept, held = train_test_split(table, **SPLITS[way])
        code = call("train_test_split", "training", **SPLITS[way])
    return kept, held, f"training, {variable} = {code}"
