"""Every step of one inference, for reading and for drawing."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from fuzzylab._validation import Array, tr
from fuzzylab.inference.arrays import SystemArrays
from fuzzylab.inference.definition import Definition
from fuzzylab.inference.firing import RuleTable, fire, fuzzify, normalised_strengths
from fuzzylab.inference.mamdani import aggregate, imply
from fuzzylab.inference.sugeno import rule_outputs
from fuzzylab.inference.variables import names_of

_SHOWN = 20


@dataclass(frozen=True, eq=False)
class Explanation:
    """What `FuzzySystem.explain` returns. Each list has an entry for each input or each output."""

    inputs: pd.Series
    outputs: pd.Series
    #: For each input, its membership degree in each of its terms.
    grades: list[pd.Series]
    #: Every rule, numbered from 1: its sentence, its firing `strength` α, and its `share`, which
    #: is the normalised firing strength α/Σα.
    rules: pd.DataFrame
    #: Mamdani: the sample points; each rule's clipped or scaled set, rules × points; their union.
    points: list[Array]
    implied: list[Array]
    aggregates: list[Array]
    #: Sugeno: the output of each rule, with NaN for a rule that does not name this output.
    rule_outputs: list[Array]

    @property
    def fired(self) -> pd.DataFrame:
        """The rules that fired, strongest first."""
        fired = self.rules[self.rules["share"] > 0]
        return fired.sort_values("share", ascending=False, kind="stable")

    def __repr__(self) -> str:
        fired = self.fired
        lines = [f"{_values(self.inputs)} → {_values(self.outputs)}", tr("rule  strength  share")]
        for number, sentence, strength, normalised in fired[:_SHOWN].itertuples():
            digits = ".1e" if strength < 1e-4 else ".4f"
            lines.append(f"{number:4}  {strength:8{digits}}  {normalised:5.0%}  {sentence}")
        if (count := len(fired)) > _SHOWN:
            lines.append(tr("… All {count:,} rules that fired are listed in .fired.", count=count))
        return "\n".join(lines if len(fired) else [lines[0], tr("No rule fires.")])


def explain(system: Definition, arrays: SystemArrays, row: Array, y: Array) -> Explanation:
    """The values between one row, of shape (1, inputs), and its outputs y."""
    [(_, x)] = arrays.blocks(row)
    rules = RuleTable.from_rules(system.rules, system.inputs, system.and_method, system.or_method)
    mu = fuzzify(x, arrays.terms)
    alpha, normalised = fire(mu, rules), normalised_strengths(mu, rules, x, arrays.terms)
    n_outputs, n_rules = len(system.outputs), len(system.rules)
    points, implied, aggregates, of_rules = [], [], [], []
    if system.kind == "mamdani":
        points = [np.linspace(*variable.range, arrays.n_points) for variable in system.outputs]
        implied = list(np.zeros((n_outputs, n_rules, arrays.n_points)))
        aggregates = list(np.zeros((n_outputs, arrays.n_points)))
        for k, own in arrays.rules_of.items():
            implied[k][own] = imply(alpha[:, own], arrays.outputs[k])[..., 0]
            aggregates[k] = aggregate(alpha[:, own], arrays.outputs[k])[:, 0]
        sizes = np.abs(points).max(axis=1)
    else:
        of_rules, sizes = list(np.full((n_outputs, n_rules), np.nan)), np.zeros(n_outputs)
        Z = np.append(x, 1.0)[None]
        for k, own in arrays.rules_of.items():
            P = arrays.outputs[k].p.T[None]
            each_size = rule_outputs(np.abs(P), np.abs(Z))[0, 0]
            of_rules[k][own] = without_noise(rule_outputs(P, Z)[0, 0], each_size)
            sizes[k] = _sugeno_size(system, each_size, alpha[0, own], normalised[0, own])
    return Explanation(
        pd.Series(x[0], names_of(system.inputs)),
        pd.Series(without_noise(y, sizes), names_of(system.outputs)),
        [variable.grades(value) for variable, value in zip(system.inputs, x[0], strict=True)],
        pd.DataFrame(
            {"rule": list(map(str, system.rules)), "strength": alpha[0], "share": normalised[0]},
            index=pd.RangeIndex(1, n_rules + 1),
        ),
        points,
        implied,
        aggregates,
        of_rules,
    )


def without_noise(values: Array, size: Array | float) -> Array:
    """The values, with 0 for each one that is only the rounding error of numbers of this size."""
    return np.where(np.abs(values) <= 1e-13 * size, 0.0, values)


def _sugeno_size(system: Definition, sizes: Array, alpha: Array, normalised: Array) -> float:
    """The size of the numbers that a Sugeno output was computed from."""
    largest = sizes[normalised > 0].max(initial=0)
    return largest * alpha.sum() if system.defuzzification == "weighted_sum" else largest


def _values(values: pd.Series) -> str:
    return ", ".join(f"{name} = {value:.5g}" for name, value in values.items())
