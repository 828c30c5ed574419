"""report.html: how the class did in each question, and what needs the instructor's attention."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from classroom_cli.grading.marks.totals import Result
from classroom_cli.grading.master.master_notebook import Item, Master
from classroom_cli.grading.records import GRADED

from .pages import PAGES

MOST_LINES = 4


@dataclass(frozen=True)
class Line:
    """It is true of every student that it counts."""

    count: int
    mistake: str
    advice: str


@dataclass(frozen=True)
class Summary:
    heading: str
    item: Item
    marked: int
    full: int
    lines: list[Line]


def report_page(master: Master, results: list[Result], protection: str, news: list[str]) -> str:
    graded = [result for result in results if result.graded]
    return PAGES.get_template("report.html").render(
        homework=master.name,
        graded=len(graded),
        summaries=[_summary(q.heading, item, graded) for q in master.questions for item in q.items],
        flagged=[r for r in results if r.status != GRADED or r.notes or r.student.is_late],
        protection=protection,
        news=news,
    )


def _summary(heading: str, item: Item, graded: list[Result]) -> Summary:
    marked = full = 0
    advice: dict[str, Counter[str]] = defaultdict(Counter)
    for result in graded:
        assert result.graded
        mark, part = result.marks[item.name], result.graded.parts[item.name]
        if mark.score is None:
            continue
        marked += 1
        if mark.score >= item.points:
            full += 1
        elif part.mistake and mark.manual is None:
            advice[part.mistake][part.advice] += 1
    lines = []
    for mistake, texts in advice.items():
        if mistake == "raised" or len(texts) > MOST_LINES:  # too many to tell apart
            lines.append(Line(sum(texts.values()), mistake, [*texts][0] if len(texts) == 1 else ""))
        else:
            lines += [Line(count, mistake, text) for text, count in texts.items()]
    lines.sort(key=lambda line: -line.count)
    return Summary(heading, item, marked, full, lines[:MOST_LINES])
