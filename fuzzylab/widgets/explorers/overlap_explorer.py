"""From piecewise planes to a smooth surface."""

from collections.abc import Callable
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.collections import LineCollection, PolyCollection
from mpl_toolkits.mplot3d import proj3d

from fuzzylab._validation import Array, check_limit, check_number, tr
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.learning.inspection import layer_values
from fuzzylab.plots import style, training
from fuzzylab.plots.systems import sweep
from fuzzylab.widgets.overlap import widened
from fuzzylab.widgets.parts.base import Explorer
from fuzzylab.widgets.parts.controls import caption, row, stops
from fuzzylab.widgets.parts.input_sliders import DecimalSlider, round_middle
from fuzzylab.widgets.parts.models import system_of
from fuzzylab.widgets.parts.wording import ACTIVE

MOST_RULES = 400
WIDTHS = [k / 20 for k in range(1, 61)]
#: Points along each side of the surface.
_SIDE = 40
_TRUTH: dict[str, Any] = {"color": "#CCCCCC", "lw": 6, "zorder": 0.5}


class OverlapExplorer(Explorer):
    """Make every term of a Sugeno system narrower or wider, and watch its planes blend.

    Parameters
    ----------
    model : TakagiSugenoNetwork, SugenoRegressor or FuzzySystem
        A fitted model or a Sugeno system, with two inputs, Gaussian terms and up to 400 rules.
        Its first output is drawn.
    width : float, default 1
        The first factor, from 0.05 to 3, by which the width σ of every term is multiplied.
    truth : callable, optional
        The true function `truth(x1, x2)` of two arrays. It is drawn in the slice, for comparison.

    Attributes
    ----------
    system : FuzzySystem
        The system on show. Its consequents are those of `model`.

    Notes
    -----
    The output is y = Σⱼ ᾱⱼyⱼ. With narrow terms, one normalised firing strength ᾱⱼ is almost 1, so
    the surface is made of flat pieces. Wider terms overlap and smooth it. Lesson 08 teaches this.

    Examples
    --------
    >>> from fuzzylab import grid_system
    >>> system = grid_system([[0, 0], [1, 1]], [0, 1], shape="gaussian")
    >>> OverlapExplorer(system).system == system
    True
    """

    def __init__(
        self, model: Any, width: float = 1.0, *, truth: Callable[[Array, Array], Any] | None = None
    ) -> None:
        if truth is not None and not callable(truth):
            raise ValueError(
                tr("truth must be a function of two arrays, such as lambda a, b: a * b.")
            )
        self._truth = truth
        self._given = given = _checked(system_of(model))
        super().__init__(tr("The terms, a slice and the surface of a Sugeno system"), (9.4, 4.0))
        self.width = stops(tr("width ×"), check_number(width, "width", 0.05, 3), WIDTHS, 380)
        held = given.inputs[1]
        name = caption(held.name)
        self.slice = DecimalSlider(
            tr("slice at {name}", name=name), round_middle(held), *held.range, width=380
        )
        heights = [self._mesh(widened(given, factor))[-1] for factor in (0.05, 1)]
        low, high = np.min(heights), np.max(heights)
        margin = 0.05 * (high - low) or 1
        self._limits = low - margin, high + margin
        self.assemble([row(self.width, self.slice)], watch=[self.width, self.slice])

    def draw(self) -> None:
        self.system = system = widened(self._given, self.width.value)
        x = np.linspace(*system.inputs[0].range, 241)
        layers = layer_values(system, np.column_stack([x, np.full_like(x, self.slice.shown)]))
        y, normalised = layers.outputs.to_numpy()[:, 0], layers.normalised.to_numpy()
        planes = layers.rule_outputs.to_numpy()[:, : len(system.rules)]
        active = normalised > ACTIVE
        term_of = np.array([rule.antecedent[0] - 1 for rule in system.rules])

        def overlay(axes: Any) -> None:
            terms, cut, solid = axes
            training.term_curves(terms, system.inputs[0], faint=True)
            for k in np.unique(term_of):
                terms.plot(x, normalised[:, term_of == k].sum(axis=1), color=style.colour(k))
            # Each rule's plane, where the rule is active.
            used = np.flatnonzero(active.any(axis=0))
            lines = [
                np.column_stack([x, np.where(active[:, j], planes[:, j], np.nan)]) for j in used
            ]
            colours = [style.colour(term_of[j]) for j in used]
            cut.add_collection(LineCollection(lines, colors=colours, lw=1.2, ls="--"))
            if self._truth is not None:
                cut.plot(x, self._truth(x, np.full_like(x, self.slice.shown)), **_TRUTH)
            cut.plot(x, y, color=style.INK, lw=2.2)
            self._facets(solid, self._mesh(system))
            solid.plot(x, self.slice.shown, y.clip(*self._limits), color=style.RED, zorder=9)

        self.picture.paint(self._backdrop, overlay)
        factor, count, total = self.width.label, active.sum(axis=1).mean(), len(system.rules)
        self.readout.value = tr(
            "<b>The widths are multiplied by {factor}.</b> Along the slice, on average "
            "<b>{count:.1f}</b> of {total} rules have a normalised firing strength "
            "above {active}. The dashed lines are the planes of those rules.",
            factor=factor,
            count=count,
            total=total,
            active=ACTIVE,
        )

    def _mesh(self, system: FuzzySystem) -> Any:
        return sweep(system, [0, 1], 0, [_SIDE, _SIDE], [0, 0], system.evaluate)

    def _facets(self, ax: Any, mesh: Any) -> None:
        """The surface as flat polygons, far ones first: several times quicker than plot_surface."""
        x, y, z = mesh[0], mesh[1], mesh[2].clip(*self._limits)
        seen = proj3d.proj_transform(x.ravel(), y.ravel(), z.ravel(), ax.get_proj())
        points = np.column_stack([*seen, z.ravel()]).reshape(_SIDE, _SIDE, 4)
        corners = [points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]]
        facets = np.stack(corners, axis=2).reshape(-1, 4, 4)
        heights = np.asarray(mpl.colors.Normalize(*self._limits)(facets[..., 3]))
        # Light that depends on the slope shows where one plane changes into another.
        slopes = _SIDE * (heights[:, 2] - heights[:, 0])
        light = 0.7 + 0.3 * np.cos(2 * np.arctan(slopes) - 1.2)
        colours = mpl.colormaps["summer"](heights.mean(axis=1))[:, :3] * light[:, None]
        order = np.argsort(-facets[..., 2].mean(axis=1))
        ax.add_artist(PolyCollection([*facets[order, :, :2]], fc=colours[order], ec="face", lw=0.3))

    def _backdrop(self, fig: style.Figure) -> Any:
        grid = fig.add_gridspec(2, 2, height_ratios=[1, 2.6])
        terms, cut = fig.add_subplot(grid[0, 0]), fig.add_subplot(grid[1, 0])
        solid: Any = fig.add_subplot(grid[:, 1], projection="3d")
        first, second = self._given.inputs
        names = style.plain_names(each.name for each in (first, second, self._given.outputs[0]))
        training.term_axes(terms, first)
        terms.set(xlabel="", ylabel="", title=tr("Terms (dotted) and normalised firing strengths"))
        cut.set(xlim=first.range, ylim=self._limits, xlabel=names[0], ylabel=names[2])
        cut.set_title(tr("The slice (red on the surface)"))
        if self._truth is not None:
            cut.plot([], [], label=tr("true function"), **_TRUTH)
            cut.plot([], [], label=tr("model"), color=style.INK, lw=2.2)
            cut.legend(loc="upper left", ncols=2)
        solid.set(xlim=first.range, ylim=second.range, zlim=self._limits)
        solid.set_xlabel(names[0])
        solid.set_ylabel(names[1], labelpad=10)
        solid.zaxis.set_rotate_label(False)
        solid.set_zlabel(names[2], rotation=90)
        solid.locator_params(nbins=4)
        solid.view_init(elev=28, azim=-115)
        solid.set_box_aspect((4, 4, 2.8), zoom=0.95)
        return terms, cut, solid


def _checked(system: FuzzySystem) -> FuzzySystem:
    shapes = sorted({term.shape for variable in system.inputs for term in variable.terms})
    if (system.kind, len(system.inputs), shapes) != ("sugeno", 2, ["gaussian"]):
        kind, count = system.kind.title(), len(system.inputs)
        raise ValueError(
            tr(
                "This explorer needs a Sugeno system with 2 inputs and Gaussian terms. "
                "This is a {kind} system, its number of inputs is {count}, and its shapes "
                "are {shapes}. Fit fl.TakagiSugenoNetwork to two columns.",
                kind=kind,
                count=count,
                shapes=shapes,
            )
        )
    check_limit(
        len(system.rules),
        MOST_RULES,
        tr("The system has {size} rules, but this explorer's limit is {limit}. Use fewer terms."),
    )
    return system
