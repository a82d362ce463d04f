from playwright.sync_api import expect


def test_lambda_classifies_the_regions_and_the_meuse_sites(lab):
    notebook = lab.open("04").run_all()
    regions, sites = notebook.widgets.nth(0), notebook.widgets.nth(1)
    classes = regions.locator(".fuzzylab-classes")
    expect(classes).to_have_text("1: {x1} 2: {x2} 3: {x3} 4: {x4} 5: {x5}")
    picture = regions.locator("img").get_attribute("src")
    level = regions.get_by_role("slider").first
    for expected in ["1: {x1} 2: {x2, x4} 3: {x3} 4: {x5}", "1: {x1, x2, x4} 2: {x3} 3: {x5}"]:
        level.press("ArrowLeft")
        notebook.settle()
        expect(classes).to_have_text(expected)
    assert regions.locator("img").get_attribute("src") != picture

    regions.get_by_label("scaling").select_option("z_score")
    notebook.settle()
    assert "gives negative values" in notebook.errors()[0]

    expect(sites.locator(".fuzzylab-classes")).to_contain_text("154 in all")
    for _ in range(11):  # faster than the kernel answers: the slider must not be pulled back
        sites.get_by_role("slider").first.press("ArrowRight")
    notebook.settle()
    expect(sites.locator(".fuzzylab-readout")).to_contain_text("13 classes")
    expect(sites.locator(".fuzzylab-classes")).to_contain_text("26 in all")
