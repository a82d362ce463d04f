"""Run JupyterLab on a working folder."""

import atexit
import contextlib
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir

from fuzzylab._validation import get_language, tr
from fuzzylab.course.workspace import edition

#: Jupyter settings for this launch alone. They turn off news, update checks and nbgrader's
#: panels, which no learner needs, and add our own plugins, which are in labextensions/.
#: The folder of each language sets the language of JupyterLab's menus.
SETTINGS = Path(__file__).with_name("jupyter")
START_PAGE = "00_start.ipynb"
DEFAULT_FOLDER = "~/fuzzylab-course"
#: JupyterLab's usual options that take no value, so that a word after one is the folder.
FLAGS = ("--no-browser", "--allow-root", "--debug", "-y")


def split_arguments(arguments: Sequence[str]) -> tuple[Path, list[str]]:
    """Tell the working folder from JupyterLab's options and their values.

    >>> folder, options = split_arguments(["--port", "8890", "--no-browser", "work"])
    >>> folder.name, options
    ('work', ['--port', '8890', '--no-browser'])
    """
    folders: list[str] = []
    options: list[str] = []
    value_due = False
    for word in arguments:
        is_option = word.startswith("-")
        (options if is_option or value_due else folders).append(word)
        value_due = is_option and "=" not in word and word not in FLAGS
    if len(folders) > 1:
        raise ValueError(
            tr("Name one folder, not {folders}. Put a name with spaces in quotes.", folders=folders)
        )
    return Path(folders[0] if folders else DEFAULT_FOLDER).expanduser().resolve(), options


def ensure_data_folder() -> list[str]:
    """Give Jupyter a temporary data folder if its own is read-only. Return a line that says so."""
    usual = Path(jupyter_data_dir())
    with contextlib.suppress(OSError):
        usual.mkdir(parents=True, exist_ok=True)
        # Jupyter writes to these when it starts, and each time that it opens or saves a notebook.
        written = [usual / "runtime", usual / "nbsignatures.db"]
        if all(os.access(path, os.W_OK) for path in [usual, *filter(Path.exists, written)]):
            return []
    temporary = tempfile.mkdtemp(prefix="fuzzylab-jupyter-")
    atexit.register(shutil.rmtree, temporary, ignore_errors=True)
    os.environ["JUPYTER_DATA_DIR"] = temporary
    return [tr("Jupyter cannot write to {usual}, so it will use a temporary folder.", usual=usual)]


def launch(folder: Path, options: Sequence[str] = ()) -> None:
    """Serve `folder` until the server is stopped. `options` are JupyterLab's own."""
    language = get_language()
    paths = [str(SETTINGS), str(SETTINGS / language), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    # A "python3" kernel registered for the user may belong to a Python without fuzzylab.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    page = "/lab/tree/" + (edition(language) / START_PAGE).as_posix()
    plugins = f"--LabApp.extra_labextensions_path={SETTINGS / 'labextensions'}"
    arguments = [f"--ServerApp.root_dir={folder}", plugins, *options]
    if "JUPYTERHUB_SERVICE_URL" in os.environ:
        os.environ.setdefault("JUPYTERHUB_DEFAULT_URL", page)
        from jupyterhub.singleuser import main

        main(arguments)
    else:
        from jupyterlab.labapp import LabApp

        LabApp.launch_instance([f"--LabApp.default_url={page}", *arguments])
