"""Questions on the AUC (lesson 6)."""

from itertools import pairwise
from random import Random

from classroom.checks.advice import TIES
from classroom.checks.judge import Slip

from .exhibits import Chart, Point
from .question import Question, kind, need
from .scenarios import Setting, added, curve, scores_table, scores_with_a_tie


def _trapezoids(points: list[Point]) -> list[float]:
    return [(x2 - x1) * (y1 + y2) / 200 for (x1, y1), (x2, y2) in pairwise(points)]


@kind
def auc_from_pairs(rng: Random, s: Setting) -> Question:
    positives, negatives, _ = scores_with_a_tie(rng, rng.randint(3, 4), rng.randint(4, 5))
    wins = [sum(1 if p > n else 0.5 if p == n else 0 for n in negatives) for p in positives]
    pairs = len(positives) * len(negatives)
    need(sum(wins) > pairs / 2)
    return Question(
        story=f"A {s.tool} gives {s.cases} a score. "
        f"{s.positive.capitalize()} is the positive class.",
        exhibit=scores_table(s, positives, negatives),
        ask="What is the AUC?",
        answer=sum(wins) / pairs,
        working=f"There are {len(positives)} × {len(negatives)} = {pairs} pairs. "
        "For each positive, count the "
        f"negatives that score lower, with a half for a tie. The AUC is ({added(wins)})/{pairs} =",
        mistakes=[
            Slip(
                "split_tie", (sum(wins) - 0.5) / pairs, f"Did you count the tie as a loss? {TIES}"
            ),
            Slip("split_tie", (sum(wins) + 0.5) / pairs, f"Did you count the tie as a win? {TIES}"),
            Slip(
                "other_class",
                1 - sum(wins) / pairs,
                "That is the share of the pairs in which the negative scores higher.",
            ),
            Slip("count", sum(wins), "That is a count of pairs. Divide it by the number of pairs."),
        ],
    )


@kind
def area_under_a_drawn_curve(rng: Random, s: Setting) -> Question:
    points = curve(rng, corners=2)
    parts, steps = _trapezoids(points), list(pairwise(points))
    return Question(
        story=f"This is the ROC curve of a {s.tool} that looks for {s.positives}.",
        exhibit=Chart({"The curve": points}),
        ask="What is its AUC?",
        answer=sum(parts),
        working="Cut the area into a strip under each straight piece. "
        "A strip's area is its width times the "
        f"mean of its two heights. From left to right, {added(parts)} =",
        mistakes=[
            Slip("other_class", 1 - sum(parts), "That is the area above the curve."),
            Slip(
                "anticipated",
                sum(parts) - 0.5,
                "That is the area between the curve and the diagonal. "
                "The AUC goes down to the x axis.",
            ),
            Slip(
                "split_tie",
                sum((b[0] - a[0]) * b[1] for a, b in steps) / 100,
                "You used each strip's right height. Use the mean of its two heights.",
            ),
            Slip(
                "split_tie",
                sum((b[0] - a[0]) * a[1] for a, b in steps) / 100,
                "You used each strip's left height. Use the mean of its two heights.",
            ),
        ],
    )


@kind
def best_model_under_a_cap(rng: Random, s: Setting) -> Question:
    cap, later = rng.randint(1, 2), rng.randint(3, 6)
    high = rng.randint(4, 8)
    early = [(0, 0), (cap, high), (later, max(high, later + 2)), (10, 10)]
    late = [(0, 0), (cap, rng.randint(cap, high - 1)), (later, 10), (10, 10)]
    need(sum(_trapezoids(late)) > sum(_trapezoids(early)) + 0.01)
    names = rng.sample(["Method A", "Method B"], 2)
    areas = {
        name: sum(_trapezoids(points)) for name, points in zip(names, [early, late], strict=True)
    }
    return Question(
        story=f"Two methods look for {s.positives}. "
        f"Method A has an AUC of {areas['Method A']:.3f}, and method B of "
        f"{areas['Method B']:.3f}. The false positive rate must be at most {cap / 10:g}.",
        exhibit=Chart(dict(sorted(zip(names, [early, late], strict=True)))),
        ask="What is the highest sensitivity that you can get with either method, within that cap?",
        answer=high / 10,
        working="The curves cross, so the AUC does not decide. "
        f"At {cap / 10:g} across, {names[1]} has only reached "
        f"{late[1][1] / 10:g}, though its AUC is {areas[names[1]]:.3f}. {names[0]} has reached",
        mistakes=[
            Slip("higher_auc", late[1][1] / 10),
            Slip(
                "other_metric",
                areas[names[1]],
                "That is an AUC. Read the height of each curve at the cap.",
            ),
            Slip("breaks_cap", 1.0, "That needs a false positive rate above the cap."),
        ],
    )


@kind
def pairs_from_an_auc(rng: Random, s: Setting) -> Question:
    positives, negatives, percent = (
        10 * rng.randint(2, 6),
        10 * rng.randint(7, 20),
        rng.randint(62, 96),
    )
    pairs = positives * negatives
    return Question(
        story=f"A {s.tool} scores {positives} {s.positives} (positive) and {negatives} "
        f"{s.negative} ones. "
        f"No two scores are equal, and the AUC is {percent / 100:g}.",
        ask="Pair each positive with each negative. "
        "In how many pairs does the negative score higher?",
        answer=pairs * (100 - percent) // 100,
        working=f"There are {positives} × {negatives} = {pairs} pairs. "
        "The AUC is the share in which the positive "
        f"scores higher. The rest are (1 − {percent / 100:g}) × {pairs} =",
        mistakes=[
            Slip(
                "complement", pairs * percent // 100, "In those pairs, the positive scores higher."
            ),
            Slip(
                "wrong_group",
                (positives + negatives) * (100 - percent) / 100,
                "You took a share of the cases. The AUC is a share of the pairs.",
            ),
            Slip(
                "anticipated",
                pairs,
                "Those are all the pairs. What share of them is in the wrong order?",
            ),
        ],
    )


@kind
def auc_after_reversing(rng: Random, s: Setting) -> Question:
    area, factor = rng.randint(610, 960) / 1000, rng.choice([2, 5, 10, 100])
    return Question(
        story=f"A {s.tool} has an AUC of {area:.3f} for finding {s.positives}. "
        "By mistake, a program multiplies "
        f"every score by −{factor}. Higher scores are still called {s.positive}.",
        ask="What is the AUC now?",
        answer=1 - area,
        working="The AUC depends only on the order of the scores. "
        f"Multiplying by {factor} keeps the order, and the "
        f"minus sign reverses it, so every pair that was won is now lost: 1 − {area:.3f} =",
        mistakes=[
            Slip(
                "complement",
                area,
                "A positive factor would change nothing. What does the minus sign do to the order?",
            ),
            Slip("anticipated", -area, "An AUC is a share of the pairs, so it cannot be negative."),
            Slip(
                "anticipated",
                -factor * area,
                "The AUC depends on the order of the scores, not on their size.",
            ),
        ],
    )
