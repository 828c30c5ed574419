"""Each lesson, kernel start included, against a notebook that only plots one line."""

from functools import partial

import nbformat

from classroom_cli.execution import run_notebook
from classroom_cli.lessons import lesson_paths

from .timing import median_seconds

ONE_LINE = "import matplotlib.pyplot as plt\nplt.plot([0, 1]);"


def run() -> None:
    paths = lesson_paths()
    one_line = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(ONE_LINE)])
    base, *times = median_seconds(
        partial(run_notebook, one_line, paths[0]),
        *(partial(run_notebook, nbformat.read(path, as_version=4), path) for path in paths),
        repeats=3,
    )
    print(f"One plotted line: {base:.1f} s")
    for path, seconds in zip(paths, times, strict=True):
        print(f"{path.stem}: {seconds:.1f} s, {seconds / base:.1f} times as long")
