"""The arguments of `classroom grade`."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from classroom_cli.options import Out, need_teach, plain_errors


def grade(
    master: Annotated[Path, typer.Argument(metavar="MASTER")],
    submissions: Annotated[Path, typer.Argument(metavar="SUBMISSIONS")],
    out: Out,
    roster: Annotated[
        Path | None,
        typer.Option("--roster", metavar="FILE", help="The class, as the platform exports it."),
    ] = None,
    feedback: Annotated[
        bool, typer.Option("--feedback", help="Write each student's feedback.")
    ] = False,
    column: Annotated[
        str | None,
        typer.Option("--column", metavar="NAME", help="The roster's column for the totals."),
    ] = None,
    marks: Annotated[
        list[Path] | None,
        typer.Option("--marks", metavar="FILE", help="A filled-in essays.xlsx. Repeat for each."),
    ] = None,
    trust_students: Annotated[
        bool, typer.Option("--trust-students", help="Go on even without full protection.")
    ] = False,
) -> None:
    """Grade a folder or zip of notebooks.

    Their code runs in a sandbox. Where there is none, this stops and prints the ways forward.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows lacks most names' letters
        sys.stdout.reconfigure(errors="replace")
    with plain_errors():
        need_teach("nbgrader")
        from .run.launch import warm_up

        warm_up()
        from .grade import grade as run

        run(master, submissions, out, roster, feedback, column, marks or [], trust_students)
