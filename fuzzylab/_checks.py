"""Input checks shared by the whole package. Each failure names the cause and the remedy."""

import difflib
import math
import numbers
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
#: A result that keeps its labels: a DataFrame or Series for labelled input, else an array.
Labelled = Any
#: Grades closer than this differ only by floating-point noise, and count as equal.
NOISE = 1e-10
#: The most numbers in any one argument: 2 GB of floats. Many methods have lower limits too.
MAX_ENTRIES = 250_000_000
#: Squares of larger numbers, or of their reciprocals, leave too little of the range of a float.
MAX_MAGNITUDE = 1e100
_BITS_OF_ONE = np.float64(1).view(np.uint64)


def option(value: Any, choices: Collection[str], name: str) -> str:
    """Return `value` if it is one of `choices`; otherwise list them, with the nearest first."""
    if isinstance(value, str) and value in choices:
        return value
    near = difflib.get_close_matches(str(value).lower(), list(choices), n=1)
    guess = f" Did you mean {near[0]!r}?" if near else ""
    raise ValueError(f"Unknown {name} {value!r}.{guess} Choose from: {', '.join(choices)}.")


def number(
    value: Any, name: str, low: float = -math.inf, high: float = math.inf, *, strict: bool = False
) -> float:
    """Return `value` as a finite float in [low, high], or in (low, high] when `strict`."""
    if isinstance(value, numbers.Real) and math.isfinite(value):
        x = float(value)
        if (x > low if strict else x >= low) and x <= high:
            return x
    raise ValueError(f"{name} must be a number{_span(low, high, strict)}; got {_quote(value)}.")


def count(value: Any, name: str, low: int = 1, high: float = math.inf) -> int:
    """Return `value` as an int in [low, high]; 3.0 counts as 3."""
    if isinstance(value, numbers.Real) and low <= float(value) <= high and float(value) % 1 == 0:
        return int(float(value))
    raise ValueError(f"{name} must be a whole number{_span(low, high)}; got {_quote(value)}.")


def within_limit(size: int, limit: int, what: str, remedy: str) -> None:
    """Refuse a job past a documented size limit. Call it before allocating."""
    if size > limit:
        amount = f"{size:,}" if size < 10**18 else f"About 10^{math.log10(size):.0f}"
        raise ValueError(f"{amount} {what} are more than the limit of {limit:,}. {remedy}")


def floats(values: ArrayLike, name: str) -> Array:
    """Return finite floats of any shape, without copying if they already are: never write to it."""
    _small_enough(values, name)
    try:
        raw = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Make them all equal.") from None
    if raw.dtype.kind in "cmM":
        raise ValueError(f"{name} holds {raw.dtype} values. Convert them to real numbers.")
    try:
        array = raw.astype(np.float64, copy=False)
    except (TypeError, ValueError):
        array = np.vectorize(_float_or_nan, otypes=[np.float64])(raw)
    if not np.isfinite(array).all():
        where = first(~np.isfinite(array))
        raise ValueError(
            f"{name} has {_quote(raw[where])}{place(values, where)}, which is not a finite number. "
            "Correct it, or leave out its row or column."
        )
    return array


def vector(values: ArrayLike, name: str) -> Array:
    """Return a non-empty 1-D array of finite floats."""
    array = floats(values, name)
    if array.ndim != 1 or array.size == 0:
        raise ValueError(f"{name} must be a flat list of numbers; got shape {array.shape}.")
    return array


def table(values: ArrayLike, name: str = "X") -> Array:
    """Return a non-empty 2-D array of finite floats."""
    array = floats(values, name)
    if array.ndim != 2 or array.size == 0:
        hint = " For a single column, use .reshape(-1, 1)." if array.ndim == 1 else ""
        raise ValueError(f"{name} must have rows and columns; got shape {array.shape}.{hint}")
    return array


def moderate(X: Array, name: str = "X") -> Array:
    """Return X if its squared distances cannot overflow."""
    largest = max(X.max(initial=0), -X.min(initial=0))
    if largest > MAX_MAGNITUDE:
        raise ValueError(
            f"{name} holds a number of size {largest:.3g}, beyond the limit of {MAX_MAGNITUDE:g}. "
            "Change its units, or remove it if it stands for a missing value."
        )
    return X


def squarable(X: Array, name: str = "X") -> Array:
    """Return X unless it is so small that its squares would be rounded to zero."""
    if 0 < (largest := np.abs(X).max(initial=0)) < 1 / MAX_MAGNITUDE:
        raise ValueError(
            f"The largest number in {name} has size {largest:.3g}, too small to square. "
            "Change its units."
        )
    return X


def grades(values: ArrayLike, name: str) -> Array:
    """Return membership grades of any shape: floats in [0, 1], with rounding noise clipped."""
    _small_enough(values, name)
    if isinstance(values, np.ndarray | pd.DataFrame) and np.size(values):
        # One pass for the usual case. Read as whole numbers, the bits of 0 to 1 keep their order,
        # and those of a negative number or a NaN come above them all.
        array = np.asarray(values)
        if array.dtype == np.float64 and array.view(np.uint64).max() <= _BITS_OF_ONE:
            return array
    array = floats(values, name)
    outside = (array < -NOISE) | (array > 1 + NOISE)
    if outside.any():
        where = first(outside)
        raise ValueError(
            f"{name} has {array[where]:.12g}{place(values, where)}, but a membership grade lies in "
            "[0, 1]. Rescale it, or turn measurements into grades with fl.similarity."
        )
    return array.clip(0, 1)


def level(value: Any, name: str = "The level λ") -> float:
    """Return a level in [0, 1], forgiving floating-point noise at either end."""
    if isinstance(value, numbers.Real) and -NOISE <= float(value) <= 1 + NOISE:
        value = min(max(float(value), 0.0), 1.0)
    return number(value, name, 0, 1)


def grade_pair(A: Any, B: Any) -> tuple[Array, Array]:
    """Return the grades of two fuzzy sets or matrices of one shape, B's matched to A's labels."""
    for axis, labels in enumerate(getattr(A, "axes", [])):
        B = aligned(B, labels, axis)
    a, b = grades(A, "A"), grades(B, "B")
    if a.shape != b.shape or a.size == 0:
        raise ValueError(
            f"Both fuzzy sets need a grade for each element of one universe; got shapes {a.shape} "
            f"and {b.shape}. Give 0 to an element that does not belong."
        )
    return a, b


def non_negative(values: Any, array: Array, user: str, remedy: str) -> None:
    """Refuse negative data on behalf of `user`, a method that compares amounts."""
    if array.min() < 0:
        where = first(array < 0)
        raise ValueError(
            f"Negative values in data, such as {array[where]:.4g}{place(values, where)}. {user} "
            f"works on amounts, which start at 0; centring, as by z-scores, breaks that. {remedy}"
        )


def aligned(values: Any, labels: pd.Index, axis: int = 0) -> Any:
    """Put `values` in the order of `labels` if it has the same ones; else position decides."""
    if not isinstance(values, pd.DataFrame | pd.Series) or axis >= values.ndim:
        return values
    own = values.axes[axis]
    if own.equals(labels) or not (own.is_unique and labels.is_unique) or set(own) != set(labels):
        return values
    return values.take(own.get_indexer(labels), axis=axis)


def distinct_columns(values: Any, name: str = "X") -> None:
    """Refuse a table in which two columns have one name, since results are labelled by name."""
    if isinstance(values, pd.DataFrame):
        names = pd.Index([str(label) for label in values.columns])
        if not names.is_unique:
            raise ValueError(
                f"{name} has more than one column named {_quote(names[names.duplicated()][0])}. "
                "Give each column a name of its own, or leave out the copy."
            )


def samples(estimator: Any, X: ArrayLike, *, fitting: bool, **options: Any) -> Any:
    """Validate as scikit-learn does (`options` go to it), but say where a bad cell is."""
    from sklearn.utils.validation import check_is_fitted, validate_data  # slow to import

    _small_enough(X, "X")
    distinct_columns(X)
    if not fitting:
        check_is_fitted(estimator)
    if isinstance(X, pd.DataFrame) and X.columns.inferred_type.startswith("mixed"):
        X = X.rename(columns=str)  # scikit-learn refuses headings such as "area" beside 2020
    try:
        return validate_data(estimator, X, reset=fitting, dtype=np.float64, **options)
    except ValueError as error:
        if any(sign in str(error) for sign in ("NaN", "infinity", "convert", "inhomogeneous")):
            floats(X, "X")
            if options.get("y") is not None:
                floats(options["y"], "y")
        raise
    except TypeError as error:
        if "NAType" in str(error):  # scikit-learn requires other TypeErrors to stand
            floats(X, "X")
        raise


def first(mask: NDArray[np.bool_]) -> tuple[int, ...]:
    """The position of the first true entry."""
    return tuple(int(i) for i in np.unravel_index(np.argmax(mask), mask.shape))


def name_of(values: Any, axis: int, position: int) -> str:
    """A row or column as the user knows it: by its label, else by its position from 0."""
    if isinstance(values, pd.DataFrame | pd.Series):
        return _quote(values.axes[axis][position])
    return str(position)


def place(values: Any, where: tuple[int, ...]) -> str:
    """Words for a position, such as " in row 'x2', column 'soil'"."""
    if len(where) == 2:
        return f" in row {name_of(values, 0, where[0])}, column {name_of(values, 1, where[1])}"
    if len(where) == 1:
        return f" at position {name_of(values, 0, where[0])}"
    return f" at position {where}" if where else ""


def like(source: Any, result: Any) -> Labelled:
    """Give `result` the labels of `source`, which has the same shape, if it has any."""
    if isinstance(source, pd.DataFrame):
        return pd.DataFrame(result, index=source.index, columns=source.columns, copy=False)
    if isinstance(source, pd.Series):
        return pd.Series(result, index=source.index, name=source.name, copy=False)
    return result


def _small_enough(values: Any, name: str) -> None:
    entries = math.prod(getattr(values, "shape", ()))
    if entries > MAX_ENTRIES:
        within_limit(entries, MAX_ENTRIES, f"numbers in {name}", "Work on a sample, or in parts.")


def _float_or_nan(cell: Any) -> float:
    try:
        return float(cell)
    except (TypeError, ValueError):
        return math.nan


def _quote(value: Any) -> str:
    value = value.item() if isinstance(value, np.generic) else value
    return "NaN" if isinstance(value, float) and math.isnan(value) else repr(value)[:60]


def _span(low: float, high: float, strict: bool = False) -> str:
    bounds = [f"{'above' if strict else 'at least'} {low:,.12g}"] if low > -math.inf else []
    bounds += [f"at most {high:,.12g}"] if high < math.inf else []
    return ", " + " and ".join(bounds) if bounds else ""
