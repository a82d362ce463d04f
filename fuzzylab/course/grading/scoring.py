"""Turn one run of a submission into points, flags and feedback."""

import builtins
from dataclasses import dataclass, field

from fuzzylab.course.grading.assignment import Problem
from fuzzylab.course.grading.checks import UNANSWERED, WRONG
from fuzzylab.course.grading.isolation.process import Stop
from fuzzylab.course.grading.running import Reply, Runner
from fuzzylab.course.grading.texts import listed, tr_both
from fuzzylab.course.grading.work import Step, Work

#: The title of a part of a test, and what went wrong in it.
Fault = tuple[str, str]

_STOPPED = {
    Stop.TIMED_OUT: tr_both(
        "The code took too long and was stopped. Look for a loop that never ends."
    ),
    Stop.OUT_OF_MEMORY: tr_both("The code used too much memory and was stopped."),
    Stop.CRASHED: tr_both("The code made Python crash."),
    Stop.TOO_MANY_PROCESSES: tr_both("The code started too many processes and was stopped."),
}
_NOT_RUN = tr_both("This was not tested, because the notebook had used up its time.")
_NOT_PYTHON = tr_both(
    "A cell is not valid Python (SyntaxError), so none of it ran. "
    "Check its commas, brackets and quotes."
)
_TEST_ERRORS = {
    "NotImplementedError": UNANSWERED,
    "NameError": tr_both("A name is not defined. Check that you have set it, and how it is spelt."),
}


@dataclass
class Run:
    """What the tests made of a submission. Every text in it is ours or the lecturer's."""

    points: dict[str, float] = field(default_factory=dict)
    faults: dict[str, list[Fault]] = field(default_factory=dict)
    #: For each flag, its cause.
    flags: dict[str, str] = field(default_factory=dict)

    def flag(self, flag: str, problem: Problem, cause: str) -> None:
        """Report a cell that failed or was stopped."""
        self.flags.setdefault(
            str(flag), tr_both("See “{title}”. {cause}", title=problem.title, cause=cause)
        )
        faults = self.faults.setdefault(problem.name, [])
        if ("", cause) not in faults:
            faults.append(("", cause))


def score(work: Work, runner: Runner) -> Run:
    """Run a submission, and collect the points and faults of each problem."""
    run = Run()
    replies = runner.run(work.steps)
    counted: dict[str, Reply] = {}
    for i, step in enumerate(work.steps):
        name = step.problem.name
        if i not in replies:
            continue
        if not step.test:
            _report_cell(run, step, replies[i])
        # Of the copies of a test, the last that found an answer counts. Taking the best would let
        # a student try several answers.
        elif replies[i].answered or name not in counted:
            counted[name] = replies[i]
    for problem in {step.problem.name: step.problem for step in work.steps if step.test}.values():
        _report_test(run, problem, counted.get(problem.name))
    return run


def _report_cell(run: Run, step: Step, reply: Reply) -> None:
    errors = [error for _, error, _ in reply.faults if error != "NotImplementedError"]
    if reply.stopped:
        run.flag(reply.stopped, step.problem, _STOPPED[reply.stopped])
    elif errors and step.kind != "quiet":
        error = _error_name(errors[0])
        cause = tr_both("A cell stopped with an error ({error}).", error=error)
        run.flag("cell error", step.problem, _NOT_PYTHON if error == "SyntaxError" else cause)


def _report_test(run: Run, problem: Problem, reply: Reply | None) -> None:
    faults = run.faults.setdefault(problem.name, [])
    run.points[problem.name] = float(reply.points) if reply else 0.0
    if reply is None:
        run.flag(Stop.TIMED_OUT, problem, _NOT_RUN)
    elif reply.answered:
        if reply.stopped:
            run.flag(reply.stopped, problem, _STOPPED[reply.stopped])
        faults += _quotable(problem, reply)
        if not faults and reply.points < problem.points:
            faults.append(("", WRONG))
    elif not faults:  # after an error in a cell, that error is why there is no answer
        faults.append(("", UNANSWERED))


def _quotable(problem: Problem, reply: Reply) -> list[Fault]:
    """Describe the faults. A student's code sees hidden arguments, so none of its text is used."""
    allowed = problem.messages
    titles: dict[str, list[str]] = {}
    for title, error, text in reply.faults:
        if error in ("Stopped", "TimeLimit", "MemoryError"):  # these have a flag
            continue
        if error != "AssertionError":
            unknown = tr_both(
                "Testing your answer gave an error ({name}).", name=_error_name(error)
            )
            text = _TEST_ERRORS.get(error, unknown)
        else:
            text = allowed.get(text, WRONG)
        titles.setdefault(text, []).extend([allowed[title]] if title and title in allowed else [])
    # A fault that spoils several parts is told once.
    return [(listed(parts), text) for text, parts in titles.items()]


def _error_name(name: str) -> str:
    return name if isinstance(getattr(builtins, name, None), type) else "Exception"
