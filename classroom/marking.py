"""Hidden tests for a master. Each raises a Mistake, whose advice the student's feedback shows."""

import sys
from collections.abc import Callable, Iterable, Sequence
from types import FrameType
from typing import Any

import numpy as np

from classroom.checks.advice import ADVICE as _PRACTICE_ADVICE
from classroom.checks.advice import UNDEFINED
from classroom.checks.feedback import Feedback

from .checks import judge
from .checks.functions import check_function

__all__ = ["Mistake", "comes_from", "near", "require", "require_function", "require_value"]

# What a student is told when the whole story would give a hidden case away.
ADVICE = _PRACTICE_ADVICE | {
    "used_kit": "The function calls classroom or scikit-learn. The question asks for your own.",
    "too_slow": "The code ran for too long and was stopped. Is there an endless loop?",
    "too_much_output": "The code printed too much and was stopped.",
}
_LIBRARIES = ("classroom", "sklearn")


def _in_words(name: str) -> str:
    """The advice for one of the kit's mistakes. An instructor's own name becomes a sentence."""
    return ADVICE.get(name) or (name and f"{name.replace('_', ' ').capitalize()}.")


class Mistake(AssertionError):
    """The student sees the advice, but never the detail, which may show a hidden case."""

    def __init__(self, name: str | None, advice: str = "", detail: str = "") -> None:
        self.name, self.advice = name or "", advice or _in_words(name or "")
        super().__init__(detail or self.advice or self.name or "The answer is wrong.")


def require(feedback: Feedback, /, **made: bool | str) -> None:
    """Pass if check_answer found the answer right.

    Each keyword names a further mistake, and says whether the student made it. Its advice may
    stand in place of True. If several mistakes fit the answer, the student is told of them all.
    """
    if feedback.correct:
        return
    if feedback.mistake == "unanswered":
        raise Mistake("unanswered")
    slips = [
        judge.Slip(name, None, advice if isinstance(advice, str) else _in_words(name))
        for name, advice in made.items()
        if advice
    ]
    if slips:
        if feedback.mistake and not made.get(feedback.mistake):
            slips.append(judge.Slip(feedback.mistake, None, feedback.message))
        feedback = judge.naming(slips)
    raise Mistake(feedback.mistake, feedback.message)


def require_value(answer: Any, right: Any, /, **wrong: Any) -> None:
    """Pass if a number, or a list of numbers, is right to three decimals.

    Each keyword names a mistake and gives the answer that it leads to.

    >>> require_value(30, 0, transposed=30)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    classroom.marking.Mistake: Two things have changed places, ...
    """
    require(judge.judge_value(answer, right, wrong))


def require_function(
    function: Any,
    reference: Callable[..., Any],
    /,
    cases: Iterable[Sequence[Any]] | None = None,
    **wrong: Callable[..., Any],
) -> None:
    """Pass if a student's function agrees with the reference, and does its own work.

    With no cases, this is check_function. A case is a tuple of arguments, whose lists are passed
    as NumPy arrays. Each keyword names a mistake and gives a function that makes it.
    """
    if not callable(function):
        raise Mistake("unanswered")
    watched = function.afresh() if isinstance(function, _Watched) else _Watched(function)
    errors: list[Exception] = []  # kept here, since check_function turns errors into feedback

    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return watched(*args, **kwargs)
        except Exception as error:
            errors.append(error)
            raise

    if cases is None:
        feedback = check_function(call, reference)
    else:
        feedback = _try_cases(call, reference, cases, wrong)
    if errors and isinstance(errors[-1], MemoryError):
        raise errors[-1]
    if watched.used_kit:
        raise Mistake("used_kit")
    if feedback.mistake == "raised" and errors:
        # Only the error's type, since its message might quote the hidden case.
        advice = f"The function stopped with {type(errors[-1]).__name__}."
        raise Mistake("raised", advice, feedback.message)
    if not feedback.correct:
        advice = "" if feedback.mistake else _advice(feedback.message)
        raise Mistake(feedback.mistake, advice, feedback.message)


def _advice(detail: str) -> str:
    """What can be said of a wrong function without showing the case. `detail` shows it."""
    clues = {
        "returned nothing": "In a hidden case, the function returns nothing.",
        "another shape": "The function does not return as many numbers as the question asks for.",
        UNDEFINED: f"The function is wrong in a hidden case. {UNDEFINED}",
        "scores are tied": "The function is wrong in a hidden case where scores are tied.",
    }
    general = "The function is wrong in a hidden case. Try it on cases that you work out by hand."
    return next((advice for clue, advice in clues.items() if clue in detail), general)


class _Watched:
    """A function that notes whether its calls reach the kit or scikit-learn."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self.used_kit = function, False

    def afresh(self) -> "_Watched":
        return _Watched(self.function)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        earlier = sys.getprofile()
        sys.setprofile(self._notice)
        try:
            return self.function(*args, **kwargs)
        finally:
            sys.setprofile(earlier)

    def _notice(self, frame: FrameType, event: str, _: object) -> None:
        module = str(frame.f_globals.get("__name__"))
        if event == "call" and module.partition(".")[0] in _LIBRARIES:
            self.used_kit = True


def _try_cases(
    function: Callable[..., Any],
    reference: Callable[..., Any],
    cases: Iterable[Sequence[Any]],
    wrong: dict[str, Callable[..., Any]],
) -> Feedback:
    def call(called: Callable[..., Any], case: Sequence[Any]) -> Any:
        return called(*(np.array(given) if isinstance(given, list) else given for given in case))

    for tried, case in enumerate(cases):
        try:
            result = call(function, case)
        except NotImplementedError:
            return Feedback(False, "unanswered", "")
        except Exception as error:
            return Feedback(False, "raised", f"Given {case}, it raised {error!r}.")
        if tried and judge.is_blank(result):
            return Feedback(False, None, f"Given {case}, it returned nothing.")
        right, slips = call(reference, case), {name: call(f, case) for name, f in wrong.items()}
        if not (feedback := judge.judge_value(result, right, slips)):
            detail = f"Given {case}, it returned {result!r}, not {right!r}. {_clue(result, right)}"
            return Feedback(False, feedback.mistake, detail.strip())
    return Feedback(True, None, "")


def _clue(result: Any, right: Any) -> str:
    if _count(result) != _count(right):
        return "That has another shape."
    return UNDEFINED if np.isnan(np.array(right, dtype=float)).any() else ""


def _count(value: Any) -> int:
    is_list = isinstance(value, list | tuple) or np.ndim(value) > 0
    return len(value) if is_list else 1


def near(answer: Any, *values: Any) -> bool:
    """Whether an answer is any of these values, to three decimals."""
    return any(judge.near(answer, value) for value in values)


def comes_from(answer: Any, *values: float, advice: str = "") -> bool | str:
    """For a keyword of require: whether a mistake that leads to these values explains the answer.

    >>> comes_from(0.67, 2 / 3, advice="That is the PPV."), comes_from(0.671, 2 / 3)
    ('That is the PPV.', False)
    """
    # Too many ways lead to -1, 0 and 1.
    to_two_decimals = {n for value in values for n in judge.roundings(value, [2])} - {-1, 0, 1}
    fits = near(answer, *values) or judge.as_number(answer) in to_two_decimals
    return fits and (advice or True)
