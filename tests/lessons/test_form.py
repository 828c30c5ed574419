"""What every lesson has: slides, text alternatives, fair votes and practice that can be done."""

import re
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from classroom_cli.lessons import slide_type

from .lesson import PATHS, has_tag, lesson, run_cell, split_last_line

DRILLS = {
    1: "matrices", 2: "metrics", 3: "prevalence", 4: "roc", 5: "cutoffs", 6: "auc",
    8: "averages", 9: "uncertainty", 10: "probabilities", 11: "groups",
}  # fmt: skip
OPTION = re.compile(r"<details><summary>(\w)\. (.+)</summary>\n\n\*\*(Right|No)\.\*\* \S")

each_lesson = pytest.mark.parametrize("number", PATHS)
each_taught_lesson = pytest.mark.parametrize("number", [n for n in PATHS if n in DRILLS])


def votes(number):
    return [cell for cell in lesson(number).cells if has_tag(cell, "vote")]


def questions(number):
    """Each practice cell, with the cell of help after it."""
    return [pair for pair in pairwise(lesson(number).cells) if has_tag(pair[0], "practice")]


def summaries(cell):
    return re.findall("<summary>(.*)</summary>", cell.source)


def is_hidden(cell):
    """JupyterLab shows the first line of hidden code, so that line must be a comment."""
    is_folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    return is_folded and has_tag(cell, "hide-input") and cell.source.startswith("# ")


@each_lesson
def test_is_small_and_ready_to_present(number):
    assert lesson(number).path.stat().st_size < 500_000
    kinds = {cell.metadata.slideshow.slide_type for cell in lesson(number).cells}
    assert kinds <= {"slide", "fragment", "", "skip", "notes"}  # jupyterlab-deck hides "-"
    assert {"slide", "notes"} <= kinds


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


def test_the_course_map_has_every_lesson_and_homework():
    for path in [*PATHS.values(), *PATHS[0].parent.glob("homework/*.ipynb")]:
        if path != PATHS[0]:
            assert f"]({path.relative_to(PATHS[0].parent).as_posix()})" in lesson(0).prose


@each_lesson
def test_lift_is_also_given_its_usual_name(number):
    if re.search(r"\blift\b", lesson(number).prose):
        assert "Youden's J" in lesson(number).prose


@each_lesson
def test_each_vote_has_lettered_options_and_one_is_right(number):
    assert votes(number) == [c for c in lesson(number).cells if c.source.startswith("## Vote")]
    for vote in votes(number):
        letters, _, verdicts = zip(*OPTION.findall(vote.source), strict=True)
        assert "".join(letters) == "ABCDE"[: vote.source.count("<details>")], vote.source
        assert len(letters) > 1 and verdicts.count("Right") == 1, vote.source


@each_taught_lesson
def test_the_right_option_cannot_be_guessed_from_its_letter_or_length(number):
    letters, longest = set(), 0
    for vote in votes(number):
        options = OPTION.findall(vote.source)
        ((letter, right),) = [(key, text) for key, text, verdict in options if verdict == "Right"]
        letters.add(letter)
        longest += all(len(right) > len(text) for key, text, _ in options if key != letter)
    assert len(letters) > 1
    assert longest <= len(votes(number)) / 2


@each_lesson
def test_practice_has_help_and_hides_its_method(number):
    assert len(questions(number)) >= (3 if number in DRILLS else 1)
    for question, help_ in questions(number):
        assert slide_type(question) == slide_type(help_) == "skip"
        assert summaries(help_) == ["Hint", "Worked answer"]
        assert split_last_line(question.source)[1].startswith("cr.ask(") and is_hidden(question)


@each_lesson
def test_an_exercise_is_a_task_a_starter_a_hidden_check_and_help(number):
    exercises = lesson(number).exercises.values()
    for count, exercise in enumerate(exercises, 1):
        assert exercise.task.source.startswith(f"### Exercise {count}: ")
        assert {slide_type(cell) for cell in vars(exercise).values()} == {"skip"}
        assert "..." in exercise.starter.source and exercise.lines_to_write > 0
        assert has_tag(exercise.check, "check") and is_hidden(exercise.check)
        _, call = split_last_line(exercise.check.source)
        assert call.startswith(("cr.check_function(", "cr.check_answer("))
        assert summaries(exercise.help) == ["Hint", "Worked answer"]
    assert sum(has_tag(cell, "check") for cell in lesson(number).cells) == len(exercises)


@each_lesson
def test_a_cell_that_holds_an_answer_runs_alone_and_changes_no_variable(number):
    """If it raised an error, the traceback would show its hidden code."""
    for cell in lesson(number).cells:
        if cell.cell_type == "code" and re.search(r"cr\.(ask|drill|check_\w+)\(", cell.source):
            names = {}
            shown = run_cell(cell.source, names)
            assert not has_tag(cell, "check") or shown.mistake == "unanswered"
            public = [name for name in names if not name.startswith("_")]
            assert set(public) <= {"cr", "np", "pd"}, cell.source


@pytest.mark.parametrize("number", [number for number in PATHS if number > 0])
def test_students_write_code_and_see_scikit_learn_run(number):
    assert len(lesson(number).exercises) >= 3
    code = [cell for cell in lesson(number).cells if cell.cell_type == "code"]
    assert any("from sklearn" in cell.source and cell.outputs for cell in code)


def test_students_write_120_lines_before_the_labs():
    exercises = [each for number in range(1, 12) for each in lesson(number).exercises.values()]
    assert sum(exercise.lines_to_write for exercise in exercises) >= 120


@each_lesson
def test_its_claims_file_answers_the_boxes_and_exercises(number):
    claims = Path(__file__).with_name(f"test_claims_{number:02}.py").read_text(encoding="utf-8")
    assert "assert_boxes_judge_well(it" in claims and "assert_exercises_judge_well(it" in claims


@each_taught_lesson
def test_ends_with_its_drill(number):
    *_, last = [cell for cell in lesson(number).cells if cell.cell_type == "code"]
    assert is_hidden(last) and slide_type(last) == "skip"
    assert last.source.endswith(f'cr.drill("{DRILLS[number]}")')


def test_nbval_fails_on_a_changed_number_in_text_and_in_an_explorer(tmp_path):
    stored = lesson(0).path.read_text(encoding="utf-8")
    changed = stored.replace("200 dogs are ready", "201 dogs are ready").replace("FP 30,", "FP 31,")
    (tmp_path / "changed.ipynb").write_text(changed, encoding="utf-8")
    for name in "conftest.py", "pyproject.toml":
        shutil.copy(Path(__file__).parents[2] / name, tmp_path)
    command = [sys.executable, "-m", "pytest", "-n0", "changed.ipynb"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "2 failed, 3 passed" in result.stdout
