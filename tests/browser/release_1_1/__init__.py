"""Answers as release 1.1 stored them in Chromium, for lesson 1 and the practice page.

Each time, the three boxes got ANSWERS. The drill got a wrong answer, and then "12" was typed for
its second question. In JupyterLab, the second box was changed to "26/40" after the last save.
"""

import gzip
import json
from pathlib import Path

HERE = Path(__file__).parent
LESSON = "01_confusion_matrices.ipynb"
ANSWERS = ["97/120", "26/34", "58"]
CELLS = ["cell-72", "cell-75", "cell-78", "cell-81"]  # the boxes, and the drill


def notebook() -> dict:
    return json.loads(gzip.decompress((HERE / f"{LESSON}.gz").read_bytes()))


def fill_storage(page, kind, folder=""):
    """`kind` is "jupyterlab", or "pages" with the path of the folder that holds them."""
    items = json.loads((HERE / "storage.json").read_bytes())[kind]
    page.evaluate(
        "items => Object.entries(items).forEach(item => localStorage.setItem(...item))",
        {name.replace("FOLDER", folder): work for name, work in items.items()},
    )
