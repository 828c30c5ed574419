"""What a check says about an answer."""

from dataclasses import dataclass
from html import escape

from classroom.display import tables, theme


@dataclass(frozen=True, repr=False)
class Feedback:
    """Whether an answer is right, the name of the mistake if it is a usual one, and advice."""

    correct: bool
    mistake: str | None
    message: str

    def __bool__(self) -> bool:
        return self.correct  # or `assert check_answer(...)` would pass for any answer

    def __repr__(self) -> str:
        _, verdict, _ = self._heading()
        return f"{verdict} {self.message}"

    def _repr_html_(self) -> str:
        # The text keeps the page's colour over a faint tint, so it suits light and dark themes.
        symbol, verdict, colour = self._heading()
        return (
            f'<div class="{tables.NO_MATHS}" style="border-left:4px solid {colour};'
            f'background-color:{colour}22;padding:0.5em 0.8em;max-width:48em">'
            f'<strong><span aria-hidden="true">{symbol}</span> {verdict}</strong> '
            f"{escape(self.message)}</div>"
        )

    def _heading(self) -> tuple[str, str, str]:
        if self.correct:
            return "✓", "Correct.", theme.RIGHT
        if self.mistake == "unanswered":
            return "✎", "Your turn.", theme.MUTED
        return "✗", "Not yet.", theme.WRONG


def wrong(mistake: str | None, message: str) -> Feedback:
    return Feedback(False, mistake, message)
