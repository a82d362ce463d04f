"""The designer's pictures. Each function draws on an empty figure."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from fuzzylab._validation import Array, tr
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.plots import networks, sampling, style, training
from fuzzylab.widgets.tools.designer.loading import LABELS

LOOKS = training.LOOKS | {"testing": {"color": style.GREEN, "marker": "s"}}
#: The longest name under a narrow panel, and the letters that fit under a whole row of panels.
LONGEST, ROW_OF_LETTERS = 18, 84


def rows(fig: style.Figure, data: Mapping[str, pd.DataFrame]) -> None:
    """The output against each input."""
    columns = data["training"].columns
    *inputs, output = style.plain_names(columns, _room_for_name(len(columns) - 1))
    panels = _panels(fig, len(inputs))
    for i, (ax, name) in enumerate(zip(panels, inputs, strict=True)):
        for part, table in data.items():
            _points(ax, table.iloc[:, i], table.iloc[:, -1], label=LABELS[part], **LOOKS[part])
        ax.set_xlabel(name, labelpad=1)
    panels[0].set_ylabel(output)
    fig.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")


def terms(fig: style.Figure, system: FuzzySystem) -> None:
    """Every input's terms."""
    names = style.plain_names(
        [each.name for each in system.inputs], _room_for_name(len(system.inputs))
    )
    for ax, variable, name in zip(_panels(fig, len(names)), system.inputs, names, strict=True):
        training.term_axes(ax, variable)
        training.term_curves(ax, variable)
        ax.set(xlabel=name, ylabel="")
    fig.axes[0].set_ylabel(tr("membership degree"))


def structure(fig: style.Figure, system: FuzzySystem) -> None:
    """The system as a network."""
    networks.network(system, ax=fig.subplots())


def errors(fig: style.Figure, model: Any) -> None:
    """The error curves so far, on axes with room for the whole run."""
    ax = fig.subplots()
    training.learning_curve(model, ax=ax)
    ax.set_xlim(0, 1.02 * model.epochs + 0.5)


def test(fig: style.Figure, table: pd.DataFrame, outputs: Array, part: str) -> None:
    """The model's outputs beside the targets, and the errors: by the input, if there is one."""
    *inputs, output = style.plain_names(table.columns, 32)
    left, right = fig.subplots(1, 2, width_ratios=[3, 2])
    targets, single = table.iloc[:, -1].to_numpy(float), len(inputs) == 1
    across = table.iloc[:, 0] if single else np.arange(1, len(table) + 1)
    _points(left, across, targets, label=LABELS[part], **LOOKS[part])
    _points(left, across, outputs, label=tr("model"), color=style.INK, marker="x", mew=1)
    _points(right, across, targets - outputs, **LOOKS[part])
    right.axhline(0, lw=1, color=style.GREY)
    label = inputs[0] if single else tr("row")
    left.set(xlabel=label, ylabel=output)
    right.set(xlabel=label, ylabel=tr("target − model"))
    left.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderaxespad=0)


def _room_for_name(n_panels: int) -> int:
    return min(32, max(LONGEST, ROW_OF_LETTERS // n_panels))


def _panels(fig: style.Figure, count: int) -> list[Any]:
    """Panels with one vertical scale, in one row or two."""
    n_rows = 1 + (count > 6)
    grid = fig.subplots(n_rows, math.ceil(count / n_rows), sharey=True, squeeze=False).ravel()
    for spare in grid[count:]:
        spare.remove()
    return list(grid[:count])


def _points(ax: Any, x: Any, y: Any, **look: Any) -> None:
    every = math.ceil(len(x) / sampling.MOST_POINTS)
    look = {"ls": "", "mew": 0, "ms": 5 if len(x) < 200 else 3, "alpha": 0.8} | look
    ax.plot(np.asarray(x, float)[::every], np.asarray(y, float)[::every], **look)
