"""Generalised modus ponens: what one rule concludes, for each implication and each premise."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from fuzzylab._validation import NOISE, check_limit, check_option, tr, with_labels_of
from fuzzylab.plots import discrete_sets, matrices, style
from fuzzylab.plots.tables import display_frame
from fuzzylab.relations.reasoning import IMPLICATIONS, check_set, implication, modus_ponens
from fuzzylab.sets.hedges import hedge
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import by_position, dropdown, note, row

NAMES = {
    "godel": "Gödel",
    "zadeh": "Zadeh",
    "kleene_dienes": "Kleene–Dienes",
    "lukasiewicz": "Łukasiewicz",
    "mamdani": tr("Mamdani (min)"),
    "larsen": tr("Larsen (product)"),
}


class ImplicationExplorer(Explorer):
    """Choose an implication and a premise, and see what "if x is A then y is B" concludes.

    Parameters
    ----------
    A, B : array_like
        The antecedent and the consequent: fuzzy sets of up to 10 elements each.
    method : str, default "godel"
        The implication that is chosen at first, as in `fl.implication`.

    Attributes
    ----------
    conclusion : ndarray or Series
        The fuzzy set B′ that is shown.

    Notes
    -----
    B′ = A′∘R, where rᵢⱼ = aᵢ → bⱼ. Lesson 15 teaches this.

    Examples
    --------
    >>> ImplicationExplorer([1, 0.6, 0.2], [0.3, 1, 0.5], "zadeh").conclusion
    array([0.4, 1. , 0.5])
    """

    def __init__(self, A: ArrayLike, B: ArrayLike, method: str = "godel") -> None:
        super().__init__(tr("A premise, the relation of a rule, and the conclusion"), (8.3, 3.1))
        a, b = check_set(A, "A"), check_set(B, "B")
        message = tr("A set has {size} elements, but the limit is {limit}. Use fl.modus_ponens.")
        check_limit(max(len(a), len(b)), matrices.MOST_NUMBERED, message)
        self._a, self._b, self._B = a, b, with_labels_of(B, b)
        self._rows = display_frame(with_labels_of(A, a)).columns
        self._columns = display_frame(self._B).columns
        premises = [
            ("A", a),
            (tr("very A"), hedge(a, "very")),
            (tr("somewhat A"), hedge(a, "somewhat")),
        ]
        premises += [(tr("not A"), 1 - a), (tr("unknown"), np.ones(len(a)))]
        for name, singleton in zip(self._rows, np.eye(len(a)), strict=True):
            premises.append((tr("exactly {name}", name=name), singleton))
        self._premises = [degrees for _, degrees in premises]
        self.method = dropdown(
            tr("implication"),
            [(text, name) for name, text in NAMES.items()],
            check_option(method, IMPLICATIONS, "implication"),
            260,
        )
        options = by_position(text for text, _ in premises)
        self.premise = dropdown(tr("premise A′"), options, 0, 260)
        controls = [self.method, self.premise]
        self.assemble([row(*controls)], watch=controls)

    def draw(self) -> None:
        known = self._premises[self.premise.value]
        self.conclusion = modus_ponens(known, self._a, self._B, self.method.value)
        found = np.asarray(self.conclusion)

        def overlay(axes: Any) -> None:
            for ax, heights in [(axes[0], known), (axes[2], found)]:
                x = np.arange(len(heights)) + 0.2
                discrete_sets.boxes(ax, x, 0, 0.38, heights, fc=style.BLUE)

        self.picture.paint(self._backdrop, overlay, key=self.method.value)
        premise, conclusion = (", ".join(f"{mu:.3g}" for mu in each) for each in (known, found))
        self.readout.value = note(
            tr(
                "The premise is A′ = ({premise}). <b>The conclusion is B′ = ({conclusion}).</b> ",
                premise=premise,
                conclusion=conclusion,
            )
            + self._comparison(found)
        )

    def _comparison(self, found: Any) -> str:
        above, below = (found > self._b + NOISE).any(), (found < self._b - NOISE).any()
        if not above and not below:
            return tr("B′ is equal to B.")
        if len(found) > 1 and np.ptp(found) <= NOISE:
            return tr("All its degrees are equal, so B′ prefers no value of y.")
        if above and below:
            return tr("B′ is above B for some values of y, and below B for others.")
        return (
            tr("B′ contains B, so it says less than B.") if above else tr("B′ is contained in B.")
        )

    def _backdrop(self, fig: style.Figure) -> Any:
        axes = fig.subplots(1, 3)
        R = implication(self._a, self._b, self.method.value)
        matrices.grid_axes(axes[1], pd.DataFrame(R, self._rows, self._columns))
        matrices.shade_grid(axes[1], R)
        axes[1].set_title(tr("The relation R of the rule"))
        for ax, names, heights, title in [
            (axes[0], self._rows, self._a, tr("A (grey) and A′ (blue)")),
            (axes[2], self._columns, self._b, tr("B (grey) and B′ (blue)")),
        ]:
            discrete_sets.bar_axes(ax, names)
            discrete_sets.boxes(ax, np.arange(len(names)) - 0.2, 0, 0.38, heights, fc=style.GREY)
            ax.set_title(title)
        return axes
