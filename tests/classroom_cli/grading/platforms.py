"""Canvas and Moodle in miniature: what they hand over, and the rules by which they take it back.

The rules follow Canvas's gradebook_importer.rb and abstract_assignment.rb, and Moodle's
importgradeslib.php and importziplib.php.
"""

import csv
import io
import re
import zipfile

import nbformat
from bs4 import BeautifulSoup

# Each student's name, the id that they type, and their number on the platform.
CLASS = {
    "ada": ("Ada", "Lovelace", "s001", 501),
    "bo": ("Bo", "Ödman", "s002", 502),
    "cy": ("Cy", "O'Neil", "s003", 503),
    "di": ("Di", "Wu", "s004", 504),
    "ed": ("Ed", "Absent", "s005", 505),
    "flo": ("Flo", "Broken", "s006", 506),
}


def _csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _rows(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8"), newline="")))


class Canvas:
    def __init__(self):
        self.attachments = {}  # the user and the download's name, by number

    def file(self, who, late=False, original="quiz.ipynb"):
        first, last, _, user = CLASS[who]
        number, name = 9000 + len(self.attachments), re.sub(r"\W", "", f"{last}{first}".lower())
        download = f"{name}{'_LATE' if late else ''}_{user}_{number}_{original}"
        self.attachments[number] = user, download
        return download

    def extras(self):
        return {"absented_505_text.html": "<p>Sorry</p>"}

    def roster(self, late=()):
        ids = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        rows = [
            [*ids, "Essay (9000)", "Quiz (9001)", "Current Score"],
            ["", "", "", "", "", "Manual Posting", "Manual Posting", ""],
            ["    Points Possible", "", "", "", "", "10.00", "7.00", "(read only)"],
        ]
        for who, (first, last, typed, user) in CLASS.items():
            rows.append([f"{last}, {first}", user, typed, who, "S1", "9", "", "90"])
        rows.append(["Student, Test", 599, "", "a8f3c2", "S1", "", "", ""])
        return _csv(rows, ";")

    def take_grades(self, path):
        header, possible, *rows = _rows(path)
        assert header == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (9001)"]
        assert possible[0] == "Points Possible"
        grades = {_who(int(row[1])): float(row[5]) for row in rows}  # a blank would erase a grade
        assert len(grades) == len(rows)
        return grades

    def take_feedback(self, path):
        texts = {}
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                user, attachment = [int(part) for part in name.split("_") if part.isdigit()][:2]
                assert self.attachments[attachment] == (user, name)
                assert attachment == max(
                    n for n, (u, d) in self.attachments.items() if u == user and d.endswith("ipynb")
                )
                notebook = nbformat.reads(archive.read(name).decode(), as_version=4)
                nbformat.validate(notebook)
                assert {cell.cell_type for cell in notebook.cells} == {"markdown"}
                html = "\n".join(cell.source for cell in notebook.cells)
                texts[_who(user)] = BeautifulSoup(html, "html.parser").text
        return texts


class Moodle:
    HEADER = [
        "Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade",
        "Grade can be changed", "Last modified (submission)", "Last modified (grade)",
    ]  # fmt: skip

    def file(self, who, late=False, original="quiz.ipynb"):
        first, last, _, number = CLASS[who]
        return f"{first} {last}_{number}_assignsubmission_file/{original}"

    def extras(self):
        return {"Ed Absent_505_assignsubmission_onlinetext/onlinetext.html": "<p>Sorry</p>"}

    def roster(self, late=()):
        rows = [self.HEADER]
        for who, (first, last, typed, number) in CLASS.items():
            status = "Submitted for grading" + (" - 1 day 2 hours late" if who in late else "")
            about = [f"Participant {number}", f"{first} {last}", f"{typed}@example.edu", status]
            rows.append([*about, "", "7.00", "Yes", "Monday, 5 October 2026, 9:00 AM", "-"])
        return _csv(rows)

    def take_grades(self, path):
        header, *rows = _rows(path)
        assert header == ["Identifier", "Grade", "Last modified (grade)"] and all(
            row[-1] == "-" for row in rows
        )
        grades = {_who(int(row[0].removeprefix("Participant "))): float(row[1]) for row in rows}
        assert len(grades) == len(rows)
        return grades

    def take_feedback(self, path):
        texts = {}
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                match = re.fullmatch(r"[^_]+_(\d+)_assignsubmission_file_/feedback\.html", name)
                texts[_who(int(match[1]))] = BeautifulSoup(archive.read(name), "html.parser").text
        return texts


def _who(number):
    return next(who for who, about in CLASS.items() if about[3] == number)
