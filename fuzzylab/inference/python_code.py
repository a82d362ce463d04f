"""The Python code that builds a system."""

import keyword
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from fuzzylab._validation import quote, tr
from fuzzylab.inference.definition import METHODS, Definition
from fuzzylab.inference.rules import Rule, exact
from fuzzylab.inference.variables import Variable, evenly_spaced_terms, names_of
from fuzzylab.sets.membership import Term


def python_code(system: Definition, name: str) -> str:
    """Code that assigns an equal system to `name`. Numbers keep every digit."""
    if not (isinstance(name, str) and name.isidentifier()) or keyword.iskeyword(name):
        given = quote(name)
        raise ValueError(
            tr("name must be a Python name, such as 'controller', but it is {given}.", given=given)
        )
    lines = []
    for role, variables in ("inputs", system.inputs), ("outputs", system.outputs):
        lines += _block(f"{role}=[", [line for v in variables for line in _variable(v)], "],")
    lines += _block("rules=[", [f"{_rule(rule)}," for rule in system.rules], "],")
    for method, choices in METHODS[system.kind].items():
        if (choice := getattr(system, method)) != choices[0]:
            lines.append(f"{method}={_text(choice)},")
    if system.name != "system":
        lines.append(f"name={_text(system.name)},")
    if not any(variable.terms for variable in system.outputs):
        lines.append(f"kind={_text(system.kind)},")
    call = _block(f"{name} = fl.FuzzySystem(", lines, ")")
    return "\n".join(["import fuzzylab as fl", "", *call, ""])


def _variable(variable: Variable) -> list[str]:
    start = f"fl.Variable({_text(variable.name)}, ({_numbers(variable.range)})"
    terms, names = variable.terms, names_of(variable.terms)
    if not terms:
        return [f"{start}),"]
    if _evenly_spaced(variable):
        shape = "" if terms[0].shape == "triangle" else f", shape={_text(terms[0].shape)}"
        return [f"{start}, [{', '.join(map(_text, names))}]{shape}),"]
    if len(set(names)) == len(names):
        return _block(f"{start}, {{", [f"{_text(t.name)}: {_definition(t)}," for t in terms], "}),")
    # A dict cannot hold one name twice.
    listed = [f"fl.Term({_text(t.name)}, {_text(t.shape)}, [{_numbers(t.params)}])," for t in terms]
    return _block(f"{start}, [", listed, "]),")


def _rule(rule: Rule) -> str:
    if rule.connective == "or" and sum(map(bool, rule.antecedent)) == 1:
        return f"fl.{replace(rule)!r}"  # with one condition, the sentence does not show the "or"
    return _text(str(rule))


def _evenly_spaced(variable: Variable) -> bool:
    names = names_of(variable.terms)
    with suppress(ValueError):
        return variable.terms == evenly_spaced_terms(names, variable.range, variable[0].shape)
    return False


def _definition(term: Term) -> str:
    params = _numbers(term.params)
    return params if term.shape == "constant" else f"({_text(term.shape)}, {params})"


def _block(opening: str, lines: list[str], closing: str) -> list[str]:
    return [opening, *(f"    {line}" for line in lines), closing] if lines else [opening + closing]


def _text(value: str) -> str:
    """A string as Python reads it, in double quotes where that is simple."""
    written = repr(str(value))
    return f'"{written[1:-1]}"' if '"' not in value else written


def _numbers(values: Sequence[float]) -> str:
    return ", ".join(map(exact, values))
