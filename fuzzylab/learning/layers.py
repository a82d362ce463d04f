"""The five layers that both networks and ANFIS share, forwards and backwards.

    1. the inputs x                  4. the normalised firing strengths ᾱ = α/Σα
    2. the membership degrees μ      5. the outputs y = Σⱼ ᾱⱼ pⱼ·z
    3. the firing strengths α

z is the inputs followed by 1, or just 1 if the rules are constants. θ holds the parameters of the
input terms (the premises), and P those of the rules' outputs (the consequents).
"""

import copy
from functools import reduce
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from fuzzylab._validation import Array, check_limit, is_constant, tr
from fuzzylab.inference.firing import RuleTable, fuzzify, log_fuzzify, normalised_strengths
from fuzzylab.inference.sugeno import coefficients, weighted_sum
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable
from fuzzylab.learning.premises import Premises
from fuzzylab.learning.starting import trainable
from fuzzylab.sets.membership import Term

#: The most values in one layer, for all the rows together.
MAX_LAYER_VALUES = 30_000_000
#: A table of terms × rules with more entries than this is stored as a sparse matrix.
_DENSE_ENTRIES = 2_000


class Batch(NamedTuple):
    """Examples, ready for the layers. Z and T have a column for each sample."""

    X: Array  # samples × inputs, in the units of the data
    Z: Array  # z, in working units
    T: Array  # the targets t, in working units

    def take(self, chosen: NDArray[np.bool_]) -> "Batch":
        """The chosen samples."""
        Z, T = self.Z.compress(chosen, axis=1), self.T.compress(chosen, axis=1)
        return Batch(np.asfortranarray(self.X[chosen]), Z, T)


class Firing(NamedTuple):
    """Layers 2 and 4 for a batch."""

    mu: Array  # the membership degrees μ, as samples × terms
    W: Array  # the normalised firing strengths ᾱ, as rules × samples

    def uncovered_rows(self) -> NDArray[np.intp]:
        """The positions of the rows in which no rule fires."""
        return (self.W.sum(axis=0) == 0).nonzero()[0]

    def residuals(self, batch: Batch, P: Array) -> Array:
        """The targets minus the outputs that the consequent parameters P would give."""
        return batch.T - weighted_sum(self.W.T, P, batch.Z.T).T


class Gradient(NamedTuple):
    """The gradient of the loss, in working units."""

    premises: Array  # ∂E/∂θ
    consequents: Array  # ∂E/∂P


class Network:
    """A Sugeno system as arrays that can learn: θ in `premises.theta`, and `P`.

    If `scale_to` holds the targets, the network uses working units: the range of each input is −1
    to 1, and each output has mean 0 and variance 1. One step size then suits all data.
    """

    def __init__(self, system: FuzzySystem, scale_to: Array | None = None) -> None:
        self.start = system = trainable(system)
        self.premises = Premises(system.inputs)
        self.rules = RuleTable.from_rules(
            system.rules, system.inputs, system.and_method, system.or_method
        )
        self.linear = system.outputs[0].terms[0].shape == "linear"
        self._choose_units(scale_to)
        #: The unit in which each entry of θ is differentiated and moved: with scaling, the width
        #: of its input's range.
        self.theta_unit = self.natural_unit
        #: Outputs × len(z) × rules, in working units. Like θ, it is replaced, never written to.
        self.P = self._in_working_units(system)
        # For each input, the term that each rule uses, or one past the last if it uses none.
        self._used = np.minimum(self.rules.columns, self.premises.size)
        #: Terms × rules: 1 where a rule uses a term.
        self.links = _links(self._used, self.premises.size)

    def fire(self, X: Array) -> Firing:
        """Layers 2 to 4 of the forward pass.

        μᵢⱼ = Aᵢⱼ(xᵢ)      the membership degree of input i in the term that rule j uses
        αⱼ = Πᵢ μᵢⱼ        the firing strength of rule j (or minᵢ μᵢⱼ, if and_method is "min")
        ᾱⱼ = αⱼ / Σₗ αₗ    its normalised firing strength
        """
        mu = fuzzify(X, self.premises)
        return Firing(mu, normalised_strengths(mu, self.rules, X, self.premises).T)

    def outputs(self, batch: Batch, firing: Firing) -> Array:
        """Layer 5 of the forward pass, as outputs × samples.

        yₖⱼ = pₖⱼ·z        output k of rule j, where z = (x₁, …, xₙ, 1), or z = 1 for constant rules
        yₖ = Σⱼ ᾱⱼ yₖⱼ     output k of the network
        """
        return weighted_sum(firing.W.T, self.P, batch.Z.T).T

    def gradient(self, batch: Batch, firing: Firing, Y: Array) -> Gradient:
        """The backward pass: the gradient of E = ½ Σ (tₖ − yₖ)², summed over samples and outputs.

        δₖ = ∂E/∂yₖ = yₖ − tₖ                       the error term of output k
        δⱼ = ∂E/∂ ln αⱼ = ᾱⱼ Σₖ δₖ (yₖⱼ − yₖ)       the error term of rule j
        δ  = ∂E/∂ ln μ = Σ δⱼ                       the error term of a term, from the rules that
                                                    use it (with min: where it is the smallest)
        ∂E/∂pₖⱼ = Σ δₖ ᾱⱼ z                         summed over the samples
        ∂E/∂θ = Σ δ · ∂ ln μ/∂θ                     summed over the samples

        For example, μ = exp(−(x − c)²/(2σ²)) has ∂ ln μ/∂c = (x − c)/σ², ∂ ln μ/∂σ = (x − c)²/σ³.
        Lesson 07 writes δₖ as eₖ, and ∂E/∂ ln αⱼ as αⱼ ∂E/∂αⱼ, which is the same number.
        """
        delta_outputs = Y - batch.T
        delta_z = (delta_outputs[:, None] * batch.Z).reshape(-1, len(batch.X))

        delta_rules = self.P.reshape(len(delta_z), -1).T @ delta_z  # Σₖ δₖ yₖⱼ
        delta_rules -= (delta_outputs * Y).sum(axis=0)
        delta_rules *= firing.W

        by_consequent = (delta_z @ firing.W.T).reshape(self.P.shape)
        by_premise = self.premise_gradient(batch, firing, delta_rules)
        return Gradient(by_premise * self.theta_unit, by_consequent)

    def premise_gradient(self, batch: Batch, firing: Firing, delta_rules: Array) -> Array:
        """∂E/∂θ = Σ δ · ∂ ln μ/∂θ in the data's units, from the rules' error terms δⱼ."""
        if self.rules.and_method == "product":
            delta_terms = self.links @ delta_rules
        else:
            delta_terms = self._through_min(batch.X, delta_rules)
        return self.premises.gradient(batch.X, firing.mu, delta_terms)

    def update(self, change: tuple[Array, Array], X: Array) -> None:
        """Move the parameters: θ ← θ + Δθ and P ← P + ΔP, where `change` is (Δθ, ΔP).

        Like the gradient, Δθ is measured in `theta_unit`, so that units do not change the steps.
        The terms stay valid. If some row of X would then fire no rule, Δθ is halved.
        """
        of_premises, of_consequents = change
        self.P = self.P + of_consequents
        before = self.premises.theta
        for _ in range(10):
            self.premises.assign(self.premises.valid_after(of_premises * self.theta_unit))
            if self.premises.never_zero or not len(self.fire(X).uncovered_rows()):
                return
            self.premises.assign(before)
            of_premises = of_premises / 2

    def batch(self, rows: Array, targets: Array) -> Batch:
        """Checked rows of inputs and of targets, in working units."""
        widest = max(self.P.shape[2], self.premises.theta.size, self.P[..., 0].size)
        check_limit(
            len(rows) * widest,
            MAX_LAYER_VALUES,
            tr(
                "There would be {size} values in a layer ({n_rows:,} rows × {widest:,}), "
                "but the limit is {limit}. Use a sample of the rows, or fewer rules: see "
                "fl.cluster_system."
            ),
            n_rows=len(rows),
            widest=widest,
        )
        Z = np.ones((self.P.shape[1], len(rows)))
        if self.linear:
            Z[:-1] = ((rows - self.x_origin) / self.x_unit).T
        T = np.ascontiguousarray(((targets - self.y_origin) / self.y_unit).T)
        return Batch(np.asfortranarray(rows), Z, T)

    def with_parameters(self, theta: Array, P: Array) -> Self:
        """A copy with these parameters. Training it does not change this network."""
        other = copy.copy(self)
        other.premises, other.P = copy.copy(self.premises), P
        other.premises.assign(theta)
        return other

    def system(self) -> FuzzySystem:
        """The network as a fuzzy system, in the units of the data."""
        p = self.P.transpose(0, 2, 1) * self.y_unit[:, None, None]
        if self.linear:
            p[..., :-1] /= self.x_unit
            p[..., -1] -= p[..., :-1] @ self.x_origin
        p[..., -1] += self.y_origin[:, None]
        outputs = []
        for v, of_output in zip(self.start.outputs, p, strict=True):
            terms = [Term(t.name, t.shape, q) for t, q in zip(v.terms, of_output, strict=True)]
            outputs.append(Variable(v.name, v.range, terms))
        return self.start.replace(inputs=self.premises.variables(), outputs=outputs)

    def _choose_units(self, targets: Array | None) -> None:
        """A value in working units is (value − origin) / unit."""
        n_inputs, n_outputs = len(self.start.inputs), len(self.start.outputs)
        self.x_origin, self.x_unit = np.zeros(n_inputs), np.ones(n_inputs)
        self.y_origin, self.y_unit = np.zeros(n_outputs), np.ones(n_outputs)
        self.natural_unit = np.ones_like(self.premises.theta)
        if targets is not None:
            self.x_origin, self.x_unit = _middles_and_half_widths(self.start.inputs)
            self.natural_unit = self.premises.units(2 * self.x_unit)
            self.y_origin, self.y_unit = targets.mean(axis=0), targets.std(axis=0)
            if (constant := is_constant(targets.min(axis=0), targets.max(axis=0))).any():
                self.y_unit[constant] = _middles_and_half_widths(self.start.outputs)[1][constant]

    def _in_working_units(self, system: FuzzySystem) -> Array:
        own = range(1, len(system.rules) + 1)
        p = np.array([coefficients(v, own, len(system.inputs)) for v in system.outputs])
        p[..., -1] += p[..., :-1] @ self.x_origin - self.y_origin[:, None]
        p[..., :-1] *= self.x_unit
        p = p if self.linear else p[..., -1:]
        return np.ascontiguousarray(p.transpose(0, 2, 1) / self.y_unit[:, None, None])

    def _through_min(self, X: Array, delta_rules: Array) -> Array:
        """With min, a rule's error term goes to its smallest membership degree. Ties divide it."""
        log_mu = np.vstack([log_fuzzify(X, self.premises).T, np.full(len(X), np.inf)])
        least = reduce(np.minimum, (log_mu[terms] for terms in self._used))
        is_least = [log_mu[terms] == least for terms in self._used]
        part = delta_rules / np.sum(is_least, axis=0)
        pairs = zip(self._used[:, None], is_least, strict=True)
        return reduce(np.add, (_links(used, self.premises.size) @ (part * w) for used, w in pairs))


def _links(used: NDArray[np.intp], n_terms: int) -> Any:
    """Terms × rules, with 1 for each entry of `used` (inputs × rules) that is a term."""
    inputs, rules = np.nonzero(used < n_terms)
    where, shape = (used[inputs, rules], rules), (n_terms, used.shape[1])
    if n_terms * used.shape[1] > _DENSE_ENTRIES:
        return csr_array((np.ones(len(rules)), where), shape)
    links = np.zeros(shape)
    links[where] = 1
    return links


def _middles_and_half_widths(variables: Any) -> tuple[Array, Array]:
    low, high = np.transpose([variable.range for variable in variables])
    return (low + high) / 2, np.where(is_constant(low, high), 1, (high - low) / 2)
