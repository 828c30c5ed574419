"""Find the most protection under which a master passes its own tests."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from classroom_cli.grading.intake.submissions import Cell, find_id
from classroom_cli.grading.master.master_notebook import Master
from classroom_cli.grading.records import GRADED

from . import launch
from .limits import NotGraded
from .process import Process, Site
from .sandbox import Sandbox
from .scoring import Scorer


@dataclass(frozen=True)
class Protection:
    sandbox: bool
    apart: bool  # whether the tests run in a process of their own
    no_sandbox_here: bool
    losses: list[str]  # what this master does without, and why

    def __str__(self) -> str:
        sandbox = "each submission runs in a sandbox"
        if not self.sandbox:
            cause = " (it needs Linux and a working bubblewrap)" if self.no_sandbox_here else ""
            sandbox = (
                f"NO SANDBOX{cause}, so students' code can read and change your files, the "
                "master and the marks among them, and use your network"
            )
        tests = "The hidden tests run in a separate process."
        if not self.apart:
            tests = "The hidden tests are NOT SEPARATE, so students' code can see and change them."
        return "\n".join([f"Protection: {sandbox}. {tests}", *self.losses])


@contextmanager
def protected_scorer(master: Master, private: list[Path]) -> Iterator[tuple[Scorer, Protection]]:
    """Leaving the block ends whatever is still running."""
    with tempfile.TemporaryDirectory(prefix="classroom-", ignore_cleanup_errors=True) as scratch:
        site = Site(Path(scratch), master.files, launch.CAN_FORK)
        try:
            yield _choose(master, site, _with_sandbox(site, private))
        finally:
            site.stopping.set()


def _with_sandbox(site: Site, private: list[Path]) -> Site | None:
    """Tried by running it, since a system may have bubblewrap and forbid it."""
    if not (program := shutil.which("bwrap")):
        return None
    sandbox = Sandbox(program, tuple(private))
    for forks in dict.fromkeys([site.forks, False]):
        sandboxed = replace(site, sandbox=sandbox, forks=forks)
        try:
            Process(sandboxed, "", False, []).close()
        except NotGraded:
            continue
        return sandboxed
    return None


def _choose(master: Master, site: Site, sandboxed: Site | None) -> tuple[Scorer, Protection]:
    """Unchecked, a broken test or a missing data file would cost everyone their points."""
    cells = [Cell(cell.cell_type, cell.source) for cell in master.cells]
    failures: dict[tuple[bool, bool], str] = {}
    for where in [sandboxed, site] if sandboxed else [site]:
        for apart in True, False:
            scorer, boxed = Scorer(master, where, apart), where is sandboxed
            scored = scorer.score(cells, find_id(cells) or "example")
            if scored.status != GRADED:  # perhaps stopped from outside: no reason to protect less
                raise ValueError(f"The master does not run: {scored.status}.")
            if scored.failures:
                test, cause = next(iter(scored.failures.items()))
                failures[boxed, apart] = f"its own test {test} ({cause.rstrip('.')})"
                continue
            losses = []
            if sandboxed and not boxed:
                losses.append(f"In the sandbox, the master fails {failures[True, apart]}.")
            if not apart:
                losses.append(f"With the tests apart, the master fails {failures[boxed, True]}.")
            return scorer, Protection(boxed, apart, not sandboxed, losses)
    raise ValueError(f"The master fails {failures[False, False]}.")
