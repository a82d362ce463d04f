"""`quiz`: a lesson's concept questions, answered by a click."""

import functools
import string

import ipywidgets as w
import numpy as np

from fuzzylab._validation import tr
from fuzzylab.course.outline import check_lesson
from fuzzylab.course.practice.catalogue import questions_of
from fuzzylab.course.practice.exercises import Question
from fuzzylab.course.practice.panel import Panel, prose, reply
from fuzzylab.course.practice.records import record
from fuzzylab.widgets.parts.controls import button


def quiz(lesson: int | str) -> "QuizPanel":
    """Answer a lesson's concept questions by clicking. Every option comes with its reason.

    Parameters
    ----------
    lesson : int or str
        The number of the lesson, such as 4.

    Returns
    -------
    QuizPanel
        A widget with the questions. Your first click on each one counts for `progress`.

    Notes
    -----
    Lesson 00 shows how to practise.

    Examples
    --------
    >>> repr(quiz(1)).startswith("Run this cell")
    True
    """
    return QuizPanel(check_lesson(lesson))


def lettered_options(question: Question, lesson: int, number: int) -> dict[str, str]:
    """The options by letter, in a mixed order that is the same every time."""
    options = [question.right, *question.wrong]
    order = np.random.RandomState([lesson, number]).permutation(len(options))
    return {letter: options[k] for letter, k in zip(string.ascii_uppercase, order, strict=False)}


class QuizPanel(Panel):
    """The widget that `quiz` returns. `replies` holds the reply to each question."""

    def __init__(self, lesson: int) -> None:
        self._lesson, self._questions = lesson, questions_of(lesson)
        self.replies = [w.HTML() for _ in self._questions]
        lines, parts = [tr("Run this cell to answer these questions by clicking.")], []
        for number, question in enumerate(self._questions, 1):
            lines.append(tr("\n**Question {number}.** {text}\n", number=number, text=question.text))
            parts.append(w.HTML(prose(lines[-1]), layout={"margin": "14px 2px 0"}))
            for letter, option in lettered_options(question, lesson, number).items():
                lines.append(f"- **{letter}.** {option}")
                choose = button(letter, functools.partial(self.choose, number, option))
                parts.append(w.HBox([choose, w.HTML(prose(option))], layout={"grid_gap": "8px"}))
            parts.append(self.replies[number - 1])
        super().__init__("\n".join(lines))
        self.children = parts

    def choose(self, number: int, option: str) -> None:
        """Reply to a click on one option of question `number`."""
        question, place = self._questions[number - 1], self.replies[number - 1]
        right = option == question.right
        if not place.value:
            record("question", f"{self._lesson}.{number}", right)
        letters = {text: k for k, text in lettered_options(question, self._lesson, number).items()}
        letter = letters[option]
        heading = (
            tr("✓ {letter} is right.", letter=letter)
            if right
            else tr("✗ {letter} is not right.", letter=letter)
        )
        reason = question.reason if right else question.wrong[option]
        place.value = reply(right, f"**{heading}** {reason}")
