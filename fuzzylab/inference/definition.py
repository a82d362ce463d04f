"""What a fuzzy system consists of, and the checks that its parts fit together."""

import dataclasses
import numbers
from collections.abc import Iterable, Sized
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from fuzzylab._validation import check_limit, check_option, join_list, quote, refuses_assignment, tr
from fuzzylab.inference.defuzzification import DEFUZZIFIERS
from fuzzylab.inference.firing import LOG_AND, LOG_OR
from fuzzylab.inference.mamdani import AGGREGATIONS
from fuzzylab.inference.rules import Rule
from fuzzylab.inference.sugeno import WEIGHTINGS
from fuzzylab.inference.variables import Variable
from fuzzylab.inference.vocabulary import Vocabulary
from fuzzylab.sets.membership import CONSEQUENTS

MAX_RULES = 20_000

#: The choices for each method. The first is the default.
METHODS = {
    "mamdani": {
        "and_method": tuple(LOG_AND),
        "or_method": tuple(LOG_OR),
        "implication": ("min", "product"),
        "aggregation": tuple(AGGREGATIONS),
        "defuzzification": tuple(DEFUZZIFIERS),
    },
    "sugeno": {
        "and_method": ("product", "min"),
        "or_method": ("probor", "max"),
        "implication": ("product",),
        "aggregation": ("sum",),
        "defuzzification": WEIGHTINGS,
    },
}

Variables = Variable | Iterable[Variable]
#: One rule or several: as text, as `Rule` objects, or as rows of MATLAB's rule matrix.
Rules = str | Rule | Iterable[Any]

_SHOWN = 30
#: The properties of a system in MATLAB, in lower case, for a helpful error.
_MATLAB_PROPERTIES = {
    *("name", "type", "input", "inputs", "output", "outputs", "rule", "rules"),
    *("andmethod", "ormethod", "impmethod", "aggmethod", "defuzzmethod"),
    *("implicationmethod", "aggregationmethod", "defuzzificationmethod"),
}


@refuses_assignment
@dataclasses.dataclass(frozen=True, init=False)
class Definition:
    """The variables, rules and methods of a `FuzzySystem`, which describes each of them."""

    inputs: tuple[Variable, ...]
    outputs: tuple[Variable, ...]
    rules: tuple[Rule, ...]
    and_method: str
    or_method: str
    implication: str
    aggregation: str
    defuzzification: str
    name: str
    kind: str

    def __init__(
        self,
        inputs: Variables = (),
        outputs: Variables = (),
        rules: Rules = (),
        *,
        and_method: str | None = None,
        or_method: str | None = None,
        implication: str | None = None,
        aggregation: str | None = None,
        defuzzification: str | None = None,
        name: str = "system",
        kind: str | None = None,
    ) -> None:
        inputs, outputs = check_variables(inputs, "inputs"), check_variables(outputs, "outputs")
        if kind is None:
            kind = _kind_of(outputs) or ("sugeno" if defuzzification in WEIGHTINGS else "mamdani")
        check_option(kind, METHODS, "kind")
        for variable in inputs:
            check_terms(variable, "input", len(inputs))
        for variable in outputs:
            check_terms(variable, kind, len(inputs))
        chosen = and_method, or_method, implication, aggregation, defuzzification
        for (method, choices), value in zip(METHODS[kind].items(), chosen, strict=True):
            vars(self)[method] = _check_method(value, method, choices, kind)
        vars(self).update(inputs=inputs, outputs=outputs, name=str(name), kind=kind)
        vars(self)["rules"] = check_rules(rules, self.vocabulary)

    @property
    def vocabulary(self) -> Vocabulary:
        """The names that rules may use, which read and write rules as text."""
        return Vocabulary(self.inputs, self.outputs, negatable=self.kind == "mamdani")

    def replace(
        self,
        *,
        inputs: Variables | None = None,
        outputs: Variables | None = None,
        rules: Rules | None = None,
        and_method: str | None = None,
        or_method: str | None = None,
        implication: str | None = None,
        aggregation: str | None = None,
        defuzzification: str | None = None,
        name: str | None = None,
        kind: str | None = None,
    ) -> Self:
        """Make a copy in which the given parts are different.

        Rules keep their wording, so variables and terms may be added or put in another order.

        Parameters
        ----------
        inputs, outputs : Variable or list of Variable, optional
            The new variables.
        rules : str or list, optional
            The new rules, in any form that `FuzzySystem` takes.
        and_method, or_method, implication, aggregation, defuzzification : str, optional
            The new methods.
        name : str, optional
            The new name.
        kind : {"mamdani", "sugeno"}, optional
            Needed only while the outputs have no terms, because their terms decide the kind.

        Returns
        -------
        FuzzySystem
            The new system.
        """
        if outputs is not None:
            outputs = check_variables(outputs, "outputs")
            kind = kind or _kind_of(outputs)
        parts = self.__getstate__()
        if kind not in (None, self.kind):  # the two kinds have different choices for these
            parts.update(implication=None, aggregation=None, defuzzification=None)
        methods = and_method, or_method, implication, aggregation, defuzzification
        changes = zip(list(parts), (inputs, outputs, rules, *methods, name, kind), strict=True)
        parts.update({key: value for key, value in changes if value is not None})
        return type(self)(**parts)

    def __getitem__(self, name: str) -> Variable:
        """An input or output, by name."""
        named = {variable.name: variable for variable in reversed(self.inputs + self.outputs)}
        return named[check_option(name, list(reversed(named)), "variable")]

    if not TYPE_CHECKING:  # a type checker would take this to mean that every attribute exists

        def __getattr__(self, name: str) -> Any:
            if name.lower() not in _MATLAB_PROPERTIES:
                return object.__getattribute__(self, name)  # this raises Python's usual error
            raise AttributeError(
                tr(
                    "A system has no attribute {name!r}. Its attributes are: {names}. With "
                    "MATLAB's names, read a property with getfis(fis, 'input', 1, 'name'), and "
                    "change it with fis = setfis(fis, 'input', 1, 'name', 'food').",
                    name=name,
                    names=", ".join(field.name for field in dataclasses.fields(self)),
                )
            )

    def __getstate__(self) -> dict[str, Any]:
        # Only the fields are saved. The arrays for evaluation are rebuilt when they are needed.
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    def __repr__(self) -> str:
        lines = [tr("{title} system {name!r}", title=self.kind.title(), name=self.name)]
        for role, variables in (tr("input"), self.inputs), (tr("output"), self.outputs):
            for v in variables:
                terms = join_list((term.name for term in v.terms), _SHOWN)
                span = tr("{low:.6g} to {high:.6g}", low=v.range[0], high=v.range[1])
                lines.append(f"  {role:6} {v.name} ({span}): {terms}")
        methods = [method for method, choices in METHODS[self.kind].items() if len(choices) > 1]
        lines.append("  " + ", ".join(f"{method}={getattr(self, method)!r}" for method in methods))
        lines += [f"  {j}. {rule}" for j, rule in enumerate(self.rules[:_SHOWN], 1)]
        if (count := len(self.rules)) > _SHOWN:
            lines.append(tr("  … All {count:,} rules are listed in .rules.", count=count))
        return "\n".join(lines)


def check_rule_count(count: int) -> None:
    """Refuse more than `MAX_RULES` rules."""
    check_limit(
        count,
        MAX_RULES,
        tr(
            "There are {size} rules, but the limit is {limit}. Use fewer terms, or build "
            "the rules from clusters with fl.cluster_system."
        ),
    )


def check_terms(variable: Variable, role: str, n_inputs: int) -> None:
    """Refuse terms that do not suit their place: an "input", or a "mamdani" or "sugeno" output."""
    owner = variable.name
    if role == "mamdani" and variable.range[0] == variable.range[1]:
        raise ValueError(
            tr(
                "The range of {owner!r} has no width, so it cannot be sampled. Widen it.",
                owner=owner,
            )
        )
    for term in variable.terms:
        name, shape, given, needed = term.name, term.shape, len(term.params), n_inputs + 1
        if role == "sugeno" and shape not in CONSEQUENTS:
            raise ValueError(
                tr(
                    "The term {name!r} of {owner!r} is {shape!r}, but the output terms of "
                    "a Sugeno system must be 'constant' or 'linear'.",
                    name=name,
                    owner=owner,
                    shape=shape,
                )
            )
        if role == "input" and shape in CONSEQUENTS:
            raise ValueError(
                tr(
                    "The term {name!r} of {owner!r} is {shape!r}, but inputs need fuzzy "
                    "sets, such as 'triangle'.",
                    name=name,
                    owner=owner,
                    shape=shape,
                )
            )
        if role == "mamdani" and shape in CONSEQUENTS:
            raise ValueError(
                tr(
                    "The term {name!r} of {owner!r} is {shape!r}, but Mamdani outputs need "
                    "fuzzy sets, such as 'triangle'. For a Sugeno system, start with "
                    "kind='sugeno'.",
                    name=name,
                    owner=owner,
                    shape=shape,
                )
            )
        if shape == "linear" and given != needed:
            raise ValueError(
                tr(
                    "The linear term {name!r} of {owner!r} has {given} numbers, but it "
                    "needs {needed}: a coefficient for each input, and then the constant.",
                    name=name,
                    owner=owner,
                    given=given,
                    needed=needed,
                )
            )


def check_variables(given: Any, name: str) -> tuple[Variable, ...]:
    """One `Variable` or several, as a tuple."""
    variables = tuple(given) if isinstance(given, Iterable) else (given,)
    if not all(isinstance(variable, Variable) for variable in variables):
        shown = quote(given)
        raise ValueError(
            tr(
                "{name} must be a Variable or a list of them, but it is {shown}.",
                name=name,
                shown=shown,
            )
        )
    return variables


def check_rules(given: Any, vocabulary: Vocabulary) -> tuple[Rule, ...]:
    """One rule or several, in any of the forms that `FuzzySystem` takes, as checked rules."""
    if isinstance(given, str):
        lines = given.replace("\r", "\n").split("\n")
        given = [line.strip() for line in lines if line.strip()]
    elif isinstance(given, pd.DataFrame):
        given = given.to_numpy()
    elif not isinstance(given, Sized) or getattr(given, "ndim", 1) == 0:
        given = list(given) if np.iterable(given) else [given]
    if len(given) and all(isinstance(entry, numbers.Real) for entry in given):
        given = [given]  # one row of a rule matrix
    check_rule_count(len(given))
    rules = []
    for number, rule in enumerate(given, 1):
        try:
            rules.append(vocabulary.rule(rule))
        except ValueError as error:
            shown = repr(rule.tolist() if isinstance(rule, np.ndarray) else rule)[:200]
            raise ValueError(
                tr(
                    "Rule {number}, {shown}, is not valid. {error}",
                    number=number,
                    shown=shown,
                    error=error,
                )
            ) from None
    return tuple(rules)


def _kind_of(outputs: Iterable[Variable]) -> str | None:
    """The kind that the outputs' terms show, or None if they have no terms yet."""
    for variable in outputs:
        for term in variable.terms:
            return "sugeno" if term.shape in CONSEQUENTS else "mamdani"
    return None


def _check_method(value: Any, method: str, choices: tuple[str, ...], kind: str) -> str:
    if value is None:
        return choices[0]
    if value not in choices and any(value in other[method] for other in METHODS.values()):
        known = join_list(choices)
        raise ValueError(
            tr(
                "A system of kind {kind!r} cannot use {method}={value!r}. Choose from: {known}.",
                kind=kind,
                method=method,
                value=value,
                known=known,
            )
        )
    return check_option(value, choices, method)
