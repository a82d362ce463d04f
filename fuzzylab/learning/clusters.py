"""Systems from clusters: one rule for each cluster of the inputs and outputs taken together."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import clone

from fuzzylab._validation import Array, align, check_limit, check_numbers, quote, tr
from fuzzylab.clustering.cmeans import FuzzyCMeans
from fuzzylab.clustering.subtractive import SubtractiveClustering
from fuzzylab.inference.definition import MAX_RULES
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable
from fuzzylab.learning.examples import Examples, examples
from fuzzylab.learning.grid import blank_system
from fuzzylab.learning.layers import Network
from fuzzylab.learning.least_squares import RIDGE, LeastSquares
from fuzzylab.learning.regularisation import ridge_search
from fuzzylab.sets.membership import Term

#: The Gaussian of a c-means cluster is at least this fraction of the range wide.
MIN_WIDTH = 0.01


def cluster_system(
    X: ArrayLike,
    y: ArrayLike,
    clusterer: Any = None,
    consequent: str = "linear",
    ridge: float | None = None,
    *,
    regularise: bool = True,
) -> FuzzySystem:
    """A Sugeno system with one rule for each cluster, and consequents from least squares.

    Parameters
    ----------
    X : array-like of shape (n_samples, n_inputs)
        The inputs. A flat list is one input.
    y : array-like of shape (n_samples,) or (n_samples, n_outputs)
        The targets.
    clusterer : SubtractiveClustering or FuzzyCMeans, optional
        A copy of it is fitted to the columns of X followed by those of y. Their units do not
        matter. The default is subtractive clustering with radius 0.5.
    consequent : {"linear", "constant"}, default "linear"
        What a rule concludes.
    ridge : float, optional
        A fixed λ for (AᵀA + λI)p = Aᵀy. A larger one keeps the consequents smaller.
    regularise : bool, default True
        Pull the rules towards linear regression, as strongly as the data require. False gives the
        textbook's plain fit, with λ = 10⁻⁶. A given `ridge` also turns this off.

    Returns
    -------
    FuzzySystem
        The system, ready to evaluate or to train further with ``ANFIS(initial=system)``.

    Notes
    -----
    The cluster with centre v gives the rule "if x₁ is near v₁ and … and xₙ is near vₙ then
    y = p·x + p₀", where "near vᵢ" is μ = exp(−(xᵢ − vᵢ)²/2σᵢ²). Lesson 13 teaches this.

    Examples
    --------
    >>> import numpy as np
    >>> x = np.linspace(-1, 1, 41)
    >>> system = cluster_system(x, abs(x), FuzzyCMeans(n_clusters=2))
    >>> len(system.rules), system.evaluate([-0.8, 0.8]).round(1)
    (2, array([0.8, 0.8]))
    """
    data = examples(X, y)
    clusterer = SubtractiveClustering() if clusterer is None else clusterer
    system = clustered_rules(data, clusterer, consequent)
    if ridge is not None:
        return with_consequents(system, data, regularise=False, ridge=ridge)
    return with_consequents(system, data, regularise=regularise)


def clustered_rules(data: Examples, clusterer: Any, consequent: str) -> FuzzySystem:
    """A system with one rule for each cluster, whose consequents are all 0."""
    if isinstance(clusterer, SubtractiveClustering):
        model = clone(clusterer).fit(data.table)
        variables = with_gaussians(data, model.cluster_centers_, model.sigmas_)
    elif isinstance(clusterer, FuzzyCMeans):
        model, labels = clone(clusterer), data.table.columns
        if np.shape(model.init) == (model.n_clusters, len(labels)):
            centres = align(model.init, labels, 1, names=("init", "X, y"))
            model.init = _in_unit_box(data, check_numbers(centres, "init"))
        variables = cmeans_variables(data, model.fit)
    else:
        given = quote(clusterer)
        raise ValueError(
            tr(
                "clusterer must be an fl.SubtractiveClustering(...) or an "
                "fl.FuzzyCMeans(...), but it is {given}.",
                given=given,
            )
        )
    return one_rule_per_cluster(variables, len(data.inputs), consequent)


def with_consequents(
    system: FuzzySystem, data: Examples, *, regularise: bool, ridge: float = RIDGE
) -> FuzzySystem:
    """The system with the consequents that least squares finds for its terms."""
    network = Network(system, data.targets)
    solver = LeastSquares(network, len(data.rows), ridge)
    batch = network.batch(data.rows, data.targets)
    firing = network.fire(batch.X)
    if regularise and (search := ridge_search(network, solver, batch)):
        search.choose(batch, firing)
    network.P = solver.solve(batch, firing)
    return network.system()


def with_gaussians(data: Examples, centres: Array, sigmas: Array) -> list[Variable]:
    """The variable of each input and output, with a Gaussian term for each cluster."""
    check_limit(
        len(centres),
        MAX_RULES,
        tr("There are {size} clusters, but the limit is {limit} rules. Use a larger radius."),
    )
    params = np.stack(np.broadcast_arrays(sigmas, centres), axis=-1).swapaxes(0, 1)
    return [
        Variable(
            v.name,
            v.range,
            [Term(tr("cluster{j}", j=j), "gaussian", p) for j, p in enumerate(own, 1)],
        )
        for v, own in zip(data.inputs + data.outputs, params, strict=True)
    ]


def cmeans_variables(data: Examples, fit: Callable[[Any], FuzzyCMeans]) -> list[Variable]:
    """Run c-means with every range scaled to 0–1. A cluster's spread is its Gaussian's width."""
    box = _in_unit_box(data, data.table.to_numpy())
    model = fit(pd.DataFrame(box, data.row_labels))
    weights, centres = model.memberships_.T**model.m, model.cluster_centers_
    # σᵢ² = Σₖ uᵢₖᵐ (xₖ − vᵢ)² / Σₖ uᵢₖᵐ, for each column
    spread = np.array([u @ (box - v) ** 2 for u, v in zip(weights, centres, strict=True)])
    sigmas = np.fmax(np.sqrt(spread / weights.sum(axis=1, keepdims=True)), MIN_WIDTH)
    low, span = _box(data)
    return with_gaussians(data, low + span * centres, span * sigmas)


def one_rule_per_cluster(
    variables: Sequence[Variable], n_inputs: int, consequent: str
) -> FuzzySystem:
    """The Sugeno system in which rule j uses term j of every input. Its consequents are all 0."""
    antecedents = [[j] * n_inputs for j in range(1, len(variables[0].terms) + 1)]
    return blank_system(variables[:n_inputs], variables[n_inputs:], antecedents, consequent)


def _box(data: Examples) -> tuple[Array, Array]:
    low, high = np.transpose([variable.range for variable in data.inputs + data.outputs])
    return low, high - low


def _in_unit_box(data: Examples, rows: Array) -> Array:
    low, span = _box(data)
    return (rows - low) / span
