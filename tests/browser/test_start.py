"""JupyterLab as `fuzzylab start` sets it up, and the tool that photographs lessons in it."""

import pytest

from fuzzylab.course.workspace import prepare
from tests.browser.lab import CONNECT
from tools.look import look, parse, slides
from tools.refresh import refresh

LESSON = r"""
# %% [markdown] slideshow={"slide_type": "slide"}
# # Title
# Sound: $a \wedge b$. Broken: $\frac{1}$.

# %% [markdown] slideshow={"slide_type": "notes"}
# Long prose.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Live

# %% tags=["hide-input"]
import ipywidgets as w
slider, error = w.IntSlider(3), w.HTML().add_class("fuzzylab-error")
slider.observe(lambda c: setattr(error, "value", "too far" if c.new == 100 else ""), "value")
w.VBox([slider, error])

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Crowded

# %%
print("line\n" * 30)
"""


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    (folder / "lesson.py").write_text(LESSON.lstrip(), encoding="utf-8")
    refresh(folder / "01_lesson.ipynb", folder / "lesson.py")
    return folder / "01_lesson.ipynb"


def test_a_lesson_runs_offline_and_undisturbed_and_still_counts_as_untouched(
    lab, lesson, tmp_path, monkeypatch
):
    requests = []

    def record(request):
        requests.append(request.url)

    lab.context.on("request", record)
    notebook = lab.open(lesson, fresh=True).run_all()
    assert notebook.page.locator(".jp-Dialog, .Toastify__toast").count() == 0
    lab.context.remove_listener("request", record)
    assert requests
    assert [url for url in requests if not url.startswith((lab.url, "data:", "blob:"))] == []

    notebook.command("docmanager:save")
    saved = (lab.folder / notebook.page.evaluate("panel.context.path")).read_bytes()
    assert saved != lesson.read_bytes()
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    (tmp_path / lesson.name).write_bytes(saved)
    assert prepare(tmp_path, source=lesson.parent) == [f"Updated {lesson.name}."]


def test_one_key_press_is_one_slide_and_widgets_stay_live(lab, lesson):
    notebook = lab.open(lesson, size=(1280, 720)).run_all()
    page = notebook.page
    page.get_by_role("heading", name="Title").click()
    page.locator("[data-command='deck:toggle']").click()
    notebook.settle(1.5)

    def press(key):
        page.keyboard.press(key)
        notebook.settle()
        return page.locator(".jp-deck-mod-onscreen :is(h1, h2)").text_content().rstrip("¶")

    prose = page.locator(".jp-deck-mod-onscreen .jp-MarkdownOutput p")
    assert prose.evaluate("p => parseFloat(getComputedStyle(p).fontSize)") >= 24
    keys = ["Space", "ArrowRight", "ArrowLeft", "PageUp", "PageDown"]
    assert [press(key) for key in keys] == ["Live", "Crowded", "Live", "Title", "Live"]
    assert not page.locator(".jp-CodeCell.jp-deck-mod-onscreen .jp-InputArea").is_visible()

    track = page.locator(".noUi-target").bounding_box()
    page.locator(".noUi-handle").hover()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] / 2, track["y"], steps=3)
    page.mouse.up()
    notebook.settle()
    assert int(page.locator(".widget-readout").inner_text()) == pytest.approx(50, abs=2)
    assert press("End") == "Live"
    assert notebook.errors() == ["too far"]
    cells = page.evaluate("panel.model.toJSON().cells.map(cell => cell.source)")
    assert press("b") == "Live"
    # The slider still has the focus, and must not take the clicker's keys.
    assert [press("PageUp"), press("PageDown"), press("PageDown")] == ["Title", "Live", "Crowded"]
    assert press("ArrowLeft") == "Live"
    assert page.locator(".widget-readout").inner_text() == "100"

    page.get_by_role("heading", name="Live").click()
    for key in [
        "b",
        "a",
        "x",
        "d",
        "d",
        "y",
        "1",
        "Enter",
        "z",
        "Shift+M",
        "Control+Shift+ArrowUp",
    ]:
        page.keyboard.press(key)
    assert press("q") == "Live"
    assert page.evaluate("panel.model.toJSON().cells.map(cell => cell.source)") == cells
    page.keyboard.press("Escape")
    page.locator("body:not([data-jp-deck-mode])").wait_for(state="attached")


def test_a_deck_that_was_left_on_is_closed_at_the_next_start(lab, lesson):
    notebook = lab.open(lesson, fresh=True)
    notebook.command("deck:start")
    notebook.settle(1.5)
    page, plugin = notebook.page, "'@deathbeds/jupyterlab-deck:plugin'"
    remembered = f"async () => (await jupyterapp.serviceManager.settings.fetch({plugin})).settings"
    assert page.evaluate(remembered)["active"]
    with page.expect_response(
        lambda r: "jupyterlab-deck" in r.url and "false" in (r.request.post_data or "")
    ):
        page.reload()
    page.wait_for_function(CONNECT, arg=page.url.split("/")[-1].split("?")[0], polling=100)
    notebook.settle(1.5)
    assert not page.evaluate(remembered)["active"]
    assert page.locator(".jp-Deck, body[data-jp-deck-mode]").count() == 0
    assert page.get_by_role("menuitem", name="Run").is_visible()


def test_the_pollution_slides_fit_and_can_be_read_on_any_screen(lab, tmp_path):
    notebook = lab.open("04").run_all()
    for width, height in [(1280, 720), (1920, 1080)]:
        notebook.page.set_viewport_size({"width": width, "height": height})
        assert list(slides(notebook, tmp_path)) == []


def test_look_finds_each_planted_fault(lab, lesson, tmp_path):
    options = parse([str(lesson), str(tmp_path), "--pages", "--slides", "--controls"])
    formula, slide, control = look(lab, options)
    assert "frac" in formula
    assert "too tall" in slide and "Crowded" in slide
    assert "to End: too far" in control
    assert {"page-01.png", "slide-03.png", "sheet-01.png"} <= {p.name for p in tmp_path.iterdir()}
