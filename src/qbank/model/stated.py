"""The number that a piece of an author's text states."""

import re
from fractions import Fraction

from qbank.model.responses import Unreadable, read_number

_LAYOUT = re.compile(r"\$|\*\*|\\[,;! ()]|\\left|\\right|\\text\w*|\\mathrm|~")
_FRACTION = re.compile(r"\\[dt]?frac\{(-?[\d.]+)\}\{([\d.]+)\}")
_STATED = re.compile(
    r"(?P<name>[^=\d]{1,12}= ?)?"
    r"(?P<number>[-+−]? ?(?!0\d)\d+(?:[.,]\d+)?(?:/\d+|e-?\d+| ?× ?10(?:\^-?\d+|[⁻⁰¹²³⁴-⁹]+))?)"
    r"(?P<unit>(?:\D|(?<=[\^-])\d){0,16})"
)


def stated_number(source: str, decimal_mark: str) -> tuple[Fraction, str] | None:
    """Of `4.0 N`, `$x = \\frac{1}{2}$` and their like: the value, and what stands around it."""
    if len(source) > 80 or not re.search(r"\d", source):
        return None
    bare = _FRACTION.sub(r"\1/\2", _LAYOUT.sub("", source))
    found = _STATED.fullmatch(re.sub(r"\\times|\\cdot", "×", re.sub("[{}]", "", bare)).strip())
    if not found:
        return None
    try:
        mark = "." if "." in found["number"] else decimal_mark
        value = read_number(found["number"], mark)
    except Unreadable:
        return None
    return value, "".join(f"{found['name'] or ''}{found['unit']}".split()).removesuffix(".")
