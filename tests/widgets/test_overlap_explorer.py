import numpy as np
import pandas as pd
import pytest

import fuzzylab as fl

X = pd.DataFrame(np.random.default_rng(0).uniform(-1, 1, (50, 2)), columns=[r"$\x$<b>", "温度"])
y = (X**2).sum(axis=1)


def test_narrow_terms_leave_each_plane_alone(sweep):
    model = fl.TakagiSugenoNetwork(3, epochs=20).fit(X, y)
    explorer = fl.widgets.OverlapExplorer(model)
    assert explorer.system == model.system_
    assert not sweep(explorer)
    assert not explorer.warning.value
    explorer.width.value = 0.05
    assert "<b>1.0</b> of 9" in explorer.readout.value
    corner_plane = model.system_.outputs[0][0]
    assert explorer.system.evaluate([-0.9, -0.9]) == pytest.approx(corner_plane([-0.9, -0.9]))


@pytest.mark.parametrize("max_rules", [1, 4])
def test_a_fitted_sugeno_regressor_is_shown(max_rules, sweep):
    model = fl.SugenoRegressor(max_rules).fit(X, y)
    explorer = fl.widgets.OverlapExplorer(model)
    assert explorer.system == model.system_
    assert not sweep(explorer)


def test_the_narrowest_width_is_named_when_the_explorer_opens_at_it():
    explorer = fl.widgets.OverlapExplorer(fl.grid_system(X, y, 2, "gaussian"), width=0.05)
    assert "multiplied by 0.05." in explorer.readout.value


@pytest.mark.parametrize(
    ("columns", "n_terms", "shape", "words"),
    [(1, 2, "gaussian", "2 inputs"), (2, 2, "bell", "bell"), (2, 21, "gaussian", "is 400")],
)
def test_what_it_cannot_draw_is_refused(columns, n_terms, shape, words):
    with pytest.raises(ValueError, match=words):
        fl.widgets.OverlapExplorer(fl.grid_system(X.iloc[:, :columns], y, n_terms, shape))


def test_the_true_function_is_drawn_along_the_slice():
    system, asked = fl.grid_system(X, y, shape="gaussian"), []
    explorer = fl.widgets.OverlapExplorer(system, truth=lambda a, b: asked.append(b) or a * b)
    explorer.slice.value = 0.25
    assert set(asked[-1]) == {0.25}
    assert not explorer.error.value
