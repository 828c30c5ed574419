"""Check a student's function by trying it on chosen cases."""

import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np

from classroom.areas import auc
from classroom.confusion import Outcomes
from classroom.cutoffs import cutoff_for_max_lift
from classroom.metrics import f1
from classroom.probabilities import brier_score, log_loss
from classroom.roc import RocCurve, roc_curve

from .advice import STRICT, UNDEFINED
from .answers import key_for
from .exercises import CELL_FAILED, UNANSWERED, Case, check_cases, describe, follows_an_error
from .feedback import Feedback, wrong
from .judge import Slip, near
from .mistakes import LAST_LESSON, METRICS, Function

# Plain cases come first. In the very first, no two mistakes give the same number by luck.
COUNT_CASES = [
    (37, 11, 23, 142), (8, 45, 3, 19), (600, 7, 950, 81), (5, 0, 0, 9), (0, 4, 6, 0),
    (0, 7, 0, 12), (9, 0, 4, 0), (0, 0, 3, 8), (6, 2, 0, 0), (0, 0, 0, 5), (0, 0, 0, 0),
]  # fmt: skip
SCORE_CASES: list[tuple[str, list[float]]] = [
    ("npnpnnpnnp", [0.31, 0.93, 0.12, 0.58, 0.77, 0.05, 0.84, 0.46, 0.23, 0.39]),
    ("pnnpnpn", [12.0, -3.5, 40.0, 250.0, -20.0, 7.25, 0.0]),
    ("pnpnnppnnn", [0.8, 0.8, 0.6, 0.3, 0.6, 0.6, 0.9, 0.1, 0.3, 0.85]),
    ("ppnnnpnpnn", [5, 3, 3, 3, 3, 4, 1, 3, 2, 3]),
    ("pnpn", [0.9, 0.7, 0.6, 0.2]),
    ("npnp", [0.41231, 0.41238, 0.1, 0.7]),
    ("pnnpn", [0.5, 0.5, 0.5, 0.5, 0.5]),
    ("nnpnp", [0.9, 0.8, 0.4, 0.3, 0.1]),
]
PROBABILITY_CASES = [
    ("pnpnn", [0.9, 0.2, 0.6, 0.35, 0.7]),
    ("nnp", [0.01, 0.97, 0.5]),
    ("pppn", [0.8, 0.8, 0.002, 0.45]),
]
OF_SCORES = roc_curve, auc, cutoff_for_max_lift
OF_PROBABILITIES = brier_score, log_loss
F1_OF_ZERO = (
    " When TP is 0, the formula with precision and recall reaches 0/0, but F1 still has a value."
    " Work it out from the counts: 2 TP / (2 TP + FP + FN)."
)


class Trial(NamedTuple):
    given: dict[str, Any]  # the student's arguments
    arguments: tuple[Any, ...]  # the kit's
    note: str = ""  # on what makes the case hard


def check_function(
    function: Any,
    reference: Any,
    /,
    *,
    cases: Sequence[Case] | None = None,
    mistakes: Mapping[Any, str] | None = None,
) -> Feedback:
    """Try a student's function on several cases, beside a right one.

    The kit has cases for its own functions. Against a metric, the student's is called as
    function(tp=, fn=, fp=, tn=), and returns nan for 0/0. Against auc, cutoff_for_max_lift,
    brier_score, log_loss and roc_curve it is called as function(y_true, y_score), on NumPy arrays
    with True for a positive. For roc_curve it returns (fpr, tpr).

    Any other reference needs cases=, a tuple of arguments for each call. Lists are passed as
    arrays. mistakes= is {a function that makes the mistake: advice}.

    >>> check_function(max, lambda x: x.min(), cases=[([3, 5],)], mistakes={max: "Go lower."})
    Not yet. Given x=[3, 5], your function gives 5. Go lower.

    To check variables, give a function with no arguments that reads them, and the right value.

    >>> n_errors = 170
    >>> check_function(lambda: n_errors, 30, mistakes={170: "Those are the right answers."})
    Not yet. Your code gives 170. Those are the right answers.
    """
    has_kit_cases = callable(reference) and reference in (*METRICS, *OF_SCORES, *OF_PROBABILITIES)
    if cases is None and callable(reference) and (mistakes or not has_kit_cases):
        raise ValueError(
            "Pass your function first, and then the kit's: a metric such as cr.ppv, or "
            "cr.roc_curve, cr.auc, cr.cutoff_for_max_lift, cr.brier_score or cr.log_loss. "
            "With any other function, or with mistakes=, also give cases=."
        )
    if cases is not None and not callable(reference):
        raise ValueError("With cases=, the second argument is a function that is right for each.")
    if follows_an_error():
        return CELL_FAILED
    if function is ... or function is None:
        return UNANSWERED
    if not callable(function):
        return wrong(None, "Pass the function's name alone, with no brackets after it.")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if has_kit_cases and cases is None:
            return _check_kit_cases(function, reference)
        return check_cases(function, reference, [()] if cases is None else cases, mistakes or {})


def _check_kit_cases(function: Function, reference: Function) -> Feedback:
    unanswered = wrong("unanswered", "Write the function, ending with return and its result.")
    trials = list(_trials(reference))
    for trial in trials:
        given = "Given " + ", ".join(f"{name}={value}" for name, value in trial.given.items())
        try:
            if reference in METRICS:
                result = function(**trial.given)
            else:
                result = function(*map(np.array, trial.given.values()))
        except NotImplementedError:
            return unanswered
        except Exception as error:
            return wrong("raised", f"{given}, your function raised {describe(error)}.{trial.note}")
        if result is None or result is ...:
            nothing = wrong(None, f"{given}, your function returned nothing.{trial.note}")
            return unanswered if trial is trials[0] else nothing
        if reference is roc_curve:
            feedback = _judge_points(result, *trial.arguments)
        else:
            # A function that computes a later lesson's metric did not do so by luck.
            feedback = key_for(reference, trial.arguments, lesson=LAST_LESSON).judge(result)
        if not feedback:
            # The judge's general hint for F1 is the very formula that fails here.
            is_misleading = trial.note == F1_OF_ZERO and feedback.mistake is None
            advice = "" if is_misleading else f" {feedback.message}".removesuffix(trial.note)
            return wrong(feedback.mistake, f"{given}, the result is wrong.{advice}{trial.note}")
    return Feedback(True, None, f"Your function was right in all {len(trials)} cases.")


def _trials(reference: Function) -> Iterator[Trial]:
    if reference in METRICS:
        for tp, fn, fp, tn in COUNT_CASES:
            outcomes = Outcomes(tp=tp, fn=fn, fp=fp, tn=tn)
            yield Trial(asdict(outcomes), (outcomes,), _note_on(reference, outcomes))
    elif reference in OF_PROBABILITIES:
        for classes, y_prob in PROBABILITY_CASES:
            y_true = [letter == "p" for letter in classes]
            yield Trial({"y_true": y_true, "y_prob": y_prob}, (y_true, y_prob))
    else:
        for classes, scores in SCORE_CASES:
            y_true, y_score = [letter == "p" for letter in classes], [*map(float, scores)]
            curve = roc_curve(y_true, y_score)
            if reference is cutoff_for_max_lift and reference(curve) == math.inf:
                continue  # no cutoff beats chance, so there is nothing to find
            note = " Some of these scores are tied." if len(set(scores)) < len(scores) else ""
            yield Trial({"y_true": y_true, "y_score": y_score}, (curve,), note)


def _note_on(metric: Function, outcomes: Outcomes) -> str:
    right = metric(outcomes)
    if metric is f1 and right == 0:
        return F1_OF_ZERO
    if math.isinf(right):
        return ' A rate above 0, divided by a rate of 0, is float("inf").'
    return f" {UNDEFINED}" if math.isnan(right) else ""


def _judge_points(answer: Any, curve: RocCurve) -> Feedback:
    """Judge (fpr, tpr). The points may run from either end, and may be repeated."""
    try:
        x, y = np.array(answer, dtype=float)
        points = list(dict.fromkeys(zip(x.tolist(), y.tolist(), strict=True)))
    except (TypeError, ValueError):
        return wrong(None, "Return two lists of numbers, of the same length: fpr, tpr.")

    def fits(rates: Any) -> bool:
        expected = np.column_stack(rates)
        return near(points, expected) or near(points[::-1], expected)

    fpr, tpr = curve.fpr, curve.tpr
    if fits((fpr, tpr)):
        return Feedback(True, None, "Every point is right.")
    slips = [
        Slip("percent", (100 * fpr, 100 * tpr)),
        Slip("count", (curve.fp, curve.tp)),
        Slip("rounding", (fpr.round(2), tpr.round(2))),
        Slip("transposed", (tpr, fpr), "The two lists are swapped. Return fpr, and then tpr."),
        Slip("other_class", (1 - tpr, 1 - fpr)),
        Slip("complement", (1 - fpr, tpr), "The first list is the specificity, not the FP rate."),
        Slip("complement", (1 - fpr, 1 - tpr), "Did you call scores below the cutoff positive?"),
        Slip("strict_cutoff", (fpr[:-1], tpr[:-1]), f"The point (1, 1) is missing. {STRICT}"),
        Slip(None, (fpr[1:], tpr[1:]), "Start at (0, 0), where nobody is called positive."),
    ]
    hint = "Give (0, 0), and then one point for each distinct score, from the highest down."
    return next((slip.reply for slip in slips if fits(slip.value)), wrong(None, hint))
