"""A class's homework, from the platform's download back to its gradebook."""

import pytest
from typer.testing import CliRunner

from classroom_cli.app import app

from .platforms import Canvas, Moodle
from .students import fill_in, release, sheet, work, write_files


@pytest.mark.parametrize("platform", [Canvas, Moodle])
def test_a_term(platform, master, tmp_path, monkeypatch, quick):
    site, out = platform(), tmp_path / "out"
    monkeypatch.chdir(tmp_path)

    def run(download, *more):
        words = ["grade", "quiz.ipynb", download, "--out", "out", "--roster", "class.csv", *more]
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        rows = sheet(out)
        assert len(rows) == 6
        return result.output, {
            row["name"].split()[-1 if platform is Canvas else 0]: row for row in rows
        }

    # The master's second test wrongly refuses a float.
    corrected = master.read_text()
    master.write_text(corrected.replace("double(2171) == 4342", "str(double(2171)) == '4342'"))
    first = {
        site.file("ada"): work(master, "s001"),
        site.file("ada", original="scan.pdf"): b"%PDF",
        site.file("bo"): work(master, "s005", "Bo's essay.", b="def double(x): return 2.0 * x"),
        site.file("cy"): work(master, "s003", "Cy's essay.", a="ppv = 75"),
        site.file("di"): work(master, "", "Di's first essay."),
        site.file("flo"): b"{ cut off",
    }
    write_files(tmp_path / "first.zip", first | site.extras())
    (tmp_path / "class.csv").write_bytes(site.roster())
    printed, rows = run("first.zip")
    assert printed.startswith("Protection:")
    assert [rows[name]["auto_score"] for name in ("Ada", "Bo", "Cy", "Di")] == ["3", "1", "2", "3"]
    assert "typed the id s005, which belongs to" in rows["Bo"]["notes"]
    assert "typed no id" in rows["Di"]["notes"] and rows["Ada"]["notes"] == ""
    assert (rows["Ed"]["status"], rows["Flo"]["status"]) == ("no submission", "not a notebook")
    assert site.take_grades(out / "upload/gradebook.csv") == {}

    ada, bo, cy, di = (rows[name]["student_id"] for name in ("Ada", "Bo", "Cy", "Di"))
    fill_in(out, tmp_path / "one.xlsx", {ada: (4, "Clear, <b>and</b> $right$."), bo: 3})
    fill_in(out, tmp_path / "two.csv", {cy: "2,5", di: 1})
    both = "--marks", "one.xlsx", "--marks", "two.csv"
    run("first.zip", *both, "--feedback")
    assert rows["Bo"]["status"] == "check"
    assert "bo" not in site.take_grades(out / "upload/gradebook.csv")
    assert "bo" not in site.take_feedback(out / "upload/feedback.zip")
    release(out, rows["Bo"]["key"])
    run("first.zip")
    assert site.take_grades(out / "upload/gradebook.csv") == {"ada": 7, "bo": 4, "cy": 4.5, "di": 4}

    late = {
        site.file("cy", late=True, original="quiz-1.ipynb"): work(master, "s003", "Cy's essay."),
        site.file("di", late=True): work(master, "s004", "Di's second essay."),
    }
    write_files(tmp_path / "late", late)
    (tmp_path / "class.csv").write_bytes(site.roster(late=["cy", "di"]))
    printed, rows = run("late", *both)
    assert "essay changed after it was marked 1" in rows["Di"]["notes"]
    assert "Left out (essays to mark): " + di in printed
    assert [name for name, row in rows.items() if row["late"]] == ["Cy", "Di"]
    assert site.take_grades(out / "upload/gradebook.csv") == {"ada": 7, "bo": 4, "cy": 5.5}
    assert site.take_feedback(out / "upload/feedback.zip").keys() == {"ada", "bo", "cy"}

    fill_in(out, tmp_path / "three.xlsx", {di: 2})
    master.write_text(corrected)
    run("late", "--marks", "three.xlsx")
    printed, rows = run("first.zip")
    assert "Checked 0 new or changed" in printed
    totals = {"ada": 7, "bo": 6, "cy": 5.5, "di": 5}
    assert site.take_grades(out / "upload/gradebook.csv") == totals
    assert {
        name.lower(): float(row["total"]) for name, row in rows.items() if row["total"]
    } == totals
    assert (
        "Left out (not a notebook): s006" in printed and "Left out (no submission): s005" in printed
    )
    feedback = site.take_feedback(out / "upload/feedback.zip")
    assert feedback.keys() == totals.keys()
    assert all(f"{total} of 7 points" in feedback[who] for who, total in totals.items())
    assert "Clear, <b>and</b> $right$." in feedback["ada"] and "second essay" in feedback["di"]
    assert not [text for text in feedback.values() if "2171" in text or "rubric" in text]
