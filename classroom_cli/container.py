"""Grade in the container of deploy/Dockerfile: the command for it, and the program that it runs."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from .shell import command_line

IMAGE = "classifier-classroom"
MOUNT = "/private/work"  # the Dockerfile lets only root enter /private
BUILD = ["build", "-t", IMAGE, "-f", "deploy/Dockerfile", "."]


def run_words(folder: str | Path = ".") -> list[str]:
    return ["run", "--rm", "--network", "none", "-v", f"{folder}:{MOUNT}", IMAGE]


def instructions(paths: list[Path]) -> str:
    """The command that is running, as a container would run it. `paths` are the files it names."""
    return (
        "On any system, you can grade in a container, with Docker or Podman. Build it once, in "
        f"your copy of the kit's repository:\n    {command_line('docker', *BUILD)}\n"
        f"Then run this here:\n    {command_line('docker', *_same_command(paths))}"
    )


def _same_command(paths: list[Path]) -> list[str]:
    here, words = Path.cwd(), _arguments()
    with suppress(ValueError):  # on Windows, they may be on two drives
        folder = Path(os.path.commonpath([path.resolve().parent for path in paths]))
        folder = here if folder.is_relative_to(here) else folder
        if words[:1] == ["grade"] and folder != folder.parent:
            inside = {path: path.resolve().relative_to(folder).as_posix() for path in paths}
            words = ["grade", *(inside.get(Path(word), word) for word in words[1:])]
            return [*run_words("." if folder == here else folder), *words]
    return [*run_words(), "grade", "MASTER", "SUBMISSIONS", "--out", "DIR"]


def _arguments() -> list[str]:
    """With --out=DIR as two words."""
    split = (word.split("=", 1) if word.startswith("--") else [word] for word in sys.argv[1:])
    return [part for parts in split for part in parts]


def main() -> None:
    """Run `classroom`, and then give the results to whoever owns the mounted folder."""
    from .app import app

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # `docker stop` is like Ctrl-C
    words = _arguments()
    try:
        app(prog_name="classroom")
    finally:
        if "--out" in words[:-1]:
            _hand_over(Path(words[words.index("--out") + 1]).resolve(), Path.cwd())


def _hand_over(out: Path, folder: Path) -> None:
    owner = folder.stat()
    for path in [*out.rglob("*"), out, *out.parents]:
        with suppress(OSError):  # Docker Desktop's shared folders may have no owners
            if path.is_relative_to(folder) and path.lstat().st_uid == 0:
                os.lchown(path, owner.st_uid, owner.st_gid)


if __name__ == "__main__":
    main()
