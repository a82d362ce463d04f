"""Subtractive clustering: choose the most crowded row, lower the potential near it, and repeat."""

import math
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

from fuzzylab._validation import (
    MAX_MAGNITUDE,
    Array,
    Labelled,
    all_or_nothing,
    check_fitted,
    check_integer,
    check_limit,
    check_not_huge,
    check_number,
    is_constant,
    name_of,
    tr,
)
from fuzzylab.clustering._base import CenterClustering
from fuzzylab.clustering._blocks import blocks
from fuzzylab.clustering.checks import MAX_CELLS, check_size
from fuzzylab.clustering.subtractive_steps import (
    Decision,
    judge_candidate,
    pick_candidate,
    potentials,
    potentials_at,
    squared_distances,
    subtract_center,
)

#: The time grows with the square of the number of rows. The memory grows only in proportion.
MAX_ROWS = 200_000
MIN_RADIUS = 1e-12
TOO_MANY_CENTERS = tr("There are more centres than the limit of {limit}. Choose a larger radius.")


class SubtractiveClustering(CenterClustering):
    """Subtractive clustering: choose centres among the rows, and find how many there are.

    Parameters
    ----------
    radius : float or array-like, default 0.5
        How far a cluster reaches, as a fraction of each column's range. Give one number, or one
        for each column. It is usually 0.2 to 0.5. A smaller radius finds more centres.
    bounds : array-like of shape (2, columns), optional
        A row of minima and a row of maxima, to use instead of the data's own range.
    squash : float, default 1.25
        A new centre lowers the potential of the rows within about this many radii.
    accept : float, default 0.5
        A candidate with more than this fraction of the first centre's potential is accepted.
    reject : float, default 0.15
        A candidate with at most this fraction ends the search. Between `reject` and `accept`,
        a candidate is accepted only if it is far from every centre.

    Attributes
    ----------
    cluster_centers_ : ndarray of shape (clusters, columns)
        The centres, in the order in which they were found.
    center_indices_ : ndarray of shape (clusters,)
        The position of each centre among the rows, counted from 0.
    labels_ : ndarray of shape (samples,)
        The nearest centre of each row, counted from 0.
    sigmas_ : ndarray of shape (columns,)
        The width σ = radius × range / √8 of a cluster's Gaussian in each column.
    decisions_ : list of Decision
        The row, potential, ratio, distance, verdict and reason of each candidate.
    names_, columns_ : pandas.Index
        The row and column labels of the data.

    Notes
    -----
    Let dᵢⱼ be the distance between rows i and j, in radii. The potential of row i is

        Pᵢ = Σⱼ exp(−4 d²ᵢⱼ).

    The row with the highest potential P* becomes a centre. Then P* exp(−4 d² / squash²) is
    subtracted from every row, where d is its distance from that centre. Lesson 12 teaches this.

    Examples
    --------
    >>> model = SubtractiveClustering(radius=0.5).fit([[0], [1], [2], [9], [10]])
    >>> model.cluster_centers_.tolist(), model.labels_.tolist()
    ([[1.0], [10.0]], [0, 0, 0, 1, 1])
    >>> model.potential_after(0).round(2)
    array([2.38, 2.7 , 2.38, 1.85, 1.85])
    """

    def __init__(
        self,
        radius: ArrayLike = 0.5,
        bounds: ArrayLike | None = None,
        squash: float = 1.25,
        accept: float = 0.5,
        reject: float = 0.15,
    ) -> None:
        self.radius = radius
        self.bounds = bounds
        self.squash = squash
        self.accept = accept
        self.reject = reject

    @all_or_nothing
    def fit(self, X: ArrayLike, y: None = None, *, max_centers: int = MAX_ROWS) -> Self:
        """Compute the potentials, then pick a centre and subtract it until little is left.

        Parameters
        ----------
        X : array-like of shape (samples, columns)
            The data.
        y : None
            Not used. It is here for scikit-learn's pipelines.
        max_centers : int, optional
            Raise a ValueError as soon as there are more centres than this.

        Returns
        -------
        SubtractiveClustering
            This estimator, fitted.
        """
        squash, accept, reject = self._check_parameters()
        max_centers = check_integer(max_centers, "max_centers")
        data = self._prepare_rows(X)

        # 1. Measure each column in radii: z = (x − mean) / (radius × range)
        Z = self._Z = self._in_radii(data)

        # 2. Potentials: Pᵢ = Σⱼ exp(−4 ‖zᵢ − zⱼ‖²)
        self._potentials = potentials(Z)
        P = self._potentials.copy()
        first_height = float(P[pick_candidate(P)])

        centers: list[int] = []
        self.decisions_: list[Decision] = []
        to_nearest_center = np.full(len(Z), np.inf)  # squared distances
        while True:
            # 3. Pick the row with the highest potential P*. Accept it, skip it, or stop.
            row = pick_candidate(P)
            height = float(P[row])
            ratio, distance = height / first_height, math.sqrt(to_nearest_center[row])
            verdict, reason = judge_candidate(ratio, distance, accept, reject)
            self.decisions_.append(Decision(row, height, ratio, distance, verdict, reason))
            if verdict == "stop":
                break
            if verdict == "accept":
                centers.append(row)
                check_limit(len(centers), max_centers, TOO_MANY_CENTERS)
                # 4. Subtract: Pᵢ ← max(Pᵢ − P* exp(−4 ‖zᵢ − z*‖² / squash²), 0)
                D = squared_distances(Z, Z[row])
                P = subtract_center(P, D, height, squash)
                to_nearest_center = np.minimum(to_nearest_center, D)
            P[row] = 0  # a skipped row is not tried again

        self.center_indices_ = np.array(centers)
        self.cluster_centers_ = data[self.center_indices_]
        self.labels_ = self._nearest_centers(Z)
        self.sigmas_ = self._radii / math.sqrt(8)  # exp(−4x²/r²) = exp(−x²/2σ²) for σ = r/√8
        return self

    def potential_after(self, n_centers: int, X: ArrayLike | None = None) -> Labelled:
        """Compute the potential that is left after the first centres are subtracted.

        Parameters
        ----------
        n_centers : int
            How many centres to subtract. With 0, the result is the starting potential.
        X : array-like of shape (points, columns), optional
            Where to compute it, such as on a grid. The default is at the fitted rows.

        Returns
        -------
        ndarray or Series of shape (points,)
            The potentials. A Series if X is a DataFrame.
        """
        check_fitted(self)
        remaining = check_integer(n_centers, "n_centers", 0, len(self.cluster_centers_))
        if X is None:
            points, P = self._Z, self._potentials.copy()
        else:
            points = self._in_radii(self._new_rows(X))
            P = potentials_at(points, self._Z)
        for decision in self.decisions_:
            if remaining == 0:
                break
            if decision.verdict == "accept":
                D = squared_distances(points, self._Z[decision.row])
                P = subtract_center(P, D, decision.potential, self._squash)
                remaining -= 1
            elif X is None:
                P[decision.row] = 0
        return pd.Series(P, X.index, name="potential") if isinstance(X, pd.DataFrame) else P

    def memberships_at(self, X: ArrayLike) -> Labelled:
        """Compute the membership degrees of any rows: exp(−4d²), scaled to sum to 1.

        Parameters
        ----------
        X : array-like of shape (samples, columns)
            The rows.

        Returns
        -------
        ndarray or DataFrame of shape (samples, clusters)
            A DataFrame if X is one, with the columns "cluster 1", "cluster 2" and so on.
        """
        return self._with_labels(X, self._memberships(self._new_rows(X)))

    def decisions_table(self) -> pd.DataFrame:
        """Give `decisions_` as a table to read or save.

        Returns
        -------
        DataFrame
            One row for each candidate, under its label in the data. If the data had no labels,
            the rows are counted from 1.
        """
        check_fitted(self)
        table = pd.DataFrame(self.decisions_)
        return table.set_index(self._table_rows()[table["row"].to_numpy()]).drop(columns="row")

    def _check_parameters(self) -> tuple[float, float, float]:
        self._squash = check_number(self.squash, "squash", MIN_RADIUS, MAX_MAGNITUDE)
        accept = check_number(self.accept, "accept", 0, 1)
        reject = check_number(self.reject, "reject", 0, 1)
        if reject > accept:
            raise ValueError(
                tr(
                    "reject is {reject:g} and accept is {accept:g}, but reject cannot "
                    "exceed accept. Lower reject, or raise accept.",
                    reject=reject,
                    accept=accept,
                )
            )
        return self._squash, accept, reject

    def _prepare_rows(self, X: ArrayLike) -> Array:
        """Check X, and find each column's mean, and its radius in the units of the data."""
        data = self._training_rows(X, MAX_ROWS)
        columns = np.ascontiguousarray(data.T)
        self._origin = columns.sum(axis=1) / len(data)
        low, high = columns.min(axis=1), columns.max(axis=1)
        if self.bounds is not None:
            low, high = self._checked_bounds(X, is_constant(low, high))
        # A constant column adds nothing to any distance, but its Gaussian still needs a width.
        self._ranges = np.where(is_constant(low, high), 2e-4 * (1 + abs(low)), high - low)
        self._radii = self._checked_radius() * self._ranges
        return data

    def _checked_radius(self) -> Array | float:
        if isinstance(self.radius, int | float):
            return check_number(self.radius, "radius", MIN_RADIUS, MAX_MAGNITUDE)
        radii = self._by_column(self.radius, "radius").ravel()
        given, columns = radii.size, self.n_features_in_
        if given not in (1, columns):
            raise ValueError(
                tr(
                    "radius has {given} entries, but the number of columns is {columns}. "
                    "Give one radius, or one for each column.",
                    given=given,
                    columns=columns,
                )
            )
        check_number(radii.min(), "radius", MIN_RADIUS)
        return radii

    def _checked_bounds(self, X: ArrayLike, constant: NDArray[np.bool_]) -> tuple[Array, Array]:
        bounds = self._by_column(self.bounds, "bounds")
        given, expected = bounds.shape, (2, self.n_features_in_)
        if given == (2,):
            bounds = bounds[:, None]
        if bounds.shape != expected:
            raise ValueError(
                tr(
                    "bounds must be a row of minima and a row of maxima, of shape "
                    "{expected}, but it has shape {given}.",
                    expected=expected,
                    given=given,
                )
            )
        low, high = bounds
        wrong = (high < low) | (is_constant(low, high) & ~constant)
        if wrong.any():
            j = int(wrong.argmax())
            start, end, column = low[j], high[j], name_of(X, 1, j)
            raise ValueError(
                tr(
                    "bounds run from {start:g} to {end:g} in column {column}. Put the "
                    "minima in the first row and larger maxima in the second.",
                    start=start,
                    end=end,
                    column=column,
                )
            )
        return low, high

    def _in_radii(self, X: Array) -> Array:
        """z = (x − mean) / (radius × range), in each column."""
        return check_not_huge((X - self._origin) / self._radii, "X / radius")

    def _in_score_units(self, X: Array) -> Array:
        return (X - self._origin) / self._ranges

    def _memberships(self, X: Array) -> Array:
        check_size(X, MAX_CELLS, len(self.cluster_centers_))
        U = cdist(self._in_radii(X), self._Z[self.center_indices_], "sqeuclidean")
        U -= U.min(axis=1, keepdims=True)  # otherwise a distant row would give 0/0
        U *= -4
        np.exp(U, out=U)
        U /= U.sum(axis=1, keepdims=True)
        return U

    def _labels(self, X: Array) -> NDArray[np.intp]:
        return self._nearest_centers(self._in_radii(X))

    def _nearest_centers(self, Z: Array) -> NDArray[np.intp]:
        centers, labels = self._Z[self.center_indices_], np.empty(len(Z), dtype=np.intp)
        for rows in blocks(len(Z), len(centers)):
            labels[rows] = cdist(Z[rows], centers, "sqeuclidean").argmin(axis=1)
        return labels
