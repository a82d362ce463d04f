"""The rules as a list, with drop-down lists that edit the selected rule."""

import itertools
import math
from collections.abc import Iterator

import ipywidgets as w

from fuzzylab._validation import check_limit, tr
from fuzzylab.inference.rules import CONNECTIVES, Rule, exact
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable
from fuzzylab.widgets.parts.controls import captions, dropdown, row
from fuzzylab.widgets.parts.firing_view import MOST_RULES
from fuzzylab.widgets.parts.option_labels import labelled_options
from fuzzylab.widgets.tools.editor import panel
from fuzzylab.widgets.tools.editor.panel import Editor, Panel


class RuleList(Panel):
    """`rule` selects a rule. `terms` has a list for each input and then for each output."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.rule = self.viewing(w.Select(rows=7, layout={"width": "auto", "flex": "none"}))
        self.add = self.button(tr("Add rule"), self._add)
        self.copy = self.button(tr("Copy"), lambda s: self._append(s, [s.rules[self.rule.value]]))
        self.remove = self.button(tr("Remove rule"), lambda s: s.remove_rule(self.rule.value))
        self.add_all = self.button(
            tr("Add all combinations"),
            self._add_all,
            tr("Add a rule for each combination of input terms"),
        )
        self.connective = self.editing(
            dropdown(tr("join with"), labelled_options(CONNECTIVES), "and", 130), self._change
        )
        self.weight = self.box(tr("weight"), self._change, 130)
        self.terms: list[w.Dropdown] = []
        self._form = row()
        self._form.layout.max_height, self._form.layout.overflow = "132px", "hidden auto"
        self.children = [
            self.rule,
            row(self.add, self.copy, self.remove, self.add_all),
            self._form,
            row(self.connective, self.weight),
        ]

    def show(self, system: FuzzySystem) -> None:
        sentences = [f"{number}. {rule}" for number, rule in enumerate(system.rules, 1)]
        panel.offer(self.rule, sentences, self.rule.value)
        panel.enable([self.copy, self.remove, self.connective, self.weight], system.rules)
        if not system.rules:
            self._form.children = []
            return
        rule, variables = system.rules[self.rule.value], system.inputs + system.outputs
        while len(self.terms) < len(variables):
            self.terms.append(self.editing(panel.choice("", 222), self._change))
        names = captions(panel.labels(system.inputs)) + captions(panel.labels(system.outputs))
        for i, number in enumerate([*rule.antecedent, *rule.consequent]):
            name, is_input = names[i], i < len(system.inputs)
            self.terms[i].description = (
                tr("if {name} is", name=name) if is_input else tr("then {name} is", name=name)
            )
            terms = panel.labels(variables[i].terms)
            negated = [
                tr("not {term}", term=term)
                for term in terms
                if is_input or system.kind == "mamdani"
            ]
            position = number if number >= 0 else len(terms) - number
            panel.offer(self.terms[i], [tr("(left out)"), *terms, *negated], position)
        self._form.children = self.terms[: len(variables)]
        self.connective.value, self.weight.value = rule.connective, exact(rule.weight)

    def _change(self, system: FuzzySystem) -> FuzzySystem:
        variables, n = system.inputs + system.outputs, len(system.inputs)
        numbers = [
            choice.value if choice.value <= len(each.terms) else len(each.terms) - choice.value
            for choice, each in zip(self.terms, variables, strict=False)
        ]
        weight = panel.read_number(self.weight.value)
        rule = Rule(numbers[:n], numbers[n:], weight, self.connective.value)
        # The vocabulary's refusal does not call this rule "Rule 1", as `change_rule` would.
        return system.change_rule(self.rule.value, system.vocabulary.rule(rule))

    def _add(self, system: FuzzySystem) -> FuzzySystem:
        """Add a rule for the first combination of input terms that has none."""
        first = _first_terms(system.inputs)
        conditions = next(_missing_conditions(system), first)
        return self._append(system, [Rule(conditions, _first_terms(system.outputs))])

    def _add_all(self, system: FuzzySystem) -> FuzzySystem:
        _first_terms(system.inputs)
        check_limit(
            math.prod(len(each.terms) or 1 for each in system.inputs),
            MOST_RULES,
            tr(
                "There are {size} combinations, but the editor's limit is {limit} rules. "
                "Use fewer terms or inputs."
            ),
        )
        conclusion = _first_terms(system.outputs)
        rules = [Rule(conditions, conclusion) for conditions in _missing_conditions(system)]
        if not rules:
            raise ValueError(tr("Every combination of input terms already has a rule."))
        return self._append(system, rules)

    def _append(self, system: FuzzySystem, rules: list[Rule]) -> FuzzySystem:
        longer = system.add_rules(rules)
        panel.offer(self.rule, list(map(str, longer.rules)), len(system.rules))
        return longer


def _first_terms(variables: tuple[Variable, ...]) -> tuple[int, ...]:
    numbers = tuple(min(len(each.terms), 1) for each in variables)
    if not any(numbers):
        tab = panel.TITLES[panel.VARIABLES]
        raise ValueError(
            tr("A rule needs an input and an output with terms. Add them under {tab}.", tab=tab)
        )
    return numbers


def _missing_conditions(system: FuzzySystem) -> Iterator[tuple[int, ...]]:
    present = {tuple(rule.antecedent) for rule in system.rules if rule.connective == "and"}
    numbers = [range(1, len(each.terms) + 1) or [0] for each in system.inputs]
    return (each for each in itertools.product(*numbers) if each not in present)
