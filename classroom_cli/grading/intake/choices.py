"""choices.csv, in which the instructor says whose a file is and which file counts."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from classroom_cli.grading.records import Record
from classroom_cli.grading.spreadsheets import read_own_table

COUNTS = {"": None, "yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


@dataclass(frozen=True)
class Choice:
    student_id: str = ""
    counts: bool | None = None


def read_choices(path: Path, known: list[Record]) -> dict[str, Choice]:
    """By the record's key."""
    choices: dict[str, Choice] = {}
    by_name = defaultdict(list)
    for record in known:
        for name in {record.key, *record.files}:  # a Mac stores é as two characters
            by_name[normalize("NFC", name)].append(record)
    for row in read_own_table(path, ["file", "student_id", "counts"], ["file"]):
        where, file, counts = row.where, row.get("file"), row.get("counts")
        meant = by_name[normalize("NFC", file)]
        if not meant:
            raise ValueError(f"{where}: no file has the name or key {file!r}. See report.html.")
        typed = {text.lower() for text in [*row.cells.values(), *row.beyond]}
        if not counts and typed & {"yes", "no"}:
            raise ValueError(f"{where}: yes or no goes under counts, as in {file},,yes")
        if counts.lower() not in COUNTS:
            raise ValueError(f"{where}: under counts, write yes, no or nothing, not {counts!r}.")
        if counts and len(meant) > 1:
            keys = ", ".join(record.key for record in meant)
            raise ValueError(f"{where}: several files are called {file}. Give one's key: {keys}.")
        for record in meant:
            earlier = choices.get(record.key, Choice())
            choices[record.key] = Choice(
                row.get("student_id") or earlier.student_id,
                COUNTS[counts.lower()] if counts else earlier.counts,
            )
    return choices
