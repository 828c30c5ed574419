"""The numbers in lesson 4's prose, computed afresh. nbval holds the ones that cells print."""

import numpy as np
import pytest

import classroom as cr
from tests.examples import DOGS, RATINGS

from .answers import assert_boxes_judge_well, assert_exercises_judge_well
from .lesson import lesson, python_blocks

it = lesson(4)
KINDS = ["Spam"] * 4 + ["Wanted"] * 7
MAIL = cr.roc_curve(KINDS, [9, 8, 6, 5, 7, 6, 4, 3, 2, 1, 0], positive="Spam")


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
    mail = MAIL
    (spam,), (wanted,) = (it.table_rows(row) for row in ("Spam (4 emails)", "Wanted (7 emails)"))
    shown = cr.roc_curve(KINDS, spam + wanted, positive="Spam")
    assert all(shown.at(cutoff) == mail.at(cutoff) for cutoff in range(11))
    lifts = [f"{cr.lift(mail.at(cutoff)):.2f}" for cutoff in range(9, 3, -1)]
    it.quotes("cell-83", ", ".join(lifts[:-1]), lifts[-1])


def test_no_two_rates_of_the_emails_are_equal():
    rates = cr.sensitivity, cr.specificity, cr.false_positive_rate, cr.ppv, cr.npv, cr.lift
    values = [rate(MAIL.at(6)) for rate in (*rates, cr.accuracy, cr.false_negative_rate)]
    values += [cr.sensitivity(MAIL.at(7)), cr.lift(MAIL.at(7))]
    assert np.diff(sorted(values)).min() > 0.01


@pytest.mark.parametrize(
    ("question", "answer", "advice"),
    [(1, 3 / 5, "the PPV"), (2, 2 / 4 - 1 / 7, "score ≥ cutoff"), (3, 8, "rises again")],
)
def test_a_wrong_answer_is_explained(question, answer, advice):
    assert advice in it.box(question).check(answer).message


def test_the_boxes():
    assert_boxes_judge_well(it)


def test_the_exercises():
    wrong_answers = {
        "one-cutoff": [
            ("pug_scores < 0.6", "pug_scores <= 0.6", "exactly 0.6"),
            ("(pug_scores < 0.6)", "(lab_scores < 0.6)", "counts labs"),
        ],
        "walk": [
            ('"Pug"', '"Lab"', "changed places"),
            ("        points.append", "    points.append", "inside the loop"),
            ("        points.append", "            points.append", "Only the labs"),
        ],
        "largest-lift": [
            ("scans.cutoffs[place]", "place", "the place"),
            ("scans.cutoffs[place]", "lifts[place]", "Find the cutoff"),
            ("scans.tpr - scans.fpr", "scans.fpr - scans.tpr", "other way"),
        ],
        "weights": [
            ("depth + weight * mass", "weight * depth + mass", "for the mass"),
            ('"male"', '"female"', "Which class"),
        ],
    }
    assert_exercises_judge_well(it, wrong_answers)


def test_the_largest_lift_when_pugs_are_rare():
    o = it.curve.at(it.best)
    rare = cr.Outcomes(tp=o.tp, fn=o.fn, fp=100 * o.fp, tn=100 * o.tn)
    it.quotes("lift-warnings", 100, o.tp, rare.fp, o.tp, o.tp + rare.fp, f"{cr.ppv(rare):.0%}")
    it.quotes("lift-warnings-more", rare.fp + rare.tn, cr.false_positive_rate(rare), rare.fp)


def test_the_penguins():
    for depth, mass in (17, 3.6), (16, 5.6):
        it.quotes("score-source", depth, mass, depth, 2.5 * mass, depth + 2.5 * mass)
    it.quotes("score-source-more", len(it.penguins))
    by_mass = cr.roc_curve(it.penguins.actual, it.penguins.body_mass_g, positive="male")
    lifts = it.lift_with(0), (by_mass.tpr - by_mass.fpr).max(), it.lift_with(2.5)
    it.quotes("slide-or-turn", "{:.2f} {:.2f} 1 2.5 {:.2f}".format(*lifts))
    assert it.lift_with(2.5) > max(it.lift_with(0), it.lift_with(10)) + 0.2

    large = it.penguins.query("species == 'Gentoo' and actual == 'female'")
    males = it.penguins.query("species != 'Gentoo' and actual == 'male'")
    assert large.body_mass_g.median() > males.body_mass_g.quantile(0.9)
    assert large.bill_depth_mm.max() < males.bill_depth_mm.min()

    explorer, areas = cr.boundary_explorer(it.measurements, it.penguins.actual, positive="male"), {}
    for explorer.angle in range(0, 180, 15):
        areas[explorer.angle] = cr.auc(explorer.curve)
    it.quotes("turn-the-line-notes", max(areas, key=areas.get))
