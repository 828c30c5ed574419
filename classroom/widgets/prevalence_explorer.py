"""Give one test to 1,000 people, and change how many of them are sick."""

from matplotlib.figure import Figure

from classroom.confusion import Outcomes
from classroom.plots import plot_outcomes

from .assets import script
from .explorer import Explorer, write_lines
from .shares import SHARES, as_json, fraction
from .traits import JsonList, Rate

PEOPLE = 1000
SHOWN = [SHARES[name] for name in ("accuracy", "ppv", "npv")]


def prevalence_explorer(
    sensitivity: float = 0.9, specificity: float = 0.9, prevalence: float = 0.1
) -> "PrevalenceExplorer":
    """Move three sliders, and watch accuracy, its baseline, PPV and NPV."""
    return PrevalenceExplorer(
        sensitivity=sensitivity, specificity=specificity, prevalence=prevalence
    )


class PrevalenceExplorer(Explorer):
    _esm = script("prevalence.js")
    sensitivity = Rate().tag(sync=True)
    specificity = Rate().tag(sync=True)
    prevalence = Rate().tag(sync=True)
    _metrics = JsonList(as_json(SHOWN)).tag(sync=True)

    def _outcomes(self) -> Outcomes:
        """Whole people, with halves rounded up as prevalence.js rounds them."""
        sick = int(PEOPLE * self.prevalence + 0.5)
        tp = int(sick * self.sensitivity + 0.5)
        tn = int((PEOPLE - sick) * self.specificity + 0.5)
        return Outcomes(tp=tp, fn=sick - tp, fp=PEOPLE - sick - tn, tn=tn)

    def _settings(self) -> str:
        names = "sensitivity", "specificity", "prevalence"
        return ", ".join(f"{name} {getattr(self, name):g}" for name in names)

    def _numbers(self) -> list[str]:
        o = self._outcomes()
        accuracy, *others = (share.text(o) for share in SHOWN)
        return [accuracy, fraction("Baseline", max(o.tp + o.fn, o.fp + o.tn), PEOPLE), *others]

    def __repr__(self) -> str:
        metrics = ", ".join(self._numbers())
        return f"Prevalence explorer, {self._settings()}: {self._outcomes()}. {metrics}."

    def _draw(self, figure: Figure) -> None:
        people, numbers = figure.subplots(1, 2, width_ratios=[3, 2])
        plot_outcomes(self._outcomes(), people, labels=["Sick", "Healthy"])
        write_lines(numbers, [self._settings().capitalize(), *self._numbers()])
