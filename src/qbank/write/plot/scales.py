"""An axis as it is drawn: its ends, its numbers, and where a value lies on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from qbank.model.numbers import decimal_places, exact, exponent, fixed
from qbank.model.plot import Axis, round_step

_FAR = 1e9
_ROUNDING = Fraction(1, 10**9)
_MOST_STEPS = 50
_PLAIN_POWERS = range(-4, 6)
_DIGIT_WIDTH, _GAP, _LINE_HEIGHT = 4.6, 9, 13
"""In points."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Tick:
    value: float
    digits: str = ""
    power: int | None = None
    """Of ten. With neither digits nor a power, the tick has only its grid line."""

    @property
    def is_numbered(self) -> bool:
        return bool(self.digits) or self.power is not None

    @property
    def width(self) -> float:
        times = 2 if self.digits else 0
        power = 0 if self.power is None else times + 2.5 + len(str(self.power))
        return (len(self.digits) + power) * _DIGIT_WIDTH


@dataclass(frozen=True, slots=True, kw_only=True)
class Scale:
    low: float
    high: float
    log: bool
    length: float
    """In points."""
    ticks: tuple[Tick, ...] = ()

    def place(self, value: float) -> float:
        """In points from the low end."""
        if not self.log:
            share = (value - self.low) / (self.high - self.low)
        elif value > 0:
            share = (math.log(value) - math.log(self.low)) / (
                math.log(self.high) - math.log(self.low)
            )
        else:
            share = -_FAR
        return max(-_FAR, min(share * self.length, _FAR))


def scale_for(
    axis: Axis,
    values: Sequence[float],
    length: float,
    *,
    is_upright: bool,
    marks: Sequence[float] = (),
    least_step: int = 0,
) -> Scale:
    """It reaches over `values`. `marks` are the places to number, unless the axis has a step."""
    values = [value for value in values if value >= 1e-300 or not axis.log]
    low, high = _ends(axis, values)
    if axis.log:
        if axis.low is None:
            low = 10.0 ** math.floor(math.log10(low) + 1e-9)
        if axis.high is None:
            high = 10.0 ** math.ceil(math.log10(high) - 1e-9)
        ticks = _log_ticks(low, high, length)
    elif marks and not axis.step:
        ticks = _numbered([_exact(mark) for mark in marks if low <= mark <= high])
    else:
        step = _step(axis, low, high, length / (28 if is_upright else 36), least_step)
        if axis.low is None:
            low = float(math.floor(_exact(low) / step) * step)
        if axis.high is None:
            high = float(math.ceil(_exact(high) / step) * step)
        ticks = _even_ticks(low, high, step)
    scale = Scale(low=low, high=high, log=axis.log, length=length)
    if not axis.has_numbers or not (values or axis.low is not None or axis.high is not None):
        return replace(scale, ticks=tuple(Tick(value=tick.value) for tick in ticks))
    return replace(scale, ticks=_spaced_out(ticks, scale, is_upright))


def _exact(value: float) -> Fraction:
    return Fraction(f"{value:.14g}")


def _ends(axis: Axis, values: Sequence[float]) -> tuple[float, float]:
    low, high = (min(values), max(values)) if values else (1, 1000) if axis.log else (0, 10)
    if not axis.log and (0 < low <= high / 3 or low / 3 <= high < 0):
        low, high = min(low, 0), max(high, 0)
    low, high = low if axis.low is None else axis.low, high if axis.high is None else axis.high
    if high - low > max(abs(low), abs(high), 1e-280) * 1e-9:
        return low, high
    # All values are the same, or lie beyond the one end that is given.
    at = high if axis.high is not None else low
    spread = abs(at) if abs(at) > 1e-280 else 1
    below, above = (at / 10, at * 10) if axis.log else (at - spread, at + spread)
    return at if axis.low is not None else below, at if axis.high is not None else above


def _step(axis: Axis, low: float, high: float, count: float, least: int) -> Fraction:
    span = _exact(high) - _exact(low)
    if axis.step:
        step = _exact(axis.step)
        return step * max(1, math.ceil(span / step / _MOST_STEPS - _ROUNDING))
    return max(round_step(span / Fraction(max(count, 4)) * Fraction(2, 3)), Fraction(least))


def _even_ticks(low: float, high: float, step: Fraction) -> list[Tick]:
    first = math.ceil(_exact(low) / step - _ROUNDING)
    last = math.floor(_exact(high) / step + _ROUNDING)
    return _numbered([step * at for at in range(first, last + 1)])


def _numbered(values: list[Fraction]) -> list[Tick]:
    """All with the same decimals and the same power of ten."""
    power = exponent(max(map(abs, values), default=Fraction(0)))
    power = 0 if power in _PLAIN_POWERS else power
    shown = [value / Fraction(10) ** power for value in values]
    gap = min((right - left for left, right in pairwise(shown)), default=Fraction(1))
    most = max(0, 2 - exponent(gap))
    places = min(most, max((decimal_places(value) or 0 for value in shown), default=0))
    return [
        Tick(value=float(value), digits=fixed(digits, places), power=power or None)
        if value
        else Tick(value=0, digits="0")
        for value, digits in zip(values, shown, strict=True)
    ]


def _log_ticks(low: float, high: float, length: float) -> list[Tick]:
    first, last = math.floor(math.log10(low)), math.ceil(math.log10(high))
    decades = math.log10(high) - math.log10(low)
    if decades < 0.9:
        return _even_ticks(low, high, round_step((_exact(high) - _exact(low)) / 8))
    is_plain = first >= -3 and last <= 4
    factors = range(1, 10) if length / decades > 25 else (1,)
    stride = math.ceil(decades / _MOST_STEPS)
    ticks = []
    for power in (power for power in range(first, last + 1) if power % stride == 0):
        for factor in factors:
            value = factor * Fraction(10) ** power
            tick = Tick(value=float(value))
            if factor == 1 or (factor in (2, 5) and decades < 2):
                digits = exact(value) if is_plain else "" if factor == 1 else str(factor)
                tick = replace(tick, digits=digits, power=None if is_plain else power)
            if _exact(low) <= value <= _exact(high):
                ticks.append(tick)
    return ticks


def _spaced_out(ticks: list[Tick], scale: Scale, is_upright: bool) -> tuple[Tick, ...]:
    """Only every second number, or every fifth, where they would run together."""
    numbered = [tick for tick in ticks if tick.is_numbered]
    room = _LINE_HEIGHT if is_upright else max((t.width for t in numbered), default=0) + _GAP
    zero = next((at for at, tick in enumerate(numbered) if not tick.value), 0)
    for stride in (1, 2, 5, 10, 20, 50):
        kept = numbered[zero % stride :: stride]
        places = [scale.place(tick.value) for tick in kept]
        if all(right - left >= room for left, right in pairwise(places)):
            break
    return tuple(tick if tick in kept else Tick(value=tick.value) for tick in ticks)
