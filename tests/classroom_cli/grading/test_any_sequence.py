"""However a grading folder got to its files, its upload is that of a fresh folder with them."""

import random
import shutil

import openpyxl
import pytest

from .platforms import CLASS, Canvas
from .students import adjust, by_id, fill_in, grade, release, set_points, work, write_files

WHO = ["ada", "bo", "cy"]
IDS = [CLASS[who][2] for who in WHO]


class Course:
    """Each public method is something that an instructor or a student does."""

    def __init__(self, master, dice):
        self.master, self.dice, self.site, self.home = master, dice, Canvas(), master.parent
        self.out, self.adjustments, self.sheets, self.points = self.home / "out", {}, set(), 7
        self.latest = {}
        for who in WHO:
            self.resubmit(who)

    def _grade(self, download, out, sheets=()):
        roster = self.site.roster().replace(b"7.00", b"%d" % self.points)
        roster = write_files(self.home, {"class.csv": roster}) / "class.csv"
        grade(self.master, download, out, roster, True, marks=sheets)
        has_feedback = (out / "upload/feedback.zip").exists()
        feedback = self.site.take_feedback(out / "upload/feedback.zip") if has_feedback else {}
        return self.site.take_grades(out / "upload/gradebook.csv"), feedback

    def run(self):
        download = write_files(self.home / "download.zip", dict(self.latest.values()))
        return self._grade(download, self.out, sorted(self.sheets))

    def resubmit(self, who=None):
        who = who or self.dice.choice(WHO)
        code = self.dice.choice([{}, {"b": "double = abs"}])
        content = work(self.master, CLASS[who][2], self.dice.choice(["One.", "Two."]), **code)
        self.latest[who] = self.site.file(who), content
        write_files(self.home / "all", dict([self.latest[who]]))

    def _marks(self):
        given = [0, 1, (0.5, "Thin."), (1, "Good."), None]
        return {one: self.dice.choice(given) for one in self.dice.sample(IDS, 2)}

    def mark(self):
        if openpyxl.load_workbook(self.out / "essays.xlsx").active.max_row > 4:
            name = self.dice.choice(["sam.xlsx", "kim.xlsx", "out/essays.xlsx"])
            self.sheets.add(fill_in(self.out, self.home / name, self._marks()))

    def correct(self):
        for sheet in sorted([*self.sheets, *self.out.glob("marks/*")]):
            if self.dice.random() < 0.5:
                fill_in(sheet.parent, sheet, self._marks(), sheet.name)

    def adjust(self):
        line = self.dice.choice(IDS), self.dice.choice(["", "essay", "double"])
        self.adjustments[line] = self.dice.choice([0, 1] if line[1] else [-1, 2])
        if self.dice.random() < 0.3:
            del self.adjustments[self.dice.choice([*self.adjustments])]
        adjust(self.out, *(f"{one},{part},{n},Why" for (one, part), n in self.adjustments.items()))

    def release(self):
        release(self.out, *(r["key"] for r in by_id(self.out).values() if r["status"] == "check"))

    def change_points(self):
        set_points(self.master, "essay", self.dice.choice([0, 1, 4]))
        self.points = self.dice.choice([7, 100])

    def afresh(self):
        shutil.rmtree(fresh := self.home / "fresh", ignore_errors=True)
        files = [self.out / name for name in ("essays.xlsx", "adjustments.csv", "choices.csv")]
        files += self.out.glob("marks/*")
        write_files(fresh, {str(file.relative_to(self.out)): file.read_bytes() for file in files})
        return self._grade(self.home / "all", fresh)


@pytest.mark.parametrize("seed", range(4))
def test_the_upload_follows_from_the_final_files(master, quick, seed):
    course, compared = Course(master, dice := random.Random(seed)), 0
    deeds = ["mark"] * 3 + ["correct", "resubmit", "adjust"] * 2 + ["release", "change_points"]
    course.run()
    for _ in range(3):
        for deed in dice.choices(deeds, k=5):
            getattr(course, deed)()
            if deed == "resubmit" or dice.random() < 0.5:  # or Canvas would drop the earlier file
                course.run()
        totals, feedback = course.run()
        assert (totals, feedback) == course.afresh()
        raised = {
            one for (one, part), points in course.adjustments.items() if points > 0 and not part
        }
        assert all(n <= course.points or CLASS[who][2] in raised for who, n in totals.items())
        compared += len(totals)
    assert compared
