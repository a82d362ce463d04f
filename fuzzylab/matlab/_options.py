"""MATLAB's option vectors, in which NaN or a missing entry stands for the default."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np


def read_options(given: Any, defaults: Mapping[str, float], name: str) -> dict[str, float]:
    """Name the entries of the option vector `given`, in the order of `defaults`.

    >>> read_options([math.nan, 50], {"m": 2, "iterations": 100, "display": 1}, "options")
    {'m': 2, 'iterations': 50.0, 'display': 1}
    """
    layout = f"[{', '.join(defaults)}], with NaN for a default"
    try:
        values = np.asarray([] if given is None else given, dtype=np.float64).ravel().tolist()
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be the numbers {layout}; got {given!r}.") from None
    if len(values) > len(defaults):
        raise ValueError(
            f"{name} has {len(values)} entries, but takes at most {len(defaults)}: {layout}."
        )
    chosen = zip(defaults, values, strict=False)
    return {**defaults, **{key: value for key, value in chosen if not math.isnan(value)}}
