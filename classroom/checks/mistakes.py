"""Make each usual mistake on purpose, to learn which answer it leads to."""

import math
from collections.abc import Callable, Iterator
from dataclasses import astuple, replace
from itertools import combinations
from typing import Any, NamedTuple

from classroom import metrics
from classroom.confusion import ConfusionMatrix, Outcomes
from classroom.roc import RocCurve

from .advice import STRICT, SWAPPED_AXES
from .judge import Slip

Function = Callable[..., Any]


class Metric(NamedTuple):
    name: str
    lesson: int  # the lesson by whose end a student has met it


METRICS: dict[Function, Metric] = {
    metrics.sensitivity: Metric("sensitivity", 2),
    metrics.specificity: Metric("specificity", 2),
    metrics.ppv: Metric("PPV", 2),
    metrics.npv: Metric("NPV", 2),
    metrics.false_positive_rate: Metric("false positive rate", 2),
    metrics.false_negative_rate: Metric("false negative rate", 2),
    metrics.accuracy: Metric("accuracy", 2),
    metrics.prevalence: Metric("prevalence", 3),
    metrics.balanced_accuracy: Metric("balanced accuracy", 3),
    metrics.f1: Metric("F1 score", 3),
    metrics.youden_j: Metric("lift (Youden's J)", 4),
    metrics.positive_likelihood_ratio: Metric("positive likelihood ratio", 10),
    metrics.negative_likelihood_ratio: Metric("negative likelihood ratio", 10),
}
CURVES_LESSON = 4
LAST_LESSON = 11

GROUPS = {
    "the actual positives": ("tp", "fn"),
    "the actual negatives": ("fp", "tn"),
    "the cases called positive": ("tp", "fp"),
    "the cases called negative": ("fn", "tn"),
    "all the cases": ("tp", "fn", "fp", "tn"),
}
# The metrics that are a plain share: the cells that are counted, and the group they are out of.
SHARES: dict[Function, tuple[tuple[str, ...], str]] = {
    metrics.sensitivity: (("tp",), "the actual positives"),
    metrics.specificity: (("tn",), "the actual negatives"),
    metrics.false_positive_rate: (("fp",), "the actual negatives"),
    metrics.false_negative_rate: (("fn",), "the actual positives"),
    metrics.ppv: (("tp",), "the cases called positive"),
    metrics.npv: (("tn",), "the cases called negative"),
    metrics.accuracy: (("tp", "tn"), "all the cases"),
    metrics.prevalence: (("tp", "fn"), "all the cases"),
}
# The likelihood ratios, and the cells whose rates they divide.
RATIOS: dict[Function, tuple[str, str]] = {
    metrics.positive_likelihood_ratio: ("tp", "fp"),
    metrics.negative_likelihood_ratio: ("fn", "tn"),
}
SWAPPED = "Did you swap actual and predicted?"
WHICH_CLASS = "Which class is positive here?"
OPPOSITE = "It is 1 minus the answer."
# Pairs of metrics that one mistake turns into each other, and what to say of it.
TWINS: list[tuple[set[Function], str, str]] = [
    ({metrics.sensitivity, metrics.ppv}, "transposed", SWAPPED),
    ({metrics.specificity, metrics.npv}, "transposed", SWAPPED),
    ({metrics.sensitivity, metrics.specificity}, "other_class", WHICH_CLASS),
    ({metrics.ppv, metrics.npv}, "other_class", WHICH_CLASS),
    ({metrics.specificity, metrics.false_positive_rate}, "complement", OPPOSITE),
    ({metrics.sensitivity, metrics.false_negative_rate}, "complement", OPPOSITE),
    (
        {metrics.false_positive_rate, metrics.false_negative_rate},
        "other_class",
        WHICH_CLASS,
    ),
]


def transposed(o: Outcomes) -> Outcomes:
    return replace(o, fn=o.fp, fp=o.fn)


def other_class(o: Outcomes) -> Outcomes:
    return Outcomes(tp=o.tn, fn=o.fp, fp=o.fn, tn=o.tp)


def just_above(cutoff: float) -> float:
    """The cutoff at which >= does what > does at this one."""
    return math.nextafter(cutoff, math.inf)


def metric_slips(metric: Function, o: Outcomes, lesson: int = 0) -> Iterator[Slip]:
    """The slips of a student who has had this lesson, or else the one that teaches the metric."""
    yield from _other_metrics(metric, o, max(lesson, METRICS[metric].lesson))
    yield Slip("transposed", metric(transposed(o)), SWAPPED_AXES)
    yield Slip("other_class", metric(other_class(o)))
    cells = astuple(o)
    for count in [*cells, *map(sum, combinations(cells, 2)), o.total]:
        if count > 1:
            yield Slip("count", count)
    if metric in SHARES:
        yield from _wrong_groups(o, *SHARES[metric])
    if metric in RATIOS:
        top, bottom = (getattr(o, cell) for cell in RATIOS[metric])
        if top and bottom:
            yield Slip("count", top / bottom, "You divided two counts. Divide the two rates.")
            yield Slip(
                "transposed", 1 / metric(o), "That is upside down. The positives' rate goes on top."
            )


def _other_metrics(metric: Function, o: Outcomes, lesson: int) -> Iterator[Slip]:
    asked = METRICS[metric].name
    for other, about in METRICS.items():
        if other is metric or about.lesson > lesson:
            continue
        advice = f"That is the {about.name}, not the {asked}."
        for pair, mistake, question in TWINS:
            if pair == {metric, other}:
                yield Slip(mistake, other(o), f"{advice} {question}")
        yield Slip("other_metric", other(o), advice)


def _wrong_groups(o: Outcomes, counted: tuple[str, ...], group: str) -> Iterator[Slip]:
    def size(cells: tuple[str, ...]) -> int:
        return sum(getattr(o, cell) for cell in cells)

    part = size(counted)
    rest = size(GROUPS[group]) - part
    if part and rest:
        advice = (
            f"You divided by the wrong group: {rest} leaves out the {part} that you counted. "
            f"Divide by the whole group, which is {group}."
        )
        yield Slip("wrong_group", part / rest, advice)
    for other, cells in GROUPS.items():
        if other != group and part and set(counted) < set(cells):
            advice = f"You divided by the wrong group, {other}. This share is out of {group}."
            yield Slip("wrong_group", part / size(cells), advice)


def accuracy_slips(matrix: ConfusionMatrix) -> Iterator[Slip]:
    """Lesson 1 asks for a whole matrix's accuracy, before any other metric has a name."""
    hits = int(matrix.counts.trace())
    misses = matrix.total - hits
    yield from (Slip("count", count) for count in (hits, misses, matrix.total) if count > 1)
    if hits and misses:
        advice = "You divided by the wrong group, the mistakes. Accuracy is out of all the cases."
        yield Slip("wrong_group", hits / misses, advice)
    if len(matrix.labels) > 3:
        return  # with many classes, some row or column would match by luck
    for label in matrix.labels:
        for share, line in [(metrics.sensitivity, "row"), (metrics.ppv, "column")]:
            advice = f"That is the share right in the {label} {line} alone. Use the whole matrix."
            yield Slip("other_metric", share(matrix.outcomes(label)), advice)


def outcome_slips(right: Outcomes, source: object, *cutoff: Any) -> Iterator[Slip]:
    """The four counts as they come out wrongly from a matrix, or from a curve at a cutoff."""
    yield Slip("transposed", transposed(right), SWAPPED_AXES)
    yield Slip("other_class", other_class(right))
    if isinstance(source, ConfusionMatrix):
        yield from (Slip("other_class", source.outcomes(label)) for label in source.labels[:30])
        yield Slip("diagonal_only", replace(right, tn=max(0, source.counts.trace() - right.tp)))
    if isinstance(source, RocCurve):
        # With the other class as positive and the same scores, only the rows change places.
        yield Slip("other_class", Outcomes(tp=right.fp, fn=right.tn, fp=right.tp, tn=right.fn))
        yield Slip("strict_cutoff", source.at(just_above(*cutoff)), STRICT)
