"""The evaluation explorer's picture and text."""

from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from fuzzylab._validation import tr
from fuzzylab.plots import discrete_sets, matrices, style
from fuzzylab.plots.digits import enough_decimals
from fuzzylab.plots.lettering import write
from fuzzylab.plots.names import shorten_name
from fuzzylab.plots.tables import as_html
from fuzzylab.relations.evaluation import OPERATORS, comprehensive_evaluation
from fuzzylab.sets.recognition import best_matches
from fuzzylab.widgets.parts.controls import note
from fuzzylab.widgets.parts.evaluations import Evaluation
from fuzzylab.widgets.parts.option_labels import option_label
from fuzzylab.widgets.parts.wording import html_names


def backdrop(fig: style.Figure, R: pd.DataFrame) -> Any:
    """R, between empty axes for the weights and for B."""
    axes = fig.subplots(1, 3, width_ratios=[0.6, 1.1, 1.1])
    matrices.grid_axes(axes[1], R)
    axes[0].set(xlim=(0, 1.35), ylim=axes[1].get_ylim(), xticks=[0, 0.5, 1])
    axes[0].set_yticks(range(len(R)), style.plain_names(R.index, 16), size=_text_size(len(R)))
    axes[1].set_yticks([])
    discrete_sets.bar_axes(axes[2], R.columns)
    axes[2].set_ylim(top=1.1)
    for ax, title in zip(
        axes, [tr("Weights A"), tr("Evaluation matrix R"), tr("Result B")], strict=True
    ):
        ax.set_title(title)
    style.lay_out(axes[1])
    matrices.shade_grid(axes[1], R.to_numpy())
    return axes


def overlay(axes: Any, evaluation: Evaluation) -> None:
    """The bars of the weights and of B, with the verdict in orange."""
    a, b = evaluation.weights.to_numpy(), evaluation.B.to_numpy()
    best = np.array(best_matches(b), dtype=int)
    discrete_sets.boxes(axes[0], a / 2, np.arange(len(a)) - 0.35, a, 0.7, fc=style.GREEN)
    beside = [(weight + 0.17, i) for i, weight in enumerate(a)]
    write(axes[0], beside, [f"{weight:.2f}" for weight in a], _text_size(len(a)))
    discrete_sets.boxes(axes[2], range(len(b)), 0, 0.7, b, fc=style.GREY)
    discrete_sets.boxes(axes[2], best, 0, 0.7, b[best], fc=style.ORANGE)
    decimals = min(4, enough_decimals(b, fraction=1))
    size = min(10, 200 / len(b) / (decimals + 2))
    write(axes[2], list(enumerate(b + 0.05)), [f"{degree:.{decimals}f}" for degree in b], size)


def verdict_sentence(evaluation: Evaluation) -> str:
    """The verdict on show, as HTML."""
    verdict = _verdict(evaluation.B.to_numpy(), evaluation.B.index)
    if evaluation.sample is None:
        return tr("<b>Verdict: {verdict}.</b>", verdict=verdict)
    sample = as_html(shorten_name(evaluation.sample, 32))
    return tr("<b>Verdict for sample {sample}: {verdict}.</b>", sample=sample, verdict=verdict)


def readout(evaluation: Evaluation, first_line: str) -> str:
    """A line about the verdict and one about the other operators, beside the count of verdicts."""
    text = note(f"{first_line}<br>{_other_operators(evaluation)}")
    if evaluation.sample is None:
        return text
    look = "display:flex;flex-wrap:wrap;gap:4px 16px;align-items:flex-start"
    counts = _verdict_counts(evaluation)
    return f'<div style="{look}"><div style="flex:1 1 30em">{text}</div>{counts}</div>'


def _other_operators(evaluation: Evaluation) -> str:
    a, r, levels = evaluation.weights.to_numpy(), evaluation.R.to_numpy(), evaluation.R.columns
    items = (
        tr(
            "{operator} gives {verdict}",
            operator=option_label(name),
            verdict=_verdict(np.asarray(comprehensive_evaluation(a, r, name)), levels),
        )
        for name in OPERATORS
        if name != evaluation.operator
    )
    others = reduce(lambda a, b: tr("{first}; {second}", first=a, second=b), items)
    return tr("Other operators: {others}.", others=others)


def _verdict_counts(evaluation: Evaluation) -> str:
    """A table of the number of samples with each verdict. Ties have a column if there are any."""
    verdicts, ties = evaluation.verdicts.iloc[:, 0], evaluation.verdicts.iloc[:, 2]
    levels = evaluation.B.index
    names = html_names(levels, 12)
    counts = [(verdicts[~ties] == str(level)).sum() for level in levels]
    if ties.any():
        names, counts = [*names, tr("tie")], [*counts, ties.sum()]
    look = "border:1px solid var(--jp-border-color2);padding:0 8px;text-align:center"
    rows = {tr("verdict"): names, tr("samples"): [f"{count:,}" for count in counts]}
    lines = (
        f'<tr><th style="{look}">{heading}</th>'
        + "".join(f'<td style="{look}">{cell}</td>' for cell in cells)
        + "</tr>"
        for heading, cells in rows.items()
    )
    return f'<table style="border-collapse:collapse;line-height:1.4">{"".join(lines)}</table>'


def _verdict(b: Any, levels: pd.Index) -> str:
    best = np.array(best_matches(b), dtype=int)
    names = " = ".join(np.array(html_names(levels))[best])
    return tr("{names} (a tie)", names=names) if len(best) > 1 else names or tr("none")


def _text_size(n_factors: int) -> float:
    return min(9.5, 140 / n_factors)
