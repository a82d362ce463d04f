"""What every explorer shares: a picture, a line of text, and failures shown in place."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import ipywidgets as w

from fuzzylab._validation import tr
from fuzzylab.widgets.parts.notices import cautions, recorded_warnings, reporting_in
from fuzzylab.widgets.parts.picture import Picture


class LessonWidget(w.VBox):
    """A widget with something that stands in for it in a saved notebook and on a git host."""

    def stand_in(self) -> tuple[dict[str, Any], dict[str, Any], str]:
        """The content and its metadata by media type, and a note for a reopened notebook."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Any:
        content, metadata, note = self.stand_in()
        bundle = super()._repr_mimebundle_(**options) | {"text/plain": repr(self)}
        return bundle | content, metadata | {"fuzzylab": {"note": note}}


class Explorer(LessonWidget):
    """A picture with controls above it and a line of text below it.

    A subclass makes its controls, calls `assemble`, and implements `draw`.
    `draw` reads the controls, calls `self.picture.paint` and sets `self.readout.value`.
    """

    def __init__(self, alt: str, size: tuple[float, float] = (9.4, 3.6)) -> None:
        super().__init__(layout={"max_width": "920px"})
        self.add_class("fuzzylab-explorer")
        self.picture = Picture(alt, size)
        self.readout = w.HTML().add_class("fuzzylab-readout")
        self.error = w.HTML().add_class("fuzzylab-error")
        self.warning = w.HTML().add_class("fuzzylab-warning")
        self._quiet = False

    def draw(self) -> None:
        """Bring the picture and the readout up to date with the controls."""
        raise NotImplementedError

    def assemble(
        self, above: Sequence[w.Widget], watch: Iterable[w.Widget], below: Sequence[w.Widget] = ()
    ) -> None:
        """Stack the parts, redraw whenever a `watch` control moves, and draw the first frame."""
        self.children = [*above, self.error, self.warning, self.picture, self.readout, *below]
        for control in watch:
            control.observe(self.refresh, "value")
        # A failure here comes from the caller's arguments, so it stops the cell.
        with self._showing_warnings(), self.quietly():
            self.draw()

    def refresh(self, *_: object) -> None:
        """Redraw, unless the explorer is itself moving its controls."""
        if not self._quiet:
            with self.reporting(), self.quietly():
                self.draw()

    @contextlib.contextmanager
    def quietly(self) -> Iterator[None]:
        """Set controls without a redraw for each."""
        before, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = before

    @contextlib.contextmanager
    def reporting(self) -> Iterator[None]:
        """Show the block's failure or warnings in the widget."""
        with reporting_in(self.error), self._showing_warnings():
            yield
        # After a failure the picture and the text belong to earlier settings.
        for stale in (self.picture, self.readout):
            stale.layout.visibility = "hidden" if self.error.value else None

    @contextlib.contextmanager
    def _showing_warnings(self) -> Iterator[None]:
        texts: list[str] = []
        try:
            with recorded_warnings() as texts:
                yield
        finally:
            self.warning.value = cautions(texts)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.picture.figure.alt}>"

    def stand_in(self) -> tuple[dict[str, Any], dict[str, Any], str]:
        """The picture as it is now."""
        width = int(self.picture.layout.width.removesuffix("px"))
        image = {"width": width, "alt": self.picture.figure.alt}
        caption = tr("This is a saved picture. Run the cell to use the controls.")
        return {"image/png": bytes(self.picture.value)}, {"image/png": image}, caption
