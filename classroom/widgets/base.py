"""What every widget shares: its script, its styles, and an output that outlives the kernel."""

from html import escape
from typing import Any

import anywidget
import traitlets

from .assets import COLOURS, styles
from .standalone import standalone_html


class Widget(anywidget.AnyWidget):
    """A subclass sets `_esm = script("name.js")`, and has a __repr__ that is the same in every run.

    The script defines `render`, and ends with the line `export default { render };`.
    """

    _css = COLOURS + styles("shared.css")
    # Inherited by every subclass, so that the export knows one from its saved traits alone.
    _is_standalone = traitlets.Bool(True).tag(sync=True)
    # ipywidgets 7 has this method, and IPython would call it in place of _repr_mimebundle_.
    _ipython_display_ = None

    def trait_metadata(self, traitname: str, key: str, default: Any = None) -> Any:
        # The browser sends changes in batches. An echo of one batch would undo what came after it.
        return False if key == "echo_update" else super().trait_metadata(traitname, key, default)

    def _fallback(self) -> str:
        """The HTML that shows where no script may run."""
        return f"<p>{escape(repr(self))}</p>"

    def _forms(self, fallback: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, HTML that needs no kernel, and text for nbval. Then their metadata."""
        live, metadata = super()._repr_mimebundle_() or ({}, {})  # Colab needs the metadata
        html = standalone_html(self.get_state(), fallback)
        return live | {"text/html": html, "text/plain": repr(self)}, metadata

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._forms(self._fallback())
