"""The mistakes that homework 4 names. test_masters.py checks its handout, points and grading."""

import pytest

from classroom.marking import Mistake
from classroom_cli.grading.master.master_notebook import is_test
from tests.classroom_cli.grading.students import cell_of, kit_master, read_master, run_solutions

MASTER = kit_master("hw4")

# A test's name, a student's code that runs after the solutions, and the mistake that it makes.
SLIPS = [
    ("q1-ap", "search_ap = precisions.mean()", "all_cases"),
    ("q1-ap", "search_ap = precisions[is_useful].sum() / 12", "all_cases"),
    ("q1-ap", "search_ap = cr.auc(cr.roc_curve(is_useful, -np.arange(12)))", "other_metric"),
    ("q2-macro", "macro_f1 = cr.class_average(cr.f1, birds, weighted=True)", "other_average"),
    ("q2-macro", "macro_f1 = cr.accuracy(birds)", "other_average"),
    (
        "q2-macro",
        "macro_f1 = 2 / (1 / np.mean(right / actual) + 1 / np.mean(right / predicted))",
        "averaged_first",
    ),
    ("q2-macro", "macro_f1 = np.mean(right / actual)", "other_metric"),
    ("q2-weighted", "weighted_precision = np.mean(right / predicted)", "other_average"),
    ("q2-weighted", "weighted_precision = right.sum() / birds.total", "transposed"),
    ("q3-choice", "cross_validated_accuracy = np.mean(trials[0].folds)", "other_k"),
    ("q3-report", "reported_accuracy = max(trial.test for trial in trials)", "chose_on_test"),
    ("q3-report", "reported_accuracy = cross_validated_accuracy", "wrong_split"),
    ("q3-report", "reported_accuracy = trials[0].test", "other_k"),
    ("q4-interval", "difference_low, difference_high = -gap.high, -gap.low", "transposed"),
    (
        "q4-interval",
        "a, b = (cr.auc_interval(cr.roc_curve(lumps.actual, lumps[name], 'malignant'))"
        " for name in ['nearest_neighbours', 'naive_bayes'])\n"
        "difference_low, difference_high = a[0] - b[1], a[1] - b[0]",
        "unpaired",
    ),
    (
        "q6-margin",
        "sensitivity_margin = 2 * np.sqrt(rate * (1 - rate) / counts.total)",
        "wrong_group",
    ),
    ("q6-margin", "sensitivity_margin /= 2", "standard_error"),
    ("q6-ratio", "likelihood_ratio = rate / cr.specificity(counts)", "other_ratio"),
    ("q6-ratio", "likelihood_ratio = (1 - rate) / cr.specificity(counts)", "other_metric"),
    ("q6-risk", "risk_after_test = odds", "odds_and_risk"),
    ("q6-risk", "risk_after_test = study.risk_before * likelihood_ratio", "odds_and_risk"),
    ("q6-risk", "risk_after_test = cr.ppv(counts)", "ignored_prevalence"),
    (
        "q6-risk",
        "odds *= rate / cr.specificity(counts) / likelihood_ratio\n"
        "risk_after_test = odds / (1 + odds)",
        "other_ratio",
    ),
    ("q7-brier", "frost_brier *= 5", "sum_not_mean"),
    ("q7-brier", "frost_brier = abs(frost.happened - frost.probabilities).mean()", "not_squared"),
    ("q7-cutoff", "frost_cutoff = frost.fn_cost / (frost.fn_cost + frost.fp_cost)", "transposed"),
    ("q7-cutoff", "frost_cutoff = frost.fp_cost / frost.fn_cost", "odds_and_risk"),
    (
        "q8-function",
        "def my_log_loss(y, p, f=my_log_loss): return len(y) * f(y, p)",
        "sum_not_mean",
    ),
    ("q8-function", "def my_log_loss(y, p): return -np.log(p).mean()", "ignored_class"),
    ("q8-function", "def my_log_loss(y, p): return cr.log_loss(y, p)", "used_kit"),
    ("q9-rate", "west_false_positive_rate = cr.false_positive_rate(east)", "ignored_prevalence"),
    ("q9-rate", "west_false_positive_rate = false_positives / west.total", "wrong_group"),
]


@pytest.mark.parametrize("student_id", range(20))
def test_no_variant_passes_a_usual_mistake_or_fails_the_solution(student_id):
    master, right = read_master(MASTER), run_solutions(MASTER, student_id)
    for cell in filter(is_test, master.cells):
        exec(cell.source, dict(right))
    for test, code, mistake in SLIPS:
        names = dict(right)
        exec(code, names)
        with pytest.raises(Mistake) as caught:
            exec(cell_of(master, test).source, names)
        assert caught.value.name == mistake, code
        assert caught.value.advice, code
