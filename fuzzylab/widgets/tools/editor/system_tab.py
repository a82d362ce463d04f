"""Tab 1: where to start, and the system's name and methods."""

import functools
from collections.abc import Callable

import ipywidgets as w

from fuzzylab._validation import tr
from fuzzylab.inference.definition import METHODS
from fuzzylab.inference.reshaping import centroid
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable
from fuzzylab.plots.names import system_name
from fuzzylab.sets.membership import Term
from fuzzylab.widgets.parts.controls import row
from fuzzylab.widgets.parts.input_sliders import coarsest_decimals
from fuzzylab.widgets.tools.editor.panel import (
    Editor,
    Panel,
    choice,
    heading,
    in_words,
    offer,
    read_name,
)
from fuzzylab.widgets.tools.editor.templates import TEMPLATES, empty_system

_LABELS = {
    "and_method": tr("AND"),
    "or_method": tr("OR"),
    "implication": tr("implication"),
    "aggregation": tr("aggregation"),
    "defuzzification": tr("defuzzification"),
}


class SystemTab(Panel):
    """`starts` has a button for each empty or example system, and `methods` a list for each."""

    def __init__(self, editor: Editor, upload: w.Widget) -> None:
        super().__init__(editor)
        empty = {
            tr("New {kind}", kind=kind.title()): functools.partial(empty_system, kind)
            for kind in METHODS
        }
        self.starts = {
            label: self._start(label, make) for label, make in (empty | TEMPLATES).items()
        }
        self.name = self.box(tr("name"), lambda s: s.replace(name=read_name(self.name.value)), 225)
        self.convert = self.button(
            tr("Convert to Sugeno"), as_sugeno, tr("Replace each output term with its centroid")
        )
        self.methods = {
            method: self.editing(
                choice(_LABELS[method], 225), functools.partial(self._choose, method)
            )
            for method in METHODS["mamdani"]
        }
        self.children = [
            heading(tr("Start with an empty system, or upload a .fis file")),
            row(*(self.starts[label] for label in empty), upload),
            heading(tr("Or start with an example")),
            row(*(self.starts[label] for label in TEMPLATES)),
            heading(tr("This system and its methods")),
            row(self.name, self.convert),
            row(*self.methods.values()),
        ]

    def show(self, system: FuzzySystem) -> None:
        self.name.value = system_name(system.name)
        self.convert.layout.display = None if system.kind == "mamdani" else "none"
        for method, options in METHODS[system.kind].items():
            offer(self.methods[method], in_words(options), options.index(getattr(system, method)))
            self.methods[method].layout.display = None if len(options) > 1 else "none"

    def _start(self, label: str, make: Callable[[], FuzzySystem]) -> w.Button:
        return self.button(label, lambda _: make(), tr("Undo brings back the present system"))

    def _choose(self, method: str, system: FuzzySystem) -> FuzzySystem:
        chosen = {method: METHODS[system.kind][method][self.methods[method].value]}
        return system.replace(**chosen)


def as_sugeno(system: FuzzySystem) -> FuzzySystem:
    """A Sugeno system whose constants are the centroids of a Mamdani system's output terms."""
    outputs = [
        Variable(output.name, output.range, [_constant(term, output) for term in output.terms])
        for output in system.outputs
    ]
    return system.replace(outputs=outputs, kind="sugeno")


def _constant(term: Term, output: Variable) -> Term:
    low, high = output.range
    decimals = coarsest_decimals(high - low) + 2  # the sampled centroid has no more correct digits
    return Term(term.name, "constant", round(centroid(term, output), decimals))
