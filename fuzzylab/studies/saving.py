"""A study's files, saved all together or not at all."""

import io
import os
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from fuzzylab import __version__
from fuzzylab._validation import files, tr
from fuzzylab.data import write_workbook
from fuzzylab.plots.style import Figure
from fuzzylab.studies.headings import workbook_sheets

FIGURE_FORMATS = ("pdf", "svg", "png")


class Study(NamedTuple):
    """The settings, tables and figures of a study. Each table and figure is under its name."""

    settings: Mapping[str, Any]
    tables: Mapping[str, pd.DataFrame]
    figures: Mapping[str, Figure]


def check_study_path(path: str | os.PathLike[str]) -> Path:
    """Refuse a place where a study cannot be saved, before any work is done."""
    target = Path(path).expanduser()
    name, parent = target.name, str(target.parent)
    if name in ("", "..") or target.suffix.lower()[1:] in ("xlsx", "csv", *FIGURE_FORMATS):
        given = str(path)
        raise ValueError(
            tr(
                "A study has several files, so it cannot be saved as {given!r}. Give the "
                "name of a new folder, such as 'study', or a name that ends in .zip.",
                given=given,
            )
        )
    if not target.parent.is_dir():
        raise ValueError(tr("There is no folder {parent!r}. Create it first.", parent=parent))
    return target


def save_study(study: Study, target: Path) -> Path:
    """Save a study as a new folder or ZIP file. A name that is taken gets a number."""
    try:
        # The files are written beside the target, and get its name only when all are complete.
        with tempfile.TemporaryDirectory(".part", ".", target.parent) as scratch:
            draft = Path(scratch, "study")
            draft.mkdir()
            _write_files(study, draft)
            if target.suffix.lower() == ".zip":
                return files.save_new(target, _zipped(draft))
            names = files.numbered_paths(target, suffix="")
            return draft.rename(next(path for path in names if not os.path.lexists(path)))
    except OSError as error:
        name, reason = str(target), files.reason_for(error)
        raise ValueError(
            tr(
                "The study cannot be saved as {name!r} ({reason}). Check that you may "
                "write in that folder, and that the disk is not full.",
                name=name,
                reason=reason,
            )
        ) from None


def _write_files(study: Study, folder: Path) -> None:
    settings = {**study.settings, "fuzzylab version": __version__}
    write_workbook(workbook_sheets(settings, study.tables), folder / "tables.xlsx")
    for name, figure in study.figures.items():
        for extension in FIGURE_FORMATS:
            figure.savefig(folder / f"{name}.{extension}")
            figure.set_layout_engine("none")  # the other formats keep the same layout


def _zipped(folder: Path) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(folder.iterdir()):
            archive.write(file, file.name)
    return content.getvalue()
