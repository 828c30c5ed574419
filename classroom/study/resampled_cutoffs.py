"""A histogram of the cutoffs that resamples choose."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from classroom.display.theme import COST, INK, MUTED
from classroom.plots.axes import styled_axes

BARS = 25


def plot_wandering(chosen: Sequence[float], cutoff: float, ax: Axes | None = None) -> Axes:
    """A cutoff of inf has no place on the axis, so it gets a bar of its own at the right."""
    ax = styled_axes(ax, 7, 3.2)
    finite = [value for value in chosen if value < math.inf]
    ends = [value for value in [*finite, cutoff] if value < math.inf] or [0.0]
    low, high = min(ends), max(ends)
    span = high - low or max(abs(low), 1.0)
    place_of_inf = low + 1.2 * span
    ax.hist(finite, np.linspace(low, low + span, BARS + 1).tolist(), color=MUTED, alpha=0.6)
    if len(finite) < len(chosen) or cutoff == math.inf:
        ticks = [tick for tick in ax.get_xticks().tolist() if finite and low <= tick <= low + span]
        ax.bar(place_of_inf, len(chosen) - len(finite), span / BARS, color=COST)
        ax.set_xticks([*ticks, place_of_inf], [*(f"{tick:.10g}" for tick in ticks), "inf"])
    ax.axvline(min(cutoff, place_of_inf), color=INK, lw=2, label="our cutoff")
    ax.set_xlabel("Cutoff chosen", size=12)
    ax.set_ylabel("Resamples", size=12)
    ax.legend(fontsize=12, edgecolor="none")
    return ax
