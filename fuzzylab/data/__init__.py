"""Tables in and out, and the bundled data sets."""

from .datasets import auto_mpg, commuters, iris, mackey_glass, meuse, photograph, pollution

__all__ = ["auto_mpg", "commuters", "iris", "mackey_glass", "meuse", "photograph", "pollution"]
