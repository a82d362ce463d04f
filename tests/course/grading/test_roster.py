import openpyxl
import pytest

from fuzzylab.course.grading.attempts import Attempt, oldest_first
from fuzzylab.course.grading.owners import Directory
from fuzzylab.course.grading.roster import Student, read_roster
from fuzzylab.course.grading.sheets import read_sheet
from fuzzylab.course.grading.submissions import File

CLASS = [("007", "张伟"), ("0071", "张伟明"), ("s1", "Ann Roy")]


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    return [student[:2] for student in read_roster(tmp_path / "roster.csv")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_roster_as_excel_saves_it(tmp_path, encoding, separator):
    rows = [("模糊数学课程学生名单", ""), ("", ""), ("学号", "姓名"), *CLASS, ("", "")]
    assert read(tmp_path, "\r\n".join(map(separator.join, rows)), encoding) == CLASS


def test_a_workbook_with_ids_as_numbers_and_as_text(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Name", "Student ID"), ("A B", 202100010001), ("NA", "007")]:
        book.active.append(row)
    book.save(tmp_path / "roster.xlsx")
    students = read_roster(tmp_path / "roster.xlsx")
    assert [student[:2] for student in students] == [("202100010001", "A B"), ("007", "NA")]


def test_unusual_spaces_in_a_name_become_ordinary_spaces(tmp_path):
    text = "ID,Name\ns1,Ann\u00a0Roy\ns2,Li \u3000Na\u00a0\n"
    assert read(tmp_path, text) == [("s1", "Ann Roy"), ("s2", "Li Na")]


def test_platform_rosters_and_a_bare_list(tmp_path):
    canvas = 'Student,ID,SIS User ID\n    Points Possible,,\n"Roy, Ann",55,s1\n"Student, Test",9,\n'
    assert read(tmp_path, canvas) == [("s1", "Roy, Ann")]
    moodle = "First name,Last name,ID number,Email address\nAnn,Roy,s1,ann@example.org\n"
    assert read(tmp_path, moodle) == [("s1", "Ann Roy")]
    assert read(tmp_path, "Student ID\n007\n8\n") == [("007", ""), ("8", "")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\ns1,A\nS1,B\n", "'S1' twice"),
        ("id,name\ns1,A\n,Bo\n", "'Bo' has no ID"),
        ("id,name\n2.02101E+11,A\n", "lost digits"),
        ("s1,A\ns2,B\n", "Student ID"),
        ("id,name\n", "no IDs"),
        ("id,name\ns1,A\nTotal: 1,\n", "'Total: 1' does not look like a student"),
        ("学号,姓名\n01,张伟\n任课教师签名\n", "'任课教师签名' does not look like a student"),
        ("id,name\ns1,A\n\0\1\2", "is not a table"),
    ],
)
def test_a_roster_that_would_lose_a_student_is_refused(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, text)


STUDENTS = [
    *(Student(*student) for student in CLASS),
    Student("s12", "Roy, Annabel", ("4410",)),
    Student("1", "José Núñez"),
    Student("12", "Li Na", ("9001",)),
    Student("li.na", "Li Na", ("9002",)),
    Student("li", "Bo Li"),
]


@pytest.mark.parametrize(
    ("path", "ids"),
    [
        ("s1/hw1 (1).ipynb", "s1"),
        ("export/S12_hw1.ipynb", "s12"),
        ("007张伟.ipynb", "007"),
        ("0071-张伟明.zip/作业.ipynb", "0071"),
        ("张伟明作业.ipynb", "0071"),
        ("7_hw1.ipynb", "007"),
        ("li.na_hw1.ipynb", "li.na"),
        ("royann_77_123456_hw1-1.ipynb", "s1"),
        ("royannabel_LATE_4410_123456_hw1 (1).ipynb", "s12"),
        ("nunezjose_12_123456_hw1.ipynb", "1"),
        ("nali_9001_123456_hw1.ipynb", "12"),
        ("royann_77_123456_s12.ipynb", "s1"),
        ("Ann Roy_12_assignsubmission_file_/hw1.ipynb", "s1"),
        ("Li Na_9002_assignsubmission_file/hw1.ipynb", "li.na"),
        ("Homework 1_s12_attempt_2027-01-12-01-07-12_hw1.ipynb", "s12"),
        ("s1/s12.ipynb", "s1"),
        ("Assignment 1/s12/hw1.ipynb", "s12"),
        ("hw1 (1).ipynb", ""),
        ("s123.ipynb", ""),
        ("Some Auditor_12_assignsubmission_file/hw1.ipynb", ""),
        ("auditorsome_12_123456_hw1.ipynb", ""),
        ("s1_and_s12.ipynb", "s1 s12"),
    ],
)
def test_whose_file(path, ids):
    assert sorted(student.id for student in Directory(STUDENTS).owners(path)) == ids.split()


@pytest.mark.parametrize("student_id", ["..", "../x", "a\\b", "C:x", "2021/07"])
def test_an_id_cannot_name_another_folder(tmp_path, student_id):
    name = Student(student_id, "").file_name
    assert (tmp_path / name).resolve().parent == tmp_path
    assert not set(name) & set("\\:")


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("First name,Last name,Email address,Groups\nAnn,Roy,a@x.org,\n", [("a@x.org", "Ann Roy")]),
        (
            "First name,Last name,ID number,Email address\nAnn,Roy,7,a@x.org\nT,R,,t@x.org\n",
            [("7", "Ann Roy"), ("t@x.org", "T R")],
        ),
        (
            "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,hw1 (7)\n,,,,,,Manual Posting\n"
            "    Points Possible,,,,,,100\nRoy,Ann,41,7,aroy,A,\nLi,Bo,42,,bli,A,\n"
            "Student,Test,49,,abc,A,\n",
            [("7", "Ann Roy"), ("bli", "Bo Li")],
        ),
        (
            "Last Name,First Name,Username,Student ID\nRoy,Ann,ar,7\nT,P,t_previewuser,\n",
            [("7", "Ann Roy")],
        ),
    ],
)
def test_a_stock_export_needs_no_editing(tmp_path, text, students):
    assert read(tmp_path, text, "utf-8-sig") == students


@pytest.mark.parametrize("title", ["Homework 1", "hw_1", "hw_ann_x"])
def test_a_blackboard_login_may_have_underscores(title):
    students = [
        Student(str(i), "", (login,)) for i, login in enumerate(["roy", "bo_li", "li", "cy"])
    ]
    logins = ["roy", "bo_li", "li", "cy", "ann_roy"]
    paths = [f"{title}_{login}_attempt_2026-09-10-10-00-00_cy.ipynb" for login in logins]
    directory = Directory(students, paths)
    assert [directory.owners(path) for path in paths] == [*({s} for s in students), set()]


def test_a_canvas_name_may_have_digits():
    student = Student("270001", "2027级 张伟", ("41",))
    directory = Directory([student, Student("270002", "Bo", ("42",))])
    assert directory.owners("2027级张伟_LATE_41_7_270002.ipynb") == {student}


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("270001/hw1_270001.ipynb", "270001/hw1 (2).ipynb"),
        ("hw1_270001 (9).ipynb", "270001_hw1 (10).ipynb"),
        ("270001/hw1.ipynb", "270001/Untitled-Copy1.ipynb"),
        ("270001/v3 2026-09-09.ipynb", "270001/20260910.ipynb"),
        ("royann_41_9998_hw1 (5).ipynb", "royann_LATE_41_10001_hw1.ipynb"),
        (
            "A_ar9_attempt_2026-09-10-10-00-00_hw1 (5).ipynb",
            "A_ar9_attempt_2026-09-10-10-00-01_a.ipynb",
        ),
        ("Ann Roy_55_assignsubmission_file_hw1.ipynb", "ar9 v2.ipynb"),
    ],
)
def test_the_newest_attempt_comes_last(older, newer):
    student = Student("270001", "Ann Roy", ("41", "ar9"))
    for paths in ([older, newer], [newer, older]):
        attempts = [Attempt(File(path, []), 0) for path in paths]
        assert oldest_first(student, attempts)[-1].path == newer


def test_an_older_export_given_later_does_not_win():
    paths = ["royann_41_10001_hw1.ipynb", "royann_41_9998_hw1.ipynb"]
    attempts = [Attempt(File(path, []), arrival) for arrival, path in enumerate(paths)]
    assert oldest_first(Student("1", "Ann Roy"), attempts)[-1].path == paths[0]


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [("论证不够充分", "gbk"), ("很好", "gbk"), ("Très bien, mais détaillez", "cp1252")],
)
def test_a_short_comment_is_read_beside_a_long_english_answer(tmp_path, comment, encoding):
    answer = "The closure joins two sites if any chain of similar sites links them. " * 12
    text = f'Key,Comment,Answer\r\nwhy/1,"{comment}",{answer}\r\n'
    (tmp_path / "marks.csv").write_bytes(text.encode(encoding))
    assert read_sheet(tmp_path / "marks.csv", ["key"], "Key").rows[0][1] == comment
