"""The process that runs one submission: a cell comes in on each line, and a reply goes out.

It is run as a script, inside the sandbox. What the cells print is thrown away.
"""

import ast
import builtins
import contextlib
import json
import os
import signal
import sys
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


class TimeLimit(BaseException):
    """Not an Exception, so that a student's `except Exception` cannot swallow it."""


class Shell(InteractiveShell):
    """IPython, so that magics work as in JupyterLab, but with nothing to show them on."""

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def showtraceback(self, *arguments: Any, **options: Any) -> None:
        pass

    def ask_exit(self) -> None:
        raise SystemExit


def run(kind: str, source: str, shell: Shell, given: dict[str, Any]) -> Any:
    """Run a "student", "given" or "test" cell, and return the value of a test.

    Given cells run a second time in a namespace of their own, and tests look there first. A
    student who reuses a name, or pastes in a friend's numbers, does not change the question.
    """
    if kind == "test":
        answers = {k: v for k, v in shell.user_ns.items() if not hasattr(builtins, k)}
        return evaluate(shell.transform_cell(source), answers | given)
    if kind == "given":
        evaluate(shell.transform_cell(source), given)
    shell.run_cell(source, silent=True).raise_error()
    return None


def evaluate(source: str, names: dict[str, Any]) -> Any:
    """Run `source` and return the value of its last line, as a notebook does."""
    tree = ast.parse(source)
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    exec(compile(tree, "<cell>", "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
    return None


def describe(title: str, error: BaseException) -> list[str]:
    """A fault as its part's title, the kind of error and its message."""
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    return [title, kind, str(error)[:500]]


def allow(seconds: float) -> None:
    """Interrupt the cell after this much processor time, which a busy machine does not use up."""

    def interrupt(*_: Any) -> None:
        raise TimeLimit

    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, interrupt)
        # A test goes on to its next part, which gets a tenth as long.
        signal.setitimer(signal.ITIMER_PROF, seconds, seconds / 10)


def main(seconds: float, limits: dict[str, int]) -> None:
    """Answer each request until there are no more."""
    if sys.platform == "linux":
        import resource

        for name, most in limits.items():
            with contextlib.suppress(ValueError):  # the account's own limit is lower already
                resource.setrlimit(getattr(resource, name), (most, most))
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    shell = Shell.instance(config=Config(HistoryManager={"enabled": False}))
    given: dict[str, Any] = {"get_ipython": shell.get_ipython}
    for line in requests:
        kind, source = json.loads(line)
        try:
            allow(seconds)
            value = run(kind, source, shell, given)
            allow(0)
            faults = [describe(*fault) for fault in getattr(value, "faults", [])]
            reply = ["" if value is None else str(value)[:100], faults, False]
        except BaseException as error:
            allow(0)
            reply = ["", [describe("", error)], True]
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
