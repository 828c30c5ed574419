"""Write essays.xlsx: a sheet for each essay, for markers to fill in."""

import io
import math
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation

from classroom_cli.grading.grading_folder import GradingFolder
from classroom_cli.grading.master.master_notebook import Item, Question, slug
from classroom_cli.grading.records import Record

from .totals import Result

WIDTHS = {
    "answer": 80, "mark": 8, "comment": 40, "marked so far": 14, "their numbers": 80,
    "student": 14, "code": 50,
}  # fmt: skip
MAX_CHARACTERS = 32_000  # Excel's limit is a little higher
MAX_HEIGHT = 409
TO_FILL_IN = PatternFill("solid", fgColor="FFF8DC")
WRAPPED = Alignment(wrap_text=True, vertical="top", horizontal="left")
RULED = Border(top=Side("thin", color="999999"))


def answer_code(record: Record, essay: str) -> str:
    """Says whose answer to which essay a row is, even once the sheet is sorted or saved as CSV."""
    return f"{record.key}/{record.parts[essay].answer}/{essay}"


def essays_workbook(folder: GradingFolder, results: list[Result]) -> bytes | None:
    essays = [(q, item) for q in folder.master.questions for item in q.items if not item.automatic]
    if not essays:
        return None
    book = Workbook(write_only=True)
    sheets = {item.name: _Sheet(book, question, item) for question, item in essays}
    for result in results:
        if not (record := result.graded):
            continue
        work = folder.work(record)
        numbers = "\n".join(text.strip() for text in work.numbers)[:3000]
        for name, sheet in sheets.items():
            if record.parts[name].score is None:  # a blank essay already has its 0
                answer = work.answers.get(name, "This is a task. See the work in formgrader.")
                so_far, code = result.marks[name].manual, answer_code(record, name)
                sheet.add_answer([answer, None, None, so_far, numbers, result.student.id, code])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


class _Sheet:
    def __init__(self, book: Workbook, question: Question, item: Item) -> None:
        self.sheet, self.rows = book.create_sheet(slug(item.name)[:28] or "essay"), 0
        for letter, width in zip("ABCDEFG", WIDTHS.values(), strict=True):
            self.sheet.column_dimensions[letter].width = width
        self._add([self._cell(f"{question.heading}: {item.name}, out of {item.points:g}", True)])
        self._add([self._cell(question.text)])
        self._add([self._cell(f"Model answer and rubric:\n{question.rubric}")])
        self._add([self._cell(title, bold=True) for title in WIDTHS])
        allowed = DataValidation("decimal", "0", f"{item.points:g}", showErrorMessage=True)
        allowed.allow_blank, allowed.error = True, f"Give a mark from 0 to {item.points:g}."
        allowed.add("B5:B100000")
        self.sheet.data_validations.append(allowed)

    def add_answer(self, values: list[str | float | None]) -> None:
        cells = [self._cell(value) for value in values]
        for cell in cells:
            cell.border = RULED
        cells[1].fill = cells[2].fill = TO_FILL_IN
        self._add(cells)

    def _cell(self, value: str | float | None, bold: bool = False) -> Any:
        cell = WriteOnlyCell(self.sheet)
        cell.alignment = WRAPPED
        if bold:
            cell.font = Font(name="Calibri", size=11, bold=True)
        if not isinstance(value, str):
            cell.value = value
            return cell
        if len(value) > MAX_CHARACTERS:
            value = f"{value[:MAX_CHARACTERS]}\n[The rest is in formgrader.]"
        cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value).translate({0xFFFE: " ", 0xFFFF: " "})
        cell.data_type, cell.quotePrefix = "s", True  # never a formula, even once it is edited
        return cell

    def _add(self, cells: list[Any]) -> None:
        """The row is as high as its first cell needs."""
        lines = str(cells[0].value).split("\n")
        wrapped = sum(math.ceil(len(line) / WIDTHS["answer"]) or 1 for line in lines)
        self.rows += 1
        least = 5 if len(cells) > 1 and self.rows > 4 else 1  # room for the numbers
        self.sheet.row_dimensions[self.rows].height = min(15 * max(wrapped, least) + 6, MAX_HEIGHT)
        self.sheet.append(cells)
