"""What the MATLAB names cost over the estimators and methods that they adapt."""

from functools import partial

import numpy as np

import fuzzylab as fl
from fuzzylab import matlab

from .inference import Design, our_system
from .racing import Pair, Race, run
from .samples import blobs, cloud, surface, uniform


def fcm(rows: int) -> Pair:
    X = cloud(rows, 8)
    model = fl.FuzzyCMeans(10, max_iter=50, tol=0, init="random", random_state=0)
    return Pair(
        lambda: model.fit(X).cluster_centers_,
        lambda: matlab.fcm(X, 10, [2, 50, 0, 0], random_state=0)[0],
    )


def subclust(rows: int) -> Pair:
    X, model = blobs(rows, 4, 6), fl.SubtractiveClustering(0.3)
    return Pair(lambda: model.fit(X).cluster_centers_, lambda: matlab.subclust(X, 0.3)[0])


def evalfis(rows: int) -> Pair:
    X, system = uniform(rows, 2), our_system(Design("Mamdani", "gaussian"))
    return Pair(lambda: system.evaluate(X), lambda: matlab.evalfis(X, system))


def anfis(rows: int) -> Pair:
    X, y = surface(rows, 4)
    data, model = np.column_stack([X, y]), fl.ANFIS(epochs=100, scale=False)
    return Pair(
        lambda: model.fit(X, y).history_["training"],
        lambda: matlab.anfis(data, None, [100], [0, 0, 0, 0])[1],
    )


RACES = [
    Race("C-means, 100,000 × 8", "`fcm`", partial(fcm, 100_000)),
    Race("Subtractive, 2,000 × 4", "`subclust`", partial(subclust, 2000)),
    Race("Mamdani, 100,000 rows", "`evalfis`", partial(evalfis, 100_000)),
    Race("Mamdani, 1 row", "`evalfis`", partial(evalfis, 1)),
    Race("ANFIS, 500 × 4, 100 epochs", "`anfis`", partial(anfis, 500)),
]
report = partial(run, RACES, ("Our name", "MATLAB's"))
