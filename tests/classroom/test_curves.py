import math
from fractions import Fraction
from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as oracle

import classroom as cr
from classroom.roc import cutoff_text
from tests.examples import FAWCETT, RATINGS, curve_of, tied_cases

twentieths = st.integers(0, 20).map(lambda n: Fraction(n, 20))
tenths = st.integers(1, 30).map(lambda n: Fraction(n, 10))


def test_hanley_and_mcneil():
    """Apart from the AUC, the values are those of R's pROC."""
    assert round(cr.auc(RATINGS), 4) == 0.8932
    assert cr.auc_interval(RATINGS) == pytest.approx((0.83295, 0.95339), abs=5e-6)
    assert cr.cutoff_for_max_lift(RATINGS) == 4
    assert round(cr.partial_auc(RATINGS, 0.1), 5) == 0.05599
    assert round(cr.partial_auc(RATINGS, 0.1, standardized=True), 5) == 0.76837


def test_fawcett():
    assert (cr.accuracy(FAWCETT.at(0.54)), cr.auc(FAWCETT)) == (0.70, 0.68)


@pytest.mark.parametrize(
    ("marker", "expected"),
    [("area_error", [0.926, 0.571, 0.915]), ("worst_concavity", [0.921, 0.052, 0.976])],
)
def test_the_crossing_pair(marker, expected):
    curve = curve_of("breast_cancer", marker)
    capped = [cr.sensitivity(curve.at(cr.cutoff_for_max_fpr(curve, cap))) for cap in (0.01, 0.3)]
    assert np.round([cr.auc(curve), *capped], 3).tolist() == expected


@given(tied_cases(), twentieths.filter(bool))
def test_equal_to_scikit_learn(cases, cap):
    curve = cr.roc_curve(*cases)
    fpr, tpr, cutoffs = oracle.roc_curve(*cases, drop_intermediate=False)
    assert curve.cutoffs.tolist() == cutoffs.tolist()
    assert (curve.fpr.tolist(), curve.tpr.tolist()) == (fpr.tolist(), tpr.tolist())
    assert cr.auc(curve) == pytest.approx(oracle.roc_auc_score(*cases))
    assert cr.average_precision(curve) == pytest.approx(oracle.average_precision_score(*cases))
    partial = oracle.roc_auc_score(*cases, max_fpr=float(cap))
    assert cr.partial_auc(curve, float(cap), standardized=True) == pytest.approx(partial)


@pytest.mark.filterwarnings("ignore:The classes do not overlap")
@given(tied_cases())
def test_interval_equals_delongs_sum_over_pairs(cases):
    y_true, y_score = cases
    wins = (1 + np.sign(y_score[y_true][:, None] - y_score[~y_true])) / 2
    variance = sum(means.var(ddof=1) / len(means) for means in (wins.mean(0), wins.mean(1)))
    margin = NormalDist().inv_cdf(0.95) * math.sqrt(variance)
    expected = max(0, wins.mean() - margin), min(1, wins.mean() + margin)
    assert cr.auc_interval(cr.roc_curve(*cases), level=0.9) == pytest.approx(expected, abs=1e-7)


@given(tied_cases(), st.floats(allow_nan=False) | st.sampled_from([0.1, 0.3, 0.1 + 0.2]))
def test_counts_at_any_cutoff_and_at_its_printed_form(cases, cutoff):
    y_true, y_score = cases
    curve, called = cr.roc_curve(*cases), y_score >= cutoff
    assert curve.at(cutoff) == cr.confusion_matrix(y_true, called).outcomes(True)
    assert curve.at(float(cutoff_text(curve, cutoff))) == curve.at(cutoff)


@pytest.mark.filterwarnings("ignore:No cutoff beats chance")
@given(tied_cases(), twentieths, tenths, tenths)
def test_each_rule_equals_an_exact_search(cases, limit, miss, alarm):
    y_true, y_score = cases
    positives, negatives = int(y_true.sum()), int((~y_true).sum())

    def search(merit):
        """The highest of the cutoffs with the most merit, which is reckoned in fractions."""

        def rank(cutoff):
            tpr = Fraction(int((y_score[y_true] >= cutoff).sum()), positives)
            fpr = Fraction(int((y_score[~y_true] >= cutoff).sum()), negatives)
            return merit(tpr, fpr), cutoff

        return max([math.inf, *y_score], key=rank)

    curve = cr.roc_curve(*cases)
    assert cr.cutoff_for_max_lift(curve) == search(lambda tpr, fpr: tpr - fpr)
    assert cr.cutoff_for_min_cost(curve, float(miss), float(alarm)) == search(
        lambda tpr, fpr: -miss * (1 - tpr) * positives - alarm * fpr * negatives
    )
    assert cr.cutoff_for_min_cost(curve, float(miss), float(alarm), float(limit)) == search(
        lambda tpr, fpr: -miss * (1 - tpr) * limit - alarm * fpr * (1 - limit)
    )
    assert cr.cutoff_for_max_fpr(curve, float(limit)) == search(
        lambda tpr, fpr: (fpr <= limit, tpr)
    )
    assert cr.cutoff_for_min_sensitivity(curve, float(limit)) == search(
        lambda tpr, fpr: (tpr >= limit, -fpr, tpr)
    )


def test_a_limit_that_is_met_exactly_counts_despite_rounding():
    assert 1 - 0.9 < 0.1 and 0.1 * 7 > 0.7
    assert cr.cutoff_for_max_fpr(FAWCETT, 1 - 0.9) == 0.54
    assert cr.cutoff_for_min_sensitivity(FAWCETT, 0.1 * 7) == 0.4


def test_backward_scores_are_never_flipped():
    curve = cr.roc_curve([1, 1, 0, 0], [1, 2, 3, 4])
    assert cr.auc(curve) == 0
    with pytest.warns(UserWarning, match="No cutoff beats chance"):
        assert cr.cutoff_for_max_lift(curve) == math.inf


@pytest.mark.parametrize("kind", [np.float16, np.float32])
def test_short_floats_are_compared_as_numpy_compares_them(kind):
    y_true, y_score = np.arange(9) % 2 == 0, (np.arange(1, 10) / 10).astype(kind)
    curve = cr.roc_curve(y_true, y_score)
    for cutoff in [*(np.arange(11) / 10).tolist(), *curve.cutoffs.tolist()]:
        assert curve.at(cutoff) == cr.confusion_matrix(y_true, y_score >= cutoff).outcomes()
        assert curve.at(float(cutoff_text(curve, cutoff))) == curve.at(cutoff)
    assert curve.at(1e300) == curve.at(math.inf)


def test_a_float32_cutoff_is_written_as_it_was_typed():
    curve = cr.roc_curve([1, 0], np.array([0.7, 0.2], dtype=np.float32))
    assert cutoff_text(curve, cr.cutoff_for_max_lift(curve)) == "0.7"


def test_only_the_ratio_of_the_costs_matters():
    usual = cr.cutoff_for_min_cost(FAWCETT, 5, 1)
    for scale in 1e-300, 1e289:
        assert cr.cutoff_for_min_cost(FAWCETT, 5 * scale, scale) == usual
