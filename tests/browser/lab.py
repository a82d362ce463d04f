"""Real JupyterLab, started by `fuzzylab start` in a temporary folder and driven through Chromium.

with Lab() as lab:
    notebook = lab.open(["import ipywidgets", "ipywidgets.IntSlider()"]).run_all()
    notebook.page.get_by_role("slider").press("End")
    notebook.settle()
"""

import contextlib
import itertools
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import quote

import nbformat
from nbformat.sign import NotebookNotary
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE = 90  # seconds: only a failure waits this long
LAPTOP = (1366, 768)

# Once the kernel is up, note each request to it until the kernel has finished with that request.
CONNECT = """name => {
    const panel = window.jupyterapp?.shell.currentWidget;
    const kernel = panel?.sessionContext?.session?.kernel;
    if (panel?.context?.path !== name || !panel.context.isReady) return false;
    if (kernel?.connectionStatus !== 'connected') return false;
    if (kernel.status === 'unknown') kernel.requestKernelInfo();  // its first report can be missed
    if (kernel.status !== 'idle') return false;
    Object.assign(window, {panel, pending: new Set(), lastMessage: performance.now()});
    kernel.anyMessage.connect((_, {msg, direction}) => {
        window.lastMessage = performance.now();
        if (direction === 'send' && ['execute_request', 'comm_msg'].includes(msg.header.msg_type))
            pending.add(msg.header.msg_id);
        if (msg.content.execution_state === 'idle') pending.delete(msg.parent_header.msg_id);
    });
    return true;
}"""
OPEN = "async path => { await jupyterapp.commands.execute('docmanager:open', {path}) }"
# What makes a page unfit for the next test.
DISTURBED = ".jp-Dialog, body[data-jp-deck-mode], body[data-jp-theme-light=false]"
SETTLED = """quiet => !pending.size && performance.now() - lastMessage > quiet
    && ![...panel.node.querySelectorAll('.jp-OutputArea-output')]
        .some(output => output.textContent === 'Loading widget...')"""


@contextlib.contextmanager
def serve(home, command=(sys.executable, "-m", "fuzzylab.cli"), arguments=(), **environment):
    """Run `fuzzylab start` on home/course, apart from the user's settings. Yield (url, token)."""
    places = {"JUPYTER_CONFIG_DIR": "config", "JUPYTER_DATA_DIR": "data", "IPYTHONDIR": "ipython"}
    places["JUPYTER_RUNTIME_DIR"] = "runtime"
    env = os.environ | {name: str(home / place) for name, place in places.items()} | environment
    options = ["--no-browser", "--port", "0", "--expose-app-in-browser", *arguments]
    with (home / "server.log").open("wb") as log:
        server = subprocess.Popen(
            [*command, "start", home / "course", *options],
            env=env,
            cwd=home,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not (info := _server_info(home / "runtime")):
            if server.poll() is not None or time.monotonic() > deadline:
                said = (home / "server.log").read_text(encoding="utf-8", errors="replace")
                raise RuntimeError(f"JupyterLab did not start:\n{said}")
            time.sleep(0.1)
        yield info["url"], info["token"]
    finally:
        server.terminate()  # the server then stops its kernels
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()


def _server_info(runtime):
    # The file may be unwritten or half written, and appears before the server listens.
    with contextlib.suppress(StopIteration, ValueError, OSError):
        info = json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())
        socket.create_connection(("localhost", info["port"])).close()
        return info


def notebook_of(cells):
    """A notebook of these cells. A string is a cell of code."""
    cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
    kernel = {"name": "python3", "display_name": "Python 3"}
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


class Lab:
    """One server and one browser. `folder` is the learner's working folder.

    While it is open, Playwright keeps an event loop running in this thread.
    """

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            self.home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fuzzylab-")))
            self.folder = self.home / "course"
            self.url, self.token = stack.enter_context(serve(self.home))
            browser = stack.enter_context(sync_playwright()).chromium.launch(
                executable_path=CHROMIUM, args=["--disable-gpu"], timeout=PATIENCE * 1000
            )
            stack.callback(browser.close)
            self.context = browser.new_context()  # shared, so that JupyterLab's code is cached
            self.context.set_default_timeout(PATIENCE * 1000)
            self.notebooks = []
            self._spare_page = None  # loading JupyterLab takes longer than most tests
            self._serial = itertools.count()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def open(self, what, *, dark=False, size=LAPTOP, fresh=False):
        """Open a lesson by number ("04"), a notebook by Path, or a list of code or cells.

        With `fresh`, JupyterLab is loaded anew, at the notebook's own address.
        """
        serial = next(self._serial)
        if isinstance(what, str):
            (what,) = self.folder.glob(f"{what}*.ipynb")
        if isinstance(what, Path):
            notebook = nbformat.read(what, as_version=4)
        else:
            notebook = notebook_of(what)
        # Always a copy, so that no test sees what another has saved.
        name = f"notebook-{serial}.ipynb"
        nbformat.write(notebook, self.folder / name)
        (self.home / "data").mkdir(exist_ok=True)
        with NotebookNotary(data_dir=str(self.home / "data")) as notary:
            notary.sign(notebook)
        viewport = {"width": size[0], "height": size[1]}
        if self._spare_page and not (fresh or dark):
            page, self._spare_page = self._spare_page, None
            page.set_viewport_size(viewport)
            page.evaluate(OPEN, name)
        else:
            theme = "JupyterLab Dark" if dark else "JupyterLab Light"
            self._set("@jupyterlab/apputils-extension:themes", theme=theme)
            self._set("@deathbeds/jupyterlab-deck:plugin", active=False)
            page = self.context.new_page()
            page.set_viewport_size(viewport)
            page.goto(f"{self.url}lab/workspaces/w{serial}/tree/{quote(name)}?token={self.token}")
        page.wait_for_function(CONNECT, arg=name, polling=100)
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.notebooks.append(Notebook(page))
        return self.notebooks[-1]

    def close_notebooks(self):
        while self.notebooks:
            page = self.notebooks.pop().page
            if page.is_closed():
                continue
            page.evaluate("async () => { await panel.sessionContext.shutdown(); panel.dispose() }")
            if self._spare_page or page.locator(DISTURBED).count():
                page.close()
            else:
                self._spare_page = page

    def _set(self, plugin, **settings):
        self.context.request.put(
            f"{self.url}lab/api/settings/{plugin}",
            headers={"Authorization": f"token {self.token}"},
            data={"raw": json.dumps(settings)},
            fail_on_status_code=True,
        )


class Notebook:
    """An open notebook. `page` is Playwright's page; in its scripts, `panel` is the notebook."""

    def __init__(self, page):
        self.page = page
        self.cells = page.locator(".jp-Notebook .jp-Cell")
        #: The outputs that are live widgets.
        self.widgets = page.locator(".jp-OutputArea-output:has(> .jupyter-widgets)")

    def command(self, name):
        """Carry out a JupyterLab command, such as "docmanager:save"."""
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def run_all(self):
        """Run every cell and wait; fail if one raises."""
        self.page.evaluate(
            """() => { jupyterapp.commands.execute('notebook:run-all-cells')
                .finally(() => { window.ran = true }); window.ran = false }"""
        )
        self.page.wait_for_function("ran", polling=100)
        self.settle()
        raised = self.page.evaluate(
            """() => panel.model.toJSON().cells
                .filter(cell => !cell.metadata.tags?.includes('raises-exception'))
                .flatMap(cell => (cell.outputs ?? []).filter(out => out.output_type === 'error')
                    .map(out => `${cell.source}\\n-----\\n${out.ename}: ${out.evalue}`))"""
        )
        if raised:
            raise RuntimeError(f"A cell failed:\n{raised[0]}")
        return self

    def settle(self, quiet=0.25):
        """Wait until the kernel has answered everything and been silent for `quiet` seconds."""
        self.page.evaluate("window.lastMessage = performance.now()")
        self.page.wait_for_function(SETTLED, arg=quiet * 1000, polling=50)

    def errors(self):
        """The failures that widgets are showing."""
        shown = self.page.locator(".fuzzylab-error").all_text_contents()
        return [text.strip() for text in shown if text.strip()]
