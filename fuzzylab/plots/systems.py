"""Pictures of a fuzzy system: a variable's terms, and the surface from inputs to an output."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from fuzzylab._validation import (
    Array,
    check_integer,
    check_number,
    check_option,
    join_list,
    label_key,
    quote,
    tr,
)
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable, names_of
from fuzzylab.plots import style
from fuzzylab.sets.membership import Term

MAX_GRID = 1000
_MOST_NAMED = 14


def terms(
    variable: Variable | Term | Iterable[Term],
    range: ArrayLike | None = None,
    *,
    ax: Axes | None = None,
) -> style.Figure:
    """Draw the membership functions of a variable's terms.

    Parameters
    ----------
    variable : Variable, Term or list of Term
        The terms to draw. Up to 14 are named in a legend.
    range : (float, float), optional
        The part of the universe to draw. A `Variable` has its own range, but a `Term` needs one.
    ax : Axes, optional
        Where to draw. By default a new figure is made.

    Returns
    -------
    Figure
        The figure that holds the curves.

    Notes
    -----
    Each curve is the membership degree μ(x) of one term. Lesson 06 teaches this.

    Examples
    --------
    >>> terms([Term("cool", "z_curve", (10, 20)), Term("warm", "bell", (4, 2, 22))], (0, 40))
    <Figure: Membership functions of x: cool, warm>
    """
    if isinstance(variable, FuzzySystem):
        raise ValueError(tr("Give one variable of the system, such as system.inputs[0]."))
    if not isinstance(variable, Variable):
        if range is None:
            raise ValueError(
                tr("Terms have no range of their own. Give one, such as range=(0, 10).")
            )
        variable = Variable("x", range, [variable] if isinstance(variable, Term) else variable)
    elif range is not None:
        variable = Variable(variable.name, range, variable.terms)
    if any(term.shape == "linear" for term in variable.terms):
        name = quote(variable.name)
        raise ValueError(
            tr(
                "{name} has linear terms, which are not fuzzy sets. Use fl.plots.surface.",
                name=name,
            )
        )
    names = join_list(term.name for term in variable.terms[:_MOST_NAMED])
    panel = style.axes(
        ax,
        tr("Membership functions of {name}: {names}", name=variable.name, names=names),
        (6.4, 2.6),
    )
    labels = style.plain_names((term.name for term in variable.terms), 20)
    for k, term in enumerate(variable.terms):
        x, mu = outline(term, *variable.range)
        dashes = ("-", "--", ":")[k // len(style.COLOURS) % 3]
        panel.plot(x, mu, color=style.colour(k), linestyle=dashes, label=labels[k])
        panel.fill_between(x, mu, color=style.colour(k), alpha=0.08, linewidth=0)
    panel.set(xlabel=style.plain(variable.name), ylabel=tr("membership degree"), ylim=(-0.03, 1.06))
    panel.margins(x=0.01)
    if 0 < len(variable.terms) <= _MOST_NAMED:
        columns = 1 + (len(variable.terms) > 7)
        panel.legend(loc="center left", bbox_to_anchor=(1, 0.5), ncols=columns, handlelength=1.4)
    return panel.figure


def surface(
    system: FuzzySystem,
    inputs: str | int | Sequence[str | int] | None = None,
    output: str | int = 0,
    *,
    fixed: Mapping[str, float] | None = None,
    grid: int = 41,
    ax: Axes | None = None,
) -> style.Figure:
    """Draw an output against one input, as a curve, or against two, as a surface.

    Parameters
    ----------
    system : FuzzySystem
        The system to draw.
    inputs : str, int or list of them, optional
        One or two inputs, by name or by position from 0. By default, the first two that are not
        in `fixed`.
    output : str or int, default 0
        The output, by name or by position from 0.
    fixed : dict or Series, optional
        Values for other inputs, by name. Any input that is left is held in the middle of its range.
    grid : int, default 41
        The number of points along each side of a surface, up to 1,000.
    ax : Axes, optional
        Where to draw. On axes that are not three-dimensional, a surface is drawn as a contour map.

    Returns
    -------
    Figure
        The figure that holds the curve or the surface.

    Notes
    -----
    The height is `system.evaluate` at each point. Where no rule fires, the picture has a gap.
    Lesson 06 teaches this.

    Examples
    --------
    >>> x = Variable("x", (0, 1), {"high": ("sigmoid", 9, 0.5)})
    >>> surface(FuzzySystem(x, Variable("y", (0, 9), {"big": 9}), "if x is high then y is big"))
    <Figure: y against x>
    """
    check_system(system)
    held = {
        _position(system.inputs, name, "input"): check_number(value, f"fixed[{name!r}]")
        for name, value in ({} if fixed is None else fixed).items()
    }
    free = [i for i, _ in enumerate(system.inputs) if i not in held]
    keys: Any = free[:2] if inputs is None else inputs if np.ndim(inputs) else [inputs]
    swept = [_position(system.inputs, key, "input") for key in keys]
    if both := [system.inputs[i].name for i in swept if i in held]:
        name = quote(both[0])
        raise ValueError(
            tr("{name} is in both inputs and fixed. Remove it from one of them.", name=name)
        )
    k = _position(system.outputs, output, "output")
    reference = [held.get(i, sum(v.range) / 2) for i, v in enumerate(system.inputs)]
    # A curve has room for more points than each side of a surface.
    size = check_integer(grid, "grid", 2, MAX_GRID)
    sizes = [min(5 * size, MAX_GRID)] if len(swept) == 1 else [size, size]
    data = sweep(system, swept, k, sizes, reference, system.evaluate)
    return draw_sweep(system, swept, k, reference, data, ax)


def check_system(system: Any) -> None:
    """Refuse anything but a `FuzzySystem`."""
    if not isinstance(system, FuzzySystem):
        kind = type(system).__name__
        raise ValueError(
            tr(
                "A FuzzySystem is needed here, but this is of type {kind}. Use "
                "model.system_ for a fitted model, or fl.read_fis for a file.",
                kind=kind,
            )
        )


def sweep(
    system: FuzzySystem,
    swept: Sequence[int],
    output: int,
    sizes: Sequence[int],
    reference: ArrayLike,
    evaluate: Callable[[Array], Any],
) -> tuple[Array, ...]:
    """A mesh over the `swept` inputs, then an output on it, with the rest at `reference`."""
    if len(swept) not in (1, 2) or len(set(swept)) < len(swept):
        raise ValueError(tr("A plot has room for one input, or two different ones. Choose again."))
    sides = [np.linspace(*system.inputs[i].range, n) for i, n in zip(swept, sizes, strict=True)]
    mesh = np.meshgrid(*sides)
    rows = np.tile(np.asarray(reference, dtype=float), (mesh[0].size, 1))
    rows[:, swept] = np.column_stack([side.ravel() for side in mesh])
    return *mesh, evaluate(rows).reshape(len(rows), -1)[:, output].reshape(mesh[0].shape)


def draw_sweep(
    system: FuzzySystem,
    swept: Sequence[int],
    output: int,
    reference: Any,
    data: tuple[Array, ...],
    ax: Axes | None,
) -> style.Figure:
    """Draw what `sweep` returned. On flat axes, a surface becomes a filled contour map."""
    names = [system.inputs[i].name for i in swept] + [system.outputs[output].name]
    if len(swept) == 1:
        alt = tr("{y} against {x}", y=names[1], x=names[0])
    else:
        alt = tr("{z} against {x} and {y}", z=names[2], x=names[0], y=names[1])
    labels = style.plain_names(names, 32)
    if len(swept) == 1:
        panel = style.axes(ax, alt)
        panel.plot(*data, color=style.BLUE)
    else:
        panel = style.axes(ax, alt, (6.0, 4.4), "3d")
        if panel.name == "3d":
            panel.plot_surface(*data, cmap="viridis", edgecolor="#00000030", linewidth=0.3)
            panel.zaxis.set_rotate_label(False)
            panel.set_zlabel(labels[2], rotation=90)
            panel.view_init(elev=26, azim=-125)
            panel.set_box_aspect((4, 4, 2.8), zoom=0.92)
        else:
            panel.figure.colorbar(panel.contourf(*data, levels=14), ax=panel, label=labels[2])
    panel.set(xlabel=labels[0], ylabel=labels[1])
    held = [f"{v.name} = {reference[i]:.4g}" for i, v in enumerate(system.inputs) if i not in swept]
    if held:
        panel.set_title(style.plain(tr("with {held}", held=join_list(held)), 64))
    return panel.figure


def outline(term: Term, low: float, high: float) -> tuple[Array, Array]:
    """Points that trace a term. Its parameters are among them, so corners and edges stay sharp."""
    if term.shape == "constant":
        return np.repeat(term.params, 2), np.array([0.0, 1.0])
    corners = np.add.outer(term.params, np.array([-1e-9, 0, 1e-9]) * (high - low))
    x = np.union1d(np.linspace(low, high, 401), corners.clip(low, high))
    return x, term(x)


def _position(variables: Sequence[Variable], key: Any, role: str) -> int:
    names = names_of(variables)
    if isinstance(key, str):
        alike = [name for name in names if label_key(name) == label_key(key)]
        return names.index(alike[0] if len(alike) == 1 else check_option(key, names, role))
    return check_integer(key, role, 0, len(names) - 1)
