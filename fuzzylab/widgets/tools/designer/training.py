"""Step 3: the training options, and a run that can be watched and stopped."""

import time
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w
import pandas as pd

from fuzzylab._validation import tr
from fuzzylab.learning.anfis import ANFIS, USUAL_STEP
from fuzzylab.widgets.parts.controls import dropdown, row
from fuzzylab.widgets.parts.notices import recorded_warnings
from fuzzylab.widgets.parts.option_labels import labelled_options
from fuzzylab.widgets.parts.script import call
from fuzzylab.widgets.tools.designer.controls import action, number
from fuzzylab.widgets.tools.designer.generating import Start

MOST_EPOCHS = 10_000
#: Seconds of training between two frames of the error curve.
FRAME = 0.15


class Training(w.VBox):
    """The options of `ANFIS`, each control under the name of its argument."""

    def __init__(self, on_change: Callable[..., None]) -> None:
        units = [(tr("scaled to the data"), True), (tr("raw, as in MATLAB"), False)]
        self.options = {
            "method": dropdown(
                tr("method"), labelled_options(["hybrid", "backpropagation"]), "hybrid", 210
            ),
            "epochs": number(tr("epochs"), 40, 1, MOST_EPOCHS),
            "goal": number(tr("error goal"), 0, 0, 1e100, 0.01, 170),
            "scale": dropdown(tr("units"), units, True, 210),
            "step": number(tr("first step"), USUAL_STEP[True], 0, 1e100, 0.01),
            "regularise": w.Checkbox(True, description=tr("regularise"), indent=False),
        }
        self.button = action(tr("Train"))
        self.stop = w.Button(description=tr("Stop"), disabled=True, layout={"width": "80px"})
        self.more = w.Button(
            description=tr("Continue training"),
            tooltip=tr("Train again, starting from the trained model"),
            disabled=True,
            layout={"width": "auto"},
        )
        controls = list(self.options.values())
        super().__init__(
            [row(*controls[:3], self.button, self.stop), row(*controls[3:], self.more)]
        )
        self.options["scale"].observe(self._usual_step, "value")
        for control in controls:
            control.observe(self._arrange, "value")
            control.observe(on_change, "value")

    @property
    def settings(self) -> dict[str, Any]:
        """The arguments of `ANFIS` that the controls show."""
        return {name: control.value for name, control in self.options.items()}

    def lock(self, running: bool, trained: bool = False, automatic: bool = False) -> None:
        """During a run, only Stop works. A model of `SugenoRegressor` can only be continued."""
        for control in self.options.values():
            control.disabled = running
        self.button.disabled = running or automatic
        self.stop.disabled, self.more.disabled = not running, not trained

    def use_safe_defaults(self) -> None:
        """Leave the textbook's raw units and plain least squares, which suit only its examples."""
        self.options["scale"].value = self.options["regularise"].value = True

    def _arrange(self, *_: object) -> None:
        """Offer regularisation only where `ANFIS` uses it."""
        used = self.options["scale"].value and self.options["method"].value == "hybrid"
        self.options["regularise"].layout.display = None if used else "none"

    def _usual_step(self, change: Mapping[str, Any]) -> None:
        """Follow the units with their usual step, unless the learner has typed another."""
        step = self.options["step"]
        if step.value == USUAL_STEP[change["old"]]:
            step.value = USUAL_STEP[change["new"]]


class Run:
    """A training run that advances a little at a time. It has always done at least one epoch."""

    def __init__(
        self, start: Start, validation: pd.DataFrame | None, options: Mapping[str, Any]
    ) -> None:
        self.start, self.validation, self.options = start, validation, options
        self.model, self.finished = ANFIS(initial=start.system, **options), False
        pair = None if validation is None else _inputs_and_output(validation)
        #: The warnings so far. One that is shown only in its own frame could not be read.
        with recorded_warnings() as self.warnings:
            self._epochs = self.model.iter_fit(*_inputs_and_output(start.table), pair)
            next(self._epochs)

    def advance(self) -> None:
        """Train until the next frame is due."""
        due = time.monotonic() + FRAME
        self.finished = True  # this stays if the epochs run out, or if one of them fails
        with recorded_warnings() as texts:
            self.finished = not any(time.monotonic() >= due for _ in self._epochs)
        self.warnings = list(dict.fromkeys(self.warnings + texts))

    def code(self) -> str:
        """The Python for the epochs run so far."""
        options = {**self.options, "epochs": self.model.n_iter_}
        arguments = ["X", "y"]
        if self.validation is not None:
            arguments.append("checking=(validation.iloc[:, :-1], validation.iloc[:, -1])")
        model = call("fl.ANFIS", "initial=start", **options)
        return f"model = {model}\n{call('model.fit', *arguments)}"


def _inputs_and_output(table: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    return table.iloc[:, :-1], table.iloc[:, -1]
