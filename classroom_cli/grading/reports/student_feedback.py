"""A student's feedback, as a web page or as a notebook. It shows no hidden test or solution."""

import re
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt

from classroom_cli.grading.grading_folder import GradingFolder
from classroom_cli.grading.marks.totals import Result, most_points
from classroom_cli.grading.master.master_notebook import Item, Master, Question
from classroom_cli.grading.notebooks import markdown_cell, notebook_json, verbatim
from classroom_cli.grading.records import Part

from .pages import PAGES


@dataclass(frozen=True)
class Outcome:
    name: str
    points: str
    is_full: bool
    mistake: str
    advice: str


@dataclass(frozen=True)
class Section:
    question: Question
    answer: str
    error: str
    outcomes: list[Outcome]
    comment: str


class Feedback:
    def __init__(self, folder: GradingFolder, result: Result) -> None:
        record, master = result.graded, folder.master
        assert record
        work = folder.work(record)
        self.title = f"Feedback on {master.name} for {result.student.name or result.student.id}"
        self.total = _total(master, result)
        self.sections = [
            Section(
                question,
                work.answers.get(question.name, ""),
                work.errors.get(question.name, ""),
                [_outcome(item, record.parts[item.name], result) for item in question.items],
                result.marks[question.name].comment,
            )
            for question in master.questions
        ]
        # Such as a comment on the id's cell.
        asked = {question.name for question in master.questions}
        self.comments = [m.comment for n, m in result.marks.items() if m.comment and n not in asked]

    def page(self) -> str:
        return PAGES.get_template("feedback.html").render(feedback=self, as_html=_as_html)

    def notebook(self) -> str:
        texts = [f"# {self.total}\n\n{verbatim(self.title)}"]
        texts += [f"**Your marker:**\n\n> {verbatim(comment)}" for comment in self.comments]
        heading = None
        for section in self.sections:
            if section.question.heading != heading:
                heading = section.question.heading
                texts.append(f"## {heading}")
            texts += [_without_pictures(section.question.text), _as_markdown(section)]
        cells = [markdown_cell(f"cell-{n}", text) for n, text in enumerate(texts) if text]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        return notebook_json(cells, {"kernelspec": kernel})


def _total(master: Master, result: Result) -> str:
    if result.total is not None:
        return f"{result.total:g} of {master.points:g} points."
    return (
        f"{result.subtotal(automatic=True):g} of {most_points(master, True):g} automatic points. "
        f"Marking of the other {most_points(master, False):g} is not finished."
    )


def _outcome(item: Item, part: Part, result: Result) -> Outcome:
    mark = result.marks[item.name]
    if mark.score is None:
        return Outcome(item.name, "not marked yet", False, "", "")
    points, is_full = f"{mark.score:g} of {item.points:g}", mark.score >= item.points
    if is_full or mark.manual is not None:  # the marker has the last word
        return Outcome(item.name, points, is_full, "", "")
    general = "That is partly right." if mark.score else "That is not right."
    advice = part.advice or f"{general} Go through your working again."
    mistake = "error" if part.mistake == "raised" else part.mistake.replace("_", " ")
    return Outcome(item.name, points, False, mistake, advice)


def _as_markdown(section: Section) -> str:
    blocks = []
    if section.answer:
        blocks += ["**Your answer:**", "> " + verbatim(section.answer, section.question.is_code)]
    if section.error:
        blocks += ["**It stopped with this error:**", "> " + verbatim(section.error, code=True)]
    for outcome in section.outcomes:
        sign = "✓ " if outcome.is_full else "✗ " if outcome.advice else ""
        blocks.append(f"**{sign}{outcome.name}: {outcome.points}**")
        if outcome.advice:
            named = f"{outcome.mistake.capitalize()}. " if outcome.mistake else ""
            blocks.append("> " + verbatim(named + outcome.advice))
    if section.comment:
        blocks += ["**Your marker:**", "> " + verbatim(section.comment)]
    return "\n\n".join(blocks)


def _without_pictures(markdown: str) -> str:
    return re.sub(r"!\[([^\]]*)\]\([^)]*\)", r"(Picture: \1)", markdown)


@cache
def _as_html(markdown: str) -> str:
    """The master's own text. Its links lead to the lessons, which are not beside the feedback."""
    text = re.sub(r"\[([^\]]*)\]\((?!http)[^)]*\)", r"\1", _without_pictures(markdown))
    return MarkdownIt("commonmark").enable("table").render(text)
