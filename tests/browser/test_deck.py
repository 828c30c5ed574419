"""Presenting live, by the steps in docs/presenting.md."""

import nbformat
from playwright.sync_api import expect

from classroom_cli.lessons import slide_type
from tests.classroom_cli.export.test_export import code, text

from .hands import counts, drag
from .lab import NOTEBOOK, open_panel, open_tab

LESSON = "04_roc_curve.ipynb"
VOTE = "<details><summary>Option</summary>\n\nIts reason\n\n</details>"
FITS = f"{NOTEBOOK}.content.outerNode.scrollHeight <= {NOTEBOOK}.content.outerNode.clientHeight"


def press_to_reach(page, key, index):
    page.keyboard.press(key)
    page.wait_for_function(f"{NOTEBOOK}.content.activeCellIndex == {index}")


def present(page):
    open_panel(page).get_by_text("Present", exact=True).click()


def leave(page):
    """JupyterLab stores that it is presenting, and other tests share the server."""
    with page.expect_response(lambda reply: "deck" in reply.url and reply.request.method == "PUT"):
        page.get_by_title("Exit Deck").click()


def test_presenting(lab, page):
    page.set_viewport_size({"width": 1280, "height": 720})
    lab.open(page, LESSON)
    step_through_a_lesson(page, nbformat.read(lab.folder / LESSON, 4).cells)
    lab.write(
        "own.ipynb",
        text(f"# A vote\n\n{VOTE}", "slide"),
        text("Count the hands", "notes"),
        text("## Too full\n\n" + "A line\n\n" * 18, "slide"),
        text("Pause", "notes"),
        code("1 / 0", "slide"),
        text("The end", "notes"),
    )
    open_tab(page, "own.ipynb")
    present_a_notebook_with_faults(page)


def step_through_a_lesson(page, cells):
    steps = [i for i, cell in enumerate(cells) if slide_type(cell) not in ("skip", "notes")]
    with_explorer = next(n for n, i in enumerate(steps) if "roc_explorer(" in cells[i].source)
    present(page)
    expect(page.locator(".jp-deck-mod-visible h1")).to_be_visible(timeout=180_000)

    for forward, back in ("Space", "Shift+Space"), ("PageDown", "PageUp"):
        press_to_reach(page, forward, steps[1])
        press_to_reach(page, back, steps[0])
    for index in steps[1 : with_explorer + 1]:  # every fragment gets its turn
        press_to_reach(page, "ArrowRight", index)
        page.wait_for_function(FITS)

    explorer = page.locator(".jp-deck-mod-visible .cr-roc-explorer")
    before = counts(explorer)
    drag(explorer, "Cutoff", 120)
    assert counts(explorer) != before
    press_to_reach(page, "Space", steps[with_explorer + 1])
    press_to_reach(page, "ArrowLeft", steps[with_explorer])
    press_to_reach(page, "Home", steps[0])
    leave(page)


def present_a_notebook_with_faults(page):
    page.get_by_text("Option", exact=True).click()
    present(page)
    expect(page.get_by_text("Cell 5 raised ZeroDivisionError")).to_be_visible()
    expect(page.get_by_title("Exit Deck")).to_have_count(0)
    page.get_by_role("button", name="Present anyway").click()
    expect(page.locator(".jp-deck-mod-visible summary")).to_be_visible()
    expect(page.locator("details[open]")).to_have_count(0)

    # JupyterLab's own keys go to the next cell, which here is always a speaker note.
    press_to_reach(page, "ArrowDown", 2)
    expect(page.locator(".jp-deck-mod-visible h2")).to_be_visible()
    page.wait_for_function(FITS)
    press_to_reach(page, "Shift+Enter", 4)
    press_to_reach(page, "ArrowDown", 4)
    press_to_reach(page, "ArrowUp", 2)
    press_to_reach(page, "ArrowLeft", 0)
    leave(page)
