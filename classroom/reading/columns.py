"""Turn a file, as people save one, into a table of text under the columns that were asked for."""

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import pandas as pd

from .header import find_header, place_of, what_was_found
from .rows import Body
from .sheets import read_sheets


class ColumnsNotFound(ValueError):
    """The file can be read, but no row has all the names."""


def read_columns(
    path: str | PathLike[str], names: Sequence[str], numbers: Sequence[str] = ()
) -> pd.DataFrame:
    """The named columns as stripped text, without empty rows, indexed by line number.

    The header and the separator are the first that yield every name, whatever its case or
    spacing. The separator is kept in .attrs["separator"]. For speed, the names that are also in
    numbers come as floats if all their values are plain, finite numbers.
    """
    path = Path(path).expanduser()
    sheets = {sheet: text for sheet, text in read_sheets(path).items() if text.strip()}
    if not sheets:
        raise ValueError(f"{path.name} is empty: it has no columns and no rows.")
    headers = {sheet: find_header(text, names) for sheet, text in sheets.items()}
    found = [(sheet, header) for sheet, header in headers.items() if header]
    if not found:
        raise ColumnsNotFound(what_was_found(path, [*sheets.values()], names))
    sheet, (separator, header, line) = found[0]
    if len(found) > 1:
        message = f"{len(found)} sheets of {path.name} have these columns. Only {sheet!r} was read."
        warnings.warn(message, stacklevel=3)

    places = {name: place_of(name, header, path) for name in names}
    body = "".join(sheets[sheet].split("\n", line)[line:])
    table = Body(body, separator, len(header), line + 1, path.name).read(places, numbers)
    table.attrs["separator"] = separator
    return table
