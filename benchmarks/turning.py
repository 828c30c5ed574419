"""Turning the boundary explorer's line, against `interact` with matplotlib, in JupyterLab.

The clock is that of dragging.py. Each turn scores and sorts every case, and draws a new curve.
"""

from tempfile import TemporaryDirectory

import numpy as np

from tests.browser import lab as harness

from .dragging import measure

SIZE = 2_000
FRAME_MS = 1000 / 60

CASES = f"""
import numpy as np
import classroom as cr
random = np.random.default_rng(0)
y = random.random({SIZE}) < 0.5
X = random.normal(size=({SIZE}, 2)) + y[:, None]
"""

INTERACT = """
import ipywidgets, matplotlib.pyplot as plt, sklearn.metrics

@ipywidgets.interact(angle=(0, 180))
def draw(angle=90):
    across, up = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    scores = (X - X.mean(axis=0)) @ [across, up]
    counts = sklearn.metrics.confusion_matrix(y, scores >= 0)
    _, (cases, roc, matrix) = plt.subplots(1, 3, figsize=(9, 3))
    cases.scatter(*X.T, c=2 * y + (scores >= 0), s=6)
    cases.axline(X.mean(axis=0), X.mean(axis=0) + [-up, across])
    roc.plot(*sklearn.metrics.roc_curve(y, scores)[:2])
    roc.plot(*counts[:, 1] / counts.sum(axis=1), "o")
    matrix.imshow(counts)
    for (row, column), count in np.ndenumerate(counts):
        matrix.text(column, row, count)
    plt.show()
"""


def run() -> None:
    # At 90 degrees the grip is at the top, where a sideways move turns the line.
    explorer = [CASES, "cr.boundary_explorer(X, y, angle=90)"]
    with TemporaryDirectory() as out, harness.chromium() as browser, harness.serve(out) as lab:
        ours, sent = measure(harness.new_page(browser), lab, explorer, ".cr-dial .cr-grip")
        theirs, _ = measure(harness.new_page(browser), lab, [CASES, INTERACT], ".noUi-handle")
    print(
        f"{SIZE:,} cases: boundary_explorer {np.median(ours):.1f} ms "
        f"(95th percentile {np.percentile(ours, 95):.1f} ms, against a frame of {FRAME_MS:.1f} ms; "
        f"{sent / 1000:.0f} kB sent), interact {np.median(theirs):.0f} ms, "
        f"{np.median(theirs) / np.median(ours):.0f} times faster"
    )
