"""Read the lessons' votes that are tagged `quiz`, as multiple-choice questions."""

import re
from pathlib import Path
from typing import Any

import nbformat

from classroom_cli.export.markdown import markdown_to_html
from classroom_cli.lessons import lesson_paths

from .items import Option, Vote

OPTION = re.compile(
    r"<details>\s*<summary>(?:[A-Z]\. )?(.*?)</summary>\s*\*\*(Right|No)\.\*\*(.*?)</details>",
    re.DOTALL,
)


def is_for_quiz(cell: nbformat.NotebookNode) -> bool:
    return "quiz" in [tag.strip().lower() for tag in cell.metadata.get("tags", [])]


def votes_of(lesson: int) -> list[Vote]:
    paths = [path for path in lesson_paths() if path.name.startswith(f"{lesson:02}_")]
    return [
        read_vote(cell.source, path)
        for path in paths
        for cell in nbformat.read(path, as_version=4).cells
        if is_for_quiz(cell) and cell.cell_type == "markdown"
    ]


def read_vote(source: str, lesson: Path, attachments: dict[str, Any] | None = None) -> Vote:
    def html(markdown: str) -> str:
        return markdown_to_html(markdown.strip(), lesson.parent, attachments or {}).strip()

    heading, _, body = source.strip().partition("\n")
    if not heading.startswith("#"):
        body = source
    question = body.partition("<details>")[0]
    if "?" not in question:  # then the heading asks it, as in "## Vote: which costs less?"
        asked = re.sub(r"^#* *(Vote:?)?", "", heading).strip()
        question += f"\n\n{asked[:1].upper()}{asked[1:]}"
    options = [
        Option(html(text), verdict == "Right", html(reason))
        for text, verdict, reason in OPTION.findall(body)
    ]
    has_one_right = sum(option.is_right for option in options) == 1
    if "?" not in question or not has_one_right or len(options) != body.count("<details>"):
        raise ValueError(
            f"{lesson.name}: the cell {heading!r} is tagged quiz, but is not a vote. It needs a "
            "question, and options whose reasons start with **Right.** (one) or **No.** "
            "For an answer box, tag the code cell that has cr.ask."
        )
    return Vote(html(question), options)
