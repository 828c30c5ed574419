"""The data sets are what datasets/README.md says they are."""

import re

import pytest

import classroom as cr
from classroom.data import CLASSES, kit_folder


@pytest.mark.parametrize("name", CLASSES)
def test_has_the_stated_rows_and_no_gaps(name):
    readme = (kit_folder("datasets") / "README.md").read_text(encoding="utf-8")
    table = cr.load(name)
    assert re.search(rf"^\| `{name}` \| ([\d,]+) \|", readme, re.M)[1] == f"{len(table):,}"
    assert table.notna().all(axis=None)


@pytest.mark.parametrize(
    ("group", "published"),
    [
        ("Black", cr.Outcomes(tp=1369, fn=532, fp=805, tn=990)),
        ("White", cr.Outcomes(tp=505, fn=461, fp=349, tn=1139)),
    ],
)
def test_recidivism_gives_propublicas_tables(group, published):
    people = cr.load("recidivism").query("group == @group")
    assert list(people.columns) == ["group", "actual", "score"]
    assert cr.roc_curve(people.actual, people.score, positive="arrested again").at(5) == published


def test_penguins_have_the_sources_counts():
    penguins = cr.load("penguins")
    assert penguins.actual.value_counts().to_dict() == {"male": 168, "female": 165}
    species = penguins.species.value_counts().to_dict()
    assert species == {"Adelie": 146, "Gentoo": 119, "Chinstrap": 68}
