"""Bring the Chinese catalogues up to date with the English, compile them, and list their faults.

There is one catalogue for each lesson, assignment, folder of the package and lesson's practice.
A text whose English has changed keeps its old translation, marked "fuzzy" until someone checks it.
"""

import argparse
import io
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import nbformat
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from fuzzylab._validation.language import LOCALE
from fuzzylab.course.translation import read_catalogue, texts_of

ROOT = Path(__file__).resolve().parents[1]
CATALOGUES = ROOT / "translations" / "zh"
COMPILED = LOCALE / "zh" / "LC_MESSAGES" / "fuzzylab.mo"
Texts = list[tuple[str, str]]
#: The functions that translate, each with the place of the text among its arguments.
MARKERS = {"tr": (1,), "tr_both": (1,), "tr_help": (1,), "tr_into": (2,)}

CHINESE = re.compile(r"[\u4e00-\u9fff]")
FORMULA = re.compile(r"\$\$.+?\$\$|\$.+?\$", re.DOTALL)
CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)
PLACEHOLDER = re.compile(r"\{[^{}]*\}")
LEGEND_PLACE = re.compile(r"^outside \w+ \w+$")
NUMBER = re.compile(r"\d+(?:[.,]\d{3})*(?:\.\d+)?")


def package_texts() -> dict[Path, Texts]:
    """The texts that the package gives to `tr`, by catalogue. A shared text is in only one."""
    found: dict[Path, Texts] = defaultdict(list)
    seen = set()
    paths = [*ROOT.glob("fuzzylab/**/*.py"), *ROOT.glob("fuzzylab/**/*.html")]
    for path in sorted(paths, key=lambda path: (path.stem.startswith("lesson"), path)):
        parts = path.relative_to(ROOT / "fuzzylab").parts
        if re.fullmatch(r"lesson\d\d", path.stem):
            name = f"practice/{path.stem}"
        else:
            folder = "grading" if "grading" in parts else "course" if len(parts) == 1 else parts[0]
            name = f"package/{folder.lstrip('_')}"
        method = "python" if path.suffix == ".py" else "jinja2.ext:babel_extract"
        for _, text, *_ in extract_from_file(method, path, MARKERS):
            if text not in seen:
                seen.add(text)
                found[CATALOGUES / f"{name}.po"].append(("", text))
    return found


def notebook_texts() -> dict[Path, Texts]:
    """The texts of the lessons and the assignments, by catalogue."""
    paths = {catalogue_of(path): path for path in sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))}
    for path in sorted(ROOT.glob("notebooks/assignments/*.ipynb")):
        paths[path.parent / "zh" / f"{path.stem}.po"] = path  # it gives away solutions too
    return {po: texts_of(nbformat.read(path, as_version=4)) for po, path in paths.items()}


def catalogue_of(lesson: Path) -> Path:
    return CATALOGUES / "lessons" / f"{lesson.stem}.po"


def update(path: Path, texts: Texts, known: dict[str, str] | None = None) -> None:
    """Make the catalogue at `path` list exactly these texts, keeping its translations."""
    template, catalogue = Catalog(), Catalog(locale="zh")
    for kind, text in texts:
        template.add(text, context=kind or None)
    if path.exists():
        catalogue = read_po(io.BytesIO(path.read_bytes()), locale="zh")
    catalogue.update(template)
    for message in catalogue:
        # A text that two folders share moves to another catalogue when the first stops using it.
        if (
            message.id in (known or {})
            and not message.context
            and (message.fuzzy or not message.string)
        ):
            message.string, message.flags = known[message.id], set()
    save(path, catalogue)


def save(path: Path, catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes "5% of" for a format
    body = io.BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, ignore_obsolete=True)
    header = 'msgid ""\nmsgstr "Language: zh\\nContent-Type: text/plain; charset=utf-8\\n"\n\n'
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(header.encode() + body.getvalue())


def package_translations() -> dict[str, str]:
    paths = sorted([*CATALOGUES.glob("package/*.po"), *CATALOGUES.glob("practice/*.po")])
    return {text: chinese for path in paths for (_, text), chinese in read_catalogue(path).items()}


def compile_package() -> None:
    """Write the file from which `tr` translates."""
    # A fixed date, so that the file changes only when a translation does.
    catalogue = Catalog(locale="zh", project="fuzzylab", creation_date=datetime(2027, 1, 1))
    for text, chinese in package_translations().items():
        catalogue.add(text, chinese)
    COMPILED.parent.mkdir(parents=True, exist_ok=True)
    with COMPILED.open("wb") as file:
        write_mo(file, catalogue)


def faults(path: Path, texts: Texts) -> Iterator[str]:
    """What is missing or wrong in a catalogue."""
    catalogue = read_catalogue(path) if path.exists() else {}
    for kind, text in texts:
        chinese = catalogue.get((kind, text))
        found = differences(kind, text, chinese) if chinese else ["not translated, or out of date"]
        yield from (f"{path.name}: {text[:60]!r}: {fault}" for fault in found)


def differences(kind: str, english: str, chinese: str) -> Iterator[str]:
    """How a translation differs from its original in what must be the same."""
    ours, theirs = _fixed_parts(kind, english), _fixed_parts(kind, chinese)
    for name in ours:
        if different := ours[name] ^ theirs[name]:
            yield f"the {name} differ: {sorted(different)}"
    prose = PLACEHOLDER.sub("", FORMULA.sub("", CODE.sub("", LEGEND_PLACE.sub("", english))))
    # A string of code may be a name, such as "max_min", which stays. Three words are a sentence.
    if not CHINESE.search(chinese) and re.search(r"[a-z]{2,} [a-z]{2,} [a-z]{2,}", prose):
        yield "it is still in English"
    # Markdown does not end bold text between a punctuation mark and a letter, or start it so.
    for bold in re.finditer(
        r"(?<!\*)\*\*(.+?)\*\*", CODE.sub("`", chinese) if kind != "string" else ""
    ):
        before, after = (bold.string[k : k + 1] for k in (bold.start() - 1, bold.end()))
        starts = bold[1][0].isalnum() or not before.isalnum()
        if not starts or not (bold[1][-1].isalnum() or not after.isalnum()):
            yield f"{bold[0]} needs a space or a punctuation mark beside it"


def _fixed_parts(kind: str, text: str) -> dict[str, set[str]]:
    """The parts of a text that a translation must keep. It may repeat or reorder them."""
    parts = {}
    if kind == "text":
        parts["links"] = set(re.findall(r"\]\(([^)#]*)[^)]*\)", text))
        text = CODE.sub(lambda code: code[0].replace("$", ""), re.sub(r"\]\(.*?\)", "]", text))
        formulas = (re.sub(r"\\text\{.*?\}|\s|[,.]?\$", "", each) for each in FORMULA.findall(text))
        parts["formulas"] = set(formulas)
        text = FORMULA.sub("", text)
    elif kind == "string":  # the names in an f-string are code; a label in quotes may change
        parts["placeholders"] = {re.sub(r"'.*?'", "", p) for p in PLACEHOLDER.findall(text)}
    elif not kind:
        parts["placeholders"] = set(re.findall(r"\{\w+(?:![rs])?(?::[^{}]*)?\}", text))
    parts["numbers"] = {number.replace(",", "") for number in NUMBER.findall(text)}
    return parts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="parts of catalogues' paths; default: all")
    names = parser.parse_args().names or [""]
    found, known = [], package_translations()
    for path, texts in (package_texts() | notebook_texts()).items():
        if any(name in path.relative_to(ROOT).as_posix() for name in names):
            update(path, texts, known)
            found += faults(path, texts)
    compile_package()
    print(*found, f"Faults: {len(found)}", sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
