"""Overfitting, as smaller clusters give more rules."""

import functools
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from sklearn.base import clone
from sklearn.linear_model import LinearRegression

from fuzzylab._validation import check_number, tr
from fuzzylab.clustering.subtractive import SubtractiveClustering
from fuzzylab.learning.anfis import ANFIS
from fuzzylab.learning.estimator import matched_examples
from fuzzylab.plots import style
from fuzzylab.widgets.parts import workload
from fuzzylab.widgets.parts.controls import stops
from fuzzylab.widgets.parts.stopping import StoppingExplorer


class OverfittingExplorer(StoppingExplorer):
    """Train an ANFIS from subtractive clusters of any radius, and stop it at any epoch.

    Parameters
    ----------
    model : ANFIS
        It gives every other setting, and need not be fitted. The slider starts at the radius of its
        `initial`, or else at 0.5. The explorer always trains with ``regularise=False``, as the
        textbook does, so that overfitting can be seen.
    X : array-like or DataFrame of shape (n_samples, n_inputs)
        The training inputs, with up to 10,000 rows.
    y : array-like or Series of shape (n_samples,)
        The training targets.
    checking : (X, y)
        The validation data. MATLAB calls it checking data.

    Attributes
    ----------
    model : ANFIS or None
        The fitted model on show. It is None while the settings are refused.

    Notes
    -----
    A smaller radius gives more rules. The dotted line is the validation RMSE of linear regression,
    which a useful model must beat. Lesson 13 teaches this.

    Examples
    --------
    >>> import numpy as np
    >>> x = np.linspace(0, 3, 30)[:, None]
    >>> y = np.sin(x[:, 0])
    >>> explorer = OverfittingExplorer(ANFIS(epochs=5), x[::2], y[::2], (x[1::2], y[1::2]))
    >>> explorer.model.initial.radius
    0.5
    """

    def __init__(self, model: ANFIS, X: Any, y: Any, checking: Any) -> None:
        super().__init__(tr("Error and fit by cluster radius and epochs"), model, X, y, checking)
        self._clusterer = SubtractiveClustering() if model.initial is None else model.initial
        if not isinstance(self._clusterer, SubtractiveClustering):
            kind = type(model.initial).__name__
            raise ValueError(
                tr(
                    "The model's `initial` is of type {kind}. Make it an "
                    "fl.SubtractiveClustering(...), or leave it out.",
                    kind=kind,
                )
            )
        first = check_number(self._clusterer.radius, "model.initial.radius", 0, strict=True)
        self.radius = stops(tr("radius"), first, [k / 20 for k in range(4, 21)])
        self.begin(self.radius)

    def _options(self, size: float) -> dict[str, Any]:
        clusterer = clone(self._clusterer).set_params(radius=size)
        workload.check_radius(clusterer, self._rows, self._targets, self._epochs)
        return {"initial": clusterer}

    @functools.cached_property
    def _linear_error(self) -> float:
        rows, targets = matched_examples(self.model, *self._data[2])
        errors = LinearRegression().fit(self._rows, self._targets).predict(rows) - targets
        return float(np.sqrt(np.mean(errors**2)))

    def _error_limits(self) -> tuple[float, float]:
        """A close view if both curves stay near the linear model's error, and else a wide view."""
        errors, linear = (
            self.model.history_[["training", "checking"]].to_numpy(),
            self._linear_error,
        )
        if 0.45 * linear < errors.min() and errors.max() < 1.15 * linear:
            return 0.45 * linear, 1.15 * linear
        return -0.01 * self._spread, max(3 * linear, 0.1 * self._spread)

    def _error_axis(self, ax: Axes) -> None:
        label = tr("linear regression")
        ax.axhline(self._linear_error, ls=":", lw=1.3, color=style.INK, label=label)
