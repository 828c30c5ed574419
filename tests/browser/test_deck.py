"""Presenting a shipped lesson live, by the steps in docs/presenting.md."""

import nbformat
from playwright.sync_api import expect

from classroom_cli.lessons import slide_type

from .hands import counts, drag
from .lab import NOTEBOOK

LESSON = "04_roc_curve.ipynb"


def press_to_reach(page, key, index):
    page.keyboard.press(key)
    page.wait_for_function(f"{NOTEBOOK}.content.activeCellIndex == {index}")


def test_the_present_button_runs_the_lesson_and_the_keys_step_through_it(lab, page):
    cells = nbformat.read(lab.folder / LESSON, 4).cells
    steps = [i for i, cell in enumerate(cells) if slide_type(cell) not in ("skip", "notes")]
    with_explorer = next(n for n, i in enumerate(steps) if "roc_explorer(" in cells[i].source)
    lab.open(page, LESSON)
    page.get_by_text("Present", exact=True).click()
    expect(page.locator(".jp-deck-mod-visible h1")).to_be_visible(timeout=180_000)

    for forward, back in ("Space", "Shift+Space"), ("PageDown", "PageUp"):
        press_to_reach(page, forward, steps[1])
        press_to_reach(page, back, steps[0])
    for index in steps[1 : with_explorer + 1]:  # every fragment gets its turn
        press_to_reach(page, "ArrowRight", index)

    explorer = page.locator(".jp-deck-mod-visible .cr-roc-explorer")
    before = counts(explorer)
    drag(explorer, "Cutoff", 120)
    assert counts(explorer) != before
    press_to_reach(page, "Space", steps[with_explorer + 1])
    press_to_reach(page, "ArrowLeft", steps[with_explorer])
    assert not page.evaluate(f"{NOTEBOOK}.content.widgets.some(cell => cell.headingCollapsed)")
    press_to_reach(page, "Home", steps[0])

    page.get_by_title("Exit Deck").click()
    expect(page.get_by_text("Present", exact=True)).to_be_visible()
