"""The assignments: right earns everything, and no student's numbers are degenerate."""

import ast
import functools
import json
import re
from collections import defaultdict
from types import SimpleNamespace

import numpy as np
import pytest
from nbgrader.utils import compute_checksum
from sklearn.exceptions import ConvergenceWarning

import fuzzylab as fl
from benchmarks.grading import answered
from fuzzylab.course.grading import checks
from fuzzylab.course.grading.assignment import Assignment, key, kind, names_in
from fuzzylab.course.grading.commands import SOURCES
from fuzzylab.course.grading.scoring import score
from fuzzylab.course.grading.submissions import read_cells
from fuzzylab.course.grading.work import prepare

every = pytest.mark.parametrize("name", names_in(SOURCES))
load = functools.cache(functools.partial(Assignment, SOURCES))
compiled = functools.cache(lambda source: compile(source, "<cell>", "exec"))
pytestmark = pytest.mark.filterwarnings("ignore:.*range")


def merged(name, notebook, student_id):
    return prepare(load(name), read_cells(json.dumps(notebook).encode()), student_id)


def run_all(name, notebook, student_id, only="", hidden=True):
    """Run as Jupyter would. Return the names, and the score of each problem titled with `only`."""
    assignment, names, scores = load(name), {"STUDENT_ID": student_id}, {}
    for place, (cell, role) in enumerate(zip(notebook.cells, assignment.kinds, strict=True)):
        problem = next((p for p in assignment.problems if p.place >= place), None)
        if role in ("given", "student", "test") and only in problem.title:
            exec(compiled((problem.cell if role == "test" and hidden else cell).source), names)
            if role == "test":
                scores[problem.name] = names["score"]
    return names, scores


def most(name, only=""):
    return {p.name: p.points for p in load(name).problems if not p.written and only in p.title}


@pytest.fixture
def coincidences(monkeypatch):
    """Collects each named mistake that would pass for the right answer."""
    found, expect = defaultdict(int), checks.expect

    def watchful(answer, right, tolerance=1e-6, mistakes=None):
        for text, wrong in (mistakes or {}).items():
            if np.shape(wrong) == np.shape(right) and np.allclose(wrong, right, 0, 2 * tolerance):
                found[text] += 1
        expect(answer, right, tolerance, mistakes)

    monkeypatch.setattr(checks, "expect", watchful)
    monkeypatch.setattr(fl, "show", lambda *_, **__: None)
    return found


@every
def test_in_the_sandbox_right_earns_everything_and_blank_nothing(runner, name):
    right = score(merged(name, answered(load(name), "007"), "007"), runner)
    assert (right.points, right.flags) == (most(name), {})
    assert not any(right.faults.values())
    work = merged(name, load(name).for_student(""), "007")
    blank = score(work, runner)
    assert (set(blank.points.values()), blank.flags) == ({0}, {})
    assert all(faults == [("", checks.UNANSWERED)] for faults in blank.faults.values() if faults)
    assert work.blank
    assert not work.restored


@every
def test_the_points_are_as_announced(name):
    problems = load(name).problems
    assert sum(problem.points for problem in problems) == 100
    prose = "\n".join(cell.source for cell in load(name).source.cells)
    for problem in problems:
        assert f"{problem.title[:-1]}, {problem.points:g} points)" in prose
        if problem.written:
            rubric = re.findall(r"^\| (\d+) \|", problem.question, re.MULTILINE)
            assert sum(map(int, rubric)) == problem.points


@every
def test_the_student_version_runs_unanswered_and_holds_no_secrets(name, monkeypatch):
    notebook = load(name).for_student("s1")
    shown, show = [], fl.show
    monkeypatch.setattr(fl, "show", lambda *tables, **how: shown.append(show(*tables, **how)))
    run_all(name, notebook, "s1", hidden=False)
    assert shown
    assert "a corner of" not in repr(shown)  # no table is too large to be shown whole
    text = "\n".join(cell.source for cell in notebook.cells)
    assert "mistakes" not in text
    for cell, source in zip(notebook.cells, load(name).source.cells, strict=True):
        if kind(cell) == "given":
            assert set(re.findall(r"\bfl\.(\w+)", cell.source)) <= {"show", "data"}
        if kind(cell) in ("student", "written"):
            assert len(cell.source) < len(source.source)
        if kind(cell) == "student":
            assert not any(
                isinstance(n, ast.Return | ast.Call) for n in ast.walk(ast.parse(cell.source))
            )


@every
def test_copied_hand_calculations_are_wrong(name):
    friend = answered(load(name), "friend")
    for student_id in map(str, range(20)):
        _, scores = run_all(name, friend, student_id, "by hand")
        assert (
            sum(each.points for each in scores.values()) <= sum(most(name, "by hand").values()) / 4
        )


@every
def test_an_earlier_wording_is_neither_an_answer_nor_an_edit(name):
    assignment = load(name)
    notebook = assignment.for_student("s1")
    assert "earlier_versions" not in json.dumps(notebook)
    for place, cell in enumerate(notebook.cells):
        if kind(cell) in ("prose", "given") and len(versions := assignment.versions(place)) > 1:
            cell.source = versions[-1]
            if kind(cell) == "given":
                cell.metadata.nbgrader.checksum = compute_checksum(cell)
    work = merged(name, notebook, "s1")
    assert work.blank
    assert not work.restored
    notebook.cells[-2].source += "\nMy answer."
    assert [answer.text for answer in merged(name, notebook, "s1").written.values()] == [
        "My answer."
    ]


@pytest.mark.usefixtures("coincidences")
def test_using_the_product_in_a_control_step_loses_points_only_once():
    names, _ = run_all("hw6", load("hw6").source, "s1", "by hand")
    row, column = names["scaled_inputs"] % 1
    names["strengths"] = np.outer([1 - row, row], [1 - column, column])
    names["action"] = names["scaled_inputs"].sum()  # with the product, the table adds exactly
    names["new_power"] = names["last_power"] + names["output_factor"] * names["action"]
    exec(next(p.cell.source for p in load("hw6").problems if p.name == "control_step"), names)
    assert names["score"].points == 8
    assert "You multiplied" in str(names["score"].faults)


@pytest.mark.usefixtures("coincidences")
@pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")
def test_a_slow_clustering_gives_no_warning_and_is_right_with_either_max_iter():
    cells = {key(cell): cell.source for cell in load("hw5").source.cells}
    names, scores = run_all("hw5", load("hw5").source, "69")
    assert scores["halls"].points == 16
    with pytest.warns(ConvergenceWarning):
        stopped = fl.compare_cluster_counts(names["unit"], [2, 3, 4, 5], n_init=5)["xie_beni"]
    assert np.abs(stopped - names["indices"]).max() > 1e-3  # more than the test's tolerance
    for indices, points in (stopped, 16), (stopped + 0.01, 9):
        names["indices"] = indices
        exec(cells["halls"], names)
        assert names["score"].points == points


def design_points(student_id, answer=None):
    """The names and the points of hw6's design problem. `answer` replaces the model's names."""
    cells = {key(cell): cell.source for cell in load("hw6").source.cells}
    names = {"STUDENT_ID": student_id}
    for cell in ("chamber_tools", "control_step_numbers", "design_numbers", "design_answer"):
        exec(compiled(cells[cell]), names)
    names |= answer(SimpleNamespace(**names)) if answer else {}
    exec(compiled(cells["design"]), names)
    return SimpleNamespace(**names), names["score"].points


@pytest.mark.usefixtures("coincidences")
def test_every_chamber_can_be_controlled_and_a_copied_design_seldom_works():
    students = [design_points(str(number)) for number in range(100)]
    assert {points for _, points in students} == {22}
    copied = [
        design_points(f"copier {i}", lambda _, n=n: {"design": n.design, "factors": n.factors})[1]
        for i, (n, _) in enumerate(students)
    ]
    assert np.mean(np.equal(copied, 22)) <= 0.1
    assert np.mean(copied) <= 22 / 5


@pytest.mark.usefixtures("coincidences")
@pytest.mark.parametrize("student_id", "abcd")
def test_a_mamdani_design_with_nine_rules_passes_and_a_reversed_one_earns_nothing(student_id):
    def nine_rules(n, sign):
        actions = ["NB", "NS", "ZO", "PS", "PB"]
        inputs = [fl.Variable(name, (-1, 1), ["N", "Z", "P"]) for name in ("E", "DE")]
        table = [[actions[:: sign * n.direction][i + j] for j in range(3)] for i in range(3)]
        design = fl.FuzzySystem(inputs, fl.Variable("DU", (-2, 2), actions))
        factors = [0.7 / n.first_error, 7 / n.first_error, 0.25 * n.full_power]
        return {"design": design.with_rule_table(table), "factors": factors}

    assert design_points(student_id, lambda n: nine_rules(n, 1))[1] == 22
    assert design_points(student_id, lambda n: nine_rules(n, -1))[1] == 0


def distinct(values, gap):
    return np.diff(np.sort(values, axis=None)).min() > gap


BY_HAND = {
    "hw1": lambda n: distinct(n.A, 0.04) and distinct(n.B, 0.04) and 4 <= n.cut.sum() <= 8,
    "hw2": lambda n: (
        len(set(n.pond_classes)) == 3
        and n.by_max_min.argmax() != n.by_weighted_sum.argmax()
        and all(distinct(np.sort(b)[-2:], 0.01) for b in (n.by_max_min, n.by_weighted_sum))
    ),
    "hw3": lambda n: 0 < min(n.grades) < max(n.grades) < 1 and abs(n.centre_slope) > 0.1,
    "hw4": lambda n: n.shares.min() > 0.1 and np.diff(n.errors).all(),
    "hw5": lambda n: n.memberships.min() > 1e-3 and distinct(np.sort(n.potentials)[-2:], 0.05),
    "hw6": lambda n: (
        n.scaled_changes[0] == -3 < min(n.scaled_changes[1:])
        and max(n.scaled_errors) < 3
        and n.strengths.min() > 0.1
    ),
}
#: What each written question takes for granted.
FINDINGS = {
    "hw1": lambda n: n.recognised[0] > n.recognised[1] > 0,
    "hw2": lambda n: distinct(n.model.levels_[-7:], 1e-9) and distinct(np.sort(n.urgency)[-2:], 0),
    "hw3": lambda n: n.jumps[1] > 2 * n.jumps[0] and n.rules_error > max(n.test_errors),
    "hw4": lambda n: n.free_run[0] > 2 * max(n.one_step[0], min(n.free_run)),
    "hw5": lambda n: np.argmin(n.training_errors) == 3 != np.argmin(n.checking_errors),
    "hw6": lambda n: (
        0.9 < np.min(n.fuzzy_costs) / np.min(n.pi_costs) < 1.15
        and all(np.max(costs) > 2 * np.min(costs) for costs in (n.fuzzy_costs, n.pi_costs))
    ),
}


@pytest.mark.parametrize(
    ("only", "size", "claims"),
    [("by hand", 300, BY_HAND), ("", 20, FINDINGS)],
    ids=["by hand", "all"],
)
@pytest.mark.parametrize("name", BY_HAND)
def test_no_students_numbers_are_degenerate_or_tied(name, only, size, claims, coincidences):
    for student_id in map(str, range(size)):
        names, scores = run_all(name, load(name).source, student_id, only)
        assert {problem: each.points for problem, each in scores.items()} == most(name, only)
        assert claims[name](SimpleNamespace(**names)), student_id
    # On paper no usual mistake ever gives the right answer. On data, one may do so by chance.
    assert max(coincidences.values(), default=0) <= (0 if only else size / 5), coincidences
