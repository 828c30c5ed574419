"""Re-run the lessons, or those named, and save them as they belong in git.

python tools/refresh_lessons.py [NOTEBOOK...]
"""

import base64
import io
import sys
from pathlib import Path
from typing import Any

import nbformat
from PIL import Image

from classroom.widgets.explorer import packed_png
from classroom.widgets.standalone import VIEW
from classroom_cli.execution import run_notebook
from classroom_cli.lessons import lesson_paths

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
CELL_METADATA = {"alt", "jupyter", "slideshow", "tags", "timeout"}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    run_notebook(notebook, path)
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    for cell in notebook.cells:
        cell.metadata = {key: cell.metadata[key] for key in cell.metadata.keys() & CELL_METADATA}
        for output in cell.get("outputs", []):
            _shrink(output.get("data", {}))
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def _shrink(forms: dict[str, Any]) -> None:
    if forms.pop(VIEW, None):
        # A widget's id is new in every run, and its HTML holds a whole script.
        forms.pop("text/html", None)
    elif "image/png" in forms:
        picture = Image.open(io.BytesIO(base64.b64decode(forms["image/png"])))
        forms["image/png"] = packed_png(picture, colours=256)


if __name__ == "__main__":
    for lesson in [*map(Path, sys.argv[1:])] or lesson_paths():
        try:
            refresh(lesson)
        except (ValueError, OSError) as error:
            sys.exit(f"Error: {error}")
        print(f"{lesson.name}: {lesson.stat().st_size // 1000} kB")
