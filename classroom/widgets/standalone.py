"""A widget as HTML that needs no kernel, for exported pages and reopened notebooks."""

import json
from collections.abc import Mapping
from typing import Any

# Where a notebook keeps a live widget's id, in an output, and its traits, in the metadata.
VIEW = "application/vnd.jupyter.widget-view+json"
STATE = "application/vnd.jupyter.widget-state+json"

LAST_LINE = "export default { render };\n"
MOUNT = "mount(render, document.currentScript.parentElement, "
END = ");})()</script></div>"
PLUMBING = ("_anywidget", "_css", "_dom_", "_esm", "_model_", "_view_", "_is_standalone")
UNUSED = {"layout", "tabbable", "tooltip"}


def is_standalone(state: Mapping[str, Any]) -> bool:
    """Whether these are the traits of one of the kit's widgets, or of a subclass of one."""
    return bool(state.get("_is_standalone"))


def standalone_html(state: Mapping[str, Any], fallback: str = "") -> str:
    """Shows `fallback` until the script runs, which in an untrusted notebook is never."""
    # Only a module may export, and only a script that is no module can find its place on the page.
    script = state["_esm"].removesuffix(LAST_LINE)
    return (
        f'<div class="cr-static"><style>{state["_css"]}</style>'
        f'<div class="cr-fallback">{fallback}</div>'
        f'<script>(() => {{"use strict";\n{script}\n{_ending(state)}'
    )


def traits_in(html: str) -> dict[str, Any]:
    """The traits that this HTML opens with. There are none if it is not a widget's."""
    try:
        return dict(json.loads(html.partition(f"\n{MOUNT}")[2].removesuffix(END)))
    except (ValueError, TypeError):
        return {}


def with_state(html: str, state: Mapping[str, Any]) -> str:
    """The same HTML, but opening with these traits."""
    return html.partition(f"\n{MOUNT}")[0] + f"\n{_ending(state)}"


def _ending(state: Mapping[str, Any]) -> str:
    traits = {
        name: value
        for name, value in state.items()
        if not name.startswith(PLUMBING) and name not in UNUSED
    }
    # With no "<" in it, a user's text cannot close the script.
    data = json.dumps(traits, separators=(",", ":"), sort_keys=True).replace("<", r"\u003c")
    return f"{MOUNT}{data}{END}"
