"""Training on one thread.

An epoch is many small matrix products. Shared among threads, each waits for the slowest, and when
another program holds a core, as on a class's server, training takes many times longer.
"""

import functools
from collections.abc import Iterator
from typing import Any

from threadpoolctl import ThreadpoolController

from fuzzylab.learning.training import Epoch

#: From this many consequents for one output, the matrices are large enough to share.
THREADED_UNKNOWNS = 2_000


def on_one_thread(run: Iterator[Epoch]) -> Iterator[Epoch]:
    """The same epochs. Between them, the caller has its own number of threads back."""
    while True:
        before = [(library, library.num_threads) for library in _blas()]
        try:
            for library, _ in before:
                library.set_num_threads(1)
            epoch = next(run, None)
        finally:
            for library, threads in before:
                library.set_num_threads(threads)
        if epoch is None:
            return
        yield epoch


@functools.cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas").lib_controllers
