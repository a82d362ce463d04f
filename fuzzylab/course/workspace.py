"""The learner's own copy of the lessons, kept up to date without ever losing a change."""

import hashlib
import itertools
import json
from collections.abc import Sequence
from pathlib import Path

from fuzzylab._validation import files, get_language, join_list, tr
from fuzzylab.course.command_language import system_language

PACKAGE = Path(__file__).resolve().parents[1]
#: A wheel carries the lessons inside the package; a checkout keeps them beside it.
LESSONS = PACKAGE / "course" / "lessons"
if not LESSONS.is_dir():
    LESSONS = PACKAGE.parent / "notebooks"
#: In the working folder: for each lesson, the latest file issued and the content of every one.
#: It also holds the folder's language.
RECORD = ".fuzzylab.json"


def working_folder(named: Path) -> Path:
    """The folder that is meant. Its zh/ stands for the whole folder, which holds the progress."""
    is_edition = named.name == edition("zh").name and (named.parent / RECORD).exists()
    return named.parent if is_edition and not (named / RECORD).exists() else named


def language_for(folder: Path) -> str:
    """The language to use when none is chosen: the folder's, or for a new folder the system's."""
    if working_folder(folder) != folder:
        return "zh"
    if record := _read_json(folder / RECORD):
        return "zh" if record.get("language") == "zh" else "en"
    return system_language()


def edition(language: str) -> Path:
    """Where the lessons in a language are, inside a working folder and inside the course's own."""
    return Path() if language == "en" else Path(language)


def prepare(folder: Path, clean: Sequence[str] = (), source: Path = LESSONS) -> list[str]:
    """Copy the lessons in the current language into `folder`. Return a line on each thing done.

    A lesson that was only read or run is replaced when a new version comes. An edited one stays,
    and the new version goes beside it. So does a clean copy of each lesson numbered in `clean`.
    """
    language = get_language()
    lessons = sorted((source / edition(language)).glob("[0-9]*.ipynb"))
    wanted = [_numbered(number, lessons) for number in clean]
    for place in (folder, folder / edition(language)):
        _refuse_unsuitable(place, source)
    (folder / edition(language)).mkdir(parents=True, exist_ok=True)
    record = {k: v for k, v in _read_json(folder / RECORD).items() if isinstance(v, dict)}
    copied, news = 0, []
    for lesson in lessons:
        name = lesson.relative_to(source).as_posix()
        mine, entry = folder / name, record.get(name, {})
        issued = entry.get("contents", [])
        version, content = _digest(lesson.read_bytes()), _content(lesson)
        if not mine.exists():
            _issue(lesson, mine)
            copied += 1
        elif entry.get("version") != version:
            if _content(mine) in [*issued, content]:
                _issue(lesson, mine)
                news.append(tr("Updated {name}.", name=mine.name))
            elif content not in issued:
                beside = _issue(lesson, _free_name(mine, tr("new version")))
                news.append(
                    tr(
                        "Kept your {name}; the new version is {copy}.",
                        name=mine.name,
                        copy=beside.name,
                    )
                )
        if lesson in wanted:
            beside = _issue(lesson, _free_name(mine, tr("clean copy")))
            news.append(
                tr(
                    "Kept your {name}; the clean copy is {copy}.",
                    name=mine.name,
                    copy=beside.name,
                )
            )
        record[name] = {"version": version, "contents": sorted({*issued, content})}
    _write(folder / RECORD, json.dumps({**record, "language": language}, indent=1).encode())
    return (
        [
            tr("Copied {copied} of {n_lessons} lessons.", copied=copied, n_lessons=len(lessons)),
            *news,
        ]
        if copied
        else news
    )


def current_folder() -> Path | None:
    """The working folder in which this code runs, if there is one."""
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / RECORD).exists()), None)


def _numbered(number: str, lessons: list[Path]) -> Path:
    """The lesson meant by "4", "04" or its file name."""
    by_number = {lesson.stem.split("_")[0]: lesson for lesson in lessons}
    if lesson := by_number.get(number.split("_")[0].zfill(2)):
        return lesson
    known = join_list(by_number)
    raise ValueError(
        tr("There is no lesson {number!r}. Choose from: {known}.", number=number, known=known)
    )


def _refuse_unsuitable(folder: Path, source: Path) -> None:
    remedy = tr("Name another folder, such as ~/fuzzylab-course.")
    if folder.is_file():
        raise ValueError(
            tr("{folder} is a file, not a folder. {remedy}", folder=folder, remedy=remedy)
        )
    if any(folder.resolve().is_relative_to(ours.resolve()) for ours in (PACKAGE, source)):
        raise ValueError(
            tr(
                "{folder} holds the course's own files, which upgrades replace. {remedy}",
                folder=folder,
                remedy=remedy,
            )
        )
    # A notebook imports from its own folder first.
    for shadow in (folder / "fuzzylab.py", folder / "fuzzylab" / "__init__.py"):
        if shadow.exists():
            raise ValueError(
                tr(
                    "Lessons in {folder} would import {shadow} as fuzzylab. {remedy}",
                    folder=folder,
                    shadow=shadow,
                    remedy=remedy,
                )
            )


def _content(notebook: Path) -> str:
    """A fingerprint of what a person writes in a notebook. Running and saving leave it alone."""
    try:
        written = [
            [cell["cell_type"], text, cell.get("attachments") or None]
            + [cell["metadata"].get(key) or None for key in ("slideshow", "tags")]
            for cell in _read_json(notebook)["cells"]
            if (text := "".join(cell["source"]))  # Shift+Enter on the last cell adds an empty one
        ]
    except (AttributeError, KeyError, TypeError):
        return "unreadable"  # never among the versions issued, so the file is kept
    return _digest(json.dumps(written, sort_keys=True).encode())


def _read_json(path: Path) -> dict:
    """The file's JSON object, or an empty one if it is missing or damaged."""
    try:
        found = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return found if isinstance(found, dict) else {}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _free_name(path: Path, label: str) -> Path:
    labels = itertools.chain([label], (f"{label} {n}" for n in itertools.count(2)))
    names = (path.with_stem(f"{path.stem} ({text})") for text in labels)
    return next(name for name in names if not name.exists())


def _issue(lesson: Path, target: Path) -> Path:
    import nbformat.sign  # slow to import, and every lesson imports this module

    _write(target, lesson.read_bytes())
    # Jupyter strips colours and drawings from the saved outputs of a notebook it has not signed.
    with nbformat.sign.NotebookNotary() as notary:
        notary.sign(nbformat.read(lesson, as_version=4))
    return target


def _write(path: Path, data: bytes) -> None:
    with files.replacing(path) as draft:
        draft.write_bytes(data)
