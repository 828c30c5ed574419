"""Judge scores that claim to be probabilities. For both measures, lower is better."""

import math
import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import inputs
from .inputs import Label

MOST_BINS = 100


@inputs.called_as("cr.brier_score(y_true, y_prob, positive=...)")
def brier_score(y_true: ArrayLike, y_prob: ArrayLike, positive: Label = None) -> float:
    """The mean squared gap between the probability and what happened (1 or 0).

    >>> brier_score([1, 0], [0.75, 0.5])
    0.15625
    """
    is_positive, probability = _checked(y_true, y_prob, positive)
    return float(np.mean((probability - is_positive) ** 2))


@inputs.called_as("cr.log_loss(y_true, y_prob, positive=...)")
def log_loss(y_true: ArrayLike, y_prob: ArrayLike, positive: Label = None) -> float:
    """The mean of -log(the probability given to what really happened).

    >>> round(log_loss([1, 0], [0.5, 0.5]), 3)
    0.693
    """
    is_positive, probability = _checked(y_true, y_prob, positive)
    given_to_truth = np.where(is_positive, probability, 1 - probability)
    if given_to_truth.min() == 0:
        warnings.warn(
            f"The prediction at position {given_to_truth.argmin()} was certain and wrong: it gave "
            "a probability of 0 to what happened. So the log loss is inf.",
            stacklevel=3,
        )
        return math.inf
    return abs(float(np.mean(-np.log(given_to_truth))))  # abs, or a perfect result prints as -0.0


@dataclass(frozen=True)
class CalibrationBin:
    """Cases that were given similar probabilities."""

    cases: int
    mean_probability: float
    share_positive: float


def calibration_bins(
    y_true: ArrayLike, y_prob: ArrayLike, positive: Label = None, bins: int = 5
) -> list[CalibrationBin]:
    """Cut 0 to 1 into equal bins, and leave out the empty ones. An edge goes in the lower bin."""
    is_positive, probability = _checked(y_true, y_prob, positive)
    if not isinstance(bins, int | np.integer) or not 1 <= bins <= MOST_BINS:
        raise ValueError(f"bins must be a whole number from 1 to {MOST_BINS}, not {bins!r}.")
    inner_edges = np.arange(1, bins) / bins
    bin_of_case = inner_edges.searchsorted(probability)
    members = [bin_of_case == number for number in np.unique(bin_of_case)]
    return [
        CalibrationBin(int(m.sum()), float(probability[m].mean()), float(is_positive[m].mean()))
        for m in members
    ]


def _checked(
    y_true: ArrayLike, y_prob: ArrayLike, positive: Label
) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    actual, classes = inputs.as_labels(y_true, "y_true")
    probability = inputs.as_probabilities(y_prob)
    inputs.check_paired(y_true, y_prob, "y_prob")
    if len(classes) > 1:
        return actual == inputs.two_classes(classes, positive)[0], probability
    # Unlike a curve, these measures make sense when every case is in the same class.
    if inputs.is_yes_no(classes) and classes != [1]:
        classes = [1, *classes]
    return actual == inputs.choose_positive(classes, positive), probability
