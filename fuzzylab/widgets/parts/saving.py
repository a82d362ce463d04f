"""The button through which every explorer saves its result."""

import base64
import html
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as w

from fuzzylab._validation import tr
from fuzzylab._validation.files import reason_for, save_new
from fuzzylab.plots.tables import as_html
from fuzzylab.widgets.parts.folder import written_bytes
from fuzzylab.widgets.parts.notices import reporting_in
from fuzzylab.widgets.parts.result import ResultExplorer

#: A download link carries the whole file, so a larger one would make the page slow.
MAX_LINK_BYTES = 5_000_000


class SaveButton(w.HBox):
    """Save an explorer's result in the notebook's folder, and offer the file for download.

    The button works only while there is a result. Its message and link go when the result changes.

    Parameters
    ----------
    explorer : ResultExplorer
        The explorer whose `result` is saved.
    description, filename : str
        The button's text, and the file's name. A name that is taken gets a number.
    write : callable
        `write(result, path)` writes the file.
    ready : callable, optional
        `ready(result)` says whether this result can be saved. By default every result can.

    Attributes
    ----------
    path : Path or None
        Where the current result was last saved.
    """

    def __init__(
        self,
        explorer: ResultExplorer[Any],
        description: str,
        filename: str,
        write: Callable[[Any, Path], object],
        ready: Callable[[Any], bool] = lambda result: True,
    ) -> None:
        self._explorer, self._filename, self._write, self._ready = explorer, filename, write, ready
        self.path: Path | None = None
        self.button = w.Button(description=description, icon="save", layout={"width": "auto"})
        self.message = w.HTML()
        self.error = w.HTML().add_class("fuzzylab-error")
        parts = [self.button, self.message, self.error]
        super().__init__(parts, layout={"flex_flow": "row wrap", "align_items": "center"})
        self.button.on_click(self.save)
        explorer.observe(self.reset, "computed")
        self.reset()

    def save(self, *_: object) -> None:
        """Do what a click does."""
        self.reset()
        if self.button.disabled:  # a click can already be on its way when the result goes
            return
        with reporting_in(self.error):
            result = self._explorer.computed
            content = written_bytes(self._filename, lambda path: self._write(result, path))
            folder = Path.cwd()
            try:
                self.path = save_new(folder / self._filename, content)
            except OSError as error:
                raise ValueError(
                    tr(
                        "The file cannot be saved in {folder} ({strerror}). Move the "
                        "notebook to a folder where you may write.",
                        folder=folder,
                        strerror=reason_for(error),
                    )
                ) from None
            name, place = as_html(self.path.name), as_html(folder)
            self.message.value = tr(
                "Saved {name} in {place}. {link}",
                name=name,
                place=place,
                link=_link(self.path.name, content),
            )

    def reset(self, *_: object) -> None:
        """Remove the message and the link."""
        result = self._explorer.computed
        self.button.disabled = result is None or not self._ready(result)
        self.path, self.message.value, self.error.value = None, "", ""


def _link(name: str, content: bytes) -> str:
    if len(content) > MAX_LINK_BYTES:
        return tr("Download it from the file list.")
    address = f"data:application/octet-stream;base64,{base64.b64encode(content).decode()}"
    look = "color:var(--jp-content-link-color);text-decoration:underline"
    label = tr("Download")
    return f'<a download="{html.escape(name)}" href="{address}" style="{look}">{label}</a>'
