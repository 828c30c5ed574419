"""When another file of a student's comes to count, keep the marks of the unchanged answers."""

from classroom_cli.grading.grading_folder import GradingFolder
from classroom_cli.grading.intake.owners import Student
from classroom_cli.grading.records import GRADED, Record

from .gradebook import Mark


def carry_marks(
    folder: GradingFolder, students: list[Student], marks: dict[str, dict[str, Mark]]
) -> None:
    for student in students:
        new = student.counting
        if not new or new.status != GRADED:
            continue
        shared = [folder.records[new.copy_of]] if new.copy_of else []
        # Each only once, or a mark that was cleared in formgrader would come back.
        sources = [
            old
            for old in shared + student.records
            if old is not new and old.key in marks and old.key not in new.marks_from
        ]
        # The file that counted last has taken over from the most others, and has the newest marks.
        sources.sort(key=lambda old: (len(old.marks_from), old.run), reverse=True)
        if sources:
            carried = [_carry(name, sources, new, marks) for name in new.parts]
            folder.gradebook.save_marks([mark for mark in carried if mark])
            new.marks_from += [old.key for old in sources]
            folder.save(new)


def _carry(
    name: str, sources: list[Record], new: Record, marks: dict[str, dict[str, Mark]]
) -> Mark | None:
    """Fills in what the new file's mark lacks, and returns it if there was anything to carry."""
    mark, answer = marks[new.key][name], new.parts[name].answer
    same = [old for old in sources if name in old.parts and old.parts[name].answer == answer]
    if not same:
        marked = [m for old in sources if (m := marks[old.key][name].manual) is not None]
        if marked and mark.manual is None:
            new.history.append(f"{name} changed after it was marked {marked[0]:g}")
        return None
    old = same[0]
    was = marks[old.key][name]
    if was.manual is None and was.extra is None and not was.comment:
        return None
    if mark.manual is None:
        mark.manual = was.manual
        if name in old.sheets:
            new.sheets[name] = old.sheets[name]
    elif was.manual not in (None, mark.manual):
        new.history.append(f"{name} keeps {mark.manual:g}, but has {was.manual:g} in {old.key}")
    mark.extra = was.extra if mark.extra is None else mark.extra
    mark.comment = mark.comment or was.comment
    return mark
