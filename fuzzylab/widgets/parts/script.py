"""The Python that repeats an explorer's result."""

import ast
from typing import Any

from fuzzylab.plots.tables import as_html

_IMPORTS = {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "train_test_split": "from sklearn.model_selection import train_test_split",
    "fl": "import fuzzylab as fl",
}


def call(function: str, *code: str, **values: Any) -> str:
    """A call as text: `code` is copied as it is, and `values` are written out.

    >>> print(call("fl.grid_system", "X", "y", shape="bell"))
    fl.grid_system(X, y, shape='bell')
    """
    arguments = [*code, *(f"{name}={value!r}" for name, value in values.items())]
    return f"{function}({', '.join(arguments)})"


def with_imports(code: str) -> str:
    """`code` under the imports that it needs."""
    used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    return "\n".join([*(line for name, line in _IMPORTS.items() if name in used), "", code])


def listing(code: str, lines: int) -> str:
    """Code as HTML that scrolls if it is longer than `lines` lines."""
    look = "font:1em/1.25 monospace;white-space:pre-wrap;word-break:keep-all;overflow:auto"
    return f'<pre style="{look};max-height:{1.25 * lines:g}em">{as_html(code)}</pre>'
