"""The cluster finder's result, with the text and the Python that describe it."""

import dataclasses
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from fuzzylab._validation import join_list, join_sentences, tr
from fuzzylab.clustering.cmeans import FuzzyCMeans
from fuzzylab.clustering.subtractive import SubtractiveClustering
from fuzzylab.plots.sampling import MOST_POINTS
from fuzzylab.plots.tables import as_html
from fuzzylab.widgets.parts.refitting import check_columns
from fuzzylab.widgets.parts.script import with_imports
from fuzzylab.widgets.parts.table_sources import ChosenTable
from fuzzylab.widgets.tools.finder.limits import MOST_CLUSTERS, check_work
from fuzzylab.widgets.tools.finder.options import CMEANS, subtractive_arguments

LISTED_SIZES = 12


@dataclasses.dataclass(frozen=True, eq=False)
class Clusters:
    """One run on one table. The centres are in the table's own units, even if it was `scaled`."""

    chosen: ChosenTable
    scaled: bool
    model: Any
    centres: pd.DataFrame
    memberships: pd.DataFrame
    options: Mapping[str, Any]

    def code(self) -> str:
        """The Python that repeats the run. For a user's own table, this saves a copy to read."""
        return _script(self.chosen.code(), type(self.model).__name__, self.options, self.scaled)


def find_clusters(chosen: ChosenTable, method: str, values: Mapping[str, Any]) -> Clusters:
    """Cluster a table, with the `values` of the method's controls."""
    table, options = chosen.table, dict(values)
    scaled = options.pop("scaled", False)
    check_columns(table)
    check_work(method, len(table), table.shape[1], options)
    low, span = (table.min(), (table.max() - table.min()).replace(0, 1)) if scaled else (0, 1)
    X = (table - low) / span
    model: Any
    if method == CMEANS:
        model = FuzzyCMeans(**options).fit(X)
    else:
        options = subtractive_arguments(options)
        model = SubtractiveClustering(**options).fit(X, max_centers=MOST_CLUSTERS)
    centres = low + span * model.centers_table()
    return Clusters(chosen, scaled, model, centres, model.memberships_at(X), options)


def describe(result: Clusters) -> str:
    """The result in a few sentences, as HTML."""
    model, (n_rows, count) = result.model, result.memberships.shape
    texts = [f"{size:,}" for size in np.bincount(model.labels_, minlength=count)]
    sizes = join_list(texts, LISTED_SIZES)
    if count == 1:
        sentences = [tr("<b>There is 1 cluster</b>, which holds every row.")]
    else:
        sentences = [
            tr("<b>There are {count} clusters</b>, of {sizes} rows.", count=count, sizes=sizes)
        ]
    if n_rows > MOST_POINTS:
        sentences.append(
            tr(
                "All {n_rows:,} are clustered, and a random {most_points:,} are drawn.",
                n_rows=n_rows,
                most_points=MOST_POINTS,
            )
        )
    if isinstance(model, FuzzyCMeans):
        objective, iteration = model.objective_, model.n_iter_
        sentences.append(
            tr(
                "J = {objective:.6g} after iteration {iteration}.",
                objective=objective,
                iteration=iteration,
            )
        )
        if not model.converged_:
            sentences.append(tr("<b>The centres are still moving. Allow more iterations.</b>"))
        ranges = np.ptp(result.chosen.table.to_numpy(float), axis=0)
        uneven = ranges.max() > 10 * ranges[ranges > 0].min(initial=np.inf)
        if uneven and not result.scaled and model.distance == "euclidean":
            widest = as_html(result.chosen.table.columns[ranges.argmax()])
            sentences.append(
                tr(
                    "Column {widest} has more than ten times the range of another. Try scaling.",
                    widest=widest,
                )
            )
    return join_sentences(sentences)


def _script(source: str, estimator: str, options: Mapping[str, Any], scaled: bool) -> str:
    """The Python that repeats a run."""
    lines, centres = [f"X = {source}"], "model.centers_table()"
    if scaled:
        lines += ["low = X.min()", "span = (X.max() - low).replace(0, 1)", "X = (X - low) / span"]
        centres = f"low + span * {centres}"
    arguments = [f"{name}={value!r}," for name, value in options.items()]
    lines += [f"model = fl.{estimator}("]
    lines += ["    " + " ".join(arguments[k : k + 3]) for k in range(0, len(arguments), 3)]
    lines += [").fit(X)", f"centres = {centres}", "memberships = model.memberships_at(X)"]
    return with_imports("\n".join(lines))
