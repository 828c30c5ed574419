"""Give one test to 1,000 people or more, and change how many of them are sick."""

from collections.abc import Iterable, Sequence
from typing import Any

from matplotlib.figure import Figure

from classroom.confusion import Outcomes
from classroom.plots import plot_outcomes

from .assets import script
from .explorer import Explorer, write_lines
from .shares import SHARES, as_json, fraction
from .traits import JsonList, Rate

POPULATIONS = [10**power for power in range(3, 13)]
LABELS = ("Sick", "Healthy")
SHOWN = [SHARES[name] for name in ("accuracy", "ppv", "npv")]


def prevalence_explorer(
    sensitivity: float = 0.9,
    specificity: float = 0.9,
    prevalence: float = 0.1,
    *,
    labels: Sequence[str] = LABELS,
) -> "PrevalenceExplorer":
    """Move three sliders, and watch accuracy, its baseline, PPV and NPV.

    `labels` names the two classes, the positive one first.
    """
    return PrevalenceExplorer(
        sensitivity=sensitivity, specificity=specificity, prevalence=prevalence, labels=labels
    )


def _whole(people: float) -> int:
    """Halves go up, as in prevalence.js."""
    return int(people + 0.5)


class PrevalenceExplorer(Explorer):
    _esm = script("prevalence.js")
    sensitivity = Rate().tag(sync=True)
    specificity = Rate().tag(sync=True)
    prevalence = Rate().tag(sync=True)
    _metrics = JsonList(as_json(SHOWN)).tag(sync=True)
    _labels = JsonList().tag(sync=True)

    def __init__(self, *, labels: Sequence[str] = LABELS, **traits: Any) -> None:
        is_a_list = isinstance(labels, Iterable) and not isinstance(labels, str)
        names = [str(label) for label in labels] if is_a_list else []
        if len(names) != 2 or names[0] == names[1]:
            raise ValueError(
                'labels must name two classes, the positive one first, as in ("Fraud", "Honest").'
            )
        super().__init__(_labels=names, **traits)

    def _is_enough(self, people: int) -> bool:
        """Whether every count is whole, or so large that rounding moves no rate by over 0.0002."""
        prevalence = self.prevalence
        tp, tn = prevalence * self.sensitivity, (1 - prevalence) * self.specificity
        called = tp + (1 - prevalence - tn)
        # The last two keep the population steady while the prevalence is dragged in hundredths.
        shares = prevalence, tp, tn, self.sensitivity / 100, self.specificity / 100
        if all(abs(people * s - _whole(people * s)) <= 1e-10 * people * s for s in shares):
            return True
        groups = prevalence * 100, (1 - prevalence) * 100, called, 1 - called
        return all(people * share >= 10_000 for share in groups)

    def _outcomes(self) -> Outcomes:
        people = next(filter(self._is_enough, POPULATIONS), POPULATIONS[-1])
        sick = _whole(people * self.prevalence)
        tp, tn = _whole(sick * self.sensitivity), _whole((people - sick) * self.specificity)
        return Outcomes(tp=tp, fn=sick - tp, fp=people - sick - tn, tn=tn)

    def _settings(self) -> str:
        names = "sensitivity", "specificity", "prevalence"
        return ", ".join(f"{name} {getattr(self, name):g}" for name in names)

    def _numbers(self) -> list[str]:
        o = self._outcomes()
        accuracy, *others = (share.text(o) for share in SHOWN)
        classes = o.tp + o.fn, o.fp + o.tn
        return [accuracy, fraction("Baseline", max(classes), sum(classes)), *others]

    def __repr__(self) -> str:
        metrics = ", ".join(self._numbers())
        return f"Prevalence explorer, {self._settings()}: {self._outcomes()}. {metrics}."

    def _draw(self, figure: Figure) -> None:
        people, numbers = figure.subplots(1, 2, width_ratios=[3, 2])
        plot_outcomes(self._outcomes(), people, labels=self._labels)
        write_lines(numbers, [self._settings().capitalize(), *self._numbers()])
