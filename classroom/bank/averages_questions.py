"""Questions on precision, F1 and averages over classes (lesson 8)."""

from random import Random

from classroom.checks.judge import Slip

from .exhibits import Table
from .question import Question, kind, need
from .scenarios import Setting, three_classes


@kind
def macro_recall(rng: Random, _: Setting) -> Question:
    m = three_classes(rng)
    rows = [(right, sum(row)) for right, row in zip(m.diagonal, m.counts, strict=True)]
    recalls = [right / size for right, size in rows]
    precisions = [right / sum(m.column(i)) for i, right in enumerate(m.diagonal)]
    return Question(
        story=m.intro,
        exhibit=m.table(),
        ask="What is its macro-averaged recall?",
        answer=sum(recalls) / 3,
        working="Find the recall of each class from its row, and take their plain mean: "
        f"({' + '.join(f'{right}/{size}' for right, size in rows)})/3 =",
        mistakes=[
            Slip(
                "other_metric",
                sum(m.diagonal) / m.total,
                "That is the micro average, which equals the accuracy. "
                "In a macro average, each class counts the same.",
            ),
            Slip(
                "transposed",
                sum(precisions) / 3,
                "That is the macro precision. Recall is out of each actual class.",
            ),
            Slip(
                "anticipated",
                sum(recalls),
                "That is the sum of the three recalls. Take their mean.",
            ),
            *(
                Slip("other_metric", recall, f'That is the recall of "{label}" alone.')
                for label, recall in zip(m.labels, recalls, strict=True)
            ),
        ],
    )


@kind
def weighted_f1_from_a_report(rng: Random, _: Setting) -> Question:
    m = three_classes(rng)
    scores = [rng.randint(40, 97) / 100 for _ in m.labels]
    sizes = rng.sample(
        [rng.randint(1, 3) * 10, rng.randint(4, 8) * 10, rng.randint(10, 20) * 10], 3
    )
    terms = list(zip(scores, sizes, strict=True))
    weighted = sum(score * size for score, size in terms)
    return Question(
        story=f"{m.intro} The support is the number of {m.cases} that really are in the class.",
        exhibit=Table(
            ["Class", "F1", "Support"],
            [
                [label.capitalize(), f"{score:.2f}", size]
                for label, (score, size) in zip(m.labels, terms, strict=True)
            ],
        ),
        ask="What is the weighted average of F1?",
        answer=weighted / sum(sizes),
        working="Weight each class by its support: "
        f"({' + '.join(f'{score:.2f} × {size}' for score, size in terms)})/{sum(sizes)} =",
        mistakes=[
            Slip(
                "other_metric",
                sum(scores) / 3,
                "That is the macro average. In the weighted one, a larger class counts for more.",
            ),
            Slip(
                "wrong_group",
                weighted / 3,
                "You divided by the number of classes. Divide by the total support.",
            ),
        ],
    )


@kind
def f1_from_precision_and_recall(rng: Random, s: Setting) -> Question:
    precision, recall = rng.sample([rng.randint(15, 55) / 100, rng.randint(70, 98) / 100], 2)
    return Question(
        story=f"A {s.tool} that looks for {s.positives} has a precision of {precision:g} and a "
        f"recall of {recall:g}.",
        ask="What is its F1 score?",
        answer=2 * precision * recall / (precision + recall),
        working="F1 is the harmonic mean, which stays near the lower of the two: "
        f"2 × {precision:g} × {recall:g}/({precision:g} + {recall:g}) =",
        mistakes=[
            Slip(
                "anticipated",
                (precision + recall) / 2,
                "That is the ordinary mean. F1 is the harmonic mean.",
            ),
            Slip(
                "anticipated",
                precision * recall / (precision + recall),
                "That is half of it. Did you leave out the 2?",
            ),
            Slip(
                "anticipated",
                precision * recall,
                "That is their product. F1 is their harmonic mean.",
            ),
            Slip("other_metric", precision, "That is the precision alone. F1 combines the two."),
            Slip("other_metric", recall, "That is the recall alone. F1 combines the two."),
        ],
    )


@kind
def average_precision_of_a_ranking(rng: Random, s: Setting) -> Question:
    ranks = sorted(rng.sample(range(1, 8), 3))
    need(ranks[0] < 3)
    precisions = [found / rank for found, rank in enumerate(ranks, 1)]
    scores = sorted(rng.sample(range(10, 99), 7), reverse=True)
    rows = [
        [score, s.positive if rank in ranks else s.negative] for rank, score in enumerate(scores, 1)
    ]
    return Question(
        story=f"A {s.tool} gives seven {s.cases} a score. "
        f"{s.positive.capitalize()} is the positive class.",
        exhibit=Table(["Score", "Actual"], rows),
        ask="What is the average precision?",
        answer=sum(precisions) / 3,
        working="Go down the list, and note the precision at each positive: "
        f"at the scores {', '.join(str(scores[rank - 1]) for rank in ranks)}. "
        "Their mean is "
        f"({' + '.join(f'{found}/{rank}' for found, rank in enumerate(ranks, 1))})/3 =",
        mistakes=[
            Slip(
                "wrong_group",
                sum(precisions) / 7,
                "You divided by all the cases. Divide by the number of positives.",
            ),
            Slip(
                "other_metric",
                precisions[-1],
                "That is the precision at the last positive. Take the mean over all three.",
            ),
            Slip(
                "anticipated",
                sum(sum(rank <= k for rank in ranks) / k for k in range(1, 8)) / 7,
                "You took the mean over every row. Use only the rows that are positive.",
            ),
        ],
    )
