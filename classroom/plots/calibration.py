"""What a classifier said would happen, against what did."""

from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from classroom.display.theme import INK, MUTED
from classroom.inputs import Label
from classroom.probabilities import calibration_bins

from .axes import unit_square

MOST_LABELLED = 10


def plot_calibration(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    positive: Label = None,
    bins: int = 5,
    ax: Axes | None = None,
) -> Axes:
    """A point for each bin of similar probabilities. Well calibrated ones lie on the diagonal."""
    filled = calibration_bins(y_true, y_prob, positive, bins)
    ax = unit_square(ax, "Mean predicted probability", "Share that are actually positive")
    x, y = [b.mean_probability for b in filled], [b.share_positive for b in filled]
    ax.plot(x, y, "o-", color=INK, lw=2.2, ms=8, clip_on=False, zorder=3)
    (diagonal,) = ax.plot([0, 1], [0, 1], "--", color=MUTED, lw=1)
    ax.legend([diagonal], ["perfectly calibrated"], loc="upper left", fontsize=11, edgecolor="none")
    if len(filled) > MOST_LABELLED:
        return ax
    for b in filled:
        # The curve rises to the right, so there is room below and right of a point.
        across, up = (9, -9) if b.share_positive > 0.06 else (18, 6)
        if b.mean_probability > 0.85:
            across, up = -9, 9
        ax.annotate(
            f"n = {b.cases:,}",
            (b.mean_probability, b.share_positive),
            (across, up),
            textcoords="offset points",
            ha="left" if across > 0 else "right",
            va="center",
            size=11,
            color=INK,
            bbox={"color": "white", "alpha": 0.75, "pad": 0.5},
        )
    return ax
