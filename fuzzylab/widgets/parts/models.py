"""What an explorer shows when it is given a model."""

from typing import Any

from fuzzylab._validation import check_fitted
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.plots.systems import check_system


def system_of(model: Any) -> FuzzySystem:
    """The `system_` of a fitted model, or `model` itself if it is a fuzzy system."""
    if hasattr(model, "fit"):
        check_fitted(model)
    system: FuzzySystem = getattr(model, "system_", model)
    check_system(system)
    return system
