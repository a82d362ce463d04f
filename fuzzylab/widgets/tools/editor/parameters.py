"""A term's parameters: what each one means, what its slider spans, and how the others follow."""

import dataclasses
import math
from collections.abc import Sequence

from fuzzylab._validation import tr
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable, tidy, tidy_parameters
from fuzzylab.sets.membership import SHAPES, Term
from fuzzylab.widgets.parts.controls import captions
from fuzzylab.widgets.parts.surface import widened

#: Every slider has these steps. A browser moves a slider whose ends change, so they never do.
STEPS = 200
POSITIONS = ("left", "corner", "right", "centre")
_WORDS = {
    "left": tr("left foot"),
    "corner": tr("top"),
    "right": tr("right foot"),
    "rate": tr("steepness"),
    "centre": tr("centre"),
    "width": tr("width"),
    "exponent": tr("exponent"),
}


@dataclasses.dataclass(frozen=True)
class Scale:
    """The round values of a slider: position k means (first + k) × step.

    >>> scale = Scale.covering(-2, 12)
    >>> scale.value(0), scale.value(53), scale.position(15)
    (-5.0, 0.3, 200)
    """

    first: int
    step: float

    @classmethod
    def covering(cls, low: float, high: float) -> "Scale":
        """A scale that reaches at least from `low` to `high`."""
        step = round_step((high - low) / (STEPS - 1))
        return cls(round((low + high) / 2 / step) - STEPS // 2, step)

    def value(self, position: int) -> float:
        """The number at a position."""
        return float(f"{(self.first + position) * self.step:.15g}") + 0.0

    def position(self, value: float) -> int:
        """The position that is nearest to a number."""
        return min(max(round(value / self.step) - self.first, 0), STEPS)


@dataclasses.dataclass(frozen=True)
class Parameter:
    """What one slider sets. `index` is None for the slider that moves the whole term."""

    label: str
    index: int | None
    scale: Scale

    def read(self, term: Term) -> float:
        """This parameter's value in a term."""
        return middle(term) if self.index is None else term.params[self.index]

    def write(self, term: Term, value: float) -> list[float]:
        """The parameters of a term in which this one has a new value."""
        return moved(term, value) if self.index is None else pushed(term, self.index, value)


def parameters_of(term: Term, variable: Variable, system: FuzzySystem) -> list[Parameter]:
    """A slider for each parameter. A term with several positions has one more that moves it."""
    low, high = variable.range
    width = (high - low) or 1
    roles = SHAPES[term.shape].roles if term.shape in SHAPES else ()
    places = _places(term) if roles else [each.params[-1] for each in variable.terms]
    least, most = widened((min(low, *places), max(high, *places)), 0.1)
    along = Scale.covering(min(least, low - 0.2 * width), max(most, high + 0.2 * width))
    if not roles:
        slopes = [width / ((each.range[1] - each.range[0]) or 1) for each in system.inputs]
        names = captions((each.name for each in system.inputs), 12)
        coefficients = [
            Parameter(f"× {names[i]}", i, _around_zero(max(2 * slopes[i], abs(p))))
            for i, p in enumerate(term.params[:-1])
        ]
        return [*coefficients, Parameter(tr("constant"), len(coefficients), along)]
    found = []
    for i, (name, role) in enumerate(zip(SHAPES[term.shape].parameters, roles, strict=True)):
        value, scale = term.params[i], along
        if role == "rate":
            scale = _around_zero(max(50 / width, abs(value)))
        elif role not in POSITIONS:  # a width or an exponent, which cannot be 0
            step = round_step(max(width / 2 if role == "width" else 10, abs(value)) / STEPS)
            scale = Scale(1 if value > 0 else -STEPS - 1, step)
        found.append(Parameter(f"{_WORDS[role]} {name}", i, scale))
    return [*found, Parameter(tr("whole term"), None, along)] if len(places) > 1 else found


def middle(term: Term) -> float:
    """The middle of a term's top."""
    tops = _places(term, ("corner", "centre"))
    return float(tidy((tops[0] + tops[-1]) / 2, max(map(abs, tops))))


def moved(term: Term, to: float) -> list[float]:
    """The parameters of the same curve, with its middle at `to`."""
    shift, roles = to - middle(term), SHAPES[term.shape].roles
    params = [p + shift * (role in POSITIONS) for p, role in zip(term.params, roles, strict=True)]
    return tidy_parameters(term.shape, params, max(abs(to), *map(abs, _places(term))))


def pushed(term: Term, index: int, value: float) -> list[float]:
    """The parameters with one new value. A corner pushes the corners that it passes.

    >>> pushed(Term("low", "triangle", (0, 5, 10)), 0, 7)
    [7, 7, 10.0]
    """
    before, after = list(term.params[:index]), list(term.params[index + 1 :])
    if term.shape in SHAPES and "corner" in SHAPES[term.shape].roles:
        before, after = [min(p, value) for p in before], [max(p, value) for p in after]
    return [*before, value, *after]


def round_step(least: float) -> float:
    """The smallest of …, 0.5, 1, 2, 2.5, 5, 10, … that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(k * power for k in (1, 2, 2.5, 5, 10, 20) if k * power >= least)


def _around_zero(size: float) -> Scale:
    return Scale.covering(-size, size)


def _places(term: Term, roles: Sequence[str] = POSITIONS) -> list[float]:
    pairs = zip(term.params, SHAPES[term.shape].roles, strict=True)
    return [value for value, role in pairs if role in roles]
