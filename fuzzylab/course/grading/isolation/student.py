"""The process that runs one student's cells, and answers the examiner's questions about them.

It runs inside the sandbox. The student's code can change all of it, so nothing trusts its replies.
"""

import ast
import base64
import builtins
import contextlib
import copy
import inspect
import io
import json
import pickle
import signal
import sys
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from fuzzylab.course.blanks import has_no_body
from fuzzylab.course.grading.checks import watching
from fuzzylab.course.grading.isolation import remote, values
from fuzzylab.course.grading.isolation.peer import Peer, TimeLimit, error_name
from fuzzylab.course.grading.names import names_set

MAX_PRINTED = 100_000
#: A larger answer stays here, and the examiner gets a stand-in for it.
MAX_ANSWER_CHARACTERS = 2**24


class Printed(io.StringIO):
    """The start of what a function prints."""

    def write(self, text: str) -> int:
        super().write(text[: max(MAX_PRINTED - self.tell(), 0)])
        return len(text)


class StudentProcess(Peer):
    """Runs cells for the grader, and operations for the examiner."""

    def __init__(self, seconds: float, limits: dict[str, int]) -> None:
        super().__init__(limits)
        self.seconds = self.seconds_left = seconds
        #: The answers that the current test uses, as they were last sent.
        self.sent: dict[str, Any] = {}
        self.operations: dict[str, Callable[..., Any]] = {
            "names": self.start_test,
            "answers": self.answers,
            "call": self.run_function,
            "getattr": getattr,
            "setattr": setattr,
            "special": _special_method,
            "isinstance": isinstance,
            "array": np.asarray,
            "deepcopy": copy.deepcopy,
            "inspect": lambda name, value: getattr(inspect, name)(value),
        }

    def serve(self) -> None:
        """Answer each message until there are no more."""
        for line in self.incoming:
            kind, *parts = json.loads(line[1:])
            self.send(*(self.run_cell(*parts) if kind == "run" else self.answer(*parts)))

    def run_cell(self, source: str, edited: str) -> list[str]:
        """Run a cell, and then what the student added to it. Reply with the name of any error."""
        self.seconds_left = self.seconds
        try:
            with self.time_limit():
                self.shell.run_cell(source, silent=True).raise_error()
                if edited:
                    added = _added_code(*map(self.shell.transform_cell, (source, edited)))
                    self.shell.run_cell(added, silent=True).raise_error()
        except BaseException as error:
            return ["ran", error_name(error)]
        return ["ran", ""]

    @contextlib.contextmanager
    def time_limit(self) -> Iterator[None]:
        """Limit processor time, which a busy machine does not use up."""
        # After one part of a test has used up the time, each later part gets a tenth as long.
        _set_timer(max(self.seconds_left, self.seconds / 10))
        try:
            yield
        finally:
            self.seconds_left = _set_timer(0)

    def start_test(self) -> list[str]:
        """List the student's names. The examiner then asks for those that its test uses."""
        self.sent = {}
        _set_timer(self.seconds)
        return list(self.shell.user_ns)

    def answers(self, names: list[str]) -> tuple[dict[str, Any], list[str]]:
        """Return the packed values of these names, and the names that have no answer yet."""
        self.sent = dict.fromkeys(names)
        found = self.changed_answers(everything=True)
        return found, [name for name in names if _is_empty(self.shell.user_ns[name])]

    def changed_answers(self, everything: bool = False) -> dict[str, str]:
        """Pack each answer that differs from what was sent. A function may change a global name."""
        now = {}
        for name in self.sent:
            value = self.shell.user_ns.get(name)
            now[name] = json.dumps(self.pack(value))
            if len(now[name]) > MAX_ANSWER_CHARACTERS:
                now[name] = json.dumps(self.refer(value, with_content=False))
        before, self.sent = self.sent, now
        return {name: text for name, text in now.items() if everything or text != before[name]}

    def run_function(
        self, function: Any, arguments: list[Any], keywords: dict[str, Any], watched: bool
    ) -> tuple[Any, ...]:
        """Call a function. Return its result, and what it did to its arguments and the answers."""
        if _is_empty(function) and callable(function):
            raise NotImplementedError
        given = [*arguments, *keywords.values()]
        before = [self.state(argument) for argument in given]
        with watching() if watched else contextlib.nullcontext():
            result = function(*arguments, **keywords)
        changes = {}
        for i, argument in enumerate(given):
            state = self.state(argument)
            if changed := {key for key in state if state[key] != before[i].get(key)}:
                changes[i] = {key: _attributes(argument)[key] for key in changed if key} or argument
        same = next((i for i, argument in enumerate(given) if argument is result), None)
        return result, same, changes, self.changed_answers()

    def state(self, value: Any) -> dict[str, str]:
        """Describe an argument, to see later whether a function has changed it."""
        packed = self.pack(value)
        if not (isinstance(packed, list) and packed[0] == "object"):
            return {"": json.dumps(packed)}
        return {key: json.dumps(self.pack(each)) for key, each in _attributes(value).items()}

    def answer(self, operation: str, arguments: Any, watched: bool) -> list[Any]:
        printed = Printed()
        with (
            warnings.catch_warnings(record=True, action="default") as caught,
            contextlib.redirect_stdout(printed),
        ):
            try:
                with self.time_limit():
                    unpacked = [
                        *self.unpack(arguments),
                        *([watched] if operation == "call" else []),
                    ]
                    reply = ["return", self.pack(self.operations[operation](*unpacked))]
            except BaseException as error:
                reply = ["raise", self.pack((type(error), _message(error)))]
        warned = [(each.category, _message(each.message)) for each in (caught or [])[:20]]
        return [*reply, printed.getvalue(), self.pack(warned)]

    def ask(self, operation: str, *arguments: Any) -> Any:
        self.seconds_left = _set_timer(0)  # an interruption would leave the reply unread
        try:
            return super().ask(operation, *arguments)
        finally:
            _set_timer(max(self.seconds_left, 0.01))

    def call(self, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """Call a function that a test has passed to the student's code."""
        return self.ask("call", function, arguments, keywords)

    def outcome(self, *reply: Any) -> Any:
        kind, data = reply
        if kind == "raise":
            raise getattr(builtins, data)()
        return self.unpack(data)

    def pack(self, value: Any) -> Any:
        try:
            return values.encode(value, self.refer)
        except RecursionError:  # a list that holds itself
            return self.refer(value, with_content=False)

    def refer(self, value: Any, with_content: bool = True) -> list[Any]:
        """Keep an object here, and write what the examiner needs to make a stand-in."""
        kind = type(value)
        if issubclass(kind, remote.Remote):
            return ["yours", value._remote_number]
        if issubclass(kind, type) and issubclass(value, BaseException):
            parent = value.__base__ if issubclass(value.__base__, BaseException) else None
            return ["error", self.share(value), remote.ancestors(value)[0], self.pack(parent)]
        base = next((each for each in remote.CONTENT_TYPES if issubclass(kind, each)), None)
        content = values.encode(base(value), self.refer) if base and with_content else None
        return ["object", self.share(value), remote.describe(value), content]

    def unpack(self, text: str) -> Any:
        """Read a pickle from the examiner. Pickles travel only into the sandbox, never out."""
        process = self

        class Reader(pickle.Unpickler):
            def persistent_load(self, reference: Any) -> Any:
                number, description = reference
                if description is None:
                    return process.shared[number]
                return remote.stand_in(process, number, description)

        return Reader(io.BytesIO(base64.b64decode(text))).load()


def _attributes(value: Any) -> dict[str, Any]:
    """Return the state of a random generator or an estimator, which a function may change."""
    if isinstance(value, np.random.RandomState):
        return {"state": value.get_state(legacy=False)}
    if isinstance(value, np.random.Generator):
        return {"state": value.bit_generator.state}
    return dict(getattr(value, "__dict__", {})) if hasattr(value, "fit") else {}


def _special_method(value: Any, name: str, *arguments: Any) -> Any:
    method = getattr(type(value), f"__{name}__", None)
    return method(value, *arguments) if method else NotImplemented


def _is_empty(value: Any) -> bool:
    """Tell whether an answer is still as it was handed out: `...`, or a function with no body."""
    return value is None or value is ... or has_no_body(value)


def _added_code(source: str, edited: str) -> str:
    """Find the statements that a student added to a given cell, unless they change its names."""
    original = {ast.dump(statement) for statement in ast.parse(source).body}
    added = [ast.unparse(s) for s in ast.parse(edited).body if ast.dump(s) not in original]
    given = names_set(source)
    return "\n".join(code for code in added if not names_set(code) & given)


def _message(error: object) -> str:
    try:
        return str(error)[:2000]
    except Exception:
        return ""


def _set_timer(seconds: float) -> float:
    """Raise TimeLimit after this much processor time, or never for 0. Return the time left."""

    def interrupt(*_: Any) -> None:
        raise TimeLimit

    if sys.platform == "win32":
        return 0
    with contextlib.suppress(ValueError):  # only the main thread may set this
        signal.signal(signal.SIGPROF, interrupt)
    return signal.setitimer(signal.ITIMER_PROF, seconds)[0]


if __name__ == "__main__":
    StudentProcess(*json.loads(sys.argv[1])).serve()
