"""The editor's pictures."""

import math
from typing import Any

import numpy as np

from fuzzylab._validation import Array, tr
from fuzzylab._validation.labels import text_width
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable
from fuzzylab.plots import style, systems, training
from fuzzylab.plots.canvas import Axes
from fuzzylab.plots.lettering import write
from fuzzylab.plots.names import shorten_names, system_name
from fuzzylab.widgets.parts.picture import Picture
from fuzzylab.widgets.parts.surface import Surface, widened
from fuzzylab.widgets.tools.editor.parameters import round_step

MOST_BOXES, MOST_NAMED = 4, 14
#: The width of a letter and the height of a line of text, as fractions of the axes.
LETTER, LINE = 0.026, 0.12
#: A gap that covers less of the surface than this is hard to see.
SMALL_GAP = 0.01


class TermsView:
    """A variable's terms, with the `selected` one in bold.

    Linear terms are lines against the input `across`, with the other inputs held at `x`.
    """

    def __init__(
        self, system: FuzzySystem, variable: Variable, selected: int | None, across: int, x: Array
    ) -> None:
        self.terms, self.selected = variable.terms, selected
        self.linear = any(term.shape == "linear" for term in self.terms)
        if self.linear:
            ends = widened(system.inputs[across].range)
            rows = np.tile(x, (2, 1))
            rows[:, across] = ends
            self.curves = [
                (np.array(ends), np.asarray(term(rows if term.shape == "linear" else ends)))
                for term in self.terms
            ]
            values = np.ravel([y for _, y in self.curves])
            self.limits = (ends, widened(round_limits(*variable.range, *values), 0.15))
            self.labels = (system.inputs[across].name, variable.name)
        else:
            self.curves = [systems.outline(term, *widened(variable.range)) for term in self.terms]
            constants = [term.params[0] for term in self.terms if term.shape == "constant"]
            ends = round_limits(*variable.range, *constants) if constants else variable.range
            self.limits = (widened(ends, 0.03), (-0.04, 1.4))
            self.labels = (variable.name, "" if constants else "μ")

    def frame(self, ax: Any) -> None:
        """The axes and their labels."""
        xlabel, ylabel = map(style.plain, self.labels)
        ax.set(xlim=self.limits[0], ylim=self.limits[1], xlabel=xlabel, ylabel=ylabel)
        if not self.linear:
            ax.set_yticks([0, 0.5, 1] if ylabel else [])

    def draw(self, ax: Any) -> None:
        """The curves and their names."""
        for k, (x, y) in enumerate(self.curves):
            colour, is_selected = style.colour(k), k == self.selected
            ax.plot(x, y, color=colour, lw=3.2 if is_selected else 1.4)
            if is_selected and not self.linear:
                ax.fill_between(x, y, color=colour, alpha=0.15, lw=0)
        self._write_names(ax)

    def _write_names(self, ax: Any) -> None:
        """Write the selected term's name, and then each other name for which there is room."""
        names = shorten_names((term.name for term in self.terms), 14)
        (low, high), (bottom, top) = self.limits
        line = LINE * (top - bottom)
        written: list[tuple[float, float, float]] = []  # each name's x, y and half its width
        for k in sorted(range(len(names)), key=lambda k: k != self.selected)[:MOST_NAMED]:
            x, y = self.curves[k]
            if not (self.linear or y.any()):  # the term lies outside the range
                continue
            half = LETTER * (high - low) * text_width(names[k]) / 2
            if self.linear:
                places = [(np.interp(t, (0, 1), x), np.interp(t, (0, 1), y)) for t in (0.1, 0.9)]
            else:
                places = [(x[y == y.max()].mean(), height) for height in (1, 1 + 1.05 * line)]
            for across, height in places:
                a, b = np.clip(across, low + half, high - half), height + 0.7 * line
                if all(abs(a - p) > half + w or abs(b - q) > line for p, q, w in written):
                    write(ax, [(a, b)], [names[k]], 9, style.colour(k))
                    written.append((a, b, half))
                    break


def terms_and_surface(
    picture: Picture, terms: TermsView | None, surface: Surface | None, x: Array, gaps: Array
) -> None:
    """The terms above the surface. Either may be missing. Only the curves are drawn anew."""
    views = [view for view in (terms, surface) if view is not None]

    def backdrop(fig: style.Figure) -> list[Any]:
        halves: Any = fig.subfigures(max(len(views), 1), 1, squeeze=False)
        axes = [half.add_subplot(axes_class=Axes) for half in halves.ravel()[: len(views)]]
        if terms:
            terms.frame(axes[0])
        if surface:
            surface.frame(axes[-1], bar="right" if terms else "top")
        return axes

    def overlay(axes: list[Any]) -> None:
        if terms:
            terms.draw(axes[0])
        if surface:
            surface.draw(axes[-1], x)
            _mark_narrow_gaps(axes[-1], surface, x, gaps)

    key: list[Any] = [terms and (terms.limits, terms.labels)]
    if surface:
        surface.span = round_limits(*surface.span)
        inputs = [surface.system.inputs[i] for i in surface.swept]
        output = surface.system.outputs[surface.k]
        key += [surface.span, output.name, *((each.name, each.range) for each in inputs)]
    picture.paint(backdrop, overlay, tuple(key))


def surface_in_3d(picture: Picture, surface: Surface, x: Array) -> None:
    """The surface as MATLAB's surface viewer draws it, beside its map."""

    def backdrop(fig: style.Figure) -> Any:
        halves: Any = fig.subfigures(1, 2, width_ratios=[3, 2])
        left = halves[0].add_subplot(projection="3d" if len(surface.swept) == 2 else None)
        systems.draw_sweep(surface.system, surface.swept, surface.k, x, surface.values(x), left)
        right = halves[1].add_subplot()
        surface.frame(right)
        surface.draw(right, x)
        return right

    def overlay(ax: Any) -> None:
        surface.mark(ax, x, np.ravel(surface.system.evaluate(x))[surface.k])

    held = np.delete(x, surface.swept).tolist()
    picture.paint(backdrop, overlay, (surface.system, "3D", *surface.swept, surface.k, *held))


def diagram(fig: style.Figure, system: FuzzySystem) -> None:
    """The inputs, the rules and the outputs as boxes with arrows between them."""
    ax = fig.subplots()
    ax.set_axis_off()
    name = style.plain(system_name(system.name), 13)
    kind, count = system.kind.title(), len(system.rules)
    box = {"boxstyle": "round,pad=0.5", "fc": "#F2F2F2", "ec": style.GREY}
    middle = ax.text(
        0.5,
        0.5,
        tr("{name}\n{kind}\nrules: {count:,}", name=name, kind=kind, count=count),
        ha="center",
        va="center",
        bbox=box,
    ).get_bbox_patch()
    arrow = {"arrowstyle": "->", "color": style.GREY, "shrinkA": 0, "shrinkB": 0}
    for title, variables, left in (
        (tr("inputs: {count}", count=len(system.inputs)), system.inputs, 0.02),
        (tr("outputs: {count}", count=len(system.outputs)), system.outputs, 0.73),
    ):
        ax.text(left + 0.125, 0.96, title, ha="center")
        names = style.plain_names((each.name for each in variables[:MOST_BOXES]), 14)
        for i, (variable, label) in enumerate(zip(variables, names, strict=False)):
            y = 0.5 + 0.22 * ((len(names) - 1) / 2 - i)
            _small_terms(ax.inset_axes((left, y - 0.065, 0.25, 0.13)), variable, label)
            if left < 0.5:
                ax.annotate("", (0.5, 0.5), (0.27, y), arrowprops=arrow | {"patchB": middle})
            else:
                ax.annotate("", (0.73, y), (0.5, 0.5), arrowprops=arrow | {"patchA": middle})


def round_limits(*values: float) -> tuple[float, float]:
    """Round limits around these values. They stay the same while a value moves a little.

    >>> round_limits(0.3, 9.2)
    (0.0, 10.0)
    """
    low, high = widened((min(values), max(values)))
    step = round_step((high - low) / 10)
    return math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step


def needs_crosses(surface: Surface, x: Array) -> bool:
    """Whether the surface shows every input, and has no grey region that is easy to see."""
    return len(surface.swept) == len(x) and np.isnan(surface.values(x)[-1]).mean() < SMALL_GAP


def _small_terms(ax: Any, variable: Variable, label: str) -> None:
    ax.set(xlim=widened(variable.range), ylim=(0, 1.1), xticks=[], yticks=[], xlabel=label)
    ax.spines[:].set(visible=True, color=style.GREY)
    if any(term.shape in ("constant", "linear") for term in variable.terms):
        ax.text(0.5, 0.5, "f(x)", ha="center", va="center", transform=ax.transAxes)
    else:
        training.term_curves(ax, variable)


def _mark_narrow_gaps(ax: Any, surface: Surface, x: Array, gaps: Array) -> None:
    """Crosses where no rule fires, if those places are too small to be seen as grey."""
    if len(gaps) and needs_crosses(surface, x):
        points = np.column_stack(
            [gaps[:, surface.swept], np.full(len(gaps), np.mean(surface.span))]
        )
        ax.plot(
            points[:, 0], points[:, 1], "x", color=style.RED, ms=8, mew=2, zorder=4, clip_on=False
        )
