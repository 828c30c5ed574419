"""The numbers in lesson 6's prose, computed afresh. nbval holds the ones that cells print."""

import math

import numpy as np
import pytest

import classroom as cr

from .answers import assert_boxes_judge_well, assert_exercises_judge_well
from .lesson import lesson

it = lesson(6)


def under_cap(curve, cap):
    return curve.at(cr.cutoff_for_max_fpr(curve, cap))


def marker_curves(patients):
    return [cr.roc_curve(patients.actual, patients[name], "malignant") for name in it.markers]


def test_the_ten_dogs():
    ten = it.ten_dogs
    names = {}
    exec(lesson(4).cell("cell-19").source, names)
    of_lesson_4 = cr.roc_curve(names["breeds"], names["scores"], positive="Pug")
    assert np.array_equal([ten.cutoffs, ten.tp], [of_lesson_4.cutoffs, of_lesson_4.tp])
    columns = ten.tp[1:][np.diff(ten.fp) > 0]
    it.quotes("cell-13", " + ".join(map(str, columns)), sum(columns))
    it.quotes("cell-13", sum(columns), 25, cr.auc(ten))
    actual, scores = [1] * 5 + [0] * 5, np.array(it.pugs + it.labs)
    for factor, area in (0.5, 0.8), (-1, 0.2):
        assert cr.auc(cr.roc_curve(actual, factor * scores)) == pytest.approx(area)


def test_the_sloping_step():
    (left, right), (low, high) = it.tied.fpr[3:5], it.tied.tpr[3:5]
    area = cr.partial_auc(it.tied, max_fpr=right) - cr.partial_auc(it.tied, max_fpr=left)
    it.quotes("cell-21", f"{right - left:g}", low, high, 2, f"{area:g}")


def test_a_marker_is_chosen_on_tune_and_reported_on_test():
    found = []
    for name, tune, test in zip(it.markers, *map(marker_curves, (it.tune, it.test)), strict=True):
        cutoff = cr.cutoff_for_max_fpr(tune, 0.01)
        chosen = [round(cr.sensitivity(under_cap(tune, cap)), 3) for cap in (0.01, 0.3)]
        assert it.table_rows(f"`{name}`") == [chosen]
        o = test.at(cutoff)
        rate = round(cr.false_positive_rate(o), 3)
        it.quotes("cell-39", cutoff, o.tp, test.positives, o.fp, test.negatives, rate)
        it.quotes("cell-29", f"{cr.auc(tune):.3f}")
        it.quotes("cell-43", f"{cr.auc(test):.3f}", name)
        found.append(test.at(cutoff).tp)
    assert found[0] == 5 * found[1]


def test_the_two_markers_on_tune():
    area, concavity = marker_curves(it.tune)
    assert "No clear leader" in repr(cr.comparison_explorer(it.markers, max_fpr=0.1))
    lifts = [cr.sensitivity(under_cap(curve, 0.01)) - 0.01 for curve in (area, concavity)]
    it.quotes("cell-32", f"{cr.auc(area):.3f}", f"{cr.auc(concavity):.3f}")
    it.quotes("cell-37", "{:.3f} {:.3f}".format(*lifts))
    it.quotes("cell-42", under_cap(area, 0.1).tp, under_cap(concavity, 0.1).tp)
    it.quotes("cell-47", f"{cr.partial_auc(area):.3f}", f"{cr.partial_auc(concavity):.3f}")


def test_the_lead_as_the_cap_is_dragged():
    area, concavity = marker_curves(it.tune)
    caps = np.arange(1, 31) / 100
    leads = np.array([under_cap(concavity, cap).tp - under_cap(area, cap).tp for cap in caps])
    assert np.count_nonzero(np.diff(np.sign(leads[leads != 0]))) > 1
    shown = [repr(cr.comparison_explorer(it.markers, max_fpr=cap)) for cap in caps[leads > 0]]
    assert np.mean(["may be chance" in text for text in shown]) > 0.5
    it.quotes("cell-35", leads.max())


def test_the_markers_have_higher_aucs_than_the_methods():
    best_method = max(it.methods, key=lambda name: cr.auc(it.methods[name]))
    markers = [*marker_curves(it.tune), *marker_curves(it.test)]
    assert min(map(cr.auc, markers)) > cr.auc(it.methods[best_method])
    assert it.cell("cell-09").source.count(best_method) == 1


def test_rare_positives():
    assert np.array_equal(*(curve.fpr for curve in it.both.values()))
    before, after = (under_cap(curve, 0.1) for curve in it.both.values())
    for o in (before, after):
        it.quotes("cell-54", o.tp, o.tp, o.fp, f"{cr.ppv(o):.3f}")
    it.quotes("cell-55", f"{cr.auc(it.tsh):.3f}")
    it.quotes("cell-55", f"{cr.false_positive_rate(it.blood):.3f}")
    it.quotes("cell-55", f"{cr.ppv(it.blood):.3f}")


def test_the_four_methods_under_a_cap():
    found = {name: under_cap(curve, 0.05).tp for name, curve in it.methods.items()}
    assert max(found, key=found.get) == "Logistic regression"
    tree = it.methods["Decision tree"]
    assert cr.cutoff_for_max_fpr(tree, 0.1) == math.inf
    with_ties = [name for name, curve in it.methods.items() if len(curve.cutoffs) < 10]
    assert with_ties == ["Decision tree", "Nearest neighbours"]
    it.quotes("cell-66", found["Logistic regression"], tree.positives, times=2)
    it.quotes("cell-66", found["Nearest neighbours"])
    it.quotes("cell-62", f"{tree.fpr[1]:.3f}")


def test_the_mistakes_are_the_numbers_that_the_explorer_shows():
    leader = it.methods["Logistic regression"]
    wide, narrow = (cr.sensitivity(under_cap(leader, cap)) for cap in (0.1, 0.05))
    assert it.box(2).check(narrow).correct
    assert "Move the cap" in it.box(2).check(round(wide, 3)).message
    assert "the lift at the cap" in it.box(2).check(round(narrow - 0.05, 3)).message


def test_the_boxes():
    assert_boxes_judge_well(it)


def test_the_exercises():
    wrong_answers = {
        "tied-pairs": [("n_ties / 2", "n_ties", "whole win"), ("/ 25", "/ 10", "number of dogs")],
        "one-step": [
            ("(y1 + y2)", "(y2 - y1)", "triangle"),
            ("(y1 + y2) / 2", "y1 + y2 / 2", "before you halve"),
        ],
        "cell-68": [("+= 0.5", "+= 0", "half a win")],
        "another-cap": [("curve.at(cutoff)", "curve.at(cap)", "cap as a cutoff")],
    }
    assert_exercises_judge_well(it, wrong_answers)


def test_the_exercises_numbers():
    it.quotes("tied-pairs-help", it.n_wins, it.n_ties, 17.5, 25, cr.auc(it.tied))
    reached = [it.sensitivity_at_cap(curve, 0.2) for curve in it.markers.values()]
    it.quotes("another-cap-help", "{:.3f} {:.3f}".format(*reached))
