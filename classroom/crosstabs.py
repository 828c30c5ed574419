"""Read a pandas table of counts, such as a crosstab, by the names of its rows and columns."""

import re
from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import inputs
from .inputs import Label

TOTAL = re.compile(r"all|sum|(grand )?totals?", re.IGNORECASE)
# What may stand before a class's name, as in "Actual Pug" and "Called Pug".
ROLE = re.compile(r"^(actual(ly)?|true|really|pred(icted)?|called|said)[ :_]+", re.IGNORECASE)


def arranged(table: Any, labels: list[Label] | None) -> tuple[Any, list[Label] | None]:
    """The counts in the order of these labels, and the table's own labels if it has any."""
    if not hasattr(table, "columns") or not hasattr(table, "index"):
        return table, None
    if all(hasattr(axis, "step") and axis.name is None for axis in (table.index, table.columns)):
        return table, None  # pandas numbered them itself
    if _says_predicted(table.index) and not _says_predicted(table.columns):
        table = table.T
    table = _without_total_row(_without_total_row(table).T).T
    own = {text: name for name in _names([*table.columns, *table.index]) for text in _texts([name])}
    rows, columns = _texts(_names(table.index)), _texts(_names(table.columns))
    if set(rows).isdisjoint(columns) and len(rows) == len(columns) == len(labels or []):
        columns = rows  # the rows and the columns have different names for the same classes
    if len(set(rows)) * len(set(columns)) != table.size:
        return table, None  # its names do not tell the cells apart

    order, wanted = list(dict.fromkeys(rows + columns)), _texts(_names(labels or []))
    if set(order) <= set(wanted):
        order = wanted
    else:
        inputs.check_same_coding([own[text] for text in rows], [own[text] for text in columns])
        if any(new in order and new != old for new, old in zip(wanted, order, strict=False)):
            raise ValueError(
                f"The table's classes are {inputs.listing(order)}, but labels= has "
                f"{inputs.listing(wanted)}. List the table's own classes, in the order you want."
            )
    # A class that was never predicted has no column in a crosstab, so its counts are 0.
    cells = dict(zip(product(rows, columns), np.array(table, dtype=object).flat, strict=True))
    counts = [[cells.get((actual, predicted), 0) for predicted in order] for actual in order]
    return counts, [own.get(text, text) for text in order]


def check_no_totals(counts: NDArray[np.int64]) -> None:
    """Totals that were taken for a class would make every rate wrong."""
    if len(counts) > 2 and counts.any() and _ends_in_totals(counts) and _ends_in_totals(counts.T):
        raise ValueError(
            "The last row and the last column are the totals of the others. Leave them out. "
            "If they really are a class, name every class in labels=."
        )


def _ends_in_totals(counts: NDArray[Any]) -> bool:
    return len(counts) > 1 and np.array_equal(counts[:-1].sum(axis=0), counts[-1])


def _without_total_row(table: Any) -> Any:
    is_named_so = len(table) and TOTAL.fullmatch(str(table.index[-1]).strip())
    return table.iloc[:-1] if is_named_so and _ends_in_totals(table.to_numpy()) else table


def _says_predicted(axis: Any) -> bool:
    starts = [re.match(r"(pred(icted)?|called)[ :_]", str(name), re.IGNORECASE) for name in axis]
    return "pred" in str(axis.name).lower() or all(starts)


def _names(axis: Iterable[Label]) -> list[Label]:
    return [ROLE.sub("", name) if isinstance(name, str) else inputs.plain(name) for name in axis]


def _texts(labels: Iterable[Label]) -> list[str]:
    """As text, in which True, 1 and "1" are the same."""
    return [str(int(label) if isinstance(label, bool) else label) for label in labels]
