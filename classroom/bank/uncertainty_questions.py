"""Questions on overfitting and uncertainty (lesson 9)."""

from random import Random

from classroom.checks.judge import Slip

from .exhibits import Table
from .question import Question, kind, need
from .scenarios import Setting, added


@kind
def accuracy_to_report(rng: Random, s: Setting) -> Question:
    neighbours = [1, rng.choice([3, 5, 7]), rng.choice([11, 15, 21]), rng.choice([41, 51, 75])]
    training = [100, *sorted(rng.sample(range(86, 97), 3), reverse=True)]
    validation = rng.sample(range(76, 88), 4)
    test = [percent + rng.randint(-4, 2) for percent in validation]
    chosen = validation.index(max(validation))
    need(chosen > 0)
    columns = zip(neighbours, training, validation, test, strict=True)
    return Question(
        story=f"A nearest-neighbours model looks for {s.positives}. "
        "You must choose k, the number of neighbours. "
        "The table gives its accuracy on three separate sets.",
        exhibit=Table(
            ["k", "Training", "Validation", "Test"],
            [[k, *(f"{p / 100:.2f}" for p in percents)] for k, *percents in columns],
        ),
        ask="Choose k in the proper way. What accuracy should you report?",
        answer=test[chosen] / 100,
        working=f"Choose on the validation set, where k = {neighbours[chosen]} is best, with "
        f"{validation[chosen] / 100:.2f}. "
        "Then report what that k gives on the test set:",
        mistakes=[
            Slip(
                "wrong_split",
                1.0,
                "That is on the training set, where each case is its own nearest neighbour.",
            ),
            Slip(
                "wrong_split",
                validation[chosen] / 100,
                "That set chose k, so its accuracy tends to flatter. Report on the test set.",
            ),
            Slip(
                "wrong_split",
                max(test) / 100,
                "You chose k on the test set. Choose it on the validation set.",
            ),
        ],
    )


@kind
def cross_validated_accuracy(rng: Random, s: Setting) -> Question:
    size = rng.choice([20, 30, 40, 50])
    held_out = [rng.randint(size * 65 // 100, size * 92 // 100) for _ in range(5)]
    training = [rng.randint(4 * size * 93 // 100, 4 * size) for _ in range(5)]
    rows = [[i + 1, f"{training[i]} of {4 * size}", f"{held_out[i]} of {size}"] for i in range(5)]
    return Question(
        story=f"A model that looks for {s.positives} is checked by five-fold cross-validation.",
        exhibit=Table(["Round", "Right in the training folds", "Right in the held-out fold"], rows),
        ask="What is its cross-validated accuracy?",
        answer=sum(held_out) / (5 * size),
        working="Only the held-out cases count, and each case is held out once: "
        f"({added(held_out)})/{5 * size} =",
        mistakes=[
            Slip(
                "wrong_split",
                sum(training) / (20 * size),
                "That is the accuracy on cases that it was trained on.",
            ),
            Slip(
                "wrong_split",
                (sum(training) + sum(held_out)) / (25 * size),
                "That mixes in cases that it was trained on.",
            ),
            Slip("anticipated", max(held_out) / size, "That is the best fold. Use all five."),
        ],
    )


@kind
def training_cases_in_a_round(rng: Random, s: Setting) -> Question:
    folds, size, test = rng.choice([4, 5, 10]), 10 * rng.randint(4, 30), 50 * rng.randint(2, 8)
    rest = folds * size
    return Question(
        story=f"You have {rest + test} {s.cases}. You lock {test} away as a test set, and run "
        f"{folds}-fold cross-validation on the rest.",
        ask=f"In one round, how many {s.cases} is the model trained on?",
        answer=rest - size,
        working=f"The test set leaves {rest}, so each fold has {rest}/{folds} = {size}. "
        f"A round holds one fold out, and trains on the others: {rest} − {size} =",
        mistakes=[
            Slip(
                "complement",
                size,
                "That is the fold that is held out. The model is trained on the others.",
            ),
            Slip("anticipated", rest, "One fold is held out of each round, to check the model on."),
            Slip(
                "wrong_split",
                (rest + test) * (folds - 1) / folds,
                "You let the test set into the folds. It stays locked away.",
            ),
        ],
    )


@kind
def cases_for_a_narrower_interval(rng: Random, s: Setting) -> Question:
    size, times, percent = 10 * rng.randint(6, 30), rng.choice([2, 3, 4]), rng.choice([60, 70, 80])
    margin = 1.96 * (percent * (100 - percent) / size) ** 0.5 / 100
    return Question(
        story=f"A {s.tool} finds {percent}% of {size} {s.positives}. "
        "The 95% interval for its sensitivity is about "
        f"{2 * margin:.2f} wide. You want an interval that is only 1/{times} as wide.",
        ask=f"By the square-root rule, how many {s.positives} do you need in all?",
        answer=size * times**2,
        working="The width shrinks with the square root of the number of cases. "
        f"For 1/{times} of the width, you need "
        f"{times} × {times} = {times**2} times as many: {times**2} × {size} =",
        mistakes=[
            Slip(
                "anticipated",
                size * times,
                "The width shrinks more slowly than that: "
                "with the square root of the number of cases.",
            ),
            Slip("anticipated", size / times, "Fewer cases would make the interval wider."),
            Slip(
                "anticipated",
                size * (times**2 - 1),
                "That is how many more you need. Give the total.",
            ),
        ],
    )
