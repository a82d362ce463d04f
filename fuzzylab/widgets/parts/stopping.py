"""What the explorers of overfitting share: sliders for the size and the last epoch."""

import time
from typing import Any

import ipywidgets as w
from matplotlib.axes import Axes
from sklearn.base import clone

from fuzzylab._validation import Array, check_integer, join_sentences, tr
from fuzzylab.learning.anfis import ANFIS
from fuzzylab.learning.examples import checking_pair, examples
from fuzzylab.plots import style
from fuzzylab.plots.training import Fit
from fuzzylab.widgets.parts import workload
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import row, set_last, slider
from fuzzylab.widgets.parts.refitting import check_width, remembered
from fuzzylab.widgets.parts.wording import SAMPLED, rounded, size_in_words

MOST_EPOCHS = 1_000
#: Once a fit has taken this many seconds, its slider acts only when it is let go.
SLOW = 0.15


class StoppingExplorer(Explorer):
    """A subclass makes the slider that sizes the model, and calls `begin`."""

    def __init__(self, alt: str, model: ANFIS, X: Any, y: Any, checking: Any) -> None:
        super().__init__(alt, (9.4, 3.5))
        if not isinstance(model, ANFIS):
            kind = type(model).__name__
            raise ValueError(
                tr("model must be an fl.ANFIS(...), but it is of type {kind}.", kind=kind)
            )
        self._rows, self._targets, *_ = examples(X, y)
        held_out, *_ = examples(*checking_pair(checking), ("checking[0]", "checking[1]"))
        check_width(self._rows)
        workload.check_rows(len(self._rows), "X")
        workload.check_rows(len(held_out), "checking[0]")
        if (count := self._targets.shape[1]) > 1:
            raise ValueError(
                tr("y has {count} columns, but this explorer draws one. Choose one.", count=count)
            )
        self._epochs = check_integer(model.epochs, "model.epochs", 2, MOST_EPOCHS)
        # Regularisation would hide the overfitting that these explorers are meant to show.
        self._template = clone(model).set_params(regularise=False, progress=False)
        self._data = X, y, checking
        self._spread = float(self._targets.std()) or 1.0

    def begin(self, size: w.Widget) -> None:
        """Lay out the controls around `size`, and draw."""
        self._size, self._trained = size, remembered(self._train)
        self.epoch = slider(tr("stop at epoch"), self._epochs, 1, self._epochs, width=380)
        self.best = w.Button(
            description=tr("Best epoch"), tooltip=tr("Go to the lowest validation error")
        )
        self.best.on_click(self._go_to_best)
        self.assemble([row(size, self.epoch, self.best)], watch=[size, self.epoch])

    def draw(self) -> None:
        self.model: Any = None
        fit, errors, size = self._trained(self._size.value)
        self.model = fit.model
        set_last(self.epoch, len(errors))  # a run that met its goal has ended early
        epoch, best = self.epoch.value, self.model.best_epoch_

        def overlay(axes: Any) -> None:
            for curve, colour in zip(errors.T, (style.BLUE, style.ORANGE), strict=True):
                axes[0].plot(range(1, len(curve) + 1), curve, color=colour, lw=1, alpha=0.35)
                axes[0].plot(range(1, epoch + 1), curve[:epoch], color=colour)
            axes[0].plot(best, errors[best - 1, 1], "*", ms=11, color=style.GREEN)
            axes[0].plot([epoch] * 2, errors[epoch - 1], "o", ms=5, color=style.INK)
            fit.draw(axes[1], 0, epoch)

        self.picture.paint(lambda fig: self._backdrop(fig, fit), overlay, self._error_limits())
        training, validation = map(rounded, errors[epoch - 1])
        lowest, n_rows = rounded(errors[best - 1, 1]), len(self._rows)
        sentences = [
            tr("<b>{size}</b> There are {n_rows:,} training rows.<br>", size=size, n_rows=n_rows),
            tr(
                "At epoch {epoch:,}, the training RMSE is <b>{training}</b> and the "
                "validation RMSE is <b>{validation}</b>.",
                epoch=epoch,
                training=training,
                validation=validation,
            ),
            tr(
                "The validation RMSE is lowest, {lowest}, at epoch {best:,}.",
                lowest=lowest,
                best=best,
            ),
        ]
        low, high = self.picture.figure.axes[0].get_ylim()
        if errors.max() > high or errors.min() < low:
            sentences.append(tr("Part of a curve lies outside the plot."))
        if fit.sampled:
            sentences.append(SAMPLED)
        self.readout.value = join_sentences(sentences)

    def _go_to_best(self, _: w.Button) -> None:
        if self.model is not None:
            self.epoch.value = self.model.best_epoch_

    def _options(self, size: Any) -> dict[str, Any]:
        """The arguments of `ANFIS` for this position of the slider, if they are quick to train."""
        raise NotImplementedError

    def _error_limits(self) -> tuple[float, float]:
        """The ends of the vertical axis. The axes are drawn again only when these change."""
        raise NotImplementedError

    def _error_axis(self, ax: Axes) -> None:
        """Set the scale of the vertical axis, and add any lines for comparison."""
        raise NotImplementedError

    def _train(self, size: Any) -> tuple[Fit, Array, str]:
        began = time.monotonic()
        model = clone(self._template).set_params(**self._options(size))
        model.fit(*self._data)
        if time.monotonic() - began > SLOW:
            self._size.continuous_update = False
        errors = model.history_[["training", "checking"]].to_numpy()
        return Fit(model, *self._data), errors, size_in_words(model.system_)

    def _backdrop(self, fig: style.Figure, fit: Fit) -> Any:
        left, right = fig.subplots(1, 2)
        left.plot([], [], color=style.BLUE, label=tr("training"))
        left.plot([], [], color=style.ORANGE, label=tr("validation"))
        left.plot([], [], "*", ms=11, color=style.GREEN, label=tr("lowest"))
        left.set(xlabel=tr("epoch"), ylabel="RMSE", xlim=(0, 1.03 * self._epochs))
        self._error_axis(left)
        left.set_ylim(self._error_limits())
        look = {"ncols": 4, "handlelength": 1.2, "columnspacing": 1, "borderaxespad": 0}
        left.legend(loc="lower center", bbox_to_anchor=(0.5, 1), **look)
        fit.frame(right, 0)
        right.set_title(tr("Fit when stopped"))
        return left, right
