import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as oracle
from sklearn.calibration import calibration_curve

import classroom as cr
from classroom.probabilities import calibration_bins
from tests.examples import tied_cases

probabilities = st.sampled_from([0.01, 0.2, 0.25, 0.33, 0.5, 0.75, 0.999])


@given(tied_cases(), st.data(), st.sampled_from([1, 2, 4, 5]))
def test_equal_to_scikit_learn(cases, data, bins):
    y_true = cases[0]
    y_prob = [data.draw(probabilities) for _ in y_true]
    assert cr.brier_score(y_true, y_prob) == pytest.approx(oracle.brier_score_loss(y_true, y_prob))
    assert cr.log_loss(y_true, y_prob) == pytest.approx(oracle.log_loss(y_true, y_prob))
    shares, means = calibration_curve(y_true, y_prob, n_bins=bins)
    found = calibration_bins(y_true, y_prob, bins=bins)
    assert [b.share_positive for b in found] == pytest.approx(shares)
    assert [b.mean_probability for b in found] == pytest.approx(means)
    assert sum(b.cases for b in found) == len(y_true)


def test_the_patients():
    test = cr.load("breast_cancer").query("split == 'test'")
    scores = test.logistic_regression
    found = [
        cr.brier_score(test.actual, scores, "malignant"),
        cr.log_loss(test.actual, scores, "malignant"),
        cr.brier_score(test.actual, scores**3, "malignant"),
    ]
    assert np.round(found, 3).tolist() == [0.148, 0.452, 0.211]
    top = calibration_bins(test.actual, test.naive_bayes, "malignant")[-1]
    assert (top.cases, round(top.mean_probability, 2), top.share_positive) == (40, 0.93, 0.725)


@pytest.mark.parametrize(("y_true", "y_prob"), [([0, 1], [0.5, 0]), ([1, 0], [0.5, 1])])
def test_a_certain_wrong_prediction_has_an_infinite_log_loss(y_true, y_prob):
    with pytest.warns(UserWarning, match="position 1 was certain and wrong"):
        assert cr.log_loss(y_true, y_prob) == math.inf


def test_certain_right_predictions_lose_nothing():
    assert repr(cr.log_loss([1, 0], [1, 0])) == "0.0"


def test_one_class_is_enough():
    assert cr.brier_score([0, 0], [0.5, 0]) == 0.125
    assert cr.brier_score([False], [0.25]) == cr.brier_score(["sick"], [0.75], "sick") == 0.0625
