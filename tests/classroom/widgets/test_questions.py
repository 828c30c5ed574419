import base64
import json
import math
import zlib

import pytest

import classroom as cr
from classroom.widgets.saved_work import WORK, work_in
from tests.browser import release_1_1
from tests.examples import DOGS


@pytest.mark.parametrize(
    "text",
    ["0.769", ".769", "0,769", "100/130", "100 / (100 + 30)", "76.9%", " 76,92 % ", "1 − 3/13",
     "7.69e-1", "10 × 1 ÷ 13", "1,000/1,300", "2 - 1 - 3/13", "20/2/13", "-(-10/13)"],
)  # fmt: skip
def test_a_box_reads_numbers_as_people_type_them(text):
    assert cr.ask(cr.ppv, DOGS.outcomes("Pug")).check(text).correct


@pytest.mark.parametrize(
    "text",
    ["", " ", "ten", "1/", "(1", "1)", "1 2", "1.2.3", "2**9999999", "__import__('os')", "٣",
     "(" * 199, "1+" * 5000 + "1", "1,250"],
    ids=range(14),
)  # fmt: skip
def test_text_that_is_no_number_is_not_a_wrong_answer(text):
    feedback = cr.ask(0.25).check(text)
    assert feedback.mistake == "unanswered" and repr(feedback).startswith("Your turn.")


def test_a_comma_before_three_digits_is_right_if_either_reading_is():
    assert cr.ask(1250).check("1,250") and cr.ask(1.25).check("1,250")
    assert "two ways" in cr.ask(7).check("1,250").message


def test_undefined_and_infinite_answers():
    assert all(cr.ask("undefined").check(text) for text in ("Undefined", "0/0", "nan"))
    assert cr.ask(math.inf).check("inf") and cr.ask(math.inf).check("3/0")
    assert not cr.ask("undefined").check("0") and not cr.ask(0).check("undefined")


def test_four_counts():
    box = cr.ask(DOGS.outcomes, "Pug")
    assert box.check(["100", "0", "30", "100 - 30"]) and box.check(DOGS.outcomes("Pug"))
    assert box.check(["100", "30", "0", "70"]).mistake == "transposed"
    assert "again: FP, TN." in box.check(["100", "0", "31", "69"]).message
    for last in ("", "-1", "0.5", "inf", "undefined", "1e99"):
        assert box.check(["100", "0", "30", last]).mistake == "unanswered"


def test_what_a_notebook_saves_is_stable_and_gives_nothing_away():
    first, second = (cr.ask(58, mistakes={50: "Row."})._repr_mimebundle_()[0] for _ in range(2))
    assert first["text/html"] == second["text/html"]
    assert first["text/plain"] == repr(cr.ask(cr.ppv, DOGS.outcomes("Pug")))


def bank_of(drill):
    return json.loads(zlib.decompress(base64.b64decode(drill._bank)))


def test_the_mixed_drill_stores_twenty_of_each_kind_in_a_small_page():
    drill = cr.drill()
    assert {len({v["html"] for v in kind["variants"]}) for kind in bank_of(drill)} == {20}
    assert len({kind["topic"] for kind in bank_of(drill)}) == 10
    assert [topic["lesson"] for topic in drill._topics if topic["ticked"]] == [1, 2, 3, 4, 5, 6]
    assert len(drill._repr_mimebundle_()[0]["text/html"]) < 500_000


def test_a_drill_of_named_topics_has_just_those_and_draws_more_when_asked():
    drill = cr.drill(["groups", "ROC"])
    assert [(t["name"], t["ticked"]) for t in drill._topics] == [("roc", True), ("groups", True)]
    before = bank_of(drill)
    drill._batch += 1
    assert [kind["name"] for kind in bank_of(drill)] == [kind["name"] for kind in before]
    assert bank_of(drill) != before


def test_the_name_of_an_answer_depends_only_on_what_is_right():
    plain, advised = cr.ask(0.65), cr.ask(26 / 40, mistakes={0.5: "Other advice."})
    assert plain._name == advised._name != cr.ask(0.66)._name


def test_the_work_in_a_notebook_of_release_1_1_is_read_and_newer_work_replaces_it():
    cells = {cell["id"]: cell for cell in release_1_1.notebook()["cells"]}
    *boxes, drill = (cells[id] for id in release_1_1.CELLS)
    assert [work_in(cell)["answer 1"]["texts"][0] for cell in boxes] == release_1_1.ANSWERS
    assert work_in(drill)["drill 1"]["scores"] == {"matrices": [0, 1]}
    assert sum(bool(work_in(cell)) for cell in cells.values()) == 4
    boxes[0]["metadata"][WORK] = {"answer 1": {"texts": ["1"]}}
    assert work_in(boxes[0]) == {"answer 1": {"texts": ["1"]}}
