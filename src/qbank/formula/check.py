"""The way in: from a formula as its author typed it to canonical TeX."""

import re

from qbank.formula.core import convert
from qbank.formula.environments import DISPLAY_ENVIRONMENTS
from qbank.formula.errors import FormulaError
from qbank.formula.grammar import Numbering
from qbank.formula.limits import check_brackets, check_depth
from qbank.formula.macros import Macros
from qbank.formula.parser import parse
from qbank.formula.text import TEXT_RUN
from qbank.formula.vocabulary import MAX_LENGTH

__all__ = ["DISPLAY_ENVIRONMENTS", "prepare", "with_decimal_commas"]

# Not in text, not after a lone script, and not in a list such as 1,2,3.
_DECIMAL_COMMA = re.compile(rf"{TEXT_RUN}|(?<![\d_^])(?<!\d,)(\d+),(?=\d++(?!,\d))")


def prepare(tex: str, display: bool, macros: Macros, numbering: Numbering | None = None) -> str:
    """Canonical TeX on one line, valid inside \\(…\\) or \\[…\\], that every target can set."""
    if len(tex) > MAX_LENGTH:
        message = f"this formula is longer than {MAX_LENGTH} characters"
        raise FormulaError("math-limit", message, "split it, or look for a missing closing $")
    canonical = parse(tex, macros.by_command, macros.notation, numbering).strip()
    if "  " in canonical or not canonical.isprintable():
        canonical = re.sub(r"\s+", " ", canonical)
    if not canonical:
        raise FormulaError("math-syntax", "this formula is empty", "fill it in or remove it")
    if canonical[-1] == "\\":
        canonical += " {}"
    try:
        check_brackets(canonical)
        check_depth(convert(canonical, display))
    except FormulaError as error:
        error.length = len(tex)
        raise
    return canonical


def with_decimal_commas(canonical: str) -> str:
    """Without the gap that TeX puts after the comma of 4,75."""
    return _DECIMAL_COMMA.sub(lambda found: found[3] + "{,}" if found[3] else found[0], canonical)
