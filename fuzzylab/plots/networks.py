"""A Sugeno system drawn as a network, with or without a signal passing through it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from fuzzylab._validation import Array, check_limit, join_sentences, tr
from fuzzylab.inference.explanation import Explanation
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.plots import style
from fuzzylab.plots.digits import brief
from fuzzylab.plots.lettering import marker_outline, place, write
from fuzzylab.plots.systems import check_system

#: A larger system shows this many of its rules, and says so.
MOST_RULES = 27
#: A system with more of any of these is refused.
MOST_VARIABLES, MOST_TERMS = 16, 200
SIZE = (9.4, 4.4)
#: Each layer's heading, and the left and right edge of its band in the picture.
LAYERS = {
    tr("inputs x"): (-0.65, 0.3),
    tr("membership degrees μ"): (0.34, 1.68),
    tr("firing strengths α"): (1.72, 2.68),
    tr("normalised ᾱ"): (2.72, 3.5),
    tr("outputs y"): (3.54, 5.35),
}
_HEADING: dict[str, Any] = {"ha": "center", "size": 10}


def network(system: FuzzySystem, x: Any = None, *, ax: Axes | None = None) -> style.Figure:
    """Draw a Sugeno system as a network of five numbered layers.

    Parameters
    ----------
    system : FuzzySystem
        A Sugeno system, such as `model.system_`, with up to 16 inputs, 16 outputs and 200 terms.
        At most 27 of its rules are drawn.
    x : array-like, Series or dict, optional
        One row of inputs. If it is given, every node shows its value.
    ax : Axes, optional
        Where to draw. By default a new figure is made.

    Returns
    -------
    Figure
        The figure that holds the network.

    Notes
    -----
    1. The inputs xᵢ.
    2. The membership degree μ of each input in each of its terms.
    3. The firing strength αⱼ of each rule.
    4. The normalised firing strength ᾱⱼ = αⱼ / Σα.
    5. The outputs y = Σⱼ ᾱⱼwⱼ. The squares hold the weights wⱼ, or the rules' linear consequents.

    Lesson 07 teaches this.

    Examples
    --------
    >>> from fuzzylab import grid_system
    >>> network(grid_system([[0, 0], [1, 1]], [0, 1]))
    <Figure: A five-layer network. Inputs: 2. Terms: 4. Rules: 4. Outputs: 1.>
    """
    diagram = Diagram(system)
    panel = style.axes(ax, diagram.alt, SIZE)
    diagram.frame(panel, with_values=x is not None)
    diagram.signal(panel, None if x is None else system.explain(x))
    return panel.figure


def strongest(strengths: Any, most: int) -> Any:
    """The positions of the `most` largest strengths, in their own order."""
    return np.sort(np.argsort(-np.asarray(strengths), kind="stable")[:most])


class Diagram:
    """Where every node stands. `frame` draws what never changes, and `signal` the rest."""

    def __init__(self, system: FuzzySystem) -> None:
        _check(system)
        self.system = system
        counts = [len(variable.terms) for variable in system.inputs]
        n_outputs, self.n_drawn = len(system.outputs), min(len(system.rules), MOST_RULES)
        self.linear = any(t.shape == "linear" for v in system.outputs for t in v.terms)
        self._owner = np.repeat(np.arange(len(counts)), counts)
        self._first_term = np.cumsum([0, *counts[:-1]])
        self.terms = _column(1.15, counts)
        self.inputs = _column(0, [1] * len(counts))
        if all(counts):
            self.inputs[:, 1] = np.bincount(self._owner, self.terms[:, 1]) / counts
        self.strengths, self.normalised = _column(2.2, [self.n_drawn]), _column(3.1, [self.n_drawn])
        self.consequents = _column(3.95, [self.n_drawn] * n_outputs)
        self.outputs = _column(4.7, [1] * n_outputs)
        n_inputs, n_terms, n_rules = len(counts), sum(counts), len(system.rules)
        self.alt = tr(
            "A five-layer network. Inputs: {n_inputs}. Terms: {n_terms}. Rules: "
            "{n_rules:,}. Outputs: {n_outputs}.",
            n_inputs=n_inputs,
            n_terms=n_terms,
            n_rules=n_rules,
            n_outputs=n_outputs,
        )

    def frame(self, ax: Axes, *, with_values: bool) -> None:
        """The headings, the names, and the wires that are the same for every choice of rules."""
        ax.set(xlim=(-0.65, 5.35), ylim=(-0.1, 1.15))
        ax.set_axis_off()
        for number, (heading, (left, right)) in enumerate(LAYERS.items(), 1):
            ax.fill_between([left, right], -0.045, 1.15, color="#F4F4F4", lw=0, zorder=-1)
            middle = (left + right) / 2
            ax.text(middle, 1.095, tr("Layer {number}", number=number), ha="center", size=11.5)
            if number == len(LAYERS):  # the weights belong to the output layer
                ax.text(
                    3.95, 1.035, tr("consequents") if self.linear else tr("weights w"), **_HEADING
                )
                middle = 4.8
            ax.text(middle, 1.035, heading, **_HEADING)
        _wires(ax, self.inputs[self._owner], self.terms)
        # Each ᾱ divides by the sum of all the strengths.
        i, j = np.indices((self.n_drawn, self.n_drawn)).reshape(2, -1)
        faint = min(0.5, 2 / self.n_drawn)
        _wires(ax, self.strengths[i], self.normalised[j], alpha=np.where(i == j, 1, faint), lw=0.5)
        for side, places, variables in (
            (-1, self.inputs, self.system.inputs),
            (1, self.outputs, self.system.outputs),
        ):
            names = style.plain_names((variable.name for variable in variables), 11)
            for (x, y), name in zip(places, names, strict=True):
                align = "right" if side < 0 else "left"
                ax.text(x + 0.19 * side, y, name, ha=align, va="center")
        if len(self.terms) <= MOST_RULES:
            box = {"fc": "#F4F4F4", "ec": "none", "pad": 0.6}
            names = [
                name
                for variable in self.system.inputs
                for name in style.plain_names((term.name for term in variable.terms), 12)
            ]
            for (x, y), name in zip(self.terms, names, strict=True):
                ax.text(x - 0.15, y, name, ha="right", va="center", size=8.5, bbox=box)
        notes = []
        if self.linear:
            route = [self.inputs[-1], (0, -0.03), (3.95, -0.03), self.consequents[-1]]
            ax.plot(*np.transpose(route), ls="--", lw=1, color=style.ORANGE, zorder=0)
            notes.append(tr("The dashed line takes every input to every consequent."))
        drawn, total = self.n_drawn, len(self.system.rules)
        if drawn < total and with_values:
            notes.append(
                tr("The strongest {drawn} of {total:,} rules are drawn.", drawn=drawn, total=total)
            )
        elif drawn < total:
            notes.append(
                tr("The first {drawn} of {total:,} rules are drawn.", drawn=drawn, total=total)
            )
        ax.text(2.35, -0.095, join_sentences(notes), ha="center", size=9, color="#555555")

    def signal(self, ax: Axes, why: Explanation | None) -> None:
        """The nodes and the rules' wires: with the values in `why`, or plain if it is None."""
        n_outputs = len(self.outputs)
        all_normalised = np.zeros(self.n_drawn) if why is None else why.rules["share"].to_numpy()
        drawn = strongest(all_normalised, self.n_drawn)
        normalised = all_normalised[drawn]
        reads = np.abs([self.system.rules[j].antecedent for j in drawn])
        rule, of_input = np.nonzero(reads)
        term = self._first_term[of_input] + reads[rule, of_input] - 1
        named = np.transpose([self.system.rules[j].consequent for j in drawn]).ravel() > 0
        flow, squares = np.tile(normalised, n_outputs)[named], self.consequents[named]
        starts = self.terms[term], np.tile(self.normalised, (n_outputs, 1))[named], squares
        ends = self.strengths[rule], squares, self.outputs.repeat(self.n_drawn, axis=0)[named]
        _wires(ax, np.vstack(starts), np.vstack(ends), np.hstack([normalised[rule], flow, flow]))
        # A weight only sits on its wire, but a linear consequent is computed by a node.
        boxed: dict[str, Any] = {"marker": "s", "edge": style.ORANGE if self.linear else "#BBBBBB"}
        if why is None:
            layers = [_Layer(p) for p in (self.inputs, self.terms, self.normalised, self.outputs)]
            layers += [
                _Layer(self.strengths, [str(j + 1) for j in drawn]),
                _Layer(squares, **boxed),
            ]
        else:
            shaded = (
                (self.terms, np.concatenate(why.grades)),
                (self.strengths, why.rules["strength"].to_numpy()[drawn]),
                (self.normalised, normalised),
            )
            layers = [_Layer(places, [f"{v:.2f}" for v in each], each) for places, each in shaded]
            for places, values in (self.inputs, why.inputs), (self.outputs, why.outputs):
                layers.append(_Layer(places, list(map(brief, values)), largest=32))
            rule_outputs = np.concatenate([each[drawn] for each in why.rule_outputs])[named]
            layers.append(_Layer(squares, list(map(brief, rule_outputs)), **boxed))
        _nodes(ax, layers)


class _Layer(NamedTuple):
    """A column of nodes, shaded by `degrees`, with `texts` if they fit."""

    places: Array
    texts: Sequence[str] = ()
    degrees: Any = 0.0
    marker: str = "o"
    edge: str = style.INK
    largest: float = 26


def _column(x: float, groups: list[int]) -> Array:
    """Places from top to bottom, with a small gap between the groups."""
    steps = np.arange(sum(groups)) + 0.5 * np.repeat(np.arange(len(groups)), groups)
    return np.column_stack([np.full(len(steps), x), 1 - (steps + 0.5) / (steps.max(initial=0) + 1)])


def _wires(ax: Axes, starts: Array, ends: Array, flow: Any = None, **look: Any) -> None:
    """Grey wires, overlaid in blue as thickly as their `flow`."""
    lines: Any = np.stack([starts, ends], axis=1)
    look = {"color": "#B5B5B5", "lw": 0.7} | look
    ax.add_collection(LineCollection(lines, zorder=1, **look), autolim=False)
    if flow is not None and (on := flow > 0.01).any():
        lit = LineCollection(lines[on], color=style.BLUE, lw=0.3 + 4 * flow[on], zorder=2)
        ax.add_collection(lit, autolim=False)


def _nodes(ax: Axes, layers: list[_Layer]) -> None:
    """Nodes as large as their columns allow: all in one artist, which a slider redraws quickly."""
    height = 72 * ax.bbox.height / ax.figure.dpi / 1.25  # of a column, in points
    nodes = []
    for layer in layers:
        n, longest = len(layer.places), max(map(len, layer.texts), default=0)
        across = min(layer.largest, 0.9 * height / (n + 0.5))
        texts = layer.texts if longest and across > 3.9 * longest**0.5 + 7 else [""] * n
        outline = marker_outline(layer.marker)
        look = outline, across, layer.edge, min(9, 1.55 * across / (longest or 1))
        each = zip(texts, np.broadcast_to(layer.degrees, n), strict=True)
        nodes += [(text, degree, *look) for text, degree in each]
    words, shades, outlines, widths, edges, sizes = zip(*nodes, strict=True)
    places, degrees = np.vstack([layer.places for layer in layers]), np.array(shades)
    fill = np.where(degrees[:, None] > 0, mpl.colormaps["Blues"](0.9 * degrees), 1.0)
    place(ax, outlines, places, widths, fc=fill, ec=list(edges), lw=0.8, zorder=4)
    write(ax, places, words, sizes, np.where(degrees > 0.6, "white", style.INK))


def _check(system: FuzzySystem) -> None:
    check_system(system)
    if not system.rules:
        raise ValueError(tr("The system has no rules, so there is no network to draw. Add a rule."))
    if system.defuzzification != "weighted_average":
        kind, method = system.kind.title(), system.defuzzification
        raise ValueError(
            tr(
                "A network is a Sugeno system that takes a weighted average, but this is a "
                "{kind} system that uses {method!r}. You can see it in "
                "fl.widgets.RuleViewer.",
                kind=kind,
                method=method,
            )
        )
    check_limit(
        max(len(system.inputs), len(system.outputs)),
        MOST_VARIABLES,
        tr(
            "The system has {size} inputs or outputs, but the limit for a network diagram "
            "is {limit}. Print the system, or see it in fl.widgets.RuleViewer."
        ),
    )
    check_limit(
        sum(len(variable.terms) for variable in system.inputs),
        MOST_TERMS,
        tr(
            "The system has {size} terms, but the limit for a network diagram is {limit}. "
            "Print the system, or see it in fl.widgets.RuleViewer."
        ),
    )
