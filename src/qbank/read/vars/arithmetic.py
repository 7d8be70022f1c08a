"""The values of expressions, and arithmetic that is exact wherever it can be."""

import math
import re
from collections.abc import Callable
from fractions import Fraction

from qbank.model.numbers import fixed
from qbank.read import limits

Number = Fraction | float
"""A float is a value that could not be kept exact."""
Value = Number | bool | str | tuple["Value", ...]

_LARGEST = 10.0**limits.EXPONENT
_EXACT_BITS = 2000


class ExpressionError(Exception):
    def __init__(self, message: str, help: str, rule: str = "vars-value") -> None:
        super().__init__(message)
        self.message, self.help, self.rule = message, help, rule


class Written(Fraction):
    """A number that prints as its author typed it. Arithmetic on it gives a plain Fraction."""

    digits: str


def literal(digits: str) -> Fraction:
    """`9.80` and `1.6e-19` keep their form, which their value alone does not give."""
    if not re.fullmatch(r"-?[\d.]+e[-+]?\d{1,3}|-?\d*\.\d*0", digits, re.I):
        return Fraction(digits)
    value = Written(digits)
    mantissa, _, power = digits.lower().partition("e")
    value.digits = fixed(Fraction(mantissa), len(mantissa.partition(".")[2]))
    value.digits += f"e{int(power)}" if power else ""
    return value


def negated(value: Number) -> Number:
    if isinstance(value, Written):
        return literal(value.digits[1:] if value < 0 else f"-{value.digits}")
    return -value


def number(value: Value) -> Number:
    if type(value) is Fraction:
        return value
    if isinstance(value, str | tuple):
        found = "a text" if isinstance(value, str) else "a list"
        raise ExpressionError(f"{found} stands where a number is needed", "use a number here")
    return Fraction(value) if isinstance(value, bool) else value


def whole(value: Value) -> int:
    exact = number(value)
    if exact != int(exact):
        raise ExpressionError(f"{float(exact):g} is not a whole number", "use round(…) or floor(…)")
    return int(exact)


def row(value: Value) -> tuple[Value, ...]:
    if not isinstance(value, tuple):
        raise ExpressionError("a list is needed here", "write it in brackets: [1, 2, 3]")
    return value


def size(value: Value) -> int:
    return 1 + sum(map(size, value)) if isinstance(value, tuple) else 1


def check_length(length: int) -> int:
    if not 0 <= length <= limits.LIST_LENGTH:
        message = f"a list holds from 0 to {limits.LIST_LENGTH} values, not {length}"
        raise ExpressionError(message, "change its length", "limit")
    return length


def bounded(value: Number) -> Number:
    """Raises OverflowError, as float arithmetic does."""
    if isinstance(value, float):
        if not abs(value) <= _LARGEST:
            raise OverflowError
        return Fraction(int(value)) if value.is_integer() and abs(value) < 1e9 else value
    numerator, denominator = value.as_integer_ratio()
    bits = max(numerator.bit_length(), denominator.bit_length())
    if bits > 900 and abs(value) > _LARGEST:
        raise OverflowError
    return value if bits <= _EXACT_BITS else bounded(float(value))


def as_fraction(value: Number) -> Fraction:
    """A float's last digits differ between machines, and must not decide a rounding."""
    return Fraction(f"{value:.14g}") if isinstance(value, float) else value


def power(base: Number, exponent: Number) -> Number:
    if isinstance(base, Fraction) and isinstance(exponent, Fraction):
        bits = max(base.numerator.bit_length(), base.denominator.bit_length())
        if bits * abs(exponent.numerator) <= 4 * _EXACT_BITS:
            root = base if exponent.denominator == 1 else _root(base, exponent.denominator)
            if root is not None:
                return root**exponent.numerator
    return math.pow(base, exponent)


def _root(value: Fraction, degree: int) -> Fraction | None:
    if value < 0 or degree > 12 or max(value.numerator, value.denominator) > _LARGEST:
        return None
    guess = Fraction(*(round(part ** (1 / degree)) for part in value.as_integer_ratio()))
    return guess if guess**degree == value else None


def elementwise(operation: Callable[..., Value], *values: Value) -> Value:
    """Apply to numbers, or to lists element by element."""
    if tuple not in map(type, values):
        return operation(*values)
    lengths = {len(value) for value in values if isinstance(value, tuple)}
    if len(lengths) > 1:
        raise ExpressionError("these lists differ in length", "make them equally long")
    result = tuple(
        elementwise(operation, *(v[index] if isinstance(v, tuple) else v for v in values))
        for index in range(lengths.pop())
    )
    check_length(size(result) - 1)
    return result
