"""What a student does to an explorer or a box, and what they then read on it."""

from playwright.sync_api import expect

import classroom as cr


def slider(explorer, name):
    return explorer.get_by_role("slider", name=name, exact=True)


def grip(explorer, name):
    """Where the middle of a handle's grip is on the screen."""
    shape = slider(explorer, name).locator(".cr-grip")
    shape.evaluate("shape => shape.scrollIntoView({block: 'center'})")
    box = shape.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(explorer, name, right, down=0):
    x, y = grip(explorer, name)
    mouse = explorer.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + right, y + down, steps=4)
    mouse.up()


def swipe(page, x, y, right, down=0):
    """Playwright can tap but not swipe, so the touches go through Chromium's own protocol."""
    session = page.context.new_cdp_session(page)
    moves = [("touchMove", [{"x": x + right * i / 4, "y": y + down * i / 4}]) for i in range(1, 5)]
    for kind, points in [("touchStart", [{"x": x, "y": y}]), *moves]:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    # A finger lifted on the move is a fling, and Chromium spends the next tap on stopping that.
    page.wait_for_timeout(300)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def value(explorer, name):
    return float(slider(explorer, name).get_attribute("aria-valuenow"))


def counts(explorer):
    names = "tp", "fn", "fp", "tn"
    texts = {name: explorer.locator(f"[data-count={name}]").text_content() for name in names}
    return cr.Outcomes(**{name: int(text.replace(",", "")) for name, text in texts.items()})


def expect_counts(explorer, outcomes):
    for name, count in vars(outcomes).items():
        expect(explorer.locator(f"[data-count={name}]")).to_have_text(f"{count:,}", timeout=30_000)


def expect_rate(explorer, name, rate):
    shown = explorer.locator(f'[data-metric="{name}"] b')
    expect(shown).to_have_text(f"{rate:.3f}", timeout=30_000)


def answer(box, text):
    """Returns where the reply is."""
    box.get_by_role("textbox").first.fill(str(text))
    box.get_by_role("button", name="Check").click()
    return box.get_by_role("status")


def expect_answer(box, text):
    """With the reply to it."""
    expect(box.get_by_role("textbox")).to_have_value(text)
    expect(box.get_by_role("status")).not_to_be_empty()


def kinds_met(drill, turns):
    """Also checks that each question fits the screen."""
    return drill.evaluate(
        """(drill, turns) => Array.from({length: turns}, () => {
          [...drill.querySelectorAll("button")].find(b => b.textContent == "Next question").click();
          const prompt = drill.querySelector(".cr-prompt");
          if (prompt.scrollWidth > prompt.clientWidth) throw Error(`${prompt.dataset.kind} is cut`);
          return prompt.dataset.kind;
        })""",
        turns,
    )
