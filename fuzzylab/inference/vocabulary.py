"""Rules as text and as rows of numbers: reading every form, checking them, and writing them."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from fuzzylab._validation import (
    check_number,
    check_option,
    check_vector,
    get_language,
    join_list,
    tr,
)
from fuzzylab.inference import fis_syntax
from fuzzylab.inference.rules import CONNECTIVES, Rule, exact
from fuzzylab.inference.variables import Variable, names_of

#: The Chinese words of a rule. The first word for each meaning is the one that is printed.
_CHINESE = {
    **dict.fromkeys(["如果", "若", "假如"], "if"),
    **dict.fromkeys(["则", "那么"], "then"),
    **dict.fromkeys(["是", "为", "等于"], "is"),
    **dict.fromkeys(["不是", "不为", "不等于"], "is not"),
    **dict.fromkeys(["且", "并且", "而且", "和", "与"], "and"),
    **dict.fromkeys(["或", "或者"], "or"),
}
_IN_CHINESE = {english: chinese for chinese, english in reversed(_CHINESE.items())}
_CHINESE_START = re.compile(
    # A rule may follow its number, such as 1、 or （1） or 规则1： or R1:
    r"(?:(?:规则|R)?\s*[(（]?\d+\s*[)）.．、:：]?\s*)?(?=如果|若|假如)"
)
#: Full-width letters, digits and punctuation, as a Chinese keyboard types them, and their ASCII.
_HALF_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)} | {"、": ","}
_KEYWORDS = {"if", "then", "is", "not", "and", "or", ",", *_CHINESE}
#: The words that MATLAB's symbolic form replaces.
_SYMBOLS = {"=>": "then", "==": "is", "~=": "is not", "=": "is", "&": "and", "|": "or"}

# A word is a quoted name, a separator, or a run of other letters. ")(" separates two clauses.
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_WORD = re.compile(rf"{_QUOTED}|\)\s*\(|,|[^\s(),]+")
_SYMBOLIC_WORD = re.compile(rf"{_QUOTED}|\)\s*\(|=>|[=~]=|[,=&|]|(?:[^\s(),=&|~]|~(?!=))+")
_WEIGHT = re.compile(
    r"[(（]\s*(?:weight\s+|权重\s*[为是:：=＝]?\s*)?([-+]?\.?\d[\d.e+-]*)\s*[)）]\s*$",
    re.IGNORECASE,
)
_INDEXED = re.compile(r"[-+\d.\s]+,[-+\d.\s]+\(.*")
_FORM = tr("Write it like 'if service is poor or food is not good then tip is low (weight 0.5)'.")


class Vocabulary:
    """The variables and terms of a system, for turning text into rules and rules into text."""

    def __init__(
        self, inputs: Sequence[Variable], outputs: Sequence[Variable], negatable: bool
    ) -> None:
        self.negatable = negatable
        self.inputs, self.outputs = _Side(inputs, "input"), _Side(outputs, "output")

    def rule(self, given: Any) -> Rule:
        """A checked rule with its sentence, from text, a `Rule` or a row of a rule matrix."""
        if isinstance(given, str):
            return self._checked(self._parse(given))
        if not isinstance(given, Rule):
            return self._checked(self._from_row(given))
        if not given.sentence:
            return self._checked(given)
        with suppress(ValueError):
            if (same := self._checked(given)).sentence == given.sentence:
                return same
        # The rule comes from a system whose variables or terms have other positions.
        moved = self._parse(given.sentence)
        return self._checked(
            Rule(moved.antecedent, moved.consequent, given.weight, given.connective)
        )

    def verbose(self, rule: Rule) -> str:
        """A rule in MATLAB's verbose form: If (a is low) and (b is not low) then (c is big) (1)."""
        condition = f") {rule.connective} (".join(self.inputs.clauses(rule.antecedent))
        conclusion = ")(".join(self.outputs.clauses(rule.consequent))
        return f"If ({condition}) then ({conclusion}) ({exact(rule.weight)})"

    def symbolic(self, rule: Rule) -> str:
        """A rule in MATLAB's symbolic form: (a==low) & (b~=low) => (c=big) (1)."""
        joint = ") & (" if rule.connective == "and" else ") | ("
        condition = joint.join(self.inputs.symbolic_clauses(rule.antecedent, "=="))
        conclusion = ")(".join(self.outputs.symbolic_clauses(rule.consequent, "="))
        return f"({condition}) => ({conclusion}) ({exact(rule.weight)})"

    def _checked(self, rule: Rule) -> Rule:
        antecedent = self.inputs.checked(rule.antecedent)
        consequent = self.outputs.checked(rule.consequent)
        if not any(antecedent):
            raise ValueError(tr("The rule leaves out every input. Name at least one."))
        if not any(consequent):
            raise ValueError(tr("The rule leaves out every output. Name at least one."))
        if min(consequent) < 0 and not self.negatable:
            raise ValueError(
                tr("A Sugeno output is a number, so it cannot be negated. Remove the NOT.")
            )
        weight = check_number(rule.weight, tr("weight"), 0, 1)
        connective = check_option(rule.connective, CONNECTIVES, "connective")
        condition = f" {_keyword(connective)} ".join(self.inputs.clauses(antecedent, _keyword))
        conclusion = f" {_keyword('and')} ".join(self.outputs.clauses(consequent, _keyword))
        sentence = f"{_keyword('if')} {condition} {_keyword('then')} {conclusion}"
        sentence += tr(" (weight {weight})", weight=exact(weight)) if weight != 1 else ""
        checked = Rule(antecedent, consequent, weight, connective)
        vars(checked)["sentence"] = sentence
        return checked

    def _from_row(self, given: Any) -> Rule:
        """A row of MATLAB's rule matrix: input terms, output terms, weight and connective."""
        if not isinstance(given, Iterable):
            raise ValueError(
                tr("A rule is a sentence, a Rule or a row of numbers. {form}", form=_FORM)
            )
        row = list(given)
        if any(isinstance(entry, str) and entry[:1].isalpha() for entry in row):
            raise ValueError(tr("For a table of term names, use system.with_rule_table(table)."))
        row, n_inputs = check_vector(row, "rule").tolist(), len(self.inputs.terms)
        length, needed = len(row), n_inputs + len(self.outputs.terms) + 2
        if length != needed:
            raise ValueError(
                tr(
                    "The row has length {length}, but it needs {needed} numbers: a term "
                    "number for each input and each output, then the weight, then 1 for "
                    "AND or 2 for OR. For a table with one cell for each rule, use "
                    "system.with_rule_table(table).",
                    length=length,
                    needed=needed,
                )
            )
        return numbered_rule(row[:n_inputs], row[n_inputs:-2], row[-2:-1], row[-1:])

    def _chinese_words(self, text: str) -> list[str]:
        """The words of a Chinese rule, with English keywords. Chinese needs no spaces."""
        lists = [*self.inputs.terms, *self.outputs.terms]
        lists += [self.inputs.variables, self.outputs.variables]
        # The longest word is tried first, so that a name such as 行为 is not cut at 为.
        known = {*_CHINESE, *(name for names in lists for name in names.written)}
        words = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        result, part = [], ""
        for piece in re.findall(rf"(?s){_QUOTED}|{words}|“[^“”]*”|.", text):
            if piece in _CHINESE:
                result += [*_WORD.findall(part), *_CHINESE[piece].split()]
                part = ""
            elif piece in known:
                part += piece
            elif piece[0] + piece[-1] == "“”":
                part += _quoted(piece[1:-1])
            else:
                part += _HALF_WIDTH.get(piece, piece)
        return ["," if word.startswith(")") else word for word in result + _WORD.findall(part)]

    def _parse(self, text: str) -> Rule:
        """A rule in words, or in MATLAB's verbose, symbolic or indexed form."""
        text = text.strip()
        if _INDEXED.fullmatch(text):
            return numbered_rule(*fis_syntax.rule_parts(text))
        # showrule numbers its lines.
        text = re.sub(r"^\d+\.\s+", "", text)
        text = re.sub(r"[.。;；]$", "", text)
        weight = _WEIGHT.search(text)
        text = text[: weight.start()] if weight else text
        chinese = _CHINESE_START.match(text)
        words = self._chinese_words(text[chinese.end() :]) if chinese else _words(text)
        halves = _split(words[1:], {"then"})
        if not words or words[0].lower() != "if" or len(halves) != 2:
            raise ValueError(tr("A rule starts with 'if' and has one 'then'. {form}", form=_FORM))
        condition, conclusion = halves
        connectives = {word.lower() for word in condition} & {"and", "or"}
        if len(connectives) > 1:
            raise ValueError(
                tr("The rule mixes 'and' with 'or'. Write one rule for each side of the 'or'.")
            )
        return Rule(
            self.inputs.parse(_split([word for word in condition if word != ","], connectives)),
            self.outputs.parse([part for part in _split(conclusion, {"and", ","}) if part]),
            fis_syntax.numbers(weight[1])[0] if weight else 1.0,
            connectives.pop() if connectives else "and",
        )


def numbered_rule(
    antecedent: Sequence[Any],
    consequent: Sequence[Any],
    weight: list[float],
    connective: list[float],
) -> Rule:
    """An unchecked rule from the four lists of numbers in MATLAB's indexed form."""
    if len(weight) != 1 or connective not in ([1], [2]):
        raise ValueError(tr("A rule must end with one weight, and then 1 for AND or 2 for OR."))
    return Rule(antecedent, consequent, weight[0], CONNECTIVES[int(connective[0]) - 1])


class _Names:
    """How each name in a list is written in a rule, so that it reads back as the same one."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        uses = Counter(names)
        self.written = [
            _written(name) if name and uses[name] == 1 else f"#{k}"
            for k, name in enumerate(names, 1)
        ]

    def find(self, words: list[str]) -> int | None:
        """The position, from 0, of the name that these words spell. None if there is none."""
        text = " ".join(words)
        if text in self.written:
            return self.written.index(text)
        if re.fullmatch(r"#[0-9]+", text) and 1 <= int(text[1:]) <= len(self.names):
            return int(text[1:]) - 1
        found = [
            k
            for k, name in enumerate(self.names)
            if words in (_WORD.findall(name), [_quoted(name)])
        ]
        if len(found) > 1:
            choices = join_list(self.written[k] for k in found)
            raise ValueError(
                tr(
                    "The name {text!r} is used more than once. Write one of: {choices}.",
                    text=text,
                    choices=choices,
                )
            )
        return found[0] if found else None

    def symbolic(self, position: int) -> str:
        """A name for the symbolic form, where =, ~, & and | also need quotes."""
        written = self.written[position]
        return _quoted(self.names[position]) if re.search("[=~&|]", written) else written


class _Side:
    """The inputs or the outputs: what can be said on one side of "then"."""

    def __init__(self, variables: Sequence[Variable], role: str) -> None:
        self.role = role
        self.variables = _Names(names_of(variables))
        self.terms = [_Names(names_of(variable.terms)) for variable in variables]

    def parse(self, clauses: list[list[str]]) -> list[int]:
        """The term number of each variable, from clauses such as "service is not poor"."""
        numbers = [0] * len(self.terms)
        for clause in clauses:
            parts = _split(clause, {"is"})
            if len(parts) == 1:  # many books write "if e = NB and ec = PS then u = NM"
                parts = _split(_in_words(_SYMBOLIC_WORD.findall(" ".join(clause))), {"is"})
            text = " ".join(_keyword(word) if word == "is" else word for word in clause)
            if len(parts) == 1 and not text.isascii():
                parts = self._without_is(text) or parts
            if len(parts) > 2:
                raise ValueError(
                    tr(
                        "{text!r} has more than one 'is'. Join its parts with 'and' or 'or', or "
                        "put double quotes round a name that contains 'is'.",
                        text=text,
                    )
                )
            if len(parts) != 2 or not all(parts):
                raise ValueError(
                    tr(
                        "{text!r} does not have the form 'variable is term'. {form}",
                        text=text,
                        form=_FORM,
                    )
                )
            i = self._variable(parts[0])
            if numbers[i]:
                name = self.variables.names[i]
                raise ValueError(
                    tr("The rule names {name!r} twice. Name each variable only once.", name=name)
                )
            numbers[i] = self._term(i, parts[1])
        return numbers

    def checked(self, numbers: Any) -> tuple[int, ...]:
        """The term numbers as integers, if each one refers to a term."""
        numbers = list(numbers) if isinstance(numbers, Iterable) else [numbers]
        if len(numbers) != len(self.terms):
            names = self.variables.names
            raise ValueError(
                tr(
                    "The term numbers {numbers} do not match the variables {names}. Give "
                    "one number for each variable, with 0 to leave a variable out.",
                    numbers=numbers,
                    names=names,
                )
            )
        for k, name, terms in zip(numbers, self.variables.names, self.terms, strict=True):
            if isinstance(k, str) or k is None:
                raise ValueError(
                    tr("A Rule holds term numbers, not {k!r}. Write names in a sentence.", k=k)
                )
            if k % 1:
                raise ValueError(
                    tr(
                        "The term number {k:g} is not whole. Hedges such as 'very' are not "
                        "supported in rules, so define the hedged term itself.",
                        k=k,
                    )
                )
            if abs(k) > len(terms.names):
                number, count = abs(k), len(terms.names)
                raise ValueError(
                    tr(
                        "The rule asks for term {number:g} of {name!r}, which has {count}.",
                        number=number,
                        name=name,
                        count=count,
                    )
                )
        return tuple(map(int, numbers))

    def clauses(self, numbers: Sequence[int], keyword: Callable[[str], str] = str) -> list[str]:
        """The clauses in words, one for each variable that the numbers name."""
        return [
            f"{name} {keyword('is' if k > 0 else 'is not')} {terms.written[abs(k) - 1]}"
            for k, name, terms in zip(numbers, self.variables.written, self.terms, strict=True)
            if k
        ]

    def symbolic_clauses(self, numbers: Sequence[int], equals: str) -> list[str]:
        """The same clauses in symbols."""
        return [
            self.variables.symbolic(i) + (equals if k > 0 else "~=") + terms.symbolic(abs(k) - 1)
            for i, (k, terms) in enumerate(zip(numbers, self.terms, strict=True))
            if k
        ]

    def _without_is(self, text: str) -> list[list[str]] | None:
        """The variable and the term of a clause such as 服务差 or 服务不好. None if unclear."""
        readings = []
        for name, terms in zip(self.variables.written, self.terms, strict=True):
            term = text.removeprefix(name).strip() if text.startswith(name) else ""
            if term in terms.written:
                readings.append([[name], [term]])
            elif (opposite := term.removeprefix("不").strip()) in terms.written:
                readings.append([[name], ["not", opposite]])
        return readings[0] if len(readings) == 1 else None

    def _variable(self, words: list[str]) -> int:
        if not self.terms:
            raise ValueError(tr("Add the inputs and the outputs before the rules that name them."))
        position = self.variables.find(words)
        if position is None:  # this raises, with the nearest name and the choices
            check_option(" ".join(words), self.variables.written, self.role)
        return position or 0

    def _term(self, i: int, words: list[str]) -> int:
        terms, variable = self.terms[i], self.variables.names[i]
        if not terms.names:
            raise ValueError(
                tr(
                    "{variable!r} has no terms. Add them with system.add_term(...).",
                    variable=variable,
                )
            )
        # "not much" may be the name of a term, if there is no term "much".
        own_name = " ".join(words) in terms.names and " ".join(words[1:]) not in terms.names
        negated = words[0].lower() == "not" and not own_name
        words = words[1:] if negated else words
        position = terms.find(words)
        if position is None:
            try:
                position = terms.written.index(check_option(" ".join(words), terms.written, "term"))
            except ValueError as error:
                raise ValueError(
                    tr("{variable!r} has no such term. {error}", variable=variable, error=error)
                ) from None
        return -(position + 1) if negated else position + 1


def _keyword(english: str) -> str:
    """A keyword of a rule, in the language in use."""
    return _IN_CHINESE[english] if get_language() == "zh" else english


def _words(text: str) -> list[str]:
    """The words of a rule. The symbolic form is translated into words."""
    words = _WORD.findall(text)
    if words and words[0].lower() != "if" and "=>" in (symbols := _SYMBOLIC_WORD.findall(text)):
        words = ["if", *_in_words(symbols)]
    return ["," if word.startswith(")") else word for word in words]


def _in_words(symbols: list[str]) -> list[str]:
    """The same words, with each of MATLAB's symbols replaced by the words that it means."""
    result = []
    for symbol in symbols:
        result += _SYMBOLS[symbol].split() if symbol in _SYMBOLS else [symbol]
    return result


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)


def _written(name: str) -> str:
    """A name as it is, or in double quotes if it could be mistaken for part of the sentence."""
    words = name.lower().split(" ")
    plain = all(re.fullmatch(r'[^\s(),"#]*[^\s(),"#.]', word) for word in words)
    return name if plain and _KEYWORDS.isdisjoint(words) else _quoted(name)


def _split(words: list[str], separators: set[str]) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for word in words:
        if word.lower() in separators:
            parts.append([])
        else:
            parts[-1].append(word)
    return parts
