"""Whatever is drawn, a reply names every usual mistake that gives the number, and no other."""

import math
import re
from fractions import Fraction

import pytest

import classroom as cr
from classroom import homework
from classroom.bank.question import KINDS
from classroom.checks.answers import key_for
from classroom.checks.judge import judge_value
from classroom.checks.typed import read_number

SPAM = cr.Outcomes(tp=93, fn=27, fp=8, tn=372)
# Written out again, so that the test does not lean on the judge's own table.
FORMULAS = {
    "sensitivity": (2, lambda tp, fn, fp, tn: tp / (tp + fn)),
    "specificity": (2, lambda tp, fn, fp, tn: tn / (tn + fp)),
    "false positive rate": (2, lambda tp, fn, fp, tn: fp / (tn + fp)),
    "false negative rate": (2, lambda tp, fn, fp, tn: fn / (tp + fn)),
    "PPV": (2, lambda tp, fn, fp, tn: tp / (tp + fp)),
    "NPV": (2, lambda tp, fn, fp, tn: tn / (tn + fn)),
    "accuracy": (2, lambda tp, fn, fp, tn: (tp + tn) / (tp + fn + fp + tn)),
    "prevalence": (3, lambda tp, fn, fp, tn: (tp + fn) / (tp + fn + fp + tn)),
    "balanced accuracy": (3, lambda tp, fn, fp, tn: (tp / (tp + fn) + tn / (tn + fp)) / 2),
    "F1": (3, lambda tp, fn, fp, tn: 2 * tp / (2 * tp + fn + fp)),
    "lift": (4, lambda tp, fn, fp, tn: tp / (tp + fn) - fp / (tn + fp)),
}
CLAIM = re.compile(
    rf"That is the (?:plain )?({'|'.join(FORMULAS)})(?: score| \(Youden's J\))?[,.:]"
)


def metrics_of(o):
    values = {}
    for name, (lesson, formula) in FORMULAS.items():
        try:
            values[name] = lesson, formula(o.tp, o.fn, o.fp, o.tn)
        except ZeroDivisionError:
            continue
    return values


def rounding_explains(number, right):
    """By rounding or cutting off the answer, in exact arithmetic."""
    return any(
        abs(Fraction(str(number)) - Fraction(right)) < Fraction(1, 10**places)
        and number == round(number, places)
        for places in (1, 2, 3)
    )


def check_replies(key, table, lesson):
    """Returns the metrics that were taken for the right answer."""
    values, accepted = metrics_of(table) if table else {}, []
    for name, (taught, value) in values.items():
        reply = key.judge(round(value, 3))
        if reply.correct:
            accepted.append(name)
        elif taught <= lesson:
            assert name in CLAIM.findall(reply.message), (name, table, reply)
        else:
            assert reply.mistake is not None, (name, table)
    near = {round(key.right + step / 1000, 3) for step in range(-12, 13)}
    for number in near | {hundredths / 100 for hundredths in range(101)}:
        reply = key.judge(number)
        if "That is close. Give" in reply.message:
            assert number not in (0, 1) and rounding_explains(number, key.right), (
                number,
                key.right,
            )
        for name in CLAIM.findall(reply.message) if table else []:
            reach = 0.005 if number == round(number, 2) else 0.0005
            assert abs(values[name][1] - number) <= reach + 1e-9, (number, table, reply)
    return accepted


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_each_kind_of_question(kind):
    for question in kind.variants("true replies", 12):
        accepted = check_replies(question.key, question.table, question.lesson)
        later = [name for name in accepted if FORMULAS[name][0] > question.lesson]
        assert len(accepted) - len(later) <= (question.metric is not None) and not later, question
        for slip in question.likely_mistakes:
            for places in 2, 3:
                typed = round(slip.value, places)
                reply = question.key.judge(typed)
                if places == 3 or (reply.mistake is None and typed not in (-1, 0, 1)):
                    assert slip.reply.message in reply.message, (question, slip)


def test_every_question_on_a_table_of_four_counts_gives_the_judge_that_table():
    questions = {kind.name: kind.variants("", 1)[0] for kind in KINDS}
    for name, question in questions.items():
        has_four_counts = (
            question.html().count("Predicted") == 2 and "?</td>" not in question.html()
        )
        if has_four_counts and isinstance(question.answer, float):
            assert question.table is not None, name


def homework_questions(student):
    mail = homework.draw_matrix(student, "hw1-mail", ["Spam", "Real"]).outcomes("Spam")
    birds = homework.draw_matrix(student, "hw1-birds", ["Crow", "Raven", "Rook"]).outcomes("Raven")
    sick = homework.draw_matrix(student, "hw1-screening", ["S", "H"], rare=True).outcomes("S")
    for metric, table, lesson in [
        *((metric, mail, 2) for metric in (cr.sensitivity, cr.ppv, cr.false_positive_rate)),
        (cr.ppv, birds, 2),
        (cr.accuracy, sick, 2),
        (cr.balanced_accuracy, sick, 3),
        (lambda o: (o.fp + o.tn) / o.total, sick, 3),
    ]:
        yield key_for(metric, [table]), table, lesson
    y_true, y_score = homework.draw_scores(student, "hw2-dogs", size=16)
    curve = cr.roc_curve(y_true, y_score)
    (tied,) = {a for a, b in zip(y_score, y_score[1:], strict=False) if a == b}
    best = cr.cutoff_for_max_lift(curve)
    for metric, cutoff in (cr.false_positive_rate, tied), (cr.sensitivity, tied), (cr.lift, best):
        yield key_for(metric, [curve], {"cutoff": cutoff}), curve.at(cutoff), 4
    clinic = homework.draw_clinic(student, "hw3-clinic")
    tune, test = (
        cr.roc_curve(half.actual, half.area_error, "malignant")
        for half in (clinic.tune, clinic.test)
    )
    at_cap = tune.at(cr.cutoff_for_max_fpr(tune, clinic.max_fpr))
    yield key_for(cr.sensitivity, [at_cap]), at_cap, 2
    floor = cr.cutoff_for_min_sensitivity(tune, clinic.min_sensitivity)
    yield key_for(cr.sensitivity, [test], {"cutoff": floor}), test.at(floor), 4
    study = homework.draw_study(student, "hw4-study").outcomes
    yield key_for(cr.positive_likelihood_ratio, [study]), study, 4
    _, west = homework.draw_regions(student, "hw4-regions")
    yield key_for(cr.false_positive_rate, [west]), west, 2


@pytest.mark.parametrize("student", [f"S{number}" for number in range(1000, 1025)])
def test_each_homework_draw(student):
    for key, table, lesson in homework_questions(student):
        check_replies(key, table, lesson)


def test_two_mistakes_with_one_number_are_both_named():
    reply = judge_value(0.375, 0.5, {"transposed": 0.375, "strict_cutoff": 3 / 8})
    assert "changed places" in reply.message and "> for >=" in reply.message


@pytest.mark.parametrize(
    ("typed", "question", "mistake"),
    [
        (0, (cr.false_positive_rate, SPAM), None),
        (1, (cr.specificity, SPAM), None),
        (0.84, (cr.accuracy, cr.Outcomes(tp=480, fn=120, fp=1504, tn=7896)), "other_metric"),
        (0.92, (cr.sensitivity, SPAM), "transposed"),
        (0.78, (cr.sensitivity, SPAM), "rounding"),
    ],
)
def test_short_numbers(typed, question, mistake):
    assert cr.check_answer(typed, *question).mistake == mistake


def test_f1_from_rounded_rates_is_right_or_told_why():
    (kind,) = (kind for kind in KINDS if kind.name == "f1_from_a_matrix")
    for question in kind.variants("early", 40):
        p, r = round(cr.ppv(question.table), 3), round(cr.recall(question.table), 3)
        reply = question.key.judge(round(2 * p * r / (p + r), 3))
        assert reply.correct or "rounding the PPV and the sensitivity first" in reply.message


@pytest.mark.parametrize(
    "text",
    ["170/200 = 0.85", "=170/200", "170 out of 200", "17 in 20", "85 percent", "85 per cent",
     "0.85.", "≥ 0.85", ">= .85", "Accuracy = 170/200 =", "170 out of 150 + 50", "≈ 0,85"],
)  # fmt: skip
def test_an_answer_as_people_write_it(text):
    assert math.isclose(read_number(text), 0.85)


@pytest.mark.parametrize("text", ["> 5", "<= 5", "≤ 5", "!= 5", "=", "5 or 6", "1/2 of 200"])
def test_what_means_something_else_is_not_read(text):
    assert read_number(text) is None
