"""Students keep these numbers. If a test here fails, fix the code and not the test."""

import hashlib
from dataclasses import astuple

import pandas as pd
import pytest

import classroom as cr
from classroom import homework
from classroom.homework import draw_clinic, draw_matrix, draw_scores


@pytest.mark.parametrize("student_id", ["ab123", " AB 123\t", "\u200bＡb１23"])
def test_an_id_draws_the_same_numbers_however_it_is_typed(student_id):
    assert draw_matrix(student_id, "hw1-pets").counts.tolist() == [[64, 34], [6, 70]]
    y_true, y_score = draw_scores(student_id, "hw2-dogs")
    assert "".join("p" if positive else "n" for positive in y_true) == "npnpppnnpnnn"
    assert y_score.tolist() == [0.91, 0.84, 0.84, 0.8, 0.74, 0.39, 0.38, 0.3, 0.29, 0.2, 0.12, 0.08]


def test_every_kind_of_draw_for_many_ids():
    drawn = []
    for number in range(100):
        drawn += [
            draw_matrix(number, "q").counts.tolist(),
            draw_matrix(number, "q", rare=True).counts.tolist(),
            draw_matrix(number, "q", ["a", "b", "c"]).counts.tolist(),
            [part.tolist() for part in draw_scores(number, "q", size=12 + number % 19)],
        ]
    for clinic in (draw_clinic(number, "q") for number in range(8)):
        drawn += [clinic.max_fpr, clinic.min_sensitivity, clinic.fn_cost]
        drawn += [split.area_error.round(3).tolist() for split in (clinic.tune, clinic.test)]
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:16] == "4d2b732d9a44eddd"


def test_the_draws_of_homework_4_for_many_ids():
    drawn = []
    for number in range(100):
        forecasts = homework.draw_forecasts(number, "q")
        drawn += [
            homework.draw_ranking(number, "q").tolist(),
            homework.draw_unequal_matrix(number, "q", ["a", "b", "c"]).counts.tolist(),
            [astuple(trial) for trial in homework.draw_trials(number, "q")],
            astuple(homework.draw_study(number, "q")),
            [forecasts.happened.tolist(), forecasts.probabilities.tolist()],
            [forecasts.fn_cost, forecasts.fp_cost],
            [astuple(region) for region in homework.draw_regions(number, "q")],
        ]
    for number in range(8):
        drawn += homework.draw_test_patients(number, "q").area_error.round(3).tolist()
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:16] == "ac86bfde182e12b6"


def test_two_regions_differ_only_as_their_prevalences_force():
    for number in range(100):
        low, high = homework.draw_regions(number, "q")
        assert (cr.sensitivity(low), cr.ppv(low)) == (cr.sensitivity(high), cr.ppv(high))
        assert cr.prevalence(low) < cr.prevalence(high)
        assert cr.false_positive_rate(low) < cr.false_positive_rate(high)


def test_an_unequal_matrix_needs_three_labels():
    with pytest.raises(ValueError, match="three labels"):
        homework.draw_unequal_matrix("ab123", "q", ["a", "b"])


def test_no_other_metric_or_layout_passes_for_the_one_asked():
    metrics = cr.sensitivity, cr.specificity, cr.false_positive_rate, cr.ppv, cr.npv, cr.accuracy
    for number in range(100):
        matrix = draw_matrix(number, "q", ["a", "b"], rare=number % 2 == 0)
        right = matrix.outcomes("a")
        slips = matrix.outcomes("b"), cr.ConfusionMatrix(matrix.counts.T, ["a", "b"]).outcomes("a")
        for asked in metrics:
            wrong = [1 - asked(right), *(other(right) for other in metrics if other is not asked)]
            wrong += [asked(slip) for slip in slips if asked is not cr.accuracy]
            assert not any(cr.check_answer(round(answer, 3), asked, right) for answer in wrong)


@pytest.mark.parametrize("student_id", ["", "  ", ..., None])
def test_a_missing_id_says_what_to_do(student_id):
    with pytest.raises(ValueError, match="Type your student id"):
        draw_matrix(student_id, "q")


PAYMENTS = pd.DataFrame({"n": range(3000), "class": ["fraud"] * 5 + ["honest"] * 2995})


def test_an_id_always_draws_the_same_rows():
    drawn = homework.draw_rows(" AB123", "q", PAYMENTS, 5, by="class")
    assert drawn.n.tolist() == [4, 840, 1118, 2432, 2603]
    assert homework.draw_rows("ab123", "q", PAYMENTS, 3).n.tolist() == [1879, 2023, 2888]
    assert not drawn.equals(homework.draw_rows("ab124", "q", PAYMENTS, 5, by="class"))


@pytest.mark.parametrize("size", [10, 11, 57, 500, 1796, 1797])
def test_every_class_gets_about_its_share_of_the_rows(size):
    digits = cr.load("digits").assign(n=range(1797))
    drawn = homework.draw_rows(size, "q", digits, size, by="actual")
    assert drawn.n.nunique() == len(drawn) == size and drawn.actual.nunique() == 10
    fair = digits.actual.value_counts() * size / len(digits)
    assert (drawn.actual.value_counts() - fair).abs().max() < 1.1


@pytest.mark.parametrize(
    ("table", "size", "by", "message"),
    [
        (PAYMENTS, 3001, None, "from 1 to 3,000"),
        (PAYMENTS, 0.5, None, "whole number"),
        (PAYMENTS, 1, "class", "2 classes"),
        (PAYMENTS, 5, "Class", "It has 'n', 'class'"),
        (PAYMENTS.mask(PAYMENTS.n == 7), 5, "class", "missing in row 7"),
        ([1, 2], 1, None, "pandas table"),
    ],
)
def test_rows_that_cannot_be_drawn(table, size, by, message):
    with pytest.raises(ValueError, match=message):
        homework.draw_rows("ab123", "q", table, size, by)
