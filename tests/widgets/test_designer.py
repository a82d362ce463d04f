import asyncio
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import fuzzylab as fl
from fuzzylab.widgets.tools.designer import training
from fuzzylab.widgets.tools.designer.demos import DEMOS, SEPARATE
from fuzzylab.widgets.tools.designer.readouts import GENERATE, SAVE, TEST, TRAIN


@pytest.fixture
def designer():
    """On its last tab, which has no picture to draw."""
    designer = fl.widgets.Designer()
    designer.tabs.selected_index = SAVE
    return designer


def choose(controls, **values):
    for name, value in values.items():
        controls[name].value = value


def upload(designer, part, name, table):
    designer.loading.pickers[part].load(name, table.to_csv(index=False).encode())


def plane(n, columns=("a", "b", "t"), seed=0):
    X = np.random.default_rng(seed).random((n, len(columns) - 1))
    return pd.DataFrame(np.column_stack([X, np.sin(3 * X).sum(axis=1)]), columns=list(columns))


def assert_repeats(designer):
    assert not designer.error.value
    names = {}
    exec(designer.code, names)
    for repeated, table in zip(names["data"].values(), designer.data.values(), strict=True):
        np.testing.assert_array_equal(repeated, table)
    assert names["start"] == designer.start
    assert names["model"].system_ == designer.model.system_
    pd.testing.assert_frame_equal(names["model"].history_, designer.model.history_)
    return names


def test_example_6_5_through_every_tab(designer):
    designer.generating.terms[0].value = 5
    designer.generating.button.click()
    choose(designer.training.options, scale=False)
    designer.training.button.click()
    designer.save.button.click()
    assert fl.read_fis("model.fis") == designer.model.system_
    assert round(assert_repeats(designer)["rmse"]["training"], 6) == 0.009985
    frames = set()
    for tab, control, value, words in [
        (0, designer.against, "checking", "data <b>26</b>, validation data <b>25</b>"),
        (GENERATE, designer.generating.view, "terms", "5 rules and 25 parameters"),
        (GENERATE, designer.generating.view, "structure", "It is trained"),
        (TRAIN, designer.against, "checking", "training RMSE is <b>0.0100</b>"),
        (TEST, designer.against, "checking", "RMSE 0.0109"),
        (TEST, designer.against, "training", "RMSE 0.0100"),
    ]:
        control.value, designer.tabs.selected_index = value, tab
        assert words in designer.readout.value
        frames.add(bytes(designer.picture.value))
    assert len(frames) == 6


def test_example_6_8(designer):
    designer.loading.pickers["training"].source.value = "Example 6-8"
    designer.generating.method.value = "subtractive clustering"
    designer.generate()
    choose(designer.training.options, step=0.1, scale=False, epochs=150)
    designer.train()
    assert designer.model.best_epoch_ == 52
    assert round(assert_repeats(designer)["rmse"]["validation"], 4) == 0.5834


@pytest.mark.parametrize("demo", DEMOS)
def test_the_code_repeats_each_demo(designer, demo):
    designer.loading.pickers["training"].source.value = demo
    designer.generating.shapes[-1].value = "gaussian"
    designer.generating.consequent.value = "constant"
    designer.generate()
    choose(designer.training.options, method="backpropagation", epochs=3)
    designer.train()
    assert_repeats(designer)


def test_the_code_repeats_three_uploads(designer):
    choose(designer.loading.ways, checking=SEPARATE, testing=SEPARATE)
    upload(designer, "training", "it's.csv", plane(40))
    upload(designer, "checking", "turned.csv", plane(20, seed=1)[["t", "b", "a"]])
    upload(designer, "testing", "renamed.csv", plane(10, "pqr", seed=2))
    np.testing.assert_allclose(designer.data["checking"], plane(20, seed=1))
    designer.generating.method.value = "fuzzy c-means"
    designer.generate()
    choose(designer.training.options, goal=0.08)
    designer.train()
    assert designer.model.n_iter_ < 40
    assert "are used, in this order, as" in designer.warning.value
    Path("turned.csv").write_text("a,b,t\n1,2,3\n")  # an older file of the same name
    assert list(assert_repeats(designer)["rmse"]) == ["training", "validation", "test"]


def test_the_code_repeats_given_arrays():
    designer = fl.widgets.Designer(plane(30).to_numpy(), plane(9).to_numpy())
    designer.tabs.selected_index = SAVE
    designer.generate()
    designer.train()
    assert [len(table) for table in designer.data.values()] == [30, 9]
    assert_repeats(designer)


def test_in_an_event_loop_training_yields_draws_and_stops(designer, monkeypatch):
    monkeypatch.setattr(training, "FRAME", 0)
    designer.generate()
    designer.tabs.selected_index = TRAIN

    async def watch():
        designer.training.button.click()
        frames = set()
        while designer.model.n_iter_ < 3:
            frames.add(bytes(designer.picture.value))
            await asyncio.sleep(0)
        assert len(frames) == 2 and designer.training.button.disabled
        designer.training.stop.click()
        await asyncio.sleep(0.05)

    asyncio.run(watch())
    assert "ended at epoch 3 of 40" in designer.readout.value
    assert not designer.training.button.disabled
    assert_repeats(designer)


def test_only_a_model_trained_with_the_settings_shown_can_be_saved(designer):
    designer.generate()
    designer.save.save()
    assert "no trained model" in designer.readout.value and not Path("model.fis").exists()
    designer.train()
    model = designer.model
    for control in (designer.generating.terms[0], designer.training.options["epochs"]):
        designer.save.save()
        assert "Download" in designer.save.message.value
        control.value += 1
        assert designer.model is None and "settings have changed" in designer.readout.value
        assert designer.save.button.disabled and not designer.save.message.value
        assert "ANFIS" not in designer.listing.value
        control.value -= 1
        assert designer.model is model


def test_separate_tables_are_matched_by_the_rule_for_labels():
    table = plane(20, ["Flow rate", "b", "t"])
    shuffled = table.set_axis(["flowrate", "B", "T"], axis=1).iloc[:, ::-1].assign(extra=1)
    designer = fl.widgets.Designer(table, shuffled, table.to_numpy())
    for part in ("checking", "testing"):
        pd.testing.assert_frame_equal(designer.data[part], table)
    for training_table, other in [(table, plane(9)), (plane(9).values, plane(9, "abct").values)]:
        with pytest.raises(ValueError, match="Tick the same columns"):
            fl.widgets.Designer(training_table, testing=other)


def test_a_heading_with_a_line_break_is_trained_saved_and_repeated():
    designer = fl.widgets.Designer(plane(30, ["flow\n(m³/s)", 2020, "level\r\n(m)"]))
    designer.generate()
    designer.train()
    designer.save.save()
    assert [v.name for v in fl.read_fis("model.fis").inputs] == ["flow (m³/s)", "2020"]
    assert_repeats(designer)


def test_an_own_table_starts_with_the_safe_defaults(designer):
    choose(designer.training.options, scale=False, regularise=False)
    upload(designer, "training", "mine.csv", plane(30))
    designer.generate()
    designer.train()
    trained, usual = designer.model.get_params(), fl.ANFIS().get_params()
    assert all(trained[name] == usual[name] for name in ("scale", "regularise", "ridge"))


def test_long_names_stay_distinct():
    names = [f"mean concentration in the soil at depth {k} of the northern field" for k in "123"]
    designer = fl.widgets.Designer(plane(30, names))
    assert len({control.description for control in designer.generating.terms}) == 2
    assert len({ax.get_xlabel() for ax in designer.picture.figure.axes}) == 2


def test_a_result_lasts_as_long_as_its_data(designer):
    designer.train()
    assert "no system to train" in designer.error.value
    designer.generate()
    designer.train()
    designer.loading.ways["testing"].value = SEPARATE
    upload(designer, "testing", "wrong.csv", plane(5))
    assert "Tick the same columns in both" in designer.error.value
    upload(designer, "testing", "more.csv", plane(5, "xy"))
    assert designer.model is not None and "testing" in designer.data
    designer.loading.ways["checking"].value = "the last half"
    assert designer.model is None and designer.start is None
    designer.save.button.click()
    assert designer.save.button.disabled and not Path("model.fis").exists()


def test_too_much_is_refused_and_the_model_is_kept(designer):
    upload(designer, "training", "wide.csv", plane(900, "abcdefghit"))
    designer.generating.method.value = "fuzzy c-means"
    designer.generate()
    start = designer.start
    for method, fault in [
        ("grid", "limit in a widget is 500"),
        ("subtractive clustering", "500"),
    ]:
        designer.generating.method.value = method
        designer.generate()
        assert fault in designer.error.value
        assert designer.result is None
    designer.generating.method.value = "fuzzy c-means"
    assert designer.start is start
    upload(designer, "training", "long.csv", plane(10_001))
    assert "limit in a widget is 10,000" in designer.error.value
    upload(designer, "training", "wider.csv", plane(20, "abcdefghijklmt"))
    assert "limit is 12" in designer.error.value
    designer.loading.pickers["training"].source.value = "auto-mpg"
    assert not designer.error.value and list(designer.data) == ["training", "checking", "testing"]


def test_bad_tables_are_explained():
    with pytest.raises(ValueError, match="row 2, column 1"):
        fl.widgets.Designer([[1, 2], [np.nan, 3]])
    with pytest.raises(ValueError, match="one input column"):
        fl.widgets.Designer([[1], [2], [3], [4]])


def test_a_warning_outlasts_its_frame():
    designer = fl.widgets.Designer(plane(30), plane(9) + 5)
    designer.generate()
    designer.tabs.selected_index = TRAIN
    designer.train()
    assert "ended" in designer.readout.value and "outside" in designer.warning.value


def test_names_stay_text():
    designer = fl.widgets.Designer(plane(40, ["<b>温度", r"$\x$", "<i>"]))
    assert "&lt;b&gt;温度" in designer.readout.value
    designer.tabs.selected_index = GENERATE
    designer.generate()
    assert not designer.error.value
    designer.tabs.selected_index = TEST
    designer.train()
    assert not designer.error.value and "Glyph" not in designer.warning.value


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_wider_file_without_a_header_is_refused(designer, monkeypatch, language):
    monkeypatch.setenv("FUZZYLAB_LANGUAGE", language)
    for part, columns in [("training", "abt"), ("checking", "abct")]:
        text = plane(20, columns).to_csv(index=False, header=False)
        designer.loading.pickers[part].load(f"{part}.csv", text.encode())
    designer.loading.ways["checking"].value = SEPARATE
    assert "column 4" in designer.error.value
    assert designer.result is None
