"""Sliders whose value is exactly the number that they show, and one for each input of a system."""

import math
from collections.abc import Sequence
from typing import Any

import ipywidgets as w
import traitlets

from fuzzylab._validation import check_limit, tr
from fuzzylab.inference.rows import as_rows
from fuzzylab.inference.variables import Variable
from fuzzylab.widgets.parts.controls import captions, sized

MOST_SLIDERS = 60
#: A slider takes up to this many more decimals, to start exactly at the value that it is given.
EXTRA_DECIMALS = 2


class DecimalSlider(w.FloatSlider):
    """A slider in 100 to 1,000 round steps, or in finer ones if its first value needs them.

    A browser moves a slider to the nearest min + k·step. So the ends and the first value are all
    multiples of the step. Compute with `shown`, because `value` has the browser's rounding noise.

    >>> slider = DecimalSlider("volts", 19, 0.0235, 21.98)
    >>> slider.min, slider.max, slider.step, slider.shown
    (0.1, 21.9, 0.1, 19.0)
    """

    def __init__(self, label: str, value: float, low: float, high: float, width: int = 280) -> None:
        span = (high - low) or 1
        decimals = coarsest = coarsest_decimals(span)
        noise = 1e-12 * span
        while decimals < coarsest + EXTRA_DECIMALS and abs(round(value, decimals) - value) > noise:
            decimals += 1
        self._decimals, step = decimals, 10.0**-decimals
        # The ends move inwards, so that the slider stays within the range.
        low = round(math.ceil((low - noise) / step) * step, decimals)
        high = max(low, round(math.floor((high + noise) / step) * step, decimals))
        super().__init__(
            min(max(round(value, decimals), low), high),
            min=low,
            max=high,
            step=step,
            readout_format=f".{max(decimals, 0)}f" if abs(decimals) < 8 else ".6~g",
            description=label,
            **sized(width),
        )

    @property
    def shown(self) -> float:
        """The number in the slider's readout."""
        return round(self.value, self._decimals) + 0.0  # adding 0 turns −0 into 0


class InputSliders(w.Box):
    """`value` is the row of inputs that the sliders show. More than two lines of sliders scroll."""

    value = traitlets.Tuple()
    children: Any

    def __init__(self) -> None:
        super().__init__(layout={"flex_flow": "row wrap", "max_height": "68px", "overflow": "auto"})

    def offer(self, inputs: Sequence[Variable], x: Any = None) -> None:
        """Replace the sliders. They start at the row `x`, or else in the middle of each range."""
        check_limit(
            len(inputs),
            MOST_SLIDERS,
            tr(
                "The system has {size} inputs, but the limit for sliders is {limit}. Use "
                "system.explain(x)."
            ),
        )
        rows, _ = as_rows([round_middle(each) for each in inputs] if x is None else x, inputs)
        if (count := len(rows)) != 1:
            raise ValueError(
                tr(
                    "x must be one row of inputs, but it has {count:,} rows. Choose one.",
                    count=count,
                )
            )
        labels = captions(variable.name for variable in inputs)
        old = self.children
        self.children = [
            # A slider reaches its first value even if that is outside the variable's range.
            DecimalSlider(label, value, min(*each.range, value), max(*each.range, value), 275)
            for label, each, value in zip(labels, inputs, rows[0].tolist(), strict=True)
        ]
        for slider in self.children:
            slider.observe(self._moved, "value")
        for slider in old:
            slider.close()
        self._moved()

    def _moved(self, *_: object) -> None:
        self.value = tuple(slider.shown for slider in self.children)


def coarsest_decimals(span: float) -> int:
    """The decimals of a step that divides `span` into 100 to 1,000 parts. It may be negative."""
    return 2 - math.floor(math.log10(span) + 1e-9)


def round_middle(variable: Variable) -> float:
    """The slider position that is nearest to the middle of a variable's range."""
    low, high = variable.range
    return round((low + high) / 2, coarsest_decimals((high - low) or 1))
