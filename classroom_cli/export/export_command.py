"""The arguments of `classroom export`."""

from pathlib import Path
from typing import Annotated

import typer

from classroom_cli.options import Notes, Out, need_teach, plain_errors


def export(
    out: Out,
    notebooks: Annotated[list[Path] | None, typer.Argument(metavar="[NOTEBOOK...]")] = None,
    notes: Notes = False,
) -> None:
    """Run the lessons, or the notebooks given, and write pages and slides that work offline."""
    with plain_errors():
        need_teach("sphinx_revealjs", "latex2mathml")
        from . import site

        site.export(notebooks or [], out, notes)
