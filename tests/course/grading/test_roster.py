import openpyxl
import pytest

from fuzzylab.course.grading.roster import Directory, Student, read_roster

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
