"""One submission at a time, in the sandbox."""

import copy
import json
import socket

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from fuzzylab.course.grading import running, sandbox
from fuzzylab.course.grading.assignment import key
from fuzzylab.course.grading.checks import BORROWED, WRONG, numbers
from fuzzylab.course.grading.commands import SOURCES
from fuzzylab.course.grading.scoring import score
from fuzzylab.course.grading.submissions import read_cells

FULL = {"both": 2, "negate": 3, "plain": 1}
RIGHT = "both = min(a, b)\n"


@pytest.fixture(scope="module")
def jail(bwrap):
    return sandbox.bubblewrap([])


@pytest.fixture
def merge(tiny):
    return lambda notebook: tiny.merge(read_cells(json.dumps(notebook).encode()), "s1")


@pytest.fixture
def run(merge, jail):
    return lambda notebook, seconds=20: score(merge(notebook), jail, seconds)


@pytest.fixture
def patient(monkeypatch):
    """Leave only the limit on processor time, which a busy machine does not use up."""
    monkeypatch.setattr(running, "PATIENCE", 100)
    monkeypatch.setattr(running, "MAX_CELL_LIMITS", 100)


def place(notebook, name):
    return [key(cell) for cell in notebook.cells].index(name)


def test_prints_warnings_magics_and_reused_names_cost_nothing(run, hand_in):
    noisy = (
        "%matplotlib inline\nimport sys, warnings, matplotlib.pyplot as plt\n"
        "plt.plot([0, 1]); plt.savefig('mine.png'); plt.show()\n"
        "def negate(g):\n"
        "    warnings.warn('careful'); print('x' * 10**7, file=sys.stderr); display(3)\n"
        "    return [1 - x for x in g]\n"
        "a = min = expect = 0"
    )
    outcome = run(hand_in(negate_answer=noisy))
    assert (outcome.points, outcome.flags) == (FULL, {})


def test_a_friends_id_and_numbers_do_not_change_the_question(run, hand_in):
    theirs = numbers("s2", "pair").uniform(0.1, 0.9, 2).round(6).tolist()
    outcome = run(hand_in("s2", both_answer=f"STUDENT_ID = 's2'\na, b = {theirs}\n{RIGHT}"))
    assert outcome.points == FULL | {"both": 0}


def test_mistakes_are_named_and_earn_partial_credit(run, hand_in):
    outcome = run(hand_in(both_answer="both = max(a, b)", negate_answer="negate = lambda g: g"))
    assert outcome.points == {"both": 0, "negate": 1, "plain": 0}
    assert outcome.faults == {
        "both": [("The grade", "You took the larger grade.")],
        "negate": [("Other grades", WRONG)],
        "plain": [("", "The complement of 1 is 0.")],
    }


def test_the_librarys_function_earns_nothing(run, hand_in):
    outcome = run(hand_in(negate_answer="from fuzzylab import complement as negate"))
    assert outcome.points["negate"] == 0
    assert outcome.faults["negate"] == [("The example; Other grades", BORROWED)]


@pytest.mark.parametrize("error", ["AssertionError(g)", "type(str(g), (Exception,), {})(g)"])
def test_feedback_repeats_nothing_that_a_submission_saw(run, hand_in, error):
    outcome = run(hand_in(negate_answer=f"def negate(g):\n    print(g)\n    raise {error}"))
    assert outcome.faults["negate"]
    assert "3141" not in repr(outcome)


def test_edited_deleted_and_duplicated_tests_gain_nothing(run, merge, hand_in):
    notebook = hand_in(both_answer="both = 5", negate_answer="negate = lambda g: g", both="2")
    notebook.cells[place(notebook, "both")].metadata.nbgrader.points = 100
    del notebook.cells[place(notebook, "plain")]
    notebook.cells.append(copy.deepcopy(notebook.cells[place(notebook, "negate")]))
    notebook.cells[-1].source = "3"
    assert merge(notebook).restored
    assert run(notebook).points == {"both": 0, "negate": 1, "plain": 0}


def test_answers_count_in_added_cells_and_without_metadata(run, merge, hand_in):
    notebook = hand_in(why="YOUR ANSWER HERE", both_answer="both = least(a, b)")
    notebook.cells.insert(place(notebook, "both_answer"), new_code_cell("least = min"))
    notebook.cells[place(notebook, "negate_answer")] = new_code_cell(
        "negate = lambda g: [1 - x for x in g]"
    )
    notebook.cells.append(new_markdown_cell("My reason."))
    for cell in notebook.cells:
        cell.metadata = {}
    assert merge(notebook).written == {"why": "My reason."}
    assert run(notebook).points == FULL


@pytest.mark.parametrize(
    ("code", "flag", "kept"),
    [
        ("while True: pass", "timed out", 2),
        ("import time; time.sleep(1000)", "timed out", 0),
        ("import os; os._exit(1)", "crashed", 0),
        ("bytearray(3 * 2**30)", "out of memory", 2),
        ("1 / 0", "cell error", 2),
        ("input()", "cell error", 2),
    ],
)
def test_a_bad_cell_is_flagged_and_the_rest_is_kept(run, hand_in, code, flag, kept, request):
    if "sleep" not in code:
        request.getfixturevalue("patient")
    outcome = run(hand_in(both_answer=RIGHT + code), seconds=1.5)
    assert list(outcome.flags) == [flag]
    assert "1. The intersection" in outcome.flags[flag]
    assert outcome.points == FULL | {"both": kept}


def test_a_function_that_loops_on_a_hidden_case_is_flagged(run, hand_in, patient):
    looping = "def negate(g):\n    while g[0] < 0.4: pass\n    return [1 - g[0]]"
    outcome = run(hand_in(negate_answer=looping), seconds=1.5)
    assert list(outcome.flags) == ["timed out"]
    assert outcome.points == FULL | {"negate": 1}


def test_a_notebook_has_a_total_time_limit(jail, monkeypatch):
    monkeypatch.setattr(running, "MAX_CELL_LIMITS", 1)
    replies = running.run_cells([("student", "while True: pass")] * 5, jail, 0.5)
    assert replies[-1].stopped == running.NOT_RUN


def errors(jail, *cells):
    replies = running.run_cells([("student", cell) for cell in cells], jail, 20)
    return [reply.faults[0][1] if reply.faults else reply.stopped for reply in replies]


def test_the_sandbox_hides_files_secrets_and_the_network(jail, tiny, tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_SECRET", "made up")
    (tmp_path / "gradebook.csv").write_text("made up")
    with socket.create_server(("127.0.0.1", 0)) as server:
        cells = [
            f"open({str(tiny.path)!r})",
            f"import os; os.listdir({str(SOURCES)!r})",
            f"open({str(tmp_path / 'gradebook.csv')!r})",
            f"import socket; socket.create_connection({server.getsockname()}, 5)",
            "os.environ['COURSE_SECRET']",
        ]
        assert errors([], *cells) == ["", "", "", "", "KeyError"]
        assert errors(jail, *cells) == [
            *["FileNotFoundError"] * 3,
            *("ConnectionRefusedError", "KeyError"),
        ]


def test_private_paths_are_hidden_inside_a_folder_that_is_shown(bwrap, tmp_path, monkeypatch):
    (tmp_path / "sources").mkdir()
    names = ["library.py", "sources/hw1.ipynb", "roster.csv"]
    for name in names:
        (tmp_path / name).write_text("made up")
    monkeypatch.setattr(sandbox, "_SYSTEM", (*sandbox._SYSTEM, tmp_path))
    jail = sandbox.bubblewrap([tmp_path / "sources", tmp_path / "roster.csv"])
    cells = [f"assert open({str(tmp_path / name)!r}).read()" for name in names]
    cells.append(f"open({str(tmp_path / 'new')!r}, 'w')")
    assert [bool(error) for error in errors(jail, *cells)] == [False, True, True, True]


def test_disk_and_processes_are_limited(jail):
    fill = "for i in range(100): open(f'{i}', 'wb').write(bytes(2**20))"
    spawn = (
        "import subprocess as s\nfor p in [s.Popen(['sleep', '9']) for _ in range(40)]: p.wait()"
    )
    disk, processes = errors(jail, fill, spawn)
    assert disk == "OSError"
    assert processes in (running.TOO_MANY_PROCESSES, "BlockingIOError")
