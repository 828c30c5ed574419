"""Make the manual's pictures from the real product: python -m tools.take_pictures [NAME...]"""

import io
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

import classroom as cr
from classroom.bank import kinds_of, topics_named
from classroom.bank.question import Question
from classroom.homework import draw_matrix
from classroom_cli.lessons import lesson_paths
from tests.browser import lab as harness
from tests.classroom_cli.grading.students import answer, save, solved

from .environments import CHECKOUT, run

PICTURES = CHECKOUT / "docs/pictures"
Page = Any  # Playwright's


def keep(name: str, png: bytes) -> None:
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    PICTURES.mkdir(exist_ok=True)
    small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    small.save(PICTURES / f"{name}.png", optimize=True)


def classroom(folder: Path, *arguments: str | Path) -> None:
    run(folder, sys.executable, "-m", "classroom_cli", *arguments)


def boundary(page: Page, _: Path) -> None:
    penguins = cr.load("penguins")
    inputs = penguins[["bill_depth_mm", "body_mass_g"]]
    explorer = cr.boundary_explorer(inputs, penguins.actual, positive="male", angle=45)
    html = explorer._repr_mimebundle_()[0]["text/html"]
    page.set_content(f'<body style="font-family:sans-serif">{html}')
    keep("boundary", page.locator(".cr").screenshot())


def lecture(page: Page, folder: Path) -> None:
    classroom(folder, "export", lesson_paths()[4], "--out", "site")
    page.set_viewport_size({"width": 1060, "height": 596})
    page.goto((folder / "site" / f"{lesson_paths()[4].stem}.slides.html").as_uri())
    page.wait_for_selector(".reveal.ready")
    page.evaluate(
        """Reveal.slide(Reveal.getSlides().findIndex((s) => s.querySelector(".cr-roc-explorer")))"""
    )
    page.wait_for_timeout(1500)  # until the slide has faded in
    keep("slide", page.screenshot())

    page.set_viewport_size({"width": 860, "height": 900})
    page.goto((folder / "site/practice.html").as_uri())
    drill = page.locator(".cr")
    kinds = kinds_of(topics_named("metrics"))
    questions = [q for kind in kinds for q in kind.variants("drill first", 20) if q.table]
    while not (asked := [question for question in questions if is_shown(question, drill)]):
        page.evaluate("localStorage.clear()")  # the drill starts with a random question
        page.reload()
    drill.get_by_role("textbox").fill(f"{asked[0].likely_mistakes[0].value:.3f}")
    page.keyboard.press("Enter")
    keep("practice", drill.screenshot())


def is_shown(question: Question, drill: Page) -> bool:
    shown = drill.inner_html()
    return question.ask in shown and all(f">{n}<" in shown for n in vars(question.table).values())


def grading(page: Page, folder: Path) -> None:
    """A made-up class, in which some students make the usual mistakes."""
    master = CHECKOUT / "notebooks/solutions/hw1.ipynb"
    for number in range(1, 13):
        student = f"s{number:03}"
        notebook = solved(master, student)
        spam = draw_matrix(student, "hw1-mail", ["Spam", "Real"]).outcomes("Spam")
        rates = [cr.sensitivity(spam), cr.ppv(spam), cr.false_positive_rate(spam)]
        if number % 3 == 1:
            rates[:2] = rates[1], rates[0]
        if number % 4 == 0:
            rates[2] *= 100
        names = "spam_caught", "junk_that_is_spam", "real_mail_lost"
        lines = [f"{name} = {rate:.3f}" for name, rate in zip(names, rates, strict=True)]
        save(answer(notebook, "q3", "\n".join(lines)), folder / f"class/{student}.ipynb")
    classroom(folder, "grade", master, "class", "--out", "grades", "--feedback")
    page.set_viewport_size({"width": 900, "height": 620})
    page.goto((folder / "grades/report.html").as_uri())
    keep("report", page.screenshot())
    page.set_viewport_size({"width": 900, "height": 800})
    page.goto(min((folder / "grades/feedback").glob("s001*.html")).as_uri())
    page.get_by_role("heading", name="3.").first.evaluate("heading => heading.scrollIntoView()")
    keep("feedback", page.screenshot())


TAKERS: dict[str, Callable[[Page, Path], None]] = {
    taker.__name__: taker for taker in (boundary, lecture, grading)
}

if __name__ == "__main__":
    with harness.chromium() as browser, TemporaryDirectory() as scratch:
        for wanted in sys.argv[1:] or TAKERS:
            TAKERS[wanted](harness.new_page(browser, width=1060), Path(scratch))
