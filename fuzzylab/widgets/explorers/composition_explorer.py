"""One entry of a composition, term by term."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.patches import Patch

from fuzzylab._validation import (
    NOISE,
    Array,
    align,
    check_limit,
    check_option,
    join_list,
    labels_of,
    tr,
    with_labels_of,
)
from fuzzylab.plots import discrete_sets, matrices, style
from fuzzylab.plots.digits import enough_decimals
from fuzzylab.plots.names import shorten_names
from fuzzylab.plots.tables import display_frame
from fuzzylab.relations.algebra import COMPOSITIONS, compose
from fuzzylab.relations.checks import check_relation
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import by_position, dropdown, row
from fuzzylab.widgets.parts.option_labels import labelled_options
from fuzzylab.widgets.parts.wording import html_names


class CompositionExplorer(Explorer):
    """Choose an entry of A∘B, and see the row, the column and the terms that make it.

    Parameters
    ----------
    A, B : array-like, Series or DataFrame
        Fuzzy matrices of up to 10 rows and columns. A fuzzy set counts as one row on the left, and
        as one column on the right. Labelled rows of B are matched to the columns of A.
    method : {"max_min", "max_product"}, default "max_min"
        The composition that is shown first.

    Attributes
    ----------
    result : DataFrame
        The composition on show.

    Notes
    -----
    The max–min composition is (A∘B)ᵢⱼ = ∨ₖ (aᵢₖ ∧ bₖⱼ). The max–product composition multiplies
    aᵢₖ and bₖⱼ instead. Lesson 01 teaches this.

    Examples
    --------
    >>> CompositionExplorer([[0.2, 0.9]], [[0.5], [0.4]]).result.to_numpy()
    array([[0.4]])
    """

    def __init__(self, A: Any, B: Any, method: str = "max_min") -> None:
        super().__init__(
            tr("Two matrices, their composition and the terms of one entry"), (9.4, 4.3)
        )
        a, b = check_relation(A, "A"), check_relation(B, "B")
        check_limit(
            max(*a.shape, *b.shape),
            matrices.MOST_NUMBERED,
            tr(
                "A matrix has {size} rows or columns, but this explorer's limit is "
                "{limit}. Give it a part of the matrices, or use fl.compose."
            ),
        )
        self._A = display_frame(with_labels_of(A, a))
        B = align(with_labels_of(B, b), labels_of(A, a.ndim - 1), names=("B", "A"))
        self._B = display_frame(B) if b.ndim == 2 else display_frame(B).T
        self._a, self._b = self._A.to_numpy(), self._B.to_numpy()
        self.row, self.column = (
            dropdown(label, by_position(shorten_names(names)), 0)
            for label, names in [(tr("row"), self._A.index), (tr("column"), self._B.columns)]
        )
        self.method = dropdown(
            tr("composition"),
            labelled_options(COMPOSITIONS),
            check_option(method, COMPOSITIONS, "composition"),
        )
        controls = [self.row, self.column, self.method]
        self.assemble([row(*controls)], watch=controls)

    def draw(self) -> None:
        i, j, method = self.row.value, self.column.value, self.method.value
        product = compose(self._a, self._b, method)
        self.result = pd.DataFrame(product, self._A.index, self._B.columns)
        a, b, entry = self._a[i], self._b[:, j], product[i, j]
        terms = COMPOSITIONS[method](a, b)
        best, n = np.flatnonzero(terms >= entry - NOISE), len(terms)

        def overlay(axes: Any) -> None:
            frame = {"fc": "none", "lw": 2.5, "clip_on": False}
            discrete_sets.boxes(axes["A"], (n - 1) / 2, i - 0.5, n, 1, ec=style.ORANGE, **frame)
            discrete_sets.boxes(axes["B"], j, -0.5, 1, n, ec=style.GREEN, **frame)
            discrete_sets.boxes(axes["C"], j, i - 0.5, 1, 1, ec=style.RED, **frame)
            ax = axes["T"]
            for shift, heights, colour in [(-1, a, style.ORANGE), (0, b, style.GREEN)]:
                discrete_sets.boxes(ax, np.arange(n) + 0.22 * shift, 0, 0.2, heights, fc=colour)
            discrete_sets.boxes(ax, np.arange(n) + 0.22, 0, 0.2, terms, fc=style.GREY)
            discrete_sets.boxes(ax, best + 0.22, 0, 0.2, entry, fc=style.INK)
            ax.axhline(entry, color=style.RED, ls="--", lw=1.2)

        self.picture.paint(self._backdrop, overlay, key=method)
        self.readout.value = self._account(a, b, entry, best)

    def _account(self, a: Array, b: Array, entry: float, best: Any) -> str:
        decimals = max(4, enough_decimals([*a, *b], fraction=1))
        a, b, entry = a.round(decimals), b.round(decimals), round(entry, decimals)
        sign = "∧" if self.method.value == "max_min" else "×"
        working = " ∨ ".join(f"({x:.8g} {sign} {y:.8g})" for x, y in zip(a, b, strict=True))
        start, end = html_names([self.row.label, self.column.label])
        formula = tr(
            "<b>{start} → {end}:</b> {working} = <b>{entry:.8g}</b>.",
            start=start,
            end=end,
            working=working,
            entry=entry,
        )
        if not entry:
            return tr("{formula} Every path has a link of strength 0.", formula=formula)
        middle = join_list(np.array(html_names(self._A.columns))[best])
        if len(best) == 1:
            return tr(
                "{formula} The strongest path goes through {middle}.",
                formula=formula,
                middle=middle,
            )
        return tr(
            "{formula} The strongest paths go through {middle}.", formula=formula, middle=middle
        )

    def _backdrop(self, fig: style.Figure) -> Any:
        axes = fig.subplot_mosaic("ABC;TTL", height_ratios=[1.35, 1])
        panels = {
            tr("First matrix"): self._A,
            tr("Second matrix"): self._B,
            tr("Composition"): self.result,
        }
        for name, (title, frame) in zip("ABC", panels.items(), strict=True):
            matrices.grid_axes(axes[name], frame)
            axes[name].set_title(title)
        discrete_sets.bar_axes(axes["T"], self._A.columns)
        axes["T"].set(yticks=[0, 0.5, 1], xlabel=tr("path through"), ylabel=tr("strength"))
        key = {
            tr("first link, from the row"): style.ORANGE,
            tr("second link, from the column"): style.GREEN,
            tr("the smaller of the two")
            if self.method.value == "max_min"
            else tr("their product"): style.GREY,
            tr("the largest of these: the entry"): style.INK,
        }
        handles = [Patch(color=colour, label=text) for text, colour in key.items()]
        axes["L"].legend(handles=handles, loc="center").set_in_layout(False)
        axes["L"].set_axis_off()
        style.lay_out(axes["A"])
        for name, frame in zip("ABC", panels.values(), strict=True):
            matrices.shade_grid(axes[name], frame.to_numpy())
        return axes
