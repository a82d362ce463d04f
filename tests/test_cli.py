import subprocess
import sys

import pytest
from typer.testing import CliRunner

from fuzzylab.cli import app


@pytest.fixture
def launches(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    calls = []
    monkeypatch.setattr("fuzzylab.course.launch.launch", lambda *call: calls.append(call))
    return calls


@pytest.mark.parametrize(
    ("typed", "folder", "options"),
    [
        ("", "fuzzylab-course", ""),
        ("--port 8890", "fuzzylab-course", "--port 8890"),
        ("work --no-browser --port=8890", "work", "--no-browser --port=8890"),
        ("--no-browser work --port 8890", "work", "--no-browser --port 8890"),
        ("--port 8890 ~/work -y", "work", "--port 8890 -y"),
    ],
)
def test_options_reach_jupyterlab(launches, tmp_path, typed, folder, options):
    assert CliRunner().invoke(app, ["start", *typed.split()]).exit_code == 0
    assert launches == [(tmp_path.resolve() / folder, options.split())]


def test_copy_only_opens_nothing(launches, tmp_path):
    result = CliRunner().invoke(app, ["start", "work", "--copy-only"])
    assert (result.exit_code, launches) == (0, [])
    assert (tmp_path / "work" / "00_start.ipynb").is_file()


def test_a_mistake_gets_a_message(launches):
    result = CliRunner().invoke(app, ["start", "my", "course"])
    assert (result.exit_code, launches) == (1, [])
    assert "in quotes" in result.output


def test_the_command_loads_nothing_heavy():
    code = "import sys, fuzzylab.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "nbformat", "nbgrader", "jupyterlab"} & set(loaded)
