"""The clock, on processes that only report what the test says, so that no test waits on speed."""

from contextlib import nullcontext
from types import SimpleNamespace

import psutil
import pytest

from classroom_cli.grading.run import limits
from classroom_cli.grading.run.launch import environment
from classroom_cli.grading.run.limits import TICK, Clock, NotGraded


class Pretend:
    def __init__(self, state, memory=0):
        self.state, self.computed, self.memory = state, 0.0, memory

    def children(self, recursive):
        return []

    def oneshot(self):
        return nullcontext()

    def cpu_times(self):
        return self.computed, 0, 0, 0

    def status(self):
        return self.state

    def memory_info(self):
        return SimpleNamespace(rss=self.memory, uss=self.memory)

    memory_full_info = memory_info


def seconds_after_100_ticks(state, computed_in_a_tick):
    clock = Clock([process := Pretend(state)])
    for _ in range(101):
        clock.tick()
        process.computed += computed_in_a_tick
    return clock.seconds


@pytest.mark.parametrize(
    ("platform", "state", "computed", "seconds"),
    [
        ("linux", psutil.STATUS_RUNNING, TICK, 100 * TICK),
        ("linux", psutil.STATUS_RUNNING, TICK / 50, 2 * TICK),  # a busy machine
        ("linux", psutil.STATUS_RUNNING, 0, 0),
        ("linux", psutil.STATUS_DISK_SLEEP, 0, 0),
        ("linux", psutil.STATUS_STOPPED, 0, 0),
        ("linux", psutil.STATUS_SLEEPING, 0, 101 * TICK),
        ("linux", psutil.STATUS_SLEEPING, TICK / 1000, 101 * TICK),  # a loop of short sleeps
        ("win32", psutil.STATUS_RUNNING, TICK / 50, 3 * TICK),
        ("win32", psutil.STATUS_RUNNING, 0, 101 * TICK),
    ],
)
def test_only_computing_and_sleeping_count(monkeypatch, platform, state, computed, seconds):
    monkeypatch.setattr(limits, "sys", SimpleNamespace(platform=platform))
    assert seconds_after_100_ticks(state, computed) == pytest.approx(seconds)


def test_a_process_that_stays_stopped_is_given_up_until_the_next_run(monkeypatch):
    monkeypatch.setattr(limits, "PAUSED_SECONDS", 50 * TICK)
    with pytest.raises(NotGraded, match=limits.DEAD):
        seconds_after_100_ticks(psutil.STATUS_STOPPED, 0)


def test_the_memory_of_all_its_processes_is_added_up():
    one = Pretend(psutil.STATUS_RUNNING, memory=0.6 * limits.USUAL_LIMITS.memory_bytes)
    Clock([one]).tick()
    with pytest.raises(NotGraded, match="2 GB"):
        Clock([one, Pretend(one.state, one.memory)]).tick()


def test_the_memory_limit_holds_where_the_exact_figure_is_denied_as_on_macos():
    def denied():
        raise psutil.AccessDenied

    one = Pretend(psutil.STATUS_RUNNING, memory=0.6 * 1024**3)
    one.memory_full_info = denied
    with pytest.raises(NotGraded, match="0.5 GB"):
        Clock([one], limits.Limits(memory_bytes=1024**3 // 2)).tick()


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({"cpu.max": "200000 100000"}, 2),
        ({"cpu.max": "max 100000"}, limits.MAX_WORKERS),
        ({"cpu/cpu.cfs_quota_us": "300000", "cpu/cpu.cfs_period_us": "100000"}, 3),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, limits.MAX_WORKERS),
    ],
)
def test_a_containers_share_of_the_cores(tmp_path, files, cores):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(f"{text}\n")
    assert limits._container_cores(tmp_path) == cores


def test_a_process_gets_the_path_but_no_other_variable(monkeypatch):
    monkeypatch.setenv("PATH", "conda/Library/bin")  # where NumPy's DLLs are, on Windows
    monkeypatch.setenv("CANVAS_TOKEN", "1")
    assert environment()["PATH"] == "conda/Library/bin" and "CANVAS_TOKEN" not in environment()
