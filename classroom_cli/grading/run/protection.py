"""Choose how students' code is kept from the instructor's files, or stop if it cannot be."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import nbformat

from classroom_cli.grading.master.master_notebook import Master
from classroom_cli.grading.master.variables import check_names
from classroom_cli.grading.records import GRADED

from . import launch
from .limits import USUAL_LIMITS, Limits, NotGraded
from .process import Process, ProcessSettings
from .sandbox import Sandbox
from .scoring import score_notebook

NO_SANDBOX_HERE = (
    "This computer has no sandbox, so students' code could read and change your files. Grade on "
    "Linux, or in WSL on Windows, with a working bubblewrap (`apt install bubblewrap`)."
)


@dataclass(frozen=True)
class Protection:
    settings: ProcessSettings  # what score_notebook takes
    losses: list[str]  # each protection that this master cannot have, why, and the remedy

    def __str__(self) -> str:
        sandbox = "each submission runs in a sandbox"
        if not self.settings.sandbox:
            sandbox = (
                "NO SANDBOX, so students' code can read and change your files, the master and the "
                "marks among them, and use your network"
            )
        tests = "The hidden tests run in a separate process."
        if not self.settings.tests_apart:
            tests = "The hidden tests are NOT SEPARATE, so students' code can see and change them."
        return "\n".join([f"Protection: {sandbox}. {tests}", *self.losses])


@contextmanager
def protected(
    master: Master, private: list[Path], trust_students: bool = False, limits: Limits = USUAL_LIMITS
) -> Iterator[Protection]:
    """Full protection, or a ValueError. With `trust_students`, as much as the master allows.

    Only the master has run when this returns. Leaving the block ends whatever is still running.
    """
    check_names(master)
    with tempfile.TemporaryDirectory(prefix="classroom-", ignore_cleanup_errors=True) as scratch:
        bare = ProcessSettings(Path(scratch), master.files, launch.CAN_FORK, limits)
        try:
            sandboxed = _with_sandbox(bare, private)
            if not (sandboxed or trust_students):
                raise _refusal([NO_SANDBOX_HERE])
            protection = _most_that_the_master_allows(master, bare, sandboxed)
            if protection.losses and not trust_students:
                raise _refusal(protection.losses)
            yield protection
        finally:
            bare.stopping.set()


def _refusal(causes: list[str]) -> ValueError:
    last_way = "Or, if you trust every student's code, add --trust-students."
    return ValueError("\n".join(["No submission was run.", *causes, last_way]))


def _with_sandbox(bare: ProcessSettings, private: list[Path]) -> ProcessSettings | None:
    """Tried by running it, since a system may have bubblewrap and forbid it."""
    if not (program := shutil.which("bwrap")):
        return None
    sandbox = Sandbox(program, tuple(private))
    for forks in dict.fromkeys([bare.forks, False]):
        sandboxed = replace(bare, sandbox=sandbox, forks=forks)
        try:
            Process(sandboxed, "", False, []).close()
        except NotGraded:
            continue
        return sandboxed
    return None


def _most_that_the_master_allows(
    master: Master, bare: ProcessSettings, sandboxed: ProcessSettings | None
) -> Protection:
    """Grades the master itself. Otherwise a broken test would cost everyone their points."""
    content = nbformat.v4.writes(master.notebook).encode()
    failures: dict[tuple[bool, bool], str] = {}
    for where in [sandboxed, bare] if sandboxed else [bare]:
        for apart in True, False:
            settings, boxed = replace(where, tests_apart=apart), where is sandboxed
            scored = score_notebook(master, content, settings, fallback_id="example")
            if scored.status != GRADED:  # perhaps stopped from outside: no reason to protect less
                raise ValueError(f"The master does not run: {scored.status}.")
            if scored.failures:
                test, cause = next(iter(scored.failures.items()))
                failures[boxed, apart] = f"its own test {test} ({cause.rstrip('.')})"
                continue
            losses = []
            if sandboxed and not boxed:
                losses.append(
                    f"In the sandbox, the master fails {failures[True, apart]}. Put each file "
                    "that it reads beside it, or in a folder beside it."
                )
            if not apart:
                losses.append(
                    f"With the tests in a separate process, the master fails "
                    f"{failures[boxed, True]}. Test only plain data and functions."
                )
            return Protection(settings, losses)
    raise ValueError(f"The master fails {failures[False, False]}.")
