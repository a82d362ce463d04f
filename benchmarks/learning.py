"""ANFIS beside its peer. The two take different steps, so ours must fit at least as well."""

from functools import partial
from typing import Any

import numpy as np

import fuzzylab as fl

from .racing import Pair, Race, run
from .samples import surface


def training(X: Any, y: Any, n_terms: int, shape: str, epochs: int) -> Pair:
    from fuzzytool import ANFIS

    def no_worse(*models: Any) -> None:
        ours, theirs = (np.sqrt(np.mean((model.predict(X) - y) ** 2)) for model in models)
        np.testing.assert_array_less(ours, theirs, "Our training RMSE is the higher.")

    return Pair(
        lambda: fl.ANFIS(n_terms, shape, epochs, progress=False).fit(X, y),
        lambda: ANFIS(X.shape[1], n_terms, ridge=1e-6).fit(X, y, epochs),
        no_worse,
    )


def mackey_glass(shape: str) -> Pair:
    x, t = fl.data.mackey_glass().to_numpy(), np.arange(118, 618)
    return training(x[t[:, None] - [18, 12, 6, 0]], x[t + 6], 2, shape, 100)


def grid(rows: int, inputs: int, epochs: int) -> Pair:
    return training(*surface(rows, inputs), 3, "gaussian", epochs)


RACES = [
    Race("Mackey–Glass, 100 epochs", "fuzzytool", partial(mackey_glass, "gaussian"), (2,)),
    Race("The same, ours with bells", "fuzzytool", partial(mackey_glass, "bell"), (2,)),
    Race("10,000 rows, 81 rules, 10 epochs", "fuzzytool", partial(grid, 10_000, 4, 10), (3,)),
    Race("100 rows, 9 rules, 40 epochs", "fuzzytool", partial(grid, 100, 2, 40)),
]
report = partial(run, RACES)
