"""Find the kit's lessons, read a notebook, and take the speaker notes out of one."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from classroom.data import kit_folder


def lesson_paths() -> list[Path]:
    return sorted(kit_folder("notebooks").glob("*.ipynb"))


def read_notebook(path: Path) -> NotebookNode:
    if not path.is_file():
        raise ValueError(f"There is no file {path}. Name each notebook, not its folder.")
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        nbformat.validate(notebook, relax_add_props=True)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError):
        raise ValueError(f"{path.name} is not a Jupyter notebook, or is damaged.") from None
    return notebook


def slide_type(cell: NotebookNode) -> str:
    return str(cell.metadata.get("slideshow", {}).get("slide_type") or "")


def drop_notes(notebook: NotebookNode) -> None:
    notebook.cells = [cell for cell in notebook.cells if slide_type(cell) != "notes"]
