"""Recognising a function that a learner has not written yet."""

import dis
import types
from typing import Any

_CONSTANT_STEPS = ("NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE")


def has_no_body(function: Any) -> bool:
    """Whether this is a function whose body is still only `...`, `pass` or a docstring."""
    return type(function) is types.FunctionType and all(
        step.opname == "RESUME" or (step.opname in _CONSTANT_STEPS and step.argval is None)
        for step in dis.get_instructions(function)
    )
