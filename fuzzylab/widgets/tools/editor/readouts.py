"""The text under the editor's tabs, as HTML."""

from fuzzylab._validation import Array, join_list, join_sentences, tr
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.widgets.parts.surface import Surface
from fuzzylab.widgets.parts.wording import html_names
from fuzzylab.widgets.tools.editor.panel import RULES, TERMS, TITLES, VARIABLES
from fuzzylab.widgets.tools.editor.views import needs_crosses

MOST_VALUES = 4
HINTS = (
    tr("Choose the methods here. The next tabs edit the variables, the terms and the rules."),
    tr("Press Enter after you type a name or a range. The next tab edits one term at a time."),
    tr("The selected term is the thick line. The picture below it shows the system's output."),
    tr("The picture shows the system's output. The next tab shows how each rule fires."),
    "",
    tr("The Python above builds this system. Save the file or copy the Python to keep your work."),
)


def missing_part(system: FuzzySystem) -> str:
    """What to add before the system can run. It is empty if nothing is missing."""
    variables, terms, rules = TITLES[VARIABLES], TITLES[TERMS], TITLES[RULES]
    if not system.inputs:
        return tr(
            "The system has no inputs yet. Press <b>Add input</b> under {variables}.",
            variables=variables,
        )
    if not system.outputs:
        return tr(
            "The system has no outputs yet. Press <b>Add output</b> under {variables}.",
            variables=variables,
        )
    if system.rules:
        return ""
    for name in html_names(v.name for v in system.inputs + system.outputs if not v.terms):
        return tr(
            "The variable {name} has no terms yet. Press <b>Add term</b> under {terms}.",
            name=name,
            terms=terms,
        )
    return tr(
        "The system has no rules yet. When its terms are ready, add rules under {rules}.",
        rules=rules,
    )


def refused_text() -> str:
    """A reminder that the typed rules are not the system's rules."""
    tab = TITLES[RULES]
    return tr(
        "The rules that you typed are not in use. Fix or discard them under {tab}, Sentences.",
        tab=tab,
    )


def gaps(surface: Surface, x: Array, rows: Array) -> str:
    """Where no rule fires, with one example. `rows` are the gaps that were found."""
    sentences, system = [], surface.system
    if len(rows):
        place = _values(system, rows[len(rows) // 2], range(len(x)))
        output = html_names(each.name for each in system.outputs)[surface.k]
        sentences.append(
            tr(
                "<b>For some inputs no rule fires for {output}</b>, such as {place}.",
                output=output,
                place=place,
            )
        )
    if len(rows) and needs_crosses(surface, x):
        sentences.append(tr("Red crosses mark such places."))
    elif surface.has_gaps(x):
        sentences.append(tr("The surface is grey wherever no rule fires."))
    return join_sentences(sentences)


def held_inputs(surface: Surface, x: Array) -> str:
    """The values of the inputs that are not on the surface's axes."""
    others = [i for i in range(len(x)) if i not in surface.swept]
    held = _values(surface.system, x, others)
    return tr("The surface is drawn at {held}.", held=held) if others else ""


def removed_rules(count: int) -> str:
    """A notice about the rules that the last edit has removed."""
    if count == 1:
        return tr("<b>1 rule was removed.</b> Undo brings it back.")
    return tr("<b>{count:,} rules were removed.</b> Undo brings them back.", count=count)


def _values(system: FuzzySystem, x: Array, positions: range | list[int]) -> str:
    names = html_names((each.name for each in system.inputs), 14)
    values = [f"{names[i]} = {x[i]:.6g}" for i in positions]
    return join_list(values, MOST_VALUES)
