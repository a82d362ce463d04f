"""The course's one visual style.

A plot function takes `ax=None`, gets its axes from `axes`, passes every label that came from a
user through `plain`, and returns the figure. Figures are made without pyplot, so a cell shows one
by ending on it, and a script saves one with `savefig`. The first figure made sets matplotlib's
defaults to this style, so that whatever is added to a figure later matches it.
"""

import functools
import io
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.figure
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.rcsetup import cycler

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PINK, SKY, OLIVE, INK, GREY = "#CC79A7", "#56B4E9", "#999933", "#222222", "#9A9A9A"
COLOURS = (BLUE, ORANGE, GREEN, RED, PINK, SKY, OLIVE)
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
#: Screen pixels to the inch. A figure 9.4 inches wide fills a laptop's notebook or a slide.
PIXELS = 96
#: The bundled font has the usual simplified characters. These, if installed, supply any others.
CHINESE_FONTS = ("Microsoft YaHei", "PingFang SC", "Heiti TC", "Noto Sans CJK JP")


class Figure(matplotlib.figure.Figure):
    """A figure that shows itself in a notebook, with `alt` as its text for screen readers."""

    alt = ""

    def __repr__(self) -> str:
        return f"<Figure: {self.alt}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        png = io.BytesIO()
        self.savefig(png, format="png", dpi=1.5 * PIXELS, metadata={"Software": None})
        width = round(self.get_figwidth() * PIXELS)
        return {"image/png": png.getvalue()}, {"image/png": {"width": width, "alt": self.alt}}


def blank(alt: str, size: tuple[float, float]) -> Figure:
    """A figure with no axes yet; `size` is in inches."""
    _use_style()
    fig = Figure(figsize=size, layout="constrained")
    fig.alt = alt
    FigureCanvasAgg(fig)
    return fig


def figure(
    alt: str,
    rows: int = 1,
    columns: int = 1,
    *,
    size: tuple[float, float] | None = None,
    **options: Any,
) -> tuple[Figure, Any]:
    """Like `plt.subplots`, in the course's style. `alt` says what the figure shows.

    >>> fig, (left, right) = figure("Two empty panels", columns=2)
    >>> fig
    <Figure: Two empty panels>
    """
    fig = blank(alt, size or (6.4 if columns == 1 else 9.4, 3.3 if rows == 1 else 2.3 * rows))
    return fig, fig.subplots(rows, columns, **options)


def axes(
    ax: Axes | None,
    alt: str,
    size: tuple[float, float] | None = None,
    projection: str | None = None,
) -> Any:
    """The caller's axes if given, else those of a new figure."""
    return ax or figure(alt, size=size, subplot_kw={"projection": projection})[1]


def colour(k: int) -> str:
    """The colour of class, term or curve number `k`."""
    return COLOURS[k % len(COLOURS)]


def marker(k: int) -> str:
    """The marker of class number `k`; with `colour` it tells 56 classes apart."""
    return MARKERS[k % len(MARKERS)]


def plain(label: Any, longest: int = 32) -> str:
    """A user's label as matplotlib must get it to draw it as typed, shortened if it is long.

    >>> print(plain("cost in $"))
    cost in \\$
    """
    text = " ".join(str(label).split())
    text = text if len(text) <= longest else text[: longest - 1] + "…"
    # A legend hides labels that start with an underscore; a zero-width space keeps them.
    return ("\u200b" if text.startswith("_") else "") + text.replace("$", r"\$")


@functools.cache
def _use_style() -> None:
    families = ["DejaVu Sans"]
    for path in (Path(__file__).parent / "fonts").glob("*.ttf"):
        font_manager.fontManager.addfont(path)
        families.append(font_manager.FontProperties(fname=path).get_name())
    installed = font_manager.get_font_names()
    families += [name for name in CHINESE_FONTS if name in installed]
    settings: dict[Any, Any] = {
        "font.family": families,  # only this list falls back glyph by glyph
        "font.size": 10.5,
        "axes.titlesize": 11,
        "axes.prop_cycle": cycler(color=COLOURS),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": "#666666",
        "figure.facecolor": "white",
        "figure.constrained_layout.h_pad": 0.07,
        "figure.constrained_layout.w_pad": 0.07,
        "lines.linewidth": 1.8,
        "legend.frameon": False,
        "legend.fontsize": 9.5,
        "xtick.labelsize": 9.5,
        "ytick.labelsize": 9.5,
    }
    mpl.rcParams.update(settings)
