"""Write notebooks without nbformat's checks, which take longer than grading one does."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from nbformat import NotebookNode, from_dict


def notebook_json(cells: Sequence[NotebookNode], metadata: Mapping[str, Any]) -> str:
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook)


def markdown_cell(name: str, source: str) -> NotebookNode:
    return from_dict({"cell_type": "markdown", "id": name, "metadata": {}, "source": source})


def verbatim(text: str, code: bool = False) -> str:
    """Markdown that shows this text as it is: nothing in it becomes HTML, a link or maths."""
    escaped = re.sub(r"[&<>$\\`\r\n]", lambda sign: f"&#{ord(sign[0])};", text)
    font = "" if code else ";font-family:inherit"
    return f'<pre style="white-space:pre-wrap;word-break:normal;margin:0{font}">{escaped}</pre>'
