"""An assignment's source: its problems, its tests and its student version."""

import ast
import copy
import json
import re
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from tokenize import TokenError
from typing import NamedTuple

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbgrader import preprocessors, utils
from nbgrader.nbgraderformat import MetadataValidator, ValidationError
from nbgrader.nbgraderformat.common import SchemaMismatchError

from fuzzylab._validation import check_option, tr
from fuzzylab.course.grading.checks import MESSAGES
from fuzzylab.course.grading.editions import (
    LANGUAGE_CELL,
    add_language_cell,
    catalogue_of,
    translated,
)
from fuzzylab.course.grading.names import imports, names_read, names_set
from fuzzylab.course.grading.texts import Text, paired, shown, tr_both

ID_LINE = re.compile(r"^STUDENT_ID\s*=\s*([^#\n]*)", re.MULTILINE)
CODE_STUB, TEXT_STUB = tr_both("# YOUR CODE HERE"), tr_both("YOUR ANSWER HERE")


@dataclass
class Problem:
    """A cell that carries points: a test cell, or a written answer."""

    cell: NotebookNode
    #: The position of the cell in the source.
    place: int
    title: str
    #: The text since the heading. For a written answer, it is the question and its rubric.
    question: str
    #: All that feedback may quote, by its wording in this edition's test.
    messages: dict[str, Text] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return key(self.cell)

    @property
    def points(self) -> float:
        return float(self.cell.metadata.nbgrader.points)

    @property
    def written(self) -> bool:
        return kind(self.cell) == "written"


class Test(NamedTuple):
    """What the examiner needs to run one test cell."""

    #: The given cells above the test, and the imports of the answer cells above it.
    given: list[str]
    source: str
    #: The names that the test may take from the student.
    wanted: list[str]
    #: The answers that it tests. If none of them has a value, the problem is not answered.
    needed: list[str]
    points: float


class Assignment:
    """The notebook `name`.ipynb in the folder `sources`, in nbgrader's format, in one language."""

    def __init__(self, sources: Path, name: str, language: str = "en") -> None:
        self.language = language
        self.name = check_option(name.removesuffix(".ipynb"), names_in(sources), "assignment")
        self.path = path = sources / f"{self.name}.ipynb"
        try:
            english = chinese = nbformat.read(path, as_version=4)
            MetadataValidator().validate_nb(english)
            if catalogue_of(path).exists():
                chinese = translated(english, catalogue_of(path))
            self.source = chinese if language == "zh" else english
            if language == "zh":
                after_id = (i + 1 for i, cell in enumerate(chinese.cells) if kind(cell) == "id")
                add_language_cell(chinese, next(after_id, 0))
            for cell in self.source.cells:
                _check_supported(cell)
            self.student_version = _student_version(self.source, language)
        except (
            ValueError,
            RuntimeError,
            TokenError,
            ValidationError,
            SchemaMismatchError,
        ) as error:
            raise ValueError(
                tr("{path} is not a valid assignment. {error}", path=path, error=error)
            ) from None
        self.problems = _paired_problems(english, chinese, language)
        if not self.problems:
            raise ValueError(
                tr("{path} has no graded cell. Add a test or a written answer.", path=path)
            )
        self.kinds = [kind(cell) for cell in self.source.cells]
        #: For each cell, the names that its student version sets.
        self.visible_names = [names_set(_python(cell)) for cell in self.student_version.cells]
        self._tests = self._prepare_tests()

    def for_student(self, student_id: str) -> NotebookNode:
        """Make the student version, with this ID filled in."""
        notebook = copy.deepcopy(self.student_version)
        for cell in notebook.cells:
            if kind(cell) == "id":
                cell.source = with_id(cell.source, student_id)
        return notebook

    def test(self, place: int, student_id: str) -> Test:
        """Prepare the test cell at this position for one student."""
        test = self._tests[place]
        return test._replace(given=[with_id(cell, student_id) for cell in test.given])

    def _prepare_tests(self) -> dict[int, Test]:
        cells = [(kind(cell), _python(cell)) for cell in self.source.cells]
        answers = {
            name
            for role, code in cells
            if role in ("student", "written")
            for name in names_set(code)
        }
        # A test's helper or library must not come from the student, who could replace it.
        helpers = {name for role, code in cells if role == "test" for name in names_set(code)}
        given: list[str] = []
        tests = {}
        for place, (role, code) in enumerate(cells):
            cell = self.source.cells[place]
            if role in ("id", "given"):
                # One examiner serves every student, so it must not change its language.
                if key(cell) != LANGUAGE_CELL:
                    given.append(cell.source)
            elif role == "student":
                # In a solution, `from ... import` may be the answer itself.
                given += imports(code, also_from=self.issued(place))
            elif role == "test":
                wanted = set(re.findall(r"\w+", code)) - (helpers - answers)
                needed = names_read(code) & answers
                points = float(cell.metadata.nbgrader.points)
                tests[place] = Test([*given], cell.source, sorted(wanted), sorted(needed), points)
        return tests

    def issued(self, place: int) -> str:
        """Return the text that a student receives in the cell at this position."""
        return str(self.student_version.cells[place].source)

    def versions(self, place: int) -> list[str]:
        """List the texts that students may have received in this cell, now or earlier."""
        earlier = self.source.cells[place].metadata.get("earlier_versions", [])
        return [text.strip() for text in (self.issued(place), *earlier)]


def editions_of(sources: Path, name: str) -> dict[str, Assignment]:
    """Read an assignment in each language that it has, English first."""
    editions = {"en": Assignment(sources, name)}
    if catalogue_of(editions["en"].path).exists():
        editions["zh"] = Assignment(sources, name, "zh")
    return editions


def key(cell: NotebookNode) -> str:
    """Return nbgrader's name for a cell, if it has one."""
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def kind(cell: NotebookNode) -> str:
    """Name a source cell's role: written, prose, student, test, id or given."""
    if utils.is_solution(cell) and utils.is_grade(cell):
        return "written"
    if cell.cell_type != "code":
        return "prose"
    if ID_LINE.search(cell.source):
        return "id"
    return "student" if utils.is_solution(cell) else "test" if utils.is_grade(cell) else "given"


def names_in(sources: Path) -> list[str]:
    """List the assignments in a folder of sources."""
    names = sorted(path.stem for path in sources.glob("*.ipynb"))
    if not names:
        raise ValueError(
            tr(
                "There are no assignments in {sources}. They come with the repository, not "
                "with the installed package. Pass --sources with a checkout's "
                "notebooks/assignments folder.",
                sources=sources,
            )
        )
    return names


def with_id(source: str, student_id: str) -> str:
    """Put an ID in the line of a cell that sets STUDENT_ID."""
    return ID_LINE.sub(lambda _: f"STUDENT_ID = {json.dumps(student_id)}", source)


def _python(cell: NotebookNode) -> str:
    """Return a cell's code without IPython's magics, or nothing if it is not valid Python."""
    if cell.cell_type != "code":
        return ""
    code = TransformerManager().transform_cell(cell.source)
    try:
        ast.parse(code)
    except SyntaxError:
        return ""
    return str(code)


def _problems(source: NotebookNode) -> list[Problem]:
    problems = []
    title = question = ""
    for place, cell in enumerate(source.cells):
        if kind(cell) == "prose":
            headings = list(re.finditer(r"^#+ (.*)", cell.source, re.MULTILINE))
            if headings:
                title = re.sub(r"(, \d+ points|，\d+ 分)(?=[)）]$)", "", headings[-1][1])
                question = cell.source[headings[-1].end() :]
            else:
                question += "\n\n" + cell.source
        elif utils.is_grade(cell):
            problems.append(Problem(cell, place, title or key(cell), question.strip()))
    return problems


def _paired_problems(english: NotebookNode, chinese: NotebookNode, language: str) -> list[Problem]:
    """List the problems of one edition, with their titles and messages in both languages."""
    problems = []
    for first, second in zip(_problems(english), _problems(chinese), strict=True):
        problem = second if language == "zh" else first
        problem.title = paired(first.title, second.title)
        problem.messages = {text: text for text in MESSAGES}
        for texts in zip_longest(_messages(first.cell), _messages(second.cell), fillvalue=""):
            problem.messages[texts[language == "zh"]] = paired(*texts)
        problems.append(problem)
    return problems


def _messages(test: NotebookNode) -> list[str]:
    """List the titles of a test's parts and the texts of its mistakes."""
    found: list[ast.expr | None] = []
    for node in ast.walk(ast.parse(_python(test))):
        if isinstance(node, ast.Assert):
            found.append(node.msg)
        elif isinstance(node, ast.Dict):
            found += node.keys
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "part":
            found += node.args
    return [str(node.value) for node in found if isinstance(node, ast.Constant)]


def _check_supported(cell: NotebookNode) -> None:
    """Refuse a feature of nbgrader that would give the same points for any answer."""
    name = key(cell)
    if utils.is_task(cell):
        raise ValueError(
            tr(
                "The cell {name!r} is a task cell, which is not supported. Make it a "
                "read-only cell, and add a manually graded answer below it.",
                name=name,
            )
        )
    if cell.cell_type == "code" and re.search(r"(?m)^\s*#.*\bAUTOTEST\b", cell.source):
        raise ValueError(
            tr(
                "The cell {name!r} uses AUTOTEST, which is not supported. Write its tests "
                "with `expect` or `assert`.",
                name=name,
            )
        )
    if utils.is_grade(cell) and kind(cell) == "id":
        raise ValueError(
            tr("The cell {name!r} sets STUDENT_ID. Move that line to its own cell.", name=name)
        )
    is_test = kind(cell) == "test" and cell.metadata.nbgrader.points > 0
    if is_test and not ast.parse(_python(cell)).body:
        raise ValueError(
            tr(
                "The test cell {name!r} carries points, but has no valid Python code. "
                "Write its tests with `expect` or `assert`.",
                name=name,
            )
        )


def _student_version(source: NotebookNode, language: str) -> NotebookNode:
    code_stub, text_stub = (str(shown(stub, language)) for stub in (CODE_STUB, TEXT_STUB))
    notebook = copy.deepcopy(source)
    notebook.metadata.pop("widgets", None)
    for step in (
        preprocessors.LockCells(),
        preprocessors.ClearSolutions(code_stub={"python": code_stub}, text_stub=text_stub),
        preprocessors.ClearOutput(),
        preprocessors.ClearHiddenTests(),
        preprocessors.ClearMarkScheme(enforce_metadata=False),
        preprocessors.ComputeChecksums(),
    ):
        notebook, _ = step.preprocess(notebook, {})
    for cell in notebook.cells:
        # nbgrader passes over a misspelt marker, and would hand out what follows it.
        if stray := re.search(r"(?im)^\W*(BEGIN|END)\s+(SOLUTION|HIDDEN|MARK).*", cell.source):
            marker = stray[0]
            raise ValueError(tr("The marker {marker!r} is misspelt.", marker=marker))
        cell.metadata.pop("earlier_versions", None)
        if kind(cell) == "given":
            cell.metadata.editable = False
    return notebook
