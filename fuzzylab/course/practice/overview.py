"""`progress`: what a learner has solved, and what to revisit."""

import ipywidgets as w

from fuzzylab._validation import tr
from fuzzylab.course.outline import TITLES
from fuzzylab.course.practice.catalogue import drills_of, problems_of, questions_of
from fuzzylab.course.practice.panel import Panel, prose
from fuzzylab.course.practice.records import latest_attempts
from fuzzylab.course.workspace import current_folder
from fuzzylab.widgets.parts.controls import button


def progress() -> "ProgressPanel":
    """Show what you have solved in each lesson, and what to revisit.

    Returns
    -------
    ProgressPanel
        A widget with a row for each lesson.

    Notes
    -----
    An item is solved if your latest attempt was right. If it was wrong, the item is one to revisit.
    Attempts are kept in the folder `.fuzzylab-progress` inside your working folder. Delete that
    folder to start again. Lesson 00 shows your progress.

    Examples
    --------
    >>> progress()
    Run this cell to see what you have solved and what to revisit.
    """
    return ProgressPanel()


class ProgressPanel(Panel):
    """The widget that `progress` returns."""

    def __init__(self) -> None:
        super().__init__(tr("Run this cell to see what you have solved and what to revisit."))
        self.table = w.HTML()
        self.children = [self.table, w.HBox([button(tr("Refresh"), self.refresh)])]
        self.refresh()

    def refresh(self) -> None:
        """Read the attempts again, since another notebook may have added some."""
        folder = current_folder()
        if folder is None:
            self.table.value = prose(
                tr(
                    "Progress is kept in a working folder, and this notebook is not in "
                    "one. Open the course with `fuzzylab start`."
                )
            )
            return
        attempts = latest_attempts(folder)
        header = tr("| Lesson | Problems | Drills | Questions | To revisit |")
        rows = [_row(lesson, attempts) for lesson in range(len(TITLES))]
        self.table.value = prose("\n".join([header, "|:--|:-:|:-:|:-:|:--|", *rows]))


def _row(lesson: int, attempts: dict[tuple[str, str], bool]) -> str:
    numbers = range(1, len(questions_of(lesson)) + 1)
    items = {
        "problem": {
            number: tr("Problem {number}", number=number) for number in problems_of(lesson)
        },
        "drill": {
            f"{lesson}.{name}": tr("Drill: {title}", title=d.title)
            for name, d in drills_of(lesson).items()
        },
        "question": {
            f"{lesson}.{number}": tr("Question {number}", number=number) for number in numbers
        },
    }
    cells, revisit = [f"{lesson:02} {TITLES[lesson]}"], []
    for kind, names in items.items():
        solved, total = sum(attempts.get((kind, item), False) for item in names), len(names)
        cells.append(
            tr("**✓ {solved} of {total}**", solved=solved, total=total)
            if solved == total
            else tr("{solved} of {total}", solved=solved, total=total)
        )
        revisit += [name for item, name in names.items() if attempts.get((kind, item)) is False]
    return "| " + " | ".join([*cells, "; ".join(revisit)]) + " |"
