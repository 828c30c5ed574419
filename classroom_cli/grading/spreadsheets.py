"""Read rosters, choices and marks as people save them, and write CSV that stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # by column


@dataclass(frozen=True)
class Table:
    sheet: str
    columns: list[str]
    rows: list[Row]

    def column(self, name: str) -> str | None:
        """The column of this name, whatever its case and spacing."""
        return next((own for own in self.columns if plain_name(own) == plain_name(name)), None)

    def get(self, row: Row, name: str) -> str:
        return row.cells.get(self.column(name) or "", "")


def plain_name(name: str) -> str:
    return re.sub(r"[\s_]", "", name).casefold()


def read_tables(path: Path, *headers: Sequence[str]) -> list[Table]:
    """Each sheet that has one of these sets of columns. The empty set stands for the first row."""
    # Here, since they load pandas, which a run with no such file can do without.
    from classroom.reading.header import SEPARATORS, Header, find_header
    from classroom.reading.rows import split_rows
    from classroom.reading.sheets import read_sheets

    def rank(header: Header) -> tuple[int, int]:
        return SEPARATORS.index(header.separator), header.line

    tables = []
    for sheet, text in read_sheets(path).items():
        found = [header for names in headers if (header := find_header(text, names))]
        if not found:
            continue
        header = min(found, key=rank)
        columns, rows = [cell.strip() for cell in header.cells], []
        try:
            for cells, line in split_rows(text, header.separator):
                if line > header.line and "".join(cells).strip():
                    rows.append(Row(line, dict(zip(columns, map(str.strip, cells), strict=False))))
        except csv.Error:
            raise ValueError(f"{path.name} has a quotation mark that is never closed.") from None
        tables.append(Table(sheet, columns, rows))
    return tables


def as_number(text: str) -> float | None:
    """A plain number, with a point or a comma before its decimals."""
    is_number = re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)", text, re.ASCII)
    return float(text.replace(",", ".")) if is_number else None


def as_csv(rows: Iterable[Iterable[str | float | None]]) -> str:
    def cell(value: str | float | None) -> str:
        if isinstance(value, str):  # a spreadsheet would run some text as a formula
            return f"'{value}" if re.match(r"\s*[=+@-].", value, re.S) else value
        return "" if value is None else f"{value:g}"

    text = io.StringIO()
    csv.writer(text).writerows(map(cell, row) for row in rows)
    return text.getvalue()
