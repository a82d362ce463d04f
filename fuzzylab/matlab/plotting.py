"""The toolbox's plots. Each result shows as a picture and unpacks into what MATLAB returns."""

import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from fuzzylab._validation import Array, align, check_integer, tr
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import names_of
from fuzzylab.matlab._parts import find_variable
from fuzzylab.matlab._showing import show_after_cell
from fuzzylab.matlab.inference import as_system, evalfis
from fuzzylab.plots import systems
from fuzzylab.plots.overview import block_diagram
from fuzzylab.plots.style import Figure


class Plotted(tuple[Array, ...]):
    """A tuple of arrays with a `figure`, drawn when first wanted, or at once on given axes.

    As in MATLAB, a plot is shown unless the caller takes its data. So one that is not used in any
    way is shown when the cell ends.
    """

    _draw: Callable[[], Figure]
    _used = False

    @classmethod
    def of(cls, data: tuple[Array, ...], draw: Callable[[], Figure], now: bool) -> "Plotted":
        plotted = cls(data)
        plotted._draw = functools.cache(draw)
        if now:
            plotted._draw()
        else:
            show_after_cell(plotted, lambda: not plotted._used)
        return plotted

    def __iter__(self) -> Iterator[Array]:
        self._used = True
        return super().__iter__()

    def __getitem__(self, index: Any) -> Any:
        self._used = True
        return super().__getitem__(index)

    @property
    def figure(self) -> Figure:
        self._used = True
        return self._draw()

    def __repr__(self) -> str:
        return repr(self.figure)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.figure._repr_mimebundle_(**options) if isinstance(self.figure, Figure) else {}


def plotmf(
    fis: FuzzySystem, varType: str, varIndex: int, numPts: int = 181, *, ax: Axes | None = None
) -> Plotted:
    """Draw the membership functions of one input or output.

    Parameters
    ----------
    fis : FuzzySystem
        The system.
    varType : {"input", "output"}
        Which kind of variable to draw. The outputs of a Sugeno system have no membership functions.
    varIndex : int
        The number of the variable, counted from 1.
    numPts : int, default 181
        The number of points in the arrays that are returned.
    ax : Axes, optional
        Where to draw. Use it in place of MATLAB's `subplot`.

    Returns
    -------
    Plotted
        It shows as the picture in a notebook, unless you unpack it into `x, mf`, two arrays of
        points × terms.

    Notes
    -----
    This is MATLAB's name for `fl.plots.terms`. Lesson 09 uses it.

    Examples
    --------
    >>> from fuzzylab import grid_system
    >>> x, mf = plotmf(grid_system([0, 1], [0, 1]), "input", 1)
    >>> mf.shape
    (181, 2)
    """
    _, variable = find_variable(as_system(fis), varType, varIndex)
    x = np.linspace(*variable.range, check_integer(numPts, "numPts", 2, 100 * systems.MAX_GRID))
    mf = variable.grades(x).to_numpy(copy=True)
    data = np.tile(x[:, None], mf.shape[1]), mf
    return Plotted.of(data, lambda: systems.terms(variable, ax=ax), now=ax is not None)


def plotfis(fis: FuzzySystem, *, ax: Axes | None = None) -> Plotted:
    """Draw a system as a block diagram: the inputs, the rules and the outputs.

    Parameters
    ----------
    fis : FuzzySystem
        The system.
    ax : Axes, optional
        Where to draw. Use it in place of MATLAB's `subplot`.

    Returns
    -------
    Plotted
        It shows as the picture in a notebook, and has the picture as `figure`.

    Notes
    -----
    The number after the name of a variable counts its terms. Lesson 16 teaches how to build a
    system.

    Examples
    --------
    >>> from fuzzylab.matlab import mamfis
    >>> plotfis(mamfis(Name="fan", NumInputs=2, NumOutputs=1))
    <Figure: Block diagram of fan>
    """
    fis = as_system(fis)
    return Plotted.of((), lambda: block_diagram(fis, ax), now=ax is not None)


def gensurf(
    fis: FuzzySystem,
    inputs: ArrayLike | None = None,
    output: int = 1,
    grids: ArrayLike = 15,
    refInput: ArrayLike | None = None,
    numPts: int = 101,
    *,
    ax: Axes | None = None,
) -> Plotted:
    """Draw one output against one or two inputs.

    Parameters
    ----------
    fis : FuzzySystem
        The system.
    inputs : int or list of int, optional
        The numbers of one or two inputs, counted from 1. By default, the first two.
    output : int, default 1
        The number of the output, counted from 1.
    grids : int or list of int, default 15
        The number of points along each of those inputs.
    refInput : list of float, optional
        A value for every input. The inputs that are not drawn are held at these values. NaN stands
        for the middle of the range.
    numPts : int, default 101
        The number of points at which a Mamdani output is sampled.
    ax : Axes, optional
        Where to draw. Use it in place of MATLAB's `subplot`.

    Returns
    -------
    Plotted
        It shows as the picture in a notebook, unless you unpack it into the meshes `X, Y, Z`, or
        into `x, z` for one input.

    Notes
    -----
    This is MATLAB's name for `fl.plots.surface`. Lesson 06 teaches the control surface.

    Examples
    --------
    >>> from fuzzylab import grid_system
    >>> X, Y, Z = gensurf(grid_system([[0, 0], [1, 1]], [0, 1]))
    >>> Z.shape
    (15, 15)
    """
    n = len(as_system(fis).inputs)
    swept = [check_integer(i, "inputs", 1, n) - 1 for i in _given(inputs, [1, 2][:n])]
    k = check_integer(output, "output", 1, len(fis.outputs)) - 1
    sizes = [check_integer(size, "grids", 2, systems.MAX_GRID) for size in _given(grids, [15])]
    middles = [sum(variable.range) / 2 for variable in fis.inputs]
    refInput = align(refInput, names_of(fis.inputs), names=("refInput", "fis"))
    held = np.array(_given(refInput, middles), dtype=float)
    if (count := len(held)) != n:
        raise ValueError(
            tr(
                "refInput has length {count}, but it needs length {n}. Give a value or NaN "
                "for each input.",
                count=count,
                n=n,
            )
        )
    reference = np.where(np.isnan(held), middles, held)
    sizes = (sizes * len(swept))[: len(swept)]
    data = systems.sweep(fis, swept, k, sizes, reference, lambda X: evalfis(fis, X, numPts))
    return Plotted.of(
        data, lambda: systems.draw_sweep(fis, swept, k, reference, data, ax), now=ax is not None
    )


def _given(values: ArrayLike | None, default: list[Any]) -> list[Any]:
    """As in MATLAB, [] stands for the default."""
    return default if values is None else np.ravel(values).tolist() or default
