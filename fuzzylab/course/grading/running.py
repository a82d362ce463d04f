"""Run a submission's cells in a worker, and outlive whatever they do to it."""

import contextlib
import json
import subprocess
import tempfile
import threading
import time
from typing import NamedTuple

import psutil

from fuzzylab.course.grading import sandbox

#: A cell that waits or ignores the interrupt is killed after this many times its processor time.
PATIENCE = 3
#: A submission may take this many times a cell's limit in all.
MAX_CELL_LIMITS = 15
MAX_REPLY = 2**16

TIMED_OUT, OUT_OF_MEMORY, CRASHED = "timed out", "ran out of memory", "crashed Python"
TOO_MANY_PROCESSES = "started too many processes"
NOT_RUN = "was not run, as the notebook had used up its time"


class Reply(NamedTuple):
    """What came of a cell. But for `stopped`, the submission could have written all of it."""

    value: str
    faults: list[tuple[str, str, str]]
    failed: bool
    stopped: str = ""


def run_cells(cells: list[tuple[str, str]], jail: list[str], seconds: float) -> list[Reply]:
    """Run each (kind, source). If a cell kills the worker, start again without that cell."""
    deadline = time.monotonic() + MAX_CELL_LIMITS * seconds
    replies: dict[int, Reply] = {}
    while len(replies) < len(cells) and time.monotonic() < deadline:
        with _Worker(jail, seconds) as worker:
            for i, (kind, source) in enumerate(cells):
                if time.monotonic() > deadline:
                    break
                if i in replies and (replies[i].stopped or kind == "test"):
                    continue
                replies[i] = worker.run(kind, source)
                if worker.killed_for:
                    break
    return [replies.get(i, Reply("", [], True, NOT_RUN)) for i in range(len(cells))]


class _Worker:
    """One worker process, with a thread that kills it when it oversteps."""

    def __init__(self, jail: list[str], seconds: float) -> None:
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.process = psutil.Popen(
            sandbox.worker(jail, seconds),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self.folder.name,
            env=sandbox.environment("/tmp" if jail else self.folder.name),
        )
        self.patience = PATIENCE * seconds
        self.deadline = time.monotonic() + 60  # to start
        self.killed_for = ""
        self.family = {self.process}
        self.done = threading.Event()
        self.watchdog = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> "_Worker":
        self.watchdog.start()
        self._ask("student", "")
        return self

    def __exit__(self, *_: object) -> None:
        self.done.set()
        self.watchdog.join()
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        self.process.stdout.close()
        self.process.wait()
        self.folder.cleanup()

    def run(self, kind: str, source: str) -> Reply:
        self.deadline = time.monotonic() + self.patience
        return self._ask(kind, source)

    def _ask(self, kind: str, source: str) -> Reply:
        try:
            self.process.stdin.write(json.dumps([kind, source]).encode() + b"\n")
            self.process.stdin.flush()
            value, faults, failed = json.loads(self.process.stdout.readline(MAX_REPLY))
            faults = [(str(title), str(error), str(text)) for title, error, text in faults]
        except (OSError, ValueError, TypeError, RecursionError):
            self.killed_for = self.killed_for or CRASHED
            return Reply("", [], True, self.killed_for)
        errors = {error for _, error, _ in faults}
        limit = TIMED_OUT if "TimeLimit" in errors else OUT_OF_MEMORY * ("MemoryError" in errors)
        return Reply(str(value), faults, bool(failed), limit)

    def _watch(self) -> None:
        # The kernel's limits hold for each process, and not all of them for root: add them up.
        while not self.done.wait(0.2):
            memory = 0
            for process in self._living():
                with contextlib.suppress(psutil.Error):
                    memory += process.memory_info().rss
            if time.monotonic() > self.deadline:
                self.killed_for = TIMED_OUT
            elif len(self.family) > sandbox.MAX_PROCESSES:
                self.killed_for = TOO_MANY_PROCESSES
            elif memory > sandbox.MAX_MEMORY:
                self.killed_for = OUT_OF_MEMORY
            if self.killed_for:
                break
        for process in self._living():
            with contextlib.suppress(psutil.Error):
                process.kill()

    def _living(self) -> set[psutil.Process]:
        with contextlib.suppress(psutil.Error):
            self.family |= set(self.process.children(recursive=True))
        self.family = {process for process in self.family if process.is_running()}
        return self.family
