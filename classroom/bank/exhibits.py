"""What a question shows beside its words: a table, or ROC curves on a grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

Point = tuple[int, int]  # false positive rate and sensitivity, in tenths, so on the grid


@dataclass(frozen=True)
class Table:
    """The first cell of each row is its heading."""

    head: Sequence[object]
    rows: Sequence[Sequence[object]]

    def html(self) -> str:
        def cell(tag: str, value: object, scope: str = "") -> str:
            attribute = f' scope="{scope}"' if scope else ""
            return f"<{tag}{attribute}>{escape(str(value))}</{tag}>"

        head = "".join(cell("th", name, "col") if name else "<td></td>" for name in self.head)
        body = "".join(
            f"<tr>{cell('th', name, 'row')}{''.join(cell('td', value) for value in values)}</tr>"
            for name, *values in self.rows
        )
        # Course platforms drop style sheets, but keep these attributes.
        return (
            '<table border="1" cellpadding="6" style="border-collapse:collapse;text-align:center">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        )


@dataclass(frozen=True)
class Chart:
    """One curve or two, by name, and perhaps a point marked P. It needs no colour."""

    curves: dict[str, list[Point]]
    marked: Point | None = None

    def __hash__(self) -> int:
        return hash(self.description)

    @property
    def description(self) -> str:
        def listed(*points: Point) -> str:
            return ", ".join(f"({x / 10:g}, {y / 10:g})" for x, y in points)

        lines = [f"{name} joins {listed(*points)}." for name, points in self.curves.items()]
        if self.marked:
            lines.append(f"P is at {listed(self.marked)}.")
        return f"False positive rate across, sensitivity up. {' '.join(lines)}"

    def svg(self) -> str:
        parts = [_grid()]
        for i, (name, points) in enumerate(self.curves.items()):
            dashes = ' stroke-dasharray="7 4"' if i else ""
            pen = f'fill="none" stroke="currentColor" stroke-width="2.5"{dashes}'
            path = " ".join(f"{_x(x)},{_y(y)}" for x, y in points)
            parts.append(f'<polyline points="{path}" {pen}/>')
            parts += [f'<circle cx="{_x(x)}" cy="{_y(y)}" r="3.5"/>' for x, y in points]
            if len(self.curves) > 1:
                height = _y(1.5 - i)
                parts.append(f'<path d="M{_x(5.3)} {height}h34" {pen}/>')
                parts.append(_text(name, _x(8.4), height + 5))
        if self.marked:
            x, y = _x(self.marked[0]), _y(self.marked[1])
            parts.append(f'<circle cx="{x}" cy="{y}" r="6.5"/>')
            parts.append(_text("P", x + 13, y + 18, ' font-weight="bold" font-size="17"'))
        return (
            '<svg viewBox="0 0 310 300" width="310" role="img" fill="currentColor" font-size="14" '
            f'text-anchor="middle" aria-label="{escape(self.description)}">{"".join(parts)}</svg>'
        )


def _x(tenths: float) -> int:
    return round(54 + 24 * tenths)


def _y(tenths: float) -> int:
    return round(252 - 24 * tenths)


def _text(text: str, x: int, y: int, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}"{attributes}>{escape(text)}</text>'


def _grid() -> str:
    lines = "".join(f"M{_x(i)} {_y(0)}V{_y(10)}M{_x(0)} {_y(i)}H{_x(10)}" for i in range(11))
    ticks = "".join(
        _text(f"{i / 10:g}", _x(i), _y(0) + 20) + _text(f"{i / 10:g}", _x(0) - 18, _y(i) + 5)
        for i in range(0, 11, 2)
    )
    return (
        f'<path d="{lines}" stroke="currentColor" opacity="0.28"/>{ticks}'
        + _text("False positive rate", _x(5), 293)
        + _text("Sensitivity", -_y(5), 14, ' transform="rotate(-90)"')
    )
