import math

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sklearn

import classroom as cr


def share(part, whole):
    return part / whole if whole else math.nan


FORMULAS = {
    cr.accuracy: lambda tp, fn, fp, tn: share(tp + tn, tp + fn + fp + tn),
    cr.sensitivity: lambda tn, fp, fn, tp: share(tp, tp + fn),
    cr.specificity: lambda tp, fn, fp, tn: share(tn, tn + fp),
    cr.false_positive_rate: lambda tp, fn, fp, tn: share(fp, tn + fp),
    cr.false_negative_rate: lambda tp, fn, fp, tn: share(fn, tp + fn),
    cr.ppv: lambda tp, fn, fp, tn: share(tp, tp + fp),
    cr.npv: lambda tp, fn, fp, tn: share(tn, tn + fn),
    cr.prevalence: lambda tp, fn, fp, tn: share(tp + fn, tp + fn + fp + tn),
    cr.youden_j: lambda tp, fn, fp, tn: share(tp, tp + fn) + share(tn, tn + fp) - 1,
    cr.balanced_accuracy: lambda tp, fn, fp, tn: (share(tp, tp + fn) + share(tn, tn + fp)) / 2,
    cr.f1: lambda tp, fn, fp, tn: share(2 * tp, 2 * tp + fn + fp),
}


@pytest.mark.parametrize("metric", FORMULAS)
def test_each_formula_passes_as_itself_and_is_named_in_place_of_another(metric):
    for other, formula in FORMULAS.items():
        feedback = cr.check_function(formula, metric)
        assert feedback.correct == (other is metric)
        if other is not metric:
            assert feedback.mistake in ("transposed", "other_class", "complement", "other_metric")
            assert feedback.message.count("That is the") == 1


@pytest.mark.parametrize("metric", FORMULAS)
def test_every_metric_meets_an_empty_group(metric):
    feedback = cr.check_function(lambda **o: np.nan_to_num(FORMULAS[metric](**o)), metric)
    assert not feedback and feedback.message.count('float("nan")') == 1


def test_a_function_that_raises_is_told_the_input_and_what_to_return():
    feedback = cr.check_function(lambda tp, fn, fp, tn: tp / (tp + fp), cr.ppv)
    assert feedback.mistake == "raised"
    for words in ("tp=0, fn=7, fp=0, tn=12", "ZeroDivisionError", 'float("nan")'):
        assert words in feedback.message


@pytest.mark.parametrize("reference", [cr.ppv, cr.auc, cr.roc_curve, cr.cutoff_for_max_lift])
def test_unanswered(reference):
    def dots(*args, **kwargs): ...

    def not_implemented(*args, **kwargs):
        raise NotImplementedError

    for function in (dots, not_implemented, ...):
        assert cr.check_function(function, reference).mistake == "unanswered"


def test_arguments_the_wrong_way_round():
    with pytest.raises(ValueError, match="your function first"):
        cr.check_function(cr.ppv, FORMULAS[cr.ppv])


def points(y, s, called=np.greater_equal):
    cutoffs = [np.inf, *sorted(s, reverse=True)]
    return [[called(s[group], c).mean() for c in cutoffs] for group in (~y, y)]


def one_case_at_a_time(y, s):
    y = y[np.argsort(-s)]
    return [np.append(0, group.cumsum() / group.sum()) for group in (~y, y)]


def best_cutoff(y, s, called=np.greater_equal):
    return max(sorted(s), key=lambda c: called(s[y], c).mean() - called(s[~y], c).mean())


def best_cutoff_ignoring_ties(y, s):
    fpr, tpr = one_case_at_a_time(y, s)
    return np.sort(s)[::-1][(tpr - fpr)[1:].argmax()]


@pytest.mark.parametrize(
    ("function", "reference", "verdict"),
    [
        (points, cr.roc_curve, True),
        (lambda y, s: [rates[::-1] for rates in points(y, s)], cr.roc_curve, True),
        (lambda y, s: sklearn.roc_curve(y, s, drop_intermediate=False)[:2], cr.roc_curve, True),
        (lambda y, s: points(y, s)[::-1], cr.roc_curve, "transposed"),
        (lambda y, s: points(y, s, np.greater), cr.roc_curve, "strict_cutoff"),
        (lambda y, s: points(y, s, np.less), cr.roc_curve, "complement"),
        (one_case_at_a_time, cr.roc_curve, None),
        (lambda y, s: 0.5, cr.roc_curve, None),
        (lambda y, s: ([], []), cr.roc_curve, None),
        (lambda y, s: ([0, 1], [0]), cr.roc_curve, None),
        (sklearn.roc_auc_score, cr.auc, True),
        (lambda y, s: sklearn.roc_auc_score(~y, s), cr.auc, "other_class"),
        (lambda y, s: (s[y][:, None] > s[~y]).mean(), cr.auc, "split_tie"),
        (lambda y, s: 0.5 + abs(sklearn.roc_auc_score(y, s) - 0.5), cr.auc, "other_class"),
        (best_cutoff, cr.cutoff_for_max_lift, True),
        (lambda y, s: best_cutoff(y, s, np.greater), cr.cutoff_for_max_lift, "strict_cutoff"),
        (best_cutoff_ignoring_ties, cr.cutoff_for_max_lift, "strict_cutoff"),
    ],
)
def test_functions_of_scores(function, reference, verdict):
    feedback = cr.check_function(function, reference)
    assert (feedback.correct or feedback.mistake) == verdict


def test_a_function_that_fails_only_on_ties_is_told_so():
    assert "scores are tied" in cr.check_function(one_case_at_a_time, cr.roc_curve).message


def test_a_function_may_change_its_arguments():
    def in_place(y, s):
        area = sklearn.roc_auc_score(y, s)
        s.sort()
        return area

    assert cr.check_function(in_place, cr.auc) and cr.check_function(in_place, cr.auc)


@pytest.mark.parametrize(
    ("function", "reference", "verdict"),
    [
        (sklearn.brier_score_loss, cr.brier_score, True),
        (lambda y, p: ((p - y) ** 2).sum(), cr.brier_score, "count"),
        (lambda y, p: abs(p - y).mean(), cr.brier_score, None),
        (sklearn.log_loss, cr.log_loss, True),
        (lambda y, p: sklearn.log_loss(~y, p), cr.log_loss, "other_class"),
    ],
)
def test_functions_of_probabilities(function, reference, verdict):
    feedback = cr.check_function(function, reference)
    assert (feedback.correct or feedback.mistake) == verdict


def test_a_likelihood_ratio_may_be_infinite():
    def ratio(tp, fn, fp, tn):
        return np.divide(share(tp, tp + fn), share(fp, fp + tn))

    reference = cr.positive_likelihood_ratio
    assert cr.check_function(ratio, reference)
    assert 'float("inf")' in cr.check_function(lambda **o: min(ratio(**o), 99), reference).message


@pytest.mark.parametrize("divide", [share, lambda part, whole: part / whole])
def test_f1_from_the_two_rates_is_sent_to_the_counts(divide):
    def from_rates(tp, fn, fp, tn):
        precision, recall = divide(tp, tp + fp), divide(tp, tp + fn)
        return divide(2 * precision * recall, precision + recall)

    feedback = cr.check_function(from_rates, cr.f1)
    assert not feedback and "2 TP / (2 TP + FP + FN)" in feedback.message
    assert "definition" not in feedback.message


def check_share_above(function):
    return cr.check_function(
        function,
        lambda scores, cutoff: (scores >= cutoff).mean(),
        cases=[([1, 2, 3, 4, 5], 2.5), ([1, 2, 3, 4], 2), ([], 1)],
        mistakes={
            lambda scores, cutoff: (scores > cutoff).mean(): "Equal counts too.",
            lambda scores, cutoff: (scores >= cutoff).sum(): "That is a count.",
        },
    )


def with_a_gap(scores, cutoff):
    called = ...
    return called.mean()


@pytest.mark.parametrize(
    ("function", "verdict", "words"),
    [
        (lambda s, c: share(sum(x >= c for x in s), len(s)), True, "3 cases"),
        (lambda s, c: np.mean(s > c), "anticipated", "scores=[1, 2, 3, 4], cutoff=2,"),
        (lambda s, c: np.sum(s >= c), "anticipated", "gives 3. That is a count."),
        (lambda s, c: 3, None, "gives 3."),  # it is the count in the first case only
        (lambda s, c: 100 * np.mean(s >= c), "percent", "gives 60."),
        (lambda s, c: s >= c, None, "one number"),
        (lambda s, c: (s >= c).mean, None, "brackets"),
        (lambda s, c: np.mean(s >= c) if len(s) else 0, None, 'float("nan")'),
        (lambda s, c: print(np.mean(s >= c)), None, "return"),
        (lambda s, c: s[9], "raised", "IndexError"),
        (lambda s, c: ..., "unanswered", "..."),
        (with_a_gap, "unanswered", "..."),
        (None, "unanswered", "..."),
    ],
)
def test_own_cases_and_mistakes(function, verdict, words):
    feedback = check_share_above(function)
    assert (feedback.correct or feedback.mistake) == verdict and words in feedback.message
    assert "0.6" not in feedback.message and "0.75" not in feedback.message


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("labels, rate = np.array(['a', 'b']), 2 / 3", True),
        ("labels, rate = pd.Series(['a', 'b'], index=[7, 3]), 0.667", True),
        ("labels, rate = ['b', 'a'], 2 / 3", "anticipated"),
        ("labels, rate = ['a'], 2 / 3", None),
        ("labels, rate = ['a', 'b'], 0.66", None),
        ("labels, rate = ['a', 'b'], ...", "unanswered"),
        ("", "unanswered"),
    ],
)
def test_variables(code, verdict):
    names = {"np": np, "pd": pd}
    exec(code, names)
    read = eval("lambda: (labels, rate)", names)
    feedback = cr.check_function(read, (["a", "b"], 2 / 3), mistakes={(("b", "a"), 2 / 3): "Swap."})
    assert (feedback.correct or feedback.mistake) == verdict


def test_a_reference_that_fails_gives_no_traceback_and_passes_nothing():
    for function in (lambda: 1), (lambda: 1 / 0):
        assert cr.check_function(function, lambda: 1 / 0, cases=[()]).mistake == "raised"


def test_each_call_gets_its_own_copy_of_a_case():
    def emptying(table):
        return len([table.pop(name) for name in list(table)])

    assert cr.check_function(emptying, lambda table: len(table), cases=[({"a": 1},)])


@pytest.mark.parametrize(
    ("reference", "options"),
    [
        (abs, {"cases": []}),
        (abs, {"cases": [1, 2]}),
        (3, {"cases": [(1,)]}),
        (3, {"mistakes": {"Too low.": 2}}),
        (cr.ppv, {"mistakes": {abs: "No."}}),
    ],
)
def test_a_badly_written_check_is_refused(reference, options):
    with pytest.raises(ValueError, match="cases=|mistakes="):
        cr.check_function(abs, reference, **options)


def test_a_gap_in_another_exercise_does_not_hide_a_mistake():
    names = {"fn": ..., "counts": cr.Outcomes(tp=1, fn=2, fp=3, tn=4)}
    feedback = cr.check_function(eval("lambda: counts.fn", names), 3, mistakes={2: "That is FN."})
    assert feedback.mistake == "anticipated"
