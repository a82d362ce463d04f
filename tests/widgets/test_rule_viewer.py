import numpy as np
import pandas as pd
import pytest

import fuzzylab as fl
from fuzzylab.inference.fis import fis_text
from fuzzylab.plots import rules
from fuzzylab.widgets.tools.editor.templates import tipper


@pytest.fixture
def mamdani():
    ends = {"low": ("triangle", 0, 0, 4), "high": ("triangle", 6, 10, 10)}
    a, b, y = (fl.Variable(name, (0, 10), ends) for name in ["<b>", r"$\x$", "温度"])
    sentences = [r"if <b> is low and $\x$ is not high then 温度 is low"]
    return fl.FuzzySystem([a, b], y, [*sentences, "if <b> is high then 温度 is high"])


@pytest.fixture
def labels(monkeypatch):
    written = []
    monkeypatch.setattr(rules, "write", lambda ax, places, texts, *_: written.extend(texts))
    return written


def test_every_control_with_awkward_names(mamdani, sweep):
    viewer = fl.widgets.RuleViewer(mamdani, [1, 7])
    assert "&lt;b&gt; is low" in viewer.readout.value
    assert not sweep(viewer)
    assert not viewer.warning.value


def test_it_shows_the_degrees_and_follows_the_methods(mamdani, labels):
    viewer = fl.widgets.RuleViewer(mamdani, [1, 8])
    assert {"low: 0.75", "and not high: 0.50", "→ low: 0.50", "→ high: 0.00"} <= set(labels)
    viewer.methods["defuzzification"].value = "lom"
    assert "温度 = 2." in viewer.readout.value


def test_no_rule_fires(mamdani, labels):
    viewer = fl.widgets.RuleViewer(mamdani, [5, 5])
    assert "No rule fires" in viewer.readout.value
    assert "no rule fires" in labels


def test_many_rules_and_inputs_are_summarised(labels):
    X = pd.DataFrame([[0] * 6, [1] * 6], columns=list("abcdef"))
    viewer = fl.widgets.RuleViewer(fl.grid_system(X, [[0, 1], [1, 0]], 3), [1] * 6)
    assert "strongest 7 of 729 rules" in viewer.readout.value
    assert "4 of 6 inputs" in viewer.readout.value
    assert "729" in labels
    viewer.across.value = 1  # the same as "up": a curve
    viewer.output.value = 1
    assert not viewer.error.value
    with pytest.raises(ValueError, match="is 2,000"):
        fl.widgets.RuleViewer(fl.grid_system([0, 1], [0, 1], 2001))


def test_a_file_replaces_the_system_and_a_faulty_one_does_not(mamdani):
    viewer, sugeno = fl.widgets.RuleViewer(mamdani), fl.grid_system([0, 1e-5], [0, 1])
    for content, words in [
        (fis_text(mamdani).replace("trimf", "<i>"), "my.fis cannot be read at line"),
        (fis_text(mamdani.replace(rules=[])), "no rules"),
    ]:
        viewer.load("my.fis", content.encode())
        assert words in viewer.file_error.value
        assert "<i>" not in viewer.file_error.value
        assert viewer.system == mamdani
    viewer.load("my.fis", fis_text(sugeno).encode("utf-16"))
    assert viewer.system == sugeno
    assert np.allclose(viewer.inputs.value, [5e-6], atol=0)
    assert not viewer.file_error.value + viewer.error.value


@pytest.mark.filterwarnings("ignore:No rule fires")
@pytest.mark.parametrize("name", ["three_outputs", "mixed_outputs_empty_name", "not_in_consequent"])
def test_real_files(reference, name):
    system = fl.read_fis(reference / "fis" / f"{name}.fis")
    viewer = fl.widgets.RuleViewer(system)
    assert f"= {np.ravel(system.evaluate(viewer.inputs.value))[-1]:.5g}" in viewer.readout.value


@pytest.mark.parametrize(
    ("meal", "words"), [([2, 1], "Rule 1 is strongest"), ([0, 10], "Rule 1 ties for strongest")]
)
def test_a_rule_is_not_called_the_strongest_if_another_is_as_strong(meal, words):
    assert words in fl.widgets.RuleViewer(tipper(), meal).readout.value
