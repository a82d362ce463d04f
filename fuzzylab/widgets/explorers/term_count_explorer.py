"""Overfitting, as a grid gets more terms."""

from typing import Any

from matplotlib.axes import Axes

from fuzzylab._validation import check_integer, tr
from fuzzylab.learning.anfis import ANFIS
from fuzzylab.widgets.parts import workload
from fuzzylab.widgets.parts.controls import slider
from fuzzylab.widgets.parts.stopping import StoppingExplorer

MOST_TERMS = 15


class TermCountExplorer(StoppingExplorer):
    """Train a grid ANFIS with more or fewer terms per input, and stop it at any epoch.

    Parameters
    ----------
    model : ANFIS
        It gives every other setting, and need not be fitted. The explorer always trains with
        ``regularise=False``, as the textbook does, so that overfitting can be seen.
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
    With m terms for each of n inputs there are mⁿ rules. The slider ends at the largest grid that
    trains in about a second. Lesson 10 teaches this.

    Examples
    --------
    >>> import numpy as np
    >>> x = np.linspace(0, 3, 30)[:, None]
    >>> y = np.sin(x[:, 0])
    >>> explorer = TermCountExplorer(ANFIS(3, epochs=5), x[::2], y[::2], (x[1::2], y[1::2]))
    >>> len(explorer.model.system_.rules)
    3
    """

    def __init__(self, model: ANFIS, X: Any, y: Any, checking: Any) -> None:
        super().__init__(tr("Error and fit by number of terms and epochs"), model, X, y, checking)
        if model.initial is not None:
            raise ValueError(
                tr("This explorer makes its own grids. Leave out the model's `initial`.")
            )
        first = check_integer(model.n_terms, "model.n_terms")
        self._options(first)
        most = max([first, *(count for count in range(1, MOST_TERMS + 1) if self._is_quick(count))])
        self.terms = slider(tr("terms per input"), first, 1, most, width=320)
        self.begin(self.terms)

    def _is_quick(self, count: int) -> bool:
        try:
            return bool(self._options(count))
        except ValueError:
            return False

    def _options(self, size: int) -> dict[str, Any]:
        remedy = tr("Use fewer terms, inputs or epochs.")
        workload.check_rules(size ** self._rows.shape[1], self._rows, remedy, self._epochs)
        return {"n_terms": size}

    def _error_limits(self) -> tuple[float, float]:
        return 1e-5 * self._spread, 3 * self._spread

    def _error_axis(self, ax: Axes) -> None:
        ax.set_yscale("log")
        ax.yaxis.set_major_formatter("{x:g}")
