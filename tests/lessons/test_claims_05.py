"""The numbers in lesson 5's prose, computed afresh. nbval holds the ones that cells print."""

import math

import numpy as np

import classroom as cr

from .answers import assert_boxes_judge_well, assert_exercises_judge_well
from .lesson import lesson

it = lesson(5)


def total_cost(outcomes):
    return 5 * outcomes.fn + outcomes.fp


def test_lift_and_cost():
    curve = it.curve
    lift, cost = curve.at(it.by_lift), curve.at(it.by_cost)
    ratio = curve.negatives / curve.positives
    assert cr.cutoff_for_min_cost(curve, fn_cost=ratio, fp_cost=1) == it.by_lift > it.by_cost
    it.quotes("cell-04", curve.positives, curve.negatives)
    it.quotes("cell-09", lift.fn, lift.fp)
    it.quotes("cell-10", 5, lift.fn, lift.fp, total_cost(lift))
    it.quotes("cell-19", total_cost(lift), 5, cost.fn, cost.fp, total_cost(cost))
    it.quotes("cell-26", curve.negatives, curve.positives, f"{ratio:.1f}")


def test_the_flat_bottom():
    costs = [total_cost(it.curve.at(cutoff)) for cutoff in np.linspace(0.1, 0.29, 3801)]
    it.quotes("cell-22", 0.1, 0.29, min(costs), max(costs))


def test_the_cap_and_the_floor():
    curve = it.curve
    cap, floor = curve.at(it.by_cap), curve.at(it.by_floor)
    assert cr.sensitivity(cap) < 0.95  # so no clinic can have both
    it.quotes("cell-31", f"{0.05 * curve.negatives:.1f}", cap.fp)
    it.quotes("cell-31", cap.tp, curve.positives)
    it.quotes("cell-34", f"{0.95 * curve.positives:.1f}", floor.tp)
    it.quotes("cell-34", floor.fp)
    it.quotes("cell-40", f"{cr.false_positive_rate(cap):.3f}", times=2)


def test_the_test_half():
    benign, cap = it.test_curve.negatives, it.test_curve.at(it.by_cap)
    low, high = cr.rate_interval(cr.false_positive_rate, cap)
    assert low < 0.05 < cr.false_positive_rate(cap)  # so being over the cap may be chance
    assert cr.lift(it.test_curve.at(it.by_floor)) > cr.lift(it.curve.at(it.by_floor))
    cost = it.test_curve.at(it.by_cost)
    it.quotes("cell-44", cap.fp, math.floor(0.05 * benign))
    it.quotes("cell-45", cap.fp, benign, f"{cr.false_positive_rate(cap):.3f}")
    it.quotes("cell-45", f"{low:.3f}", f"{high:.3f}")
    it.quotes("cell-53", it.by_cost, cost.fn, cost.fn + cost.tp, cost.fp, benign)


def test_the_thyroid_questions():
    tsh = it.tsh_tune
    for name, o in ("Tune", tsh.at(8)), ("Test", it.tsh_test.at(8)):
        assert it.table_rows(name) == [[o.tp, o.fn, o.fp, o.tn]]
    within, one_more = tsh.at(12), tsh.at(11)
    assert tsh.cutoffs[tsh.tp == within.tp + 1].max() == 11
    it.quotes("cell-63", 12, within.tp, within.fp)
    it.quotes("cell-63", 11, one_more.fp)
    it.quotes("cell-60", cr.cutoff_for_max_lift(tsh))
    it.quotes("cell-60", f"{tsh.negatives / tsh.positives:.0f}")
    it.quotes("cell-63", f"{tsh.negatives:,}", math.floor(0.05 * tsh.negatives))


def test_each_mistake_is_what_its_advice_says():
    tsh = it.tsh_tune
    for question, answer, advice in [
        (1, cr.cutoff_for_min_cost(tsh, fn_cost=1, fp_cost=1), "when a miss costs 1"),
        (1, total_cost(tsh.at(14)), "the lowest total cost"),
        (2, 11, f"{cr.false_positive_rate(tsh.at(11)):.3f}, which breaks the cap"),
        (3, (tsh.at(8).tp + it.tsh_test.at(8).tp) / 150, "added the two halves"),
    ]:
        assert advice in it.box(question).check(answer).message
    assert it.box(3).check(cr.sensitivity(tsh.at(8))).mistake == "wrong_split"


def test_the_boxes():
    assert_boxes_judge_well(it)


def test_the_exercises():
    wrong_answers = {
        "one-cost": [("10 * errors.fn + 2", "2 * errors.fn + 10", "changed places")],
        "cheapest": [
            ("curve.cutoffs[place]", "costs[place]", "lowest cost"),
            ("10 * misses", "10 * curve.tp", "misses every"),
        ],
        "floor": [
            (">=", ">", "equal to the floor"),
            ("return cutoffs", "return sensitivities", "Return its cutoff"),
        ],
        "choose-and-report": [
            ("bayes_test.at", "bayes_tune.at", "Report on the test"),
            ("sensitivity(bayes_tune,", "sensitivity(bayes_test,", "Choose it on tune"),
        ],
    }
    assert_exercises_judge_well(it, wrong_answers)


def test_the_precision_at_the_floor_and_the_doubled_cost():
    floor = it.curve.at(it.by_floor)
    it.quotes("cell-34", floor.tp, floor.tp + floor.fp, f"{cr.precision(floor):.3f}")
    it.quotes("one-cost-help", it.other_cost, it.cost_for_clinic_2)


def test_scikit_learn_chooses_the_same_cutoff():
    assert it.threshold == it.by_cost
