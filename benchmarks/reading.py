"""read_predictions against plain pandas.read_csv. The target is at most 30 times its time."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import classroom as cr

from .timing import median_seconds

STYLES = {"commas": (",", "."), "semicolons, decimal commas": (";", ",")}


def run() -> None:
    random = np.random.default_rng(0)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "predictions.csv"
        for rows in (100_000, 1_000_000):
            table = pd.DataFrame(
                {"class": random.choice(["sick", "healthy"], rows), "prob": random.random(rows)}
            )
            for style, (separator, decimal) in STYLES.items():
                table.to_csv(path, sep=separator, decimal=decimal, index_label="id")
                ours = partial(cr.read_predictions, path, actual="class", score="prob")
                plain = partial(pd.read_csv, path, sep=separator, decimal=decimal)
                pd.testing.assert_frame_equal(ours(), table, check_exact=True)
                our_time, plain_time = median_seconds(ours, plain)
                print(
                    f"{rows:>9,} rows, {style}: read_predictions {our_time:.3f} s, "
                    f"read_csv {plain_time:.3f} s, {our_time / plain_time:.1f} times as long"
                )
