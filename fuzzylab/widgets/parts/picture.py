"""A figure in a widget that redraws only what moves."""

import base64
import io
from collections.abc import Callable, Hashable
from typing import Any

import ipywidgets as w
from ipywidgets.widgets.trait_types import CByteMemoryView
from PIL import Image

from fuzzylab.plots import style

#: Sharper than the screen's own resolution, yet quick to compress and send.
DPI = 1.25 * style.PIXELS


def _as_url(png: memoryview, _: object) -> bytes:
    return b"data:image/png;base64," + base64.b64encode(png)


class Picture(w.Image):
    """Axes, ticks and labels take most of matplotlib's time, so they are drawn once and kept."""

    #: The frame, a PNG. It travels as a data URL, which a browser shows sooner than plain bytes.
    value = CByteMemoryView().tag(sync=True, to_json=_as_url)

    def __init__(self, alt: str, size: tuple[float, float]) -> None:
        super().__init__(format="url", layout={"max_width": "100%", "margin": "2px 0"})
        self.figure = style.blank(alt, size)
        self.figure.set_dpi(DPI)
        self.resize(*size)

    def resize(self, width: float, height: float) -> None:
        """Give the picture this size in inches, from the next `paint` on."""
        self.figure.set_size_inches(width, height)
        self.layout.width = f"{round(width * style.PIXELS)}px"
        self.forget()

    def forget(self) -> None:
        """Make the next `paint` draw its backdrop anew, as when the data have changed."""
        self._key: Hashable = object()

    def paint(
        self,
        backdrop: Callable[[style.Figure], Any],
        overlay: Callable[[Any], object],
        key: Hashable = None,
    ) -> None:
        """Show `overlay(axes)` on top of `axes = backdrop(figure)`.

        The backdrop makes the axes and fixes their limits and labels; it runs again only when
        `key` changes. The overlay adds lines, markers, images, text or a legend with ordinary
        plotting calls, which last for this frame. It cannot change limits, ticks or titles.
        """
        canvas: Any = self.figure.canvas
        if key != self._key:
            self.forget()
            self.figure.clear()
            self._axes = backdrop(self.figure)
            canvas.draw()
            for ax in self.figure.axes:
                ax.set_autoscale_on(False)
            self._backdrop, self._key = canvas.copy_from_bbox(self.figure.bbox), key
        canvas.restore_region(self._backdrop)
        self._draw_once(overlay)
        frame = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
        self.value = as_png(frame)

    def _draw_once(self, overlay: Callable[[Any], object]) -> None:
        """Draw the artists that `overlay` adds, then take them off the axes again."""
        kept = {artist for ax in self.figure.axes for artist in ax.get_children()}

        def added() -> list[Any]:
            return [a for ax in self.figure.axes for a in ax.get_children() if a not in kept]

        try:
            overlay(self._axes)
            for artist in sorted(added(), key=lambda a: a.get_zorder()):
                if hasattr(artist, "do_3d_projection"):
                    artist.do_3d_projection()
                self.figure.draw_artist(artist)
        finally:
            for artist in added():
                artist.remove()
            for ax in self.figure.axes:
                ax.containers.clear()
                ax.set_prop_cycle(color=style.COLOURS)


def as_png(frame: Image.Image) -> bytes:
    """An opaque PNG, compressed as quickly as possible because a slider is waiting for it."""
    png = io.BytesIO()
    frame.convert("RGB").save(png, "png", compress_level=1)
    return png.getvalue()
