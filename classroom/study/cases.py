"""A student's cases, split into a tune half and a test half."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from classroom.areas import auc
from classroom.plots import plot_calibration
from classroom.roc import NOBODY, RocCurve, cutoff_text, roc_curve

from . import findings
from .resampled_cutoffs import plot_wandering
from .section import Section

FEW_CASES = 40  # of one class, in the two halves together


@dataclass(frozen=True, eq=False)
class Score:
    name: str
    as_written: NDArray[np.float64]
    is_reversed: bool

    @cached_property
    def values(self) -> NDArray[np.float64]:
        """Higher means more likely to be positive."""
        return -self.as_written if self.is_reversed else self.as_written

    @property
    def is_from_0_to_1(self) -> bool:
        return bool(self.as_written.min() >= 0 and self.as_written.max() <= 1)

    @property
    def is_labels(self) -> bool:
        return len(np.unique(self.as_written)) == 2


class Study:
    """What read_study returns. `tune` and `test` are the first score's curves on the two halves."""

    def __init__(
        self,
        classes: tuple[str, str],
        is_positive: NDArray[np.bool_],
        scores: list[Score],
        groups: NDArray[Any] | None,
        converted: bool,
        notes: list[str],
    ) -> None:
        self._classes, self._is_positive, self._notes = classes, is_positive, notes
        self._scores, self._groups, self._converted = scores, groups, converted
        # NumPy promises that RandomState draws the same numbers in every version.
        random = np.random.RandomState(0)
        by_class = [random.permutation(np.flatnonzero(is_positive == side)) for side in (0, 1)]
        self._tune_by_class = [cases[: len(cases) // 2] for cases in by_class]
        self._tune = np.concatenate(self._tune_by_class)
        self._test = np.concatenate([cases[len(cases) // 2 :] for cases in by_class])
        self.tune = self._curve(self._tune, scores[0])
        self.test = self._curve(self._test, scores[0])

    def _curve(self, cases: NDArray[np.intp], score: Score) -> RocCurve:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "These scores look like hard")  # see _doubts
            curve = roc_curve(self._is_positive[cases], score.values[cases])
        return RocCurve(*self._classes, curve.cutoffs, curve.tp, curve.fp)

    def resampled_tune(self, seed: int) -> RocCurve:
        """The curve of as many tune cases of each class, drawn at random with repeats allowed."""
        random = np.random.RandomState(seed)
        drawn = [random.choice(cases, len(cases)) for cases in self._tune_by_class]
        return self._curve(np.concatenate(drawn), self._scores[0])

    def rates(self, cutoff: float) -> Section:
        """The counts and the rates on the test half, each rate with its interval."""
        return findings.rates(self.test.at(cutoff), self._rule(cutoff))

    def comparison(self) -> Section:
        """Whether one of two scores has a higher AUC than the other, on the test half."""
        if len(self._scores) == 1:
            return Section(['To compare two classifiers, set score=["first", "second"] in step 1.'])
        values = {score.name: score.values[self._test] for score in self._scores}
        curves = [self._curve(self._test, score) for score in self._scores]
        return findings.comparison(self._is_positive[self._test], values, curves)

    def groups(self, cutoff: float) -> Section:
        """The rates in each group of the test half, at one cutoff."""
        if self._groups is None:
            return Section(["To report on each group, set group= to a column's name in step 1."])
        called = self._scores[0].values[self._test] >= cutoff
        names = sorted(set(self._groups))  # a small group may have no case in the test half
        return findings.groups(
            self._is_positive[self._test], called, self._groups[self._test], names
        )

    def calibration(self) -> Section:
        """Draw the first score's calibration on the test half, if it could be a probability."""
        score = self._scores[0]
        if not score.is_from_0_to_1 or score.is_labels:
            return Section([f"{score.name} is not a probability, so it has no calibration."])
        probability = (1 - score.as_written if score.is_reversed else score.as_written)[self._test]
        is_positive = self._is_positive[self._test]
        plot_calibration(is_positive, probability)
        return findings.calibration(is_positive, probability)

    def wandering(self, chosen: Sequence[float], cutoff: float) -> Section:
        """Draw the cutoffs that were chosen on resamples, and say how far they range."""
        is_reversed = self._scores[0].is_reversed
        plot_wandering(chosen, cutoff, is_reversed)
        in_order = sorted(chosen)
        left_out = len(in_order) // 20
        ends = [self._in_file_units(self.tune, in_order[i]) for i in (left_out, -1 - left_out)]
        low, high = reversed(ends) if is_reversed else ends
        sentences = [f"At least nine in ten of the cutoffs lie from {low} to {high}."]
        if nobody := in_order.count(math.inf):
            never = self._in_file_units(self.tune, math.inf)
            sentences.append(f"{nobody} of the {len(chosen)} are {never}: {NOBODY}.")
        return Section(sentences)

    def _in_file_units(self, curve: RocCurve, cutoff: float) -> str:
        written = cutoff_text(curve, cutoff)
        if not self._scores[0].is_reversed or written == "0":
            return written
        return written[1:] if written.startswith("-") else f"-{written}"

    def _rule(self, cutoff: float) -> str:
        """The cutoff in the file's own numbers, with every digit that matters to any case."""
        if cutoff == math.inf:
            return f"At a cutoff of inf, {NOBODY}."
        score = self._scores[0]
        written = self._in_file_units(self._curve(np.arange(len(score.values)), score), cutoff)
        test = f"{'<=' if score.is_reversed else '>='} {written}"
        name = f"the probability of {self._classes[0]}" if self._converted else score.name
        return f"A case is called {self._classes[0]} when {name} {test}."

    def _doubts(self, score: Score) -> list[str]:
        """What looks wrong with a score. Only the tune half's classes are used."""
        if score.is_labels:
            return [
                f"Check: {score.name} has only two values, so it may hold predicted labels. They "
                "give one point, not a curve. If you have scores, name their column in score=."
            ]
        if score.is_from_0_to_1 and score.as_written.min() >= 0.5 and not self._converted:
            return [
                f"Check: every value of {score.name} is 0.5 or more. It may be the confidence in "
                "whichever class was predicted, as in Weka's files. If so, all results below are "
                'wrong until you set confidence_in="the column of predicted classes".'
            ]
        if (area := auc(self._curve(self._tune, score))) < 0.5:
            fix = "do not reverse it" if score.is_reversed else f"set reverse={score.name!r}"
            return [
                f"Check: the AUC of {score.name} on tune is {area:.3f}, which is below chance. "
                f"Is positive= right? If it is, and the scores rank backwards, {fix}."
            ]
        return []

    def _summary(self) -> Section:
        doubts = [doubt for score in self._scores for doubt in self._doubts(score)]
        sentences = [*doubts, *self._notes]
        if self._scores[0].is_reversed:
            sentences.append(
                "The scores are reversed, so the explorer and the variable cutoff have them "
                "times -1. The report gives cutoffs as they are in your file."
            )
        if min(self._is_positive.sum(), (~self._is_positive).sum()) < FEW_CASES:
            sentences.append("One class has few cases, so expect wide and rough intervals.")
        counts = [
            (f"{self._classes[0]} (positive)", self.tune.positives, self.test.positives),
            (f"{self._classes[1]} (negative)", self.tune.negatives, self.test.negatives),
        ]
        rows = [[name, f"{a + b:,}", f"{a:,}", f"{b:,}"] for name, a, b in counts]
        return Section(sentences, "Your cases", ["Class", "In all", "Tune", "Test"], rows)

    def __repr__(self) -> str:
        return repr(self._summary())

    def _repr_html_(self) -> str:
        return self._summary()._repr_html_()
