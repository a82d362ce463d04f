"""Read and write the .fis files of MATLAB's Fuzzy Logic Toolbox."""

import os
import re
import unicodedata
from pathlib import Path
from typing import IO

from fuzzylab._validation import check_limit, check_option, files, tr
from fuzzylab._validation.text import NotTextError, decode
from fuzzylab.inference import fis_syntax as syntax
from fuzzylab.inference.definition import METHODS, check_rule_count, check_terms
from fuzzylab.inference.fis_syntax import FisError, Section, on_line
from fuzzylab.inference.rules import rule_line, spaced
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import Variable
from fuzzylab.inference.vocabulary import Vocabulary, numbered_rule
from fuzzylab.sets.membership import CONSEQUENTS, FROM_TOOLBOX, SHAPES, Term, toolbox_name

MAX_BYTES = 20_000_000

METHOD_KEYS = {
    "and_method": "AndMethod",
    "or_method": "OrMethod",
    "implication": "ImpMethod",
    "aggregation": "AggMethod",
    "defuzzification": "DefuzzMethod",
}
TOOLBOX_WORDS = {"product": "prod", "weighted_average": "wtaver", "weighted_sum": "wtsum"}
_SECOND_LIST = re.compile(r"'\s*:\s*'\w+'\s*,\s*\[[^]']*\]\s*,\s*\[[^']*$")
_OCTAVE_WORDS = {"algebraic_product": "prod", "algebraic_sum": "probor"}


def read_fis(
    source: str | os.PathLike[str] | bytes | IO[bytes], encoding: str | None = None
) -> FuzzySystem:
    """Read a fuzzy system from a .fis file of MATLAB's Fuzzy Logic Toolbox.

    Parameters
    ----------
    source : str, path, bytes or binary file
        The file's path, its contents, or the file opened in binary mode.
    encoding : str, optional
        The encoding of the text, such as "gbk". It is detected if you leave it out, so give it
        only if the names come out wrong.

    Returns
    -------
    FuzzySystem
        The system.

    Notes
    -----
    A file that cannot be read raises a ValueError that gives the line and the problem.
    Lesson 06 teaches this.

    Examples
    --------
    >>> x = Variable("x", (0, 1), {"high": ("triangle", 0, 1, 2)})
    >>> system = FuzzySystem(x, Variable("y", (0, 9), {"big": 9}), "if x is high then y is big")
    >>> read_fis(fis_text(system).encode()) == system
    True
    """
    if isinstance(source, str | os.PathLike):
        with files.explaining_read_errors(source), Path(source).expanduser().open("rb") as file:
            return read_fis(file, encoding)
    data = source.read(MAX_BYTES + 1) if hasattr(source, "read") else source
    if not isinstance(data, bytes | bytearray | memoryview):
        given = type(source).__name__
        raise ValueError(
            tr("source must be a path, bytes or a binary file, but it is a {given}.", given=given)
        )
    check_limit(
        len(data), MAX_BYTES, tr("The file has more than {limit} bytes. Is it a .fis file?")
    )
    name = Path(str(source.name)).name if hasattr(source, "name") else None
    try:
        return _system(syntax.sections(decode(bytes(data), encoding)[0]))
    except NotTextError as error:
        problem = tr("It is not text in a known encoding. Save it as UTF-8, or give its encoding.")
        raise FisError(error.line, problem, name) from None
    except FisError as error:
        raise FisError(error.line, error.problem, name) from None


def write_fis(system: FuzzySystem, path: str | os.PathLike[str]) -> None:
    """Save a fuzzy system as a .fis file, which MATLAB's Fuzzy Logic Toolbox can open.

    Parameters
    ----------
    system : FuzzySystem
        The system, for example the `system_` of a trained model.
    path : str or path
        Where to save it. A file that is already there is replaced whole or not at all.

    Notes
    -----
    The text is UTF-8, and numbers keep every digit. A line break or a tab in a name is saved as a
    space. Lesson 06 teaches this.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> system = FuzzySystem(Variable("error", (-1, 1), ["N", "Z", "P"]))
    >>> with TemporaryDirectory() as folder:
    ...     write_fis(system, f"{folder}/controller.fis")
    ...     read_fis(f"{folder}/controller.fis") == system
    True
    """
    data = fis_text(system).encode()
    with files.explaining_save_errors(path), files.saving(path) as draft:
        draft.write_bytes(data)


def fis_text(system: FuzzySystem) -> str:
    """What `write_fis` saves. Numbers keep every digit, so the system reads back equal."""
    if not isinstance(system, FuzzySystem):
        given = type(system).__name__
        raise ValueError(
            tr(
                "system must be a FuzzySystem, but it is a {given}. Pass the system_ of a fitted "
                "model, or the first of the results of anfis.",
                given=given,
            )
        )
    lines = ["[System]", f"Name={_quote(system.name)}", f"Type='{system.kind}'", "Version=2.0"]
    lines += [f"NumInputs={len(system.inputs)}", f"NumOutputs={len(system.outputs)}"]
    lines += [f"NumRules={len(system.rules)}"]
    for method, key in METHOD_KEYS.items():
        word = getattr(system, method)
        lines.append(f"{key}='{TOOLBOX_WORDS.get(word, word)}'")
    for role, variables in ("Input", system.inputs), ("Output", system.outputs):
        for i, variable in enumerate(variables, 1):
            lines += ["", f"[{role}{i}]", f"Name={_quote(variable.name)}"]
            lines += [f"Range=[{spaced(variable.range)}]", f"NumMFs={len(variable.terms)}"]
            for k, term in enumerate(variable.terms, 1):
                shape = toolbox_name(term.shape)
                lines.append(f"MF{k}={_quote(term.name)}:'{shape}',[{spaced(term.params)}]")
    return "\n".join([*lines, "", "[Rules]", *map(rule_line, system.rules), ""])


def _system(sections: dict[str, Section]) -> FuzzySystem:
    _refuse_type_2(sections)
    header = sections["System"]
    with header.value("Name", "''") as text:
        name = syntax.quoted(text)
    with header.value("Type") as text:
        kind = check_option(syntax.quoted(text).lower(), METHODS, "Type")
    methods = {method: _method(header, method, kind) for method in METHOD_KEYS}
    lines = sections["Rules"].entries.values() if "Rules" in sections else []
    header.expect("NumRules", len(lines))
    with header.value("NumRules"):
        check_rule_count(len(lines))
    for section in sections.values():
        if section.repeats:
            title = section.title
            raise FisError(
                section.line, tr("This is a second [{title}]. Renumber or remove it.", title=title)
            )
    input_sections, output_sections = _numbered(sections, "Input"), _numbered(sections, "Output")
    inputs = [_variable(section, "input", len(input_sections)) for section in input_sections]
    outputs = [_variable(section, kind, len(inputs)) for section in output_sections]
    vocabulary = Vocabulary(inputs, outputs, negatable=kind == "mamdani")
    rules = []
    for line, text in lines:
        with on_line(line):
            rules.append(vocabulary.rule(numbered_rule(*syntax.rule_parts(text))))
    return FuzzySystem(inputs, outputs, rules, name=name, kind=kind, **methods)


def _refuse_type_2(sections: dict[str, Section]) -> None:
    """A type-2 file names a type reduction, or gives a term a lower membership function."""
    for section in sections.values():
        for key, (line, text) in section.entries.items():
            reduction = key in ("typereductionmethod", "typeredmethod")
            upper_and_lower = re.fullmatch(r"mf\d+[ul]", key)
            lower_parameters = re.fullmatch(r"mf\d+", key) and _SECOND_LIST.search(text)
            if reduction or upper_and_lower or lower_parameters:
                raise FisError(
                    line,
                    tr(
                        "This is a type-2 fuzzy system, and fuzzylab reads only type-1 "
                        "systems. In MATLAB, convert it with convertToType1 and save it "
                        "again."
                    ),
                )


def _method(header: Section, method: str, kind: str) -> str:
    with header.value(METHOD_KEYS[method], "''") as text:
        return method_from_toolbox(syntax.quoted(text), method, kind)


def method_from_toolbox(word: str, method: str, kind: str) -> str:
    """Our name for the toolbox's choice of a method, such as "product" for "prod"."""
    choices, word = METHODS[kind][method], word.lower()
    # The toolbox names an implication and an aggregation for a Sugeno system, but uses neither.
    if not word or len(choices) == 1:
        return choices[0]
    ours = {TOOLBOX_WORDS.get(choice, choice): choice for choice in choices}
    return ours[check_option(_OCTAVE_WORDS.get(word, word), ours, METHOD_KEYS[method])]


def _numbered(sections: dict[str, Section], role: str) -> list[Section]:
    """[Input1], [Input2], … in order."""
    found = [section for title, section in sections.items() if title.startswith(role)]
    sections["System"].expect(f"Num{role}s", len(found))
    titles = [f"{role}{i}" for i in range(1, len(found) + 1)]
    with sections["System"].value(f"Num{role}s"):
        for title in titles:
            if title not in sections:
                raise ValueError(
                    tr(
                        "There is no [{title}]. Number the sections from 1, without gaps.",
                        title=title,
                    )
                )
    return [sections[title] for title in titles]


def _variable(section: Section, role: str, n_inputs: int) -> Variable:
    with section.value("Name", "''") as text:
        name = syntax.quoted(text)
    with section.value("Range") as text:
        bare = Variable(name, syntax.numbers(text))
        check_terms(bare, role, n_inputs)
    n_terms = sum(bool(re.fullmatch(r"mf\d+", key)) for key in section.entries)
    section.expect("NumMFs", n_terms)
    terms: list[Term] = []
    for k in range(1, n_terms + 1):
        with section.value(f"MF{k}") as text:
            try:
                terms.append(_term(text, n_inputs))
            except ValueError as error:
                raise ValueError(
                    tr("The variable {name!r} is not valid. {error}", name=name, error=error)
                ) from None
            check_terms(Variable(name, bare.range, terms[-1:]), role, n_inputs)
    return Variable(name, bare.range, terms)


def _term(text: str, n_inputs: int) -> Term:
    name, shape, params = syntax.term_parts(text)
    check_option(shape, [*FROM_TOOLBOX, *CONSEQUENTS], "shape")
    # Old toolboxes padded parameter lists. In a consequent only zeros can be taken for padding.
    if shape in FROM_TOOLBOX:
        params = params[: len(SHAPES[FROM_TOOLBOX[shape]].parameters)]
    else:
        needed = n_inputs + 1 if shape == "linear" else 1
        params = params if any(params[needed:]) else params[:needed]
    return Term(name, shape, params)


def _quote(name: str) -> str:
    """A name in single quotes, on one line. An Excel heading, for example, may have two lines."""
    text = re.sub(r"[\t-\r\x1c-\x1f\x85\u2028\u2029]+", " ", name)
    control = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text)
    if control or re.search(r"'\s*[:%#]", text):
        raise ValueError(
            tr(
                "The name {name!r} would not read back from a .fis file. Rename it, "
                "without control characters and without a quote that is followed by :, % "
                "or #.",
                name=name,
            )
        )
    return f"'{text}'"
