"""The class list: a lecturer's own, or as Canvas, Moodle or Blackboard exports it."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from fuzzylab._validation import tr
from fuzzylab.course.grading.sheets import Sheet, read_sheet, squeeze

_EMAILS = ("email", "emailaddress", "电子邮件地址", "email地址")
#: Headings, squeezed. The first of these that the roster fills in holds the students' IDs.
ID_HEADINGS = (
    *("studentid", "studentnumber", "studentno", "学号", "idnumber", "sisuserid", "id"),
    *("username", "用户名", "sisloginid", "userid", *_EMAILS),
)
#: A student who has no ID gets the first of these. They know their login, unlike Canvas's "ID".
_OTHER_IDS = ("username", "用户名", "sisloginid", *_EMAILS, *ID_HEADINGS)
_NAMES = ("name", "fullname", "studentname", "student", "姓名", "全名")
_NAME_PARTS = ("firstname", "givenname", "lastname", "surname", "familyname", "姓", "名")
_FORMATTED_NUMBER = re.compile(r"\d[.,]\d+E\+?\d+|\d+[.,]0+|\d{1,3}(,\d{3})+", re.IGNORECASE)


class Student(NamedTuple):
    """One person on the roster."""

    id: str
    name: str
    #: The roster's other identifiers: a platform's own number, a login, an email address.
    aliases: tuple[str, ...] = ()

    @property
    def file_name(self) -> str:
        """The ID, with the characters that a file system could misread written as codes."""
        return re.sub(r"^\.|\.$", "%2E", re.sub(r"[^\w.@-]", lambda m: quote(m[0], ""), self.id))


class Roster:
    """A CSV or Excel file of students. IDs stay text, with their leading zeros."""

    def __init__(self, path: Path) -> None:
        self.sheet = sheet = read_sheet(path, ID_HEADINGS, "Student ID")
        squeezed = Sheet([squeeze(heading) for heading in sheet.headings], sheet.rows)
        rows = {i: squeezed.by_heading(cells) for i, cells in enumerate(sheet.rows)}
        rows = {i: row for i, row in rows.items() if not _is_filler(row)}
        column = next((h for h in ID_HEADINGS if any(row.get(h) for row in rows.values())), None)
        if column is None:
            raise ValueError(
                tr(
                    "{path} lists no IDs. Put one student on each row under the headings.",
                    path=path,
                )
            )
        #: The student on each row of the sheet. Some rows are not students.
        self.by_row: dict[int, Student] = {}
        #: Those whose ID is empty, and who are known by their login or email address instead.
        self.without_id: list[Student] = []
        seen = set()
        for i, row in rows.items():
            if student := _student(row, column, path):
                student_id = student.id
                if fold(student_id) in seen:
                    raise ValueError(
                        tr(
                            "{path} lists the ID {student_id!r} twice. Keep one row.",
                            path=path,
                            student_id=student_id,
                        )
                    )
                seen.add(fold(student_id))
                self.by_row[i] = student
                if not row[column]:
                    self.without_id.append(student)
        self.students = list(self.by_row.values())
        _check_no_remarks(self.students, path)


def read_roster(path: Path) -> list[Student]:
    """List the students in a CSV or Excel file."""
    return Roster(path).students


def fold(text: str) -> str:
    """Remove the differences of case and of character width."""
    return unicodedata.normalize("NFKC", text).casefold()


def _is_filler(row: dict[str, str]) -> bool:
    """Tell whether a platform added this row: the points possible, or a student for previews."""
    return (
        bool({"Points Possible", "Student, Test"} & set(row.values()))
        or (row.get("lastname"), row.get("firstname")) == ("Student", "Test")
        or row.get("username", "").endswith("_previewuser")
    )


def _check_no_remarks(students: list[Student], path: Path) -> None:
    """Refuse a line such as "Total: 45" under the list, which would count as a student."""
    named = any(student.name for student in students)
    for student in students:
        if named and not student.name and not re.fullmatch(r"[\w.@+/-]+", student.id, re.ASCII):
            raise ValueError(
                tr(
                    "In {path}, the row {text!r} does not look like a student. Delete the row, "
                    "or fill in the student's name.",
                    path=path,
                    text=student.id,
                )
            )


def _student(row: dict[str, str], column: str, path: Path) -> Student | None:
    name = next((row[heading] for heading in _NAMES if row.get(heading)), "")
    name = name or " ".join(row[heading] for heading in _NAME_PARTS if row.get(heading))
    name = " ".join(name.split())  # a name that was copied from a web page has no-break spaces
    student_id = next((row[heading] for heading in (column, *_OTHER_IDS) if row.get(heading)), "")
    if not student_id and not name:
        return None
    if not student_id:
        raise ValueError(
            tr(
                "In {path}, {name!r} has no ID. Fill it in, or delete the row.",
                path=path,
                name=name,
            )
        )
    if _FORMATTED_NUMBER.fullmatch(student_id):
        raise ValueError(
            tr(
                "In {path}, the ID {student_id} has been formatted as a number, and may "
                "have lost digits. Export the roster again, or format that column as text.",
                path=path,
                student_id=student_id,
            )
        )
    aliases = [row[heading] for heading in ID_HEADINGS if row.get(heading)]
    aliases += [alias.split("@")[0] for alias in aliases if "@" in alias]
    aliases += re.findall(r"\d+$", row.get("identifier", ""))  # Moodle's "Participant 12"
    return Student(student_id, name, tuple(aliases))
