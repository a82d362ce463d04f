"""One Takagi–Sugeno output: a weighted average, or sum, of linear functions of the inputs."""

from collections.abc import Sequence

import numpy as np

from fuzzylab._checks import Array
from fuzzylab.inference.variables import Variable

WEIGHTINGS = ("weighted_average", "weighted_sum")


class SugenoOutput:
    """`consequents` holds each rule's term number."""

    def __init__(self, variable: Variable, consequents: Sequence[int], n_inputs: int) -> None:
        # A row for each rule: p₁ … pₙ, p₀. A constant is a plane with no slope.
        self.p = np.zeros((len(consequents), n_inputs + 1), order="F")
        for row, k in zip(self.p, consequents, strict=True):
            params = variable.terms[k - 1].params
            row[-len(params) :] = params
        self.sloped = bool(self.p[:, :-1].any())

    def __call__(self, X: Array, alpha: Array) -> Array:
        """Σⱼ αⱼyⱼ for each row."""
        if not self.sloped:
            return alpha @ self.p[:, -1]
        # Σⱼ αⱼ(pⱼ·x + pⱼ₀) = (Σⱼ αⱼpⱼ)·x + Σⱼ αⱼpⱼ₀: blend the planes, then evaluate just one.
        # For a few inputs, a vector product for each beats one thin matrix product.
        plane = (self.p.T[:, None] @ alpha.T)[:, 0] if X.shape[1] < 5 else self.p.T @ alpha.T
        return np.add.reduce(plane[:-1] * X.T) + plane[-1]

    def rule_outputs(self, x: Array) -> Array:
        """yⱼ = pⱼ·x + pⱼ₀ for one row."""
        return self.p[:, :-1] @ x + self.p[:, -1]
