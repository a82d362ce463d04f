"""Finding the rows that summarise other rows, such as a total or a mean."""

import re
import unicodedata
from functools import partial

import numpy as np
from numpy.typing import NDArray

from fuzzylab._validation import Array
from fuzzylab.data.tables.chance import (
    CONVINCING,
    LARGEST_GROUP,
    WORTH_A_NOTE,
    Statistic,
    agreement,
    in_series,
)
from fuzzylab.data.tables.subtotals import find_subtotals

# No object has one of these names.
_CERTAIN = re.compile(
    r"(grand|sub)?total[se]?|sum|mean|avg|median|std|stdev|stddev|standarddeviation|variance"
    r"|mean±sd|summe|gesamt|insgesamt|zwischensumme|mittelwert|standardabweichung"
    r"|soustotal|moyenne|écarttype|promedio|subtotal.+|.+subtotal|.*[合总總小][计計]|[总總求]和"
    r"|[共累][计計]|汇总|总数|平均[数分]|(算术)?平?均值|中位[数值]|标准偏?差|標準差|方差|变异系数|最[大小]值"
)
# These name a summary at the end of a table. Elsewhere, "average" can be an evaluation level.
_AT_THE_END = re.compile(r"average|平均|durchschnitt|somme|suma")
# These can also name an object: SD is South Dakota, Max is a person, total nitrogen is a factor.
_POSSIBLE = re.compile(
    r"|sd|sem?|cv|var|n|count|range|all|overall|m(ax|in)(imum)?|media|[σø∑]|最[大小高低]分?"
    r"|全[国省市县区班部体]|.*(total|mean|average|平均|均值).*"
    rf"|{_AT_THE_END.pattern}"
)

_SPREADS: list[Statistic] = [np.std, partial(np.std, ddof=1)]
_LAST_ROWS = 8


def find_summaries(names: list[str], values: Array) -> tuple[NDArray[np.bool_], list[int]]:
    """Mark the summary rows, and list the rows that may be summaries but are kept.

    `names` has the name of each row, or "" if it has none. `values` has NaN for a bad cell.

    >>> rows = np.array([[10, 100], [11, 105], [30, 298], [51, 503]])
    >>> find_summaries(["A", "B", "C", "Everything"], rows)[0].tolist()
    [False, False, False, True]
    >>> find_summaries(["A", "B", "C"], np.array([[1, 10], [2, 20], [3, 30]]))[0].any().item()
    False
    """
    count = len(names)
    # "Site 12" is no summary, and skipping such names saves most of the work on a long table.
    keys = {name: _plain(name) for name in set(names) if not name[-1:].isdigit()}
    if 2 * names.count("") > count:  # a missing name is a sign only if most rows have a name
        del keys[""]
    certain = {name for name, key in keys.items() if _CERTAIN.fullmatch(key)}
    possible = {name for name, key in keys.items() if _POSSIBLE.fullmatch(key)}
    summary = np.array([name in certain for name in names])

    end = range(max(count - _LAST_ROWS, 0), count)
    if possible:
        _mark_named_subtotals(summary, [name in possible for name in names[: end.start]], values)
    subtotals, doubtful = find_subtotals(names, values, np.flatnonzero(~summary))
    summary[subtotals] = True
    for i in (i for i in end if not summary[i]):
        above = values[:i][~summary[:i]] if summary[:i].any() else values[:i]
        since = i - int(np.argmax(summary[:i][::-1])) if summary[:i].any() else i
        chance = min(_chance(values[i], above), _chance(values[i], values[since:i]))
        if names[i] in possible:
            closing = all(name in certain or name in possible for name in names[i + 1 :])
            by_place = _AT_THE_END.fullmatch(keys[names[i]]) or (i > 1 and summary[i - 1])
            chance = min(chance, *(agreement(values[i], above, each) for each in _SPREADS))
            summary[i] = bool(closing and by_place) or chance < WORTH_A_NOTE
        else:
            # x5 after x4 is very probably one more object, so it needs much stronger evidence.
            unlikely = i < count - 2 or in_series(names[i - 1], names[i])
            summary[i] = chance < (CONVINCING**2 if unlikely else CONVINCING)
        if i == count - 1 and not summary[i] and chance < WORTH_A_NOTE:
            doubtful.append(i)

    _mark_extremes(summary, [_plain(names[i]) for i in end], values)
    # Statistical yearbooks put the total first.
    if count > 3 and not summary[0] and not in_series(names[0], names[1]):
        below = values[1:][~summary[1:]]
        summary[0] = agreement(values[0], below, np.sum) < CONVINCING
    if summary.all():
        return np.zeros(count, bool), []
    return summary, sorted({i for i in doubtful if not summary[i]})


def names_a_summary(name: str) -> bool:
    """Whether the name alone shows that its row is a summary."""
    return bool(_CERTAIN.fullmatch(_plain(name)))


def _mark_named_subtotals(
    summary: NDArray[np.bool_], candidates: list[bool], values: Array
) -> None:
    """Mark each candidate that summarises the rows since the last summary."""
    start = 0
    for i, candidate in enumerate(candidates):
        if candidate and i - start <= LARGEST_GROUP:
            summary[i] |= _chance(values[i], values[start:i]) < CONVINCING
        if summary[i]:
            start = i + 1


def _mark_extremes(summary: NDArray[np.bool_], last_names: list[str], values: Array) -> None:
    """Mark a Max row and a Min row at the end, if both are there and hold those values."""
    first = len(values) - len(last_names)
    rows = {name[:3]: i for i, name in enumerate(last_names, first) if name[:3] in ("max", "min")}
    if len(rows) == 2 and (top := min(rows.values())) > 1:
        above = values[:top][~summary[:top]]
        if len(above) and np.array_equal(
            values[[rows["min"], rows["max"]]], [above.min(axis=0), above.max(axis=0)]
        ):
            summary[list(rows.values())] = True


def _chance(row: Array, others: Array) -> float:
    """How often an ordinary row would agree this well with the sum or the mean of `others`."""
    return min(agreement(row, others, np.sum), agreement(row, others, np.mean))


def _plain(name: str) -> str:
    """The name in lower case, without spaces, punctuation or a remark in brackets."""
    text = unicodedata.normalize("NFKC", name[:100]).casefold()
    return re.sub(r"(?<=.)\(.*\)|[\s:.*_-]", "", text)
