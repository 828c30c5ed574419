"""Make a user's copy of a notebook, and tell later whether they have edited it."""

import hashlib
import json
import re
from copy import deepcopy
from dataclasses import asdict, dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from classroom_cli.lessons import drop_notes, slide_type

STAMP = "classroom_copy"
# Release 1.0 stamped nothing, so its notebooks are known by their fingerprints.
RELEASE_1_0 = json.loads(Path(__file__).with_name("release-1.0.json").read_bytes())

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


@dataclass(frozen=True)
class Options:
    notes: bool = False
    install_from: str | None = None

    def added_to(self, earlier: "Options") -> "Options":
        return Options(self.notes or earlier.notes, self.install_from or earlier.install_from)


@dataclass(frozen=True)
class Copy:
    """What we can tell about a notebook in the user's folder."""

    original: str | None = None  # the fingerprint of the kit's notebook that it was made from
    is_unedited: bool = False
    options: Options = Options()


def fingerprint(notebook: NotebookNode) -> str:
    """The same after running and saving, and different after any edit to a cell."""
    cells = [
        [
            c.cell_type,
            c.source,
            slide_type(c),
            c.metadata.get("tags") or [],
            c.get("attachments") or {},
        ]
        for c in notebook.cells
        if c.source.strip()  # Shift+Enter on the last cell adds an empty one
    ]
    return hashlib.sha256(json.dumps(cells, sort_keys=True).encode()).hexdigest()[:16]


def make_copy(original: NotebookNode, options: Options) -> str:
    notebook = deepcopy(original)
    if not options.notes:
        drop_notes(notebook)
    if options.install_from:
        _prepare_for_colab(notebook, options.install_from)
    stamp = {"original": fingerprint(original), "as_copied": fingerprint(notebook)}
    notebook.metadata[STAMP] = stamp | asdict(options)
    return f"{nbformat.writes(notebook)}\n"


def _prepare_for_colab(notebook: NotebookNode, requirement: str) -> None:
    for cell in notebook.cells:
        # Colab hides a cell's code only in a "form", which is titled by its first line.
        if cell.cell_type == "code" and cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata.cellView = "form"
            cell.source = re.sub(r"\A# ", "# @title ", cell.source)
    install = nbformat.v4.new_code_cell(INSTALL_CELL.format(requirement=requirement), id="install")
    install.metadata.slideshow = {"slide_type": "skip"}
    notebook.cells.insert(0, install)


def read_copy(path: Path) -> Copy:
    try:
        notebook = nbformat.v4.to_notebook(json.loads(path.read_bytes()))
        found = fingerprint(notebook)
        if stamp := notebook.metadata.get(STAMP):
            options = Options(stamp["notes"], stamp["install_from"])
            return Copy(stamp["original"], stamp["as_copied"] == found, options)
    except (OSError, ValueError, AttributeError, KeyError, TypeError):
        return Copy()  # damaged, or no notebook at all
    if found in RELEASE_1_0["with notes"]:
        return Copy(found, is_unedited=True, options=Options(notes=True))
    return Copy(found, is_unedited=found in RELEASE_1_0["without notes"])
