"""The arguments of `classroom assign` and `classroom grade`."""

from pathlib import Path
from typing import Annotated

import typer

from classroom_cli.options import Out, need_teach, plain_errors


def assign(master: Annotated[Path, typer.Argument(metavar="MASTER")], out: Out) -> None:
    """Write a master notebook's handout, without its solutions, hidden tests and rubrics."""
    with plain_errors():
        need_teach("nbgrader")
        _warm_up()
        from classroom_cli.grading.master.handout import assign as run

        run(master, out)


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
) -> None:
    """Grade a folder or zip of notebooks. Their code runs on this computer.

    It runs in a sandbox on Linux with bubblewrap. The first line printed says whether it does.
    """
    with plain_errors():
        need_teach("nbgrader")
        _warm_up()
        from .grade import grade as run

        run(master, submissions, out, roster, feedback, column, marks or [])


def _warm_up() -> None:
    """nbgrader takes seconds to import, and students' processes can get ready meanwhile."""
    from classroom_cli.grading.run.launch import warm_up

    warm_up()
