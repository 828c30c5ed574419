import nbformat
import pytest

from classroom_cli.grading.master.handout import assign

from .students import NOTEBOOKS, kit_master, only_an_id, quiz_master, save


def test_an_instructors_own_master_gains_an_id_and_markers_and_loses_its_secrets(tmp_path):
    assign(quiz_master(tmp_path), tmp_path / "out")
    text = (tmp_path / "out/quiz.ipynb").read_text()
    assert 'STUDENT_ID = \\"\\"' in text
    assert text.count("Answer: quiz-") == 4
    assert not [
        secret for secret in ("60 / 80", "x + x", "2171", "rubric", "Model") if secret in text
    ]


def test_neither_a_students_work_nor_the_master_is_replaced(tmp_path):
    master = quiz_master(tmp_path)
    for path in master, save(only_an_id(master, "ada"), tmp_path / "out/quiz.ipynb"):
        before = path.read_bytes()
        with pytest.raises(ValueError, match="not a blank handout"):
            assign(master, path.parent)
        assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("BEGIN SOLUTION", "Begin solution", "mistyped or has no partner"),
        ("END HIDDEN TESTS", "", "mistyped or has no partner"),
        ("60 / 80", "60 / 70", "fails its own test ppv"),
        ('"cells"', "cells", "not a notebook"),
    ],
)
def test_a_faulty_master_gives_no_handout(tmp_path, old, new, message):
    master = quiz_master(tmp_path)
    master.write_text(master.read_text().replace(old, new))
    with pytest.raises(ValueError, match=message):
        assign(master, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_test_that_needs_a_helper_of_the_solutions_is_refused(tmp_path):
    master = quiz_master(tmp_path)
    text = master.read_text().replace("ppv = 60 / 80", "ppv = number = 60 / 80")  # in its prose too
    master.write_text(text.replace("cr.ppv, pug)", "number)"))
    with pytest.raises(ValueError, match="reads number, which only the solution of a sets"):
        assign(master, tmp_path / "out")


def test_an_essay_whose_type_was_not_set_is_refused(tmp_path):
    notebook = nbformat.read(quiz_master(tmp_path), as_version=4)
    notebook.cells[-1].metadata = {}
    with pytest.raises(ValueError, match="starts 'Model essay.' has a MARK SCHEME"):
        assign(save(notebook, tmp_path / "quiz.ipynb"), tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_handout_or_a_lesson_is_no_master(tmp_path):
    with pytest.raises(ValueError, match="is a handout"):
        assign(NOTEBOOKS / "homework" / kit_master("hw1").name, tmp_path)
    with pytest.raises(ValueError, match="no cell with points"):
        assign(NOTEBOOKS / "00_start_here.ipynb", tmp_path)
