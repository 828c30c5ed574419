"""Make a user's copy of a notebook, and note in it which version and options it came from."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import nbformat

from classroom_cli.colab import prepare_for_colab
from classroom_cli.lessons import drop_notes, slide_type
from classroom_cli.ownership import checksum

STAMP = "classroom_copy"


@dataclass(frozen=True)
class Options:
    notes: bool = False
    install_from: str | None = None

    def added_to(self, earlier: "Options") -> "Options":
        return Options(self.notes or earlier.notes, self.install_from or earlier.install_from)


@dataclass(frozen=True)
class Edition:
    original: str | None = None  # the checksum of the kit's notebook that the copy was made from
    options: Options = Options()


def make_copy(original: Path, options: Options) -> str:
    notebook = nbformat.read(original, as_version=4)
    if not options.notes:
        drop_notes(notebook)
    if options.install_from:
        prepare_for_colab(notebook, options.install_from)
    notebook.metadata[STAMP] = {"original": version_of(original)} | asdict(options)
    return f"{nbformat.writes(notebook)}\n"


def version_of(original: Path) -> str:
    return checksum(original.name, original.read_bytes())


def edition_of(copy: Path) -> Edition:
    try:
        notebook = nbformat.v4.to_notebook(json.loads(copy.read_bytes()))
        if stamp := notebook.metadata.get(STAMP):
            return Edition(stamp["original"], Options(stamp["notes"], stamp["install_from"]))
        has_notes = any(slide_type(cell) == "notes" for cell in notebook.cells)
    except (OSError, ValueError, AttributeError, KeyError, TypeError):
        return Edition()  # damaged, or no notebook at all
    return Edition(version_of(copy), Options(notes=has_notes))
