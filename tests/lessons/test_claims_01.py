"""The numbers in lesson 1's prose, computed afresh. nbval holds the ones that cells print."""

import numpy as np
import pytest

import classroom as cr
from tests.examples import DOGS, FRUIT

from .answers import assert_boxes_judge_well, assert_exercises_judge_well
from .lesson import lesson

it = lesson(1)


def test_the_dogs():
    assert it.dog_matrix == DOGS
    five = cr.confusion_matrix(it.five.actual, it.five.predicted)
    for row, name in enumerate(DOGS.labels):
        counts = [matrix.counts[row].tolist() for matrix in (five, DOGS, DOGS)]
        assert it.table_rows(f"Actual {name}") == counts
    assert (it.five.actual != it.five.predicted).tolist() == [False] * 3 + [True] * 2
    labs, right = DOGS.outcomes("Lab"), DOGS.counts.trace()
    it.quotes("cell-22", DOGS.total - right)
    it.quotes("cell-22", right, DOGS.total, cr.accuracy(DOGS))
    it.quotes("cell-33", *DOGS.counts.flat, DOGS.total)
    it.quotes("cell-33", right)
    it.quotes("cell-29", labs.tp)
    it.quotes("cell-64", cr.accuracy(DOGS), cr.accuracy(it.always_pug))
    it.quotes("cell-67", f"{cr.sensitivity(labs):.0%}", f"{cr.accuracy(DOGS):.0%}")


def test_the_fruit():
    assert it.fruit_matrix == FRUIT
    right = FRUIT.counts.trace()
    assert FRUIT.total - right == FRUIT.counts[2, 1]
    it.quotes("cell-39", right, FRUIT.total, f"{cr.accuracy(FRUIT):.3f}")
    it.quotes("cell-44", FRUIT.counts[2, 1])
    it.quotes("cell-46", *FRUIT.counts.diagonal(), right)


def test_the_digits():
    errors = it.digit_matrix.counts * (1 - np.eye(10, dtype=int))
    actual, called = np.unravel_index(errors.argmax(), errors.shape)
    assert errors[called, actual] == 0
    it.quotes("cell-52", actual, called, errors.max())
    it.quotes("cell-55", errors.sum(axis=0).argmax())


def test_the_costs_of_the_two_classifiers():
    first, second = DOGS.outcomes("Pug"), it.rival.outcomes("Pug")
    it.quotes("cell-59", first.fp, 1, 5 * first.fn + first.fp)
    it.quotes("cell-59", second.fn, 5, second.fp, 1, 5 * second.fn + second.fp)
    it.quotes("cell-60", first.fn + first.fp, second.fn + second.fp)


def test_the_worked_answers():
    counts = it.garden.counts
    it.quotes("cell-73", *counts.diagonal(), counts.trace())
    it.quotes("cell-73", counts.sum(), times=2)
    it.quotes("cell-76", *counts[1], counts[1].sum())
    it.quotes("cell-79", *counts[:, 0], counts[:, 0].sum())
    assert it.box(2).check(counts[1, 1] / counts[1].sum()).correct
    assert it.box(3).check(counts[:, 0].sum()).correct


@pytest.mark.parametrize(
    ("question", "answer", "advice"),
    [(1, 0.8, "decimals"), (2, 0.765, "Fox column"), (3, 50, "the Cat row")],
)
def test_a_wrong_answer_is_explained(question, answer, advice):
    assert advice in it.box(question).check(answer).message


def test_the_boxes():
    assert_boxes_judge_well(it)


def test_the_exercises():
    wrong_answers = {
        "errors": [("!=", "==", "are the same")],
        "one-cell": [
            ("dogs.predicted", "dogs.actual", "predicted labels"),
            ("&", "|", "Both must"),
        ],
        "one-row": [("counts[2].sum()", "counts[:, 2].sum()", "a column")],
        "count-pairs": [
            ("actual[i], predicted[i]", "predicted[i], actual[i]", "changed places"),
            ("+= 1", "= 1", "Add 1"),
            ("    return", "        return", "in the loop"),
        ],
    }
    assert_exercises_judge_well(it, wrong_answers)


def test_the_twos():
    assert abs(it.share_of_twos - 2 / 3) < 0.03
    it.quotes("one-row-help", f"{cr.accuracy(it.digit_matrix):.3f}")
