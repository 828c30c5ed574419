"""Choose which of a long curve's cutoffs are worth sending to the browser."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from classroom.roc import RocCurve

MOST_STEPS = 2000
SPREAD = np.linspace(0, 1, 300)


def thinned_steps(curve: RocCurve, also: ArrayLike = 0) -> NDArray[np.intp]:
    """Every step of a short curve. Of a long one: the hull's corners, and an even spread."""
    if len(curve.cutoffs) <= MOST_STEPS + 1:
        return np.arange(len(curve.cutoffs))
    along_the_curve = (curve.tpr + curve.fpr).searchsorted(2 * SPREAD)
    return np.unique(np.r_[hull_corners(curve), along_the_curve, np.asarray(also)])


def hull_corners(curve: RocCurve) -> list[int]:
    """The corners of the upper convex hull. The best cutoff for any costs is one of them."""
    x, y = curve.fp, curve.tp
    corners = [0, len(x) - 1]
    chords = [(0, len(x) - 1)]
    while chords:
        start, end = chords.pop()
        between = slice(start, end)
        height = y[between] * (x[end] - x[start]) - x[between] * (y[end] - y[start])
        if highest := int(height.argmax()):
            corners.append(start + highest)
            chords += [(start, start + highest), (start + highest, end)]
    return sorted(corners)
