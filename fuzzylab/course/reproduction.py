"""Set a published result beside the computed one, and stop if they disagree."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from fuzzylab._validation import join_sentences, tr
from fuzzylab.plots.tables import Display, as_frame, as_html, formatted, side_by_side, table

ERRATUM = "rgba(230,159,0,0.45)"


def reproduce(
    computed: Any,
    printed: Any,
    decimals: int = 4,
    *,
    within: float | None = None,
    errata: Mapping[Hashable, float] | None = None,
    source: str | None = None,
) -> Display:
    """Show a published result beside the computed one, and stop if they disagree.

    Parameters
    ----------
    computed : array_like or dict
        A matrix, a vector or a dict of named results.
    printed : array_like
        The published values, in the same layout. Text must be equal to the computed text.
    decimals : int, default 4
        The number of decimals to which numbers must agree.
    within : float, optional
        The largest difference allowed, for a source that is less exact than its digits suggest.
    errata : dict, optional
        The right value of each misprint, by its label, or by (row, column) in a matrix.
    source : str, optional
        The heading of the published values. It is "printed" if left out.

    Returns
    -------
    Display
        The two tables and a line that says that they agree.

    Raises
    ------
    AssertionError
        If a value does not agree, or a value listed in `errata` is not a misprint.

    Notes
    -----
    Lesson 04 uses this to find the misprints in the pollution case.

    Examples
    --------
    >>> reproduce({"a third": 1 / 3}, [0.33], decimals=2)
            printed computed
    a third    0.33   0.3333
    ✓ The value agrees to 2 decimals.
    """
    computed = pd.Series(computed, dtype=object) if isinstance(computed, Mapping) else computed
    flat = np.ndim(computed) < 2
    source = tr("printed") if source is None else source
    ours = as_frame(computed)
    values = np.atleast_2d(np.array(printed, dtype=object))
    if values.shape != ours.shape:
        raise AssertionError(
            tr(
                "Computed shape {shape}, but {source} shape {given}.",
                shape=ours.shape,
                source=source,
                given=values.shape,
            )
        )
    theirs = pd.DataFrame(values, ours.index, ours.columns)
    tolerance = (0.5 * 10.0**-decimals if within is None else within) + 1e-12
    corrections = dict(errata or {})
    marks = np.full(ours.shape, "", dtype=object)
    for (i, j), shown in np.ndenumerate(values):
        label = ours.columns[j] if flat else (ours.index[i], ours.columns[j])
        value, expected = ours.iloc[i, j], corrections.pop(label, shown)
        if expected is not shown:
            marks[i, j] = ERRATUM
            if _agree(value, shown, tolerance):
                raise AssertionError(
                    tr(
                        "{label}: listed as a misprint, yet {shown} is right.",
                        label=label,
                        shown=shown,
                    )
                )
        if not _agree(value, expected, tolerance):
            raise AssertionError(
                tr(
                    "{label}: computed {value}, but expected {expected}.",
                    label=label,
                    value=value,
                    expected=expected,
                )
            )
    if corrections:
        raise AssertionError(tr("No such entries to correct: {labels}.", labels=list(corrections)))

    # Two spare digits show the rounding; more could differ from one machine to the next.
    left, right = formatted(theirs, decimals), formatted(ours, max(decimals, min(decimals + 2, 6)))
    if not flat:
        both = side_by_side(table(left, source, marks), table(right, tr("computed"), marks))
    else:
        cells = pd.DataFrame({source: left.iloc[0], tr("computed"): right.iloc[0]})
        marks, across = np.vstack([marks, marks]), not isinstance(computed, pd.Series)
        both = side_by_side(table(cells.T, "", marks) if across else table(cells, "", marks.T))
    verdict = _verdict(values, len(errata or {}), decimals, within)
    return Display(f"{both.html}<p>{as_html(verdict)}</p>", f"{both.text}\n{verdict}")


def _agree(value: Any, expected: Any, tolerance: float) -> bool:
    if isinstance(expected, str):
        return str(value) == expected
    return bool(abs(value - expected) <= tolerance)


def _verdict(values: Any, misprints: int, decimals: int, within: float | None) -> str:
    count = values.size - misprints
    if all(isinstance(value, str | int) for value in values.flat):
        one, many = tr("The value agrees."), tr("{count} values agree.", count=count)
    elif within is None and decimals == 1:
        one, many = (
            tr("The value agrees to 1 decimal."),
            tr("{count} values agree to 1 decimal.", count=count),
        )
    elif within is None:
        one = tr("The value agrees to {decimals} decimals.", decimals=decimals)
        many = tr("{count} values agree to {decimals} decimals.", count=count, decimals=decimals)
    else:
        one = tr("The value agrees to within {within:g}.", within=within)
        many = tr("{count} values agree to within {within:g}.", count=count, within=within)
    sentences = ["✓", one if count == 1 else many]
    if misprints == 1:
        sentences.append(tr("The shaded entry is a misprint."))
    elif misprints:
        sentences.append(tr("The shaded entries are misprints."))
    return join_sentences(sentences)
