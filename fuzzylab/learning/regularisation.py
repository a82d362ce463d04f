"""Regularisation that is chosen from the training data alone. Lesson 18 teaches this.

Every learner begins from a simple model, `baseline`, which is as safe as linear regression. It
moves away from that model only as far as the data support. ANFIS and `cluster_system` decide how
far with `RidgeSearch`. The two networks use weight decay, and stop by cross-validation.
"""

import math

import numpy as np
from numpy.typing import NDArray

from fuzzylab._validation import Array
from fuzzylab.learning.layers import Batch, Firing, Network
from fuzzylab.learning.least_squares import RIDGE, LeastSquares

#: The values of λ to choose from: four in each power of ten, from the plain one upwards.
RIDGES = RIDGE * np.logspace(0, 11, 45)
#: The epochs in which ANFIS chooses λ again. As the terms improve, a smaller λ may be enough.
SEARCH_EPOCHS = frozenset(4**k for k in range(12))
#: A ridge also holds the terms back. While they are trained, λ is lowered until it allows this many
#: more degrees of freedom for each row, which raises the RMSE on new data by about 1% at most.
SPARE_FREEDOM = 0.02
#: The folds of cross-validation. With fewer distinct rows than this, noise cannot be estimated.
FOLDS = 5
#: How often `widen_terms` may double the widths.
MAX_DOUBLINGS = 3


def row_numbers(batch: Batch) -> NDArray[np.intp]:
    """A number from 0 for each sample. A sample that is repeated has one number.

    A repeated sample would look like proof that the data have no noise, so it must count once.
    """
    table = np.column_stack([batch.X, batch.T.T])
    order = np.lexsort(table.T)
    numbers = np.zeros(len(table), np.intp)
    numbers[order[1:]] = np.diff(table[order], axis=0).any(axis=1).cumsum()
    return numbers


def most_likely_ridges(
    gram: Array, sides: Array, R: Array, n_free: Array | int, *, by_rows: bool, spare: float = 0
) -> tuple[Array, Array]:
    """For each row r of R, the λ under which r is most likely, and the degrees of freedom then.

    Suppose that r = Ap + noise, where the noise has variance σ² and each entry of p has variance
    σ²/λ. With sᵢ the eigenvalues of AᵀA and n = `n_free`, the most likely λ minimises

        n ln S(λ) + Σᵢ ln(1 + sᵢ/λ),   where S(λ) is the minimum of ‖r − Ap‖² + λ‖p‖².

    The degrees of freedom are Σᵢ sᵢ/(sᵢ + λ). `gram` and `sides` are AᵀA and Aᵀr or, with
    `by_rows`, AAᵀ and r. With `spare`, λ is lowered until it allows that many more degrees
    of freedom.
    """
    s, vectors = np.linalg.eigh(gram)
    s = s.clip(0)[:, None]
    explained = (sides @ vectors) ** 2 @ ((s if by_rows else 1) / (s + RIDGES))
    total = np.vecdot(R, R)[:, None]
    # The subtraction has a rounding error, and a perfect fit must not give ln 0.
    S = np.maximum(total - explained, 1e-13 * total + 1e-300)
    loss = np.reshape(n_free, (-1, 1)) * np.log(S) + np.log1p(s / RIDGES).sum(axis=0)
    freedom = (s / (s + RIDGES)).sum(axis=0)
    chosen = loss.argmin(axis=1)
    if spare:
        chosen = (freedom <= freedom[chosen, None] + spare).argmax(axis=1)
    return RIDGES[chosen], freedom[chosen]


def baseline(network: Network, batch: Batch, firing: Firing, n_rows: int) -> tuple[Array, Array]:
    """The consequents p₀ of the simplest good model, and its degrees of freedom for each output.

    With linear rules, every rule has the plane of linear regression. Constant rules cannot hold a
    plane, so each term gets one number, and a rule adds up the numbers of its terms.
    """
    features = batch.Z if network.linear else network.links @ firing.W
    mean = features.mean(axis=1, keepdims=True)
    features, level = features - mean, batch.T.mean(axis=1, keepdims=True)
    weights, freedom = _ridge_regression(features, batch.T - level, n_rows - 1)
    if network.linear:
        P = np.repeat(weights[:, :, None], len(firing.W), axis=2)
    else:
        P = (network.links.T @ weights.T).T[:, None]
    P[:, -1] += level - weights @ mean
    return P, freedom + 1


def widen_terms(network: Network, batch: Batch, n_rows: int) -> None:
    """Double the widths of the terms, until the rules can fit nearly as well as a line does.

    Constant rules with narrow terms follow a straight line only in steps. Wider terms smooth these.
    """
    inputs = ((batch.X - network.x_origin) / network.x_unit).T
    inputs = inputs - inputs.mean(axis=1, keepdims=True)
    R = batch.T - batch.T.mean(axis=1, keepdims=True)
    weights, freedom = _ridge_regression(inputs, R, n_rows - 1)
    enough = 1.1**2 * _estimated_error(R - weights @ inputs, freedom + 1, n_rows) + 1e-12
    premises = network.premises
    for _ in range(MAX_DOUBLINGS):
        firing = network.fire(batch.X)
        P, freedom = baseline(network, batch, firing, n_rows)
        if _estimated_error(firing.residuals(batch, P), freedom, n_rows) <= enough:
            return
        # The baseline is not good enough, but the rules may be, once each has its own number.
        solver = LeastSquares(network, len(batch.X))
        search = RidgeSearch(network, solver, n_rows)
        search.choose(batch, firing)
        residuals = firing.residuals(batch, solver.solve(batch, firing))
        if search.estimate(1, (residuals**2).mean(axis=1)) <= enough:
            return
        premises.assign(np.where(premises.role == "width", 2, 1) * premises.theta)


class RidgeSearch:
    """Chooses the λ of a `LeastSquares` from the data, and estimates the error on new data."""

    def __init__(self, network: Network, solver: LeastSquares, n_rows: int) -> None:
        self.network, self.solver, self.n_rows = network, solver, n_rows

    def choose(self, batch: Batch, firing: Firing) -> None:
        """Set p₀ to linear regression, and λ to the value under which the data are most likely.

        That λ minimises n ln S(λ) + ln det(I + AᵀA/λ), where n counts the rows that p₀ leaves
        free, and S(λ) is the minimum of ‖t − Ap‖² + λ‖p − p₀‖². Once the terms are being
        trained, λ is then lowered a little: see `SPARE_FREEDOM`.
        """
        solver = self.solver
        spare = 0 if solver.towards is None else SPARE_FREEDOM * self.n_rows
        if solver.towards is None or not self.network.linear:  # a plane does not depend on θ
            solver.towards, self._used = baseline(self.network, batch, firing, self.n_rows)
        R = solver.residuals(batch, firing)
        if self.network.linear:
            solver.fixed_residuals = R
        gram, sides = solver.gram(batch.Z, firing.W), solver.right_sides(R, batch.Z, firing.W)
        solver.ridges, freedom = most_likely_ridges(
            gram, sides, R, self.n_rows - self._used, by_rows=solver.few_rows, spare=spare
        )
        solver.ready_gram = gram
        self._correction = _error_factor(self._used + freedom, self.n_rows)

    def estimate(self, epoch: int, squared_errors: Array) -> float:
        """The mean squared error to expect on new data, from that of each output in training.

            estimate = MSE / (1 − d/n)² · exp(2k/n)

        The first part is generalised cross-validation, for n rows and d degrees of freedom in the
        consequents. The second is Akaike's penalty for k trained premise parameters, at most n.
        In epoch 1 the premises are not trained yet, so k = 0.
        """
        k = 0 if epoch == 1 else min(self.network.premises.theta.size, self.n_rows)
        return float(squared_errors @ self._correction) * math.exp(2 * k / self.n_rows)


def ridge_search(network: Network, solver: LeastSquares, batch: Batch) -> RidgeSearch | None:
    """A search for this batch, or None if it has too few rows to tell noise from signal."""
    n_rows = int(row_numbers(batch).max()) + 1
    return RidgeSearch(network, solver, n_rows) if n_rows >= FOLDS else None


def _error_factor(freedom: Array, n_rows: int) -> Array:
    """Generalised cross-validation: new data have 1/(1 − d/n)² times the training MSE."""
    return 1 / np.maximum(1 - freedom / n_rows, 1e-3) ** 2


def _estimated_error(residuals: Array, freedom: Array, n_rows: int) -> float:
    return float((residuals**2).mean(axis=1) @ _error_factor(freedom, n_rows))


def _ridge_regression(features: Array, R: Array, n_free: int) -> tuple[Array, Array]:
    """The weights (outputs × features) that fit R with the most likely λ, and their freedom."""
    by_rows = features.shape[1] < len(features)
    gram, sides = (features.T @ features, R) if by_rows else (features @ features.T, R @ features.T)
    ridges, freedom = most_likely_ridges(gram, sides, R, n_free, by_rows=by_rows)
    identity = np.eye(len(gram))
    pairs = zip(ridges, sides, strict=True)
    solution = np.array([np.linalg.solve(gram + ridge * identity, side) for ridge, side in pairs])
    return solution @ features.T if by_rows else solution, freedom
