import itertools
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import fuzzylab as fl
from fuzzylab.inference.definition import MAX_RULES, METHODS
from fuzzylab.inference.rows import MAX_ROWS
from fuzzylab.inference.rules import Rule


def random_variable(rng, name):
    a, b, c, d = np.sort(rng.uniform(0, 10, 4)) + np.array([-3, -1, 1, 3])
    terms = {
        "p": ("triangle", a, b, d),
        "q": ("gaussian", 1.5, c),
        "r": ("bell", 2, 2, b),
        "s": ("pi_curve", a, b, c, d),
    }
    return fl.Variable(name, (0, 10), terms)


def random_system(seed, kind, methods):
    rng = np.random.default_rng(seed)
    inputs = [random_variable(rng, f"x{i}") for i in range(rng.choice([1, 3, 6]))]
    planes = {name: ("linear", *rng.normal(size=len(inputs) + 1)) for name in "pqr"} | {"s": 2.5}
    outputs = [
        random_variable(rng, name) if kind == "mamdani" else fl.Variable(name, (0, 1), planes)
        for name in "uv"
    ]
    rules = []
    while len(rules) < 9:
        antecedent = rng.integers(-4, 5, len(inputs))
        consequent = rng.integers(-4 * (kind == "mamdani"), 5, 2)
        if antecedent.any() and consequent.any():
            rules.append(
                Rule(antecedent, consequent, rng.choice([1, 0.4]), rng.choice(["and", "or"]))
            )
    return fl.FuzzySystem(inputs, outputs, rules, **methods)


EVERY_METHOD = [
    (kind, dict(zip(choices, chosen, strict=True)))
    for kind, choices in METHODS.items()
    for chosen in itertools.product(*choices.values())
]


@pytest.mark.filterwarnings("ignore:No rule fires")
@pytest.mark.parametrize("case", range(len(EVERY_METHOD)))
def test_every_combination_of_methods_agrees_with_brute_force(case, brute_force):
    system = random_system(case, *EVERY_METHOD[case])
    X = np.random.default_rng(case).uniform(0, 10, (200, len(system.inputs)))
    expected = [brute_force(system, row) for row in X[:3]]
    assert_allclose(system.evaluate(X)[:3], expected, atol=1e-9)
    assert_allclose([system.evaluate(row) for row in X[:3]], expected, atol=1e-9)


def test_the_tipper_gives_the_published_figure(tipper):
    assert round(tipper.evaluate([2, 1]), 4) == 7.0169


def test_result_shapes(tipper):
    assert isinstance(tipper.evaluate([2, 1]), float)
    assert tipper.evaluate([[2, 1]]).shape == (1,)
    assert tipper.evaluate(np.empty((0, 2))).shape == (0,)
    one = tipper.replace(inputs=tipper["service"], rules=tipper.rules[1:2])
    assert one.evaluate(4) == one.evaluate([4]) == pytest.approx(one.evaluate([4, 5])[0])
    assert list(one.evaluate(pd.Series([4, 5], ["a", "b"])).index) == ["a", "b"]


@pytest.mark.parametrize("columns", [("food", "service"), ("Food ", "SERVICE")])
def test_columns_are_matched_by_name(tipper, columns):
    table = pd.DataFrame([[1, 2], [9, 8]], ["Ann", "Bo"], columns).assign(note="text")
    result = tipper.evaluate(table)
    assert (list(result.index), list(result)) == (["Ann", "Bo"], ["tip"])
    assert_allclose(result["tip"], tipper.evaluate([[2, 1], [8, 9]]))
    assert tipper.evaluate(table.loc["Ann"]) == tipper.evaluate([2, 1])


def test_other_labels_go_by_position_only_if_none_names_an_input(tipper):
    assert tipper.evaluate({"food": 1, "service": 2}) == tipper.evaluate([2, 1])
    assert tipper.evaluate(pd.DataFrame([[2, 1]])).iloc[0, 0] == tipper.evaluate([2, 1])
    for X in pd.DataFrame([[1, 2]], columns=["food", "servce"]), {"servce": 2, "food": 1}:
        with pytest.raises(ValueError, match=r"only in system\.inputs: 'service'"):
            tipper.evaluate(X)


def test_explanation_holds_every_step(tipper):
    why = tipper.explain([2, 1])
    poor, good = np.exp(-4 / 4.5), np.exp(-9 / 4.5)
    assert_allclose(why.grades[0][["poor", "good"]], [poor, good])
    assert_allclose(why.rules["strength"][:2], [1, good])
    assert_allclose(why.implied[0].max(axis=1), why.rules["strength"], atol=0.03)
    assert_allclose(why.aggregates[0], why.implied[0].max(axis=0))
    assert fl.defuzzify(why.points[0], why.aggregates[0]) == pytest.approx(why.outputs["tip"])
    assert "0.1353    12%  if service is good then tip is average" in repr(why)
    with pytest.raises(ValueError, match="one row"):
        tipper.explain([[1, 2], [3, 4]])


def test_a_sugeno_explanation_adds_up(tipper):
    tip = fl.Variable("tip", (0, 30), {"cheap": 5, "average": ("linear", 1, 2, 3), "generous": 25})
    why = tipper.replace(outputs=tip).explain([4, 8])
    assert_allclose(why.rule_outputs[0], [5, 23, 25])
    assert why.rules["share"] @ why.rule_outputs[0] == pytest.approx(why.outputs["tip"])


def test_systems_are_values(tipper):
    before = pickle.dumps(tipper)
    tipper.evaluate([2, 1], n_points=1001)
    copy = pickle.loads(pickle.dumps(tipper))
    assert pickle.dumps(tipper) == before
    assert (copy, hash(copy), repr(copy)) == (tipper, hash(tipper), repr(tipper))
    assert copy.evaluate([2, 1]) == tipper.evaluate([2, 1])
    assert tipper.replace(defuzzification="mom") != tipper
    with pytest.raises(AttributeError):
        tipper.and_method = "product"


def test_rules_keep_their_meaning_when_variables_and_terms_move(tipper):
    service, food = tipper.inputs
    turned = tipper.replace(inputs=[food, fl.Variable("service", (0, 10), service.terms[::-1])])
    assert turned.evaluate([1, 2]) == pytest.approx(tipper.evaluate([2, 1]))
    with pytest.raises(ValueError, match=r"'service' has no such term\. Unknown term 'good'"):
        tipper.replace(inputs=[fl.Variable("service", (0, 10), service.terms[::2]), food])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"defuzzification": "centriod"}, "Did you mean 'centroid'"),
        ({"defuzzification": "weighted_sum"}, "'mamdani' cannot use"),
        ({"kind": "sugeno"}, "must be 'constant' or 'linear'"),
        ({"inputs": ["service"]}, "must be a Variable"),
        ({"inputs": fl.Variable("x", (0, 1), {"a": 1})}, "need fuzzy sets"),
        ({"outputs": fl.Variable("y", (0, 1), {"a": ("linear", 1, 2)})}, "needs 3:"),
        ({"outputs": fl.Variable("y", (1, 1))}, "no width"),
        ({"rules": [""] * (MAX_RULES + 1)}, "20,001 rules, but the limit"),
    ],
)
def test_bad_systems_are_refused(tipper, change, message):
    with pytest.raises(ValueError, match=message):
        tipper.replace(**change)


def peak_memory(call):
    tracemalloc.start()
    try:
        return call(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_million_rows_take_bounded_memory(tipper):
    X = np.random.default_rng(0).uniform(0, 10, (1_000_000, 2))
    y, peak = peak_memory(lambda: tipper.evaluate(X))
    assert peak < 40e6  # sampling every row at once would take 808 MB
    assert_allclose(y[::99_999], [tipper.evaluate(row) for row in X[::99_999]])


def test_a_thousand_rules_reproduce_a_plane():
    terms = {f"t{c}": ("triangle", c - 1, c, c + 1) for c in range(10)}
    corners = list(itertools.product(range(10), repeat=3))
    system = fl.FuzzySystem(
        [fl.Variable(name, (0, 9), terms) for name in "abc"],
        fl.Variable("y", (0, 1), {str(c): c[0] + 2 * c[1] - c[2] for c in corners}),
        [Rule(np.add(c, 1), [j]) for j, c in enumerate(corners, 1)],
    )
    X = np.random.default_rng(0).uniform(0, 9, (20_000, 3))
    y, peak = peak_memory(lambda: system.evaluate(X))
    assert_allclose(y, X @ [1, 2, -1], atol=1e-12)
    assert peak < 40e6
    assert len(repr(system).splitlines()) < 40


def test_sizes_past_the_limits_are_refused(tipper):
    with pytest.raises(ValueError, match="rows, but the limit"):
        tipper.evaluate(np.broadcast_to(1, (MAX_ROWS + 1, 2)))
    with pytest.raises(ValueError, match="n_points"):
        tipper.evaluate([2, 1], n_points=10**9)
    with pytest.raises(ValueError, match="rules times n_points"):
        tipper.replace(rules=tipper.rules * 10).evaluate([2, 1], n_points=10**6)
