"""A sample examination and its answer key, made from the drills, as pages to print."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fuzzylab._validation import check_integer, get_language, tr
from fuzzylab.course.outline import TITLES, check_lesson
from fuzzylab.course.practice.catalogue import drills_of
from fuzzylab.course.practice.exercises import Exercise
from fuzzylab.course.practice.panel import markdown_to_html

MOST_QUESTIONS = 100
_STYLE = """
@page {margin: 2cm}
body {font: 12pt/1.45 serif; max-width: 46em; margin: 2em auto}
body:lang(zh) {font-family: "Times New Roman", "Songti SC", SimSun, "Noto Serif CJK SC", serif}
section {break-inside: avoid; margin-bottom: 1.5em}
.paper section {padding-bottom: 9em}
h2 {font-size: 13pt} table {border-collapse: collapse}
td, th {border: 1px solid #999; padding: 2px 12px; text-align: right}
"""


def read_lessons(text: str) -> list[int]:
    """The lessons in a list such as "1-5, 11".

    >>> read_lessons("1-3, 11")
    [1, 2, 3, 11]
    """
    lessons: list[int] = []
    for part in re.split("[,，、]", text):
        ends = re.fullmatch(r"\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?", part)
        if not ends or int(ends[1]) > int(ends[2] or ends[1]):
            raise ValueError(
                tr("Cannot read the lessons {text!r}. Write them like 1-5,11.", text=text)
            )
        lessons += range(check_lesson(ends[1]), check_lesson(ends[2] or ends[1]) + 1)
    return sorted(set(lessons))


def choose_exercises(lessons: Sequence[int], count: int, seed: int) -> list[tuple[int, Exercise]]:
    """`count` exercises, each with its lesson. The lessons take turns, and so do their drills."""
    random = np.random.default_rng(check_integer(seed, "seed", 0))
    drills = {}
    for lesson in random.permutation(lessons).tolist():
        own = list(drills_of(lesson).values())
        drills[lesson] = itertools.cycle([own[k] for k in random.permutation(len(own))])
    count = check_integer(count, "questions", 1, MOST_QUESTIONS)
    chosen = sorted(itertools.islice(itertools.cycle(drills), count))
    return [(lesson, next(drills[lesson]).pose(random)) for lesson in chosen]


def write_exam(folder: Path, lessons: Sequence[int], count: int, seed: int) -> list[Path]:
    """Write the paper and its key as HTML files, and return their paths. Nothing is overwritten."""
    questions, solutions = [], []
    for number, (lesson, exercise) in enumerate(choose_exercises(lessons, count, seed), 1):
        title, answer = TITLES[lesson], exercise.written_answer()
        question = tr(
            "## Question {number}\n\n{question}\n\n{precision}",
            number=number,
            question=exercise.question,
            precision=exercise.precision(),
        )
        questions.append(question)
        solutions.append(
            tr(
                "{question}\n\n**Answer:** {answer}\n\n{working}\n\n*From lesson "
                "{lesson:02}: {title}.*",
                question=question,
                answer=answer,
                working=exercise.working,
                lesson=lesson,
                title=title,
            )
        )
    names = tr("Name: ＿＿＿＿＿＿＿＿＿＿ Student ID: ＿＿＿＿＿＿＿＿\n\nShow your working.")
    pages = {
        folder / f"exam-{seed}.html": _page(tr("Sample examination"), "paper", names, questions),
        folder / f"exam-{seed}-key.html": _page(
            tr("Answer key"), "key", tr("Seed: {seed}", seed=seed), solutions
        ),
    }
    for path in pages:
        if path.exists():
            raise ValueError(
                tr("{path} exists already. Choose another --seed or --out.", path=path)
            )
    folder.mkdir(parents=True, exist_ok=True)
    for path, page in pages.items():
        path.write_text(page, encoding="utf-8")
    return list(pages)


def _page(title: str, kind: str, opening: str, parts: Sequence[str]) -> str:
    sections = "\n".join(f"<section>{markdown_to_html(part)}</section>" for part in parts)
    language = "zh-CN" if get_language() == "zh" else "en"
    return (
        f'<!doctype html>\n<html lang="{language}">\n'
        f'<meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>\n'
        f'<body class="{kind}"><h1>{title}</h1>{markdown_to_html(opening)}\n{sections}</body>\n'
    )
