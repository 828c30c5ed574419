"""choices.csv, in which the instructor says whose a file is and which file counts."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from classroom_cli.files import write_whole
from classroom_cli.grading.records import Record
from classroom_cli.grading.spreadsheets import read_tables

HEADER = b"file,student_id,counts\r\n"
COUNTS = {"": None, "yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


@dataclass(frozen=True)
class Choice:
    student_id: str = ""
    counts: bool | None = None


def read_choices(path: Path, records: Iterable[Record]) -> dict[str, Choice]:
    """By the record's key. A missing file is made, with only its header."""
    if not path.exists():
        write_whole(path, HEADER)
    if path.read_bytes() == HEADER:
        return {}
    if not (tables := read_tables(path, ["file"])):
        raise ValueError(f"{path} needs the header file,student_id,counts.")
    table, known = tables[0], list(records)
    choices: dict[str, Choice] = {}
    for row in table.rows:
        where = f"{path}, line {row.line}"
        file, counts = table.get(row, "file"), table.get(row, "counts")
        names = {file, file.removeprefix("'")}  # as grades.csv writes some names
        meant = [record for record in known if names & {record.key, *record.files}]
        if not meant:
            raise ValueError(f"{where}: no file has the name or key {file!r}. See report.html.")
        if counts.lower() not in COUNTS:
            raise ValueError(f"{where}: under counts, write yes, no or nothing, not {counts!r}.")
        if counts and len(meant) > 1:
            keys = ", ".join(record.key for record in meant)
            raise ValueError(f"{where}: several files are called {file}. Give one's key: {keys}.")
        for record in meant:
            earlier = choices.get(record.key, Choice())
            choices[record.key] = Choice(
                table.get(row, "student_id") or earlier.student_id,
                COUNTS[counts.lower()] if counts else earlier.counts,
            )
    return choices
