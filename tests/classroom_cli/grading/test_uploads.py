"""What goes back to Canvas and Moodle, and to whom."""

import csv
import io
import json
import os
import subprocess
import sys
import zipfile

import pytest

from .platforms import Canvas, Moodle
from .students import adjust, by_id, grade, only_an_id, release, set_points, work, write_files

pytestmark = pytest.mark.usefixtures("quick")


@pytest.fixture
def run(master, tmp_path):
    """Grade a quiz of 3 automatic points, and give the folder of uploads."""
    set_points(master, "essay", 0)

    def run(files, roster, **options):
        write_files(tmp_path, {"class.csv": roster})
        download = write_files(tmp_path / "in.zip", files)
        grade(master, download, tmp_path / "out", tmp_path / "class.csv", True, **options)
        return tmp_path / "out/upload"

    return run


@pytest.mark.parametrize(("platform", "with_bonus"), [(Canvas, 133.33), (Moodle, 100)])
def test_totals_are_scaled_to_the_platforms_points(master, run, platform, with_bonus):
    site = platform()
    files = {
        site.file("ada"): work(master, "s001"),
        site.file("bo"): work(master, "s002", a="ppv = 0"),
        site.file("cy"): work(master, "s003"),
    }
    roster = site.roster().replace(b"7.00", b"100.00")
    adjust(run(files, roster).parent, "s003,,1,Bonus")
    upload = run(files, roster)
    assert site.take_grades(upload / "gradebook.csv") == {"ada": 100, "bo": 66.67, "cy": with_bonus}
    text = site.take_feedback(upload / "feedback.zip")["bo"]
    assert "2 of 3 points" in text and "66.67 of 100" in text


def test_an_excused_student_is_left_out(master, run, capsys):
    site = Canvas()
    files = {site.file("ada"): work(master, "s001"), site.file("bo"): work(master, "s002")}
    upload = run(files, site.roster().replace(b"bo;S1;9;", b"bo;S1;9;EX"))
    assert site.take_grades(upload / "gradebook.csv") == {"ada": 7}
    assert "Left out (excused): s002" in capsys.readouterr().out


def test_feedback_never_goes_to_whoever_uploaded_anothers_file(master, run, capsys):
    site = Canvas()
    files = {site.file("ada"): work(master, "s002"), site.file("cy"): work(master, "s003")}
    out = run(files, site.roster()).parent
    (out / "choices.csv").write_text(f"file,student_id,counts\n{[*files][0]},s002,")
    upload = run(files, site.roster())
    assert site.take_grades(upload / "gradebook.csv") == {"bo": 7, "cy": 7}
    assert site.take_feedback(upload / "feedback.zip").keys() == {"cy"}
    assert "(no graded upload of their own): s002" in capsys.readouterr().out


@pytest.mark.parametrize("names", [("hw-Copy1", "hw"), ("hw", "hw-Copy1")])
def test_an_answered_notebook_beats_a_blank_one_and_two_answered_are_held(
    master, run, tmp_path, names
):
    site, blank = Canvas(), json.dumps(only_an_id(master, "s001"))

    def both(one, other):
        files = {
            f"{name}.ipynb": content for name, content in zip(names, [one, other], strict=True)
        }
        return write_files(tmp_path / "own.zip", files).read_bytes()

    files = {
        site.file("ada", original="hw.zip"): both(work(master, "s001"), blank),
        site.file("bo", original="hw.zip"): both(
            work(master, "s002"), work(master, "s002", a="ppv = 0")
        ),
        site.file("cy"): work(master, "s003"),
        site.file("cy"): json.dumps(only_an_id(master, "s003")),
    }
    upload = run(files, site.roster())
    assert site.take_grades(upload / "gradebook.csv") == {"ada": 7, "cy": 7}
    assert by_id(upload.parent)["s002"]["status"] == "check"


@pytest.mark.parametrize(("second", "totals"), [("draft.ipynb", {}), ("quiz-1.ipynb", {"ada": 7})])
def test_two_files_of_one_canvas_submission_are_held_but_a_resubmission_is_not(
    master, run, second, totals
):
    site = Canvas()
    files = {
        site.file("ada"): work(master, "s001", a="ppv = 0"),
        site.file("ada", original=second): work(master, "s001"),
    }
    assert site.take_grades(run(files, site.roster()) / "gradebook.csv") == totals


@pytest.mark.parametrize("name", ["ada.ipynb", Moodle().file("ada")])
def test_a_file_that_is_put_back_counts_again_but_not_one_in_an_old_download(
    master, run, tmp_path, name
):
    site, first = Moodle(), {name: work(master, "s001")}
    second = {name: work(master, "s001", a="ppv = 0")}
    for files, total in (first, 7), (second, 4.67), (first, 7), (first, 7), (second, 4.67):
        upload = run(files, site.roster())
        assert site.take_grades(upload / "gradebook.csv") == {"ada": total}
    grade(master, write_files(tmp_path / "old.zip", first), upload.parent, tmp_path / "class.csv")
    assert site.take_grades(upload / "gradebook.csv") == {"ada": 4.67}


def worksheet(header, *rows):
    return "\n".join([header, *(f"{row},,3.00,Yes,-,-,Old comment" for row in rows)])


ENGLISH = (
    "Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),"
    "Feedback comments"
)
GERMAN = (
    "Bewertung,Bestwertung,Änderbar,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Text"
)


@pytest.mark.parametrize(
    ("header", "column"),
    [
        (f"Identifier,Full name,Email address,Status,Group,{ENGLISH}", None),
        (f"ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,{GERMAN}", "Bewertung"),
    ],
)
def test_each_member_of_a_moodle_group_is_credited(master, run, header, column, capsys):
    people = [(1, "Ada L", "Red_team"), (2, "Bo O", "Red_team"), (3, "Cy N", "Blue")]
    rows = [f"Participant {n},{name},s00{n}@x.edu,Submitted,{group}" for n, name, group in people]
    files = {"Red team_3_assignsubmission_file/quiz.ipynb": work(master, "s002")}
    upload = run(files, worksheet(header, *rows), column=column)
    names, *grades = csv.reader(io.StringIO((upload / "gradebook.csv").read_text("utf-8")))
    assert grades == [["Participant 1", "3", "-"], ["Participant 2", "3", "-"]]
    assert names == [header.split(",")[place] for place in (0, 5, 9)]
    with zipfile.ZipFile(upload / "feedback.zip") as archive:  # Moodle goes by the group's number
        assert archive.namelist() == ["Red team_3_assignsubmission_file_/feedback.html"]
    adjust(upload.parent, "s001,,-1,For Ada alone")
    assert not (run(files, worksheet(header, *rows), column=column) / "feedback.zip").exists()
    adjust(upload.parent, "s001,double,1,Held back")
    run(files, worksheet(header, *rows), column=column)
    assert "(their group's results differ): s002" in capsys.readouterr().out


def test_moodles_anonymous_marking(master, run):
    roster = worksheet(f"Identifier,Status,{ENGLISH}", "Participant 501,Submitted for grading")
    upload = run({"Participant_501_assignsubmission_file/a.ipynb": work(master, "s001")}, roster)
    assert Moodle().take_grades(upload / "gradebook.csv") == {"ada": 3}
    assert "Submitted" not in by_id(upload.parent)["501"]["name"]


def test_a_scale_is_a_clear_stop(master, run):
    roster = Moodle().roster().replace(b"Maximum Grade", b"Scale").replace(b"7.00", b'"Fail\nPass"')
    with pytest.raises(ValueError, match="on a scale"):
        run({Moodle().file("ada"): work(master, "s001")}, roster)


def test_any_name_can_be_printed_to_a_pipe_on_windows(master, tmp_path):
    roster = Canvas().roster().replace(b"Absent", "Nguyễn".encode())
    write_files(tmp_path, {"class.csv": roster, f"in/{Canvas().file('ada')}": b"no notebook"})
    words = "grade quiz.ipynb in --out out --roster class.csv --trust-students"
    done = subprocess.run(
        [sys.executable, "-m", "classroom_cli", *words.split()],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    assert b"Nguy?n" in done.stdout


def test_a_release_does_not_hide_a_later_file(master, run):
    site = Canvas()
    out = run({site.file("ada"): work(master, "s002", a="ppv = 0")}, site.roster()).parent
    release(out, by_id(out)["s001"]["key"])
    again = {site.file("ada"): work(master, "s001")}
    assert site.take_grades(run(again, site.roster()) / "gradebook.csv") == {}
    release(out)
    assert site.take_grades(run(again, site.roster()) / "gradebook.csv") == {"ada": 7}
