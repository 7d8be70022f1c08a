"""Canonical TeX to MathML, by math-core, around the gaps that math-core has."""

import re

import math_core

from qbank.formula.errors import FormulaError
from qbank.formula.text import TEXT_RUN, unescape
from qbank.formula.vocabulary import COLORS, MAX_COLUMNS

_CONVERTER = math_core.LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)

# math-core changes these in text, or the spaces after them, so they pass in private-use disguise.
DISGUISES = {ord(char): 0xE000 + index for index, char in enumerate("\\{}$%#&^_~\"'`")}

_RESPELLED = {
    r"\ldots": r"\mathinner{…}",
    r"\mathopen": r"\mathord",
    r"\mathclose": r"\mathord",
    r"\colon": r"\mkern2mu{:}\mkern6mu ",
    r"\begin{smallmatrix}": r"\begin{subarray}{" + "c" * MAX_COLUMNS + "}",
    r"\end{smallmatrix}": r"\end{subarray}",
    r"\end{alignedat}": r"\end{aligned}",
    **{rf"\color{{{name}}}": rf"\color[RGB]{{{r},{g},{b}}}" for name, (r, g, b) in COLORS.items()},
}
_GAPS = re.compile(
    TEXT_RUN + r"|\\\\\[[^\]]*\]|\\ldots|\\colon|\\color\{[a-z]+\}|\\math(?:open|close)"
    r"|\\end\{(?:smallmatrix|alignedat)\}"
    r"|\\begin\{(?:alignedat\}[^}]*\}|smallmatrix\}|[a-z]+\}\[.\])"
    r"|\\operatorname\*\{[^{}]*\}\\(?:no)?limits|\\(?<=\}\\)(?:no)?limits"
)


def _bridge(match: re.Match[str]) -> str:
    found = match[0]
    if match[1]:
        return f"\\{match[1]}{{{unescape(match[2]).translate(DISGUISES)}}}"
    if found.startswith("\\\\"):
        return "\\\\"
    if found.startswith(r"\begin{alignedat"):
        return r"\begin{aligned}"
    if found.endswith("]"):
        return found[:-3]
    if found.endswith("limits") and not found.startswith(r"\operatorname"):
        return " "
    return _RESPELLED.get(found, found)


def convert(tex: str, display: bool) -> str:
    """MathML whose text still wears the DISGUISES."""
    try:
        return _CONVERTER.convert_with_local_state(_GAPS.sub(_bridge, tex), displaystyle=display)
    except math_core.LatexError as error:
        reason = str(error).partition(": ")[2].rstrip(".")
        help = "put braces around the parts that belong together, or write it more simply"
        raise FormulaError("math-syntax", f"this formula can't be set: {reason}", help) from None
