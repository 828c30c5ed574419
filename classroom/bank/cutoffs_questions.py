"""Questions on choosing a cutoff (lesson 5)."""

from random import Random
from typing import NamedTuple

from classroom.checks.judge import Slip

from .exhibits import Table
from .question import Question, kind, need
from .scenarios import Setting, listed, outcomes, outcomes_table


class Row(NamedTuple):
    cutoff: int
    tp: int
    fp: int


def _candidates(rng: Random, s: Setting) -> tuple[str, Table, list[Row], int, int]:
    """Five cutoffs from high to low, as a story, a table and rows, and the two classes' sizes."""
    positives, negatives = rng.choice([40, 50, 60, 80]), rng.choice([200, 300, 400])
    cutoffs = sorted(rng.sample(range(15, 95, 5), 5), reverse=True)
    found = sorted(rng.sample(range(positives * 2 // 5, positives), 5))
    alarms = sorted(rng.sample(range(2, negatives // 3), 5))
    rows = [Row(*row) for row in zip(cutoffs, found, alarms, strict=True)]
    sizes = f"{positives} {s.positives} and {negatives} {s.negative} ones"
    story = f"{s.scoring_intro} It was tried on {sizes}."
    return (
        story,
        Table(["Cutoff", "True positives", "False positives"], rows),
        rows,
        positives,
        negatives,
    )


@kind
def total_cost(rng: Random, s: Setting) -> Question:
    o, miss, alarm = outcomes(rng), rng.randint(6, 25), rng.randint(2, 5)
    return Question(
        story=f"{s.named_intro} A miss costs {miss}, and a false alarm costs {alarm}.",
        exhibit=outcomes_table(s, o),
        ask="What do its mistakes cost in total?",
        answer=miss * o.fn + alarm * o.fp,
        working=f"It has {o.fn} misses (FN) and {o.fp} false alarms (FP). "
        f"They cost {miss} × {o.fn} + {alarm} × {o.fp} =",
        mistakes=[
            Slip(
                "transposed",
                miss * o.fp + alarm * o.fn,
                f"You swapped the two costs. A miss is {s.positive}, but is called {s.negative}.",
            ),
            Slip(
                "count",
                o.fn + o.fp,
                "That is the number of mistakes. Multiply each type by its cost.",
            ),
            Slip(
                "anticipated", miss * o.fn, "That is the cost of the misses. Add the false alarms."
            ),
        ],
    )


@kind
def cheapest_cutoff(rng: Random, s: Setting) -> Question:
    story, table, rows, positives, _ = _candidates(rng, s)
    miss = rng.randint(3, 12)
    costs = [miss * (positives - row.tp) + row.fp for row in rows]
    need(costs.count(min(costs)) == 1)
    best = rows[costs.index(min(costs))]
    fewest = min(rows, key=lambda row: positives - row.tp + row.fp)
    return Question(
        story=f"{story} A miss costs {miss}, and a false alarm costs 1.",
        exhibit=table,
        ask="Which of these cutoffs is the cheapest?",
        answer=best.cutoff,
        working=f"The misses are {positives} − TP, so a row costs {miss} × ({positives} − TP) + "
        "FP. From the top, "
        f"the costs are {listed(costs)}. The lowest is at cutoff",
        mistakes=[
            Slip(
                "anticipated",
                fewest.cutoff,
                f"That cutoff makes the fewest mistakes, but a miss costs {miss} times as much "
                "as a false alarm.",
            ),
            Slip(
                "other_metric", min(costs), "That is the lowest cost. Give the cutoff that has it."
            ),
            *(
                Slip(
                    "anticipated", row.cutoff, f"That cutoff costs {cost}, and another costs less."
                )
                for row, cost in zip(rows, costs, strict=True)
                if row not in (best, fewest)
            ),
        ],
    )


@kind
def cutoff_under_a_cap(rng: Random, s: Setting) -> Question:
    story, table, rows, _, negatives = _candidates(rng, s)
    percent = rng.choice([5, 8, 10, 12, 15, 20])
    most = negatives * percent // 100
    allowed = [row for row in rows if row.fp <= most]
    need(1 < len(allowed) < len(rows))
    return Question(
        story=f"{story} The false positive rate must be at most {percent / 100:g}.",
        exhibit=table,
        ask=f"Which of these cutoffs finds the most {s.positives} within that cap?",
        answer=allowed[-1].cutoff,
        working=f"The cap allows {percent / 100:g} × {negatives} = {most} false positives. "
        "Of the rows within "
        f"that, the best finds {allowed[-1].tp}, with {allowed[-1].fp} false positives. "
        "Its cutoff is",
        mistakes=[
            *(
                Slip(
                    "anticipated",
                    row.cutoff,
                    "That is within the cap, but so is a cutoff that finds more.",
                )
                for row in allowed[:-1]
            ),
            *(
                Slip(
                    "breaks_cap",
                    row.cutoff,
                    f"There the false positive rate is {row.fp}/{negatives} = "
                    f"{row.fp / negatives:.3f}, which breaks the cap.",
                )
                for row in rows[len(allowed) :]
            ),
        ],
    )


@kind
def cutoff_above_a_floor(rng: Random, s: Setting) -> Question:
    story, table, rows, positives, _ = _candidates(rng, s)
    percent = rng.choice([60, 70, 80, 90])
    least = positives * percent // 100
    allowed = [row for row in rows if row.tp >= least]
    need(1 < len(allowed) < len(rows))
    return Question(
        story=f"{story} It must find at least {percent}% of the {s.positives}.",
        exhibit=table,
        ask="Which of these cutoffs does that with the fewest false alarms?",
        answer=allowed[0].cutoff,
        working=f"It must find at least {percent}% of {positives} = {least}. "
        "Of the rows that do, the best finds "
        f"{allowed[0].tp}, with {allowed[0].fp} false alarms. Its cutoff is",
        mistakes=[
            *(
                Slip(
                    "anticipated",
                    row.cutoff,
                    "That finds enough, but so does a cutoff with fewer false alarms.",
                )
                for row in allowed[1:]
            ),
            *(
                Slip(
                    "below_floor",
                    row.cutoff,
                    f"There the sensitivity is {row.tp}/{positives} = {row.tp / positives:.3f}, "
                    "which is too low.",
                )
                for row in rows
                if row not in allowed
            ),
        ],
    )


@kind
def sensitivity_to_report(rng: Random, s: Setting) -> Question:
    cutoffs = sorted(rng.sample(range(15, 95, 5), 4), reverse=True)
    tune = sorted(rng.sample(range(66, 98), 4))
    test = sorted(percent + rng.randint(-7, 2) for percent in tune)
    floor = rng.choice([75, 80, 85, 90])
    need(tune[0] < floor <= min(tune[-1], test[-1]))
    chosen, peeked = (next(i for i in range(4) if half[i] >= floor) for half in (tune, test))
    rows = [
        [c, f"{a / 100:.2f}", f"{b / 100:.2f}"] for c, a, b in zip(cutoffs, tune, test, strict=True)
    ]
    return Question(
        story=f"{s.scoring_intro} Its makers want the highest of these cutoffs that has a "
        "sensitivity of at least "
        f"{floor / 100:g}. They split their {s.cases} into a tune (validation) set and a test set.",
        exhibit=Table(["Cutoff", "Sensitivity on tune", "Sensitivity on test"], rows),
        ask="What sensitivity should they report?",
        answer=test[chosen] / 100,
        working=f"Choose on tune: the highest cutoff that reaches {floor / 100:g} there is "
        f"{cutoffs[chosen]}. "
        "Keep it, and report what it gives on test, even if that falls short:",
        mistakes=[
            Slip(
                "wrong_split",
                tune[chosen] / 100,
                "That is from the cases that chose the cutoff, so it tends to flatter. "
                "Report on test.",
            ),
            Slip(
                "wrong_split",
                test[peeked] / 100,
                "You chose the cutoff on the test set. Choose it on tune.",
            ),
        ],
    )
