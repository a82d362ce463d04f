"""Measurements compared with a standard: a table with each factor's limit for each level."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from fuzzylab._validation import (
    Array,
    Labelled,
    align,
    check_limit,
    check_not_huge,
    check_numbers,
    describe_entry,
    display_labels,
    first_true,
    is_noise,
    join_list,
    labels_of,
    name_of,
    tr,
)
from fuzzylab.relations.checks import check_factor_axis
from fuzzylab.relations.evaluation import join_names
from fuzzylab.sets.recognition import as_series

#: The most membership degrees (samples × factors × levels) in one call: 400 MB.
MAX_DEGREES = 50_000_000


class Measurements(NamedTuple):
    """Checked measurements and limits, with the factors in the same order in both."""

    #: The arguments, for their labels and for messages.
    X: Any
    limits: Any
    #: The measurements (samples × factors) and the limits (factors × levels) as arrays.
    x: Array
    s: Array
    #: For each factor, 1 if its limits rise (less is better), and −1 if they fall.
    direction: Array
    one_sample: bool

    @property
    def samples(self) -> pd.Index | None:
        """The labels of the samples, if they have any."""
        return None if self.one_sample else labels_of(self.X)

    @property
    def factors(self) -> pd.Index | None:
        """The labels of the factors, if they have any."""
        labels = labels_of(self.limits)
        return labels_of(self.X, -1) if labels is None else labels

    @property
    def levels(self) -> pd.Index | None:
        """The labels of the evaluation levels, if they have any."""
        return labels_of(self.limits, 1)

    def labelled(self, values: Array, columns: pd.Index | None) -> Labelled:
        """Label a result that has a row for each sample. One sample gives a flat result."""
        if self.factors is None:
            return values[0] if self.one_sample else values
        if self.one_sample:
            return pd.Series(values[0], columns)
        return pd.DataFrame(values, self.samples, columns)


def level_memberships(sample: ArrayLike | Mapping[Any, float], limits: ArrayLike) -> Labelled:
    """The matrix R of one sample: the membership of each measurement in each evaluation level.

    Parameters
    ----------
    sample : array_like of shape (n_factors,) or dict
        One measurement for each factor.
    limits : array_like of shape (n_factors, n_levels)
        Each factor's limit for each level, with the best level in the first column. A row rises
        if less is better, and falls if more is better.

    Returns
    -------
    ndarray or DataFrame of shape (n_factors, n_levels)
        R, with the labels of `limits`. Each row sums to 1.

    Notes
    -----
    The membership is 1 at a level's own limit sⱼ, and falls in a straight line to 0 at the limits
    beside it. So for x between sⱼ and sⱼ₊₁:

    rⱼ = (sⱼ₊₁ − x) / (sⱼ₊₁ − sⱼ)  and  rⱼ₊₁ = (x − sⱼ) / (sⱼ₊₁ − sⱼ)

    Beyond the first or the last limit, that level has membership 1. If two levels share a limit,
    a value that meets it belongs to the better level. Lessons 05 and 17 teach this.

    Examples
    --------
    More oxygen is better, so its limits fall. Less ammonia is better, so its limits rise.

    >>> limits = pd.DataFrame([[7.5, 6, 5], [0.15, 0.5, 1]], ["oxygen", "ammonia"], [1, 2, 3])
    >>> level_memberships({"oxygen": 7.0, "ammonia": 0.9}, limits).round(2)
                1     2    3
    oxygen   0.67  0.33  0.0
    ammonia  0.00  0.20  0.8
    """
    data = check_measurements(sample, limits, "sample")
    if (count := len(data.x)) > 1:
        raise ValueError(
            tr(
                "sample must be one sample, but it has {count} rows. Choose one row, or "
                "use fl.evaluate_samples for all of them.",
                count=count,
            )
        )
    r = membership_matrices(data)[0]
    return r if data.factors is None else pd.DataFrame(r, data.factors, data.levels)


def membership_matrices(data: Measurements) -> Array:
    """R for every sample, as an array of shape (samples, factors, levels)."""
    r = np.empty((len(data.x), *data.s.shape))
    for i, sign in enumerate(data.direction):
        x, s = sign * data.x[:, i], sign * data.s[i]  # with this sign, the limits always rise
        # pⱼ says how far x has moved from limit j − 1 to limit j, from 0 to 1. Then rⱼ = pⱼ − pⱼ₊₁.
        moved = np.ones(len(x))
        for j in range(len(s) - 1):
            moved_further = _exceeds(x, s[j], s).astype(float)
            if _exceeds(s[j + 1], s[j], s):  # the two levels do not share their limit
                moved_further *= (x.clip(s[j], s[j + 1]) - s[j]) / (s[j + 1] - s[j])
            r[:, i, j] = np.maximum(moved - moved_further, 0)
            moved = moved_further
        r[:, i, -1] = moved
    return r


def exceedance_weights(X: ArrayLike | Mapping[Any, float], limits: ArrayLike) -> Labelled:
    """Weights for each sample, which are larger for the factors that are worse in that sample.

    Parameters
    ----------
    X : array_like of shape (n_samples, n_factors) or (n_factors,), or dict
        The measurements, which must not be negative.
    limits : array_like of shape (n_factors, n_levels)
        The limits, as for `level_memberships`. They must not be negative.

    Returns
    -------
    ndarray, Series or DataFrame
        A weight for each measurement. The weights of one sample sum to 1.

    Notes
    -----
    Let mᵢ be the mean of the limits of factor i. Its exceedance is eᵢ = xᵢ / mᵢ if less is better,
    and eᵢ = mᵢ / xᵢ if more is better. The weight is aᵢ = eᵢ / Σₖ eₖ.

    Where more is better, a measurement of 0 has an infinite exceedance and takes all the weight.
    If every exceedance is 0, the weights are equal. Lesson 17 teaches this.

    Examples
    --------
    >>> exceedance_weights([2, 1], [[8, 6, 4], [0.5, 1, 1.5]])
    array([0.75, 0.25])
    """
    data = check_measurements(X, limits)
    return data.labelled(normalised_exceedances(data), data.factors)


def normalised_exceedances(data: Measurements) -> Array:
    """aᵢ = eᵢ / Σₖ eₖ for every sample, where e is x / mean limit, or its reciprocal."""
    x = data.x[0] if data.one_sample else data.x
    for values, array, name in ((data.X, x, "X"), (data.limits, data.s, "limits")):
        if array.min() < 0:
            where = first_true(array < 0)
            entry = describe_entry(values, name, where, array[where])
            raise ValueError(
                tr(
                    "{entry} Exceedance weights need values of 0 or more. Use other weights.",
                    entry=entry,
                )
            )
    ratio = data.x / data.s.mean(axis=1)
    ratio[is_noise(ratio, 1)] = 0
    with np.errstate(divide="ignore"):
        e = np.where(data.direction > 0, ratio, 1 / ratio)
    infinite = np.isinf(e)
    e = np.where(infinite.any(axis=1, keepdims=True), infinite, e)
    e[~e.any(axis=1)] = 1
    return e / e.sum(axis=1, keepdims=True)


def worst_factor_verdicts(X: ArrayLike | Mapping[Any, float], limits: ArrayLike) -> pd.DataFrame:
    """The verdict of the worst-factor rule, which many standards use. It is not fuzzy.

    Parameters
    ----------
    X : array_like of shape (n_samples, n_factors) or (n_factors,), or dict
        The measurements.
    limits : array_like of shape (n_factors, n_levels)
        The limits, as for `level_memberships`.

    Returns
    -------
    DataFrame
        A row for each sample. "verdict" is the name of its level as text, or a text such as
        "worse than V" if it fails the last limit. "factor" names the factors that decide it.

    Notes
    -----
    Each factor gets the best level whose limit it meets. The sample gets the worst of these levels.
    Lesson 17 compares this rule with fuzzy evaluation.

    Examples
    --------
    >>> limits = pd.DataFrame([[7.5, 6], [0.15, 0.5]], ["oxygen", "ammonia"], ["I", "II"])
    >>> worst_factor_verdicts([[7.0, 0.1], [8.0, 0.9]], limits)
             verdict   factor
    0             II   oxygen
    1  worse than II  ammonia
    """
    return worst_factor_table(check_measurements(X, limits))


def worst_factor_table(data: Measurements) -> pd.DataFrame:
    """The worst level of any factor in each sample, and the factors that have that level."""
    x, s = data.direction * data.x, data.direction[:, None] * data.s
    level = np.sum([_exceeds(x, limit, s) for limit in s.T], axis=0)  # the number of limits failed
    worst = level.max(axis=1)
    labels = pd.RangeIndex(s.shape[1]) if data.levels is None else data.levels
    names = [str(label) for label in display_labels(labels)]
    last = names[-1]
    table = {
        "verdict": np.array([*names, tr("worse than {last}", last=last)], dtype=object)[worst],
        "factor": join_names(level == worst[:, None], data.factors),
    }
    return pd.DataFrame(table, data.samples)


def check_measurements(X: Any, limits: Any, name: str = "X") -> Measurements:
    """Check one sample or a table of samples against the limits, and match their factors."""
    X = as_series(X)
    s = check_not_huge(check_numbers(limits, "limits"), "limits")
    if s.ndim != 2 or s.size == 0:
        raise ValueError(
            tr(
                "limits must be a table with a row for each factor and a column for each "
                "level. For a single factor, write it like [[7.5, 6, 5]]."
            )
        )
    check_factor_axis(limits, labels_of(X, -1), "limits")
    check_factor_axis(X, labels_of(limits), name, axis=1)
    direction = _check_direction(limits, s)
    X = align(X, labels_of(limits), -1, names=(name, "limits"))
    x = check_not_huge(check_numbers(X, name), name)
    shape, factors = x.shape, len(s)
    if x.size == 0:
        raise ValueError(tr("{name} is empty. Give at least one sample.", name=name))
    if x.ndim not in (1, 2) or shape[-1] != factors:
        raise ValueError(
            tr(
                "{name} has shape {shape}, but the number of rows in limits is {factors}. "
                "Give each sample one measurement for each factor, and give limits one row "
                "for each factor.",
                name=name,
                shape=shape,
                factors=factors,
            )
        )
    check_limit(
        x.size * s.shape[1],
        MAX_DEGREES,
        tr(
            "The samples need {size} membership degrees, but the limit is {limit}. "
            "Evaluate the samples in parts."
        ),
    )
    return Measurements(X, limits, np.atleast_2d(x), s, direction, one_sample=x.ndim == 1)


def _exceeds(x: Any, limit: Any, s: Array) -> NDArray[np.bool_]:
    """Whether x > limit by more than the rounding error of the factor's limits s."""
    return (x > limit) & ~is_noise(x - limit, np.abs(s).max(axis=-1))


def _check_direction(limits: Any, s: Array) -> Array:
    """1 for each row of limits that rises, and −1 for each row that falls."""
    better, worse = s.T[:-1], s.T[1:]
    rises, falls = _exceeds(worse, better, s).any(axis=0), _exceeds(better, worse, s).any(axis=0)
    for i in np.flatnonzero(rises == falls).tolist():
        factor, values = name_of(limits, 0, i), join_list(f"{value:.12g}" for value in s[i, :12])
        if _exceeds(s[i].max(), s[i].min(), s[i]):
            raise ValueError(
                tr(
                    "The limits of factor {factor} both rise and fall: {values}. From the "
                    "best level to the worst, they must only rise or only fall. Correct "
                    "that row of limits.",
                    factor=factor,
                    values=values,
                )
            )
        raise ValueError(
            tr(
                "The limits of factor {factor} do not change from level to level: "
                "{values}. Give that factor at least two different limits, or leave it out.",
                factor=factor,
                values=values,
            )
        )
    return np.where(rises, 1.0, -1.0)
