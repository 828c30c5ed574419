"""A confusion matrix, as counts or with a mark for each case."""

import math
import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from numpy.typing import NDArray

from classroom.confusion import ConfusionMatrix, Outcomes
from classroom.display import theme
from classroom.display.theme import INK, MUTED
from classroom.display.theme import OUTCOME_COLOURS as COLOURS
from classroom.inputs import Label, check_kind, choose_positive

from .axes import as_text, styled_axes

OUTCOME_NAMES = {
    "TP": "true positives",
    "FN": "false negatives",
    "FP": "false positives",
    "TN": "true negatives",
}


LARGEST_TYPE, SMALLEST_TYPE = 18, 12  # points
CHARACTER_WIDTH = 0.64  # of the type's size
MOST_WRITTEN = 20  # with more classes than this, the colours stand alone


def plot_matrix(
    matrix: ConfusionMatrix, ax: Axes | None = None, *, positive: Label = None, shares: bool = False
) -> Axes:
    """Right answers in blue and mistakes in orange, darker for a larger share of the row.

    Given a positive class, the cells take the colours of TP, FN, FP and TN. With shares=True,
    each row shows shares of its actual class in place of counts.
    """
    check_kind(matrix, ConfusionMatrix, "Make one with confusion_matrix(y_true, y_pred).")
    size = len(matrix.labels)
    of_row = matrix.counts / np.maximum(matrix.counts.sum(axis=1, keepdims=True), 1)
    texts = _cell_texts(matrix, shares) if size <= MOST_WRITTEN else {}
    longest = max(map(len, texts.values()), default=1)
    width, height = _inches_for_cells(size, longest)
    names = _wrapped(matrix.labels)
    name_inches = _inches_for(max(len(line) for name in names for line in name.splitlines()))
    upright = name_inches <= width / len(names)
    above = 0.2 * max(len(name.splitlines()) for name in names) if upright else name_inches
    ax = styled_axes(ax, width + name_inches + 0.5, height + above + 0.5)

    colours = np.where(np.eye(size)[..., None], to_rgba(theme.RIGHT), to_rgba(theme.WRONG))
    if positive is not None:
        outcome = _outcome_of_each_cell(matrix, positive)
        colours = to_rgba_array(list(COLOURS.values()))[outcome]
        if size <= 5:
            for (i, j), which in np.ndenumerate(outcome):
                ax.text(j - 0.44, i - 0.43, list(COLOURS)[which], va="top", size=11, color=INK)
    colours[..., 3] = 0.62 * np.sqrt(of_row)  # the root keeps rare mistakes visible
    ax.imshow(colours, aspect=height / width)
    for (i, j), text in texts.items():
        colour = INK if matrix.counts[i, j] else MUTED
        ax.add_artist(_CellText(j, i, text, longest, color=colour, ha="center", va="center"))
    if texts:
        edges = np.arange(size + 1) - 0.5
        ax.hlines(edges, -0.5, size - 0.5, "#d5d9df", lw=1, clip_on=False)
        ax.vlines(edges, -0.5, size - 0.5, "#d5d9df", lw=1, clip_on=False)
    _label_matrix(ax, matrix.labels, upright)
    return ax


def _cell_texts(matrix: ConfusionMatrix, shares: bool) -> dict[tuple[int, ...], str]:
    def share(count: int, class_size: int) -> str:
        return f"{count / class_size:.2f}" if class_size else "0/0"

    sizes = matrix.counts.sum(axis=1)
    return {
        cell: share(int(count), sizes[cell[0]]) if shares else str(count)
        for cell, count in np.ndenumerate(matrix.counts)
    }


def _outcome_of_each_cell(matrix: ConfusionMatrix, positive: Label) -> NDArray[np.intp]:
    """0 for TP, 1 for FN, 2 for FP and 3 for TN."""
    place = matrix.labels.index(choose_positive(matrix.labels, positive))
    is_negative = np.arange(len(matrix.labels)) != place
    return 2 * is_negative[:, None] + is_negative


def _inches_for(characters: int) -> float:
    return characters * CHARACTER_WIDTH * SMALLEST_TYPE / 72


def _inches_for_cells(size: int, longest: int) -> tuple[float, float]:
    """A square, made wider where the numbers need it."""
    side = min(1.4 + 0.6 * size, 4.9)
    if size > MOST_WRITTEN:
        return side, side
    return max(side, size * _inches_for(longest + 2)), max(side, 0.3 * size)


class _CellText(Text):
    """A number that is as large as its cell allows. That is known only once it is drawn."""

    def __init__(self, x: int, y: int, text: str, longest: int, **style: Any) -> None:
        super().__init__(x, y, text, **style)
        self._longest = longest
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        corner, opposite = self.get_transform().transform([(0, 0), (1, 1)])
        width, height = abs(opposite - corner) / renderer.points_to_pixels(1.0)
        fits_across = width / (self._longest + 1) / CHARACTER_WIDTH
        self.set_fontsize(min(LARGEST_TYPE, fits_across, 0.6 * height))
        super().draw(renderer)


def plot_outcomes(
    outcomes: Outcomes,
    ax: Axes | None = None,
    *,
    labels: Sequence[Label] = ("Positive", "Negative"),
) -> Axes:
    """The four outcomes as a two-by-two diagram with a mark for each case."""
    check_kind(outcomes, Outcomes, "Pass matrix.outcomes(positive=...) or curve.at(cutoff).")
    if len(labels) != 2:
        raise ValueError("labels must name two classes, the positive one first.")
    ax = styled_axes(ax, 7.2, 4.6)
    counts = {name: getattr(outcomes, name.lower()) for name in COLOURS}
    per_mark = math.ceil(max(*counts.values(), 1) / 3000)
    across = max(10, math.ceil(math.sqrt(2.4 * max(counts.values()) / per_mark)))
    for (name, count), (i, j), marker in zip(counts.items(), np.ndindex(2, 2), "oX^s", strict=True):
        corner = j - 0.49, i - 0.485
        ax.add_patch(Rectangle(corner, 0.98, 0.97, color=COLOURS[name], alpha=0.12, lw=0))
        title = f"{name}: {count:,} {OUTCOME_NAMES[name]}"
        if count == 1:
            title = title.removesuffix("s")
        ax.text(j - 0.45, i - 0.36, title, va="center", size=12, weight="bold", color=INK)
        row, column = np.divmod(np.arange(math.ceil(count / per_mark)), across)
        x, y = j - 0.45 + 0.9 * (column + 0.5) / across, i - 0.24 + 1.55 * (row + 0.5) / across
        ax.scatter(x, y, (150 / across) ** 2, COLOURS[name], marker=marker, lw=0)
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5))
    _label_matrix(ax, labels, upright=True)
    if per_mark > 1:
        ax.set_title(f"One mark is up to {per_mark:,} cases", loc="right", size=11, color=MUTED)
    return ax


def _ticks(labels: Sequence[Label]) -> range:
    return range(0, len(labels), math.ceil(len(labels) / MOST_WRITTEN))


def _wrapped(labels: Sequence[Label]) -> list[str]:
    """The names that are written. With few classes there is room for several lines."""
    width, lines = (12, 4) if len(labels) <= 5 else (40, 1)
    return [
        textwrap.fill(str(labels[i]), width, break_long_words=False)
        if len(str(labels[i])) <= width * lines
        else textwrap.fill(str(labels[i])[: width * lines - 1] + "…", width)
        for i in _ticks(labels)
    ]


def _label_matrix(ax: Axes, labels: Sequence[Label], upright: bool) -> None:
    ticks, names = _ticks(labels), [as_text(name) for name in _wrapped(labels)]
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    ax.set_xticks(ticks, names, rotation=0 if upright else 90)
    ax.set_yticks(ticks, names)
    ax.set_xlabel("Predicted", size=13, weight="bold", color=INK)
    ax.set_ylabel("Actual", size=13, weight="bold", color=INK)
    ax.tick_params(length=0, labelsize=12)
    ax.spines[:].set_visible(False)
