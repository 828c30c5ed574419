"""A table that names its rows and columns is read by those names."""

import pandas as pd
import pytest

import classroom as cr

ACTUAL, PREDICTED = pd.Series(list("aaabbbbbbb")), pd.Series(list("abbaaabbbb"))
TABLE = pd.crosstab(ACTUAL, PREDICTED)


@pytest.mark.parametrize("labels", [["a", "b"], ["b", "a"], ["b", "c", "a"]])
@pytest.mark.parametrize("table", [TABLE, TABLE[["b", "a"]], TABLE.loc[["b", "a"]]])
def test_a_table_is_arranged_by_the_labels(table, labels):
    assert cr.ConfusionMatrix(table, labels) == cr.confusion_matrix(ACTUAL, PREDICTED, labels)


def test_a_class_that_is_never_predicted_has_a_column_of_zeros():
    table = pd.crosstab(ACTUAL, pd.Series(["b"] * 10))
    assert cr.ConfusionMatrix(table, ["b", "a"]).counts.tolist() == [[7, 0], [3, 0]]


def test_whole_numbers_and_booleans_are_labels_too():
    for kind in bool, int:
        table = pd.crosstab((ACTUAL == "b").astype(kind), (PREDICTED == "b").astype(kind))
        for labels in [1, 0], [True, False]:
            assert cr.ConfusionMatrix(table, labels).counts.tolist() == [[4, 3], [2, 1]]


def test_new_names_go_by_position_and_columns_follow_rows():
    for labels in ["Pug", "Lab"], ["a", "Lab"], None:
        assert cr.ConfusionMatrix(TABLE[["b", "a"]], labels).counts.tolist() == [[1, 2], [3, 4]]


def test_columns_with_other_names_than_the_rows_go_by_position():
    table = TABLE.add_prefix("called ")
    assert cr.ConfusionMatrix(table, ["b", "a"]).counts.tolist() == [[4, 3], [2, 1]]


def test_pandas_own_numbering_is_no_label():
    table = pd.DataFrame([[1, 2], [3, 4]])
    assert cr.ConfusionMatrix(table, [1, 0]).counts.tolist() == [[1, 2], [3, 4]]


def test_a_class_may_not_take_anothers_name():
    with pytest.raises(ValueError, match="The table's classes are 'a', 'b'"):
        cr.ConfusionMatrix(TABLE, ["b", "c"])


DOGS = cr.load("dogs")
COUNTED = cr.confusion_matrix(DOGS.actual, DOGS.predicted)


@pytest.mark.parametrize(
    "table",
    [
        pd.crosstab(DOGS.actual, DOGS.predicted),
        pd.crosstab(DOGS.actual, DOGS.predicted, margins=True),
        pd.crosstab(DOGS.actual, DOGS.predicted, margins=True, margins_name="Total"),
        pd.crosstab(DOGS.actual, DOGS.predicted, margins=True).iloc[:-1],
        pd.crosstab(DOGS.predicted, DOGS.actual),
        pd.DataFrame(COUNTED.counts, ["Actual Pug", "Actual Lab"], ["Called Pug", "Called Lab"]),
        pd.DataFrame(COUNTED.counts.T, ["Called Pug", "Called Lab"], ["Actual Pug", "Actual Lab"]),
    ],
)
@pytest.mark.parametrize("labels", [None, ["Pug", "Lab"]])
def test_any_crosstab_of_the_dogs_gives_their_matrix(table, labels):
    assert cr.ConfusionMatrix(table, labels) == COUNTED


def test_totals_that_are_not_named_so_are_refused():
    table = pd.crosstab(DOGS.actual, DOGS.predicted, margins=True, margins_name="Summe")
    for counts in table, table.to_numpy():
        with pytest.raises(ValueError, match="are the totals of the others"):
            cr.ConfusionMatrix(counts)
    assert cr.ConfusionMatrix(table, ["Pug", "Lab", "Summe"]).total == 800


@pytest.mark.parametrize(
    ("actual", "predicted"),
    [
        ([1, 2, 2], [0, 1, 1]),
        ([-1, 1, 1], [0, 1, 1]),
        ([1, 2, 3], [0, 1, 1]),
        (["Spam", "Real", "Real"], ["spam", "real", "real"]),
        (["Spam", "Real", "Real"], ["Spam", "Real", "Real "]),
        (["yes", "no", "no"], [True, False, False]),
    ],
)
def test_two_codings_of_the_classes_are_refused_and_both_are_named(actual, predicted):
    for count in cr.confusion_matrix, lambda a, p: cr.ConfusionMatrix(pd.crosstab(a, p)):
        with pytest.raises(ValueError, match="same names in both") as refusal:
            count(pd.Series(actual), pd.Series(predicted))
        assert all(repr(label) in str(refusal.value) for label in actual + predicted)


def test_a_class_that_only_one_side_has_is_fine():
    assert cr.confusion_matrix([1, 2, 3], [1, 2, 2]).total == 3
    assert cr.confusion_matrix([1, 2, 2], [1, 2, 3]).total == 3
    assert cr.confusion_matrix([1, 2], [0, 1], labels=[0, 1, 2]).total == 2
