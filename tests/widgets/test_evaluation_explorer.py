import zipfile

import numpy as np
import pandas as pd
import pytest

import fuzzylab as fl

COAT = pd.DataFrame(
    [[0.2, 0.5, 0.2, 0.1], [0.7, 0.2, 0.1, 0], [0, 0.4, 0.5, 0.1], [0.2, 0.3, 0.5, 0]],
    ["colour", "style", "durability", "price"],
    ["excellent", "good", "fair", "poor"],
)
STYLISH = pd.Series([0.4, 0.35, 0.15, 0.1], COAT.index)


@pytest.fixture
def explorer():
    scores = pd.Series([100, 75, 50, 25], COAT.columns)
    return fl.widgets.EvaluationExplorer(STYLISH[::-1], COAT, scores=scores[::-1])


def test_every_control(explorer, sweep):
    (message,) = sweep(explorer).values()
    assert "Every weight is 0" in message
    assert not explorer.error.value


def test_the_operator_changes_the_verdict(explorer):
    assert np.allclose(explorer.result, [0.35, 0.4, 0.2, 0.1])
    assert "Verdict: good.</b> The weighted score is <b>73.8" in explorer.readout.value
    explorer.operator.value = "max_product"
    assert np.allclose(explorer.result, [0.245, 0.2, 0.08, 0.04])
    assert "Verdict: excellent." in explorer.readout.value


def test_the_sliders_are_divided_by_their_sum_and_a_tie_is_reported(explorer):
    for control in explorer.sliders:
        control.value = 1
    assert np.allclose(explorer.result, [0.25, 0.25, 0.25, 0.1])
    assert "excellent = good = fair (a tie)" in explorer.readout.value
    assert "The sliders add up to 4," in explorer.readout.value
    assert "weighted_sum gives good;" in explorer.readout.value


def test_names_stay_text_and_an_unjudged_factor_gives_no_verdict():
    R = pd.DataFrame([[1, 0], [0, 0]], ["价格", r"$\x$"], ["<b>好", r"$\y$"])
    explorer = fl.widgets.EvaluationExplorer([0.5, 0.5], R, scores=[1, 0])
    assert "Verdict: &lt;b&gt;好" in explorer.readout.value
    assert not explorer.warning.value
    explorer.sliders[0].value = 0
    assert "Verdict: none" in explorer.readout.value


@pytest.mark.parametrize(
    ("rows", "message"), [(11, "is 10"), (3, "weights is 4, but the number of factors is 3")]
)
def test_refusals(rows, message):
    with pytest.raises(ValueError, match=message):
        fl.widgets.EvaluationExplorer(STYLISH, np.ones((rows, 2)))


def test_labels_match_whatever_their_case_and_a_refusal_leaves_no_result():
    explorer = fl.widgets.EvaluationExplorer(STYLISH[::-1].rename(str.title), COAT)
    assert [control.shown for control in explorer.sliders] == STYLISH.tolist()
    for control in explorer.sliders:
        control.value = 0
    assert explorer.result is None


def test_long_names_stay_different():
    R = COAT.rename(index="the opinion of the customers on {}".format)
    explorer = fl.widgets.EvaluationExplorer(STYLISH.to_numpy(), R)
    assert len({control.description for control in explorer.sliders}) == 4
    assert len({text.get_text() for text in explorer.picture.figure.axes[0].get_yticklabels()}) == 4


LIMITS = pd.DataFrame([[7.5, 6, 5], [0.15, 0.5, 1]], ["oxygen", "ammonia"], ["I", "II", "III"])
RIVER = pd.DataFrame({"Ammonia": [0.1, 0.75, 2], "oxygen": [9, 5.5, 7]}, ["=A1", "<b>桥", "farm"])


def repeated(explorer):
    names = {}
    exec(explorer.code, names)
    return names


@pytest.mark.parametrize(
    ("choice", "weights"),
    [
        ("equal", [0.5, 0.5]),
        ("exceedance", "exceedance"),
        ("entropy", fl.entropy_weights(RIVER, cost=["Ammonia"])),
        ("sliders", [0.75, 0.25]),
    ],
)
def test_the_picture_the_file_and_the_python_agree(choice, weights):
    first = {"ammonia": 0.25, "oxygen": 0.75}
    explorer = fl.widgets.EvaluationExplorer.from_measurements(RIVER, LIMITS, first)
    explorer.weighting.value, explorer.sample.label = choice, "<b>桥"
    explorer.operator.value = "max_product"
    B = fl.evaluate_samples(RIVER, LIMITS, weights, "max_product")
    assert np.allclose(explorer.result, B.loc["<b>桥"])
    assert "sample &lt;b&gt;桥" in explorer.readout.value
    explorer.save.save()
    assert np.allclose(fl.read_table(explorer.save.path, columns=list(B)).loc[B.index], B)
    assert np.allclose(repeated(explorer)["B"], B)


def test_tables_without_labels():
    X, limits = RIVER.to_numpy()[:, ::-1], LIMITS.to_numpy()
    explorer = fl.widgets.EvaluationExplorer.from_measurements(X, limits, "entropy")
    assert explorer.verdicts["verdict"].tolist()[:2] == ["1", "2 / 3"]
    assert np.allclose(repeated(explorer)["B"], explorer.verdicts.iloc[:, 3:])


def test_uploads_in_either_order_and_the_way_back(explorer, folder):
    B = explorer.result
    assert np.allclose(repeated(explorer)["B"], B)
    explorer.limits.load("limits.csv", LIMITS.to_csv().encode())
    assert explorer.result is None and explorer.save.button.disabled and not explorer.error.value
    explorer.measurements.load("river.csv", RIVER.to_csv().encode())
    assert explorer.verdicts["verdict"].tolist() == ["I", "II / III", "III"]
    assert not list(folder.iterdir())  # no copy is made until the Python is asked for
    explorer.python.value = True
    explorer.limits.load("bad.csv", b"factor,I,II,III\noxygen,7,9,5\nammonia,1,2,3\n")
    assert "both rise and fall" in explorer.error.value
    assert explorer.save_study.button.disabled and not explorer.listing.value
    explorer.measured.value = False
    explorer.operator.value = "max_min"
    assert explorer.result.equals(B)


def test_the_study_of_a_given_matrix(explorer):
    explorer.save_study.save()
    with zipfile.ZipFile(explorer.save_study.path) as archive:
        saved = fl.read_table(archive.read("tables.xlsx"), sheet="result")
    assert np.allclose(saved["membership"], [0.35, 0.4, 0.2, 0.1])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((RIVER,), "both X and limits"),
        ((np.ones((5001, 2)), LIMITS), "limit is 5,000"),
        ((RIVER, LIMITS, {"all": (1, {"oxygen": 0.5, "ammonia": 0.5})}), "one weight for each"),
    ],
)
def test_refused_measurements(arguments, message):
    with pytest.raises(ValueError, match=message):
        fl.widgets.EvaluationExplorer.from_measurements(*arguments)


def test_a_factor_can_be_left_out_but_not_misnamed():
    explorer = fl.widgets.EvaluationExplorer.from_measurements(RIVER, LIMITS, "entropy")
    explorer.measurements.load("river.csv", RIVER[["Ammonia"]].to_csv().encode())
    B = fl.evaluate_samples(RIVER[["Ammonia"]], LIMITS.loc[["ammonia"]], [1])
    assert np.allclose(explorer.verdicts.iloc[:, 3:], B)
    assert np.allclose(repeated(explorer)["B"], B)
    explorer.measurements.load("river.csv", RIVER.assign(pH=7).to_csv().encode())
    assert explorer.result is None and "pH" in explorer.error.value
    assert "to_numpy" not in explorer.error.value


def test_one_workbook_holds_both_tables(folder):
    fl.write_workbook({"samples": RIVER, "limits": LIMITS}, folder / "river.xlsx")
    explorer = fl.widgets.EvaluationExplorer.from_measurements()
    for picker in (explorer.measurements, explorer.limits):
        picker.load("river.xlsx", (folder / "river.xlsx").read_bytes())
    assert "wrong sheet" in explorer.error.value
    explorer.limits.overrides.lists["sheet"].value = "limits"
    assert explorer.verdicts["verdict"].tolist() == ["I", "II / III", "III"]
