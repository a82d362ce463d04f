"""Sliders, lists and buttons in one style."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as w

from fuzzylab.plots.names import shorten_names


def note(html: str) -> str:
    """HTML as a paragraph with ordinary line spacing. A widget's own is meant for one line."""
    return f'<div style="line-height:1.4;overflow-wrap:anywhere">{html}</div>'


def stylesheet(css: str) -> w.HTML:
    """A hidden widget that gives the page CSS rules, for what a widget's `layout` cannot set."""
    return w.HTML(f"<style>{css}</style>", layout={"display": "none"})


def row(*controls: w.Widget) -> w.HBox:
    """Controls side by side, wrapping in a narrow window."""
    return w.HBox(controls, layout={"flex_flow": "row wrap", "align_items": "center"})


def sized(width: int) -> dict[str, Any]:
    """Keywords for a control whose description is never cut short.

    It is `width` pixels wide beside JupyterLab's usual 13-pixel text, and grows with the text.
    """
    length = f"calc({width / 13:.2f} * var(--jp-widgets-font-size, 13px))"
    return {
        "layout": {"width": length, "margin": "2px 14px 2px 2px"},
        "style": {"description_width": "initial"},
    }


def captions(names: Iterable[Any], longest: int = 16) -> list[str]:
    """Users' names as the descriptions of controls: short, and different from each other."""
    # JupyterLab would typeset the text between two dollar signs as a formula.
    return [name.replace("$", "＄") for name in shorten_names(names, longest)]


def caption(name: Any, longest: int = 16) -> str:
    """The same as `captions`, for a name that stands alone."""
    return captions([name], longest)[0]


def slider(
    label: str, value: float, low: float, high: float, step: float = 1, width: int = 290
) -> w.IntSlider | w.FloatSlider:
    """A slider: of whole numbers if `step` is an int, else showing as many decimals as `step`."""
    options = {"description": label, "min": low, "max": high, "step": step, **sized(width)}
    if isinstance(step, int):
        return w.IntSlider(value, **options)
    decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
    return w.FloatSlider(value, readout_format=f".{decimals}f", **options)


def stops(label: str, value: float, usual: Iterable[float], width: int = 280) -> w.SelectionSlider:
    """A slider over the `usual` values and the caller's own. Each value is the number shown."""
    value = float(f"{value:.8g}")
    options = [(f"{each:.8g}", each) for each in sorted({value, *usual})]
    slider = w.SelectionSlider(description=label, options=options, value=value, **sized(width))
    slider.label = f"{value:.8g}"  # ipywidgets leaves it empty if the value is the first option
    return slider


def set_last(steps: w.IntSlider, last: int) -> None:
    """Give a slider through a run a new end. If it stood at the end, it stays there."""
    at_end = steps.value == steps.max
    steps.max = last
    if at_end:
        steps.value = last


def button(label: str, action: Callable[[], object], **options: Any) -> w.Button:
    """A button as wide as its label."""
    made = w.Button(description=label, layout={"width": "auto", "flex": "none"}, **options)
    made.on_click(lambda _: action())
    return made


def fold(label: str) -> w.ToggleButton:
    """A button that opens and closes a part of an explorer that is not always needed."""
    return w.ToggleButton(description=label, layout={"width": "auto"})


def dropdown(label: str, options: Iterable[Any], value: Any, width: int = 220) -> w.Dropdown:
    """A drop-down list of values, or of (text, value) pairs."""
    return w.Dropdown(description=label, options=list(options), value=value, **sized(width))


def by_position(texts: Iterable[str]) -> list[tuple[str, int]]:
    """The options of a list whose value is the position of the chosen text."""
    return [(text, k) for k, text in enumerate(texts)]


def refill(choice: w.Dropdown, options: Any, value: Any, least: int = 2) -> None:
    """Refill a list, and hide it if it has fewer than `least` options."""
    if tuple(choice.options) != tuple(options):
        choice.options = options
    choice.value = value
    choice.layout.display = None if len(options) >= least else "none"
