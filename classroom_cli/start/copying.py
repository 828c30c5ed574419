"""Give a user their own copy of the course, and bring it up to date without losing an edit."""

import hashlib
import json
import os
from collections.abc import Iterator
from enum import Enum, auto
from itertools import count, takewhile
from pathlib import Path

from classroom.data import kit_folder
from classroom.widgets.saved_work import work_in
from classroom_cli.files import write_whole
from classroom_cli.ownership import is_ours, write_ours

from .editions import Options, edition_of, make_copy, version_of

BACKUPS = ".before-update"


class Result(Enum):
    COPIED = auto()
    KEPT = auto()
    OUTDATED = auto()
    REPLACED = auto()
    PUT_BESIDE = auto()


def copy_course(folder: Path, options: Options, update: bool) -> dict[Path, Result]:
    """What happened to each file. Without `update`, only missing files are written."""
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder for the lessons.")
    source = kit_folder("notebooks")
    results = {}
    for path in sorted([*source.glob("[!.]*.*"), *source.glob("homework/[!.]*.*")]):
        target = folder / path.relative_to(source)
        if path.suffix == ".ipynb":
            target, result = _copy_notebook(path, target, options, update)
        elif os.path.lexists(target):
            result = Result.KEPT
        else:
            write_whole(target, path.read_bytes())
            result = Result.COPIED
        results[target] = result
    return results


def _copy_notebook(path: Path, target: Path, options: Options, update: bool) -> tuple[Path, Result]:
    if not os.path.lexists(target):
        write_ours(target, make_copy(path, options))
        return target, Result.COPIED

    copies = {name: edition_of(name) for name in takewhile(os.path.lexists, _names_for(target))}
    for copy in copies.values():
        has_options = options.added_to(copy.options) == copy.options
        if copy.original == version_of(path) and has_options:
            return target, Result.KEPT
    if not update:
        return target, Result.OUTDATED

    for name, copy in copies.items():
        options = options.added_to(copy.options)
        if is_ours(name) and not _has_answers(name):
            _back_up(name)
            write_ours(name, make_copy(path, options))
            return name, Result.REPLACED
    beside = next(name for name in _names_for(target) if name not in copies)
    write_ours(beside, make_copy(path, options))
    return beside, Result.PUT_BESIDE


def _has_answers(path: Path) -> bool:
    """What was typed in an answer box or a drill is work too, though no cell was edited."""
    return any(map(work_in, json.loads(path.read_bytes())["cells"]))


def _names_for(target: Path) -> Iterator[Path]:
    yield target
    yield target.with_stem(f"{target.stem}-new")
    for number in count(2):
        yield target.with_stem(f"{target.stem}-new-{number}")


def _back_up(path: Path) -> None:
    """Its cells are unedited, but its outputs may hold something that the user wants."""
    content = path.read_bytes()
    name = f"{path.stem}-{hashlib.sha256(content).hexdigest()[:6]}.ipynb"
    write_whole(path.parent / BACKUPS / name, content)
