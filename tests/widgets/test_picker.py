import base64
import datetime
import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

import fuzzylab as fl
from fuzzylab.widgets.parts.folder import COPIES, keep_copy
from fuzzylab.widgets.parts.saving import SaveButton
from fuzzylab.widgets.parts.table_options import preview
from fuzzylab.widgets.parts.table_picker import TablePicker
from fuzzylab.widgets.parts.table_sources import Sample, given_sample

SOIL = b"id,site,lead,zinc,<b>note\n1,A,5,<0.01,fine\n2,B,7,3,odd\n3,C,8,4,wet\n"


@pytest.fixture
def picker():
    return TablePicker(lambda: None)


def upload(picker, name, content):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    picker.upload.button.value = (file | {"last_modified": datetime.datetime.now(datetime.UTC)},)


def tick(picker, name, value):
    next(box for box in picker.columns.children if box.description == name).value = value


def assert_repeats(picker):
    chosen = picker.chosen()
    pd.testing.assert_frame_equal(eval(chosen.code(), {"fl": fl}), chosen.table, check_exact=True)


def test_each_action_is_reported_once():
    seen = []
    samples = {
        "regions": given_sample(fl.data.pollution()),
        "cars": Sample(fl.data.auto_mpg, "fl.data.auto_mpg()"),
    }
    picker = TablePicker(lambda: seen.append(picker.chosen().table), samples, output=True)
    assert not seen and len(picker.children) == 1
    picker.source.value = "cars"
    picker.output.value = "weight"
    tick(picker, "origin", False)
    assert len(seen) == 3 and list(seen[-1])[-3:] == ["year", "mpg", "weight"]
    assert_repeats(picker)
    assert not COPIES.exists()


def test_a_bad_cell_blocks_only_while_its_column_is_ticked(picker):
    upload(picker, "it's 土.csv", SOIL)
    with pytest.raises(ValueError, match=r"Row 2.*<0.01.*untick") as refusal:
        picker.chosen()
    assert "columns=" not in str(refusal.value)
    assert "<b>" not in picker.account.value + picker.preview.value
    tick(picker, "zinc", False)
    assert picker.chosen().table.to_dict() == {"lead": {"A": 5, "B": 7, "C": 8}}
    assert_repeats(picker)
    tick(picker, "lead", False)
    assert "Tick at least one" in str(picker.choice)


@pytest.mark.parametrize(
    "text",
    [
        "序号,地区,a,b\n1,北京,1,5\n2,上海,2,7\n3,天津,4,8\n",
        "No.,a,b\n101,1,5\n104,2,7\n107,4,8\n",
        "depth,a,b\n1,1,5\n2,2,7\n3,4,8\n4,1,1\n",
        "site,a,b\nA,1,5%\nB,2,7%\nC,4,8%\nTotal,7,20%\n",
    ],
)
def test_an_upload_gives_what_read_table_gives(picker, text):
    upload(picker, "a.csv", text.encode())
    pd.testing.assert_frame_equal(picker.chosen().table, fl.read_table(text.encode()))


def test_the_python_repeats_a_given_table_that_looks_like_a_report():
    columns = {"year": [2001.0, 2002, 2004], "=a": [0.1, 0.2, 0.1 + 0.2]}
    table = pd.DataFrame(columns, pd.Index(["A", "NA", "Total"], name="site"))
    assert_repeats(TablePicker(lambda: None, {"mine": given_sample(table)}))


def test_a_copy_is_written_once_and_replaces_nothing():
    paths = [keep_copy("../a.csv", content) for content in (b"1", b"2", b"1")]
    assert paths == [COPIES / "a.csv", COPIES / "a-2.csv", COPIES / "a.csv"]
    assert [path.read_bytes() for path in paths] == [b"1", b"2", b"1"]


def test_the_user_is_told_if_no_copy_can_be_saved(picker):
    COPIES.write_text("a file in the way")
    upload(picker, "a.csv", b"a,b\n1,2\n")
    with pytest.warns(UserWarning, match="cannot be saved"):
        assert picker.chosen().code() == "fl.read_table('a.csv')"


def test_ticks_and_output_are_kept_when_an_option_changes():
    picker = TablePicker(lambda: None, output=True)
    upload(picker, "a.csv", b"a,site,b,c,d\n1,A,2,3,4\n5,B,6,7,8\n")
    tick(picker, "b", False)
    picker.output.value = "c"
    picker.overrides.lists["names"].value = "site"
    assert picker.chosen().table.loc["B"].to_dict() == {"a": 5, "d": 8, "c": 7}
    assert picker.output.value == "c"


def test_overrides_settle_doubt_and_end_with_the_file(picker):
    upload(picker, "a.csv", b"a;b\n1.234;2\n")
    assert "'decimal mark'" in str(picker.choice) and picker.overrides in picker.children
    picker.overrides.lists["decimal"].value = ","
    assert picker.chosen().table["a"][0] == 1234
    assert_repeats(picker)
    upload(picker, "a.csv", b"a;b\n1.5;2\n")
    assert picker.chosen().table["a"][0] == 1.5


def test_every_override_can_be_set_and_taken_back(picker):
    upload(picker, "a.csv", b"n,a,b\nA,1.5,2\nB,3,4\n")
    first = picker.chosen().table
    for each in picker.overrides.children:
        for index in (1, len(each.options) - 1, 0):
            each.index = index
            assert isinstance(picker.choice, ValueError) or len(picker.chosen().table)
        assert picker.chosen().table.equals(first)


def test_choosing_a_matrix(picker):
    file = io.BytesIO()
    savemat(file, {"train": np.eye(2), "check": np.eye(3)})
    upload(picker, "data.mat", file.getvalue())
    assert "several matrices" in str(picker.choice) and picker.overrides in picker.children
    picker.overrides.lists["sheet"].value = "check"
    assert picker.chosen().table.shape == (3, 3)


def test_a_wide_file_named_in_the_box_gets_one_list(picker):
    np.savetxt("wide.txt", np.full((3, 500), 0.5))
    picker.path.value = "absent.txt"
    assert "absent.txt" in str(picker.choice)
    picker.path.value = "wide.txt"
    assert picker.chosen().table.shape == (3, 500) and len(picker.columns.children) == 2
    picker.columns.children[0].index = (0, 499)
    assert list(picker.chosen().table) == ["column 1", "column 500"]


def save_button(write):
    return SaveButton(fl.widgets.LambdaExplorer(fl.data.pollution()), "Save", "a.csv", write)


def test_saving_never_overwrites(folder):
    Path("a.csv").write_text("mine")
    save = save_button(lambda _, path: path.write_text("new"))
    save.button.click()
    save.button.click()
    saved = {path.name: path.read_text() for path in folder.iterdir()}
    assert saved == {"a.csv": "mine", "a-2.csv": "new", "a-3.csv": "new"}
    assert "a-3.csv" in save.message.value
    assert base64.b64encode(b"new").decode() in save.message.value


def test_a_failed_save_says_why_and_leaves_nothing(folder):
    def fail(_, path):
        path.write_text("half")
        raise ValueError("no <classes>")

    save = save_button(fail)
    save.button.click()
    assert "no &lt;classes&gt;" in save.error.value and not list(folder.iterdir())


def test_the_width_of_a_tick_box_is_not_translated(picker, monkeypatch):
    monkeypatch.setenv("FUZZYLAB_LANGUAGE", "zh")
    upload(picker, "soil.csv", SOIL)
    assert {box.layout.width for box in picker.columns.children} == {"auto"}


def test_a_preview_says_when_it_leaves_rows_out():
    assert "only the start" not in preview(pd.DataFrame({"a": range(5)}))
    assert "has 6 × 1 cells" in preview(pd.DataFrame({"a": range(6)}))
