"""Tab 3: add, rename and remove terms, and change their shapes and parameters."""

import functools

import ipywidgets as w

from fuzzylab._validation import tr
from fuzzylab.inference.rules import exact
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import evenly_spaced_terms, unused_name
from fuzzylab.sets.membership import Term
from fuzzylab.widgets.parts.controls import row
from fuzzylab.widgets.parts.surface import widened
from fuzzylab.widgets.parts.typed import plain_numbers
from fuzzylab.widgets.tools.editor import panel
from fuzzylab.widgets.tools.editor.panel import Editor, Panel, variable_at
from fuzzylab.widgets.tools.editor.parameters import STEPS, Parameter, parameters_of


class TermsTab(Panel):
    """`variable` and `term` select a term. `sliders` and `boxes` set its parameters."""

    _term: Term  # the selected term, as it was before a slider began to move

    def __init__(self, editor: Editor, variable: w.Dropdown) -> None:
        super().__init__(editor)
        self.variable = variable
        self.term = self.viewing(panel.choice(tr("term"), 200))
        self.add = self.button(tr("Add term"), self._add)
        self.copy = self.button(tr("Copy"), self._copy)
        self.remove = self.button(tr("Remove term"), self._remove)
        self.name = self.box(tr("term name"), self._rename, 200)
        self.shape = self.editing(panel.choice(tr("shape"), 200), self._reshape)
        self.sliders: list[w.IntSlider] = []
        self.boxes: list[w.Text] = []
        self._rows: list[w.HBox] = []
        self._parameters: list[Parameter] = []
        # The last slider that moved, and the place and the term that it made.
        self._moving: int | None = None
        self._dragged: object = None
        self._list = w.VBox(layout={"max_height": "225px", "overflow": "hidden auto"})
        self.children = [
            self.variable,
            row(self.term, self.add, self.copy, self.remove),
            row(self.name, self.shape),
            panel.heading(tr("Drag a slider, or type an exact value")),
            self._list,
        ]

    def show(self, system: FuzzySystem) -> None:
        panel.offer(self.variable, panel.variable_labels(system), self.variable.value)
        panel.enable([self.add], self.variable.options)
        terms = variable_at(system, self.variable.value)[1].terms if self.variable.options else ()
        panel.offer(self.term, panel.labels(terms), self.term.value)
        panel.enable([self.copy, self.remove, self.name, self.shape], terms)
        if not terms:
            self.name.value, self._list.children = "", []
            return
        which, variable = variable_at(system, self.variable.value)
        term, shapes = terms[self.term.value], panel.shapes_for(system, which[0])
        self.name.value = term.name
        panel.offer(self.shape, panel.in_words(shapes), shapes.index(term.shape))
        if (self.term.value, which, system) != self._dragged:  # a drag keeps its sliders' scales
            self._parameters = parameters_of(term, variable, system)
            self._moving = self._dragged = None
        while len(self._rows) < len(self._parameters):
            self._add_row()
        for parameter, slider, box in zip(self._parameters, self.sliders, self.boxes, strict=False):
            slider.description = parameter.label
            slider.value = parameter.scale.position(parameter.read(term))
            box.value = exact(parameter.read(term))
        self._list.children = self._rows[: len(self._parameters)]

    def _add_row(self) -> None:
        i = len(self._rows)
        slider = w.IntSlider(max=STEPS, readout=False, layout={"width": "320px"})
        slider.style.description_width = "105px"
        drag = functools.partial(self._drag, i)
        slider.observe(
            lambda _: self.editor.edit(drag, (self.variable.value, self.term.value, i)), "value"
        )
        box = self.box("", functools.partial(self._type, i), 145)
        self.sliders.append(slider)
        self.boxes.append(box)
        self._rows.append(w.HBox([slider, box], layout={"flex": "none"}))

    def _drag(self, i: int, system: FuzzySystem) -> FuzzySystem:
        which, variable = variable_at(system, self.variable.value)
        if self._moving != i:
            # Each move starts from this term, so corners that were pushed come back again.
            self._moving, self._term = i, variable[self.term.value]
        parameter = self._parameters[i]
        params = parameter.write(self._term, parameter.scale.value(self.sliders[i].value))
        system = system.change_term(which, self.term.value, params=params)
        self._dragged = (self.term.value, which, system)
        return system

    def _type(self, i: int, system: FuzzySystem) -> FuzzySystem:
        which, variable = variable_at(system, self.variable.value)
        text = plain_numbers(self.boxes[i].value).strip()
        if text.startswith(("[", "(")):  # all the parameters at once, as in MATLAB
            params = panel.read_numbers(text)
        else:
            params = self._parameters[i].write(variable[self.term.value], panel.read_number(text))
        return system.change_term(which, self.term.value, params=params)

    def _add(self, system: FuzzySystem) -> FuzzySystem:
        which, variable = variable_at(system, self.variable.value)
        shape = panel.shapes_for(system, which[0])[0]
        (term,) = evenly_spaced_terms(["new"], widened(variable.range), shape)
        return self._append(system, tr("term"), term)

    def _copy(self, system: FuzzySystem) -> FuzzySystem:
        term = variable_at(system, self.variable.value)[1][self.term.value]
        return self._append(system, term.name, term)

    def _append(self, system: FuzzySystem, stem: str, term: Term) -> FuzzySystem:
        which, variable = variable_at(system, self.variable.value)
        name = unused_name(stem, variable.terms)
        system = system.add_term(which, name, term.shape, term.params)
        terms = variable_at(system, self.variable.value)[1].terms
        panel.offer(self.term, panel.labels(terms), len(terms) - 1)
        return system

    def _remove(self, system: FuzzySystem) -> FuzzySystem:
        return system.remove_term(variable_at(system, self.variable.value)[0], self.term.value)

    def _rename(self, system: FuzzySystem) -> FuzzySystem:
        which, _ = variable_at(system, self.variable.value)
        return system.rename_term(which, self.term.value, panel.read_name(self.name.value))

    def _reshape(self, system: FuzzySystem) -> FuzzySystem:
        which, _ = variable_at(system, self.variable.value)
        shape = panel.shapes_for(system, which[0])[self.shape.value]
        return system.change_term(which, self.term.value, shape=shape)
