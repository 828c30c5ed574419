"""The parts of a report: rates, a comparison, groups and calibration."""

import math
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from classroom import metrics
from classroom.areas import auc
from classroom.confusion import Outcomes
from classroom.intervals import compare_auc, rate_interval
from classroom.probabilities import brier_score
from classroom.rates import METRICS, count
from classroom.roc import RocCurve

from .section import Section

Booleans = NDArray[np.bool_]
REPORTED = metrics.sensitivity, metrics.specificity, metrics.ppv, metrics.npv, metrics.accuracy
UNDEFINED = "A rate is undefined when there are no cases to divide by."


def rates(o: Outcomes, rule: str) -> Section:
    rows = [[METRICS[metric].heading, *_with_interval(metric, o)] for metric in REPORTED]
    baseline = max(o.tp + o.fn, o.fp + o.tn) / o.total
    sentences = [
        rule,
        f"The baseline always says the more common class. Its accuracy is {baseline:.3f}.",
    ]
    if any("undefined" in row for row in rows):
        sentences.append(UNDEFINED)
    caption = f"TP {o.tp:,}, FN {o.fn:,}, FP {o.fp:,}, TN {o.tn:,}"
    return Section(sentences, caption, ["On test", "Rate", "95% interval"], rows)


def _with_interval(metric: Callable[..., float], o: Outcomes) -> tuple[str, str]:
    if count(o, METRICS[metric].whole) == 0:
        return "undefined", "none"
    low, high = rate_interval(metric, o)
    return f"{metric(o):.3f}", f"{low:.3f} to {high:.3f}"


def comparison(
    is_positive: Booleans, scores: dict[str, NDArray[Any]], curves: list[RocCurve]
) -> Section:
    (first, a), (second, b) = scores.items()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", metrics.UndefinedMetricWarning)  # said below in words
        found = compare_auc(is_positive, a, b)
    if math.isnan(found.p_value):
        verdict = "These cases are too few, or too alike, to say how sure that difference is."
    elif found.low <= 0 <= found.high:
        verdict = "The interval includes 0, so these cases do not show that either AUC is higher."
    else:
        leader = first if found.difference > 0 else second
        verdict = f"The interval does not include 0: good evidence that {leader}'s AUC is higher."
    difference = (
        f"The first minus the second is {found.difference:.3f}, "
        f"with a 95% interval from {found.low:.3f} to {found.high:.3f}."
    )
    rows = [[name, f"{auc(curve):.3f}"] for name, curve in zip(scores, curves, strict=True)]
    return Section([difference, verdict], "On test", ["Score", "AUC"], rows)


def groups(
    is_positive: Booleans, called: Booleans, group: NDArray[Any], names: list[str]
) -> Section:
    shown = {METRICS[metric].heading: metric for metric in REPORTED[:3]}
    rows = []
    for name in names:
        o = _outcomes(is_positive[group == name], called[group == name])
        pairs = [_with_interval(metric, o) for metric in shown.values()]
        cells = [rate if rate == "undefined" else f"{rate} ({ends})" for rate, ends in pairs]
        rows.append([name, f"{o.tp + o.fn:,} of {o.total:,}", *cells])
    sentences = ["The 95% intervals are in brackets. A small group has wide ones."]
    if any("undefined" in row[2:] for row in rows):
        sentences.append(UNDEFINED)
    return Section(sentences, "On test", ["Group", "Positives", *shown], rows)


def _outcomes(is_positive: Booleans, called: Booleans) -> Outcomes:
    return Outcomes(
        tp=np.sum(is_positive & called),
        fn=np.sum(is_positive & ~called),
        fp=np.sum(~is_positive & called),
        tn=np.sum(~is_positive & ~called),
    )


def calibration(is_positive: Booleans, probability: NDArray[np.float64]) -> Section:
    said = float(probability.mean())
    share, ends = _with_interval(metrics.prevalence, _outcomes(is_positive, is_positive))
    return Section(
        [
            f"The mean probability is {said:.3f}. The share of cases that are positive is "
            f"{share} (95% interval {ends}). "
            f"The Brier score is {brier_score(is_positive, probability):.3f}."
        ]
    )
