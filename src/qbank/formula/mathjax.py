"""Canonical TeX for MathJax 2.7 and 3, as Moodle and Anki set them up."""

import re

from qbank.formula.text import TEXT_RUN, unescape

_CHANGES = re.compile(TEXT_RUN + r"|\\mathbb\{1\}")
_SPECIAL = re.compile(r"([\\{}$%#&_^~])")
_AS_MATH = {"\\": r"\backslash ", "^": r"\hat{\ }", "~": r"{\sim}"}


def to_mathjax(tex: str) -> str:
    """TeX without delimiters, not yet escaped for HTML."""
    tex = _CHANGES.sub(_change, tex)
    return r"\require{cancel}" + tex if "cancel{" in tex else tex


def _change(match: re.Match[str]) -> str:
    font, content = match.groups()
    if not font:
        # MathJax 2 has no double-struck digits.
        return r"{\mathrm{1}\hspace{-0.25em}\mathrm{l}}"
    if "\\" not in content:
        return match[0]
    # MathJax would print the backslash of an escape in text, so these characters are set as math.
    pieces = _SPECIAL.split(unescape(content))
    pieces[::2] = [f"\\{font}{{{words}}}" if words else "" for words in pieces[::2]]
    pieces[1::2] = [_AS_MATH.get(char, "\\" + char) for char in pieces[1::2]]
    return "{" + "".join(pieces) + "}"
