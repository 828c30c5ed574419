"""One textbook formula per function."""

import functools
import math
import warnings
from collections.abc import Callable
from typing import ParamSpec

from .confusion import ConfusionMatrix, Outcomes
from .inputs import check_kind

Arguments = ParamSpec("Arguments")


class UndefinedMetricWarning(UserWarning):
    """A rate came to 0/0, because the group that it describes is empty."""


def _share(part: int, whole: int, *, of: str) -> float:
    if whole == 0:
        message = f"This rate is 0/0, which is undefined: there are no {of}."
        warnings.warn(message, UndefinedMetricWarning, stacklevel=4)
        return math.nan
    return part / whole


def _binary(formula: Callable[Arguments, float]) -> Callable[Arguments, float]:
    """Explain, when a metric is given a whole matrix, that it needs a positive class."""

    @functools.wraps(formula)
    def metric(*args: Arguments.args, **kwargs: Arguments.kwargs) -> float:
        for given in (*args, *kwargs.values()):
            check_kind(given, Outcomes, "Pass matrix.outcomes(positive=...) or curve.at(cutoff).")
        return formula(*args, **kwargs)

    return metric


def accuracy(o: Outcomes | ConfusionMatrix) -> float:
    """Of all the cases, the share that were called rightly.

    >>> accuracy(Outcomes(tp=100, fn=0, fp=30, tn=70))
    0.85
    """
    if isinstance(o, ConfusionMatrix):
        return _share(int(o.counts.diagonal().sum()), o.total, of="cases")
    check_kind(o, Outcomes, "Pass a ConfusionMatrix or its outcomes.")
    return _share(o.tp + o.tn, o.total, of="cases")


@_binary
def sensitivity(o: Outcomes) -> float:
    """Of the actual positives, the share called positive. Also called recall."""
    return _share(o.tp, o.tp + o.fn, of="actual positives")


@_binary
def specificity(o: Outcomes) -> float:
    """Of the actual negatives, the share called negative."""
    return _share(o.tn, o.tn + o.fp, of="actual negatives")


@_binary
def false_positive_rate(o: Outcomes) -> float:
    """Of the actual negatives, the share called positive: 1 - specificity."""
    return _share(o.fp, o.fp + o.tn, of="actual negatives")


@_binary
def ppv(o: Outcomes) -> float:
    """Of the cases called positive, the share that are positive. Also called precision."""
    return _share(o.tp, o.tp + o.fp, of="predicted positives")


@_binary
def npv(o: Outcomes) -> float:
    """Of the cases called negative, the share that are negative."""
    return _share(o.tn, o.tn + o.fn, of="predicted negatives")


@_binary
def prevalence(o: Outcomes) -> float:
    """Of all the cases, the share that are actually positive."""
    return _share(o.tp + o.fn, o.total, of="cases")


@_binary
def youden_j(o: Outcomes) -> float:
    """The height of an ROC point above the chance line. Also called lift."""
    return sensitivity(o) - false_positive_rate(o)


@_binary
def balanced_accuracy(o: Outcomes) -> float:
    """The accuracy there would be if both classes were equally common."""
    return (sensitivity(o) + specificity(o)) / 2


@_binary
def f1(o: Outcomes) -> float:
    """The harmonic mean of sensitivity and PPV. True negatives play no part."""
    return _share(2 * o.tp, 2 * o.tp + o.fp + o.fn, of="positives, actual or predicted")


recall = sensitivity
precision = ppv
lift = youden_j
