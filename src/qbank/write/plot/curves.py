"""Curves and lines as strokes within the axes. What lies outside is dropped, not just hidden."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise

from qbank.model.plot import Curve, Point, between
from qbank.write.plot.scales import Scale

_STRETCHES = 64
_HALVINGS = 14
_MOST_VALUES = 10_000
_STRAIGHT = 0.15
"""How far a chord may be from the curve, in points."""
_SPLIT = 0.47137
"""Off the middle, so that no period keeps in step with the halving."""
_POLE = 100
_ZOOMS = 30

Stroke = list[Point]


class Sampler:
    """Takes a curve's values from `start` to `end`, by shares of that stretch."""

    def __init__(self, curve: Curve, x: Scale) -> None:
        start = x.low if curve.start is None else max(x.low, curve.start)
        end = x.high if curve.end is None else min(x.high, curve.end)
        self.x, self.left, self.right = x, x.place(start), x.place(end)
        self.shares = [at / _STRETCHES for at in range(_STRETCHES + 1)] if start < end else []
        self.value = cache(lambda share: curve.function(between(start, end, share, x.log)))

    def extent(self) -> list[float]:
        """Its lowest and highest value, short of any pole."""
        shares = [*self.shares, *(_split(a, b) for a, b in pairwise(self.shares))]
        known = sorted((value, at) for at in shares if (value := self.value(at)) is not None)
        if not known:
            return []
        tail = len(known) // 16
        usual = known[tail][0], known[-1 - tail][0]
        ends = []
        for sign, (value, at), near in ((-1, known[0], usual[0]), (1, known[-1], usual[1])):
            peak = self._peak(at, sign)
            # A peak is reached in the end, while at a pole each closer look finds much more.
            is_pole = abs(peak - value) > _POLE * max(abs(value), usual[1] - usual[0])
            ends.append(near if is_pole else peak if self._has_sides(at) else value)
        return ends

    def _has_sides(self, at: float) -> bool:
        sides = (max(0, at - 1 / _STRETCHES), min(1, at + 1 / _STRETCHES))
        return all(self.value(side) is not None for side in sides)

    def _peak(self, at: float, sign: int) -> float:
        best, reach = sign * (self.value(at) or 0), 1 / _STRETCHES
        for _ in range(_ZOOMS):
            reach /= 2
            for other in (max(0, at - reach), min(1, at + reach)):
                if (value := self.value(other)) is not None and sign * value > best:
                    best, at = sign * value, other
        return sign * best

    def strokes(self, y: Scale) -> list[Stroke]:
        """Raises ValueError if it has more detail than a picture can hold."""

        def point(share: float) -> Point | None:
            if self.value.cache_info().currsize > _MOST_VALUES:
                raise ValueError("its curve changes too often to be drawn")
            value = self.value(share)
            left = between(self.left, self.right, share, log=False)
            return None if value is None else (left, y.place(value))

        chords = (
            chord
            for start, end in pairwise(self.shares)
            for chord in _chords(point, start, end, y.length, _HALVINGS)
        )
        return joined(chords, self.x, y)


def _split(start: float, end: float) -> float:
    return start + (end - start) * _SPLIT


def _chords(
    point: Callable[[float], Point | None], start: float, end: float, top: float, halvings: int
) -> Iterator[tuple[Point, Point]]:
    """A stretch that never gets straight holds a pole or a jump, and is left out."""
    split = _split(start, end)
    first, middle, last = point(start), point(split), point(end)
    if first and middle and last:
        heights = first[1], middle[1], last[1]
        is_straight = abs(first[1] + (last[1] - first[1]) * _SPLIT - middle[1]) < _STRAIGHT
        if is_straight:
            yield first, last
        if is_straight or max(heights) < 0 or min(heights) > top:
            return
    if halvings and (first or middle or last):
        yield from _chords(point, start, split, top, halvings - 1)
        yield from _chords(point, split, end, top, halvings - 1)


def joined(chords: Iterable[tuple[Point, Point]], x: Scale, y: Scale) -> list[Stroke]:
    strokes: list[Stroke] = []
    for chord in chords:
        if inside := _clipped(*chord, (x.length, y.length)):
            if strokes and strokes[-1][-1] == inside[0]:
                strokes[-1].append(inside[1])
            else:
                strokes.append(list(inside))
    return strokes


def _clipped(start: Point, end: Point, corner: Point) -> tuple[Point, Point] | None:
    """Liang and Barsky's method."""
    enters, leaves = 0.0, 1.0
    for here, there, limit in zip(start, end, corner, strict=True):
        edges = -0.005, limit + 0.005
        if here != there:
            first, last = sorted((edge - here) / (there - here) for edge in edges)
            enters, leaves = max(enters, first), min(leaves, last)
        elif not edges[0] <= here <= edges[1]:
            return None

    def at(share: float) -> Point:
        across, up = (between(a, b, share, log=False) for a, b in zip(start, end, strict=True))
        return round(across, 2), round(up, 2)

    return (at(enters), at(leaves)) if enters < leaves else None
