"""Find the row that names the columns, and the separator that splits it."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from classroom.inputs import listing

from .rows import split_rows

HEADER_ROWS = 100  # how far down the header may be
SEPARATORS = ",;\t| "  # the space is last, since a title may have the columns' names as words


class ColumnsNotFound(ValueError):
    """The table can be read, but it does not have all the columns that were asked for."""


class Header(NamedTuple):
    separator: str
    cells: list[str]
    line: int


def _top_rows(text: str, separator: str) -> Iterator[tuple[list[str], int]]:
    with suppress(csv.Error):  # a cell of enormous length: this is not the separator
        yield from islice(split_rows(text, separator), HEADER_ROWS)


def _key(name: str) -> str:
    # NumPy's savetxt puts a # before the header.
    return re.sub(r"^#|[\s_]", "", unicodedata.normalize("NFKC", name)).casefold()


def find_header(text: str, names: Sequence[str]) -> Header | None:
    for separator in SEPARATORS:
        for cells, line in _top_rows(text, separator):
            if set(map(_key, names)) <= set(map(_key, set(cells))):
                return Header(separator, cells, line)
    return None


def place_of(name: str, header: list[str], source: str) -> int:
    alike = [i for i, cell in enumerate(header) if _key(cell) == _key(name)]
    places = [i for i in alike if header[i].strip() == name] or alike
    found = f"The columns found are {listing([cell for cell in header if cell], most=40)}."
    if not places:
        raise ColumnsNotFound(f"{source} has no column called {name!r}. {found}")
    if len(places) > 1:
        raise ValueError(
            f"{source} has {len(places)} columns called {name!r}. Rename all but one. {found}"
        )
    return places[0]


def what_was_found(source: str, texts: list[str], names: Sequence[str]) -> str:
    """Show the likeliest header: the row with most of the names, or else the first full row."""
    candidates = []
    for text in texts:
        for separator in SEPARATORS:
            rows = [cells for cells, _ in _top_rows(text, separator)]
            rows = [[cell.strip()[:60] for cell in cells if cell.strip()] for cells in rows]
            widths = [len(cells) for cells in rows if cells]
            usual = max(widths, key=widths.count, default=0)
            for depth, cells in enumerate(filter(None, rows)):
                missing = [name for name in names if _key(name) not in map(_key, cells)]
                full = len(cells) >= max(2, usual - 1)
                rank = not full, separator == " ", len(missing), depth, -len(cells)
                candidates.append((rank, cells, missing))
    _, cells, missing = min(candidates, key=lambda row: row[0], default=((), [], [*names]))
    found = f"The columns found are {listing(cells, most=40)}."
    if len(missing) == len(names) and any(re.fullmatch(r"-?[\d.,]+%?", cell) for cell in cells):
        return f"{source} seems to have no header. {found} Add a first row that names them."
    return f"{source} has no column called {' or '.join(map(repr, missing or names))}. {found}"
