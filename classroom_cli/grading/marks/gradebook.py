"""nbgrader's database, which holds every score, mark and comment, and which formgrader edits.

nbgrader makes the tables. The rows are written in plain SQL, because its own objects add up the
whole class's grades each time that one is loaded.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import nbformat
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbgrader import api, dbutil
from nbgrader.preprocessors import SaveCells
from nbgrader.utils import is_solution
from sqlalchemy import URL, create_engine

from classroom_cli.grading.master.master_notebook import Master, is_scored
from classroom_cli.grading.records import Part

ROWS_OF_EVERYONE = """
    FROM {table} AS own
    JOIN base_cell ON base_cell.id = own.cell_id
    JOIN submitted_notebook ON submitted_notebook.id = own.notebook_id
    JOIN submitted_assignment ON submitted_assignment.id = submitted_notebook.assignment_id"""


@dataclass(slots=True)
class Mark:
    """One cell of one submission. A test takes no comment, and an answer's code no score."""

    grade_id: str = ""
    comment_id: str = ""
    automatic: float | None = None
    manual: float | None = None
    extra: float | None = None
    comment: str = ""

    @property
    def score(self) -> float | None:
        """None until it is marked. The marker has the last word."""
        points = self.automatic if self.manual is None else self.manual
        return None if points is None else points + (self.extra or 0)


class Gradebook:
    def __init__(self, path: Path) -> None:
        self.url = URL.create("sqlite", database=str(path.resolve()))  # whatever signs it has
        # nbgrader would make the tables by running `alembic`, which need not be on the PATH.
        engine = create_engine(self.url)
        with engine.begin() as connection:
            migrations = MigrationContext.configure(connection)
            if not migrations.get_current_revision():
                api.Base.metadata.create_all(connection)
                migrations.stamp(ScriptDirectory(dbutil.ALEMBIC_DIR), "head")
        engine.dispose()
        self.db = sqlite3.connect(path, timeout=60)

    def close(self) -> None:
        self.db.close()

    def save_master(self, master: Master) -> None:
        """Raises RuntimeError if there are submissions, and the questions are not the same."""
        with api.Gradebook(self.url) as book:
            book.update_or_create_assignment(master.name)
        cells = [cell for cell in master.cells if is_scored(cell) or is_solution(cell)]
        names = {"notebook": master.name, "assignment": master.name, "db_url": self.url}
        SaveCells().preprocess(nbformat.v4.new_notebook(cells=cells), {"nbgrader": names})

    def save_scores(self, homework: str, key: str, parts: Mapping[str, Part]) -> None:
        """Automatic scores only. What a marker typed is never touched."""
        with self.db:
            notebook, assignment = self.db.execute(
                "SELECT id, assignment_id FROM notebook WHERE name = ?", [homework]
            ).fetchone()
            self.db.execute("INSERT OR IGNORE INTO student (id) VALUES (?)", [key])
            work = self._row("submitted_assignment", assignment_id=assignment, student_id=key)
            own = self._row("submitted_notebook", notebook_id=notebook, assignment_id=work)
            cells = "SELECT id, name, type FROM base_cell WHERE notebook_id = ?"
            for cell, name, kind in self.db.execute(cells, [notebook]).fetchall():
                if kind != "GradeCell":
                    self._row("comment", cell_id=cell, notebook_id=own)
                if kind != "SolutionCell":
                    self.db.execute(
                        """INSERT INTO grade
                            (id, cell_id, notebook_id, auto_score, needs_manual_grade)
                        VALUES (:id, :cell, :own, :score, :score IS NULL)
                        ON CONFLICT (cell_id, notebook_id) DO UPDATE SET auto_score = :score,
                            needs_manual_grade = :score IS NULL AND manual_score IS NULL""",
                        {"id": uuid4().hex, "cell": cell, "own": own, "score": parts[name].score},
                    )

    def _row(self, table: str, **values: str) -> str:
        """The id of the row with these values, which is added if it is not there."""
        columns, where = ", ".join(values), " AND ".join(f"{name} = :{name}" for name in values)
        if found := self.db.execute(f"SELECT id FROM {table} WHERE {where}", values).fetchone():
            return found[0]
        row = [uuid4().hex, *values.values()]
        self.db.execute(f"INSERT INTO {table} (id, {columns}) VALUES (?, ?, ?)", row)
        if table == "submitted_notebook":
            self.db.execute("UPDATE submitted_notebook SET flagged = 0 WHERE id = ?", row[:1])
        return row[0]

    def marks(self) -> dict[str, dict[str, Mark]]:
        """By the record's key and the cell's name."""
        marks: dict[str, dict[str, Mark]] = defaultdict(lambda: defaultdict(Mark))
        grades = "SELECT student_id, name, own.id, auto_score, manual_score, extra_credit"
        for key, name, row, *scores in self.db.execute(
            grades + ROWS_OF_EVERYONE.format(table="grade")
        ):
            marks[key][name] = Mark(row, "", *scores)
        comments = "SELECT student_id, name, own.id, manual_comment"
        for key, name, row, text in self.db.execute(
            comments + ROWS_OF_EVERYONE.format(table="comment")
        ):
            marks[key][name].comment_id, marks[key][name].comment = row, text or ""
        return marks

    def save_marks(self, marks: list[Mark]) -> None:
        with self.db:
            for mark in marks:
                self.db.execute(
                    """UPDATE grade SET manual_score = ?, extra_credit = ?, needs_manual_grade = ?
                    WHERE id = ?""",
                    [mark.manual, mark.extra, mark.score is None, mark.grade_id],
                )
                self.db.execute(
                    "UPDATE comment SET manual_comment = ? WHERE id = ?",
                    [mark.comment or None, mark.comment_id],
                )
