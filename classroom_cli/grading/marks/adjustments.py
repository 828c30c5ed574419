"""adjustments.csv, in which the instructor sets a part's points or adds to a total."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from classroom.inputs import listing
from classroom_cli.grading.intake.owners import Credit, Student
from classroom_cli.grading.master.master_notebook import Master
from classroom_cli.grading.spreadsheets import read_own_table

COLUMNS = ["student_id", "part", "points", "reason"]


@dataclass(frozen=True)
class Adjustment:
    where: str
    key: str  # the file that it is about, if the line has a key in place of the student's id
    part: str  # empty for the total
    points: float
    reason: str
    instead_of: float | None  # the test's own score, if the line says that it overrules it


def read_adjustments(path: Path, master: Master, credit: Credit) -> dict[Student, list[Adjustment]]:
    parts = {item.name.casefold(): item.name for q in master.questions for item in q.items}
    adjustments = defaultdict(list)
    for row in read_own_table(path, COLUMNS, COLUMNS[:3]):
        name, part, reason = row.get("student_id"), row.get("part"), row.get("reason")
        if (students := credit.named(name)) is None:
            raise ValueError(f"{row.where}: no student has the id {name!r}. See grades.csv.")
        if part and part.casefold() not in parts:
            known = listing([*parts.values()], most=60)
            raise ValueError(f"{row.where}: there is no part {part!r}. The parts are {known}.")
        points, instead_of = row.number("points"), row.number("instead_of")
        if points is None or (part and points < 0):
            raise ValueError(f"{row.where}: give the points. For a part, they are 0 or more.")
        if reason.isdigit():  # the decimals of 2,5 in a file that is split at commas
            raise ValueError(f"{row.where}: the reason is a number. Write 2.5, and not 2,5.")
        key, part = name if name in credit.records else "", parts.get(part.casefold(), "")
        reason = ", ".join([reason, *row.beyond])
        for student in students:
            adjustments[student].append(
                Adjustment(row.where, key, part, points, reason, instead_of)
            )
    return adjustments
