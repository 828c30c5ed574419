"""Get a notebook ready for the templates: run it, typeset it, and divide it into slides."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import nbformat
import typer
from bs4 import BeautifulSoup
from nbformat import NotebookNode

from classroom_cli.execution import name_cell, run_notebook
from classroom_cli.lessons import slide_type

from .markdown import Prose
from .static_widgets import replace_widgets

SHARP_FIGURES = ["--InlineBackend.figure_format=retina"]


@dataclass
class Slide:
    steps: list[list[NotebookNode]] = field(default_factory=lambda: [[]])  # cells shown together
    notes: list[NotebookNode] = field(default_factory=list)


def prepare(path: Path, notes: bool) -> NotebookNode:
    """The notebook, run, with its widgets as stills and all its Markdown turned into HTML."""
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        nbformat.validate(notebook, relax_add_props=True)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError):
        raise ValueError(f"{path.name} is not a Jupyter notebook, or is damaged.") from None
    run_notebook(notebook, path, SHARP_FIGURES)
    replace_widgets(notebook)
    prose, kept = Prose(path.parent), []
    for index, cell in enumerate(notebook.cells):
        if notes or slide_type(cell) != "notes":
            _typeset(cell, prose, name_cell(path, index, cell))
            kept.append(cell)
    notebook.cells = kept
    return notebook


def _typeset(cell: NotebookNode, prose: Prose, name: str) -> None:
    warn = partial(_warn, name)
    if cell.cell_type == "markdown":
        cell.source = prose.html(cell.source, cell.get("attachments", {}), warn)
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        text = data.get("text/markdown") or data.get("text/latex")
        if text and "text/html" not in data:
            data["text/html"] = prose.html(text, {}, warn)


def _warn(cell_name: str, problem: str) -> None:
    typer.echo(f"Warning: {cell_name} {problem}", err=True)


def title_of(notebook: NotebookNode) -> str:
    prose = "".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = BeautifulSoup(prose, "html.parser").h1
    return heading.get_text() if heading else ""


def slides_of(notebook: NotebookNode) -> list[Slide]:
    if not any(slide_type(cell) in ("slide", "subslide", "fragment") for cell in notebook.cells):
        return []
    slides: list[Slide] = []
    for cell in notebook.cells:
        kind = slide_type(cell)
        if kind == "skip":
            continue
        if kind in ("slide", "subslide") or not slides:
            slides.append(Slide())
        if kind == "fragment":
            slides[-1].steps.append([])
        if kind == "notes":
            slides[-1].notes.append(cell)
        else:
            slides[-1].steps[-1].append(cell)
    return slides
