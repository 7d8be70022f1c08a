"""Canonical TeX to MathML, by math-core, around the gaps that math-core has."""

import re

import math_core

from qbank.formula.errors import FormulaError
from qbank.formula.text import TEXT_RUN, unescape
from qbank.formula.vocabulary import MAX_COLUMNS

_CONVERTER = math_core.LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)

# math-core changes these in text, or the spaces after them, so they pass in private-use disguise.
_DISGUISED = "\\{}$%#&^_~\"'`"
_DISGUISE = {ord(char): 0xE000 + index for index, char in enumerate(_DISGUISED)}
_UNDISGUISE = {code: chr(char) for char, code in _DISGUISE.items()} | {_DISGUISE[ord("&")]: "&amp;"}

_GAPS = re.compile(
    TEXT_RUN + r"|\\\\\[[^\]]*\]"
    r"|\\(?:begin|end)\{(?:aligned|alignedat|gathered|array|smallmatrix)\}"
    r"(?:\[.\])?(?:\{[1-9]\} ?)?"
    r"|\\operatorname\*\{[^{}]*\}|\} *\\(?:no)?limits"
)


def _bridge(match: re.Match[str]) -> str:
    found = match[0]
    if match[1]:
        return f"{match[1]}{{{unescape(match[2]).translate(_DISGUISE)}}}"
    if found.startswith("\\\\"):
        return "\\\\"
    if found.startswith("}"):
        return "}"
    if found.startswith(r"\operatorname"):
        return found
    command, _, rest = found.partition("}")
    if command.endswith("smallmatrix"):
        columns = "{" + "c" * MAX_COLUMNS + "}" if command.startswith(r"\begin") else ""
        return command.replace("smallmatrix", "subarray}") + columns
    if command == r"\begin{alignedat":
        return r"\begin{aligned}"
    return command.replace("alignedat", "aligned") + "}" + re.sub(r"^\[.\]", "", rest)


def convert(tex: str, display: bool) -> str:
    try:
        mathml = _CONVERTER.convert_with_local_state(_GAPS.sub(_bridge, tex), displaystyle=display)
    except math_core.LatexError as error:
        reason = str(error).partition(": ")[2].rstrip(".")
        mend = "put braces around the parts that belong together, or write it more simply"
        raise FormulaError("math-syntax", f"this formula can't be set: {reason}", mend) from None
    return mathml.translate(_UNDISGUISE) if r"\text" in tex else mathml
