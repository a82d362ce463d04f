"""The designer's example tables, and the ways to hold rows back from a table."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from fuzzylab import data
from fuzzylab._validation import tr
from fuzzylab.widgets.parts.table_sources import Sample, bundled_sample

NONE, ALTERNATE, SEPARATE = tr("none"), tr("every second row"), tr("a separate table")
RANDOM, LAST_QUARTER, LAST_HALF = (
    tr("a random quarter"),
    tr("the last quarter"),
    tr("the last half"),
)
#: Ways to hold rows back, as arguments of scikit-learn's `train_test_split`.
SPLITS: dict[str, dict[str, Any]] = {
    RANDOM: {"test_size": 0.25, "random_state": 0},
    LAST_QUARTER: {"test_size": 0.25, "shuffle": False},
    LAST_HALF: {"test_size": 0.5, "shuffle": False},
}


class Demo(NamedTuple):
    """A table, and the rows that its lesson holds back as validation and test data."""

    sample: Sample
    checking: str = NONE
    testing: str = NONE


_THREE_SINES = Sample(
    lambda: pd.DataFrame({"x": np.linspace(-1, 1, 51)}).assign(
        y=lambda d: np.sin(np.pi * np.outer(d.x, [1, 3, 5])) @ [0.5, 0.3, 0.1]
    ),
    "pd.DataFrame({'x': np.linspace(-1, 1, 51)}).assign(\n"
    "    y=lambda d: np.sin(np.pi * np.outer(d.x, [1, 3, 5])) @ [0.5, 0.3, 0.1]\n)",
)
_DAMPED_SINE = Sample(
    lambda: pd.DataFrame({"x": np.linspace(0, 10, 101)}).eval("y = sin(2 * x) / exp(x / 5)"),
    "pd.DataFrame({'x': np.linspace(0, 10, 101)}).eval('y = sin(2 * x) / exp(x / 5)')",
)
_COMMUTERS = bundled_sample(
    data.commuters, ["population", "dwellings", "vehicles", "income", "employment", "trips"]
)
_MACKEY_GLASS = Sample(
    lambda: pd.DataFrame(
        {f"x(t{lag:+})": data.mackey_glass().shift(-lag) for lag in (-18, -12, -6, 0, 6)}
    ).loc[118:1117],
    "pd.DataFrame(\n"
    "    {f'x(t{lag:+})': fl.data.mackey_glass().shift(-lag) for lag in (-18, -12, -6, 0, 6)}\n"
    ").loc[118:1117]",
)
_CARS = bundled_sample(data.auto_mpg, ["weight", "year", "mpg"])
DEMOS = {
    tr("Example 6-5"): Demo(_THREE_SINES, ALTERNATE),
    tr("Example 6-2"): Demo(_DAMPED_SINE),
    tr("Example 6-8"): Demo(_COMMUTERS, LAST_QUARTER),
    "Mackey–Glass": Demo(_MACKEY_GLASS, LAST_HALF),
    tr("auto-mpg"): Demo(_CARS, RANDOM, RANDOM),
}
