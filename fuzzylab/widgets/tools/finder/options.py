"""The cluster finder's controls for each method, and the arguments that they give."""

from collections.abc import Mapping
from typing import Any

import ipywidgets as w

from fuzzylab._validation import tr
from fuzzylab.clustering.distances import DISTANCES
from fuzzylab.widgets.parts.controls import dropdown, sized
from fuzzylab.widgets.parts.option_labels import labelled_options
from fuzzylab.widgets.parts.typed import plain_numbers

CMEANS, SUBTRACTIVE = "c-means", "subtractive"


def option_controls() -> dict[str, dict[str, Any]]:
    """For each method, a control for each argument of its estimator."""

    def box(label: str, value: Any, width: int, **more: Any) -> Any:
        kind = {int: w.IntText, float: w.FloatText, str: w.Text}[type(value)]
        return kind(value, description=label, continuous_update=False, **sized(width), **more)

    each = tr("optional: one for each column")
    return {
        CMEANS: {
            "n_clusters": box(tr("clusters"), 3, 115),
            "m": box(tr("fuzzifier m"), 2.0, 145, step=0.1),
            "max_iter": box(tr("iterations"), 300, 140),
            "tol": box(tr("tolerance"), 1e-5, 160),
            "n_init": box(tr("starts"), 1, 105),
            "init": dropdown(
                tr("start"), labelled_options(["k-means++", "random"]), "k-means++", 160
            ),
            "distance": dropdown(tr("distance"), labelled_options(DISTANCES), "euclidean", 210),
            "random_state": box(tr("seed"), 0, 110),
            "scaled": w.Checkbox(
                False, description=tr("scale each column to 0–1"), indent=False, **sized(200)
            ),
        },
        SUBTRACTIVE: {
            "radius": box(tr("radius (one, or one per column)"), "0.5", 360),
            "squash": box(tr("squash"), 1.25, 135, step=0.05),
            "accept": box(tr("accept ratio"), 0.5, 160, step=0.05),
            "reject": box(tr("reject ratio"), 0.15, 155, step=0.05),
            "minima": box(tr("minima"), "", 270, placeholder=each),
            "maxima": box(tr("maxima"), "", 270, placeholder=each),
        },
    }


def subtractive_arguments(typed: Mapping[str, Any]) -> dict[str, Any]:
    """Turn the typed radii, minima and maxima into the estimator's `radius` and `bounds`."""
    options = dict(typed)
    boxes = {"radius": tr("radius"), "minima": tr("minima"), "maxima": tr("maxima")}
    radii, low, high = (_numbers(options.pop(name), label) for name, label in boxes.items())
    n_low, n_high = len(low), len(high)
    if n_low != n_high:
        raise ValueError(
            tr(
                "The number of minima is {n_low}, but the number of maxima is {n_high}. "
                "Give one of each for every column, or leave both boxes empty.",
                n_low=n_low,
                n_high=n_high,
            )
        )
    bounds = {"bounds": (low, high)} if low else {}
    return {"radius": radii[0] if len(radii) == 1 else radii} | bounds | options


def _numbers(text: str, box: str) -> tuple[float, ...]:
    # A comma with no space after it could be a decimal comma, so it is refused.
    try:
        return tuple(
            float(word.rstrip(",;")) for word in plain_numbers(text).strip("[]() ").split()
        )
    except ValueError:
        raise ValueError(
            tr(
                "The box '{box}' holds {text!r:.60}. Type numbers with decimal points and "
                "spaces, such as 0.3 0.5.",
                box=box,
                text=text,
            )
        ) from None
