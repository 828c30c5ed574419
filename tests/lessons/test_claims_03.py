"""The numbers in lesson 3's prose, computed afresh. nbval holds the ones that cells print."""

import pytest

import classroom as cr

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
    it.quotes("cell-49", lazy.fn, f"{lazy.tn:,}")
    it.quotes("cell-50", 2 * blood.tp, 2 * blood.tp, blood.fp, blood.fn, f"{cr.f1(blood):.3f}")
    it.quotes(
        "cell-48",
        f"{cr.sensitivity(blood):.3f}",
        f"{cr.specificity(blood):.3f}",
        2,
        f"{cr.balanced_accuracy(blood):.3f}",
    )
    it.quotes("cell-49", blood.tp, lazy.fn, f"{cr.sensitivity(blood):.3f}")
    it.quotes("cell-49", blood.tn, lazy.tn, f"{cr.specificity(blood):.3f}")
    it.quotes(
        "cell-51",
        f"{cr.sensitivity(blood):.3f}",
        blood.tp,
        blood.tp + blood.fp,
        f"{cr.ppv(blood):.3f}",
    )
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
    bank = it.bank
    assert rounded(bank, [cr.prevalence, cr.sensitivity, cr.specificity]) == [0.02, 0.85, 0.96]
    it.quotes("cell-57", f"{bank.total:,}")
    it.quotes("cell-62", 0.85, bank.tp + bank.fn, bank.tp)
    it.quotes("cell-62", 0.04, f"{bank.fp + bank.tn:,}", bank.fp)
    it.quotes("cell-65", f"{cr.balanced_accuracy(bank):.3f}")
    it.quotes("cell-65", f"{cr.accuracy(bank):.3f}")


@pytest.mark.parametrize(
    ("question", "answer", "advice"),
    [(1, 0.958, "detector's accuracy"), (2, 0.955, "Only 2%"), (3, 0.958, "ordinary accuracy")],
)
def test_a_wrong_answer_is_explained(question, answer, advice):
    assert advice in it.box(question).check(answer).message
