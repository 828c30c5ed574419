"""Lab 12: the numbers in its text, and its checks."""

import math

import numpy as np
import pytest
from sklearn import metrics
from sklearn.tree import export_text

import classroom as cr

from .answers import assert_boxes_judge_well, assert_exercises_judge_well
from .lesson import lesson

it = lesson(12)


def auc_at(angle):
    return cr.auc(cr.boundary_explorer(it.X_train, it.y_train, "male", angle=angle).curve)


def test_the_three_sets():
    for name, cases in ("Training", it.y_train), ("Validation", it.y_valid), ("Test", it.y_test):
        assert f"**{name} set** | {len(cases)} |" in it.cell("three-sets-table").source
    assert list(it.my_X_valid.index) == list(it.X_valid.index)


def test_two_weak_measurements_make_a_strong_score():
    it.quotes("weak-words both-vote", f"{auc_at(0):.2f}", f"{auc_at(90):.2f}", times=2)
    best = max(range(30, 66), key=auc_at)
    it.right_option_quotes("both-vote", f"{auc_at(best):.2f}")
    it.quotes("turn-more", best, f"{auc_at(best):.2f}")
    it.quotes("turn-notes", best)
    depth, mass = it.model[-1].coef_[0]
    it.quotes("fit-words", round(math.degrees(math.atan2(mass, depth))))
    it.quotes("by-hand-help", round(math.degrees(math.atan2(0.8, 0.6))))


def test_the_measurements():
    it.quotes("score-more", round(it.X.bill_depth_mm.mean()), round(it.X.body_mass_g.mean(), -2))
    it.quotes("scale-vote", *it.X.agg(["min", "max"]).round().to_numpy().T.ravel())
    first_question = export_text(it.models["Decision tree"]).splitlines()[0]
    assert "feature_1" in first_question
    it.quotes("kinds", round(float(first_question.split()[-1]), -2))


def test_the_first_model():
    accuracy = it.model.score(it.X_valid, it.y_valid)
    more_errors = round((accuracy - it.my_accuracy) * len(it.y_valid))
    it.quotes("own-fit-help", f"{it.my_accuracy:.3f} {accuracy:.3f}")
    it.quotes("own-fit-result", more_errors, len(it.y_valid))
    it.quotes("baseline-words", f"{accuracy:.3f}")
    it.quotes("matrix-words", *metrics.confusion_matrix(it.is_male, it.called_male).ravel())


def test_the_kinds_of_model():
    logistic, *others = map(cr.auc, it.curves.values())
    assert all(0 < logistic - other < 0.02 for other in others)
    one = it.make_pipeline(it.StandardScaler(), it.KNeighborsClassifier(1))
    assert it.validation_auc(one) < min(others) - 0.03


def test_the_slider_changes_the_explorer():
    it.refit(type("Change", (), {"new": 1}))
    assert set(it.explorer.scores) == {0, 1}


def test_the_cutoffs():
    cutoff = it.cutoffs[np.array(it.precisions) >= 0.95].min()
    it.quotes("need-answer", 0.95, cutoff)
    it.quotes("test-code", 1, cutoff)
    valid = cr.roc_curve(it.is_male, it.scores).at(cutoff)
    it.quotes("need-more", cutoff, valid.tp + valid.fp, valid.tp)
    it.quotes("test-more", it.test_called.sum(), it.test_called[it.test_is_male].sum())
    assert 0.9 < metrics.precision_score(it.test_is_male, it.test_called) < 0.95
    crossed = np.greater(it.specificities, it.sensitivities).argmax()
    it.quotes("own-rates-help", *it.cutoffs[crossed - 1 : crossed + 1])


def test_the_defence():
    o = cr.confusion_matrix(it.my_y_test == "male", it.own_called).outcomes(True)
    it.quotes("defend", it.own_cutoff, 95, o.tp, o.tp + o.fn, o.fp, o.fp + o.tn)
    assert (o.tp - 2) / (o.tp + o.fn) < 0.95 < (o.tp - 1) / (o.tp + o.fn)


def test_the_report_names_each_wrong_value():
    worked = it.exercises["report"].worked
    swapped = worked.replace("accuracy_score(actual, predicted", "accuracy_score(predicted, actual")
    assert "wrong for 'balanced accuracy'." in it.attempt("report", swapped).message


def test_the_last_check_names_a_model_that_was_fitted_on_other_columns():
    code = "own_columns = own_columns[1:]\ntest_sensitivity = test_specificity = 0.9"
    assert "Fix exercise 10" in it.attempt("own-test", code).message


@pytest.mark.filterwarnings("ignore:X .* feature names")
def test_a_model_fitted_on_an_array_is_judged_by_its_number_of_columns():
    worked = it.exercises["own-model"].worked
    assert it.attempt("own-model", worked.replace("[own_columns]", "[own_columns].to_numpy()"))
    feedback = it.attempt("own-model", worked.replace("[own_columns]", ".to_numpy()"))
    assert "not fitted on the columns" in feedback.message


@pytest.mark.parametrize("line", ["s", "specificities"])
def test_append_outside_the_loop(line):
    code = it.exercises["own-rates"].worked.replace(f"\n    {line}", f"\n{line}")
    assert "inside the loop" in it.attempt("own-rates", code.partition("plt.")[0]).message
    with pytest.raises(ValueError, match="x and y must have same first dimension"):
        it.attempt("own-rates", code)  # the hint quotes this error


def test_the_boxes():
    assert_boxes_judge_well(it)


@pytest.mark.filterwarnings("ignore:These scores look like hard")
def test_the_exercises():
    wrong_answers = {
        "own-split": [
            ("    my_X_rest, my_y_rest, t", "    X_rest, my_y_rest, t", "only two columns"),
            ("stratify=my_y_rest, ", "", "other penguins"),
            ("1 / 3", "0.25", "too small"),
            ("my_X_valid, my_y_train", "my_y_train, my_X_valid", "first order"),
        ],
        "by-hand": [("* Z.", "* X_train.", "raw"), ('== "male"', '== "female"', "below chance")],
        "own-fit": [
            ("score(my_X_valid, my_y_valid", "score(my_X_train, my_y_train", "training set"),
            ("score(my_X_valid, my_y_valid", "score(my_X_test, my_y_test", "test set"),
            ("my_model.score(my_X_valid", "model.score(X_valid", "our result"),
            ("(my_X_", "(X_", "four columns"),
            ("my_X_train, my_y_train", "my_X_valid, my_y_valid", "fit on the validation set"),
            ("my_model = ", "model = my_model = ", "our model again"),
        ],
        "own-baseline": [
            ("X_valid, chinstrap_valid", "X_train, chinstrap_train", "training set"),
            ("X_train, chinstrap_train", 'X_train, y_train == "male"', "both in fit"),
        ],
        "females": [
            ("[:, 0]", "[:, 1]", "column for male"),
            (".sum()", ".mean()", "a share"),
            ("[:, 0]", "[0]", "one row"),
            ("called_female.sum()", "len(called_female)", "all the penguins"),
        ],
        "report": [
            (", pos_label=False", "", "need pos_label"),
            ("_score(actual, predicted", "_score(predicted, actual", "swapped"),
            (
                "precision_score(actual, predicted, p",
                "precision_score(predicted, actual, p",
                "NPV is wrong",
            ),
        ],
        "mass-lift": [
            ("masses[lifts.argmax()]", "lifts.argmax()", "position"),
            ("masses[lifts.argmax()]", "lifts.max()", "largest lift"),
        ],
        "validation-auc": [
            ("predict_proba(X_valid)[:, 1]", 'predict(X_valid) == "male"', "labels"),
            ("[:, 1]", "[:, 0]", "backwards"),
        ],
        "own-rates": [
            (", pos_label=False", "", "needs pos_label"),
        ],
        "own-model": [
            ("[own_columns]", "", "not fitted on the columns"),
            ("[own_columns]", "[own_columns[::-1]]", "not fitted on the columns"),
            ("my_X_train[own_columns], my_y_train", "my_X[own_columns], y", "learnt from valid"),
            ("StandardScaler(), ", "", "below 0.95"),
            ("[:, 1]", "[:, 0]", "backwards"),
        ],
        "own-cutoff": [
            ("own_cutoff = cutoff", "own_cutoff = own_cutoff or cutoff", "a higher cutoff"),
            (">= 0.95", ">= 0.8", "fewer than 95%"),
        ],
        "own-test": [(", pos_label=False", "", "needs pos_label")],
    }
    assert_exercises_judge_well(it, wrong_answers)
