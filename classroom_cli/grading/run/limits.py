"""What a submission may use, and a clock that the machine's load does not move."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

MAX_SLOW_CELLS = 10
MAX_CALLS = 50_000  # that one test makes to a student's functions
PAUSED_SECONDS = 120.0
ORPHAN_SECONDS = 1800
MAX_PROCESSES = 64
MAX_THREADS = 2048
SCRATCH_BYTES = 256 * 1024**2
MAX_WORKERS = 8
TICK = 0.2  # seconds between looks at a process that has not replied

DEAD = "dead kernel"  # this may have come from outside, so every run tries again


@dataclass(frozen=True)
class Limits:
    cell_seconds: float = 30.0
    total_seconds: float = 900.0
    memory_bytes: int = 2 * 1024**3

    @property
    def memory_status(self) -> str:
        return f"more than {self.memory_bytes / 1024**3:.2g} GB of memory"


USUAL_LIMITS = Limits()


class NotGraded(Exception):
    """The message is the submission's status."""


class Clock:
    """Counts the time that a process computes or sleeps, but not its wait for a processor.

    Each look counts as one tick at most, so a pause of the whole run counts for nothing.
    """

    def __init__(self, roots: list[psutil.Process], limits: Limits = USUAL_LIMITS) -> None:
        self.roots, self.limits = roots, limits
        self.seconds = self.paused = 0.0
        self.computed: float | None = None

    def tick(self) -> None:
        family = self.family()
        if len(family) > MAX_PROCESSES:
            raise NotGraded(f"more than {MAX_PROCESSES} processes")
        computed, memory, states = 0.0, 0, set()
        for process in family:
            with suppress(psutil.Error), process.oneshot():
                computed += sum(process.cpu_times()[:4])
                memory += process.memory_info().rss
                states.add(process.status())
        if memory > self.limits.memory_bytes and _own_memory(family) > self.limits.memory_bytes:
            raise NotGraded(self.limits.memory_status)
        progress = 0.0 if self.computed is None else max(0.0, computed - self.computed)
        self.computed = computed
        if psutil.STATUS_STOPPED in states and not progress:
            self.paused += TICK
            if self.paused > PAUSED_SECONDS:
                raise NotGraded(DEAD)
            return
        if sys.platform == "linux":
            asleep = states.isdisjoint({psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP})
        else:  # other systems call a sleeping process "running"
            asleep = progress < TICK / 100
        self.seconds += max(progress, TICK) if asleep else progress

    def family(self) -> list[psutil.Process]:
        found = []
        for root in self.roots:
            with suppress(psutil.Error):
                found += [root, *root.children(recursive=True)]
        return list(dict.fromkeys(found))


def _own_memory(family: list[psutil.Process]) -> int:
    """Without counting twice what forks share. This is slower to measure."""
    total = 0
    for process in family:
        with suppress(psutil.Error):
            try:
                total += process.memory_full_info().uss
            except psutil.AccessDenied:  # macOS tells only root
                total += process.memory_info().rss
    return total


def workers() -> int:
    """How many submissions to run at once. On a hub, most of the host's cores are not ours."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, _container_cores(Path("/sys/fs/cgroup")), MAX_WORKERS))


def _container_cores(cgroup: Path) -> int:
    for names in ["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]:
        with suppress(OSError, ValueError):  # with no limit, the quota is "max" or -1
            quota, period = map(int, " ".join((cgroup / n).read_text() for n in names).split())
            if quota > 0:
                return round(quota / period)
    return MAX_WORKERS
