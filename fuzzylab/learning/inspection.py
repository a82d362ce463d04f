"""A look inside a network: every layer's values, and the gradient of the error."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from fuzzylab._validation import Array, check_limit, check_table, tr
from fuzzylab.inference.firing import fire
from fuzzylab.inference.rows import as_rows, warn_no_rule_fires
from fuzzylab.inference.sugeno import rule_outputs
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import names_of
from fuzzylab.learning.examples import examples_for
from fuzzylab.learning.layers import MAX_LAYER_VALUES, Network
from fuzzylab.learning.starting import trainable
from fuzzylab.learning.training import check_every_row_fires
from fuzzylab.sets.membership import SHAPES


class Layers(NamedTuple):
    """A table for each layer, with a row for each sample. Rules count from 1."""

    inputs: pd.DataFrame  # x
    grades: pd.DataFrame  # the membership degrees μ, under (input, term)
    strengths: pd.DataFrame  # the firing strengths α
    normalised: pd.DataFrame  # the normalised firing strengths ᾱ
    rule_outputs: pd.DataFrame  # yₖⱼ, under (output, rule)
    outputs: pd.DataFrame  # y


def layer_values(system: FuzzySystem, X: Any) -> Layers:
    """The values in every layer when `system`, as a network, is given one row or several.

    Parameters
    ----------
    system : FuzzySystem
        Any system that can be trained.
    X : array-like of shape (n_inputs,) or (n_samples, n_inputs)
        The inputs.

    Returns
    -------
    Layers
        A table for each layer. Lesson 07 teaches the layers.

    Examples
    --------
    >>> from fuzzylab import grid_system
    >>> system = grid_system([[0, 0], [10, 10]], [0, 1], shape="triangle")
    >>> layer_values(system, [2, 5]).strengths
    rule    1    2    3    4
    0     0.4  0.4  0.1  0.1
    """
    network = Network(system)
    rows, _ = as_rows(X, system.inputs)
    rows = check_table(rows)
    n_nodes = len(system.outputs) * len(system.rules)
    message = tr("There would be {size} rule outputs, but the limit is {limit}. Use fewer rows.")
    check_limit(len(rows) * n_nodes, MAX_LAYER_VALUES, message)
    batch = network.batch(rows, np.zeros((len(rows), len(system.outputs))))
    firing = network.fire(batch.X)
    Y = network.outputs(batch, firing).T
    if len(uncovered := firing.uncovered_rows()):
        Y[uncovered] = np.nan
        warn_no_rule_fires(X, Y, system.outputs)

    index = X.index if isinstance(X, pd.DataFrame) else None
    outputs = pd.Index(names_of(system.outputs), name="output")
    rules = pd.RangeIndex(1, len(system.rules) + 1, name="rule")
    terms = [(variable.name, term.name) for variable in system.inputs for term in variable.terms]
    each_rule = rule_outputs(network.P, batch.Z.T).reshape(len(rows), -1)
    tables = [
        (rows, pd.Index(names_of(system.inputs), name="input")),
        (firing.mu, pd.MultiIndex.from_tuples(terms, names=["input", "term"])),
        (fire(firing.mu, network.rules), rules),
        (firing.W.T, rules),
        (each_rule, pd.MultiIndex.from_product([outputs, rules])),
        (Y, outputs),
    ]
    return Layers(*(pd.DataFrame(values, index, names, copy=True) for values, names in tables))


def gradients(system: FuzzySystem, X: ArrayLike, y: ArrayLike) -> pd.DataFrame:
    """Each parameter's value and ∂E/∂ by backpropagation, for E = ½ Σ(t − y)² over these rows.

    Parameters
    ----------
    system : FuzzySystem
        Any system that can be trained.
    X : array-like of shape (n_samples, n_inputs)
        The inputs.
    y : array-like of shape (n_samples,) or (n_samples, n_outputs)
        The targets t.

    Returns
    -------
    DataFrame
        A row for each parameter. Lesson 07 teaches backpropagation.

    Examples
    --------
    >>> from fuzzylab import grid_system
    >>> system = grid_system([0, 10], [0, 1], shape="triangle", consequent="constant")
    >>> gradients(system, [2], [1]).tail(2)
      variable   term parameter  value  gradient
    6        y  rule1  constant    0.0      -0.8
    7        y  rule2  constant    0.0      -0.2
    """
    system = trainable(system)
    return gradient_table(system, *examples_for(system, X, y), X)


def gradient_table(system: FuzzySystem, rows: Array, targets: Array, X: Any) -> pd.DataFrame:
    """`gradients` for checked rows and targets. X serves only to name a row in a message."""
    network = Network(system)
    batch = network.batch(rows, targets)
    firing = network.fire(batch.X)
    check_every_row_fires(firing, X)
    by_premise, by_consequent = network.gradient(batch, firing, network.outputs(batch, firing))

    coefficients = [variable.name for variable in system.inputs if network.linear] + ["constant"]
    entries = [
        (variable.name, term.name, name, value)
        for variable in (*network.start.inputs, *network.start.outputs)
        for term in variable.terms
        for name, value in zip(
            SHAPES[term.shape].parameters if term.shape in SHAPES else coefficients,
            term.params,
            strict=True,
        )
    ]
    table = pd.DataFrame(entries, columns=["variable", "term", "parameter", "value"])
    parts = [*network.premises.by_term(by_premise), by_consequent.transpose(0, 2, 1).ravel()]
    table["gradient"] = np.concatenate(parts)
    return table
