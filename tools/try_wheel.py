"""Build the wheel, install it outside the checkout, and use it as a student and an instructor do.

python -m tools.try_wheel
"""

import os
import subprocess
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tests.browser import lab as harness
from tests.browser.hands import drag, value
from tests.classroom_cli.grading.students import save, sheet, solved

from .environments import CHECKOUT, build_wheel, run


def open_lesson_0(lab: harness.Lab, page: Any) -> None:
    """The address that `classroom start` opens must lead to the first lesson."""
    page.goto(lab.url())
    page.get_by_role("tab", name="00_start_here.ipynb").wait_for()
    page.locator(".jp-Notebook h1").wait_for()
    harness.wait_for_the_kernel(page)


def drag_in_lesson_4(start: list[str], folder: Path) -> None:
    """Open JupyterLab with a `classroom start` command, run the lesson and move its cutoff."""
    with harness.chromium() as browser, harness.serve(folder, start, cwd=folder) as lab:
        page = harness.new_page(browser)
        open_lesson_0(lab, page)
        lab.open(page, "04_roc_curve.ipynb")
        harness.run_all(page)
        explorer = harness.first_roc_explorer(page)
        drag(explorer, "Cutoff", 120)
        assert value(explorer, "Cutoff") > 0.6
        assert page.errors + page.outside == []
        harness.close(page)


def try_wheel(folder: Path) -> None:
    wheel = build_wheel(folder)
    assert not [name for name in zipfile.ZipFile(wheel).namelist() if "solutions" in name]
    install = "uv", "pip", "install", "--quiet", "--python", "env"
    classroom = str(folder / "env" / ("Scripts" if os.name == "nt" else "bin") / "classroom")

    run(folder, "uv", "venv", "--quiet", "env")
    run(folder, *install, wheel)
    drag_in_lesson_4([classroom, "start"], folder)
    refusal = subprocess.run([classroom, "export", "--out", "site"], capture_output=True, text=True)
    assert "needs the extra `teach`" in refusal.stderr

    run(folder, *install, f"{wheel}[teach]")
    run(folder, classroom, "export", "my-notebooks/04_roc_curve.ipynb", "--out", "site")
    assert (folder / "site/04_roc_curve.slides.html").is_file()

    master = CHECKOUT / "notebooks/solutions/hw1.ipynb"
    save(solved(master, "ab123"), folder / "handed-in/work.ipynb")
    run(folder, classroom, "grade", master, "handed-in", "--out", "grading")
    (grade,) = sheet(folder / "grading")
    assert (grade["status"], grade["auto_score"]) == ("graded", grade["auto_max"]), grade

    run(folder, *install, "--reinstall-package", "classifier-classroom", f"git+{CHECKOUT.as_uri()}")
    start = [classroom, "start", "from-git"]
    with harness.chromium() as browser, harness.serve(folder, start, cwd=folder) as lab:
        page = harness.new_page(browser)
        open_lesson_0(lab, page)
        harness.close(page)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        try_wheel(Path(scratch))
    print("The wheel starts, exports and grades, and a git address starts.")
