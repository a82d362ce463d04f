"""What the two estimators that find centres have in common."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import (
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    ClusterMixin,
    TransformerMixin,
)

from fuzzylab._validation import (
    Array,
    Labelled,
    align,
    check_fitted,
    check_not_huge,
    check_numbers,
    check_samples,
    labels_of,
)
from fuzzylab.clustering.checks import MAX_CELLS, check_size, transposed_hint
from fuzzylab.clustering.validity import xie_beni


class CenterClustering(
    ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator
):
    """Prediction, scoring and labelled tables. A subclass supplies `_memberships`."""

    cluster_centers_: Array
    n_features_in_: int
    _column_labels: pd.Index | None  # set by check_samples

    def transform(self, X: ArrayLike) -> Array:
        """Compute the membership degrees of new rows.

        Parameters
        ----------
        X : array-like of shape (samples, columns)
            The new rows. Labelled columns may come in any order.

        Returns
        -------
        ndarray of shape (samples, clusters)
            The membership degrees. Each row sums to 1.
        """
        return self._memberships(self._new_rows(X))

    def predict(self, X: ArrayLike) -> NDArray[np.intp]:
        """Find the cluster in which each new row has its highest membership degree.

        Parameters
        ----------
        X : array-like of shape (samples, columns)
            The new rows. Labelled columns may come in any order.

        Returns
        -------
        ndarray of shape (samples,)
            The cluster of each row, counted from 0.
        """
        return self._labels(self._new_rows(X))

    def score(self, X: ArrayLike, y: None = None) -> float:
        """Score the clusters on X by minus the Xie–Beni index, so that higher is better.

        Unlike the objective J, this score does not improve just because there are more clusters.

        Parameters
        ----------
        X : array-like of shape (samples, columns)
            The rows to score.
        y : None
            Not used. It is here for scikit-learn's pipelines.

        Returns
        -------
        float
            The score. It is −∞ for a single cluster.
        """
        data = self._new_rows(X)
        if len(self.cluster_centers_) == 1:
            return -np.inf
        centers = self._in_score_units(self.cluster_centers_)
        return -xie_beni(self._in_score_units(data), self._memberships(data), centers)

    def centers_table(self) -> pd.DataFrame:
        """Give `cluster_centers_` as a table to read or save.

        Returns
        -------
        DataFrame of shape (clusters, columns)
            The rows are "cluster 1", "cluster 2" and so on. The columns keep the labels of the
            data. If the data had no labels, they are counted from 1.
        """
        check_fitted(self)
        columns = _labels_or_numbers(self._column_labels, self.n_features_in_, first=1)
        return pd.DataFrame(self.cluster_centers_, self._cluster_names(), columns, copy=True)

    @property
    def names_(self) -> pd.Index:
        """The row labels of the data, or the positions 0, 1, 2, … if it had none."""
        return _labels_or_numbers(self._row_labels, self._n_rows, first=0)

    @property
    def columns_(self) -> pd.Index:
        """The column labels of the data, or the positions 0, 1, 2, … if it had none."""
        return _labels_or_numbers(self._column_labels, self.n_features_in_, first=0)

    def _memberships(self, X: Array) -> Array:
        raise NotImplementedError

    def _labels(self, X: Array) -> NDArray[np.intp]:
        return self._memberships(X).argmax(axis=1)

    def _in_score_units(self, X: Array) -> Array:
        return X

    def _training_rows(self, X: ArrayLike, max_rows: int, n_clusters: int = 1) -> Array:
        check_size(X, max_rows, n_clusters)
        data = check_not_huge(check_samples(self, X, fitting=True))
        if hint := transposed_hint(data):
            warnings.warn(hint, stacklevel=5)  # the line that called fit
        self._row_labels, self._n_rows = labels_of(X), len(data)
        return data

    def _new_rows(self, X: Any) -> Array:
        check_size(X, MAX_CELLS)
        return check_not_huge(check_samples(self, X, fitting=False))

    def _by_column(self, values: Any, name: str) -> Array:
        """Check numbers that are given for each column, and put labelled ones in order."""
        values = align(values, self._column_labels, -1, names=(name, "X"))
        return check_not_huge(check_numbers(values, name), name)

    def _with_labels(self, X: ArrayLike, U: Array) -> Labelled:
        return pd.DataFrame(U, X.index, self._cluster_names()) if isinstance(X, pd.DataFrame) else U

    def _table_rows(self) -> pd.Index:
        return _labels_or_numbers(self._row_labels, self._n_rows, first=1)

    def _cluster_names(self) -> pd.Index:
        # These are words, so that nobody takes the heading 1 for the position 1 in `labels_`.
        return pd.Index([f"cluster {i}" for i in range(1, len(self.cluster_centers_) + 1)])

    @property
    def _n_features_out(self) -> int:
        return len(self.cluster_centers_)


def _labels_or_numbers(labels: pd.Index | None, count: int, first: int) -> pd.Index:
    return pd.RangeIndex(first, first + count) if labels is None else labels
