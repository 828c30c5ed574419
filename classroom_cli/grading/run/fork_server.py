"""A program that does the slow imports once, and then forks a process for each request.

It is never told what a process is for, so no fork inherits a test or another student's work.
"""

import gc
import os
import signal
import socket
import tempfile
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import psutil

from . import sandbox
from .kernel import the_shell
from .worker import serve

USUAL_IMPORTS = [
    "numpy.random", "numpy.ma", "pandas", "pandas.io.formats.string", "matplotlib.pyplot",
    "matplotlib.backends.backend_agg", "anywidget", "classroom.data", "classroom.homework",
]  # fmt: skip


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="classroom-") as settings:
        os.environ["IPYTHONDIR"] = settings
        the_shell().run_cell("pass")
    for name in USUAL_IMPORTS:
        import_module(name)
    gc.freeze()  # or each fork's collector would copy all this memory
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # or each ended supervisor would stay a zombie
    grader = socket.socket(fileno=os.dup(0))
    while True:
        message, pipes, _, _ = socket.recv_fds(grader, 32, 3)
        if not message:
            os._exit(0)
        if os.fork() == 0:
            grader.close()
            _supervise(int(message), *pipes)
        for pipe in pipes:
            os.close(pipe)


def _supervise(sandbox_id: int, requests: int, replies: int, lifeline: int) -> NoReturn:
    """Start one process, and end it when the grader closes the lifeline or dies."""
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        if sandbox_id:
            sandbox.enter(sandbox_id)
        else:
            with suppress(OSError):  # where this fails, so does the trial of the second user
                sandbox.prctl(sandbox.PR_SET_CHILD_SUBREAPER, 1)
        if (worker := os.fork()) == 0:
            os.setsid()
            os.close(lifeline)
            serve(requests, replies)
        for pipe in 0, requests, replies:
            os.close(pipe)
        with suppress(OSError):
            os.write(lifeline, f"{worker} {os.getpid()}".encode())
            os.read(lifeline, 1)
        for kill in os.killpg, os.kill:
            with suppress(ProcessLookupError):
                kill(worker, signal.SIGKILL)
        os.waitpid(worker, 0)
        _end_orphans()
    finally:
        os._exit(0)


def _end_orphans() -> None:
    """As a subreaper, this process inherits all that the worker left, even in a new session."""
    with suppress(ChildProcessError):  # none is left
        while True:
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
            # Until they are waited for, the dead count towards the user's limit on processes. So
            # code that keeps forking to escape soon runs out.
            killed: set[psutil.Process] = set()
            while found := set(psutil.Process().children(recursive=True)) - killed:
                for process in found:
                    with suppress(psutil.Error):
                        process.kill()
                killed |= found


if __name__ == "__main__":
    main()
