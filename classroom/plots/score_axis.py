"""Where scores go along an axis from 0 to 1. The figure and the explorer both draw from this."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from classroom.roc import RocCurve, cutoff_text

Floats = NDArray[np.floating[Any]]
Ticks = list[tuple[float, str]]

LEFT, RIGHT = 0.03, 0.94  # the room on the right is for the cutoff above every score
ROW_HEIGHT = 0.17  # of each class's row, as a share of the axis's length
LARGEST_SCORE = 1e305  # beyond it, the length of the axis overflows
MOST_DECADES = 250  # on a log scale, anything smaller stands at zero
MOST_DOTS, MOST_LEVELS, BARS = 300, 12, 44


@dataclass
class ScoreAxis:
    """Each list of marks has two rows: the positives', then the negatives'."""

    title: str
    place: Callable[[Floats], Floats]  # where a cutoff's line stands
    ticks: Ticks
    dot_size: float = 0
    dots: list[list[tuple[float, int, int]]] | None = None  # place, height in dots, step
    bars: list[list[tuple[float, float, int]]] | None = None  # left, right, count


def score_axis(curve: RocCurve) -> ScoreAxis:
    """A dot per case where they fit, a bar per level for ratings, and otherwise a histogram."""
    scores = curve.cutoffs[1:]
    counts = [np.diff(curve.tp), np.diff(curve.fp)]
    axis = _continuous_axis(curve)
    places = axis.place(scores)

    if curve.positives + curve.negatives <= MOST_DOTS:
        for size in 0.04, 0.028, 0.02, 0.014, 0.01:
            dots = [_pile(places, row, size) for row in counts]
            if (1 + max(level for row in dots for _, level, _ in row)) * size <= ROW_HEIGHT:
                axis.dot_size, axis.dots = size, dots
                return axis
    if len(scores) <= MOST_LEVELS:
        return _level_axis(curve)
    edges = np.linspace(places[-1], places[0], BARS + 1)
    axis.bars = [
        _bars(edges[:-1], edges[1:], np.histogram(places, BARS, weights=row)[0]) for row in counts
    ]
    return axis


def _continuous_axis(curve: RocCurve) -> ScoreAxis:
    low, high = float(curve.cutoffs[-1]), float(curve.cutoffs[1])
    if max(-low, high) > LARGEST_SCORE:
        raise ValueError(
            f"Scores beyond ±{LARGEST_SCORE:g} are too large to draw. Divide them all by the same "
            "number, which leaves the curve as it is."
        )
    if _is_skewed(curve, low, high) and (axis := _log_axis(curve.cutoffs[1:], low, high)):
        return axis
    if low == high:
        low, high = low - max(1, abs(low)), high + max(1, abs(high))
    elif low >= 0 and low + 0.5 < high <= 1:  # probabilities
        low, high = 0, 1
    ticks = np.array(MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high))
    return _axis("Score", lambda values: values, low, high, ticks)


def _is_skewed(curve: RocCurve, low: float, high: float) -> bool:
    """Whether a few scores dwarf the rest, so that a plain axis would put most in one bar."""
    called = curve.tp + curve.fp
    upper, lower = curve.cutoffs[called.searchsorted(called[-1] * np.array([0.1, 0.9]))]
    return len(curve.cutoffs) - 1 > MOST_LEVELS and upper - lower < (high - low) / 6


def _log_axis(scores: Floats, low: float, high: float) -> ScoreAxis | None:
    """Logarithmic far from zero and plain near it, so zero and negative scores have a place."""
    top = math.log10(max(-low, high))
    small = float(np.quantile(np.abs(scores[scores != 0]), 0.05))
    bottom = math.floor(max(math.log10(small), top - MOST_DECADES, -300))
    sizes = 10.0 ** np.arange(bottom, top + 1)
    decades = np.concatenate([-sizes[::-1], [0], sizes])
    decades = decades[(low <= decades) & (decades <= high)]
    if len(decades) < 2:
        return None
    ticks = decades[:: len(decades) // 7 + 1]
    return _axis("Score (log scale)", lambda x: np.arcsinh(2 * x / 10.0**bottom), low, high, ticks)


def _axis(
    title: str, stretch: Callable[[Any], Any], low: float, high: float, tick_values: Floats
) -> ScoreAxis:
    def place(values: Floats) -> Floats:
        with np.errstate(over="ignore"):  # a cutoff far beyond the scores stands at the end
            share = (stretch(values) - stretch(low)) / (stretch(high) - stretch(low))
        return np.clip(LEFT + (RIGHT - LEFT) * share, 0, 1)

    ticks = zip(place(tick_values).round(4).tolist(), tick_values, strict=True)
    # Adding 0 turns -0 into 0.
    return ScoreAxis(title, place, [(x, f"{value + 0:.10g}") for x, value in ticks if 0 < x < 1])


def _level_axis(curve: RocCurve) -> ScoreAxis:
    """Each level has a slot, and a cutoff stands at the left of the lowest slot that it takes."""
    levels = curve.cutoffs[:0:-1]
    edges = np.linspace(LEFT, 1 - LEFT, len(levels) + 1)
    middles, half = (edges[:-1] + edges[1:]) / 2, 0.36 / len(levels)
    return ScoreAxis(
        "Score",
        lambda values: edges[levels.searchsorted(values)],
        [(float(x), cutoff_text(curve, level)) for x, level in zip(middles, levels, strict=True)],
        bars=[
            _bars(middles - half, middles + half, np.diff(n)[::-1]) for n in (curve.tp, curve.fp)
        ],
    )


def _bars(left: Floats, right: Floats, counts: NDArray[Any]) -> list[tuple[float, float, int]]:
    bars = zip(left.round(4).tolist(), right.round(4).tolist(), counts.tolist(), strict=True)
    return [(start, end, int(count)) for start, end, count in bars if count]


def _pile(places: Floats, counts: NDArray[Any], size: float) -> list[tuple[float, int, int]]:
    """Drop each case's dot to the lowest level at which it touches no other."""
    last_at_level: dict[int, float] = {}
    dots = []
    for index in np.repeat(np.arange(len(places)), counts).tolist():
        x, level = float(places[index]), 0
        while last_at_level.get(level, np.inf) - x < size * 0.9:
            level += 1
        last_at_level[level] = x
        dots.append((round(x, 4), level, index + 1))
    return dots
