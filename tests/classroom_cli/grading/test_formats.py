"""Grading folders as each release stored them. Never make these files again."""

import json
import shutil

import pytest

from classroom_cli.grading.grade import grade

from .students import STORED, by_id


def opened(tmp_path, name, submissions="in"):
    if not (tmp_path / "out").exists():
        shutil.unpack_archive(STORED / f"{name}.zip", tmp_path)
    grade(tmp_path / "quiz.ipynb", tmp_path / submissions, tmp_path / "out", None, feedback=True)
    return by_id(tmp_path / "out")


def feedback(tmp_path, row):
    return (tmp_path / f"out/feedback/{row['key']}.html").read_text("utf-8")


def test_format_1(tmp_path):
    (ada,) = opened(tmp_path, "course-format-1").values()
    assert (ada["auto_score"], ada["total"], ada["notes"]) == ("2", "4.5", "")
    assert "Say &lt;why&gt;." in feedback(tmp_path, ada)
    assert json.loads((tmp_path / "out/grading.json").read_text())["format"] == 2


@pytest.mark.parametrize("name", ["canvas-format-1", "canvas-format-2"])
def test_a_canvas_class(tmp_path, name):
    """501 resubmitted after marking, 502 and 503 sent one file, and 504's test was overruled."""
    for submissions in "late", "in":
        rows = opened(tmp_path, name, submissions)
        totals = {user: row["total"] for user, row in rows.items()}
        assert totals == {"501": "6.5", "502": "4", "503": "4", "504": "4.5"}
        assert (rows["501"]["late"], rows["503"]["typed_id"]) == ("yes", "bo")
        assert all(f"For {row['typed_id']}." in feedback(tmp_path, row) for row in rows.values())


def test_a_later_format_is_refused(tmp_path):
    shutil.unpack_archive(STORED / "course-format-1.zip", tmp_path)
    (tmp_path / "out/grading.json").write_text('{"format": 3, "homework": "quiz"}')
    with pytest.raises(ValueError, match="later release"):
        opened(tmp_path, "course-format-1")
