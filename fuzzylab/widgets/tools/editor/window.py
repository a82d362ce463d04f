"""The editor itself: six tabs over one system."""

import warnings
from collections.abc import Hashable

import ipywidgets as w
import numpy as np

from fuzzylab._validation import join_sentences, tr
from fuzzylab.inference.fis import write_fis
from fuzzylab.inference.rows import NoRuleFiresWarning
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.widgets.parts.controls import (
    button,
    by_position,
    dropdown,
    note,
    refill,
    row,
    stylesheet,
)
from fuzzylab.widgets.parts.firing_view import FiringView
from fuzzylab.widgets.parts.notices import failure, reporting_in
from fuzzylab.widgets.parts.result import ResultExplorer
from fuzzylab.widgets.parts.saving import SaveButton
from fuzzylab.widgets.parts.script import listing
from fuzzylab.widgets.parts.upload import Upload, read_uploaded_fis
from fuzzylab.widgets.parts.wording import outputs_in_words
from fuzzylab.widgets.tools.editor import readouts, views
from fuzzylab.widgets.tools.editor.gaps import find_gaps
from fuzzylab.widgets.tools.editor.history import History
from fuzzylab.widgets.tools.editor.panel import (
    RULES,
    SAVE,
    SYSTEM,
    TERMS,
    TEST,
    TITLES,
    VARIABLES,
    Change,
    checked,
    labels,
    variable_at,
)
from fuzzylab.widgets.tools.editor.rules_tab import RulesTab
from fuzzylab.widgets.tools.editor.system_tab import SystemTab
from fuzzylab.widgets.tools.editor.templates import empty_system
from fuzzylab.widgets.tools.editor.terms_tab import TermsTab
from fuzzylab.widgets.tools.editor.variables_tab import VariablesTab

#: The picture's size in inches, beside a tab's controls. Under the sliders it is wider.
BESIDE, WIDE = (4.0, 3.95), 9.2
#: Under the tabs there is room to draw every rule of a small system, or else this many.
ROWS_OF_MANY = 4
FIRING, SURFACE = tr("rules firing"), tr("surface in 3D")
_STYLE = """
.fuzzylab-editor .widget-tab-contents {padding: 6px !important}
.fuzzylab-editor .fuzzylab-rule-table select {padding: 0 14px 0 4px; background-size: 14px}
.fuzzylab-editor select[size] {overflow: auto}
"""


class SystemEditor(ResultExplorer[FuzzySystem]):
    """Build and edit a Mamdani or Sugeno system, as in MATLAB's `fuzzy`.

    Parameters
    ----------
    system : FuzzySystem, optional
        The system to start from, with up to 2,000 rules and 60 inputs. It is not changed.
        By default the editor starts with an empty Mamdani system.

    Attributes
    ----------
    system : FuzzySystem
        The system as it is now. An edit that is refused leaves it as it was.
    code : str
        The Python that builds this system.

    Notes
    -----
    Work through the tabs from left to right. `fl.FuzzySystem` gives the formulas of inference, and
    has a method for each edit. Lesson 16 teaches this.

    Examples
    --------
    >>> editor = SystemEditor()
    >>> editor.overview.starts["Tipper"].click()
    >>> print(f"{editor.system.evaluate([2, 1]):.4f}")
    7.0169
    >>> editor.undo()
    >>> len(editor.system.rules)
    0
    """

    def __init__(self, system: FuzzySystem | None = None) -> None:
        super().__init__(tr("The system editor: variables, terms, rules and the surface"), BESIDE)
        self._history = History(empty_system() if system is None else checked(system))
        self._offered: object = None  # the inputs for which the sliders were made
        self._removed = 0  # the number of rules that the last edit has removed

        self.firing = FiringView(ROWS_OF_MANY)
        self.upload = Upload(tr("A .fis file"), ".fis", self.load, self._too_large)
        self.overview, self.variables = SystemTab(self, self.upload), VariablesTab(self)
        self.terms = TermsTab(self, self.variables.variable)
        self.rules = RulesTab(self, self.firing.output)
        self.view = dropdown(tr("show"), [FIRING, SURFACE], FIRING, 170)
        self.save = SaveButton(self, tr("Save as .fis"), "system.fis", write_fis)
        self.listing = w.HTML().add_class("fuzzylab-code")
        self.undo_button = button(tr("Undo"), self.undo, icon="undo")
        self.redo_button = button(tr("Redo"), self.redo, icon="redo")

        self._panels = [self.overview, self.variables, self.terms, self.rules]
        pages = [w.HBox([panel, self.picture]) for panel in self._panels]
        self._test = w.VBox([self.firing.inputs, row(self.view, *self.firing.choices)])
        pages += [w.VBox([self._test, self.picture]), w.VBox([self.save, self.listing])]
        for page in pages:
            page.layout.min_height = "390px"
        self.picture.layout.flex, self.picture.layout.align_self = "none", "flex-start"
        self.tabs = w.Tab(pages, titles=TITLES)
        self.tabs.observe(self.refresh, "selected_index")
        self.assemble([], watch=[self.view, self.firing.inputs, *self.firing.choices])

        # Messages are below the tabs, so that no control moves when one appears.
        messages = w.VBox([self.error, self.warning, self.readout], layout={"flex": "1 1 0"})
        bottom = w.HBox([self.undo_button, self.redo_button, messages])
        self.children = [self.tabs, bottom, stylesheet(_STYLE)]
        self.layout.max_width = "900px"
        self.add_class("fuzzylab-editor")

    @property
    def system(self) -> FuzzySystem:
        """The system as it is now."""
        return self._history.current

    @property
    def code(self) -> str:
        """The Python that builds the system."""
        return self.system.to_code()

    def edit(self, change: Change, drag: Hashable = None) -> None:
        """Make one edit that Undo can take back. If it is refused, the editor shows why.

        Parameters
        ----------
        change : callable
            `change(system)` returns the new system.
        drag : hashable, optional
            Edits in a row with the same `drag` are one step for Undo.
        """
        if self._quiet:  # the editor itself is setting a control
            return
        before = self.system
        with reporting_in(self.error), self.quietly():
            self._history.push(checked(change(before)), drag)
        refusal = self.error.value
        if self.tabs.selected_index in (VARIABLES, TERMS):
            self._removed = len(before.rules) - len(self.system.rules)
        self.refresh()
        self._removed = 0
        if refusal:
            self.save.reset()
            self.error.value, self.warning.value, self.readout.value = refusal, "", ""

    def undo(self) -> None:
        """Do what the Undo button does."""
        self._history.undo()
        self.refresh()

    def redo(self) -> None:
        """Do what the Redo button does."""
        self._history.redo()
        self.refresh()

    def load(self, filename: str, content: bytes) -> None:
        """Open a .fis file as the Upload button does. A faulty one leaves the system as it was.

        Parameters
        ----------
        filename : str
            The file's name, for messages.
        content : bytes
            What the file holds.
        """
        self.edit(lambda _: read_uploaded_fis(filename, content))

    def settings(self) -> Hashable:
        return self.system

    def compute(self) -> FuzzySystem:
        return self.system

    def show(self, result: FuzzySystem) -> None:
        tab, missing = self.tabs.selected_index, readouts.missing_part(result)
        self.undo_button.disabled = not self._history.earlier
        self.redo_button.disabled = not self._history.later
        self._offer_inputs(result)
        self._test.layout.display = "none" if missing else None
        if tab < TEST:
            self._panels[tab].show(result)
        self.listing.value = listing(result.to_code(), 20) if tab == SAVE else ""
        if self.rules.sentences.is_refused:
            warnings.warn(readouts.refused_text(), stacklevel=2)
        # The picture and the readout say where no rule fires.
        with warnings.catch_warnings(action="ignore", category=NoRuleFiresWarning):
            text = self._paint(result, tab, can_run=not missing) or readouts.HINTS[tab]
        removed = readouts.removed_rules(self._removed) if self._removed > 0 else ""
        self.readout.value = note(join_sentences([removed, missing or text]))

    def _paint(self, system: FuzzySystem, tab: int, can_run: bool) -> str:
        """Draw the open tab's picture, and return what there is to say about it."""
        firing, x = self.firing, self.firing.x
        if tab == TEST and can_run:
            self._resize((WIDE, 3.35 if len(x) <= 3 else 3.0))
            if self.view.value == FIRING:
                why = firing.paint(self.picture, system)
                return join_sentences([outputs_in_words(why), firing.omissions()])
            views.surface_in_3d(self.picture, firing.surface(system), x)
            return outputs_in_words(system.explain(x))
        self._resize(BESIDE)
        position, terms = self.variables.variable.value, None
        if tab in (VARIABLES, TERMS) and position is not None:
            selected = self.terms.term.value if tab == TERMS else None
            (role, k), variable = variable_at(system, position)
            if role == "output":  # the surface is that of the output which is being edited
                firing.output.value = k
            terms = views.TermsView(system, variable, selected, firing.across.value, x)
        surface = firing.surface(system) if can_run else None
        gaps = find_gaps(system, surface.k) if surface else np.empty(0)
        if terms or (surface and tab == RULES):
            views.terms_and_surface(self.picture, terms, surface, x, gaps)
        else:
            self.picture.paint(lambda fig: views.diagram(fig, system), lambda _: None, system)
        if surface is None or tab in (SYSTEM, SAVE):
            return ""
        return join_sentences([readouts.gaps(surface, x, gaps), readouts.held_inputs(surface, x)])

    def _offer_inputs(self, system: FuzzySystem) -> None:
        """Make the sliders anew if the inputs have changed. Other edits leave them as they are."""
        inputs, output = [(each.name, each.range) for each in system.inputs], self.firing.output
        if inputs and inputs != self._offered:
            self.firing.offer_inputs(system)
            self._offered = inputs
        outputs = by_position(labels(system.outputs))
        refill(output, outputs, min(output.value or 0, len(outputs) - 1) if outputs else None)

    def _resize(self, size: tuple[float, float]) -> None:
        if tuple(self.picture.figure.get_size_inches()) != size:
            self.picture.resize(*size)

    def _too_large(self, fault: str) -> None:
        self.error.value = failure(tr("{fault} Open it with fl.read_fis.", fault=fault))
