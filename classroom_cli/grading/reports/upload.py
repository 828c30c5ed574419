"""upload/: the totals and the feedback, in the forms that Canvas and Moodle take back."""

import io
import re
import zipfile
from pathlib import PurePosixPath

from classroom.inputs import listing
from classroom_cli.files import write_whole
from classroom_cli.grading.grading_folder import GradingFolder
from classroom_cli.grading.intake.roster import Roster
from classroom_cli.grading.intake.senders import CANVAS, MOODLE
from classroom_cli.grading.marks.totals import NO_SUBMISSION, Result
from classroom_cli.grading.master.master_notebook import Master
from classroom_cli.grading.spreadsheets import as_csv, as_number, plain_name

from .student_feedback import Feedback

ASSIGNMENT = re.compile(r"(.+) \((\d+)\)")  # a column of Canvas's gradebook
# Canvas needs these in this order.
CANVAS_IDS = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]


def grade_column(roster: Roster, master: Master, wanted: str | None) -> str | None:
    """The roster's column for this homework, or None if that is in doubt."""
    table = roster.table
    if roster.platform == MOODLE:
        if wanted and not table.column(wanted):
            raise _no_such_column(roster, wanted, table.columns)
        return table.column(wanted or "Grade")
    titles = {match[0]: match[1] for c in table.columns if (match := ASSIGNMENT.fullmatch(c))}
    if not titles:  # Canvas will offer to make the assignment
        return wanted or master.name
    if not wanted:
        name = _title_words(master.name)
        alike = [column for column, title in titles.items() if name in _title_words(title)]
        same = [column for column in alike if name == _title_words(titles[column])]
        return (same or alike)[0] if len(same or alike) == 1 else None
    named = [c for c, title in titles.items() if plain_name(wanted) in map(plain_name, (c, title))]
    if len(named) != 1:
        raise _no_such_column(roster, wanted, list(titles))
    return named[0]


def _no_such_column(roster: Roster, wanted: str, columns: list[str]) -> ValueError:
    return ValueError(
        f"--column {wanted!r} does not name one column of {roster.path.name}. "
        f"Choose from {listing(columns, most=40)}."
    )


def _title_words(title: str) -> str:
    """The same for "hw1" and "Homework 01", with a space at each end so that 1 is not in 10."""
    words = re.findall(r"[^\W\d_]+|\d+", title.casefold().replace("homework", "hw"))
    return f" {' '.join(word.lstrip('0') or '0' for word in words)} "


def write_gradebook(
    folder: GradingFolder, results: list[Result], roster: Roster, column: str | None
) -> list[str]:
    """Returns what to tell the instructor. A blank or a 0 would be taken for a grade."""
    if not column:
        titles = [
            c for c in roster.table.columns if roster.platform == MOODLE or ASSIGNMENT.match(c)
        ]
        return [
            f"No upload/gradebook.csv was written, since the column for {folder.name} is in doubt. "
            f"Add --column with one of {listing(titles, most=40)}."
        ]
    ready = [result for result in results if result.student.person and result.total is not None]
    write_rows = _canvas_rows if roster.platform == CANVAS else _moodle_rows
    rows = write_rows(roster, column, ready, folder.master.points)
    write_whole(folder.path / "upload" / "gradebook.csv", as_csv(rows))
    totals = "1 total" if len(ready) == 1 else f"{len(ready)} totals"
    news = [f"upload/gradebook.csv has {totals} for {roster.platform}, under {column}."]
    most = _platforms_points(roster, column)
    if most not in (None, folder.master.points):
        news.append(
            f"Warning: {roster.platform} has this homework out of {most:g}, and the totals are out "
            f"of {folder.master.points:g}. Change its points there before you upload."
        )
    return news + _left_out(results)


def _canvas_rows(
    roster: Roster, column: str, ready: list[Result], points: float
) -> list[list[str | float | None]]:
    rows: list[list[str | float | None]] = [[*CANVAS_IDS, column]]
    rows.append(["Points Possible", "", "", "", "", points])
    for result in ready:
        person = result.student.person
        assert person
        ids = (roster.table.get(person.row, name) for name in CANVAS_IDS[1:])
        rows.append([person.name, *ids, result.total])
    return rows


def _moodle_rows(
    roster: Roster, column: str, ready: list[Result], points: float
) -> list[list[str | float | None]]:
    columns = roster.table.columns
    rows: list[list[str | float | None]] = [list(columns)]
    for result in ready:
        person = result.student.person
        assert person
        rows.append([result.total if c == column else person.row.cells.get(c, "") for c in columns])
    return rows


def _platforms_points(roster: Roster, column: str) -> float | None:
    table = roster.table
    if roster.platform == MOODLE:  # "Maximum grade" follows "Grade"
        following = [*table.columns, ""][table.columns.index(column) + 1]
        return as_number(table.rows[0].cells.get(following, ""))
    possible = (row for row in table.rows if "Points Possible" in row.cells.values())
    return next((as_number(row.cells.get(column, "")) for row in possible), None)


def _left_out(results: list[Result]) -> list[str]:
    reasons: dict[str, list[str]] = {}
    for result in results:
        if not result.graded:
            reason = result.status
        elif not result.student.person:
            reason = "not on the roster"
        elif result.total is None:
            reason = "essays to mark"
        else:
            continue
        reasons.setdefault(reason, []).append(result.student.label)
    order = sorted(reasons, key=lambda reason: reason == NO_SUBMISSION)
    return [f"Left out ({reason}): {'; '.join(reasons[reason])}" for reason in order]


def write_feedback(folder: GradingFolder, results: list[Result]) -> bool:
    """A page for each graded student. Returns whether there was also a zip for a platform."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for result in results:
            if not result.graded:
                continue
            feedback, sender = Feedback(folder, result), result.student.sender
            page = feedback.page()
            write_whole(folder.path / "feedback" / f"{result.graded.key}.html", page)
            if result.total is None or not sender:
                continue
            if sender.platform == CANVAS:
                archive.writestr(sender.download, _for_canvas(sender.download, feedback))
            elif sender.platform == MOODLE:
                archive.writestr(
                    f"{sender.name}_{sender.id}_assignsubmission_file/feedback.html", page
                )
        has_files = bool(archive.namelist())
    if has_files:
        write_whole(folder.path / "upload" / "feedback.zip", content.getvalue())
    return has_files


def _for_canvas(name: str, feedback: Feedback) -> bytes:
    """Canvas gives it back under the name of the student's own file, so it must be of that type."""
    if PurePosixPath(name).suffix.lower() != ".zip":
        return feedback.notebook().encode()
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("feedback.html", feedback.page())
    return content.getvalue()
