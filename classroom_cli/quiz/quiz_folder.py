"""Write a quiz's files, and replace only those that an earlier run wrote and nobody has edited.

Each file carries a checksum of itself in a comment, which is how the next run knows it.
"""

import hashlib
import re
from html import unescape
from pathlib import Path

from classroom_cli.files import write_whole

from .canvas import canvas_package
from .items import Quiz
from .moodle import moodle_xml
from .paper import key_html, paper_html

UNSIGNED = f"classroom quiz {'0' * 64}"
SIGNATURE = re.compile(rb"classroom quiz [0-9a-f]{64}")


def write_quiz(quiz: Quiz, out: Path) -> list[str]:
    """Write every file or, if one is in the way, none. Returns their names."""
    if out.exists() and not out.is_dir():
        raise ValueError(f"{out} is a file. Give --out a folder.")
    papers = {f"paper-{letter}.html": letter for letter in quiz.versions}
    names = ["canvas.zip", "moodle.xml", *papers, "key.html"]
    if in_the_way := [name for name in names if (out / name).exists() and not _is_ours(out / name)]:
        raise ValueError(
            f"{out} has {', '.join(in_the_way)}, which this command did not write, or which you "
            "have edited. Nothing was changed. Move what is in the way, or give another --out."
        )
    files = {
        "canvas.zip": canvas_package(quiz, UNSIGNED),
        "moodle.xml": moodle_xml(quiz, UNSIGNED),
        **{name: paper_html(quiz, letter, UNSIGNED).encode() for name, letter in papers.items()},
        "key.html": key_html(quiz, UNSIGNED).encode(),
    }
    for name, content in files.items():
        write_whole(out / name, _signed(content))
    for paper in out.glob("paper-?.html"):
        if paper.name not in papers and _is_ours(paper):
            paper.unlink()  # the new key does not fit it
    return names


def earlier_seed(out: Path) -> str | None:
    """The seed of the quiz that is in this folder now, which may already have been handed out."""
    key = out / "key.html"
    if not _is_ours(key):
        return None
    found = re.search(r'<code id="seed">(.*?)</code>', key.read_text(encoding="utf-8"), re.DOTALL)
    return unescape(found[1]) if found else None


def _signed(content: bytes) -> bytes:
    signature = f"classroom quiz {hashlib.sha256(content).hexdigest()}"
    return content.replace(UNSIGNED.encode(), signature.encode(), 1)


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    content = path.read_bytes()
    unsigned, found = SIGNATURE.subn(UNSIGNED.encode(), content, count=1)
    return bool(found) and _signed(unsigned) == content
