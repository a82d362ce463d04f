"""Two kinds of control that the designer's steps share."""

import ipywidgets as w

from fuzzylab.widgets.parts.controls import sized


def number(
    label: str, value: float, low: float, high: float, step: float = 1, width: int = 140
) -> w.BoundedIntText | w.BoundedFloatText:
    """A box for a number between two bounds: a whole one if `step` is an int."""
    box = w.BoundedIntText if isinstance(step, int) else w.BoundedFloatText
    return box(value, description=label, min=low, max=high, step=step, **sized(width))


def action(label: str) -> w.Button:
    """The button that carries out a step."""
    layout = {"width": "100px", "margin": "2px 14px 2px 2px"}
    return w.Button(description=label, button_style="primary", layout=layout)
