"""What a learner sees after asking for a check, a hint or a solution."""

from dataclasses import dataclass
from typing import Any, Self

from IPython import get_ipython
from IPython.display import display

from fuzzylab._validation import join_sentences, tr
from fuzzylab.plots.tables import as_html


def marked(right: bool | None, html: str) -> str:
    """HTML with a bar beside it: green if `right`, red if not, and grey for None."""
    colour = {True: "#009E73", False: "#D55E00", None: "#9A9A9A"}[right]
    return f'<div style="border-left:4px solid {colour};padding:4px 10px">{html}</div>'


class Reply:
    """A notebook shows only a cell's last value. A reply shows itself from any line, once."""

    _shown_in_run: int | None = None

    def shown(self) -> Self:
        """Show the reply now, if this is a notebook, and return it."""
        if get_ipython():
            self._ipython_display_()
        return self

    def formats(self) -> dict[str, str]:
        """The reply in each format that a notebook can show, by media type."""
        raise NotImplementedError

    def _ipython_display_(self) -> None:
        shell: Any = get_ipython()
        if self._shown_in_run != shell.execution_count:
            self._shown_in_run = shell.execution_count
            display(self.formats(), raw=True)

    def __repr__(self) -> str:
        return self.formats()["text/plain"]


@dataclass(repr=False)
class Feedback(Reply):
    """What `check` says. `right` is True, False, or None while there is no answer."""

    number: str
    right: bool | None
    message: str
    detail: str = ""

    @property
    def heading(self) -> str:
        number = self.number
        if self.right is None:
            return tr("Problem {number}: Not answered yet.", number=number)
        return (
            tr("Problem {number}: ✓ Right.", number=number)
            if self.right
            else tr("Problem {number}: ✗ Not yet.", number=number)
        )

    def __bool__(self) -> bool:
        return bool(self.right)

    def formats(self) -> dict[str, str]:
        detail = f'<pre style="margin:6px 0">{as_html(self.detail)}</pre>' if self.detail else ""
        return {
            "text/plain": f"{join_sentences([self.heading, self.message])}\n{self.detail}".strip(),
            "text/html": marked(
                self.right, f"<b>{self.heading}</b> {as_html(self.message)}{detail}"
            ),
        }


@dataclass(repr=False)
class Help(Reply):
    """A hint or a worked solution, in Markdown."""

    text: str

    def formats(self) -> dict[str, str]:
        return {"text/plain": self.text, "text/markdown": self.text}
