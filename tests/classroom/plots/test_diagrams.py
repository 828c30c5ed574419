import numpy as np
import pytest
from matplotlib import pyplot
from sklearn.datasets import load_digits

import classroom as cr
from classroom.plots import diagrams, drawings

SIX = cr.roc_curve([1, 1, 0, 1, 0, 0], [6, 5, 4, 3, 2, 1])


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


def test_a_frequency_tree_has_every_count_and_share():
    ax = diagrams.frequency_tree(cr.Outcomes(tp=20, fn=10, fp=180, tn=1820))
    assert [" ".join(text.get_text().split()) for text in ax.texts] == [
        "2,030 people",
        "1.48%", "30 sick", "66.7%", "20 test positive (TP)", "33.3%", "10 test negative (FN)",
        "98.5%", "2,000 healthy", "9%", "180 test positive (FP)", "91%", "1,820 test negative (TN)",
    ]  # fmt: skip


def test_an_empty_class_in_a_tree_has_no_shares():
    ax = diagrams.frequency_tree(cr.Outcomes(tp=0, fn=0, fp=1, tn=3))
    shares = [text.get_text() for text in ax.texts if "%" in text.get_text()]
    assert shares == ["0%", "100%", "25%", "75%"]


def test_the_cost_is_drawn_at_and_between_the_scores():
    total, *_, diamond = diagrams.cost_against_cutoff(SIX, fn_cost=5, fp_cost=1).lines
    corners = total.get_path().vertices
    for (high, cost), (low, next_cost) in zip(corners[:-1], corners[1:], strict=True):
        if high != low:
            errors = SIX.at((high + low) / 2)
            assert cost == next_cost == 5 * errors.fn + errors.fp
    assert diamond.get_xydata().tolist() == [[3, 1]]


def test_a_walk_stops_at_its_cutoff():
    path, _ = diagrams.roc_walk(list("ppnpn"), [5, 4, 3, 2, 1], "p", cutoff=3).lines
    assert path.get_xydata().tolist() == [[0, 0], [0, 1 / 3], [0, 2 / 3], [0.5, 2 / 3]]


def test_a_square_is_shaded_when_its_positive_scores_higher():
    ax = diagrams.pair_grid([3, 6, 5], [1, 4], ("pug", "lab"))
    (shaded,) = ax.collections[0].get_paths()
    for row in ax.get_yticklabels():
        for column in ax.get_xticklabels():
            middle = column.get_position()[0], row.get_position()[1]
            wins = float(row.get_text()) > float(column.get_text())
            assert shaded.contains_point(middle) == wins


def test_numbered_cutoffs_stand_on_their_points():
    ax = diagrams.numbered_cutoffs(SIX, {"strict": 5, "loose": 3})
    places = {text.get_text(): text.get_position() for text in ax.texts}
    assert (places["1"], places["2"]) == ((0, 2 / 3), (1 / 3, 1))
    assert "1: strict\n2: loose" in places


def test_an_unknown_drawing_lists_the_known_ones():
    with pytest.raises(ValueError, match="no drawing of 'Cat'. Choose from Pug, Lab"):
        drawings.draw_cases(["Pug", "Cat"])


def test_the_digits_are_the_real_images_of_the_commonest_mistakes():
    digits, images = cr.load("digits"), load_digits().images
    errors = cr.confusion_matrix(digits.actual, digits.predicted).counts * (1 - np.eye(10))
    rows = np.reshape(drawings.draw_mistaken_digits().axes, (3, 6))
    for row, count in zip(rows, sorted(errors.flat, reverse=True), strict=False):
        actual, predicted = (int(sign) for sign in row[0].get_ylabel() if sign.isdigit())
        assert errors[actual, predicted] == count
        real = images[(digits.actual == actual) & (digits.predicted == predicted)]
        assert np.array_equal([ax.images[0].get_array() for ax in row], real[:6])
