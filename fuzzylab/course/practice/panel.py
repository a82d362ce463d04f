"""What the drill, quiz and progress widgets share."""

from typing import Any

import mistune

from fuzzylab.course.practice.feedback import marked
from fuzzylab.widgets.parts.base import LessonWidget

_as_html = mistune.create_markdown(plugins=["table"])


class Panel(LessonWidget):
    """A practice widget. A saved notebook shows `still_text` in its place."""

    def __init__(self, still_text: str) -> None:
        super().__init__(layout={"max_width": "860px"})
        self.add_class("fuzzylab-panel")
        self._still_text = still_text

    def __repr__(self) -> str:
        return self._still_text

    def stand_in(self) -> tuple[dict[str, Any], dict[str, Any], str]:
        """The fixed text. Its first line is the note."""
        return {"text/markdown": self._still_text}, {}, self._still_text.partition("\n")[0]


def markdown_to_html(text: str) -> str:
    """Markdown as HTML. Any HTML in the text is shown as text."""
    return str(_as_html(text))


def prose(text: str) -> str:
    """Markdown as HTML that looks like the lesson around it."""
    look = "line-height:1.45;padding:0;overflow-x:auto"
    html = markdown_to_html(text).replace("<table>", '<table style="margin-left:0">')
    return f'<div class="jp-RenderedHTMLCommon" style="{look}">{html}</div>'


def reply(right: bool | None, text: str) -> str:
    """Markdown as HTML, marked in green if `right`, in red if not, and otherwise in grey."""
    return marked(right, prose(text))
