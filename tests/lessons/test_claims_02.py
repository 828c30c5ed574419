"""The numbers in lesson 2's prose, computed afresh. nbval holds the ones that cells print."""

import numpy as np
import pytest
from sklearn import metrics

import classroom as cr
from tests.examples import DOGS, FRUIT

from .answers import assert_boxes_judge_well, assert_exercises_judge_well
from .lesson import lesson

it = lesson(2)
FOUR_RATES = cr.sensitivity, cr.specificity, cr.ppv, cr.npv


def test_the_clinic():
    o = it.clinic
    it.quotes("cell-20", o.tp, o.fn, o.fp, o.tn)
    it.quotes("cell-12", o.tp, o.fn, o.tp + o.fn)
    it.quotes("cell-12", o.fp, o.tn, o.fp + o.tn)
    it.quotes("cell-20", o.tp, o.fp, o.tp + o.fp)
    it.quotes("cell-25", o.fn, o.tn, o.fn + o.tn)
    it.quotes("cell-13", o.tp, o.tp + o.fn, f"{cr.sensitivity(o):.2f}")
    it.quotes("cell-15", o.tn, o.tn + o.fp, f"{cr.specificity(o):.2f}")
    it.quotes("cell-17", o.fp, o.tn + o.fp, f"{cr.false_positive_rate(o):.2f}")
    it.quotes("cell-17", o.fn, o.tp + o.fn, f"{cr.false_negative_rate(o):.2f}")
    it.quotes("cell-22", o.tp, o.tp + o.fp, f"{cr.ppv(o):.3f}")
    it.quotes("cell-24", o.tn, o.tn + o.fn, f"{cr.npv(o):.3f}")
    it.quotes("cell-26", o.tp + o.tn, o.total, f"{cr.accuracy(o):.2f}")
    it.quotes("cell-59", f"{cr.sensitivity(o):.0%}", f"{cr.ppv(o):.0%}")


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
    it.quotes("cell-40", cr.accuracy(DOGS))
    it.quotes("cell-47", pears.tp)
    it.quotes("cell-47", pears.fn)
    it.quotes("cell-47", pears.fp)
    it.quotes("cell-47", pears.tn)


def test_the_two_accuracies_with_three_classes():
    apples, of_all = FRUIT.outcomes("Apple"), f"{FRUIT.counts.trace()}/{FRUIT.total}"
    assert cr.accuracy(FRUIT.outcomes("Pear")) == cr.accuracy(FRUIT)  # "Here they are equal"
    assert apples.tn == FRUIT.counts[1:, 1:].sum()
    assert of_all in repr(cr.matrix_explorer(FRUIT, positive="Apple"))
    it.quotes("cell-51", of_all)
    it.quotes("cell-51", apples.tp + apples.tn, apples.total)
    it.quotes("cell-52", apples.tp, apples.tn)


def test_scikit_learn_prints_the_true_positives_last():
    tp_fn_fp_tn = [35, 10, 5, 50]
    actual, predicted = np.repeat([1, 1, 0, 0], tp_fn_fp_tn), np.repeat([1, 0, 1, 0], tp_fn_fp_tn)
    it.quotes("cell-56", str(metrics.confusion_matrix(actual, predicted)))
    it.right_option_quotes("cell-56", 35)


@pytest.mark.parametrize(
    ("question", "answer", "advice"),
    [(2, 0.775, "all the actual spam"), (3, 8 / 372, "wrong group"), (3, 0.079, "in the folder")],
)
def test_a_wrong_answer_is_explained(question, answer, advice):
    assert advice in it.box(question).check(answer).message


def test_the_top_left_is_not_taken_for_tp():
    assert it.box(1).check(it.mail.outcomes("Wanted")).mistake == "other_class"


def test_the_boxes():
    assert_boxes_judge_well(it)


def test_the_exercises():
    wrong_answers = {
        "three-rates": [
            ("(tn + fp)", "(tn + fn)", "a column"),
            ("(fp + tn)", "(fp + tp)", "a column"),
        ],
        "from-labels": [
            ("(~is_sick)[", "is_sick[", "Count the healthy"),
            ("(~is_sick)[~says_sick]", "(~says_sick)[~is_sick]", "called healthy"),
        ],
        "cell-73": [("tn + fn", "tn + fp", "specificity")],
        "against-rest": [
            (".sum() - tp\n", ".sum()\n", "include TP"),
            ("counts.sum() - tp - fn - fp", "counts.trace() - tp", "only the diagonal"),
        ],
    }
    assert_exercises_judge_well(it, wrong_answers)


def test_the_boxes_ask_about_the_matrix_that_is_shown():
    spam = it.mail.outcomes("Spam")
    for number, answer in enumerate([spam, cr.ppv(spam), cr.false_positive_rate(spam)], 1):
        assert it.box(number).check(answer).correct
