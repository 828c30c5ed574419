"""A widget's script and styles, read from static/."""

import re
from pathlib import Path

from classroom.display import theme

STATIC = Path(__file__).parent / "static"
IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
EXPORT = re.compile(r"^export (?!default )", re.MULTILINE)
JSDOC = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)

_NAMED = {**theme.OUTCOME_COLOURS, "lift": theme.LIFT, "cost": theme.COST}
COLOURS = ".cr {" + "".join(f" --{name.lower()}: {_NAMED[name]};" for name in _NAMED) + " }\n"


def script(name: str | Path) -> str:
    """A script and all that it imports, as one text. anywidget cannot follow relative imports.

    The files end up in one scope, so no two may define the same name. JSDoc comments are left out,
    because every output in a saved notebook holds a copy of the script.
    """
    texts: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in texts:
            text = path.read_text(encoding="utf-8")
            for imported in IMPORT.findall(text):
                add((path.parent / imported).resolve())
            texts[path] = EXPORT.sub("", IMPORT.sub("", JSDOC.sub("", text)))

    add((STATIC / "parts/shared.js").resolve())  # HTML with no kernel calls its `mount`
    add((STATIC / name).resolve())
    return "".join(texts.values())


def styles(*names: str | Path) -> str:
    return "".join((STATIC / name).read_text(encoding="utf-8") for name in names)
