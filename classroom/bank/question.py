"""One question, and a kind of question that draws fresh numbers."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from itertools import combinations
from random import Random

from classroom.checks.judge import NumberKey, Slip, number_key, roundings

from .exhibits import Chart, Table
from .scenarios import SETTINGS, Setting

# A mistake must differ from the answer even to two decimals, and from other mistakes to three.
GAP_TO_ANSWER = 0.006
GAP_BETWEEN_MISTAKES = 0.002
MAX_DRAWS = 5000
MAX_REPEATS = 50  # some kinds have few possible answers, such as a reading in tenths


@dataclass(frozen=True, kw_only=True)
class Question:
    """All of its words are plain text. An int answer is a count, and a float has decimals."""

    story: str
    exhibit: Table | Chart | None = None
    ask: str
    answer: float
    working: str  # leads up to the answer, which `worked` adds
    mistakes: list[Slip]

    @property
    def key(self) -> NumberKey:
        return number_key(self.answer, own=self.mistakes)

    @property
    def answer_text(self) -> str:
        return str(self.answer) if isinstance(self.answer, int) else f"{self.answer:.3f}"

    @property
    def worked(self) -> str:
        return f"{self.working} {self.answer_text}."

    def html(self, draw_chart: Callable[[Chart], str] = Chart.svg) -> str:
        if isinstance(self.exhibit, Chart):
            shown = draw_chart(self.exhibit)
        else:
            shown = self.exhibit.html() if self.exhibit else ""
        form = "" if isinstance(self.answer, int) else " Give a decimal, to three places."
        return f"<p>{escape(self.story)}</p>{shown}<p><b>{escape(self.ask)}</b>{form}</p>"

    def is_fair(self) -> bool:
        """Whether the answer rounds only one way, and each mistake has a number of its own."""
        if len(roundings(self.answer, [3])) > 1:
            return False
        values = [slip.value for slip in self.mistakes]
        if isinstance(self.answer, float) and 0 <= self.answer <= 1:
            # Every key knows a percentage, and 1 minus the answer unless the question names it.
            values.append(100 * self.answer)
            opposites = [s.value for s in self.mistakes if s.name in ("complement", "other_class")]
            if not any(math.isclose(value, 1 - self.answer) for value in opposites):
                values.append(1 - self.answer)
        return all(abs(value - self.answer) > GAP_TO_ANSWER for value in values) and all(
            abs(a - b) > GAP_BETWEEN_MISTAKES for a, b in combinations(values, 2)
        )


class DrawAgain(Exception):
    """These numbers do not make a good question."""


def need(condition: object) -> None:
    if not condition:
        raise DrawAgain


Writer = Callable[[Random, Setting], Question]


@dataclass(frozen=True)
class Kind:
    name: str
    topic: str
    write: Writer

    def variants(self, seed: str, how_many: int) -> list[Question]:
        """So many questions, with different answers if possible. A seed always gives the same."""
        rng = Random(f"{self.name} {seed}")
        found: list[Question] = []
        repeats = 0
        while len(found) < how_many:
            question = self._draw(rng, unlike=found)
            is_repeat = any(question.answer_text == other.answer_text for other in found)
            if is_repeat and repeats < MAX_REPEATS:
                repeats += 1
            else:
                found.append(question)
        return found

    def _draw(self, rng: Random, unlike: list[Question]) -> Question:
        for _ in range(MAX_DRAWS):
            try:
                question = self.write(rng, rng.choice(SETTINGS))
            except (DrawAgain, ZeroDivisionError):
                continue
            if question.is_fair() and question not in unlike:
                return question
        raise ValueError(f"{self.name} draws too few questions whose mistakes can be told apart.")


KINDS: list[Kind] = []


def kind(write: Writer) -> Writer:
    """Put a function in the bank, under the topic that its module is named for."""
    topic = write.__module__.rpartition(".")[2].removesuffix("_questions")
    KINDS.append(Kind(write.__name__, topic, write))
    return write
