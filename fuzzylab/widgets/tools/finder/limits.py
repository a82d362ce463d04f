"""The limits that keep a run of the cluster finder to a few seconds. The estimators take more."""

from collections.abc import Mapping
from typing import Any

from fuzzylab._validation import check_integer, check_limit, join_sentences, tr
from fuzzylab.widgets.tools.finder.options import CMEANS, SUBTRACTIVE

MOST_ROWS = {CMEANS: 200_000, SUBTRACTIVE: 10_000}
MOST_CLUSTERS, MOST_MEMBERSHIPS = 200, 2_000_000
MOST_ITERATIONS, MOST_STARTS, MOST_OPERATIONS = 1_000, 20, 2_000_000_000
IN_CODE = tr("For a larger job, call fl.FuzzyCMeans or fl.SubtractiveClustering in a cell.")


def check_work(method: str, rows: int, columns: int, options: Mapping[str, Any]) -> None:
    """Refuse a run that could take more than a few seconds."""
    message = tr("The table has {size} rows, but the finder's limit for this method is {limit}.")
    check_limit(rows, MOST_ROWS[method], join_sentences([message, IN_CODE]))
    # A power or an exponential costs about as much as ten columns of a distance.
    per_centre = rows * (columns + 10)
    if method == SUBTRACTIVE:
        operations, remedy = rows * per_centre, tr("Use fewer rows or columns.")
    else:
        c = check_integer(options["n_clusters"], tr("clusters"), 1, MOST_CLUSTERS)
        iterations = check_integer(options["max_iter"], tr("iterations"), 1, MOST_ITERATIONS)
        starts = check_integer(options["n_init"], tr("starts"), 1, MOST_STARTS)
        message = tr("The result would have {size} membership degrees, but the limit is {limit}.")
        check_limit(
            rows * c,
            MOST_MEMBERSHIPS,
            tr("{message} Use fewer clusters. {in_code}", message=message, in_code=IN_CODE),
        )
        if options["distance"] == "gustafson_kessel":  # covariances, and their eigenvectors
            per_centre = 4 * per_centre + (rows + 10 * columns) * columns**2
        operations = starts * iterations * c * per_centre
        remedy = tr("Use fewer clusters, iterations or starts.")
    message = tr("This run could need {size} arithmetic operations, but the limit is {limit}.")
    check_limit(operations, MOST_OPERATIONS, join_sentences([message, remedy, IN_CODE]))
