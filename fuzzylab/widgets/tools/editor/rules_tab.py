"""Tab 4: the rules, as a list, a table or sentences."""

import ipywidgets as w

from fuzzylab._validation import tr
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.widgets.parts.controls import row
from fuzzylab.widgets.tools.editor.panel import Editor, Panel
from fuzzylab.widgets.tools.editor.rule_list import RuleList
from fuzzylab.widgets.tools.editor.rule_table import RuleTable
from fuzzylab.widgets.tools.editor.rule_text import RuleText


class RulesTab(Panel):
    """`view` chooses between `list`, `table` and `sentences`."""

    def __init__(self, editor: Editor, output: w.Dropdown) -> None:
        super().__init__(editor)
        self.list, self.sentences = RuleList(editor), RuleText(editor)
        self.table = RuleTable(editor, output)
        self._views = {
            tr("List"): self.list,
            tr("Table"): self.table,
            tr("Sentences"): self.sentences,
        }
        self.view = w.ToggleButtons(options=list(self._views), style={"button_width": "auto"})
        self._top = row(self.viewing(self.view), output)

    def show(self, system: FuzzySystem) -> None:
        view = self._views[self.view.value]
        view.show(system)
        self.children = [self._top, view]
