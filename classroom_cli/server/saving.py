"""Save each widget as HTML that shows what was on the screen, and never as "model not found".

An output names its live widget by an id, which leads nowhere once the kernel has gone. The state
that JupyterLab saves does not help: it holds only the running kernel's widgets, and on a busy
computer JupyterLab gives up on an id before it has read that state. With no id, it shows the HTML.
"""

from contextlib import suppress
from typing import Any

from classroom.widgets.standalone import STATE, VIEW, is_standalone, traits_in, with_state

ON_SCREEN = "classroom_on_screen"  # what static/saved_work.js sends in the notebook's metadata
Forms = dict[str, Any]


def keep_widgets_showing(model: dict[str, Any], **_: object) -> None:
    notebook = model.get("content")
    if model.get("type") != "notebook" or not notebook:
        return
    on_screen = notebook.get("metadata", {}).pop(ON_SCREEN, [])
    cells = [cell for cell in notebook.get("cells", []) if cell.get("cell_type") == "code"]
    if not any("classroom" in "".join(cell["source"]) for cell in cells):
        return  # this extension runs for every notebook, and leaves those of other projects alone
    widgets = notebook["metadata"].get("widgets", {}).get(STATE, {}).get("state", {})
    for cell in cells:
        _drop_ids(_live_outputs(cell), widgets)
    if not any(_live_outputs(cell) for cell in cells):
        notebook["metadata"].pop("widgets", None)
    for change in on_screen:
        with suppress(LookupError):  # the output may have gone, or be a box of several widgets
            output = notebook["cells"][change["cell"]]["outputs"][change["output"]]
            _change_traits(output["data"], change["traits"])


def _change_traits(forms: Forms, changed: dict[str, Any]) -> None:
    html = "".join(forms["text/html"])
    traits = traits_in(html)
    if traits and changed.keys() <= traits.keys():
        forms["text/html"] = with_state(html, traits | changed)


def _live_outputs(cell: dict[str, Any]) -> list[Forms]:
    return [output["data"] for output in cell.get("outputs", []) if VIEW in output.get("data", {})]


def _drop_ids(outputs: list[Forms], widgets: dict[str, Any]) -> None:
    """Other widgets keep their ids, except beside one of ours, which they could no longer move."""
    states = [widgets.get(forms[VIEW]["model_id"], {}).get("state") for forms in outputs]
    has_ours = any(state and is_standalone(state) for state in states)
    for forms, state in zip(outputs, states, strict=True):
        if state and is_standalone(state) and "text/html" in forms:
            # What the student dragged or typed is then still there when the notebook is reopened.
            forms["text/html"] = with_state("".join(forms["text/html"]), state)
        if state is None or has_ours:
            del forms[VIEW]
