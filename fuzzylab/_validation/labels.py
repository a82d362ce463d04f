"""Row and column labels: how two sets of them are matched, and how a message names one."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fuzzylab._validation.language import join_sentences, tr
from fuzzylab._validation.parameters import quote, quoted_names

#: A result that keeps its labels: a DataFrame or Series for labelled input, and otherwise an array.
Labelled = Any
Labels: TypeAlias = pd.Index | Sequence[Any]


def label_key(label: Any) -> str:
    """What is compared of a label: its text, without case, spaces or full-width forms.

    >>> label_key(" Unit Price"), label_key(2020.0)
    ('unitprice', '2020')
    """
    if isinstance(label, float | np.floating) and float(label).is_integer():
        label = int(label)
    return "".join(unicodedata.normalize("NFKC", str(label)).casefold().split())


def match_labels(
    given: Labels, expected: Labels, names: tuple[str, str], *, allow_extra: bool = False
) -> NDArray[np.intp] | None:
    """Find each expected label among the given ones. This is the package's only rule for labels.

    Equal sets of labels are matched in any order, ignoring case and spaces. Sets that partly
    overlap are refused; `names` are the two arguments, for the message. With `allow_extra`, `given`
    may also have labels that are not needed. The result is None when position decides: the labels
    are already in order, or the two sides have no label in common, even without their units.

    >>> match_labels(["style", "Price"], ["price", "style"], ("weights", "R"))
    array([1, 0])
    """
    return _match(_as_index(given), _as_index(expected), names, allow_extra)


def _match(
    given: pd.Index, expected: pd.Index, names: tuple[str, str], allow_extra: bool
) -> NDArray[np.intp] | None:
    if given.equals(expected):
        return None
    # Exact labels come first, so that two columns called "m" and "M" stay apart.
    given_keys, expected_keys = given, expected
    both_numeric = all(map(pd.api.types.is_numeric_dtype, (given, expected)))
    if not both_numeric and not expected.isin(given).all():
        given_keys, expected_keys = (_as_index(map(label_key, each)) for each in (given, expected))
        if not expected_keys.isin(given_keys).any():
            # Position is a last resort: "lead (mg/kg)" and "lead" are the same column.
            bare = _without_units(given_keys), _without_units(expected_keys)
            if all(each.is_unique for each in bare):
                given_keys, expected_keys = bare
    needed, found = given_keys.isin(expected_keys), expected_keys.isin(given_keys)
    if not found.any() or given_keys.equals(expected_keys):
        return None
    missing, extra = expected[~found], given[:0] if allow_extra else given[~needed]
    if len(missing) or len(extra):
        raise ValueError(_describe_difference(missing, extra, names))
    _check_no_repeats(given[needed], given_keys[needed], names[0])
    _check_no_repeats(expected, expected_keys, names[1])
    return np.flatnonzero(needed)[given_keys[needed].get_indexer(expected_keys)]


def _without_units(keys: pd.Index) -> pd.Index:
    return _as_index(re.sub(r"(?<=.)/?[(\[][^()\[\]]*[)\]]$", "", key) for key in keys)


def align(
    values: Any,
    expected: Labels | None,
    axis: int = 0,
    *,
    names: tuple[str, str],
    allow_extra: bool = False,
) -> Any:
    """Put the rows (axis 0) or columns (axis 1) of `values` in the order of the `expected` labels.

    `match_labels` decides. If either side has no labels, `values` is returned as it is.
    """
    given = labels_of(values, axis)
    if given is None or expected is None:
        return values
    order = match_labels(given, expected, names, allow_extra=allow_extra)
    return values if order is None else values.take(order, axis=axis % values.ndim)


def labels_of(values: Any, axis: int = 0) -> pd.Index | None:
    """The labels along one axis of a DataFrame or Series, or None for anything else."""
    if isinstance(values, pd.DataFrame | pd.Series) and axis < values.ndim:
        return values.axes[axis]
    return None


def with_labels_of(source: Any, result: Any) -> Labelled:
    """Give `result` the labels of `source`, if it has any. The two have the same shape."""
    if isinstance(source, pd.DataFrame):
        return pd.DataFrame(result, index=source.index, columns=source.columns, copy=False)
    if isinstance(source, pd.Series):
        return pd.Series(result, index=source.index, name=source.name, copy=False)
    return result


def display_labels(labels: pd.Index) -> pd.Index:
    """Labels as people read them: pandas' own numbering 0, 1, 2, … becomes 1, 2, 3, ….

    >>> display_labels(pd.DataFrame([5, 6]).index).tolist()
    [1, 2]
    """
    numbered = isinstance(labels, pd.RangeIndex) and (labels.start, labels.step) == (0, 1)
    return labels + 1 if numbered else labels


def text_width(text: str) -> int:
    """The room that text takes, in Latin letters. A Chinese character takes two."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def name_of(values: Any, axis: int, position: int) -> str:
    """A row or column as a message names it: by its label, or else by its number from 1."""
    labels = labels_of(values, axis)
    return str(position + 1) if labels is None else quote(display_labels(labels)[position])


def check_unique_columns(values: Any, name: str = "X") -> None:
    """Refuse a table in which two columns have one name, because results are labelled by name."""
    if isinstance(values, pd.DataFrame):
        texts = [str(label) for label in values.columns]
        if len(set(texts)) < len(texts):
            repeated = quote(texts[pd.Index(texts).duplicated().argmax()])
            raise ValueError(
                tr(
                    "{name} has more than one column named {repeated}. Give each column "
                    "its own name, or leave out the copy.",
                    name=name,
                    repeated=repeated,
                )
            )


def _as_index(labels: Iterable[Any]) -> pd.Index:
    if isinstance(labels, pd.Index):
        return labels.to_flat_index()
    return pd.Index(list(labels), dtype=object, tupleize_cols=False)


def _check_no_repeats(labels: pd.Index, keys: pd.Index, name: str) -> None:
    if not keys.is_unique:
        repeated = quote(labels[keys.duplicated().argmax()])
        raise ValueError(
            tr(
                "{name} has the label {repeated} more than once, so its labels cannot be "
                "matched. Make every label different, or pass .to_numpy() to match by "
                "position.",
                name=name,
                repeated=repeated,
            )
        )


def _describe_difference(missing: pd.Index, extra: pd.Index, names: tuple[str, str]) -> str:
    first, second = names
    sentences = [
        tr("The labels of {first} and {second} agree only in part.", first=first, second=second)
    ]
    for labels, owner in ((extra, first), (missing, second)):
        if len(labels):
            listed = quoted_names(labels, most=8)
            sentences.append(tr("These are only in {owner}: {listed}.", owner=owner, listed=listed))
    sentences.append(tr("Give both the same labels, or pass .to_numpy() to match by position."))
    return join_sentences(sentences)
