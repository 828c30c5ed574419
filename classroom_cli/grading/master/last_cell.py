"""A handout's last cell, which lists what is asked for and calls `cr.check_homework()`."""

import re
from collections.abc import Iterator
from functools import lru_cache

import nbformat
from nbformat import NotebookNode

from classroom.homework.readiness import ASKED

from .master_notebook import Master, blanked
from .variables import find_variables

FIRST_LINE = "# Run this cell last. It says what is not ready to hand in. You need not change it."
IMPORT = "import classroom as cr"
CALL = "cr.check_homework()"
KITS_LINES = re.compile(
    rf'^({re.escape(FIRST_LINE)}|{ASKED} = {{(\s*"\w+": "\w+",)*\s*}}|{re.escape(CALL)}) *$', re.M
)


@lru_cache(maxsize=4)
def asked_for(master: Master) -> list[str]:
    """The variables that a student sets, in the order of the notebook."""
    quoted = set(re.findall(r"`(\w+)", "\n".join(map(blanked, master.cells))))
    found = []
    for cell, names in zip(master.cells, find_variables(master).answered, strict=True):
        # A solution's own helper may share its name with a word in a test, such as a column's.
        shown = names & set(re.findall(r"\w+", blanked(cell))) or names & quoted or names
        found += [word for word in re.findall(r"\w+", cell.source) if word in shown]
    return list(dict.fromkeys(found))


def last_cell(master: Master, kinds: dict[str, str]) -> NotebookNode:
    listed = [f'    "{name}": "{kinds.get(name, "value")}",' for name in asked_for(master)]
    lines = [FIRST_LINE, IMPORT, "", f"{ASKED} = {{", *listed, "}", CALL]
    return nbformat.v4.new_code_cell("\n".join(lines), id="check-homework")


def without_check(sources: list[str]) -> Iterator[str]:
    """A student's cells without the kit's lines, which are no part of their work."""
    for index, source in enumerate(sources):
        if CALL in source:
            source = KITS_LINES.sub("", source)
            if source.strip() == IMPORT and not any("cr." in s for s in sources[index + 1 :]):
                source = ""
        yield source
