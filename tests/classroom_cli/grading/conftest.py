import os
import shutil
import subprocess

import pytest

from classroom_cli.grading.run import launch

from .students import quiz_master


@pytest.fixture
def master(tmp_path):
    return quiz_master(tmp_path)


@pytest.fixture
def sandbox():
    """Skips the test where bubblewrap does not run, except in CI."""
    probe = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "true"]
    if not shutil.which("bwrap") or subprocess.run(probe, check=False).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("bubblewrap does not run here.")


@pytest.fixture
def no_sandbox(monkeypatch):
    which = shutil.which
    monkeypatch.setattr(
        shutil, "which", lambda name, **k: None if name == "bwrap" else which(name, **k)
    )


@pytest.fixture
def no_fork(monkeypatch):
    """As on Windows and macOS."""
    monkeypatch.setattr(launch, "CAN_FORK", False)
