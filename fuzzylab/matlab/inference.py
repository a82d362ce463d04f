"""The toolbox's names for evaluating, reading, writing and printing a fuzzy system."""

import os
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fuzzylab._validation import Labelled, check_integer, check_option, refuses_assignment, tr
from fuzzylab.inference.defuzzification import defuzzify
from fuzzylab.inference.fis import read_fis, write_fis
from fuzzylab.inference.rows import NoRuleFiresWarning, OutOfRangeWarning
from fuzzylab.inference.rules import rule_line
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.matlab.options import EvalFISOptions, Options


class _Listing(str):
    """Text that shows as its lines, as a character array does in MATLAB."""

    def __repr__(self) -> str:
        return str(self)


@refuses_assignment
class Results(tuple[Any, ...]):
    """Several results, of which the first is a system. It can also be used as that system.

    In MATLAB, ``fis = anfis(...)`` keeps only the first result. Python cannot see how many results
    the caller wants, so the tuple stands for its first item.
    """

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self[0], name)


def evalfis(fis: Any, x: Any, numPts: int | Options = 101) -> Labelled:
    """Evaluate a fuzzy system, as `evalfis(fis, x)` or as the older `evalfis(x, fis)`.

    Parameters
    ----------
    fis : FuzzySystem
        The system.
    x : array_like
        One value for each input, or rows × inputs.
    numPts : int or Options, default 101
        The number of points at which the range of a Mamdani output is sampled, or the result of
        `evalfisOptions`.

    Returns
    -------
    float, ndarray or DataFrame
        The outputs, in the same shape as from `FuzzySystem.evaluate`.

    Notes
    -----
    Where no rule fires, the result is the middle of the output's range, as in MATLAB, with a
    warning. Lesson 06 teaches this.

    Examples
    --------
    >>> from fuzzylab import Variable
    >>> x = Variable("x", (0, 1), {"low": ("trimf", 0, 0, 1), "high": ("trimf", 0, 1, 1)})
    >>> y = Variable("y", (0, 8), {"none": 0, "all": 8})
    >>> fis = FuzzySystem(x, y, ["if x is low then y is none", "if x is high then y is all"])
    >>> evalfis(0.25, fis)
    2.0
    """
    if isinstance(x, FuzzySystem | Results):
        fis, x = x, fis
    if isinstance(numPts, Options):
        return _evaluate_with_options(as_system(fis), x, EvalFISOptions.check(numPts))
    return as_system(fis).evaluate(x, numPts, no_rule="middle")


def _evaluate_with_options(fis: FuzzySystem, x: Any, options: EvalFISOptions) -> Labelled:
    kinds = {
        "OutOfRangeInputValueMessage": OutOfRangeWarning,
        "NoRuleFiredMessage": NoRuleFiresWarning,
    }
    with warnings.catch_warnings():
        for name, kind in kinds.items():
            choice = check_option(getattr(options, name), ("warning", "error", "none"), name)
            if choice != "warning":
                warnings.simplefilter("error" if choice == "error" else "ignore", kind)
        try:
            return fis.evaluate(x, options.NumSamplePoints, no_rule="middle")
        except (OutOfRangeWarning, NoRuleFiresWarning) as problem:
            raise ValueError(str(problem)) from None


def readfis(fileName: str | os.PathLike[str]) -> FuzzySystem:
    """Read a fuzzy system from a .fis file.

    Parameters
    ----------
    fileName : str or path
        The file. You may leave out the extension .fis.

    Returns
    -------
    FuzzySystem
        The system.

    Notes
    -----
    This calls `fuzzylab.read_fis`. Lesson 06 teaches this.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     writefis(FuzzySystem(name="fan"), f"{folder}/fan")
    ...     readfis(f"{folder}/fan.fis").name
    'fan'
    """
    path = _with_extension(fileName)
    return read_fis(fileName if Path(fileName).is_file() and not path.exists() else path)


def writefis(fis: FuzzySystem, fileName: str | os.PathLike[str]) -> None:
    """Save a fuzzy system as a .fis file.

    Parameters
    ----------
    fis : FuzzySystem
        The system.
    fileName : str or path
        The file. The extension .fis is added if it is missing.

    Notes
    -----
    This calls `fuzzylab.write_fis`. Lesson 06 teaches this.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     writefis(FuzzySystem(name="fan"), f"{folder}/fan")
    ...     readfis(f"{folder}/fan.fis").name
    'fan'
    """
    write_fis(as_system(fis), _with_extension(fileName))


#: The current name of `writefis`.
writeFIS = writefis


def showrule(
    fis: FuzzySystem,
    indexList: ArrayLike | None = None,
    format: str = "verbose",
    *,
    RuleIndex: ArrayLike | None = None,
    Format: str | None = None,
) -> str:
    """List the rules of a fuzzy system.

    Parameters
    ----------
    fis : FuzzySystem
        The system.
    indexList : int or list of int, optional
        The numbers of the rules to show, counted from 1. The default is all of them.
    format : {"verbose", "symbolic", "indexed"}, default "verbose"
        Whether to write the rules in words, in symbols or as term numbers.
    RuleIndex, Format : optional
        The current names of `indexList` and `format`.

    Returns
    -------
    str
        One rule on each line. `FuzzySystem` reads this text back, in every format.

    Notes
    -----
    A name that could be mistaken for part of a rule is put in double quotes.
    Lesson 06 teaches this.

    Examples
    --------
    >>> from fuzzylab import Variable
    >>> x, y = Variable("x", (0, 1), ["low", "high"]), Variable("y", (0, 1), ["low", "high"])
    >>> fis = FuzzySystem(x, y, "if x is low then y is high")
    >>> showrule(fis)
    1. If (x is low) then (y is high) (1)
    >>> showrule(fis, format="symbolic")
    1. (x==low) => (y=high) (1)
    """
    fis = as_system(fis)
    rules = fis.rules
    indexList = indexList if RuleIndex is None else RuleIndex
    format = check_option(Format or format, ("verbose", "symbolic", "indexed"), "format")
    chosen: Any = range(1, len(rules) + 1) if indexList is None else np.ravel(indexList)
    numbers = [check_integer(j, "indexList", 1, len(rules)) for j in chosen]
    if format == "indexed":
        return _Listing("\n".join(rule_line(rules[j - 1]) for j in numbers))
    write = fis.vocabulary.verbose if format == "verbose" else fis.vocabulary.symbolic
    return _Listing("\n".join(f"{j}. {write(rules[j - 1])}" for j in numbers))


def defuzz(x: ArrayLike, mf: ArrayLike, method: str) -> float:
    """Turn a fuzzy set into one crisp number.

    Parameters
    ----------
    x : array_like
        The points at which the set is known.
    mf : array_like
        The membership degree at each point.
    method : {"centroid", "bisector", "mom", "som", "lom"}
        The defuzzification method.

    Returns
    -------
    float
        The crisp number.

    Notes
    -----
    `fuzzylab.defuzzify` gives the formulas. Lesson 06 teaches this.

    Examples
    --------
    >>> defuzz([0, 1, 2], [0, 1, 1], "centroid")
    1.5
    """
    return defuzzify(x, mf, method)


def as_system(fis: Any) -> FuzzySystem:
    """`fis`, if it is a system."""
    if isinstance(fis, Results):
        return fis[0]
    if not isinstance(fis, FuzzySystem):
        given = type(fis).__name__
        raise ValueError(
            tr(
                "fis must be a FuzzySystem, as readfis and genfis1 return, but it is a {given}.",
                given=given,
            )
        )
    return fis


def _with_extension(name: str | os.PathLike[str]) -> Path:
    path = Path(name)
    return path if path.suffix.lower() == ".fis" else path.with_name(f"{path.name}.fis")
