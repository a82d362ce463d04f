"""Practice for lesson 07, the standard fuzzy neural network."""

from typing import Any

import numpy as np

from fuzzylab._validation import tr
from fuzzylab.course.practice.mistakes import Mistakes, applied_to
from fuzzylab.course.practice.problems import Example, Function, Problem, Value

NOT_NORMALISED = tr("You left out layer 4. Divide the firing strengths by their sum.")
PRODUCT_FOR_MIN = tr("You multiplied the membership degrees. Take the smaller one of each pair.")
MISSING_TWO = tr("You divided by σ² in the Gaussian. Divide by 2σ².")
DOUBLED_DENOMINATOR = tr("You divided by 32 in the Gaussian. Its denominator is 16 here.")
WRONG_SIGN = tr("The sign is wrong. The error is e = y − t, the output minus the target.")
WRONG_DIRECTION = tr(
    "You moved in the wrong direction. The error is e = y − t, and gradient descent "
    "subtracts η times the derivative."
)
OUTPUT_NOT_SUBTRACTED = tr(
    "You did not subtract the network's output y. A firing strength is also in the "
    "denominator of y, so the formula has the rule's conclusion minus y."
)
STRENGTHS_AS_FACTOR = tr(
    "You multiplied the error by the firing strengths. Use the normalised firing strengths."
)
TERMS_NOT_COUNTED = tr("You counted only the consequents. The centres and widths also learn.")
TERMS_COUNTED_TWICE = tr("All the outputs use the same terms, so count the terms only once.")

_WEIGHTS = np.array([[5, 12], [15, 25]])


#: Wrong outputs of a network with min, from the membership degrees a and b of its two inputs.
OUTPUT_MISTAKES: Mistakes = {
    PRODUCT_FOR_MIN: lambda a, b, w: np.average(w, weights=np.outer(a, b)),
    NOT_NORMALISED: lambda a, b, w: np.sum(w * np.minimum.outer(a, b)),
}


#: Wrong values of the weights w after one step of gradient descent.
STEP_MISTAKES: Mistakes = {
    WRONG_DIRECTION: lambda w, alpha, t, rate: (
        w + rate * (np.average(w, weights=alpha) - t) * alpha / alpha.sum()
    ),
    STRENGTHS_AS_FACTOR: lambda w, alpha, t, rate: (
        w - rate * (np.average(w, weights=alpha) - t) * alpha
    ),
    NOT_NORMALISED: lambda w, alpha, t, rate: w - rate * (w @ alpha - t) * alpha,
}


def _degrees(meal: Any, denominator: float = 16) -> Any:
    """The membership degrees of a meal in the waiter's terms, with a row for each input."""
    return np.exp(-(np.subtract.outer(meal, [2, 8]) ** 2) / denominator)


def _tip_with_min(meal: Any, denominator: float = 16) -> float:
    return float(np.average(_WEIGHTS, weights=np.minimum.outer(*_degrees(meal, denominator))))


def _by_strength(alpha: Any, w: Any, t: float, *, subtract_output: bool = True) -> Any:
    y = np.average(w, weights=alpha)
    return (y - t) * (w - y if subtract_output else w) / alpha.sum()


def _strength_cases() -> list[tuple[Any, Any, float]]:
    return [
        (np.array([0.5]), np.array([4.0]), 3.0),
        (np.array([0.6, 0.2]), np.array([10.0, 20]), 11.0),
        (np.array([0.1, 0.9, 0.4]), np.array([-2.0, 1, 6]), 5.0),
    ]


def _min_cases() -> list[tuple[Any, Any, Any]]:
    return [
        (np.array([0.9, 0.3]), np.array([0.5]), np.array([[2.0], [-2]])),
        (np.array([0.7, 0.2]), np.array([0.4, 0.8]), np.array([[1.0, 2], [4, -7]])),
        (np.array([0.5, 0.1, 0.95]), np.array([0.3, 0.6]), np.array([[1.0, -3], [5, 2], [-9, 4]])),
    ]


def _meal_flaw(meal: Any) -> str:
    if np.shape(meal) != (2,) or not all(0 <= mark <= 10 for mark in meal):
        return tr("Give two marks from 0 to 10: the service and the food.")
    if meal[0] < 6:
        return tr("The service must be at least 6.")
    (_, good), of_food = _degrees(meal)
    if good > (food := of_food.max()):
        return ""
    return tr(
        "'Good' still gets an error term. Its membership degree, {good:.2f}, is not "
        "larger than that of one food term, {food:.2f}.",
        good=good,
        food=food,
    )


PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: _tip_with_min([6, 2]),
        mistakes={
            **applied_to(OUTPUT_MISTAKES, _degrees(6), _degrees(2), _WEIGHTS),
            MISSING_TWO: lambda: _tip_with_min([6, 2], 8),
            DOUBLED_DENOMINATOR: lambda: _tip_with_min([6, 2], 32),
            tr("You exchanged service and food, or rules 2 and 3."): lambda: _tip_with_min([2, 6]),
        },
        hints=[
            tr("The membership degrees are poor 0.368, good 0.779, bad 1 and tasty 0.105."),
            tr(
                "The firing strengths are 0.368, 0.105, 0.779 and 0.105. Now compute "
                "layers 4 and 5."
            ),
        ],
        working=tr(
            "The membership degrees are poor 0.368, good 0.779, bad 1 and tasty 0.105. The "
            "smaller one of each pair gives the firing strengths 0.368, 0.105, 0.779 and "
            "0.105. Their sum is 1.357. Multiply them by the weights 5, 12, 15 and 25, "
            "add, and divide by the sum: y = (1.839 + 1.265 + 11.682 + 2.635)/1.357 = "
            "12.83."
        ),
        code="""
            of_service = np.exp(-((6 - np.array([2, 8])) ** 2) / 16)
            of_food = np.exp(-((2 - np.array([2, 8])) ** 2) / 16)
            alpha = np.minimum.outer(of_service, of_food).ravel()
            answer = alpha @ [5, 12, 15, 25] / alpha.sum()""",
        moral=tr("With min, rules 2 and 4 fire equally here. The service has no effect on them."),
    ),
    Value(
        expected=lambda: np.array([10, 20]) - 0.4 * (12.5 - 14.5) * np.array([0.75, 0.25]),
        mistakes=applied_to(STEP_MISTAKES, np.array([10, 20]), np.array([0.6, 0.2]), 14.5, 0.4),
        hints=[
            tr("Normalise the firing strengths. Then find the output y and the error e = y − t."),
            tr("You should have ᾱ = (0.75, 0.25) and e = −2. Subtract η e ᾱⱼ from each weight."),
        ],
        working=tr(
            "The normalised firing strengths are 0.6/0.8 = 0.75 and 0.2/0.8 = 0.25. The "
            "output is y = 10 · 0.75 + 20 · 0.25 = 12.5, so e = 12.5 − 14.5 = −2. The "
            "derivatives e ᾱⱼ are −1.5 and −0.5. The new weights are 10 + 0.4 · 1.5 = 10.6 "
            "and 20 + 0.4 · 0.5 = 20.2."
        ),
        code="answer = np.array([10, 20]) - 0.4 * (12.5 - 14.5) * np.array([0.75, 0.25])",
        moral=tr("The output has moved from 12.5 to 13, towards its target of 14.5."),
    ),
    Function(
        expected=_by_strength,
        cases=_strength_cases,
        mistakes={
            tr("Both bugs are still there."): lambda *case: (
                -_by_strength(*case, subtract_output=False)
            ),
            OUTPUT_NOT_SUBTRACTED: lambda *case: _by_strength(*case, subtract_output=False),
            WRONG_SIGN: lambda *case: -_by_strength(*case),
            tr("That is the error term δ = α ∂E/∂α. Return ∂E/∂α alone."): lambda *case: (
                case[0] * _by_strength(*case)
            ),
        },
        hints=[
            tr("With only one rule, y equals the weight for any α. What must the derivative be?"),
            tr("Multiply ∂E/∂y = y − t by the derivative ∂y/∂α from step 2."),
        ],
        working=tr(
            "Step 2 gives ∂E/∂αⱼ = (y − t)(wⱼ − y)/S. The first bug is t − y in place of y "
            "− t. The second bug is w in place of w − y."
        ),
        code="""
            def by_strength(alpha, w, t):
                y = w @ alpha / alpha.sum()
                return (y - t) * (w - y) / alpha.sum()""",
        moral=tr("If a rule's weight equals the output, its firing strength has no effect on y."),
    ),
    Function(
        expected=lambda first, second, delta: (delta * np.less.outer(first, second)).sum(axis=1),
        cases=_min_cases,
        mistakes={
            tr(
                "That is step 3 for the product. With min, add a rule only if first[a] is smaller."
            ): (lambda first, second, delta: delta.sum(axis=1)),
            tr(
                "You gave the error term to the larger membership degree. Give it to the smaller."
            ): (lambda first, second, delta: (delta * np.greater.outer(first, second)).sum(axis=1)),
            tr("You added down the columns. Each term of the first input is a row of delta."): (
                lambda first, second, delta: (delta * np.less.outer(first, second)).sum(axis=0)
            ),
        },
        hints=[
            tr("Term `a` gets `delta[a, b]` only if `first[a] < second[b]`."),
            tr(
                "`first[:, None] < second` is a table of True and False, with the shape of `delta`."
            ),
        ],
        working=tr(
            "Keep the error terms of the rules in which the first input has the smaller "
            "membership degree. Set the others to 0. Then add along each row."
        ),
        code="""
            def first_error_terms(first, second, delta):
                return (delta * (first[:, None] < second)).sum(axis=1)""",
        moral=tr("With min, the error term goes back to the term that set the firing strength."),
    ),
    Example(
        flaw=_meal_flaw,
        mistakes={tr("still gets an error term"): [6, 8], tr("at least 6"): [4, 7]},
        hints=[
            tr("Two rules use 'good'. It must have the larger membership degree in both of them."),
            tr(
                "Put the service at the centre of 'good'. Keep the food away from both its centres."
            ),
        ],
        working=tr(
            "At service 8, the membership degree of 'good' is 1. At food 5, 'bad' and "
            "'tasty' both have the membership degree 0.57. So in rules 3 and 4 the food "
            "term is the smaller one, and it gets the error term."
        ),
        code="answer = [8, 5]",
        moral=tr(
            "With min, a term learns mostly from samples in which its membership degree is low."
        ),
    ),
    Value(
        expected=lambda: 3 * 4 * 2 + 2 * 4**3,
        mistakes={
            tr("Each output has its own weight for every rule."): lambda: 3 * 4 * 2 + 4**3,
            tr("Each term has two parameters, a centre and a width."): lambda: 3 * 4 + 2 * 4**3,
            tr("There are 4 × 4 × 4 rules, not 3⁴."): lambda: 3 * 4 * 2 + 2 * 3**4,
            TERMS_NOT_COUNTED: lambda: 2 * 4**3,
            TERMS_COUNTED_TWICE: lambda: 2 * (3 * 4 * 2 + 4**3),
        },
        decimals=0,
        hints=[
            tr("Count the parameters of layer 2 and of layer 5. The other layers have none."),
            tr("There are 12 terms and 64 rules."),
        ],
        working=tr(
            "There are 3 × 4 = 12 terms. Each has a centre and a width, which gives 24 "
            "parameters. There are 4³ = 64 rules. Each has a weight for each output, which "
            "gives 128 weights. The total is 24 + 128 = 152."
        ),
        code="answer = 3 * 4 * 2 + 4**3 * 2",
        moral=tr(
            "One more input would add only 8 centres and widths, but it would add 384 weights."
        ),
    ),
]
