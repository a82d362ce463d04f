"""Practice for lesson 13, from clusters to models."""

import numbers
from typing import Any

import numpy as np

import fuzzylab as fl
from fuzzylab.course.practice.problems import Example, Function, Problem, Value

#: At x = 1: the squared distance to each centre, and each rule's proposal.
_SQUARES, _PROPOSALS = np.array([1, 9]), np.array([2, 7])


def _variance(x: Any, weights: Any) -> Any:
    return np.average((x - np.average(x, weights=weights)) ** 2, weights=weights)


def _radius_flaw(radius: Any) -> str:
    if not (isinstance(radius, numbers.Real) and 0.2 <= float(radius) <= 1):
        return "Give one radius between 0.2 and 1."
    zones = fl.data.commuters().drop(columns="split")
    X, t = zones.drop(columns="trips"), zones["trips"]
    clusterer = fl.SubtractiveClustering(float(radius))
    model = fl.ANFIS(initial=clusterer, epochs=150, step=0.1, scale=False)
    least = model.fit(X[:75], t[:75], (X[75:], t[75:])).history_.min()
    if least["checking"] < 0.55:
        return ""
    blamed = " Only the training error is small." * bool(least["training"] < 0.1)
    return f"At that radius the least checking RMSE is {least['checking']:.2f}.{blamed}"


PROBLEMS: list[Problem] = [
    Value(
        expected=lambda: 0.4 * (18 - 2) / np.sqrt(8),
        mistakes={
            "The range is the maximum less the minimum.": lambda: 0.4 * 18 / np.sqrt(8),
            "The radius is a share of the range. Multiply by it.": lambda: 0.4 / np.sqrt(8),
            "That is the radius in the input's units. Now divide by √8.": lambda: 0.4 * 16,
            "Divide by √8, not by 8.": lambda: 0.4 * 16 / 8,
        },
        hints=["First put the radius into the input's own units.", "The range is 16."],
        working="The radius is 0.4 × 16 = 6.4 in the input's units, and 6.4/√8 = 2.26.",
        code="answer = 0.4 * 16 / np.sqrt(8)",
        moral="The width follows the range, so one outlier widens every term of its input.",
    ),
    Value(
        expected=lambda: np.average(_PROPOSALS, weights=np.exp(-_SQUARES / 8)),
        mistakes={
            "Divide by the sum of the firing strengths.": lambda: (
                _PROPOSALS @ np.exp(-_SQUARES / 8)
            ),
            "These Gaussians have 2σ² in the denominator, not σ².": lambda: np.average(
                _PROPOSALS, weights=np.exp(-_SQUARES / 4)
            ),
            "That is the nearer rule alone. The other fires too.": lambda: _PROPOSALS[0],
        },
        hints=[
            "The firing strengths are exp(−1/8) and exp(−9/8).",
            "The rules propose 2 and 7. Take their mean, weighted by the strengths.",
        ],
        working="""
            The strengths are 0.8825 and 0.3247, so y = (0.8825 × 2 + 0.3247 × 7)/1.2072 = 3.34.""",
        code="""
            strengths = np.exp(-np.array([1, 9]) / 8)
            answer = strengths @ [2, 7] / strengths.sum()""",
        moral="The far rule has over a quarter of the say, so the output is well off either line.",
    ),
    Function(
        expected=lambda x, u, m: np.sqrt(_variance(x, u**m)),
        cases=lambda: [
            (np.array([0.0, 4]), np.array([1, 0.5]), 2),
            (np.array([1.0, 2, 9]), np.array([0.9, 0.8, 0.1]), 2),
            (np.array([1.0, 2, 5, 9]), np.array([0.2, 0.7, 0.9, 0.3]), 3),
        ],
        mistakes={
            "That is σ². Take its square root.": lambda x, u, m: _variance(x, u**m),
            "Raise the memberships to the power m.": lambda x, u, m: np.sqrt(_variance(x, u)),
            "The exponent is m, which is not always 2.": lambda x, u, m: np.sqrt(
                _variance(x, u**2)
            ),
            "The centre is a weighted mean too.": lambda x, u, m: np.sqrt(
                np.average((x - x.mean()) ** 2, weights=u**m)
            ),
        },
        hints=[
            "Both the centre and σ² are means with the same weights, `u**m`.",
            "`np.average(values, weights=...)` gives a weighted mean.",
        ],
        working="Find the weighted mean, then the weighted mean square about it, then the root.",
        code="""
            def width(x, u, m):
                centre = np.average(x, weights=u**m)
                return np.sqrt(np.average((x - centre) ** 2, weights=u**m))""",
        moral="A tight cluster gets a narrow term, and a loose one a wide term.",
    ),
    Function(
        expected=lambda training, checking: (checking.argmin() + 1, checking.min()),
        cases=lambda: [
            (np.array([3.0, 2, 1]), np.array([5.0, 4, 6])),
            (np.array([4.0, 3, 2, 1]), np.array([5.0, 6, 4, 7])),
            (np.array([5.0, 4, 3, 1, 2]), np.array([3.0, 4, 5, 6, 7])),
        ],
        mistakes={
            "Both bugs are still there.": lambda a, b: (a.argmin(), b[a.argmin()]),
            "The training error must not choose.": lambda a, b: (a.argmin() + 1, b[a.argmin()]),
            "Epochs count from 1, but positions from 0.": lambda a, b: (b.argmin(), b.min()),
            "The epoch is right, but it is not a position in the array.": lambda a, b: (
                b.argmin() + 1,
                b[b.argmin() + 1],
            ),
        },
        hints=[
            "Which of the two curves can see overfitting?",
            "`np.argmin` gives a position from 0. Use it to index, and add 1 to report.",
        ],
        working="The checking error chooses, and the epoch is its position plus one.",
        code="""
            def early_stop(training, checking):
                position = np.argmin(checking)
                return position + 1, checking[position]""",
        moral="The training errors play no part at all.",
    ),
    Example(
        flaw=_radius_flaw,
        mistakes={"is 0.58": 0.5, "Only the training error is small": 0.2},
        hints=[
            "The last line under the picture gives the least checking RMSE for each radius.",
            "More rules do not help. Look between three rules and one.",
        ],
        working="""
            Radius 0.85 gives two rules, and a least checking RMSE of 0.50. Its neighbours, 0.8 and
            0.9, give 0.60 and 0.64.""",
        code="answer = 0.85",
        moral="But you tried many radii on the same 25 zones. Section 5 says why to be wary.",
    ),
    Value(
        expected=lambda: 400 // 5 // (2 * 4 + 5),
        mistakes={
            "That counts only the consequents. Each rule has its own Gaussians too.": lambda: 16,
            "A Gaussian has a width as well as a centre.": lambda: 80 // 9,
            "That is one row a parameter, and you wanted five.": lambda: 400 // 13,
        },
        hints=[
            "You can afford 400/5 = 80 parameters.",
            "A rule has a centre and a width for each input, a slope for each, and a constant.",
        ],
        working="A rule has 4 × 2 + 5 = 13 parameters, so 80 of them pay for six rules.",
        code="answer = 6",
        moral="By this rule of thumb, the 48 parameters of Example 6-8 call for 240 zones.",
    ),
]
