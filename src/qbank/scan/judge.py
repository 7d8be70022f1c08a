"""Deciding what the ink in the boxes means, against the other marks on the same page.

Whatever could mean two things is a doubt, for a person to settle.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from qbank.scan.measure import Ink
from qbank.scan.pile import DROPPED, Reading
from qbank.scan.pixels import Floats
from qbank.scan.sheets import Box, Kind

_SPECK = 0.5
"""Ink with less spread than this is no stroke."""
_FEW = 5
"""Fewer marks than this show no habit."""
_Indices = NDArray[np.int_]


def judge(
    boxes: Sequence[Box], kinds: Mapping[str, Kind], ink: Ink, is_bilevel: Callable[[], bool]
) -> dict[str, Reading]:
    """By row."""
    lines = {
        key: np.fromiter(indices, int)
        for key, indices in groupby(range(len(boxes)), lambda at: (boxes[at].row, boxes[at].place))
    }
    hand = _Hand(ink, [line for (row, _), line in lines.items() if kinds[row] != "many"])
    is_lossy = hand.looks_lossy([line for (row, _), line in lines.items() if kinds[row] != "digit"])
    is_lossy = is_lossy and is_bilevel()
    readings = {}
    for row, keys in groupby(lines, lambda key: key[0]):
        kind, values, doubts = kinds[row], [], []
        for key in keys:
            chosen, doubt = hand.read(lines[key], is_many=kind == "many")
            if is_lossy and (kind == "many" or not chosen):
                doubt = DROPPED
            values += [boxes[at].value for at in chosen] or ["-"]
            doubts.append(doubt)
        given = [value for value in values if value != "-"]
        if kind == "order" and len(set(given)) < len(given):
            doubts.append("a letter is in two places")
        response = ", ".join(values) if given else ""
        readings[row] = Reading(response=response, doubt=next(filter(None, doubts), ""))
    return readings


class _Hand:
    """How this student marks, as this scanner saw it."""

    def __init__(self, ink: Ink, single: Sequence[_Indices]) -> None:
        """`single` holds the lines that take one mark."""
        self.ink = ink
        tone = ink.tone - ink.noise
        is_clear = (tone > 0.06 + ink.noise) & (ink.spread > _SPECK) & (ink.cover > 0.06)
        # Each line's best mark, since the rest may be rubbed out.
        best = [at for line in single if is_clear[at := line[tone[line].argmax()]]]
        marks = np.array(best) if len(best) >= _FEW else np.flatnonzero(is_clear)
        self.usual = _quantile(tone[marks], 0.6) if len(marks) >= 3 else 0.6
        self.strength = tone / self.usual
        self.size = ink.mass / (min(_quantile(ink.mass[marks], 0.3), 0.25 * self.usual) or 0.15)
        """1 for a usual mark, or for a cross where the usual one is a fill."""

        is_visible = tone > 0.7 * ink.noise + min(max(0.2 * self.usual, 0.04), 0.12)
        self.is_speck = ((ink.spread < _SPECK) | (ink.pieces > 1)) & (self.size < 0.6)
        self.is_inked = is_visible & (self.size > np.where(self.is_speck, 0.25, 0.1))
        lone = [line[self.is_inked[line]][0] for line in single if self.is_inked[line].sum() == 1]
        sample = np.array(lone) if len(lone) >= _FEW else np.flatnonzero(self.is_inked)
        self._learn_style(sample, single)
        self._find_circles(single)
        self._find_cancelled(sample, single)

    def _learn_style(self, sample: _Indices, single: Sequence[_Indices]) -> None:
        cover = self.ink.cover
        light = _quantile(cover[sample], 0.25)
        solid_from, strokes_to = (0.62, 0.5)
        if light < 0.75 and _quantile(cover[sample], 0.5) < light + 0.1:
            solid_from, strokes_to = min(max(0.6, light + 0.25), 0.93), max(0.5, light + 0.12)
        self.is_solid = self.is_inked & (cover > solid_from)
        self.is_strokes = self.is_inked & (cover < strokes_to) & ~self.is_speck
        solid, strokes = int(self.is_solid[sample].sum()), int(self.is_strokes[sample].sum())
        share = solid / max(1, solid + strokes)
        blackens = any(self._is_mixed(line) for line in single)
        # No one takes back a quarter of their answers without ever giving another.
        self.mixes = solid >= _FEW and 0.25 <= share <= 0.8 and not blackens
        self.crosses = share < (0.8 if blackens else 0.5) and not self.mixes

    def _find_circles(self, single: Sequence[_Indices]) -> None:
        empty = np.flatnonzero(~self.is_inked)
        self.is_ringed = ~self.is_inked & (self.ink.arcs >= 4)
        self.has_company = _stands_out(self.ink.around, empty, 0.05)
        self.has_rim = _stands_out(self.ink.rim, empty, 0.12)
        blank = (line for line in single if not self.is_inked[line].any())
        self.circles = sum(self.is_ringed[line].any() for line in blank) >= 3

    def _find_cancelled(self, sample: _Indices, single: Sequence[_Indices]) -> None:
        """A stroke that cancels sticks out on two opposite sides, and a careless fill all round."""
        reach = self.ink.reach
        spikes = (reach - np.minimum(np.roll(reach, 1, 1), np.roll(reach, -1, 1))).clip(0)
        pairs = np.minimum(spikes[:, :4], spikes[:, 4:]).astype(float)
        straight, slanted = pairs[:, ::2].max(axis=1), pairs[:, 1::2].max(axis=1)
        stubs = spikes[:, 1::2].sum(axis=1, dtype=float)
        fills = sample[self.is_solid[sample]]
        # A neat hand that has replaced one fill by another gets less benefit of the doubt.
        is_neat = np.isin(reach[fills].max(axis=1), (1, 2)).sum() <= 0.1 * len(fills)
        replaces = any(self.is_solid[line].sum() > 1 for line in single)
        is_known = is_neat and replaces
        is_crossed = _stands_out(slanted, fills, 0 if is_known else 1)
        is_crossed |= _stands_out(stubs, fills, 2 if is_known else 8)
        if len(fills) >= _FEW and not self.mixes:
            is_crossed |= _stands_out(self.strength, fills, 0.2 if replaces else 0.4)
        self.is_cancelled = _stands_out(straight, sample, 1 if is_known else 2) | (
            is_crossed & self.is_solid
        )

    def looks_lossy(self, lines: Sequence[_Indices]) -> bool:
        """Whether many lines are blank, or marks have fallen to pieces."""
        blank = sum(not self.is_inked[line].any() for line in lines)
        broken = np.sum(self.is_inked & ((self.ink.pieces >= 3) | (self.strength < 0.5)))
        return bool(blank > 0.15 * len(lines) or broken >= max(2, 0.08 * self.is_inked.sum()))

    def read(self, line: _Indices, *, is_many: bool) -> tuple[list[int], str]:
        """The boxes that are marked, and any doubt."""
        inked = line[self.is_inked[line]]
        if not is_many and not self.is_speck[inked].all():
            inked = inked[~self.is_speck[inked] | (self.ink.cover[inked] > 0.15)]
        doubt = self._doubt_around(line, inked, is_many) or self._doubt_inside(inked, is_many)
        if not doubt:
            return inked.tolist(), ""
        is_void = self.is_cancelled | (self.is_solid & self.crosses) | (self.strength < 0.5)
        likely = inked[~is_void[inked]] if len(inked) else line[self.is_ringed[line]]
        if not is_many:
            likely = likely[np.argsort(self.strength[likely])[-1:]]
        return likely.tolist(), doubt

    def _doubt_around(self, line: _Indices, inked: _Indices, is_many: bool) -> str:
        if (self.ink.outline[line] < 0.3).any():
            return "a box is hidden or torn off"
        if self.is_ringed[line].any():
            return "a box is circled"
        is_suspect = self.circles or (self.has_rim[line] & ~self.is_inked[line]).any()
        if is_suspect and (is_many or not len(inked)):
            return "a box may be circled"
        if not len(inked) and self.has_company[line].any():
            return "there is ink beside the boxes"
        return ""

    def _doubt_inside(self, inked: _Indices, is_many: bool) -> str:
        if not len(inked):
            return ""
        if len(inked) > 1 and not is_many:
            return "several boxes have ink"
        ink, strength = self.ink, self.strength[inked]
        least = max(0.6 if is_many else 0.5, 0.6 * min(strength.max(), 1.2))
        # Where all marks are faint, a small difference is a large share.
        if strength.min() < min(least, max(0.4, 1 - 0.12 / self.usual)):
            return "a mark is faint or rubbed out"
        is_stray = (self.size < 0.35) | (ink.spread < _SPECK) | (ink.off_centre > 1.1)
        if (is_stray | self.is_speck)[inked].any():
            return "a mark is small or stray"
        if (ink.passing[inked] > 0.35 * ink.tone[inked]).any():
            return "a line runs through a box"
        if self.is_cancelled[inked].any():
            return "a mark is crossed out"
        if self.crosses and self.is_solid[inked].any():
            return "a box is filled, though others are crossed"
        if self._is_mixed(inked) and not self.mixes:
            return "some boxes are filled and others crossed"
        return ""

    def _is_mixed(self, boxes: _Indices) -> bool:
        return bool(self.is_solid[boxes].any() and self.is_strokes[boxes].any())


def _quantile(values: Floats, share: float) -> float:
    """0 if there are none."""
    return float(np.sort(values, axis=None)[int(share * values.size)]) if values.size else 0.0


def _stands_out(values: Floats, peers: _Indices, margin: float) -> NDArray[np.bool_]:
    """Which are above those of the peers by a margin, and by far more than the peers differ."""
    middle, high = (_quantile(values[peers], share) for share in (0.5, 0.75))
    return values > max(middle, 0) + margin + 3 * (high - middle)
