"""Judge a cutoff by the counts that it gives, since many numbers give the same counts."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from classroom import cutoffs, metrics
from classroom.rates import METRICS
from classroom.roc import RocCurve

from .advice import ADVICE, STRICT
from .feedback import Feedback, wrong
from .judge import NOISE, THREE_DECIMALS, Band, NumberKey, roundings
from .mistakes import Function, just_above

Steps = NDArray[np.bool_]  # one entry for each of a curve's cutoffs

RULES: dict[Function, str] = {
    cutoffs.cutoff_for_max_lift: "Another cutoff has a larger lift, sensitivity minus FP rate.",
    cutoffs.cutoff_for_min_cost: "Another cutoff costs less, adding up misses and false alarms.",
    cutoffs.cutoff_for_max_fpr: "Of the cutoffs whose false positive rate is within the cap, "
    "take the one that finds the most positives.",
    cutoffs.cutoff_for_min_sensitivity: "Of the cutoffs that are sensitive enough, find the one "
    "with the fewest false positives, and then the most true positives.",
}
ALLOWED: dict[Function, str] = {
    cutoffs.cutoff_for_max_fpr: "That is within the cap, but another cutoff does better. ",
    cutoffs.cutoff_for_min_sensitivity: "That reaches the floor, but another cutoff does better. ",
}
# To keep a key small, replies quote only this many of the rates past a cap or a floor.
QUOTED_RATES = 40


def cutoff_key(
    rule: Function, curve: RocCurve, options: dict[str, float], own: Sequence[Band]
) -> NumberKey:
    best = _best_steps(rule, curve, **options)
    bands = list(_bands(curve, best, Feedback(True, None, "No cutoff does better.")))
    # Three decimals are enough, unless the scores are so close together that they say nothing.
    if np.ptp(curve.cutoffs[1:]) > 0.1:
        rounded = Feedback(True, None, "That is a best cutoff, rounded.")
        bands += [Band.around(c, rounded, NOISE) for c in _rounded(curve, best, range(3, 12))]
    bands += own
    bands += _not_meant_as_cutoffs(curve, best, rule(curve, **options))
    bands += _other_rules(rule, curve, options)
    bands += _past_the_limit(rule, curve, options)
    just_below_best = curve.cutoffs[1:][best[:-1] & ~best[1:]].tolist()
    bands += [Band(cutoff, cutoff, wrong("strict_cutoff", STRICT)) for cutoff in just_below_best]
    no_number = wrong(None, "A cutoff is a number to compare the scores with. It is not undefined.")
    not_best = wrong(None, ALLOWED.get(rule, "") + RULES[rule])
    return NumberKey(rule(curve, **options), bands, no_number, not_best)


def _runs(steps: Steps) -> list[tuple[int, int]]:
    """The first and last position of each unbroken run of chosen steps."""
    edges = np.flatnonzero(np.diff(steps, prepend=False, append=False)).tolist()
    return [(first, end - 1) for first, end in zip(edges[::2], edges[1::2], strict=True)]


def _bands(curve: RocCurve, steps: Steps, reply: Feedback) -> Iterator[Band]:
    """All the numbers that give the same counts as one of these steps."""
    for first, last in _runs(steps):
        low = just_above(curve.cutoffs[last + 1]) if last + 1 < len(steps) else -math.inf
        yield Band(low, float(curve.cutoffs[first]), reply)


def _ends(curve: RocCurve, steps: Steps) -> list[float]:
    return sorted({float(curve.cutoffs[end]) for run in _runs(steps) for end in run} - {math.inf})


def _rounded(curve: RocCurve, steps: Steps, decimals: Sequence[int]) -> list[float]:
    return sorted({near for end in _ends(curve, steps) for near in roundings(end, decimals)})


def _not_meant_as_cutoffs(curve: RocCurve, best: Steps, chosen: float) -> Iterator[Band]:
    """Slips that give a number which is none of the scores."""
    for cutoff in _ends(curve, best):
        if 100 * cutoff > max(1, curve.cutoffs[1]):
            yield Band.around(
                100 * cutoff, wrong("percent", ADVICE["percent"]), 100 * THREE_DECIMALS
            )
    too_short = wrong("rounding", "That is close, but it changes the counts. Give more digits.")
    for rounded in _rounded(curve, best, [1, 2, 3]):
        if rounded not in curve.cutoffs and rounded not in (0, 1):
            yield Band.around(rounded, too_short, NOISE)
    for metric in (metrics.youden_j, metrics.sensitivity, metrics.false_positive_rate):
        value = metric(curve.at(chosen))
        if round(value, 3) not in curve.cutoffs:
            advice = f"That is the {METRICS[metric].name} at a best cutoff. Give the cutoff itself."
            yield Band.around(value, wrong("other_metric", advice))


def _other_rules(rule: Function, curve: RocCurve, options: dict[str, float]) -> Iterator[Band]:
    if rule is cutoffs.cutoff_for_min_cost:
        swapped = options | {"fn_cost": options["fp_cost"], "fp_cost": options["fn_cost"]}
        advice = "Did you swap the two costs? A miss is an FN, and a false alarm is an FP."
        yield from _bands(curve, _best_steps(rule, curve, **swapped), wrong("transposed", advice))
    if rule is not cutoffs.cutoff_for_max_lift:
        reply = wrong("other_metric", f"That is a cutoff with the largest lift. {RULES[rule]}")
        yield from _bands(curve, _best_steps(cutoffs.cutoff_for_max_lift, curve), reply)


def _past_the_limit(rule: Function, curve: RocCurve, options: dict[str, float]) -> Iterator[Band]:
    if rule is cutoffs.cutoff_for_max_fpr:
        name, rates, limit = "breaks_cap", curve.fpr, options["max_fpr"]
        excess = rates - limit
        advice = "At that cutoff the false positive rate is {}, which breaks the cap of {:g}."
    elif rule is cutoffs.cutoff_for_min_sensitivity:
        name, rates, limit = "below_floor", curve.tpr, options["min_sensitivity"]
        excess = limit - rates
        advice = "At that cutoff the sensitivity is {}, which is below the floor of {:g}."
    else:
        return
    past = excess > cutoffs.ROUNDING
    for amount in np.unique(excess[past])[:QUOTED_RATES]:
        steps = excess == amount
        decimals = max(3, math.ceil(-math.log10(amount)))  # enough to tell it from the limit
        rate = f"{rates[steps.argmax()]:.{decimals}f}"
        yield from _bands(curve, steps, wrong(name, advice.format(rate, limit)))
    yield from _bands(curve, past, wrong(name, ADVICE[name]))


def _best_steps(rule: Function, curve: RocCurve, **options: float) -> Steps:
    """For each of the curve's cutoffs, whether it is as good as the one that the rule picks."""
    best = curve.at(rule(curve, **options))
    more_tp, more_fp = curve.tp - best.tp, curve.fp - best.fp
    if rule is cutoffs.cutoff_for_max_lift:
        return more_tp * curve.negatives == more_fp * curve.positives
    if rule is cutoffs.cutoff_for_min_cost:
        saved, spent = more_tp * options["fn_cost"], more_fp * options["fp_cost"]
        if (prevalence := options.get("prevalence")) is not None:
            saved = saved * prevalence / curve.positives
            spent = spent * (1 - prevalence) / curve.negatives
        return np.isclose(saved, spent, rtol=cutoffs.ROUNDING, atol=0)
    if rule is cutoffs.cutoff_for_max_fpr:
        return (more_tp == 0) & (curve.fpr <= options["max_fpr"] + cutoffs.ROUNDING)
    return (more_tp == 0) & (more_fp == 0)
