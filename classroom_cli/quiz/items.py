"""What a quiz is made of."""

from dataclasses import dataclass

from classroom.bank.question import Question

TITLE = "Measuring a classifier"


@dataclass(frozen=True)
class Numeric:
    kind: str
    variants: list[Question]  # one for each version


@dataclass(frozen=True)
class Option:
    html: str
    is_right: bool
    reason_html: str


@dataclass(frozen=True)
class Vote:
    html: str
    options: list[Option]


@dataclass(frozen=True)
class Quiz:
    seed: str
    versions: str  # their letters
    items: list[Numeric | Vote]
    options: list[str]  # of the command that makes it
