"""Backpropagation against finite differences of `FuzzySystem.evaluate`."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import fuzzylab as fl
from fuzzylab.learning.inspection import gradients, layer_values
from fuzzylab.sets.membership import SHAPES

rng = np.random.default_rng(0)
X = rng.uniform(0, 1, (30, 2)) * [1, 4]
Y = np.column_stack([np.sin(3 * X[:, 0]) * X[:, 1], X[:, 0] - X[:, 1] ** 2])


def with_values(system, values):
    values = iter(values)

    def rebuilt(v):
        terms = [fl.Term(t.name, t.shape, [next(values) for _ in t.params]) for t in v.terms]
        return fl.Variable(v.name, v.range, terms)

    inputs = [rebuilt(v) for v in system.inputs]
    return system.replace(inputs=inputs, outputs=[rebuilt(v) for v in system.outputs])


def values_of(system):
    return np.concatenate([t.params for v in system.inputs + system.outputs for t in v.terms])


def jittered(system):
    """Off the grid's symmetries, and with consequents that differ."""
    values, random = values_of(system), np.random.default_rng(1)
    blank = np.arange(len(values)) >= sum(len(t.params) for v in system.inputs for t in v.terms)
    return with_values(system, values + random.normal(size=len(values)) * np.where(blank, 1, 0.01))


def differences(system, rows=X, targets=Y, h=1e-6):
    def error(values):
        return 0.5 * ((with_values(system, values).evaluate(rows) - targets) ** 2).sum()

    values = values_of(system)
    return np.array([error(values + d) - error(values - d) for d in h * np.eye(len(values))]) / (
        2 * h
    )


@pytest.mark.parametrize("and_method", ["product", "min"])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape(shape, and_method):
    system = jittered(fl.grid_system(X, Y, [3, 2], [shape, "bell"], "constant"))
    system = system.replace(and_method=and_method)
    table = gradients(system, X, Y)
    assert_allclose(table["value"], values_of(system))
    assert_allclose(table["gradient"], differences(system), rtol=1e-5, atol=1e-5)
    each_parameter = table[table["variable"] == "x1"].groupby("parameter")["gradient"]
    assert (each_parameter.apply(lambda g: g.abs().max()) > 1e-3).all()


@pytest.mark.parametrize("and_method", ["product", "min"])
@pytest.mark.parametrize("network", [fl.StandardNetwork, fl.TakagiSugenoNetwork])
def test_both_networks_in_the_textbooks_sigma(network, and_method):
    model = network(2, 10, and_method=and_method).fit(X, Y)
    table = model.gradients(X, Y)
    stretch = np.where(table["parameter"] == "sigma", np.sqrt(2), 1)
    assert_allclose(table["gradient"] * stretch, differences(model.system_), rtol=1e-5, atol=1e-5)
    sigma, c = table["value"][:2]
    assert_allclose(model.layers(X).grades["x1", "low"], np.exp(-((X[:, 0] - c) ** 2) / sigma**2))


@pytest.mark.parametrize("and_method", ["product", "min"])
def test_weights_omitted_inputs_and_mixed_shapes(and_method):
    terms = {"a": ("gaussian", 0.3, 0.2), "b": ("triangle", 0.1, 0.6, 1.2), "c": ("gaussian", 1, 1)}
    system = fl.FuzzySystem(
        [fl.Variable("u", (0, 1), terms), fl.Variable("v", (0, 4), {"a": ("bell", 2, 2, 1)})],
        fl.Variable("y", (0, 1), {"p": ("linear", 1, 2, 3), "q": ("linear", -1, 0, 2)}),
        ["if u is a and v is a then y is p (weight 0.4)", "if u is b then y is q"],
        and_method=and_method,
    )
    expected = differences(system, X, Y[:, 0])
    assert_allclose(gradients(system, X, Y[:, 0])["gradient"], expected, rtol=1e-5, atol=1e-5)


def test_the_gradient_survives_underflow():
    x = fl.Variable("x", (0, 1), {"a": ("gaussian", 0.01, 0), "b": ("gaussian", 0.01, 1)})
    y = fl.Variable("y", (0, 1), {"a": 0, "b": 1})
    system = fl.FuzzySystem(x, y, ["if x is a then y is a", "if x is b then y is b"])
    rows, targets = np.array([[0.50005]]), np.array([0.0])
    assert not layer_values(system, rows).strengths.to_numpy().any()
    expected = differences(system, rows, targets, h=1e-9)
    assert_allclose(gradients(system, rows, targets)["gradient"], expected, rtol=1e-3)


@pytest.mark.parametrize("network", [fl.StandardNetwork, fl.TakagiSugenoNetwork])
def test_a_plain_epoch_is_the_textbooks_update(network):
    model = network(2, 2, method="gradient", learning_rate=1e-3, scale=False)
    start = jittered(model.fit(X, Y).system_at(1))
    model.set_params(initial=start).fit(X, Y)
    before, after = model.gradients(X, Y, 1), model.gradients(X, Y, 2)
    assert_allclose(after["value"], before["value"] - 1e-3 * before["gradient"] / len(X))


def test_each_layer_follows_from_the_one_before():
    model = fl.TakagiSugenoNetwork(2, 10, and_method="min").fit(X, Y)
    inputs, grades, strengths, normalised, rule_outputs, outputs = model.layers(X)
    assert_allclose(inputs, X)
    assert_allclose(strengths[2], np.minimum(grades["x1", "low"], grades["x2", "high"]))
    assert_allclose(normalised, strengths.div(strengths.sum(axis=1), axis=0))
    assert_allclose(rule_outputs["y2", 3], model.system_["y2"]["rule3"](X))
    assert_allclose(outputs["y2"], (normalised * rule_outputs["y2"]).sum(axis=1))
    assert_allclose(outputs, model.predict(X))
    assert_allclose(model.layers(X[3]).outputs, outputs.iloc[[3]])
