"""Each student's own numbers, drawn from their id and a question's name.

Students keep these numbers, so no draw may ever change. They come from SHA-256, because NumPy does
not promise the same random numbers in every version. A draw is repeated until the usual wrong
answers differ from the right ones, by a rule that is fixed here and does not follow the judge.
"""

from .core_draws import Clinic, draw_clinic, draw_matrix, draw_scores
from .hw4_draws import (
    draw_forecasts,
    draw_ranking,
    draw_regions,
    draw_study,
    draw_test_patients,
    draw_trials,
    draw_unequal_matrix,
)
from .random_numbers import plain_id
from .table_draws import draw_rows

__all__ = [
    "Clinic",
    "draw_clinic",
    "draw_forecasts",
    "draw_matrix",
    "draw_ranking",
    "draw_regions",
    "draw_rows",
    "draw_scores",
    "draw_study",
    "draw_test_patients",
    "draw_trials",
    "draw_unequal_matrix",
    "plain_id",
]
