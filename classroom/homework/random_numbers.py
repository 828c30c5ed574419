"""Repeatable random numbers for one student and one question."""

import hashlib
import itertools
import unicodedata
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")

# How far a wrong answer must be from the right one. No difference of two small fractions equals
# this odd number, so rounding errors cannot make a draw differ between computers.
GAP = 0.0031416


def plain_id(student_id: str | int) -> str:
    """An id without its case, spaces and invisible characters.

    >>> plain_id(" AB 123 ")
    'ab123'
    """
    text = unicodedata.normalize("NFKC", str(student_id)).casefold()
    return "".join(c for c in text if not c.isspace() and unicodedata.category(c) != "Cf")


class Dice:
    def __init__(self, student_id: str | int, question: str) -> None:
        if type(student_id) not in (str, int) or not plain_id(student_id):
            raise ValueError(
                'Type your student id between the quotes in STUDENT_ID = "", and run that cell.'
            )
        self.seed = f"{plain_id(student_id)}\n{question}\n"
        self.rolls = itertools.count()

    def between(self, low: int, high: int) -> int:
        digest = hashlib.sha256(f"{self.seed}{next(self.rolls)}".encode()).digest()
        return low + int.from_bytes(digest[:8], "big") % (high - low + 1)

    def sample(self, items: Iterable[Item], size: int) -> list[Item]:
        pool = list(items)
        return [pool.pop(self.between(0, len(pool) - 1)) for _ in range(size)]


def apart(right: float, wrong: Iterable[float]) -> bool:
    return all(abs(right - value) > GAP for value in wrong)
