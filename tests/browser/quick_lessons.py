"""Fill in a shipped lesson's widgets for an export, at a fraction of the cost of a kernel.

nbval already runs each lesson in a kernel, and compares what it shows with the stored outputs. So
those are used as they are, and the code runs here, with no figure drawn, only to make the widgets.
"""

import ast
import base64
import io
import warnings
from contextlib import redirect_stdout

import matplotlib.pyplot as plt
import pytest
from PIL import Image

from classroom.widgets.base import Widget
from classroom_cli.execution import run_notebook


def run_quickly(notebook, path, *options):
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    # Other widgets need a kernel, and the first lesson tests the export's own way of running.
    if path.name.startswith("00") or any("ipywidgets" in cell.source for cell in cells):
        return run_notebook(notebook, path, *options)
    shown, names = [], {}
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(), plt.rc_context():
        warnings.simplefilter("ignore")
        patch.chdir(path.parent)
        names["display"] = lambda *things: shown.extend(things)
        patch.setattr("IPython.display.display", names["display"])
        for cell in cells:
            with redirect_stdout(io.StringIO()):
                shown.append(last_value(cell.source, names))
            plt.close("all")
            fill_in(cell.outputs, [thing for thing in shown if isinstance(thing, Widget)])
            shown.clear()


def last_value(source, names):
    code = ast.parse(source)
    last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
    exec(compile(code, "cell", "exec"), names)
    return last and eval(compile(ast.Expression(last.value), "cell", "eval"), names)


def fill_in(outputs, widgets):
    for output in outputs:
        forms = output.get("data", {})
        picture = forms.get("image/png", "")
        if widgets and forms.get("text/plain") == repr(widgets[0]):
            fallback = picture and f'<img alt="" src="data:image/png;base64,{picture}">'
            forms["text/html"] = widgets.pop(0)._forms(fallback)[0]["text/html"]
        elif picture:  # a kernel would have said how wide the figure is
            width = Image.open(io.BytesIO(base64.b64decode(picture))).width
            output.metadata["image/png"] = {"width": width}
    assert not widgets, "The stored outputs are out of date: run tools/refresh_lessons.py."
