"""The course as a stranger gets it: a wheel in a new environment, in an ASCII locale."""

import email
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

import nbformat
import pytest

import fuzzylab
from run import find_uv, packages_for
from tests.answering import answered
from tests.browser.lab import serve

ROOT = Path(__file__).resolve().parents[1]
LESSONS = sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))
ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONPATH": ""}
EXECUTE = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], 4)
notebook.cells.append(nbformat.v4.new_code_cell(
    "import fuzzylab, locale, sys\\n"
    "assert fuzzylab.__file__.startswith(sys.prefix)\\n"
    "assert sys.platform != 'linux' or locale.getpreferredencoding().lower() != 'utf-8'"
))
nbclient.execute(notebook, startup_timeout=180)
outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
warned = [output.text for output in outputs if output.get("name") == "stderr"]
assert not warned, warned  # a glyph missing from the font, say
"""


def uv(*arguments):
    subprocess.run([find_uv(), "--quiet", *arguments], cwd=ROOT, check=True)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("stranger")


@pytest.fixture(scope="module")
def wheel(home):
    uv("build", "--wheel", "--out-dir", home)
    return next(home.glob("*.whl"))


@pytest.fixture(scope="module")
def programs(home, wheel):
    """The new environment's folder of programs. The lock file fixes versions and adds nothing."""
    uv("export", "--frozen", "--no-hashes", "--no-emit-project", "-o", home / "versions.txt")
    uv("venv", "--python", sys.executable, home / "env")
    uv("pip", "install", "--python", home / "env", "--constraints", home / "versions.txt", wheel)
    return home / "env" / ("Scripts" if os.name == "nt" else "bin")


def test_the_wheel_holds_the_package_and_lessons_and_no_assignment(wheel):
    with zipfile.ZipFile(wheel) as archive:
        held = {name: archive.read(name) for name in archive.namelist() if "dist-info" not in name}
    package = {
        path.relative_to(ROOT).as_posix()
        for path in ROOT.glob("fuzzylab/**/*")
        if path.is_file()
        and not any(part.startswith((".", "__pycache__")) for part in path.parts[-2:])
    }
    lessons = {f"{edition}{path.name}" for edition in ("", "zh/") for path in LESSONS}
    shared = f"fuzzylab_course-{fuzzylab.__version__}.data/data/share/jupyter/"
    plugins = {
        name.replace("fuzzylab/course/jupyter/", shared) for name in package if "labext" in name
    }
    assert set(held) == package | plugins | {f"fuzzylab/course/lessons/{name}" for name in lessons}
    assert any(name.endswith(".ttf") for name in held)
    marks = re.compile(rb"### BEGIN (SOLUTION|HIDDEN TESTS)")
    assert any(
        marks.search(path.read_bytes()) for path in ROOT.glob("notebooks/assignments/**/*.*")
    )
    assert not [name for name in held if name.endswith(".ipynb") and marks.search(held[name])]


def test_start_serves_every_lesson_on_loopback_behind_a_token(home, programs):
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with serve(home, [shutil.which("fuzzylab", path=programs)], **ASCII) as (url, token):
        assert url.startswith(("http://localhost:", "http://127.0.0.1:"))
        with pytest.raises(urllib.error.HTTPError, match="403"):
            fetch(f"{url}api/contents")
        assert "/lab/tree/00_start.ipynb" in fetch(f"{url}?token={token}").url
        listed = json.load(fetch(f"{url}api/contents?token={token}"))["content"]
        assert sorted(entry["name"] for entry in listed) == [path.name for path in LESSONS]
        for path in LESSONS:
            cells = json.load(fetch(f"{url}api/contents/{path.name}?token={token}"))["content"][
                "cells"
            ]
            code = [cell for cell in cells if cell["cell_type"] == "code"]
            assert any(cell["outputs"] for cell in code), path.name
            assert all(cell["metadata"]["trusted"] for cell in code), path.name


@pytest.mark.parametrize("name", [*(path.name[:2] for path in LESSONS), "zh/02"])
def test_lessons_run_with_their_problems_answered(home, programs, name):
    env = os.environ | ASCII | {"JUPYTER_DATA_DIR": str(home / "data")}
    start = [shutil.which("fuzzylab", path=programs), "start", home / "课程", "--copy-only"]
    if not any((home / "课程").glob(f"{name}_*.ipynb")):
        language = "zh" if name.startswith("zh") else "en"
        subprocess.run([*start, "--language", language], env=env, cwd=home, check=True)
    (lesson,) = (home / "课程").glob(f"{name}_*.ipynb")
    nbformat.write(answered(lesson), lesson)
    python = shutil.which("python", path=programs)
    subprocess.run([python, "-c", EXECUTE, lesson.name], env=env, cwd=lesson.parent, check=True)


def test_conda_asks_for_the_same_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    conda = (ROOT / "environment.yml").read_text(encoding="utf-8").replace("-base", "")
    missing = [need for need in project["dependencies"] if f"- {need}\n" not in conda]
    assert not missing
    assert all(f"- {tool}\n" in conda for tool in ("nbval", "pytest", "pytest-xdist>=3.8"))


@pytest.mark.parametrize(
    ("command", "wanted", "unwanted"),
    [
        ("fuzzylab start", {"jupyterlab"}, {"mypy", "playwright", "nbgrader"}),
        ("fuzzylab grade hw1", {"nbgrader"}, {"mypy", "playwright"}),
        ("pytest", {"playwright", "nbgrader"}, set()),
    ],
)
def test_a_command_installs_only_what_it_needs(command, wanted, unwanted):
    export = [find_uv(), "export", "--frozen", "--no-hashes", *packages_for(command.split())]
    listed = subprocess.run(export, cwd=ROOT, check=True, capture_output=True).stdout.decode()
    packages = set(re.findall(r"^([\w-]+)==", listed, re.MULTILINE))
    assert wanted <= packages
    assert not unwanted & packages


def test_every_locked_package_has_a_wheel_for_intel_macs():
    lock = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))
    fits = re.compile(r"none-any|macosx.*(x86_64|universal2)")
    without = {
        package["name"]
        for package in lock["package"]
        if not any(fits.search(wheel["url"]) for wheel in package.get("wheels", []))
    }
    assert without == {"fuzzylab-course", "pywinpty"}  # this project, and one for Windows alone


def test_the_wheel_states_its_version_and_every_licence(wheel):
    with zipfile.ZipFile(wheel) as archive:
        (name,) = [name for name in archive.namelist() if name.endswith("/METADATA")]
        metadata = email.message_from_bytes(archive.read(name))
    assert metadata["Version"] == fuzzylab.__version__
    assert f"## {fuzzylab.__version__}\n" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    terms = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("fuzzylab/**/*LICENSE*")}
    assert set(metadata.get_all("License-File")) == {"LICENSE", "NOTICE", *terms}


def test_ci_runs_the_test_command_of_the_readme():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    command = re.search(r"^(.*pytest.*?) +#", readme, re.MULTILINE)[1]
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8").splitlines()
