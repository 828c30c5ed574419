"""Endless practice from the question bank."""

import base64
import json
import secrets
import zlib
from collections.abc import Iterable

import traitlets

from classroom.bank import TOPICS, Topic, kinds_of, topics_named

from .answer_box import Answering, key_data
from .assets import script, styles
from .saved_work import place_for
from .traits import JsonList

VARIANTS = 20  # of each kind, which is all that a page with no kernel has


class Drill(Answering):
    """What `drill` returns."""

    _esm = script("drill.js")
    _css = Answering._css + styles("drill.css")
    _topics = JsonList().tag(sync=True)
    _bank = traitlets.Unicode().tag(sync=True)
    _batch = traitlets.Int(0).tag(sync=True)  # the browser raises it when it runs out of numbers

    def __init__(self, offered: list[Topic], ticked: list[Topic]) -> None:
        self._offered = offered
        topics = [topic._asdict() | {"ticked": topic in ticked} for topic in offered]
        # The mixed drill keeps its name, and so its scores, when the course gains a topic.
        about = "all" if offered == TOPICS else [topic.name for topic in offered]
        bank = _packed(offered, seed="first")
        super().__init__(_topics=topics, _bank=bank, **place_for("drill", about))

    @traitlets.observe("_batch")
    def _draw_new_numbers(self, _: object) -> None:
        self._bank = _packed(self._offered, seed=secrets.token_hex(8))

    def __repr__(self) -> str:
        about = ", ".join(topic.name for topic in self._offered)
        return f"Run this cell for practice questions with fresh numbers ({about})."


def drill(topic: str | Iterable[str] | None = None) -> Drill:
    """One question after another, on a topic such as "metrics", or on a list of topics.

    With no topic it mixes them, and the student ticks which. The optional lessons' start unticked.
    """
    offered = topics_named(topic)
    return Drill(offered, [t for t in offered if t.is_core or topic is not None])


def _packed(topics: list[Topic], seed: str) -> str:
    """The questions, compressed: they share most of their words, and go into saved notebooks."""
    kinds = [
        {
            "name": kind.name,
            "topic": kind.topic,
            "variants": [
                {"html": question.html(), "worked": question.worked, "key": key_data(question.key)}
                for question in kind.variants(f"drill {seed}", VARIANTS)
            ],
        }
        for kind in kinds_of(topics)
    ]
    return base64.b64encode(zlib.compress(json.dumps(kinds).encode())).decode()
