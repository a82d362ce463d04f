import numpy as np
import pandas as pd
import pytest

import fuzzylab as fl
from fuzzylab.plots import networks

X = np.random.default_rng(0).uniform(-1, 1, (40, 4))
Y = np.column_stack([X[:, 0] * X[:, 1], X[:, 0] ** 2])


@pytest.mark.parametrize("learner", [fl.StandardNetwork, fl.TakagiSugenoNetwork])
def test_both_networks_with_two_outputs(learner, sweep):
    model = learner(2, epochs=5).fit(X[:, :2], Y)
    explorer = fl.widgets.NetworkExplorer(model, [0.3, -0.4])
    y1, y2 = model.predict([[0.3, -0.4]])[0]
    assert f"y1 = {y1:.5g}, y2 = {y2:.5g}" in explorer.readout.value
    assert not sweep(explorer)


def test_a_fitted_sugeno_regressor_is_shown(sweep):
    model = fl.SugenoRegressor(4).fit(X[:, :2], Y[:, 0])
    explorer = fl.widgets.NetworkExplorer(model, [0.3, -0.4])
    assert explorer.system == model.system_
    assert f"y = {model.predict([[0.3, -0.4]])[0]:.5g}" in explorer.readout.value
    assert not sweep(explorer)


@pytest.mark.parametrize("explorer", [fl.widgets.NetworkExplorer, fl.widgets.OverlapExplorer])
@pytest.mark.parametrize("learner", [fl.SugenoRegressor, fl.TakagiSugenoNetwork])
def test_a_model_that_is_not_fitted_is_refused(explorer, learner):
    with pytest.raises(ValueError, match="not fitted yet"):
        explorer(learner())


def test_the_nodes_show_the_layers_and_the_wires_follow_the_rules(monkeypatch):
    model, written = fl.TakagiSugenoNetwork(2, epochs=5).fit(X[:, :2], Y[:, 0]), []
    monkeypatch.setattr(networks, "write", lambda ax, places, texts, *_: written.append(texts))
    ax = fl.plots.network(model.system_, [0.3, -0.4]).axes[0]
    layers = model.layers([0.3, -0.4])
    order = ["grades", "strengths", "normalised", "inputs", "outputs", "rule_outputs"]
    values = np.hstack([getattr(layers, name).iloc[0] for name in order])
    assert np.allclose(np.array(written, float), values, atol=0.005)
    diagram = networks.Diagram(model.system_)
    cells = [(0, 2), (0, 3), (1, 2), (1, 3)]
    wires = [[diagram.terms[t], diagram.strengths[j]] for j, ts in enumerate(cells) for t in ts]
    assert np.allclose(ax.collections[len(networks.LAYERS) + 2].get_segments()[: len(wires)], wires)


def test_many_rules_are_summarised_and_names_stay_text():
    table = pd.DataFrame(X, columns=["<b>", r"$\x$", "温度", "d"])
    explorer = fl.widgets.NetworkExplorer(fl.grid_system(table, Y[:, 0], 3))
    assert "strongest 27 of 81" in explorer.picture.figure.axes[0].texts[-1].get_text()
    assert "&lt;b&gt; is" in explorer.readout.value
    assert not explorer.warning.value
    assert networks.strongest([0.1, 0.5, 0, 0.4], 2).tolist() == [1, 3]


def test_no_rule_fires():
    x = fl.Variable("x", (0, 10), {"low": ("triangle", 0, 0, 4)})
    system = fl.FuzzySystem(x, fl.Variable("y", (0, 1), {"one": 1}), "if x is low then y is one")
    assert "No rule fires" in fl.widgets.NetworkExplorer(system).readout.value
    mamdani = system.replace(outputs=fl.Variable("y", (0, 1), {"one": ("triangle", 0, 1, 1)}))
    with pytest.raises(ValueError, match="Mamdani"):
        fl.plots.network(mamdani)


def test_too_large_a_system_is_refused():
    with pytest.raises(ValueError, match="is 200"):
        fl.plots.network(fl.grid_system([0, 1], [0, 1], 201))


def test_there_are_five_numbered_layers():
    (ax,) = fl.plots.network(fl.grid_system([[0, 0], [1, 1]], [0, 1])).axes
    layers = [text for text in ax.texts if text.get_text().startswith("Layer")]
    layers.sort(key=lambda text: text.get_position())
    assert [text.get_text() for text in layers] == [f"Layer {k}" for k in range(1, 6)]
