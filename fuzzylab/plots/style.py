"""The course's one visual style.

A plot function takes `ax=None`, gets its axes from `axes`, passes every label that came from a
user through `plain` or `plain_names`, and returns the figure. Figures are made without pyplot, so a
cell shows one by ending on it, and a script saves one with `savefig`.
"""

import dataclasses
import functools
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.layout_engine import ConstrainedLayoutEngine

from fuzzylab._validation.labels import text_width
from fuzzylab.plots.canvas import COLOURS as COLOURS
from fuzzylab.plots.canvas import PIXELS as PIXELS
from fuzzylab.plots.canvas import Figure as Figure
from fuzzylab.plots.names import shorten_name, shorten_names

BLUE, ORANGE, GREEN, RED, PINK, SKY, OLIVE = COLOURS
INK, GREY = "#222222", "#9A9A9A"
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
#: The bundled font has the usual simplified characters. These, if installed, supply any others.
CHINESE_FONTS = ("Microsoft YaHei", "PingFang SC", "Heiti TC", "Noto Sans CJK JP")
#: The width of an average letter or digit, as a fraction of the font size.
LETTER_WIDTH = 0.62


def figure(
    alt: str,
    rows: int = 1,
    columns: int = 1,
    *,
    size: tuple[float, float] | None = None,
    sharex: Any = False,
    sharey: Any = False,
    squeeze: bool = True,
    width_ratios: Any = None,
    height_ratios: Any = None,
    subplot_kw: dict[str, Any] | None = None,
    gridspec_kw: dict[str, Any] | None = None,
) -> tuple[Figure, Any]:
    """Make a figure and its axes in the course's style, as `plt.subplots` does.

    Parameters
    ----------
    alt : str
        What the figure shows, in words. A screen reader reads this out.
    rows, columns : int, default 1
        The number of panels down and across.
    size : (float, float), optional
        The width and height in inches. By default the figure fits a notebook.
    sharex, sharey : bool or str, default False
        Whether the panels have one horizontal or vertical scale.
    squeeze : bool, default True
        If False, the axes always come as a 2-D array.
    width_ratios, height_ratios : list of float, optional
        The relative widths of the columns, and the relative heights of the rows.
    subplot_kw, gridspec_kw : dict, optional
        Settings for each panel and for the grid, as in `plt.subplots`.

    Returns
    -------
    fig : Figure
        End a cell on it to show it, or call `fig.savefig("name.pdf")`.
    axes : Axes or array of Axes
        The panels. Lines, titles and legends that you add have the course's style.

    Notes
    -----
    Lesson 00 and all later lessons draw with this.

    Examples
    --------
    >>> fig, (left, right) = figure("Two empty panels", columns=2)
    >>> fig
    <Figure: Two empty panels>
    """
    fig = blank(alt, size or (6.4 if columns == 1 else 9.4, 3.3 if rows == 1 else 2.3 * rows))
    return fig, fig.subplots(
        rows,
        columns,
        sharex=sharex,
        sharey=sharey,
        squeeze=squeeze,
        width_ratios=width_ratios,
        height_ratios=height_ratios,
        subplot_kw=subplot_kw,
        gridspec_kw=gridspec_kw,
    )


def colour(k: int) -> str:
    """Give the colour of a class, term or curve.

    Parameters
    ----------
    k : int
        Its position, counted from 0. The colours repeat after seven.

    Returns
    -------
    str
        A colour that matplotlib and HTML understand.

    Notes
    -----
    Colour-blind readers can tell these colours apart. Lesson 06 uses them for the rules.

    Examples
    --------
    >>> colour(0)
    '#0072B2'
    """
    return COLOURS[k % len(COLOURS)]


def marker(k: int) -> str:
    """Give the marker of a class.

    Parameters
    ----------
    k : int
        Its position, counted from 0. The markers repeat after eight.

    Returns
    -------
    str
        The name of a matplotlib marker.

    Notes
    -----
    Together, `colour` and `marker` tell 56 classes apart. Lesson 02 uses them for three species.

    Examples
    --------
    >>> marker(1)
    's'
    """
    return MARKERS[k % len(MARKERS)]


def blank(alt: str, size: tuple[float, float]) -> Figure:
    """A figure with no axes yet. `size` is in inches."""
    _allow_chinese()
    layout = ConstrainedLayoutEngine(h_pad=0.07, w_pad=0.07)
    fig = Figure(figsize=size, layout=layout, facecolor="white")
    fig.alt = alt
    FigureCanvasAgg(fig)
    return fig


def axes(
    ax: Axes | None,
    alt: str,
    size: tuple[float, float] | None = None,
    projection: str | None = None,
) -> Any:
    """The caller's axes if they are given, and otherwise those of a new figure."""
    _allow_chinese()
    return ax or figure(alt, size=size, subplot_kw={"projection": projection})[1]


def size_in_points(ax: Axes) -> tuple[float, float]:
    """The width and height of axes. They are an estimate until `lay_out` has run."""
    points_per_pixel = 72 / ax.figure.dpi
    return points_per_pixel * ax.bbox.width, points_per_pixel * ax.bbox.height


def lay_out(ax: Axes) -> None:
    """Give the axes their final size now, for text whose size or place depends on it."""
    fig: Any = ax.get_figure(root=True)
    if layout := fig.get_layout_engine():
        layout.execute(fig)


def names_collide(names: list[str], width: float) -> bool:
    """Whether level tick labels would touch, when spread evenly over `width` points."""
    # Two neighbours share the space between their ticks. A small letter is about 5 points wide.
    letters = width / len(names) / 5
    return any((text_width(a) + text_width(b)) / 2 + 0.5 > letters for a, b in pairwise(names))


def plain(label: Any, longest: int = 32) -> str:
    """A user's label in the form that matplotlib draws as typed, shortened if it is long.

    >>> print(plain("cost in $"))
    cost in \\$
    """
    return _escape(shorten_name(label, longest))


def plain_names(labels: Iterable[Any], longest: int = 24) -> list[str]:
    """The same as `plain`, for labels that a reader must be able to tell apart."""
    return [_escape(text) for text in shorten_names(labels, longest)]


@functools.cache
def chinese_fonts() -> tuple[str, ...]:
    """The fonts that supply Chinese characters: the bundled one, then any that are installed."""
    bundled = []
    for path in (Path(__file__).parent / "fonts").glob("*.ttf"):
        font_manager.fontManager.addfont(path)
        regular = font_manager.ttfFontProperty(font_manager.get_font(path))
        # The font has no bold face. Its one face serves for both, or matplotlib would warn.
        font_manager.fontManager.ttflist.append(dataclasses.replace(regular, weight=700))
        bundled.append(regular.name)
    installed = font_manager.get_font_names()
    return *bundled, *(name for name in CHINESE_FONTS if name in installed)


def _allow_chinese() -> None:
    """Add Chinese fonts after the learner's own. No other global setting is ever changed."""
    # matplotlib takes a character from a later font only if the earlier ones do not have it.
    families = [*mpl.rcParams["font.family"], *chinese_fonts()]
    mpl.rcParams["font.family"] = list(dict.fromkeys(families))


def _escape(text: str) -> str:
    # A legend hides labels that start with an underscore. A zero-width space keeps them.
    return ("\u200b" if text.startswith("_") else "") + text.replace("$", r"\$")
