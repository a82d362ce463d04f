"""The sample examination and its key."""

from collections import Counter

import pytest
from typer.testing import CliRunner

from fuzzylab.cli import app
from fuzzylab.course.practice.exam import choose_exercises, read_lessons


def exam(*arguments):
    return CliRunner().invoke(app, ["exam", *map(str, arguments)])


def test_the_key_answers_the_paper_and_the_paper_holds_no_answer(tmp_path):
    assert exam("--lessons", "1-3", "--questions", 7, "--seed", 4, "--out", tmp_path).exit_code == 0
    paper, key = ((tmp_path / f"exam-4{end}.html").read_text("utf-8") for end in ("", "-key"))
    chosen = choose_exercises([1, 2, 3], 7, 4)
    assert sorted(Counter(lesson for lesson, _ in chosen).values()) == [2, 2, 3]
    assert paper.count("<section>") == key.count("<section>") == 7
    assert "Answer" not in paper
    pairs = zip(paper.split("<section>")[1:], key.split("<section>")[1:], chosen, strict=True)
    for asked, solved, (_, exercise) in pairs:
        assert solved.startswith(asked.split("</section>")[0])
        assert f"</strong> {exercise.written_answer()}<" in solved


def test_each_paper_is_new_and_none_is_overwritten(tmp_path):
    assert [exam("--out", tmp_path).exit_code for _ in range(2)] == [0, 0]
    assert len({path.read_bytes() for path in tmp_path.iterdir()}) == 4
    first, again = (exam("--seed", 1, "--out", tmp_path) for _ in range(2))
    assert (first.exit_code, again.exit_code) == (0, 1)
    assert "exists already" in again.output


def test_lessons_may_be_listed_with_chinese_commas():
    assert read_lessons("1-2，5、7") == [1, 2, 5, 7]


@pytest.mark.parametrize("lessons", ["5-1", "one", "1-99", ""])
def test_a_bad_list_of_lessons_is_explained(lessons, tmp_path):
    result = exam("--lessons", lessons, "--out", tmp_path)
    assert result.exit_code == 1
    assert "lesson" in result.output
    assert not list(tmp_path.iterdir())
