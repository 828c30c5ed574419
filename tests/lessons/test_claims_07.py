import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from sklearn import datasets, metrics
from sklearn.naive_bayes import GaussianNB

import classroom as cr
from classroom.data import kit_folder

from .lesson import lesson, python_blocks

it = lesson(7)


def snippet(word):
    (code,) = [code for code in python_blocks(it.prose) if word in code]
    return code


def run_lab(settings):
    """Edit the one cell as a student does, and run every cell after it."""
    cells = nbformat.read(it.path, as_version=4).cells
    names = {}
    for cell in cells:
        if cell.cell_type == "code" and "practice" not in cell.metadata.get("tags", []):
            one_cell = re.compile(r'(?<=study = cr.read_study\()\n    "sample.*?\n(?=\))', re.S)
            exec(one_cell.sub(settings, cell.source.replace("range(500)", "range(2)")), names)
            pyplot.close("all")
        if "study.groups" in cell.source:
            return names["study"]


def test_the_quoted_numbers():
    low, high = cr.auc_interval(it.test_curve)
    it.quotes("lab-56", f"{low:.3f}", f"{high:.3f}")
    it.quotes("lab-34", f"{np.mean(it.on_first):.2f}")
    it.right_option_quotes("lab-28", f"{np.mean(it.on_first):.1f}")
    assert abs(np.mean(it.on_second)) < 0.015 and np.mean(np.array(it.on_first) >= 0.5) < 0.02
    it.right_option_quotes("lab-21", f"{np.mean(np.abs(np.array(it.chosen) - it.cutoff)):.1f}")
    for row in (kit_folder("notebooks") / "sample_predictions.csv").read_text().splitlines()[:3]:
        assert f"| {row.replace(',', ' | ')} |" in it.cell("lab-3").source


def test_the_false_lift_is_larger_with_fewer_cases():
    random = np.random.default_rng(0)
    curves = [cr.roc_curve([1, 0] * 5, random.random(10)) for _ in range(200)]
    assert np.mean([(c.tpr - c.fpr).max() for c in curves]) > np.mean(it.on_first) + 0.05


def test_from_a_scikit_learn_model_to_the_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = datasets.load_breast_cancer()
    assert data.target_names[1] == "benign"
    names = {"model": GaussianNB(), "X": data.data[:, :2], "y": data.target}
    exec(snippet("cross_val_predict") + snippet("to_csv"), names)
    study = run_lab('"my_predictions.csv", actual="actual", positive=1, score="score"')
    assert study.tune.positives + study.test.positives == data.target.sum()
    assert cr.auc(study.test) > 0.9


def test_every_line_of_the_list_at_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random = np.random.default_rng(0)
    actual = random.choice(["a", "b", "c", "unknown", None], 300)
    risk = random.normal(100 - 20 * (actual == "a"), 10)
    columns = {"y": actual, "first": risk, "second": risk.round(), "hospital": ["N", "S"] * 150}
    pd.DataFrame(columns).to_excel("mine.xlsx")
    lines = re.findall(r"add `(\w+=.*,)`", it.prose)
    assert len(lines) == 6 and "confidence_in" in lines.pop()
    with pytest.warns(UserWarning, match="Dropped"):
        study = run_lab(
            f'"mine.xlsx", actual="y", positive="a", score=["first", "second"], {" ".join(lines)}'
        )
    assert study.tune.negatives + study.test.negatives == np.isin(actual, ["b", "c"]).sum()
    assert cr.auc(study.test) > 0.8


def test_the_matrix_of_a_file_with_only_labels(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cr.load("fruit").to_csv("my_labels.csv")
    exec(snippet("my_labels"), {"cr": cr})
    assert "97" in [text.get_text() for text in pyplot.gca().texts]
    pyplot.close("all")


def test_the_scikit_learn_names():
    random = np.random.default_rng(0)
    y_true = random.integers(2, size=100)
    y_score = random.normal(y_true).round(1)
    y_pred = (y_score > 0.5).astype(int)
    names = vars(metrics) | {"y_true": y_true, "y_score": y_score, "y_pred": y_pred}
    curve, outcomes = cr.roc_curve(y_true, y_score), cr.confusion_matrix(y_true, y_pred).outcomes()

    pairs = re.findall(r"^[|-] `cr\.(\w+)`.*? `(\w+_score\(.*?)`", it.prose, re.M)
    assert len(pairs) == 10
    on_curves = {
        "auc": cr.auc(curve),
        "average_precision": cr.average_precision(curve),
        "partial_auc": cr.partial_auc(curve, standardized=True),
    }
    for ours, theirs in pairs:
        value = on_curves[ours] if ours in on_curves else getattr(cr, ours)(outcomes)
        assert value == pytest.approx(eval(theirs, names)), ours
