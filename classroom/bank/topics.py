"""The topics of the drills and quizzes, and the lesson that teaches each."""

from collections.abc import Iterable
from typing import NamedTuple

LAST_CORE_LESSON = 6


class Topic(NamedTuple):
    name: str
    title: str
    lesson: int

    @property
    def is_core(self) -> bool:
        return self.lesson <= LAST_CORE_LESSON


TOPICS = [
    Topic("matrices", "Confusion matrices", 1),
    Topic("metrics", "Binary metrics", 2),
    Topic("prevalence", "Prevalence", 3),
    Topic("roc", "The ROC curve", 4),
    Topic("cutoffs", "Choosing a cutoff", 5),
    Topic("auc", "AUC", 6),
    Topic("averages", "Precision and averages", 8),
    Topic("uncertainty", "Uncertainty", 9),
    Topic("probabilities", "Probabilities", 10),
    Topic("groups", "Comparing groups", 11),
]


def topics_named(names: str | Iterable[str] | None) -> list[Topic]:
    """The topics in a list, or in text with commas, in the course's order. None is all of them.

    >>> [topic.lesson for topic in topics_named("ROC, metrics")]
    [2, 4]
    """
    if names is None:
        return TOPICS
    if isinstance(names, str) or not isinstance(names, Iterable):
        names = str(names).replace(",", " ").split()
    wanted = [str(name).strip().lower() for name in names]
    known = [topic.name for topic in TOPICS]
    unknown = [name for name in wanted if name not in known]
    if unknown or not wanted:
        problem = f"There is no topic {unknown[0]!r}." if unknown else "No topic was named."
        raise ValueError(f"{problem} The topics are {', '.join(known)}.")
    return [topic for topic in TOPICS if topic.name in wanted]
