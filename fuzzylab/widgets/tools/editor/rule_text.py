"""The rules as text, one on each line."""

from collections.abc import Callable

import ipywidgets as w

from fuzzylab._validation import tr
from fuzzylab.inference.rules import Rule, rule_line
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.widgets.parts.controls import dropdown, note, row
from fuzzylab.widgets.parts.option_labels import labelled_options
from fuzzylab.widgets.tools.editor.panel import Editor, Panel, checked

FORMS: dict[str, Callable[[FuzzySystem, Rule], str]] = {
    "words": lambda system, rule: str(rule),
    "symbols": lambda system, rule: system.vocabulary.symbolic(rule),
    "numbers": lambda system, rule: rule_line(rule),
}
EXAMPLE = tr("if service is poor or food is not tasty then tip is cheap (0.5)")


class RuleText(Panel):
    """`text` holds the rules. Text that was refused stays until it is fixed or discarded."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        layout = {"width": "auto", "height": "240px"}
        self.text = self.editing(w.Textarea(continuous_update=False, layout=layout), self._apply)
        self.apply = self.button(tr("Apply"), self._apply)
        self.apply.button_style = "primary"
        self.discard = self.button(tr("Discard my text"), self._discard)
        self.form = self.viewing(dropdown(tr("write in"), labelled_options(FORMS), "words", 160))
        self._written = ""  # the last text that was known to be the system's rules
        self.children = [
            w.HTML(
                note(
                    tr(
                        "Write one rule on each line. A weight is optional:<br><i>{example}</i>",
                        example=EXAMPLE,
                    )
                )
            ),
            self.text,
            row(self.apply, self.discard, self.form),
        ]

    @property
    def is_refused(self) -> bool:
        """Whether the box holds text that is not in use."""
        return self.text.value != self._written

    def show(self, system: FuzzySystem) -> None:
        if not self.is_refused:
            lines = (FORMS[self.form.value](system, rule) for rule in system.rules)
            self.text.value = self._written = "\n".join(lines)
        self.discard.disabled, self.form.disabled = not self.is_refused, self.is_refused

    def _apply(self, system: FuzzySystem) -> FuzzySystem:
        if self.text.value != self._written:
            system = checked(system.replace(rules=self.text.value))
            self._written = self.text.value
        return system

    def _discard(self, system: FuzzySystem) -> FuzzySystem:
        self.text.value = self._written
        return system
