"""The arithmetic of c-means: memberships from centres, then centres from memberships.

Here the data are `lifted` (one column a sample, measured from their mean), and tables of
distances and memberships are clusters × samples, so that NumPy's loops run along the long side.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fuzzylab._checks import Array
from fuzzylab.clustering._distances import blocks, squared_distances
from fuzzylab.clustering._inputs import Generator

#: The least ratio of two variances of a Gustafson–Kessel cluster, so that a flat one stays finite.
FLATTEST = 1e-10


class Clusters(NamedTuple):
    """The centres, with their fuzzy covariances under the Gustafson–Kessel distance."""

    centers: Array
    covariances: Array | None


class Step(NamedTuple):
    """One iteration's result."""

    clusters: Clusters
    objective: float
    radii: Array  # each cluster's root-mean-square distance, weighted by uᵐ
    moves: Array  # how far each centre moved


def memberships_from(D: Array, m: float) -> Array:
    """uᵢₖ = 1 / Σⱼ (Dᵢₖ/Dⱼₖ)^(1/(m − 1)), for squared distances D."""
    # Ratios to the nearest distance lie in [0, 1], so no power of them overflows.
    nearest = D.min(axis=0)
    U = nearest / D if nearest.all() else np.divide(nearest, D, np.ones_like(D), where=D > 0)
    if m != 2:
        U **= 1 / (m - 1)
    U *= 1 / U.sum(axis=0)
    return U


def memberships(lifted: Array, clusters: Clusters, m: float) -> Array:
    """The memberships of every row, as samples × clusters."""
    U = np.empty((lifted.shape[1], len(clusters.centers)))
    for rows, D in distances(lifted, clusters):
        U[rows] = memberships_from(D, m).T
    return U


def distances(lifted: Array, clusters: Clusters) -> Iterator[tuple[slice, Array]]:
    """Each block of rows, with its squared distances from the centres."""
    V, F = clusters
    if F is None:
        for rows in blocks(lifted.shape[1], len(V)):
            yield rows, squared_distances(V, lifted[:, rows])
        return
    L = rounding_maps(F)
    for rows in blocks(lifted.shape[1], V.size):
        y = L @ (lifted[:-2, rows] - V[:, :, None])
        yield rows, np.einsum("ijk,ijk->ik", y, y)


def rounding_maps(F: Array) -> Array:
    """For each covariance F, the L that makes its cluster round: LᵀL = det(F)^(1/d) F⁻¹."""
    variances, axes = np.linalg.eigh(F)
    variances = np.maximum(variances, FLATTEST * variances[:, -1:] + 1e-30)
    volume = np.exp(np.log(variances).mean(axis=1, keepdims=True))
    return np.sqrt(volume / variances)[:, :, None] * axes.mT


def step(lifted: Array, old: Clusters, m: float, given: Array | None = None) -> Step:
    """Update the memberships, unless they are `given`, and then the clusters, in one pass."""
    V, F = old
    c, d = V.shape
    sums, costs = np.zeros((c, d + 1)), np.zeros(c)
    scatter = None if F is None else np.zeros_like(F)
    for rows, D in distances(lifted, old):
        W = memberships_from(D, m) if given is None else given[rows].T.copy()
        W **= m
        sums += W @ lifted[:-1, rows].T  # Σ uᵐx and Σ uᵐ
        costs += np.vecdot(W, D)
        if scatter is not None:
            deviations = lifted[:-2, rows] - V[:, :, None]
            scatter += (deviations * W[:, None]) @ deviations.mT

    totals = np.maximum(sums[:, -1], 1e-300)
    # vᵢ = Σₖ uᵢₖᵐxₖ / Σₖ uᵢₖᵐ
    centers = sums[:, :-1] / totals[:, None]
    if totals.min() == 1e-300:
        # With m near 1 a cluster can lose every row. Restart it on the row that is served worst.
        empty = totals == 1e-300
        centers[empty] = V[empty]
        nearest = np.concatenate([D.min(axis=0) for _, D in distances(lifted, old)])
        centers[empty.argmax()] = lifted[:-2, nearest.argmax()]
    shifts = centers - V
    moves = np.vecdot(shifts, shifts)

    # The spread about a new centre is the spread about the old one, less the squared move.
    if scatter is None:
        spreads = costs / totals - moves
    else:
        F = scatter / totals[:, None, None] - shifts[:, :, None] * shifts[:, None, :]
        L = rounding_maps(F)
        spreads = np.einsum("ijk,ijk->i", L @ F, L)
    spreads = np.maximum(spreads, 0)
    return Step(Clusters(centers, F), float(totals @ spreads), np.sqrt(spreads), np.sqrt(moves))


def first_step(lifted: Array, start: Array, m: float, *, of_centers: bool, shaped: bool) -> Step:
    """The first iteration, from centres or from memberships (samples × clusters)."""
    x = lifted[:-2]
    if of_centers:
        V, given = start, None
    else:
        sums = sum(lifted[:-1, rows] @ start[rows] ** m for rows in blocks(*start.shape))
        V, given = (sums[:-1] / np.maximum(sums[-1], 1e-300)).T, start
    F = np.tile(x @ x.T / x.shape[1], (len(V), 1, 1)) if shaped else None
    return step(lifted, Clusters(V, F), m, given)


def spread_out_start(lifted: Array, c: int, random: Generator) -> Array:
    """Crisp memberships around c rows chosen by greedy k-means++.

    The seeds themselves would be poor centres: a row with membership 1 pins its centre in place.
    """
    x, n = lifted[:-2], lifted.shape[1]
    labels = np.zeros(n, dtype=np.intp)
    nearest = squared_distances(x[:, [int(random.random() * n)]].T, lifted)[0]
    for i in range(1, c):
        # Draw a few rows with chances in proportion to D, and keep the one that lowers ΣD most.
        chances = nearest.cumsum()
        draws = random.random(3 + int(np.log2(c))) * chances[-1]
        candidates = x[:, chances[:-1].searchsorted(draws, side="right")].T
        left = sum(
            np.minimum(D, nearest[rows], out=D).sum(axis=1)
            for rows, D in distances(lifted, Clusters(candidates, None))
        )
        D = squared_distances(candidates[[np.argmin(left)]], lifted)[0]
        np.putmask(labels, nearest > D, i)
        np.minimum(nearest, D, out=nearest)
    return np.eye(c).take(labels, axis=0)
