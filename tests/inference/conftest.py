import math

import pytest

import fuzzylab as fl

OPERATORS = {
    "min": min,
    "max": max,
    "product": lambda a, b: a * b,
    "probor": lambda a, b: a + b - a * b,
    "sum": lambda a, b: a + b,
}


@pytest.fixture(scope="session")
def brute_force():
    """Inference for one row, straight from the definitions, one rule and one point at a time."""

    def grade(variable, number, x):
        mu = variable.terms[abs(number) - 1](x)
        return mu if number > 0 else 1 - mu

    def strength(system, rule, row):
        join = OPERATORS[system.and_method if rule.connective == "and" else system.or_method]
        alpha = 1.0 if rule.connective == "and" else 0.0
        for variable, number, x in zip(system.inputs, rule.antecedent, row, strict=True):
            if number:
                alpha = join(alpha, grade(variable, number, x))
        return alpha * rule.weight

    def sugeno(system, variable, fired, row):
        total = 0.0
        for alpha, number in fired:
            *slopes, constant = variable.terms[number - 1].params
            total += alpha * (constant + sum(p * x for p, x in zip(slopes, row, strict=False)))
        if system.defuzzification == "weighted_sum":
            return total
        return total / sum(alpha for alpha, _ in fired)

    def mamdani(system, variable, fired, row):
        low, high = variable.range
        xs, mu = [low + (high - low) / 100 * i for i in range(100)] + [high], [0.0] * 101
        imply, join = OPERATORS[system.implication], OPERATORS[system.aggregation]
        for alpha, number in fired:
            for i, value in enumerate(grade(variable, number, xs).tolist()):
                mu[i] = join(mu[i], imply(alpha, value))
        area, top = sum(mu), max(mu)
        if top == 0:
            return math.nan
        maxima = [x for x, m in zip(xs, mu, strict=True) if math.isclose(m, top, rel_tol=1e-12)]
        return {
            "centroid": sum(x * m for x, m in zip(xs, mu, strict=True)) / area,
            "bisector": next(x for i, x in enumerate(xs) if sum(mu[: i + 1]) / area > 0.5 - 5e-13),
            "mom": sum(maxima) / len(maxima),
            "som": min(maxima),
            "lom": max(maxima),
        }[system.defuzzification]

    def evaluate(system, row):
        alphas, result = [strength(system, rule, row) for rule in system.rules], []
        for k, variable in enumerate(system.outputs):
            pairs = zip(alphas, (rule.consequent[k] for rule in system.rules), strict=True)
            fired = [(alpha, number) for alpha, number in pairs if alpha and number]
            infer = sugeno if system.kind == "sugeno" else mamdani
            result.append(infer(system, variable, fired, row) if fired else math.nan)
        return result

    return evaluate


@pytest.fixture(scope="session")
def tipper():
    grades = {"poor": 0, "good": 5, "excellent": 10}
    tips = {"cheap": 5, "average": 15, "generous": 25}
    food = {"rancid": ("trapezoid", 0, 0, 1, 3), "delicious": ("trapezoid", 7, 9, 10, 10)}
    return fl.FuzzySystem(
        [
            fl.Variable("service", (0, 10), {n: ("gaussian", 1.5, c) for n, c in grades.items()}),
            fl.Variable("food", (0, 10), food),
        ],
        fl.Variable("tip", (0, 30), {n: ("triangle", c - 5, c, c + 5) for n, c in tips.items()}),
        """
        if service is poor or food is rancid then tip is cheap
        if service is good then tip is average
        if service is excellent or food is delicious then tip is generous
        """,
    )
