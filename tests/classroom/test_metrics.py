import inspect
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as oracle

import classroom as cr
from classroom import rates
from tests.examples import DOGS, FRUIT

SCREENING = cr.Outcomes(tp=20, fn=10, fp=180, tn=1820)


@pytest.mark.parametrize(
    ("outcomes", "published"),
    [
        (DOGS.outcomes("Pug"), [1, 0.70, 0.769, 1]),
        (DOGS.outcomes("Lab"), [0.70, 1, 1, 0.769]),
        (FRUIT.outcomes("Pear"), [1, 0.515, 0.508, 1]),
        (FRUIT.outcomes("Orange"), [0.03, 1, 1, 0.673]),
        (SCREENING, [0.667, 0.91, 0.10, 0.995]),
    ],
)
def test_published_rates(outcomes, published):
    rates = [metric(outcomes) for metric in (cr.sensitivity, cr.specificity, cr.ppv, cr.npv)]
    assert [round(rate, 3) for rate in rates] == published
    assert {type(rate) for rate in rates} == {float}


def test_accuracy_of_a_matrix_is_its_diagonal():
    assert (DOGS.total, cr.accuracy(DOGS), cr.accuracy(FRUIT)) == (200, 0.85, 203 / 300)


@pytest.mark.filterwarnings("ignore::classroom.UndefinedMetricWarning")
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=30))
def test_equal_to_scikit_learn(pairs):
    y_true, y_pred = np.array([(0, 1), (2, 2), *pairs]).T
    matrix = cr.confusion_matrix(y_true, y_pred, labels=np.union1d(y_true, y_pred))
    assert matrix.counts.tolist() == oracle.confusion_matrix(y_true, y_pred).tolist()
    assert cr.accuracy(matrix) == pytest.approx(oracle.accuracy_score(y_true, y_pred))

    outcomes, actual, called = matrix.outcomes(positive=0), y_true == 0, y_pred == 0
    precision, recall, f1, _ = oracle.precision_recall_fscore_support(
        actual, called, average=None, zero_division=np.nan
    )
    balanced = oracle.balanced_accuracy_score(actual, called)
    for metric, expected in [
        (cr.recall, recall[1]),
        (cr.specificity, recall[0]),
        (cr.false_positive_rate, 1 - recall[0]),
        (cr.precision, precision[1]),
        (cr.npv, precision[0]),
        (cr.f1, f1[1]),
        (cr.balanced_accuracy, balanced),
        (cr.lift, 2 * balanced - 1),
        (cr.prevalence, actual.mean()),
    ]:
        assert metric(outcomes) == pytest.approx(expected, nan_ok=True), metric.__name__


@pytest.mark.parametrize(
    ("metric", "empty", "group"),
    [
        (cr.sensitivity, ["tp", "fn"], "actual positives"),
        (cr.specificity, ["tn", "fp"], "actual negatives"),
        (cr.ppv, ["tp", "fp"], "predicted positives"),
        (cr.npv, ["tn", "fn"], "predicted negatives"),
        (cr.youden_j, ["tp", "fn"], "actual positives"),
    ],
)
def test_zero_over_zero_is_undefined(metric, empty, group):
    outcomes = cr.Outcomes(**{name: 5 * (name not in empty) for name in ["tp", "fn", "fp", "tn"]})
    with pytest.warns(cr.UndefinedMetricWarning, match=group):
        assert math.isnan(metric(outcomes))


@pytest.mark.parametrize("kind", [list, tuple, np.array, pd.Series, pd.Categorical])
def test_kinds_of_column(kind):
    y_true = kind(["a", "b", "b"])
    assert cr.confusion_matrix(y_true, kind(["a", "a", "b"])).counts.tolist() == [[1, 0], [1, 1]]
    scores = [3, 4, 1] if kind is pd.Categorical else kind([3, 4, 1])
    assert cr.auc(cr.roc_curve(y_true, scores, positive="a")) == 0.5


@pytest.mark.parametrize(
    ("column", "order"),
    [
        ([0, 1], [1, 0]),
        ([-1, 1], [1, -1]),
        ([False, True], [True, False]),
        ([2, 0, 1], [0, 1, 2]),
        (["b", "a"], ["a", "b"]),
        (pd.Categorical(["a", "b"], categories=["b", "a"]), ["b", "a"]),
    ],
)
def test_order_of_classes(column, order):
    assert repr(cr.confusion_matrix(column, column).labels) == repr(order)


def test_the_data_sets_give_their_matrices():
    dogs, fruit = cr.load("dogs"), cr.load("fruit")
    assert cr.confusion_matrix(dogs.actual, dogs.predicted) == DOGS
    assert cr.confusion_matrix(fruit.actual, fruit.predicted) == FRUIT
    assert ((dogs.pug_score >= 0.5) == (dogs.predicted == "Pug")).all()


def test_the_source_shows_the_formula_at_a_glance():
    source = inspect.getsource(cr.sensitivity)
    assert "o.tp + o.fn" in source
    assert len(source.splitlines()) <= 5


def test_names_stay_text_in_tables():
    matrix = cr.ConfusionMatrix([[1, 0], [0, 1]], ["<b>", "$5 & up"])
    curve = cr.roc_curve(matrix.labels, [3, 2], positive="<b>")
    for html in matrix._repr_html_(), curve._repr_html_():
        assert "&lt;b&gt;" in html and "$5 &amp; up" in html and "<b>" not in html


def test_the_table_of_rates_agrees_with_the_formulas():
    o = cr.Outcomes(tp=93, fn=27, fp=8, tn=372)
    fractions = {function: it for function, it in rates.METRICS.items() if it.part}
    assert len(fractions) == 9
    for function, it in fractions.items():
        assert function(o) == rates.count(o, it.part) / rates.count(o, it.whole)
