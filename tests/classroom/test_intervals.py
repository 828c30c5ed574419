import math
from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import classroom as cr
from tests.examples import FRUIT, curve_of, tied_cases

SHARES = {
    cr.sensitivity: ("tp", "fn"),
    cr.false_negative_rate: ("fn", "tp"),
    cr.specificity: ("tn", "fp"),
    cr.false_positive_rate: ("fp", "tn"),
    cr.ppv: ("tp", "fp"),
    cr.npv: ("tn", "fn"),
    cr.accuracy: ("tp tn", "fp fn"),
    cr.prevalence: ("tp fn", "fp tn"),
}
counts = st.fixed_dictionaries({name: st.integers(0, 60) for name in ("tp", "fn", "fp", "tn")})


@pytest.mark.parametrize(("found", "expected"), [(16, (0.584, 0.919)), (160, (0.739, 0.850))])
def test_wilsons_interval_narrows_with_more_cases(found, expected):
    outcomes = cr.Outcomes(tp=found, fn=found // 4, fp=1, tn=1)
    assert cr.rate_interval(cr.sensitivity, outcomes) == pytest.approx(expected, abs=5e-4)


@pytest.mark.filterwarnings("ignore::classroom.UndefinedMetricWarning")
@given(counts, st.sampled_from(list(SHARES)), st.sampled_from([0.5, 0.9, 0.95, 0.999]))
def test_wilsons_interval_equals_scipys(cells, metric, level):
    part, rest = (sum(cells[name] for name in names.split()) for names in SHARES[metric])
    low, high = cr.rate_interval(metric, cr.Outcomes(**cells), level)
    if part + rest == 0:
        assert math.isnan(low) and math.isnan(high)
    else:
        expected = stats.binomtest(part, part + rest).proportion_ci(level, "wilson")
        assert (low, high) == pytest.approx(tuple(expected))
        assert 0 <= low <= part / (part + rest) <= high <= 1


def test_the_accuracy_of_three_classes_has_an_interval():
    expected = stats.binomtest(203, 300).proportion_ci(method="wilson")
    assert cr.rate_interval(cr.accuracy, FRUIT) == pytest.approx(tuple(expected))


def on_test(a, b):
    test = cr.load("breast_cancer").query("split == 'test'")
    return cr.compare_auc(test.actual, test[a], test[b], positive="malignant")


def test_paired_comparisons_equal_those_of_procs_delong_test():
    close = on_test("logistic_regression", "nearest_neighbours")
    clear = on_test("nearest_neighbours", "naive_bayes")
    for found, expected, p in [
        (close, (0.0157, -0.0229, 0.0544), 0.425),
        (clear, (0.0830, 0.0334, 0.1327), 0.001),
    ]:
        assert (found.difference, found.low, found.high) == pytest.approx(expected, abs=5e-5)
        assert round(found.p_value, 3) == p
    better, worse = (
        cr.auc_interval(curve_of("breast_cancer", name, "test"))
        for name in ("nearest_neighbours", "naive_bayes")
    )
    assert better[0] < worse[1]  # their own intervals overlap


@pytest.mark.filterwarnings("ignore:Every case shows the same difference")
@given(tied_cases(), st.data())
def test_the_paired_test_equals_a_sum_over_all_pairs(cases, data):
    y_true, a = cases
    b = np.array(data.draw(st.lists(st.integers(0, 4), min_size=len(a), max_size=len(a))))
    wins = [(1 + np.sign(s[y_true][:, None] - s[~y_true])) / 2 for s in (a, b)]
    covariance = sum(
        np.cov([w.mean(axis) for w in wins]) / wins[0].shape[1 - axis] for axis in (0, 1)
    )
    error = math.sqrt(max(0, covariance[0, 0] + covariance[1, 1] - 2 * covariance[0, 1]))
    difference, margin = wins[0].mean() - wins[1].mean(), stats.norm.ppf(0.95) * error

    found = cr.compare_auc(y_true, a, b, level=0.9)
    expected = difference, max(-1, difference - margin), min(1, difference + margin)
    assert (found.difference, found.low, found.high) == pytest.approx(expected, abs=1e-7)
    if error > 1e-6:
        assert found.p_value == pytest.approx(2 * stats.norm.sf(abs(difference) / error))


def test_the_paired_interval_covers_the_truth_95_times_in_100():
    random, y_true = np.random.default_rng(0), np.arange(200) < 80
    gap_a, gap_b = 1.2, 0.8
    truth = NormalDist().cdf(gap_a / math.sqrt(2)) - NormalDist().cdf(gap_b / math.sqrt(2))
    covered = 0
    for _ in range(2000):
        noise_a, noise_b = random.multivariate_normal([0, 0], [[1, 0.7], [0.7, 1]], 200).T
        found = cr.compare_auc(y_true, gap_a * y_true + noise_a, gap_b * y_true + noise_b)
        covered += found.low <= truth <= found.high
    assert 0.935 < covered / 2000 < 0.965


def test_identical_scores_do_not_differ():
    found = cr.compare_auc([1, 0, 1, 0], [4, 3, 2, 1], [4, 3, 2, 1])
    assert (found.difference, found.low, found.high, found.p_value) == (0, 0, 0, 1)


def test_a_difference_with_no_spread_is_not_called_certain():
    with pytest.warns(cr.UndefinedMetricWarning, match="does not make the difference certain"):
        found = cr.compare_auc([1, 1, 0, 0], [4, 3, 2, 1], [5, 5, 5, 5])
    assert found.difference == 0.5 and math.isnan(found.p_value)
