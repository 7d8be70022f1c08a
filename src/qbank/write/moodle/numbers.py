"""The numbers that Moodle's graders can hold."""

from fractions import Fraction
from functools import cache

from qbank.model.numbers import decimal_places, exact, exponent, rounded
from qbank.model.questions import NumericAnswer

MARK_LIMIT = 100_000
"""A question's mark has five digits before the point."""
_MARK_DECIMALS = 7

SHARES = {Fraction(1, n) for n in (*range(1, 11), 20)} | {Fraction(n, 10) for n in range(11)}
SHARES |= {Fraction(2, 3), Fraction(3, 4), Fraction(5, 6)}
_CREDITS = sorted(SHARES | {-share for share in SHARES})
_SAME_CREDIT = Fraction(1, 100_000)

FIGURES = 14
"""PHP's `precision`: Moodle stores this many figures of an answer and of its tolerance."""
_EPSILON = 10.0**-FIGURES
_LARGEST_POWER = 300


@cache
def nearest_credit(credit: Fraction) -> Fraction:
    """From the list that binds every question type but cloze."""
    if abs(credit) in SHARES:
        return credit
    return min(_CREDITS, key=lambda listed: abs(listed - credit))


def nearest_tick(credit: Fraction) -> Fraction:
    """Right ticks round up, or all of them together would miss the full mark."""
    return min(s for s in SHARES if s >= credit) if credit > 0 else nearest_credit(credit)


@cache
def is_listed(credit: Fraction) -> bool:
    return abs(nearest_credit(credit) - credit) < _SAME_CREDIT


@cache
def percentage(credit: Fraction, places: int = 5) -> str:
    return exact(rounded(credit * 100, places))


def mark(points: Fraction) -> str:
    return str(points) if points.denominator == 1 else exact(rounded(points, _MARK_DECIMALS))


def intervals(answer: NumericAnswer, slack: Fraction, main: bool) -> list[tuple[str, str]]:
    """Centres and tolerances that accept the answer's range; none if Moodle can't keep to it.

    They also accept a number that is off by the share `slack`.
    """
    if exponent(max(abs(answer.low), abs(answer.high))) > _LARGEST_POWER:
        return []
    middle, radius = (answer.low + answer.high) / 2, (answer.high - answer.low) / 2
    if radius:
        leeway = float(radius) / 1000
    elif (places := decimal_places(middle)) is None:
        return []
    else:
        leeway = 10.0 ** -(places + 1)
    low, high = float(answer.low), float(answer.high)

    def strays(centre: str, tolerance: str) -> bool:
        start, end = _accepted(centre, tolerance)
        return max(low - start, end - high) > leeway

    centre = _stored(float(middle))
    radius += slack * max(abs(answer.low), abs(answer.high))
    for tolerance in map(_stored, _tolerances(float(middle), float(radius))):
        start, end = _accepted(centre, tolerance)
        if leeway and start <= low and high <= end and not strays(centre, tolerance):
            # Moodle shows the first centre as the right answer, also where the range is lopsided.
            value = _stored(float(answer.value)) if main and answer.value != middle else None
            shown = [(value, "0")] if value and not strays(value, "0") else []
            return [*shown, (centre, tolerance)]
    return []


def _tolerances(centre: float, radius: float) -> list[float]:
    """The plain one; then one that makes up for lost figures and for the least slack of 1e-28."""
    size = max(abs(centre), radius)
    least_slack = _EPSILON**2 if size < _EPSILON else 0
    return [radius, max(0, radius - least_slack + 10 * _EPSILON * size)]


def _stored(value: float) -> str:
    return f"{value:.{FIGURES}g}"


def _accepted(stored_centre: str, stored_tolerance: str) -> tuple[float, float]:
    """What Moodle accepts, with the slack that it adds against rounding."""
    centre, tolerance = float(stored_centre), float(stored_tolerance)
    reach = tolerance + _EPSILON * max(tolerance, abs(centre), _EPSILON)
    return centre - reach, centre + reach
