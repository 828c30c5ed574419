"""Edit a confusion matrix, and see which cells each metric is made of."""

from collections.abc import Sequence
from typing import Any

import traitlets
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from classroom.confusion import ConfusionMatrix
from classroom.inputs import Label, check_kind, choose_positive
from classroom.plots import plot_matrix

from .assets import script
from .explorer import Explorer, write_lines
from .shares import SHARES, USUAL, as_json, fraction, shown_names
from .traits import Typed

MOST_CLASSES = 20


def matrix_explorer(
    matrix: ConfusionMatrix, positive: Label = None, *, show: Sequence[str] | None = None
) -> "MatrixExplorer":
    """Edit the counts and point at a metric. The first class is positive unless you name one.

    `show` names the metrics to display, as in show=["accuracy", "ppv"].
    """
    check_kind(matrix, ConfusionMatrix, "Make one with confusion_matrix(y_true, y_pred).")
    if len(matrix.labels) > MOST_CLASSES:
        raise ValueError(
            f"The explorer shows up to {MOST_CLASSES} classes, and this matrix has "
            f"{len(matrix.labels)}. Use plot_matrix."
        )
    return MatrixExplorer(matrix, matrix.labels[0] if positive is None else positive, show)


class MatrixExplorer(Explorer):
    _esm = script("matrix.js")
    counts = Typed[list[list[int]], ArrayLike]().tag(sync=True)
    positive = Typed[Label, Label]().tag(
        sync=True,
        to_json=lambda label, _: str(label),
        from_json=lambda text, self: self._labels[self._data["labels"].index(text)],
    )
    _data = traitlets.Dict().tag(sync=True)

    def __init__(
        self, matrix: ConfusionMatrix, positive: Label, show: Sequence[str] | None = None
    ) -> None:
        self._labels = matrix.labels
        self._shown = shown_names(["accuracy", *USUAL] if show is None else show, SHARES)
        data = {
            "labels": [str(label) for label in matrix.labels],
            "first": matrix.counts.tolist(),
            "metrics": as_json(SHARES[name] for name in self._shown),
        }
        super().__init__(counts=matrix.counts, positive=positive, _data=data)

    @traitlets.validate("counts")
    def _check_counts(self, proposal: Any) -> list[list[int]]:
        return ConfusionMatrix(proposal.value, self._labels).counts.tolist()

    @traitlets.validate("positive")
    def _check_positive(self, proposal: Any) -> Label:
        return choose_positive(self._labels, proposal.value)

    @property
    def _matrix(self) -> ConfusionMatrix:
        return ConfusionMatrix(self.counts, self._labels)

    def _metrics(self) -> list[str]:
        outcomes = self._matrix.outcomes(self.positive)
        texts = [SHARES[name].text(outcomes) for name in self._shown]
        # (TP + TN) / total overlooks mix-ups among the other classes, so it is another number.
        if len(self._labels) > 2 and "accuracy" in self._shown:
            name = f"Accuracy over all {len(self._labels)} classes"
            texts.append(fraction(name, int(self._matrix.counts.trace()), outcomes.total))
        return texts

    def __repr__(self) -> str:
        metrics = ", ".join(self._metrics())
        return f"Matrix explorer, {self._matrix!r}, with {self.positive} as positive. {metrics}."

    def _draw(self, figure: Figure) -> None:
        matrix, numbers = figure.subplots(1, 2)
        plot_matrix(self._matrix, matrix, positive=self.positive)
        write_lines(numbers, [f"Positive class: {self.positive}", *self._metrics()])
