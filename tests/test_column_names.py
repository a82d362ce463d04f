"""Whatever labels its results by column refuses a name used twice, in the same words."""

import numpy as np
import pandas as pd
import pytest

import fuzzylab as fl

ROWS = np.random.default_rng(0).random((12, 3))
USERS = {
    "c-means": lambda X: fl.FuzzyCMeans().fit(X),
    "prediction": lambda X: fl.FuzzyCMeans().fit(ROWS).predict(X),
    "subtractive": lambda X: fl.SubtractiveClustering().fit(X),
    "closure": lambda X: fl.EquivalenceClustering().fit(X),
    "counts": lambda X: fl.compare_cluster_counts(X, [2]),
    "ANFIS": lambda X: fl.ANFIS(epochs=1).fit(X, ROWS[:, 0]),
    "finder": lambda X: fl.widgets.ClusterFinder(X),
    "c-means explorer": lambda X: fl.widgets.CMeansExplorer(X),
    "subtractive explorer": lambda X: fl.widgets.SubtractiveExplorer(X),
    "λ explorer": lambda X: fl.widgets.LambdaExplorer(X),
    "designer": lambda X: fl.widgets.Designer(X),
}


@pytest.mark.parametrize("user", USERS)
@pytest.mark.parametrize("names", [["zinc", "lead", "zinc"], [1, "lead", "1"]])
def test_a_repeated_column_name_is_named(user, names):
    with pytest.raises(ValueError, match=f"more than one column named '{names[-1]}'"):
        USERS[user](pd.DataFrame(ROWS, columns=names))
