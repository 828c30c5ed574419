"""Write a command so that the user can paste it into their own shell."""

import os
import re
import shlex
import sys
from pathlib import Path


def command_line(*words: str | Path) -> str:
    """One command, quoted for sh, cmd or PowerShell. Print several on lines of their own."""
    texts = [str(word) for word in words]
    if sys.platform != "win32":
        return shlex.join(texts)
    if "PROMPT" in os.environ:  # cmd sets this variable, and PowerShell does not
        return " ".join(text if _is_plain(text) else f'"{text}"' for text in texts)
    line = " ".join(text if _is_plain(text) else _for_powershell(text) for text in texts)
    # Without the &, PowerShell would take a quoted program for a piece of text.
    return line if _is_plain(texts[0]) else f"& {line}"


def python_module(module: str, *arguments: str | Path) -> str:
    """A command that runs with this very Python, which need not be on the PATH."""
    return command_line(sys.executable, "-m", module, *arguments)


def _is_plain(text: str) -> bool:
    # PowerShell splits an option such as --ServerApp.port=1 at its point.
    return bool(re.fullmatch(r"-[\w-]+|[\w./\\:][\w./\\:=-]*", text))


def _for_powershell(text: str) -> str:
    """Between single quotes, a quote is written twice. Curly ones count as quotes too."""
    return "'" + re.sub("(['‘’])", r"\1\1", text) + "'"
