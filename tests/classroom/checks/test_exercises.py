"""A check after a cell that failed, and a check of a dictionary."""

import sys

import IPython
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import classroom as cr
from classroom.checks import exercises
from classroom.checks.exercises import CELL_FAILED, CHECK_CELL

CALL = "import classroom as cr\nreply = cr.check_function(lambda: total, 3)\n"
CHECK = f"{CHECK_CELL}\n{CALL}"


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Run cells in a new IPython shell, and give the last reply of a check."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    config = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell(config=config, ipython_dir=str(tmp_path))
    monkeypatch.setattr(IPython, "get_ipython", lambda: shell)
    monkeypatch.setattr(exercises, "_checks_after_an_error", {})

    def run(*cells):
        for cell in cells:
            shell.run_cell(cell, store_history=True)
        return shell.user_ns.pop("reply")

    return run


@pytest.mark.parametrize("before", ["", "total = ...", "total = 2", "total = 3"])
@pytest.mark.parametrize("failing", ["total = missing", "total = (", "total = 3\n1 / 0"])
def test_a_check_reports_a_failed_cell_until_the_code_runs(run, before, failing):
    assert run(before, failing, CHECK) == CELL_FAILED
    assert run(CHECK) == run(CHECK) == CELL_FAILED
    assert run("total = 3", CHECK) and run(CHECK)


@pytest.mark.parametrize("before", ["", "def mine(**counts): return 0"])
def test_a_function_whose_cell_failed_is_not_judged(run, before):
    check = CHECK.replace("lambda: total, 3", "globals().get('mine'), cr.ppv")
    assert run(before, "def mine(:", check) == CELL_FAILED


def test_an_error_is_not_blamed_on_the_next_check(run):
    assert run("total = 3", "1 / 0", CHECK, CHECK + "# another exercise")
    assert run(CHECK) == CELL_FAILED


def test_a_cell_that_holds_both_the_code_and_its_check_is_judged(run):
    assert run(f"total = missing\n{CALL}", f"total = 3\n{CALL}")


def test_a_check_may_be_the_first_cell(run):
    reply = run(CHECK)
    assert reply.mistake == "unanswered" and "Run your exercise's cell" in reply.message


def test_a_check_that_builds_on_a_skipped_exercise_says_so():
    scores = ...
    reply = cr.check_function(lambda: 0.5, lambda: max(scores), cases=[()])
    assert "exercises above" in reply.message


def test_a_check_needs_no_ipython(monkeypatch):
    monkeypatch.delitem(sys.modules, "IPython")
    assert cr.check_function(lambda: 3, 3)


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (
            {"ppv": 0.25, "npv": 1 / 3},
            "{'ppv': 0.25, 'npv': 0.3333}. The value is wrong for 'npv'.",
        ),
        ({"ppv": 0, "npv": 0}, "values are wrong for 'ppv', 'npv'."),
        ({"ppv": 0.25}, "with the keys 'ppv', 'npv'."),
        (0.25, "with the keys 'ppv', 'npv'."),
    ],
)
def test_a_dictionary_is_told_its_wrong_keys(result, words):
    feedback = cr.check_function(lambda: result, {"ppv": 0.25, "npv": 0.75})
    assert not feedback and words in feedback.message and "0.75" not in feedback.message
