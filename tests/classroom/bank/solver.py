"""Solve each kind of question from its HTML alone, as a student sees it.

Nothing here uses the kit. A method gets the numbers in the question's words, in order.
"""

import re
from fractions import Fraction

import numpy as np
from bs4 import BeautifulSoup
from sklearn import metrics as sklearn


def numbers_in(text):
    return [float(n) for n in re.findall(r"\d+(?:\.\d+)?", text.replace("10,000", "10000"))]


def solve(kind, html):
    sheet = Sheet(html)
    return getattr(sheet, kind)(*numbers_in(sheet.words))


class Sheet:
    def __init__(self, html):
        self.page = BeautifulSoup(html, "html.parser")
        self.words = " ".join(p.get_text() for p in self.page.find_all("p"))
        table = [[cell.get_text() for cell in row] for row in self.page.find_all("tr")]
        self.head, *self.rows = table or [[]]

    # Reading what is shown.

    @property
    def grid(self):
        return np.array(self.rows, dtype=float)

    @property
    def positive(self):
        patterns = r'"(\w+)"', r"(\w+) is the positive", r"of being (\w+)", r"them (\w+) \(posi"
        found = (re.search(p, self.words) for p in (*patterns, r"(\w+) or \w+\."))
        return next(filter(None, found))[1].lower()

    def cells(self):
        """(actual, predicted, count), whichever way round the table is."""
        for name, *counts in self.rows:
            for column, count in zip(self.head[1:], counts, strict=True):
                sides = dict([name.lower().split(), column.lower().split()])
                yield sides["actual"], sides["predicted"], int(count)

    def count(self, actual=None, predicted=None):
        """How many cases are (True) or are not (False) of the positive class, on each side."""
        positive = self.positive
        return sum(
            n
            for a, p, n in self.cells()
            if actual in (None, a == positive) and predicted in (None, p == positive)
        )

    def scores(self):
        (name, positives), (_, negatives) = self.rows
        assert name.lower() == self.positive
        return np.array(numbers_in(positives)), np.array(numbers_in(negatives))

    def on_axes(self, x, y):
        """A place in the drawing, read against the printed ticks."""
        ticks = {label: self.page.find_all("text", string=label) for label in "01"}
        left, right = (float(ticks[label][0]["x"]) for label in "01")
        bottom, top = (
            float(ticks[label][1]["y"]) - 5 for label in "01"
        )  # 5 is the baseline's drop
        return (float(x) - left) / (right - left), (float(y) - bottom) / (top - bottom)

    def curves(self):
        return [
            np.array([self.on_axes(*point.split(",")) for point in line["points"].split()]).T
            for line in self.page.find_all("polyline")
        ]

    def point_p(self):
        dot = max(self.page.find_all("circle"), key=lambda circle: float(circle["r"]))
        return self.on_axes(dot["cx"], dot["cy"])

    def group(self, name):
        (row,) = (row for row in self.rows if row[0] == name)
        return dict(zip(self.head[1:], map(int, row[1:]), strict=True))

    # matrices

    def accuracy_of_three_classes(self):
        actual, predicted, counts = zip(*self.cells(), strict=True)
        return np.average(np.equal(actual, predicted), weights=counts)

    def share_of_one_class(self):
        return self.count(True, True) / self.count(actual=True)

    def times_predicted(self):
        return self.count(predicted=True)

    def misses_with_the_axes_swapped(self):
        return self.count(True, False)

    def missing_count_from_accuracy(self, total, percent):
        tp, fn = map(int, self.rows[0][1:])
        rest = int(total) - tp - fn
        return next(fp for fp in range(rest) if 100 * (tp + rest - fp) == percent * total)

    # metrics

    recall_from_a_matrix = share_of_one_class

    def trust_in_an_alarm(self):
        return self.count(True, True) / self.count(predicted=True)

    def specificity_with_the_axes_swapped(self):
        return self.count(False, False) / self.count(actual=False)

    def npv_with_the_negatives_first(self):
        return self.count(False, False) / self.count(predicted=False)

    def false_alarms_from_totals(self, total, positives, called, rightly):
        return (called - rightly) / (total - positives)

    def false_positives_from_precision(self, tp, _, precision):
        return tp * (1 - precision) / precision

    def true_negatives_of_one_class(self):
        return self.count(False, False)

    # prevalence

    def baseline_accuracy(self):
        return max(self.count(actual=True), self.count(actual=False)) / self.count()

    def ppv_from_rates(self, _, common, sensitivity, specificity):
        return 1 / (1 + (100 - common) / common * (100 - specificity) / sensitivity)

    def false_alarms_from_rates(self, total, common, _, specificity):
        return total * (1 - common / 100) * (1 - specificity / 100)

    def accuracy_from_rates(self, _, common, sensitivity, specificity):
        return np.average([sensitivity, specificity], weights=[common, 100 - common]) / 100

    def balanced_accuracy_from_a_matrix(self):
        return (self.share_of_one_class() + self.specificity_with_the_axes_swapped()) / 2

    def f1_from_a_matrix(self, _):
        return 2 / (1 / self.share_of_one_class() + 1 / self.trust_in_an_alarm())

    # roc

    def sensitivity_at_a_cutoff(self, cutoff):
        return np.mean(self.scores()[0] >= cutoff)

    def across_the_plot_at_a_cutoff(self, cutoff):
        return np.mean(self.scores()[1] >= cutoff)

    def lift_at_a_cutoff(self, cutoff):
        return self.sensitivity_at_a_cutoff(cutoff) - self.across_the_plot_at_a_cutoff(cutoff)

    def specificity_from_a_curve(self):
        return 1 - self.point_p()[0]

    def mistakes_from_a_curve(self, positives, negatives):
        fpr, tpr = self.point_p()
        return positives + negatives - tpr * positives - (1 - fpr) * negatives

    def largest_lift_on_a_curve(self):
        ((fpr, tpr),) = self.curves()
        return max(tpr - fpr)

    # cutoffs

    def only_best(self, merit):
        (best,) = np.flatnonzero(merit == merit.max())
        return self.grid[best]

    def total_cost(self, miss, alarm):
        return miss * self.count(True, False) + alarm * self.count(False, True)

    def cheapest_cutoff(self, _positives, _negatives, miss, alarm):
        _, tp, fp = self.grid.T
        return self.only_best(miss * tp - alarm * fp)[0]

    def cutoff_under_a_cap(self, _, negatives, cap):
        _, tp, fp = self.grid.T
        return self.only_best(np.where(fp / negatives <= cap, tp, -1))[0]

    def cutoff_above_a_floor(self, positives, _, percent):
        _, tp, fp = self.grid.T
        return self.only_best(np.where(100 * tp >= percent * positives, -fp, -np.inf))[0]

    def sensitivity_to_report(self, floor):
        cutoff, tune, _ = self.grid.T
        return self.only_best(np.where(tune >= floor, cutoff, -1))[2]

    # auc

    def auc_from_pairs(self):
        positives, negatives = self.scores()
        actual = [1] * len(positives) + [0] * len(negatives)
        return sklearn.roc_auc_score(actual, [*positives, *negatives])

    def area_under_a_drawn_curve(self):
        return sklearn.auc(*self.curves()[0])

    def best_model_under_a_cap(self, auc_a, auc_b, cap):
        assert np.allclose([sklearn.auc(*curve) for curve in self.curves()], [auc_a, auc_b])
        return max(np.interp(cap, *curve) for curve in self.curves())

    def pairs_from_an_auc(self, positives, negatives, auc):
        return positives * negatives * (1 - auc)

    def auc_after_reversing(self, auc, factor):
        assert f"by −{factor:g}." in self.words
        return 1 - auc

    # averages

    def macro_recall(self):
        right = {a: n for a, p, n in self.cells() if a == p}
        sizes = {label: sum(n for a, _, n in self.cells() if a == label) for label in right}
        return np.mean([right[label] / sizes[label] for label in right])

    def weighted_f1_from_a_report(self, _):
        scores, support = np.array([row[1:] for row in self.rows], dtype=float).T
        return np.average(scores, weights=support)

    def f1_from_precision_and_recall(self, precision, recall, _):
        return 2 / (1 / precision + 1 / recall)

    def average_precision_of_a_ranking(self):
        actual = [label == self.positive for _, label in self.rows]
        return sklearn.average_precision_score(actual, [int(score) for score, _ in self.rows])

    # uncertainty

    def accuracy_to_report(self):
        return self.only_best(self.grid[:, self.head.index("Validation")])[self.head.index("Test")]

    def cross_validated_accuracy(self):
        assert "held-out" in self.head[2]
        return np.mean([float(Fraction(row[2].replace(" of ", "/"))) for row in self.rows])

    def training_cases_in_a_round(self, total, test, folds):
        return (total - test) * (1 - 1 / folds)

    def cases_for_a_narrower_interval(self, percent, size, _level, width, one, times):
        assert abs(2 * 1.96 * np.sqrt(percent / 100 * (1 - percent / 100) / size) - width) < 0.006
        return size / (one / times) ** 2

    # probabilities

    def likelihood_ratio_of_an_alarm(self):
        odds_after = self.count(True, True) / self.count(False, True)
        return odds_after / (self.count(actual=True) / self.count(actual=False))

    def probability_after_a_result(self, percent, ratio):
        return 1 / (1 + (100 - percent) / percent / ratio)

    def brier_score_by_hand(self):
        return np.mean([(float(p) - (label == self.positive)) ** 2 for _, p, label in self.rows])

    def cutoff_from_costs(self, miss, alarm):
        return np.interp(0, [-alarm, miss], [0, 1])  # where saying no starts to cost more than yes

    # groups

    def gap_in_false_positive_rates(self):
        a, b = self.group("A"), self.group("B")
        return b["TN"] / (b["TN"] + b["FP"]) - a["TN"] / (a["TN"] + a["FP"])

    def misses_in_one_group(self):
        b = self.group("B")
        return 1 - b["TP"] / (b["TP"] + b["FN"])

    def ppv_with_equal_error_rates(self, sensitivity, fpr, _, common):
        return self.ppv_from_rates(None, common, sensitivity, 100 - fpr)

    def error_rate_with_equal_ppv(self, sensitivity, ppv, size, _, positives):
        return positives / (size - positives) * (100 - ppv) / ppv * sensitivity / 100
