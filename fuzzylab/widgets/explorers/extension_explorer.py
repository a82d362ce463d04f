"""One λ-cut of a fuzzy number, carried through a function."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w
import numpy as np

from fuzzylab._validation import check_level, check_option, is_noise, join_sentences, tr
from fuzzylab.plots import style
from fuzzylab.sets.extension import extend
from fuzzylab.sets.fuzzy_numbers import FuzzyNumber
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import dropdown, note, row, sized, stops

#: Each formula works on arrays for the extension principle, and on a FuzzyNumber for arithmetic.
FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "2x + 1": lambda x: 2 * x + 1,
    "1 - x": lambda x: 1 - x,
    "x * x": lambda x: x * x,
    "x(1 - x)": lambda x: x * (1 - x),
    "x - x": lambda x: x - x,
}


class ExtensionExplorer(Explorer):
    """Carry a λ-cut of a fuzzy number through a function, and compare with cut arithmetic.

    Parameters
    ----------
    X : FuzzyNumber, optional
        The input. The default is the triangular number (0, 0.5, 1).
    function : {"x(1 - x)", "2x + 1", "1 - x", "x * x", "x - x"}, default "x(1 - x)"
        The function that is chosen at first.
    level : float, default 0.5
        The first level λ.

    Attributes
    ----------
    cut : (float, float)
        The λ-cut of f(X) that is shown.

    Notes
    -----
    f(X)_λ runs from the smallest to the largest value of f on X_λ. Lesson 14 teaches this.

    Examples
    --------
    >>> ExtensionExplorer(FuzzyNumber.triangular(1, 2, 4), "2x + 1", level=0.5).cut
    (4.0, 7.0)
    """

    def __init__(
        self, X: FuzzyNumber | None = None, function: str = "x(1 - x)", level: float = 0.5
    ) -> None:
        super().__init__(tr("A cut of X, its image under a function, and the result"), (8.3, 3.1))
        self._X = FuzzyNumber.triangular(0, 0.5, 1) if X is None else X
        if not isinstance(self._X, FuzzyNumber):
            raise ValueError(
                tr("X must be a fuzzy number, such as fl.FuzzyNumber.triangular(1, 2, 4).")
            )
        self._results: dict[str, tuple[Any, FuzzyNumber]] = {}
        names = [(name.replace("-", "−").replace("*", "×"), name) for name in FUNCTIONS]
        self.function = dropdown(
            "f(x) =", names, check_option(function, FUNCTIONS, "function"), 170
        )
        self.level = stops("λ", check_level(level), [k / 20 for k in range(21)], 300)
        self.arithmetic = w.Checkbox(
            description=tr("show cut arithmetic"), indent=False, **sized(170)
        )
        controls = [self.function, self.level, self.arithmetic]
        self.assemble([row(*controls)], watch=controls)

    def draw(self) -> None:
        name, level = self.function.value, self.level.value
        if name not in self._results:
            self._results[name] = extend(FUNCTIONS[name], self._X), FUNCTIONS[name](self._X)
        exact, by_arithmetic = self._results[name]
        self.cut = exact.cut(level)
        self.picture.paint(self._backdrop, self._overlay, key=(name, self.arithmetic.value))
        given, found, wider = (_interval(each, level) for each in (self._X, exact, by_arithmetic))
        sentences = [
            tr("At λ = {level:.10g}, the cut of X is {given}.", level=level, given=given),
            tr("<b>The cut of f(X) is {found}.</b>", found=found),
        ]
        if self.arithmetic.value and wider == found:
            sentences.append(tr("Cut arithmetic gives the same interval."))
        elif self.arithmetic.value:
            sentences.append(tr("Cut arithmetic gives {wider}, which is too wide.", wider=wider))
        self.readout.value = note(join_sentences(sentences))

    def _backdrop(self, fig: style.Figure) -> Any:
        first, graph, last = axes = fig.subplots(1, 3)
        exact, by_arithmetic = self._results[self.function.value]
        _outline(first, self._X, color=style.BLUE)
        _outline(last, exact, color=style.GREEN, label="f(X)")
        if self.arithmetic.value:
            _outline(last, by_arithmetic, color=style.ORANGE, ls="--", label=tr("cut arithmetic"))
            last.legend(loc="upper center", ncols=2, borderpad=0, columnspacing=1, handlelength=1.2)
        x = np.linspace(*self._X.support, 201)
        graph.plot(x, FUNCTIONS[self.function.value](x), color=style.GREY)
        graph.set(title=tr("2. Apply f to the cut"), xlabel="x", ylabel="y = f(x)")
        for ax, title, variable in [
            (first, tr("1. Cut X"), "x"),
            (last, tr("3. The cut of f(X)"), "y"),
        ]:
            ax.set(title=title, xlabel=variable, ylabel=tr("membership degree"), ylim=(-0.04, 1.22))
            ax.set_yticks([0, 0.5, 1])
        last.locator_params(axis="x", nbins=4)  # more labels overlap when the result is narrow
        return axes

    def _overlay(self, axes: Any) -> None:
        first, graph, last = axes
        level, name = self.level.value, self.function.value
        given, bar = self._X.cut(level), {"lw": 4, "marker": "o", "ms": 6}
        first.plot(given, [level, level], color=style.BLUE, **bar)
        x = np.linspace(*given, 201)
        graph.axvspan(*given, color=style.BLUE, alpha=0.15)
        graph.axhspan(*self.cut, color=style.GREEN, alpha=0.25)
        graph.plot(x, FUNCTIONS[name](x), color=style.INK, marker="o", markevery=[0, -1])
        if self.arithmetic.value:
            last.plot(self._results[name][1].cut(level), [level, level], "|-", color=style.ORANGE)
        last.plot(self.cut, [level, level], color=style.GREEN, **bar)


def _outline(ax: Any, number: FuzzyNumber, **look: Any) -> None:
    """The membership function: up the lower ends of the cuts, and down the upper ends."""
    x = np.concatenate([number.lower, number.upper[::-1]])
    ax.plot(x, np.concatenate([number.levels, number.levels[::-1]]), **look)


def _interval(number: FuzzyNumber, level: float) -> str:
    """A cut as text. An end that is 0 apart from rounding is written as 0."""
    ends = np.array(number.cut(level))
    lower, upper = np.where(is_noise(ends, np.abs(number.support).max()), 0, ends)
    return f"[{lower:.6g}, {upper:.6g}]".replace("-", "−")
