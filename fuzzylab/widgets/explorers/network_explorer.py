"""A signal passing through the layers of a fuzzy neural network."""

from typing import Any

from fuzzylab._validation import tr
from fuzzylab.plots import style
from fuzzylab.plots.networks import SIZE, Diagram
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import note
from fuzzylab.widgets.parts.input_sliders import InputSliders
from fuzzylab.widgets.parts.models import system_of
from fuzzylab.widgets.parts.wording import ACTIVE, outputs_in_words


class NetworkExplorer(Explorer):
    """Move the inputs of a fuzzy neural network, and see the value at every node.

    Parameters
    ----------
    model : StandardNetwork, TakagiSugenoNetwork, ANFIS, SugenoRegressor or FuzzySystem
        A fitted model, or a Sugeno system. The limits are those of `fl.plots.network`.
    x : array-like, Series or dict, optional
        The row of inputs at which the sliders start. By default they start in the middle.

    Attributes
    ----------
    system : FuzzySystem
        The system on show.
    result : Explanation
        Every step of the inference, at the inputs that the sliders show.

    Notes
    -----
    The five layers are the inputs x, the membership degrees μ, the firing strengths αⱼ, the
    normalised firing strengths ᾱⱼ = αⱼ / Σα, and the outputs y = Σⱼ ᾱⱼwⱼ. Lessons 07 and 08 teach
    this.

    Examples
    --------
    >>> from fuzzylab import grid_system
    >>> NetworkExplorer(grid_system([[0, 0], [1, 1]], [0, 1]), [0.5, 0.5]).result.inputs.tolist()
    [0.5, 0.5]
    """

    def __init__(self, model: Any, x: Any = None) -> None:
        self.system = system_of(model)
        self._diagram = Diagram(self.system)
        super().__init__(self._diagram.alt, SIZE)
        self.inputs = InputSliders()
        self.inputs.offer(self.system.inputs, x)
        self.assemble([self.inputs], watch=[self.inputs])

    def draw(self) -> None:
        self.result = why = self.system.explain(list(self.inputs.value))
        self.picture.paint(self._backdrop, lambda ax: self._diagram.signal(ax, why))
        active, total = (why.rules["strength"] > ACTIVE).sum(), len(why.rules)
        count = tr(
            "The firing strength is above {threshold} for {active:,} of the {total:,} rules.",
            threshold=ACTIVE,
            active=active,
            total=total,
        )
        self.readout.value = note(f"{outputs_in_words(why)}<br>{count}")

    def _backdrop(self, fig: style.Figure) -> Any:
        ax = fig.subplots()
        self._diagram.frame(ax, with_values=True)
        return ax
