"""`getfis`, `setfis` and `showfis`: the parts of a system, by the toolbox's names."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from fuzzylab._validation import check_option, tr
from fuzzylab.inference.fis import METHOD_KEYS, TOOLBOX_WORDS, method_from_toolbox
from fuzzylab.inference.rules import CONNECTIVES, spaced
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable, names_of
from fuzzylab.matlab._parts import find_term, find_variable
from fuzzylab.matlab.inference import as_system, showrule
from fuzzylab.sets.membership import Term, toolbox_name

_METHODS = {key: method for method, key in METHOD_KEYS.items()}
#: The current toolbox's names for properties, in lower case, and their old names.
_OLD_NAMES = {
    "fistype": "type",
    "implicationmethod": "impmethod",
    "aggregationmethod": "aggmethod",
    "defuzzificationmethod": "defuzzmethod",
    "parameters": "params",
}


def getfis(fis: FuzzySystem, *where: Any) -> Any:
    """Read a property of a system, of a variable or of a term.

    Parameters
    ----------
    fis : FuzzySystem
        The system.
    *where : str or int
        Nothing for the system, ``varType, varIndex`` for a variable, or ``varType, varIndex, "mf",
        mfIndex`` for a term. The name of a property may follow, in upper or lower case.

    Returns
    -------
    object
        The value of the property. If none is named, a dict of all the properties.

    Notes
    -----
    Variables and terms are counted from 1. Lesson 16 teaches how to build a system.

    Examples
    --------
    >>> from fuzzylab.matlab import mamfis
    >>> getfis(mamfis(NumInputs=2), "numInputs")
    2
    >>> getfis(mamfis(NumInputs=2), "input", 2, "mf", 1, "type")
    'trimf'
    """
    fis = as_system(fis)
    if (count := len(where)) > 5:
        raise ValueError(
            tr("getfis takes at most 5 arguments after fis, but it was given {count}.", count=count)
        )
    if count < 2:
        properties = _of_system(fis)
    else:
        _, variable = find_variable(fis, *where[:2])
        if count < 4:
            properties = _of_variable(variable)
        else:
            properties = _of_term(variable[find_term(variable, *where[2:4])])
    return properties[_find_name(where[-1], properties)] if count % 2 else properties


def setfis(fis: FuzzySystem, *change: Any) -> FuzzySystem:
    """Change a property of a system, of a variable or of a term.

    Parameters
    ----------
    fis : FuzzySystem
        The system.
    *change : object
        ``name, value`` for the system, ``varType, varIndex, name, value`` for a variable, or
        ``varType, varIndex, "mf", mfIndex, name, value`` for a term.

    Returns
    -------
    FuzzySystem
        The new system. The given system does not change.

    Notes
    -----
    A system has name, type, andMethod, orMethod, impMethod, aggMethod and defuzzMethod. A variable
    has name and range. A term has name, type and params. A term of a new type keeps about the same
    centre and width. Lesson 16 teaches how to build a system.

    Examples
    --------
    >>> from fuzzylab.matlab import mamfis
    >>> setfis(mamfis(), "DefuzzMethod", "bisector").defuzzification
    'bisector'
    """
    fis = as_system(fis)
    if (count := len(change)) not in (2, 4, 6):
        raise ValueError(
            tr(
                "setfis takes 2, 4 or 6 arguments after fis, but it was given {count}. The "
                "last two are the name of a property and its value.",
                count=count,
            )
        )
    *where, name, value = change
    if not where:
        return _set_on_system(fis, name, value)
    which, variable = find_variable(fis, *where[:2])
    if len(where) == 2:
        if _find_name(name, ["Name", "range"]) == "Name":
            return fis.rename_variable(which, value)
        return fis.change_variable(which, range=np.ravel(value))
    k = find_term(variable, *where[2:])
    name = _find_name(name, ["Name", "Type", "params"])
    if name == "Name":
        return fis.rename_term(which, k, value)
    if name == "Type":
        return fis.change_term(which, k, shape=value)
    return fis.change_term(which, k, params=value)


def showfis(fis: FuzzySystem) -> None:
    """Print every part of a system.

    Parameters
    ----------
    fis : FuzzySystem
        The system.

    Notes
    -----
    ``print(fis)`` gives a shorter summary. Lesson 16 teaches how to build a system.

    Examples
    --------
    >>> from fuzzylab.matlab import mamfis
    >>> showfis(mamfis(Name="fan"))  # doctest: +ELLIPSIS
    Name          fan
    Type          mamdani
    ...
    """
    fis = as_system(fis)
    properties = _of_system(fis)
    for name in "Name", "Type", "NumInputs", "NumOutputs", "NumRules", *_METHODS:
        print(f"{name:<14}{properties[name]}")
    for role, variables in ("Input", fis.inputs), ("Output", fis.outputs):
        for i, variable in enumerate(variables, 1):
            print(f"{role + str(i):<14}{variable.name} [{spaced(variable.range)}]")
            for k, term in enumerate(variable.terms, 1):
                print(f"  MF{k:<10}{term.name} {toolbox_name(term.shape)} [{spaced(term.params)}]")
    if fis.rules:
        print(showrule(fis))


def _set_on_system(fis: FuzzySystem, name: Any, value: Any) -> FuzzySystem:
    name = _find_name(name, ["Name", "Type", *_METHODS])
    if name == "Name":
        return fis.replace(name=value)
    if name == "Type":
        return fis.replace(kind=str(value).lower())
    method = _METHODS[name]
    change: dict[str, Any] = {method: method_from_toolbox(str(value), method, fis.kind)}
    return fis.replace(**change)


def _find_name(given: Any, names: Iterable[str]) -> str:
    """The property that `given` names. MATLAB ignores upper and lower case here."""
    known, word = {name.lower(): name for name in names}, str(given).lower()
    return known[check_option(_OLD_NAMES.get(word, word), known, "property")]


def _of_system(fis: FuzzySystem) -> dict[str, Any]:
    properties: dict[str, Any] = {"Name": fis.name, "Type": fis.kind, "NumRules": len(fis.rules)}
    for key, method in _METHODS.items():
        word = getattr(fis, method)
        properties[key] = TOOLBOX_WORDS.get(word, word)
    for side, variables in ("In", fis.inputs), ("Out", fis.outputs):
        terms = [term for variable in variables for term in variable.terms]
        properties |= {
            f"Num{side}puts": len(variables),
            f"Num{side}putMFs": [len(variable.terms) for variable in variables],
            f"{side}Labels": names_of(variables),
            f"{side}Range": np.array([variable.range for variable in variables]),
            f"{side}MFLabels": names_of(terms),
            f"{side}MFTypes": [toolbox_name(term.shape) for term in terms],
            f"{side}MFParams": [np.array(term.params) for term in terms],
        }
    rows = [
        [*rule.antecedent, *rule.consequent, rule.weight, CONNECTIVES.index(rule.connective) + 1]
        for rule in fis.rules
    ]
    return properties | {"RuleList": np.array(rows)}


def _of_variable(variable: Variable) -> dict[str, Any]:
    names = names_of(variable.terms)
    ends = np.array(variable.range)
    return {"Name": variable.name, "NumMFs": len(names), "MFLabels": names, "range": ends}


def _of_term(term: Term) -> dict[str, Any]:
    return {"Name": term.name, "Type": toolbox_name(term.shape), "params": np.array(term.params)}
