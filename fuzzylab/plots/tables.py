"""Matrices and tables as shaded, labelled HTML."""

import html
import numbers
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from fuzzylab._validation import NOISE, Array, check_integer, check_limit, display_labels, tr
from fuzzylab.clustering.levels import format_levels
from fuzzylab.clustering.partition import Partition
from fuzzylab.plots.digits import enough_decimals
from fuzzylab.plots.latex import latex_table

#: A larger table shows its top left corner and says so.
MOST_ROWS, MOST_COLUMNS = 30, 16
MOST_LATEX_CELLS = 100_000


@dataclass(frozen=True, repr=False)
class Display:
    """Something to end a cell on: HTML in a notebook, text anywhere else."""

    html: str
    text: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Tables(Display):
    """What `show` returns: tables to look at, which can also be written as LaTeX."""

    tables: Mapping[str, pd.DataFrame] = field(compare=False)
    decimals: int | None

    def to_latex(self) -> str:
        """The tables as LaTeX, with all their rows and columns. Print it, or write it to a file."""
        check_limit(
            sum(frame.size for frame in self.tables.values()),
            MOST_LATEX_CELLS,
            tr(
                "These tables have {size} cells, but the limit for LaTeX is {limit}. Show "
                "a part of them, or save them with fl.write_table."
            ),
        )
        return "\n\n".join(
            latex_table(formatted(frame, self.decimals), title)
            for title, frame in self.tables.items()
        )


def show(tables: Any, decimals: int | None = None, *, shade: bool = True) -> Tables:
    r"""Show a matrix, vector, table or partition, or several of them side by side.

    Parameters
    ----------
    tables : array-like, DataFrame, Series, Partition or dict
        What to show. A dict gives several tables, each under its title.
    decimals : int, optional
        The number of decimals. By default there are two, or more if membership degrees lie so
        close together that two decimals would not tell them apart.
    shade : bool, default True
        Whether to shade a table whose numbers all lie in [0, 1]. A darker cell is a higher degree.

    Returns
    -------
    Tables
        End a cell on it to see it. Its method `to_latex()` gives the same tables as LaTeX.

    Notes
    -----
    Rows and columns that have no labels are numbered from 1, as in the formulas. Of a table larger
    than 30 × 16, the screen shows only the top left corner. Lesson 01 introduces this.

    Examples
    --------
    >>> show({"R": [[1, 0.25], [0.25, 1]]})
    R
          1     2
    1  1.00  0.25
    2  0.25  1.00
    >>> print(show(pd.DataFrame({"R&D": [0.5]}, ["cost"])).to_latex())
    \begin{tabular}{lr}
    \hline
     & R\&D \\
    \hline
    cost & 0.50 \\
    \hline
    \end{tabular}
    """
    decimals = None if decimals is None else check_integer(decimals, "decimals", 0, 17)
    if isinstance(tables, Mapping) and all(map(np.isscalar, tables.values())):
        tables = pd.Series(tables)  # a fuzzy set, as {element: membership degree}
    titled = tables if isinstance(tables, Mapping) else {"": tables}
    frames = {str(title): _flat_labels(display_frame(values)) for title, values in titled.items()}
    parts = []
    for title, whole in frames.items():
        corner = whole.iloc[:MOST_ROWS, :MOST_COLUMNS]
        if corner.shape != whole.shape:
            rows, columns = whole.shape
            title = tr(
                "{title} (a corner of {rows:,} × {columns:,})",
                title=title,
                rows=rows,
                columns=columns,
            ).strip()
        parts.append(table(formatted(corner, decimals), title, _shades(corner) if shade else None))
    shown = side_by_side(*parts)
    return Tables(shown.html, shown.text, frames, decimals)


def display_frame(values: Any) -> pd.DataFrame:
    """`as_frame` for people to read: pandas' own row and column numbers start at 1."""
    frame = as_frame(values)
    return frame.set_axis(display_labels(frame.index)).set_axis(
        display_labels(frame.columns), axis=1
    )


def _flat_labels(frame: pd.DataFrame) -> pd.DataFrame:
    """Write a label that has several levels, such as ("bridge", "COD"), as "bridge, COD"."""
    for axis, labels in zip(("index", "columns"), frame.axes, strict=True):
        if labels.nlevels > 1:
            flat = [", ".join(map(str, label)) for label in labels]
            frame = frame.set_axis(flat, axis=axis)
    return frame


def as_frame(values: Any) -> pd.DataFrame:
    """Any table or vector as a DataFrame; a vector becomes one row."""
    if isinstance(values, pd.DataFrame):
        return values
    if isinstance(values, pd.Series):
        return values.to_frame("" if values.name is None else values.name).T
    if isinstance(values, Partition):
        shown = [(np.array(each) + 1).tolist() for each in values] if values.unnamed else values
        classes = [str(Partition([members])) for members in shown]
        numbers = pd.RangeIndex(1, len(values) + 1, name=tr("class"))
        return pd.DataFrame({tr("members"): classes}, numbers)
    array = np.atleast_2d(values)
    if array.ndim > 2:
        shape = array.shape
        raise ValueError(
            tr(
                "A table has two dimensions, but this has shape {shape}. Show one slice.",
                shape=shape,
            )
        )
    rows = range(1, len(array) + 1) if np.ndim(values) == 2 else [""]
    return pd.DataFrame(array, index=rows, columns=range(1, array.shape[1] + 1))


def formatted(frame: pd.DataFrame, decimals: int | None) -> pd.DataFrame:
    """Each cell as text, with a dash for what is undefined. `decimals` is as in `show`."""
    degrees = _membership_degrees(frame)
    if decimals is None and degrees is not None and "λ" not in frame.columns:
        decimals = enough_decimals(degrees)
    columns = {k: _column_texts(column, decimals) for k, (_, column) in enumerate(frame.items())}
    return pd.DataFrame(columns, frame.index, dtype=object).set_axis(frame.columns, axis=1)


def _column_texts(column: pd.Series, decimals: int | None) -> list[str]:
    if decimals is None:
        degrees = _membership_degrees(column.to_frame())
        if degrees is not None and column.name == "λ" and column.notna().all():
            return format_levels(degrees)  # a cut at the level shown must give the same classes
        decimals = 2 if degrees is None else enough_decimals(degrees)
    return [_cell_text(cell, decimals) for cell in column.astype(object)]


def _cell_text(cell: Any, decimals: int) -> str:
    if isinstance(cell, numbers.Real) and not isinstance(cell, numbers.Integral):
        return "–" if np.isnan(float(cell)) else f"{cell:z.{decimals}f}"
    return str(cell)


def table(cells: pd.DataFrame, title: str = "", colours: Any = None) -> Display:
    """A table of text, with a CSS background colour for each cell, or "" for none."""

    def tag(name: str, text: Any, background: str = "") -> str:
        # Inline, translucent colours survive in an untrusted notebook and suit both themes.
        look = f' style="background-color:{background}"' if background else ""
        return f"<{name}{look}>{as_html(text)}</{name}>"

    colours = np.full(cells.shape, "") if colours is None else colours
    head = "".join(tag("th", label) for label in [cells.index.name or "", *cells.columns])
    rows = "".join(
        f'<tr style="background-color:transparent">{tag("th", label)}'
        + "".join(tag("td", *cell) for cell in zip(texts, backgrounds, strict=True))
        + "</tr>"
        for label, texts, backgrounds in zip(cells.index, cells.to_numpy(), colours, strict=True)
    )
    caption = f'<div style="text-align:center"><b>{as_html(title)}</b></div>' if title else ""
    grid = (
        f'<table style="font-size:1em"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'
    )
    text = "\n".join(line.rstrip() for line in f"{title}\n{cells.to_string()}".splitlines())
    return Display(caption + grid, text.lstrip("\n"))


def side_by_side(*parts: Display) -> Display:
    """Displays in a row, wrapping in a narrow window."""
    look = "display:inline-block;vertical-align:top;margin-right:2em"
    return Display(
        "".join(f'<div style="{look}">{part.html}</div>' for part in parts),
        "\n\n".join(part.text for part in parts),
    )


def as_html(text: Any) -> str:
    """A user's text as HTML that shows it as typed: no tags, and no formula between dollars."""
    return html.escape(str(text)).replace("$", "<span>$</span>")


def _membership_degrees(frame: pd.DataFrame) -> Array | None:
    """The table's numbers if they all lie in [0, 1], and otherwise None."""
    if not all(pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes):
        return None
    values = frame.to_numpy(float, na_value=0.0)
    return None if ((values < 0) | (values > 1 + NOISE)).any() else values


def _shades(frame: pd.DataFrame) -> list[list[str]] | None:
    degrees = _membership_degrees(frame)
    if degrees is None:
        return None
    return [[f"rgba(30,140,210,{0.55 * mu:.2f})" for mu in row] for row in degrees.round(6)]
