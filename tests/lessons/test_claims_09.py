"""The numbers in lesson 9's prose, worked out without the kit."""

from math import sqrt

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_curve
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from .answers import assert_boxes_judge_well, assert_exercises_judge_well
from .lesson import lesson

it = lesson(9)


def trained(k):
    return KNeighborsClassifier(k).fit(it.X_train, it.y_train)


def on_training(k):
    return trained(k).score(it.X_train, it.y_train)


def on_test(k):
    return trained(k).score(it.X_test, it.y_test)


def on_folds(k, X, y):
    return cross_val_score(KNeighborsClassifier(k), X, y, cv=PredefinedSplit(np.arange(len(y)) % 5))


def wilson(found, out_of):
    return stats.binomtest(found, out_of).proportion_ci(method="wilson")


def interval_from_all_pairs(scores):
    """DeLong's interval for an AUC."""
    sick = it.y_test
    wins = (np.sign(np.subtract.outer(scores[sick].values, scores[~sick].values)) + 1) / 2
    standard_error = np.hypot(stats.sem(wins.mean(axis=0)), stats.sem(wins.mean(axis=1)))
    return stats.norm.interval(0.95, wins.mean(), standard_error)


def margin(rate, n):
    return 2 * sqrt(rate * (1 - rate) / n)


def test_the_markers_and_the_new_patient():
    assert it.train.area_error.max() > 100 and (it.train.worst_concavity < 1).mean() > 0.9
    (nearest,) = trained(5).kneighbors([it.new_patient], return_distance=False)
    assert it.y_train[nearest].tolist() == [True, False, False, False, False]
    it.quotes("95a86a76", len(it.train))
    it.quotes("e8af7b8a", len(it.test))


def test_overfitting():
    it.quotes(
        "e8af7b8a",
        f"{on_training(1):.3f}",
        1,
        f"{on_training(15):.3f}",
        15,
        f"{on_training(151):.3f}",
        151,
    )
    it.quotes("e8af7b8a", f"{on_test(1):.3f}")
    it.quotes("e8af7b8a", f"{on_test(15):.3f}", times=2)
    it.quotes("e8af7b8a", f"{on_test(151):.3f}")


def test_cross_validation_leakage_and_the_other_hospital():
    folds = {k: on_folds(k, it.X_train, it.y_train) for k in (1, 5, 25, 75)}
    best = max(folds, key=lambda k: folds[k].mean())
    it.quotes("2c546f31", best)
    it.quotes("2c546f31", f"{on_test(best):.3f}")
    it.quotes("99110491", f"{folds[best].min():.3f}", f"{folds[best].max():.3f}")
    it.quotes("24ff2624", f"{folds[1].mean():.3f}")
    it.right_option_quotes("24ff2624", f"{on_folds(1, it.X_twice, it.y_twice).mean():.2f}")
    it.quotes(
        "0cc35556", f"{on_test(best):.3f}", f"{trained(best).score(it.X_other, it.y_test):.3f}"
    )


def test_the_interval_for_a_rate():
    by_hand = margin(0.8, 200)
    it.quotes("532cf6a2", 200, f"{by_hand:.3f}")
    it.quotes("532cf6a2", f"{0.8 - by_hand:.3f}", f"{0.8 + by_hand:.3f}")
    it.quotes("ce673ce9", f"{margin(0.8, 400):.2f}")
    it.quotes("ce673ce9", f"{margin(0.8, 800):.2f}")
    it.quotes("ce673ce9", f"{margin(0.8, 2000):.2f}")
    it.quotes("2fd7f2fe", f"{wilson(20, 20).low:.3f}", 1)
    it.quotes("e38b7154", 16, 20, f"{margin(0.8, 20):.2f}")
    it.quotes(
        "1ca7c019",
        f"{margin(0.7, 50):.3f}",
        f"{0.7 - margin(0.7, 50):.2f}",
        f"{0.7 + margin(0.7, 50):.2f}",
    )
    # "A small study can easily be wrong by 0.1."
    assert stats.binom.pmf([15, 16, 17], 20, 0.8).sum() < 2 / 3


def test_the_lead_changes_with_the_cap():

    def found(method, cap):
        fpr, tpr, _ = roc_curve(it.y_test, it.test[method], drop_intermediate=False)
        return round(tpr[fpr <= cap].max() * it.y_test.sum())

    it.quotes("7ffa4078", found("logistic_regression", 0.1), found("nearest_neighbours", 0.1))
    caps = np.arange(10, 41) / 100
    assert any(found("logistic_regression", cap) < found("nearest_neighbours", cap) for cap in caps)


def test_the_paired_comparisons():
    a, b = wilson(85, 100), wilson(75, 100)
    it.quotes("c5b2e535", f"{a.low:.2f}", f"{a.high:.2f}", f"{b.low:.2f}", f"{b.high:.2f}")
    it.quotes("c5b2e535", 2, 2**10, f"{stats.binomtest(10, 10).pvalue:.3f}")
    # As R's pROC gives them.
    assert (it.gap.low, it.gap.high) == pytest.approx((0.0334, 0.1327), abs=5e-5)
    assert (it.close.low, it.close.high) == pytest.approx((-0.0229, 0.0544), abs=5e-5)
    for method in "nearest_neighbours", "naive_bayes":
        it.quotes("aedadd46", "{:.3f} {:.3f}".format(*interval_from_all_pairs(it.test[method])))
    it.quotes("173a5460", 1, f"{round(1 / it.gap.p_value, -3):,.0f}")
    assert (
        it.cr.compare_auc(it.y_test, it.test.area_error, it.test.worst_concavity).p_value > 0.3
    )  # "far above 0.05"


def test_the_boxes():
    assert_boxes_judge_well(it)


def test_the_exercises():
    wrong_answers = {
        "a-score": [
            (".mean()", ".mean() > 0.5", "still a label"),
            (".mean()", ".sum()", "Give the share"),
        ],
        "choose-k": [
            ("ks[np.argmax(means)]", "max(means)", "Return the k"),
            (
                "fold_accuracies(X_train, y_train, k)",
                "accuracy(X_train, y_train, X_train, y_train, k)",
                "training set itself",
            ),
        ],
        "margin": [("2 * np", "np", "Double it"), (" / n)", ") / n", "inside the root")],
        "disagree": [(" & ~", " | ~", "use &")],
    }
    assert_exercises_judge_well(it, wrong_answers)


def test_bias_and_variance():
    for k in 1, 45:
        a, b = (KNeighborsClassifier(k).fit(*half).predict(it.X_test) for half in it.halves)
        it.quotes("bias-variance-more", k, sum(a != b), sum((a == b) & (a != it.y_test)))


def test_the_lead_where_the_lines_touch():
    (x, y), (step_x, step_y) = (
        roc_curve(it.y_test, it.test[name], drop_intermediate=False)[:2]
        for name in ("logistic_regression", "nearest_neighbours")
    )
    first, second = y[x <= 0.07].max(), step_y[step_x <= 0.07].max()
    assert abs(first - np.interp(0.07, step_x, step_y)) < 0.02
    cancers = it.y_test.sum()
    it.quotes("7ffa4078", 0.07, round((first - second) * cancers), round(second * cancers))
    fpr, tpr = step_x[step_x <= 0.1].max(), step_y[step_x <= 0.1].max()
    it.quotes("7ffa4078", 0.1, f"{tpr - 0.1:.3f}", f"{tpr - fpr:.3f}")


def test_the_disagreements():
    it.quotes("disagree-help", it.only_logistic, it.only_bayes)
