"""Grid partitions: a few terms across each input, and a rule for every combination of them."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from fuzzylab._validation import (
    Array,
    align,
    check_integer,
    check_limit,
    check_option,
    check_vector,
    join_sentences,
    quote,
    tr,
)
from fuzzylab.inference.definition import MAX_RULES
from fuzzylab.inference.rules import Rule
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable, names_of
from fuzzylab.learning.examples import Examples, examples
from fuzzylab.sets.membership import CONSEQUENTS, SHAPES, Term, our_name


def grid_system(
    X: ArrayLike,
    y: ArrayLike,
    n_terms: Any = 2,
    shape: str | Sequence[str] = "bell",
    consequent: str = "linear",
) -> FuzzySystem:
    """An untrained Sugeno system with a rule for every combination of terms. Every consequent is 0.

    Parameters
    ----------
    X : array-like of shape (n_samples, n_inputs)
        The inputs, which give the names and the ranges. A flat list is one input.
    y : array-like of shape (n_samples,) or (n_samples, n_outputs)
        The targets, which give the same for the outputs.
    n_terms : int, list or dict, default 2
        The number of terms: one for all the inputs, a list with one for each input, or a dict by
        column name. For an uneven partition, give a list of centres in place of an input's number.
    shape : str, list or dict, default "bell"
        The shape of the terms, for all the inputs or for each one.
    consequent : {"linear", "constant"}, default "linear"
        What a rule concludes.

    Returns
    -------
    FuzzySystem
        The system, ready to train with ``ANFIS(initial=system)``.

    Notes
    -----
    The centres are evenly spaced over each input's range, and neighbouring terms cross at μ = ½.
    With mᵢ terms for input i, there are m₁ × m₂ × … × mₙ rules. Lesson 09 teaches this.
    The terms are named in the language in use (see `set_language`).

    Examples
    --------
    >>> system = grid_system([[0, 0], [10, 4]], [1, 2], n_terms=[2, [0, 1, 4]], shape="triangle")
    >>> system["x2"]["medium"]
    Term('medium', 'triangle', (0, 1, 4))
    >>> len(system.rules), system.rules[1]
    (6, if x1 is low and x2 is medium then y is rule2)
    """
    return grid_rules(examples(X, y), n_terms, shape, consequent)


def grid_rules(data: Examples, n_terms: Any, shape: Any, consequent: str) -> FuzzySystem:
    """`grid_system` for examples that are already checked."""
    layouts = [_layout(each) for each in _for_each_input(n_terms, data.inputs, "n_terms")]
    shapes = _for_each_input(shape, data.inputs, "shape")
    counts = [each if isinstance(each, int) else len(each) for each in layouts]
    message = tr(
        "There would be {size} rules in the grid, but the limit is {limit}. Use fewer "
        "inputs or terms, or make one rule for each cluster: see fl.cluster_system."
    )
    n_rows, n_inputs = data.rows.shape
    if n_inputs > n_rows:
        hint = tr("With {n_rows:,} rows and {n_inputs:,} inputs, the data look transposed.")
        message = join_sentences([message, hint])
    check_limit(math.prod(counts), MAX_RULES, message, n_rows=n_rows, n_inputs=n_inputs)

    inputs = list(map(_partition, data.inputs, layouts, shapes))
    cells = list(itertools.product(*(range(1, count + 1) for count in counts)))
    return blank_system(inputs, data.outputs, cells, consequent)


def blank_system(
    inputs: Sequence[Variable],
    outputs: Sequence[Variable],
    antecedents: Sequence[Sequence[int]],
    consequent: str,
) -> FuzzySystem:
    """A Sugeno system in which each rule has consequents of its own, all 0."""
    linear = check_option(consequent, CONSEQUENTS, "consequent") == "linear"
    zeros = np.zeros(len(inputs) + 1 if linear else 1)
    terms = [Term(tr("rule{j}", j=j), consequent, zeros) for j in range(1, len(antecedents) + 1)]
    rules = [Rule(cell, [j] * len(outputs)) for j, cell in enumerate(antecedents, 1)]
    return FuzzySystem(inputs, [Variable(v.name, v.range, terms) for v in outputs], rules)


def _for_each_input(given: Any, inputs: Sequence[Variable], name: str) -> list[Any]:
    if isinstance(given, Mapping | pd.Series):
        given = align(pd.Series(given), names_of(inputs), names=(name, "X"))
    each = list(given) if isinstance(given, list | tuple) or np.ndim(given) else [given]
    count, n_inputs = len(each), len(inputs)
    if count not in (1, n_inputs):
        shown = quote(each)
        raise ValueError(
            tr(
                "{name} has {count} entries for {n_inputs} inputs: {shown}. Give one "
                "entry, or one for each input.",
                name=name,
                count=count,
                n_inputs=n_inputs,
                shown=shown,
            )
        )
    return each * (n_inputs // count)


def _layout(given: Any) -> int | Array:
    """One input's count of terms, or their centres."""
    if not np.ndim(given):
        return check_integer(given, "n_terms")
    centres = check_vector(given, "n_terms")
    if (np.diff(centres) <= 0).any():
        shown = quote(centres.tolist())
        raise ValueError(
            tr("The centres in n_terms must increase, but they are {shown}.", shown=shown)
        )
    return centres


def _partition(variable: Variable, layout: int | Array, shape: str) -> Variable:
    shape = check_option(our_name(shape), SHAPES, "shape")
    low, high = variable.range
    if isinstance(layout, int):
        layout = np.linspace(low, high, layout) if layout > 1 else np.array([(low + high) / 2])
    halves = np.diff(layout) / 2
    # An outer term mirrors its inner side, but always reaches the end of the range.
    before = max([*halves[:1], layout[0] - low, 0]) or high - low
    after = max([*halves[-1:], high - layout[-1], 0]) or high - low
    places = zip(_term_names(len(layout)), [before, *halves], layout, [*halves, after], strict=True)
    terms = [Term(name, shape, SHAPES[shape].place(p, c, q)) for name, p, c, q in places]
    return Variable(variable.name, variable.range, terms)


def _term_names(count: int) -> list[str]:
    # The words are translated together, because "lowest" or "any" alone means other things too.
    single, lowest, low, medium, high, highest = tr(
        "any, lowest, low, medium, high, highest"
    ).split(", ")
    words = {
        1: [single],
        2: [low, high],
        3: [low, medium, high],
        4: [lowest, low, high, highest],
        5: [lowest, low, medium, high, highest],
    }
    return words.get(count) or [tr("level{k}", k=k) for k in range(1, count + 1)]
