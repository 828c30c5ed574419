"""An essay's mark, from formgrader to grades.csv."""

import shlex

from playwright.sync_api import expect

from classroom_cli.grading.grade import grade
from tests.classroom_cli.grading.students import answer, quiz_master, save, sheet, solved

from .axe import serious_violations
from .lab import serve

ESSAY = "<img src=x onerror='throw 1'> is my essay."


def test_a_mark_typed_in_formgrader_reaches_the_sheet_and_the_feedback(page, tmp_path, capsys):
    master, out = quiz_master(tmp_path), tmp_path / "my%20grades"  # % means more in an address
    save(answer(solved(master, "ada"), "essay", ESSAY), tmp_path / "in/ada.ipynb")
    grade(master, tmp_path / "in", out, None, feedback=False)
    (printed,) = [line for line in capsys.readouterr().out.splitlines() if "jupyterlab" in line]

    with serve(out, shlex.split(printed), cwd=out) as lab:
        page.goto(lab.url())
        for item in "Nbgrader", "Formgrader":
            page.get_by_role("menuitem", name=item).last.click()
        marking = page.frame_locator("iframe")
        for link in "Manual Grading", "quiz":
            marking.get_by_role("link", name=link).click()
        marking.get_by_text("Notebook ID").wait_for()
        for link in "quiz", "Submission #1":
            marking.locator("tbody").get_by_role("link", name=link).click()
        marking.get_by_text(ESSAY).wait_for()
        expect(marking.get_by_text("The rubric.")).to_be_visible()
        expect(marking.locator("input#double")).to_have_attribute("placeholder", "2")  # loaded
        for field, typed in ("input#essay", "3.5"), ("#essay-comment", "Well argued."):
            with page.expect_response(lambda response: response.request.method == "PUT"):
                marking.locator(field).fill(typed)
                marking.locator(field).blur()
        page.goto("about:blank")
    # nbgrader's own page asks a CDN for MathJax. Marking works without it.
    page.errors[:] = [error for error in page.errors if "MathJax" not in error]
    page.outside[:] = [address for address in page.outside if "mathjax" not in address]

    grade(master, tmp_path / "in", out, None, feedback=True)
    (ada,) = sheet(out)
    assert (ada["manual_score"], ada["total"]) == ("3.5", "6.5")
    page.goto((out / "report.html").as_uri())
    assert serious_violations(page) == []
    page.goto((out / f"feedback/{ada['key']}.html").as_uri())
    expect(page.get_by_text("Well argued.")).to_be_visible()
    assert serious_violations(page) == []
