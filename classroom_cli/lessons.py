"""Find the kit's lessons, and take the speaker notes out of one."""

from pathlib import Path

from nbformat import NotebookNode

from classroom.data import kit_folder


def lesson_paths() -> list[Path]:
    return sorted(kit_folder("notebooks").glob("*.ipynb"))


def slide_type(cell: NotebookNode) -> str:
    return str(cell.metadata.get("slideshow", {}).get("slide_type") or "")


def drop_notes(notebook: NotebookNode) -> None:
    notebook.cells = [cell for cell in notebook.cells if slide_type(cell) != "notes"]
