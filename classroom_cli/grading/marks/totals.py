"""Each student's result, from the gradebook as it now stands, and grades.csv."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from classroom_cli.grading.grading_folder import GradingFolder
from classroom_cli.grading.intake.cell_matching import digest
from classroom_cli.grading.intake.owners import Student
from classroom_cli.grading.master.master_notebook import Item, Master
from classroom_cli.grading.records import GRADED, Record
from classroom_cli.grading.run.limits import DEAD
from classroom_cli.grading.spreadsheets import as_csv

from .gradebook import Mark

NO_SUBMISSION = "no submission"
SHORTEST_COPIED_ESSAY = 40  # characters. Many students may write "I do not know"


@dataclass(frozen=True)
class Result:
    student: Student
    items: list[Item]
    marks: dict[str, Mark]  # empty unless the file that counts is graded
    notes: list[str]

    @property
    def status(self) -> str:
        return self.student.counting.status if self.student.counting else NO_SUBMISSION

    @property
    def graded(self) -> Record | None:
        return self.student.counting if self.status == GRADED else None

    @property
    def file(self) -> str:
        return self.student.counting.files[0] if self.student.counting else ""

    @property
    def total(self) -> float | None:
        return self.points(self.items)

    def points(self, items: Iterable[Item]) -> float | None:
        """None unless every one of them has a score."""
        if not self.graded:
            return None
        scores = [self.marks[item.name].score for item in items]
        return None if None in scores else round(sum(score or 0.0 for score in scores), 6)

    def subtotal(self, automatic: bool) -> float | None:
        return self.points(item for item in self.items if item.automatic == automatic)


def gather(
    folder: GradingFolder, students: list[Student], marks: dict[str, dict[str, Mark]]
) -> list[Result]:
    results, items = [], folder.master.items
    for student in students:
        notes, own = list(student.notes), {}
        if record := student.counting:
            notes += record.notes + record.history
            if record.status == DEAD:
                notes.append("the next run tries it again")
            elif record.status == GRADED:
                own = marks[record.key]
                too_high = [i.name for i in items if (own[i.name].manual or 0) > i.points]
                notes += [f"{name} has a mark above its points" for name in too_high]
        results.append(Result(student, items, own, [*dict.fromkeys(notes)]))
    _note_identical_essays(folder, results)
    return results


def _note_identical_essays(folder: GradingFolder, results: list[Result]) -> None:
    essays = [question.name for question in folder.master.questions if not question.is_code]
    writers = defaultdict(list)
    for result in results:
        if result.graded:
            answers = folder.work(result.graded).answers
            for name in essays:
                is_written = result.graded.parts[name].score is None
                if is_written and len(text := answers.get(name, "")) >= SHORTEST_COPIED_ESSAY:
                    writers[name, digest(text.casefold())].append(result)
    for (name, _), group in writers.items():
        if len({result.file for result in group}) == 1:  # one student, or a group's one file
            continue
        for result in group:
            others = [other.student.label for other in group[:4] if other is not result][:3]
            more = f" and {len(group) - 4} more" if len(group) > 4 else ""
            result.notes.append(f"{name} is identical to the essay of {', '.join(others)}{more}")


def most_points(master: Master, automatic: bool) -> float:
    return sum(item.points for item in master.items if item.automatic == automatic)


def grades_csv(master: Master, results: list[Result]) -> bytes:
    header = [
        "student_id", "file", "status", "auto_score", "auto_max", "manual_score", "manual_max",
        "total", "notes", "key", *(f"{item.name} points" for item in master.items),
        "name", "typed_id", "late",
    ]  # fmt: skip
    text = as_csv([header, *(_row(master, result) for result in results)])
    # Excel needs the mark to read accents, and other programs are happier without it.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _row(master: Master, result: Result) -> list[str | float | None]:
    student, record = result.student, result.student.counting
    return [
        student.id,
        result.file,
        result.status,
        result.subtotal(automatic=True),
        most_points(master, automatic=True),
        result.subtotal(automatic=False),
        most_points(master, automatic=False),
        result.total,
        "; ".join(result.notes),
        record.key if record else "",
        *(result.points([item]) for item in master.items),
        student.name,
        record.student_id if record else "",
        "yes" if student.is_late else "",
    ]
