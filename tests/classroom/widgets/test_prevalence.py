"""The prevalence explorer's counts, against Bayes' rule."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import classroom as cr

RATES = st.floats(0.01, 0.9999) | st.integers(1, 99).map(lambda n: n / 100)


@given(RATES, RATES, RATES | st.floats(1e-7, 0.01))
def test_rounding_to_whole_people_changes_no_rate_that_is_shown(found, cleared, prevalence):
    o = cr.prevalence_explorer(found, cleared, prevalence)._outcomes()
    tp, tn = prevalence * found, (1 - prevalence) * cleared
    exact = tp / (tp + 1 - prevalence - tn), tn / (tn + prevalence - tp), tp + tn
    assert (cr.ppv(o), cr.npv(o), cr.accuracy(o)) == pytest.approx(exact, abs=2e-4)


@pytest.mark.parametrize(("prevalence", "ppv"), [(0.0017, "0.133"), (0.0004, "0.035")])
def test_the_population_grows_as_the_class_gets_rarer(prevalence, ppv):
    assert f"= {ppv}, NPV" in repr(cr.prevalence_explorer(0.9, 0.99, prevalence))


def test_the_usual_test_is_given_to_1000_people_at_every_hundredth():
    explorer = cr.prevalence_explorer()
    for hundredths in range(101):
        explorer.prevalence = hundredths / 100
        assert sum(vars(explorer._outcomes()).values()) == 1000


@pytest.mark.parametrize("labels", ["ab", ["Fraud"], ["a", "a"], None])
def test_labels_must_be_two_names(labels):
    with pytest.raises(ValueError, match="two classes"):
        cr.prevalence_explorer(labels=labels)
