"""The folder that an export writes into, which may hold earlier exports and the user's files."""

import re
from html import unescape
from pathlib import Path

from classroom_cli.files import write_whole

# The first line of cells.css, which every page and deck of every release holds.
OUR_MARK = "/* What pages and decks share. Explorers bring their own styles. */"
PAGE_TITLE = re.compile(r'<meta [^>]*content="classroom page"[^>]*>\s*<title>([^<]*)')
ONWARD = re.compile(r'<nav [^>]*class="onward".*?</nav>', re.DOTALL)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def is_someone_elses(path: Path) -> bool:
    return path.exists() and OUR_MARK not in _text(path)


def free_name(out: Path, names: list[str], lessons: list[str]) -> str:
    """The first of these names for a page that neither a lesson nor a file of the user's has."""
    taken = [lesson.lower() for lesson in lessons]
    for name in names:
        if name not in taken and not is_someone_elses(out / f"{name}.html"):
            return name
    files = " and ".join(f"{name}.html" for name in names)
    raise ValueError(f"The names {files} are both taken in {out}. Name another folder after --out.")


def earlier_titles(out: Path) -> dict[str, str]:
    """The pages already in the folder, so that exporting one lesson keeps the others listed."""
    titles = {}
    for path in out.glob("*.html"):
        if found := PAGE_TITLE.search(_text(path)):
            titles[path.stem] = unescape(found[1])
    return titles


def replace_onward_links(path: Path, links: str) -> None:
    """Give a file from an earlier export the neighbours that it has now."""
    if path.exists() and not is_someone_elses(path):
        old = _text(path)
        if (new := ONWARD.sub(lambda _: links, old)) != old:
            write_whole(path, new)
