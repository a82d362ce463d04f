"""`fcm` and `subclust`, with the toolbox's argument orders, options and return values."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from fuzzylab._validation import Array, Seed, check_integer, check_numbers, check_option, tr
from fuzzylab.clustering.checks import check_size
from fuzzylab.clustering.cmeans import MAX_ROWS, FuzzyCMeans
from fuzzylab.clustering.cmeans_steps import Iteration
from fuzzylab.clustering.subtractive import SubtractiveClustering
from fuzzylab.clustering.validity import xie_beni
from fuzzylab.matlab._options import read_options
from fuzzylab.matlab.options import FCMOptions, Options, fcmOptions

#: The seed of the random number generator when MATLAB has just started.
MATLAB_SEED = 5489
_DISTANCES = {"euclidean": "euclidean", "mahalanobis": "gustafson_kessel"}


class ToolboxCMeans(FuzzyCMeans):
    """C-means that stops as MATLAB's does: when J falls by less than `tol`."""

    def _has_converged(self, run: list[Iteration]) -> bool:
        before, last = run[-2:]
        # On its own, MATLAB's rule stops with wrong centres when the numbers in the data are
        # small, or while the centres are still speeding up after a random start.
        least = self.tol * min(1, 10 * last.objective)
        if abs(before.objective - last.objective) > least:
            return False
        earlier_move = before.moves_since(run[-3]).max() if len(run) > 2 else 0
        return bool(last.moves_since(before).max() <= earlier_move)

    def _warn_not_converged(self) -> None:
        """Say nothing: in MATLAB, reaching the number of iterations is a normal way to stop."""


def fcm(
    data: ArrayLike,
    cluster_n: int | Options | None = None,
    options: Any = None,
    *,
    random_state: Seed = MATLAB_SEED,
) -> tuple[Array, Array, Array]:
    """Run fuzzy c-means from random membership degrees, as MATLAB's `fcm` does.

    Parameters
    ----------
    data : array-like of shape (samples, columns)
        The data. A flat list is one column.
    cluster_n : int or Options, optional
        The number of clusters, or the result of `fcmOptions`. The default is ``fcmOptions()``.
    options : list of float, optional
        The fuzzifier m (2), the most iterations (100), the least improvement of J (1e-5), and
        whether to print J at each iteration (1). NaN or a missing entry means the default.
    random_state : int, NumPy generator or None, default 5489
        The seed of the start. The default gives the same numbers as a newly started MATLAB.

    Returns
    -------
    center : ndarray of shape (clusters, columns)
        The centres.
    U : ndarray of shape (clusters, samples)
        The membership degrees. This is the transpose of `FuzzyCMeans.memberships_`.
    obj_fcn : ndarray
        The objective J at each iteration.

    Notes
    -----
    The objective is J = Σᵢ Σₖ uᵢₖᵐ ‖xₖ − vᵢ‖². `FuzzyCMeans.fit` shows the steps.
    Lesson 11 teaches this.

    Examples
    --------
    >>> center, U, obj_fcn = fcm([1, 1, 5, 5], 2, [np.nan, np.nan, np.nan, 0])
    >>> U.shape, np.sort(center.ravel()).round(3)
    ((2, 4), array([1., 5.]))
    """
    if cluster_n is None or isinstance(cluster_n, Options):
        if options is not None:
            raise ValueError(tr("A list of options needs a number of clusters before it."))
        model = _best_fcm(data, FCMOptions.check(cluster_n or fcmOptions()), random_state)
    else:
        model = fitted_fcm(data, cluster_n, options, random_state)
    return model.cluster_centers_, model.memberships_.T, model.objective_history_


def subclust(
    X: ArrayLike,
    radii: ArrayLike,
    xBounds: ArrayLike | None = None,
    options: Any = None,
    *,
    DataScale: Any = "auto",
    Options: Any = None,
) -> tuple[Array, Array]:
    """Run subtractive clustering, as MATLAB's `subclust` does.

    Parameters
    ----------
    X : array-like of shape (samples, columns)
        The data. A flat list is one column.
    radii : float or array-like
        The radius, as a fraction of each column's range: one number, or one for each column.
    xBounds : array-like of shape (2, columns), optional
        A row of minima and a row of maxima, to use instead of the data's own range.
    options : list of float, optional
        The squash factor (1.25), the accept ratio (0.5), the reject ratio (0.15), and whether to
        print each centre's potential (0). NaN or a missing entry means the default.
    DataScale, Options : array-like, optional
        The current toolbox's names for `xBounds` and `options`. "auto" is the data's own range.

    Returns
    -------
    C : ndarray of shape (clusters, columns)
        The centres.
    S : ndarray of shape (columns,)
        The width σ = radius × range / √8 of a cluster's Gaussian in each column.

    Notes
    -----
    The potential of row i is Pᵢ = Σⱼ exp(−4 d²ᵢⱼ), with d in radii. `SubtractiveClustering.fit`
    shows the steps. Lesson 12 teaches this.

    Examples
    --------
    >>> C, S = subclust([0, 1, 2, 9, 10], 0.5)
    >>> C.tolist(), S.round(4)
    ([[1.0], [10.0]], array([1.7678]))
    """
    automatic = isinstance(DataScale, str) and check_option(DataScale, ["auto"], "DataScale")
    bounds = xBounds if automatic else DataScale
    model = fitted_subclust(X, radii, bounds, options if Options is None else Options)
    return model.cluster_centers_, model.sigmas_


def fitted_fcm(
    data: ArrayLike, cluster_n: int, options: Any = None, random_state: Seed = MATLAB_SEED
) -> FuzzyCMeans:
    """The fitted estimator behind `fcm`. `options` is an option vector or an option object."""
    init, distance = "random", "euclidean"
    if isinstance(options, Options):
        distance = _DISTANCES[check_option(options.DistanceMetric, _DISTANCES, "DistanceMetric")]
        if np.size(centres := _first_centres(options)):
            init = centres
        names = "Exponent", "MaxNumIteration", "MinImprovement", "Verbose"
        options = [getattr(options, name) for name in names]
    defaults = {"exponent": 2, "iterations": 100, "improvement": 1e-5, "display": 1}
    m, iterations, improvement, display = read_options(options, defaults, "options").values()
    if iterations < 1 or iterations % 1 != 0:
        raise ValueError(
            tr(
                "The number of iterations (second in options, or MaxNumIteration) must be "
                "a whole number of at least 1, but it is {iterations:g}.",
                iterations=iterations,
            )
        )
    if not 0 <= improvement < np.inf:
        raise ValueError(
            tr(
                "The least improvement (third in options, or MinImprovement) must be a "
                "number of at least 0, but it is {improvement:g}.",
                improvement=improvement,
            )
        )
    c = check_integer(cluster_n, "cluster_n")
    model = ToolboxCMeans(
        c, m, int(iterations), improvement, init=init, distance=distance, random_state=random_state
    ).fit(_as_rows(data))
    if display:
        for i, objective in enumerate(model.objective_history_, start=1):
            print(tr("Iteration count = {i}, obj. fcn = {objective:f}", i=i, objective=objective))
    return model


def _best_fcm(data: ArrayLike, options: FCMOptions, random_state: Seed) -> FuzzyCMeans:
    """Of the numbers of clusters that the options allow, the fit with the lowest Xie–Beni index."""
    rows, counts = _as_rows(data), options.NumClusters
    if isinstance(counts, str):
        check_option(counts, ["auto"], "NumClusters")
        if np.size(centres := _first_centres(options)):
            counts = len(centres)
        else:
            check_size(rows, MAX_ROWS)
            distinct = len(np.unique(check_numbers(rows, "data"), axis=0))
            counts = range(2, min(12, max(distinct, 3)))
    counts = [check_integer(c, "NumClusters", 2) for c in np.ravel(counts)]
    if not counts:
        raise ValueError(tr("NumClusters is empty. Give a number of clusters, or 'auto'."))
    models = (fitted_fcm(rows, c, options, random_state) for c in counts)
    return min(models, key=lambda model: xie_beni(rows, model.memberships_, model.cluster_centers_))


def _first_centres(options: Options) -> Any:
    centres = getattr(options, "ClusterCenters", None)
    return [] if centres is None else centres


def fitted_subclust(
    X: ArrayLike, radii: ArrayLike, xBounds: ArrayLike | None = None, options: Any = None
) -> SubtractiveClustering:
    """The fitted estimator behind `subclust`."""
    defaults = {"squash": 1.25, "accept": 0.5, "reject": 0.15, "verbose": 0}
    squash, accept, reject, verbose = read_options(options, defaults, "options").values()
    bounds = xBounds if xBounds is not None and check_numbers(xBounds, "xBounds").size else None
    model = SubtractiveClustering(radii, bounds, squash, accept, reject).fit(_as_rows(X))
    if verbose:
        ratios = [d.ratio for d in model.decisions_ if d.verdict == "accept"]
        for i, ratio in enumerate(ratios, start=1):
            print(tr("Found cluster {i} with potential = {ratio:g}", i=i, ratio=ratio))
    return model


def _as_rows(data: Any) -> Any:
    """A flat list stands for MATLAB's column vector. The estimators check everything else."""
    if isinstance(data, list | tuple | range):
        check_size(data, MAX_ROWS)
        data = check_numbers(data, "data")
    if isinstance(data, pd.Series):
        return data.to_frame()
    return np.asarray(data)[:, None] if getattr(data, "ndim", None) == 1 else data
