"""Read a column of numbers as people write them: 0.905, 0,905, 90.5%, 9,05e-01 or 1,234.5."""

import math
import re
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# The whole column is searched as one text, a cell to a line, which is far quicker than by cell.
# In these patterns M stands for a point or a comma, and O for the other of the two.
LEADING = r"[+-]?[1-9]\d{0,2}"
END = r" ?%?(?=\n)"
TWO_WAYS = rf"\n{LEADING}M\d{{3}}{END}"  # 1,234
THOUSANDS = rf"\n{LEADING}(?:(?:M\d{{3}})+O\d+|(?:M\d{{3}}){{2,}}){END}"  # 1,234.5 and 1,234,567
DECIMAL = rf"(?!{TWO_WAYS})\n[+-]?[\dO]*M\d+(?:[eE][+-]?\d+)?{END}"  # 0,234 and 1,5


def is_fraction(cell: str) -> bool:
    return bool(re.fullmatch(r"\s*[+-]?\d*[.,]0*[1-9]\d*(?:[eE][+-]?\d+)? ?%?\s*", cell))


def read_numbers(cells: pd.Series, source: str, separator: str | None) -> NDArray[np.float64]:
    """The numbers in a column of text, with nan for what is not one. Two readings are an error."""
    text = "\n" + "\n".join(cells.to_numpy()) + "\n"

    def two_readings(position: int, advice: str) -> ValueError:
        row = text.count("\n", 0, position)
        return ValueError(
            f"{source}, {cells.index.name} {cells.index[row]}: {cells.iloc[row]!r} in column "
            f"{cells.name!r} could be read two ways. {advice}"
        )

    # An underscore is replaced because Python would read 1_0 as 10.
    for written, plain in [("−", "-"), ("\xa0", " "), ("\u202f", " "), ("’", "'"), ("_", "?")]:
        text = text.replace(written, plain)
    if " " in text or "'" in text:
        text = re.sub(rf"\n{LEADING}(?:[ ']\d{{3}})+(?!\d)", _without_gaps, text)

    # Files with semicolons come from countries where a point may well mark thousands.
    if "," in text or separator == ";":
        grouping = []
        for mark in [mark for mark in ".," if mark in text]:
            groups = bool(_pattern(THOUSANDS, mark).search(text))
            unsure = _pattern(TWO_WAYS, mark).search(text)
            if unsure and groups == bool(_pattern(DECIMAL, mark).search(text)):
                advice = (
                    f"Its {mark!r} may mark decimals or thousands. Save the column with no "
                    "thousands separator, and with four or more decimals if it has any."
                )
                raise two_readings(unsure.start(), advice)
            grouping += [mark] if groups else []
        if grouping:
            text = "\n".join(_without_thousands(cell, grouping) for cell in text.split("\n"))
        text = text.replace(",", ".")

    if "%" in text:
        if bare := re.search(r"\n[+-]?[0.]*[1-9][\d.eE+-]*\n", text):
            advice = "Others in the column have a % sign. Give it to all of them or to none."
            raise two_readings(bare.start(), advice)
        text = text.replace(" %", "%").replace("%\n", "e-2\n")  # exact, as dividing by 100 is not

    codes, spellings = pd.factorize(np.array(text.split("\n")[1:-1], object))
    numbers = np.fromiter(map(_number_or_nan, spellings), dtype=np.float64)
    if alike := _made_equal(spellings, numbers):
        first, second = (cells.index[codes == code][0] for code in alike)
        raise ValueError(
            f"{source}, {cells.index.name}s {first} and {second}: {cells[first]!r} and "
            f"{cells[second]!r} in column {cells.name!r} have too many digits to tell apart. "
            "Subtract the smallest score from them all, or save their ranks."
        )
    return numbers[codes]


def _made_equal(spellings: NDArray[Any], numbers: NDArray[np.float64]) -> tuple[int, int] | None:
    """Two different numbers that became the same float, which holds only about 16 digits."""
    order = numbers.argsort(kind="stable")
    in_order = numbers[order]
    for i in np.flatnonzero((in_order[:-1] == in_order[1:]) & np.isfinite(in_order[1:])):
        if Decimal(spellings[order[i]]) != Decimal(spellings[order[i + 1]]):
            return int(order[i]), int(order[i + 1])
    return None


def _pattern(template: str, mark: str) -> re.Pattern[str]:
    other = "," if mark == "." else "."
    return re.compile(template.replace("M", re.escape(mark)).replace("O", re.escape(other)))


def _without_gaps(match: re.Match[str]) -> str:
    return match[0].replace(" ", "").replace("'", "")


def _without_thousands(cell: str, marks: list[str]) -> str:
    for mark in marks:
        if re.match(rf"{LEADING}(?:\{mark}\d{{3}})+(?![\d{mark}])", cell):
            return cell.replace(mark, "")
    return cell


def _number_or_nan(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan
