import re

import numpy as np
import pandas as pd
import pytest

import fuzzylab as fl


@pytest.fixture
def explorer():
    return fl.widgets.LambdaExplorer(fl.data.pollution(), n_clusters=5)


def test_every_control(explorer, sweep):
    errors = sweep(explorer)
    assert set(errors) == {
        ("scaling", "z_score"),
        ("scaling", "mean_range"),
        ("the table holds", "matrix"),
    }
    del errors["the table holds", "matrix"]
    assert all("gives negative values" in message for message in errors.values())


@pytest.mark.parametrize("n", [2, 200])
def test_other_sizes_with_a_map(n):
    X = np.random.default_rng(0).random((n, 3))
    explorer = fl.widgets.LambdaExplorer(X, positions=X[:, :2])
    for count in (1, n):
        explorer.count.value = count
        assert len(explorer.classes) == count
        assert not explorer.error.value
        assert len(explorer.readout.value) < 2000


def test_the_sliders_land_on_exact_levels_and_keep_in_step(explorer):
    explorer.count.value = 4
    assert 0 <= explorer.model.levels_[1] - explorer.level.value < 1e-4
    explorer.level.index -= 1
    assert explorer.count.value == 3
    assert "{x1, x2, x4}" in explorer.readout.value
    explorer.similarity.value = "euclidean"
    assert explorer.count.value == 3


def test_a_typed_level_explains_the_rounding_trap(explorer):
    explorer.typed.value = "0.66"
    assert "5 classes" in explorer.readout.value
    assert "0.658929 rounds to 0.66" in explorer.readout.value
    explorer.typed.value = "<b>"
    assert "&lt;b&gt;" in explorer.error.value
    explorer.count.value = 2
    assert not explorer.error.value


def test_an_unexpected_failure_is_shown_in_the_widget(explorer, monkeypatch):
    monkeypatch.setattr(explorer.picture, "paint", lambda *_: 1 / 0)
    explorer.count.value = 2
    assert "ZeroDivisionError" in explorer.error.value


def test_names_stay_text_and_chinese_has_its_glyphs():
    table = pd.DataFrame([[1, 2], [2, 2], [5, 1]], ["<b>北京", r"$\x$", "上海"])
    explorer = fl.widgets.LambdaExplorer(table)
    assert "&lt;b&gt;北京" in explorer.readout.value
    assert not explorer.warning.value


def test_long_names_stay_distinct_and_do_not_squash_the_rows():
    names = [f"呼和浩特市新城区环境保护局第{k}号监测站" for k in range(12)]
    table = pd.DataFrame(np.random.default_rng(0).random((12, 3)), names)
    tree = fl.widgets.LambdaExplorer(table).picture.figure.axes[0]
    assert len({label.get_text() for label in tree.get_yticklabels()}) == 12
    assert tree.get_position().height > 0.7


def test_a_doubtful_comma_brings_up_the_list_that_settles_it(explorer):
    picker = explorer.picker
    picker.load("cities.csv", b'city,a,b\nA,1.5,"1,406"\nB,2.5,"2,100"\nC,2.2,600\n')
    assert explorer.error.value and picker.overrides in picker.children
    picker.overrides.lists["decimal"].value = "."
    assert picker.chosen().table["b"].tolist() == [1406, 2100, 600]


def test_too_many_objects_are_refused():
    with pytest.raises(ValueError, match="explorer is 2,000"):
        fl.widgets.LambdaExplorer(np.ones((2001, 2)))


def test_the_classes_are_saved(explorer):
    explorer.count.value = 3
    explorer.save.button.click()
    assert fl.read_table("classes.csv")["class"].tolist() == [1, 1, 2, 1, 3]


def test_every_level_shown_or_saved_gives_its_classes_when_typed():
    explorer = fl.widgets.LambdaExplorer(np.random.default_rng(1).random((9, 3)))
    for count in explorer.count.options:
        explorer.count.value = count
        classes, shown = explorer.classes, explorer.level.label
        assert f"λ = {shown} " in explorer.readout.value
        explorer.save.save()
        saved = pd.read_csv(explorer.save.path)
        assert saved["row"].tolist() == list(range(1, 10)) and saved["λ"][0] == float(shown)
        explorer.typed.value = shown
        assert explorer.classes == classes


def test_a_refused_table_leaves_no_result(explorer):
    explorer.save.save()
    explorer.picker.load("bad.csv", b"a,b\n1,2\n3,\n")
    assert explorer.error.value and not explorer.readout.value
    assert explorer.save.button.disabled and not explorer.save.message.value
    explorer.count.value = 2
    explorer.save.save()
    assert explorer.error.value and explorer.save.path is None
    explorer.picker.source.index = 0
    assert len(explorer.classes) == 2 and not explorer.save.button.disabled


def test_a_new_table_opens_at_its_own_best_cut():
    explorer = fl.widgets.LambdaExplorer(np.random.default_rng(0).random((20, 2)), n_clusters=13)
    explorer.picker.load("two.csv", b"a,b\n1,9\n1.1,9\n1,9.3\n9,1\n9.2,1\n9,1.1\n")
    assert explorer.classes == [[0, 1, 2], [3, 4, 5]]
    assert "{1, 2, 3}" in explorer.readout.value


def test_positions_are_matched_by_label():
    X = fl.data.pollution()
    where = pd.DataFrame(np.arange(10.0).reshape(5, 2) ** 2, X.index)
    turned = where.rename(index=str.upper).iloc[::-1]
    one, other = (fl.widgets.LambdaExplorer(X, positions=each) for each in (where, turned))
    assert bytes(one.picture.value) == bytes(other.picture.value)
    with pytest.raises(ValueError, match="only in positions: 'z'"):
        fl.widgets.LambdaExplorer(X, positions=where.rename(index={"x1": "z"}))


def test_a_saved_notebook_gets_a_picture(explorer):
    bundle, _ = explorer._repr_mimebundle_()
    assert bundle["image/png"].startswith(b"\x89PNG")


def test_objects_in_columns_and_a_ready_matrix_give_the_same_classes():
    X = fl.data.pollution()
    R = fl.similarity(fl.scale(X, "max"))
    expected = [["x1", "x2", "x4"], ["x3"], ["x5"]]
    explorer = fl.widgets.LambdaExplorer(X.T, objects="columns", n_clusters=3)
    assert explorer.classes == expected
    assert fl.widgets.LambdaExplorer(R, similarity="precomputed", n_clusters=3).classes == expected
    for header_only in (False, True):
        explorer.objects.value = "rows"
        explorer.picker.load("R.csv", R.to_csv(index=not header_only).encode())
        assert "looks like a similarity matrix" in explorer.warning.value
        explorer.objects.value, explorer.count.value = "matrix", 3
        assert explorer.classes == expected and not explorer.warning.value


def test_a_function_of_two_rows_and_normal_closeness():
    X = np.array([[1, 0, 0, 1], [1, 0, 1, 1], [0, 3, 3, 3]])
    explorer = fl.widgets.LambdaExplorer(X, "none", lambda a, b: np.mean(a == b))
    assert explorer.model.levels_.tolist() == [1, 0.75, 0]
    explorer.similarity.value = "normal_closeness"
    assert np.allclose(explorer.model.similarity_, fl.similarity(X, "normal_closeness"))


@pytest.mark.parametrize("n", [31, 90])
def test_every_member_is_on_screen_with_its_saved_class_number(n):
    X = pd.DataFrame(np.random.default_rng(0).random((n, 3)), [f"省{k}" for k in range(n)])
    explorer = fl.widgets.LambdaExplorer(X, n_clusters=9)
    explorer.all_classes.value = True
    sets = re.findall(
        r"<b>(\d+):</b>&nbsp;{(.*?)}", explorer.members.value or explorer.readout.value
    )
    shown = {name: int(number) for number, members in sets for name in members.split(", ")}
    explorer.save.save()
    assert shown == fl.read_table(explorer.save.path)["class"].to_dict()


def test_the_cut_is_kept_after_trying_another_form_of_table():
    explorer = fl.widgets.LambdaExplorer(fl.data.pollution(), n_clusters=3)
    for objects in ["columns", "matrix", "rows"]:
        explorer.objects.value = objects
    assert str(explorer.classes) == "{x1, x2, x4} {x3} {x5}"
