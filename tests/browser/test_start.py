"""JupyterLab as `fuzzylab start` sets it up, and the tool that photographs lessons in it."""

import pytest

from fuzzylab.course.workspace import prepare
from tools.look import look, parse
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
    lab.context.on("request", lambda request: requests.append(request.url))
    notebook = lab.open(lesson).run_all()
    assert notebook.page.locator(".jp-Dialog, .Toastify__toast").count() == 0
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
    page.get_by_role("heading", name="Live").click()  # until then, the slider has the keys
    assert [press("PageDown"), press("ArrowLeft")] == ["Crowded", "Live"]


def test_look_finds_each_planted_fault(lab, lesson, tmp_path):
    options = parse([str(lesson), str(tmp_path), "--pages", "--slides", "--controls"])
    formula, slide, control = look(lab, options)
    assert "frac" in formula
    assert "too tall" in slide and "Crowded" in slide
    assert "to End: too far" in control
    assert {"page-01.png", "slide-03.png", "sheet-01.png"} <= {p.name for p in tmp_path.iterdir()}
