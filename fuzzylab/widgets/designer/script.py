"""The Python that repeats a session in the designer."""

from typing import Any

IMPORTS = """\
import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

import fuzzylab as fl"""

TESTING = """\
rmse = {}
for name, rows in data.items():
    errors = model.predict(rows.iloc[:, :-1]) - rows.iloc[:, -1]
    rmse[name] = (errors**2).mean() ** 0.5
print(pd.Series(rmse, name="RMSE"))"""


def call(function: str, *code: str, **values: Any) -> str:
    """A call as text: `code` stands as it is, and `values` are written out.

    >>> print(call("fl.grid_system", "X", "y", shape="bell"))
    fl.grid_system(X, y, shape='bell')
    """
    arguments = [*code, *(f"{name}={value!r}" for name, value in values.items())]
    return f"{function}({', '.join(arguments)})"
