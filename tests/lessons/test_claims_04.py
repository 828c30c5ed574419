"""The numbers in lesson 4's prose, computed afresh. nbval holds the ones that cells print."""

import numpy as np
import pytest

import classroom as cr
from tests.examples import DOGS, RATINGS

from .lesson import lesson, python_blocks

it = lesson(4)


def test_moving_the_cutoff():
    curve, clean = it.curve, cr.cutoff_for_max_fpr(it.curve, 0)
    usual, strict, lower, higher = (curve.at(cutoff) for cutoff in (0.5, 0.7, 0.78, 0.79))
    assert usual == DOGS.outcomes("Pug")
    assert (lower.tp - higher.tp, lower.fp, higher.fp) == (4, 1, 1)
    it.quotes("cell-01", strict.fp)
    it.quotes("cell-15", usual.fp, strict.fp, usual.fn, strict.fn)
    it.quotes("cell-36", cr.sensitivity(curve.at(clean)), clean)
    for o in (lower, higher):
        it.quotes("cell-36", o.tp, o.tp + o.fp, f"{cr.ppv(o):.3f}")


def test_the_ten_dogs():
    ten = cr.roc_curve(it.breeds, it.scores, positive="Pug")
    first, second = ten.at(0.85), ten.at(0.75)
    it.quotes("cell-23", first.tp, 5, first.fp, 5)
    it.quotes("cell-26", second.tp, 5, second.fp, 5)


def test_the_largest_lift():
    curve, best = it.curve, it.curve.at(it.best)
    tied = curve.cutoffs[curve.tp - curve.fp == best.tp - best.fp][::-1]
    assert cr.cutoff_for_min_cost(curve, fn_cost=1, fp_cost=1) == it.best
    it.quotes("cell-42", 1.00, 0.30, f"{cr.lift(curve.at(0.5)):.2f}")
    it.quotes("cell-53", "{:.2f} {:.2f} {:.2f} {:.2f}".format(*tied))
    it.quotes("cell-52", best.fn, best.fp, best.fn + best.fp)


def test_the_dogs_scores_are_not_true_probabilities():
    just_over_half = it.dogs[it.dogs.pug_score.between(0.5, 0.58)]
    assert (just_over_half.actual == "Pug").mean() < 0.25


def test_the_tied_scans():
    abnormal, normal = np.diff(RATINGS.tp), np.diff(RATINGS.fp)
    assert np.array_equal([it.scans.tp, it.scans.fp], [RATINGS.tp, RATINGS.fp])
    assert it.table_rows("Actually abnormal") == [abnormal[::-1].tolist()]
    assert it.table_rows("Actually normal") == [normal[::-1].tolist()]
    it.quotes("cell-55", abnormal[1], sum(abnormal), normal[1], sum(normal))
    it.quotes("cell-54", sum(abnormal), sum(normal))


def test_the_three_separations():
    by_luck, apart, backwards = (cr.auc(it.curve_with(gap)) for gap in (0, 4, -2))
    assert backwards < 0.15 and 0.5 < by_luck < 0.6 and apart > 0.99


def test_the_slider_that_the_student_links():
    (snippet,) = [code for code in python_blocks(it.prose) if "ipywidgets.link" in code]
    names = dict(it.names)
    exec(snippet, names)
    names["cutoff_slider"].value = 1.5
    assert names["explorer"].cutoff == 1.5


def test_the_emails():
    mail = it.mail
    (spam,), (wanted,) = (it.table_rows(row) for row in ("Spam (4 emails)", "Wanted (7 emails)"))
    shown = cr.roc_curve(it.kinds, spam + wanted, positive="Spam")
    assert all(shown.at(cutoff) == mail.at(cutoff) for cutoff in range(11))
    lifts = [f"{cr.lift(mail.at(cutoff)):.2f}" for cutoff in range(9, 3, -1)]
    it.quotes("cell-83", ", ".join(lifts[:-1]), lifts[-1])


def test_no_two_rates_of_the_emails_are_equal():
    rates = cr.sensitivity, cr.specificity, cr.false_positive_rate, cr.ppv, cr.npv, cr.lift
    values = [rate(it.mail.at(6)) for rate in (*rates, cr.accuracy, cr.false_negative_rate)]
    values += [cr.sensitivity(it.mail.at(7)), cr.lift(it.mail.at(7))]
    assert np.diff(sorted(values)).min() > 0.01


@pytest.mark.parametrize(
    ("question", "answer", "advice"),
    [(1, 3 / 5, "the PPV"), (2, 2 / 4 - 1 / 7, "score ≥ cutoff"), (3, 8, "rises again")],
)
def test_a_wrong_answer_is_explained(question, answer, advice):
    assert advice in it.box(question).check(answer).message
