"""A table of text as LaTeX. It needs no package, apart from one for Chinese."""

import itertools
import re
import textwrap
import unicodedata

import pandas as pd

from fuzzylab.plots.names import text_width

#: What fits on a page of LaTeX's `article`: lines under the heading, and letters across.
PAGE_LINES, PAGE_LETTERS = 30, 70
#: In letters: the gap between two columns, and the widest line in a cell.
GAP, CELL_LETTERS = 2.4, 32

_GREEK = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
_SYMBOLS = (
    _GREEK
    | {letter: _GREEK[letter.lower()].title() for letter in "ΓΔΘΛΞΠΣΥΦΨΩ"}
    | {"ᾱ": r"bar\alpha", "\N{OHM SIGN}": "Omega", "∆": "Delta", "∑": "sum", "√": "surd"}
    | {"∘": "circ", "∧": "wedge", "∨": "vee", "∩": "cap", "∪": "cup", "⊕": "oplus", "⊙": "odot"}
    | {"≤": "le", "≥": "ge", "≠": "ne", "≈": "approx", "∈": "in", "⊂": "subset", "⊆": "subseteq"}
    | {"∞": "infty", "→": "rightarrow"}
)
#: Characters that LaTeX would take as commands, or that its usual fonts do not have.
REPLACEMENTS = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    | {'"': r"\texttt{\char34}", "−": "$-$", "′": "$'$", "℃": r"\textcelsius{}"}
    # At the start of a row, these would become part of the \\ before them.
    | {"[": "{[}", "*": "{*}"}
    | {character: f"$\\{command}$" for character, command in _SYMBOLS.items()}
    | dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))  # Greek, but of Latin shape
    | {numeral: unicodedata.normalize("NFKC", numeral) for numeral in "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫ"}
)
_SCRIPTS = {"textsuperscript": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀᵏᵐ", "textsubscript": "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙₓ"}

Rows = list[list[str]]


def escape_latex(text: object) -> str:
    r"""A user's text as LaTeX that prints it as typed.

    >>> print(escape_latex("R&D_2 (50%)"), escape_latex(-0.5), escape_latex("Ca²⁺"))
    R\&D\_2 (50\%) $-$0.5 Ca\textsuperscript{2+}
    """
    line = re.sub(r"^-(?=\d)", "−", " ".join(str(text).split())).translate(REPLACEMENTS)
    for command, characters in _SCRIPTS.items():
        for run in sorted(re.findall(f"[{characters}]+", line), key=len, reverse=True):
            plain = unicodedata.normalize("NFKC", run).translate(REPLACEMENTS)
            line = line.replace(run, f"\\{command}{{{plain}}}")
    return re.sub(r"([-,'])(?=\1)", r"\1{}", line)  # a pair such as -- would become one character


def latex_table(cells: pd.DataFrame, title: str = "") -> str:
    """A `tabular` with three horizontal lines. With a title, it is in a `table` with a caption.

    LaTeX would let a large table run off the page, so such a table is cut into parts that fit.
    """
    heading = _lines((cells.index.name or "", *cells.columns))
    body = [line for row in cells.itertuples(name=None) for line in _lines(row)]
    parts = [
        _tabular(heading, body[top : top + PAGE_LINES], columns)
        for columns in _column_groups(heading + body)
        for top in range(0, max(len(body), 1), PAGE_LINES)
    ]
    caption = rf"\caption{{{escape_latex(title)}}}"
    if len(parts) == 1:
        in_table = [r"\begin{table}[htbp]", r"\centering", caption, parts[0], r"\end{table}"]
        return "\n".join(in_table) if title else parts[0]
    if title:
        # A `table` cannot go over a page break. Outside one, a caption must be told its kind.
        kind = r"\expandafter\def\csname @captype\endcsname{table}"
        start = [r"\begin{minipage}{\linewidth}", r"\centering", kind, caption]
        parts[0] = "\n".join([*start, parts[0], r"\end{minipage}"])
    return "\n".join(f"\\begin{{center}}\n{part}\n\\end{{center}}" for part in parts)


def _lines(row: tuple[object, ...]) -> Rows:
    """A row as one line, or as several if a cell is too long for one."""
    wrapped = [_wrap(" ".join(str(cell).split())) for cell in row]
    return list(map(list, itertools.zip_longest(*wrapped, fillvalue="")))


def _wrap(text: str) -> list[str]:
    if (width := text_width(text)) <= CELL_LETTERS:
        return [text]
    return textwrap.wrap(text, CELL_LETTERS * len(text) // width, break_on_hyphens=False)


def _column_groups(lines: Rows) -> list[list[int]]:
    """The positions of the columns that fit across each page. Column 0 names the rows on each."""
    widths = [max(map(text_width, column)) + GAP for column in zip(*lines, strict=True)]
    groups = [[0]]
    for j in range(1, len(widths)):
        if j > 1 and sum(widths[k] for k in groups[-1]) + widths[j] > PAGE_LETTERS:
            groups.append([0])
        groups[-1].append(j)
    return groups


def _tabular(heading: Rows, body: Rows, columns: list[int]) -> str:
    def written(lines: Rows) -> list[str]:
        return [" & ".join(escape_latex(line[j]) for j in columns) + r" \\" for line in lines]

    start, rule = rf"\begin{{tabular}}{{l{'r' * (len(columns) - 1)}}}", r"\hline"
    return "\n".join([start, rule, *written(heading), rule, *written(body), rule, r"\end{tabular}"])
