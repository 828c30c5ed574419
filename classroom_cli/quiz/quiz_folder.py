"""Write a quiz's files. Replace only those that an earlier run wrote and nobody has edited."""

import re
from html import unescape
from pathlib import Path

from classroom_cli.ownership import is_ours, write_ours

from .canvas import canvas_package
from .items import Quiz
from .moodle import moodle_xml
from .paper import key_html, paper_html


def write_quiz(quiz: Quiz, out: Path) -> list[str]:
    """Returns the names of the files."""
    files = {
        "canvas.zip": canvas_package(quiz),
        "moodle.xml": moodle_xml(quiz),
        **{f"paper-{letter}.html": paper_html(quiz, letter).encode() for letter in quiz.versions},
        "key.html": key_html(quiz).encode(),
    }
    write_all(files, out)
    for paper in out.glob("paper-?.html"):
        if paper.name not in files and is_ours(paper):
            paper.unlink()  # the new key does not fit it
    return list(files)


def write_all(files: dict[str, bytes], out: Path) -> None:
    """Write every file or, if one is in the way, none."""
    if out.exists() and not out.is_dir():
        raise ValueError(f"{out} is a file. Give --out a folder.")
    if in_the_way := [name for name in files if (out / name).exists() and not is_ours(out / name)]:
        raise ValueError(
            f"{out} has {', '.join(in_the_way)}, which this command did not write, or which you "
            "have edited. Nothing was changed. Move what is in the way, or give another --out."
        )
    for name, content in files.items():
        write_ours(out / name, content)


def earlier_seed(out: Path) -> str | None:
    """The seed of the quiz that is in this folder now, which may already have been handed out."""
    key = out / "key.html"
    if not is_ours(key):
        return None
    found = re.search(r'<code id="seed">(.*?)</code>', key.read_text(encoding="utf-8"), re.DOTALL)
    return unescape(found[1]) if found else None
