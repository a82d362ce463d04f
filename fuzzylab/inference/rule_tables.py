"""The rules of a two-input system as a table: a row and a column for each term of the inputs."""

import numbers
import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from fuzzylab._validation import align, check_option, label_key, match_labels, quote, tr
from fuzzylab.inference.definition import Definition, check_rule_count
from fuzzylab.inference.rules import Rule, exact
from fuzzylab.inference.variables import names_of

#: What people write in a cell that has no rule.
_EMPTY = {"", "-", "–", "—", "*"}


def find_output(system: Definition, output: str | int | None) -> int:
    """The position of an output that is given by name or position, or of the only output."""
    names = names_of(system.outputs)
    if not names:
        raise ValueError(tr("The system has no outputs. Add one with system.add_output(...)."))
    if output is None and len(names) > 1:
        first = names[0]
        raise ValueError(
            tr(
                "The outputs are {names}. Choose one, for example with output={first!r}.",
                names=names,
                first=first,
            )
        )
    if isinstance(output, numbers.Integral) and 0 <= int(output) < len(names):
        return int(output)
    return 0 if output is None else names.index(check_option(output, names, "output"))


def as_table(system: Definition, output: str | int | None) -> pd.DataFrame:
    """What the rules conclude about one output, for each pair of input terms."""
    rows, columns = _axes(system)
    k = find_output(system, output)
    written = system.vocabulary.outputs.terms[k].written
    cells = np.full((len(rows), len(columns)), "", dtype=object)
    for number, rule in enumerate(system.rules, 1):
        if not (term := rule.consequent[k]):
            continue
        if min(rule.antecedent) <= 0 or rule.connective == "or":
            raise ValueError(
                tr(
                    "Rule {number}, '{rule}', does not fit in a table. A table holds only "
                    "rules that name one term of each input, joined by 'and'. See "
                    "system.rules for all of them.",
                    number=number,
                    rule=rule,
                )
            )
        cell = rule.antecedent[0] - 1, rule.antecedent[1] - 1
        if cells[cell]:
            raise ValueError(
                tr(
                    "Rule {number}, '{rule}', has the same conditions as an earlier rule, "
                    "but a cell holds only one rule. Remove one of the two.",
                    number=number,
                    rule=rule,
                )
            )
        # Filled in here, because `tr` would drop the space by which a cell is read back.
        text = (tr("not {name}") if term < 0 else "{name}").format(name=written[abs(term) - 1])
        cells[cell] = text if rule.weight == 1 else f"{text} ({exact(rule.weight)})"
    return pd.DataFrame(cells, rows, columns)


def rules_with_table(system: Definition, table: Any, output: str | int | None) -> list[Rule]:
    """The system's rules, with all that they say about one output replaced by the table."""
    rows, columns = _axes(system)
    k, vocabulary = find_output(system, output), system.vocabulary
    names = names_of(system.outputs[k].terms)
    rules = [_concluding(rule, k, 0) for rule in system.rules]
    rules = [rule for rule in rules if any(rule.consequent)]
    # A new conclusion joins a rule about other outputs that has the same conditions and weight.
    shared = {(r.antecedent, r.weight, r.connective): j for j, r in enumerate(rules)}
    for (i, j), cell in np.ndenumerate(_cells(table, rows, columns)):
        if (text := _cell_text(cell, names, vocabulary.outputs.terms[k].written)) is None:
            continue
        try:
            rule = vocabulary.rule(f"if #1 is #{i + 1} and #2 is #{j + 1} then #{k + 1} is {text}")
        except ValueError as error:
            row, column, shown = rows[i], columns[j], quote(cell)
            raise ValueError(
                tr(
                    "The table has {shown} in row {row!r}, column {column!r}. {error}",
                    shown=shown,
                    row=row,
                    column=column,
                    error=error,
                )
            ) from None
        position = shared.get((rule.antecedent, rule.weight, "and"))
        if position is None:
            rules.append(rule)
        else:
            rules[position] = _concluding(rules[position], k, rule.consequent[k])
    return rules


def _axes(system: Definition) -> tuple[pd.Index, pd.Index]:
    if (count := len(system.inputs)) != 2:
        raise ValueError(
            tr("A rule table needs exactly two inputs, but the system has {count}.", count=count)
        )
    rows, columns = (pd.Index(names_of(v.terms), name=v.name) for v in system.inputs)
    check_rule_count(len(rows) * len(columns))
    return rows, columns


def _concluding(rule: Rule, k: int, term: int) -> Rule:
    return replace(rule, consequent=(*rule.consequent[:k], term, *rule.consequent[k + 1 :]))


def _cells(table: Any, rows: pd.Index, columns: pd.Index) -> np.ndarray:
    """The cells in the order of the terms, from a DataFrame, nested lists or text."""
    if isinstance(table, str):
        table = _read_text(table, len(rows), len(columns))
    if isinstance(table, pd.DataFrame):
        table = _in_order(table, rows, columns)
    cells = np.array(table, dtype=object)
    first, second, needed, given = rows.name, columns.name, (len(rows), len(columns)), cells.shape
    if cells.ndim == 1 and len(cells) and np.ndim(cells[0]):
        lengths = [np.size(row) for row in cells]
        raise ValueError(
            tr(
                "The rows of the table have the lengths {lengths}. Make them all equal, "
                "with - in a cell that has no rule.",
                lengths=lengths,
            )
        )
    if given != needed:
        raise ValueError(
            tr(
                "The table has shape {given}, but it must have shape {needed}: a row for "
                "each term of {first!r}, and a column for each term of {second!r}.",
                given=given,
                needed=needed,
                first=first,
                second=second,
            )
        )
    return cells


def _in_order(table: pd.DataFrame, rows: pd.Index, columns: pd.Index) -> pd.DataFrame:
    """A labelled table, transposed and sorted if its labels ask for that."""
    table = table.T if _is_transposed(table, rows, columns) else table
    for axis, terms in enumerate((rows, columns)):
        table = align(table, terms, axis, names=("table", str(terms.name)))
    return table


def _is_transposed(table: pd.DataFrame, rows: pd.Index, columns: pd.Index) -> bool:
    """Whether the rows are the second input's terms, by the terms' names or the axes' names."""
    down, across, first, second = (set(map(label_key, x)) for x in (*table.axes, rows, columns))
    if first != second and (down, across) == (second, first):
        return True
    given, inputs = [table.index.name, table.columns.name], [rows.name, columns.name]
    if len(corner := str(given[0]).split("\\")) == 2:  # a corner such as e\de names both inputs
        given = corner
    # An axis without a name belongs to the input that the other axis does not name.
    for axis, name in enumerate(given):
        if name is not None and None in given:
            found = match_labels(inputs, [name], ("system.inputs", "table"), allow_extra=True)
            return found is not None and found[0] != axis
    return match_labels(given, inputs, ("table", "system.inputs")) is not None


def _read_text(text: str, n_rows: int, n_columns: int) -> Any:
    """A table that is typed with a line for each row, and perhaps with headings."""
    lines = [re.findall(r"[^\s,;|]+", line) for line in text.splitlines() if "---" not in line]
    lines = [line for line in lines if line]
    if len(lines) == n_rows + 2 and len(lines[1]) == 1:  # as pandas prints it, with two names
        (across, *headings), (down,), *body = lines
        lines = [[f"{down}\\{across}", *headings], *body]
    if len(lines) == n_rows + 1 and all(len(line) == n_columns + 1 for line in lines[1:]):
        headings, *body = lines
        if len(headings) in (n_columns, n_columns + 1):
            corner = headings[0] if len(headings) > n_columns else None
            labels = pd.Index([line[0] for line in body], name=corner)
            return pd.DataFrame([line[1:] for line in body], labels, headings[-n_columns:])
    return lines


def _cell_text(cell: Any, names: list[str], written: list[str]) -> str | None:
    """The end of the sentence for one cell, or None if the cell has no rule."""
    if np.ndim(cell) == 0 and pd.isna(cell):
        return None
    text = exact(float(cell)) if isinstance(cell, numbers.Real) else str(cell).strip()
    # As `as_table` writes it, in either language.
    for english in (text, re.sub("^非 ", "not ", text)):
        if re.sub(r"^not | \([\d.e-]+\)$", "", english) in written:
            return english
    if text and names.count(text) == 1:
        return written[names.index(text)]
    if text in _EMPTY:
        return None
    # A number is a term number, unless the terms themselves have numbers as their names.
    if re.fullmatch("[0-9]+", text) and not any(re.fullmatch(r"[-+\d.]+", name) for name in names):
        return f"#{text}" if int(text) else None
    return text
