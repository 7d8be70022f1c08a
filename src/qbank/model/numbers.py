"""Exact numbers as text."""

from collections.abc import Iterable
from fractions import Fraction


def decimal_places(value: Fraction) -> int | None:
    """How many decimals write `value` exactly; None if they never end."""
    rest = value.denominator
    twos = (rest & -rest).bit_length() - 1
    rest >>= twos
    fives = 0
    while rest % 5 == 0:
        rest //= 5
        fives += 1
    return max(twos, fives) if rest == 1 else None


def _shifted(value: Fraction, places: int) -> tuple[int, int]:
    """`value` × 10^`places` as two whole numbers, which are many times as fast as a Fraction."""
    above, below = value.as_integer_ratio()
    return (above * 10**places, below) if places >= 0 else (above, below * 10**-places)


def _in_units(value: Fraction, places: int) -> int:
    above, below = _shifted(value, places)
    magnitude = (2 * abs(above) + below) // (2 * below)
    return -magnitude if above < 0 else magnitude


def rounded(value: Fraction, places: int) -> Fraction:
    """Round as people do: halves go away from zero."""
    return Fraction(*_shifted(Fraction(_in_units(value, places)), -places))


def fixed(value: Fraction, places: int) -> str:
    """`value` rounded to exactly `places` decimals."""
    scaled = _in_units(value, places)
    digits = str(abs(scaled)).rjust(places + 1, "0")
    body = f"{digits[:-places]}.{digits[-places:]}" if places else digits
    return f"-{body}" if scaled < 0 else body


def exact(value: Fraction) -> str:
    """`3`, `0.75` or `4/3`: the form that points take in every output."""
    places = decimal_places(value)
    return fixed(value, places) if places else str(value)


def counted(count: Fraction | int, noun: str) -> str:
    """`1 point`, `0.75 points`: for messages, which are in English."""
    return f"{exact(Fraction(count))} {noun}{'' if count == 1 else 's'}"


def some(names: Iterable[str], most: int = 8) -> str:
    """`a, b and 3 more`: for messages."""
    listed = list(names)
    more = f" and {len(listed) - most} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + more


def exponent(value: Fraction) -> int:
    """The power of ten of the first digit; 0 for zero."""
    if not value:
        return 0
    guess = len(str(abs(value.numerator))) - len(str(value.denominator))
    above, below = _shifted(value, -guess)
    return guess if abs(above) >= below else guess - 1


def decimal(value: Fraction, figures: int = 15) -> str:
    """A plain decimal: exact where there is one, else to `figures` significant figures."""
    places = decimal_places(value)
    return fixed(value, max(0, figures - 1 - exponent(value)) if places is None else places)


def percent(share: Fraction) -> str:
    """`50%`, `-25%` or `33.33%`."""
    return f"{exact(rounded(share * 100, 2))}%"


def roman(number: int) -> str:
    """In small letters, for labels."""
    tens, ones = divmod(number, 10)
    return "x" * tens + ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")[ones]
