import random

import ipywidgets as w
import numpy as np
import pytest

import fuzzylab as fl
from fuzzylab.inference.definition import METHODS
from fuzzylab.inference.fis import fis_text
from fuzzylab.sets.membership import SHAPES
from fuzzylab.widgets.tools.editor import views
from fuzzylab.widgets.tools.editor.gaps import find_gaps
from fuzzylab.widgets.tools.editor.panel import RULES, SAVE, SYSTEM, TERMS, TEST, VARIABLES
from fuzzylab.widgets.tools.editor.parameters import STEPS, parameters_of
from fuzzylab.widgets.tools.editor.templates import TEMPLATES, pd_controller, sugeno_fan, tipper
from tests.widgets.conftest import controls


def opened(system, tab, draws=False):
    editor = fl.widgets.SystemEditor(system)
    if not draws:  # drawing takes most of the time
        editor.picture.paint = lambda *args: None
    editor.tabs.selected_index = tab
    return editor


def built_by(code):
    names = {}
    exec(code, names)
    return names["system"]


@pytest.mark.parametrize("start", ["New Sugeno", *TEMPLATES])
def test_every_tab_shows_each_start_without_changing_it(start):
    editor = opened(None, SYSTEM, draws=True)
    editor.overview.starts[start].click()
    system = editor.system
    for tab in range(6):
        editor.tabs.selected_index = tab
        assert (editor.error.value, editor.warning.value) == ("", "")
    editor.save.button.click()
    assert fl.read_fis("system.fis") == built_by(editor.code) == editor.result == system
    editor.undo()
    assert editor.system == fl.FuzzySystem()
    assert not editor.save.message.value


def test_the_test_tab_follows_the_edits_and_keeps_its_inputs():
    editor = opened(tipper(), TEST, draws=True)
    for slider, value in zip(editor.firing.inputs.children, (2, 1), strict=True):
        slider.value = value
    assert "tip = 7.0169" in editor.readout.value
    editor.edit(lambda system: system.remove_rule(1))
    editor.view.value = "surface in 3D"
    assert f"tip = {tipper().remove_rule(1).evaluate([2, 1]):.5g}" in editor.readout.value


def test_each_method_can_be_chosen():
    editor = opened(tipper(), SYSTEM)
    for method, options in METHODS["mamdani"].items():
        for position, option in enumerate(options):
            editor.overview.methods[method].index = position
            assert getattr(editor.system, method) == option


def test_conversion_to_sugeno_uses_the_centroids():
    editor = opened(tipper().change_term("tip", "cheap", params=(0, 3, 9)), SYSTEM)
    editor.overview.convert.click()
    assert [term.params for term in editor.system["tip"].terms] == [(4,), (15,), (25,)]
    assert editor.system.rules == tipper().rules


def test_a_drag_is_one_step_and_pushed_corners_come_back():
    editor = opened(pd_controller(), TERMS, draws=True)
    editor.terms.term.label = "ZO"
    slider, frames = editor.terms.sliders[0], set()
    first = slider.value
    for steps in (10, 30, 10):
        slider.value = first + steps
        frames.add(bytes(editor.picture.value))
        shown = tuple(float(box.value) for box in editor.terms.boxes[:3])
        assert editor.system["e"]["ZO"].params == shown
        assert shown == ((0.5, 0.5, 1) if steps == 30 else (-0.5, 0, 1))
    assert len(frames) == 2
    dragged = editor.system
    editor.terms.sliders[3].value += 5
    assert editor.system["e"]["ZO"].params == (-0.25, 0.25, 1.25)
    editor.undo()
    editor.undo()
    assert editor.system == pd_controller()
    assert editor.undo_button.disabled
    editor.redo()
    assert editor.system == dragged


@pytest.mark.parametrize("ends", [(0, 10), (-3e-7, 1e-7), (1990, 2020), (0, 4e9)])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_slider_position_gives_a_valid_term(shape, ends):
    variable = fl.Variable("x", ends, ["a", "b", "c"], shape=shape)
    for term in variable.terms:
        for parameter in parameters_of(term, variable, fl.FuzzySystem(variable)):
            scale, value = parameter.scale, parameter.read(term)
            assert abs(scale.value(scale.position(value)) - value) <= 0.51 * scale.step
            for wanted in map(scale.value, (0, STEPS // 2, STEPS)):
                changed = fl.Term("t", shape, parameter.write(term, wanted))
                assert parameter.read(changed) == pytest.approx(wanted, abs=1e-6 * scale.step)


def test_typed_values_are_exact():
    editor = opened(sugeno_fan(), TERMS, draws=True)
    editor.terms.variable.label = "output: speed"
    editor.terms.term.label = "rising"
    editor.terms.boxes[1].value = "0.123456789012"
    assert editor.system["speed"]["rising"].params == (2, 0.123456789012, -10)
    editor.terms.boxes[0].value = "[1 −2 3e3]"
    assert editor.system["speed"]["rising"].params == (1, -2, 3000)
    editor.terms.shape.label = "constant"
    assert editor.system["speed"]["rising"].params == (3000,)


@pytest.mark.parametrize(
    ("tab", "control", "typed", "words"),
    [
        (VARIABLES, lambda e: e.variables.name, "food", "already in use"),
        (VARIABLES, lambda e: e.variables.name, " ", "cannot be empty"),
        (VARIABLES, lambda e: e.variables.range, "5 to 1", "not a range"),
        (VARIABLES, lambda e: e.variables.range, "0,5 10", "not a range"),
        (TERMS, lambda e: e.terms.boxes[0], "1,5", "decimal point"),
        (TERMS, lambda e: e.terms.boxes[0], "nan", "not a number"),
        (TERMS, lambda e: e.terms.boxes[1], "1e308", "too large"),
        (TERMS, lambda e: e.terms.boxes[0], "0", "sigma ≠ 0"),
        (RULES, lambda e: e.rules.list.weight, "2", "weight"),
        (RULES, lambda e: e.rules.list.terms[2], 0, "leaves out every output"),
    ],
)
def test_a_refused_edit_changes_nothing(tab, control, typed, words):
    editor = opened(tipper(), tab)
    editor.save.button.click()
    before = control(editor).value
    control(editor).value = typed
    assert words in editor.error.value
    assert (editor.system, control(editor).value) == (tipper(), before)
    assert editor.undo_button.disabled
    assert not editor.save.message.value


def test_refused_sentences_wait_while_the_missing_term_is_added():
    editor = opened(tipper(), RULES)
    editor.rules.view.value = "Sentences"
    sentences = editor.rules.sentences
    typed = sentences.text.value = "if food is not tasty or service is poor then tip is cheap (0.5)"
    assert editor.system == tipper()
    editor.tabs.selected_index = TERMS
    assert "not in use" in editor.warning.value
    editor.terms.variable.label = "input: food"
    editor.terms.add.click()
    editor.terms.name.value = "tasty"
    editor.tabs.selected_index = RULES
    assert sentences.text.value == typed
    sentences.apply.click()
    assert editor.system.rules == (fl.Rule((1, -3), (1,), 0.5, "or"),)
    assert not editor.warning.value
    for form in ("symbols", "numbers"):
        sentences.form.value = form
        sentences.text.value = sentences.text.value.replace("0.5", "0.25")
        assert editor.system.rules == (fl.Rule((1, -3), (1,), 0.25, "or"),)
        editor.undo()
    sentences.text.value = "nonsense"
    sentences.discard.click()
    assert sentences.text.value == "1 -3, 1 (0.5) : 2"


@pytest.mark.parametrize(
    ("names", "used"),
    [
        ("excellent good poor", ["poor", "good", "excellent"]),
        ("very bad, fair, fine", ["very bad", "fair", "fine"]),
        ("awful poor good excellent", ["poor", "good", "excellent"]),
        ("poor excellent", None),
        ("good fair excellent", None),
    ],
)
def test_rules_follow_evenly_spaced_terms(names, used):
    editor = opened(tipper(), VARIABLES)
    editor.variables.names.value = names
    editor.variables.space.click()
    service = editor.system["service"]
    if used is None:
        assert "not among the new names" in editor.error.value
        assert (editor.system, editor.variables.names.value) == (tipper(), names)
    else:
        assert [service[rule.antecedent[0] - 1].name for rule in editor.system.rules] == used
        centres = [term.params[1] for term in service.terms]
        assert centres == pytest.approx(np.linspace(0, 10, len(centres)))


def test_removing_a_term_reports_its_rules_and_the_gap():
    editor = opened(pd_controller(), TERMS, draws=True)
    assert "no rule fires" not in editor.readout.value
    editor.terms.term.label = "ZO"
    editor.terms.remove.click()
    assert "7 rules were removed" in editor.readout.value
    assert "such as e = 0," in editor.readout.value


@pytest.mark.parametrize("defuzzification", ["weighted_average", "weighted_sum"])
def test_a_gap_between_the_points_of_the_surface_is_found(defuzzification):
    terms = {"low": ("triangle", -1, 0, 0.3331), "high": ("triangle", 0.3332, 1, 2)}
    x, y = fl.Variable("x", (0, 1), terms), fl.Variable("y", (0, 1), {"one": 1})
    rules = ["if x is low then y is one", "if x is high then y is one"]
    system = fl.FuzzySystem(x, y, rules, defuzzification=defuzzification)
    with pytest.warns(UserWarning, match="[Nn]o rule"):
        assert find_gaps(system, 0).ravel() == pytest.approx([0.3331, 0.33315, 0.3332])
    assert "Red crosses" in opened(system, RULES, draws=True).readout.value


def test_a_cell_changes_only_its_own_conclusion():
    system = tipper().add_output(fl.Variable("smile", (0, 1), ["no", "yes"]))
    system = system.add_rules("if service is good and food is rancid then tip is not cheap (0.5)")
    editor = opened(system, RULES)
    editor.rules.view.value = "Table"
    table = editor.rules.table
    assert table.cells[2, 1].label == "not cheap (0.5)"
    assert "only in the list: <b>3</b>" in table.message.value
    table.cells[2, 1].label = "average"
    table.cells[3, 2].label = "generous"
    table.output.label = "smile"
    table.cells[2, 1].label = "yes"
    added = (fl.Rule((2, 1), (2, 2), 0.5), fl.Rule((3, 2), (3, 0)))
    assert editor.system.rules == system.rules[:3] + added
    table.output.label = "tip"
    table.cells[3, 2].label = table.cells[2, 1].label = "–"
    assert editor.system.rules[3:] == (fl.Rule((2, 1), (0, 2), 0.5),)


def test_the_list_adds_the_missing_combinations_and_negates_terms():
    editor = opened(pd_controller().remove_rule(9).remove_rule(3), RULES)
    rules = editor.rules.list
    rules.add_all.click()
    assert [rule.antecedent for rule in editor.system.rules[47:]] == [(1, 4), (2, 3)]
    rules.terms[1].label = "not PB"
    assert str(editor.system.rules[47]) == "if e is NB and de is not PB then u is NB"
    assert rules.terms[1].label == "not PB"


def test_repeated_and_marked_up_names_are_edited_by_position():
    terms = [fl.Term("<b>$a$", "triangle", (k - 1, k, k + 1)) for k in (0, 1)]
    x = fl.Variable("<img src=x>", (0, 1), terms)
    editor = opened(None, TERMS, draws=True)
    editor.load("twins.fis", fis_text(fl.FuzzySystem([x, x], x, [[1, 2, 1, 1, 1]])).encode())
    editor.terms.variable.index = editor.terms.term.index = 1
    editor.terms.name.value = "second"
    assert [v[1].name for v in editor.system.inputs] == ["<b>$a$", "second"]
    assert built_by(editor.code) == editor.system
    editor.rules.view.value = "Table"
    for tab in range(6):
        editor.tabs.selected_index = tab
        assert not editor.error.value
        shown = [each.value for each in controls(editor) if isinstance(each, w.HTML)]
        assert "<img" not in "".join(shown)


def test_faulty_files_and_large_systems_are_refused():
    editor = opened(tipper(), SAVE)
    editor.load("cut.fis", fis_text(pd_controller()).encode()[:300])
    assert "cut.fis" in editor.error.value
    large = tipper().replace(rules=tipper().rules * 667)
    editor.load("large.fis", fis_text(large).encode())
    assert "2,001 rules" in editor.error.value
    assert editor.system == tipper()
    with pytest.raises(ValueError, match="FuzzySystem is needed"):
        fl.widgets.SystemEditor("tipper.fis")


def use_at_random(editor, choose):
    """Work one control of the open tab, as a learner who has no plan."""
    page = editor.tabs.children[editor.tabs.selected_index]
    kinds = (w.Button, w.Dropdown, w.Select, w.ToggleButtons, w.IntSlider, w.Text)
    control = choose([each for each in controls(page) if isinstance(each, kinds)])
    if isinstance(control, w.Button):
        control.click()
    elif isinstance(control, w.IntSlider):
        control.value = choose(range(STEPS + 1))
    elif isinstance(control, w.Text):
        control.value = choose(["0.5", "-4", "1 to 3", "a b", "and", "", "[1 2 3]"])
    else:
        control.index = choose(range(len(control.options)))


@pytest.mark.parametrize("start", [fl.FuzzySystem, tipper, sugeno_fan])
def test_any_order_of_edits_can_be_repeated_and_undone(start):
    choose, editor = random.Random(0).choice, opened(start(), VARIABLES)
    for step in range(120):
        if step % 6 == 5:
            editor.tabs.selected_index = choose([VARIABLES, TERMS, RULES])
        use_at_random(editor, choose)
        assert "Python reported" not in editor.error.value
        assert built_by(editor.code) == editor.result == editor.system
    assert editor.system != start()
    while not editor.undo_button.disabled:
        editor.undo()
    assert editor.system == start()


def test_a_term_outside_the_range_is_not_named_above_another_term(monkeypatch):
    written = []
    monkeypatch.setattr(views, "write", lambda ax, places, names, *look: written.extend(names))
    x = fl.Variable("x", (0, 1), {"in": ("triangle", 0, 0.5, 1), "out": ("triangle", 2, 3, 4)})
    opened(fl.FuzzySystem([x], fl.Variable("y", (0, 1), {"zero": 0})), TERMS, draws=True)
    assert set(written) == {"in"}
