"""Exact numbers as text."""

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


def rounded(value: Fraction, places: int) -> Fraction:
    """Round as people do: halves go away from zero."""
    scale = Fraction(10) ** places
    magnitude = int(abs(value) * scale + Fraction(1, 2))
    return (-magnitude if value < 0 else magnitude) / scale


def fixed(value: Fraction, places: int) -> str:
    """`value` rounded to exactly `places` decimals."""
    scaled = int(rounded(value, places) * 10**places)
    digits = str(abs(scaled)).rjust(places + 1, "0")
    body = f"{digits[:-places]}.{digits[-places:]}" if places else digits
    return f"-{body}" if scaled < 0 else body


def exact(value: Fraction) -> str:
    """`3`, `0.75` or `4/3`: the form that points take in every output."""
    places = decimal_places(value)
    return fixed(value, places) if places else str(value)


def exponent(value: Fraction) -> int:
    """The power of ten of the first digit; 0 for zero."""
    if not value:
        return 0
    guess = len(str(abs(value.numerator))) - len(str(value.denominator))
    return guess if abs(value) >= Fraction(10) ** guess else guess - 1


def decimal(value: Fraction, figures: int = 15) -> str:
    """A plain decimal: exact where there is one, else to `figures` significant figures."""
    places = decimal_places(value)
    return fixed(value, max(0, figures - 1 - exponent(value)) if places is None else places)


def percent(share: Fraction) -> str:
    """`50%`, `-25%` or `33.33%`."""
    return f"{exact(rounded(share * 100, 2))}%"
