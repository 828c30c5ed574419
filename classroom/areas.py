"""What lies under a curve."""

import math
import warnings
from statistics import NormalDist

import numpy as np

from .inputs import as_rate
from .roc import RocCurve, check_curve


def auc(curve: RocCurve) -> float:
    """The area under the ROC curve: the chance that a positive outranks a negative.

    A tie counts as half. Below 0.5, the scores rank the classes backwards.
    """
    check_curve(curve)
    widths = np.diff(curve.fp)
    both_sides = curve.tp[:-1] + curve.tp[1:]
    return int(widths @ both_sides) / (2 * curve.positives * curve.negatives)


def partial_auc(curve: RocCurve, max_fpr: float = 0.1, standardized: bool = False) -> float:
    """The area left of max_fpr. Standardized (McClish), chance is 0.5 and perfect is 1."""
    check_curve(curve)
    max_fpr = as_rate(max_fpr, "max_fpr")
    if max_fpr == 0:
        raise ValueError("max_fpr must be above 0, or there is no area to measure.")
    end = curve.fpr.searchsorted(max_fpr)  # the first point that is not left of the cap
    edge = slice(end - 1, end + 1)
    x = np.append(curve.fpr[:end], max_fpr)
    y = np.append(curve.tpr[:end], np.interp(max_fpr, curve.fpr[edge], curve.tpr[edge]))
    area = float(np.diff(x) @ (y[:-1] + y[1:]) / 2)
    if not standardized:
        return area
    chance, perfect = max_fpr**2 / 2, max_fpr
    return (1 + (area - chance) / (perfect - chance)) / 2


def average_precision(curve: RocCurve) -> float:
    """The precision at each cutoff, weighted by the recall gained there."""
    check_curve(curve)
    precision = curve.tp[1:] / (curve.tp[1:] + curve.fp[1:])
    return float(np.diff(curve.tp) @ precision / curve.positives)


def auc_interval(curve: RocCurve, level: float = 0.95) -> tuple[float, float]:
    """DeLong's confidence interval for the AUC, clipped to [0, 1]."""
    area = auc(curve)
    if as_rate(level, "level") in (0, 1):
        raise ValueError("level must be above 0 and below 1, such as 0.95.")
    if min(curve.positives, curve.negatives) < 2:
        raise ValueError("An interval needs at least two cases of each class.")

    # The AUC is the mean of either of these, so its variance comes from their spread.
    negatives_beaten = 1 - (curve.fpr[:-1] + curve.fpr[1:]) / 2  # by a positive at each step
    positives_above = (curve.tpr[:-1] + curve.tpr[1:]) / 2  # a negative at each step
    variance = sum(
        float(np.diff(counts) @ (share - area) ** 2) / (n - 1) / n
        for counts, share, n in [
            (curve.tp, negatives_beaten, curve.positives),
            (curve.fp, positives_above, curve.negatives),
        ]
    )
    if variance == 0:
        warnings.warn(
            "The classes do not overlap, or all scores are equal, so the interval has no width. "
            "That does not make the AUC certain.",
            stacklevel=2,
        )
    margin = NormalDist().inv_cdf((1 + level) / 2) * math.sqrt(variance)
    return max(0.0, area - margin), min(1.0, area + margin)
