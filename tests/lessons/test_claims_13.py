"""Lab 13: the numbers in its text, and its checks."""

import numpy as np
import pytest

from .answers import assert_boxes_judge_well, assert_exercises_judge_well
from .lesson import lesson, numbers_in

it = lesson(13)


def printed(cell_id):
    """The numbers in a cell's stored output, which nbval compares with a fresh run."""
    return numbers_in("".join(output.text for output in it.cell(cell_id).outputs))


def test_the_three_results_of_the_opening():
    (first,), (second,), (third,) = map(printed, ["first-code", "second-code", "third-code"])
    it.quotes("title", round(100 * first), round(100 * second), third)
    assert it.honest_accuracy == pytest.approx(0.5, abs=0.05)
    assert it.honest_recall < 0.9 and it.honest_auc < 0.85


def test_the_nines_are_rare():
    assert round(it.y_train.mean(), 2) == 0.1
    it.quotes("task-more", len(it.y), 1, 64, it.X.shape[1])
    it.quotes("folds-more oof-more", it.y_train.sum(), times=2)
    it.quotes("other-metric-help", it.y_train.sum() // 5)
    it.quotes("test-more", it.y_test.sum(), f"{1 / it.y_test.sum():.2f}")
    it.quotes("weights", round((~it.y_train).sum() / it.y_train.sum()))


def test_the_cross_validated_results():
    accuracy, recall, _, average_precision = printed("scoring-code")
    it.quotes("default-vote", accuracy, accuracy)
    assert recall == round(2 / 3, 2) == round(np.mean(it.fold_recalls), 2)
    assert round(it.search.best_score_, 2) == average_precision > it.tree_search.best_score_ + 0.1
    it.quotes("search-more more-data-vote", average_precision, times=2)
    fits = len(it.search.cv_results_["params"]) * it.search.n_splits_ + 1
    it.right_option_quotes("fits-vote", fits)


def test_the_learning_curves():
    small, deep, logistic = [
        (training.mean(axis=1), validation.mean(axis=1))
        for _, training, validation in it.curves.values()
    ]
    it.quotes("more-data-vote", f"{small[0][-1]:.2f}")
    assert abs(small[0][-1] - small[1][-1]) < 0.02
    assert (deep[0] == 1).all() and (np.diff(deep[1]) > 0).all() and deep[1][-1] < 0.5
    assert logistic[0][-1] - logistic[1][-1] < 0.1 and logistic[1][-1] > 0.75
    assert (np.diff(it.gaps) < 0).all() and it.gaps[-1] > 0.4


def test_weights_and_resampling_raise_the_probabilities():
    it.quotes("probabilities", *it.table["Mean probability"].round(2))
    assert it.table.AUC.round(2).nunique() == 1
    assert it.mean_probability > 2 * it.y_train.mean()


def test_rows_that_belong_together():
    it.quotes("groups-intro groups", len(it.recordings), len(set(it.patient)), times=2)
    it.quotes("time-words", *printed("time-data"))
    it.quotes("own-time-result", 0.5, f"{it.future_accuracy:.1f}", 200, 200 // 20)


def test_the_training_images_own_scores_look_perfect():
    own_scores = it.best.predict_proba(it.X_train)[:, 1]
    assert own_scores[it.y_train].min() > 0.99 and own_scores[~it.y_train].max() < 0.01
    assert (it.test_scores[it.y_test] > 0.99).mean() < 0.5


def test_a_scaler_may_join_the_fixed_gene_pipeline():
    worked = it.exercises["first-leak"].worked
    assert it.attempt("first-leak", worked.replace("(Select", "(StandardScaler(), Select"))


def test_the_boxes():
    assert_boxes_judge_well(it)


def test_the_exercises():
    wrong_answers = {
        "other-metric": [(', scoring="f1"', "", "accuracies"), ("cv=folds, ", "", "other folds")],
        "own-loop": [("X_train[train], y_train[train]", "X_train, y_train", "leaks")],
        "own-search": [
            ("tree_search.fit(X_train, y_train)", "", "has not run"),
            ("random_state=0", "random_state=3", "random_state=0"),
        ],
        "best-f1": [
            ("thresholds[np.nanargmax(f1[:-1])]", "f1.max()", "the best F1"),
            ("thresholds[np.nanargmax(f1[:-1])]", "f1.argmax()", "position"),
            ("thresholds[np.nanargmax(f1[:-1])]", "np.nanmax(f1)", "the best F1"),
            ("thresholds[np.nanargmax(f1[:-1])]", "np.nanargmax(f1)", "position"),
            ("np.nanargmax(f1[:-1])", "f1.argmax()", "gives nan"),
        ],
        "own-average": [("macro", "weighted", "a large class")],
        "own-curve": [("axis=1", "axis=0", "each fold")],
        "undersample": [
            ("predict_proba(X_train)", "predict_proba(X_train[rows])", "small set"),
            ("[:, 1]", "", "both columns"),
        ],
        "overlap": [
            ("set(patient[train])", "set(train + 100)", "Compare the patients"),
            ("&", "|", "either side"),
        ],
        "own-time": [("[:400]", "", "seen the future")],
        "first-leak": [("gene_model, genes", "gene_model, best_genes", "still there")],
        "second-leak": [
            ("with_copies(X_train[train], y_train[train])", "X_more, y_more", "still there"),
            ("with_copies(X_train[train]", "(X_train[train]", "no copies"),
            (
                "metrics.recall_score(y_train[valid], predicted)",
                "neighbours.score(X_train[valid], y_train[valid])",
                "the accuracy",
            ),
        ],
        "third-leak": [("antibiotic_days", "heart_rate", "still there")],
    }
    assert_exercises_judge_well(it, wrong_answers)
