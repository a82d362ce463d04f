"""The λ-cuts of a fuzzy set or matrix, and how they add up to it again."""

from typing import Any

import ipywidgets as w
import matplotlib as mpl
import numpy as np
from matplotlib.colors import ListedColormap

from fuzzylab._validation import (
    NOISE,
    Array,
    Labelled,
    check_level,
    check_limit,
    join_sentences,
    tr,
    with_labels_of,
)
from fuzzylab.clustering.levels import format_levels
from fuzzylab.plots import discrete_sets, matrices, style
from fuzzylab.plots.lettering import write
from fuzzylab.plots.tables import display_frame
from fuzzylab.relations.algebra import lambda_cut, levels
from fuzzylab.relations.checks import check_relation
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import row, sized
from fuzzylab.widgets.parts.wording import html_names

#: The most elements of a set, and the most rows or columns of a matrix.
MOST_ELEMENTS = 100
#: The most members of a cut that the readout lists.
MOST_LISTED = 20
OUTSIDE = "#E4E4E4"


class CutExplorer(Explorer):
    """Cut a fuzzy set or matrix at a level, and rebuild it from its cuts.

    Parameters
    ----------
    A : array-like, Series or DataFrame
        A fuzzy set of up to 100 elements, or a matrix of up to 100 rows and columns.
    level : float, default 0.5
        The level λ at which the slider starts.

    Attributes
    ----------
    cut : ndarray, Series or DataFrame
        The cut on show, as ones and zeros.

    Notes
    -----
    The λ-cut has the elements with μ(x) ≥ λ, and the strong cut has those with μ(x) > λ. The
    decomposition theorem rebuilds the set: μ(x) is the highest λ whose cut contains x.

    The slider stops at every 0.05, and at each membership degree if there are at most 100 different
    ones. A degree with many decimals is rounded down, so its own element stays in the cut.
    Lesson 01 teaches this.

    Examples
    --------
    >>> CutExplorer([0.2, 0.6, 0.9], level=0.6).cut.tolist()
    [0, 1, 1]
    """

    def __init__(self, A: Any, level: float = 0.5) -> None:
        super().__init__(tr("A λ-cut, and the set rebuilt from its cuts"), (9.4, 3.2))
        self._given, self._a = A, check_relation(A, "A")
        check_limit(
            max(self._a.shape),
            MOST_ELEMENTS,
            tr(
                "A has {size} elements, rows or columns, but this explorer's limit is "
                "{limit}. Use fl.lambda_cut and fl.plots.heatmap."
            ),
        )
        self._frame, own = display_frame(A), levels(self._a).tolist()
        level = check_level(level)
        stops = levels([level, *np.arange(21) / 20, *(own if len(own) <= MOST_ELEMENTS else [])])
        stops = stops[::-1]
        # Each text gives the same cut as its stop, and the cut is made at the number in the text.
        texts = format_levels([*stops, *own])[: len(stops)]
        self.level = w.SelectionSlider(
            description="λ",
            options=[(text.rstrip("0").rstrip(".") or "0", float(text)) for text in texts],
            index=int(np.abs(stops - level).argmin()),
            **sized(420),
        )
        self.strong = w.Checkbox(description=tr("strong cut (above λ only)"), **sized(240))
        controls = [self.level, self.strong]
        self.assemble([row(*controls)], watch=controls)

    @property
    def cut(self) -> Labelled:
        """The cut that is shown, as ones and zeros."""
        ones = lambda_cut(self._a, self.level.value, strong=self.strong.value)
        return with_labels_of(self._given, ones)

    def draw(self) -> None:
        inside = np.asarray(self.cut, dtype=bool)
        overlay = self._cut_set if inside.ndim == 1 else self._cut_matrix
        self.picture.paint(self._backdrop, lambda axes: overlay(axes, inside))
        self.readout.value = self._account(inside)

    def _backdrop(self, fig: style.Figure) -> Any:
        axes = fig.subplots(1, 3)
        titles = [tr("Membership degrees"), tr("The cut"), tr("Rebuilt from the cuts so far")]
        for ax, title in zip(axes, titles, strict=True):
            ax.set_title(title)
            if self._a.ndim == 1:
                discrete_sets.bar_axes(ax, self._frame.columns)
            else:
                matrices.grid_axes(ax, self._frame)
        if self._a.ndim == 1:
            discrete_sets.boxes(axes[0], range(len(self._a)), 0, 0.8, self._a, fc=OUTSIDE)
            discrete_sets.boxes(
                axes[2], range(len(self._a)), 0, 0.8, self._a, fc="none", ec=OUTSIDE
            )
            axes[1].set_yticks([0, 1])
        else:
            style.lay_out(axes[0])
            for ax in axes[::2]:
                matrices.shade_grid(ax, self._a, matrices.colour_scale(self._a))
        return axes

    def _cut_set(self, axes: Any, inside: Any) -> None:
        members = np.flatnonzero(inside)
        discrete_sets.boxes(axes[0], members, 0, 0.8, self._a[inside], fc=style.BLUE)
        axes[0].axhline(self.level.value, color=style.RED, ls="--", lw=1.4)
        discrete_sets.boxes(axes[1], members, 0, 0.8, 1, fc=style.BLUE)
        # Each layer is a cut at the height of its level. The lower ones are drawn in front.
        layer, x = np.nonzero(self._a >= self._layers(inside)[:, None])
        heights = self._layers(inside)[layer]
        discrete_sets.boxes(
            axes[2], x, 0, 0.8, heights, fc=mpl.colormaps["Blues"](0.25 + 0.7 * heights)
        )

    def _cut_matrix(self, axes: Any, inside: Any) -> None:
        def fill(ax: Any, where: Any, colour: str, digits: str, ink: str) -> None:
            numbered = max(where.shape) <= matrices.MOST_NUMBERED
            edges = [np.arange(n + 1) - 0.5 for n in where.shape[::-1]]
            look = {"cmap": ListedColormap([colour]), "ec": "white", "lw": 0.5 * numbered}
            ax.pcolormesh(*edges, np.ma.masked_array(where, ~where), **look)
            if numbered:
                write(ax, np.argwhere(where.T), [digits] * where.sum(), 10, ink)

        fill(axes[1], inside, style.BLUE, "1", "white")
        for ax in axes[1:]:
            fill(ax, ~inside, OUTSIDE, "0", style.INK)

    def _layers(self, inside: Any) -> Array:
        """The levels above 0 at which the members of a cut come in."""
        return levels(self._a[inside & (self._a > NOISE)])

    def _account(self, inside: Any) -> str:
        level, kept, size = self.level.label, inside.sum(), inside.size
        if self.strong.value:
            sentences = [
                tr(
                    "<b>The strong cut at {level} keeps {kept} of {size} elements.</b>",
                    level=level,
                    kept=kept,
                    size=size,
                )
            ]
        else:
            sentences = [
                tr(
                    "<b>The cut at {level} keeps {kept} of {size} elements.</b>",
                    level=level,
                    kept=kept,
                    size=size,
                )
            ]
        if inside.ndim == 1 and kept <= MOST_LISTED:
            members = ", ".join(np.array(html_names(self._frame.columns))[inside])
            sentences.append(tr("It is the set {{{members}}}.", members=members))
        used, total = len(self._layers(inside)), len(self._layers(self._a > 0))
        sentences.append(
            tr(
                "The right panel is the union of {used} of the {total} layers.",
                used=used,
                total=total,
            )
        )
        if used == total:
            sentences.append(tr("Every membership degree is rebuilt."))
        return join_sentences(sentences)
