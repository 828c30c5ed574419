import re

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from sklearn import datasets, metrics
from sklearn.model_selection import GroupKFold

import classroom as cr
from classroom.data import kit_folder

from .answers import assert_boxes_judge_well, assert_exercises_judge_well
from .lesson import lesson, python_blocks, run_cell

it = lesson(7)


def snippet(word):
    (code,) = [code for code in python_blocks(it.prose) if word in code]
    return code


def step_1(settings):
    """The one cell, edited as a student edits it."""
    return re.sub(
        r'(?<=read_study\()\n    "sample.*?\n(?=\))', settings, it.cell("lab-5").source, flags=re.S
    )


def run_lab(settings):
    """Run every cell that uses the student's file."""
    names = {"np": np, "cr": cr}
    for code in [it.cell("forget").source, step_1(settings), *steps_after_1()]:
        exec(code, names)
        pyplot.close("all")
    return names["study"]


def steps_after_1():
    later = it.cells[it.cells.index(it.cell("lab-5")) + 1 :]
    return [c.source for c in later if c.cell_type == "code" and re.search(r"\bstudy\b", c.source)]


@pytest.mark.parametrize(
    ("settings", "first_cell"),
    [
        ('"sample_predictions.csv", actual="diagnosis", positive="x", score="probability"', 1),
        ('"sample_predictions.csv" actual="diagnosis"', 0),
    ],
)
def test_after_a_failed_step_1_no_cell_reports_on_the_earlier_file(
    settings, first_cell, monkeypatch
):
    monkeypatch.chdir(it.path.parent)
    names = dict(it.names)
    with pytest.raises((ValueError, SyntaxError)):
        for code in [it.cell("forget").source, step_1(settings)][first_cell:]:
            exec(code, names)
    counts, *others = steps_after_1()
    assert "step 1" in repr(run_cell(counts, names)) and len(others) > 5
    for code in others:
        with pytest.raises(RuntimeError, match="step 1"):
            exec(code, names)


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
    exec(snippet("to_csv"), dict(it.names))
    study = run_lab('"my_predictions.csv", actual="actual", positive=1, score="score"')
    assert study.tune.positives + study.test.positives == sum(data.target == 0)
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


def test_the_boxes():
    assert_boxes_judge_well(it)


def test_the_exercises():
    wrong_answers = {
        "confidence": [('said == "malignant"', 'said == "benign"', "still the probability")],
        "other-study": [
            ("other.test.at", "other.tune.at", "Report on test"),
            ("(other.tune,", "(other.test,", "Choose on tune"),
        ],
        "bootstrap": [
            ("resample.mean()", "found.mean()", "is the same"),
            ("resample.mean()", "resample.sum()", "counts"),
        ],
        "own-scores": [
            ("[:, 1]", "[:, 0]", "other class"),
            (
                'cross_val_predict(neighbours, X, y, method="predict_proba")',
                "neighbours.fit(X, y).predict_proba(X)",
                "trained on",
            ),
        ],
    }
    assert_exercises_judge_well(it, wrong_answers)


def test_the_exercises_numbers():
    low, high = it.bootstrap_interval(np.array([True] * 41 + [False] * 9))
    it.quotes("bootstrap-help", 41, 50, f"{low:.1f}", f"{high:.1f}")
    unfair = it.neighbours.fit(it.X, it.y).predict_proba(it.X)[:, 1]
    assert metrics.roc_auc_score(it.y, unfair) > it.neighbour_auc + 0.03


def test_the_call_for_patients_with_several_rows():
    (options,) = re.findall(r"`(cv=.*?)`", it.cell("lab-43").source)
    names = it.names | {"GroupKFold": GroupKFold, "patient_ids": np.arange(len(it.y)) // 2}
    assert len(eval(f"cross_val_predict(model, X, y, {options})", names)) == len(it.y)
