"""Turn a text file or a workbook into text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from bs4.dammit import UnicodeDammit

from .header import HEADER_ROWS

MAX_BYTES = 200_000_000
MAX_CELLS = 20_000_000  # in a sheet, counting the empty ones before each row's last value
SAVE_AGAIN = "Save it as CSV (UTF-8) or .xlsx."


class _TooManyCells(ValueError):
    pass


def read_sheets(path: Path) -> dict[str, str]:
    """Each sheet as text with \\n between its rows. A text file has one sheet."""
    if not path.is_file():
        raise ValueError(f"There is no file at {path.absolute()}. Check its name and folder.")
    _check_size(path.stat().st_size, path.name)
    content = path.read_bytes()
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content, path)
    # These are tried in order after any byte-order mark. Guessing would garble small files.
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise ValueError(f"{path.name} is not text in UTF-8, UTF-16 or Windows-1252. {SAVE_AGAIN}")
    return {"": io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)}


def _check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{name} is over the limit of {MAX_BYTES // 10**6} MB: it has {size:,} bytes. "
            "Save a copy with only the columns that you need, or with fewer rows."
        )


def _workbook(content: bytes, path: Path) -> dict[str, str]:
    import openpyxl  # here, so that text files do not wait for it

    damaged = ValueError(f"{path.name} is not an .xlsx workbook, or is damaged. {SAVE_AGAIN}")
    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
    except zipfile.BadZipFile:
        raise damaged from None
    _check_size(sum(part.file_size for part in parts), f"Once unpacked, {path.name}")
    texts = {}
    try:
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        with closing(book):
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # or one far cell would make every row as long as its own
                texts[sheet.title] = _as_csv(sheet.values, f"{path.name}, sheet {sheet.title!r}")
    except _TooManyCells:
        raise
    except Exception as error:  # openpyxl passes on whatever its XML and zip readers raise
        raise damaged from error
    return texts


def _as_csv(rows: Iterable[Sequence[object]], source: str) -> str:
    table: list[list[str]] = []
    cells = 0
    for number, row in enumerate(rows, start=1):
        table.append([_cell_text(value) for value in row])
        cells += len(row) or 1
        if cells > MAX_CELLS:
            raise _TooManyCells(
                f"{source} is over the limit of {MAX_CELLS:,} cells by row {number:,}. "
                "Copy only the columns that you need to a new workbook."
            )
    # A value under no heading is harmless in a sheet, so the header gets room for every column.
    width = max(map(len, table), default=0)
    for top_row in table[:HEADER_ROWS]:
        top_row += [""] * (width - len(top_row))
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(row if any(row) else () for row in table)
    return text.getvalue()


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # Without line breaks inside cells, a line's number is its row's.
    return re.sub(r"[\r\n]+", " ", value) if isinstance(value, str) else str(value)
