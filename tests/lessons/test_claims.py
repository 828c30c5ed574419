"""The numbers in the lessons' prose, computed afresh. nbval holds the ones that cells print."""

import math
import re

import numpy as np
import pytest
from sklearn import datasets, metrics
from sklearn.naive_bayes import GaussianNB

import classroom as cr

from ..examples import DOGS, FRUIT, RATINGS
from .lesson import lesson, python_blocks

FOUR_RATES = cr.sensitivity, cr.specificity, cr.ppv, cr.npv


def table_rows(prose, first_cell):
    """The numbers in each table row that starts with this cell."""
    rows = re.findall(rf"^\| {re.escape(first_cell)} \|(.*)\|$", prose.replace("**", ""), re.M)
    return [[float(cell) for cell in row.split("|")] for row in rows]


def rounded(outcomes, rates):
    return [round(rate(outcomes), 3) for rate in rates]


def under_cap(curve, cap):
    return curve.at(cr.cutoff_for_max_fpr(curve, cap))


def test_confusion_matrices():
    it = lesson(1)
    assert (it.dog_matrix, it.fruit_matrix) == (DOGS, FRUIT)
    assert table_rows(it.prose, "Actual Lab") == [[30, 70]] * 2
    errors = it.digit_matrix.counts * (1 - np.eye(10, dtype=int))
    actual, called = np.unravel_index(errors.argmax(), errors.shape)
    assert errors[called, actual] == 0
    rival = it.rival.outcomes("Pug")
    it.says(
        f"A {actual} is called an {called}, {errors.max()} times",
        f"draws the most errors. ({errors.sum(axis=0).argmax()}.)",
        f"B makes {rival.fp + rival.fn} errors, {rival.fp} of each type",
        f"about {cr.sensitivity(DOGS.outcomes('Lab')):.0%}, not {cr.accuracy(DOGS):.0%}",
    )


def test_binary_metrics():
    it = lesson(2)
    o = it.clinic
    for name in DOGS.labels:
        row = rounded(DOGS.outcomes(name), [*FOUR_RATES, cr.accuracy])
        assert table_rows(it.prose, name) == [row]
    for name in "Pear", "Orange":
        assert table_rows(it.prose, name) == [rounded(FRUIT.outcomes(name), FOUR_RATES)]
    assert FRUIT.outcomes("Apple").tn == FRUIT.counts[1:, 1:].sum()
    it.says(f"The {FRUIT.counts[2, 1]} oranges that were called pears count as true negatives")
    counts = [o.tp, o.fn, o.fp, o.tn]
    as_printed = metrics.confusion_matrix(
        np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)
    )
    it.says(
        rf"\frac{{{o.tp}}}{{{o.tp + o.fn}}} = {cr.sensitivity(o):.2f}",
        rf"\frac{{{o.tn}}}{{{o.tn + o.fp}}} = {cr.specificity(o):.2f}",
        rf"\frac{{{o.fp}}}{{{o.tn + o.fp}}} = {cr.false_positive_rate(o):.2f}",
        rf"\frac{{{o.tp}}}{{{o.tp + o.fp}}} \approx {cr.ppv(o):.3f}",
        rf"\frac{{{o.tn}}}{{{o.tn + o.fn}}} \approx {cr.npv(o):.3f}",
        rf"\frac{{{o.tp + o.tn}}}{{{o.total}}} = {cr.accuracy(o):.2f}",
        f"finds {cr.sensitivity(o):.0%} of the sick, yet only {cr.ppv(o):.0%}",
        str(as_printed),
    )


def test_accuracy_is_not_enough():
    it = lesson(3)

    def people(prevalence, specificity=0.9):
        return cr.prevalence_explorer(0.9, specificity, prevalence)._outcomes()

    for prevalence in 0.5, 0.1, 0.01:
        assert table_rows(it.prose, str(prevalence)) == [rounded(people(prevalence), FOUR_RATES)]
    assert cr.accuracy(people(0.1)) == 1 - 0.1
    assert people(0.01).fn == 1
    assert rounded(it.bank, [cr.prevalence, cr.sensitivity, cr.specificity]) == [0.02, 0.85, 0.96]
    alarms = people(0.01).fp
    it.says(
        rf"\frac{{{it.lazy.fn}}}{{{it.lazy.total}}} \approx {cr.prevalence(it.lazy):.3f}",
        f"It finds {it.blood.tp} of the {it.lazy.fn}",
        f"removes {alarms - people(0.01, 0.99).fp} of the {alarms} false alarms",
        f"clears {cr.specificity(it.screening):.0%} of the healthy",
        f"Of {it.screening.total:,} people",
        f"180}} = {cr.ppv(it.screening):.2f}",
        f"the NPV is {cr.npv(it.screening):.3f}",
        f"plain accuracy, {cr.accuracy(it.bank):.3f}",
    )


def test_roc_curve():
    it = lesson(4)
    curve, best = it.curve, it.curve.at(it.best)
    clean = cr.cutoff_for_max_fpr(curve, 0)
    lower, higher = curve.at(0.78), curve.at(0.79)
    assert lower.fp == higher.fp
    tied = curve.cutoffs[curve.tp - curve.fp == best.tp - best.fp][:0:-1]
    assert table_rows(it.prose, "Actually abnormal") == [np.diff(RATINGS.tp)[::-1].tolist()]
    assert table_rows(it.prose, "Actually normal") == [np.diff(RATINGS.fp)[::-1].tolist()]
    by_luck, apart, backwards = (cr.auc(it.curve_with(gap)) for gap in (0, 5, -2))
    assert backwards < 0.15 and 0.5 < by_luck < 0.6 and apart > 0.99
    lifts = [f"{lift:.2f}" for lift in (it.mail.tpr - it.mail.fpr)[1:7]]
    it.says(
        f"We can cut that to {curve.at(0.7).fp} ",
        ", ".join(it.breeds[3:]),
        f"{cr.sensitivity(curve.at(clean))}, at cutoff {clean}",
        f"it falls, from {cr.ppv(lower):.3f} to {cr.ppv(higher):.3f}",
        f"1.00 − 0.30 = {cr.lift(curve.at(0.5)):.2f}",
        "Cutoffs {:.2f}, {:.2f} and {:.2f} have the same lift".format(*tied),
        f"now make {best.fn + best.fp} errors",
        f"the lifts are {', '.join(lifts[:-1])} and {lifts[-1]}",
    )


def test_the_slider_that_the_student_links():
    (snippet,) = [code for code in python_blocks(lesson(4).prose) if "ipywidgets.link" in code]
    names = dict(lesson(4).names)
    exec(snippet, names)
    names["cutoff_slider"].value = 1.5
    assert names["explorer"].cutoff == 1.5


def test_choosing_a_cutoff():
    it = lesson(5)
    curve, tsh = it.curve, it.tsh_tune
    lift, cost, cap = (curve.at(cutoff) for cutoff in (it.by_lift, it.by_cost, it.by_cap))
    tested = it.test_curve.at(it.by_cost)
    price = curve.negatives / curve.positives
    assert cr.cutoff_for_min_cost(curve, price, 1) == it.by_lift
    assert cr.sensitivity(cap) < 0.95  # so no clinic can have both the cap and the floor
    it.says(
        f"misses {lift.fn} cancers and raises {lift.fp} false alarms",
        f"5 × {lift.fn} + {lift.fp} = {5 * lift.fn + lift.fp}",
        f"5 × {cost.fn} + {cost.fp} = {5 * cost.fn + cost.fp}",
        f"{curve.negatives}/{curve.positives} ≈ {price:.1f}",
        f"{math.floor(0.05 * curve.negatives)} of these {curve.negatives}",
        f"{math.ceil(0.95 * curve.positives)} of these {curve.positives}",
        f"rate of {cr.false_positive_rate(cap):.3f} on the tune patients",
        f"breaks its cap, at {cr.false_positive_rate(it.test_curve.at(it.by_cap)):.3f}",
        f"the cutoff {it.by_cost}. On test, it misses {tested.fn} of {tested.fn + tested.tp} "
        f"cancers and alarms {tested.fp} of {tested.fp + tested.tn}",
        f"the largest lift is lower, at {cr.cutoff_for_max_lift(tsh)}",
        f"about {tsh.negatives / tsh.positives:.0f} false alarms",
        f"{tsh.negatives:,} negatives, so the cap allows {math.floor(0.05 * tsh.negatives)}",
    )


def test_auc_and_comparing():
    it = lesson(6)
    for name, curve in it.markers.items():
        row = [cr.auc(curve), *(cr.sensitivity(under_cap(curve, cap)) for cap in (0.01, 0.3))]
        assert table_rows(it.prose, f"`{name}`") == [np.round(row, 3).tolist()]
    area, concavity = it.markers.values()
    first, second = under_cap(area, 0.01), under_cap(concavity, 0.01)
    assert under_cap(area, 0.15).tp > under_cap(concavity, 0.15).tp
    assert under_cap(area, 0.16).tp < under_cap(concavity, 0.16).tp
    assert np.array_equal(*(curve.fpr for curve in it.both.values()))
    found = {name: under_cap(curve, 0.05).tp for name, curve in it.methods.items()}
    assert max(found, key=found.get) == "logistic_regression"
    columns = it.ten_dogs.tp[1:][np.diff(it.ten_dogs.fp) > 0]
    it.says(
        f"one finds {first.tp} cancers and the other finds {second.tp}",
        f"{cr.sensitivity(first) - 0.01:.3f} against {cr.sensitivity(second) - 0.01:.3f}",
        f"The markers get {cr.partial_auc(area):.3f} and {cr.partial_auc(concavity):.3f}",
        f"all {first.total} patients here, {area.positives} of them",
        f"Count the columns together: {', '.join(map(str, columns))}",
        f"with {found['logistic_regression']} of the 106 cancers",
        f"and finds {found['nearest_neighbours']}",
    )


def test_your_own_classifier():
    low, high = cr.auc_interval(lesson(7).study_test)
    lesson(7).says(f"The interval runs from {low:.3f} to {high:.3f}")


def test_the_scikit_learn_code_and_names():
    data = datasets.load_breast_cancer()
    assert data.target_names[1] == "benign"
    cases, y_true = data.data[:, :2], data.target
    model = GaussianNB().fit(cases, y_true)
    names = vars(metrics) | {"cr": cr, "model": model, "X_test": cases, "y_test": y_true}
    names |= {"y_true": y_true, "y_pred": model.predict(cases)}
    (snippet,) = [code for code in python_blocks(lesson(7).prose) if "predict_proba" in code]
    exec(snippet, names)
    curve, outcomes = names["curve"], cr.confusion_matrix(y_true, names["y_pred"]).outcomes()

    pairs = re.findall(r"^\| `cr\.(\w+)`.*? \| `(\w+_score\(.*?)`", lesson(7).prose, re.M)
    assert len(pairs) == 10
    on_curves = {
        "auc": cr.auc(curve),
        "average_precision": cr.average_precision(curve),
        "partial_auc": cr.partial_auc(curve, standardized=True),
    }
    for ours, theirs in pairs:
        value = on_curves[ours] if ours in on_curves else getattr(cr, ours)(outcomes)
        assert value == pytest.approx(eval(theirs, names)), ours
