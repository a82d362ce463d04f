"""The `fuzzylab` command. Each subcommand imports what it needs only when it runs."""

import io
import secrets
import sys
from pathlib import Path
from typing import Annotated

import typer

from fuzzylab._validation import set_language, tr
from fuzzylab._validation.files import describe_error
from fuzzylab.course.command_language import default_language, language_of_variable, tr_help
from fuzzylab.course.grading.commands import assign, grade

# The help is plain text, because Rich cuts off a Chinese sentence that does not fit in a line.
app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback(help=tr_help("A JupyterLab course on fuzzy mathematics and neuro-fuzzy modelling."))
def main() -> None:
    """Prepare the terminal for any subcommand."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name the terminal cannot spell


@app.command(
    help=tr_help(
        "Copy the lessons to a working folder, and open them in JupyterLab. Your changes are kept."
    ),
    context_settings={"ignore_unknown_options": True},
)
def start(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar=tr_help("[FOLDER] [JUPYTERLAB OPTIONS]"),
            help=tr_help(
                "Your working folder (~/fuzzylab-course if left out), "
                "then options for JupyterLab, such as --no-browser or --port 8890."
            ),
        ),
    ] = None,
    clean: Annotated[
        list[str] | None,
        typer.Option(
            metavar=tr_help("LESSON"),
            help=tr_help("Put a clean copy of a lesson, say 04, beside yours."),
        ),
    ] = None,
    copy_only: Annotated[
        bool,
        typer.Option("--copy-only", help=tr_help("Copy the lessons, but do not open JupyterLab.")),
    ] = False,
    language: Annotated[
        str | None,
        typer.Option(help=tr_help("en (English) or zh (中文). The folder remembers your choice.")),
    ] = None,
) -> None:
    """Run `fuzzylab start`."""
    from fuzzylab.course.launch import ensure_data_folder, launch, split_arguments
    from fuzzylab.course.workspace import language_for, prepare, working_folder

    chosen = language or language_of_variable()
    try:
        set_language(chosen or default_language())  # for a message about the arguments
        named, options = split_arguments(arguments or [])
        set_language(chosen or language_for(named))
        folder = working_folder(named)
        news = [*ensure_data_folder(), *prepare(folder, clean or [])]
    except (ValueError, OSError) as error:
        typer.echo(tr("Cannot start: {error}", error=describe_error(error)), err=True)
        raise typer.Exit(1) from None
    typer.echo("\n".join([*news, tr("Your lessons are in {folder}", folder=folder)]))
    if not copy_only:
        launch(folder, options)


@app.command(
    help=tr_help(
        "Write a sample examination and its answer key, as pages to print. "
        "The questions are drills."
    )
)
def exam(
    lessons: Annotated[
        str, typer.Option(help=tr_help("The lessons to examine, such as 1-5,11."))
    ] = "1-18",
    questions: Annotated[int, typer.Option(help=tr_help("The number of questions."))] = 8,
    seed: Annotated[
        int | None,
        typer.Option(
            help=tr_help("The same seed gives the same paper."), show_default=tr_help("a new paper")
        ),
    ] = None,
    out: Annotated[Path, typer.Option(help=tr_help("The folder for the two files."))] = Path(),
    language: Annotated[
        str | None, typer.Option(help=tr_help("en (English) or zh (中文)."))
    ] = None,
) -> None:
    """Run `fuzzylab exam`."""
    seed = secrets.randbelow(10**8) if seed is None else seed
    try:
        set_language(language or default_language())
        from fuzzylab.course.practice.exam import read_lessons, write_exam

        paper, key = write_exam(out, read_lessons(lessons), questions, seed)
    except (ValueError, OSError) as error:
        typer.echo(
            tr("Cannot write the examination: {error}", error=describe_error(error)), err=True
        )
        raise typer.Exit(1) from None
    typer.echo(
        tr("Wrote {paper} and {key}. Open them in a browser to print them.", paper=paper, key=key)
    )


app.command(help=tr_help("Write the student notebooks, without solutions or hidden tests."))(assign)
app.command(
    help=tr_help(
        "Grade submissions. Write a gradebook, feedback for each student and a class summary."
    )
)(grade)

if __name__ == "__main__":
    app()
