"""The rule viewer."""

import warnings
from typing import Any

import ipywidgets as w

from fuzzylab._validation import check_limit, join_sentences, tr
from fuzzylab.inference.definition import METHODS
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.plots.systems import check_system
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import dropdown, refill, row
from fuzzylab.widgets.parts.firing_view import MOST_RULES, FiringView
from fuzzylab.widgets.parts.notices import failure, reporting_in
from fuzzylab.widgets.parts.option_labels import labelled_options
from fuzzylab.widgets.parts.upload import Upload, read_uploaded_fis
from fuzzylab.widgets.parts.wording import outputs_in_words

_METHODS = {
    "and_method": (tr("and"), 112),
    "or_method": (tr("or"), 100),
    "implication": (tr("implication"), 160),
    "aggregation": (tr("aggregation"), 158),
    "defuzzification": (tr("defuzzify"), 170),
}


class RuleViewer(Explorer):
    """Move the inputs of a Mamdani or Sugeno system, and watch each rule fire.

    Parameters
    ----------
    system : FuzzySystem
        A system with up to 2,000 rules and 60 inputs. The upload button opens another from a .fis
        file.
    x : array-like, Series or dict, optional
        The row of inputs at which the sliders start. By default they start in the middle.

    Attributes
    ----------
    system : FuzzySystem
        The system on show, with the methods that are chosen in the lists.
    result : Explanation
        Every step of the inference, at the inputs that the sliders show.

    Notes
    -----
    A rule's firing strength α combines its membership degrees with AND or OR. A Mamdani system
    clips or scales each rule's output set by α, aggregates the sets, and defuzzifies the result.
    A Sugeno system gives y = Σⱼ αⱼyⱼ / Σⱼ αⱼ. The 7 strongest rules and 4 of the inputs are drawn.
    Lesson 06 teaches this.

    Examples
    --------
    >>> import fuzzylab as fl
    >>> x = fl.Variable("x", (0, 1), {"high": ("sigmoid", 9, 0.5)})
    >>> y = fl.Variable("y", (0, 9), {"big": 9})
    >>> RuleViewer(fl.FuzzySystem(x, y, "if x is high then y is big")).result.outputs.tolist()
    [9.0]
    """

    system: FuzzySystem

    def __init__(self, system: FuzzySystem, x: Any = None) -> None:
        super().__init__(
            tr("Rule viewer: each rule's firing, and the control surface"), (9.4, 3.65)
        )
        self._view = FiringView()
        self.inputs = self._view.inputs
        self.methods = {name: dropdown(text, [], None, px) for name, (text, px) in _METHODS.items()}
        self.across, self.up, self.output = self._view.choices
        self.file_error = w.HTML().add_class("fuzzylab-error")
        self.upload = Upload(tr("A .fis file"), ".fis", self.load, self._too_large)
        self._choices = [*self.methods.values(), self.across, self.up, self.output]
        self._open(system, x)
        self.assemble(
            [self.inputs, row(*self._choices, self.upload), self.file_error],
            watch=[self.inputs, *self._choices],
        )

    def load(self, filename: str, content: bytes) -> None:
        """Take a .fis file as the upload button does. A faulty one leaves the system as it was."""
        with reporting_in(self.file_error), self.quietly():
            self._open(read_uploaded_fis(filename, content))
        if not self.file_error.value:
            self.refresh()

    def draw(self) -> None:
        self.file_error.value = ""
        methods = {name: each.value for name, each in self.methods.items()}
        if any(getattr(self.system, name) != method for name, method in methods.items()):
            self.system = self.system.replace(**methods)
        self.result = self._view.paint(self.picture, self.system)
        self.readout.value = join_sentences([outputs_in_words(self.result), self._view.omissions()])

    def _open(self, system: FuzzySystem, x: Any = None) -> None:
        check_system(system)
        check_limit(
            len(system.rules),
            MOST_RULES,
            tr(
                "The system has {size} rules, but this explorer's limit is {limit}. Use "
                "system.explain(x)."
            ),
        )
        with warnings.catch_warnings(action="ignore"):
            system.evaluate([variable.range[0] for variable in system.inputs])  # or it is refused
        self._view.offer(system, x)
        self.system = system
        for name, each in self.methods.items():
            refill(each, labelled_options(METHODS[system.kind][name]), getattr(system, name))
        # Sugeno methods have longer names, and two hidden lists leave room for them.
        width = 215 if system.kind == "sugeno" else _METHODS["defuzzification"][1]
        self.methods["defuzzification"].layout.width = f"{width}px"

    def _too_large(self, fault: str) -> None:
        self.file_error.value = failure(tr("{fault} Open it with fl.read_fis.", fault=fault))
