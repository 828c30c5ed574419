"""Re-run the lessons, or those named, and save them as they belong in git.

python tools/refresh_lessons.py [NOTEBOOK...]
"""

import sys
from pathlib import Path

import nbformat

from classroom.course._lessons import lesson_paths
from classroom.course._run import run_notebook

LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
CELL_METADATA = {"alt", "jupyter", "slideshow", "tags", "timeout"}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    run_notebook(notebook, path)
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    for cell in notebook.cells:
        cell.metadata = {key: cell.metadata[key] for key in cell.metadata.keys() & CELL_METADATA}
        for output in cell.get("outputs", []):
            # A widget's id is new in every run, and its HTML holds a whole script.
            if output.get("data", {}).pop(LIVE_WIDGET, None):
                output.data.pop("text/html", None)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for lesson in [*map(Path, sys.argv[1:])] or lesson_paths():
        try:
            refresh(lesson)
        except (ValueError, OSError) as error:
            sys.exit(f"Error: {error}")
        print(f"{lesson.name}: {lesson.stat().st_size // 1000} kB")
