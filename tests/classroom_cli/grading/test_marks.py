"""essays.xlsx out, and markers' copies back in."""

import shutil

import openpyxl
import pytest

from classroom_cli.grading.grade import grade

from .platforms import Moodle
from .students import by_id, fill_in, mark_in_formgrader, quiz_master, work, write_files

COPIED = "Accuracy is high only because so few people are sick."
ESSAYS = {
    "ada": '=HYPERLINK("x")\x07',
    "bo": COPIED,
    "cy": f" {COPIED.upper()}",
    "di": "x" * 40_000,
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    master = quiz_master(folder)
    write_files(folder / "in", {f"{who}.ipynb": work(master, who, ESSAYS[who]) for who in ESSAYS})
    grade(master, folder / "in", folder / "out", None, feedback=False)
    return folder


@pytest.fixture
def course(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "course")


@pytest.fixture
def hand_in(course, capsys):
    """Grade with these markers' copies. Gives each essay's mark, and what was printed."""

    def run(**copies):
        files = [fill_in(course / "out", course / f"{name}.xlsx", m) for name, m in copies.items()]
        grade(course / "quiz.ipynb", course / "in", course / "out", None, True, marks=files)
        marks = [row["essay points"] for row in by_id(course / "out").values()]
        return marks, capsys.readouterr().out

    return run


def comment_for(course, who):
    key = by_id(course / "out")[who]["key"]
    page = (course / f"out/feedback/{key}.html").read_text("utf-8")
    return page.partition('comment typed">')[2].partition("</p>")[0]


def test_the_sheet_has_the_rubric_and_each_essay_as_text(graded):
    (page,) = openpyxl.load_workbook(graded / "out/essays.xlsx")
    assert "out of 4" in page["A1"].value and "The rubric." in page["A3"].value
    assert (page["A5"].value, page["A5"].data_type) == ('=HYPERLINK("x") ', "s")
    assert page["A8"].value.endswith("[The rest is in formgrader.]")
    assert [(row[1].value, row[2].value) for row in page["5:8"]] == [(None, None)] * 4


def test_identical_essays_are_flagged(graded):
    same = "essay is identical to the essay of {}".format
    assert [row["notes"] for row in by_id(graded / "out").values()] == [
        "",
        same("cy"),
        same("bo"),
        "",
    ]


def test_a_mark_out_of_range_is_reported_and_the_rest_are_taken(hand_in):
    marks, printed = hand_in(one={"ada": 4.5, "bo": -1, "cy": "good", "di": 0})
    assert marks == ["", "", "", "0"]
    assert printed.count("which is not a number from 0 to 4. Not taken.") == 3
    assert "one.xlsx, sheet essay, row 5: essay of ada has the mark '4.5'" in printed


def test_two_different_marks_are_reported_until_the_markers_agree(hand_in, course):
    marks, printed = hand_in(one={"ada": 2, "bo": (4, "Good.")}, two={"ada": 3, "bo": (4, "Yes.")})
    assert marks[:2] == ["", "4"] and comment_for(course, "bo") == "Good.\nYes."
    assert "essay of ada: the marks differ: 2 in" in printed and "It stays unmarked" in printed
    marks, printed = hand_in(one={"ada": 3, "bo": (4, "Fine.")}, two={"ada": 3, "bo": (4, "Yes.")})
    assert marks[:2] == ["3", "4"] and comment_for(course, "bo") == "Fine.\nYes."
    assert "essay of" not in printed


def test_only_the_sheet_that_gave_a_mark_can_change_it(hand_in, course):
    hand_in(one={"ada": 2, "bo": 2, "cy": 2})
    mark_in_formgrader(course / "out", by_id(course / "out")["cy"]["key"], 1)
    marks, printed = hand_in(one={"ada": 3, "cy": 2}, two={"bo": 3})
    assert marks == ["3", "2", "1", ""]
    assert "essay of ada: changed from 2 to 3" in printed
    assert "but keeps the 2 that it had" in printed and "but keeps the 1 that it had" in printed


def test_marks_typed_into_the_folders_own_sheet_are_never_lost(course):
    own = fill_in(course / "out", course / "out/essays.xlsx", {"ada": 2})
    grade(course / "quiz.ipynb", course / "in", course / "out", None, False)
    (kept,) = own.parent.glob("essays-edited-*.xlsx")
    grade(course / "quiz.ipynb", course / "in", course / "out", None, False, marks=[kept])
    assert by_id(course / "out")["ada"]["total"] == "5"


def test_a_file_that_is_no_copy_of_the_sheet(course, capsys):
    write_files(course, {"other.csv": "id,mark\nada,3\n", "odd.csv": "mark,code\n3,x/y/essay\n"})
    arguments = course / "quiz.ipynb", course / "in", course / "out", None, False
    with pytest.raises(ValueError, match="no columns called mark and code"):
        grade(*arguments, marks=[course / "other.csv"])
    grade(*arguments, marks=[course / "odd.csv"])
    assert "line 2: no answer here has the code 'x/y/essay'" in capsys.readouterr().out


def test_a_score_overruled_in_formgrader_outlasts_a_corrected_master(hand_in, course):
    mark_in_formgrader(course / "out", by_id(course / "out")["ada"]["key"], 0.5, "double", extra=1)
    master = course / "quiz.ipynb"
    master.write_text(master.read_text().replace("2171) == 4342", "5) == 10"))
    hand_in(one={"ada": 4})
    assert by_id(course / "out")["ada"]["total"] == "6.5"


def test_a_platform_that_has_other_points_is_warned_of(course, capsys):
    worksheet = Moodle().roster().replace(b"7.00", b"100.00").replace(b"s001@", b"ada@")
    roster = write_files(course, {"class.csv": worksheet}) / "class.csv"
    grade(course / "quiz.ipynb", course / "in", course / "out", roster, False)
    printed = capsys.readouterr().out
    assert "Moodle has this homework out of 100, and the totals are out of 7" in printed
    assert "Left out (not on the roster): bo; cy; di" in printed
