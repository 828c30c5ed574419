import datetime
import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import classroom as cr
from classroom_cli.grading.run.messages import read_report
from classroom_cli.grading.run.plain_data import BUILDERS, Opaque, pack, unpack

DOGS = cr.load("dogs")
VALUES = [
    None, ..., True, 7, 1.5, float("nan"), float("-inf"), 1 + 2j, "é\ud800", b"\0", range(1, 9, 2),
    Fraction(1, 3), Decimal("0.10"), datetime.date(2026, 1, 2), datetime.datetime(2026, 1, 2, 3),
    [1, (2, {3}), {(4, 5): frozenset([6])}], np.float32(0.7), np.int64(3), np.True_, np.str_("a"),
    np.arange(6).reshape(2, 3).T, np.array(["a", "bc"]), np.array([None, [1]], dtype=object),
    np.zeros((0, 2)), cr.Outcomes(tp=1, fn=2, fp=3, tn=4),
    cr.ConfusionMatrix([[1, 2], [3, 4]], ["a", "b"]), cr.roc_curve([1, 0, 1], [3, 2, 1]),
]  # fmt: skip
TABLES = [
    DOGS, DOGS[DOGS["pug_score"] > DOGS["pug_score"].median()], DOGS["actual"],
    pd.crosstab(DOGS["actual"], DOGS["predicted"]),
    pd.Series([1, None], dtype="Int64", name="n"), pd.Series(["a", None], index=["x", "x"]),
    pd.DataFrame({"a": [1, 1], "b": ["x", "y"], "c": [0.5, 2]}).set_index(["a", "b"]),
    pd.Series(pd.to_datetime(["2026-01-02"])),
]  # fmt: skip


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_value_arrives_as_it_was(value):
    arrived = unpack(pack(value))
    assert (type(arrived), repr(arrived)) == (type(value), repr(value))


@pytest.mark.parametrize("table", TABLES)
def test_a_table_arrives_as_it_was(table):
    is_frame = isinstance(table, pd.DataFrame)
    check = pd.testing.assert_frame_equal if is_frame else pd.testing.assert_series_equal
    check(unpack(pack(table)), table)


def test_a_very_long_int():
    assert unpack(pack(-(10**9000))) == -(10**9000)


def test_anything_else_is_opaque():
    loop = []
    loop.append(loop)
    for value in object(), len, loop, "x" * 3_000_000, np.zeros(1_000_000):
        assert isinstance(unpack(pack(value)), Opaque)


def test_an_array_of_pointers_is_refused():
    forged = json.dumps(["array", ["bytes", "AAAAAAAAAAA="], "|O8", ["tuple", ["int", "1"]]])
    assert isinstance(unpack(forged), Opaque)


KINDS = st.sampled_from([*BUILDERS, "table", "series", "function", "eval"])
LEAVES = st.none() | st.integers(-9, 9) | st.floats() | st.text(max_size=4)


@given(st.recursive(LEAVES, lambda parts: st.builds(lambda k, p: [k, *p], KINDS, st.lists(parts))))
def test_any_message_gives_a_value_that_is_plain_or_opaque(data):
    assert not callable(unpack(json.dumps(data)))


@pytest.mark.parametrize("message", [{"score": 20}, {"text": 1}, {"line": "1"}, {"number": "1"}])
def test_a_report_of_another_form_is_refused(message):
    with pytest.raises(TypeError):
        read_report(message)


def test_a_report_keeps_a_short_text_and_takes_no_unknown_field():
    assert len(read_report({"text": "x" * 99_999}).text) == 5000
    with pytest.raises(TypeError):
        read_report({"pictures": ['"><script>']})
