"""Building a system with the toolbox's current names: `mamfis`, `addInput` and others."""

import itertools

import numpy as np
from numpy.typing import ArrayLike

from fuzzylab._validation import check_integer, check_option, tr
from fuzzylab.inference.definition import MAX_RULES, Rules, check_rule_count
from fuzzylab.inference.rules import Rule
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable, unused_name
from fuzzylab.matlab.inference import as_system
from fuzzylab.matlab.old_building import addmf, addrule, newfis
from fuzzylab.sets.membership import CONSEQUENTS, FROM_TOOLBOX, SHAPES, Term

#: The most inputs, and the most outputs, that `mamfis` and `sugfis` make.
MAX_VARIABLES = 100


def mamfis(
    *,
    Name: str = "fis",
    NumInputs: int = 0,
    NumInputMFs: int = 3,
    NumOutputs: int = 0,
    NumOutputMFs: int = 3,
    MFType: str = "trimf",
    AddRules: str = "allcombinations",
    AndMethod: str = "min",
    OrMethod: str = "max",
    ImplicationMethod: str = "min",
    AggregationMethod: str = "max",
    DefuzzificationMethod: str = "centroid",
) -> FuzzySystem:
    """Start a Mamdani system.

    Parameters
    ----------
    Name : str, default "fis"
        The name of the system.
    NumInputs : int, default 0
        The number of inputs. Each has the range [0, 1].
    NumInputMFs : int, default 3
        The number of terms per input.
    NumOutputs : int, default 0
        The number of outputs. Each has the range [0, 1].
    NumOutputMFs : int, default 3
        The number of terms per output.
    MFType : str, default "trimf"
        The shape of the terms.
    AddRules : {"allcombinations", "none"}, default "allcombinations"
        Whether to add a rule for every combination of input terms. Each such rule concludes the
        first term of every output.
    AndMethod, OrMethod, ImplicationMethod, AggregationMethod, DefuzzificationMethod : str
        The methods, by the toolbox's names.

    Returns
    -------
    FuzzySystem
        The system.

    Notes
    -----
    A system never changes, so use `setfis` in place of MATLAB's dot assignment. Lesson 16 teaches
    how to build a system.

    Examples
    --------
    >>> len(mamfis(NumInputs=2, NumOutputs=1).rules)
    9
    """
    methods = AndMethod, OrMethod, ImplicationMethod, AggregationMethod, DefuzzificationMethod
    fis = newfis(Name, "mamdani", *methods)
    return _filled(fis, NumInputs, NumInputMFs, NumOutputs, NumOutputMFs, MFType, AddRules)


def sugfis(
    *,
    Name: str = "fis",
    NumInputs: int = 0,
    NumInputMFs: int = 3,
    NumOutputs: int = 0,
    NumOutputMFs: int = 3,
    MFType: str = "trimf",
    AddRules: str = "allcombinations",
    AndMethod: str = "prod",
    OrMethod: str = "probor",
    ImplicationMethod: str = "prod",
    AggregationMethod: str = "sum",
    DefuzzificationMethod: str = "wtaver",
) -> FuzzySystem:
    """Start a Sugeno system.

    Parameters
    ----------
    Name : str, default "fis"
        The name of the system.
    NumInputs : int, default 0
        The number of inputs. Each has the range [0, 1].
    NumInputMFs : int, default 3
        The number of terms per input.
    NumOutputs : int, default 0
        The number of outputs. Each has the range [0, 1].
    NumOutputMFs : int, default 3
        The number of terms per output.
    MFType : str, default "trimf"
        The shape of the input terms. The output terms are constants.
    AddRules : {"allcombinations", "none"}, default "allcombinations"
        Whether to add a rule for every combination of input terms. Each such rule concludes the
        first term of every output.
    AndMethod, OrMethod, ImplicationMethod, AggregationMethod, DefuzzificationMethod : str
        The methods, by the toolbox's names.

    Returns
    -------
    FuzzySystem
        The system.

    Notes
    -----
    A system never changes, so use `setfis` in place of MATLAB's dot assignment. Lesson 16 teaches
    how to build a system.

    Examples
    --------
    >>> len(sugfis(NumInputs=2, NumOutputs=1).rules)
    9
    """
    methods = AndMethod, OrMethod, ImplicationMethod, AggregationMethod, DefuzzificationMethod
    fis = newfis(Name, "sugeno", *methods)
    return _filled(fis, NumInputs, NumInputMFs, NumOutputs, NumOutputMFs, MFType, AddRules)


def addInput(
    fis: FuzzySystem,
    range: ArrayLike = (0, 1),
    *,
    Name: str | None = None,
    NumMFs: int = 0,
    MFType: str = "trimf",
) -> FuzzySystem:
    """Add an input to a system.

    Parameters
    ----------
    fis : FuzzySystem
        The system.
    range : array_like, default (0, 1)
        Its range, as [low, high].
    Name : str, optional
        Its name. The default is "input1", "input2" and so on.
    NumMFs : int, default 0
        The number of evenly spaced terms to give it. They are called "mf1", "mf2" and so on.
    MFType : str, default "trimf"
        The shape of those terms.

    Returns
    -------
    FuzzySystem
        The new system. The given system does not change.

    Notes
    -----
    This calls `FuzzySystem.add_input`. Lesson 16 teaches how to build a system.

    Examples
    --------
    >>> addInput(mamfis(), [0, 10], NumMFs=3)["input1"]["mf2"](5)
    1.0
    """
    fis = as_system(fis)
    name = Name or unused_name("input", fis.inputs)
    return fis.add_input(_variable(fis, name, range, NumMFs, MFType))


def addOutput(
    fis: FuzzySystem,
    range: ArrayLike = (0, 1),
    *,
    Name: str | None = None,
    NumMFs: int = 0,
    MFType: str | None = None,
) -> FuzzySystem:
    """Add an output to a system.

    Parameters
    ----------
    fis : FuzzySystem
        The system.
    range : array_like, default (0, 1)
        Its range, as [low, high].
    Name : str, optional
        Its name. The default is "output1", "output2" and so on.
    NumMFs : int, default 0
        The number of evenly spaced terms to give it. They are called "mf1", "mf2" and so on.
    MFType : str, optional
        The shape of those terms: by default "trimf", or "constant" in a Sugeno system.

    Returns
    -------
    FuzzySystem
        The new system. The given system does not change.

    Notes
    -----
    This calls `FuzzySystem.add_output`. Lesson 16 teaches how to build a system.

    Examples
    --------
    >>> addOutput(mamfis(), [0, 10], NumMFs=3)["output1"]["mf2"](5)
    1.0
    """
    fis = as_system(fis)
    name = Name or unused_name("output", fis.outputs)
    shape = MFType or ("constant" if fis.kind == "sugeno" else "trimf")
    return fis.add_output(_variable(fis, name, range, NumMFs, shape))


def addMF(
    fis: FuzzySystem,
    varName: str,
    type: str = "trimf",
    parameters: ArrayLike = (0, 0.5, 1),
    *,
    Name: str | None = None,
    VariableType: str | None = None,
) -> FuzzySystem:
    """Add a term to the variable that has a given name.

    Parameters
    ----------
    fis : FuzzySystem
        The system.
    varName : str
        The name of the variable.
    type : str, default "trimf"
        The shape of the term. A Sugeno output takes "constant" or "linear".
    parameters : array_like, default (0, 0.5, 1)
        The parameters of the shape.
    Name : str, optional
        The name of the term. The default is "mf1", "mf2" and so on.
    VariableType : {"input", "output"}, optional
        Which variable is meant, if an input and an output have the same name.

    Returns
    -------
    FuzzySystem
        The new system. The given system does not change.

    Notes
    -----
    This calls `FuzzySystem.add_term`. Lesson 16 teaches how to build a system.

    Examples
    --------
    >>> fis = addInput(mamfis(), [0, 40], Name="heat")
    >>> addMF(fis, "heat", "trimf", [20, 40, 60], Name="hot")["heat"]["hot"](30)
    0.5
    """
    fis = as_system(fis)
    sides = {"input": fis.inputs, "output": fis.outputs}
    if VariableType is not None:
        sides = {VariableType: sides[check_option(VariableType, sides, "VariableType")]}
    places = [(role, i, v) for role, side in sides.items() for i, v in enumerate(side, 1)]
    if not places:
        raise ValueError(tr("Add the variable first, with addInput or addOutput."))
    check_option(varName, [variable.name for *_, variable in places], "variable")
    (role, i, variable), *others = (place for place in places if place[2].name == varName)
    if others:
        raise ValueError(
            tr(
                "More than one variable is called {varName!r}. Add VariableType='input' or "
                "VariableType='output'.",
                varName=varName,
            )
        )
    return addmf(fis, role, i, Name or unused_name("mf", variable.terms), type, parameters)


def addRule(fis: FuzzySystem, ruleDescription: Rules | None = None) -> FuzzySystem:
    """Add rules to a system, in words, in symbols or as numbers.

    Parameters
    ----------
    fis : FuzzySystem
        The system.
    ruleDescription : str, list of str or array_like, optional
        One rule or several. Rows of numbers are as for `addrule`. The default is one rule that uses
        the first term of every variable.

    Returns
    -------
    FuzzySystem
        The new system. The given system does not change.

    Notes
    -----
    This calls `FuzzySystem.add_rules`. Lesson 16 teaches how to build a system.

    Examples
    --------
    >>> fis = mamfis(NumInputs=1, NumOutputs=1, AddRules="none")
    >>> addRule(fis, "input1==mf1 => output1=mf3 (1)").rules[0]
    if input1 is mf1 then output1 is mf3
    """
    fis = as_system(fis)
    first_terms = Rule([1] * len(fis.inputs), [1] * len(fis.outputs))
    return addrule(fis, first_terms if ruleDescription is None else ruleDescription)


def _filled(
    fis: FuzzySystem,
    n_inputs: int,
    input_terms: int,
    n_outputs: int,
    output_terms: int,
    shape: str,
    add_rules: str,
) -> FuzzySystem:
    """An empty system with the variables and rules that `mamfis` or `sugfis` was asked for."""
    n_inputs = check_integer(n_inputs, "NumInputs", 0, MAX_VARIABLES)
    n_outputs = check_integer(n_outputs, "NumOutputs", 0, MAX_VARIABLES)
    input_terms = check_integer(input_terms, "NumInputMFs", 1, MAX_RULES)
    output_terms = check_integer(output_terms, "NumOutputMFs", 1, MAX_RULES)
    check_option(add_rules, ("allcombinations", "none"), "AddRules")
    rules = []
    if add_rules == "allcombinations" and n_inputs and n_outputs:
        check_rule_count(input_terms**n_inputs)
        cells = itertools.product(range(1, input_terms + 1), repeat=n_inputs)
        rules = [Rule(cell[::-1], [1] * n_outputs) for cell in cells]
    for _ in range(n_inputs):
        fis = addInput(fis, NumMFs=input_terms, MFType=shape)
    for _ in range(n_outputs):
        fis = addOutput(fis, NumMFs=output_terms, MFType=None if fis.kind == "sugeno" else shape)
    return fis.replace(rules=rules)


def _variable(fis: FuzzySystem, name: str, ends: ArrayLike, count: int, shape: str) -> Variable:
    """A variable with evenly spaced terms. MATLAB's triangles reach 5/6 of the way to the next."""
    low, high = Variable(name, np.ravel(ends)).range
    count = check_integer(count, "NumMFs", 0, MAX_RULES)
    check_option(shape, [*FROM_TOOLBOX, *CONSEQUENTS], "MFType")
    centres = np.linspace(low, high, count).tolist() if count != 1 else [(low + high) / 2]
    half_width = (high - low) / max(count - 1, 1) * 5 / 12
    terms = []
    for k, centre in enumerate(centres, 1):
        if shape in CONSEQUENTS:
            params = [0.0] * (len(fis.inputs) if shape == "linear" else 0) + [centre]
        else:
            params = list(SHAPES[FROM_TOOLBOX[shape]].place(half_width, centre, half_width))
        terms.append(Term(f"mf{k}", shape, params))
    return Variable(name, (low, high), terms)
