"""A fuzzy matrix as a picture: a shaded grid, or a graph of links."""

import math
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from numpy.typing import ArrayLike

from fuzzylab._validation import (
    NOISE,
    Array,
    check_level,
    check_limit,
    check_memberships,
    check_table,
    tr,
)
from fuzzylab._validation.labels import text_width
from fuzzylab.plots import style
from fuzzylab.plots.digits import enough_decimals
from fuzzylab.plots.lettering import write
from fuzzylab.plots.tables import display_frame
from fuzzylab.relations.algebra import lambda_cut
from fuzzylab.relations.checks import check_similarity, check_square

#: The most rows or columns of a matrix that an explorer draws with its numbers.
MOST_NUMBERED = 10
#: The most objects in a graph.
MOST_NODES = 40
#: Smaller text than this, in points, is too hard to read and is left out.
SMALLEST_TEXT = 6.5
BLUES = LinearSegmentedColormap.from_list("blues", mpl.colormaps["Blues"](np.linspace(0, 0.87)))


def heatmap(R: ArrayLike, ax: Axes | None = None, *, colorbar: bool = True) -> style.Figure:
    """Draw a fuzzy matrix as a grid that is darker where the membership degree is higher.

    Parameters
    ----------
    R : array-like or DataFrame
        The matrix, with entries in [0, 1].
    ax : Axes, optional
        Where to draw. By default a new figure is made, large enough to name 60 rows.
    colorbar : bool, default True
        Whether to draw the colour scale beside the grid.

    Returns
    -------
    Figure
        The figure that holds the grid.

    Notes
    -----
    The colours run from 0 to 1. If the degrees lie close together, for example between 0.99 and 1,
    the colours cover only that range, and the colour bar shows it. The numbers are written in the
    cells if there is room. Lesson 01 introduces this.

    Examples
    --------
    >>> heatmap([[1, 0.995], [0.995, 1]])
    <Figure: A fuzzy matrix, shaded by membership degree>
    """
    frame = display_frame(R)
    r = check_table(check_memberships(frame, "R"), "R")
    ax = style.axes(ax, tr("A fuzzy matrix, shaded by membership degree"), _heatmap_size(frame))
    grid_axes(ax, frame)
    scale = colour_scale(r)
    if colorbar:
        add_colorbar(ax, r, scale)
    if max(r.shape) <= 30:  # a larger grid never has room for its numbers
        style.lay_out(ax)
    shade_grid(ax, r, scale)
    return ax.figure


def colour_scale(r: Array) -> Any:
    """The range of the colours: 0 to 1, unless most of the different degrees lie close together."""
    sample = r[:: math.ceil(len(r) / 300), :: math.ceil(r.shape[1] / 300)]
    different, high = np.unique(sample.round(10)), r.max()
    if NOISE < high - r.min() < (0.1 if len(different) < 20 else 0.45):
        return Normalize(r.min(), high)
    # A few low degrees, such as those of one unusual object, must not hide the rest.
    crowd = different[different > high - 0.03]
    if len(crowd) >= max(6, len(different) / 2):
        return Normalize(crowd[0], high)
    return Normalize(0, 1)


def add_colorbar(ax: Axes, r: Array, scale: Any) -> None:
    """The colour scale beside a grid. An arrow at its foot stands for any lower degrees in r."""
    shades = mpl.cm.ScalarMappable(scale, BLUES)
    extend = "min" if r.min() < scale.vmin - NOISE else "neither"
    bar = ax.figure.colorbar(shades, ax=ax, extend=extend, pad=0.03)
    bar.ax.ticklabel_format(useOffset=False)
    bar.ax.tick_params(labelsize=8.5)


def grid_axes(ax: Axes, frame: Any) -> None:
    """Axes with a unit square for each cell of a DataFrame, and as many names as fit."""
    rows, columns = frame.shape
    ax.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5))
    ax.spines[:].set_visible(False)
    ax.xaxis.tick_top()
    ax.tick_params(length=0)
    width, height = style.size_in_points(ax)
    for axis, labels, room in ((ax.yaxis, frame.index, height), (ax.xaxis, frame.columns, width)):
        fits = room / len(labels) >= 1.15 * SMALLEST_TEXT
        shown = range(0, len(labels), 1 if fits else math.ceil(len(labels) / 8))
        names = style.plain_names(labels[shown], 16)
        axis.set_ticks(shown, names, size=min(9.5, max(SMALLEST_TEXT, 0.75 * room / len(shown))))
    if style.names_collide(names, width):
        ax.tick_params(axis="x", rotation=90)


def shade_grid(ax: Axes, r: Array, scale: Any = None) -> None:
    """Fill `grid_axes` with membership degrees, on a `colour_scale` or else from 0 to 1."""
    scale = scale or Normalize(0, 1)
    width, height = style.size_in_points(ax)
    width, height = width / r.shape[1], height / len(r)
    if min(width / 2.5, height) < SMALLEST_TEXT:
        ax.imshow(r, aspect="auto", interpolation="nearest", cmap=BLUES, norm=scale)
        return
    across, down = np.arange(r.shape[1] + 1) - 0.5, np.arange(len(r) + 1) - 0.5
    ax.pcolormesh(across, down, r, ec="white", lw=0.5, cmap=BLUES, norm=scale)
    # Widely spread degrees can do with two decimals, if there is no room for more.
    choices = [enough_decimals(r), 2] if np.ptp(r) > 0.45 else [enough_decimals(r)]
    sizes = {
        k: min(10, 0.8 * height, 0.85 * width / (k + 1.5) / style.LETTER_WIDTH) for k in choices
    }
    decimals = next((k for k in choices if sizes[k] >= SMALLEST_TEXT), None)
    if decimals:
        places = [(j, i) for i, j in np.ndindex(r.shape)]
        inks = np.where(scale(r) > 0.7, "white", style.INK).ravel()
        write(ax, places, [f"{degree:.{decimals}f}" for degree in r.flat], sizes[decimals], inks)


def _heatmap_size(frame: Any) -> tuple[float, float]:
    """Inches for a small matrix's numbers, or for a larger one's names."""
    rows, columns = frame.shape
    if max(rows, columns) > 60:
        return 5.6, 4.6
    cell = 0.46 if columns <= 14 else 0.17
    return max(4.8, min(9.4, 2.3 + cell * columns)), max(3.4, 1.5 + min(cell, 0.26) * rows)


def graph(R: ArrayLike, level: float = 0, ax: Axes | None = None) -> style.Figure:
    """Draw objects on a ring, and join the pairs whose similarity reaches a level.

    Parameters
    ----------
    R : array-like or DataFrame
        A similarity matrix of up to 40 objects.
    level : float, default 0
        The level λ. Pairs that are less similar than this are not joined.
    ax : Axes, optional
        Where to draw. By default a new figure is made.

    Returns
    -------
    Figure
        The figure that holds the graph.

    Notes
    -----
    Objects i and j are joined if rᵢⱼ ≥ λ and rᵢⱼ > 0. A thicker link is a higher similarity.
    Lesson 03 teaches this.

    Examples
    --------
    >>> graph([[1, 0.8], [0.8, 1]], 0.5)
    <Figure: The pairs whose similarity is at least 0.5>
    """
    level = check_level(level)
    R, r = check_square(R)
    check_similarity(R, r)
    names, size = display_frame(R).index, (4.2, 3.4) if len(r) <= 12 else (6.4, 6.0)
    ax = style.axes(ax, tr("The pairs whose similarity is at least {level:g}", level=level), size)
    places = ring(ax, names)
    pairs = np.argwhere(np.triu(lambda_cut(r, level) * r, 1))
    links(ax, places, r, pairs, style.BLUE, numbered=len(pairs) <= 8 and len(r) <= 12)
    nodes(ax, places, names)
    return ax.figure


def ring(ax: Axes, names: Any) -> Array:
    """Clear the axes for a graph, and return a place for each name, clockwise from the top."""
    check_limit(
        len(names),
        MOST_NODES,
        tr("R has {size} objects, but the limit for a graph is {limit}. Use fl.plots.heatmap."),
    )
    ax.set(xlim=(-1.3, 1.3), ylim=(-1.2, 1.2), aspect="equal")
    ax.set_axis_off()
    angles = 2 * np.pi * np.arange(len(names)) / len(names)
    return np.column_stack([np.sin(angles), np.cos(angles)])


def links(ax: Axes, places: Any, r: Any, pairs: Any, colour: str, *, numbered: bool) -> None:
    """Join the pairs of places. The higher their similarity in r, the thicker the line."""
    degrees = [r[i, j] for i, j in pairs]
    thinning = min(1, 6 / len(pairs) ** 0.5) if len(pairs) else 1  # very many links would merge
    widths = [thinning * (0.3 + 4 * degree**2) for degree in degrees]
    ax.add_collection(LineCollection([places[[i, j]] for i, j in pairs], lw=widths, color=colour))
    if not numbered:
        return
    decimals = enough_decimals(degrees)
    box = [(-decimals, -1), (decimals, -1), (decimals, 1), (-decimals, 1)]
    for (i, j), degree in zip(pairs, degrees, strict=True):
        x, y = 0.56 * places[i] + 0.44 * places[j]  # not the middle, where diameters cross
        ax.plot(x, y, marker=box, ms=14 + 6 * decimals, mew=0, color="white")
        write(ax, [(x, y)], [f"{degree:.{decimals}f}"], 10)


def nodes(ax: Axes, places: Any, names: Any) -> None:
    """A disc at each place. A short name stands inside it, and a long one beside it."""
    labels = style.plain_names(names, 16)
    inside = max(map(text_width, labels)) <= (4 if len(places) < 16 else 2)
    across = 7 if not inside else 22 if len(places) < 16 else 15
    ax.plot(*places.T, "o", ms=across, mfc="white", mec=style.INK, zorder=4)
    for (x, y), label in zip(places, labels, strict=True):
        if inside:
            ax.text(x, y, label, ha="center", va="center", zorder=5)
        else:
            ax.text(1.07 * x, 1.07 * y, label, size=9, zorder=5, **_outwards(x, y, len(places)))


def _outwards(x: float, y: float, count: int) -> dict[str, Any]:
    """How a name stands beside its place on the ring: level, or along the radius if crowded."""
    side = "left" if x >= 0 else "right"
    if count > 12:
        angle = math.degrees(math.atan2(y, x)) + 180 * (x < 0)
        return {"ha": side, "va": "center", "rotation": angle, "rotation_mode": "anchor"}
    return {"ha": side if abs(x) > 0.1 else "center", "va": "bottom" if y > 0.1 else "top"}
