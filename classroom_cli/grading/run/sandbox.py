"""A bubblewrap sandbox: no network, no files but Python's, and no process left behind.

bubblewrap can only start a new program, and a new Python spends seconds on imports. So it starts
`cat` to hold an empty sandbox open, and a fork that has done the imports steps into that.
"""

import ctypes
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .limits import DEAD, SCRATCH_BYTES, NotGraded

HOME = "/scratch"
GIVEN = "/given"  # the master's data files, which are copied to HOME
KIT = Path(__file__).resolve().parents[3]  # holds both packages

# From Linux's nsfs.h, prctl.h and capability.h.
NS_GET_USERNS = 0xB701
PR_CAPBSET_DROP = 24
PR_SET_CHILD_SUBREAPER = 36
PR_SET_NO_NEW_PRIVS = 38
CAPABILITY_VERSION_3 = 0x20080522


@dataclass(frozen=True)
class Sandbox:
    program: str
    private: tuple[Path, ...]  # hidden even if they lie among Python's files

    def command(self, files: dict[str, Path]) -> list[str]:
        words = [self.program, "--unshare-all", "--die-with-parent", "--new-session"]
        words += ["--cap-drop", "ALL", "--dev", "/dev", *self._mounts]
        for name, file in files.items():
            words += ["--ro-bind", str(file), f"{GIVEN}/{name}"]
        return words

    def around(self, program: list[str], files: dict[str, Path]) -> list[str]:
        """The command that starts a new program inside."""
        return [*self.command(files), "--proc", "/proc", *READ_ONLY, "--chdir", HOME, *program]

    def hold(self, files: dict[str, Path]) -> tuple[subprocess.Popen[bytes], int]:
        """An empty sandbox, and the id of its first process. It ends when its input is closed.

        It has no /proc, through which a fork could reach the Python that it came from.
        """
        reading, writing = os.pipe()
        options = [*READ_ONLY, "--info-fd", str(writing), "--as-pid-1", "cat"]
        with os.fdopen(reading, "rb") as about:
            with os.fdopen(writing, "wb"):
                holder = subprocess.Popen(
                    [*self.command(files), *options],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    bufsize=0,
                    pass_fds=[writing],
                    env={"PATH": os.defpath},
                    start_new_session=True,
                )
            assert holder.stdin and holder.stdout
            try:
                holder.stdin.write(b".")
                if holder.stdout.read(1):  # once cat echoes, the sandbox is complete
                    return holder, json.load(about)["child-pid"]
            except BrokenPipeError:
                pass
        holder.communicate()
        raise NotGraded(DEAD)

    @cached_property
    def _mounts(self) -> list[str]:
        usage = subprocess.run([self.program, "--help"], capture_output=True, check=False).stdout
        size = ["--size", str(SCRATCH_BYTES)] if b"--size" in usage else []
        words = []
        for folder in "/tmp", "/dev/shm", HOME:
            words += [*size, "--tmpfs", folder]
        shown = pythons_files()
        for path in shown:
            words += ["--ro-bind", str(path), str(path)]
        for secret in (path.resolve() for path in self.private if path.exists()):
            for path in shown:
                if secret.is_relative_to(path.resolve()):
                    inside = str(path / secret.relative_to(path.resolve()))
                    as_folder = ["--tmpfs", inside, "--remount-ro", inside]
                    words += as_folder if secret.is_dir() else ["--ro-bind", os.devnull, inside]
        return words


READ_ONLY = ["--remount-ro", "/dev", "--remount-ro", "/"]


def pythons_files() -> list[Path]:
    """Not whole prefixes, nor all of sys.path: either may be a folder that holds the masters."""
    prefixes = ["/", "/usr", "/usr/local", sys.base_prefix, sys.prefix]
    parts = ["bin", "lib", "lib64", "share", "pyvenv.cfg"]
    paths = [Path(prefix, part) for prefix in prefixes for part in parts]
    paths += [Path(folder) for folder in sys.path if folder.endswith("-packages")]
    paths += [KIT / "classroom", KIT / "classroom_cli", KIT / "datasets"]
    paths += [Path("/etc/ld.so.cache"), Path("/etc/alternatives")]
    found = {path for path in paths if path.exists()}
    return sorted(path for path in found if found.isdisjoint(path.parents))


def enter(first_process: int) -> None:
    """Join a held sandbox and give up every privilege. Only a later fork is among its processes."""
    import fcntl  # Windows has none

    last_capability = int(Path("/proc/sys/kernel/cap_last_cap").read_text())
    kinds = "mnt", "net", "pid", "ipc", "uts"
    spaces = [os.open(f"/proc/{first_process}/ns/{kind}", os.O_RDONLY) for kind in kinds]
    # The right to join the others comes from the user namespace that owns them.
    for space in fcntl.ioctl(spaces[0], NS_GET_USERNS), *spaces:
        _call("setns", space, 0)
        os.close(space)
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    for capability in range(last_capability + 1):
        prctl(PR_CAPBSET_DROP, capability)
    header, nothing = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)()
    _call("capset", header, nothing)


def prctl(option: int, value: int) -> None:
    _call("prctl", option, *map(ctypes.c_ulong, (value, 0, 0, 0)))


def _call(function: str, *arguments: object) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), function)(*arguments):
        raise OSError(ctypes.get_errno(), f"{function} failed")
