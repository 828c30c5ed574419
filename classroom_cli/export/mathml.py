"""TeX as MathML, which browsers draw with no script."""

import re
from html import unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

# What JupyterLab's MathJax knows and latex2mathml does not.
MISSING_COMMANDS = (
    r"\newcommand{\arg}{\operatorname{arg}}\newcommand{\label}[1]{}"
    r"\newcommand{\nonumber}{}\newcommand{\notag}{}"
)
# Each environment's nearest kin that latex2mathml sets in rows, with no equation numbers.
ENVIRONMENTS = {
    "align": "align*",
    "aligned": "align*",
    "split": "align*",
    "eqnarray": "align*",
    "gather": "matrix",
    "gathered": "matrix",
    "multline": "matrix",
}
# Up to the brace that opens the definition's body.
DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|DeclareMathOperator|def)\*?\s*(?:\{\\\w+\}|\\\w+)"
    r"(?:\[[^]]*\]|#\d|\s)*(?=\{)"
)


class Typesetter:
    """One for each notebook, since a command that a cell defines holds in the cells after it."""

    def __init__(self) -> None:
        self._definitions = MISSING_COMMANDS

    def mathml(self, tex: str, display: str) -> str:
        formula = re.sub(r"\\(begin|end)\{(\w+)\*?\}", _known_environment, self._learn(tex))
        if not formula.strip():
            return ""
        try:
            maths = convert_to_element(f"{self._definitions} {formula}", display=display)
        except Exception:  # its errors share no base class
            raise ValueError(f"has maths that cannot be typeset: {tex.strip()}") from None
        for part in maths.iter():
            _tidy(part)
        return tostring(maths, encoding="unicode")

    def _learn(self, tex: str) -> str:
        """Keep the definitions in `tex` for later, and give back the rest."""
        while (head := DEFINITION.search(tex)) and (end := _end_of_group(tex, head.end())):
            self._definitions += tex[head.start() : end].replace(r"\renewcommand", r"\newcommand")
            tex = tex[: head.start()] + tex[end:]
        return tex


def _known_environment(found: re.Match[str]) -> str:
    return rf"\{found[1]}{{{ENVIRONMENTS[found[2]]}}}" if found[2] in ENVIRONMENTS else found[0]


def _end_of_group(tex: str, start: int) -> int | None:
    """The place after the brace that closes the one at `start`."""
    depth = 0
    for token in re.compile(r"\\.|[{}]").finditer(tex, start):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth == 0:
            return token.end()
    return None


def _tidy(part: Element) -> None:
    # It writes entities as text, and leaves \# in \text{} and unknown commands as typed.
    part.text = re.sub(r"\\([#$%&_{}])", r"\1", unescape(part.text or ""))
    if re.fullmatch(r"\\[a-zA-Z]+", part.text):
        raise ValueError(f"has maths with the unknown command {part.text}")
    if part.tag == "mi" and re.fullmatch("[a-zA-Z]+", part.text) and not part.attrib:
        part.set("class", "variable" if len(part.text) == 1 else "function")
    if part.tag == "mtext":
        # Browsers treat <mtext> as blank space, and so drop the gaps around a + between two.
        part.tag, part.attrib = "mi", {"mathvariant": "normal"} | part.attrib
