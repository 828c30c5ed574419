"""What the grading folder keeps about each file that was handed in."""

from dataclasses import dataclass, field
from typing import Any

from classroom_cli.grading.intake.senders import Sender

GRADED, WAITING = "graded", "waiting"


@dataclass(frozen=True)
class Part:
    """What the grader found in one answer or test."""

    answer: str  # a digest of the answer, which shows whether it has changed
    score: float | None = None  # None where a marker decides
    mistake: str = ""
    advice: str = ""


@dataclass
class Work:
    """A student's own words, by nbgrader's id. Read when needed, so that memory stays level."""

    answers: dict[str, str] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    numbers: list[str] = field(default_factory=list)  # what the given cells showed them


@dataclass(frozen=True)
class FromSheet:
    """What markers' sheets last gave an essay, so that the same sheet can correct it."""

    file: str = ""  # the one that gave the mark
    mark: float | None = None
    comments: dict[str, str] = field(default_factory=dict)  # by file


@dataclass
class Record:
    """One file from one sender. Exact copies of it share the record."""

    key: str
    digest: str
    student_id: str  # as typed
    files: list[str]
    batch: str  # the folder or zip where it was last seen
    sender: Sender | None = None
    run: int = 0  # the run of `grade` that first saw it
    problem: str = ""  # why it cannot be run at all
    status: str = WAITING
    master: str = ""  # the digest of the master that gave this status
    numbers_of: str = ""  # the id whose numbers it was graded on
    notes: list[str] = field(default_factory=list)
    parts: dict[str, Part] = field(default_factory=dict)
    history: list[str] = field(default_factory=list)  # notes on the marks of earlier files
    replaced_by: str = ""  # the file that corrected this one's id
    copy_of: str = ""  # the record that format 1 had this sender share
    marks_from: list[str] = field(default_factory=list)  # records whose marks it has taken over
    sheets: dict[str, FromSheet] = field(default_factory=dict)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Record":
        record = cls(**{"digest": "", **saved})  # format 1 had none
        record.sender = Sender(**saved["sender"]) if saved.get("sender") else None
        record.parts = {name: Part(**part) for name, part in saved["parts"].items()}
        record.sheets = {k: FromSheet(**given) for k, given in saved.get("sheets", {}).items()}
        return record
