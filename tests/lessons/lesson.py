"""A lesson as it is stored, and what its code gives when it is run."""

import ast
import os
import re
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

import nbformat
from matplotlib import pyplot

from classroom_cli.lessons import lesson_paths, slide_type

PATHS = {int(path.name[:2]): path for path in lesson_paths()}


def has_tag(cell, tag):
    return tag in cell.metadata.get("tags", [])


def python_blocks(markdown):
    return re.findall(r"```python\n(.*?)```", markdown, re.S)


def split_last_line(source):
    """A cell's code up to its closing expression, and that expression. Without one, it is None."""
    *before, last = ast.parse(source).body
    if isinstance(last, ast.Expr):
        return "\n".join(map(ast.unparse, before)), ast.unparse(last)
    return source, "None"


@dataclass
class Slide:
    title: str
    cells: list = field(default_factory=list)
    notes: list = field(default_factory=list)

    @property
    def minutes(self):
        """A minute for a slide, 1.5 more for a vote and 2 more for an explorer."""
        votes = sum(has_tag(cell, "vote") for cell in self.cells)
        explorers = sum(c.cell_type == "code" and "_explorer(" in c.source for c in self.cells)
        return 1 + 1.5 * votes + 2 * explorers


class Lesson:
    def __init__(self, path):
        self.path = path
        self.cells = nbformat.read(path, as_version=4).cells
        self.prose = "\n".join(cell.source for cell in self.cells if cell.cell_type == "markdown")

    @cached_property
    def slides(self):
        slides = []
        for cell in self.cells:
            if slide_type(cell) == "slide":
                slides.append(Slide(cell.source.splitlines()[0].lstrip("# ")))
            if slide_type(cell) == "notes":
                slides[-1].notes.append(cell.source)
            elif slide_type(cell) != "skip":
                slides[-1].cells.append(cell)
        return slides

    @cached_property
    def _run(self):
        """The names that the code defines, and the value of each cell's last line by cell id."""
        names, values = {"display": lambda *shown: None}, {}
        started_in = Path.cwd()
        os.chdir(self.path.parent)
        try:
            for cell in self.cells:
                # A drill defines no names, and nbval runs it.
                if cell.cell_type == "code" and "cr.drill(" not in cell.source:
                    before, last = split_last_line(cell.source)
                    exec(before, names)
                    values[cell.id] = eval(last, names)
                    pyplot.close("all")
        finally:
            os.chdir(started_in)
        return names, values

    @property
    def names(self):
        return self._run[0]

    def __getattr__(self, name):
        if name.startswith("_"):  # doctest looks for __wrapped__, which must not run the lesson
            raise AttributeError(name)
        return self.names[name]

    def value_of(self, cell):
        return self._run[1][cell.id]

    def box(self, number):
        """The answer box of a practice question, counting from 1."""
        return self.value_of([cell for cell in self.cells if has_tag(cell, "practice")][number - 1])

    def says(self, *claims):
        """Each claim, with its numbers computed by the caller, stands in the prose."""
        plain = self.prose.replace("**", "")
        assert [claim for claim in claims if claim not in plain] == []

    def table_rows(self, first_cell):
        """The numbers in each table row that starts with this cell."""
        pattern = rf"^\| {re.escape(first_cell)} \|([-\d.,| ]*)\|$"
        rows = re.findall(pattern, self.prose.replace("**", ""), re.M)
        numbers = [re.split(r"\||, ", row) for row in rows]
        return [[float(number.replace(",", "")) for number in row] for row in numbers]


@cache
def lesson(number):
    return Lesson(PATHS[number])
