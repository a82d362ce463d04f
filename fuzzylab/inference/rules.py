"""`Rule`: one rule as numbers, which is how a system stores it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from fuzzylab._validation import refuses_assignment

#: In the order of MATLAB's numbers for them, 1 and 2.
CONNECTIVES = ("and", "or")


@refuses_assignment
@dataclass(frozen=True)
class Rule:
    """One if–then rule, with a term number for each input and each output, as in a .fis file.

    A rule that belongs to a system prints as a sentence.

    Parameters
    ----------
    antecedent : sequence of int
        The "if" part: a term number for each input. Terms count from 1, 0 leaves the input out,
        and a minus means NOT.
    consequent : sequence of int
        The "then" part: a term number for each output, written in the same way.
    weight : float, default 1.0
        A number from 0 to 1 that multiplies the firing strength.
    connective : {"and", "or"}, default "and"
        The word that joins the conditions.

    Attributes
    ----------
    sentence : str
        The rule in words. It is empty until the rule belongs to a system.

    Notes
    -----
    The firing strength is α = weight · (μ₁ and μ₂ and …). Lesson 06 teaches this.

    Examples
    --------
    >>> Rule((1, -2), (3,), weight=0.5)
    Rule((1, -2), (3,), 0.5, 'and')
    """

    antecedent: Sequence[int]
    consequent: Sequence[int]
    weight: float = 1.0
    connective: str = "and"
    sentence: str = field(default="", compare=False, init=False)

    def __repr__(self) -> str:
        parts = (self.antecedent, self.consequent, self.weight, self.connective)
        return self.sentence or f"Rule{parts}"


def rule_line(rule: Rule) -> str:
    """A rule in MATLAB's indexed form, which is also a line of a .fis file.

    >>> rule_line(Rule((1, -2), (3,), 0.5, "or"))
    '1 -2, 3 (0.5) : 2'
    """
    numbers = f"{spaced(rule.antecedent)}, {spaced(rule.consequent)} ({exact(rule.weight)})"
    return f"{numbers} : {CONNECTIVES.index(rule.connective) + 1}"


def exact(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(value).removesuffix(".0")


def spaced(values: Iterable[float]) -> str:
    """Exact numbers with spaces between them."""
    return " ".join(map(exact, values))
