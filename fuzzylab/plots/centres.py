"""Pictures of c-means and subtractive clustering.

`plane` makes the axes and the other helpers draw on them, so that an explorer can redraw the
second part alone. Clusters are numbered from 1, as in the estimators' tables.
"""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgba_array
from numpy.typing import ArrayLike

from fuzzylab._validation import Array, align, check_table, display_labels, labels_of, tr
from fuzzylab.clustering.checks import check_partition
from fuzzylab.plots import style
from fuzzylab.plots.lettering import marker_outline, write
from fuzzylab.plots.sampling import drawn_rows

if TYPE_CHECKING:
    from fuzzylab.clustering.subtractive import SubtractiveClustering

#: More centres than this are drawn as dots, without their numbers.
MOST_NUMBERS = 20
#: The potential is computed at this many points along each side of its picture.
GRID = 48
PALETTE = to_rgba_array([*style.COLOURS, "#332288", "#882255", "#663300"])[:, :3]
HEAT = LinearSegmentedColormap.from_list("potential", ["white", "#FBE3A6", style.ORANGE, "#A33A00"])


def membership_map(
    X: ArrayLike, memberships: ArrayLike, centers: ArrayLike | None = None, ax: Axes | None = None
) -> style.Figure:
    """Draw each sample in a blend of the colours of its clusters.

    Parameters
    ----------
    X : array-like or DataFrame of shape (n_samples, n_features)
        The samples. The first two columns are drawn, and at most 1,000 rows.
    memberships : array-like or DataFrame of shape (n_samples, n_clusters)
        The membership degrees. Labelled rows are matched to those of X.
    centers : array-like or DataFrame of shape (n_clusters, n_features), optional
        The cluster centres. They are drawn as discs, numbered from 1.
    ax : Axes, optional
        Where to draw. By default a new figure is made.

    Returns
    -------
    Figure
        The figure that holds the map.

    Notes
    -----
    Sample i has the colour Σₖ uᵢₖ · colour(k). The shape of its marker shows the cluster in which
    it has the highest membership degree. Lesson 11 teaches this.

    Examples
    --------
    >>> membership_map([[0, 0], [1, 1], [2, 2]], [[1, 0], [0.5, 0.5], [0, 1]], [[0, 0], [2, 2]])
    <Figure: Points in a blend of their clusters' colours>
    """
    table = labelled(X)
    memberships = align(memberships, labels_of(X), names=("memberships", "X"))
    U = check_partition(memberships)
    n_samples, n_given = len(table), len(U)
    if n_given != n_samples:
        raise ValueError(
            tr(
                "X has {n_samples:,} rows, but memberships has {n_given:,}. Give one row "
                "of membership degrees for each sample.",
                n_samples=n_samples,
                n_given=n_given,
            )
        )
    ax = style.axes(ax, tr("Points in a blend of their clusters' colours"))
    plane(ax, table)
    rows = drawn_rows(len(table))
    blend_points(ax, flat(table)[rows], U[rows])
    if len(rows) < len(table):
        ax.set_title(
            tr("{drawn:,} of {total:,} rows", drawn=len(rows), total=len(table)), loc="right"
        )
    if centers is not None:
        centers = align(centers, labels_of(X, 1), 1, names=("centers", "X"))
        centers = align(centers, labels_of(memberships, 1), names=("centers", "memberships"))
        V = check_table(centers, "centers")
        shape, needed = V.shape, (U.shape[1], table.shape[1])
        if shape != needed:
            raise ValueError(
                tr(
                    "centers has shape {shape}, but it needs shape {needed}: clusters × columns.",
                    shape=shape,
                    needed=needed,
                )
            )
        mark_centres(ax, flat(V))
    return ax.figure


def potential_map(
    model: "SubtractiveClustering", X: ArrayLike, n_centers: int = 0, ax: Axes | None = None
) -> style.Figure:
    """Draw the potential that is left after some centres have been subtracted.

    Parameters
    ----------
    model : SubtractiveClustering
        The fitted model.
    X : array-like or DataFrame of shape (n_samples, n_features)
        The samples that the model was fitted to. Two columns give a whole surface. With any other
        number of columns, the samples themselves are coloured.
    n_centers : int, default 0
        How many centres have been subtracted.
    ax : Axes, optional
        Where to draw. By default a new figure is made.

    Returns
    -------
    Figure
        The figure that holds the map.

    Notes
    -----
    The potential at x is P(x) = Σⱼ exp(−4‖x − xⱼ‖² / r²), less what each centre has subtracted.
    White is 0, and brown is the potential of the first centre. Lesson 12 teaches this.

    Examples
    --------
    >>> import fuzzylab as fl
    >>> X = [[0, 0], [1, 0], [9, 9]]
    >>> potential_map(fl.SubtractiveClustering().fit(X), X, 1)
    <Figure: The potential that is left, seen from above>
    """
    fitted_columns = getattr(model, "feature_names_in_", None)
    table = labelled(align(X, fitted_columns, 1, names=("X", "fit(X)")))
    ax = style.axes(ax, tr("The potential that is left, seen from above"))
    plane(ax, table)
    shade_potential(ax, model, table.to_numpy()[drawn_rows(len(table))], n_centers)
    return ax.figure


def labelled(X: Any) -> pd.DataFrame:
    """A checked table of floats with labels to show. Unnamed rows and columns count from 1."""
    data = check_table(X)
    given = X if isinstance(X, pd.DataFrame) else pd.DataFrame(data)
    columns = display_labels(given.columns)
    if columns is not given.columns:
        columns = pd.Index(numbered_columns(len(columns)))
    return pd.DataFrame(data, display_labels(given.index), columns)


def numbered_columns(count: int) -> list[str]:
    """The names of the columns of a table that has no header."""
    return [tr("column {number}", number=number) for number in range(1, count + 1)]


def flat(values: ArrayLike) -> Array:
    """The first two columns. A lone column lies along a line at height 0."""
    xy = np.asarray(values, dtype=float)[..., :2]
    return xy if xy.shape[-1] == 2 else np.concatenate([xy, np.zeros_like(xy)], axis=-1)


def plane(ax: Axes, table: pd.DataFrame) -> None:
    """Label and fix axes for the first two columns, at one scale if their ranges are comparable."""
    xy = flat(table)
    low, high = xy.min(axis=0), xy.max(axis=0)
    ranges = high - low
    margins = 0.08 * np.where(ranges > 0, ranges, 1 + abs(low))
    across, up = np.column_stack([low - margins, high + margins])
    names = style.plain_names(table.columns[:2], 32)
    ax.set(xlim=across, ylim=up, xlabel=names[0])
    ax.locator_params(nbins=5)
    if table.shape[1] > 1:
        ax.set_ylabel(names[1])
    else:
        ax.set_yticks([])
    if ranges.max() < 2 * ranges.min():
        ax.set_aspect("equal")


def blend_points(ax: Axes, xy: Array, U: Array) -> None:
    """Each point in the mean of the clusters' colours, weighted by its memberships."""
    colours = (U @ _colours(U.shape[1])).clip(0, 1)
    dots = ax.scatter(xy[:, 0], xy[:, 1], c=colours, s=30 if len(xy) <= 300 else 12, linewidths=0)
    dots.set_paths([marker_outline(style.marker(k)) for k in U.argmax(axis=1)])


def mark_centres(ax: Axes, xy: Array, colours: Any = None) -> None:
    """Each centre as a numbered disc, in its cluster's colour unless `colours` are given."""
    numbered = len(xy) <= MOST_NUMBERS
    fill = _colours(len(xy)) if colours is None else colours
    ax.scatter(
        xy[:, 0], xy[:, 1], c=fill, s=210 if numbered else 40, edgecolors=style.INK, zorder=2.5
    )
    if numbered:
        write(ax, xy, [str(k + 1) for k in range(len(xy))], 9.5, "white")


def shade_potential(ax: Axes, model: "SubtractiveClustering", rows: Array, n_centers: int) -> None:
    """The potential after `n_centers`, with the rows and the centres subtracted so far."""
    scale: dict[str, Any] = {"cmap": HEAT, "vmin": 0, "vmax": model.decisions_[0].potential}
    if rows.shape[1] == 2:
        box = (*ax.get_xlim(), *ax.get_ylim())
        edges = np.linspace(box[::2], box[1::2], GRID + 1)
        grid = np.stack(np.meshgrid(*(edges[1:] + edges[:-1]).T / 2), axis=-1).reshape(-1, 2)
        surface = model.potential_after(n_centers, grid).reshape(GRID, GRID)
        placing: dict[str, Any] = {"extent": box, "origin": "lower", "aspect": ax.get_aspect()}
        ax.imshow(surface, interpolation="bilinear", interpolation_stage="rgba", **placing, **scale)
        ax.plot(*rows.T, ".", ms=4, color=style.INK)
    else:
        left = model.potential_after(n_centers, rows)
        x, y = flat(rows).T
        ax.scatter(x, y, c=left, s=24, edgecolors=style.GREY, linewidths=0.5, **scale)
    mark_centres(ax, flat(model.cluster_centers_[:n_centers]), style.BLUE)


def _colours(count: int) -> Array:
    return PALETTE[np.arange(count) % len(PALETTE)]
