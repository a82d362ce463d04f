"""Text files: from bytes to rows of cells."""

import csv
import io
import itertools
import re
import warnings
from collections.abc import Iterator
from typing import Any

import pandas as pd

from fuzzylab._validation import tr
from fuzzylab._validation.text import NotTextError, decode
from fuzzylab.data.tables.cells import is_number, is_value
from fuzzylab.data.tables.errors import TableError
from fuzzylab.data.tables.layout import HEAD_ROWS, Rows
from fuzzylab.data.tables.limits import check_shape

#: The separators, in order of preference when several split a file equally well.
SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    ",": "commas",
    "|": "bars",
    "，": "full-width commas",
    " ": "spaces",
    "  ": "two or more spaces",
}

_QUOTED = re.compile(r'"[^",]*"')
# Before version 3.1, pandas rounds the last digit of a number unless it is told not to.
_OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
_EXACT = {"float_precision": "round_trip"} if _OLD_PANDAS else {}


class TextFile:
    """A CSV, TSV or aligned file. `head` holds its first rows, from which the layout is guessed."""

    def __init__(self, data: bytes, encoding: str | None, separator: str | None) -> None:
        try:
            text, self.encoding = decode(data, encoding)
        except NotTextError as error:
            tried = error.encoding
            raise TableError(
                tr(
                    "The file is not {tried} text, an Excel workbook or a MATLAB file of "
                    "version 5 to 7.",
                    tried=tried,
                ),
                tr("Save it as CSV or xlsx, or give its encoding, such as encoding='gbk'."),
                "encoding",
            ) from None
        text = text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
        text += "" if text.endswith("\n") else "\n"
        # Excel takes a first line such as "sep=;" as an instruction. It is left as an empty row.
        if declared := re.match(r'"?sep=([\t;,| ])"?[\t;,]*(?=\n)', text):
            text, separator = text[declared.end() :], separator or declared[1]
        self._lines = text.split("\n", HEAD_ROWS)[:-1]
        self.separator = separator or _guess_separator(self._lines)
        self._text, self._delimiter = _regular(text, self.separator)
        self.head: Rows = list(itertools.islice(self._rows(), len(self._lines)))
        check_shape(text.count("\n"), max(map(len, self.head), default=0))

    def body(self, start: int, decimal: str, as_text: list[int]) -> pd.DataFrame:
        """The rows from `start` on. A column that holds only plain numbers comes as numbers."""
        above = _reader(self._text, self._delimiter)
        list(itertools.islice(above, start))
        # A quoted cell may span lines, so the reader is asked how many it took.
        data = self._text.split("\n", above.line_num)[-1].encode(errors="replace")

        def parse(width: int) -> pd.DataFrame:
            check_shape(data.count(b"\n"), width)
            # pandas takes the number of columns from the first row, so it is given a full one.
            first = self._delimiter.join(map(str, range(width))).encode() + b"\n"
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                table = pd.read_csv(
                    io.BytesIO(first + data),
                    sep=self._delimiter,
                    decimal="." if decimal == self._delimiter else decimal,
                    dtype=dict.fromkeys(as_text, object),
                    skipinitialspace=True,
                    skip_blank_lines=False,
                    keep_default_na=False,
                    na_values=[""],
                    **_EXACT,
                )
            table = table.copy()  # joins like columns; else every later step pays for each column
            return table.set_axis(range(width), axis=1).set_axis(table.index + start)

        try:
            return parse(max(map(len, self.head)))
        except pd.errors.ParserError:  # a row beyond the head is wider, or a quote is left open
            width = max(map(len, self._rows(strict=True)))
        return parse(width)

    def marks_header(self, row: int) -> bool:
        """Whether needless quotes mark a row as labels, as R and `write_table` do."""
        cells = self._lines[row].split(self._delimiter) if row + 1 < len(self._lines) else [""]
        return all(map(_QUOTED.fullmatch, cells)) and self._has_bare_number(self._lines[row + 1])

    def marks_names(self, start: int) -> bool:
        """Whether needless quotes mark the first cell of each row from `start` on as a label."""
        lines = filter(None, self._lines[start:])
        return all(_QUOTED.match(line) and self._has_bare_number(line) for line in lines)

    def doubtful_letters(self) -> str:
        """The characters that are not ASCII, if they are too few to be sure of the encoding."""
        if self._text.isascii() or self.encoding.startswith(("utf-8-sig", "utf-16")):
            return ""
        found = itertools.islice(re.finditer(r"[^\0-\x7f]", self._text), 1000)
        letters = "".join(dict.fromkeys(match[0] for match in found))  # a repeat tells nothing new
        # Some GBK characters are also valid UTF-8, where they give unusual letters.
        usual = self.encoding == "utf-8" and not re.search("[\u0180-\u02ff\u0400-\u07ff]", letters)
        return "" if usual or len(letters) > 4 else letters

    def _has_bare_number(self, line: str) -> bool:
        return any(map(is_number, re.sub(r'"[^"]*"', "", line).split(self._delimiter)))

    def _rows(self, strict: bool = False) -> Iterator[list[str]]:
        number = 1
        try:
            for row in _reader(self._text, self._delimiter, strict):
                number += 1
                yield [cell.strip() for cell in row]
        except csv.Error:
            raise TableError(
                tr(
                    'Row {number} has a quotation mark (") that is not closed, or a cell '
                    "that is too long to read.",
                    number=number,
                ),
                tr("Correct that row."),
            ) from None


def _reader(text: str, delimiter: str, strict: bool = False) -> Any:
    lines = (line[0] for line in re.finditer(r".*\n|.+", text))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _regular(text: str, separator: str) -> tuple[str, str]:
    """The text with one ASCII character between cells, and that character."""
    if separator == " ":
        lines = text.replace("\t", " ").replace("\u3000", " ").split("\n")
        return "\n".join(map(str.strip, lines)), " "
    if separator == "  ":
        return re.sub(r"[ \t]{2,}", "\t", "\n".join(map(str.strip, text.split("\n")))), "\t"
    if separator == "\t" and " " in text:
        return _restore_tabs(text), "\t"
    return (text.replace(separator, "\t"), "\t") if separator == "，" else (text, separator)


def _restore_tabs(text: str) -> str:
    """Put tabs in the lines that are too short because spaces were typed between their cells."""
    lines = text.split("\n")
    width = max(line.rstrip().count("\t") for line in lines[:HEAD_ROWS]) + 1
    for i, line in enumerate(lines):
        if " " in line and '"' not in line and 0 < line.rstrip().count("\t") < width - 1:
            cells = [part for cell in line.rstrip().split("\t") for part in _split_at_spaces(cell)]
            if len(cells) == width and all(cells):
                lines[i] = "\t".join(cells)
    return "\n".join(lines)


def _split_at_spaces(cell: str) -> list[str]:
    """Split "33 0" and "lead   zinc", but not the name "Site 1" or the number "1 300"."""
    if all(map(is_number, cell.split())) and not is_number(cell):
        return cell.split() or [""]
    return re.split(" {2,}", cell.strip())


def _guess_separator(lines: list[str]) -> str:
    """The separator that gives separate numbers in the most rows."""
    lines = [line[:2000] for line in lines if line.strip()][:60]
    split: dict[str, Rows] = {}
    for separator in SEPARATORS:
        text, delimiter = _regular("\n".join(lines), separator)
        split[separator] = [[c.strip() for c in r] for r in _reader(text, delimiter)]
    scores = {separator: sum(map(_clean_split, rows)) for separator, rows in split.items()}
    best = next(each for each in SEPARATORS if scores[each] >= 0.6 * max(scores.values()))

    def regularity(separator: str) -> tuple[int, int]:
        first = next((i for i, row in enumerate(split[best]) if any(map(is_number, row))), 0)
        rows = split[separator][max(first - 1, 0) :]  # from the header on
        widths = [len(row) for row in rows]
        names = [row[0] for row in rows if row and row[0][:1].isalpha()]
        return max(map(widths.count, widths), default=0), len(set(names)) == len(names)

    even = len({len(row) for row in split["\t"] if _clean_split(row)}) == 1
    if best.isspace() and not (best == "\t" and even):
        # The columns may be lined up with several tabs, or the names may contain spaces.
        rivals = [each for each in ("\t", " ", "  ") if scores[each] >= max(scores[best], 1)]
        return max([best, *rivals], key=regularity)
    return best


def _clean_split(row: list[str]) -> float:
    """Score a row: 1 if its numbers are in separate cells, 0.1 if some are not, else 0."""
    if not any(map(is_value, row)) or (len(row) == 1 and re.search(r"[\s,]", row[0])):
        return 0
    pieces = (re.split(r"[\s;|，]+|,", cell) for cell in row if not is_number(cell))
    return 0.1 if any(sum(map(is_number, parts)) == len(parts) > 1 for parts in pieces) else 1
