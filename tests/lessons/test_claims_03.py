"""The numbers in lesson 3's prose, computed afresh. nbval holds the ones that cells print."""

import pytest

import classroom as cr

from .answers import assert_boxes_judge_well, assert_exercises_judge_well
from .lesson import lesson

it = lesson(3)


def rounded(outcomes, rates):
    return [round(rate(outcomes), 3) for rate in rates]


def thousand_people(prevalence, sensitivity=0.9, specificity=0.9):
    sick = round(1000 * prevalence)
    tp, tn = round(sick * sensitivity), round((1000 - sick) * specificity)
    return cr.Outcomes(tp=tp, fn=sick - tp, fp=1000 - sick - tn, tn=tn)


def test_the_lazy_test_and_the_blood_test():
    lazy, blood = it.lazy, it.blood
    it.quotes("cell-01", f"{cr.accuracy(lazy):.0%}")
    it.quotes("cell-11", lazy.fn, lazy.total, f"{cr.prevalence(lazy):.3f}")
    it.quotes("cell-11", 1, f"{cr.prevalence(lazy):.3f}", f"{cr.accuracy(lazy):.3f}")
    it.quotes("cell-24", blood.tp, lazy.fn)
    it.quotes("cell-25", blood.fn, blood.fp, blood.fn + blood.fp)
    assert [cr.accuracy(matrix) for matrix in it.equal.values()] == [0.9, 0.9]


def test_the_same_test_at_three_prevalences():
    for prevalence in 0.5, 0.1, 0.01:
        o = thousand_people(prevalence)
        assert it.table_rows(str(prevalence)) == [[o.tp, o.fp, *rounded(o, [cr.ppv, cr.npv])]]
    assert cr.accuracy(thousand_people(0.1)) == 1 - 0.1
    common, rare = thousand_people(0.5), thousand_people(0.01)
    assert thousand_people(0.01, sensitivity=1).tp == rare.tp + 1
    it.quotes("cell-35", common.tp, rare.tp, common.fp, rare.fp)
    it.quotes("cell-36", 90, rare.tp + rare.fn, rare.tp)
    it.quotes("cell-36", 10, rare.fp + rare.tn, rare.fp)
    it.quotes("cell-34", rare.fp - thousand_people(0.01, specificity=0.99).fp, rare.fp)


def test_the_screening_example():
    o = it.screening
    assert cr.sensitivity(o) == 2 / 3
    it.quotes("cell-37", f"{o.total:,}", o.tp + o.fn)
    it.quotes("cell-42", f"{cr.specificity(o):.0%}", f"{o.fp + o.tn:,}", f"{o.tn:,}", o.fp)
    it.quotes("cell-41", o.tp, o.tp + o.fp, f"{cr.ppv(o):.2f}")


def test_a_high_npv_is_set_beside_the_share_who_were_healthy_anyway():
    o = it.screening
    it.quotes("cell-43", o.tn, o.tn + o.fn, f"{cr.npv(o):.3f}")
    it.quotes("cell-43", f"{o.tn + o.fn:,}", f"{o.tn:,}")
    it.quotes("cell-44", o.fp + o.tn, o.total, f"{1 - cr.prevalence(o):.3f}")
    it.quotes("cell-46", o.tp + o.fn, o.total, f"{cr.prevalence(o):.2%}")
    it.quotes("cell-46", o.fn, o.tn + o.fn, f"{1 - cr.npv(o):.2%}")
    it.quotes("cell-45", f"{cr.prevalence(o):.2%}", f"{1 - cr.npv(o):.2%}")
    it.quotes("cell-45", o.fn, o.tp + o.fn)


def test_the_bank():
    bank = cr.Outcomes(tp=170, fn=30, fp=392, tn=9408)
    assert rounded(bank, [cr.prevalence, cr.sensitivity, cr.specificity]) == [0.02, 0.85, 0.96]
    it.quotes("cell-57", f"{bank.total:,}")
    it.quotes("cell-62", 0.85, bank.tp + bank.fn, bank.tp)
    it.quotes("cell-62", 0.04, f"{bank.fp + bank.tn:,}", bank.fp)
    it.quotes("cell-65", f"{cr.balanced_accuracy(bank):.3f}")
    it.quotes("cell-65", f"{cr.accuracy(bank):.3f}")


@pytest.mark.parametrize(
    ("question", "answer", "advice"),
    [(1, 0.958, "detector's accuracy"), (2, 0.955, "Only 2%"), (3, 1.81, "Divide it by 2")],
)
def test_a_wrong_answer_is_explained(question, answer, advice):
    assert advice in it.box(question).check(answer).message


def test_the_boxes():
    assert_boxes_judge_well(it)


def test_the_exercises():
    wrong_answers = {
        "prevalence": [
            ('"malignant"', '"benign"', "is benign"),
            ('"malignant"', '"hypothyroid"', "No patient"),
        ],
        "baseline": [("len(actual)", "len(sizes)", "number of classes"), ("max", "min", "rarest")],
        "stricter": [
            (">= 10", "> 10", "exactly 10"),
            ('positive="hypothyroid"', 'positive="negative"', "Which class"),
        ],
        "tree": [
            ("(1 - specificity)", "specificity", "true negatives"),
            ("(tp + fp)", "sick", "the sensitivity"),
        ],
    }
    assert_exercises_judge_well(it, wrong_answers)


def test_the_three_metrics():
    o = it.screening
    recall, specificity = f"{cr.recall(o):.3f}", f"{cr.specificity(o):.3f}"
    it.quotes("cell-48", recall, specificity, 2, f"{cr.balanced_accuracy(o):.3f}")
    it.quotes("cell-49", o.tp, 30, recall, o.tn, 2000, specificity, o.tp + o.fn, o.fp + o.tn)
    it.quotes("cell-50", 2 * o.tp, 2 * o.tp, 2 * o.tp, o.fp, o.fn, f"{cr.f1(o):.3f}")
    it.quotes("cell-51", recall, cr.precision(o))


def test_the_exercises_numbers():
    cancers = sum(it.lumps.actual == "malignant")
    it.quotes("prevalence-help", cancers, len(it.lumps), f"{it.cancer_prevalence:.3f}")
    for rate in cr.accuracy, cr.sensitivity:
        it.quotes("stricter-help", f"{rate(it.blood):.3f}", f"{rate(it.strict):.3f}")
