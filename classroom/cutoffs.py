"""Four ways to pick a point on a curve.

Cutoffs run from high to low, so taking the first of the best lets the highest win a tie.
"""

import warnings

from .inputs import as_cost, as_rate
from .roc import NOBODY, RocCurve, check_curve

# Rounding must not break a tie (3 * 0.1 against 0.3) or a cap that is met exactly (1 - 0.9).
ROUNDING = 1e-13


def cutoff_for_max_lift(curve: RocCurve) -> float:
    """The cutoff whose point is highest above the chance line."""
    check_curve(curve)
    lift = curve.tp * curve.negatives - curve.fp * curve.positives  # tpr - fpr, in whole numbers
    if lift.max() == 0:
        warnings.warn(
            f"No cutoff beats chance, so the result is inf: {NOBODY}. "
            "Do higher scores really mean the positive class?",
            stacklevel=2,
        )
    return float(curve.cutoffs[lift.argmax()])


def cutoff_for_min_cost(curve: RocCurve, fn_cost: float, fp_cost: float) -> float:
    """The cutoff at which the misses and false alarms cost least in total."""
    check_curve(curve)
    fn_cost, fp_cost = as_cost(fn_cost, "fn_cost"), as_cost(fp_cost, "fp_cost")
    if fn_cost == fp_cost == 0:
        raise ValueError("fn_cost and fp_cost are both 0, so every cutoff is free. Raise one.")
    cost = fn_cost * (curve.positives - curve.tp) + fp_cost * curve.fp
    cheapest = cost <= cost.min() * (1 + ROUNDING)
    return float(curve.cutoffs[cheapest.argmax()])


def cutoff_for_max_fpr(curve: RocCurve, max_fpr: float) -> float:
    """The most sensitive cutoff whose false positive rate is at most max_fpr."""
    check_curve(curve)
    last_allowed = curve.fpr.searchsorted(as_rate(max_fpr, "max_fpr") + ROUNDING, "right") - 1
    first_as_sensitive = curve.tp.searchsorted(curve.tp[last_allowed])
    return float(curve.cutoffs[first_as_sensitive])


def cutoff_for_min_sensitivity(curve: RocCurve, min_sensitivity: float) -> float:
    """Of the cutoffs this sensitive, the one with fewest false positives, then most true ones."""
    check_curve(curve)
    first_allowed = curve.tpr.searchsorted(as_rate(min_sensitivity, "min_sensitivity") - ROUNDING)
    last_as_specific = curve.fp.searchsorted(curve.fp[first_allowed], "right") - 1
    return float(curve.cutoffs[last_as_specific])
