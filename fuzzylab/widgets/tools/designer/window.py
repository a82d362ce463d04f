"""The designer itself: five tabs over one picture."""

import asyncio
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any

import ipywidgets as w
import pandas as pd

from fuzzylab._validation import tr
from fuzzylab.inference.fis import write_fis
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.learning.anfis import ANFIS
from fuzzylab.learning.sugeno_regressor import SugenoRegressor
from fuzzylab.widgets.parts.cells import on_rerun, running_cell
from fuzzylab.widgets.parts.controls import dropdown, note, row
from fuzzylab.widgets.parts.notices import warn_again
from fuzzylab.widgets.parts.result import ResultExplorer
from fuzzylab.widgets.parts.saving import SaveButton
from fuzzylab.widgets.parts.script import listing
from fuzzylab.widgets.tools.designer import readouts, views
from fuzzylab.widgets.tools.designer.design import Design
from fuzzylab.widgets.tools.designer.generating import OWN, Generating, Start
from fuzzylab.widgets.tools.designer.loading import LABELS, Loading, Tables
from fuzzylab.widgets.tools.designer.readouts import GENERATE, LOAD, SAVE, TITLES, TRAIN
from fuzzylab.widgets.tools.designer.training import Run, Training

#: The picture's size in inches. The headings of a network's layers need a taller one.
WIDTH, HEIGHT, NETWORK_HEIGHT = 9.4, 2.9, 3.4


class Designer(ResultExplorer[Design]):
    """Load data, then generate, train, test and save a Sugeno system, as in MATLAB's `anfisedit`.

    Parameters
    ----------
    training : array-like or DataFrame, optional
        The training data, with the output in the last column. By default an example is loaded.
    checking : array-like or DataFrame, optional
        The validation data, which choose the epoch to keep. MATLAB calls them checking data.
    testing : array-like or DataFrame, optional
        The test data, for the final score. Columns are matched with the training data by name.
    initial : FuzzySystem, optional
        A system from which training starts, such as the `system` of a `SystemEditor`.

    Attributes
    ----------
    data : dict of DataFrame
        The tables in use, under the names of the three parameters.
    start : FuzzySystem or None
        The system that was generated with the settings now shown.
    model : ANFIS, SugenoRegressor or None
        The model that was trained with the settings now shown.
    code : str
        The Python that repeats the steps. It reads a copy of your own data from the folder
        `explorer-data`, which the designer makes beside the notebook.

    Notes
    -----
    `fl.ANFIS` gives the formulas of training. Lesson 09 teaches this.

    Examples
    --------
    >>> designer = Designer()
    >>> designer.generating.terms[0].value = 5
    >>> designer.generate()
    >>> designer.training.options["scale"].value = False
    >>> designer.train()
    >>> print(f"{designer.model.history_['training'].min():.4f}")
    0.0100
    """

    def __init__(
        self,
        training: Any = None,
        checking: Any = None,
        testing: Any = None,
        *,
        initial: FuzzySystem | None = None,
    ) -> None:
        super().__init__(
            tr("The neuro-fuzzy designer: load, generate, train, test, save"), (WIDTH, HEIGHT)
        )
        if training is None and not (checking is None and testing is None):
            raise ValueError(
                tr("Validation data and test data need training data. Give those too.")
            )
        # The latest system and run. They are part of the result while their settings are shown.
        self._start: Start | None = None
        self._run: Run | None = None
        self._step: Callable[[Tables], None] | None = None  # what a button has just asked for
        self._own_table = False
        self._cells: set[str | None] = set()

        given = {"training": training, "checking": checking, "testing": testing}
        self.loading = Loading(given, self.refresh_and_reveal)
        self.generating, self.training = Generating(self.refresh), Training(self.refresh)
        self.against = dropdown(tr("test against"), [], None, 260)
        self.save = SaveButton(
            self, tr("Save the model"), "model.fis", _write_model, lambda design: design.trained
        )
        self.listing = w.HTML().add_class("fuzzylab-code")
        panels = [self.loading, self.generating, self.training, row(self.against)]
        self.tabs = w.Tab([*panels, w.VBox([self.save, self.listing])], titles=TITLES)

        self.generating.button.on_click(lambda _: self.generate())
        self.training.button.on_click(self._train_live)
        self.training.more.on_click(self._continue_live)
        self.training.stop.on_click(lambda _: self.stop())
        self.tabs.observe(self.refresh, "selected_index")
        self.assemble([self.tabs], watch=[self.generating.view, self.against])
        if initial is not None:
            self._use(initial)
            if training is not None:
                self.generate()

    @property
    def data(self) -> dict[str, pd.DataFrame]:
        """The tables in use."""
        return {part: table.copy() for part, table in self.current().tables.parts.items()}

    @property
    def start(self) -> FuzzySystem | None:
        """The generated system, if there is one."""
        return self.result.start.system if self.result and self.result.start else None

    @property
    def model(self) -> ANFIS | SugenoRegressor | None:
        """The model trained so far, if there is one."""
        return self.result.model if self.result else None

    @property
    def code(self) -> str:
        """The Python that repeats the steps."""
        return self.current().code()

    def generate(self) -> None:
        """Do what the Generate button does."""
        self._take(self._generate)

    def start_from(self, system: FuzzySystem) -> None:
        """Make a system the start of the next training, in place of a generated one.

        Parameters
        ----------
        system : FuzzySystem
            An edited system, or the `system_` of a model whose training is to continue.
        """
        self._use(system)
        self.generate()

    def train(self) -> None:
        """Do what the Train button does, and wait until training has ended."""
        self._take(self._begin)
        try:
            while self._running:
                self._take(self._advance)
        finally:
            self.stop()  # the kernel may have been interrupted

    def stop(self) -> None:
        """End the training, and keep the best model so far."""
        if self._running:
            self._take(self._end)

    def settings(self) -> Hashable:
        options = self.training.settings.values()
        return (self.loading.settings, self.generating.settings, *options, self._step)

    def compute(self) -> Design:
        step, self._step = self._step, None
        tables = self.loading.load()
        was_own, self._own_table = self._own_table, tables.sources["training"].is_own
        if self._own_table and not was_own:
            self.training.use_safe_defaults()
        self.generating.offer(list(tables.parts["training"].columns[:-1]))
        if [part for _, part in self.against.options] != list(tables.parts):
            self.against.options = [(LABELS[part], part) for part in tables.parts]
            self.against.index = len(tables.parts) - 1
        if step is not None:
            step(tables)
        start, run = self._current_start(tables), self._current_run(tables)
        warn_again(start.notes if start else ())
        if run is None:
            self._end()
            if start is not None and start.model is not None:
                return Design(tables, start, start.model)
            earlier = self._start if start is None else self._run
            return Design(tables, start, outdated=earlier is not None)
        warn_again(run.warnings)
        return Design(tables, start, run.model, run.code(), not run.finished)

    def show(self, result: Design) -> None:
        saving = self.tabs.selected_index == SAVE
        self.training.lock(
            result.running, result.trained, isinstance(result.model, SugenoRegressor)
        )
        self.picture.layout.display = "none" if saving else None
        self.listing.value = listing(result.code(), 24) if saving else ""
        self.readout.value = note(readouts.saving(result) if saving else self._show_step(result))

    def clear(self) -> None:
        self._end()
        self.training.lock(False)
        self.listing.value = ""

    def _show_step(self, design: Design) -> str:
        """Draw the open tab's step, or else the last step that was taken. Return its text."""
        tab, model, parts = self.tabs.selected_index, design.model, design.tables.parts
        if tab == LOAD or design.start is None:
            self._paint(views.rows, parts)
            ways = self.loading.ways
            return readouts.data(design, [p for p in ways if ways[p].index and p not in parts])
        if tab == GENERATE or model is None:
            system = design.start.system if model is None else model.system_
            self._paint(getattr(views, self.generating.view.value), system)
            return readouts.system(design, system)
        if tab == TRAIN:
            if isinstance(model, SugenoRegressor):
                self._paint(views.terms, model.system_)
                return readouts.automatic(design)
            self._paint(views.errors, model)
            return readouts.training(design, model)
        part = self.against.value
        outputs = model.predict(parts[part].iloc[:, :-1])
        self._paint(views.test, parts[part], outputs, part)
        return readouts.test(model, parts[part].iloc[:, -1] - outputs, part)

    def _paint(self, view: Callable[..., None], *what: Any) -> None:
        self.picture.resize(WIDTH, NETWORK_HEIGHT if view is views.structure else HEIGHT)
        self.picture.paint(lambda fig: view(fig, *what), lambda _: None)

    def _current_start(self, tables: Tables) -> Start | None:
        """The latest system, if it was made from these data and the settings now shown."""
        start = self._start
        if start is None or start.settings != self.generating.settings:
            return None
        return start if start.table.equals(tables.parts["training"]) else None

    def _current_run(self, tables: Tables) -> Run | None:
        """The latest run, if it trained the current system with the settings now shown."""
        run, validation = self._run, tables.parts.get("checking")
        if run is None or run.start is not self._current_start(tables):
            return None
        same = run.validation is None if validation is None else validation.equals(run.validation)
        return run if same and run.options == self.training.settings else None

    @property
    def _running(self) -> bool:
        return self._run is not None and not self._run.finished

    def _take(self, step: Callable[[Tables], None]) -> None:
        """Take a step as part of computing the next result, so that a refusal leaves no result."""
        self._step = step
        self.refresh()

    def _use(self, system: FuzzySystem, source: str | None = None) -> None:
        with self.quietly():
            self.generating.own.use(system, source)
            self.generating.method.value = OWN

    def _generate(self, tables: Tables) -> None:
        self._start, self._run = self.generating.generate(tables.parts["training"]), None

    def _begin(self, tables: Tables) -> None:
        start, tab = self._current_start(tables), TITLES[GENERATE]
        if start is None:
            raise ValueError(
                tr("There is no system to train. Press Generate under {tab} first.", tab=tab)
            )
        if start.model is None:
            self._run = Run(start, tables.parts.get("checking"), self.training.settings)

    def _advance(self, _: Tables) -> None:
        if self._run is not None:
            self._run.advance()

    def _end(self, *_: Tables) -> None:
        if self._run is not None:
            self._run.finished = True

    def _continue_live(self, button: object) -> None:
        if self.model is not None and not self._running:
            self._use(self.model.system_, tr("the trained model"))
            self.generate()
            if self.start is not None:
                self._train_live(button)

    def _train_live(self, _: object) -> None:
        """Train between the kernel's other messages, so that Stop and the tabs still work."""

        async def frames(run: Run | None) -> None:
            # Running the cell again removes the designer from the page, and its Stop button too.
            with on_rerun(self._cells, self.stop):
                while self._running and self._run is run:
                    self._take(self._advance)
                    await asyncio.sleep(0.02)

        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # outside a kernel there are no messages to wait for
            self.train()
        else:
            self._take(self._begin)
            self._task = loop.create_task(frames(self._run))

    def _repr_mimebundle_(self, **options: Any) -> Any:
        self._cells.add(running_cell())
        return super()._repr_mimebundle_(**options)


def _write_model(design: Design, path: Path) -> None:
    if design.model is not None:
        write_fis(design.model.system_, path)
