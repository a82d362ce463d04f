"""The `assign` and `grade` commands. nbgrader loads only when one of them runs."""

import contextlib
import importlib.util
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from fuzzylab._validation import join_sentences, set_language, tr
from fuzzylab._validation.files import describe_error
from fuzzylab.course.command_language import default_language, tr_help

#: Present in a checkout only: the wheel holds no solutions.
SOURCES = Path(__file__).parents[3] / "notebooks" / "assignments"

Sources = Annotated[
    Path,
    typer.Option(
        help=tr_help("The folder of assignments with solutions."),
        show_default=tr_help("the checkout's"),
    ),
]
ROSTER = tr_help("The class list: a CSV or Excel file with a column of IDs.")


def assign(
    names: Annotated[
        list[str] | None,
        typer.Argument(help=tr_help("Assignments, such as hw1."), show_default=tr_help("all")),
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(
            help=join_sentences(
                [ROSTER, tr_help("Writes each student a copy with the ID filled in.")]
            )
        ),
    ] = None,
    sources: Sources = SOURCES,
    out: Annotated[Path, typer.Option(help=tr_help("Where the notebooks go."))] = Path("release"),
    language: Annotated[
        str, typer.Option(help=tr_help("The notebooks' language: en or zh (中文)."))
    ] = "en",
) -> None:
    """Run `fuzzylab assign`."""
    set_language("zh" if language == "zh" else default_language())
    with _plain_errors():
        from fuzzylab.course.grading.release import release

        written = release(sources, names or [], roster, out, language)
    count = len(written)
    if count == 1:
        typer.echo(tr("Wrote 1 student notebook to {out}.", out=out))
    else:
        typer.echo(tr("Wrote {count} student notebooks to {out}.", count=count, out=out))


def grade(
    name: Annotated[str, typer.Argument(help=tr_help("The assignment, such as hw1."))],
    roster: Annotated[Path, typer.Option(help=ROSTER)],
    submissions: Annotated[
        list[Path] | None,
        typer.Argument(
            help=tr_help("Folders, zips or notebooks. They add to those graded before.")
        ),
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(help=tr_help("The roster's column for this assignment."), show_default="NAME"),
    ] = None,
    sources: Sources = SOURCES,
    out: Annotated[Path, typer.Option(help=tr_help("Results go to OUT/NAME."))] = Path("grades"),
    timeout: Annotated[
        int, typer.Option(min=1, help=tr_help("Seconds of processor time per cell."))
    ] = 20,
    unisolated: Annotated[
        bool,
        typer.Option(
            "--unisolated",
            help=tr_help("Run students' code with no sandbox, with all your rights."),
        ),
    ] = False,
    language: Annotated[
        str | None,
        typer.Option(
            help=tr_help(
                "The language of your reports: en or zh (中文). "
                "Feedback is in the language of each student's notebook."
            )
        ),
    ] = None,
) -> None:
    """Run `fuzzylab grade`."""
    set_language(default_language())
    with _plain_errors():
        if language:
            set_language(language)
        from fuzzylab.course.grading.grader import grade_class

        report = grade_class(
            name,
            submissions or [],
            roster,
            sources,
            out,
            seconds=timeout,
            isolated=not unisolated,
            column=column,
        )
    typer.echo(report)


@contextlib.contextmanager
def _plain_errors() -> Iterator[None]:
    """Stop with a message, not a traceback, on a fault that the lecturer can fix."""
    try:
        if importlib.util.find_spec("nbgrader") is None:
            raise ValueError(
                tr(
                    "This command needs the instructor extra. In the checkout, run it as "
                    "`uv run --extra instructor fuzzylab ...`, or `pip install -e "
                    '".[instructor]"`.'
                )
            )
        yield
    except (ValueError, OSError) as error:
        typer.echo(describe_error(error), err=True)
        raise typer.Exit(1) from None
