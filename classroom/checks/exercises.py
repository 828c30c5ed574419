"""Check a code exercise against its author's own cases and mistakes."""

import copy
import dis
import inspect
import math
import sys
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from .advice import ADVICE
from .feedback import Feedback, wrong
from .judge import THREE_DECIMALS
from .mistakes import Function

Case = tuple[Any, ...]
UNANSWERED = wrong(
    "unanswered", "Write your code in place of each ... above. Run that cell, and then this one."
)
USE_THE_HINT = "Print each step of your code, to see where it goes wrong. The hint may help too."
CHECK_CELL = "# Run this cell to check your code."
CELL_FAILED = wrong(
    "raised",
    "The cell that you ran before this check stopped with an error. The last line of the error "
    "says why. Fix your code and run its cell again. Then run this check.",
)
_checks_after_an_error: dict[str, bool] = {}  # by the check's code


def follows_an_error() -> bool:
    """Whether a lesson's check cell is running, and the student's last cell failed.

    Only a cell that starts with CHECK_CELL counts. Any other may hold the corrected code itself,
    or be grading it, and then an earlier error does not matter.
    """
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    if not shell or not shell.last_execution_result:
        return False
    running, last = shell.history_manager.input_hist_raw[-1], shell.last_execution_result
    if not running.startswith(CHECK_CELL):
        return False
    if not last.info.raw_cell.startswith(CHECK_CELL):  # running a check again fixes nothing
        _checks_after_an_error[running] = not last.success
    return _checks_after_an_error.get(running, False)


def check_cases(
    function: Any, reference: Any, cases: Sequence[Case], mistakes: Mapping[Any, str]
) -> Feedback:
    """The reference and each mistake is a function of a case, or else the result itself."""
    if not cases or not all(isinstance(case, tuple) for case in cases):
        raise ValueError("cases= is a list with a tuple of arguments for each call: [(1,), (2,)].")
    if not isinstance(mistakes, Mapping) or not all(isinstance(a, str) for a in mistakes.values()):
        raise ValueError('mistakes= pairs each mistake with its advice: {min: "Take the largest."}')

    results = [_result(function, case) for case in cases]
    for case, result in zip(cases, results, strict=True):
        right = _result(reference, case)
        if _same(result, right):
            continue
        if _has_gap(function) or result is ... or isinstance(result, NotImplementedError):
            return UNANSWERED
        if isinstance(result, NameError) and not case:
            advice = "Run your exercise's cell, and any cell above it that you skipped."
            return wrong("unanswered", f"Python says that {result}. {advice}")
        if isinstance(right, Exception):
            # No traceback, since it would show the check's hidden code.
            advice = "This check needs the cells and exercises above. Finish those, and run them."
            return wrong("raised", f"{advice} It stopped with {describe(right)}.")
        subject = f"Given {_arguments(reference, case)}, your function" if case else "Your code"
        if isinstance(result, Exception):
            return wrong("raised", f"{subject} raised {describe(result)}.")
        if result is None:
            advice = "End it with return." if case else "Store the result, and do not print it."
            return wrong(None, f"{subject} gives nothing. {advice}")
        gives = f"{subject} gives {_short(result)}."
        for mistake, advice in mistakes.items():
            if _same(result, _result(mistake, case)) and _explains(mistake, cases, results):
                return wrong("anticipated", f"{gives} {advice}")
        name, advice = _usual_mistake(result, _plain(right))
        return wrong(name, f"{gives} {advice}")
    if len(cases) == 1:
        return Feedback(True, None, f"Your code gives {_short(results[0])}.")
    return Feedback(True, None, f"Your function was right in all {len(cases)} cases.")


def describe(error: Exception) -> str:
    return f"{type(error).__name__}: {str(error)[:200].rstrip('.')}"


def _result(function: Any, case: Case) -> Any:
    """What a call returns or raises. It gets its own copy of the case, with lists as arrays."""
    if not callable(function):
        return function
    arguments = [np.array(a) if isinstance(a, list) else copy.deepcopy(a) for a in case]
    try:
        return function(*arguments)
    except Exception as error:
        return error


def _has_gap(function: Any) -> bool:
    """Whether the function has ... in its code, or reads a variable that is still ... ."""
    if not inspect.isfunction(function):
        return False
    names = [step.argval for step in dis.get_instructions(function) if step.opname == "LOAD_GLOBAL"]
    variables = [function.__globals__.get(name) for name in names]
    return any(value is ... for value in [*function.__code__.co_consts, *variables])


def _explains(mistake: Any, cases: Sequence[Case], results: Sequence[Any]) -> bool:
    """One case could agree by luck, so a mistake must fit every case that ran."""
    pairs = zip(results, (_result(mistake, case) for case in cases), strict=True)
    return all(_same(*pair) for pair in pairs if not any(isinstance(x, Exception) for x in pair))


def _plain(value: Any) -> Any:
    """Arrays, columns and tuples as lists, and NumPy's numbers as Python's."""
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    if isinstance(value, Mapping):
        return {_plain(key): _plain(item) for key, item in value.items()}
    return [*map(_plain, value)] if isinstance(value, list | tuple) else value


def _same(first: Any, second: Any) -> bool:
    first, second = _plain(first), _plain(second)
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(_same, first, second))
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(_same(first[k], second[k]) for k in first)
    if isinstance(first, Real) and isinstance(second, Real):
        both_undefined = math.isnan(first) and math.isnan(second)
        return both_undefined or math.isclose(first, second, abs_tol=THREE_DECIMALS)
    return bool(first == second)


def _usual_mistake(result: Any, right: Any) -> tuple[str | None, str]:
    if inspect.ismethod(result) or inspect.isbuiltin(result):
        return None, "To call a function, put brackets after its name, as in .sum()."
    result = _plain(result)
    if isinstance(right, list) and not (isinstance(result, list) and len(result) == len(right)):
        return None, f"The result should have {len(right)} values."
    if isinstance(right, dict):
        if not (isinstance(result, dict) and result.keys() == right.keys()):
            return None, f"The result should be a dictionary with the keys {_names(right)}."
        keys = [key for key in right if not _same(result[key], right[key])]
        verb = "value is" if len(keys) == 1 else "values are"
        return None, f"The {verb} wrong for {_names(keys)}. The hint may help."
    if isinstance(right, Real) and not isinstance(result, Real):
        return None, "The result should be one number."
    if isinstance(right, float) and math.isnan(right):
        return None, 'Here the result is undefined, so return float("nan").'
    if isinstance(right, float) and 0 < right <= 1 and _same(result / 100, right):
        return "percent", ADVICE["percent"]
    return None, USE_THE_HINT


def _names(keys: Iterable[Any]) -> str:
    return ", ".join(map(repr, keys))


def _arguments(reference: Function, case: Case) -> str:
    named = inspect.signature(reference).bind(*case).arguments
    return ", ".join(f"{name}={_short(value, items=12)}" for name, value in named.items())


def _short(value: Any, items: int = 6) -> str:
    """A value as a student would write it, with only the start of a long list."""
    if callable(value):
        return f"the function {getattr(value, '__name__', '')}".strip()
    value = _plain(value)
    if isinstance(value, list):
        more = [f"and {len(value) - items} more"] if len(value) > items else []
        return f"[{', '.join([*(_short(item, items) for item in value[:items]), *more])}]"
    if isinstance(value, dict):
        pairs = [f"{key!r}: {_short(item, items)}" for key, item in value.items()]
        more = [f"and {len(pairs) - 12} more"] if len(pairs) > 12 else []
        return "{" + ", ".join([*pairs[:12], *more]) + "}"
    return f"{round(value, 4):.10g}" if isinstance(value, float) else repr(value)[:200]
