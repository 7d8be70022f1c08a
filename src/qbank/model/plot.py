"""A plot, with its numbers drawn. It holds values only; `write.plot` lays it out."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import assert_never

from qbank.model.numbers import exponent
from qbank.model.text import Inlines

Point = tuple[float, float]


@dataclass(frozen=True, slots=True, kw_only=True)
class Axis:
    low: float | None = None
    high: float | None = None
    """An end that is None fits what is drawn."""
    log: bool = False
    step: float | None = None
    label: Inlines = ()
    has_numbers: bool = True
    names: tuple[Inlines, ...] = ()
    """Of bars, which stand at 1, 2 and so on."""

    def holds(self, value: float) -> bool:
        is_below = self.low is not None and value < self.low
        return not is_below and not (self.high is not None and value > self.high)


@dataclass(frozen=True, slots=True, kw_only=True)
class Curve:
    function: Callable[[float], float | None] = field(compare=False, repr=False)
    """None where it has no value. Most copies of a question are never drawn, so it waits."""
    formula: str
    """With the values of its variables: curves with the same formula are equal."""
    start: float | None
    end: float | None


@dataclass(frozen=True, slots=True)
class Line:
    points: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Points:
    points: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Bars:
    points: tuple[Point, ...]
    """The middle of each bar's top."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Histogram:
    edges: tuple[float, ...]
    counts: tuple[int, ...]


Shape = Curve | Line | Points | Bars | Histogram


@dataclass(frozen=True, slots=True, kw_only=True)
class Series:
    shape: Shape
    label: Inlines
    style: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Plot:
    x: Axis
    y: Axis
    series: tuple[Series, ...]
    has_grid: bool
    decimal_mark: str


def corners(shape: Shape) -> tuple[Point, ...]:
    """The points that define it. A curve has none."""
    match shape:
        case Curve():
            return ()
        case Line() | Points() | Bars():
            return shape.points
        case Histogram():
            return tuple(zip(shape.edges, (*shape.counts, shape.counts[-1]), strict=True))
        case _:
            assert_never(shape)


def x_extent(axis: Axis, shapes: list[Shape]) -> tuple[float, float] | None:
    """From the axis's own ends, and else from what is drawn. None if nothing gives one."""
    known = [x for shape in shapes for x, _ in corners(shape)]
    for curve in (shape for shape in shapes if isinstance(shape, Curve)):
        known += (end for end in (curve.start, curve.end) if end is not None)
    known += (end for end in (axis.low, axis.high) if end is not None)
    if len(set(known)) == 1 and known[0] and not axis.log:
        known.append(0)
    if not known:
        return None
    return (
        min(known) if axis.low is None else axis.low,
        max(known) if axis.high is None else axis.high,
    )


def round_step(least: Fraction) -> Fraction:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    unit = Fraction(10) ** exponent(least)
    return next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= least)


def between(low: float, high: float, share: float, log: bool) -> float:
    """The value at that share of an axis."""
    if log:
        return math.exp(between(math.log(low), math.log(high), share, log=False))
    return low * (1 - share) + high * share
