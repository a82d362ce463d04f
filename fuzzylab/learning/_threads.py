"""Training on one thread.

An epoch is many small matrix products. When threads share them, each product waits for the slowest
thread. If another program uses a core, as on a class's server, training takes many times longer.
"""

import functools
from contextlib import nullcontext
from typing import Any

from threadpoolctl import ThreadpoolController

#: From this many consequent parameters for one output, the matrices are large enough to share.
THREADED_UNKNOWNS = 2_000


def threads_for(n_unknowns: int) -> Any:
    """A context manager that uses one thread inside its block, unless the model is large."""
    return _blas().limit(limits=1) if n_unknowns < THREADED_UNKNOWNS else nullcontext()


@functools.cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
