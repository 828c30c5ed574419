"""HTML tables for results shown as a cell's last line."""

from collections.abc import Sequence
from html import escape

from . import theme

# Jupyter would typeset a class named "$5 to $10" as maths.
NO_MATHS = "tex2jax_ignore mathjax_ignore"


def cell(text: object, colour: str | None = None) -> str:
    tint = f' style="background-color:{colour}44"' if colour else ""
    return f"<td{tint}>{escape(str(text))}</td>"


def matrix_table(labels: Sequence[object], cells: Sequence[Sequence[str]]) -> str:
    """A square of cells with the actual class down the side and the predicted one on top."""
    names = [escape(str(label)) for label in labels]
    head = "".join(f'<th scope="col">Predicted<br>{name}</th>' for name in names)
    body = "".join(
        f'<tr><th scope="row">Actual {name}</th>{"".join(row)}</tr>'
        for name, row in zip(names, cells, strict=True)
    )
    return _table(f"<td></td>{head}", body)


def outcomes_table(*counts: int) -> str:
    """TP, FN, FP and TN, each in its own colour."""
    tp, fn, fp, tn = (
        cell(f"{name} {count}", colour)
        for (name, colour), count in zip(theme.OUTCOME_COLOURS.items(), counts, strict=True)
    )
    return matrix_table(["positive", "negative"], [[tp, fn], [fp, tn]])


def counts_table(labels: Sequence[object], counts: Sequence[Sequence[int]]) -> str:
    """A confusion matrix, with right answers in one colour and mistakes in another."""
    cells = [
        [cell(n, theme.RIGHT if i == j else theme.WRONG if n else None) for j, n in enumerate(row)]
        for i, row in enumerate(counts)
    ]
    return matrix_table(labels, cells)


def record_table(caption: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    head = "".join(f'<th scope="col">{escape(column)}</th>' for column in columns)
    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows)
    return _table(head, body, f"<caption>{escape(caption)}</caption>")


def _table(head: str, body: str, caption: str = "") -> str:
    return (
        f'<table class="{NO_MATHS}" style="font-size:1em">{caption}'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )
