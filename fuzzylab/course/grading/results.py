"""One student's result, and the choice of the attempt that it rests on."""

from dataclasses import dataclass, field

from fuzzylab._validation import get_language, tr
from fuzzylab.course.grading.assignment import Assignment, Problem
from fuzzylab.course.grading.checks import UNANSWERED, plain_id
from fuzzylab.course.grading.matching import edition_for
from fuzzylab.course.grading.roster import Student
from fuzzylab.course.grading.scoring import Fault
from fuzzylab.course.grading.submissions import File
from fuzzylab.course.grading.texts import tr_both
from fuzzylab.course.grading.work import Work, prepare
from fuzzylab.course.grading.written import Answer


@dataclass
class Result:
    """One student's outcome. A problem is absent from `points` until it has been graded."""

    student: Student
    problems: list[Problem]
    #: The path of the file that was graded, if there is one.
    file: str = ""
    work: Work | None = None
    written: dict[str, Answer] = field(default_factory=dict)
    points: dict[str, float] = field(default_factory=dict)
    faults: dict[str, list[Fault]] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    #: The problems on which the lecturer has overruled the tests.
    overruled: set[str] = field(default_factory=set)
    #: For each flag, its cause.
    flags: dict[str, str] = field(default_factory=dict)
    #: The language of the graded file, and so of the feedback.
    language: str = "en"

    @property
    def total(self) -> float | None:
        """The sum so far. Without a file, there is none until every problem has a mark."""
        if self.file or len(self.points) == len(self.problems):
            return round(sum(self.points.values(), 0.0), 6)
        return None

    @property
    def to_mark(self) -> int:
        """The number of problems that still need a mark."""
        return len(self.problems) - len(self.points) if self.file or self.points else 0

    def is_unanswered(self, problem: Problem) -> bool:
        """Tell whether the student has not tried a problem."""
        return self.faults.get(problem.name) == [("", UNANSWERED)]


def attempts_note(graded: str, others: list[str]) -> str:
    """Say which of a student's files was graded."""
    if set(others) == {graded}:
        return tr_both("Graded {graded}. It was handed in more than once.", graded=graded)
    return tr_both(
        "Graded {graded}. Not graded: {others}.", graded=graded, others=", ".join(others)
    )


def choose_attempt(editions: dict[str, Assignment], student: Student, files: list[File]) -> Result:
    """Start a result from the last of the files that can be read and is not blank."""
    result = Result(student, editions["en"].problems, language=get_language())
    attempts = [
        (file, prepare(edition_for(editions, file.cells), file.cells, student.id))
        for file in files
        if not file.fault
    ]
    if not files:
        result.flags["missing"] = tr("No submitted file has this student's ID or name in its path.")
        return result
    if not attempts:
        result.flags["unreadable"] = " ".join(f"{file.path}: {file.fault}" for file in files)
        return result
    chosen, work = max(reversed(attempts), key=lambda attempt: not attempt[1].blank)
    result.file, result.work, result.written = chosen.path, work, work.written
    result.language = edition_for(editions, chosen.cells).language
    others = [
        file.path
        for file in files
        if file.cells != chosen.cells and (".ipynb" in file.path or file.path.endswith(".zip"))
    ]
    if others:
        result.flags["several attempts"] = attempts_note(chosen.path, others)
    if work.blank:
        result.flags["blank"] = tr_both("Nothing is answered. Was the notebook saved?")
    typed, student_id = work.typed_id, student.id
    if typed and plain_id(typed) != plain_id(student_id):
        result.flags["other ID"] = tr_both(
            "The notebook gives the ID {typed!r}, but it was graded with the ID {student_id!r}.",
            typed=typed,
            student_id=student_id,
        )
    if work.restored:
        result.flags["cells restored"] = tr_both(
            "A test or a given cell differed from the original."
        )
    return result
