"""Where a student's answers are kept, and under which names.

In JupyterLab they are in the metadata of their cell, under WORK, by slot: "answer 1" is the cell's
first box. Elsewhere they are in the browser's storage, by name. Neither depends on a box's advice
or on its cell's code, so a lesson can be reworded.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from IPython import get_ipython

from .standalone import traits_in

WORK = "classroom_work"

_made: Counter[tuple[str, str]] = Counter()  # boxes of each kind, in each run of a cell


def place_for(kind: str, identity: object) -> dict[str, Any]:
    """The traits that tell a new box where its work is. `identity` is what it asks, as JSON."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    run = request.get("header", {}).get("msg_id")
    if run:
        _made[run, kind] += 1
    name = name_for(identity, request.get("metadata", {}).get("cellId"))
    return {
        "_slot": f"{kind} {_made[run, kind] or 1}",
        "_name": name,
        "_earlier_names": _names_in_release_1_1().get(name, []),
    }


def name_for(identity: object, cell: str | None) -> str:
    return hashlib.sha256(json.dumps([identity, cell]).encode()).hexdigest()[:16]


@cache
def _names_in_release_1_1() -> dict[str, list[str]]:
    """That release made a name from a box's whole key, so its lessons' names are listed."""
    return json.loads(Path(__file__).with_name("names-1.1.json").read_bytes())


def work_in(cell: Mapping[str, Any]) -> dict[str, Any]:
    """A saved cell's answers by slot, with those that release 1.1 kept in its outputs."""
    work, met = {}, Counter[str]()
    for output in cell.get("outputs", []):
        traits = traits_in("".join(output.get("data", {}).get("text/html", "")))
        if "_work" in traits:
            kind = "drill" if "_bank" in traits else "answer"
            met[kind] += 1
            if traits["_work"]:
                work[traits.get("_slot", f"{kind} {met[kind]}")] = traits["_work"]
    return work | cell["metadata"].get(WORK, {})
