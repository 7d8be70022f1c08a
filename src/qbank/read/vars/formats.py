"""Printing a value, so that it reads as the number that it is."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from qbank.model.numbers import decimal, decimal_places, exact, exponent, fixed, rounded
from qbank.model.powers import raised
from qbank.read.text.context import Mode
from qbank.read.vars.arithmetic import ExpressionError, Number, Value, Written, as_fraction

_FORMAT = re.compile(r"(\+|\(\))?(?:(frac)|([.,])(\d\d?)([fge%])|(,))?")
_HOLE = re.compile(r"""((?:"[^"]*"|'[^']*'|[^:])*+)(?::(.*))?""", re.S)
_SHORT_FIGURES = 12
_TINY = -7
_OPERATOR = r"[-+−*×·±]|\\(?:cdot|times|pm|mp)"
# After one of these a minus sign would read as a second operator, or as a subtraction.
_AFTER_OPERATOR = re.compile(r"(?:\S *[-*]|[+−×·±]) *$")
_AFTER_FACTOR = re.compile(rf"(?:{_OPERATOR}|[\d)]|>>|(?<![A-Za-z\\])[A-Za-z])(?:\s|\\[,;!])*$")
_BEFORE_POWER = re.compile(r" *(?:[\^²³]|\*\*\d)")
_AFTER_DIVISION = re.compile(r"(?:[/÷]|\\div)\s*$")
_COMMAND_END = re.compile(r"\\[A-Za-z]+$")
_AS_EXPONENT = re.compile(r"\{(?:-?[\d.,]+|<<[^<>]*>>)?e$")
"""As in `\\num{2e<<n>>}`."""
_AS_SCRIPT = re.compile(r"[\^_]\s*$")
_AS_ARGUMENT = re.compile(r"(?:\\[A-Za-z]+|[}\]]|>>)\s*$")


@dataclass(frozen=True, slots=True)
class Format:
    sign: str = ""
    """`+` always prints the sign; `()` brackets what is negative or a fraction."""
    kind: str = ""
    digits: int = 0
    comma: bool = False


@lru_cache(maxsize=4096)
def split_hole(hole: str) -> tuple[str, Format]:
    """The expression and the format of `<<hole>>`."""
    parts = _HOLE.fullmatch(hole)
    assert parts
    found = _FORMAT.fullmatch((parts[2] or "").strip())
    if not found or (found[5] == "g" and not int(found[4])):
        help = "use .2f, .3g, .2e, .1% or frac, with + or () before it if you like"
        raise ExpressionError(f"{parts[2]} is not a format", help, "vars-syntax")
    sign, frac, mark, digits, kind, comma = found.groups("")
    return parts[1], Format(
        sign=sign, kind=frac or kind, digits=int(digits or 0), comma="," in (mark, comma)
    )


def printed(value: Value, form: Format, mode: Mode, before: str, after: str, drawn: bool) -> str:
    """`before` and `after` are the neighbouring text; a `drawn` value may not be rounded."""
    if mode == "unrounded":
        return decimal(as_fraction(value)) if isinstance(value, Fraction | float) else ""
    text = _value(value, form, mode, drawn)
    is_power_of_ten = isinstance(value, Fraction) and not form.kind and re.search("×|times", text)
    if is_power_of_ten and (_BEFORE_POWER.match(after) or _AFTER_DIVISION.search(before)):
        form = replace(form, sign="()")
        text = _value(value, form, mode, drawn)
    if not isinstance(value, str | tuple) and mode in ("math", "prose"):
        _check_neighbours(text, form, mode, before, after)
    if mode != "math":
        return text
    # x^<<n>> must raise all of n, while <<a>> <<b:+>> must keep the spacing of a sum.
    is_number = not isinstance(value, str | tuple) and form.sign != "+"
    if _AS_SCRIPT.search(before) or (is_number and _AS_ARGUMENT.search(before)):
        return f"{{{text}}}"
    if isinstance(value, str):
        opening, closing = (" " if _COMMAND_END.search(end) else "" for end in (before, text))
        return opening + text + closing
    return text


def _check_neighbours(text: str, form: Format, mode: Mode, before: str, after: str) -> None:
    negative = text.startswith(("-", "−"))
    compound = form.sign != "()" and any(sign in text for sign in ("/", "\\frac", "×", "\\times"))
    if (negative or compound) and _BEFORE_POWER.match(after):
        message = f"with {text} the power would apply to only part of the value"
        raise ExpressionError(message, "use the format (), as in <<x:()>>^2", "vars-sign")
    if _AS_EXPONENT.search(before):
        return
    pattern = _AFTER_FACTOR if mode == "math" else _AFTER_OPERATOR
    if negative and not form.sign and pattern.search(before.rpartition("\n\n")[2]):
        message = f"the negative value {text} would follow {before.split()[-1][-8:]} unbracketed"
        help = "use <<x:()>> for brackets, or drop the + before it and use <<x:+>>"
        raise ExpressionError(message, help, "vars-sign")


def _value(value: Value, form: Format, mode: Mode, drawn: bool) -> str:
    if isinstance(value, tuple):
        texts = [_value(element, form, mode, drawn) for element in value]
        return ("; " if form.comma and "," in "".join(texts) else ", ").join(texts)
    if isinstance(value, bool):
        help = 'choose the words yourself: "yes" if … else "no"'
        raise ExpressionError("a condition cannot be printed", help)
    if isinstance(value, str):
        if form.sign or form.kind:
            raise ExpressionError(f"the text {value} takes no format", "remove the format")
        return value
    shown, digits = _rounded(value, form)
    # In a key, a final zero would change what is accepted.
    if isinstance(value, Written) and not form.kind and mode != "number":
        digits = value.digits
    if drawn and shown != value:
        message = f"the drawn value {float(value):.10g} would print as {digits}, but not be used so"
        help = "draw it with fewer decimals, or round it in vars"
        raise ExpressionError(message, help, "vars-rounded")
    return _typeset(digits, shown, form, mode)


def as_printed(value: Value, form: Format) -> Value:
    """The value that a reader sees."""
    if isinstance(value, tuple):
        return tuple(as_printed(element, form) for element in value)
    if isinstance(value, str | bool):
        return value
    return as_fraction(value) if form.kind in ("", "frac") else _rounded(value, form)[0]


def _rounded(value: Number, form: Format) -> tuple[Fraction, str]:
    """The value that a reader sees, and its digits."""
    number = as_fraction(value)
    if form.kind == "f":
        return rounded(number, form.digits), fixed(number, form.digits)
    if form.kind == "%":
        return rounded(number, form.digits + 2), fixed(number * 100, form.digits) + "%"
    if form.kind in ("g", "e"):
        decimals = form.digits - 1 if form.kind == "g" else form.digits
        shown = rounded(number, decimals - exponent(number))
        power = exponent(shown)
        if form.kind == "g" and _TINY < power < _SHORT_FIGURES:
            return shown, fixed(shown, max(0, decimals - power))
        return shown, f"{fixed(shown / Fraction(10) ** power, decimals)}e{power}"
    if isinstance(value, Fraction):
        if form.kind == "frac":
            return value, str(value)
        places = decimal_places(value)
        if places == 0 or (places and exponent(value) + places < _SHORT_FIGURES):
            power = exponent(value)
            if power <= _TINY:
                return value, f"{exact(value / Fraction(10) ** power)}e{power}"
            return value, exact(value)
    message = f"{float(value):.8g}… has no short exact form"
    raise ExpressionError(message, "give it a format, such as <<x:.3f>>", "vars-format")


def _typeset(digits: str, shown: Fraction, form: Format, mode: Mode) -> str:
    if mode == "number":
        return digits
    text = digits.removeprefix("-")
    is_compound = "/" in text or "e" in text
    if form.comma:
        text = text.replace(".", "{,}" if mode == "math" else ",")
    if mode == "math":
        text = re.sub(r"e(-?\d+)", r"\\times 10^{\1}", text).replace("%", r"\%")
        text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
    elif mode == "prose" and not form.kind:
        text = re.sub(r"e(-?\d+)", lambda power: "\xa0×\xa010" + raised(power[1]), text)
    text = ("-" if shown < 0 else "+" if form.sign == "+" else "") + text
    if form.sign == "()" and (shown < 0 or is_compound):
        return rf"\left({text}\right)" if mode == "math" and is_compound else f"({text})"
    return text
