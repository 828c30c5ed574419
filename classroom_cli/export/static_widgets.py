"""Replace plain ipywidgets with static HTML that shows their last state."""

from collections.abc import Iterator
from html import escape
from typing import Any

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_output

from classroom.widgets.standalone import STATE, VIEW, is_standalone, standalone_html


def replace_widgets(notebook: NotebookNode) -> None:
    """Also marks each cell that had such a widget as needing a kernel."""
    models = notebook.metadata.pop("widgets", {}).get(STATE, {}).get("state", {})
    states = {name: model["state"] for name, model in models.items()}
    for cell in notebook.cells:
        if any(map(_is_bare_widget, cell.get("outputs", []))):
            cell.outputs = list(_static_outputs(cell.outputs, states))
            cell.metadata.needs_kernel = True


def _is_bare_widget(output: NotebookNode) -> bool:
    return VIEW in output.get("data", {}) and "text/html" not in output.data


def _static_outputs(outputs: list[NotebookNode], states: dict[str, Any]) -> Iterator[NotebookNode]:
    for output in outputs:
        if _is_bare_widget(output):
            yield from _as_html(states.get(output.data[VIEW]["model_id"], {}), states)
        else:
            yield output


def _as_html(state: dict[str, Any], states: dict[str, Any]) -> Iterator[NotebookNode]:
    if "children" in state:
        for child in state["children"]:
            yield from _as_html(states[child.removeprefix("IPY_MODEL_")], states)
    elif "outputs" in state:
        yield from _static_outputs(from_dict(state["outputs"]), states)
    else:
        # Inside a VBox, the kit's own widgets lose their HTML too.
        html = standalone_html(state) if is_standalone(state) else _control(state)
        yield new_output("display_data", {"text/html": html})


def _control(state: dict[str, Any]) -> str:
    name, value = escape(state.get("description") or ""), state.get("value", "")
    track = ""
    if state.get("_model_name") in ("FloatSliderModel", "IntSliderModel"):
        share = (value - state["min"]) / (state["max"] - state["min"] or 1)
        track, value = f'<span class="track" style="--at:{share:.0%}"></span>', f"{value:g}"
    elif isinstance(state.get("index"), int):
        value = state["_options_labels"][state["index"]]
    return f'<div class="control">{name} {track} <b>{escape(str(value))}</b></div>'
