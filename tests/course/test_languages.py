"""Choosing a language for a working folder."""

import os
import plistlib
import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from fuzzylab.cli import app
from fuzzylab.course import check
from fuzzylab.course.command_language import MACOS_SETTINGS, system_language
from fuzzylab.course.practice.records import latest_attempts


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))

    def run(*options, system="en_GB.UTF-8", folder="course"):
        env = {"FUZZYLAB_LANGUAGE": None, "LC_ALL": system}
        command = ["start", str(tmp_path / folder), "--copy-only", *options]
        return CliRunner().invoke(app, command, env=env)

    return run


def is_chinese(result):
    assert result.exit_code == 0, result.output
    return "Your lessons" not in result.output


def test_a_new_folder_follows_the_system_and_then_remembers(start, tmp_path):
    assert is_chinese(start(system="zh_CN.UTF-8"))
    assert (tmp_path / "course" / "zh" / "00_start.ipynb").exists()
    assert is_chinese(start())
    assert not is_chinese(start("--language", "en"))
    assert not is_chinese(start(system="zh_CN.UTF-8"))


def test_a_folder_from_before_there_were_languages_stays_english(start, tmp_path):
    (tmp_path / "course").mkdir()
    (tmp_path / "course" / ".fuzzylab.json").write_text('{"00_start.ipynb": {"version": "0"}}')
    assert not is_chinese(start(system="zh_CN.UTF-8"))


def test_switching_loses_no_notebook_and_no_progress(start, tmp_path, monkeypatch):
    folder = tmp_path / "course"
    for language, place, problem in ("en", folder, "0.1"), ("zh", folder / "zh", "1.1"):
        start("--language", language)
        (place / "00_start.ipynb").write_text(f"my work in {language}")
        monkeypatch.chdir(place)
        check(problem, -1)
    before = {path: path.read_bytes() for path in folder.rglob("*.ipynb")}
    for language in ("en", "zh", "en"):
        assert is_chinese(start("--language", language)) == (language == "zh")
    assert {path: path.read_bytes() for path in folder.rglob("*.ipynb")} == before
    assert set(latest_attempts(folder)) == {("problem", "0.1"), ("problem", "1.1")}


def test_an_unknown_language_is_refused_before_anything_is_copied(start, tmp_path):
    result = start("--language", "fr")
    assert (result.exit_code, (tmp_path / "course").exists()) == (1, False)
    assert "zh" in result.output


@pytest.mark.parametrize(
    ("variables", "macos", "windows", "language"),
    [
        ({"LANG": "zh_CN.UTF-8"}, None, "C", "zh"),
        ({"LANG": "zh_TW.UTF-8"}, None, "C", "zh"),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "zh_CN.GBK"}, None, "C", "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_MESSAGES": "C"}, None, "C", "en"),
        ({}, None, "Chinese (Simplified)_China.936", "zh"),
        ({}, None, "English_United States.1252", "en"),
        ({}, plistlib.dumps({"AppleLanguages": ["zh-Hans-GB", "en-GB"]}), "UTF-8", "zh"),
        ({}, plistlib.dumps({"AppleLanguages": ["en-CN", "zh-Hans-CN"]}), "UTF-8", "en"),
        ({}, b"damaged", "UTF-8", "en"),
    ],
    ids=lambda value: "settings" if isinstance(value, bytes) else None,
)
def test_the_language_of_the_system(variables, macos, windows, language, tmp_path, monkeypatch):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr("locale.setlocale", lambda category: windows)
    if macos:
        settings = tmp_path / MACOS_SETTINGS.removeprefix("~/")
        settings.parent.mkdir(parents=True)
        settings.write_bytes(macos)
    assert system_language() == language


def test_naming_the_chinese_edition_opens_the_folder_that_holds_the_progress(start, tmp_path):
    start("--language", "zh")
    start("--language", "en")
    assert is_chinese(start(folder="course/zh"))
    assert [path.parent.name for path in tmp_path.rglob(".fuzzylab.json")] == ["course"]


@pytest.mark.parametrize(("language", "label"), [("en", "clean copy"), ("zh", "原始副本")])
def test_a_clean_copy_is_in_the_language_of_the_folder(start, tmp_path, language, label):
    start("--language", language)
    start("--clean", "0")
    [copy] = (tmp_path / "course").rglob(f"*({label}).ipynb")
    assert copy.read_bytes() == copy.with_name("00_start.ipynb").read_bytes()


def test_refusals_on_a_chinese_system_are_chinese(start, tmp_path):
    assert "请加引号" in start("second", system="zh_CN.UTF-8").output
    (tmp_path / "file").touch()
    assert "不是文件夹" in start(folder="file/course", system="zh_CN.UTF-8").output
    (tmp_path / "course" / "zh").mkdir(parents=True)
    (tmp_path / "course" / "zh" / "fuzzylab.py").touch()
    assert "误当作" in start(system="zh_CN.UTF-8").output


def test_an_examination_follows_the_system(tmp_path):
    env = {"FUZZYLAB_LANGUAGE": None, "LC_ALL": "zh_CN.UTF-8"}
    command = ["exam", "--lessons", "1", "--questions", "1", "--out", str(tmp_path)]
    assert "已生成" in CliRunner().invoke(app, command, env=env).output


def run_command(*arguments, encoding="utf-8", **variables):
    env = os.environ | {"FUZZYLAB_LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": "", "LANG": "C"}
    env |= {"PYTHONIOENCODING": encoding, "COLUMNS": "80", **variables}
    command = [sys.executable, "-m", "fuzzylab.cli", *arguments]
    return subprocess.check_output(command, env=env).decode(encoding)


@pytest.mark.parametrize(
    ("arguments", "variables"),
    [
        ("", {"LANG": "zh_CN.UTF-8"}),
        ("start --language zh", {}),
        ("exam --language=zh", {}),
        ("assign", {"FUZZYLAB_LANGUAGE": "zh", "encoding": "gbk"}),
        ("grade", {"FUZZYLAB_LANGUAGE": "zh"}),
    ],
)
def test_the_help_is_chinese(arguments, variables):
    text = run_command(*arguments.split(), "--help", **variables)
    english = set(re.findall(r"[A-Z][a-z']+(?: [a-z']+){2,}", text))
    assert english == {"Show this message and exit"}  # Typer's own
    assert "…" not in text


@pytest.mark.parametrize("arguments", ["--help", "start --help"])
def test_a_terminal_without_chinese_gets_english_help(arguments):
    assert "Copy the lessons" in run_command(
        *arguments.split(), encoding="cp1252", FUZZYLAB_LANGUAGE="zh"
    )
