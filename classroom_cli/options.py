"""What the commands share: their common options, and how they report trouble."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from .shell import python_module

Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to write into.")]
Notes = Annotated[bool, typer.Option("--notes", help="Keep the speaker notes.")]
InstallFrom = Annotated[
    str | None,
    typer.Option(
        "--install-from",
        metavar="REQUIREMENT",
        help="Start each notebook with a cell that installs the kit from here, as Colab needs.",
    ),
]


@contextmanager
def plain_errors() -> Iterator[None]:
    """Bad input and file trouble end in one message, not a traceback."""
    try:
        yield
    except (ValueError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None


def need_teach(*modules: str) -> None:
    if missing := [name for name in modules if find_spec(name) is None]:
        raise ValueError(
            f"This command needs the extra `teach` ({', '.join(missing)} not found). With uv, put "
            "`--extra teach` after `uv run`. Otherwise, run this in the kit's folder:\n"
            f"  {python_module('pip', 'install', '.[teach]')}"
        )
