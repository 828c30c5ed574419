"""Parse the rows under a header, and make sure that each value is in its right column."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from .numbers import is_fraction


def split_rows(text: str, separator: str) -> Iterator[tuple[list[str], int]]:
    """Each row's cells and the number of its last line, one row at a time."""
    lines: Iterable[str] = io.StringIO(text)
    if separator == " ":
        lines = (line.replace("\t", " ").strip().removeprefix("# ") for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for cells in reader:
        yield cells, reader.line_num


@contextmanager
def cells_of_any_length() -> Iterator[None]:
    usual = csv.field_size_limit(2**31 - 1)
    try:
        yield
    finally:
        csv.field_size_limit(usual)


def checked_rows(
    body: str, separator: str, width: int, first_line: int, score_place: int | None
) -> Iterator[tuple[int, list[str]]]:
    """The line and the cells of each row that is not empty, for a header of this width."""
    has_row_names = _has_row_names(body, separator, width)
    end = width + has_row_names
    if score_place is not None:
        score_place += has_row_names
    # With spaces or row names, there is no telling which of a row's values is missing.
    must_be_full = separator == " " or has_row_names
    lines, start = body.split("\n"), 0
    for cells, stop in split_rows(body, separator):
        line = first_line + start
        if stop - start > 1 and _has_stray_quote(lines[start:stop], separator, end, score_place):
            raise ValueError(
                f"line {line}: a quotation mark on this line is never closed, or is closed only "
                "in a later row, so rows would be lost. Remove it."
            )
        start = stop
        if _is_empty(cells):
            continue
        has_more = len(cells) > end and not _is_empty(cells[end:])
        if has_more or (must_be_full and _is_empty(cells[end - 1 :])):
            raise ValueError(
                f"line {line} has {'more' if has_more else 'fewer'} values than there are columns. "
                "Give every column a name and a value, and put quotation marks round any value "
                f"that has {separator!r} in it."
            )
        yield line, cells[1:] if has_row_names else cells


def _is_empty(cells: list[str]) -> bool:
    return not "".join(cells).strip()


def _has_row_names(body: str, separator: str, width: int) -> bool:
    """Whether every row starts with a name that has no header above it, as R writes them."""
    rows = (cells for cells, _ in split_rows(body, separator) if not _is_empty(cells))
    sample = list(islice(rows, 100))
    # A last column with no header also makes each row too long, but a fraction is no name.
    names = {row[0] for row in sample if not _is_empty(row[width:]) and not is_fraction(row[0])}
    # So do unquoted decimal commas, unless a decimal point or R's "1" rules them out.
    is_sure = separator != "," or re.search(r'\A\s*"\d+"|\d\.\d', body[:100_000])
    return len(names) == len(sample) > 0 and bool(is_sure)


def _has_stray_quote(lines: list[str], separator: str, width: int, score_place: int | None) -> bool:
    """Whether lines that quotation marks join are really several rows, and not one long note."""
    try:
        joined = "\n".join(line.strip() for line in lines)
        list(csv.reader([joined], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    rows = [line.split(None if separator == " " else separator) for line in lines if line.strip()]
    if score_place is None:
        return len(rows) > 1 and all(len(cells) == width for cells in rows)
    scores = [cells[score_place] for cells in rows if len(cells) > score_place]
    return sum(bool(re.fullmatch(r"[\s\d.,eE%+-]*\d[\s%]*", cell)) for cell in scores) > 1
