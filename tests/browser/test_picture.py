"""What the browser shows of an explorer's frame."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.lab import CONNECT

EXPLORER = """import fuzzylab as fl
explorer = fl.widgets.LambdaExplorer(fl.data.pollution())
explorer.picture.observe(lambda change: open("frame.png", "wb").write(change.new), "value")
explorer"""
DECODED = """async image => {
    await image.decode();
    const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
    canvas.getContext('2d').drawImage(image, 0, 0);
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
}"""


def test_the_page_shows_the_last_frame_after_a_drag_and_after_a_reload(lab):
    notebook = lab.open([EXPLORER], fresh=True).run_all()
    page = notebook.page

    def shown():
        png = bytes(notebook.widgets.locator("img").evaluate(DECODED))
        return Image.open(io.BytesIO(png)).convert("RGB").tobytes()

    first = shown()
    page.locator(".noUi-handle").first.hover()
    page.mouse.down()
    page.mouse.move(0, 300, steps=8)
    page.mouse.up()
    notebook.settle()
    with Image.open(lab.folder / "frame.png") as frame:
        last = frame.tobytes()
    assert [shown() == first, shown() == last] == [False, True]

    name = page.evaluate("panel.context.path")
    notebook.command("docmanager:save")
    page.reload()
    page.wait_for_function(CONNECT, arg=name, polling=100)
    assert [shown() == first, shown() == last] == [False, True]
    still = page.locator(".fuzzylab-still img")
    expect(still).to_be_hidden()

    # Without its kernel, the widget gives way to its first picture, until the cell is run again.
    page.evaluate("panel.sessionContext.shutdown()")
    reopened = lab.open(lab.folder / name)
    still = reopened.page.locator(".fuzzylab-still img")
    expect(still).to_be_visible()
    assert Image.open(io.BytesIO(bytes(still.evaluate(DECODED)))).convert("RGB").tobytes() == first
    error = reopened.page.get_by_text("model not found")
    error.wait_for(state="attached")
    expect(error).to_be_hidden()
    reopened.run_all()
    expect(reopened.widgets.get_by_role("slider").first).to_be_visible()
    expect(still).to_be_hidden()
