"""Questions on prevalence and baselines (lesson 3)."""

from random import Random

from classroom import metrics
from classroom.checks.judge import Slip
from classroom.confusion import Outcomes

from .question import Question, kind
from .scenarios import Setting, outcomes, outcomes_table


def _screening(rng: Random, s: Setting) -> tuple[str, int, int, int, int]:
    """A story that gives rates and no matrix, with its TP, FN, FP and TN."""
    common, sensitivity, specificity = rng.randint(1, 12), rng.randint(70, 98), rng.randint(80, 97)
    story = (
        f"A {s.tool} looks for {s.positives}. Of 10,000 {s.cases}, {common}% are {s.positive}. "
        f"Its sensitivity is {sensitivity}% and its specificity is {specificity}%."
    )
    rest = 100 - common
    return (
        story,
        common * sensitivity,
        common * (100 - sensitivity),
        rest * (100 - specificity),
        rest * specificity,
    )


@kind
def baseline_accuracy(rng: Random, s: Setting) -> Question:
    o = outcomes(rng)
    negatives = o.fp + o.tn
    return Question(
        story=f"{s.intro} This is how it did on a test set.",
        exhibit=outcomes_table(s, o),
        ask="What accuracy would you get on this test set by always giving the commonest answer?",
        answer=negatives / o.total,
        working=f"Most of the {s.cases} are {s.negative}: "
        f"{o.fp} + {o.tn} = {negatives} of {o.total}. "
        f'Always saying "{s.negative}" is right for just those, and {negatives}/{o.total} =',
        table=o,
        mistakes=[
            Slip(
                "other_metric",
                (o.tp + o.tn) / o.total,
                f"That is the accuracy. The baseline ignores what the {s.tool} said.",
            ),
            Slip(
                "transposed",
                (o.fn + o.tn) / o.total,
                f"That is the share that was called {s.negative}. How many really are?",
            ),
            Slip(
                "anticipated",
                o.tn / o.total,
                f"That leaves out the {s.negatives} in the other column.",
            ),
        ],
    )


@kind
def ppv_from_rates(rng: Random, s: Setting) -> Question:
    story, tp, fn, fp, tn = _screening(rng, s)
    sensitivity, fpr = tp / (tp + fn), fp / (fp + tn)
    return Question(
        story=story,
        ask=f"Of the {s.cases} that it calls {s.positive}, what share really are?",
        answer=tp / (tp + fp),
        working=f"Turn the rates into counts. Of {tp + fn} {s.positives} it finds "
        f"{sensitivity:.0%}, or {tp}. "
        f"Of {fp + tn} {s.negative} ones it is wrong about {fpr:.0%}, or {fp}. "
        f"The PPV is {tp}/({tp} + {fp}) =",
        table=Outcomes(tp=tp, fn=fn, fp=fp, tn=tn),
        metric=metrics.ppv,
        mistakes=[
            Slip(
                "transposed",
                sensitivity,
                f"That is the sensitivity, a share of the {s.positives}. "
                "The false alarms matter too.",
            ),
            Slip(
                "ignored_prevalence",
                sensitivity / (sensitivity + fpr),
                "That would be right if both classes were equally common. Count each class first.",
            ),
        ],
    )


@kind
def false_alarms_from_rates(rng: Random, s: Setting) -> Question:
    story, tp, fn, fp, tn = _screening(rng, s)
    fpr = fp / (fp + tn)
    return Question(
        story=story,
        ask="How many false alarms should you expect?",
        answer=fp,
        working=f"Only the {fp + tn} {s.negatives} can be false alarms. It is wrong about "
        f"100% − {1 - fpr:.0%} = {fpr:.0%} of them, and {fpr:.2f} × {fp + tn} =",
        mistakes=[
            Slip(
                "wrong_group",
                10000 * fpr,
                f"You took a share of all the {s.cases}. "
                f"Only {s.negative} ones can be false alarms.",
            ),
            Slip(
                "transposed",
                fn,
                f"Those are the misses. A false alarm is {s.negative}, but is called {s.positive}.",
            ),
            Slip(
                "complement",
                tn,
                "Those are the true negatives. "
                "Specificity is the share of negatives that it gets right.",
            ),
            Slip("anticipated", tp + fp, "Those are all the alarms, true and false."),
        ],
    )


@kind
def accuracy_from_rates(rng: Random, s: Setting) -> Question:
    story, tp, fn, fp, tn = _screening(rng, s)
    sensitivity, specificity, common = tp / (tp + fn), tn / (tn + fp), (tp + fn) / 10000
    return Question(
        story=story,
        ask="What is its accuracy?",
        answer=(tp + tn) / 10000,
        working=f"It is right about {sensitivity:.0%} of {tp + fn} {s.positives}, or "
        f"{tp}, and about "
        f"{specificity:.0%} of {fp + tn} {s.negative} ones, or {tn}. "
        f"The accuracy is ({tp} + {tn})/10000 =",
        table=Outcomes(tp=tp, fn=fn, fp=fp, tn=tn),
        metric=metrics.accuracy,
        mistakes=[
            Slip(
                "other_metric",
                (sensitivity + specificity) / 2,
                "That is the balanced accuracy. "
                "In plain accuracy, the larger class counts for more.",
            ),
            Slip(
                "other_class",
                (1 - common) * sensitivity + common * specificity,
                f"You swapped the two rates. Sensitivity is for the {s.positives}.",
            ),
            Slip("anticipated", tn / 10000, "That leaves out the true positives."),
        ],
    )


@kind
def balanced_accuracy_from_a_matrix(rng: Random, s: Setting) -> Question:
    o = outcomes(rng)
    sensitivity, specificity = o.tp / (o.tp + o.fn), o.tn / (o.tn + o.fp)
    return Question(
        story=s.named_intro,
        exhibit=outcomes_table(s, o),
        ask="What is its balanced accuracy?",
        answer=(sensitivity + specificity) / 2,
        working="It is the mean of the sensitivity and the specificity: "
        f"({o.tp}/{o.tp + o.fn} + {o.tn}/{o.tn + o.fp})/2 =",
        table=o,
        metric=metrics.balanced_accuracy,
        mistakes=[
            Slip(
                "other_metric",
                (o.tp + o.tn) / o.total,
                "That is the plain accuracy. Balanced accuracy gives each class the same weight.",
            ),
            Slip(
                "transposed",
                (o.tp / (o.tp + o.fp) + o.tn / (o.tn + o.fn)) / 2,
                "That is the mean of PPV and NPV. Use the share right in each actual class.",
            ),
            Slip(
                "anticipated",
                sensitivity + specificity,
                "That is the sum of the two rates. Take their mean.",
            ),
        ],
    )


@kind
def f1_from_a_matrix(rng: Random, s: Setting) -> Question:
    o = outcomes(rng)
    recall, precision = o.tp / (o.tp + o.fn), o.tp / (o.tp + o.fp)
    return Question(
        story=s.named_intro,
        exhibit=outcomes_table(s, o),
        ask="What is its F1 score?",
        answer=2 * o.tp / (2 * o.tp + o.fp + o.fn),
        working="F1 is 2 TP/(2 TP + FP + FN), so true negatives play no part: "
        f"{2 * o.tp}/({2 * o.tp} + {o.fp} + {o.fn}) =",
        table=o,
        metric=metrics.f1,
        mistakes=[
            Slip(
                "anticipated",
                (recall + precision) / 2,
                "That is the ordinary mean of precision and recall. F1 is their harmonic mean.",
            ),
            Slip(
                "anticipated",
                o.tp / (o.tp + o.fp + o.fn),
                "In F1, the true positives count twice, above and below the line.",
            ),
        ],
    )
