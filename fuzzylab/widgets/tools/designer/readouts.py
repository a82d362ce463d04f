"""The text under the designer's picture, as HTML."""

import numpy as np
import pandas as pd

from fuzzylab._validation import join_list, join_sentences, tr
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import count_parameters
from fuzzylab.learning.anfis import ANFIS
from fuzzylab.learning.sugeno_regressor import SugenoRegressor
from fuzzylab.plots.sampling import MOST_POINTS
from fuzzylab.plots.tables import as_html
from fuzzylab.widgets.parts.folder import COPIES
from fuzzylab.widgets.parts.notices import caution
from fuzzylab.widgets.parts.wording import rounded
from fuzzylab.widgets.tools.designer.design import Design
from fuzzylab.widgets.tools.designer.loading import LABELS

TITLES = (tr("1 · Load"), tr("2 · Generate"), tr("3 · Train"), tr("4 · Test"), tr("5 · Save"))
LOAD, GENERATE, TRAIN, TEST, SAVE = range(5)
FEW_DRAWN = tr(
    "All rows are used, but at most {most_points:,} of a table are drawn.", most_points=MOST_POINTS
)


def data(design: Design, awaited: list[str]) -> str:
    """The sizes of the tables and the names of the columns. `awaited` parts have no file yet."""
    parts = design.tables.parts
    sizes = join_list(f"{LABELS[part]} <b>{len(rows):,}</b>" for part, rows in parts.items())
    *names, output = map(as_html, parts["training"].columns)
    inputs = join_list(names)
    sentences = [
        tr("Rows: {sizes}.", sizes=sizes),
        tr("Inputs: {inputs}.", inputs=inputs),
        tr("Output: {output}.", output=output),
    ]
    if max(map(len, parts.values())) > MOST_POINTS:
        sentences.append(FEW_DRAWN)
    sentences += [tr("Upload the {label}.", label=LABELS[part]) for part in awaited]
    return join_sentences([*sentences, next_step(design)])


def system(design: Design, shown: FuzzySystem) -> str:
    """The size of the system, and whether it is trained."""
    n_rules = len(shown.rules)
    n_consequent = count_parameters(shown.outputs)
    n_parameters = count_parameters(shown.inputs) + n_consequent
    size = tr(
        "The system has <b>{n_rules:,} rules and {n_parameters:,} parameters</b>.",
        n_rules=n_rules,
        n_parameters=n_parameters,
    )
    if n_rules == 1:
        size = tr(
            "The system has <b>1 rule and {n_parameters:,} parameters</b>.",
            n_parameters=n_parameters,
        )
    state = tr("It is not trained yet.") if design.model is None else tr("It is trained.")
    text = join_sentences([size, state, next_step(design)])
    automatic = isinstance(design.model, SugenoRegressor)  # it regularises its consequents
    if not automatic and n_consequent > len(design.tables.parts["training"]):
        text += caution(
            tr(
                "The consequents alone have more parameters than there are training rows. "
                "The model can overfit, so compare its errors on the validation data."
            )
        )
    return text


def training(design: Design, model: ANFIS) -> str:
    """How far training has come, and the errors of the epoch that is kept."""
    epoch, last, best = model.n_iter_, model.epochs, model.best_epoch_
    progress = tr("Training ended at epoch {epoch:,} of {last:,}.", epoch=epoch, last=last)
    if design.running:
        progress = tr("Training is at epoch {epoch:,} of {last:,}.", epoch=epoch, last=last)
    kept = model.history_.loc[best]
    sentences = [f"<b>{progress}</b>", tr("The model of epoch {best:,} is kept.", best=best)]
    sentences.append(
        tr("Its training RMSE is <b>{rounded}</b>.", rounded=rounded(kept["training"]))
    )
    if "checking" in design.tables.parts:
        sentences.append(
            tr("Its validation RMSE is <b>{rounded}</b>.", rounded=rounded(kept["checking"]))
        )
    return join_sentences([*sentences, next_step(design)])


def automatic(design: Design) -> str:
    """Why there is nothing to train after `SugenoRegressor`."""
    return tr(
        "<b>SugenoRegressor has already trained this model</b>, on the training data "
        "alone. Continue training would train it further with ANFIS. {next_step}",
        next_step=next_step(design),
    )


def test(model: ANFIS | SugenoRegressor, errors: pd.Series, part: str) -> str:
    """The model's errors on one table. A row that fires no rule has the error NaN."""
    label, n_missing = LABELS[part], errors.isna().sum()
    rmse, mean = rounded(np.sqrt((errors**2).mean())), rounded(errors.abs().mean())
    sentences = [
        tr(
            "On the {label}, the model has <b>RMSE {rmse}</b> and mean absolute error {mean}.",
            label=label,
            rmse=rmse,
            mean=mean,
        )
    ]
    if isinstance(model, ANFIS):
        epoch = model.best_epoch_
        sentences.append(tr("It is the model of epoch {epoch:,}.", epoch=epoch))
    if n_missing:
        n_rows = len(errors)
        sentences.append(
            tr(
                "Rows that fire no rule are left out: {n_missing:,} of {n_rows:,}.",
                n_missing=n_missing,
                n_rows=n_rows,
            )
        )
    if len(errors) > MOST_POINTS:
        sentences.append(FEW_DRAWN)
    return join_sentences(sentences)


def saving(design: Design) -> str:
    """What the Python does, and why the model cannot be saved if it cannot."""
    sentences = [tr("The Python above repeats your steps.")]
    if any(chosen.is_own for chosen in design.tables.sources.values()):
        sentences.append(
            tr("It reads a copy of your data from the folder {copies}.", copies=COPIES)
        )
    if design.running:
        sentences.append(tr("<b>You can save the model when training has ended.</b>"))
    elif not design.trained:
        sentences += [tr("<b>There is no trained model to save yet.</b>"), next_step(design)]
    return join_sentences(sentences)


def next_step(design: Design) -> str:
    """What to press next."""
    if design.model is not None:
        return "" if design.running else tr("Next, open {tab}.", tab=TITLES[TEST])
    tab, button = (
        (TITLES[TRAIN], tr("Train")) if design.start else (TITLES[GENERATE], tr("Generate"))
    )
    if design.outdated:
        return caution(
            tr(
                "The settings have changed. Press {button} under {tab} to use them, or "
                "change them back to see the earlier result.",
                button=button,
                tab=tab,
            )
        )
    return tr("Next, press {button} under {tab}.", button=button, tab=tab)
