"""A student's feedback, as a web page or as a notebook. It shows no hidden test or solution."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from classroom_cli.export.markdown import safe_html
from classroom_cli.grading.marks.totals import Result
from classroom_cli.grading.master.master_notebook import Item, Question, name_of

from .pages import PAGES


class Block(NamedTuple):
    label: str
    text: str
    style: str  # "markdown" is the master's own text. Every other style holds users' text


class Feedback:
    def __init__(self, result: Result, on_platform: str = "") -> None:
        """`on_platform` is the total as the platform will show it, where that differs."""
        assert result.graded
        self.result, master, student = result, result.folder.master, result.student
        self.work = result.folder.scored(result.graded).work
        self.title = f"Feedback on {master.name} for {student.group or student.name or student.id}"
        self.blocks = [Block("", f"**{self._total()}** {on_platform}", "markdown")]
        for extra in result.extras:
            self.blocks.append(Block(f"This includes {extra.points:+g}", extra.reason, "comment"))
        asked = {question.name for question in master.questions}
        for name in (name for name in map(name_of, master.cells) if name not in asked):
            self.blocks += self._comment(name)  # such as one on the id's cell
        heading = None
        for question in master.questions:
            if not question.items or any(item.points for item in question.items):
                title = f"## {question.heading}\n\n" if question.heading != heading else ""
                # The master's links lead to files that are not beside the feedback.
                text = re.sub(r"!?\[([^\]]*)\]\((?!http)[^)]*\)", r"\1", question.text)
                self.blocks += [Block("", title + text, "markdown"), *self._answer(question)]
                heading = question.heading

    def _total(self) -> str:
        master = self.result.folder.master
        if self.result.total is not None:
            return f"{self.result.total:g} of {master.points():g} points."
        so_far = f"{self.result.subtotal(True):g} of {master.points(True):g} automatic points."
        return f"{so_far} Marking of the other {master.points(False):g} is not finished."

    def _answer(self, question: Question) -> Iterator[Block]:
        items = [item for item in question.items if item.points]
        lost = [item for item in items if self._is_lost(item)]
        if numbers := self.work.shown_by([cell for item in lost for cell in item.numbers]):
            yield Block("Your numbers", numbers, "code")
        if answer := self.work.answers.get(question.name):
            yield Block("Your answer", answer, "code" if question.is_code else "essay")
        if error := self.work.errors.get(question.name):
            yield Block("It stopped with this error", error, "code")
        for item in items:
            score, is_lost = self.result.scores[item.name], item in lost
            points = "not marked yet" if score is None else f"{score:g} of {item.points:g}"
            sign = "" if score is None else "✗ " if is_lost else "✓ "
            why = self.result.by_hand.get(item.name, self.result.parts[item.name].advice)
            yield Block(f"{sign}{item.name}: {points}", why, "error" if is_lost else "comment")
        yield from self._comment(question.name)
        for review in dict.fromkeys(item.review for item in lost if item.review):
            yield Block("", f"**To review:** {review}", "markdown")

    def _is_lost(self, item: Item) -> bool:
        return (score := self.result.scores[item.name]) is not None and score < item.points

    def _comment(self, name: str) -> Iterator[Block]:
        if comment := self.result.comment(name):
            yield Block("Your marker", comment, "comment")

    def page(self) -> str:
        return PAGES.get_template("feedback.html").render(feedback=self, as_html=safe_html)

    def notebook(self) -> str:
        """Written as plain JSON, since nbformat's checks take longer than grading does."""
        cells = [
            {"cell_type": "markdown", "id": f"cell-{n}", "metadata": {}, "source": _markdown(block)}
            for n, block in enumerate([Block("", self.title, "comment"), *self.blocks])
        ]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        return json.dumps({"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5})


def _markdown(block: Block) -> str:
    """Nothing in users' text becomes HTML, a link or maths."""
    label = f"**{block.label}**\n\n" if block.label else ""
    if block.style == "markdown" or not block.text:
        return label + block.text
    escaped = re.sub(r"[&<>$\\`\r\n]", lambda sign: f"&#{ord(sign[0])};", block.text)
    font = "" if block.style == "code" else ";font-family:inherit"
    style = f"white-space:pre-wrap;word-break:normal;margin:0{font}"
    return f'{label}> <pre style="{style}">{escaped}</pre>'
