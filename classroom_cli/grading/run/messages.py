"""What a process says in reply to a request. Each message is one line of JSON."""

from dataclasses import dataclass
from typing import Any

MAX_MESSAGE_BYTES = 8_000_000
KEPT_CHARACTERS = 5_000  # of what a cell prints, how much the marker sees

Message = dict[str, Any]


@dataclass
class Report:
    """What became of a cell, of a call to a function, or of a request for a variable."""

    text: str = ""
    number: float | None = None  # a cell's last value, which in a test is its points
    value: str = ""  # packed; empty if there is no such variable
    changed_arguments: str = ""  # packed; empty if the function left them alone
    used_kit: bool = False
    error: str = ""
    error_type: str = ""  # the nearest built-in exception
    step: int = 0  # with the line, where the error came from
    line: int = 0
    mistake: str = ""
    advice: str = ""
    lacks: str = ""  # the error's message, if the code may have worked on the student's computer


def read_report(message: Message) -> Report:
    """A student's code can write any message, so each field is checked. Raises TypeError."""
    report, blank = Report(**message), Report()
    for name, value in message.items():
        allowed = (float, type(None)) if name == "number" else (type(getattr(blank, name)),)
        if type(value) not in allowed:
            raise TypeError(name)
    for name in "text", "error", "error_type", "mistake", "advice", "lacks":
        text = getattr(report, name)[:KEPT_CHARACTERS]
        setattr(report, name, text.encode(errors="replace").decode())
    return report
