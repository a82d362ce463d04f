"""A block diagram of a fuzzy system: its inputs, its rules and its outputs."""

from matplotlib.axes import Axes

from fuzzylab._validation import check_limit, tr
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable
from fuzzylab.plots import style
from fuzzylab.plots.names import system_name
from fuzzylab.plots.systems import outline
from fuzzylab.sets.membership import CONSEQUENTS

MAX_BLOCKS = 20


def block_diagram(system: FuzzySystem, ax: Axes | None = None) -> style.Figure:
    """Draw the inputs on the left, the rules in the middle and the outputs on the right."""
    rows = max(len(system.inputs), len(system.outputs), 1)
    message = tr("The diagram needs {size} rows, but has room for {limit}. Use print(system).")
    check_limit(rows, MAX_BLOCKS, message)
    name = system_name(system.name)
    panel = style.axes(ax, tr("Block diagram of {name}", name=name), (7, 0.5 + 1.15 * rows))
    panel.set(xlim=(0, 1), ylim=(0, 1))
    panel.set_axis_off()
    height = 0.62 / rows
    for variables, left, edge in (system.inputs, 0.01, 0.26), (system.outputs, 0.74, 0.74):
        for i, variable in enumerate(variables):
            y = 0.5 + ((len(variables) - 1) / 2 - i + 0.08) / rows
            panel.plot([edge, 0.5], [y, 0.5 + 0.08 / rows], color="#888888", linewidth=1)
            _block(panel.inset_axes((left, y - height / 2, 0.25, height)), variable)
    lines = (
        style.plain(name, 18),
        system.kind.title(),
        tr("rules: {n_rules:,}", n_rules=len(system.rules)),
    )
    box = {"boxstyle": "round,pad=0.8", "facecolor": "white", "edgecolor": "#666666"}
    panel.text(0.5, 0.5 + 0.08 / rows, "\n".join(lines), ha="center", va="center", bbox=box)
    return panel.figure


def _block(ax: Axes, variable: Variable) -> None:
    for k, term in enumerate(variable.terms):
        if term.shape in CONSEQUENTS:
            ax.text(0.5, 0.5, "f(x)", ha="center", va="center", transform=ax.transAxes)
            break
        ax.plot(*outline(term, *variable.range), color=style.colour(k), linewidth=1.2)
    label = f"{style.plain(variable.name, 18)} ({len(variable.terms)})"
    ax.set(xticks=[], yticks=[], ylim=(0, 1.08), xlabel=label)
    ax.margins(x=0)
