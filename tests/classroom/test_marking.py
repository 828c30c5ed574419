import math

import numpy as np
import pandas as pd
import pytest

import classroom as cr
from classroom.checks import advice
from classroom.marking import ADVICE, Mistake, near, require, require_function, require_value

PUG = cr.Outcomes(tp=60, fn=10, fp=30, tn=45)


def mistake_of(test, *args, **kwargs):
    with pytest.raises(Mistake) as caught:
        test(*args, **kwargs)
    return caught.value


@pytest.mark.parametrize("sign", [1, -1])
def test_three_decimals_are_enough_and_no_less(sign):
    right, inside, outside = 0.4, 0.4 + sign * 0.00049, 0.4 + sign * 0.00051
    require_value(inside, right)
    require_value([1, inside], [1, right])
    require_function(lambda: inside, lambda: right, [()])
    assert near(inside, 9, right) and not near(outside, 9, right)
    mistake_of(require_value, outside, right)
    mistake_of(require_value, [1, outside], [1, right])
    mistake_of(require_function, lambda: outside, lambda: right, [()])


@pytest.mark.parametrize(
    "answer",
    [
        2 / 3,
        0.667,
        "0.667",
        0.67,
        66.7,
        "undefined",
        math.nan,
        None,
        ...,
        pd.Series([0.667]),
        [],
        10**400,
    ],
    ids=lambda answer: repr(answer)[:12],
)
@pytest.mark.parametrize("outcomes", [PUG, cr.Outcomes(tp=0, fn=3, fp=0, tn=4)])
@pytest.mark.filterwarnings("ignore::classroom.UndefinedMetricWarning")
def test_practice_and_marking_agree(answer, outcomes):
    right = cr.ppv(outcomes)
    assert near(answer, right) == cr.check_answer(answer, cr.ppv, outcomes).correct
    if near(answer, right):
        require_value(answer, right)
        require_value([answer, 1], [right, 1])
    else:
        mistake_of(require_value, answer, right)


def test_undefined_is_right_for_0_over_0_and_a_blank_is_not():
    require_value("undefined", math.nan)
    assert mistake_of(require_value, None, math.nan).name == "unanswered"


def test_both_give_the_same_advice():
    assert advice.ADVICE.items() <= ADVICE.items()


def test_a_list_of_another_length_is_wrong():
    assert mistake_of(require_value, [1], [1, 1]).name == ""
    assert mistake_of(require_value, [..., ...], [1, 1]).name == "unanswered"


def test_the_masters_own_mistakes_are_named_only_when_the_answer_is_wrong():
    require(cr.check_answer(2 / 3, cr.ppv, PUG), guessed=True)
    wrong = cr.check_answer(66.7, cr.ppv, PUG)
    assert mistake_of(require, wrong, other=False, guessed=True).name == "guessed"
    assert mistake_of(require, wrong, guessed=False).name == "percent"
    assert mistake_of(require, cr.check_answer(..., cr.ppv, PUG), guessed=True).name == "unanswered"
    assert mistake_of(require_value, 5, 4, too_low=3, too_high=5).name == "too_high"


def share(part, whole):
    return part / whole if whole else math.nan


@pytest.mark.parametrize(
    ("function", "name", "words"),
    [
        (..., "unanswered", "no answer"),
        (lambda part, whole: None, "unanswered", "no answer"),
        (lambda part, whole: {}[whole], "raised", "stopped with KeyError."),
        (lambda part, whole: whole / part, "transposed", "changed places"),
        (lambda part, whole: part + whole, "", "work out by hand"),
        (lambda part, whole: (part, whole), "", "as many numbers"),
        (lambda part, whole: part / whole if whole else None, "", "returns nothing"),
        (lambda part, whole: part / whole if whole else 0, "", "0/0"),
        (lambda *case: (cr.Outcomes(tp=1, fn=1, fp=1, tn=1), share(*case))[1], "used_kit", "own"),
    ],
)
def test_the_advice_on_a_function_fits_and_hides_the_case(function, name, words):
    cases = [(17, 68), (0, 0)]
    mistake = mistake_of(
        require_function, function, share, cases, transposed=lambda a, b: share(b, a)
    )
    assert mistake.name == name and words in mistake.advice and "68" not in mistake.advice


def test_the_kits_own_cases_say_when_ties_are_the_trouble():
    def auc(y_true, y_score):
        is_tied = len(set(y_score)) < len(y_score)
        return 0.123 if is_tied else np.mean(y_score[y_true][:, None] > y_score[~y_true])

    assert "scores are tied" in mistake_of(require_function, auc, cr.auc).advice


def test_a_function_that_changes_its_case_does_not_change_the_right_answer():
    def zeroes(numbers):
        numbers[:] = 0
        return 0

    mistake_of(require_function, zeroes, sum, [([1, 2],)])


def test_two_mistakes_that_give_one_number_are_both_named():
    feedback = cr.check_answer(100 * cr.ppv(PUG), cr.ppv, PUG)
    advice = mistake_of(require, feedback, forgot_the_ties=True).advice
    assert "Forgot the ties." in advice and ADVICE["percent"] in advice
