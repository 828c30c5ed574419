"""The numbers in lesson 2's prose, computed afresh. nbval holds the ones that cells print."""

import numpy as np
import pytest
from sklearn import metrics

import classroom as cr
from tests.examples import DOGS, FRUIT

from .lesson import lesson

it = lesson(2)
FOUR_RATES = cr.sensitivity, cr.specificity, cr.ppv, cr.npv


def test_the_clinic():
    o = it.clinic
    it.says(
        f"TP {o.tp}, FN {o.fn}, FP {o.fp} and TN {o.tn}",
        f"{o.tp} + {o.fn} = {o.tp + o.fn} sick people",
        f"{o.fp} + {o.tn} = {o.fp + o.tn} healthy people",
        f'"sick" to {o.tp} + {o.fp} = {o.tp + o.fp} people',
        f"{o.fn} + {o.tn} = {o.fn + o.tn} people",
        rf"\frac{{{o.tp}}}{{{o.tp + o.fn}}} = {cr.sensitivity(o):.2f}",
        rf"\frac{{{o.tn}}}{{{o.tn + o.fp}}} = {cr.specificity(o):.2f}",
        rf"\frac{{{o.fp}}}{{{o.tn + o.fp}}} = {cr.false_positive_rate(o):.2f}",
        rf"\frac{{{o.fn}}}{{{o.tp + o.fn}}} = {cr.false_negative_rate(o):.2f}",
        rf"\frac{{{o.tp}}}{{{o.tp + o.fp}}} \approx {cr.ppv(o):.3f}",
        rf"\frac{{{o.tn}}}{{{o.tn + o.fn}}} \approx {cr.npv(o):.3f}",
        rf"\frac{{{o.tp + o.tn}}}{{{o.total}}} = {cr.accuracy(o):.2f}",
        f"finds {cr.sensitivity(o):.0%} of the sick. But only {cr.ppv(o):.0%}",
    )


def test_more_false_alarms_leave_only_sensitivity_and_npv():
    more = cr.Outcomes(tp=16, fn=4, fp=120, tn=68)
    same = [rate for rate in (*FOUR_RATES, cr.accuracy) if rate(more) == rate(it.clinic)]
    assert same == [cr.sensitivity, cr.npv]


def test_each_class_as_positive():
    tables = [(DOGS, ["Pug", "Lab"]), (FRUIT, ["Pear", "Orange"])]
    for name, rate in zip(["Sensitivity", "Specificity", "PPV", "NPV"], FOUR_RATES, strict=True):
        rows = [[round(rate(m.outcomes(label)), 3) for label in labels] for m, labels in tables]
        assert it.table_rows(name) == (rows[:1] if name == "NPV" else rows)
    pears = FRUIT.outcomes("Pear")
    it.says(
        f"The accuracy stays at {cr.accuracy(DOGS)}",
        f"the pears that are called pears: {pears.tp}.",
        f"called something else: {pears.fn}.",
        f"other fruits that are called pears: {pears.fp}.",
        f"are not called pears: {pears.tn}.",
    )


def test_the_two_accuracies_with_three_classes():
    apples, of_all = FRUIT.outcomes("Apple"), f"{FRUIT.counts.trace()}/{FRUIT.total}"
    assert cr.accuracy(FRUIT.outcomes("Pear")) == cr.accuracy(FRUIT)  # "Here they are equal"
    assert apples.tn == FRUIT.counts[1:, 1:].sum()
    assert of_all in repr(cr.matrix_explorer(FRUIT, positive="Apple"))
    it.says(f"use the diagonal: {of_all}", f"total = {apples.tp + apples.tn}/{apples.total}")
    it.says(f"The {apples.tp} apples are true positives, and the {apples.tn} other fruits")


def test_scikit_learn_prints_the_true_positives_last():
    tp_fn_fp_tn = [35, 10, 5, 50]
    actual, predicted = np.repeat([1, 1, 0, 0], tp_fn_fp_tn), np.repeat([1, 0, 1, 0], tp_fn_fp_tn)
    it.says(str(metrics.confusion_matrix(actual, predicted)), "C. 35</summary>\n\nRight.")


@pytest.mark.parametrize(
    ("question", "answer", "advice"),
    [(2, 0.775, "all the actual spam"), (3, 8 / 372, "wrong group"), (3, 0.079, "in the folder")],
)
def test_a_wrong_answer_is_explained(question, answer, advice):
    assert advice in it.box(question).check(answer).message


def test_the_top_left_is_not_taken_for_tp():
    assert it.box(1).check(it.mail.outcomes("Wanted")).mistake == "other_class"
