"""The c-means explorer."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection

from fuzzylab._validation import (
    check_integer,
    check_number,
    check_option,
    join_list,
    join_sentences,
    tr,
)
from fuzzylab.clustering.checks import check_distinct
from fuzzylab.clustering.cmeans import MAX_M, FuzzyCMeans
from fuzzylab.clustering.comparison import compare_cluster_counts
from fuzzylab.plots import centres, style
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import dropdown, row, set_last, slider, stops
from fuzzylab.widgets.parts.option_labels import labelled_options
from fuzzylab.widgets.parts.refitting import explored, remembered

MOST_CLUSTERS = 10
FUZZIFIERS = (1.05, 1.1, 1.2, 1.35, 1.5, 1.75, 2, 2.5, 3, 4, 6)
DISTANCES = ("euclidean", "gustafson_kessel")
#: Each validity index's title, whether higher is better, and the span of its axis.
INDICES = {
    "partition_coefficient": (tr("coefficient"), True, (0, 1)),
    "partition_entropy": (tr("entropy"), False, (0, 2.4)),
    "xie_beni": ("Xie–Beni", False, (0.01, 10)),
    "fuzzy_silhouette": (tr("silhouette"), True, (0, 1)),
}


class CMeansExplorer(Explorer):
    """Replay fuzzy c-means from a random start, one iteration at a time.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n_samples, n_features)
        The samples, with up to 100 columns. Of more than 1,000 rows, a random 1,000 are clustered.
    n_clusters : int, default 3
        The first number of clusters, from 2 to 10.
    m : float, default 2
        The first fuzzifier. It must be above 1.
    distance : {"euclidean", "gustafson_kessel"}, default "euclidean"
        The first distance.

    Attributes
    ----------
    model : FuzzyCMeans or None
        The whole run on show. This and the next two are None while the settings are refused.
    memberships : ndarray of shape (n_samples, n_clusters) or None
        The membership degrees at the iteration on show.
    indices : DataFrame or None
        The validity indices of the finished run, for each number of clusters.

    Notes
    -----
    Each iteration lowers the objective J = Σᵢ Σₖ uᵢₖᵐ ‖xₖ − vᵢ‖², where uᵢₖ is the membership
    degree of sample k in cluster i. An arrow beside a validity index says whether higher or lower
    is better. Lesson 11 teaches this.

    Examples
    --------
    >>> explorer = CMeansExplorer([[0], [0], [5], [5]], n_clusters=2)
    >>> explorer.memberships.max(axis=1).round(6).tolist()
    [1.0, 1.0, 1.0, 1.0]
    """

    model: Any
    memberships: Any
    indices: Any

    def __init__(
        self, X: Any, n_clusters: int = 3, m: float = 2.0, distance: str = "euclidean"
    ) -> None:
        super().__init__(tr("C-means explorer: the points, the centres' paths, J and four indices"))
        self.table, self._note = explored(X)
        n_clusters = check_integer(n_clusters, "n_clusters", 2, MOST_CLUSTERS)
        check_distinct(self.table.to_numpy(), n_clusters)
        self._counts = range(2, min(len(self.table.drop_duplicates()), MOST_CLUSTERS) + 1)
        self._fit, self._compare = remembered(self._fitted), remembered(self._compared)
        self.count = slider(tr("clusters"), n_clusters, 2, self._counts[-1], width=280)
        m = check_number(m, tr("The fuzzifier m"), 1, MAX_M, strict=True)
        self.m = stops(tr("fuzzifier m"), m, FUZZIFIERS)
        self.iteration = slider(tr("iteration"), 1, 1, 1, width=280)
        self.seed = slider(tr("random seed"), 0, 0, 20, width=280)
        distance = check_option(distance, DISTANCES, "distance")
        self.distance = dropdown(tr("distance"), labelled_options(DISTANCES), distance)
        controls = [self.count, self.m, self.iteration, self.seed, self.distance]
        self.assemble([row(*controls[:3]), row(*controls[3:])], watch=controls)

    def draw(self) -> None:
        settings = (self.m.value, self.distance.value, self.seed.value)
        self.model = self.memberships = self.indices = None
        self.model, self.indices = self._fit(self.count.value, *settings), self._compare(*settings)
        set_last(self.iteration, self.model.n_iter_)
        k = self.iteration.value
        self.memberships = self.model.memberships_at(self.table.to_numpy(), k - 1)
        self.picture.paint(self._backdrop, self._overlay)
        self.readout.value = join_sentences([self._account(k), self._note])

    def _fitted(self, count: int, m: float, distance: str, seed: int) -> FuzzyCMeans:
        return FuzzyCMeans(count, **_options(m, distance, seed)).fit(self.table.rename(columns=str))

    def _compared(self, m: float, distance: str, seed: int) -> pd.DataFrame:
        # Only the run on show has its warnings shown.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            options = _options(m, distance, seed)
            return compare_cluster_counts(self.table.to_numpy(), self._counts, **options)

    def _backdrop(self, fig: style.Figure) -> Any:
        layout = [["points", "J", *list(INDICES)[:2]], ["points", "J", *list(INDICES)[2:]]]
        axes = fig.subplot_mosaic(layout, width_ratios=[3.1, 1, 1, 1])  # type: ignore[arg-type]
        centres.plane(axes["points"], self.table)
        axes["points"].set_title(tr("Memberships, and the paths of the centres"))
        axes["J"].set(title=tr("J / first J"), xlabel=tr("iteration"), xscale="log")
        axes["J"].set(xlim=(0.85, 1150), ylim=(0, 1.05))
        axes["J"].set_xticks([1, 10, 100, 1000], ["1", "10", "100", "1000"])
        axes["xie_beni"].set_yscale("log")
        axes["xie_beni"].set_yticks([0.01, 0.1, 1, 10], ["0.01", "0.1", "1", "10"])
        for name, (title, higher, span) in INDICES.items():
            axes[name].set(title=f"{title} {'↑' if higher else '↓'}", ylim=span)
            axes[name].set(xlim=(1.3, MOST_CLUSTERS + 0.7), xticks=range(2, MOST_CLUSTERS + 1, 2))
        for name in list(INDICES)[2:]:
            axes[name].set_xlabel(tr("clusters"))
        for ax in axes.values():
            ax.minorticks_off()
        return axes

    def _overlay(self, axes: Any) -> None:
        k, count = self.iteration.value, self.count.value
        paths = centres.flat(self.model.center_history_[:k])
        centres.blend_points(axes["points"], centres.flat(self.table), self.memberships)
        lines = LineCollection(list(paths.swapaxes(0, 1)), colors=style.INK, lw=1.2)
        axes["points"].add_collection(lines, autolim=False)
        centres.mark_centres(axes["points"], paths[-1])

        J = self.model.objective_history_
        _curve(axes["J"], np.arange(1, len(J) + 1), J / (J[0] or 1), k - 1, "")
        for name, (_, _, span) in INDICES.items():
            _curve(axes[name], self._counts, self.indices[name].to_numpy().clip(*span), count - 2)

    def _account(self, k: int) -> str:
        count, last = self.count.value, self.model.n_iter_
        J = self.model.objective_history_[k - 1]
        shared, n_points = (self.memberships.max(axis=1) < 0.7).sum(), len(self.table)
        sentences = [
            tr(
                "<b>{count} clusters, iteration {k} of {last}: J = {J:.4g}.</b>",
                count=count,
                k=k,
                last=last,
                J=J,
            ),
            tr(
                "For {shared:,} of the {n_points:,} points, no membership degree reaches 0.7.",
                shared=shared,
                n_points=n_points,
            ),
        ]
        indices = join_list(self._index_in_words(name) for name in INDICES)
        return join_sentences(
            [*sentences, tr("<br>The finished run has these indices: {indices}.", indices=indices)]
        )

    def _index_in_words(self, name: str) -> str:
        (title, higher, _), values = INDICES[name], self.indices[name]
        value, best = values[self.count.value], values.idxmax() if higher else values.idxmin()
        return tr("{title} {value:.3g} (best at {best})", title=title, value=value, best=best)


def _options(m: float, distance: str, seed: int) -> dict[str, Any]:
    return {"m": m, "distance": distance, "init": "random", "random_state": seed}


def _curve(ax: Any, x: Any, y: Any, now: int, marker: str = ".") -> None:
    """A curve with a ring around its point number `now`."""
    ax.plot(x, y, marker=marker, lw=1.3, color=style.BLUE, clip_on=not marker)
    ax.plot(x[now], y[now], "o", ms=9, mfc="none", color=style.RED, clip_on=False)
