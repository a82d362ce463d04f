"""For explorers that fit a model as a slider moves: a bounded table, and fits that are kept."""

import functools
from collections.abc import Callable
from typing import Any

import pandas as pd

from fuzzylab._validation import check_limit, check_unique_columns, join_sentences, tr
from fuzzylab.plots import centres
from fuzzylab.plots.sampling import drawn_rows
from fuzzylab.widgets.parts.notices import recorded_warnings, warn_again

#: The most columns that a widget fits a model to.
MOST_COLUMNS = 100


def check_width(table: Any, most: int = MOST_COLUMNS) -> None:
    """Refuse a table of more than `most` columns."""
    check_limit(
        table.shape[1],
        most,
        tr(
            "The table has {size} columns, but the limit is {limit}. Each row must be one "
            "sample, so check that the table is not transposed. Otherwise use fewer "
            "columns."
        ),
    )


def check_columns(table: pd.DataFrame) -> None:
    """Refuse a table too wide to cluster while the learner waits, or with a name used twice."""
    check_width(table)
    check_unique_columns(table)


def explored(X: Any) -> tuple[pd.DataFrame, str]:
    """As many rows of X as can follow a slider, and sentences on what the picture leaves out."""
    table = centres.labelled(X)
    check_columns(table)
    (n_rows, n_columns), rows = table.shape, drawn_rows(len(table))
    notes = []
    if (n_drawn := len(rows)) < n_rows:
        notes.append(
            tr(
                "Only a random {n_drawn:,} of the {n_rows:,} rows are clustered.",
                n_drawn=n_drawn,
                n_rows=n_rows,
            )
        )
    if n_columns > 2:
        notes.append(
            tr(
                "All {n_columns} columns are used, but only the first two are drawn.",
                n_columns=n_columns,
            )
        )
    return table.iloc[rows], join_sentences(notes)


def remembered(fit: Callable[..., Any], size: int = 64) -> Callable[..., Any]:
    """Keep the latest results of `fit`. A kept result gives its warnings again."""

    @functools.lru_cache(size)
    def recorded(*settings: Any) -> tuple[Any, list[str]]:
        with recorded_warnings() as texts:
            return fit(*settings), texts

    def replayed(*settings: Any) -> Any:
        result, texts = recorded(*settings)
        warn_again(texts)
        return result

    return replayed
