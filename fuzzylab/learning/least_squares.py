"""The consequents that fit best while the premises stay fixed.

The output is linear in the consequents: y = Ap, where A has a row for each sample and a column
zᵢᾱⱼ for each unknown. As in the layers, W holds ᾱ and Z holds z, with a column for each sample.
"""

import numpy as np
from scipy.linalg import lstsq
from scipy.linalg.lapack import dposv

from fuzzylab._validation import Array, check_limit, check_number, tr
from fuzzylab.learning.gram import GridGram, all_products, column_gram, row_gram
from fuzzylab.learning.layers import Batch, Firing, Network

#: The λ of plain hybrid learning. MATLAB's sequential least squares gives the same numbers.
RIDGE = 1e-6
#: The largest side of the matrix to factorise: the unknowns or the rows, whichever are fewer.
MAX_EQUATIONS = 12_000
#: The most entries of A, where it is needed whole.
MAX_DESIGN_ENTRIES = 100_000_000


class LeastSquares:
    """Ridge regression for the consequents of a network, with one λ for each output."""

    def __init__(self, network: Network, n_rows: int, ridge: float = RIDGE) -> None:
        n_unknowns = network.P[0].size
        check_limit(
            min(n_rows, n_unknowns),
            MAX_EQUATIONS,
            tr(
                "There would be {size} least-squares equations ({n_rows:,} rows, "
                "{n_unknowns:,} unknowns), but the limit is {limit}. Use fewer rules (see "
                "fl.cluster_system), constant consequents or fewer rows."
            ),
            n_rows=n_rows,
            n_unknowns=n_unknowns,
        )
        self.ridges = np.full(len(network.P), check_number(ridge, "ridge", 0, strict=True))
        #: The consequents p₀ that the ridge pulls towards. None stands for 0.
        self.towards: Array | None = None
        #: Work that `RidgeSearch` has already done: t − Ap₀ if it never changes, and the next AᵀA.
        self.fixed_residuals: Array | None = None
        self.ready_gram: Array | None = None
        self.few_rows = n_rows < n_unknowns
        self._grid = GridGram(network) if not self.few_rows and GridGram.suits(network) else None

    def solve(self, batch: Batch, firing: Firing) -> Array:
        """The consequents p that minimise ‖t − Ap‖² + λ‖p − p₀‖², as outputs × len(z) × rules.

            (AᵀA + λI)(p − p₀) = Aᵀ(t − Ap₀)

        The row of A for one sample holds ᾱⱼz for every rule j, where z = (x₁, …, xₙ, 1), so that
        Ap is the output of the network. In plain hybrid learning, p₀ = 0 and λ = 10⁻⁶. With
        regularisation, p₀ is linear regression, and `RidgeSearch` chooses λ from the data.
        """
        Z, W = batch.Z, firing.W
        sides = self.right_sides(self.residuals(batch, firing), Z, W)
        if len(ridges := set(self.ridges.tolist())) == 1:
            solution = self._cholesky(Z, W, ridges.pop(), sides)
        else:
            pairs = zip(self.ridges, sides[:, None], strict=True)
            solution = np.vstack([self._cholesky(Z, W, ridge, side) for ridge, side in pairs])
        if self.few_rows:  # (AᵀA + λI)⁻¹Aᵀ = Aᵀ(AAᵀ + λI)⁻¹, which needs a smaller matrix
            P = (solution[:, None] * Z) @ W.T
        else:
            P = solution.reshape(len(solution), len(Z), len(W))
        return P if self.towards is None else P + self.towards

    def residuals(self, batch: Batch, firing: Firing) -> Array:
        """r = t − Ap₀, as outputs × samples."""
        if self.towards is None:
            return batch.T
        if self.fixed_residuals is not None:
            return self.fixed_residuals
        return firing.residuals(batch, self.towards)

    def right_sides(self, R: Array, Z: Array, W: Array) -> Array:
        """Aᵀr for each row r of R, or r itself if there are fewer samples than unknowns."""
        return R if self.few_rows else (all_products(R, Z) @ W.T).reshape(len(R), -1)

    def gram(self, Z: Array, W: Array) -> Array:
        """AᵀA, or AAᵀ if there are fewer samples than unknowns."""
        if self._grid:
            return self._grid.gram(Z, W)
        return row_gram(Z, W) if self.few_rows else column_gram(Z, W)

    def _cholesky(self, Z: Array, W: Array, ridge: float, sides: Array) -> Array:
        # In large units, λ is lost to rounding. Then add a small fraction of the diagonal as well.
        for fraction in (0, 1e-10, 1e-4):
            gram = self.gram(Z, W) if self.ready_gram is None else self.ready_gram
            self.ready_gram = None  # the factorisation overwrites it
            diagonal = gram.reshape(-1)[:: len(gram) + 1]
            diagonal += ridge + fraction * diagonal
            _, solution, failed = dposv(gram.T, sides.T, lower=True, overwrite_a=True)
            if not failed:
                return solution.T
        raise ValueError(
            tr("The numbers in the least-squares equations are too large. Change the data's units.")
        )


def plain_least_squares(batch: Batch, firing: Firing) -> Array:
    """The consequents p that minimise ‖t − Ap‖², with no ridge. Of equal fits, the shortest p.

    A is factorised itself, because AᵀA loses half of the digits when inputs are nearly collinear.
    """
    shape = len(batch.T), len(batch.Z), len(firing.W)
    check_limit(
        len(batch.X) * shape[1] * shape[2],
        MAX_DESIGN_ENTRIES,
        tr(
            "The least-squares matrix would have {size} entries, but the limit is {limit}. "
            "Use fewer rules or fewer rows, or use fl.cluster_system."
        ),
    )
    A = all_products(batch.Z, firing.W).T
    noise = np.finfo(float).eps * max(A.shape)
    return lstsq(A, batch.T.T, cond=noise, overwrite_a=True)[0].T.reshape(shape)
