"""Which column names the rows, and which columns are identifiers and not measurements."""

import itertools
import re
import unicodedata

from fuzzylab._validation import check_option
from fuzzylab.data.tables.cells import DATE, half_width, is_number, is_word, to_heading
from fuzzylab.data.tables.slashes import are_dates
from fuzzylab.data.tables.summaries import names_a_summary

_THINGS = r"(sample|site|station|point|plot|zone|subject|patient|student|case|item|row|serial)"
_MOST_LABELS = 10
# These headings name an identifier, whatever the column holds and wherever it stands.
_IDENTIFIER = re.compile(
    rf"(?i:(.*[\s_.-])?id|identifier|unnamed: 0|{_THINGS}[\s_.-]*(id|no|nr|number|code)"
    r"|(zip|post|postal|area|region|country|city)[\s_.-]*code|matrikelnummer|plz)"
    r"|.*([a-z\u4e00-\u9fff]I[Dd]|[编編序学學工代考][号號]|[代编編][码碼]|证号)"
)
# These do so only among the first columns. Further right, a year can be a real feature.
_TIME = re.compile(
    r"year|yr|jahr|année|año|anno|ano|date|datum|年份?|年度|年月|日期", re.IGNORECASE
)
# These do so only among the first columns, and only over whole numbers.
_NUMBERED = re.compile(
    rf"(?i:{_THINGS}|code|#|s/n|n[°º]|no\.|(.*[\s_.-])?nr\.?|.*nummer|numéro|probe|messstelle)"
    r"|.*([测測样樣站位][点點]|[点點]位|断面|[点站样井孔组]号)|样[品本地]|樣[品本]|站位|测站|行号?"
)
# These can also be a measurement (NO is a gas), so the numbers must rise from row to row.
_DOUBTFUL = re.compile(r"no|num|number|index|.*[\s_.-]no\.?", re.IGNORECASE)
_REMARKS = re.compile(
    r"notes?|remarks?|comments?|bemerkung(en)?|kommentar|remarques?|[备備][注註]|说明",
    re.IGNORECASE,
)


def find_labels(
    headings: list[str], rows: list[list[str]], names: bool | str | None, marked: bool
) -> tuple[int | None, set[int]]:
    """The position of the column that names the rows, if any, and those of the identifiers.

    `rows` are the first rows of data, and `names` is the keyword of `read_table`. `marked` says
    that the file itself marks its first column as names.
    """
    rows = [row for row in rows if any(row[1:])] or [row for row in rows if any(row)]
    rows = [row for row in rows if not any(map(names_a_summary, row[:2]))] or rows
    first_cells = (row[:_MOST_LABELS] for row in rows)
    columns = list(map(list, itertools.zip_longest(*first_cells, fillvalue="")))
    blank_corner, headings = headings[:1] == [""], headings + [""] * (len(columns) - len(headings))
    leading = _leading_labels(headings, columns) if names is None or names else []
    if marked and not blank_corner:  # as `write_table` saves it: the data begin in column 2
        leading = leading[:1]
    identifiers = {j for j in leading if _is_leading_identifier(headings[j], columns[j])}
    identifiers |= {j for j, text in enumerate(headings) if _IDENTIFIER.fullmatch(_plain(text))}
    if isinstance(names, str):
        heading = check_option(to_heading(names), headings, "column")
        return headings.index(heading), identifiers
    if names is not None:
        return (0, identifiers) if names else (None, identifiers - {0})
    if marked or blank_corner:
        return 0, identifiers
    if not leading:
        return _names_further_right(headings, columns), identifiers
    return next(
        (j for j in leading if j not in identifiers and _can_name(columns, j)), 0
    ), identifiers


def are_names(cells: list[str], heading: str = "") -> bool:
    """Whether a column's cells are names, and not numbers of which some are missing."""
    if are_dates(cells, heading):
        return True
    numbers, words = sum(map(is_number, cells)), set(filter(is_word, cells))
    if not numbers:
        return bool(words) or "NA" in cells  # "NA" is also Namibia
    # A word that repeats among numbers, such as "absent", stands in for a number.
    return len(words) > numbers and not all(map(DATE.fullmatch, words))


def _leading_labels(headings: list[str], columns: list[list[str]]) -> list[int]:
    """The positions of the first columns, as far as they hold identifiers or the rows' names."""
    found, has_names = [], False
    for j, (heading, cells) in enumerate(zip(headings, columns, strict=False)):
        if not _is_leading_identifier(heading, cells):
            if (
                has_names
                or (j > 0 and is_remarks_heading(heading))
                or not are_names(cells, heading)
            ):
                break
            has_names = True
        found.append(j)
    return found


def is_remarks_heading(heading: str) -> bool:
    """Whether the heading is that of a column of remarks, such as "Notes" or "备注"."""
    return bool(_REMARKS.fullmatch(_plain(heading)))


def _names_further_right(headings: list[str], columns: list[list[str]]) -> int | None:
    """The position of the only column of text, if it has a different word in every row."""
    texts = [
        j
        for j, cells in enumerate(columns)
        if any(map(is_word, cells)) and not is_remarks_heading(headings[j])
    ]
    if len(texts) != 1:
        return None
    cells = columns[texts[0]]
    words = {cell for cell in cells if cell[:1].isalpha() and (is_word(cell) or cell == "NA")}
    return texts[0] if len(words) == len(cells) > 2 else None


def _can_name(columns: list[list[str]], j: int) -> bool:
    """Whether column j tells the rows apart, unlike a class such as "male" or "female"."""
    names = {name for name, first in zip(columns[j], columns[0], strict=True) if first}
    return "" not in names and 2 * len(names) > len(set(columns[0]))


def _is_leading_identifier(heading: str, cells: list[str]) -> bool:
    heading = _plain(heading)
    if _IDENTIFIER.fullmatch(heading) or _TIME.fullmatch(heading):
        return True
    texts = [half_width(cell) for cell in cells if is_number(cell)]
    if 2 * len(texts) <= len(cells) or not all(re.fullmatch(r"\d{1,18}", text) for text in texts):
        return False
    if not _DOUBTFUL.fullmatch(heading) or _NUMBERED.fullmatch(heading):
        return bool(_NUMBERED.fullmatch(heading))
    steps = {later - earlier for earlier, later in itertools.pairwise(map(int, texts))}
    return steps == {1} if heading == "NO" else min(steps, default=1) > 0


def _plain(heading: str) -> str:
    """The heading without a remark in brackets, or the spaces that spread out Chinese words."""
    text = re.sub(r"\(.*\)$", "", unicodedata.normalize("NFKC", heading[:100])).strip()
    return re.sub(r"(?<=[\u4e00-\u9fff])\s+", "", text)
