"""The metrics that an explorer can show, each as one count divided by another."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

from classroom.confusion import Outcomes
from classroom.rates import GROUPS, METRICS, count


@dataclass(frozen=True)
class Share:
    name: str
    part: tuple[str, ...]
    whole: tuple[str, ...]
    of: str  # what the whole counts, to say why 0/0 is undefined

    def text(self, outcomes: Outcomes) -> str:
        return fraction(self.name, count(outcomes, self.part), count(outcomes, self.whole))


SHARES = {
    function.__name__: Share(it.heading, it.part, it.whole, GROUPS.get(it.whole, "positives"))
    for function, it in METRICS.items()
    if it.part
}
SHARES["recall"] = replace(SHARES["sensitivity"], name="Recall")
SHARES["precision"] = replace(SHARES["ppv"], name="Precision")
USUAL = ["sensitivity", "specificity", "false_positive_rate", "ppv", "npv", "accuracy"]


def fraction(name: str, part: int, whole: int) -> str:
    return f"{name} {part}/{whole} = {part / whole:.3f}" if whole else f"{name} undefined"


def shown_names(show: Any, allowed: Collection[str]) -> list[str]:
    """The names in a `show` argument, checked. A function stands for its name."""
    items = show if isinstance(show, Iterable) and not isinstance(show, str) else [show]
    names = [str(getattr(item, "__name__", item)) for item in items]
    names = ["lift" if name == "youden_j" else name for name in names]
    for name in names:
        if name not in allowed:
            raise ValueError(
                f"This explorer cannot show {name!r}. Choose from: {', '.join(allowed)}."
            )
    return list(dict.fromkeys(names))


def as_json(shares: Iterable[Share]) -> list[dict[str, Any]]:
    return [asdict(share) for share in shares]
