"""The numbers in lesson 10's prose, worked out without the kit."""

from fractions import Fraction
from math import inf, log

import numpy as np
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss, confusion_matrix, log_loss, roc_auc_score

from .answers import assert_boxes_judge_well, assert_exercises_judge_well
from .lesson import lesson

it = lesson(10)


def ratios_and_risks(tp, fn, fp, tn):
    sick, healthy = tp + fn, fp + tn
    return {
        "LR+": f"{(tp / sick) / (fp / healthy):.1f}",
        "LR−": f"{(fn / sick) / (tn / healthy):.2g}",
        "Risk before the test": f"{sick / (sick + healthy):.1%}",
        "Risk after a positive result": f"{tp / (tp + fp):.1%}",
        "Risk after a negative result": f"{fn / (fn + tn):.2%}",
    }


def test_the_likelihood_ratios():
    tn, fp, fn, tp = confusion_matrix(it.thyroid.actual == "hypothyroid", it.thyroid.tsh >= 6).flat
    blood, screening = ratios_and_risks(tp, fn, fp, tn), ratios_and_risks(20, 10, 180, 1820)
    for row in blood:
        it.quotes("323d1dcb", row, blood[row], screening[row])
    sick, healthy = tp + fn, fp + tn
    tpr, fpr, prevalence = tp / sick, fp / healthy, sick / (sick + healthy)
    it.quotes("ef4738cc", sick, f"{healthy:,}")
    it.quotes("ef4738cc", tp, fp)
    it.quotes("d1e2cc66", f"{tpr:.0%}", f"{fpr:.2%}")
    it.quotes("b023d9e3", f"{1 - tpr:.0%}", f"{1 - fpr:.1%}")
    it.quotes("f3c5210c", f"{tpr:.2f}", f"{fpr:.4f}", blood["LR+"])
    it.quotes("b023d9e3", f"{1 - tpr:.2f}", f"{1 - fpr:.3f}", blood["LR−"])
    it.quotes(
        "f369c4d4",
        f"{prevalence:.4f}",
        f"{tpr:.2f}",
        f"{1 - prevalence:.4f}",
        f"{fpr:.4f}",
        times=2,
    )
    it.quotes("f369c4d4", f"{tp / (tp + fp):.3f}")
    it.quotes("1051f3af", 50, f"{tpr / (tpr + fpr):.0%}")
    assert (10 / 1830) / (30 / 2030) > 1 / 3  # "over a third of the risk is left"


def test_the_risks_worked_by_hand():
    def by_counting(risk, of_sick, of_healthy):
        return risk * of_sick / (risk * of_sick + (1 - risk) * of_healthy)

    it.right_option_quotes("ffe5ddb0", f"{by_counting(0.2, 0.8, 0.2):.0%}")
    it.quotes("94d23f18", 1, f"{by_counting(0.1, 0.9, 0.1):g}")
    it.quotes("94d23f18", 9, f"{by_counting(0.5, 0.9, 0.1):g}")
    it.quotes("2edd40ba", 1, 7, f"{by_counting(0.4, 0.2, 0.8):.3f}")
    it.quotes("fdc027f0", f"{0.84 / (1 - 0.93):.0f}")


def test_the_slopes():
    sick = it.thyroid.actual == "hypothyroid"
    for low, high, digits in (30, inf, 1), (6, 30, 1), (0, 6, 3):
        inside = it.thyroid.tsh.between(low, high, inclusive="left")
        slope = inside[sick].mean() / inside[~sick].mean()
        it.quotes(
            "07213076", sum(inside[sick]), 150, sum(inside[~sick]), 2545, f"{slope:.{digits}f}"
        )


def test_calibration():
    high = it.test[it.test.naive_bayes > 0.8]
    it.quotes("c7e45b71", len(high))
    it.quotes("c7e45b71", f"{high.naive_bayes.mean():.0%}")
    it.quotes("c7e45b71", f"{high.naive_bayes.sum():.0f}")
    it.quotes("c7e45b71", sum(high.actual == "malignant"))
    it.quotes("6c723ad3", f"{it.cubed.mean():.2f}", f"{it.has_cancer.mean():.2f}")
    it.quotes("d0759da1", f"{roc_auc_score(it.has_cancer, it.cubed):.2f}", times=3)
    it.quotes("d0759da1", 0.9, f"{0.9**3:g}", 0.5, f"{0.5**3:g}")
    it.quotes("d0759da1", f"{0.86**3:.2f}")
    bayes, logistic, cubed = (
        np.subtract(*calibration_curve(it.has_cancer, probabilities, n_bins=5))
        for probabilities in (it.test.naive_bayes, it.logistic, it.cubed)
    )
    assert bayes[0] > 0.05 and bayes[-1] < -0.05  # "too sure at both ends"
    assert abs(logistic).mean() < abs(bayes).mean() / 2
    assert (cubed > 0.1).sum() >= 3


def test_brier_score_and_log_loss():
    three, four = ([1, 0, 1], [0.9, 0.2, 0.3]), ([1, 0, 1, 0], [0.8, 0.6, 0.3, 0.1])
    for y, p in zip(*three, strict=True):
        it.quotes("7bd3fcd0", y, p, f"{(y - p) ** 2:.2f}")
    for p in (0.9, 0.8, 0.3):
        it.quotes("883f89e1", p, f"{-log(p):.3f}")
    it.quotes(
        "7bd3fcd0", f"{3 * brier_score_loss(*three):.2f}", 3, f"{brier_score_loss(*three):.2f}"
    )
    it.quotes("883f89e1", f"{log_loss(*three):.3f}")
    it.quotes("cdb3c614", f"{brier_score_loss(*four):.3f}")
    it.quotes("4dd5d2ae", f"{log_loss(*four):.3f}")
    assert log_loss(it.has_cancer, it.cubed) > log_loss(it.has_cancer, [0.37] * len(it.test))
    assert 10 < 2 * log_loss([1, 0], [0.0, 0.0]) < inf  # "large but not infinite"


def test_the_cutoff_that_costs_imply():
    for name, probabilities, cutoff in [
        ("Logistic regression", it.logistic, 0.5),
        ("Logistic regression", it.logistic, 0.2),
        ("Cubed", it.cubed, 0.2),
    ]:
        _, fp, fn, _ = confusion_matrix(it.has_cancer, probabilities >= cutoff).flat
        it.quotes("e9f57ba1", name, cutoff, fn, fp, 4 * fn + fp)
    for odds in Fraction(1), Fraction(9, 4), Fraction(9):
        said, moved = float(odds / (1 + odds)), odds / 9
        it.quotes("0935440d", f"{said:.2g}", odds, moved, f"{float(moved / (1 + moved)):g}")
    it.quotes("656fb7db", 4, 35, 31, 4 * 35 + 31)
    prevalence = (it.tune.actual == "malignant").mean()
    odds = (1 / 4) * (prevalence / (1 - prevalence)) / (1 / 9)
    it.quotes("ce8d75a4", f"{prevalence:.2f}", times=2)
    it.quotes("ce8d75a4", f"{odds / (1 + odds):.2f}")


def test_the_boxes():
    assert_boxes_judge_well(it)


def test_the_exercises():
    wrong_answers = {
        "two-ratios": [("(1 - sensitivity) /", "1 - sensitivity /", "brackets")],
        "two-tests": [
            ("1 - both_miss", "both_miss", "Subtract it from 1"),
            ("1 - both_miss", "sensitivity_a * sensitivity_b", "both tests"),
        ],
        "one-bin": [
            ("has_cancer[low]", "low[has_cancer]", "out of the cancers"),
            ("has_cancer[low]", "has_cancer", "all the patients"),
        ],
        "brier": [(".mean()", ".sum()", "sum")],
        "new-place": [
            ("odds / (1 + odds)", "odds", "Change them back"),
            ("new_odds / old_odds", "new / old", "both prevalences"),
        ],
    }
    assert_exercises_judge_well(it, wrong_answers)


def test_the_diagnostic_odds_ratio():
    o = it.blood
    ratio = round((o.tp / o.fp) / (o.fn / o.tn))
    it.quotes("odds-ratio", o.tp, o.tn, o.fp, o.fn, ratio)
    it.quotes("odds-ratio-more", ratio, o.tp, o.fp, o.fn, o.tn, ratio)
    it.quotes("odds-ratio-more", 0.99, 0.5, round((0.99 / 0.5) / (0.01 / 0.5)), 0.5, 0.99)


def test_two_tests_by_counting_100_people():
    def shares(a, b):
        first, second = np.meshgrid(np.arange(10) < 10 * a, np.arange(10) < 10 * b)
        return (first & second).mean(), (first | second).mean()

    (both_find, one_finds), (both_alarm, one_alarms) = shares(0.9, 0.8), shares(0.2, 0.1)
    it.quotes("in-series", 0.9, 0.2, 0.8, 0.1, 0.9, 0.8, both_find, 0.2, 0.1, both_alarm)
    it.quotes("in-series-more", 100, 90, 0.8, 90, round(100 * both_find))
    it.quotes("in-series-more", 100, 20, 0.1, 20, round(100 * both_alarm))
    missed, specificity = f"{1 - one_finds:.2f}", f"{1 - one_alarms:.2f}"
    it.quotes("in-parallel", 0.1, 0.8, 0.2, 0.9, 0.1, 0.2, missed, 0.8, 0.9, specificity)
    it.quotes("in-parallel-more", 1, missed, one_finds, specificity)


def test_why_models_are_trained_on_log_loss():
    for p in 0.2, 0.3, 0.4:
        it.quotes("why-log-loss", p, f"{-log(p):.3f}")
    losses = {p / 10: log_loss([1] * 7 + [0] * 3, [p / 10] * 10) for p in range(1, 10)}
    assert min(losses, key=losses.get) == 0.7
    for p in 0.7, 0.5, 0.9:
        it.quotes("why-log-loss-more", p, f"{losses[p]:.3f}")


def test_the_exercises_numbers():
    it.quotes("two-ratios-help", 0.25, 0.95, f"{it.lr_negative:.3f}")
    it.quotes("one-bin-help", f"{it.mean_probability:.3f}", f"{it.share_with_cancer:.3f}")
    it.quotes("new-place-help", 0.9, 0.5, 0.1, round(it.risk_in_new_place(0.9, 0.5, 0.1), 3))


def test_a_lost_minus_sign_is_named():
    assert "minus sign" in it.box(4).check(-0.612).message
