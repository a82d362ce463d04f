"""The class list, and whose file is whose. What a notebook says of its author is never used."""

import re
import unicodedata
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from fuzzylab.course.grading.checks import plain_id
from fuzzylab.course.grading.sheets import read_sheet, squeeze

#: Headings, squeezed. The first of these that the roster fills in holds the students' IDs.
ID_HEADINGS = (
    *("studentid", "studentnumber", "studentno", "学号", "idnumber", "sisuserid", "id"),
    *("username", "sisloginid", "userid"),
)
_ALIASES = (*ID_HEADINGS, "identifier", "email", "emailaddress")
_NAMES = ("name", "fullname", "studentname", "student", "姓名")
_NAME_PARTS = ("firstname", "givenname", "lastname", "surname", "familyname")
_CANVAS_FILLERS = ("Points Possible", "Student, Test")

_MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_.*")
_CANVAS = re.compile(r"([^\d_]+)_(?:late_)?(\d+)_\d{4,}_.*")
_BLACKBOARD = re.compile(r".+_([^_]+)_attempt_\d{4}-.*")
#: Numbers that count copies, days or assignments, and are nobody's ID.
_COUNTERS = re.compile(
    r"\(\d{1,2}\)|\d{4}-\d\d-\d\d[-\d]*|(hw|homework|assignment|attempt|week|作业)[ _-]?\d(?!\d)"
)


class Student(NamedTuple):
    id: str
    name: str
    #: The roster's other identifiers: a platform's own number, a login, an email address.
    aliases: tuple[str, ...] = ()

    @property
    def file_name(self) -> str:
        """The ID, with whatever a file system could misread spelt out."""
        return re.sub(r"^\.|\.$", "%2E", re.sub(r"[^\w.@-]", lambda m: quote(m[0], ""), self.id))


def read_roster(path: Path) -> list[Student]:
    """The students in a CSV or Excel file. IDs stay text, with their leading zeros."""
    rows = [
        {squeeze(heading): cell for heading, cell in row.items()}
        for row in read_sheet(path, ID_HEADINGS, "Student ID")
        if not any(cell in _CANVAS_FILLERS for cell in row.values())
    ]
    column = next((h for h in ID_HEADINGS if any(row.get(h) for row in rows)), None)
    if column is None:
        raise ValueError(f"{path} lists no IDs. Put one student on each row under the headings.")
    students: dict[str, Student] = {}
    for row in rows:
        name = next((row[heading] for heading in _NAMES if row.get(heading)), "")
        name = name or " ".join(row[heading] for heading in _NAME_PARTS if row.get(heading))
        student_id = row[column]
        if not student_id and not name:
            continue
        if not student_id:
            raise ValueError(f"{path}: {name!r} has no ID. Fill it in, or delete the row.")
        if re.fullmatch(r"\d[.,]\d+E\+?\d+|\d+[.,]0+|\d{1,3}(,\d{3})+", student_id, re.IGNORECASE):
            raise ValueError(
                f"{path}: the ID {student_id} has been formatted as a number, and may have lost "
                "digits. Export the roster again, or format that column as text."
            )
        if _fold(student_id) in students:
            raise ValueError(f"{path} lists the ID {student_id!r} twice. Keep one of the rows.")
        aliases = [row[heading] for heading in _ALIASES if row.get(heading)]
        aliases = [alias.removeprefix("Participant ").split("@")[0] for alias in aliases]
        students[_fold(student_id)] = Student(student_id, name, tuple(aliases))
    return list(students.values())


class Directory:
    """Finds the student that a file's path names.

    >>> directory = Directory([Student("s1", "Li Na"), Student("s12", "Ann Roy")])
    >>> [student.id for student in directory.owners("S12/hw1 (1).ipynb")]
    ['s12']
    """

    def __init__(self, students: list[Student]) -> None:
        self.ids: dict[str, set[Student]] = defaultdict(set)
        self.aliases: dict[str, set[Student]] = defaultdict(set)
        self.names: dict[str, set[Student]] = defaultdict(set)
        for student in students:
            self.ids["".join(_words(student.id))].add(student)
            for alias in (student.id, *student.aliases):
                self.aliases[plain_id("".join(_words(alias)))].add(student)
            words = _words(student.name)
            for i in range(len(words)):  # the family name may come first or last
                self.names["".join(words[i:] + words[:i])].add(student)

    def owners(self, path: str) -> set[Student]:
        """One student, unless the path names nobody or is ambiguous.

        The platform writes the start of a path and the student the end, so the start decides.
        """
        owners: set[Student] = set()
        for part in _fold(path).split("/"):
            for named in self._named_in(part):
                owners = (owners & named or owners) if owners else named
        return owners

    def _named_in(self, part: str) -> list[set[Student]]:
        if match := _BLACKBOARD.fullmatch(part):
            return [self._anywhere(match[1])]
        if match := _MOODLE.fullmatch(part) or _CANVAS.fullmatch(part):
            by_name = self.names.get("".join(_words(match[1])), set())
            number, rest = plain_id(match[2]), part[match.end(2) :]
            # The platform's number for one student may happen to be the ID of another.
            by_number = {
                s
                for s in self.aliases.get(number, set())
                if plain_id(s.id) != number or s in by_name or (match.re is _CANVAS and not s.name)
            }
            return [by_name or self._anywhere(match[1]), by_number, self._anywhere(rest)]
        return [self._anywhere(part)]

    def _anywhere(self, text: str) -> set[Student]:
        words = _words(_COUNTERS.sub(" ", text))
        by_id = _longest(words, self.ids) or _longest(words, self.aliases, plain=True)
        by_name = _longest(words, self.names)
        return by_id & by_name or by_id | by_name


def _longest(words: list[str], index: dict[str, set[Student]], plain: bool = False) -> set[Student]:
    """Whoever a run of whole words names, unless a longer run around it names someone too."""
    found: set[Student] = set()
    reached = 0
    for start in range(len(words)):
        for end in range(min(start + 8, len(words)), max(start, reached), -1):
            run = "".join(words[start:end])
            # Joining "1-2" would make it the ID 12.
            if end > start + 1 and run.isdigit() and len(run) < 6:
                continue
            if named := index.get(plain_id(run) if plain else run):
                found, reached = found | named, end
                break
    return found


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _words(text: str) -> list[str]:
    """Words without accents. Chinese has no spaces, so each character is one."""
    letters = [
        c for c in unicodedata.normalize("NFKD", _fold(text)) if not unicodedata.combining(c)
    ]
    return re.findall(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+", "".join(letters))
