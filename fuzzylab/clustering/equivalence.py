"""Clustering by a fuzzy equivalence relation: scale, compare, close, cut."""

import warnings
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import fdtri
from sklearn.base import BaseEstimator, ClusterMixin

from fuzzylab._validation import (
    NOISE,
    Array,
    Labelled,
    all_or_nothing,
    check_fitted,
    check_integer,
    check_level,
    check_number,
    check_option,
    check_samples,
    display_labels,
    is_constant,
    tr,
    with_labels_of,
)
from fuzzylab.clustering.checks import transposed_hint
from fuzzylab.clustering.levels import LevelTable, count_decimals, format_levels
from fuzzylab.clustering.partition import Partition
from fuzzylab.relations import algebra, checks, tree
from fuzzylab.relations.scaling import scale
from fuzzylab.relations.similarity import OVERLAPS, SIMILARITIES, RowSimilarity, similarity

#: If every link is this close to 1, rounding noise may hide the differences between the levels.
ALMOST_ONE = 1 - 1e-7


class EquivalenceClustering(ClusterMixin, BaseEstimator):
    """Group rows by the λ-cuts of the transitive closure of their similarity.

    Parameters
    ----------
    scaling : str, default "max"
        A method of `fl.scale`.
    similarity : str or function, default "max_min"
        A method of `fl.similarity`, or a function of two rows. "normal_closeness" is normally used
        with scaling="none". With "precomputed", X is the similarity matrix and is not scaled.
    level : float, optional
        The λ at which to cut for `labels_`.
    n_clusters : int, optional
        Cut at the highest level that has at most this many classes. Do not give `level` as well.

    Attributes
    ----------
    scaled_, similarity_, closure_ : ndarray, or DataFrame if X was one
        The scaled data, the similarity matrix R, and its transitive closure t(R).
    levels_ : ndarray
        The distinct values of the closure, from 1 downwards.
    n_classes_ : ndarray
        The number of classes at each level.
    level_ : float
        The chosen level.
    labels_ : ndarray of shape (samples,)
        The class of each row at the chosen level, counted from 0.
    names_ : pandas.Index
        The row labels of the data, or the positions 0, 1, 2, … if it had none.
    order_ : ndarray of shape (samples,)
        An order of the rows in which the rows of every class stand together.
    links_ : ndarray of shape (samples − 1,)
        The level at which each row in that order joins the next row.

    Notes
    -----
    The transitive closure t(R) = R ∨ R² ∨ R³ ∨ … is a fuzzy equivalence relation. At the level λ,
    rows i and j are in the same class if t(R)ᵢⱼ ≥ λ. Lessons 03 and 04 teach this.

    If you give neither `level` nor `n_clusters`, the cuts with at most 2√n classes are compared,
    and the one with the highest F / critical F is chosen (see `summary`). If none of them has an F,
    the last cut before all rows merge is chosen.

    Examples
    --------
    >>> model = EquivalenceClustering().fit([[10, 9], [9, 10], [2, 1]])
    >>> model.levels_.round(2)
    array([1.  , 0.9 , 0.16])
    >>> model.labels_at(0.8)
    array([0, 0, 1])
    """

    n_features_in_: int

    def __init__(
        self,
        scaling: str = "max",
        similarity: str | RowSimilarity = "max_min",
        *,
        level: float | None = None,
        n_clusters: int | None = None,
    ) -> None:
        self.scaling = scaling
        self.similarity = similarity
        self.level = level
        self.n_clusters = n_clusters

    @all_or_nothing
    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Find the classes at every level.

        Parameters
        ----------
        X : array-like of shape (samples, columns)
            The data. Each row is one object.
        y : None
            Not used. It is here for scikit-learn's pipelines.

        Returns
        -------
        EquivalenceClustering
            This estimator, fitted.
        """
        X = self._check_input(X)

        # 1. Scale the columns, and compare every pair of rows: the similarity matrix R
        if self.similarity == "precomputed":
            self.scaled_, R = None, _checked_similarity(X)
        else:
            self.scaled_ = scale(X, self.scaling)
            self._check_scaling_suits_similarity()
            R = similarity(self.scaled_, self.similarity)
        self.similarity_ = R

        # 2. The transitive closure: t(R)ᵢⱼ is the weakest link between i and j in the maximum
        #    spanning tree of R. This equals R ∨ R² ∨ R³ ∨ …, and is much faster to compute.
        self.order_, self.links_ = tree.grow_tree(np.asarray(R))
        self._check_rows_can_be_told_apart()
        self.closure_ = with_labels_of(R, tree.weakest_links(self.order_, self.links_))

        # 3. Cut: each link below λ separates two classes
        self.levels_ = algebra.levels(np.append(self.links_, 1))
        self.n_classes_ = 1 + np.searchsorted(np.sort(self.links_), self.levels_ - NOISE)
        self.level_ = self._chosen_level()
        self.labels_ = self.labels_at(self.level_)
        self.names_ = X.index if isinstance(X, pd.DataFrame) else pd.RangeIndex(len(self.order_))
        return self

    def labels_at(self, level: float) -> NDArray[np.intp]:
        """Find the class of each row in the cut at a level.

        Parameters
        ----------
        level : float
            The level λ, from 0 to 1.

        Returns
        -------
        ndarray of shape (samples,)
            The classes, counted from 0 in the order of their first rows.
        """
        check_fitted(self)
        broken = algebra.lambda_cut(self.links_, level) == 0
        classes = np.empty_like(self.order_)
        classes[self.order_] = np.append(0, np.cumsum(broken))
        return pd.factorize(classes)[0]

    def classes_at(self, level: float) -> Partition:
        """List the classes in the cut at a level.

        Parameters
        ----------
        level : float
            The level λ, from 0 to 1.

        Returns
        -------
        Partition
            A list of classes that prints as sets. Each class is a list of entries of `names_`.

        Examples
        --------
        >>> EquivalenceClustering().fit([[10, 9], [9, 10], [2, 1]]).classes_at(0.8)
        {0, 1} {2}
        """
        level = check_level(level)
        labels = self.labels_at(level)
        classes = Partition([] for _ in range(labels.max() + 1))
        for name, label in zip(self.names_, labels, strict=True):
            classes[label].append(name)
        classes.note = self._note_on_rounding(level)
        classes.unnamed = display_labels(self.names_) is not self.names_
        return classes

    def level_for(self, n_clusters: int) -> float:
        """Find the highest level that has at most a given number of classes.

        Parameters
        ----------
        n_clusters : int
            The number of classes. If several merge at one level, no cut may have exactly this many.

        Returns
        -------
        float
            An entry of `levels_`.
        """
        check_fitted(self)
        wanted = check_integer(n_clusters, "n_clusters", 1, len(self.order_))
        return float(self.levels_[np.argmax(self.n_classes_ <= wanted)])

    def summary(self, alpha: float = 0.05) -> pd.DataFrame:
        """List every level with its number of classes and its F statistic.

        Parameters
        ----------
        alpha : float, default 0.05
            The significance level of the critical value of F.

        Returns
        -------
        DataFrame
            The columns "λ", "classes", "F" and "critical F". Each λ is rounded down by
            `fl.format_levels`, so a cut at that value gives the classes of its row.

        Notes
        -----
        For n rows in r classes, F = [between / (r − 1)] / [within / (n − r)]. Here "within" is the
        sum of squared distances from the rows to their class means, and "between" is the rest of
        the total. F is NaN for a single class, for classes with no spread inside them, and for a
        precomputed similarity, which has no measurements.
        """
        check_fitted(self)
        F, critical = self._f_statistics(check_number(alpha, "alpha", 0, 1, strict=True))
        written = [float(text) for text in format_levels(self.levels_)]
        return LevelTable(
            {"λ": written, "classes": self.n_classes_, "F": F, "critical F": critical}
        )

    def _check_input(self, X: ArrayLike) -> Labelled:
        if not callable(self.similarity):
            check_option(self.similarity, [*SIMILARITIES, "precomputed"], "similarity")
        if self.level is not None and self.n_clusters is not None:
            raise ValueError(
                tr("Both level and n_clusters say where to cut. Give only one of them.")
            )
        checks.check_object_count(next(iter(getattr(X, "shape", ())), 0))
        data = check_samples(self, X, fitting=True)
        # A few objects with a few dozen indicators are usual for this method.
        if self.n_features_in_ > 50 and (hint := transposed_hint(data)):
            warnings.warn(hint, stacklevel=4)
        return with_labels_of(X, data)

    def _check_scaling_suits_similarity(self) -> None:
        """Name the scaling as the cause of negative values, which may not be in the user's data."""
        centred = self.scaling in ("z_score", "mean_range")
        if centred and self.similarity in OVERLAPS and np.asarray(self.scaled_).min() < 0:
            raise ValueError(
                tr(
                    "The scaling {scaling!r} gives negative values, but the similarity "
                    "{method!r} needs values of 0 or more. Scale by 'max' or 'min_max', or use "
                    "a distance such as 'euclidean'.",
                    scaling=self.scaling,
                    method=self.similarity,
                )
            )

    def _check_rows_can_be_told_apart(self) -> None:
        """Refuse rows that look alike only because they lie far from 0."""
        if self.scaled_ is None or self.links_.min(initial=1) <= ALMOST_ONE:
            return
        x = np.asarray(self.scaled_)
        low, high, size = x.min(axis=0), x.max(axis=0), np.abs(x).max(axis=0)
        if not is_constant(low, high).all() and (high - low < 1e-3 * size).all(where=size > 0):
            raise ValueError(
                tr(
                    "The rows of X differ so little, compared with their size, that every "
                    "similarity rounds to 1. Use 'min_max' scaling, which measures from "
                    "each column's minimum."
                )
            )

    def _f_statistics(self, alpha: float) -> tuple[Array, Array]:
        """F at each level, and its critical value."""
        n, r = len(self.order_), self.n_classes_
        F, critical = np.full((2, len(r)), np.nan)
        if self.scaled_ is not None:
            scatter = _within_scatter(np.asarray(self.scaled_)[self.order_], self.links_)
            within, total = scatter[n - r], scatter[-1]
            ok = (r > 1) & (within > 1e-20 * total)
            # F = [between / (r − 1)] / [within / (n − r)]
            F[ok] = (total - within[ok]) / (r[ok] - 1) / (within[ok] / (n - r[ok]))
            critical[ok] = fdtri(r[ok] - 1, n - r[ok], 1 - alpha)
        return F, critical

    def _chosen_level(self) -> float:
        if self.level is not None:
            return check_level(self.level)
        if self.n_clusters is not None:
            return self.level_for(self.n_clusters)
        F, critical = self._f_statistics(alpha=0.05)
        # F is always large when the classes are nearly single rows, so those cuts are left out.
        ratios = np.where(self.n_classes_ <= 2 * np.sqrt(len(self.order_)), F / critical, np.nan)
        if np.isnan(ratios).all():
            return float(self.levels_[max(len(self.levels_) - 2, 0)])
        return float(self.levels_[np.nanargmax(ratios)])

    def _note_on_rounding(self, level: float) -> str:
        """Explain a cut that misses a merge because a level was rounded up. Usually empty."""
        below = self.levels_[self.levels_ < level - NOISE]
        decimals = max(2, count_decimals(level))
        is_a_level = np.abs(self.levels_ - level).min() <= NOISE
        if is_a_level or not below.size or level - below[0] > 0.5 * 10.0**-decimals:
            return ""
        missed = f"{below[0]:.{decimals + 4}f}"
        return tr(
            "The level {missed} rounds to {level} but lies below it, so its merge is "
            "not in this cut.",
            missed=missed,
            level=level,
        )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.similarity == "precomputed"
        tags.input_tags.positive_only = self.scaling == "max" or (
            self.scaling == "none"
            and isinstance(self.similarity, str)
            and self.similarity in OVERLAPS
        )
        return tags


def merges(links: Array) -> list[tuple[int, int, int]]:
    """Each merge, strongest first, as (start, middle, end): start:middle joins middle:end."""
    start_of, end_of = list(range(-1, len(links) + 1)), list(range(1, len(links) + 2))
    result = []
    for middle in (np.argsort(-links, kind="stable") + 1).tolist():
        start, end = start_of[middle], end_of[middle]
        start_of[end], end_of[start] = start, end
        result.append((start, middle, end))
    return result


def _checked_similarity(X: Labelled) -> Labelled:
    """A copy of a precomputed similarity matrix, with its columns in the order of its rows."""
    R, r = checks.check_square(X)
    checks.check_similarity(R, r)
    return with_labels_of(R, r.copy())


def _within_scatter(x: Array, links: Array) -> Array:
    """ΣⱼΣᵢ‖xᵢ − x̄ⱼ‖² after 0, 1, 2, … merges, for rows x in the order of their links."""
    means, added = x.copy(), [0.0]  # a class keeps its mean in its first row
    for start, middle, end in merges(links):
        # Merging a and b rows adds ab/(a + b) · ‖x̄ₐ − x̄_b‖²
        gap, fraction = means[middle] - means[start], (end - middle) / (end - start)
        added.append((middle - start) * fraction * (gap @ gap))
        means[start] += fraction * gap
    return np.cumsum(added)
