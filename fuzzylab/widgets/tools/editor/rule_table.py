"""The rules of a two-input system as a table, with a drop-down list in each cell."""

import dataclasses
import functools

import ipywidgets as w

from fuzzylab._validation import join_sentences, tr
from fuzzylab.inference.rules import Rule, exact
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.plots.tables import as_html
from fuzzylab.widgets.parts.controls import note
from fuzzylab.widgets.tools.editor import panel
from fuzzylab.widgets.tools.editor.panel import Editor, Panel

MOST_TERMS = 15
Cell = tuple[int, int]


class RuleTable(Panel):
    """`cells[i, j]` concludes about `output`, for the input terms with the numbers i and j."""

    def __init__(self, editor: Editor, output: w.Dropdown) -> None:
        super().__init__(editor)
        self.output = output
        self.cells: dict[Cell, w.Dropdown] = {}
        self.message = w.HTML()
        self._grid = w.GridBox(layout={"max_height": "290px", "overflow": "auto"})
        self._grid.add_class("fuzzylab-rule-table")
        self._headings: list[list[str]] = []
        self.children = [self.message, self._grid]

    def show(self, system: FuzzySystem) -> None:
        sizes = [len(each.terms) for each in system.inputs]
        if len(sizes) != 2 or not system.outputs or not 0 < min(sizes) <= max(sizes) <= MOST_TERMS:
            self._grid.children, self._headings = [], []
            self.message.value = note(
                tr(
                    "A table needs an output, and exactly two inputs with 1 to "
                    "{most_terms} terms each. Edit these rules as a list or as sentences.",
                    most_terms=MOST_TERMS,
                )
            )
            return
        self._arrange([panel.labels(each.terms, 10) for each in system.inputs])
        k = self.output.value
        placed, terms = _rules_in_cells(system, k), panel.labels(system.outputs[k].terms)
        for cell, control in self.cells.items():
            rule = system.rules[placed[cell]] if cell in placed else Rule(cell, [0] * (k + 1))
            number, options = rule.consequent[k], ["–", *terms]
            if number < 0 or (number and rule.weight != 1):
                text = options[number] if number > 0 else tr("not {term}", term=options[-number])
                options.append(text if rule.weight == 1 else f"{text} ({exact(rule.weight)})")
                number = len(options) - 1
            panel.offer(control, options, number)
        rows, columns = map(as_html, panel.labels(system.inputs))
        output = as_html(panel.labels(system.outputs)[k])
        text = tr(
            "Rows: <b>{rows}</b>. Columns: <b>{columns}</b>. Cells: <b>{output}</b>.",
            rows=rows,
            columns=columns,
            output=output,
        )
        about_output = [j for j, rule in enumerate(system.rules) if rule.consequent[k]]
        if count := len(set(about_output) - set(placed.values())):
            others = tr(
                "Rules that fit in no cell and are only in the list: <b>{count:,}</b>.",
                count=count,
            )
            text = join_sentences([text, others])
        self.message.value = note(text)

    def _arrange(self, headings: list[list[str]]) -> None:
        if headings == self._headings:
            return
        self._headings = rows, columns = headings
        old, self.cells = self.cells, {}
        layout = w.Layout(width="auto", min_width="0", margin="1px")
        children = [_heading(name) for name in ["", *columns]]
        for i, name in enumerate(rows, 1):
            children.append(_heading(name))
            for j in range(1, len(columns) + 1):
                change = functools.partial(self._change, (i, j))
                cell = old.get((i, j)) or self.editing(w.Dropdown(layout=layout), change)
                self.cells[i, j] = cell
                children.append(cell)
        self._grid.layout.grid_template_columns = (
            f"max-content repeat({len(columns)}, minmax(56px, 130px))"
        )
        self._grid.children = children

    def _change(self, cell: Cell, system: FuzzySystem) -> FuzzySystem:
        """Change one conclusion. The rule keeps its place, its weight and its other outputs."""
        k, j = self.output.value, _rules_in_cells(system, self.output.value).get(cell)
        old = Rule(cell, [0] * len(system.outputs)) if j is None else system.rules[j]
        consequent = [*old.consequent[:k], self.cells[cell].value, *old.consequent[k + 1 :]]
        new = dataclasses.replace(old, consequent=consequent)
        if j is None:
            return system.add_rules(new)
        return system.change_rule(j, new) if any(consequent) else system.remove_rule(j)


def _rules_in_cells(system: FuzzySystem, k: int) -> dict[Cell, int]:
    """The position of each cell's rule. A rule that concludes about output k is preferred."""
    placed: dict[Cell, int] = {}
    for j, rule in sorted(enumerate(system.rules), key=lambda pair: not pair[1].consequent[k]):
        first, second = rule.antecedent
        if min(first, second) > 0 and rule.connective == "and":
            placed.setdefault((first, second), j)
    return placed


def _heading(name: str) -> w.Widget:
    return w.HTML(f'<div style="text-align:center"><b>{as_html(name)}</b></div>')
