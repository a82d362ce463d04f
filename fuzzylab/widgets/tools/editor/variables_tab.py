"""Tab 2: add, rename and remove variables, set their ranges, and give them evenly spaced terms."""

import dataclasses
import re

import ipywidgets as w

from fuzzylab._validation import check_limit, join_list, tr
from fuzzylab.inference.rules import exact
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable, unused_name
from fuzzylab.widgets.parts.controls import row, sized
from fuzzylab.widgets.tools.editor import panel
from fuzzylab.widgets.tools.editor.panel import Editor, Panel, variable_at

FIRST_RANGE, FIRST_TERMS = (0, 10), (tr("low"), tr("medium"), tr("high"))
MOST_NAMES = 100
_SEPARATOR = "[,;，；、]"


class VariablesTab(Panel):
    """`variable` selects the variable that the other controls edit."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.variable = self.viewing(panel.choice(tr("variable"), 300))
        self.add_input = self.button(tr("Add input"), lambda system: self._add(system, "input"))
        self.add_output = self.button(tr("Add output"), lambda system: self._add(system, "output"))
        self.remove = self.button(tr("Remove variable"), self._remove)
        self.name = self.box(tr("variable name"), self._rename, 300)
        self.range = self.box(tr("range"), self._change_range, 200)
        self.rescale = w.Checkbox(
            True, description=tr("terms move with the range"), indent=False, **sized(210)
        )
        self.names = w.Text(
            description=tr("term names"), placeholder=tr("low, medium, high"), **sized(440)
        )
        self.shape = panel.choice(tr("shape of all terms"), 270)
        self.space = self.button(tr("Space evenly"), self._space_evenly)
        self._shown: object = None
        self.children = [
            row(self.add_input, self.add_output),
            panel.heading(tr("Edit one variable")),
            row(self.variable, self.remove),
            self.name,
            row(self.range, self.rescale),
            panel.heading(tr("Replace its terms with evenly spaced ones")),
            self.names,
            row(self.shape, self.space),
        ]

    def show(self, system: FuzzySystem) -> None:
        panel.offer(self.variable, panel.variable_labels(system), self.variable.value)
        controls = [self.remove, self.name, self.range, self.names, self.shape, self.space]
        panel.enable(controls, self.variable.options)
        if not self.variable.options:
            self.name.value = self.range.value = self.names.value = ""
            self._shown = None
            return
        which, variable = variable_at(system, self.variable.value)
        self.name.value = variable.name
        self.range.value = f" {tr('to')} ".join(map(exact, variable.range))
        # Names that are typed but not yet used stay, until the variable's own terms change.
        shown = (which, [(term.name, term.shape) for term in variable.terms])
        if shown != self._shown:
            self._shown = shown
            self.names.value = join_list(term.name for term in variable.terms)
            shapes = panel.shapes_for(system, which[0])
            first = shapes.index(variable[0].shape) if variable.terms else 0
            panel.offer(self.shape, panel.in_words(shapes), first)

    def _add(self, system: FuzzySystem, role: str) -> FuzzySystem:
        stem = tr("input") if role == "input" else tr("output")
        name = unused_name(stem, system.inputs if role == "input" else system.outputs)
        new = Variable(name, FIRST_RANGE, FIRST_TERMS, shape=panel.shapes_for(system, role)[0])
        system = system.add_input(new) if role == "input" else system.add_output(new)
        last = len(system.inputs if role == "input" else system.inputs + system.outputs) - 1
        panel.offer(self.variable, panel.variable_labels(system), last)
        return system

    def _remove(self, system: FuzzySystem) -> FuzzySystem:
        return system.remove_variable(variable_at(system, self.variable.value)[0])

    def _rename(self, system: FuzzySystem) -> FuzzySystem:
        which, _ = variable_at(system, self.variable.value)
        return system.rename_variable(which, panel.read_name(self.name.value))

    def _change_range(self, system: FuzzySystem) -> FuzzySystem:
        which, variable = variable_at(system, self.variable.value)
        ends = panel.read_range(self.range.value)
        rescale = self.rescale.value and variable.range[0] < variable.range[1]
        return system.change_variable(which, range=ends, rescale=rescale)

    def _space_evenly(self, system: FuzzySystem) -> FuzzySystem:
        which, old = variable_at(system, self.variable.value)
        names = _read_names(self.names.value, old)
        shape = panel.shapes_for(system, which[0])[self.shape.value]
        first_shape = "constant" if shape == "linear" else shape
        new = Variable(old.name, old.range, names, shape=first_shape)
        return _with_terms(system, self.variable.value, new).change_variable(which, shape=shape)


def _read_names(text: str, old: Variable) -> list[str]:
    """Names with commas between them, or else with spaces."""
    present = [term.name for term in old.terms]
    if present and text == join_list(present):  # these may have commas or spaces of their own
        return present
    words = re.split(_SEPARATOR, text) if re.search(_SEPARATOR, text) else text.split()
    names = [word.strip() for word in words if word.strip()]
    if not names:
        raise ValueError(tr("Type the names of the terms first, such as: low, medium, high."))
    check_limit(len(names), MOST_NAMES, tr("There are {size} names. Type at most {limit}."))
    return names


def _with_terms(system: FuzzySystem, i: int, new: Variable) -> FuzzySystem:
    """Replace variable i. In the rules, a term is found by its name, or else by its position."""
    variables, n = [*system.inputs, *system.outputs], len(system.inputs)
    before, after = ([term.name for term in each.terms] for each in (variables[i], new))
    rules = []
    for rule in system.rules:
        numbers = [*rule.antecedent, *rule.consequent]
        if numbers[i]:
            k = _new_position(abs(numbers[i]) - 1, before, after)
            numbers[i] = k + 1 if numbers[i] > 0 else -k - 1
        rules.append(dataclasses.replace(rule, antecedent=numbers[:n], consequent=numbers[n:]))
    variables[i] = new
    return system.replace(inputs=variables[:n], outputs=variables[n:], rules=rules)


def _new_position(k: int, before: list[str], after: list[str]) -> int:
    name, tab = before[k], panel.TITLES[panel.TERMS]
    if name in after and before.count(name) == 1:
        return after.index(name)
    if len(after) == len(before) and (after[k] == name or after[k] not in before):
        return k
    raise ValueError(
        tr(
            "A rule uses the term {name!r}, which is not among the new names. Keep that "
            "name, or first rename or remove the term under {tab}.",
            name=name,
            tab=tab,
        )
    )
