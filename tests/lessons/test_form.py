"""What every lesson has: slides, text alternatives, sound votes and practice that can be done."""

import re
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

import classroom as cr

from .lesson import lesson, python_blocks

each_lesson = pytest.mark.parametrize("number", range(8))


@each_lesson
def test_is_small_and_ready_to_present(number):
    assert lesson(number).path.stat().st_size < 500_000
    kinds = {cell.metadata.slideshow.slide_type for cell in lesson(number).cells}
    assert kinds <= {"slide", "fragment", "", "skip", "notes"}  # jupyterlab-deck hides "-"


@each_lesson
def test_every_picture_has_a_text_alternative(number):
    for cell in lesson(number).cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                alt = cell.metadata.get("alt") or output.metadata.get("image/png", {}).get("alt")
                assert alt, cell.source


@each_lesson
def test_links_lead_to_files(number):
    for target in re.findall(r"\]\((?!http)([^)#]+)", lesson(number).prose):
        assert (lesson(number).path.parent / target).is_file(), target


@each_lesson
def test_each_vote_has_one_right_option(number):
    votes = [
        cell.source for cell in lesson(number).cells if re.match("## (Vote|Question)", cell.source)
    ]
    assert [vote for vote in votes if vote.count("**Right.**") != 1] == []


def opening_and_check(source):
    return re.split(r"\n(?=cr\.check_)", source)


@pytest.mark.parametrize("number", range(1, 8))
def test_each_worked_answer_passes_its_check(number):
    cells = lesson(number).cells
    questions = [pair for pair in pairwise(cells) if "practice" in pair[0].metadata.get("tags", [])]
    assert len(questions) >= 3
    for question, help_ in questions:
        assert "<summary>Hint" in help_.source
        opening, check = opening_and_check(question.source)
        (worked,) = python_blocks(help_.source)
        names = dict(lesson(number).names)
        exec(opening, names)
        assert eval(check, names).mistake == "unanswered"
        exec(worked, names)
        assert eval(check, names).correct, worked


@pytest.mark.parametrize("number", [5, 7])
def test_a_question_about_tune_and_test_tells_them_apart(number):
    def on_the_other_half(_, function, asked, other_half, **options):
        if "cutoff" in options:
            mistaken = function(other_half.at(options["cutoff"]))
        else:
            mistaken = function(other_half, **options)
        return cr.check_answer(mistaken, function, asked, other_half=other_half, **options)

    it = lesson(number)
    questions = [cell.source for cell in it.cells if "other_half=" in cell.source]
    assert questions
    for question in questions:
        opening, check = opening_and_check(question)
        names = it.names | {"on_the_other_half": on_the_other_half}
        exec(opening, names)
        mistaken = check.replace("cr.check_answer", "on_the_other_half")
        assert "other half" in eval(mistaken, names).message


def test_nbval_fails_on_a_changed_number_in_text_and_in_an_explorer(tmp_path):
    stored = lesson(0).path.read_text(encoding="utf-8")
    changed = stored.replace("200 dogs are ready", "201 dogs are ready").replace("FP 30,", "FP 31,")
    (tmp_path / "changed.ipynb").write_text(changed, encoding="utf-8")
    for name in "conftest.py", "pyproject.toml":
        shutil.copy(Path(__file__).parents[2] / name, tmp_path)
    command = [sys.executable, "-m", "pytest", "-n0", "changed.ipynb"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "2 failed, 1 passed" in result.stdout
