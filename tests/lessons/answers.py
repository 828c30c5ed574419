"""Answer a lesson's boxes and exercises, rightly and wrongly. Each test_claims file calls these."""

import ast
from itertools import combinations, pairwise
from unittest.mock import patch

import numpy as np

from classroom.checks import exercises, functions

from .lesson import has_tag, python_blocks, run_cell


def assert_boxes_judge_well(it):
    """Each box takes its worked answer, and gives each of its named mistakes its own advice."""
    for question, help_ in pairwise(it.cells):
        if not has_tag(question, "practice"):
            continue
        (worked,) = python_blocks(help_.source)
        names = dict(it.names)
        exec(worked, names)
        assert it.value_of(question).check(names["answer"]).correct, worked

        own_names = {}
        box = run_cell(question.source, own_names)
        for argument in ast.parse(question.source).body[-1].value.keywords:
            if argument.arg == "mistakes":
                for value, advice in eval(ast.unparse(argument.value), own_names).items():
                    feedback = box.check(round(value, 3) if isinstance(value, float) else value)
                    assert not feedback.correct and advice in feedback.message, question.source


def assert_mistakes_differ(function, reference, cases, mistakes):
    """A check names the first mistake that fits, which is true only if no other gives the same."""
    results = [
        ([exercises._result(mistake, case) for case in cases], advice)
        for mistake, advice in mistakes.items()
    ]
    # Some mistakes look at the student's variables, and give no result when all is well.
    no_result = bool | np.bool_ | str | None
    results = [(r, advice) for r, advice in results if not isinstance(r[0], no_result)]
    for (first, advice), (second, other) in combinations(results, 2):
        assert advice == other or not exercises._same(first, second), (advice, other)


def assert_exercises_judge_well(it, wrong_answers):
    """Each check waits for an answer, takes the worked one, and names each wrong one.

    `wrong_answers` is {exercise's id: [(right code, wrong code, words of the advice), ...]}. A
    wrong answer is the worked answer with that one replacement.
    """
    assert wrong_answers.keys() == it.exercises.keys() and all(wrong_answers.values())
    for name, exercise in it.exercises.items():
        feedback = it.value_of(exercise.check)
        assert feedback.correct, f"{name}: {feedback}"
        with patch.object(functions, "check_cases", assert_mistakes_differ):
            it.attempt(name, exercise.worked)
        feedback = it.attempt(name, exercise.starter.source)
        assert feedback.mistake == "unanswered", f"{name}: {feedback}"
        for right, wrong, advice in wrong_answers[name]:
            assert right in exercise.worked, f"{name} has no {right}"
            feedback = it.attempt(name, exercise.worked.replace(right, wrong))
            assert not feedback.correct and feedback.mistake, f"{name}, {wrong}: {feedback}"
            assert advice in feedback.message, f"{name}, {wrong}: {feedback}"
