"""The metrics that an explorer can show, each as one count divided by another."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

from classroom.confusion import Outcomes


@dataclass(frozen=True)
class Share:
    name: str
    part: tuple[str, ...]
    whole: tuple[str, ...]
    of: str  # what the whole counts, to say why 0/0 is undefined

    def text(self, outcomes: Outcomes) -> str:
        part = sum(getattr(outcomes, cell) for cell in self.part)
        whole = sum(getattr(outcomes, cell) for cell in self.whole)
        return fraction(self.name, part, whole)


ALL = ("tp", "fn", "fp", "tn")
SHARES = {
    "sensitivity": Share("Sensitivity", ("tp",), ("tp", "fn"), "actual positives"),
    "specificity": Share("Specificity", ("tn",), ("tn", "fp"), "actual negatives"),
    "false_positive_rate": Share("FP rate", ("fp",), ("fp", "tn"), "actual negatives"),
    "false_negative_rate": Share("FN rate", ("fn",), ("fn", "tp"), "actual positives"),
    "ppv": Share("PPV", ("tp",), ("tp", "fp"), "predicted positives"),
    "npv": Share("NPV", ("tn",), ("tn", "fn"), "predicted negatives"),
    "accuracy": Share("Accuracy", ("tp", "tn"), ALL, "cases"),
    "prevalence": Share("Prevalence", ("tp", "fn"), ALL, "cases"),
    "f1": Share("F1", ("tp", "tp"), ("tp", "tp", "fp", "fn"), "positives"),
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
