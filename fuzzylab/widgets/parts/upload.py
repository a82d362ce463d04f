"""The upload button, which also reports a file that is too large to arrive."""

import io
from collections.abc import Callable
from typing import Any

import ipywidgets as w
import traitlets

from fuzzylab._validation import tr
from fuzzylab.inference.fis import read_fis
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.widgets.parts.controls import stylesheet

#: Jupyter's server drops a larger message unless it is set otherwise, and tells the kernel nothing.
UPLOAD_MEGABYTES = 10
# ipywidgets adds the number of files to the label, and here it is always "(0)". So the label ends
# with a line break, which moves that number out of the button.
_ONE_LINE = ".fuzzylab-upload .widget-upload {white-space: pre; overflow: clip}"


class Upload(w.Box):
    """A button that takes one file.

    Parameters
    ----------
    what : str
        The button's tooltip, which says what kind of file it takes.
    extensions : str
        The extensions that the file dialog offers, with commas between them.
    on_file : callable
        `on_file(name, content)` receives the file's name and bytes.
    on_too_large : callable
        `on_too_large(message)` receives a sentence about a file that is too large.
    """

    def __init__(
        self,
        what: str,
        extensions: str,
        on_file: Callable[[str, bytes], object],
        on_too_large: Callable[[str], object],
    ) -> None:
        super().__init__()
        self._options = {"tooltip": f"{what} (≤ {UPLOAD_MEGABYTES} MB)", "accept": extensions}
        self._on_file, self._on_too_large = on_file, on_too_large
        self._style = stylesheet(_ONE_LINE)
        self.add_class("fuzzylab-upload")
        self._new_button()

    def _new_button(self) -> None:
        self.button = w.FileUpload(
            description=tr("Upload") + "\n", layout={"width": "auto"}, **self._options
        )
        self.button.observe(self._uploaded, "value")
        notice = UploadNotice()
        notice.observe(self._check_size, "value")
        w.jsdlink((self.button, "value"), (notice, "value"))
        self.children = [self.button, self._style]

    def _check_size(self, change: Any) -> None:
        for file in change["new"]:
            name, megabytes = file["name"], file["size"] / 1e6
            if megabytes > UPLOAD_MEGABYTES:
                # The server drops the connection. JupyterLab connects again and then asks for
                # the state of every widget, so the message arrives in either case.
                # The old button and its notice would wait for ever for answers that were lost.
                self._new_button()
                self._on_too_large(
                    tr(
                        "{name} has {megabytes:,.1f} MB, but this button takes at most "
                        "{upload_megabytes} MB.",
                        name=name,
                        megabytes=megabytes,
                        upload_megabytes=UPLOAD_MEGABYTES,
                    )
                )

    def _uploaded(self, change: Any) -> None:
        for file in change["new"]:
            change["owner"].value = ()  # so that the same file, once fixed, can be uploaded again
            self._on_file(file["name"], bytes(file["content"]))


def read_uploaded_fis(filename: str, content: bytes) -> FuzzySystem:
    """The system in an uploaded .fis file. A refusal names the file."""
    file = io.BytesIO(content)
    file.name = filename
    return read_fis(file)


class UploadNotice(w.Widget):
    """Linked in the browser to an upload button, it receives each file's name and size.

    This plain model sends its `value` as JSON, which leaves out the content, so it always arrives.
    """

    _model_name = traitlets.Unicode("WidgetModel").tag(sync=True)
    _model_module = traitlets.Unicode("@jupyter-widgets/base").tag(sync=True)
    _model_module_version = traitlets.Unicode("2.0.0").tag(sync=True)
    value: Any = traitlets.List().tag(sync=True)
