"""Comprehensive evaluation, with the weights and the operator in the learner's hands."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any, Self

import ipywidgets as w
import numpy as np
import pandas as pd

from fuzzylab._validation import (
    NOISE,
    align,
    check_limit,
    check_memberships,
    check_option,
    check_table,
    display_labels,
    join_sentences,
    labels_of,
    tr,
)
from fuzzylab.plots import matrices, style
from fuzzylab.plots.names import shorten_names
from fuzzylab.plots.tables import display_frame
from fuzzylab.relations.evaluation import (
    OPERATORS,
    as_weights,
    comprehensive_evaluation,
    weighted_score,
)
from fuzzylab.studies.evaluation import WEIGHTINGS, weighted_steps
from fuzzylab.studies.saving import save_study
from fuzzylab.widgets.parts import evaluation_view as view
from fuzzylab.widgets.parts.controls import by_position, captions, dropdown, fold, row
from fuzzylab.widgets.parts.evaluations import (
    Evaluation,
    check_tables,
    evaluate_matrix,
    evaluate_tables,
    measured_rows,
)
from fuzzylab.widgets.parts.input_sliders import DecimalSlider
from fuzzylab.widgets.parts.option_labels import labelled_options
from fuzzylab.widgets.parts.result import ResultExplorer
from fuzzylab.widgets.parts.saving import SaveButton
from fuzzylab.widgets.parts.script import listing
from fuzzylab.widgets.parts.table_picker import TablePicker
from fuzzylab.widgets.parts.table_sources import GIVEN, ChosenTable, given_sample, write_rows

WEIGHT_CHOICES = {
    tr("equal"): "equal",
    tr("by exceedance"): "exceedance",
    tr("by entropy"): "entropy",
    tr("by sliders"): "sliders",
}
MEASUREMENTS_HELP = tr("<b>Measurements:</b> a row for each sample, and a column for each factor.")
LIMITS_HELP = tr(
    "<b>Limits:</b> a row for each factor, and a column for each level, the best first."
)


class EvaluationExplorer(ResultExplorer[Evaluation]):
    """Move the weights of an evaluation, change its operator, and watch the verdict.

    To start from measurements and limits, use `EvaluationExplorer.from_measurements`, or upload
    them under "Your own data".

    Parameters
    ----------
    weights : array-like or Series
        The first weight of each factor. A Series is matched to the rows of R by its labels.
    R : array-like or DataFrame
        The membership degrees, with a row for each factor and a column for each evaluation level.
        There may be up to 10 of each.
    operator : str, default "max_min"
        The first operator, as in `fl.comprehensive_evaluation`.
    scores : array-like or Series, optional
        A score for each evaluation level. The explorer then also gives the weighted score.

    Attributes
    ----------
    result : Series or None
        The result B on show. It is None while the explorer shows an error or waits for a table.
    verdicts : DataFrame
        The verdict of every sample, as "Save verdicts" saves it.
    code : str
        The Python that repeats the verdicts. It reads copies of your tables from the folder
        `explorer-data`, which the explorer makes beside the notebook.
    sliders : list
        The slider of each factor. The weights are their values divided by their sum.

    Notes
    -----
    The result is B = A∘R, where A holds the weights. With "max_min", bⱼ = ∨ᵢ (aᵢ ∧ rᵢⱼ). The
    verdict is the evaluation level with the largest bⱼ. Lessons 05 and 17 teach this.

    Examples
    --------
    >>> EvaluationExplorer([0.7, 0.3], [[0.2, 0.8], [0.9, 0.1]]).result.tolist()
    [0.3, 0.7]
    """

    def __init__(
        self, weights: Any, R: Any, operator: str = "max_min", *, scores: Any = None
    ) -> None:
        r = check_table(check_memberships(R, "R"), "R")
        check_limit(
            max(r.shape),
            matrices.MOST_NUMBERED,
            tr(
                "R has {size} factors or evaluation levels, but this explorer's limit is "
                "{limit}. Group the factors into a two-level model, or use "
                "fl.comprehensive_evaluation."
            ),
        )
        comprehensive_evaluation(weights, R, operator)  # refuses what does not fit together
        weights = align(as_weights(weights), labels_of(R), names=("weights", "R"))
        self._scores = align(scores, labels_of(R, 1), names=("scores", "R"))
        given = pd.DataFrame(r, *display_frame(R).axes, copy=True)
        self._set_up(given, [], np.asarray(weights, float).tolist(), "equal", operator)

    @classmethod
    def from_measurements(
        cls,
        X: Any = None,
        limits: Any = None,
        weights: Any = "equal",
        operator: str = "weighted_sum",
    ) -> Self:
        """Open the explorer on measurements and limits. With no arguments, it waits for uploads.

        Parameters
        ----------
        X : array-like or DataFrame of shape (n_samples, n_factors), optional
            The measurements, of up to 5,000 samples and 20 factors.
        limits : array-like or DataFrame of shape (n_factors, n_levels), optional
            The limits of up to 10 levels, as for `fl.evaluate_samples`.
        weights : str, array-like, Series or dict, default "equal"
            "equal", "exceedance" or "entropy", as for `fl.save_evaluation_study`. Or one weight
            for each factor, at which the sliders start.
        operator : str, default "weighted_sum"
            The first operator.

        Returns
        -------
        EvaluationExplorer
            The explorer.

        Examples
        --------
        >>> limits = pd.DataFrame([[8, 6], [0.1, 0.5]], ["oxygen", "ammonia"], ["I", "II"])
        >>> explorer = EvaluationExplorer.from_measurements([[9, 0.2], [6.5, 0.6]], limits)
        >>> explorer.verdicts["verdict"].tolist()
        ['I', 'II']
        """
        check_option(operator, OPERATORS, "operator")
        weighting = "sliders"
        if isinstance(weights, str):
            weighting = check_option(weights, WEIGHTINGS, "weights")
        tables, first = [], []
        if X is not None and limits is not None:
            steps = weighted_steps(check_tables(X, limits), weights, operator)
            tables = [
                steps["measurements"].rename(columns=str),
                steps["limits"].rename(str, axis=0),
            ]
            if weighting == "sliders":
                if list(steps["weights"]) != ["weight"]:
                    raise ValueError(
                        tr(
                            "This explorer takes one weight for each factor. For groups, "
                            "or for weights that differ between samples, use "
                            "fl.evaluate_samples."
                        )
                    )
                first = steps["weights"]["weight"].tolist()
        elif X is not None or limits is not None or weighting == "sliders":
            raise ValueError(tr("Give both X and limits. To upload them, give no arguments."))
        explorer = cls.__new__(cls)  # __init__ needs a matrix R
        explorer._set_up(None, tables, first, weighting, operator)
        return explorer

    def _set_up(
        self,
        R: pd.DataFrame | None,
        tables: Sequence[pd.DataFrame],
        weights: Sequence[float],
        weighting: str,
        operator: str,
    ) -> None:
        super().__init__(tr("The weights, the evaluation matrix R and the result B"), (9.4, 3.0))
        self._given_R, self._given_weights = R, weights
        self._factors: list[Any] = []
        self._sampled: ChosenTable | None = None
        self.sliders: list[DecimalSlider] = []
        self._slider_box = row()
        self._slider_box.layout.max_height = "68px"
        offers = [{GIVEN: given_sample(table)} for table in tables] or [{}, {}]
        self.measurements, self.limits = (
            TablePicker(self._table_changed, offer, description=name)
            for name, offer in zip([tr("measurements"), tr("limits")], offers, strict=True)
        )
        sources = {tr("the matrix R given"): False, tr("measurements and limits"): True}
        self.measured = dropdown(tr("evaluate"), sources.items(), R is None, 280)
        self.weighting = dropdown(tr("weights"), WEIGHT_CHOICES.items(), weighting, 200)
        self.operator = dropdown(tr("operator"), labelled_options(OPERATORS), operator, 240)
        self.sample = dropdown(tr("sample"), [], None, 260)
        self.own_data, self.python, self.listing = (
            fold(tr("Your own data")),
            fold(tr("Python")),
            w.HTML(),
        )
        self.own_data.value = R is None and not tables
        self.save = SaveButton(self, tr("Save verdicts"), "verdicts.csv", _write_verdicts)
        self.save_study = SaveButton(self, tr("Save study"), "evaluation-study.zip", _write_study)
        pickers = [w.HTML(MEASUREMENTS_HELP), self.measurements, w.HTML(LIMITS_HELP), self.limits]
        self._data_box = w.VBox(pickers if R is None else [self.measured, *pickers])
        self.own_data.observe(self._arrange, "value")
        controls = [self.weighting, self.operator, self.sample]
        self.assemble(
            [
                row(self.own_data, self.python, self.save, self.save_study),
                self._data_box,
                row(*controls),
                self._slider_box,
            ],
            watch=[*controls, self.measured, self.python],
            below=[self.listing],
        )

    @property
    def result(self) -> pd.Series | None:
        """The result B on show, or None."""
        return None if self.computed is None else self.computed.B.copy()

    @property
    def verdicts(self) -> pd.DataFrame:
        """The verdict of every sample."""
        return self.current().verdicts.copy()

    @property
    def code(self) -> str:
        """The Python that repeats the verdicts."""
        return self.current().code()

    def settings(self) -> Hashable:
        controls = (self.measured, self.weighting, self.operator, self.sample, *self.sliders)
        return (self.measurements.choice, self.limits.choice, *(each.value for each in controls))

    def draw(self) -> None:
        self._arrange()
        choices = (self.measurements.choice, self.limits.choice)
        refused = any(isinstance(choice, Exception) for choice in choices)
        if self.measured.value and None in choices and not refused:
            self.computed = None
            self.clear()
            self.picture.paint(_empty_picture, lambda _: None, "waiting")
            self.readout.value = tr("Upload both the measurements and the limits.")
        else:
            super().draw()

    def compute(self) -> Evaluation:
        if self._given_R is not None and not self.measured.value:
            self._offer_sliders(self._given_R.index, self._given_weights)
            return evaluate_matrix(self._slider_weights(), self._given_R, self.operator.value)
        for picker in (self.measurements, self.limits):
            if isinstance(picker.choice, Exception):  # even if the other table is still missing
                name, problem = picker.source.description, picker.choice
                raise ValueError(
                    tr("The table of {name} cannot be used. {problem}", name=name, problem=problem)
                )
        X, limits = self.measurements.chosen(), self.limits.chosen()
        rows = measured_rows(X.table, limits.table)
        factors: Any = check_tables(X.table, limits.table.iloc[rows]).factors
        is_given = not self._factors and self._given_R is None
        self._offer_sliders(display_labels(factors), self._given_weights if is_given else [])
        self._offer_samples(X)
        weights = self._slider_weights() if self._uses_sliders() else self.weighting.value
        return evaluate_tables(X, limits, weights, self.operator.value, self.sample.value)

    def show(self, result: Evaluation) -> None:
        R = result.R
        self.picture.paint(
            lambda fig: view.backdrop(fig, R),
            lambda axes: view.overlay(axes, result),
            (tuple(R.index), tuple(R.columns), R.to_numpy().tobytes()),
        )
        sentences = [view.verdict_sentence(result)]
        if result.sample is None and self._scores is not None and result.B.any():
            score = weighted_score(result.B.to_numpy(), np.asarray(self._scores))
            sentences.append(tr("The weighted score is <b>{score:.4g}</b>.", score=score))
        total = sum(control.shown for control in self.sliders)
        if self._uses_sliders() and abs(total - 1) > NOISE:
            sentences.append(
                tr(
                    "The sliders add up to {total:.6g}, so each is divided by that sum.",
                    total=total,
                )
            )
        self.readout.value = view.readout(result, join_sentences(sentences))
        self.listing.value = listing(result.code(), 14) if self.python.value else ""

    def clear(self) -> None:
        self.listing.value = ""

    def _uses_sliders(self) -> bool:
        return not self.measured.value or self.weighting.value == "sliders"

    def _slider_weights(self) -> list[float]:
        a = np.array([control.shown for control in self.sliders])
        if not a.any():
            raise ValueError(tr("Every weight is 0. Move at least one slider to the right."))
        return (a if abs(a.sum() - 1) <= NOISE else a / a.sum()).tolist()

    def _table_changed(self) -> None:
        if not self.measured.value:
            with self.quietly():
                # "max_min" would hide most of the measurements when the weights are small.
                self.measured.value, self.operator.value = True, "weighted_sum"
        self.refresh_and_reveal()

    def _offer_sliders(self, factors: pd.Index, weights: Sequence[float]) -> None:
        """Make a slider for each factor, unless these factors have them already."""
        if list(factors) == self._factors:
            return
        old, self._factors = self.sliders, list(factors)
        first = weights or [round(1 / len(factors), 2)] * len(factors)
        self._slider_box.children = self.sliders = [
            DecimalSlider(name, weight, 0, 1, 270)
            for name, weight in zip(captions(factors), first, strict=True)
        ]
        for control in self.sliders:
            control.observe(self.refresh, "value")
        for control in old:
            control.close()

    def _offer_samples(self, X: ChosenTable) -> None:
        """List the samples of a new table, and stay on the same sample if it is still there."""
        if X is not self._sampled:
            names, before = shorten_names(display_labels(X.table.index), 32), self.sample.label
            self.sample.options = by_position(names)
            self.sample.index, self._sampled = names.index(before) if before in names else 0, X

    def _arrange(self, *_: object) -> None:
        """Show only the controls that matter now."""
        shown = {
            self._data_box: self.own_data.value,
            self.weighting: self.measured.value,
            self.sample: self.measured.value,
            self._slider_box: self._uses_sliders(),
        }
        for part, is_shown in shown.items():
            part.layout.display = None if is_shown else "none"


def _empty_picture(fig: style.Figure) -> None:
    fig.text(0.5, 0.5, tr("The weights, R and B will appear here."), ha="center", color=style.GREY)


def _write_verdicts(evaluation: Evaluation, path: Path) -> None:
    own = [tr("verdict"), tr("membership"), tr("tie")]
    levels = evaluation.verdicts.columns[len(own) :]
    write_rows(evaluation.verdicts.set_axis([*own, *levels], axis=1), path)


def _write_study(evaluation: Evaluation, path: Path) -> None:
    save_study(evaluation.study(), path)
