"""The settings that questions take place in, and the numbers that several kinds draw."""

from random import Random
from typing import NamedTuple

from classroom.confusion import Outcomes

from .exhibits import Point, Table


class Setting(NamedTuple):
    tool: str  # follows "a"
    cases: str
    positive: str  # follows "is", and goes before the cases
    negative: str

    @property
    def intro(self) -> str:
        return f"A {self.tool} calls {self.cases} {self.positive} or {self.negative}."

    @property
    def named_intro(self) -> str:
        return f"{self.intro} {self.positive.capitalize()} is the positive class."

    @property
    def scoring_intro(self) -> str:
        return (
            f"A {self.tool} gives {self.cases} a score, and calls them {self.positive} (positive) "
            "if the score is at least the cutoff."
        )

    @property
    def positives(self) -> str:
        return f"{self.positive} {self.cases}"

    @property
    def negatives(self) -> str:
        return f"{self.negative} {self.cases}"


SETTINGS = [
    Setting("mail filter", "emails", "spam", "wanted"),
    Setting("bank's program", "payments", "fraudulent", "honest"),
    Setting("blood test", "patients", "sick", "healthy"),
    Setting("factory camera", "parts", "faulty", "good"),
    Setting("phone app", "mushrooms", "poisonous", "edible"),
    Setting("shop's program", "reviews", "fake", "genuine"),
    Setting("sensor", "water samples", "polluted", "clean"),
    Setting("farm drone", "plants", "infected", "healthy"),
    Setting("ticket machine", "banknotes", "forged", "genuine"),
    Setting("virus scanner", "files", "harmful", "safe"),
]


class ThreeClasses(NamedTuple):
    """A matrix of three classes. Its rows are the actual class."""

    intro: str
    cases: str
    labels: list[str]
    counts: list[list[int]]

    @property
    def total(self) -> int:
        return sum(map(sum, self.counts))

    @property
    def diagonal(self) -> list[int]:
        return [row[i] for i, row in enumerate(self.counts)]

    def column(self, j: int) -> list[int]:
        return [row[j] for row in self.counts]

    def table(self, transposed: bool = False) -> Table:
        return matrix_table(self.labels, self.counts, transposed)


SORTERS = [
    ("garden camera", "photos", ["cat", "fox", "badger"]),
    ("recycling robot", "items", ["glass", "paper", "metal"]),
    ("music app", "songs", ["jazz", "rock", "folk"]),
    ("satellite", "fields", ["wheat", "rice", "maize"]),
    ("fitness watch", "trips", ["walk", "run", "cycle"]),
    ("translation app", "messages", ["Dutch", "Danish", "German"]),
]


def three_classes(rng: Random) -> ThreeClasses:
    tool, cases, labels = rng.choice(SORTERS)
    counts = [
        [rng.randint(15, 70) if i == j else rng.randint(1, 14) for j in range(3)] for i in range(3)
    ]
    intro = f"A {tool} sorts {cases} into three classes. This is how it did on a test set."
    return ThreeClasses(intro, cases, labels, counts)


def matrix_table(labels: list[str], counts: list[list[int]], transposed: bool = False) -> Table:
    actual = [f"Actual {label}" for label in labels]
    predicted = [f"Predicted {label}" for label in labels]
    if transposed:
        columns = zip(*counts, strict=True)
        return Table(
            ["", *actual], [[p, *column] for p, column in zip(predicted, columns, strict=True)]
        )
    return Table(["", *predicted], [[a, *row] for a, row in zip(actual, counts, strict=True)])


def outcomes(rng: Random) -> Outcomes:
    """A useful classifier, on cases of which fewer are positive."""
    return Outcomes(
        tp=rng.randint(30, 95),
        fn=rng.randint(5, 28),
        fp=rng.randint(8, 60),
        tn=rng.randint(110, 290),
    )


def outcomes_table(s: Setting, o: Outcomes, transposed: bool = False) -> Table:
    return matrix_table([s.positive, s.negative], [[o.tp, o.fn], [o.fp, o.tn]], transposed)


def scores_table(s: Setting, positives: list[int], negatives: list[int]) -> Table:
    rows = [(s.positive, positives), (s.negative, negatives)]
    return Table(
        ["Actual", "Scores"], [[name.capitalize(), listed(scores)] for name, scores in rows]
    )


def scores_with_a_tie(
    rng: Random, positives: int, negatives: int
) -> tuple[list[int], list[int], int]:
    """The two classes' scores from high to low, and a score that both have."""
    tie = rng.randint(8, 13)
    high = rng.sample([score for score in range(4, 21) if score != tie], positives - 1)
    low = rng.sample([score for score in range(1, 17) if score not in (tie, *high)], negatives - 1)
    return sorted([tie, *high], reverse=True), sorted([tie, *low], reverse=True), tie


def curve(rng: Random, corners: int) -> list[Point]:
    """A curve above the chance line, whose corners lie on the grid."""
    while True:
        across, up = (sorted(rng.sample(range(1, 10), corners)) for _ in range(2))
        if all(x < y for x, y in zip(across, up, strict=True)):
            return [(0, 0), *zip(across, up, strict=True), (10, 10)]


def listed(numbers: list[int] | list[float], between: str = ", ") -> str:
    return between.join(f"{number:g}" for number in numbers)


def added(numbers: list[int] | list[float]) -> str:
    return listed(numbers, " + ")
