"""Measure a classifier: confusion matrices, metrics, ROC curves and cutoffs."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from .areas import auc, auc_interval, average_precision, partial_auc
from .confusion import ConfusionMatrix, Outcomes, confusion_matrix
from .cutoffs import (
    cutoff_for_max_fpr,
    cutoff_for_max_lift,
    cutoff_for_min_cost,
    cutoff_for_min_sensitivity,
)
from .metrics import (
    UndefinedMetricWarning,
    accuracy,
    balanced_accuracy,
    f1,
    false_positive_rate,
    lift,
    npv,
    ppv,
    precision,
    prevalence,
    recall,
    sensitivity,
    specificity,
    youden_j,
)
from .roc import RocCurve, roc_curve

if _TYPE_CHECKING:
    from .data import load
    from .plots import plot_matrix, plot_outcomes, plot_precision_recall, plot_roc, plot_scores
    from .practice import Feedback, check_answer, check_function
    from .reading import read_predictions
    from .widgets.comparison import comparison_explorer
    from .widgets.matrix import matrix_explorer
    from .widgets.prevalence import prevalence_explorer
    from .widgets.roc import roc_explorer

# Loaded on first use, so that the maths needs NumPy alone.
_MODULE_OF = {
    "load": "data",
    "read_predictions": "reading",
    "plot_matrix": "plots",
    "plot_outcomes": "plots",
    "plot_precision_recall": "plots",
    "plot_roc": "plots",
    "plot_scores": "plots",
    "Feedback": "practice",
    "check_answer": "practice",
    "check_function": "practice",
    "comparison_explorer": "widgets.comparison",
    "matrix_explorer": "widgets.matrix",
    "prevalence_explorer": "widgets.prevalence",
    "roc_explorer": "widgets.roc",
}

__all__ = [
    "ConfusionMatrix", "Outcomes", "confusion_matrix",
    "accuracy", "sensitivity", "specificity", "false_positive_rate", "ppv", "npv", "prevalence",
    "youden_j", "balanced_accuracy", "f1", "recall", "precision", "lift", "UndefinedMetricWarning",
    "RocCurve", "roc_curve", "auc", "average_precision", "partial_auc", "auc_interval",
    "cutoff_for_max_lift", "cutoff_for_min_cost", "cutoff_for_max_fpr",
    "cutoff_for_min_sensitivity",
    "load", "read_predictions",
    "plot_matrix", "plot_outcomes", "plot_scores", "plot_roc", "plot_precision_recall",
    "Feedback", "check_answer", "check_function",
    "matrix_explorer", "prevalence_explorer", "roc_explorer", "comparison_explorer",
]  # fmt: skip


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'classroom' has no attribute {name!r}")
    return getattr(_import_module(f".{_MODULE_OF[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
