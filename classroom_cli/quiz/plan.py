"""Choose a quiz's questions. Every version has the same kinds, with other numbers."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice, zip_longest
from pathlib import Path
from random import Random
from string import ascii_uppercase
from typing import TypeVar

from classroom.bank import TOPICS, Topic, kinds_of, topics_named

from .items import Numeric, Quiz, Vote
from .notebook_questions import questions_in
from .votes import votes_of

Choice = TypeVar("Choice")


def draw_quiz(
    names: str | None,
    questions: int,
    votes: int,
    versions: int,
    seed: str,
    notebooks: Sequence[Path] = (),
) -> Quiz:
    topics = [topic for topic in TOPICS if topic.is_core] if names is None else topics_named(names)
    if not seed.strip():
        raise ValueError("The seed is empty. Give some text, or leave --seed out for a secret one.")
    if questions + votes == 0 and not notebooks:
        raise ValueError("There are no questions. Raise --questions or --votes.")
    items: list[Numeric | Vote] = [
        *(item for notebook in notebooks for item in questions_in(notebook)),
        *_numeric(topics, questions, versions, seed),
        *_votes(topics, votes, seed),
    ]
    options = [str(notebook) for notebook in notebooks]
    if questions + votes:
        options += ["--topics", ",".join(t.name for t in topics), "--questions", str(questions)]
    if votes:
        options += ["--votes", str(votes)]
    options += ["--versions", str(versions), "--seed", seed]
    return Quiz(seed, ascii_uppercase[:versions], items, options)


def _numeric(topics: list[Topic], how_many: int, versions: int, seed: str) -> list[Numeric]:
    """A kind comes twice only when every kind has come once."""
    in_turn = _in_turn([kinds_of([topic]) for topic in topics], Random(f"kinds {seed}"))
    times = Counter(islice(cycle(in_turn), how_many))
    items = []
    for kind in kinds_of(topics):
        drawn = kind.variants(f"quiz {seed}", times[kind] * versions)
        items += [
            Numeric(kind.name, drawn[i : i + versions]) for i in range(0, len(drawn), versions)
        ]
    return items


def _votes(topics: list[Topic], how_many: int, seed: str) -> list[Vote]:
    if how_many == 0:
        return []
    by_topic = [votes_of(topic.lesson) for topic in topics]
    in_turn = _in_turn(by_topic, Random(f"votes {seed}"))
    if len(in_turn) < how_many:
        raise ValueError(
            f"These topics have {len(in_turn)} votes that suit a quiz, not {how_many}. "
            "Lower --votes, or add a topic."
        )
    return [vote for votes in by_topic for vote in votes if vote in in_turn[:how_many]]


def _in_turn(groups: Sequence[Sequence[Choice]], rng: Random) -> list[Choice]:
    """One from each group, then another from each, so that any first few are spread evenly."""
    shuffled = [rng.sample(group, len(group)) for group in rng.sample(groups, len(groups))]
    return [choice for turn in zip_longest(*shuffled) for choice in turn if choice is not None]
