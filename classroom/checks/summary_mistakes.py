"""The usual mistakes in the measures that sum up a whole curve, matrix or list of probabilities."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from classroom import areas, metrics, probabilities
from classroom.confusion import ConfusionMatrix
from classroom.inputs import Label
from classroom.roc import RocCurve

from .advice import SWAPPED_AXES, TIES
from .judge import Slip
from .mistakes import Function


def _with_classes_swapped(curve: RocCurve) -> RocCurve:
    return replace(
        curve, positive=curve.negative, negative=curve.positive, tp=curve.fp, fp=curve.tp
    )


def _instead(asked: str, others: dict[str, float]) -> Iterator[Slip]:
    for name, value in others.items():
        yield Slip("other_metric", value, f"That is the {name}, not the {asked}.")


def _auc_slips(curve: RocCurve) -> Iterator[Slip]:
    pairs = curve.positives * curve.negatives
    wins, ties = areas.auc(curve) * pairs, int(np.diff(curve.tp) @ np.diff(curve.fp))
    if wins > 1:
        yield Slip("count", wins, "That is a count of pairs. Divide it by the number of pairs.")
    yield Slip("split_tie", (wins - ties / 2) / pairs, f"Did you count ties as losses? {TIES}")
    yield Slip("split_tie", (wins + ties / 2) / pairs, f"Did you count ties as wins? {TIES}")
    above = "That is the area above the curve. Which class is positive here?"
    yield Slip("other_class", 1 - wins / pairs, above)
    yield from _instead("AUC", {"average precision": areas.average_precision(curve)})


def _partial_auc_slips(curve: RocCurve, max_fpr: float, standardized: bool) -> Iterator[Slip]:
    area = partial(areas.partial_auc, max_fpr=max_fpr)
    yield Slip("other_class", area(_with_classes_swapped(curve), standardized=standardized))
    raw, scaled = "raw partial AUC", "standardised partial AUC"
    others = {
        "AUC": areas.auc(curve),
        "average precision": areas.average_precision(curve),
        raw: area(curve),
        scaled: area(curve, standardized=True),
        "mean sensitivity up to the cap": area(curve) / max_fpr,
    }
    yield from _instead(scaled if standardized else raw, others)


def _average_precision_slips(curve: RocCurve) -> Iterator[Slip]:
    yield Slip("other_class", areas.average_precision(_with_classes_swapped(curve)))
    yield from _instead("average precision", {"AUC": areas.auc(curve)})


def _class_average_slips(
    metric: Function, matrix: ConfusionMatrix, weighted: bool
) -> Iterator[Slip]:
    swapped = ConfusionMatrix(matrix.counts.T, matrix.labels)
    yield Slip("transposed", metrics.class_average(metric, swapped, weighted), SWAPPED_AXES)
    others = {
        "accuracy": metrics.accuracy(matrix),
        "macro average": metrics.class_average(metric, matrix),
        "weighted average": metrics.class_average(metric, matrix, weighted=True),
    }
    yield from _instead("weighted average" if weighted else "macro average", others)


def _brier_slips(y_true: ArrayLike, y_prob: ArrayLike, positive: Label) -> Iterator[Slip]:
    right = probabilities.brier_score(y_true, y_prob, positive)
    yield from _slips_in_a_mean(probabilities.brier_score, y_true, y_prob, positive)
    yield Slip("other_metric", math.sqrt(right), "The Brier score has no square root at the end.")


def _log_loss_slips(y_true: ArrayLike, y_prob: ArrayLike, positive: Label) -> Iterator[Slip]:
    right = probabilities.log_loss(y_true, y_prob, positive)
    yield from _slips_in_a_mean(probabilities.log_loss, y_true, y_prob, positive)
    yield Slip(None, -right, "Did you leave out the minus sign? A loss is never negative.")
    for base in (2, 10):
        advice = f"That uses logarithms to base {base}. Use the natural logarithm, ln or np.log."
        yield Slip(None, right / math.log(base), advice)
    yield from _instead(
        "log loss", {"Brier score": probabilities.brier_score(y_true, y_prob, positive)}
    )


def _slips_in_a_mean(
    measure: Function, y_true: ArrayLike, y_prob: ArrayLike, positive: Label
) -> Iterator[Slip]:
    given = np.asarray(y_prob, dtype=float)
    total = measure(y_true, y_prob, positive) * len(given)
    yield Slip("count", total, "That is the sum over the cases. Take the mean.")
    yield Slip("other_class", measure(y_true, 1 - given, positive))


# Each takes its measure's own arguments, by name.
SUMMARIES: dict[Function, Callable[..., Iterator[Slip]]] = {
    areas.auc: _auc_slips,
    areas.partial_auc: _partial_auc_slips,
    areas.average_precision: _average_precision_slips,
    metrics.class_average: _class_average_slips,
    probabilities.brier_score: _brier_slips,
    probabilities.log_loss: _log_loss_slips,
}
