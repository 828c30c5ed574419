"""upload/: the totals and the feedback, in the forms that Canvas and Moodle take back."""

import io
import re
import zipfile
from collections import defaultdict
from pathlib import PurePosixPath

from classroom.inputs import listing
from classroom_cli.files import write_whole
from classroom_cli.grading.grading_folder import GradingFolder
from classroom_cli.grading.intake.roster import Roster
from classroom_cli.grading.intake.senders import CANVAS, MOODLE, Sender
from classroom_cli.grading.marks.totals import CHECK, NO_SUBMISSION, Result
from classroom_cli.grading.master.master_notebook import Master, slug
from classroom_cli.grading.records import GRADED
from classroom_cli.grading.spreadsheets import Row, as_csv, as_number, plain_name

from .student_feedback import Feedback

ASSIGNMENT = re.compile(r"(.+) \((\d+)\)")  # a column of Canvas's gradebook
# Canvas needs these in this order.
CANVAS_IDS = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
EXPORTS = {CANVAS: "Canvas's gradebook export", MOODLE: "Moodle's grading worksheet"}
MOODLE_STEP = (
    'When you upload it, tick "Allow updating records that have been modified more recently in '
    'Moodle than in the spreadsheet". Otherwise Moodle skips corrected grades.'
)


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


class Gradebook:
    """This homework's column on Canvas or Moodle. It has no column if the roster is neither's."""

    def __init__(self, roster: Roster | None, master: Master, wanted: str | None) -> None:
        self.roster, self.own_points = roster, master.points()
        self.column, self.points = None, self.own_points
        if wanted and not (roster and roster.platform):
            raise ValueError("--column needs a --roster that Canvas or Moodle exported.")
        if roster and roster.platform and (column := grade_column(roster, master, wanted)):
            self.column, self.points = column, _platforms_points(roster, column) or self.own_points

    def scaled(self, total: float) -> float:
        """Moodle skips a grade above its maximum, so there it is capped."""
        scaled = round(total * self.points / (self.own_points or 1), 2)
        return (
            min(scaled, self.points) if self.roster and self.roster.platform == MOODLE else scaled
        )

    def as_shown(self, total: float | None) -> str:
        if (
            total is None
            or not self.column
            or (self.points, self.scaled(total)) == (self.own_points, total)
        ):
            return ""
        return f"In the gradebook, that is {self.scaled(total):g} of {self.points:g}."

    def why_left_out(self, result: Result) -> str:
        """A blank or a 0 would be taken for a grade, so such a student gets no row."""
        person = result.student.person
        if person and person.row.cells.get(self.column or "", "").upper() in ("EX", "EXCUSED"):
            return "excused"
        if result.total is None:
            return "essays to mark" if result.status == GRADED else result.status
        return "" if person or not self.column else "not on the roster"

    def write(self, folder: GradingFolder, results: list[Result]) -> list[str]:
        """Write upload/gradebook.csv. Returns what to tell the instructor."""
        roster, column = self.roster, self.column
        if not (roster and roster.platform):
            platforms = {r.student.sender.platform for r in results if r.student.sender}
            return [
                f"For upload/gradebook.csv, give {EXPORTS[p]} as --roster."
                for p in EXPORTS
                if p in platforms
            ]
        if not column:
            titles = [
                c for c in roster.table.columns if roster.platform == MOODLE or ASSIGNMENT.match(c)
            ]
            return [
                f"No upload/gradebook.csv was written, since the column for {folder.name} is in "
                f"doubt. Add --column with one of {listing(titles, most=40)}."
            ]
        ready = [
            (r.student.person, self.scaled(r.total or 0))
            for r in results
            if not self.why_left_out(r)
        ]
        rows: list[list[str | float | None]]
        if roster.platform == CANVAS:
            rows = [[*CANVAS_IDS, column], ["Points Possible", "", "", "", "", self.points]]
            rows += [[p.name, *map(p.row.get, CANVAS_IDS[1:]), total] for p, total in ready if p]
        else:  # only the columns that Moodle needs, since it would store an old comment too
            number, changed = (
                roster.table.column("Identifier") or roster.table.columns[0],
                _date_column(roster),
            )
            rows = [[number, column, changed]]
            rows += [[p.row.get(number), total, p.row.get(changed)] for p, total in ready if p]
        write_whole(folder.path / "upload" / "gradebook.csv", as_csv(rows))
        news = [
            f"Totals in upload/gradebook.csv: {len(ready)}, out of {self.points:g}, for "
            f"{roster.platform}'s column {column}."
        ]
        news += [MOODLE_STEP] if roster.platform == MOODLE else []
        return news + _listed("Left out", [(self.why_left_out(r), r) for r in results])


def _platforms_points(roster: Roster, column: str) -> float | None:
    columns, row = roster.table.columns, roster.table.rows[0]
    if roster.platform == MOODLE:  # "Maximum Grade" or "Scale" follows "Grade"
        column = [*columns, ""][columns.index(column) + 1]
    else:
        row = next(
            (r for r in roster.table.rows if "Points Possible" in r.cells.values()), Row("", {}, [])
        )
    text = re.sub(r"[,.\s](?=\d{3}[.,])", "", row.cells.get(column, ""))  # as in 1,000.00
    if text and as_number(text) is None:
        raise ValueError(
            f"{roster.path.name} has {text!r} where the assignment's points should be. If it is "
            "graded on a scale, set its grade type to points, and download that file again."
        )
    return as_number(text)


def _date_column(roster: Roster) -> str:
    """In every language, "Last modified (grade)" is the last column that ends in a bracket."""
    if dates := [column for column in roster.table.columns if column.endswith((")", "）"))]:
        return dates[-1]
    raise ValueError(f'{roster.path.name} lacks "Last modified (grade)". Download it again.')


def _listed(title: str, reasons: list[tuple[str, Result]]) -> list[str]:
    labels = defaultdict(list)
    for reason, result in reasons:
        labels[reason].append(result.student.label)
    order = sorted(filter(None, labels), key=lambda reason: reason == NO_SUBMISSION)
    return [f"{title} ({reason}): {'; '.join(labels[reason])}" for reason in order]


def write_feedback(folder: GradingFolder, results: list[Result], gradebook: Gradebook) -> list[str]:
    """A page for each graded student, and a zip for the platform. Returns who is not in the zip."""
    names = {result: _name_in_zip(result.student.sender) for result in results}
    versions = defaultdict(set)  # Moodle gives a group's one file to all of its members
    for result, name in names.items():
        extras = [(extra.points, extra.reason) for extra in result.extras]
        versions[name].add(
            str([gradebook.why_left_out(result), result.scores, result.by_hand, extras])
        )
    content, missing = io.BytesIO(), []
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for result, name in names.items():
            if not result.graded or result.status == CHECK:
                continue
            feedback = Feedback(result, gradebook.as_shown(result.total))
            member = f"+{slug(result.student.id)}" if result.student.group else ""
            write_whole(
                folder.path / f"feedback/{result.graded.key}{member}.html", page := feedback.page()
            )
            if gradebook.why_left_out(result):
                continue
            if not name or len(versions[name]) > 1:
                missing.append(
                    ("their group's results differ" if name else "no upload of their own", result)
                )
            elif name not in archive.NameToInfo:
                archive.writestr(name, page if "/" in name else _for_canvas(name, feedback))
        has_files = bool(archive.namelist())
    if has_files:
        write_whole(folder.path / "upload" / "feedback.zip", content.getvalue())
    is_expected = has_files or gradebook.column
    return (
        _listed("Not in upload/feedback.zip, so send their page from feedback/", missing)
        if is_expected
        else []
    )


def _name_in_zip(sender: Sender | None) -> str:
    if sender and sender.platform == MOODLE:  # before 4.1, Moodle needs the last underscore
        return f"{sender.name}_{sender.id}_assignsubmission_file_/feedback.html"
    return sender.download if sender else ""


def _for_canvas(name: str, feedback: Feedback) -> bytes:
    """Canvas gives it back under the name of the student's own file, so it must be of that type."""
    if PurePosixPath(name).suffix.lower() != ".zip":
        return feedback.notebook().encode()
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("feedback.html", feedback.page())
    return content.getvalue()
