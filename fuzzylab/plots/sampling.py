"""Which rows of a long table are drawn."""

import numpy as np
from numpy.typing import NDArray

#: Of a longer table, a random sample of this many rows is drawn.
MOST_POINTS = 1_000


def drawn_rows(n: int) -> NDArray[np.intp]:
    """The positions of the rows to draw: all n, or always the same sample of them."""
    return np.sort(np.random.default_rng(0).choice(n, min(n, MOST_POINTS), replace=False))
