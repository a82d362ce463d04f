"""Step 2: the system from which training starts."""

import dataclasses
import math
from collections.abc import Callable, Hashable
from typing import Any

import ipywidgets as w
import pandas as pd

from fuzzylab._validation import tr
from fuzzylab._validation.labels import text_width
from fuzzylab.clustering.cmeans import FuzzyCMeans
from fuzzylab.clustering.subtractive import SubtractiveClustering
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.learning.clusters import cluster_system
from fuzzylab.learning.grid import grid_system
from fuzzylab.learning.sugeno_regressor import SugenoRegressor
from fuzzylab.plots.names import shorten_names
from fuzzylab.sets.membership import SHAPES
from fuzzylab.widgets.parts.controls import caption, dropdown, row
from fuzzylab.widgets.parts.option_labels import labelled_options, option_label
from fuzzylab.widgets.parts.script import call
from fuzzylab.widgets.parts.table_options import LONGEST
from fuzzylab.widgets.parts.workload import check_radius, check_rules
from fuzzylab.widgets.tools.designer.controls import action, number
from fuzzylab.widgets.tools.designer.own_system import OwnSystem

GRID, SUBTRACTIVE, CMEANS = tr("grid"), tr("subtractive clustering"), tr("fuzzy c-means")
AUTOMATIC, OWN = tr("SugenoRegressor"), tr("your own system")


@dataclasses.dataclass(frozen=True, eq=False)
class Start:
    """A generated system, its Python, and the table and settings that it was made from.

    `model` is there if the method has also trained the system. `notes` are warnings about it.
    """

    system: FuzzySystem
    code: str
    table: pd.DataFrame
    settings: Hashable
    model: SugenoRegressor | None = None
    notes: tuple[str, ...] = ()


class Generating(w.VBox):
    """The method of partition and its options. `terms` and `shapes` have one control per input."""

    def __init__(self, on_change: Callable[..., None]) -> None:
        super().__init__()
        self._on_change = on_change
        self.method = dropdown(
            tr("start from"), [GRID, SUBTRACTIVE, CMEANS, AUTOMATIC, OWN], GRID, 260
        )
        self.consequent = dropdown(
            tr("consequents"), labelled_options(["linear", "constant"]), "linear", 190
        )
        self.button = action(tr("Generate"))
        self.view = dropdown(tr("show"), labelled_options(["terms", "structure"]), "terms", 150)
        #: Each method's options, under the names of its arguments.
        self.options = {
            SUBTRACTIVE: {
                "radius": number(tr("radius"), 0.5, 0.05, 2, 0.05),
                "squash": number(tr("squash"), 1.25, 0.5, 5, 0.05),
                "accept": number(tr("accept ratio"), 0.5, 0, 1, 0.05, 170),
                "reject": number(tr("reject ratio"), 0.15, 0, 1, 0.05, 170),
            },
            CMEANS: {
                "n_clusters": number(tr("clusters"), 3, 1, 50),
                "m": number(tr("fuzzifier m"), 2, 1.1, 10, 0.1, 160),
            },
            AUTOMATIC: {"max_rules": number(tr("most rules"), 25, 1, 100, width=160)},
        }
        self._rows = {method: row(*own.values()) for method, own in self.options.items()}
        self.own = OwnSystem(on_change)
        self._rows[OWN] = self.own
        self._rows[AUTOMATIC].children += (
            w.Label(tr("Generate chooses the rules and the terms, and also trains them.")),
        )
        self._top = row(self.method, self.consequent, self.button, self.view)
        self._names: list[str] = []
        self.terms: list[Any] = []
        self.shapes: list[Any] = []
        self.method.observe(self._arrange, "value")
        options = [control for own in self.options.values() for control in own.values()]
        for control in (self.method, self.consequent, *options):
            control.observe(on_change, "value")

    def offer(self, names: list[str]) -> None:
        """Give each of these inputs a count and a shape."""
        if names != self._names:
            shapes = [(option_label(name).replace("_", " "), name) for name in SHAPES]
            self.terms = _term_counts(shorten_names(names, LONGEST))
            self.shapes = [dropdown(tr("shape"), shapes, "bell", 180) for _ in names]
            self._rows[GRID] = row(*map(w.HBox, zip(self.terms, self.shapes, strict=True)))
            for control in self.terms + self.shapes:
                control.observe(self._on_change, "value")
            self._names = names
            self._arrange()

    @property
    def settings(self) -> Hashable:
        """The values of the controls that decide what `generate` makes."""
        method = self.method.value
        if method == OWN:
            return (method, self.own.system)
        if method == AUTOMATIC:
            return (method, self.options[method]["max_rules"].value)
        own = self.terms + self.shapes if method == GRID else self.options[method].values()
        return tuple(control.value for control in (self.method, self.consequent, *own))

    def generate(self, table: pd.DataFrame) -> Start:
        """The system that the controls describe, for a table with its output last."""
        if self.method.value == OWN:
            system, notes = self.own.matched_with(table)
            code = system.to_code("start").partition("\n\n")[2].rstrip()  # without its import
            return Start(system, code, table, self.settings, notes=notes)
        if self.method.value == AUTOMATIC:
            max_rules = self.options[AUTOMATIC]["max_rules"].value
            model = SugenoRegressor(max_rules).fit(table.iloc[:, :-1], table.iloc[:, -1])
            code = f"model = {call('fl.SugenoRegressor', max_rules=max_rules)}.fit(X, y)"
            return Start(model.system_, code, table, self.settings, model)
        return Start(*self._system_and_code(table), table, self.settings)

    def _system_and_code(self, table: pd.DataFrame) -> tuple[FuzzySystem, str]:
        X, y, consequent = table.iloc[:, :-1], table.iloc[:, -1], self.consequent.value
        if self.method.value == GRID:
            grid: dict[str, Any] = {
                "n_terms": [control.value for control in self.terms],
                "shape": [control.value for control in self.shapes],
                "consequent": consequent,
            }
            remedy = tr("Use fewer terms or inputs, or partition by clustering.")
            check_rules(math.prod(grid["n_terms"]), X, remedy)
            return grid_system(X, y, **grid), f"start = {call('fl.grid_system', 'X', 'y', **grid)}"

        options = {name: each.value for name, each in self.options[self.method.value].items()}
        clusterer: Any
        if self.method.value == CMEANS:
            clusterer = FuzzyCMeans(**options)
            check_rules(options["n_clusters"], X, tr("Use fewer clusters."))
        else:
            clusterer = SubtractiveClustering(**options)
            check_radius(clusterer, X, y)
        lines = [
            f"clusterer = {call(f'fl.{type(clusterer).__name__}', **options)}",
            f"start = {call('fl.cluster_system', 'X', 'y', 'clusterer', consequent=consequent)}",
        ]
        return cluster_system(X, y, clusterer, consequent), "\n".join(lines)

    def _arrange(self, *_: object) -> None:
        self.consequent.layout.display = "none" if self.method.value in (AUTOMATIC, OWN) else None
        self.children = [self._top, self._rows[self.method.value]]


def _term_counts(names: list[str]) -> list[Any]:
    """A box for each input's number of terms. All have the width that the longest name needs."""
    width = 140 + 7 * max(8, *map(text_width, names))
    labels = (tr("terms of {caption}", caption=caption(name, LONGEST)) for name in names)
    return [number(label, 2, 1, 50, width=width) for label in labels]
