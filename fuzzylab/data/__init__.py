"""Tables in and out, and the bundled data sets."""

from fuzzylab.data.datasets import (
    auto_mpg,
    commuters,
    iris,
    mackey_glass,
    meuse,
    photograph,
    pollution,
)
from fuzzylab.data.reading import Reading, read_table
from fuzzylab.data.writing import write_table

__all__ = [
    "Reading",
    "auto_mpg",
    "commuters",
    "iris",
    "mackey_glass",
    "meuse",
    "photograph",
    "pollution",
    "read_table",
    "write_table",
]
