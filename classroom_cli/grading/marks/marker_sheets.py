"""Read markers' copies of essays.xlsx, and bring their marks and comments into the gradebook."""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from classroom_cli.grading.grading_folder import GradingFolder
from classroom_cli.grading.intake.owners import Student
from classroom_cli.grading.records import GRADED, FromSheet, Record
from classroom_cli.grading.spreadsheets import as_number, read_tables

from .gradebook import Mark


@dataclass(frozen=True)
class Entry:
    """A row in which a marker wrote something."""

    file: str
    where: str
    code: str
    mark: str
    comment: str


def read_marks(path: Path) -> list[Entry]:
    if not (tables := read_tables(path, ["mark", "code"])):
        raise ValueError(
            f"{path.name} has no columns called mark and code. Give --marks a copy of essays.xlsx, "
            "or one of its sheets saved as CSV."
        )
    entries = []
    for table in tables:
        sheet = f"{path}, sheet {table.sheet}" if table.sheet else str(path)
        for row in table.rows:
            code, mark, comment = (table.get(row, name) for name in ("code", "mark", "comment"))
            if mark or comment:
                where = f"{sheet}, {'row' if table.sheet else 'line'} {row.line}"
                entries.append(Entry(str(path.resolve()), where, code, mark, comment))
    return entries


def bring_in(
    entries: list[Entry],
    folder: GradingFolder,
    students: list[Student],
    marks: dict[str, dict[str, Mark]],
) -> list[str]:
    """Returns what the instructor must know: each mark that was not taken, or that changed one."""
    owners = {record.key: student for student in students for record in student.records}
    points = {item.name: item.points for item in folder.master.items if not item.automatic}
    offers: dict[tuple[Student, str], list[Entry]] = defaultdict(list)
    reports = []
    for entry in entries:
        key, _, rest = entry.code.partition("/")
        answer, _, essay = rest.partition("/")
        if key not in owners or essay not in points:
            reports.append(f"{entry.where}: no answer here has the code {entry.code!r}. Not taken.")
        elif fault := _fault(entry, owners[key].counting, essay, answer, points[essay]):
            reports.append(f"{entry.where}: {essay} of {owners[key].label} {fault}. Not taken.")
        else:
            offers[owners[key], essay].append(entry)
    changed, records = [], []
    for (student, essay), offered in offers.items():
        record = student.counting
        assert record
        mark = marks[record.key][essay]
        if report := _settle(record, essay, mark, offered):
            reports.append(f"{essay} of {student.label}: {report}")
            student.notes.append(f"{essay}: {report}")
        changed.append(mark)
        records.append(record)
    folder.gradebook.save_marks(changed)
    for record in records:
        folder.save(record)
    return reports


def _fault(entry: Entry, record: Record | None, essay: str, answer: str, points: float) -> str:
    if not record or record.status != GRADED:
        return "is not in a graded file that counts"
    if record.parts[essay].answer != answer:
        return "has changed since this sheet was made"
    number = as_number(entry.mark)
    if entry.mark and (number is None or not 0 <= number <= points):
        return f"has the mark {entry.mark!r}, which is not a number from 0 to {points:g}"
    return ""


def _settle(record: Record, essay: str, mark: Mark, offered: list[Entry]) -> str:
    """Take what the sheets agree on. Only the sheet that gave a mark can change it."""
    earlier = record.sheets.get(essay, FromSheet())
    marked = [entry for entry in offered if entry.mark]
    numbers = {as_number(entry.mark) for entry in marked}
    said = " and ".join(f"{entry.mark} in {entry.where}" for entry in marked)
    if len(numbers) > 1:
        kept = "It stays unmarked" if mark.manual is None else f"It keeps {mark.manual:g}"
        return f"the marks differ: {said}. {kept}."
    report = ""
    if marked:
        number = numbers.pop()
        if mark.manual not in (None, number):
            if earlier.mark != mark.manual or earlier.file not in [entry.file for entry in marked]:
                return f"it has {said}, but keeps the {mark.manual:g} that it had already."
            report = f"changed from {mark.manual:g} to {said}."
        if earlier.mark != number:
            earlier = replace(earlier, file=marked[0].file, mark=number)
        mark.manual = number
    comments = {entry.file: entry.comment for entry in offered if entry.comment}
    for file, comment in comments.items():
        mark.comment = _with_comment(mark.comment, earlier.comments.get(file, ""), comment)
    record.sheets[essay] = replace(earlier, comments=earlier.comments | comments)
    return report


def _with_comment(stored: str, before: str, now: str) -> str:
    """A sheet may reword its own comment. Any other is added below what is there."""
    if before and before in stored:
        return stored.replace(before, now, 1)
    return stored if now == before or now in stored else f"{stored}\n{now}".strip()
