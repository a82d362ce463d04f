"""What grading writes: the gradebook, feedback, the class summary and the written answers."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, median
from typing import Any, NamedTuple

import jinja2

from fuzzylab.course.grading.assignment import Assignment, Problem, Work
from fuzzylab.course.grading.marks import mark_key
from fuzzylab.course.grading.roster import Student
from fuzzylab.course.grading.sheets import write_sheet

_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("pages")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: f"{round(value, 2):g}" if isinstance(value, float) else value,
)


@dataclass
class Result:
    """One student's outcome. A problem is absent from `points` until it has been graded."""

    student: Student
    file: str = ""
    work: Work | None = None
    points: dict[str, float] = field(default_factory=dict)
    faults: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    flags: dict[str, str] = field(default_factory=dict)

    @property
    def total(self) -> float | None:
        return round(sum(self.points.values()), 6) if self.points else None

    @property
    def to_mark(self) -> int:
        return len(self.work.written.keys() - self.points.keys()) if self.work else 0


class Difficulty(NamedTuple):
    """How the class did on one problem."""

    problem: Problem
    share: float
    full: int
    graded: int
    faults: list[tuple[str, int]]


def difficulties(assignment: Assignment, results: list[Result]) -> list[Difficulty]:
    """The problems, hardest first. Missing and blank notebooks say nothing of that."""
    rows = []
    for problem in assignment.problems:
        tried = [r for r in results if r.work and not r.work.blank and problem.name in r.points]
        if tried and problem.points:
            shares = [result.points[problem.name] / problem.points for result in tried]
            texts = [
                dict.fromkeys(text for _, text in r.faults.get(problem.name, [])) for r in tried
            ]
            common = Counter(text for each in texts for text in each).most_common(3)
            rows.append(Difficulty(problem, fmean(shares), shares.count(1), len(tried), common))
    return sorted(rows, key=lambda row: row.share)


def write(assignment: Assignment, results: list[Result], strays: list[str], folder: Path) -> str:
    """Write every report into `folder`, and return a few lines for the terminal."""
    problems = assignment.problems
    most = sum(problem.points for problem in problems)

    def page(path: Path, template: str, **values: Any) -> None:
        text = _PAGES.get_template(template).render(assignment=assignment, most=most, **values)
        path.write_text(text, encoding="utf-8")

    # Later releases may add columns after these, but never rename or reorder them.
    columns = ["ID", "Name", "Total", "Out of", "To mark", "Status", "Notes", "File"]
    rows = [
        [
            *(r.student.id, r.student.name, r.total, most, r.to_mark),
            *("; ".join(r.flags) or "ok", " ".join(r.flags.values()), r.file),
            *(r.points.get(problem.name) for problem in problems),
        ]
        for r in results
    ]
    write_sheet(folder / "gradebook.csv", columns + [problem.name for problem in problems], rows)
    (folder / "feedback").mkdir(exist_ok=True)
    for result in results:
        page(folder / "feedback" / f"{result.student.file_name}.html", "feedback.html", r=result)
    page(folder / "written.html", "written.html", results=results, mark_key=mark_key)
    totals = [r.total for r in results if r.total is not None]
    hardest = difficulties(assignment, results)
    page(
        folder / "summary.html",
        "summary.html",
        results=results,
        totals=totals,
        median=median(totals or [0.0]),
        hardest=hardest,
        strays=strays,
    )

    lines = [f"Graded {len(totals)} of {len(results)} students. The results are in {folder}"]
    if hardest and hardest[0].share < 1:
        lines.append(f"Hardest: {hardest[0].problem.title} ({hardest[0].share:.0%} of its points)")
    for flag in dict.fromkeys(flag for result in results for flag in result.flags):
        ids = [result.student.id for result in results if flag in result.flags]
        lines.append(f"Flagged {flag} ({len(ids)}): {', '.join(ids[:8])}{', ...' * (len(ids) > 8)}")
    lines += [f"Not counted: {stray}" for stray in strays]
    if unmarked := sum(result.to_mark for result in results):
        lines.append(
            f"{unmarked} written answer(s) to mark: read written.html, fill in marks.csv, "
            "and run this command again."
        )
    return "\n".join(lines)
