"""What a quiz is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from classroom.bank.exhibits import Chart
from classroom.bank.question import Question
from classroom.checks.judge import NumberKey, Slip


@dataclass(frozen=True)
class BoxQuestion:
    """An answer box from a notebook, with as much of a bank's Question as a quiz needs."""

    prompt_html: str
    key: NumberKey
    likely_mistakes: list[Slip]
    exhibit = None

    @property
    def accepted(self) -> tuple[float, float]:
        """The lowest and the highest right answer."""
        low, high, _ = next(b for b in self.key.bands if b.low <= self.key.right <= b.high)
        return low, high

    @property
    def answer_text(self) -> str:
        low, high = self.accepted
        if high - low > 0.002:
            return f"above {low:g}, up to {high:g}"
        return str(self.key.right) if isinstance(self.key.right, int) else f"{self.key.right:.3f}"

    @property
    def worked(self) -> str:
        return f"The answer is {self.answer_text}."

    def html(self, draw_chart: Callable[[Chart], str] | None = None) -> str:
        is_whole = isinstance(self.key.right, int)
        return self.prompt_html + ("" if is_whole else "<p>Give a decimal, to three places.</p>")


NumberQuestion = Question | BoxQuestion


@dataclass(frozen=True)
class Numeric:
    kind: str
    variants: Sequence[NumberQuestion]  # one for each version, or one for them all


@dataclass(frozen=True)
class Option:
    html: str
    is_right: bool
    reason_html: str = ""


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
    title: str = "Measuring a classifier"
    shuffles: bool = True  # the options of each vote
