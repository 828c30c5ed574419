"""The draws of homeworks 1 to 3."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from classroom.areas import auc, average_precision
from classroom.confusion import ConfusionMatrix, Outcomes
from classroom.cutoffs import (
    cutoff_for_max_fpr,
    cutoff_for_max_lift,
    cutoff_for_min_cost,
    cutoff_for_min_sensitivity,
)
from classroom.inputs import Label
from classroom.metrics import accuracy, false_positive_rate, sensitivity, youden_j
from classroom.roc import RocCurve, roc_curve, step_at

from .random_numbers import GAP, Dice, apart

if TYPE_CHECKING:
    import pandas as pd

_BASIC = ["sensitivity", "specificity", "ppv", "npv"]


def draw_matrix(
    student_id: str | int,
    question: str,
    labels: Sequence[Label] = ("Positive", "Negative"),
    *,
    rare: bool = False,
) -> ConfusionMatrix:
    """A matrix of two or three classes, with no two counts alike.

    With rare=True there are two classes and the first is rare. The classifier finds most of it,
    but has more false positives than true ones, so always saying no is more accurate.
    """
    dice, size = Dice(student_id, question), len(labels)
    if isinstance(labels, str) or size not in ((2,) if rare else (2, 3)):
        raise ValueError("Give a list of two or three labels, or of two with rare=True.")
    if rare:
        ranges = [[(30, 75), (4, 19)], [(80, 220), (700, 1400)]]
    else:
        ranges = [[(30, 140) if i == j else (2, 45) for j in range(size)] for i in range(size)]
    while True:
        counts = [[dice.between(*limits) for limits in row] for row in ranges]
        if len({count for row in counts for count in row}) == size * size:
            matrix = ConfusionMatrix(counts, labels)
            if _matrix_is_clear(matrix):
                return matrix


def _matrix_is_clear(matrix: ConfusionMatrix) -> bool:
    views = [_rates(matrix.outcomes(label)) for label in matrix.labels]
    if len(views) == 2:
        return _stand_out(views[0], views[0])
    overall = accuracy(matrix)
    return all(
        apart(overall, [1 - overall, *view.values()])
        and _stand_out(_BASIC, view, [o[name] for o in views if o is not view for name in _BASIC])
        for view in views
    )


def draw_scores(
    student_id: str | int, question: str, size: int = 12
) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """y_true and y_score for 12 to 30 cases, from the highest score down.

    Exactly one positive and one negative are tied, and exactly one cutoff has the largest lift.
    """
    dice = Dice(student_id, question)
    if size not in range(12, 31):  # ten cases have too few rates to keep the wrong answers apart
        raise ValueError(f"size must be a whole number from 12 to 30, not {size!r}.")
    while True:
        tied, *rest = dice.sample(range(5, 96), size - 1)
        cases = [(tied, True), (tied, False), *((n, dice.between(1, 100) <= n) for n in rest)]
        hundredths, y_true = map(np.array, zip(*sorted(cases, reverse=True), strict=True))
        if size / 3 <= y_true.sum() <= 2 * size / 3:
            y_score = hundredths / 100
            if _curve_is_clear(roc_curve(y_true, y_score), tied / 100):
                return y_true, y_score


def _curve_is_clear(curve: RocCurve, tied: float) -> bool:
    area, lifts = auc(curve), curve.tp * curve.negatives - curve.fp * curve.positives
    if not 0.6 + GAP < area < 0.92 + GAP or np.sum(lifts == lifts.max()) > 1:
        return False
    best, at_tie = cutoff_for_max_lift(curve), curve.at(tied)
    at_best = curve.at(best)
    # A student may give one of these in place of the cutoff. It must not be right by luck.
    not_cutoffs = [rate(at_best) for rate in (youden_j, sensitivity, false_positive_rate)]
    return (
        best != tied
        and len({at_tie.tp, at_tie.fn, at_tie.fp, at_tie.tn}) == 4
        and _stand_out(["sensitivity", "specificity"], _rates(at_tie))
        and _stand_out(["lift"], _rates(at_best))
        and apart(area, [average_precision(curve), *_rates(at_best).values()])
        and all(curve.at(n + slack) != at_best for n in not_cutoffs for slack in (-GAP, GAP))
    )


@dataclass(frozen=True, eq=False)
class Clinic:
    """Patients from the breast_cancer data, and three things that a clinic might ask for."""

    tune: "pd.DataFrame"
    test: "pd.DataFrame"
    max_fpr: float
    min_sensitivity: float
    fn_cost: int  # a false alarm costs 1


def draw_clinic(student_id: str | int, question: str) -> Clinic:
    """180 patients from each split of breast_cancer, a cap, a floor and the cost of a miss.

    On tune, worst_concavity has the higher AUC, but area_error leads under the cap. For
    area_error, the cap, the floor, the costs and the largest lift each pick a different cutoff.
    """
    from classroom.data import load

    dice, patients = Dice(student_id, question), load("breast_cancer")
    splits = [patients[patients["split"] == name] for name in ("tune", "test")]
    while True:
        tune, test = (
            split.iloc[sorted(dice.sample(range(len(split)), 180))].reset_index(drop=True)
            for split in splits
        )
        clinic = Clinic(
            tune, test, dice.between(2, 4) / 100, dice.between(86, 94) / 100, dice.between(5, 12)
        )
        if _clinic_is_clear(clinic):
            return clinic


def _clinic_is_clear(clinic: Clinic) -> bool:
    area, concavity, new_area, new_concavity = (
        roc_curve(split["actual"] == "malignant", split[marker])
        for split in (clinic.tune, clinic.test)
        for marker in ("area_error", "worst_concavity")
    )
    leader, rival, new_leader = (
        _rates(curve.at(cutoff_for_max_fpr(curve, clinic.max_fpr)))
        for curve in (area, concavity, new_area)
    )
    floor = cutoff_for_min_sensitivity(area, clinic.min_sensitivity)
    cheapest = cutoff_for_min_cost(area, clinic.fn_cost, 1)
    cutoffs = [
        floor,
        cheapest,
        cutoff_for_max_lift(area),
        cutoff_for_max_fpr(area, clinic.max_fpr),
        cutoff_for_min_cost(area, 1, clinic.fn_cost),
    ]
    steps = [step_at(area, cutoff) for cutoff in cutoffs]
    tuned_on_test = [
        cutoff_for_min_sensitivity(new_area, clinic.min_sensitivity),
        cutoff_for_min_cost(new_area, clinic.fn_cost, 1),
    ]
    costs = clinic.fn_cost * (area.positives - area.tp) + area.fp
    wrong_split = [sensitivity(area.at(floor)), sensitivity(new_area.at(tuned_on_test[0]))]
    return (
        auc(concavity) > auc(area) + GAP
        and apart(auc(concavity), [auc(new_concavity), average_precision(concavity)])
        and leader["sensitivity"] > rival["sensitivity"] + 0.1 + GAP
        and _stand_out(["sensitivity"], leader, [new_leader["sensitivity"]])
        and all(abs(a - b) > 1 for a, b in itertools.combinations(steps, 2))
        and not {step_at(area, cutoff) for cutoff in tuned_on_test} & set(steps[:2])
        and int(np.sum(costs == costs.min())) == 1
        and floor not in new_area.cutoffs
        and _stand_out(["sensitivity"], _rates(new_area.at(floor)), wrong_split)
    )


def _rates(o: Outcomes) -> dict[str, float]:
    """The values that a student could reach from this table, leaving out 1 minus each of them."""

    def share(part: float, rest: float) -> float:
        return part / (part + rest) if part + rest else 0.0  # nobody should be asked for a 0/0

    tpr, tnr = share(o.tp, o.fn), share(o.tn, o.fp)
    ppv, npv = share(o.tp, o.fp), share(o.tn, o.fn)
    return {
        "sensitivity": tpr,
        "specificity": tnr,
        "ppv": ppv,
        "npv": npv,
        "accuracy": share(o.tp + o.tn, o.fp + o.fn),
        "prevalence": share(o.tp + o.fn, o.fp + o.tn),
        "prevalence, transposed": share(o.tp + o.fp, o.fn + o.tn),
        "lift": tpr + tnr - 1,
        "lift, transposed": ppv + npv - 1,
        "balanced accuracy": (tpr + tnr) / 2,
        "balanced accuracy, transposed": (ppv + npv) / 2,
        "f1": share(2 * o.tp, o.fp + o.fn),
        "f1 of the other class": share(2 * o.tn, o.fp + o.fn),
        "ppv if half were positive": share(tpr, 1 - tnr),
    }


def _stand_out(asked: Iterable[str], rates: dict[str, float], also: Sequence[float] = ()) -> bool:
    """Whether each rate asked for differs from the others, and from 1 minus any of them."""
    complements = [1 - rate for rate in rates.values()]
    return all(
        apart(rates[name], [*(rates[k] for k in rates if k != name), *complements, *also])
        for name in asked
    )
