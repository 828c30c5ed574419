"""A lesson as it is stored, and what its code gives for a student who solves every exercise.

nbval runs each lesson as it is shipped, with nothing answered. The run here draws no figures, and
only the lesson's own test_claims file needs it, so it happens on one pytest worker.
"""

import ast
import os
import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

import nbformat
from matplotlib import pyplot

from classroom_cli.lessons import lesson_paths, slide_type

PATHS = {int(path.name[:2]): path for path in lesson_paths()}
NUMBER = re.compile(r"(?<![\w.])(?:(?<![)}])[-−])?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?")


def has_tag(cell, tag):
    return tag in cell.metadata.get("tags", [])


def python_blocks(markdown):
    return re.findall(r"```python\n(.*?)```", markdown, re.S)


def numbers_in(text):
    return [float(number.replace(",", "").replace("−", "-")) for number in NUMBER.findall(text)]


def split_last_line(source):
    """A cell's code up to its closing expression, and that expression. Without one, it is None."""
    *before, last = ast.parse(source).body
    if isinstance(last, ast.Expr):
        return "\n".join(map(ast.unparse, before)), ast.unparse(last)
    return source, "None"


def run_cell(source, names):
    """Run a cell's code, and return the value of its last line."""
    before, last = split_last_line(source)
    exec(before, names)
    return eval(last, names)


@contextmanager
def inside(folder):
    started_in = Path.cwd()
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(started_in)
        pyplot.close("all")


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


@dataclass
class Exercise:
    """Four cells in a row."""

    task: nbformat.NotebookNode
    starter: nbformat.NotebookNode
    check: nbformat.NotebookNode
    help: nbformat.NotebookNode

    @property
    def worked(self):
        """The worked answer, which takes the place of the whole starter."""
        (code,) = python_blocks(self.help.source.partition("Worked answer")[2])
        return code

    @property
    def lines_to_write(self):
        given = {line.partition("#")[0].strip() for line in self.starter.source.splitlines()}
        lines = [line.partition("#")[0].strip() for line in self.worked.splitlines()]
        return sum(line not in given for line in lines if line)


class Lesson:
    def __init__(self, path):
        self.path = path
        self.cells = nbformat.read(path, as_version=4).cells
        self.prose = "\n".join(cell.source for cell in self.cells if cell.cell_type == "markdown")
        self.exercises = {
            cell.id: Exercise(*self.cells[index - 1 : index + 3])
            for index, cell in enumerate(self.cells)
            if has_tag(cell, "exercise")
        }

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

    def cell(self, cell_id):
        (cell,) = [cell for cell in self.cells if cell.id == cell_id]
        return cell

    @cached_property
    def _run(self):
        """The names at the end, the names above each exercise, and the value of each cell."""
        names, above, values = {"display": lambda *shown: None}, {}, {}
        with inside(self.path.parent):
            for cell in self.cells:
                if cell.id in self.exercises:
                    above[cell.id] = dict(names)
                    exec(self.exercises[cell.id].worked, names)
                elif any("image/png" in out.get("data", {}) for out in cell.get("outputs", [])):
                    exec(split_last_line(cell.source)[0], names)  # the last line draws
                elif cell.cell_type == "code" and "cr.drill(" not in cell.source:
                    values[cell.id] = run_cell(cell.source, names)
        return names, above, values

    @property
    def names(self):
        return self._run[0]

    def __getattr__(self, name):
        if name.startswith("_"):  # doctest looks for __wrapped__, which must not run the lesson
            raise AttributeError(name)
        return self.names[name]

    def value_of(self, cell):
        return self._run[2][cell.id]

    def box(self, number):
        """The answer box of a practice question, counting from 1."""
        return self.value_of([cell for cell in self.cells if has_tag(cell, "practice")][number - 1])

    def attempt(self, exercise_id, code):
        """What an exercise's check says of this code, when the exercises above are solved."""
        names = dict(self._run[1][exercise_id])
        with inside(self.path.parent):
            exec(code, names)
            return run_cell(self.exercises[exercise_id].check.source, names)

    def quotes(self, cell_ids, *values, times=1):
        """These numbers follow each other in the cells, this many times, among any words.

        `cell_ids` has spaces between the ids. A value is a number, or text with numbers in it.
        """
        wanted = numbers_in(" ".join(map(str, values)))
        written = [numbers_in(self.cell(cell_id).source) for cell_id in cell_ids.split()]
        runs = [row[start : start + len(wanted)] for row in written for start in range(len(row))]
        assert wanted and runs.count(wanted) == times, f"{wanted} in {cell_ids}: {written}"

    def right_option_quotes(self, vote_id, *values):
        """The right option of a vote has just these numbers."""
        (option,) = re.findall(r"<summary>(.*)</summary>\s+\*\*Right", self.cell(vote_id).source)
        assert numbers_in(option) == numbers_in(" ".join(map(str, values)))

    def table_rows(self, first_cell):
        """The numbers in each table row that starts with this cell."""
        pattern = rf"^\| {re.escape(first_cell)} \|([-\d.,| ]*)\|$"
        return [*map(numbers_in, re.findall(pattern, self.prose.replace("**", ""), re.M))]


@cache
def lesson(number):
    return Lesson(PATHS[number])
