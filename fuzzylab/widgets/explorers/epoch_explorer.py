"""Training, epoch by epoch."""

import copy
from typing import Any

from fuzzylab._validation import join_list, join_sentences, tr
from fuzzylab.plots import style, training
from fuzzylab.plots.names import shorten_names
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import by_position, dropdown, row, slider
from fuzzylab.widgets.parts.wording import SAMPLED

#: With more inputs than this, a list chooses whose terms are drawn.
MOST_PANELS = 4


class EpochExplorer(Explorer):
    """Step through the training of a model, and see its terms, its fit and its error together.

    Parameters
    ----------
    model : ANFIS, StandardNetwork or TakagiSugenoNetwork
        A model that was fitted to X and y. The explorer replays that run and trains nothing. To see
        the textbook's learning, and its overfitting, fit the model with ``regularise=False``.
    X : array-like or DataFrame of shape (n_samples, n_inputs)
        The training inputs. At most 1,000 rows are drawn.
    y : array-like, Series or DataFrame
        The training targets.
    checking : (X, y), optional
        The validation data, if there were any.
    epoch : int, optional
        The epoch at which the slider starts. By default, the one that the model keeps.

    Attributes
    ----------
    model : ANFIS, StandardNetwork or TakagiSugenoNetwork
        A copy of the model.
    system : FuzzySystem
        The system of the epoch on show.

    Notes
    -----
    An epoch is one pass through the training data. Lessons 07 and 09 teach this.

    Examples
    --------
    >>> import numpy as np
    >>> from fuzzylab import ANFIS
    >>> x = np.linspace(0, 3, 30)[:, None]
    >>> model = ANFIS(epochs=5, regularise=False).fit(x, np.sin(x))
    >>> EpochExplorer(model, x, np.sin(x), epoch=2).system == model.system_at(2)
    True
    """

    def __init__(
        self, model: Any, X: Any, y: Any, checking: Any = None, *, epoch: int | None = None
    ) -> None:
        self.model = copy.copy(model)  # a later fit must not change the run on show
        self._fit = training.Fit(self.model, X, y, checking)
        self.model.system_at(epoch)  # refuses an epoch that was never run
        self._start, self._errors = model.system_at(1), model.history_.drop(columns="step")
        names = shorten_names((variable.name for variable in self._start.inputs), 16)
        size = (9.4, 3.5 if len(names) < 3 else 4.4)
        super().__init__(tr("The terms, the fit and the error at one epoch of training"), size)
        self.epoch = slider(tr("epoch"), epoch or model.best_epoch_, 1, model.n_iter_, width=440)
        pages = [range(len(names))[i : i + MOST_PANELS] for i in range(0, len(names), MOST_PANELS)]
        titles = [join_list(names[i] for i in page) for page in pages]
        self.inputs = dropdown(tr("terms of"), zip(titles, pages, strict=True), pages[0], 230)
        outputs = shorten_names(variable.name for variable in self._start.outputs)
        self.output = dropdown(tr("output"), by_position(outputs), 0, 180)
        controls = [self.epoch, *(c for c in (self.inputs, self.output) if len(c.options) > 1)]
        self.assemble([row(*controls)], watch=controls)

    def draw(self) -> None:
        epoch, page, k = self.epoch.value, self.inputs.value, self.output.value
        self.system, errors = self.model.system_at(epoch), self._errors.loc[epoch]

        def overlay(axes: Any) -> None:
            *terms, fit, curve = axes
            for ax, i in zip(terms, page, strict=True):
                training.term_curves(ax, self.system.inputs[i])
            self._fit.draw(fit, k, epoch)
            curve.plot([epoch] * 2, [curve.get_ylim()[0], errors.max()], lw=1, color=style.INK)
            curve.plot([epoch] * len(errors), errors.to_numpy(), "o", ms=5, color=style.INK)

        self.picture.paint(self._backdrop, overlay, (page, k))
        last, kept, error = len(self._errors), self.model.best_epoch_, errors["training"]
        sentences = [
            tr(
                "<b>Epoch {epoch:,} of {last:,}.</b> The training RMSE is <b>{error:.4g}</b>.",
                epoch=epoch,
                last=last,
                error=error,
            )
        ]
        if (error := errors.get("checking")) is not None:
            sentences.append(tr("The validation RMSE is <b>{error:.4g}</b>.", error=error))
        sentences.append(tr("The model keeps epoch {kept:,}.", kept=kept))
        if self._fit.sampled:
            sentences.append(SAMPLED)
        self.readout.value = join_sentences(sentences)

    def _backdrop(self, fig: style.Figure) -> Any:
        page = self.inputs.value
        grid = fig.add_gridspec(len(page), 3, width_ratios=[1, 1.25, 1])
        terms = [fig.add_subplot(grid[place, 0]) for place in range(len(page))]
        names = style.plain_names(variable.name for variable in self._start.inputs)
        for ax, i in zip(terms, page, strict=True):
            training.term_axes(ax, self._start.inputs[i])
            ax.set_xlabel(names[i])
            training.term_curves(ax, self._start.inputs[i], faint=True)
        fit, curve = fig.add_subplot(grid[:, 1]), fig.add_subplot(grid[:, 2])
        self._fit.frame(fit, self.output.value)
        training.learning_curve(self.model, ax=curve)
        for ax, title in (
            (terms[0], tr("Terms (dotted: at the start)")),
            (fit, tr("Fit")),
            (curve, tr("Error")),
        ):
            ax.set_title(title)
        return *terms, fit, curve
