"""An explorer's picture, text, saved file and Python agree, whatever was done before."""

import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser.files import download, run_shown, upload

EXPLORERS = """import fuzzylab as fl
display(fl.widgets.LambdaExplorer(fl.data.pollution(), n_clusters=3))
display(fl.widgets.LambdaExplorer(fl.data.meuse()[["lead", "zinc"]], n_clusters=13))"""
TWO_GROUPS = "a,b\n1,9\n1.1,9\n1,9.3\n9,1\n9.2,1\n9,1.1\n"
STATION = "Environmental monitoring station of the northern district number"
WATCH_CONNECTION = """() => {
    window.reconnected = false;
    panel.sessionContext.connectionStatusChanged.connect((_, status) => {
        window.reconnected = status === 'connected';
    });
}"""


def test_the_lambda_explorer_through_cuts_uploads_and_refusals(lab, tmp_path):
    notebook = lab.open([EXPLORERS]).run_all()
    regions, explorer = notebook.widgets.nth(0), notebook.widgets.nth(1)

    shown = re.search(r"λ = (\S+)", regions.locator(".fuzzylab-readout").inner_text())[1]
    assert pd.read_csv(download(regions, "Save classes"))["λ"][0] == float(shown)
    regions.get_by_role("slider").first.press("ArrowRight")
    expect(regions.locator(".fuzzylab-readout")).to_contain_text("4 classes")
    expect(regions).not_to_contain_text("Saved")
    regions.get_by_label("or type λ").fill(shown)
    regions.get_by_label("or type λ").press("Enter")
    expect(regions.locator(".fuzzylab-readout")).to_contain_text("3 classes")

    classes, save = explorer.locator(".fuzzylab-classes"), explorer.get_by_text("Save classes")
    upload(explorer, tmp_path / "small.csv", TWO_GROUPS)
    expect(classes).to_have_text("1: {1, 2, 3} 2: {4, 5, 6}")
    notebook.settle()  # the browser must not move the sliders when their range shrinks
    saved = pd.read_csv(download(explorer, "Save classes"))
    assert saved["row"].tolist() == [1, 2, 3, 4, 5, 6]
    assert saved["class"].tolist() == [1, 1, 1, 2, 2, 2]

    # The Upload button is at the bottom of the window, so the error appears below the edge.
    explorer.locator(".widget-upload").evaluate("button => button.scrollIntoView(false)")
    bad = "土壤调查\r\n地区;<b>铅;锌\r\n北京;1,5;<0,01\r\n上海;2;3\r\n天津;2;4\r\n"
    upload(explorer, tmp_path / "土壤.csv", bad.encode("gbk"))
    expect(explorer.get_by_role("alert")).to_contain_text("<0,01")
    expect(explorer.get_by_role("alert")).to_be_in_viewport(ratio=0.9)
    expect(explorer.locator(".fuzzylab-marker")).to_have_css("outline-style", "none")
    expect(explorer.locator(".widget-upload")).to_have_js_property("innerText", "Upload\n (0)")
    expect(save).to_be_disabled()
    expect(explorer).not_to_contain_text("Saved")
    expect(explorer.locator("img")).to_be_hidden()
    assert explorer.get_by_role("checkbox", name="<b>铅").is_checked()
    explorer.get_by_role("checkbox", name="锌").uncheck()
    expect(classes).to_contain_text("{上海, 天津}")

    for name in ("big.csv", "again.csv"):
        # The server drops the connection. A test could choose the next file before it is back.
        notebook.page.evaluate(WATCH_CONNECTION)
        upload(explorer, tmp_path / name, b"1,2\n" * 3_000_000)
        notebook.page.wait_for_function("reconnected", polling=100)
        expect(explorer.get_by_role("alert")).to_contain_text(f"{name} has 12.0 MB", timeout=60_000)
    expect(save).to_be_disabled()

    rows = "".join(f"{k * k},{k},{9 - k},{STATION} {k}\n" for k in (1, 2, 5))
    upload(explorer, tmp_path / "stations.csv", f"a,b,c,station\n{rows}")
    explorer.get_by_role("checkbox", name="b", exact=True).uncheck()
    explorer.get_by_label("row names").select_option("station")
    expect(classes).to_contain_text(re.compile("Environ.*1.*Environ.*2.*Environ.*5"))
    expect(explorer.get_by_role("checkbox", name="b", exact=True)).not_to_be_checked()
    assert not notebook.errors()


def test_the_finders_python_repeats_an_upload_whatever_files_are_present(lab, tmp_path):
    notebook = lab.open(["import fuzzylab as fl\nfl.widgets.ClusterFinder()"]).run_all()
    finder = notebook.widgets.first
    finder.get_by_label("method").select_option("subtractive")
    for positions, sizes in [([0, 1, 2, 8, 10], "3, 2"), ([0, 1, 2, 3, 20, 21], "4, 2")]:
        upload(finder, tmp_path / "street.csv", "\n".join(map(str, ["position", *positions])))
        expect(finder.locator(".fuzzylab-readout")).to_contain_text(f"2 clusters, of {sizes} rows")
        expect(finder).not_to_contain_text("Saved")
        saved = pd.read_csv(download(finder, "Save memberships"), index_col="row")
        assert list(saved) == ["cluster 1", "cluster 2"] and saved.index[0] == 1
        np.testing.assert_allclose(run_shown(finder, lab.folder)["memberships"], saved)
        (lab.folder / "street.csv").write_text("position\n5\n6\n")  # older than the next upload
