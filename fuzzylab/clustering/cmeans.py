"""Fuzzy c-means, with the Euclidean or the Gustafson–Kessel distance."""

import warnings
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from fuzzylab._validation import (
    MAX_MAGNITUDE,
    Array,
    Labelled,
    Seed,
    align,
    all_or_nothing,
    check_fitted,
    check_integer,
    check_number,
    check_numbers,
    check_option,
    check_random_state,
    join_sentences,
    labels_of,
    tr,
)
from fuzzylab.clustering._base import CenterClustering
from fuzzylab.clustering.checks import check_distinct, check_partition, check_size
from fuzzylab.clustering.cmeans_steps import (
    Iteration,
    centers_have_stopped,
    count_distinct_centers,
    distances_and_costs,
    memberships_around,
    random_memberships,
    spread_out_centers,
    update_centers,
    update_memberships,
    weights,
)
from fuzzylab.clustering.distances import DISTANCES, Distance

MAX_ROWS = 10_000_000
MAX_CLUSTERS = 1_000
MAX_M = 100


class FuzzyCMeans(CenterClustering):
    """Fuzzy c-means: give each row a membership degree in each of c clusters.

    Parameters
    ----------
    n_clusters : int, default 3
        The number of clusters, c.
    m : float, default 2
        The fuzzifier, above 1. Near 1 the clusters are crisp. A larger m makes them fuzzier.
    max_iter : int, default 1000
        The most iterations in one run. There is a warning if they are not enough.
    tol : float, default 1e-5
        Stop when no centre moves by more than this fraction of its cluster's radius.
        With 0, exactly `max_iter` iterations are run, and there is no warning about them.
    n_init : int, default 1
        The number of runs, each from a new start. The run with the lowest J is kept.
    init : {"k-means++", "random"} or array-like, default "k-means++"
        The start: centres that are spread over the data, random membership degrees, or your own
        table of centres (clusters × columns) or of membership degrees (samples × clusters).
    distance : {"euclidean", "gustafson_kessel"}, default "euclidean"
        Euclidean clusters are round. Gustafson–Kessel gives each cluster its own ellipsoid.
    random_state : int, NumPy generator or None, default 0
        The seed of the start. None gives a new start every time.

    Attributes
    ----------
    cluster_centers_ : ndarray of shape (clusters, columns)
        The centres.
    memberships_ : ndarray of shape (samples, clusters)
        The membership degrees. Each row sums to 1.
    labels_ : ndarray of shape (samples,)
        The cluster in which each row has its highest degree, counted from 0.
    objective_ : float
        The last value of J.
    n_iter_ : int
        The number of iterations.
    converged_ : bool
        Whether the centres stopped moving, as `tol` defines it.
    covariances_ : ndarray of shape (clusters, columns, columns), or None
        The fuzzy covariances of the Gustafson–Kessel distance.
    center_history_, objective_history_, covariance_history_ : ndarray
        The centres, J and the covariances of every iteration.
    names_, columns_ : pandas.Index
        The row and column labels of the data.

    Notes
    -----
    The method looks for centres vᵢ and membership degrees uᵢₖ that make the objective

        J = Σᵢ Σₖ uᵢₖᵐ d²ᵢₖ,   with Σᵢ uᵢₖ = 1 for every row k,

    as small as possible. Here dᵢₖ is the distance from centre i to row k. `fit` gives the
    equations. Lesson 11 teaches this.

    Examples
    --------
    >>> model = FuzzyCMeans(n_clusters=2, init=[[1], [4]]).fit([[0], [0], [5], [5]])
    >>> model.labels_.tolist()
    [0, 0, 1, 1]
    >>> model.memberships_at([[1.0]]).round(3)
    array([[0.941, 0.059]])
    """

    def __init__(
        self,
        n_clusters: int = 3,
        m: float = 2.0,
        max_iter: int = 1000,
        tol: float = 1e-5,
        n_init: int = 1,
        init: str | ArrayLike = "k-means++",
        distance: str = "euclidean",
        random_state: Seed = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.m = m
        self.max_iter = max_iter
        self.tol = tol
        self.n_init = n_init
        self.init = init
        self.distance = distance
        self.random_state = random_state

    @all_or_nothing
    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Update the centres and the membership degrees in turn, until the centres stop moving.

        Parameters
        ----------
        X : array-like of shape (samples, columns)
            The data. The columns are not rescaled.
        y : None
            Not used. It is here for scikit-learn's pipelines.

        Returns
        -------
        FuzzyCMeans
            This estimator, fitted.

        Notes
        -----
        The index i (or j) counts the clusters, and k counts the rows. The distance is one of:

        - Euclidean: d²ᵢₖ = ‖xₖ − vᵢ‖².
        - Gustafson–Kessel, for p columns: d²ᵢₖ = (xₖ − vᵢ)ᵀ det(Fᵢ)^(1/p) Fᵢ⁻¹ (xₖ − vᵢ),
          with the fuzzy covariance Fᵢ = Σₖ uᵢₖᵐ (xₖ − vᵢ)(xₖ − vᵢ)ᵀ / Σₖ uᵢₖᵐ.
        """
        c, m, max_iter, tol = self._check_parameters()
        distance = self._prepare_distance(X, c)

        best: list[Iteration] = []
        for U in self._starting_memberships(X, distance, c):  # U is clusters × samples
            run: list[Iteration] = []
            for _ in range(max_iter):
                # 1. Centres: vᵢ = Σₖ uᵢₖᵐ xₖ / Σₖ uᵢₖᵐ
                W = weights(U, m)
                V, sizes = update_centers(distance.X, W, m)

                # 2. Squared distances d²ᵢₖ, and each cluster's part of J = Σᵢ Σₖ uᵢₖᵐ d²ᵢₖ
                F = distance.covariances(V, W)
                D, costs = distances_and_costs(distance, V, F, W)
                run.append(Iteration(V, F, sizes, costs))

                # 3. Membership degrees: uᵢₖ = 1 / Σⱼ (d²ᵢₖ / d²ⱼₖ)^(1/(m − 1))
                U = update_memberships(D, m)

                # 4. Stop when every centre has moved by at most tol × its cluster's radius
                converged = tol > 0 and len(run) > 1 and self._has_converged(run)
                if converged:
                    break
            if not best or run[-1].objective < best[-1].objective:
                best, best_U, self.converged_ = run, U, converged

        self._store_results(best, best_U)
        self._warn_if_merged()
        if tol > 0 and not self.converged_:
            self._warn_not_converged()
        return self

    def memberships_at(self, X: ArrayLike, iteration: int = -1) -> Labelled:
        """Compute the membership degrees of any rows, such as new samples or a grid.

        Parameters
        ----------
        X : array-like of shape (samples, columns)
            The rows.
        iteration : int, default -1
            Use the centres `center_history_[iteration]`. The default is the last iteration.

        Returns
        -------
        ndarray or DataFrame of shape (samples, clusters)
            A DataFrame if X is one, with the columns "cluster 1", "cluster 2" and so on.
        """
        data = self._new_rows(X)
        iteration = check_integer(iteration, "iteration", -self.n_iter_, self.n_iter_ - 1)
        return self._with_labels(X, self._memberships(data, iteration))

    def memberships_table(self) -> pd.DataFrame:
        """Give `memberships_` as a table to read or save.

        Returns
        -------
        DataFrame of shape (samples, clusters)
            The columns are "cluster 1", "cluster 2" and so on. The rows keep the labels of the
            data. If the data had no labels, they are counted from 1.
        """
        check_fitted(self)
        return pd.DataFrame(self.memberships_, self._table_rows(), self._cluster_names(), copy=True)

    def _check_parameters(self) -> tuple[int, float, int, float]:
        c = check_integer(self.n_clusters, "n_clusters", 1, MAX_CLUSTERS)
        self._m = check_number(self.m, "m", 1, MAX_M, strict=True)
        self._distance_type = DISTANCES[check_option(self.distance, DISTANCES, "distance")]
        max_iter = check_integer(self.max_iter, "max_iter")
        return c, self._m, max_iter, check_number(self.tol, "tol", 0)

    def _prepare_distance(self, X: ArrayLike, c: int) -> Distance:
        """Check X, and return the chosen distance for its rows."""
        data = self._training_rows(X, MAX_ROWS, c)
        check_distinct(data, c)
        # Rows are measured from their mean, so that data far from 0 lose no digits.
        self._origin = np.einsum("kj->j", data) / len(data)
        self._units = self._distance_type.column_units(X, data, c)
        rows = self._centered(data)
        if c > 1 and max(rows.max(), -rows.min()) < 1 / MAX_MAGNITUDE:
            raise ValueError(
                tr(
                    "The values in X are too close together to compute distances. Multiply "
                    "them by a constant."
                )
            )
        return self._distance_type(rows)

    def _centered(self, X: Array) -> Array:
        rows = np.subtract(X, self._origin, order="F")
        rows /= self._units
        return rows

    def _starting_memberships(self, X: ArrayLike, distance: Distance, c: int) -> Iterator[Array]:
        """The first U of each run, as clusters × samples."""
        n_init = check_integer(self.n_init, "n_init")
        if not isinstance(self.init, str):
            yield self._given_memberships(X, distance, c)
            return
        init = check_option(self.init, ("k-means++", "random"), "init")
        random = check_random_state(self.random_state)
        for _ in range(n_init):
            if init == "random":
                yield random_memberships(len(distance.X), c, random)
            else:
                V = spread_out_centers(distance.X, c, random)
                yield memberships_around(V, distance, self._m)

    def _given_memberships(self, X: ArrayLike, distance: Distance, c: int) -> Array:
        """The first U, from the user's table of centres or of membership degrees."""
        n, p = distance.X.shape
        shape = check_numbers(self.init, "init").shape
        if shape == (c, p):
            V = self._centered(self._by_column(self.init, "init"))
            return memberships_around(_check_all_different(V), distance, self._m)
        if shape == (n, c):
            U = check_partition(align(self.init, labels_of(X), names=("init", "X")), "init")
            return _check_all_different(U.T.copy())
        raise ValueError(
            tr(
                "init has shape {shape}. Give centres of shape ({c}, {p}), or membership "
                "degrees of shape ({n}, {c}).",
                shape=shape,
                c=c,
                p=p,
                n=n,
            )
        )

    def _has_converged(self, run: list[Iteration]) -> bool:
        """Whether ‖vᵢ(last) − vᵢ(before)‖ ≤ tol · √(Σₖ uᵢₖᵐ d²ᵢₖ / Σₖ uᵢₖᵐ) for every cluster i."""
        return centers_have_stopped(run[-2], run[-1], self.tol)

    def _store_results(self, run: list[Iteration], U: Array) -> None:
        """Set the fitted attributes, in the units of the data."""
        self._run, self.n_iter_ = run, len(run)
        centers, covariances, _, costs = zip(*run, strict=True)
        # The loop ran on centred data. Only Gustafson–Kessel, which ignores units, scaled them.
        self.center_history_ = self._origin + self._units * np.array(centers)
        self.cluster_centers_ = self.center_history_[-1].copy()
        self.objective_history_ = np.array(costs).sum(axis=1)
        self.objective_ = float(self.objective_history_[-1])
        self.covariance_history_: Any = None
        self.covariances_: Any = None
        if covariances[-1] is not None:
            self.covariance_history_ = np.array(covariances)
            self.covariance_history_ *= np.outer(self._units, self._units)
            self.covariances_ = self.covariance_history_[-1].copy()
        self.memberships_ = np.ascontiguousarray(U.T)
        self.labels_ = self.memberships_.argmax(axis=1)

    def _memberships(self, X: Array, iteration: int = -1) -> Array:
        check_size(X, MAX_ROWS, len(self.cluster_centers_))
        V, F, _, _ = self._run[iteration]
        D = self._distance_type(self._centered(X)).squared(V, F)
        return update_memberships(D, self._m).T

    def _warn_if_merged(self) -> None:
        c, distinct = len(self.cluster_centers_), count_distinct_centers(self._run[-1])
        if distinct == c:
            return
        m, smaller = self._m, 1 + (self._m - 1) / 5
        message = tr(
            "Centres have merged: only {distinct} of {c} are distinct. This is common "
            "with many columns. Try a smaller m than {m:g}, such as {smaller:g}, fewer "
            "clusters or another start.",
            distinct=distinct,
            c=c,
            m=m,
            smaller=smaller,
        )
        if self.n_iter_ == 1 or not centers_have_stopped(self._run[-2], self._run[-1], 1e-5):
            hint = tr("The centres were still moving, so more iterations may also help.")
            message = join_sentences([message, hint])
        warnings.warn(message, ConvergenceWarning, stacklevel=4)

    def _warn_not_converged(self) -> None:
        c, max_iter = len(self.cluster_centers_), self.n_iter_
        warnings.warn(
            tr(
                "Fuzzy c-means with n_clusters={c} has not converged: the centres were "
                "still moving at max_iter={max_iter}. Raise max_iter, or try fewer "
                "clusters.",
                c=c,
                max_iter=max_iter,
            ),
            ConvergenceWarning,
            stacklevel=4,
        )


def _check_all_different(clusters: Array) -> Array:
    if len({cluster.tobytes() for cluster in clusters}) < len(clusters):
        raise ValueError(
            tr(
                "init gives two clusters the same start, so they would stay equal. Change "
                "one of them."
            )
        )
    return clusters
