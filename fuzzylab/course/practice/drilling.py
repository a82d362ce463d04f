"""`drill`: a lesson's hand calculations, with new numbers each time."""

import ipywidgets as w
import numpy as np

from fuzzylab._validation import check_option, join_sentences, tr
from fuzzylab.course.outline import check_lesson
from fuzzylab.course.practice.answers import is_partition
from fuzzylab.course.practice.catalogue import drills_of
from fuzzylab.course.practice.exercises import Exercise
from fuzzylab.course.practice.feedback import marked
from fuzzylab.course.practice.panel import Panel, prose, reply
from fuzzylab.course.practice.records import record
from fuzzylab.plots.tables import as_html
from fuzzylab.widgets.parts.controls import button, dropdown, note, row, sized


def drill(lesson: int | str, kind: str | None = None, *, seed: int | None = None) -> "DrillPanel":
    """Practise a lesson's hand calculations, with new numbers each time.

    Parameters
    ----------
    lesson : int or str
        The number of the lesson, such as 4.
    kind : str, optional
        The name of the calculation to start with. You can also choose it in the widget.
    seed : int, optional
        With the same seed you get the same numbers, for example to work with a friend.

    Returns
    -------
    DrillPanel
        A widget with the question, a box for your answer, a hint and the worked solution.

    Notes
    -----
    Lesson 00 shows how to practise.

    Examples
    --------
    >>> first, second = drill(1, seed=5), drill(1, seed=5)
    >>> first.exercise.question == second.exercise.question
    True
    """
    return DrillPanel(check_lesson(lesson), kind, np.random.default_rng(seed))


def how_to_answer(exercise: Exercise) -> str:
    """A sentence on the form and the precision of the answer, or nothing for a single label."""
    if isinstance(exercise.answer, str):
        return ""
    if isinstance(exercise.answer, set):
        return tr("Put a comma between two names.")
    if is_partition(exercise.answer):
        return tr("Write each class in braces, like this: {P, Q} {R}.")
    sentences = {
        0: [],
        1: [tr("Put a comma between two numbers.")],
        2: [tr("Give the matrix row by row, like this: 1, 2; 3, 4.")],
    }[np.ndim(exercise.answer)]
    return join_sentences([*sentences, exercise.precision()])


class DrillPanel(Panel):
    """The widget that `drill` returns. `exercise` is the one on show."""

    def __init__(self, lesson: int, kind: str | None, random: np.random.Generator) -> None:
        self._lesson, self._drills, self._random = lesson, drills_of(lesson), random
        titles = {each.title: name for name, each in self._drills.items()}
        listed = "".join(f"\n- {title}" for title in titles)
        super().__init__(tr("Run this cell to practise with new numbers.") + "\n" + listed)
        kind = next(iter(self._drills)) if kind is None else kind
        self.kind = dropdown(
            tr("Practise"), titles.items(), check_option(kind, self._drills, "kind"), 460
        )
        self.question, self.verdict, self.help = w.HTML(), w.HTML(), w.HTML()
        self.answer = w.Text(description=tr("Your answer"), continuous_update=False, **sized(460))
        self.children = [
            row(self.kind, button(tr("New numbers"), self.renew)),
            self.question,
            row(
                self.answer,
                button(tr("Check"), self.check, button_style="primary"),
                button(tr("Hint"), self.show_hint),
                button(tr("Solution"), self.show_solution),
            ),
            self.verdict,
            self.help,
        ]
        self.renew()
        self.kind.observe(lambda _: self.renew(), "value")
        self.answer.observe(lambda change: self.check() if change["new"] else None, "value")

    def renew(self) -> None:
        """Pose the chosen kind of calculation with new numbers."""
        self.exercise = self._drills[self.kind.value].pose(self._random)
        self._solution_seen = False
        self.answer.value = self.verdict.value = self.help.value = ""
        self.question.value = prose(f"{self.exercise.question}\n\n{how_to_answer(self.exercise)}")

    def check(self) -> None:
        """Judge the answer in the box."""
        verdict = self.exercise.judge(self.answer.value)
        if not self._solution_seen:
            record("drill", f"{self._lesson}.{self.kind.value}", verdict.right)
        heading = {True: tr("✓ Right."), False: tr("✗ Not yet."), None: ""}[verdict.right]
        self.verdict.value = marked(
            verdict.right, note(f"<b>{heading}</b> {as_html(verdict.message)}")
        )

    def show_hint(self) -> None:
        """Show the hint."""
        self.help.value = reply(None, tr("**Hint.** {hint}", hint=self.exercise.hint))

    def show_solution(self) -> None:
        """Show the worked solution. An answer typed after this does not count as solved."""
        self._solution_seen = True
        working, answer = self.exercise.working, self.exercise.written_answer()
        self.help.value = reply(
            None,
            tr(
                "**Solution.**\n\n{working}\n\n**Answer:** {answer}", working=working, answer=answer
            ),
        )
