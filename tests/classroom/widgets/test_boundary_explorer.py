"""The boundary explorer's scores, and what it refuses."""

import math

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import classroom as cr

PENGUINS = cr.load("penguins")
X, Y = PENGUINS[["bill_depth_mm", "body_mass_g"]], PENGUINS.actual
LOGISTIC = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, Y)


@pytest.mark.parametrize("positive", ["male", "female"])
@pytest.mark.parametrize(
    ("angle", "scores"),
    [(0, X.bill_depth_mm), (90, X.body_mass_g), (180, -X.bill_depth_mm), (-90, -X.body_mass_g)],
)
def test_along_an_axis_the_curve_is_that_of_one_measurement_with_its_ties(positive, angle, scores):
    curve = cr.boundary_explorer(X, Y, positive, angle=angle).curve
    fpr, tpr, _ = metrics.roc_curve(Y, scores, pos_label=positive, drop_intermediate=False)
    assert (curve.fpr.tolist(), curve.tpr.tolist()) == (fpr.tolist(), tpr.tolist())


@pytest.mark.parametrize("angle", [17, 46.5, 200, 1000])
def test_a_score_is_the_distance_across_the_line_whatever_the_units(angle):
    direction = [math.cos(math.radians(angle)), math.sin(math.radians(angle))]
    explorer = cr.boundary_explorer(X * [1e-9, 1e9], Y, "male", angle=angle)
    assert explorer.scores == pytest.approx(StandardScaler().fit_transform(X) @ direction, abs=1e-8)


def test_cases_on_one_sloping_line_are_tied():
    cases = [(x, y) for x in range(7) for y in range(7)]
    explorer = cr.boundary_explorer(cases, np.arange(49) % 2, angle=45)
    assert len(set(explorer.scores)) == 13


@pytest.mark.parametrize("positive", ["male", "female"])
@pytest.mark.parametrize("model", [LOGISTIC, RidgeClassifier().fit(X, Y)], ids=["proba", "margin"])
def test_a_model_opens_on_its_own_predictions(model, positive):
    explorer = cr.boundary_explorer(X, Y, positive, model=model)
    tn, fp, fn, tp = metrics.confusion_matrix(positive == Y, model.predict(X) == positive).ravel()
    assert explorer.curve.at(explorer.cutoff) == cr.Outcomes(tp=tp, fn=fn, fp=fp, tn=tn)


@pytest.mark.filterwarnings("error:These scores look like hard")
def test_setting_the_model_redraws_even_when_it_is_the_same_one_fitted_again():
    model = KNeighborsClassifier(25).fit(X, Y)
    explorer = cr.boundary_explorer(X, Y, "male", model=model, cutoff=0.7)
    before = explorer.get_state()["_fitted"]
    explorer.model = model.set_params(n_neighbors=1).fit(X, Y)
    assert explorer.get_state()["_fitted"] != before
    assert (explorer.cutoff, len(explorer.curve.cutoffs)) == (0.7, 3)
    explorer.model = None
    assert repr(explorer) == repr(cr.boundary_explorer(X, Y, "male"))


def test_a_refused_value_changes_nothing():
    explorer = cr.boundary_explorer(X, Y, "male", model=LOGISTIC)
    before = explorer.get_state()
    for trait, value in ("model", LogisticRegression()), ("angle", math.inf), ("cutoff", math.nan):
        with pytest.raises(ValueError):
            setattr(explorer, trait, value)
    assert explorer.get_state() == before and explorer.model is LOGISTIC


@pytest.mark.parametrize("cutoff", [-math.inf, math.inf])
def test_has_a_picture_when_all_are_called_the_same(cutoff):
    explorer = cr.boundary_explorer(X, Y, "male", cutoff=cutoff, show=["ppv", "lift"])
    assert explorer._repr_mimebundle_()[0]["image/png"]


REFUSED = {
    "two columns, but it has 7": {"X": PENGUINS},
    "two columns, but it has only one": {"X": X.body_mass_g},
    "'Adelie' in 'species'": {"X": PENGUINS[["species", "body_mass_g"]]},
    "missing value in 'bill_depth_mm', at position 2": {"X": X.drop(2).reindex(X.index)},
    "inf in 'body_mass_g'": {"X": X * [1, math.inf]},
    "'body_mass_g' is the same for every case": {"X": X.assign(body_mass_g=4)},
    "5,001 rows": {"X": np.ones((5001, 2))},
    "333 rows, but y has 10": {"y": Y[:10]},
    "two classes, but y has 3": {"y": PENGUINS.species},
    "which class is positive": {"positive": None},
    "has not been fitted": {"model": make_pipeline(StandardScaler(), LogisticRegression())},
    "predict_proba or decision_function": {"model": StandardScaler().fit(X)},
    "classes are False, True": {"model": RidgeClassifier().fit(X, Y == "male")},
    "fitted on 4 columns": {"model": RidgeClassifier().fit(PENGUINS.iloc[:, 3:], Y)},
    "in the same order": {"X": X.iloc[:, ::-1], "model": LOGISTIC},
    "cannot show 'cost'": {"show": ["cost"]},
}


@pytest.mark.parametrize("message", REFUSED)
def test_bad_input_gets_a_clear_error(message):
    with pytest.raises(ValueError, match=message):
        cr.boundary_explorer(**{"X": X, "y": Y, "positive": "male"} | REFUSED[message])
