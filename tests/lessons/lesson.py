"""A lesson's prose, and the names that its code defines."""

import os
import re
from functools import cache
from pathlib import Path

import nbformat
from matplotlib import pyplot

from classroom.course._lessons import lesson_paths


class Lesson:
    def __init__(self, path):
        self.path = path
        self.cells = nbformat.read(path, as_version=4).cells
        self.prose = "\n".join(cell.source for cell in self.cells if cell.cell_type == "markdown")
        self.names = {"display": lambda *shown: None}
        started_in = Path.cwd()
        os.chdir(path.parent)
        try:
            for cell in self.cells:
                if cell.cell_type == "code":
                    exec(cell.source, self.names)
        finally:
            os.chdir(started_in)
            pyplot.close("all")

    def __getattr__(self, name):
        return self.names[name]

    def says(self, *claims):
        """Each claim, with its numbers computed by the caller, stands in the prose."""
        plain = self.prose.replace("**", "")
        assert [claim for claim in claims if claim not in plain] == []


@cache
def lesson(number):
    return Lesson(lesson_paths()[number])


def python_blocks(markdown):
    return re.findall(r"```python\n(.*?)```", markdown, re.S)
