"""Use notebooks from `start --install-from` in an environment with Google Colab's versions.

    python -m tools.try_colab [PYTHON]

This is not Colab itself. The versions are from googlecolab/backend-info, with Python 3.13.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from tests.browser import lab as harness
from tests.browser.hands import drag, value

from .environments import build_wheel, run

COLAB = """
anywidget==0.9.21 beautifulsoup4==4.13.5 ipykernel==6.17.1 ipython==7.34.0 ipywidgets==7.7.1
jinja2==3.1.6 jupyter_client==7.4.9 jupyter_core==5.9.1 jupyter_server==2.20.0
jupyterlab_widgets==3.0.17 lazy-loader==0.6 matplotlib==3.10.0 nbclassic==1.3.3 nbclient==0.10.4
nbconvert==7.17.2 nbformat==5.11.1 notebook==6.5.7 numpy==2.1.3 openpyxl==3.1.5 pandas==2.2.3
pillow==11.3.0 psutil==5.9.5 pyparsing==3.3.3 requests==2.32.4 rich==13.9.4 setuptools==80.10.2
scikit-learn==1.6.1 scipy==1.16.3
tornado==6.6 traitlets==5.7.1 typer==0.27.3 widgetsnbextension==3.6.10 pip
"""


def installed(python: Path) -> set[str]:
    return set(subprocess.check_output([python, "-m", "pip", "freeze"], text=True).splitlines())


def complaints(python: Path, notebook: Path, folder: Path) -> list[str]:
    """Run a notebook with no file beside it. Gives its errors and warnings."""
    alone = folder / notebook.stem / notebook.name
    alone.parent.mkdir()
    shutil.copy(notebook, alone)
    options = "--execute", "--inplace", "--allow-errors", "--log-level=ERROR"
    run(alone.parent, python, "-m", "nbconvert", *options, alone.name)
    outputs = [o for cell in nbformat.read(alone, 4).cells for o in cell.get("outputs", [])]
    return [
        f"{notebook.name}: {output.get('evalue') or output.get('text')}"[:400]
        for output in outputs
        if output.output_type == "error" or output.get("name") == "stderr"
    ]


def drag_under_ipywidgets_7(python: Path, folder: Path) -> None:
    """In the classic notebook, which is the front end that ipywidgets 7 was made for."""
    command = [str(python), "-m", "nbclassic", "--ServerApp.root_dir", str(folder)]
    with harness.chromium() as browser, harness.serve(folder, command) as server:
        page = harness.new_page(browser)
        page.goto(server.url("notebooks/drag.ipynb"))
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.info_reply?.status == 'ok'")
        page.evaluate("Jupyter.notebook.execute_cells([0])")
        explorer = page.locator(".cr-roc-explorer")
        drag(explorer, "Cutoff", 120)
        dragged = value(explorer, "Cutoff")
        assert dragged > 0.6
        page.wait_for_function("!Jupyter.notebook.kernel_busy")
        page.wait_for_timeout(1000)  # the last move is sent a little later
        page.evaluate("Jupyter.notebook.execute_cells([1])")
        page.get_by_text(f"Python has {dragged}").wait_for()


def try_colab(folder: Path, base_python: str) -> None:
    python = folder / "env/bin/python"
    run(folder, "uv", "venv", "--quiet", "--python", base_python, "env")
    run(folder, "uv", "pip", "install", "--quiet", "--python", "env", *COLAB.split())
    before = installed(python)
    start = "start", "course", "--no-launch", "--install-from", build_wheel(folder)
    run(folder, sys.executable, "-m", "classroom_cli", *start)

    lessons = sorted(folder.glob("course/*.ipynb"))
    found = [line for lesson in lessons for line in complaints(python, lesson, folder)]
    after = installed(python)
    assert any(line.startswith("classifier-classroom") for line in after - before)
    assert before <= after, f"Installing the kit replaced {before - after}"
    assert found == [], json.dumps(found, indent=1)

    show = (
        "import classroom as cr\ndogs = cr.load('dogs')\n"
        "explorer = cr.roc_explorer(cr.roc_curve(dogs.actual, dogs.pug_score, 'Pug'))\nexplorer"
    )
    sources = show, "print('Python has', explorer.cutoff)"
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "drag.ipynb")
    drag_under_ipywidgets_7(python, folder)
    print(f"{len(lessons)} lessons ran with no warning, nothing was replaced, and a drag worked.")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        try_colab(Path(scratch), sys.argv[1] if sys.argv[1:] else sys.executable)
