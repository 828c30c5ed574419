"""Start a process: by forking on Linux, and as a new Python elsewhere."""

import os
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import psutil

from .limits import DEAD, NotGraded
from .sandbox import Sandbox

CAN_FORK = sys.platform == "linux"  # macOS has fork, but its own libraries crash after one


@dataclass(frozen=True)
class Launched:
    requests: IO[bytes]
    replies: IO[bytes]
    roots: list[psutil.Process]  # the process itself first


def environment(**more: str) -> dict[str, str]:
    """None of the instructor's variables, bar those that Python and its libraries need to load."""
    needed = "PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "CONDA_PREFIX"
    return {
        **{name: os.environ[name] for name in needed if name in os.environ},
        **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path),
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "PIP_NO_INDEX": "1",  # a leftover `%pip install` must not change this Python
        **more,
    }


class ForkServer:
    """The grader's end of fork_server.py. That program ends when the grader does."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        """Returns at once. Also starts it again, if it was killed."""
        with self.lock:
            if self.process and self.process.poll() is None:
                return
            self.socket, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
            # With these, matplotlib finds its list of fonts, which takes seconds to make.
            fonts = "HOME", "XDG_CACHE_HOME", "MPLCONFIGDIR"
            with theirs:
                self.process = subprocess.Popen(
                    [sys.executable, "-m", f"{__package__}.fork_server"],
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    cwd="/",
                    env=environment(**{k: os.environ[k] for k in fonts if k in os.environ}),
                    start_new_session=True,
                )

    def fork(self, sandbox_id: int, pipes: list[int]) -> None:
        self.start()
        with self.lock:
            socket.send_fds(self.socket, [str(sandbox_id).encode()], pipes)


FORK_SERVER = ForkServer()


def warm_up() -> None:
    """nbgrader takes seconds to import, and the fork server can do its own imports meanwhile."""
    if CAN_FORK:
        FORK_SERVER.start()


def fork(sandbox: Sandbox | None, files: dict[str, Path], ending: ExitStack) -> Launched:
    sandbox_id = 0
    if sandbox:
        holder, sandbox_id = sandbox.hold(files)
        ending.enter_context(holder)
        ending.callback(holder.kill)
    lifeline, their_lifeline = socket.socketpair()
    ending.enter_context(lifeline)
    (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
    pipes = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
    theirs = [their_requests, their_replies, their_lifeline.detach()]
    try:
        try:
            FORK_SERVER.fork(sandbox_id, theirs)
        finally:
            for pipe in theirs:
                os.close(pipe)
        worker, supervisor = map(int, lifeline.recv(32).split())
        if not sandbox:
            ending.callback(_wait_for_supervisor, lifeline)
        # An orphan goes to the sandbox's first process, or else to the supervisor.
        return Launched(*pipes, [psutil.Process(worker), psutil.Process(sandbox_id or supervisor)])
    except (ValueError, ConnectionError, psutil.Error):
        raise NotGraded(DEAD) from None


def _wait_for_supervisor(lifeline: socket.socket) -> None:
    """It ends once it has ended the process and all that the process started."""
    with suppress(OSError):
        lifeline.shutdown(socket.SHUT_WR)
        lifeline.settimeout(60)
        lifeline.recv(1)


def spawn(
    sandbox: Sandbox | None, files: dict[str, Path], home: str, ending: ExitStack
) -> Launched:
    command = [sys.executable, "-m", f"{__package__}.worker"]
    settings = dict.fromkeys(["HOME", "USERPROFILE"], home)
    if not sandbox:  # shared, so that matplotlib lists the fonts only once in a run
        settings["MPLCONFIGDIR"] = str(Path(home).with_name("matplotlib"))
    process = subprocess.Popen(
        sandbox.around(command, files) if sandbox else command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=None if sandbox else home,
        env=environment(**settings),
        start_new_session=True,
    )
    ending.callback(process.wait)
    ending.callback(_kill_group, process)
    assert process.stdin and process.stdout
    return Launched(process.stdin, process.stdout, [psutil.Process(process.pid)])


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, 9)
    process.kill()
