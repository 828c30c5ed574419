"""Grade a batch: take the files in, score those that are new, and write the results."""

import errno
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

from sqlalchemy.exc import OperationalError

from classroom_cli.files import write_whole
from classroom_cli.grading.intake.choices import read_choices
from classroom_cli.grading.intake.importing import take_in
from classroom_cli.grading.intake.owners import Credit
from classroom_cli.grading.intake.roster import Roster, read_roster
from classroom_cli.grading.intake.roster_lookup import Directory
from classroom_cli.grading.intake.senders import CANVAS, MOODLE
from classroom_cli.grading.intake.submissions import find_files
from classroom_cli.grading.marks.essays import essays_workbook
from classroom_cli.grading.marks.marker_sheets import bring_in, read_marks
from classroom_cli.grading.marks.resubmissions import carry_marks
from classroom_cli.grading.marks.totals import Result, gather, grades_csv
from classroom_cli.grading.reports.report import report_page
from classroom_cli.grading.reports.upload import grade_column, write_feedback, write_gradebook
from classroom_cli.grading.run.batch import score_what_is_new
from classroom_cli.grading.run.limits import USUAL_LIMITS, Limits
from classroom_cli.grading.run.protection import protected
from classroom_cli.shell import command_line, python_module

from .grading_folder import GradingFolder, master_for

LONGEST_PRINTED_LINE = 500


def grade(
    master: Path,
    submissions: Path,
    out: Path,
    roster: Path | None,
    feedback: bool,
    column: str | None = None,
    marks: Sequence[Path] = (),
    trust_students: bool = False,
    limits: Limits = USUAL_LIMITS,
) -> None:
    source, enrolled = master_for(out, master), read_roster(roster) if roster else None
    if column and not (enrolled and enrolled.platform):
        raise ValueError("--column needs a --roster that Canvas or Moodle exported.")
    if enrolled and enrolled.platform:
        column = grade_column(enrolled, source, column)
    entries = [entry for file in marks for entry in read_marks(file)]
    if not submissions.exists():
        raise ValueError(f"There is no folder or zip at {submissions}.")
    own_files = [out, master, *marks, *([roster] if roster else [])]
    files = find_files(submissions, skip=[*own_files, *source.files.values()])
    if not (first := next(files, None)):
        raise ValueError(f"There are no submissions in {submissions}.")

    private = [*own_files, submissions]
    with _advice_on_writing(out), protected(source, private, trust_students, limits) as protection:
        print(protection, flush=True)
        with closing(GradingFolder(out, source)) as folder:
            folder.save_master()
            everyone = Directory(enrolled, []) if enrolled else None
            take_in(folder, chain([first], files), str(submissions.resolve()), everyone)
            choices = read_choices(out / "choices.csv", folder.records.values())
            credit = Credit(folder.records, enrolled, choices)
            students = credit.students()
            folder.remove_what_is_sent()
            checked = score_what_is_new(folder, students, protection.settings)

            stored = folder.gradebook.marks()
            carry_marks(folder, students, stored)
            news = bring_in(entries, folder, students, stored)
            news += [f"Ignored {r.files[0]}, which is not a student's." for r in credit.ignored]
            results = gather(folder, students, stored)
            folder.show_in_formgrader({result.graded.key for result in results if result.graded})
            news += _gradebook(folder, results, enrolled, column)
            written = _write(folder, results, feedback, str(protection), news)
    _print_summary(out, results, checked, news, written)


def _gradebook(
    folder: GradingFolder, results: list[Result], roster: Roster | None, column: str | None
) -> list[str]:
    if roster and roster.platform:
        return write_gradebook(folder, results, roster, column)
    platforms = {result.student.sender.platform for result in results if result.student.sender}
    exports = {CANVAS: "Canvas's gradebook export", MOODLE: "Moodle's grading worksheet"}
    return [
        f"For upload/gradebook.csv, give {export} as --roster."
        for platform, export in exports.items()
        if platform in platforms
    ]


def _write(
    folder: GradingFolder, results: list[Result], feedback: bool, protection: str, news: list[str]
) -> list[str]:
    written = ["report.html", "grades.csv"]
    write_whole(folder.path / "report.html", report_page(folder.master, results, protection, news))
    folder.write_sheet("grades.csv", grades_csv(folder.master, results))
    if essays := essays_workbook(folder, results):
        folder.write_sheet("essays.xlsx", essays)
        written.append("essays.xlsx")
    if feedback or (folder.path / "feedback").is_dir():  # once there are pages, they are kept true
        has_zip = write_feedback(folder, results)
        written += ["feedback/", "upload/feedback.zip"] if has_zip else ["feedback/"]
    return written


def _print_summary(
    out: Path, results: list[Result], checked: int, news: list[str], written: list[str]
) -> None:
    unchanged = sum(bool(result.student.counting) for result in results) - checked
    print(f"Checked {checked} new or changed; skipped {unchanged} unchanged.")
    counts = Counter(result.status for result in results).most_common()
    counts.append(("late", sum(result.student.is_late for result in results)))
    counts.append(("with notes to read", sum(bool(result.notes) for result in results)))
    for what, count in counts:
        if count:
            print(f"{count:5}  {what}")
    print(f"Wrote {', '.join(written)} in {out}.")
    for line in news:
        if len(line) > LONGEST_PRINTED_LINE and line.startswith("Left out"):
            line = f"{line[:LONGEST_PRINTED_LINE]}... The rest are in report.html."
        print("".join(sign if sign.isprintable() else " " for sign in line))  # it has users' text
    waiting = sum(bool(result.graded) and result.total is None for result in results)
    print(f"\nSubmissions with essays to mark: {waiting}.")
    if waiting:
        print("Fill in a copy of essays.xlsx, and run this command again with --marks COPY.")
    print("To mark in formgrader, or to overrule a score:\n")
    print(f"    {command_line('cd', out.resolve())}")
    print(f"    {python_module('jupyterlab')}")
    print("\nThere, choose Nbgrader > Formgrader, and then Manual Grading.")
    print("After marking, run this command again to bring the marks into grades.csv.")


@contextmanager
def _advice_on_writing(out: Path) -> Iterator[None]:
    again = "and run the same command again. Every mark so far is kept."
    try:
        yield
    except (sqlite3.OperationalError, OperationalError) as error:
        cause = getattr(error, "orig", error)
        raise ValueError(
            f"{out / 'gradebook.db'} cannot be written: {cause}. Make room on the disk, or close "
            f"the program that is using the file, {again}"
        ) from None
    except PermissionError as error:  # on Windows, Excel locks a file that it has open
        raise ValueError(
            f"{error.filename2 or error.filename} cannot be written. If it is open in Excel or "
            f"another program, close it, {again}"
        ) from None
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise ValueError(f"The disk is full. Make some room, {again}") from None
