"""The error for an assignment to a fuzzy system or to one of its parts, which never change."""

from dataclasses import FrozenInstanceError
from typing import Any, TypeVar

from fuzzylab._validation.language import tr

Class = TypeVar("Class", bound=type)


def refuses_assignment(cls: Class) -> Class:
    """Make every assignment to an attribute an error that says what to do instead.

    A frozen dataclass gives no remedy, and its subclasses accept a new name such as `AndMethod`.
    """
    setattr(cls, "__setattr__", _refuse)  # noqa: B010 (mypy does not let a method be assigned)
    return cls


def _refuse(_: object, name: str, value: Any) -> None:
    raise FrozenInstanceError(
        tr(
            "{name} cannot be set, because a fuzzy system and its parts never change. Make a "
            "changed copy with replace, rename_variable, change_variable, change_term or "
            "change_rule, such as system = system.replace(and_method='product'). With MATLAB's "
            "names, use setfis, such as fis = setfis(fis, 'AndMethod', 'prod').",
            name=name,
        )
    )
