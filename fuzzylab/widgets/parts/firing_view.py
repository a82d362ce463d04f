"""The picture of rules that fire, and its controls. The rule viewer and the editor show it."""

import warnings
from typing import Any

import numpy as np

from fuzzylab._validation import Array, join_sentences, tr
from fuzzylab.inference.explanation import Explanation
from fuzzylab.inference.rows import NoRuleFiresWarning
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable
from fuzzylab.plots import style
from fuzzylab.plots.canvas import Axes
from fuzzylab.plots.names import shorten_names
from fuzzylab.plots.rules import MOST_ROWS, RuleGrid
from fuzzylab.widgets.parts.controls import by_position, dropdown, refill
from fuzzylab.widgets.parts.input_sliders import InputSliders
from fuzzylab.widgets.parts.picture import Picture
from fuzzylab.widgets.parts.surface import Surface

#: The most inputs that have a column, and the most rules that the view takes.
MOST_COLUMNS, MOST_RULES = 4, 2_000


class FiringView:
    """A slider for each input, and lists that choose the surface's axes and its output.

    If a system has too many rules to draw them all, its strongest `rows_of_many` are drawn.
    """

    _grid: RuleGrid
    _surface: Surface

    def __init__(self, rows_of_many: int = MOST_ROWS) -> None:
        self._rows_of_many = rows_of_many
        self.inputs = InputSliders()
        self.across, self.up, self.output = self.choices = [
            dropdown(label, [], None, 180) for label in (tr("x axis"), tr("y axis"), tr("output"))
        ]

    @property
    def x(self) -> Array:
        """The row of inputs that the sliders show."""
        return np.array(self.inputs.value)

    def offer(self, system: FuzzySystem, x: Any = None) -> None:
        """Make the controls for a system's variables. The sliders start at the row `x`."""
        self.offer_inputs(system, x)
        refill(self.output, _options(system.outputs), 0)

    def offer_inputs(self, system: FuzzySystem, x: Any = None) -> None:
        """The same as `offer`, but the chosen output stays."""
        self.inputs.offer(system.inputs, x)
        refill(self.across, _options(system.inputs), 0, least=3)
        refill(self.up, _options(system.inputs), min(1, len(system.inputs) - 1), least=3)

    def surface(self, system: FuzzySystem) -> Surface:
        """The surface that the lists choose."""
        swept = list(dict.fromkeys([self.across.value, self.up.value]))
        return Surface(system, swept, self.output.value)

    def paint(self, picture: Picture, system: FuzzySystem) -> Explanation:
        """Draw the rules and the surface at the sliders' inputs, and return that inference."""
        # The picture and the readout say where no rule fires.
        with warnings.catch_warnings(action="ignore", category=NoRuleFiresWarning):
            why = system.explain(self.x)
            key = (system, *(each.value for each in self.choices))
            picture.paint(
                lambda fig: self._backdrop(fig, system), lambda axes: self._overlay(axes, why), key
            )
        return why

    def omissions(self) -> str:
        """Sentences about what the last picture leaves out."""
        notes, system = [], self._grid.system
        if (drawn := self._grid.n_rows) < (total := len(system.rules)):
            notes.append(
                tr("The strongest {drawn} of {total:,} rules are drawn.", drawn=drawn, total=total)
            )
        if (drawn := len(self._grid.inputs)) < (total := len(system.inputs)):
            notes.append(tr("Only {drawn} of {total} inputs are drawn.", drawn=drawn, total=total))
        if self._surface.has_gaps(self.x):
            notes.append(tr("The surface has a gap wherever no rule fires."))
        return join_sentences(notes)

    def _backdrop(self, fig: style.Figure, system: FuzzySystem) -> Any:
        self._surface = surface = self.surface(system)
        others = [i for i in range(len(system.inputs)) if i not in surface.swept]
        columns = sorted([*surface.swept, *others][:MOST_COLUMNS])
        self._grid = RuleGrid(system, columns, surface.k, surface.span, self._rows_of_many)
        # Each half has its own layout, so that the colour bar takes no height from the rules.
        halves: Any = fig.subfigures(1, 2, width_ratios=[2.1, 1])
        left, right = (half.add_subplot(axes_class=Axes) for half in halves)
        self._grid.frame(left)
        surface.frame(right)
        if not others:
            surface.draw(right, self.x)
        return left, right

    def _overlay(self, axes: Any, why: Explanation) -> None:
        x, surface = self.x, self._surface
        self._grid.draw(axes[0], why)
        if len(surface.swept) < len(x):  # the surface moves with the sliders of the held inputs
            surface.draw(axes[1], x)
        surface.mark(axes[1], x, why.outputs.iloc[surface.k])


def _options(variables: tuple[Variable, ...]) -> list[tuple[str, int]]:
    return by_position(shorten_names(each.name for each in variables))
