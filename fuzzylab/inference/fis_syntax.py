"""The grammar of a .fis file: sections, keys, quoted names and lists of numbers."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

_COMMENT = r"\s*(?:[%#].*)?"
_HEADING = re.compile(rf"\[\s*(system|rules|input|output)\s*(\d{{0,9}})\s*\]{_COMMENT}", re.I)
_QUOTED = re.compile(rf"'(.*?)'{_COMMENT}")
_TERM = re.compile(rf"'(.*?)'\s*:\s*'(\w*)'\s*,\s*(\[[^\]]*\]|[^\s%#]+){_COMMENT}")
_RULE = re.compile(rf"([^,]*),([^(]*)\(([^)]*)\)\s*:([^%#]*){_COMMENT}")
_FACTOR = re.compile(r"([-+]?)(pi|(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)")


class FisError(ValueError):
    """A .fis file that cannot be read. The message gives the line and the problem."""


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Add the line number to any complaint made inside."""
    try:
        yield
    except FisError:
        raise
    except ValueError as error:
        raise FisError(f"line {line}: {error}") from None


@dataclass
class Section:
    """A heading such as [Input1], and what stands under it, with line numbers."""

    title: str
    line: int
    #: Whether an earlier section has the same heading.
    repeats: bool
    #: By lower-case key; the lines of [Rules] have no key and go by their line number.
    entries: dict[str, tuple[int, str]] = field(default_factory=dict)

    @contextmanager
    def value(self, key: str, default: str | None = None) -> Iterator[str]:
        """The text after `key=`. Complaints about it get its line number."""
        line, text = self.entries.get(key.lower(), (self.line, default))
        with on_line(line):
            if text is None:
                raise ValueError(f"[{self.title}] has no {key}. Add a line '{key}=...'.")
            yield text

    def expect(self, key: str, found: int, what: str) -> None:
        """Check a declared count: a mismatch means that the file is cut short or badly edited."""
        with self.value(key) as text:
            if numbers(text) != [found]:
                raise ValueError(
                    f"{key}={text[:20]}, but there are {found} {what}. "
                    "Restore what is missing, or correct the count."
                )


def sections(text: str) -> dict[str, Section]:
    """Split a file at its headings, dropping comments and empty lines."""
    found: dict[str, Section] = {}
    section = None
    for number, raw in enumerate(re.split(r"\r*\n|\r", text), 1):
        line = raw.strip().strip("\ufeff\x1a")
        if not line or line[0] in "%#":
            continue
        with on_line(number):
            if heading := _HEADING.fullmatch(line):
                title = heading[1].title() + heading[2]
                section = Section(title, number, repeats=title in found)
                found[f"line {number}" if section.repeats else title] = section
            elif section is None:
                raise ValueError(f"expected [System], found {line[:40]!r}. Is this a .fis file?")
            elif section.title == "Rules":
                section.entries[str(number)] = number, line
            else:
                key, equals, value = (part.strip() for part in line.partition("="))
                if not equals:
                    raise ValueError(f"expected key=value or a heading, found {line[:40]!r}.")
                if (folded := key.lower().replace(" ", "")) in section.entries:
                    raise ValueError(f"{key} appears a second time in [{section.title}].")
                section.entries[folded] = number, value
    if "System" not in found:
        raise FisError("line 1: there is no [System] section. Is this a .fis file?")
    return found


def quoted(text: str) -> str:
    """What stands between single quotes."""
    return _parts(_QUOTED, text, "'text in single quotes'")[0]


def term_parts(text: str) -> tuple[str, str, list[float]]:
    """The name, shape and parameters after MFk=."""
    name, shape, params = _parts(_TERM, text, "a term like 'low':'trimf',[0 0 5]")
    return name, shape.lower(), numbers(params)


def rule_parts(text: str) -> list[list[float]]:
    """A rule's input numbers, output numbers, weight and connective."""
    return [numbers(part) for part in _parts(_RULE, text, "a rule like 1 2, 1 (1) : 1")]


def numbers(text: str) -> list[float]:
    """A list such as [0 1.5e-3 -pi/4]."""
    text = re.split("[%#]", text)[0].strip().removeprefix("[").removesuffix("]")
    text = re.sub(r" ?([*/,]) ?", r"\1", " ".join(text.split()))
    if " " in text and re.search(r"\d,\d", text):
        raise ValueError(f"[{text[:60]}] may use decimal commas. Write 1.5, with spaces between.")
    return [_number(word) for word in text.replace(",", " ").split()]


def _number(word: str) -> float:
    """A product or quotient of numbers and pi."""
    value, parts = 1.0, re.split(r"([*/])", word)
    for operator, part in zip(["*", *parts[1::2]], parts[::2], strict=True):
        match = _FACTOR.fullmatch(part)
        factor = math.nan if not match else math.pi if match[2] == "pi" else float(match[2])
        factor = -factor if part.startswith("-") else factor
        value = value * factor if operator == "*" else value / (factor or math.nan)
    if not math.isfinite(value):
        raise ValueError(f"{word[:40]!r} is not a finite number. Correct it.")
    return value


def _parts(pattern: re.Pattern[str], text: str, example: str) -> tuple[str, ...]:
    if match := pattern.fullmatch(text):
        return match.groups()
    raise ValueError(f"expected {example}, found {text[:60]!r}.")
