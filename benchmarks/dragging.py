"""From a move of the mouse to the new picture, against `interact` with matplotlib, in JupyterLab.

The clock runs in the page, from the mouse event's time stamp to the end of the frame that shows the
change. It leaves out the display's own delay.
"""

import re
import time
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from playwright.sync_api import Locator, Page

from tests.browser import lab as harness

MOVES = 60
VIEW_MESSAGE = re.compile(r'"msg_type": ?"(comm_open|comm_msg|execute_result)"')

SCORES = """
import numpy as np
import classroom as cr
random = np.random.default_rng(0)
y_true = random.random({size}) < 0.3
y_score = 1 / (1 + np.exp(-random.normal(1.5 * y_true - 0.75)))
curve = cr.roc_curve(y_true, y_score)
"""

# What does not depend on the cutoff is computed once, which is more than most tutorials do.
INTERACT = """
import ipywidgets, matplotlib.pyplot as plt, sklearn.metrics
fpr, tpr, _ = sklearn.metrics.roc_curve(y_true, y_score)
histograms = [np.histogram(y_score[y_true == side], 40) for side in (True, False)]

@ipywidgets.interact(cutoff=(0, 1, 0.001))
def draw(cutoff=0.5):
    counts = sklearn.metrics.confusion_matrix(y_true, y_score >= cutoff)
    _, (scores, roc, matrix) = plt.subplots(1, 3, figsize=(9, 3))
    for histogram in histograms:
        scores.stairs(*histogram, fill=True, alpha=0.5)
    scores.axvline(cutoff)
    roc.plot(fpr, tpr)
    roc.plot(*counts[:, 1] / counts.sum(axis=1), "o")
    matrix.imshow(counts)
    for (row, column), count in np.ndenumerate(counts):
        matrix.text(column, row, count)
    plt.show()
"""

STOPWATCH = """() => {
  let moved;
  addEventListener("pointermove", (event) => { moved = event.timeStamp }, true);
  const afterThisFrame = () => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => { window.taken ??= performance.now() - moved };
    channel.port2.postMessage(null);
  });
  const explorer = document.querySelector(".cr");
  const changes = {characterData: true, childList: true, subtree: true};
  if (explorer) new MutationObserver(afterThisFrame).observe(explorer, changes);
  document.addEventListener("load", ({target}) => target.decode?.().then(afterThisFrame), true);
}"""


def milliseconds(page: Page, handle: Locator) -> list[float]:
    handle.hover()
    box = handle.bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.evaluate(STOPWATCH)
    page.mouse.down()
    times = []
    for move in range(MOVES + 1):
        page.wait_for_timeout(150 + move % 17)  # so that moves fall at every phase of a frame
        page.evaluate("window.taken = null")
        page.mouse.move(x + (-1) ** move * (15 + move % 30), y)
        time.sleep(0.05)  # asking at once would run Playwright's own script in the timed frame
        times.append(page.wait_for_function("window.taken", polling=100).json_value())
    return times[1:]  # the first warms up


def measure(page: Page, lab: harness.Lab, cells: list[str], handle: str) -> tuple[list[float], int]:
    """The time of each move, and the bytes sent for the view: its script, data and fallbacks."""
    frames: list[Any] = []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda frame: frames.append(frame)))
    lab.run(page, *cells)
    page.wait_for_timeout(2000)
    sent = sum(len(frame) for frame in frames if VIEW_MESSAGE.search(str(frame)))
    times = milliseconds(page, page.locator(handle))
    harness.close(page)
    return times, sent


def run() -> None:
    with TemporaryDirectory() as out, harness.chromium() as browser, harness.serve(out) as lab:
        for size in 1_000, 1_000_000:
            scores = SCORES.format(size=size)
            explorer = [scores, "cr.roc_explorer(curve)"]
            ours, sent = measure(harness.new_page(browser), lab, explorer, ".cr-scores .cr-grip")
            theirs, _ = measure(harness.new_page(browser), lab, [scores, INTERACT], ".noUi-handle")
            print(
                f"{size:>9,} scores: roc_explorer {np.median(ours):.1f} ms "
                f"(95th percentile {np.percentile(ours, 95):.1f} ms, {sent / 1000:.0f} kB sent), "
                f"interact {np.median(theirs):.0f} ms, "
                f"{np.median(theirs) / np.median(ours):.0f} times faster"
            )
