"""Run a student's process as an unprivileged user, where root has no bubblewrap.

That is so in a container. Only file modes keep this user out, so `obstacle` tries them first. Each
process gets a user id of its own, which needs no account.
"""

import os
import random
import shutil
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from .sandbox import PR_SET_NO_NEW_PRIVS, prctl

USER_IDS = range(50_000, 60_000)  # Podman without root has none above 65,536
SHARED_FOLDERS = "/tmp", "/var/tmp", "/dev/shm", "/run/lock"  # in which anyone may write


@contextmanager
def unused_user() -> Iterator[int]:
    """An id that has no account, process or file. Afterwards, its files are removed."""
    import pwd  # Windows has none

    taken = {account.pw_uid for account in pwd.getpwall()} | {owner for _, owner in _shared_files()}
    taken.update(*(process.info["uids"] or [] for process in psutil.process_iter(["uids"])))
    with socket.socket(socket.AF_UNIX) as lock:
        for user in random.sample(USER_IDS, 100):
            with suppress(OSError):
                if user not in taken:
                    lock.bind(f"\0classroom-user-{user}")  # no other run can now take this id
                    break
        else:
            raise ValueError("There is no unused user id for a student's process.")
        try:
            yield user
        finally:
            for path in [path for path, owner in _shared_files() if owner == user]:
                with suppress(RecursionError):
                    shutil.rmtree(path, ignore_errors=True)  # it follows no link
                with suppress(OSError):
                    path.unlink()


def _shared_files() -> Iterator[tuple[Path, int]]:
    for folder in SHARED_FOLDERS:
        for path in Path(folder).glob("*"):
            with suppress(OSError):
                yield path, path.lstat().st_uid


def become(user: int, home: Path) -> None:
    """Give the home folder to the user, and give up root for good."""
    for path in [*home.rglob("*"), home]:
        os.chown(path, user, user)
    prctl(PR_SET_NO_NEW_PRIVS, 1)  # so that `su` and `sudo` cannot give root back
    os.umask(0o077)
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)


def obstacle(private: list[str], needed: list[str]) -> str:
    """Run as the second user: why it is no protection or cannot work, if that is so."""
    with suppress(PermissionError):
        os.setuid(0)
        return "it can become root again"
    for path in needed:
        if not os.access(path, os.R_OK):
            return f"it cannot read Python's files in {path}. Install Python where all users can"
        if os.access(path, os.W_OK):
            return f"it can change Python's files in {path}"
    for path in private:
        if _is_within_reach(path):
            return f"it can reach {path}. Put that in a folder that only root can enter (chmod 700)"
    return ""


def _is_within_reach(path: str) -> bool:
    """Only a closed folder on the way will do, since it also covers the files that come later."""
    for folder in Path(path).parents:
        if os.access(folder, os.W_OK) and not folder.stat().st_mode & 0o1000:
            return True  # without the sticky bit, the closed folder could be swapped for another
    try:
        os.stat(f"{path}/.")  # noqa: PTH116 (Path would drop the point)
    except OSError as error:
        return not isinstance(error, PermissionError)
    return True


def has_network() -> bool:
    """Whether any interface but the loopback has an address. Nothing is sent to find out."""
    return any(
        address.family in (socket.AF_INET, socket.AF_INET6)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name != "lo"
    )
