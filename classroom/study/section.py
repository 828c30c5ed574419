"""One part of a report: a table and some sentences, as text and as HTML."""

from dataclasses import dataclass, field
from html import escape

from classroom.display import tables


@dataclass(frozen=True, repr=False)
class Section:
    sentences: list[str]
    caption: str = ""
    columns: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)

    def __repr__(self) -> str:
        table = [self.caption, *map(" | ".join, [self.columns, *self.rows])] if self.rows else []
        return "\n".join([*table, *self.sentences])

    def _repr_html_(self) -> str:
        table = tables.record_table(self.caption, self.columns, self.rows) if self.rows else ""
        prose = "".join(f"<p>{escape(sentence)}</p>" for sentence in self.sentences)
        return f'<div class="{tables.NO_MATHS}">{table}{prose}</div>'
