"""Limits on a whole formula, which keep math-core and its readers quick."""

import re
from itertools import accumulate

from qbank.formula.errors import FormulaError
from qbank.formula.symbols import CLOSING, OPENING
from qbank.formula.vocabulary import MAX_MATHML_DEPTH, MAX_OPEN_BRACKETS

_OPENING = {*OPENING, "(", "[", r"\{"}
_CLOSING = {*CLOSING, ")", "]", r"\}"}
# First what makes the bracket after it pair with nothing, then what math-core may pair.
_TOKENS = (
    r"(\\(?:left|right|middle|[bB]igg?m?)(?![A-Za-z])|[_^](?!\{))(?:\\[A-Za-z]+|\\.|.)"
    r"|(\\[A-Za-z]+|\\.|[][(){}&])"
)


def check_brackets(tex: str) -> None:
    """Refuse canonical TeX that has too many brackets open at once."""
    # Most formulas are too short, or too poor in brackets and commands, to be near the limit.
    if tex.count("(") + tex.count("[") + tex.count("\\") <= MAX_OPEN_BRACKETS:
        return
    open_by_group = [0]
    for modifier, token in re.findall(_TOKENS, tex):
        if token in ("{", r"\begin") or modifier == r"\left":
            open_by_group.append(0)
        elif token in ("}", r"\end") or modifier == r"\right":
            left_open = open_by_group.pop()
            open_by_group[-1] += left_open
        elif token in ("&", "\\\\"):
            open_by_group[-1] = 0
        elif token in _CLOSING and open_by_group[-1]:
            open_by_group[-1] -= 1
        elif token in _OPENING:
            open_by_group[-1] += 1
            if sum(open_by_group) > MAX_OPEN_BRACKETS:
                message = f"more than {MAX_OPEN_BRACKETS} brackets are open at once"
                raise FormulaError("math-limit", message, "close some, or split the formula")


def check_depth(mathml: str) -> None:
    if len(mathml) < MAX_MATHML_DEPTH * len("<mrow></mrow>"):
        return
    steps = (-1 if slash else 1 for slash in re.findall(r"<(/?)[^>]*(?<!/)>", mathml))
    if max(accumulate(steps)) > MAX_MATHML_DEPTH:
        message = "this formula nests too deeply"
        raise FormulaError("math-limit", message, "split it into smaller formulas")
