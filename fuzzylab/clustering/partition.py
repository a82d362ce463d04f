"""Classes that print as sets."""

from collections.abc import Hashable


class Partition(list[list[Hashable]]):
    """A list of classes, each a list of names, that prints as sets.

    `note` explains a cut that is just above a level and so misses its merge. It is usually empty.
    `unnamed` says that the objects had no names, so the members are positions counted from 0.
    """

    note = ""
    unnamed = False

    def __str__(self) -> str:
        return " ".join("{" + ", ".join(map(str, members)) + "}" for members in self)

    def __repr__(self) -> str:
        return f"{self}\n{self.note}".strip()
