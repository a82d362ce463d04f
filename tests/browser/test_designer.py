import re

from playwright.sync_api import expect

import fuzzylab as fl

WAIT = 60_000


def test_example_6_5_and_a_long_run_that_is_watched_and_stopped(lab):
    notebook = lab.open(["import fuzzylab as fl\nfl.widgets.Designer()"]).run_all()
    designer = notebook.widgets.first
    readout = designer.locator(".fuzzylab-readout")

    def go(tab):
        designer.locator(".lm-TabBar-tab", has_text=tab).click()

    def type_in(label, value):
        designer.get_by_label(label).fill(value)
        designer.get_by_label(label).press("Enter")

    def shows(words):
        expect(readout).to_contain_text(words, timeout=WAIT)

    shows("26 training, 25 checking rows")
    go("Generate")
    type_in("terms of x", "5")
    designer.get_by_role("button", name="Generate").click()
    shows("5 rules and 25 parameters")
    go("Train")
    designer.get_by_label("units").select_option("raw, as in MATLAB")
    designer.get_by_role("button", name="Train").click()
    shows("Finished at epoch 40 of 40")
    go("Test")
    shows("RMSE 0.0109")
    designer.get_by_label("test against").select_option("training")
    shows("RMSE 0.0100")
    go("Save")
    designer.get_by_role("button", name="Save the model").click()
    with notebook.page.expect_download() as download:
        designer.get_by_role("link", name="Download").click()
    repeated = {}
    exec(designer.locator(".fuzzylab-code").inner_text(), repeated)
    saved, X = fl.read_fis(download.value.path()), repeated["X"].to_numpy()
    assert abs(saved.evaluate(X) - repeated["model"].predict(X)).max() < 1e-6

    go("Load")
    designer.get_by_label("data", exact=True).select_option("Mackey–Glass")
    go("Generate")
    for name in ("x(t-18)", "x(t-12)", "x(t-6)"):
        type_in(f"terms of {name}", "3")
    designer.get_by_role("button", name="Generate").click()
    shows("54 rules")
    go("Train")
    type_in("epochs", "10000")
    designer.get_by_role("button", name="Train").click()
    shows("Training: epoch")
    picture = designer.locator("img")
    expect(picture).not_to_have_attribute("src", picture.get_attribute("src"), timeout=WAIT)
    designer.get_by_role("button", name="Stop").click()
    shows(re.compile(r"Finished at epoch [\d,]{1,5} of 10,000"))
    assert not notebook.errors()
