"""Questions on probabilities (lesson 10)."""

from random import Random

from classroom import metrics
from classroom.checks.judge import Slip

from .exhibits import Table
from .question import Question, kind
from .scenarios import Setting, added, outcomes, outcomes_table


@kind
def likelihood_ratio_of_an_alarm(rng: Random, s: Setting) -> Question:
    o = outcomes(rng)
    sensitivity, fpr = o.tp / (o.tp + o.fn), o.fp / (o.fp + o.tn)
    return Question(
        story=s.named_intro,
        exhibit=outcomes_table(s, o),
        ask="What is its positive likelihood ratio? Round only at the last step.",
        answer=sensitivity / fpr,
        working="It is the sensitivity divided by the false positive rate: "
        f"({o.tp}/{o.tp + o.fn})/({o.fp}/{o.fp + o.tn}) =",
        table=o,
        metric=metrics.positive_likelihood_ratio,
        mistakes=[
            Slip(
                "count",
                o.tp / o.fp,
                "That is TP/FP, the odds after a positive result. "
                "Divide the two rates, not the two counts.",
            ),
            Slip(
                "anticipated",
                sensitivity / (1 - fpr),
                "You divided by the specificity. Divide by the false positive rate.",
            ),
        ],
    )


@kind
def probability_after_a_result(rng: Random, s: Setting) -> Question:
    percent, ratio = rng.randint(2, 30), rng.randint(3, 15)
    after, rest = percent * ratio, 100 - percent
    return Question(
        story=f"Of the {s.cases} that a {s.tool} sees, {percent}% are {s.positive}. "
        f"Its positive likelihood ratio is {ratio}.",
        ask=f"It calls a new case {s.positive}. What is the probability that it is right?",
        answer=after / (after + rest),
        working=f"The odds before are {percent} to {rest}. "
        f"Multiply by {ratio}, and they are {after} to {rest}. "
        f"As a probability, that is {after}/({after} + {rest}) =",
        mistakes=[
            Slip(
                "anticipated",
                after / 100,
                "You multiplied the probability. A likelihood ratio multiplies the odds.",
            ),
            Slip(
                "anticipated",
                after / rest,
                "Those are the odds. Turn them back into a probability.",
            ),
            Slip(
                "ignored_prevalence",
                ratio / (ratio + 1),
                "That starts from even odds. Start from how common the class is.",
            ),
            Slip(
                "anticipated",
                after / (after + 100),
                "You took the first probability for odds. Odds are p/(1 − p).",
            ),
        ],
    )


@kind
def brier_score_by_hand(rng: Random, s: Setting) -> Question:
    cases = [
        (rng.randint(3, 9), 1),
        (rng.randint(1, 7), 0),
        (rng.randint(4, 9), 1),
        (rng.randint(1, 6), 0),
    ]
    rng.shuffle(cases)
    errors = [abs(10 * actual - tenths) for tenths, actual in cases]
    squares = [error**2 / 100 for error in errors]
    rows = [
        [name, tenths / 10, s.positive if actual else s.negative]
        for name, (tenths, actual) in zip("ABCD", cases, strict=True)
    ]
    return Question(
        story=f"A {s.tool} gives four {s.cases} a probability of being {s.positive}.",
        exhibit=Table(["Case", "Probability", "Actual"], rows),
        ask="What is its Brier score?",
        answer=sum(squares) / 4,
        working=f"Count {s.positive} as 1 and {s.negative} as 0. "
        "Square each probability's distance from that, "
        f"and take the mean: ({added(squares)})/4 =",
        mistakes=[
            Slip("anticipated", sum(squares), "That is the sum of the squares. Take their mean."),
            Slip(
                "anticipated",
                sum(errors) / 40,
                "That is the mean distance. Square each distance first.",
            ),
            Slip(
                "other_class",
                sum((10 - error) ** 2 for error in errors) / 400,
                f"You counted {s.negative} as 1. The probabilities are of being {s.positive}.",
            ),
        ],
    )


@kind
def cutoff_from_costs(rng: Random, s: Setting) -> Question:
    miss, alarm = rng.randint(6, 40), rng.randint(2, 5)
    return Question(
        story=f"A {s.tool} gives {s.cases} a well-calibrated probability of being {s.positive}. "
        f"A miss costs {miss}, and a false alarm costs {alarm}.",
        ask="Which cutoff on that probability gives the lowest expected cost?",
        answer=alarm / (alarm + miss),
        working=f"At probability p, saying no costs p × {miss} on average, and saying yes costs (1 "
        f"− p) × {alarm}. "
        f"The two are equal where p = {alarm}/({alarm} + {miss}) =",
        mistakes=[
            Slip(
                "complement",
                miss / (alarm + miss),
                "You swapped the two costs. When a miss costs more, the cutoff should be low.",
            ),
            Slip(
                "anticipated",
                alarm / miss,
                "That is the cutoff as odds. Turn it into a probability.",
            ),
            Slip(
                "anticipated",
                0.5,
                "That is the best cutoff only when the two mistakes cost the same.",
            ),
        ],
    )
