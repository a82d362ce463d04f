"""The words and numbers that several readouts share."""

import math
from collections.abc import Iterable
from typing import Any

from fuzzylab._validation import join_list, tr
from fuzzylab.inference.explanation import Explanation
from fuzzylab.inference.system import FuzzySystem
from fuzzylab.inference.variables import count_parameters
from fuzzylab.plots.names import shorten_name, shorten_names
from fuzzylab.plots.sampling import MOST_POINTS
from fuzzylab.plots.tables import as_html

#: The textbook counts a rule as active if its firing strength is above this.
ACTIVE = 0.05
#: A readout gives the values of this many outputs.
MOST_OUTPUTS = 6
SAMPLED = tr("A random sample of {most_points:,} rows is drawn.", most_points=MOST_POINTS)


def size_in_words(system: FuzzySystem) -> str:
    """A sentence that gives the numbers of rules and of adjustable parameters."""
    rules = len(system.rules)
    parameters = count_parameters(system.inputs + system.outputs)
    if rules == 1:
        return tr("The model has 1 rule and {parameters:,} parameters.", parameters=parameters)
    return tr(
        "The model has {rules:,} rules and {parameters:,} parameters.",
        rules=rules,
        parameters=parameters,
    )


def rounded(error: float) -> str:
    """An error to four decimals, as the textbook prints it, unless it is tiny or huge."""
    return f"{error:.4f}" if 1e-3 <= error < 1e3 else f"{error:.3g}"


def outputs_in_words(why: Explanation) -> str:
    """The outputs and the strongest rule, as HTML."""
    if why.fired.empty:
        return tr("<b>No rule fires, so there is no output.</b>")
    outputs = why.outputs.iloc[:MOST_OUTPUTS]
    results = join_list(
        tr("{name} is undefined", name=name) if math.isnan(y) else f"{name} = {y:.5g}"
        for name, y in zip(html_names(outputs.index, 30), outputs, strict=True)
    )
    number = why.fired.index[0]
    rule = as_html(shorten_name(why.rules.loc[number, "rule"], 120))
    words = {"results": results, "number": number, "rule": rule}
    strengths = why.fired["strength"].to_numpy()
    if len(strengths) > 1 and math.isclose(strengths[0], strengths[1]):
        return tr("<b>{results}.</b> Rule {number} ties for strongest: <i>{rule}</i>.", **words)
    return tr("<b>{results}.</b> Rule {number} is strongest: <i>{rule}</i>.", **words)


def html_names(names: Iterable[Any], longest: int = 24) -> list[str]:
    """Users' names for a readout: short, different from each other, and shown as typed."""
    return [as_html(name) for name in shorten_names(names, longest)]
