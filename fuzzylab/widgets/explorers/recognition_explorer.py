"""Move a fuzzy sample, and watch six degrees of closeness rank the patterns."""

from typing import Any

import numpy as np
import pandas as pd

from fuzzylab._validation import (
    NOISE,
    Array,
    align,
    check_limit,
    check_memberships,
    check_table,
    labels_of,
    tr,
)
from fuzzylab.plots import discrete_sets, style
from fuzzylab.plots.tables import display_frame
from fuzzylab.sets.closeness import CLOSENESS
from fuzzylab.sets.recognition import best_matches, closeness_to
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import captions, row
from fuzzylab.widgets.parts.input_sliders import DecimalSlider
from fuzzylab.widgets.parts.option_labels import option_label
from fuzzylab.widgets.parts.wording import html_names

#: Each feature has a slider, and each pattern a colour and a marker.
MOST_FEATURES, MOST_PATTERNS = 12, 8


class RecognitionExplorer(Explorer):
    """Rank patterns by their closeness to a sample, under every degree of closeness at once.

    Parameters
    ----------
    sample : array-like or Series
        The sample's membership degree for each feature. A Series is matched to the columns of
        `patterns` by its labels.
    patterns : array-like or DataFrame
        A row for each of up to 8 patterns, and a column for each of up to 12 features.

    Attributes
    ----------
    result : DataFrame
        The closeness of each pattern (column) to the sample on show, by each method (row).
    sliders : list
        The slider of each feature.

    Notes
    -----
    The nearest-pattern principle chooses the pattern Aₖ with the largest closeness N(sample, Aₖ).
    `fl.closeness` gives the formula of each method. Lesson 02 teaches this.

    Examples
    --------
    >>> explorer = RecognitionExplorer([0.4, 0.2], [[0.5, 0.2], [0.9, 0.7]])
    >>> explorer.result.loc["hamming"].round(2).tolist()
    [0.95, 0.5]
    """

    def __init__(self, sample: Any, patterns: Any) -> None:
        super().__init__(tr("A sample among the patterns, and its closeness to each"), (9.4, 3.2))
        self._p = check_table(check_memberships(patterns, "patterns"), "patterns")
        check_limit(
            len(self._p),
            MOST_PATTERNS,
            tr(
                "There are {size} patterns, but this explorer's limit is {limit}. Give it "
                "some of them, or use fl.closeness_to."
            ),
        )
        check_limit(
            self._p.shape[1],
            MOST_FEATURES,
            tr(
                "The patterns have {size} features, but this explorer's limit is {limit}. "
                "Give it some of them, or use fl.closeness_to."
            ),
        )
        self._frame = display_frame(patterns)
        sample = align(sample, labels_of(patterns, 1), names=("sample", "patterns"))
        start = check_memberships(sample, "sample")
        shape, count = start.shape, self._p.shape[1]
        if shape != (count,):
            raise ValueError(
                tr(
                    "sample has shape {shape}, but the patterns have {count} features. "
                    "Give one membership degree for each feature.",
                    shape=shape,
                    count=count,
                )
            )
        self.sliders = [
            DecimalSlider(name, degree, 0, 1)
            for name, degree in zip(captions(self._frame.columns), start.tolist(), strict=True)
        ]
        self.assemble([row(*self.sliders)], watch=self.sliders)

    def draw(self) -> None:
        sample = np.array([control.shown for control in self.sliders])
        degrees = np.array([closeness_to(sample, self._p, method) for method in CLOSENESS])
        self.result = pd.DataFrame(degrees, list(CLOSENESS), self._frame.index)
        # The patterns stand at slightly different heights, so that ties do not hide each other.
        n = len(self._p)
        heights = np.arange(len(degrees))[:, None] + 0.6 * ((np.arange(n) + 0.5) / n - 0.5)
        nearest = np.array([np.isin(range(n), np.array(best_matches(each))) for each in degrees])

        def overlay(axes: Any) -> None:
            axes[0].plot(sample, "o-", color=style.INK, lw=2.6, clip_on=False)
            for k in range(n):
                axes[1].plot(degrees[:, k], heights[:, k], ls="", clip_on=False, **_look(k))
            ring = {"ms": 13, "mfc": "none", "color": style.INK, "clip_on": False}
            axes[1].plot(degrees[nearest], heights[nearest], "o", **ring)

        self.picture.paint(self._backdrop, overlay)
        lines = [
            tr("{method}: {ranking}", method=option_label(method), ranking=self._ranking(each))
            for method, each in zip(CLOSENESS, degrees, strict=True)
        ]
        cells = "".join(f"<div>{line}</div>" for line in lines)
        look = "display:grid;grid-template-columns:repeat(3,auto);gap:0 2em;line-height:1.5"
        self.readout.value = f'<div style="{look}">{cells}</div>'

    def _ranking(self, degrees: Array) -> str:
        """The patterns from the nearest down, such as "I > II = III", the winners in bold."""
        falling = np.argsort(-degrees.round(10), kind="stable")
        signs = np.where(-np.diff(degrees[falling]) > NOISE, " &gt; ", " = ")
        names = html_names(self._frame.index)
        for k in np.array(best_matches(degrees), dtype=int):
            names[k] = f"<b>{names[k]}</b>"
        return "".join(sign + names[k] for sign, k in zip(["", *signs], falling, strict=True))

    def _backdrop(self, fig: style.Figure) -> Any:
        left, right = fig.subplots(1, 2)
        discrete_sets.bar_axes(left, self._frame.columns)
        for k, name in enumerate(style.plain_names(self._frame.index, 16)):
            left.plot(self._p[k], lw=1, clip_on=False, label=name, **_look(k))
        left.set_title(tr("The patterns, and the sample in black"))
        fig.legend(loc="outside right center")
        right.set(xlim=(0, 1), ylim=(len(CLOSENESS) - 0.5, -0.5), xlabel=tr("closeness"))
        right.set_yticks(range(len(CLOSENESS)), list(map(option_label, CLOSENESS)))
        for k in range(0, len(CLOSENESS), 2):
            right.axhspan(k - 0.5, k + 0.5, color="#F1F1F1", lw=0)
        right.set_title(tr("A ring marks the nearest pattern"))
        return left, right


def _look(k: int) -> dict[str, Any]:
    return {"color": style.colour(k), "marker": style.marker(k), "ms": 6}
