"""The grading folder: an nbgrader course, plus a record of each file. See docs/grading.md.

Later releases must open it, so a change to the format needs a new number and a migration. Files are
written whole or not at all, and a record is written last, so a run may be killed at any point.
"""

import hashlib
import json
import shutil
from dataclasses import asdict
from pathlib import Path

import nbformat

from classroom_cli.files import write_whole
from classroom_cli.grading.intake.submissions import Cell, read_cells
from classroom_cli.grading.marks.gradebook import Gradebook
from classroom_cli.grading.master.master_notebook import Master, essence, name_of, read_master
from classroom_cli.grading.run.scoring import Scored

from .notebooks import notebook_json
from .records import GRADED, Record, Work

FORMAT = 2
CONFIG = "# nbgrader takes the folder that holds this file as its course.\n"
# nbgrader puts the folder's path into an address, where % and ? mean something else.
RELATIVE_GRADEBOOK = 'c = get_config()\nc.CourseDirectory.db_url = "sqlite:///gradebook.db"\n'


def master_for(folder: Path, path: Path) -> Master:
    """The master, under the name that this folder knows it by. Refuses any other folder."""
    master = read_master(path)
    if not (folder / "grading.json").exists():
        if folder.exists() and (folder.is_file() or any(folder.glob("[!.]*"))):
            raise ValueError(
                f"{folder} holds other files. Name a new or empty folder for the grades."
            )
        return master
    about = json.loads((folder / "grading.json").read_bytes())
    if about["format"] > FORMAT:
        raise ValueError(f"{folder} was made by a later release of this kit. Upgrade to open it.")
    if (name := about["homework"]) == master.name:
        return master
    renamed, stored = read_master(path, name), folder / "source" / name / f"{name}.ipynb"
    if stored.exists() and _is_same_homework(renamed, read_master(stored)):
        return renamed
    raise ValueError(
        f"{folder} holds the marks of {name}, and {path.name} has other questions. If it is a "
        f"corrected {name}, call it {name}.ipynb. Otherwise give it a folder of its own."
    )


def _is_same_homework(one: Master, other: Master) -> bool:
    """Whether they have the same questions, and most of them word for word."""
    ours, theirs = (
        {name_of(c): essence(c.source) for c in m.cells if name_of(c)} for m in (one, other)
    )
    return ours.keys() == theirs.keys() and len(ours.items() & theirs.items()) > len(ours) / 2


class GradingFolder:
    def __init__(self, path: Path, master: Master) -> None:
        self.path, self.master, self.name = path, master, master.name
        self.about: dict[str, object] = {"homework": self.name}
        if (path / "grading.json").exists():
            self.about = json.loads((path / "grading.json").read_bytes())
        self._remember(format=FORMAT)
        self.records: dict[str, Record] = {}
        self.saved: dict[str, int] = {}  # a hash of each record's text, to spare needless writes
        for file in path.glob("submitted/*/*/record.json"):
            text = file.read_text(encoding="utf-8")
            record = Record.from_json(json.loads(text))
            self.records[record.key], self.saved[record.key] = record, hash(text)
        self.gradebook = Gradebook(path / "gradebook.db")

    def close(self) -> None:
        self.gradebook.close()

    def _remember(self, **facts: object) -> None:
        self.about |= facts
        write_whole(self.path / "grading.json", json.dumps(self.about, indent=1))

    def save_master(self) -> None:
        if self.about.get("master") != self.master.digest:
            try:
                self.gradebook.save_master(self.master)
            except RuntimeError:
                raise ValueError(
                    f"Questions were added, removed or renamed since {self.path} was graded. Undo "
                    "that to keep its marks. To drop a question, give it 0 points."
                ) from None
            source = self.path / "source" / self.name / f"{self.name}.ipynb"
            write_whole(source, nbformat.writes(self.master.notebook))
            self._remember(master=self.master.digest)
        config = self.path / "nbgrader_config.py"
        if not config.exists() or config.read_bytes() == CONFIG.encode():
            has_signs = {"%", "?"} & set(str(self.path.resolve()))
            write_whole(config, CONFIG + RELATIVE_GRADEBOOK if has_signs else CONFIG)

    def notebook(self, step: str, record: Record) -> Path:
        return self.path / step / record.key / self.name / f"{self.name}.ipynb"

    def cells(self, record: Record) -> list[Cell]:
        return read_cells(self.notebook("submitted", record).read_bytes()) or []

    def work(self, record: Record) -> Work:
        file = self.notebook("submitted", record).with_name("work.json")
        return Work(**json.loads(file.read_bytes()))

    def save(self, record: Record) -> None:
        self.records[record.key], text = record, json.dumps(asdict(record), indent=1)
        if self.saved.get(record.key) != hash(text):
            write_whole(self.notebook("submitted", record).with_name("record.json"), text)
            self.saved[record.key] = hash(text)

    def save_scores(self, record: Record, scored: Scored, numbers_of: str) -> None:
        if scored.status == GRADED:
            self.gradebook.save_scores(self.name, record.key, scored.parts)
            view = notebook_json(scored.view, self.master.notebook.metadata)
            write_whole(self.notebook("autograded", record), view)
            work = self.notebook("submitted", record).with_name("work.json")
            write_whole(work, json.dumps(asdict(scored.work)))
            record.parts = scored.parts  # otherwise the old ones say which answers were marked
        record.status, record.notes = scored.status, scored.notes
        record.master, record.numbers_of = self.master.digest, numbers_of
        self.save(record)

    def show_in_formgrader(self, keys: set[str]) -> None:
        """Take every other file out of it. Their marks stay in the gradebook."""
        for key in self.records.keys() - keys:
            shutil.rmtree(self.path / "autograded" / key, ignore_errors=True)

    def remove_what_is_sent(self) -> None:
        """Before any score changes, so that a run that is stopped leaves nothing out of date."""
        pages = [f"feedback/{key}.html" for key in self.records]
        for name in "upload/gradebook.csv", "upload/feedback.zip", *pages:
            (self.path / name).unlink(missing_ok=True)

    def write_sheet(self, name: str, content: bytes) -> None:
        """A sheet that somebody has edited is kept under another name."""
        sheet, fact = self.path / name, "sheet" if name == "grades.csv" else name
        found = hashlib.sha256(sheet.read_bytes()).hexdigest() if sheet.exists() else None
        if found and found != self.about.get(fact):
            kept = shutil.copy(sheet, sheet.with_stem(f"{sheet.stem}-edited-{found[:6]}"))
            print(f"{name} had been edited. That version is kept as {kept}.")
        write_whole(sheet, content)
        self._remember(**{fact: hashlib.sha256(content).hexdigest()})
