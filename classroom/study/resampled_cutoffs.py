"""A histogram of the cutoffs that resamples choose."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from classroom.display.theme import COST, INK, MUTED
from classroom.plots.axes import styled_axes

BARS = 25


def plot_wandering(chosen: Sequence[float], cutoff: float, is_reversed: bool) -> Axes:
    """A cutoff of inf has no place on the axis, so it gets a bar of its own at one end."""
    ax = styled_axes(None, 7, 3.2)
    finite = [value for value in chosen if value < math.inf]
    ends = [value for value in [*finite, cutoff] if value < math.inf] or [0.0]
    low, high = min(ends), max(ends)
    span = high - low or max(abs(low), 1.0)
    place_of_inf = low + 1.2 * span
    ax.hist(finite, np.linspace(low, low + span, BARS + 1).tolist(), color=MUTED, alpha=0.6)
    # For reversed scores, the cutoffs are the file's numbers times -1. The labels undo that.
    sign = -1 if is_reversed else 1
    left, right = ax.get_xlim()
    ticks = [tick for tick in ax.get_xticks().tolist() if finite and left <= tick <= right]
    labels = {tick: f"{sign * tick + 0:.10g}" for tick in ticks}
    if len(finite) < len(chosen) or cutoff == math.inf:
        ax.bar(place_of_inf, len(chosen) - len(finite), span / BARS, color=COST)
        labels[place_of_inf] = str(sign * math.inf)
    ax.set_xticks(list(labels), list(labels.values()))
    ax.xaxis.set_inverted(is_reversed)
    ax.axvline(min(cutoff, place_of_inf), color=INK, lw=2, label="our cutoff")
    ax.set_xlabel("Cutoff chosen", size=12)
    ax.set_ylabel("Resamples", size=12)
    ax.legend(fontsize=12, edgecolor="none")
    return ax
