"""The question bank: a module for each topic, and in it a function for each kind of question."""

from collections.abc import Iterable

from . import (
    auc_questions,  # noqa: F401
    averages_questions,  # noqa: F401
    cutoffs_questions,  # noqa: F401
    groups_questions,  # noqa: F401
    matrices_questions,  # noqa: F401
    metrics_questions,  # noqa: F401
    prevalence_questions,  # noqa: F401
    probabilities_questions,  # noqa: F401
    roc_questions,  # noqa: F401
    uncertainty_questions,  # noqa: F401
)
from .question import KINDS, Kind
from .topics import TOPICS, Topic, topics_named

__all__ = ["TOPICS", "Topic", "kinds_of", "topics_named"]


def kinds_of(topics: Iterable[Topic]) -> list[Kind]:
    return [kind for topic in topics for kind in KINDS if kind.topic == topic.name]
