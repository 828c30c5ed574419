"""The lecture plans in docs/teaching.md, and the speaker notes, against the lessons' slides."""

import math
import re
from collections import Counter
from itertools import accumulate
from pathlib import Path

import pytest

from .lesson import PATHS, Lesson, lesson

TEACHING = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
CORE = range(1, 7)
HOMEWORK = sorted(PATHS[0].parent.glob("homework/*.ipynb"))


def table_under(heading):
    """The rows of the first table under a heading, as lists of cells."""
    table = re.search(r"(^\|.*\n)+", TEACHING.split(f"# {heading}\n")[1], re.M)[0]
    return [row.strip("| ").split(" | ") for row in table.splitlines()[2:]]


def slides_of(number, ranges):
    """The slides of a lesson that text such as "9, 15–17" names."""
    chosen = []
    for part in ranges.split(", "):
        first, _, last = part.partition("–")
        chosen += [
            lesson(int(number)).slides[n - 1] for n in range(int(first), int(last or first) + 1)
        ]
    return chosen


def counted(number, ranges, minutes, _covers):
    """A row's slides, once its minutes are checked."""
    slides = slides_of(number, ranges)
    assert float(minutes) == sum(slide.minutes for slide in slides), f"lesson {number}"
    return slides


def cut_slides():
    return {int(row[0]): counted(*row) for row in table_under("If you are short of time")}


def named_as_cuts(number):
    """The titles that a lesson's first speaker note suggests cutting."""
    advice = re.search("short of time.*", lesson(number).slides[0].notes[0], re.I)[0]
    return re.findall('"(.*?)"', advice)


def test_four_lectures_show_every_core_slide_once_with_time_to_spare():
    lectures, shown = Counter(), []
    for lecture, *row in table_under("Four lectures"):
        slides = counted(*row)
        lectures[lecture] += sum(slide.minutes for slide in slides)
        shown += slides
    assert shown == [slide for number in CORE for slide in lesson(number).slides]
    assert list(lectures) == ["1", "2", "3", "4"]
    assert max(lectures.values()) <= 50 - 5


def test_the_short_path_fits_one_lecture():
    slides = [slide for row in table_under("One lecture") for slide in counted(*row)]
    assert 40 < sum(slide.minutes for slide in slides) <= 50


def test_each_later_lesson_fits_one_class():
    rows = table_under("The labs and the optional lessons")
    assert [int(row[0]) for row in rows] == [number for number in PATHS if number > max(CORE)]
    for row in rows:
        assert counted(*row) == lesson(int(row[0])).slides
        assert float(row[2]) <= 50


def test_every_homework_has_a_time_to_be_set():
    handouts = [f"`{path.stem}`" for path in HOMEWORK]
    assert [row[0] for row in table_under("When to set each homework")] == handouts


def homework_tags(slides):
    """A slide that a homework question needs has a tag such as for-hw1-q3."""
    tags = [tag for slide in slides for tag in slide.cells[0].metadata.get("tags", [])]
    return {tag for tag in tags if tag.startswith("for-")}


def test_every_homework_question_is_taught():
    questions = {
        f"for-{path.stem}-q{number}"
        for path in HOMEWORK
        for number in re.findall(r"^## (\d+)\.", Lesson(path).prose, re.M)
    }
    assert homework_tags(slide for n in PATHS for slide in lesson(n).slides) == questions


def test_nothing_that_a_homework_needs_is_cut():
    for number, cut in cut_slides().items():
        named = [slide for slide in lesson(number).slides if slide.title in named_as_cuts(number)]
        assert homework_tags([*cut, *named]) == set()


@pytest.mark.parametrize("number", [*CORE, 12, 13])
def test_the_speaker_notes_agree_with_the_plan(number):
    slides = lesson(number).slides
    elapsed = [math.ceil(minutes) for minutes in accumulate(slide.minutes for slide in slides)]
    (opening,) = slides[0].notes
    assert opening.startswith(f"**{elapsed[-1]} minutes in all.**")
    assert named_as_cuts(number) == [slide.title for slide in cut_slides()[number]]
    for slide, minute in zip(slides[1:], elapsed[1:], strict=True):
        for note in slide.notes:
            assert note.startswith(f"**Minute {minute}.**")
