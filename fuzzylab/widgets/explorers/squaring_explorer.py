"""The closure, squaring by squaring."""

from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.collections import PolyCollection

from fuzzylab._validation import check_limit, first_true, join_sentences, tr, with_labels_of
from fuzzylab.plots import matrices, style
from fuzzylab.plots.digits import enough_decimals
from fuzzylab.plots.names import shorten_names
from fuzzylab.plots.tables import display_frame
from fuzzylab.relations.checks import check_similarity, check_square
from fuzzylab.relations.closure import squarings, strongest_chain
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import by_position, dropdown, row, slider
from fuzzylab.widgets.parts.wording import html_names


class SquaringExplorer(Explorer):
    """Square a similarity matrix step by step, and follow the strongest chain of two objects.

    Parameters
    ----------
    R : array-like or DataFrame
        A similarity matrix of up to 40 objects.

    Attributes
    ----------
    result : DataFrame
        The power of R on show.

    Notes
    -----
    The steps are R, R² = R∘R, R⁴ = R²∘R², and so on, until nothing changes. That matrix is the
    transitive closure t(R). An entry of Rᵏ is the strength of the strongest chain of at most k
    links. The explorer opens on the pair that the closure raises most. Lesson 03 teaches this.

    Examples
    --------
    >>> explorer = SquaringExplorer([[1, 0.8, 0.3], [0.8, 1, 0.5], [0.3, 0.5, 1]])
    >>> explorer.squarings.value = 1
    >>> explorer.result.loc[1].tolist()
    [1.0, 0.8, 0.5]
    """

    def __init__(self, R: Any) -> None:
        R, self._r = check_square(R)
        check_similarity(R, self._r)
        check_limit(
            len(self._r),
            matrices.MOST_NODES,
            tr(
                "R has {size} objects, but this explorer's limit is {limit}. Use "
                "fl.squarings and fl.plots.heatmap."
            ),
        )
        size = (8.6, 3.6) if len(self._r) <= 12 else (9.4, 5.4)
        super().__init__(
            tr("A similarity matrix after each squaring, and the strongest chain"), size
        )
        self._scale = matrices.colour_scale(self._r)
        self._frame = display_frame(R)
        steps = squarings(self._r)
        self._steps = [*steps, steps[-1]]  # the last squaring shows that nothing changes
        gain = np.triu(steps[-1] - self._r + 1, 1)
        start, end = first_true(gain == gain.max())
        names = by_position(shorten_names(self._frame.index))
        self.squarings = slider(tr("squarings"), 0, 0, len(steps))
        self.start, self.end = (
            dropdown(tr("from"), names, start, 150),
            dropdown(tr("to"), names, end, 150),
        )
        controls = [self.squarings, self.start, self.end]
        self.assemble([row(*controls)], watch=controls)

    def draw(self) -> None:
        k, i, j = self.squarings.value, self.start.value, self.end.value
        now = self._steps[k]
        self.result = with_labels_of(self._frame, now)
        raised = np.argwhere(now > self._steps[max(k - 1, 0)])
        chain: Any = strongest_chain(self._r, i, j, max_links=2**k)

        def overlay(axes: Any) -> None:
            matrices.shade_grid(axes[0], now, self._scale)
            corners = 0.44 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
            boxes = [cell[::-1] + corners for cell in raised]
            width = min(2, 18 / len(now))
            axes[0].add_collection(PolyCollection(boxes, fc="none", ec=style.ORANGE, lw=width))
            route = list(pairwise(chain))
            few = len(self._r) <= 12
            matrices.links(axes[1], self._places, self._r, route, style.RED, numbered=few)
            matrices.nodes(axes[1], self._places, self._frame.index)

        self.picture.paint(self._backdrop, overlay)
        change = _change_in_words(k, len(raised) // 2)
        power, strength = 2**k, f"{now[i, j]:.{enough_decimals(self._r)}f}"
        path = " – ".join(np.array(html_names(self._frame.index))[chain])
        if not path:
            found = tr("No chain of length {power} or less joins these two objects.", power=power)
        else:
            found = tr(
                "The strongest chain of length {power} or less is {path}, and its "
                "strength is <b>{strength}</b>.",
                power=power,
                path=path,
                strength=strength,
            )
        name = tr("<b>This is R<sup>{power}</sup>.</b>", power=power)
        self.readout.value = join_sentences([name, change, found])

    def _backdrop(self, fig: style.Figure) -> Any:
        left, right = fig.subplots(1, 2)
        matrices.grid_axes(left, self._frame)
        matrices.add_colorbar(left, self._r, self._scale)
        left.set_title(tr("The matrix so far"))
        self._places = matrices.ring(right, self._frame.index)
        pairs = np.argwhere(np.triu(self._r, 1))
        matrices.links(right, self._places, self._r, pairs, "#DDDDDD", numbered=False)
        if len(self._r) > 12:  # room for the names around the ring
            right.set(xlim=(-1.9, 1.9), ylim=(-2.2, 2.2))
        right.set_title(tr("The links of R, with the strongest chain in red"))
        return left, right


def _change_in_words(squarings: int, raised: int) -> str:
    if squarings == 0:
        return tr("These are the direct similarities.")
    if raised == 0:
        return tr("Nothing changed, so this is the transitive closure t(R).")
    if raised == 1:
        return tr("The similarity of 1 pair rose. It has an orange frame.")
    return tr("The similarities of {raised} pairs rose. They have orange frames.", raised=raised)
