"""Numerical answers as the double-precision numbers that both kinds of platform keep."""

from collections.abc import Iterator
from fractions import Fraction

from qbank.model import questions as q
from qbank.model.numbers import decimal_places, exponent
from qbank.write.faults import Fault

_FIGURES, _LARGEST_POWER = 14, 250


def double(value: Fraction) -> str:
    return repr(float(value))


def number_obstacles(question: q.Question) -> Iterator[Fault]:
    for part in question.walk():
        for answer in part.body.answers if isinstance(part.body, q.Numeric) else ():
            if answer.low == answer.high and decimal_places(answer.value) is None:
                cause = f"no fraction can be typed there, so nobody could enter {answer.text}"
                yield cause, answer.span, "give a tolerance"
            elif not _fits(answer):
                cause = f"the range accepted for {answer.text} needs more than {_FIGURES} figures"
                cause += f", or a power of ten past ±{_LARGEST_POWER}"
                yield cause, answer.span, "widen the tolerance, or ask in another unit"


def _fits(answer: q.NumericAnswer) -> bool:
    size = max(abs(answer.low), abs(answer.high))
    if abs(exponent(size)) > _LARGEST_POWER:
        return False
    if answer.low == answer.high:
        return Fraction(f"{float(size):.{_FIGURES}e}") == size
    return (answer.high - answer.low) * Fraction(10) ** _FIGURES > size
