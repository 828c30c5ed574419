"""The numbers in lesson 11's prose, worked out without the kit."""

from dataclasses import astuple
from itertools import product

import pytest
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix, roc_auc_score

from .answers import assert_boxes_judge_well, assert_exercises_judge_well
from .lesson import lesson

it = lesson(11)


def group(name):
    """Whether each person in a group was arrested again, and their score."""
    rows = it.people.query("group == @name")
    return rows.actual == "arrested again", rows.score


def fractions(name, cutoff):
    """Each rate's top and bottom."""
    arrested, score = group(name)
    tn, fp, fn, tp = confusion_matrix(arrested, score >= cutoff).flat
    return {
        "False positive rate": (fp, fp + tn),
        "False negative rate": (fn, fn + tp),
        "Sensitivity": (tp, tp + fn),
        "PPV": (tp, tp + fp),
    }


def test_the_groups():
    (black, black_score), (white, white_score) = group("Black"), group("White")
    it.quotes("707d57eb", f"{len(black):,}", f"{len(white):,}")
    it.quotes(
        "cca3165b",
        f"{roc_auc_score(black, black_score):.3f}",
        f"{roc_auc_score(white, white_score):.3f}",
    )
    it.quotes("a42c8ed6", f"{black.mean():.3f}", f"{white.mean():.3f}")
    it.quotes("cf87c68c", f"{(black_score >= 5).mean():.0%}", f"{(white_score >= 5).mean():.0%}")
    gaps = abs(black.groupby(black_score).mean() - white.groupby(white_score).mean())
    assert gaps.max() < 0.1
    it.quotes("68036503", gaps.idxmax(), sum(white_score == 10))


@pytest.mark.parametrize("rate", ["False positive rate", "False negative rate", "PPV"])
def test_the_two_arguments(rate):
    both = [fractions(name, 5)[rate] for name in ("Black", "White")]
    cells = [f"{top}/{bottom} = {top / bottom:.3f}" for top, bottom in both]
    it.quotes("b21b1e5a f82872c7", rate, " | ".join(cells))


@pytest.mark.parametrize("rate", ["False positive rate", "Sensitivity", "PPV"])
def test_one_cutoff_or_two(rate):
    def text(name, cutoff):
        top, bottom = fractions(name, cutoff)[rate]
        return f"{top / bottom:.3f}"

    white = text("White", 5)
    it.quotes("80b33771", rate, text("Black", 5), white, text("Black", 7), white)


@pytest.mark.parametrize("rate", ["False positive rate", "PPV"])
@pytest.mark.parametrize("name", ["Black", "White"])
def test_the_intervals(name, rate):
    low, high = binomtest(*fractions(name, 5)[rate]).proportion_ci(method="wilson")
    it.quotes("7881da03", f"{low:.3f}", f"{high:.3f}")


def test_the_made_up_groups():
    a, b = it.made_up.values()
    assert {o.tp / (o.tp + other) for o in (a, b) for other in (o.fn, o.fp)} == {0.8}
    rates = [f"{o.fp}/{o.fp + o.tn} = {o.fp / (o.fp + o.tn):.2f}" for o in (a, b)]
    it.quotes("d96327a7 acd3ed2f", a.tp + a.fn, b.tp + b.fn, times=2)
    it.quotes("acd3ed2f", 0.8, a.tp, b.tp)
    it.quotes("acd3ed2f", 0.8, a.fp, b.fp)
    it.quotes("acd3ed2f", " | ".join(rates))
    it.quotes("48c55e43", f"{0.2 * (b.fp + b.tn):.0f}", times=4)


def test_the_formula_that_ties_the_rates_together():
    for tp, fn, fp, tn in product([1, 4, 9], repeat=4):
        prevalence, ppv = (tp + fn) / (tp + fn + fp + tn), tp / (tp + fp)
        formula = prevalence / (1 - prevalence) * tp / (tp + fn) * (1 - ppv) / ppv
        assert formula == pytest.approx(fp / (fp + tn))


def test_the_practice():
    for name, region in {"North": it.names["_north"], "South": it.names["_south"]}.items():
        it.quotes("094e0564", name, " | ".join(map(str, astuple(region))))
    it.quotes("649a4acd", f"{60 / 280:.3f}", 24, 440, f"{24 / 440:.3f}")
    it.quotes(
        "6192cf7b", it.names["_north"].tp / (it.names["_north"].tp + it.names["_north"].fn), 0.6
    )
    it.quotes("8eb19b4d", f"{(0.75 * 200 / 0.6 - 0.75 * 200) / 300:.3f}")


def test_the_boxes():
    assert_boxes_judge_well(it)


def test_the_exercises():
    wrong_answers = {
        "one-group": [
            ("(white_rows.score", "(black_rows.score", "new rows"),
            ("white_rows.score >=", "white_rows.score >", "exactly 5"),
        ],
        "one-score": [
            ("== score", ">= score", "a PPV"),
            ("in_group & has_score", "has_score", "both groups"),
        ],
        "forced-rate": [
            ("called_positive - tp", "tp * (1 - ppv)", "not of the true positives"),
            ("/ negatives", "/ (positives + negatives)", "negatives only"),
        ],
        "gaps": [(".at(cutoff)", ".at(5)", "given cutoff")],
    }
    assert_exercises_judge_well(it, wrong_answers)


def test_the_exercises_numbers():
    it.quotes("one-group-help", f"{it.black_share:.3f}", f"{it.white_share:.3f}")
    rates = it.cr.false_positive_rate, it.cr.ppv
    larger = [c for c in range(2, 11) if it.gap(rates[0], c) > abs(it.gap(rates[1], c))]
    assert set(range(2, 9)) <= set(larger)
    it.quotes("gaps-help", 2, 8)
