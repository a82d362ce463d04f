"""One inference drawn rule by rule: a row for each rule, and a column for each variable."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from fuzzylab._validation import Array, tr
from fuzzylab.inference.explanation import Explanation
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.plots import style
from fuzzylab.plots.digits import brief
from fuzzylab.plots.lettering import write
from fuzzylab.plots.names import shorten_names
from fuzzylab.plots.networks import strongest

#: Of more rules than this, the strongest are drawn.
MOST_ROWS = 7

# A cell is a unit square. Its curve takes this much of it, and leaves room for a name above.
_WIDE, _TALL = 0.88, 0.64
_ACROSS = np.linspace(0, 1, 101)


class RuleGrid:
    """The rules of a system over some `inputs` and one `output`, by position.

    `span` is the range over which a Sugeno output is drawn. Of more than `MOST_ROWS` rules, the
    strongest `rows_of_many` are drawn.
    """

    def __init__(
        self,
        system: FuzzySystem,
        inputs: Sequence[int],
        output: int,
        span: tuple[float, float],
        rows_of_many: int = MOST_ROWS,
    ) -> None:
        self.system, self.inputs, self.k = system, inputs, output
        self.variables = [*(system.inputs[i] for i in inputs), system.outputs[output]]
        self.ranges = [variable.range for variable in self.variables]
        if system.kind == "sugeno":
            self.ranges[-1] = span
        self.n_rows = len(system.rules) if len(system.rules) <= MOST_ROWS else rows_of_many
        self._curve = functools.cache(self._sample)
        longest = 90 // len(self.variables) - 10
        self._term_names = [
            shorten_names((term.name or f"#{k}" for k, term in enumerate(each.terms, 1)), longest)
            for each in self.variables
        ]

    def frame(self, ax: Axes) -> None:
        """The empty cells, with each variable's name and range."""
        n, last = self.n_rows, len(self.inputs)
        ax.set(xlim=(-0.3, last + 1), ylim=(-n - 0.05, 1))
        ax.set_axis_off()
        cells = [(c, r) for c in range(last + 1) for r in range(n + (c == last))]
        boxes = [_placed(c, r, [0, 1, 1, 0], [0, 0, 1, 1]) for c, r in cells]
        ax.add_collection(PolyCollection(boxes, fc="#F7F7F7", ec="#CCCCCC", lw=0.6))
        names = style.plain_names((each.name for each in self.variables), 56 // (last + 1))
        for c, (name, ends) in enumerate(zip(names, self.ranges, strict=True)):
            ax.text(c + _WIDE / 2, 1 + 0.02 * n, name, ha="center")
            below: dict[str, Any] = {"va": "top", "size": 8, "color": "#555555"}
            for x, end, align in zip((c, c + _WIDE), ends, ("left", "right"), strict=True):
                ax.text(x, (c < last) - n - 0.04, f"{end:z.4g}", ha=align, **below)
        result = tr("aggregate") if self.system.kind == "mamdani" else tr("all rules")
        ax.text(last - 0.04, 0.2 - n, f"{result} →", ha="right", size=9.5)

    def draw(self, ax: Axes, why: Explanation) -> None:
        """Each drawn rule's terms, filled up to their membership degrees, and its conclusion."""
        last, mamdani = len(self.inputs), self.system.kind == "mamdani"
        strengths = why.rules["strength"].to_numpy()
        named = np.array([rule.consequent[self.k] != 0 for rule in self.system.rules])
        drawn = strongest(why.rules["share"].to_numpy() + named, self.n_rows)
        outlines, degrees, implied, labels = [], [], [], []
        for r, j in enumerate(drawn):
            rule = self.system.rules[j]
            labels.append(((-0.17, _TALL / 2 - r), str(j + 1)))
            numbers = [*(rule.antecedent[i] for i in self.inputs), rule.consequent[self.k]]
            for c, number in enumerate(numbers):
                if not number:
                    continue
                if c < last:
                    mu = why.grades[self.inputs[c]].to_numpy()[abs(number) - 1]
                    level = mu if number > 0 else 1 - mu
                    degrees.append(_area(c, r, _ACROSS, np.minimum(self._curve(c, number), level)))
                else:
                    level = strengths[j]
                    if mamdani:
                        implied.append(_area(c, r, _ACROSS, why.implied[self.k][j]))
                    else:
                        rule_output = why.rule_outputs[self.k][j]
                        aside = 0.75 if self._along(c, rule_output) < 0.5 else 0.25
                        labels.append((_placed(c, r, aside, 0.5)[0], f"y = {brief(rule_output)}"))
                connective = tr("and") if rule.connective == "and" else tr("or")
                joint = f"{connective} " * any(numbers[:c]) if c < last else "→ "
                if c < last or mamdani:
                    outlines.append(_placed(c, r, _ACROSS, self._curve(c, number)))
                words = joint + self._name(c, number)
                labels.append(((c + _WIDE / 2, _TALL + 0.16 - r), f"{words}: {level:.2f}"))
        if mamdani:
            total = why.aggregates[self.k]
            implied.append(_area(last, self.n_rows, _ACROSS, total / max(total.max(), 1)))
        else:
            places = self._along(last, why.rule_outputs[self.k])
            bars = [(r, j) for r, j in enumerate(drawn) if named[j]]
            bars += [(self.n_rows, j) for j in np.flatnonzero(named & (strengths > 0.005))]
            for r, j in bars:
                implied.append(_area(last, r, places[j] + [-0.015, 0.015], [strengths[j]] * 2))
        ax.add_collection(PolyCollection(degrees, fc=style.ORANGE, alpha=0.6, lw=0))
        ax.add_collection(PolyCollection(implied, fc=style.BLUE, alpha=0.8, lw=0))
        ax.add_collection(LineCollection(outlines, color=style.INK, lw=0.9))
        self._mark(ax, why)
        places, texts = zip(*labels, strict=True)
        write(ax, places, texts, 9 if self.n_rows < 5 and last < 3 else 7.5)

    def _mark(self, ax: Axes, why: Explanation) -> None:
        """A red line down each input's column at its value, and one at the result."""
        n, last = self.n_rows, len(self.inputs)
        values = [*why.inputs.to_numpy()[list(self.inputs)], why.outputs.iloc[self.k]]
        places = [self._along(c, value) for c, value in enumerate(values)]
        cells = [(c, r) for c in range(last) for r in range(n)] + [(last, n)]
        lines = [_placed(c, r, [places[c]] * 2, [0, 1]) for c, r in cells]
        widths = [1.3] * (len(lines) - 1) + [3]
        ax.add_collection(LineCollection(lines, color=style.RED, lw=widths, zorder=3))
        result = (
            tr("no rule fires")
            if np.isnan(values[-1])
            else tr("result  {value}", value=brief(values[-1]))
        )
        write(ax, [(last + _WIDE / 2, _TALL + 0.16 - n)], [result], 9, style.RED)

    def _name(self, column: int, number: int) -> str:
        """The name of the term that a rule gives by its number, which is negative for "not"."""
        name = self._term_names[column][abs(number) - 1]
        return tr("not {name}", name=name) if number < 0 else name

    def _along(self, column: int, value: Any) -> Any:
        low, high = self.ranges[column]
        return np.clip((value - low) / ((high - low) or 1), 0, 1)

    def _sample(self, column: int, number: int) -> Array:
        mu = self.variables[column][abs(number) - 1](np.linspace(*self.ranges[column], 101))
        return mu if number > 0 else 1 - mu


def _placed(column: int, row: int, x: Any, y: Any) -> Array:
    """Points of the unit square, moved into a cell."""
    return np.column_stack([column + _WIDE * np.asarray(x), _TALL * np.asarray(y) - row])


def _area(column: int, row: int, x: Array, y: Any) -> Array:
    return _placed(column, row, np.r_[x[0], x, x[-1]], np.r_[0, y, 0])
