"""The question bank: a module for each topic, and in it a function for each kind of question."""

from collections.abc import Iterable

# Importing a topic's module puts its kinds in the bank.
from . import (  # noqa: F401
    auc_questions,
    averages_questions,
    cutoffs_questions,
    groups_questions,
    matrices_questions,
    metrics_questions,
    prevalence_questions,
    probabilities_questions,
    roc_questions,
    uncertainty_questions,
)
from .question import KINDS, Kind
from .topics import TOPICS, Topic, topics_named

__all__ = ["TOPICS", "Topic", "kinds_of", "topics_named"]


def kinds_of(topics: Iterable[Topic]) -> list[Kind]:
    return [kind for topic in topics for kind in KINDS if kind.topic == topic.name]
