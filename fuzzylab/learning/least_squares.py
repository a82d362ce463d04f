"""The consequents that fit best while the premises stand still."""

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve

from fuzzylab import _checks
from fuzzylab._checks import Array

RIDGE = 1e-6
#: The side of the matrix to be factorised: the unknowns or the rows, whichever are fewer.
MAX_EQUATIONS = 12_000


def check_equations(n_rows: int, n_unknowns: int) -> None:
    """Refuse a least-squares problem whose matrix would be too large."""
    _checks.within_limit(
        min(n_rows, n_unknowns),
        MAX_EQUATIONS,
        f"least-squares equations ({n_rows:,} rows, {n_unknowns:,} unknowns)",
        "Use fewer rules (see fl.cluster_system), constant consequents or fewer rows.",
    )


def best_consequents(W: Array, Z: Array, T: Array, ridge: float) -> Array:
    """Solve (AᵀA + ridge·I)p = Aᵀt for each output, where A has a column ᾱⱼzᵢ for each unknown.

    All three have a column for each sample: W holds the rules' ᾱ, Z the inputs with a last row of
    ones, and T the targets. The result is outputs × len(Z) × rules. A itself is never built.

    >>> x = np.array([0.0, 1.0, 2.0])
    >>> best_consequents(np.ones((1, 3)), np.array([x, x**0]), np.array([2 * x + 5]), 1e-9).ravel()
    array([2., 5.])
    """
    W = np.where(W > 1e-30, W, 0.0)  # products that underflow are many times slower
    solve = _by_unknowns if len(W) * len(Z) <= W.shape[1] else _by_rows
    try:
        return solve(W, Z, T, ridge, 1.0)
    except LinAlgError:
        # In large units the ridge is lost to rounding. Add one in proportion to the diagonal.
        return solve(W, Z, T, ridge, 1 + 1e-10)


def _by_unknowns(W: Array, Z: Array, T: Array, ridge: float, boost: float) -> Array:
    """AᵀA is made of blocks Σ zᵢzₖ ᾱᾱᵀ. Each is symmetric, so half of it is enough."""
    d, r = len(Z), len(W)
    # √(zᵢzₖ) needs z ≥ 0, so solve for shifted inputs; `back` turns that solution into p.
    shift = np.append(Z[:-1].min(axis=1), 0.0)
    back = np.eye(d)
    back[-1] -= shift
    Z = Z - shift[:, None]
    roots, penalty = np.sqrt(Z), ridge * back.T @ back
    gram, weighted = np.empty((d, r, d, r)), np.empty_like(W)
    for i in range(d):
        for k in range(i + 1):
            np.multiply(W, roots[i] * roots[k], out=weighted)
            gram[i, :, k] = gram[k, :, i] = weighted @ weighted.T
    rules = np.arange(r)
    gram[:, rules, :, rules] += penalty
    moments = (T[:, None] * Z).reshape(-1, W.shape[1]) @ W.T
    p = _cholesky_solve(gram.reshape(d * r, -1), moments.reshape(len(T), -1), boost)
    return back @ p.reshape(len(T), d, r)


def _by_rows(W: Array, Z: Array, T: Array, ridge: float, boost: float) -> Array:
    """With fewer rows than unknowns, the same p is Aᵀ(AAᵀ + ridge·I)⁻¹t."""
    gram = W.T @ W
    gram *= Z.T @ Z
    gram.flat[:: len(gram) + 1] += ridge
    return (_cholesky_solve(gram, T, boost)[:, None] * Z) @ W.T


def _cholesky_solve(gram: Array, sides: Array, boost: float) -> Array:
    gram.flat[:: len(gram) + 1] *= boost
    factor = cho_factor(gram.T, lower=True, overwrite_a=True, check_finite=False)
    return cho_solve(factor, sides.T, check_finite=False).T
