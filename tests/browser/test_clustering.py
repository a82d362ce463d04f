from playwright.sync_api import expect

FINDER = "import fuzzylab as fl\nfl.widgets.ClusterFinder()"


def test_the_cluster_count_changes_the_picture(lab):
    notebook = lab.open("11").run_all()
    explorer = notebook.widgets.first
    readout, image = explorer.locator(".fuzzylab-readout"), explorer.locator("img")
    expect(readout).to_contain_text("3 clusters")
    three = image.screenshot()
    explorer.get_by_role("slider").first.press("ArrowRight")
    notebook.settle()
    expect(readout).to_contain_text("4 clusters")
    assert image.screenshot() != three
    explorer.get_by_role("slider").first.press("ArrowLeft")
    notebook.settle()
    assert image.screenshot() == three
    assert not notebook.errors()


def test_the_finder_clusters_an_upload_and_saves_its_centres(lab, tmp_path):
    (tmp_path / "street.csv").write_bytes(b"position\n0\n1\n2\n8\n10\n")
    notebook = lab.open([FINDER]).run_all()
    page, finder = notebook.page, notebook.widgets.first
    with page.expect_file_chooser() as chooser:
        finder.locator(".widget-upload").click()
    chooser.value.set_files(tmp_path / "street.csv")
    expect(finder.locator("pre")).to_contain_text("fl.read_table('street.csv')")
    finder.get_by_label("method").select_option("subtractive")
    expect(finder.locator(".fuzzylab-readout")).to_contain_text("2 clusters, of 3, 2 rows")
    finder.get_by_role("button", name="Save centres").click()
    with page.expect_download() as download:
        finder.get_by_role("link", name="Download").click()
    saved = download.value.path().read_text(encoding="utf-8-sig")
    assert saved.split() == ['"cluster","position"', '"0",1.0', '"1",10.0']
