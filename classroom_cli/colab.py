"""Prepare a notebook for Google Colab, where it must install the kit itself."""

import re

import nbformat
from nbformat import NotebookNode

INSTALL_CELL = """\
# This cell installs the course's package, unless it is installed already.
import importlib.metadata
import subprocess
import sys
import warnings

# Colab's version of matplotlib warns about its own code. That is nothing for you to fix.
warnings.filterwarnings("ignore", module="matplotlib._(fontconfig_pattern|mathtext)")
try:
    importlib.metadata.version("classifier-classroom")
except importlib.metadata.PackageNotFoundError:
    _command = [sys.executable, "-m", "pip", "install", {requirement!r}]
    _pip = subprocess.run(_command, capture_output=True, text=True)
    print(_pip.stderr if _pip.returncode else "The package is installed.")"""


def prepare_for_colab(notebook: NotebookNode, requirement: str) -> None:
    for cell in notebook.cells:
        # Colab hides a cell's code only in a "form", which is titled by its first line.
        if cell.cell_type == "code" and cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata.cellView = "form"
            cell.source = re.sub(r"\A# ", "# @title ", cell.source)
    install = nbformat.v4.new_code_cell(INSTALL_CELL.format(requirement=requirement), id="install")
    install.metadata.slideshow = {"slide_type": "skip"}
    notebook.cells.insert(0, install)
