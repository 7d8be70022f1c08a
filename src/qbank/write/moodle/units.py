"""Typed units as Moodle holds them."""

from fractions import Fraction

from qbank.model import questions as q
from qbank.model.numbers import decimal, exponent, rounded
from qbank.model.units import shown, unit_sizes
from qbank.write.moodle import model
from qbank.write.moodle.markup import three_byte
from qbank.write.moodle.numbers import FIGURES

_DECIMALS = 19
"""A multiplier has this many digits on each side of its point."""
_WORST_ERROR = Fraction(1, 10**6)
_LONGEST_NAME = 50


def _multiplier(size: Fraction) -> Fraction:
    """The number of this unit in one of the answer's, as it is stored."""
    return rounded(1 / size, min(_DECIMALS, FIGURES - 1 - exponent(1 / size)))


def _error(size: Fraction) -> Fraction:
    return abs(_multiplier(size) * size - 1)


def can_hold(name: str, size: Fraction) -> bool:
    is_storable = len(name) <= _LONGEST_NAME and three_byte(name) == name
    return is_storable and exponent(_multiplier(size)) < _DECIMALS and _error(size) <= _WORST_ERROR


def units(key: q.Numeric) -> list[model.Unit]:
    """A unit that is only printed is not listed: Moodle would then ask for it, or ignore it."""
    if not key.units:
        return []
    # Moodle shows the first with the right answer, where `ms⁻¹` would mislead.
    clearest = shown(key.units[0].name).replace(" ", "·")
    return [
        model.Unit(name=name, multiplier=decimal(_multiplier(size)))
        for name, size in sorted(unit_sizes(key).items(), key=lambda unit: unit[0] != clearest)
        if can_hold(name, size)
    ]


def slack(key: q.Numeric) -> Fraction:
    """The share by which Moodle may miss when it converts, as with 1/60 for minutes."""
    errors = [_error(one.size) for one in key.units if can_hold(one.name, one.size)]
    return 2 * max(errors, default=Fraction(0))
