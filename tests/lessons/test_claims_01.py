"""The numbers in lesson 1's prose, computed afresh. nbval holds the ones that cells print."""

import numpy as np
import pytest

import classroom as cr
from tests.examples import DOGS, FRUIT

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
    it.says(
        f"So there are {DOGS.total - right} errors",
        rf"\frac{{{right}}}{{{DOGS.total}}} = {cr.accuracy(DOGS)}",
        "{} + {} + {} + {} = {} dogs".format(*DOGS.counts.flat, DOGS.total),
        f"That gives {right}, which",
        f"{labs.tp} actual labs were predicted to be labs",
        f"Our {cr.accuracy(DOGS)} is much higher than {cr.accuracy(it.always_pug)}",
        f"about {cr.sensitivity(labs):.0%}, not {cr.accuracy(DOGS):.0%}",
    )


def test_the_fruit():
    assert it.fruit_matrix == FRUIT
    right = FRUIT.counts.trace()
    assert FRUIT.total - right == FRUIT.counts[2, 1]
    it.says(
        f"{right} of the {FRUIT.total} right, so its accuracy is {cr.accuracy(FRUIT):.3f}",
        f"All {FRUIT.counts[2, 1]} errors are oranges that were called pears",
        "{} + {} + {} = {}".format(*FRUIT.counts.diagonal(), right),
    )


def test_the_digits():
    errors = it.digit_matrix.counts * (1 - np.eye(10, dtype=int))
    actual, called = np.unravel_index(errors.argmax(), errors.shape)
    assert errors[called, actual] == 0
    it.says(
        f"A {actual} is called an {called}, {errors.max()} times",
        f"It is the column for {errors.sum(axis=0).argmax()}",
    )


def test_the_costs_of_the_two_classifiers():
    first, second = DOGS.outcomes("Pug"), it.rival.outcomes("Pug")
    it.says(
        f"It costs {first.fp} × 1 = {5 * first.fn + first.fp} coins",
        f"{second.fn} × 5 + {second.fp} × 1 = {5 * second.fn + second.fp}",
        f"costs {first.fn + first.fp} coins and the second costs {second.fn + second.fp}",
    )


def test_the_worked_answers():
    counts = it.garden.counts
    it.says(
        "{} + {} + {} = {} animals".format(*counts.diagonal(), counts.trace()),
        f"add up to {counts.sum()}",
        "{} + {} + {} = {} actual foxes".format(*counts[1], counts[1].sum()),
        "Cat column: {} + {} + {} = {}".format(*counts[:, 0], counts[:, 0].sum()),
    )
    assert it.box(2).check(counts[1, 1] / counts[1].sum()).correct
    assert it.box(3).check(counts[:, 0].sum()).correct


@pytest.mark.parametrize(
    ("question", "answer", "advice"),
    [(1, 0.8, "decimals"), (2, 0.765, "Fox column"), (3, 50, "the Cat row")],
)
def test_a_wrong_answer_is_explained(question, answer, advice):
    assert advice in it.box(question).check(answer).message
