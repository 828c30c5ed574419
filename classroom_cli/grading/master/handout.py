"""Write a master's handout."""

from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.preprocessors import LockCells
from nbgrader.utils import is_solution

from classroom_cli.files import write_whole
from classroom_cli.grading.intake.submissions import find_id, read_cells
from classroom_cli.grading.run.protection import protected
from classroom_cli.grading.run.scoring import score_notebook

from .master_notebook import MARKER, Master, blanked, is_scored, is_test, name_of, read_master


def assign(master: Path, out: Path) -> None:
    source, target = read_master(master), out / master.name
    if target.exists() and not _is_untouched_handout(target):
        raise ValueError(f"{target} is there and is not a blank handout. Name another folder.")
    _check_rubrics(source, master.name)
    notebook = handout(source)
    content = f"{nbformat.writes(notebook)}\n".encode()
    with protected(source, [master], trust_students=True) as protection:  # no student's code runs
        blank = score_notebook(source, content, protection.settings, fallback_id="example")
    write_whole(target, content)
    print(f"Wrote {target}.")
    for loss in protection.losses:
        print(f"Warning: {loss} Until then, `classroom grade` needs --trust-students.")
    if free := [name for name, part in blank.parts.items() if part.score]:
        print(f"Warning: a blank handout earns points in {', '.join(free)}.")
    for name, file in source.files.items():
        if any(file.name in cell.source for cell in notebook.cells):
            print(f"The handout names {name}, so give students that file too.")


def handout(master: Master) -> NotebookNode:
    notebook = deepcopy(master.notebook)
    notebook.metadata.classroom_handout = master.name
    for cell in notebook.cells:
        cell.source = blanked(cell)
        cell.metadata = NotebookNode({k: v for k, v in cell.metadata.items() if k == "nbgrader"})
        for name in [*cell.get("attachments", [])]:
            if f"attachment:{name}" not in cell.source:  # a picture in a solution
                del cell.attachments[name]
    notebook.cells = [cell for cell in notebook.cells if cell.source or not is_test(cell)]
    return LockCells().preprocess(notebook, {})[0]


def _check_rubrics(master: Master, file: str) -> None:
    """In a cell that is not an answer, the model answer beside a rubric would be handed out."""
    for cell in master.cells:
        if "BEGIN MARK SCHEME" not in cell.source or is_solution(cell) or is_scored(cell):
            continue
        left = blanked(cell).strip()
        if left and (not name_of(cell) or MARKER.search(left)):
            raise ValueError(
                f"{file}: the cell that starts {left[:40]!r} has a MARK SCHEME, but is not marked "
                "as an answer, so the rest of it would be in the handout. Give it the type "
                '"Manually graded answer", or "Read-only" if students are meant to see it.'
            )


def _is_untouched_handout(path: Path) -> bool:
    content = path.read_bytes()
    ran = b'"output_type"' in content
    return b'"classroom_handout"' in content and not ran and not find_id(read_cells(content) or [])
