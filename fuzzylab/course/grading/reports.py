"""What grading writes: the gradebook, feedback, the class summary and the written answers."""

import re
from collections import Counter
from pathlib import Path
from statistics import fmean, median
from typing import Any, NamedTuple

import jinja2
import mistune
import pandas as pd

from fuzzylab._validation import get_language, join_list, join_sentences, tr, tr_into
from fuzzylab.course.grading.assignment import Assignment, Problem
from fuzzylab.course.grading.checks import UNANSWERED
from fuzzylab.course.grading.marks import mark_key
from fuzzylab.course.grading.results import Result
from fuzzylab.course.grading.texts import shown, tr_both
from fuzzylab.data import write_table


@jinja2.pass_context
def _final(page: jinja2.runtime.Context, value: Any) -> Any:
    return _printed(value, page["language"])


def _printed(value: Any, language: str) -> Any:
    """Round a number for a page, or choose the page's language for a text."""
    return f"{round(value, 2):g}" if isinstance(value, float) else shown(value, language)


#: The heading of each flag on the pages.
_FLAGS = {
    "missing": tr_both("Missing"),
    "unreadable": tr_both("Unreadable"),
    "blank": tr_both("Blank"),
    "cell error": tr_both("Cell error"),
    "timed out": tr_both("Timed out"),
    "crashed": tr_both("Crashed"),
    "out of memory": tr_both("Out of memory"),
    "too many processes": tr_both("Too many processes"),
    "other ID": tr_both("Other ID"),
    "several attempts": tr_both("Several attempts"),
    "cells restored": tr_both("Cells restored"),
    "answer changed": tr_both("Answer changed"),
}
_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("pages")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=_final,
)
_MARKDOWN = mistune.create_markdown(escape=True, plugins=["table", "math"])
_MARKERS = re.compile(r"(?m)^\W*(BEGIN|END) (SOLUTION|MARK SCHEME).*")


class Difficulty(NamedTuple):
    """How the class did on one problem."""

    problem: Problem
    #: The mean points, as a fraction of the problem's points.
    mean: float
    full: int
    unanswered: int
    graded: int
    #: The commonest faults, each with its number of students.
    faults: list[tuple[str, int]]


def difficulties(assignment: Assignment, results: list[Result]) -> list[Difficulty]:
    """List the problems, hardest first. Missing and blank notebooks are left out.

    A written problem is left out until it is marked, since only its empty answers have points.
    """
    rows = []
    notebooks = [r for r in results if r.file and "blank" not in r.flags]
    for problem in assignment.problems:
        name = problem.name
        graded = [r for r in notebooks if name in r.points]
        being_marked = problem.written and len(graded) < len(notebooks)
        if graded and problem.points and not being_marked:
            fractions = [result.points[name] / problem.points for result in graded]
            texts = [dict.fromkeys(text for _, text in r.faults.get(name, [])) for r in graded]
            faults = Counter(text for each in texts for text in each if text != UNANSWERED)
            unanswered = sum(result.is_unanswered(problem) for result in graded)
            counts = fractions.count(1), unanswered, len(graded)
            rows.append(Difficulty(problem, fmean(fractions), *counts, faults.most_common(3)))
    return sorted(rows, key=lambda row: row.mean)


def write(
    assignment: Assignment, results: list[Result], not_counted: list[str], folder: Path
) -> None:
    """Write the gradebook and the pages into `folder`."""
    problems = assignment.problems
    most = sum(problem.points for problem in problems)

    def page(path: Path, template: str, language: str = get_language(), **values: Any) -> None:
        def translate(text: str, /, **parts: Any) -> str:
            return tr_into(language, text, **{k: _printed(v, language) for k, v in parts.items()})

        values |= {"assignment": assignment, "most": most, "language": language, "tr": translate}
        text = _PAGES.get_template(template).render(values, flags=_FLAGS)
        path.write_text(text, encoding="utf-8")

    # Later releases may add columns after these, but never rename or reorder them.
    columns = ["ID", "Name", "Total", "Out of", "To mark", "Status", "Notes", "File"]
    columns += [problem.name for problem in problems]
    rows = [
        [
            *(r.student.id, r.student.name, r.total, most, r.to_mark),
            *("; ".join(r.flags) or "ok", join_sentences(map(shown, r.flags.values())), r.file),
            *(r.points.get(problem.name) for problem in problems),
        ]
        for r in results
    ]
    write_table(pd.DataFrame(rows, columns=columns, dtype=object), folder / "gradebook.csv")
    (folder / "feedback").mkdir(exist_ok=True)
    for result in results:
        path = folder / "feedback" / f"{result.student.file_name}.html"
        page(path, "feedback.html", result.language, r=result)
    page(folder / "written.html", "written.html", results=results, key=mark_key, html=_to_html)
    totals = [r.total for r in results if r.total is not None]
    page(
        folder / "summary.html",
        "summary.html",
        results=results,
        totals=totals,
        median=median(totals or [0.0]),
        hardest=difficulties(assignment, results),
        not_counted=not_counted,
    )


def overview(
    assignment: Assignment, results: list[Result], not_counted: list[str], folder: Path
) -> list[str]:
    """Write a few lines for the terminal."""
    graded, students = sum(r.total is not None for r in results), len(results)
    lines = [
        tr(
            "Graded {graded} of {students} students. The results are in {folder}.",
            graded=graded,
            students=students,
            folder=folder,
        )
    ]
    hardest = difficulties(assignment, results)
    if hardest and hardest[0].mean < 1:
        title, mean = shown(hardest[0].problem.title), hardest[0].mean
        lines.append(
            tr(
                "The hardest problem is “{title}”, with a mean of {mean:.0%}.",
                title=title,
                mean=mean,
            )
        )
    for status in dict.fromkeys(flag for result in results for flag in result.flags):
        flagged = [result.student.id for result in results if status in result.flags]
        flag = shown(_FLAGS.get(status, status))
        count, ids = len(flagged), join_list(flagged[:8])
        if count > 8:
            lines.append(
                tr(
                    "The flag “{flag}” is on {count} students. The first are {ids}.",
                    flag=flag,
                    count=count,
                    ids=ids,
                )
            )
        else:
            lines.append(tr("The flag “{flag}” is on: {ids}.", flag=flag, ids=ids))
    lines += [tr("Not counted. {text}", text=text) for text in not_counted]
    if unmarked := sum(result.to_mark for result in results):
        lines.append(
            tr(
                "Answers still to mark: {unmarked}. Read written.html, fill in marks.xlsx, "
                "and run this command again. Until then, import.csv has no total for those "
                "students.",
                unmarked=unmarked,
            )
        )
    return lines


def _to_html(markdown: str) -> str:
    """Turn the lecturer's Markdown into HTML. Tags in it stay text."""
    return str(_MARKDOWN(_MARKERS.sub("", markdown)))
