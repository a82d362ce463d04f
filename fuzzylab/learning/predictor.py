"""What every fitted Sugeno model does as a scikit-learn regressor: predict and score."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
from sklearn.metrics import r2_score

from fuzzylab._validation import (
    Array,
    align,
    check_examples,
    check_fitted,
    check_not_huge,
    check_not_tiny,
    check_numbers,
    check_samples,
    labels_of,
    tr,
)
from fuzzylab.inference.rows import warn_no_rule_fires, warn_out_of_range
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable
from fuzzylab.learning.examples import (
    Examples,
    named_examples,
)

#: New rows often lie a little outside the training range. Beyond this fraction of it, we warn.
FAR = 0.25


class SugenoPredictor(MultiOutputMixin, RegressorMixin, BaseEstimator):
    """A regressor whose fitted model, `system_`, is a fuzzy system."""

    def predict(self, X: ArrayLike) -> Array:
        """The outputs of the fitted model.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_inputs)
            The inputs. Labelled columns may be in any order.

        Returns
        -------
        ndarray of shape (n_samples,) or (n_samples, n_outputs)
            It is flat if y was flat.
        """
        check_fitted(self)
        return self._predict(self.system_, X)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """R² of the predictions: 1 is perfect, and 0 is no better than the mean of y.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_inputs)
            The inputs.
        y : array-like of shape (n_samples,) or (n_samples, n_outputs)
            The targets. Labelled rows and columns may be in any order.
        sample_weight : array-like of shape (n_samples,), optional
            The weight of each sample.

        Returns
        -------
        float
            1 − Σ(t − y)² / Σ(t − mean t)², averaged over the outputs.
        """
        predicted, samples = self.predict(X), labels_of(X)
        y = align(y, self._output_labels, 1, names=("y", "fit(y)"))
        y = align(y, samples, names=("y", "X"))
        weights = align(sample_weight, samples, names=("sample_weight", "X"))
        targets = check_numbers(y, "y")
        if targets.size != predicted.size or targets.shape[:1] != predicted.shape[:1]:
            raise ValueError(
                tr(
                    "y has shape {given}, but the predictions have shape {needed}. Give one "
                    "target for each row of X and each output.",
                    given=targets.shape,
                    needed=predicted.shape,
                )
            )
        return float(r2_score(targets, predicted, sample_weight=weights))

    def _predict(self, system: FuzzySystem, X: ArrayLike) -> Array:
        rows = check_samples(self, X, fitting=False)
        warn_if_far(X, rows, system.inputs)
        Y = np.reshape(system.evaluate(rows, warn=False), (len(rows), -1))
        if np.isnan(Y).any():
            warn_no_rule_fires(X, Y, system.outputs)
        return Y[:, 0] if self._flat else Y

    def _check_examples(self, X: Any, y: Any) -> Examples:
        """Check X and y for fitting, and remember their labels."""
        rows, targets = check_examples(self, X, y)
        self._flat, self._output_labels = targets.ndim == 1, labels_of(y, 1)
        targets = check_not_tiny(check_not_huge(targets.reshape(len(rows), -1), "y"), "y")
        return named_examples(X, y, check_not_huge(rows), targets)


def warn_if_far(X: Any, rows: Array, inputs: Sequence[Variable]) -> None:
    """Warn of inputs far outside the range of the training data."""
    low, high = np.transpose([variable.range for variable in inputs])
    margin = FAR * (high - low)
    far = (rows < low - margin) | (rows > high + margin)
    if far.any():
        # Name a value that is far outside, and not the first one that is just outside.
        warn_out_of_range(X, np.where(far, rows, rows.clip(low, high)), inputs, stacklevel=5)
