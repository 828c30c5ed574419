"""`Lesson.quotes` leaves a lesson's words free, and holds its numbers."""

import pytest

from .lesson import PATHS, Lesson


def quote_from(text):
    it = Lesson(PATHS[0])
    it.cells[0].source = text
    it.quotes(it.cells[0].id, 1820, 1830, f"{1820 / 1830:.3f}")


@pytest.mark.parametrize(
    "text",
    ["The NPV is 1820/1830 = 0.995.", "In lesson 3, 1,820 of the 1,830 are healthy: **0.995**"],
)
def test_any_wording_passes(text):
    quote_from(text)


@pytest.mark.parametrize(
    "text", ["1820/1830 = 0.996", "1820/1830 = 0.9951", "1820/1830 = −0.995", "1830/1820 = 0.995"]
)
def test_a_changed_number_fails(text):
    with pytest.raises(AssertionError):
        quote_from(text)
