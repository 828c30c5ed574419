"""Take the columns that were asked for, as text, from a file or from a pandas table."""

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import pandas as pd

from .header import ColumnsNotFound, find_header, place_of, what_was_found
from .rows import cells_of_any_length, checked_rows
from .sheets import read_sheets


def read_columns(
    path: str | PathLike[str], names: Sequence[str], score: str | None = None
) -> pd.DataFrame:
    """The named columns as stripped text, without empty rows, indexed by line number.

    The header and the separator are the first that yield every name, whatever its case or spacing.
    Naming a column of scores helps to tell a stray quotation mark from a note of several lines.
    """
    path = Path(path).expanduser()
    sheets = {sheet: text for sheet, text in read_sheets(path).items() if text.strip()}
    if not sheets:
        raise ValueError(f"{path.name} is empty: it has no columns and no rows.")
    headers = {sheet: find_header(text, names) for sheet, text in sheets.items()}
    found = [(sheet, header) for sheet, header in headers.items() if header]
    if not found:
        raise ColumnsNotFound(what_was_found(path.name, [*sheets.values()], names))
    sheet, (separator, header, header_line) = found[0]
    if len(found) > 1:
        message = f"{len(found)} sheets of {path.name} have these columns. Only {sheet!r} was read."
        warnings.warn(message, stacklevel=4)

    places = [place_of(name, header, path.name) for name in names]
    score_place = None if score is None else places[names.index(score)]
    body = "".join(sheets[sheet].split("\n", header_line)[header_line:])
    lines, values = [], []
    try:
        with cells_of_any_length():
            for line, row in checked_rows(
                body, separator, len(header), header_line + 1, score_place
            ):
                lines.append(line)
                values += [row[place] if place < len(row) else "" for place in places]
    except ValueError as error:
        raise ValueError(f"{path.name}, {error}") from None
    if "\n" in "".join(values):
        row_number, column = divmod(["\n" in value for value in values].index(True), len(names))
        raise ValueError(
            f"{path.name}, line {lines[row_number]}: a quotation mark in column {names[column]!r} "
            "is not closed on that line. Close it or remove it."
        )
    columns = {name: [*map(str.strip, values[i :: len(names)])] for i, name in enumerate(names)}
    table = pd.DataFrame(columns, index=pd.Index(lines, name="line"), dtype=object)
    table.attrs["separator"] = separator
    return table


def columns_as_text(table: pd.DataFrame, names: Sequence[str], source: str) -> pd.DataFrame:
    """The same for a pandas table, whose rows are counted from 0."""
    header = [str(column) for column in table.columns]
    chosen = table.iloc[:, [place_of(name, header, source) for name in names]]
    text = chosen.astype(str).astype(object).mask(chosen.isna(), "")
    text = text.map(lambda cell: " ".join(cell.split())).set_axis(list(names), axis="columns")
    text.index = pd.RangeIndex(len(text), name="row")
    return text[table.notna().any(axis="columns").to_numpy()]
