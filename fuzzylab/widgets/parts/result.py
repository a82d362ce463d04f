"""The base of every explorer that saves files or shows Python: it has one result."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Generic, TypeVar

import ipywidgets as w
import traitlets

from fuzzylab._validation import tr
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import stylesheet
from fuzzylab.widgets.parts.notices import recorded_warnings, warn_again

Result = TypeVar("Result")


class ResultExplorer(Explorer, Generic[Result]):
    """An explorer whose picture, text, saved files and Python all come from one object.

    A subclass implements `settings`, `compute` and `show`, and gives `self` to each `SaveButton`.
    A result is never changed: new settings make a new one. Use a frozen dataclass with `eq=False`.

    Attributes
    ----------
    result : object or None
        The result for the values that the controls show. It is None while they are refused.
    """

    #: What `compute` last returned, or None. A `SaveButton` watches it.
    computed: Any = traitlets.Any(None, allow_none=True)
    _settings: Hashable = None

    @property
    def result(self) -> Any:
        """The result for the values that the controls show, or None."""
        return self.computed

    def settings(self) -> Hashable:
        """Everything that decides the result. Controls that only change the view are left out."""
        raise NotImplementedError

    def compute(self) -> Result:
        """Make the result for the current settings, or raise a ValueError that says why not."""
        raise NotImplementedError

    def show(self, result: Result) -> None:
        """Draw the picture and write the text, from `result` alone."""
        raise NotImplementedError

    def clear(self) -> None:
        """Remove whatever `show` wrote outside the picture and the readout."""

    def assemble(
        self, above: Sequence[w.Widget], watch: Iterable[w.Widget], below: Sequence[w.Widget] = ()
    ) -> None:
        super().assemble(above, watch, below)
        # A browser scrolls to whatever gets the focus. A label can get it, but HTML cannot.
        self._error_marker = w.Label(tabbable=False, layout={"height": "1px", "margin": "0"})
        self._error_marker.add_class("fuzzylab-marker")
        no_outline = stylesheet(".fuzzylab-marker {outline: none !important}")
        self.replace_child(self.error, self.error, self._error_marker, no_outline)

    def replace_child(self, old: w.Widget, *new: w.Widget) -> None:
        """Put other widgets in the place of one that `assemble` has stacked."""
        place = self.children.index(old)
        self.children = [*self.children[:place], *new, *self.children[place + 1 :]]

    def current(self) -> Result:
        """The result, for code that cannot go on without one."""
        if self.computed is None:
            raise ValueError(tr("The explorer has no result. Fix the error that it shows first."))
        return self.computed

    def draw(self) -> None:
        """Compute a new result if the settings have changed, and show it."""
        try:
            result = self.computed
            if result is None or self.settings() != self._settings:
                with recorded_warnings() as self._warnings:
                    result = self.compute()
                self._settings = self.settings()
            warn_again(self._warnings)  # a warning lasts as long as its result
            self.show(result)
        except BaseException:
            self.computed, self.readout.value = None, ""
            self.clear()
            raise
        self.computed = result

    def refresh_and_reveal(self) -> None:
        """Redraw, and scroll the page to the error if there is one. Use it after an upload."""
        self.refresh()
        if self.error.value:
            self._error_marker.focus()
