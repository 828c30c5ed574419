"""The draws of homework 4. Each is repeated until its wrong answers differ from the right one."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, harmonic_mean
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from classroom import metrics
from classroom.areas import auc, auc_interval, average_precision
from classroom.confusion import ConfusionMatrix, Outcomes
from classroom.inputs import Label
from classroom.intervals import compare_auc
from classroom.roc import roc_curve

from .random_numbers import GAP, Dice, apart

if TYPE_CHECKING:
    import pandas as pd


def _is_clear(right: float, *wrong: float) -> bool:
    """Whether the answer, 1 minus the answer and the wrong answers all differ from each other."""
    return all(apart(a, [b]) for a, b in itertools.combinations([right, 1 - right, *wrong], 2))


def draw_ranking(student_id: str | int, question: str) -> NDArray[np.bool_]:
    """Twelve cases from the highest score down, with True for each of four or five positives."""
    dice, places = Dice(student_id, question), np.arange(1, 13)
    while True:
        is_positive = np.isin(places, dice.sample(range(1, 12), dice.between(4, 5)))
        curve, precisions = roc_curve(is_positive, -places), is_positive.cumsum() / places
        over_all_places, divided_by_all = fmean(precisions), fmean(precisions * is_positive)
        if is_positive[:2].any() and _is_clear(
            average_precision(curve), over_all_places, divided_by_all, auc(curve)
        ):
            return is_positive


def draw_unequal_matrix(
    student_id: str | int, question: str, labels: Sequence[Label]
) -> ConfusionMatrix:
    """A matrix of three classes: a common one, a less common one and a rare one."""
    dice = Dice(student_id, question)
    if isinstance(labels, str) or len(labels) != 3:
        raise ValueError("Give a list of three labels, from the commonest class to the rarest.")
    ranges = [
        [(150, 260), (5, 30), (2, 12)],
        [(8, 30), (40, 80), (2, 12)],
        [(4, 14), (3, 12), (4, 14)],
    ]
    while True:
        counts = [[dice.between(*limits) for limits in row] for row in ranges]
        matrix = ConfusionMatrix(counts, labels)
        (f1, precision, recall), (weighted_f1, weighted_precision, accuracy) = (
            [
                metrics.class_average(metric, matrix, weighted)
                for metric in (metrics.f1, metrics.precision, metrics.recall)
            ]
            for weighted in (False, True)
        )
        f1_of_the_averages = harmonic_mean([precision, recall])
        if _is_clear(f1, weighted_f1, accuracy, f1_of_the_averages, precision, recall) and (
            _is_clear(weighted_precision, precision, accuracy, weighted_f1)
        ):
            return matrix


@dataclass(frozen=True)
class Trial:
    """The accuracies of a nearest-neighbours classifier with one value of k."""

    k: int
    training: float
    folds: tuple[float, ...]
    test: float


def draw_trials(student_id: str | int, question: str) -> list[Trial]:
    """Four made-up trials. Choosing by training, best fold, mean or test gives four different k."""
    dice = Dice(student_id, question)
    while True:
        trials = [
            Trial(
                k,
                training=1.0 if k == 1 else dice.between(900, 960) / 1000,
                folds=tuple(dice.between(76, 86 if k == 1 else 92) / 100 for _ in range(3)),
                test=dice.between(780, 830 if k == 1 else 890) / 1000,
            )
            for k in (1, 5, 15, 45)
        ]
        by_mean = sorted(trials, key=lambda trial: fmean(trial.folds))
        best, runner_up = by_mean[-1], by_mean[-2]
        by_test = max(trials, key=lambda trial: trial.test)
        by_fold = max(trials, key=lambda trial: max(trial.folds))
        other_tests = [trial.test for trial in trials if trial is not best]
        if (
            len({1, best.k, by_test.k, by_fold.k}) == 4
            and _is_clear(fmean(best.folds), fmean(runner_up.folds), *best.folds)
            and _is_clear(best.test, fmean(best.folds), *other_tests)
        ):
            return trials


def draw_test_patients(student_id: str | int, question: str) -> "pd.DataFrame":
    """150 test patients from breast_cancer, for comparing nearest_neighbours with naive_bayes."""
    from classroom.data import load

    dice, patients = Dice(student_id, question), load("breast_cancer")
    test = patients[patients["split"] == "test"]
    while True:
        drawn = test.iloc[sorted(dice.sample(range(len(test)), 150))].reset_index(drop=True)
        malignant = drawn["actual"] == "malignant"
        a, b = drawn["nearest_neighbours"], drawn["naive_bayes"]
        paired = compare_auc(malignant, a, b)
        (a_low, a_high), (b_low, b_high) = (auc_interval(roc_curve(malignant, s)) for s in (a, b))
        if _is_clear(paired.low, -paired.high, a_low - b_high, a_low - b_low) and _is_clear(
            paired.high, -paired.low, a_high - b_low, a_high - b_high
        ):
            return drawn


@dataclass(frozen=True)
class Study:
    """What a study of a test found, and the risk of one new patient before that test."""

    outcomes: Outcomes
    risk_before: float


def draw_study(student_id: str | int, question: str) -> Study:
    """A made-up study of a rare disease, and a patient whose risk is well above its prevalence."""
    dice = Dice(student_id, question)
    while True:
        o = Outcomes(
            tp=dice.between(30, 75),
            fn=dice.between(8, 25),
            fp=dice.between(90, 220),
            tn=dice.between(700, 1200),
        )
        risk, rate = dice.between(15, 40) / 100, metrics.sensitivity(o)
        margin, *other_margins = (
            2 * math.sqrt(rate * (1 - rate) / n) for n in (o.tp + o.fn, o.total, o.tp)
        )
        ratio, odds = metrics.positive_likelihood_ratio(o), risk / (1 - risk)
        odds_after, risk_as_odds = odds * ratio, risk * ratio
        if (
            _is_clear(margin, margin / 2, *other_margins)
            and _is_clear(
                ratio,
                rate / metrics.specificity(o),
                metrics.negative_likelihood_ratio(o),
                o.tp / o.fp,
            )
            and _is_clear(
                odds_after / (1 + odds_after),
                odds_after,
                risk_as_odds,
                risk_as_odds / (1 + risk_as_odds),
                metrics.ppv(o),
            )
        ):
            return Study(o, risk)


@dataclass(frozen=True, eq=False)
class Forecasts:
    """Five probabilities, what really happened, and the costs of the two errors."""

    happened: NDArray[np.bool_]
    probabilities: NDArray[np.float64]
    fn_cost: int
    fp_cost: int


def draw_forecasts(student_id: str | int, question: str) -> Forecasts:
    """Made-up forecasts of an event that happened two or three times. A miss costs more."""
    dice = Dice(student_id, question)
    while True:
        percents = dice.sample(range(5, 100, 5), 5)
        happened = np.array([dice.between(1, 100) <= percent for percent in percents])
        probabilities = np.array(percents) / 100
        fn_cost, fp_cost = 10 * dice.between(12, 60), 10 * dice.between(2, 9)
        errors = abs(happened - probabilities)
        brier = fmean(errors**2)
        if (
            happened.sum() in (2, 3)
            and _is_clear(brier, 5 * brier, fmean(errors), fmean((1 - errors) ** 2))
            and _is_clear(fp_cost / (fp_cost + fn_cost), fp_cost / fn_cost, 0.5)
        ):
            return Forecasts(happened, probabilities, fn_cost, fp_cost)


def draw_regions(student_id: str | int, question: str) -> tuple[Outcomes, Outcomes]:
    """Two made-up groups with the same sensitivity and PPV. The second has more positives."""
    dice = Dice(student_id, question)
    while True:
        # In twentieths and tenths, so that every count is whole and both rates print exactly.
        found, right = dice.between(12, 18), dice.between(6, 8)
        low, high = (
            Outcomes(
                tp=size * right * found,
                fn=size * right * (20 - found),
                fp=size * (10 - right) * found,
                tn=10 * dice.between(40, 90) - size * (10 - right) * found,
            )
            for size in (1, dice.between(2, 3))
        )
        rate, other_rate = metrics.false_positive_rate(high), metrics.false_positive_rate(low)
        if rate > 1.5 * other_rate + GAP and _is_clear(
            rate, other_rate, 1 - metrics.ppv(high), high.fp / high.total
        ):
            return low, high
