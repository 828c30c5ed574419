"""Areas under a curve: the AUC with its interval, the partial AUC and the average precision."""

import math
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .inputs import as_rate
from .intervals import standard_errors_for
from .roc import RocCurve, check_curve, takes_a_curve


@takes_a_curve
def auc(curve: RocCurve) -> float:
    """The area under the ROC curve: the chance that a positive outranks a negative.

    A tie counts as half. Below 0.5, the scores rank the classes backwards.

    >>> from classroom import roc_curve
    >>> auc(roc_curve([1, 0, 1, 0], [9, 8, 7, 6]))
    0.75
    """
    check_curve(curve)
    # Measured in counts, the whole square has one unit of area for each pair of cases.
    pairs = curve.positives * curve.negatives
    return _area_of_trapezoids(x=curve.fp, y=curve.tp) / pairs


def _area_of_trapezoids(x: NDArray[Any], y: NDArray[Any]) -> float:
    """Between each point and the next is a trapezoid: its width times its average height."""
    widths = np.diff(x)
    average_heights = (y[:-1] + y[1:]) / 2
    return float(np.sum(widths * average_heights))


@takes_a_curve
def partial_auc(curve: RocCurve, max_fpr: float = 0.1, standardized: bool = False) -> float:
    """The area left of max_fpr. Standardized (McClish), chance is 0.5 and perfect is 1.

    >>> from classroom import roc_curve
    >>> partial_auc(roc_curve([1, 0, 1, 0], [9, 8, 7, 6]), max_fpr=0.5)
    0.25
    """
    check_curve(curve)
    max_fpr = as_rate(max_fpr, "max_fpr")
    if max_fpr == 0:
        raise ValueError("max_fpr must be above 0, or there is no area to measure.")
    area = _area_of_trapezoids(*points_up_to(curve, max_fpr))
    if not standardized:
        return area
    chance, perfect = max_fpr**2 / 2, max_fpr
    return (1 + (area - chance) / (perfect - chance)) / 2


def points_up_to(curve: RocCurve, max_fpr: float) -> tuple[NDArray[Any], NDArray[Any]]:
    """The points left of max_fpr, and then the point where the curve reaches it."""
    end = int(np.sum(curve.fpr < max_fpr))
    crossing = slice(max(end - 1, 0), end + 1)
    height = np.interp(max_fpr, curve.fpr[crossing], curve.tpr[crossing])
    return np.append(curve.fpr[:end], max_fpr), np.append(curve.tpr[:end], height)


@takes_a_curve
def average_precision(curve: RocCurve) -> float:
    """The precision at each cutoff, weighted by the recall gained there.

    >>> from classroom import roc_curve
    >>> average_precision(roc_curve([1, 0, 0, 1], [9, 8, 7, 6]))  # the mean of 1/1 and 2/4
    0.75
    """
    check_curve(curve)
    precision = curve.tp[1:] / (curve.tp[1:] + curve.fp[1:])
    positives_gained = np.diff(curve.tp)
    return float(np.dot(positives_gained, precision) / curve.positives)


@takes_a_curve
def auc_interval(curve: RocCurve, level: float = 0.95) -> tuple[float, float]:
    """DeLong's confidence interval for the AUC, clipped to [0, 1].

    >>> from classroom import roc_curve
    >>> low, high = auc_interval(roc_curve([1, 1, 0, 1, 0, 0], [9, 8, 7, 6, 5, 4]))
    >>> round(low, 2), high
    (0.58, 1.0)
    """
    area, z = auc(curve), standard_errors_for(level)
    if min(curve.positives, curve.negatives) < 2:
        raise ValueError("An interval needs at least two cases of each class.")

    def variance_of_mean(shares: NDArray[Any], cases_with_each: NDArray[Any]) -> float:
        n = int(cases_with_each.sum())
        return float(np.sum(cases_with_each * (shares - area) ** 2)) / (n - 1) / n

    # The AUC is the mean share of the negatives that a positive beats. It is also the mean share
    # of the positives that beat a negative. Each class adds the variance of its own mean.
    negatives_beaten = 1 - (curve.fpr[:-1] + curve.fpr[1:]) / 2
    positives_above = (curve.tpr[:-1] + curve.tpr[1:]) / 2
    variance = variance_of_mean(negatives_beaten, cases_with_each=np.diff(curve.tp))
    variance += variance_of_mean(positives_above, cases_with_each=np.diff(curve.fp))
    if variance == 0:
        warnings.warn(
            "The classes do not overlap, or all scores are equal, so the interval has no width. "
            "That does not make the AUC certain.",
            stacklevel=3,
        )
    margin = z * math.sqrt(variance)
    return max(0.0, area - margin), min(1.0, area + margin)
