"""A fuzzy controller in a feedback loop, with its three scaling factors."""

from typing import Any

import ipywidgets as w
import numpy as np

from fuzzylab._validation import check_integer, check_numbers, join_sentences, tr
from fuzzylab.inference.closed_loop import (
    Plant,
    check_scaling,
    loop_cost,
    simulate_loop,
    water_tank,
)
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.plots import style
from fuzzylab.plots.systems import check_system
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import note, row, sized, stops

MOST_STEPS = 1_000
ROUND_NUMBERS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)


class LoopExplorer(Explorer):
    """Move the scaling factors of a fuzzy controller, and watch the closed loop respond.

    Parameters
    ----------
    controller : FuzzySystem
        Its inputs are the scaled error and change of error. Its output is the change of u.
    scaling : (float, float, float), default (1, 1, 1)
        The first values of Ke, Kde and Ku. Each slider goes from a tenth to ten times its value.
    pi : (float, float), optional
        The gains Kp and Ki of a PI controller, Δu = Kp·Δe + Ki·e, to show for comparison.
    plant : function, optional
        As for `simulate_loop`. The default is `water_tank`.
    start : float or array_like, default (0, 0)
        The plant's first state.
    set_point : float or array_like, default 1.0
        The wanted output: one number, or one for each step.
    steps : int, default 120
        The number of time steps, up to 1,000.
    limits : (float, float) or None, default (0, 1)
        The smallest and the largest control signal u.

    Attributes
    ----------
    result : DataFrame or None
        The response that is shown, from `simulate_loop`. It is None if the simulation failed.

    Notes
    -----
    u(k) = u(k − 1) + Ku · f(Ke · e, Kde · Δe), and the cost is J = Σ|e| + Σ|Δu|.
    Lesson 16 teaches this.

    Examples
    --------
    >>> from fuzzylab import Variable
    >>> e, de, du = (Variable(name, (-1, 1), ["N", "Z", "P"]) for name in ["e", "de", "du"])
    >>> rules = FuzzySystem([e, de], du).with_rule_table([[1, 1, 2], [1, 2, 3], [2, 3, 3]])
    >>> LoopExplorer(rules, (1, 10, 0.2)).result.shape
    (120, 6)
    """

    def __init__(
        self,
        controller: FuzzySystem,
        scaling: Any = (1, 1, 1),
        *,
        pi: Any = None,
        plant: Plant | None = None,
        start: Any = (0, 0),
        set_point: Any = 1.0,
        steps: int = 120,
        limits: Any = (0, 1),
    ) -> None:
        super().__init__(tr("The output and the control signal of a feedback loop"), (9.4, 3.1))
        check_system(controller)
        self._controller = controller
        self._loop = {
            "plant": water_tank if plant is None else plant,
            "start": start,
            "set_point": set_point,
            "steps": check_integer(steps, "steps", 2, MOST_STEPS),
            "limits": limits,
        }
        self._pi = None if pi is None else self._simulate_pi(pi)
        self.factors = [
            stops(label, value, _around(value), 250)
            for label, value in zip(["Ke", "Kde", "Ku"], check_scaling(scaling), strict=True)
        ]
        self.compare = w.Checkbox(description=tr("show PI"), indent=False, **sized(90))
        controls = self.factors if pi is None else [*self.factors, self.compare]
        self.assemble([row(*controls)], watch=controls)

    def draw(self) -> None:
        self.result = None
        scaling = [factor.value for factor in self.factors]
        self.result = response = simulate_loop(self._controller, scaling=scaling, **self._loop)
        self._curves = [(tr("fuzzy"), response, {"color": style.BLUE})]
        cost, highest, last = loop_cost(response), response.y.max(), response.e.iloc[-1]
        last = round(last, 3) + 0.0  # adding 0 turns −0 into 0
        sentences = [
            tr("<b>The cost J is {cost:.2f}.</b>", cost=cost),
            tr(
                "The highest output is {highest:.3f}, and the last error is {last:.3f}.",
                highest=highest,
                last=last,
            ),
        ]
        if self._pi is not None and self.compare.value:
            self._curves.append(("PI", self._pi, {"color": style.ORANGE, "ls": "--"}))
            pi_cost = loop_cost(self._pi)
            sentences.append(tr("The cost of the PI controller is {pi_cost:.2f}.", pi_cost=pi_cost))
        self._ranges = tuple(
            _axis_range([curve[columns] for _, curve, _ in self._curves])
            for columns in (["r", "y"], ["u"])
        )
        self.picture.paint(self._backdrop, self._overlay, key=self._ranges)
        self.readout.value = note(join_sentences(sentences).replace("-", "−"))

    def _simulate_pi(self, pi: Any) -> Any:
        gains = check_numbers(pi, "pi")
        if gains.shape != (2,):
            raise ValueError(tr("pi must be two numbers: the gains Kp and Ki."))
        Kp, Ki = gains
        return simulate_loop(lambda e, de: Kp * de + Ki * e, **self._loop)

    def _backdrop(self, fig: style.Figure) -> Any:
        axes = fig.subplots(1, 2, width_ratios=[3, 2])
        labels = [tr("output y"), tr("control signal u")]
        for ax, label, ends in zip(axes, labels, self._ranges, strict=True):
            ax.set(xlabel=tr("time step k"), ylabel=label, xlim=(0, self._loop["steps"]), ylim=ends)
        set_points = self._curves[0][1].r
        axes[0].plot(set_points, color=style.GREY, ls=":", label=tr("set point"))
        return axes

    def _overlay(self, axes: Any) -> None:
        for name, response, look in self._curves:
            axes[0].plot(response.y.to_numpy(), label=name, **look)
            axes[1].plot(response.u.to_numpy(), **look)
        axes[0].legend(loc="lower right", ncols=3)


def _around(value: float) -> list[float]:
    """Round numbers from a tenth of `value` to ten times `value`, with its sign."""
    if not 1e-100 < abs(value) < 1e100:
        raise ValueError(
            tr("A scaling factor of {value:g} cannot be explored. Start nearer to 1.", value=value)
        )
    power = int(np.floor(np.log10(abs(value))))
    sizes = [float(f"{n}e{power + shift}") for shift in (-1, 0, 1) for n in ROUND_NUMBERS]
    return [float(np.sign(value)) * size for size in sizes if 0.099 < size / abs(value) < 10.01]


def _axis_range(tables: list[Any]) -> tuple[float, float]:
    """Ends that hold all the values and 0. They move in large jumps, so they seldom change."""
    values = np.concatenate([table.to_numpy().ravel() for table in tables])
    largest = np.abs(values).max() or 1
    size = 2.0 ** np.ceil(np.log2(largest))
    size *= 0.75 if largest <= 0.75 * size else 1
    low, high = -size * (values.min() < 0), size * (values.max() > 0 or values.min() == 0)
    return low - 0.04 * size, high + 0.04 * size
