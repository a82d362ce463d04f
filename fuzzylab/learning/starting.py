"""Prior knowledge as a starting point: any AND-rule system, rewritten so that it can learn."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from fuzzylab._validation import Labels, check_option, match_labels, quote, tr
from fuzzylab.inference.reshaping import centroid
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable, names_of
from fuzzylab.sets.membership import CONSEQUENTS, Term


def trainable(system: FuzzySystem, consequent: str | None = None) -> FuzzySystem:
    """A Sugeno system in which rule j alone uses term j of each output, all of one kind.

    `consequent` is "constant", "linear", or None for linear only if some consequent already is. A
    Mamdani output set is replaced by its centroid, which gives the centre-average system.

    >>> heat = Variable("heat", (0, 40), {"hot": ("rising_ramp", 10, 30)})
    >>> fan = Variable("fan", (0, 100), {"fast": ("triangle", 60, 80, 100)})
    >>> trainable(FuzzySystem(heat, fan, "if heat is hot then fan is fast"))["fan"].terms
    (Term('fast', 'constant', (80,)),)
    """
    _check_rules(system)
    shapes = {term.shape for variable in system.outputs for term in variable.terms}
    if consequent is None:
        consequent = "linear" if "linear" in shapes else "constant"
    check_option(consequent, CONSEQUENTS, "consequent")
    n_outputs = len(system.outputs)
    own = [(j,) * n_outputs for j in range(1, len(system.rules) + 1)]
    unshared = own == [rule.consequent for rule in system.rules]
    if unshared and shapes == {consequent} and {len(v.terms) for v in system.outputs} == {len(own)}:
        return system

    outputs = []
    for k, variable in enumerate(system.outputs):
        used = [rule.consequent[k] for rule in system.rules]
        params = {n: _params(variable, n, consequent, len(system.inputs)) for n in set(used)}
        shared = len(params) < len(used)
        terms = [
            Term(variable[n - 1].name + (f"_{j}" if shared else ""), consequent, params[n])
            for j, n in enumerate(used, 1)
        ]
        outputs.append(Variable(variable.name, variable.range, terms))
    rules = [dataclasses.replace(r, consequent=c) for r, c in zip(system.rules, own, strict=True)]
    return system.replace(outputs=outputs, rules=rules)


def has_consequents(system: FuzzySystem) -> bool:
    """Whether the rules of a Sugeno system conclude anything but 0."""
    return any(any(term.params) for variable in system.outputs for term in variable.terms)


def in_order_of(system: FuzzySystem, inputs: Labels | None, outputs: Labels | None) -> FuzzySystem:
    """The same Sugeno system, with its variables in the order of the columns of X and of y."""
    i, k = _order(system.inputs, inputs, "X"), _order(system.outputs, outputs, "y")
    if i == sorted(i) and k == sorted(k):
        return system

    def reordered(term: Term) -> Term:
        params = np.take(term.params, [*i, -1]) if term.shape == "linear" else term.params
        return Term(term.name, term.shape, params)

    variables = [Variable(v.name, v.range, map(reordered, v.terms)) for v in system.outputs]
    rules = [
        dataclasses.replace(
            rule,
            antecedent=tuple(rule.antecedent[n] for n in i),
            consequent=tuple(rule.consequent[n] for n in k),
        )
        for rule in system.rules
    ]
    return system.replace(
        inputs=[system.inputs[n] for n in i], outputs=[variables[n] for n in k], rules=rules
    )


def _order(variables: Sequence[Variable], labels: Labels | None, name: str) -> list[int]:
    order = None if labels is None else match_labels(names_of(variables), labels, ("initial", name))
    return list(range(len(variables))) if order is None else order.tolist()


def _params(variable: Variable, number: int, consequent: str, n_inputs: int) -> list[float]:
    term = variable[number - 1]
    name, owner = term.name, variable.name
    if term.shape in CONSEQUENTS:
        *slopes, constant = term.params
    else:
        slopes, constant = [], centroid(term, variable)
    if consequent == "linear":
        return [*(slopes or [0.0] * n_inputs), constant]
    if any(slopes):
        raise ValueError(
            tr(
                "Term {name!r} of {owner!r} is linear, but this model's consequents are "
                "constant. Use TakagiSugenoNetwork, or ANFIS with consequent='linear'.",
                name=name,
                owner=owner,
            )
        )
    return [constant]


def _check_rules(system: FuzzySystem) -> None:
    if not isinstance(system, FuzzySystem):
        given = quote(system)
        raise ValueError(
            tr(
                "A FuzzySystem is needed here, such as fl.grid_system(X, y) makes, but it "
                "is {given}.",
                given=given,
            )
        )
    if not system.rules:
        raise ValueError(tr("The system has no rules to train. Add some, or use fl.grid_system."))
    if system.defuzzification == "weighted_sum":
        raise ValueError(
            tr(
                "The networks average their rules, but this system sums them. Use "
                "system.replace(defuzzification='weighted_average')."
            )
        )
    for j, rule in enumerate(system.rules, 1):
        if rule.connective == "or":
            raise ValueError(
                tr(
                    "Rule {j}, {rule!r}, cannot be trained because it uses OR. Write one "
                    "rule for each side of the OR.",
                    j=j,
                    rule=rule,
                )
            )
        if min(*rule.antecedent, *rule.consequent) < 0:
            raise ValueError(
                tr(
                    "Rule {j}, {rule!r}, cannot be trained because it uses NOT. Define the "
                    "opposite term, and use it in the rule.",
                    j=j,
                    rule=rule,
                )
            )
        if not all(rule.consequent):
            raise ValueError(
                tr(
                    "Rule {j}, {rule!r}, cannot be trained because it leaves out an "
                    "output. Name every output in every rule.",
                    j=j,
                    rule=rule,
                )
            )
