"""What every widget shares: its script, its styles, and an output that outlives the kernel."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from classroom.display import theme

from .standalone import standalone_html

STATIC = Path(__file__).parent / "static"


def _joined(*names: str) -> str:
    """Files one after another, as written. anywidget loads from a blob, where imports fail."""
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)


def _colours() -> str:
    colours = {**theme.OUTCOME_COLOURS, "lift": theme.LIFT, "cost": theme.COST}
    variables = " ".join(f"--{name.lower()}: {colour};" for name, colour in colours.items())
    return f".cr {{ {variables} }}\n"


class _TakesFiles(traitlets.MetaHasTraits):
    """Reads a class line's keywords. Colab's traitlets would not pass them to __init_subclass__."""

    def __new__(
        cls,
        name: str,
        bases: tuple[type, ...],
        namespace: dict[str, Any],
        script: str = "",
        parts: Sequence[str] = (),
        styles: str = "",
    ) -> Any:
        if script:
            namespace["_esm"] = _joined(
                *(f"parts/{part}.js" for part in ["shared", *parts]), script
            )
        if styles:
            inherited = next(base._css for base in bases if issubclass(base, Widget))
            namespace["_css"] = inherited + _joined(styles)
        return super().__new__(cls, name, bases, namespace)

    def __init__(
        cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **_: Any
    ) -> None:
        super().__init__(name, bases, namespace)


class Widget(anywidget.AnyWidget, metaclass=_TakesFiles):
    """A subclass names its files in static/, and defines a __repr__ that is the same in every run.

    `script` defines `render` and ends with the line `export default { render };`. It can use all
    that parts/shared.js and the files named in `parts` define. `styles` adds to its parent's.
    """

    _css = _colours() + _joined("shared.css")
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
