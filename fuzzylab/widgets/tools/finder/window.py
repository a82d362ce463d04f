"""The cluster finder's controls and picture."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

import ipywidgets as w
import numpy as np
import pandas as pd

from fuzzylab import data
from fuzzylab._validation import tr
from fuzzylab.plots import centres, style
from fuzzylab.plots.sampling import drawn_rows
from fuzzylab.widgets.parts.controls import button, by_position, dropdown, note, row
from fuzzylab.widgets.parts.folder import COPIES
from fuzzylab.widgets.parts.option_labels import labelled_options
from fuzzylab.widgets.parts.result import ResultExplorer
from fuzzylab.widgets.parts.saving import SaveButton
from fuzzylab.widgets.parts.script import listing
from fuzzylab.widgets.parts.table_picker import TablePicker
from fuzzylab.widgets.parts.table_sources import (
    GIVEN,
    Sample,
    bundled_sample,
    given_sample,
    write_rows,
)
from fuzzylab.widgets.tools.finder.clusters import Clusters, describe, find_clusters
from fuzzylab.widgets.tools.finder.options import CMEANS, option_controls

METALS = ["cadmium", "copper", "lead", "zinc"]
SAMPLES = {
    tr("irises"): bundled_sample(data.iris),
    tr("Meuse metals"): bundled_sample(data.meuse, METALS),
    tr("cars"): bundled_sample(data.auto_mpg),
    tr("uniform points"): Sample(
        lambda: pd.DataFrame(np.random.default_rng(6).random((100, 2)), columns=["x", "y"]),
        "pd.DataFrame(np.random.default_rng(6).random((100, 2)), columns=['x', 'y'])",
    ),
}


class ClusterFinder(ResultExplorer[Clusters]):
    """Cluster a table by fuzzy c-means or subtractive clustering, as MATLAB's `findcluster` does.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n_samples, n_features), optional
        The table to start with. You can also choose a bundled table, or upload one.

    Attributes
    ----------
    model : FuzzyCMeans or SubtractiveClustering
        The fitted estimator.
    centres : DataFrame of shape (n_clusters, n_features)
        The cluster centres, in the table's own units.
    memberships : DataFrame of shape (n_samples, n_clusters)
        The membership degree of each row in each cluster.
    code : str
        The Python that repeats the result. It reads a copy of your own table from the folder
        `explorer-data`, beside the notebook. The copy is made only when you read `code` or press
        **Show the Python**.

    Notes
    -----
    Every change runs the method again. `fl.FuzzyCMeans` and `fl.SubtractiveClustering` give the
    formulas. Lesson 12 teaches this.

    Examples
    --------
    >>> ClusterFinder().centres.shape
    (3, 4)
    """

    def __init__(self, X: Any = None) -> None:
        super().__init__(tr("Cluster finder: the rows and the centres found"), (4.3, 2.9))
        given = {} if X is None else {GIVEN: given_sample(X)}
        self.picker = TablePicker(self.refresh_and_reveal, given | SAMPLES)
        self.options = option_controls()
        self.method = dropdown(tr("method"), labelled_options(self.options), CMEANS, 190)
        self.across, self.up = (
            dropdown(label, [], None, 160) for label in (tr("across"), tr("up"))
        )
        self.across.layout.flex = self.up.layout.flex = "1 1 auto"
        self._axes = row(self.across, self.up)
        self.picker.add_control(self.method)
        self._panels = {name: row(*each.values()) for name, each in self.options.items()}
        self.listing = w.HTML()
        self.show_python = button(tr("Show the Python"), self._allow_copy)
        self._may_copy: object = None  # the table whose Python the user has asked for
        self.save_centres = SaveButton(self, tr("Save centres"), "centres.csv", _write_centres)
        self.save_memberships = SaveButton(
            self, tr("Save memberships"), "memberships.csv", _write_memberships
        )
        self.method.observe(self._show_options, "value")
        self._show_options()
        watched = [each for panel in self.options.values() for each in panel.values()]
        above = [self.picker, *self._panels.values()]
        below = [row(self.save_centres, self.save_memberships, self.show_python)]
        self.assemble(above, watch=[self.method, self.across, self.up, *watched], below=below)
        beside = w.VBox([self._axes, self.listing], layout={"flex": "1 1 360px", "min_width": "0"})
        beside.layout.align_self, beside.layout.margin = "flex-start", "0 0 0 10px"
        self.replace_child(self.picture, row(self.picture, beside))

    @property
    def model(self) -> Any:
        """The fitted estimator."""
        return self.current().model

    @property
    def centres(self) -> pd.DataFrame:
        """The cluster centres, in the table's own units."""
        return self.current().centres.copy()

    @property
    def memberships(self) -> pd.DataFrame:
        """The membership degree of each row in each cluster."""
        return self.current().memberships.copy()

    @property
    def code(self) -> str:
        """The Python that repeats the result."""
        return self.current().code()

    def settings(self) -> Hashable:
        return (self.picker.choice, self.method.value, *self._values().values())

    def compute(self) -> Clusters:
        result = find_clusters(self.picker.chosen(), self.method.value, self._values())
        self._offer_axes([str(name) for name in result.chosen.table.columns])
        return result

    def show(self, result: Clusters) -> None:
        # A table with one column has nothing for the vertical axis.
        shown = [self.across.value, self.up.value][: result.chosen.table.shape[1]]
        points = result.chosen.table.iloc[:, shown]

        def backdrop(fig: style.Figure) -> Any:
            ax = fig.subplots()
            centres.plane(ax, points)
            return ax

        def overlay(ax: Any) -> None:
            rows = drawn_rows(len(points))
            U = result.memberships.to_numpy()[rows]
            centres.blend_points(ax, centres.flat(points.iloc[rows]), U)
            centres.mark_centres(ax, centres.flat(result.centres.iloc[:, shown]))

        self.picture.paint(backdrop, overlay, (result.chosen, *shown))
        self.readout.value = note(describe(result))
        self._axes.layout.display = None
        self._show_code(result)

    def clear(self) -> None:
        self.listing.value = ""
        self._axes.layout.display = self.show_python.layout.display = "none"

    def _show_code(self, result: Clusters) -> None:
        """The Python for a user's own table needs a copy on disk, so it waits until asked for."""
        own = result.chosen.is_own
        waiting = own and result.chosen is not self._may_copy
        self.show_python.layout.display = None if waiting else "none"
        if waiting:
            self.listing.value = note(
                tr(
                    "Press <b>Show the Python</b> to see the code that repeats this "
                    "result. That saves a copy of your data in the folder {copies}, for "
                    "the code to read.",
                    copies=COPIES,
                )
            )
            return
        copied = note(
            tr("The Python reads a copy of your data from the folder {copies}.", copies=COPIES)
        )
        self.listing.value = listing(result.code(), 12) + (copied if own else "")

    def _allow_copy(self) -> None:
        self._may_copy = self.picker.choice
        self.refresh()

    def _values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.options[self.method.value].items()}

    def _show_options(self, *_: object) -> None:
        for name, panel in self._panels.items():
            panel.layout.display = None if name == self.method.value else "none"

    def _offer_axes(self, names: list[str]) -> None:
        """Offer new columns, keeping each axis on its column if the table still has it."""
        if names == [name for name, _ in self.across.options]:
            return
        for k, axis in enumerate([self.across, self.up]):
            before = axis.label
            axis.options = by_position(names)
            axis.index = names.index(before) if before in names else min(k, len(names) - 1)
        if self.across.index == self.up.index:
            self.up.index = (self.across.index + 1) % len(names)


def _write_centres(result: Clusters, path: Path) -> None:
    data.write_table(result.centres.set_axis(_cluster_names(result)), path)


def _write_memberships(result: Clusters, path: Path) -> None:
    memberships = result.memberships.set_axis(_cluster_names(result), axis=1)
    write_rows(memberships, path)


def _cluster_names(result: Clusters) -> list[str]:
    return [tr("cluster {number}", number=k) for k in range(1, len(result.centres) + 1)]
