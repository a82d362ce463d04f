"""`genfis`, its three older forms and `anfis`, with the toolbox's arguments and return values."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from fuzzylab._validation import (
    Seed,
    align,
    check_integer,
    check_option,
    check_table,
    labels_of,
    tr,
)
from fuzzylab.inference.rules import Rule
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable, count_parameters
from fuzzylab.learning import clusters
from fuzzylab.learning.anfis import ANFIS
from fuzzylab.learning.examples import Examples, columns, examples
from fuzzylab.learning.grid import grid_system
from fuzzylab.learning.layers import Network
from fuzzylab.learning.least_squares import plain_least_squares
from fuzzylab.matlab._options import read_options
from fuzzylab.matlab.clustering import MATLAB_SEED, fitted_fcm, fitted_subclust
from fuzzylab.matlab.inference import Results, as_system
from fuzzylab.matlab.options import (
    ANFISOptions,
    FCMClusteringOptions,
    GenfisOptions,
    GridPartitionOptions,
    Options,
    genfisOptions,
)
from fuzzylab.sets.membership import Term

#: The widths of range for which a step and a ridge in the data's own units are sensible.
USUAL_SPANS = 0.05, 500


def genfis(
    inputData: ArrayLike, outputData: ArrayLike, options: Options | None = None
) -> FuzzySystem:
    """Make a system from data, by a grid partition or by clustering.

    Parameters
    ----------
    inputData : array-like of shape (n_samples, n_inputs)
        The inputs.
    outputData : array-like of shape (n_samples, n_outputs)
        The targets.
    options : Options, optional
        The result of `genfisOptions`. The default is a grid with two terms per input.

    Returns
    -------
    FuzzySystem
        The system.

    Notes
    -----
    The three methods are those of `genfis1`, `genfis2` and `genfis3`. Lessons 09 and 13 teach them.

    Examples
    --------
    >>> options = genfisOptions("GridPartition", NumMembershipFunctions=[3, 5])
    >>> len(genfis([[0, -5], [1, 5]], [1, 2], options).rules)
    15
    """
    chosen = GenfisOptions.check(genfisOptions("GridPartition") if options is None else options)
    if isinstance(chosen, GridPartitionOptions):
        shapes = chosen.InputMembershipFunctionType, chosen.OutputMembershipFunctionType
        return _grid(inputData, outputData, chosen.NumMembershipFunctions, *shapes)
    if isinstance(chosen, FCMClusteringOptions):
        return genfis3(inputData, outputData, chosen.FISType, chosen.NumClusters, chosen)
    bounds = chosen.DataScale
    if isinstance(bounds, str):
        check_option(bounds, ["auto"], "DataScale")
        bounds = None
    vector = [chosen.SquashFactor, chosen.AcceptRatio, chosen.RejectRatio, chosen.Verbose]
    radii, centres = chosen.ClusterInfluenceRange, chosen.CustomClusterCenters
    return genfis2(inputData, outputData, radii, bounds, vector, centres)


def genfis1(
    data: ArrayLike, numMFs: Any = None, inMFType: Any = None, outMFType: Any = None
) -> FuzzySystem:
    """An untrained Sugeno system with a rule for every combination of terms.

    Parameters
    ----------
    data : array-like of shape (n_samples, n_inputs + 1)
        The inputs, and the output in the last column.
    numMFs : int or list of int, default 2
        The number of terms, for all the inputs or for each one.
    inMFType : str or list of str, default "gbellmf"
        The shape of the terms, for all the inputs or for each one.
    outMFType : {"linear", "constant"}, default "linear"
        What a rule concludes.

    Returns
    -------
    FuzzySystem
        The system. Every consequent is 0.

    Notes
    -----
    This is `fl.grid_system`, except that the n terms of a "dsigmf" or "psigmf" input have MATLAB's
    steepness, 10n/range. Lesson 09 teaches this.

    Examples
    --------
    >>> fis = genfis1([[0, -5, 1], [1, 5, 2]], [3, 7], ["pimf", "trimf"])
    >>> len(fis.rules)
    21
    """
    X, y = _split(data, "data")
    return _grid(X, y, numMFs, inMFType, outMFType)


def _grid(X: Any, y: Any, numMFs: Any, inMFType: Any, outMFType: Any) -> FuzzySystem:
    counts, shapes = _given(numMFs, 2), _given(inMFType, "gbellmf")
    if not isinstance(counts, dict | pd.Series):
        counts = np.ravel(counts).tolist()
    if not isinstance(shapes, dict | pd.Series):
        # The rows of a MATLAB character matrix are padded with spaces.
        shapes = [str(name).strip() for name in np.ravel(shapes)]
    fis = grid_system(X, y, counts, shapes, _given(outMFType, "linear"))
    inputs = tuple(map(_with_matlab_sigmoids, fis.inputs))
    return fis if inputs == tuple(fis.inputs) else fis.replace(inputs=inputs)


def genfis2(
    Xin: ArrayLike,
    Xout: ArrayLike,
    radii: ArrayLike,
    xBounds: Any = None,
    options: Any = None,
    user_centers: Any = None,
) -> FuzzySystem:
    """A Sugeno system with one rule for each centre that subtractive clustering finds.

    Parameters
    ----------
    Xin : array-like of shape (n_samples, n_inputs)
        The inputs.
    Xout : array-like of shape (n_samples, n_outputs)
        The targets.
    radii : float or array-like
        The cluster radius as a fraction of the range, for all the columns or for each one.
    xBounds : array-like of shape (2, n_inputs + n_outputs), optional
        The range of each column, as for `subclust`.
    options : list, optional
        The options of `subclust`.
    user_centers : array-like of shape (n_clusters, n_inputs + n_outputs), optional
        Centres to use in place of those that `subclust` finds.

    Returns
    -------
    FuzzySystem
        The system, with Gaussian terms and linear consequents.

    Notes
    -----
    The consequents minimise Σ(t − y)² by plain least squares, so they can overfit.
    `fl.cluster_system` guards against that. Lesson 13 teaches this.

    Examples
    --------
    >>> len(genfis2([0, 1, 2, 9, 10], [0, 1, 2, 1, 0], 1.0).rules)
    2
    """
    data = examples(Xin, Xout, ("Xin", "Xout"))
    model = fitted_subclust(data.table, radii, xBounds, options)
    centres = model.cluster_centers_
    if _given(user_centers, None) is not None:
        given = align(user_centers, data.table.columns, 1, names=("user_centers", "Xin, Xout"))
        centres = check_table(given, "user_centers")
        if (count := centres.shape[1]) != (needed := data.table.shape[1]):
            raise ValueError(
                tr(
                    "The given centres have {count} columns, but they need {needed}: one "
                    "for each input and each output.",
                    count=count,
                    needed=needed,
                )
            )
    variables = clusters.with_gaussians(data, centres, model.sigmas_)
    return _fitted_rules(data, variables)


def genfis3(
    Xin: ArrayLike,
    Xout: ArrayLike,
    type: Any = None,
    cluster_n: Any = None,
    fcmoptions: Any = None,
    *,
    random_state: Seed = MATLAB_SEED,
) -> FuzzySystem:
    """A Sugeno or Mamdani system with one rule for each cluster of fuzzy c-means.

    Parameters
    ----------
    Xin : array-like of shape (n_samples, n_inputs)
        The inputs.
    Xout : array-like of shape (n_samples, n_outputs)
        The targets.
    type : {"sugeno", "mamdani"}, default "sugeno"
        The kind of system.
    cluster_n : int or "auto", default "auto"
        The number of clusters. "auto" takes as many as `subclust` finds at radius 0.5.
    fcmoptions : list, optional
        The options of `fcm`.
    random_state : int or None, optional
        The seed of the first membership degrees.

    Returns
    -------
    FuzzySystem
        The system, with Gaussian terms.

    Notes
    -----
    The width of a Gaussian is σ = √(Σ uᵐ(x − v)² / Σ uᵐ). Sugeno consequents come from plain least
    squares. Lesson 13 teaches this.

    Examples
    --------
    >>> genfis3([0, 1, 2, 9, 10], [0, 1, 2, 1, 0], "mamdani", 2, [2, 100, 1e-5, 0]).rules[0]
    if x is cluster1 then y is cluster1
    """
    kind = check_option(_given(type, "sugeno"), ("sugeno", "mamdani"), "type")
    data = examples(Xin, Xout, ("Xin", "Xout"))
    count = _given(cluster_n, "auto")
    if isinstance(count, str):
        check_option(count, ["auto"], "cluster_n")
        count = len(fitted_subclust(data.table, 0.5).cluster_centers_)
    variables = clusters.cmeans_variables(
        data, lambda rows: fitted_fcm(rows, count, fcmoptions, random_state)
    )
    if kind == "sugeno":
        return _fitted_rules(data, variables)
    inputs, outputs = variables[: len(data.inputs)], variables[len(data.inputs) :]
    rules = [Rule([j] * len(inputs), [j] * len(outputs)) for j in range(1, int(count) + 1)]
    return FuzzySystem(inputs, outputs, rules)


def anfis(
    trnData: ArrayLike,
    initFis: Any = None,
    trnOpt: Any = None,
    dispOpt: Any = None,
    chkData: Any = None,
    optMethod: Any = None,
    *,
    scale: bool = False,
) -> Results:
    """Train a Sugeno system with one output, as MATLAB's `anfis` does.

    Parameters
    ----------
    trnData : array-like of shape (n_samples, n_inputs + 1)
        The training data, with the output in the last column.
    initFis : FuzzySystem, int or Options, optional
        The system to start from, or the number of terms for `genfis1`. It may also be the result
        of `anfisOptions`, which then takes the place of the next four arguments.
    trnOpt : list, optional
        [epochs 10, goal 0, step 0.01, decrease 0.9, increase 1.1]. NaN keeps a default.
    dispOpt : list, optional
        Whether to print [information, error, step, result]. Each is 1 by default.
    chkData : array-like, optional
        Validation data, with the same columns as `trnData`.
    optMethod : {1, 0}, default 1
        1 is hybrid learning, and 0 is backpropagation.
    scale : bool, default False
        True differs from MATLAB: the fit then does not depend on the units of the data.

    Returns
    -------
    tuple
        `fis, error, stepsize`, followed by `chkFis, chkError` if there is `chkData`. As in MATLAB,
        ``fis = anfis(...)`` also works: the tuple stands for its first item.

    Notes
    -----
    This is ``fl.ANFIS(scale=False)``. Each epoch solves the consequents by least squares, and then
    moves the terms by Δθ = −κ ∇E/‖∇E‖. Lesson 09 teaches this.

    Examples
    --------
    >>> x = np.linspace(0, 10, 101)
    >>> data = np.column_stack([x, np.sin(2 * x) / np.exp(x / 5)])
    >>> fis, error, stepsize = anfis(data, genfis1(data, 5), 3, [0, 0, 0, 0])
    >>> error.round(7).tolist()
    [0.0694086, 0.0680259, 0.066663]
    """
    if isinstance(initFis, Options):
        if any(each is not None for each in (trnOpt, dispOpt, chkData, optMethod)):
            raise ValueError(tr("No arguments may follow the options. Set them in anfisOptions."))
        initFis, trnOpt, dispOpt, chkData, optMethod = _as_arguments(ANFISOptions.check(initFis))
    defaults = {"epochs": 10, "goal": 0, "step": 0.01, "decrease": 0.9, "increase": 1.1}
    options: dict[str, Any] = read_options(trnOpt, defaults, "trnOpt")
    switches = dict.fromkeys(["information", "error", "step", "result"], 1)
    show = read_options(dispOpt, switches, "dispOpt")
    hybrid = check_integer(_given(optMethod, 1), "optMethod", 0, 1)
    X, y = _split(trnData, "trnData")
    checking = None
    if _given(chkData, None) is not None:
        chkData = align(chkData, labels_of(trnData, 1), 1, names=("chkData", "trnData"))
        checking = _split(chkData, "chkData")
    if isinstance(initFis, FuzzySystem | Results):
        initFis = as_system(initFis)
    else:
        initFis = genfis1(trnData, initFis)
    if initFis.kind != "sugeno" or len(initFis.outputs) != 1:
        raise ValueError(
            tr("initFis must be a Sugeno system with one output. For other systems, use fl.ANFIS.")
        )
    if not scale:
        _warn_about_units(initFis)

    method = "hybrid" if hybrid else "backpropagation"
    progress = bool(show["information"])
    model = ANFIS(
        **options, method=method, initial=initFis, scale=scale, progress=progress, regularise=False
    )
    if show["information"]:
        print(_information(initFis, len(X), 0 if checking is None else len(checking[0])))
    if show["error"] or show["step"]:
        _train_aloud(model, X, y, checking, show)
    else:
        model.fit(X, y, checking)

    history = model.history_
    if show["result"]:
        lines = {
            "training": tr("Least training RMSE: {error:g}, at epoch {epoch}"),
            "checking": tr("Least checking RMSE: {error:g}, at epoch {epoch}"),
        }
        for name in history.columns[:-1]:
            print(lines[name].format(error=history[name].min(), epoch=history[name].idxmin()))
    curves = {name: history[name].to_numpy(copy=True) for name in history}
    result = model.system_at("training"), curves["training"], curves["step"]
    return Results(result if checking is None else (*result, model.system_, curves["checking"]))


def _as_arguments(options: ANFISOptions) -> tuple[Any, ...]:
    """The options as the older arguments of `anfis`, from `initFis` to `optMethod`."""
    training = [
        check_integer(options.EpochNumber, "EpochNumber"),
        options.ErrorGoal,
        options.InitialStepSize,
        options.StepSizeDecreaseRate,
        options.StepSizeIncreaseRate,
    ]
    display = [
        options.DisplayANFISInformation,
        options.DisplayErrorValues,
        options.DisplayStepSize,
        options.DisplayFinalResults,
    ]
    return options.InitialFIS, training, display, options.ValidationData, options.OptimizationMethod


def _with_matlab_sigmoids(variable: Variable) -> Variable:
    """Give terms that are made of two sigmoids the steepness 10n/range, and keep its signs."""
    if variable.terms[0].shape not in ("sigmoid_difference", "sigmoid_product"):
        return variable
    low, high = variable.range
    steepness, terms = 10 * len(variable.terms) / (high - low), []
    for term in variable.terms:
        params = np.array(term.params)
        params[::2] = steepness * np.sign(params[::2])
        terms.append(Term(term.name, term.shape, params))
    return Variable(variable.name, variable.range, terms)


def _fitted_rules(data: Examples, variables: list[Variable]) -> FuzzySystem:
    """A rule for each cluster, with consequents from plain least squares."""
    system = clusters.one_rule_per_cluster(variables, len(data.inputs), "linear")
    network = Network(system, data.targets)
    batch = network.batch(data.rows, data.targets)
    network.P = plain_least_squares(batch, network.fire(batch.X))
    return network.system()


def _train_aloud(model: ANFIS, X: Any, y: Any, checking: Any, show: dict[str, float]) -> None:
    run, step = model.iter_fit(X, y, checking), None
    with model.interruptible():
        for epoch in run:
            if show["step"] and step is not None and epoch.step != step:
                new, previous = epoch.step, epoch.epoch - 1
                if new > step:
                    print(
                        tr(
                            "Step size increases to {new:g} after epoch {previous}.",
                            new=new,
                            previous=previous,
                        )
                    )
                else:
                    print(
                        tr(
                            "Step size decreases to {new:g} after epoch {previous}.",
                            new=new,
                            previous=previous,
                        )
                    )
            step = epoch.step
            if show["error"]:
                errors = [error for error in (epoch.training, epoch.checking) if error is not None]
                print(f"{epoch.epoch:4d}", *(f"{error:g}" for error in errors), sep="   ")


def _information(fis: FuzzySystem, n_training: int, n_checking: int) -> str:
    linear, nonlinear = count_parameters(fis.outputs), count_parameters(fis.inputs)
    n_rules = len(fis.rules)
    return tr(
        "ANFIS: {n_rules} rules, {linear} linear and {nonlinear} nonlinear parameters, "
        "{n_training} training and {n_checking} checking rows",
        n_rules=n_rules,
        linear=linear,
        nonlinear=nonlinear,
        n_training=n_training,
        n_checking=n_checking,
    )


def _warn_about_units(fis: FuzzySystem) -> None:
    for variable in fis.inputs:
        name, (low, high) = variable.name, variable.range
        off_centre = min(abs(low), abs(high)) > USUAL_SPANS[1] * (high - low)
        if off_centre or not USUAL_SPANS[0] <= high - low <= USUAL_SPANS[1]:
            warnings.warn(
                tr(
                    "{name!r} runs from {low:.12g} to {high:.12g}. As in MATLAB, the step "
                    "and the ridge are in the data's own units, and suit such a range "
                    "badly. Pass scale=True, or use fl.ANFIS, for a fit that does not "
                    "depend on the units.",
                    name=name,
                    low=low,
                    high=high,
                ),
                stacklevel=3,
            )
            return


def _given(value: Any, default: Any) -> Any:
    """MATLAB skips an argument with [] or NaN."""
    empty = value is None or (hasattr(value, "__len__") and not len(value))
    return default if empty or (isinstance(value, float) and np.isnan(value)) else value


def _split(data: Any, name: str) -> tuple[Any, Any]:
    """The input columns, and the last."""
    table = columns(data, name)
    if (shape := table.shape)[1] < 2:
        raise ValueError(
            tr(
                "{name} needs a column for each input and then the output, but it has "
                "shape {shape}. Join them with np.column_stack([x, y]).",
                name=name,
                shape=shape,
            )
        )
    if isinstance(data, pd.DataFrame):
        return data.iloc[:, :-1], data.iloc[:, -1]
    return table[:, :-1], table[:, -1]
