"""Questions on the binary metrics (lesson 2)."""

from random import Random

from classroom import metrics
from classroom.checks.judge import Slip

from .question import Question, kind
from .scenarios import Setting, added, matrix_table, outcomes, outcomes_table, three_classes


@kind
def recall_from_a_matrix(rng: Random, s: Setting) -> Question:
    o = outcomes(rng)
    return Question(
        story=s.named_intro,
        exhibit=outcomes_table(s, o),
        ask=f"What is its {rng.choice(['sensitivity', 'recall', 'true positive rate'])}?",
        answer=o.tp / (o.tp + o.fn),
        working="Sensitivity, recall and true positive rate are the same share, out "
        f"of the {s.cases} that really are {s.positive}: "
        f"TP/(TP + FN) = {o.tp}/({o.tp} + {o.fn}) =",
        table=o,
        metric=metrics.sensitivity,
    )


@kind
def trust_in_an_alarm(rng: Random, s: Setting) -> Question:
    o = outcomes(rng)
    return Question(
        story=f"{s.intro} This is how it did on a test set.",
        exhibit=outcomes_table(s, o),
        ask=f"It calls one of the {s.cases} {s.positive}. What is the chance that it is right?",
        answer=o.tp / (o.tp + o.fp),
        working=f"You know what it said, so start from the {s.cases} that were called "
        f"{s.positive}. This is the PPV, or precision: {o.tp}/({o.tp} + {o.fp}) =",
        table=o,
        metric=metrics.ppv,
    )


@kind
def specificity_with_the_axes_swapped(rng: Random, s: Setting) -> Question:
    o = outcomes(rng)
    return Question(
        story=f"{s.named_intro} This table comes from a report.",
        exhibit=outcomes_table(s, o, transposed=True),
        ask="What is its specificity?",
        answer=o.tn / (o.tn + o.fp),
        working=f"Read the headings first: here the actual {s.negatives} are a column. "
        f"The specificity is TN/(TN + FP) = {o.tn}/({o.tn} + {o.fp}) =",
        table=o,
        metric=metrics.specificity,
    )


@kind
def npv_with_the_negatives_first(rng: Random, s: Setting) -> Question:
    o = outcomes(rng)
    return Question(
        story=s.named_intro,
        exhibit=matrix_table([s.negative, s.positive], [[o.tn, o.fp], [o.fn, o.tp]]),
        ask="What is its negative predictive value (NPV)?",
        answer=o.tn / (o.tn + o.fn),
        working="The negative class comes first here, so TN is top left. "
        f"The NPV is out of the {s.cases} that were called {s.negative}: "
        f"TN/(TN + FN) = {o.tn}/({o.tn} + {o.fn}) =",
        table=o,
        metric=metrics.npv,
    )


@kind
def false_alarms_from_totals(rng: Random, s: Setting) -> Question:
    o = outcomes(rng)
    negatives, called = o.fp + o.tn, o.tp + o.fp
    return Question(
        story=f"A {s.tool} is tested on {o.total} {s.cases}, of which {o.tp + o.fn} are "
        f"{s.positive} and the "
        f"rest are {s.negative}. It calls {called} of them {s.positive}, and {o.tp} of "
        "those really are.",
        ask=f"What share of the {s.negatives} does it wrongly call {s.positive}?",
        answer=o.fp / negatives,
        working=f"There are {o.total} − {o.tp + o.fn} = {negatives} {s.negatives}, and "
        f"{called} − {o.tp} = "
        f"{o.fp} false alarms. This share is the false positive rate: {o.fp}/{negatives} =",
        table=o,
        metric=metrics.false_positive_rate,
    )


@kind
def false_positives_from_precision(rng: Random, s: Setting) -> Question:
    called, percent = 20 * rng.randint(3, 15), 5 * rng.randint(11, 19)
    tp, fn = called * percent // 100, rng.randint(5, 40)
    return Question(
        story=f"{s.named_intro} On a test set it has {tp} true positives and {fn} false negatives. "
        f"Its precision (PPV) is {percent / 100:g}.",
        ask="How many false positives does it have?",
        answer=called - tp,
        working=f"Precision is TP/(TP + FP), so TP + FP = {tp}/{percent / 100:g} = {called}. "
        f"The false negatives play no part. FP = {called} − {tp} =",
        mistakes=[
            Slip(
                "anticipated",
                called,
                f"That is everything that it called {s.positive}. Take away the true positives.",
            ),
            Slip(
                "wrong_group",
                tp * (1 - percent / 100),
                "You took a share of the true positives. Precision is a share of TP + FP.",
            ),
            Slip("transposed", fn, "Those are the false negatives: positives that it missed."),
        ],
    )


@kind
def true_negatives_of_one_class(rng: Random, _: Setting) -> Question:
    m, i = three_classes(rng), rng.randrange(3)
    name, tp = m.labels[i], m.counts[i][i]
    others = [
        m.counts[row][column] for row in range(3) for column in range(3) if i not in (row, column)
    ]
    return Question(
        story=m.intro,
        exhibit=m.table(),
        ask=f'With "{name}" as positive and the rest as negative, how many true '
        "negatives are there?",
        answer=sum(others),
        working=f'A true negative is not "{name}" and was not called "{name}". '
        "Cross out that row and "
        f"that column. Four cells are left: {added(others)} =",
        mistakes=[
            Slip("diagonal_only", sum(m.diagonal) - tp),
            Slip(
                "anticipated",
                m.total - sum(m.counts[i]),
                "Those are all the actual negatives. Some of them are false positives.",
            ),
            Slip(
                "anticipated",
                m.total - sum(m.column(i)),
                "Those are all the cases called negative. Some of them are false negatives.",
            ),
        ],
    )
