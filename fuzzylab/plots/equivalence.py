"""Pictures of equivalence clustering.

Each has a part that holds for every level and a part drawn for one cut, so that the λ explorer can
redraw the second alone. Classes take their colours in order of size; a class of one is grey.
"""

import functools
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter
from numpy.typing import ArrayLike, NDArray

from fuzzylab._validation import (
    NOISE,
    Array,
    align,
    check_fitted,
    check_level,
    check_table,
    display_labels,
    labels_of,
    tr,
)
from fuzzylab._validation.labels import text_width
from fuzzylab.clustering.equivalence import merges
from fuzzylab.clustering.levels import format_levels
from fuzzylab.plots import style
from fuzzylab.plots.discrete_sets import boxes
from fuzzylab.plots.lettering import write
from fuzzylab.plots.matrices import SMALLEST_TEXT

if TYPE_CHECKING:
    from fuzzylab.clustering.equivalence import EquivalenceClustering

#: With more objects than these, the names and then the matrix's digits are left out.
MOST_NAMES, MOST_DIGITS = 60, 12
#: With more levels than this, the F curve has no dots and a logarithmic axis.
MOST_DOTS = 24
ALONE = "#777777"


def dendrogram(
    model: "EquivalenceClustering", level: float | None = None, ax: Axes | None = None
) -> style.Figure:
    """Draw the dendrogram (the dynamic clustering diagram) of a fitted model.

    Parameters
    ----------
    model : EquivalenceClustering
        The fitted model.
    level : float, optional
        A level λ at which to cut. The classes of that cut are drawn in colour.
    ax : Axes, optional
        Where to draw. By default a new figure is made, tall enough to name up to 60 objects.

    Returns
    -------
    Figure
        The figure that holds the dendrogram.

    Notes
    -----
    Two classes merge at the highest λ at which the λ-cut of t(R) joins them. That level is written
    beside the merge. It is rounded down, so a cut at the written level does make the merge.

    If some levels are too close together to see, the merges are spaced evenly, and the axis says
    so. Distances along the axis then have no meaning. Lesson 03 teaches this.

    Examples
    --------
    >>> import fuzzylab as fl
    >>> dendrogram(fl.EquivalenceClustering().fit(fl.data.pollution()), 0.6)
    <Figure: Dendrogram: the level λ at which each pair of classes merges>
    """
    diagram = Diagram(model)
    alt = tr("Dendrogram: the level λ at which each pair of classes merges")
    ax = style.axes(ax, alt, (6.4 if diagram.n <= 20 else 7.6, diagram.height))
    diagram.tree(ax)
    if level is not None:
        level = check_level(level)
        ax.set_xlim(left=min(ax.get_xlim()[0], diagram.position(level) - 0.01))
        diagram.level_axis(ax)
        style.lay_out(ax)
        diagram.cut_tree(ax, level, size_ranks(model.labels_at(level)))
        top = {"xycoords": ("data", "axes fraction"), "ha": "center", "va": "bottom", "size": 9}
        ax.annotate(f"λ = {level:.10g}", (diagram.position(level), 1), **top)
    return ax.figure


def class_map(positions: ArrayLike, labels: ArrayLike, ax: Axes | None = None) -> style.Figure:
    """Draw objects at their coordinates, with a colour and a marker for each class.

    Parameters
    ----------
    positions : array-like or DataFrame of shape (n_objects, 2)
        The horizontal and vertical coordinate of each object.
    labels : array-like or Series of shape (n_objects,)
        The class of each object. A Series is matched to the rows of `positions` by its index.
    ax : Axes, optional
        Where to draw. By default a new figure is made.

    Returns
    -------
    Figure
        The figure that holds the map.

    Notes
    -----
    The largest class gets the first colour. An object that is alone in its class is a grey cross.
    Lesson 04 uses this.

    Examples
    --------
    >>> class_map([[0, 0], [1, 0], [5, 4]], [0, 0, 1])
    <Figure: The objects at their positions, marked by class>
    """
    labels = align(labels, labels_of(positions), names=("labels", "positions"))
    ax = style.axes(ax, tr("The objects at their positions, marked by class"), (4.6, 3.6))
    xy = map_axes(ax, positions)
    count, shape = len(xy), np.shape(labels)
    if shape != (count,):
        raise ValueError(
            tr(
                "There are {count:,} positions, but labels has shape {shape}. Give one "
                "label for each position.",
                count=count,
                shape=shape,
            )
        )
    mark_classes(ax, xy, size_ranks(np.unique(np.asarray(labels), return_inverse=True)[1]))
    return ax.figure


def size_ranks(labels: NDArray[np.intp]) -> NDArray[np.intp]:
    """For each object, its class's place by size (0 is the largest), or −1 if it is alone."""
    sizes = np.bincount(labels)
    places = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.where(sizes > 1, places, -1)[labels]


def rank_colour(rank: int) -> str:
    """The colour that goes with a value of `size_ranks`."""
    return ALONE if rank < 0 else style.colour(rank)


def map_axes(ax: Axes, positions: Any) -> Array:
    """Set up axes that hold all the positions at one scale, and return them as an array."""
    xy = check_table(positions, "positions")
    if (count := xy.shape[1]) != 2:
        raise ValueError(
            tr("positions needs two columns, for x and y, but it has {count}.", count=count)
        )
    across, up = style.plain_names(getattr(positions, "columns", "xy"), 32)
    ax.update_datalim(xy)
    ax.autoscale_view()
    ax.set(xlabel=across, ylabel=up, aspect="equal")
    ax.locator_params(nbins=4)
    return xy


def mark_classes(ax: Axes, xy: Array, ranks: NDArray[np.intp]) -> None:
    """Draw each object in the colour and marker of its class; a cross if it is alone."""
    size = 4.5 if len(xy) > 40 else 8
    ax.plot(*xy[ranks < 0].T, "x", color=ALONE, ms=size)
    looks = len(style.COLOURS) * len(style.MARKERS)  # after which they repeat
    for rank in range(min(ranks.max() + 1, looks)):
        look: dict[str, Any] = {"color": style.colour(rank), "marker": style.marker(rank)}
        ax.plot(*xy[(ranks >= 0) & (ranks % looks == rank)].T, ls="", mew=0, ms=size, **look)


class Diagram:
    """The geometry of a fitted model's dendrogram, with one row of the picture for each object.

    `height` is the height in inches of a figure in which the names and levels can be read.
    `even` says whether the merges are spaced evenly, and not by their levels.
    """

    def __init__(self, model: "EquivalenceClustering") -> None:
        check_fitted(model)
        self.model, self.n = model, len(model.order_)
        self.names = display_labels(model.names_)[model.order_]
        self.width = 2.0 if self.n <= 20 else 1.4 if self.n <= MOST_NAMES else 0.9
        self.height = max(3.3, 0.9 + 0.16 * self.n) if self.n <= MOST_NAMES else 3.3
        self._levels = np.union1d(model.levels_, [1.0])
        self._levels = self._levels[np.diff(self._levels, append=2) > NOISE]
        self.even = _are_crowded(self._levels, self.n)
        self._font_size = 0.0  # of the levels, once `tree` has written them
        low, high = self.position(self._levels[0]), self.position(1)
        self._low, self._span = low, (high - low) or 0.1

        # Each merge joins the rows above a gap to the rows below it.
        self._merges = np.reshape(list(merges(model.links_)), (-1, 3)).astype(int)
        self._merge_levels = model.links_[self._merges[:, 1] - 1]
        # `tips` has the free end of each class, by its first row. `tree` cuts the leaves to length.
        tips = {row: (np.inf, float(row)) for row in range(self.n)}
        forks = []
        for (start, middle, _), level in zip(self._merges, self._merge_levels, strict=True):
            x, upper, lower = self.position(level), tips[start], tips.pop(middle)
            forks.append([upper, (x, upper[1]), (x, lower[1]), lower])
            tips[start] = (x, (upper[1] + lower[1]) / 2)
        self.forks = np.reshape(forks, (-1, 4, 2))

    def position(self, level: float) -> float:
        """Where a level lies along the axis. If `even`, the merges are at 0, 1, 2, and so on."""
        if not self.even:
            return level
        k = np.searchsorted(self._levels, level - NOISE)
        # A level that was rounded down for display still stands at its merge.
        return k - 0.5 * (level < float(self._written[k]) - NOISE)

    @functools.cached_property
    def _written(self) -> list[str]:
        return format_levels(self._levels)

    def tree(self, ax: Axes) -> None:
        """Every merge in grey, with the objects' names and the levels if there is room."""
        width, height = style.size_in_points(ax)
        size = min(9.5, 0.95 * height / self.n)
        named = self.n <= MOST_NAMES and size >= SMALLEST_TEXT
        right = self._low + 1.02 * self._span
        if named:
            self._font_size = min(size, 8.5)
            self._write_levels(ax)
            # The last label must end before the names begin, so the leaves grow to make room.
            fraction = min(0.4, self._label_points() / (0.8 * width))
            room = fraction / (1 - fraction) * 1.12 * self._span
            right = max(right, self.forks[:, 1, 0].max(initial=self._low) + room)
        self.forks[:, :, 0] = np.minimum(self.forks[:, :, 0], right)
        ax.add_collection(LineCollection(list(self.forks), colors="#AAAAAA", lw=self.width))
        ax.set(xlim=(self._low - max(0.12 * self._span, 0.7 * self.even), right))
        ax.set(ylim=(self.n - 0.5, -0.5))
        self.level_axis(ax)
        ax.spines["left"].set_visible(False)
        ax.yaxis.tick_right()
        ax.tick_params(axis="y", length=0)
        if named:
            longest = 24 if width > 250 else 16
            ax.set_yticks(range(self.n), style.plain_names(self.names, longest), size=size)
        else:
            ax.set(yticks=[], ylabel=tr("{n:,} objects", n=self.n))

    def cut_tree(self, ax: Axes, level: float, ranks: NDArray[np.intp]) -> None:
        """The cut line, and in colour the merges made by then. `ranks` are `size_ranks`."""
        ranks = ranks[self.model.order_]
        made = np.flatnonzero(self._merge_levels >= level - NOISE)
        colours = [rank_colour(rank) for rank in ranks[self._merges[made, 0]]]
        branches = LineCollection(list(self.forks[made]), colors=colours, lw=1.25 * self.width)
        ax.add_collection(branches, autolim=False)
        x = max(self.position(level), ax.get_xlim()[0])
        heights = [-0.5]
        if self._font_size:  # the line has a gap wherever it would cross a written level
            width, height = style.size_in_points(ax)
            half = 0.8 * self._font_size * self.n / height
            beyond = (x - self.forks[:, 1, 0]) / np.ptp(ax.get_xlim()) * width  # in points
            crossed = (beyond > 2) & (beyond < self._label_points())
            for y in np.sort(self._merges[crossed, 1]) - 0.5:
                if y - half < heights[-1] and len(heights) > 1:  # two gaps run together
                    heights[-1] = y + half
                else:
                    heights += [y - half, np.nan, y + half]
        heights.append(self.n - 0.5)
        look: dict[str, Any] = {"color": style.INK, "ls": "--", "lw": 1.1, "zorder": 3}
        ax.plot([x] * len(heights), heights, scalex=False, scaley=False, clip_on=False, **look)

    def _label_points(self) -> float:
        """How far the longest written level reaches to the right of its merge."""
        return (max(map(len, self._written)) + 1) * style.LETTER_WIDTH * self._font_size

    def _write_levels(self, ax: Axes) -> None:
        """Each level goes in the gap between the two classes that merge. No branch passes there."""
        look: dict[str, Any] = {"xytext": (3, -0.5), "textcoords": "offset points", "va": "center"}
        places = np.searchsorted(self._levels, self._merge_levels - NOISE)
        for k, x, middle in zip(places, self.forks[:, 1, 0], self._merges[:, 1], strict=True):
            text = ax.annotate(self._written[k], (x, middle - 0.5), size=self._font_size, **look)
            text.set_in_layout(False)

    def level_axis(self, ax: Axes) -> None:
        """Ticks for the present limits, and a label that says if the merges are evenly spaced."""
        n_ticks = max(2, min(5, int(style.size_in_points(ax)[0] / 60)))
        if self.even:
            ticks = np.unique(np.linspace(0, len(self._levels) - 1, n_ticks).round().astype(int))
            ax.set_xticks(ticks, [self._written[k] for k in ticks])
            ax.set_xlabel(tr("level λ (merges evenly spaced)"))
        else:
            ticks = np.asarray(
                MaxNLocator(n_ticks, steps=[1, 2, 5, 10]).tick_values(*ax.get_xlim())
            )
            ticks = ticks[(ticks >= max(ax.get_xlim()[0], 0)) & (ticks <= 1 + NOISE)]
            ax.set_xticks(ticks, [f"{tick:.10g}" for tick in ticks])
            ax.set_xlabel(tr("level λ"))

    def matrix(self, ax: Axes) -> None:
        """A matrix of zeros, with rows and columns in the order of the tree."""
        ax.set(xlim=(-0.5, self.n - 0.5), ylim=(self.n - 0.5, -0.5), yticks=[], facecolor="#F3F3F3")
        ax.spines[:].set_visible(False)
        ax.tick_params(length=0)
        if self.n <= MOST_DIGITS:
            # Upright names would take half the height, and leave too little for the rows.
            names = style.plain_names(self.names)
            if self.n * max(map(text_width, names)) <= 30:
                ax.set_xticks(range(self.n), names)
            else:
                ax.set(xticks=[], xlabel=tr("columns in the order of the rows"))
            self._digits(ax, np.ones((self.n, self.n), dtype=bool), "0", "#888888")
        else:
            ax.set(xticks=[], xlabel=tr("ones in colour"))

    def cut_matrix(self, ax: Axes, labels: NDArray[np.intp], ranks: NDArray[np.intp]) -> None:
        """A block of ones for each class."""
        labels, ranks = labels[self.model.order_], ranks[self.model.order_]
        starts = np.flatnonzero(np.diff(labels, prepend=-1))
        low, sides = starts - 0.5, np.diff(starts, append=self.n)
        colours = [rank_colour(rank) for rank in ranks[starts]]
        boxes(ax, low + sides / 2, low, sides, sides, facecolors=colours, lw=0)
        if self.n <= MOST_DIGITS:
            self._digits(ax, labels[:, None] == labels, "1", "white")

    def _digits(self, ax: Axes, where: NDArray[np.bool_], digit: str, colour: str) -> None:
        write(ax, np.argwhere(where.T), [digit] * where.sum(), 12 if self.n <= 7 else 9, colour)


def _are_crowded(levels: Array, n_objects: int) -> bool:
    """Whether merges at these rising levels could not be told apart if drawn to scale."""
    if len(levels) < 3:
        return False
    span = levels[-1] - levels[0]
    if n_objects <= MOST_NAMES:
        return bool(np.diff(levels).min() < 0.025 * span)
    # Among very many merges some always touch, so only a crowd of most of them counts.
    return bool(np.ptp(np.quantile(levels, [0.1, 0.9])) < 0.1 * span)


def f_curve(ax: Axes, summary: Any) -> None:
    """F and its critical value against the number of classes, from `model.summary()`."""
    known = summary.dropna()
    ax.set(xlabel=tr("classes"), xlim=(0.8, summary["classes"].max() + 0.2))
    if known.empty:
        ax.set(xticks=[], yticks=[])
        ax.text(0.5, 0.5, tr("F is undefined\nat every level"), ha="center", transform=ax.transAxes)
        return
    dots = "o" if len(known) <= MOST_DOTS else ""
    ax.plot(known["classes"], known["F"], marker=dots, ms=4, color=style.BLUE, label="F")
    ax.plot(
        known["classes"], known["critical F"], "--", color=style.RED, label=tr("5% critical value")
    )
    ax.set_yscale("log")
    ax.set_ylim(top=ax.get_ylim()[1] * 6, bottom=min(ax.get_ylim()[0], 1))  # room for the legend
    if len(summary) > MOST_DOTS:
        ax.set_xscale("log")  # the few-class cuts matter most
        ax.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    else:
        ax.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axis.set_minor_formatter(NullFormatter())
    ax.minorticks_off()
    ax.legend(loc="upper left", handlelength=1.4, borderpad=0, labelspacing=0.2)
