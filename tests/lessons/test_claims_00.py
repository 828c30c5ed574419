"""Lesson 0's opening numbers, and the formulas in its glossary."""

import re

import pytest

import classroom as cr

from .lesson import lesson

it = lesson(0)

FORMULAS = {
    "Sensitivity": cr.sensitivity,
    "Specificity": cr.specificity,
    "False positive rate": cr.false_positive_rate,
    "False negative rate": cr.false_negative_rate,
    "PPV": cr.ppv,
    "NPV": cr.npv,
    "Prevalence": cr.prevalence,
    "Balanced accuracy": cr.balanced_accuracy,
    "F1": cr.f1,
    "Lift": cr.lift,
    "Positive likelihood ratio": cr.positive_likelihood_ratio,
    "Negative likelihood ratio": cr.negative_likelihood_ratio,
}


def test_the_two_tests_are_those_of_lesson_3():
    it.quotes("cell-01", f"{cr.accuracy(lesson(3).lazy):.0%}")
    it.quotes("cell-01", f"{cr.accuracy(lesson(3).blood):.0%}")


@pytest.mark.parametrize("name", FORMULAS)
def test_a_formula_in_the_glossary_gives_what_its_function_gives(name):
    o = cr.Outcomes(tp=37, fn=11, fp=23, tn=142)
    words = {"tp": o.tp, "fn": o.fn, "fp": o.fp, "tn": o.tn, "all cases": o.total, "−": "-"}
    words |= {"2 tp": 2 * o.tp} | {word.lower(): rate(o) for word, rate in FORMULAS.items()}
    (meaning,) = re.findall(rf"^\| \*\*{name}\*\* (?:\(.*?\) )?\| (.*?) \|", it.prose, re.M)
    for formula in meaning.lower().split(", or "):
        for word in sorted(words, key=len, reverse=True):
            formula = formula.replace(word, str(words[word]))
        assert eval(formula) == pytest.approx(FORMULAS[name](o))
