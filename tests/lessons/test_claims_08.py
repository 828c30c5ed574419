"""The numbers in lesson 8's prose, worked out without the kit."""

from statistics import harmonic_mean

import numpy as np
import pytest
from sklearn import metrics

from .answers import assert_boxes_judge_well, assert_exercises_judge_well
from .lesson import lesson

it = lesson(8)


def cases(counts):
    """The actual and predicted classes of the cases in a matrix."""
    actual, predicted = np.indices(np.shape(counts)).reshape(2, -1)
    return actual.repeat(np.ravel(counts)), predicted.repeat(np.ravel(counts))


def test_the_ten_dogs():
    is_pug = np.array(it.breeds) == "Pug"
    found = is_pug.cumsum()
    for i, (score, breed) in enumerate(zip(it.scores, it.breeds, strict=True)):
        it.quotes("d352ca45 c016cdb1", score, breed, found[i], 5, found[i], i + 1)
    copies = np.where(is_pug, 1, 10)
    with_copies = metrics.average_precision_score(is_pug, it.scores, sample_weight=copies)
    it.quotes("0695a12a", 0.835, f"{with_copies:.3f}")
    assert ", ".join(it.breeds[4:]) in it.cell("d352ca45").source
    it.quotes("0695a12a", 50, is_pug.sum(), copies.sum())
    it.quotes("b9409591", 5, f"{metrics.average_precision_score(is_pug, it.scores):.3f}")
    it.quotes("bab67881", found[4], 5, found[4], found[4] + 10 * (5 - found[4]))


def test_the_thyroid_patients():
    sick = it.thyroid.actual == "hypothyroid"
    for cutoff in 6, 20, 50:
        called = it.thyroid.tsh >= cutoff
        precision, recall = sick[called].mean(), called[sick].mean()
        errors = f"{sum(sick & ~called)} | {sum(~sick & called)}"
        it.quotes("cf9707b3", cutoff, f"{precision:.3f}", f"{recall:.3f}", errors)
    prevalence = sick.mean()
    it.quotes("339dbfe6", f"{len(sick):,}", sick.sum())
    it.right_option_quotes("339dbfe6", f"{prevalence:.3f}")
    it.quotes("339dbfe6", f"{prevalence / 2:.3f}")
    it.quotes("339dbfe6", sick.sum() // 2, f"{round(len(sick) / 2, -1):,.0f}")
    it.quotes("65fb75a7", f"{prevalence:.3f}", 1, 2, f"{(prevalence + 1) / 2:.3f}")
    it.quotes("1ba0378c", f"{1 / prevalence:.0f}", times=2)
    it.quotes("1ba0378c", 1, 9.5, f"{metrics.f1_score(sick, [True] * len(sick)):.3f}")
    it.quotes("104c4d02", f"{1 - prevalence:.2f}")


def test_the_votes_on_f1_and_on_one_row():
    for precision, recall in (0.9, 0.3), (0.3, 1.0):
        mean, f1 = (precision + recall) / 2, harmonic_mean([precision, recall])
        working = f"{2 * precision * recall:g} / {precision + recall:g} = {f1:.2f}"
        it.quotes("05ea534a", f"{mean:g}", working)
    it.right_option_quotes("41b1bd93", f"{0.2 * 100 / 0.8:.0f}")


def test_the_fruit():
    fruit, day = cases(it.fruit.counts), cases(it.day.counts)
    apple, pear, orange = metrics.f1_score(*fruit, average=None)
    it.quotes("be263e3f", 100, 100, 100, 100, f"{apple:.3f}")
    it.quotes("be263e3f", 100, sum(fruit[1] == 1), 100, 100, f"{pear:.3f}")
    it.quotes("be263e3f", 3, 3, 3, 100, f"{orange:.3f}")
    it.quotes("07ab3973", f"{metrics.f1_score(*fruit, average='macro'):.3f}")
    apple, pear, orange = metrics.f1_score(*day, average=None)
    micro, weighted, macro = (
        metrics.f1_score(*day, average=kind) for kind in ("micro", "weighted", "macro")
    )
    (_, fp), (fn, tp) = metrics.multilabel_confusion_matrix(*day).sum(axis=0)
    it.quotes("44189eb6", f"{micro:.2f}", f"{weighted:.2f}", f"{macro:.2f}")
    it.quotes("b38eb69c", f"{apple:.3f}", f"{pear:.3f}", f"{orange:.3f}")
    it.quotes("b38eb69c", f"{macro:.3f}")
    it.quotes("87ca7f8e", 300, sum(day[1] == 1))
    it.quotes("1ccdbec4", 0.3, f"{pear:.3f}", 0.1, f"{orange:.3f}", f"{weighted:.3f}")
    it.quotes("fa065b1c", f"{apple:.3f}", f"{pear:.3f}", f"{orange:.3f}", 3, f"{macro:.3f}")
    it.quotes("652a566b", tp, fp, fn)
    assert micro == pytest.approx(metrics.accuracy_score(*day))


def test_the_worked_answers():
    garden = cases(it.garden.counts)
    search = metrics.average_precision_score([1, 0, 1, 0, 0, 1, 0], range(7, 0, -1))
    it.quotes("64d1a872", f"{search:.3f}")
    it.quotes("8783030b", 0.72, 1.3, f"{harmonic_mean([0.9, 0.4]):.3f}")
    it.quotes("32b7e73a", 0.6, 0.2, f"{metrics.recall_score(*garden, average='macro'):.3f}")
    it.quotes("8301d5bd", f"{metrics.precision_score(*garden, average='weighted'):.3f}")


def test_the_boxes():
    assert_boxes_judge_well(it)


def test_the_exercises():
    wrong_answers = {
        "the-table": [("found / called", "found / 10", "all ten dogs")],
        "average-precision": [
            ("precisions[is_positive]", "precisions", "positives only"),
            (".mean()", ".sum()", "the sum"),
        ],
        "45c19232": [
            (
                "return 2 * tp / bottom",
                "p, r = tp / (tp + fp), tp / (tp + fn)\n    return 2 * p * r / (p + r)",
                "from the counts",
            )
        ],
        "two-averages": [
            ("(f1 * support).sum()", "(f1 * called).sum()", "Weight by the support"),
            ("(f1 * support).sum() / support.sum()", "(f1 * support).mean()", "number of classes"),
        ],
    }
    assert_exercises_judge_well(it, wrong_answers)


def test_the_baseline_of_f1():
    for positives, total in (150, 2695), (1, 2), (9, 10):
        f1 = metrics.f1_score(np.arange(total) < positives, [True] * total)
        it.quotes("f1-baseline", f"{positives / total:.3f}", f"{f1:.3f}")
    it.quotes("f1-baseline-more", 2, 0.5, 0.5, 1, f"{metrics.f1_score([1, 0], [1, 1]):.3f}")


def test_macro_f1_is_the_accuracy_when_the_mistakes_go_both_ways():
    both_ways = cases([[100, 0, 0], [0, 52, 48], [0, 49, 51]])
    accuracy, macro = (
        metrics.accuracy_score(*both_ways),
        metrics.f1_score(*both_ways, average="macro"),
    )
    it.quotes("b35c37e8", f"{accuracy:.3f}", 97, 97, 48, 49, f"{macro:.3f}")
    it.quotes("two-averages-help", "{:.3f} {:.3f}".format(*it.f1_averages(it.day.counts)))


def test_what_is_said_of_the_default_cutoff():
    assert metrics.recall_score(it.y, it.model.predict(it.X)) < 0.5
    it.quotes("104c4d02", f"{it.model.score(it.X, it.y):.2f}")
