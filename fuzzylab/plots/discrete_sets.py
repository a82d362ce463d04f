"""Fuzzy sets on a finite universe, drawn as bars."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from fuzzylab._validation import align, check_limit, check_vector, labels_of, quote, tr
from fuzzylab._validation.labels import text_width
from fuzzylab.plots import style
from fuzzylab.plots.tables import display_frame
from fuzzylab.relations.checks import check_relation

#: The most bars in one plot, and the most elements that are named under them.
MOST_BARS, MOST_NAMED = 200, 40


def bars(sets: Any, ax: Axes | None = None) -> style.Figure:
    """Draw a bar for each membership degree of one fuzzy set, or of several.

    Parameters
    ----------
    sets : array-like, Series, DataFrame or dict
        One fuzzy set, a table with a set in each row, or a dict of sets under their names.
        Labelled sets are matched by their labels. There may be up to 200 bars.
    ax : Axes, optional
        Where to draw. By default a new figure is made.

    Returns
    -------
    Figure
        The figure that holds the bars.

    Notes
    -----
    The bar of element x has the height μ(x). Lesson 01 teaches this.

    Examples
    --------
    >>> bars({"warm": [0.2, 0.9], "sunny": [0.5, 0.4]})
    <Figure: Membership degrees as bars>
    """
    frame = display_frame(_one_table(sets) if isinstance(sets, Mapping) else sets)
    check_limit(
        frame.size,
        MOST_BARS,
        tr("This plot would have {size} bars, but the limit is {limit}. Use fl.plots.heatmap."),
    )
    mu = check_relation(frame, "sets")
    ax = style.axes(ax, tr("Membership degrees as bars"))
    bar_axes(ax, frame.columns)
    width = 0.8 / len(mu)
    names, columns = _legend_names(ax, frame.index)
    for k, name in enumerate(names):
        x = np.arange(mu.shape[1]) + (k + 0.5) * width - 0.4
        ax.bar(x, mu[k], width, color=style.colour(k), label=name)
    if len(mu) > 1:
        rows = math.ceil(len(names) / columns)
        ax.set_ylim(top=1.08 + 0.12 * min(rows, 6))  # room for the legend
        ax.legend(loc="upper center", ncols=columns, borderpad=0, handlelength=1, columnspacing=1.2)
    return ax.figure


def bar_axes(ax: Axes, names: Any) -> None:
    """Axes with a place for each element, and membership degrees from 0 to 1."""
    ax.set(xlim=(-0.6, len(names) - 0.4), ylim=(0, 1.05), ylabel=tr("membership degree"))
    ax.set_yticks(np.linspace(0, 1, 6))
    width, _ = style.size_in_points(ax)
    most = min(MOST_NAMED, max(int(width / 10), 1))  # a name that stands upright needs 10 points
    named = range(0, len(names), math.ceil(len(names) / most))
    labels = style.plain_names([names[k] for k in named], 16)
    ax.set_xticks(named, labels, rotation=90 if style.names_collide(labels, width) else 0)


def _legend_names(ax: Axes, labels: Any) -> tuple[list[str], int]:
    """The names in the legend, as long as the axes allow, and how many fit side by side."""
    width, _ = style.size_in_points(ax)
    letters = width / 6  # a letter is about 6 points wide
    key = 5  # the coloured square and the spaces around it, in letters
    # With many sets, leave room for four names in a row, so that the legend stays low.
    side_by_side = min(math.ceil(len(labels) / 3), 4)
    names = style.plain_names(labels, max(int(letters / side_by_side) - key, 12))
    return names, max(int(letters / (max(map(text_width, names)) + key)), 1)


def _one_table(sets: Mapping[Any, Any]) -> pd.DataFrame | pd.Series:
    """A row for each set, with the elements in the order of the first set that has labels."""
    if all(map(np.isscalar, sets.values())):
        return pd.Series(sets)  # one set, as {element: membership degree}
    rows = {key: pd.Series(row) if isinstance(row, Mapping) else row for key, row in sets.items()}
    first = next((key for key, row in rows.items() if labels_of(row) is not None), next(iter(rows)))
    elements = labels_of(rows[first])
    degrees = [
        check_vector(align(row, elements, names=(quote(key), quote(first))), quote(key))
        for key, row in rows.items()
    ]
    lengths = [len(row) for row in degrees]
    if len(set(lengths)) > 1:
        raise ValueError(
            tr(
                "The sets have {lengths} elements, but they need the same universe. Give 0 "
                "to an element that does not belong to a set.",
                lengths=lengths,
            )
        )
    return pd.DataFrame(degrees, list(rows), elements)


def boxes(ax: Axes, x: Any, y: Any, width: Any, height: Any, **look: Any) -> None:
    """Rectangles centred on x that rise from y. Many times quicker to draw than `ax.bar`."""
    x, y, width, height = np.broadcast_arrays(np.atleast_1d(x), y, width, height)
    left, right, top = x - width / 2, x + width / 2, y + height
    corners = np.transpose([[left, right, right, left], [y, y, top, top]])
    ax.add_collection(PolyCollection(list(corners), **look), autolim=False)
