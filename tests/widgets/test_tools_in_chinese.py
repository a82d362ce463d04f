"""The tools with Chinese tables, and with what a Chinese keyboard types."""

import re
from pathlib import Path

import pandas as pd
import pytest

import fuzzylab as fl
from fuzzylab.widgets.parts.table_picker import TablePicker
from fuzzylab.widgets.parts.table_sources import bundled_sample
from fuzzylab.widgets.tools.editor.panel import SYSTEM, TEST, VARIABLES, read_number, read_range
from fuzzylab.widgets.tools.editor.templates import pd_controller
from fuzzylab.widgets.tools.finder.options import subtractive_arguments

LIMITS = pd.DataFrame([[8, 6], [0.1, 0.5]], ["溶解氧", "氨氮"], ["I", "II"])


@pytest.fixture
def chinese(monkeypatch):
    monkeypatch.setenv("FUZZYLAB_LANGUAGE", "zh")


def test_a_demo_has_chinese_columns_and_its_python_gives_the_same_table(chinese):
    sample = bundled_sample(fl.data.meuse, ["zinc", "lead"])
    assert list(sample.table()) == ["锌", "铅"]
    assert (sample.table().to_numpy() == fl.data.meuse()[["zinc", "lead"]].to_numpy()).all()
    assert eval(sample.code).equals(sample.table())


def test_saved_files_have_chinese_headings_and_attributes_keep_their_keys(chinese):
    X = [[9, 0.2], [6.5, 0.6], [7, 0.5], [8.5, 0.1]]
    finder, evaluation = (
        fl.widgets.ClusterFinder(X),
        fl.widgets.EvaluationExplorer.from_measurements(X, LIMITS),
    )
    for save, headings in [
        (finder.save_memberships, ["簇 1", "簇 2", "簇 3"]),
        (evaluation.save, ["评判结论", "隶属度", "并列", "I", "II"]),
        (fl.widgets.LambdaExplorer(X).save, ["类", "λ"]),
    ]:
        save.save()
        assert list(pd.read_csv(save.path)) == ["行", *headings]
    assert list(fl.read_table(Path("classes.csv"))) == ["类", "λ"]
    assert "verdict" in evaluation.verdicts


@pytest.mark.parametrize(
    "typed",
    ["-2 to 2.5", "-2-2.5", "-2 - 2.5", "－２～2。5", "【-2，2.5】", "-2至2.5", "-20e-1到2.5"],
)
def test_a_range_is_read_as_people_type_it(typed):
    assert read_range(typed) == [-2, 2.5]


def test_a_power_is_not_taken_for_another_digit():
    with pytest.raises(ValueError, match="not a number"):
        read_number("10²")


def test_chinese_commas_separate_radii():
    typed = {"radius": "0.3，0。5、1", "minima": "", "maxima": ""}
    assert subtractive_arguments(typed) == {"radius": (0.3, 0.5, 1)}


def test_chinese_semicolons_separate_the_names_of_terms():
    editor = fl.widgets.SystemEditor()
    editor.tabs.selected_index = VARIABLES
    editor.variables.add_input.click()
    editor.variables.names.value = "冷；热"
    editor.variables.space.click()
    assert [term.name for term in editor.system.inputs[0].terms] == ["冷", "热"]


def test_unticking_a_refused_output_goes_on_without_it_but_a_good_output_stays():
    picker = TablePicker(lambda: None, output=True)
    picker.load("水质.csv", "溶解氧,氨氮,总磷\n9,0.2,0.1\n7,0.4,未检出\n6,0.5,0.2\n".encode("gbk"))
    with pytest.raises(ValueError, match="untick"):
        picker.chosen()
    for box in picker.columns.children[:0:-1]:
        box.value = False
        assert list(picker.chosen().table) == ["溶解氧", "氨氮"]


def test_verdicts_are_counted_in_a_table_with_limits_matched_despite_units():
    rows = [[0.1, 9], [0.1, 8], [0.5, 6], [0.1, 6]]
    X = pd.DataFrame(rows, columns=["氨氮（mg/L）", "溶解氧（mg/L）"])
    shown = fl.widgets.EvaluationExplorer.from_measurements(X, LIMITS).readout.value
    assert re.findall(r"<td.*?>(.*?)</td>", shown) == ["I", "II", "tie", "2", "1", "1"]


def test_the_editor_draws_few_rules_of_a_large_system():
    editor = fl.widgets.SystemEditor(pd_controller())
    editor.tabs.selected_index = TEST
    assert "strongest 4 of 49 rules" in editor.readout.value


@pytest.mark.parametrize(("name", "shown"), [("system", "系统"), ("tank", "tank")])
def test_the_editor_translates_only_the_default_name_and_renames_nothing(chinese, name, shown):
    editor = fl.widgets.SystemEditor(pd_controller().replace(name=name))
    editor.tabs.selected_index = SYSTEM
    assert editor.overview.name.value == shown
    assert editor.system.name == name
