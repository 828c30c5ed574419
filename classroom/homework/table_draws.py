"""Each student's own rows of an instructor's table."""

from collections.abc import Hashable
from numbers import Integral
from typing import TYPE_CHECKING

from classroom.inputs import listing

from .random_numbers import Dice

if TYPE_CHECKING:
    import pandas as pd


def draw_rows(
    id: str | int, question: str, table: "pd.DataFrame", size: int, by: Hashable | None = None
) -> "pd.DataFrame":
    """So many different rows of a table, in the table's order, numbered from 0.

    With by=, every class in that column appears: each gets one row, and then its share of the rest.
    The draw goes by the rows' positions, so leave the table as it is once the homework is out.
    """
    dice = Dice(id, question)
    if not hasattr(table, "columns"):
        raise ValueError("Pass a pandas table, such as pd.read_csv gives.")
    if not isinstance(size, Integral) or not 1 <= size <= len(table):
        raise ValueError(f"size must be a whole number from 1 to {len(table):,}, not {size!r}.")
    classes = [list(range(len(table)))] if by is None else _rows_by_class(table, by)
    if size < len(classes):
        raise ValueError(
            f"{by!r} has {len(classes):,} classes, so {size} rows cannot show them all."
        )
    sizes = _class_sizes([len(rows) for rows in classes], int(size))
    drawn = [row for rows, n in zip(classes, sizes, strict=True) for row in dice.sample(rows, n)]
    return table.iloc[sorted(drawn)].reset_index(drop=True)


def _rows_by_class(table: "pd.DataFrame", by: Hashable) -> list[list[int]]:
    """In the order in which the classes first appear, which no platform's sorting can change."""
    if by not in table.columns:
        raise ValueError(f"The table has no column {by!r}. It has {listing([*table.columns])}.")
    if table[by].isna().any():
        raise ValueError(f"{by!r} is missing in row {table[by].isna().argmax()}. Drop such rows.")
    classes: dict[Hashable, list[int]] = {}
    for position, label in enumerate(table[by].tolist()):
        classes.setdefault(label, []).append(position)
    return list(classes.values())


def _class_sizes(available: list[int], size: int) -> list[int]:
    """One row for each class. The rest go by share, and the largest remainders are rounded up."""
    spare, to_share = sum(available) - len(available), size - len(available)
    shares = [divmod((rows - 1) * to_share, spare or 1) for rows in available]
    left = to_share - sum(whole for whole, _ in shares)
    rounded_up = sorted(range(len(shares)), key=lambda i: -shares[i][1])[:left]
    return [1 + whole + (i in rounded_up) for i, (whole, _) in enumerate(shares)]
