"""Find out which of a student's cells is which of the master's.

A *place* is a cell's position in the master, and an *index* its position in the student's notebook.
Plain nbgrader stops at a duplicated cell, and gives 0 if metadata or a test cell is lost.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

from nbgrader.utils import is_solution

from classroom_cli.grading.master.master_notebook import (
    MARKER,
    Master,
    blanked,
    essence,
    is_id,
    marker_of,
    name_of,
)

from .submissions import MAX_BYTES, MAX_CELLS, NOT_A_NOTEBOOK, Cell


@dataclass(frozen=True)
class Answer:
    text: str
    state: str  # "answered", "blank" or "missing"
    indices: list[int]  # the cells that hold it


def problem_with(master: Master, content: bytes, cells: list[Cell] | None) -> str:
    """Why a file cannot be run at all, if it cannot."""
    if len(content) > MAX_BYTES:
        return "over 20 MB"
    if cells is None:
        return NOT_A_NOTEBOOK
    if sum(bool(cell.source.strip()) for cell in cells) > MAX_CELLS:
        return f"over {MAX_CELLS:,} cells"
    return "" if _is_this_homework(master, cells) else "wrong homework"


def _is_this_homework(master: Master, cells: list[Cell]) -> bool:
    questions = [cell for cell in master.cells if is_solution(cell) and not is_id(cell)]
    if markers := {m for cell in cells for m in MARKER.findall(cell.source) if "-" in m}:
        return not questions or any(marker_of(question) in markers for question in questions)
    return any(name_of(question) == cell.name for question in questions for cell in cells)


def digest(*texts: str) -> str:
    """Tells whether an answer has changed. It is stored, so it must stay as it is."""
    return hashlib.sha256("".join(map(essence, texts)).encode()).hexdigest()[:16]


class Layout:
    def __init__(self, master: Master, cells: list[Cell]) -> None:
        self.master, self.cells = master, [cell for cell in cells if cell.source.strip()]
        self.notes: list[str] = []
        self.copies: dict[int, list[int]] = {}  # by place, the indices of the cells that match it
        self.matched: set[int] = set()
        self._match_answers()
        self._match_given_cells()
        self._match_reworded_text()
        self.answers = {
            place: self._answer(place)
            for place, cell in enumerate(master.cells)
            if is_solution(cell)
        }

    def following(self, index: int) -> list[int]:
        """The student's own cells directly below this one."""
        return self._own_cells(index, 1)

    def _own_cells(self, index: int, way: int) -> list[int]:
        onwards = range(index + way, len(self.cells) if way > 0 else -1, way)
        return list(takewhile(lambda other: other not in self.matched, onwards))

    def is_edited(self, place: int) -> bool:
        """Whether one of the student's cells seems to be this given cell, changed or merged."""
        given = self.master.cells[place]
        words = _words(blanked(given))
        return any(
            cell.id == given.id or len(words & _words(cell.source)) >= 0.8 * len(words)
            for cell in self.cells
            if cell.kind == "code"
        )

    def _match(self, place: int, indices: list[int]) -> None:
        if indices:
            self.copies[place] = indices
            self.matched.update(indices)

    def _match_answers(self) -> None:
        by_marker, by_name = defaultdict(list), defaultdict(list)
        for index, cell in enumerate(self.cells):
            by_name[cell.name].append(index)
            for marker in set(MARKER.findall(cell.source)):
                by_marker[marker].append(index)
        for place, asked in enumerate(self.master.cells):
            if is_solution(asked):
                self._match(place, by_marker[marker_of(asked)] or by_name[name_of(asked)])

    def _match_given_cells(self) -> None:
        unmatched = defaultdict(list)
        for index, cell in enumerate(self.cells):
            if index not in self.matched:
                unmatched[cell.kind, essence(cell.source)].append(index)
        for place, given in enumerate(self.master.cells):
            if not is_solution(given):
                spellings = [(given.cell_type, essence(s)) for s in (given.source, blanked(given))]
                found = next((unmatched[s] for s in spellings if unmatched[s]), None)
                # Only the first copy: a later one is the student's own, or another given cell.
                self._match(place, [found.pop(0)] if found else [])

    def _match_reworded_text(self) -> None:
        """The master's text may have changed since the handout, and is still not the student's."""
        texts = {
            index: _words(cell.source)
            for index, cell in enumerate(self.cells)
            if cell.kind == "markdown" and index not in self.matched
        }
        for place in self._unmatched_text(range(len(self.master.cells))):
            given = self.master.cells[place]
            words = _words(blanked(given))
            alike = [i for i, own in texts.items() if len(words & own) > 0.6 * len(words | own)]
            same_id = [i for i in texts if self.cells[i].id == given.id]
            self._match(place, [i for i in alike + same_id if i not in self.matched][:1])

    def _unmatched_text(self, places: Iterable[int]) -> list[int]:
        return [
            place
            for place in places
            if self.master.cells[place].cell_type == "markdown"
            and not is_solution(self.master.cells[place])
            and place not in self.copies
        ]

    def _answer(self, place: int) -> Answer:
        question, copies = self.master.cells[place], self.copies.get(place, [])
        if not copies:
            self.notes.append(f"the answer cell of {name_of(question)} was not found")
            return Answer("", "missing", [])
        if len(copies) > 1:
            self.notes.append(f"{name_of(question)} is duplicated: the last one answered counts")
        texts = {index: self._own_part(place, index) for index in copies}
        blanks = "", essence(blanked(question))
        if answered := [index for index in copies if essence(texts[index]) not in blanks]:
            return Answer(texts[answered[-1]], "answered", answered[-1:])
        for way in (1, -1) if question.cell_type == "markdown" else ():
            if beside := self._essay_beside(place, copies[-1], way):
                return Answer("\n\n".join(self.cells[i].source for i in beside), "answered", beside)
        return Answer(texts[copies[-1]], "blank", copies[-1:])

    def _own_part(self, place: int, index: int) -> str:
        """One answer's share of a cell, into which other cells may have been merged."""
        source, marker = self.cells[index].source, marker_of(self.master.cells[place])
        known = {marker_of(cell) for cell in self.master.cells if is_solution(cell)}
        found = [match for match in MARKER.finditer(source) if match[1] in known]
        if len({match[1] for match in found}) > 1:
            starts = [0, *(match.start() for match in found[1:]), len(source)]
            own = [i for i, match in enumerate(found) if match[1] == marker]
            source = "".join(source[starts[i] : starts[i + 1]] for i in own)
        if self.master.cells[place].cell_type == "markdown":
            for given in self._unmatched_text(range(len(self.master.cells))):
                source = source.replace(blanked(self.master.cells[given]).strip(), "")
        return source

    def _essay_beside(self, place: int, index: int, way: int) -> list[int]:
        """Some students write under the essay's cell (way 1) or above it (-1), and not in it."""
        beside = [i for i in self._own_cells(index, way) if self.cells[i].kind != "code"]
        # The kit numbers its cells, as in hw1-07. An editor gives a new cell a random id.
        numbered = re.fullmatch(r"(.+-)\d\d?", self.master.cells[place].id)
        if numbered and self.cells[index].id.startswith(numbered[1]):
            return sorted(takewhile(lambda i: not self.cells[i].id.startswith(numbered[1]), beside))
        # With no ids to go by, text that the master has here and the student lacks was reworded.
        places = range(place + way, len(self.master.cells) if way > 0 else -1, way)
        lacking = takewhile(lambda other: other not in self.copies, places)
        reworded = len(self._unmatched_text(lacking))
        return sorted(beside[: max(0, len(beside) - reworded)])


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
