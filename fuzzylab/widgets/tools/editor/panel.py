"""What the editor's tabs share: controls that each make one edit."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Protocol

import ipywidgets as w
import numpy as np

from fuzzylab._validation import check_limit, quote, tr
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable
from fuzzylab.plots.names import shorten_names
from fuzzylab.plots.systems import check_system
from fuzzylab.sets.membership import CONSEQUENTS, SHAPES, Term
from fuzzylab.widgets.parts.controls import button, by_position, dropdown, sized
from fuzzylab.widgets.parts.firing_view import MOST_RULES
from fuzzylab.widgets.parts.input_sliders import MOST_SLIDERS
from fuzzylab.widgets.parts.option_labels import option_label
from fuzzylab.widgets.parts.typed import plain_numbers

TITLES = (
    tr("1 · System"),
    tr("2 · Variables"),
    tr("3 · Terms"),
    tr("4 · Rules"),
    tr("5 · Test"),
    tr("6 · Save"),
)
SYSTEM, VARIABLES, TERMS, RULES, TEST, SAVE = range(6)

#: Larger numbers would overflow in the sliders and the pictures.
LARGEST = 1e100

Change = Callable[[FuzzySystem], FuzzySystem]


class Editor(Protocol):
    """What a tab needs from the editor."""

    def edit(self, change: Change, drag: Hashable = None) -> None:
        """Replace the system with `change(system)`, or show why that is refused."""

    def refresh(self, *_: object) -> None:
        """Show the system again."""


class Panel(w.VBox):
    """Controls that edit the system. A subclass implements `show`."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(layout={"flex": "1 1 auto", "min_width": "0"})
        self.editor = editor

    def show(self, system: FuzzySystem) -> None:
        """Make every control show its part of `system`."""
        raise NotImplementedError

    def editing(self, control: Any, change: Change) -> Any:
        """Make the edit `change` whenever this control gets a new value."""
        control.observe(lambda _: self.editor.edit(change), "value")
        return control

    def viewing(self, control: Any) -> Any:
        """Show the system again whenever this control gets a new value."""
        control.observe(self.editor.refresh, "value")
        return control

    def button(self, label: str, change: Change, tooltip: str = "") -> w.Button:
        """A button that makes the edit `change`."""
        return button(label, lambda: self.editor.edit(change), tooltip=tooltip)

    def box(self, label: str, change: Change, width: int = 200) -> w.Text:
        """A text box that makes the edit `change` when the learner presses Enter or leaves it."""
        box = w.Text(description=label, continuous_update=False, **sized(width))
        return self.editing(box, change)


def checked(system: FuzzySystem) -> FuzzySystem:
    """The system, if it is small enough for the editor."""
    check_system(system)
    check_limit(
        len(system.rules),
        MOST_RULES,
        tr("The system has {size} rules, but the editor's limit is {limit}. Edit it in Python."),
    )
    check_limit(
        len(system.inputs),
        MOST_SLIDERS,
        tr("The system has {size} inputs, but the editor's limit is {limit}. Edit it in Python."),
    )
    return system


def choice(label: str, width: int = 200) -> w.Dropdown:
    """An empty list, for `offer` to fill."""
    return dropdown(label, [], None, width)


def offer(control: Any, labels: Sequence[str], position: int | None) -> None:
    """Fill a list whose values are positions, and select the one nearest to `position`."""
    options = tuple(by_position(labels))
    if options != tuple(control.options):
        control.options = options
    control.index = min(position or 0, len(labels) - 1) if labels else None
    control.disabled = not labels


def enable(controls: Iterable[Any], enabled: object) -> None:
    """Let these controls work, or not."""
    for control in controls:
        control.disabled = not enabled


def heading(text: str) -> w.HTML:
    """A line of our own text above a group of controls."""
    return w.HTML(f"<b>{text}</b>", layout={"margin": "6px 2px 0"})


def labels(items: Iterable[Variable | Term], longest: int = 24) -> list[str]:
    """Names for a list. A name that is empty or repeated gets its number."""
    names = shorten_names((item.name for item in items), longest)
    return [
        name if name and names.count(name) == 1 else f"{name} #{number}".strip()
        for number, name in enumerate(names, 1)
    ]


def variable_labels(system: FuzzySystem) -> list[str]:
    """The inputs and then the outputs, for a list."""
    inputs = [tr("input: {name}", name=name) for name in labels(system.inputs)]
    return inputs + [tr("output: {name}", name=name) for name in labels(system.outputs)]


def variable_at(system: FuzzySystem, position: int) -> tuple[tuple[str, int], Variable]:
    """A variable among the inputs and then the outputs: its role and position, and itself."""
    n = len(system.inputs)
    which = ("input", position) if position < n else ("output", position - n)
    return which, (system.inputs + system.outputs)[position]


def shapes_for(system: FuzzySystem, role: str) -> list[str]:
    """The shapes that the terms of an "input" or an "output" can have."""
    return list(CONSEQUENTS if (system.kind, role) == ("sugeno", "output") else SHAPES)


def in_words(options: Iterable[str]) -> list[str]:
    """The names of shapes or methods, with spaces in place of underscores."""
    return [option_label(option).replace("_", " ") for option in options]


def read_name(text: str) -> str:
    """A name that was typed."""
    if not text.strip():
        raise ValueError(tr("A name cannot be empty. Type at least one letter."))
    return text.strip()


def read_number(text: str) -> float:
    """A number that was typed."""
    try:
        number = float(plain_numbers(text))
    except ValueError:
        number = np.nan
    if not np.isfinite(number):
        typed = quote(text)
        raise ValueError(
            tr("{typed} is not a number. Type one such as 2.5, with a decimal point.", typed=typed)
        )
    if abs(number) > LARGEST:
        raise ValueError(
            tr(
                "{number:g} is too large. Type a number no larger than {largest:g}.",
                number=number,
                largest=LARGEST,
            )
        )
    return number


def read_numbers(text: str) -> list[float]:
    """Several numbers that were typed.

    >>> read_numbers("[0 2.5, 5]")
    [0.0, 2.5, 5.0]
    """
    return [read_number(word) for word in re.findall(r"[^\s,;()\[\]]+", plain_numbers(text))]


def read_range(text: str) -> list[float]:
    """The two ends of a range that was typed.

    >>> read_range("-1 to 1"), read_range("0-10"), read_range("[-5 -2]")
    ([-1.0, 1.0], [0.0, 10.0], [-5.0, -2.0])
    """
    # A hyphen is a minus sign, unless it follows a digit or stands alone.
    ends = read_numbers(re.sub(r"to|[到至~–]|(?<=\d)-|\s-\s", " ", plain_numbers(text)))
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise ValueError(
            tr(
                "{typed} is not a range. Type the lower end and then the upper end, "
                "such as 0 to 2.5.",
                typed=quote(text),
            )
        )
    return ends
