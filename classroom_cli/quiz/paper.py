"""Papers to print, one for each version, and their key."""

from dataclasses import replace
from random import Random

from jinja2 import Environment, PackageLoader, StrictUndefined

from classroom.bank.question import Question

from .items import TITLE, Quiz, Vote

TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
TEMPLATES.tests["vote"] = lambda item: isinstance(item, Vote)
TEMPLATES.filters["letter"] = lambda position: chr(ord("a") + position)


def paper_html(quiz: Quiz, letter: str) -> str:
    questions = _version(quiz, letter)
    template = TEMPLATES.get_template("paper.html.j2")
    return template.render(title=TITLE, letter=letter, questions=questions)


def key_html(quiz: Quiz) -> str:
    versions = {letter: _version(quiz, letter) for letter in quiz.versions}
    template = TEMPLATES.get_template("key.html.j2")
    return template.render(title=TITLE, quiz=quiz, versions=versions)


def _version(quiz: Quiz, letter: str) -> list[Question | Vote]:
    """A vote has no numbers to change, so its options change places."""
    rng = Random(f"options {quiz.seed} {letter}")
    return [
        replace(item, options=rng.sample(item.options, len(item.options)))
        if isinstance(item, Vote)
        else item.variants[quiz.versions.index(letter)]
        for item in quiz.items
    ]
