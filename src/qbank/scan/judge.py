"""Deciding what the ink in the boxes means, against the other marks on the same page.

Whatever could mean two things is a doubt, for a person to settle.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from qbank.scan.measure import Ink
from qbank.scan.pile import Reading
from qbank.scan.sheets import Box, Kind

DROPPED = "the scan is black and white, and may have lost faint marks"
_SOLID, _STROKES = 0.85, 0.68
"""A box with more cover than the first is filled; one with less than the second is not."""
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
        is_clear = (tone > 0.06 + ink.noise) & (ink.cover > 0.12)
        # Each line's best mark, since the rest may be rubbed out.
        best = [at for line in single if is_clear[at := line[tone[line].argmax()]]]
        marks = np.array(best) if len(best) >= 5 else np.flatnonzero(is_clear)
        self.usual = float(np.quantile(tone[marks], 0.6)) if len(marks) else 0.6
        if len(marks) < 3:
            self.usual = max(self.usual, 0.5)
        self.strength = tone / self.usual
        self.stroke = min(float(np.median(ink.mass[marks])) if len(marks) else 1, 0.3 * self.usual)
        """The mass of a usual mark, or of a cross where the usual one is a fill."""

        visible = 0.7 * ink.noise + min(max(0.2 * self.usual, 0.04), 0.12)
        is_speck = (ink.mass < 0.2 * self.stroke) & (ink.cover < 0.12)
        self.is_inked = (tone > visible) & ~is_speck
        self.is_solid = self.is_inked & (ink.cover > _SOLID)
        self.is_strokes = self.is_inked & (ink.cover < _STROKES)
        lone = [line[self.is_inked[line]][0] for line in single if self.is_inked[line].sum() == 1]
        sample = np.array(lone) if len(lone) >= 5 else np.flatnonzero(self.is_inked)
        solid, strokes = int(self.is_solid[sample].sum()), int(self.is_strokes[sample].sum())
        self.fill_share = solid / max(1, solid + strokes)
        self.blackens = any(self._is_mixed(line) for line in single)

        outside = ink.around - np.median(ink.around, axis=0)
        self.outside = outside / self.usual
        self.sides = (self.outside > 0.045).sum(axis=1)
        corners, edges = np.sort(self.outside[:, 1::2]), np.sort(self.outside[:, ::2])
        self.has_spikes = (corners[:, 1] > 0.02) & (corners[:, 1] > 1.5 * edges[:, 2])

    def looks_lossy(self, lines: Sequence[_Indices]) -> bool:
        """Whether many lines are blank, or marks have fallen to pieces."""
        blank = sum(not self.is_inked[line].any() for line in lines)
        broken = np.sum(self.is_inked & ((self.ink.pieces >= 3) | (self.strength < 0.5)))
        return bool(blank > 0.15 * len(lines) or broken >= max(2, 0.08 * self.is_inked.sum()))

    def read(self, line: _Indices, *, is_many: bool) -> tuple[list[int], str]:
        """The boxes that are marked, and any doubt."""
        ink, inked = self.ink, line[self.is_inked[line]]
        if len(inked) > 1 and not is_many:
            best = inked[ink.mass[inked].argmax()]
            is_trace = (ink.mass[inked] < 0.4 * self.stroke) & (ink.cover[inked] < 0.12)
            inked = inked[~is_trace | (inked == best)]
        empty = line[[at not in inked for at in line]]
        doubt = self._doubt(line, inked, empty, is_many)
        if len(inked) > 1 and self._is_mixed(inked) and self.fill_share < 0.5:
            inked = inked[~self.is_solid[inked]]
        if len(inked) > 1 and not is_many:
            inked = inked[[(self.strength[inked] - self.has_spikes[inked] / 2).argmax()]]
        return inked.tolist(), doubt

    def _doubt(self, line: _Indices, inked: _Indices, empty: _Indices, is_many: bool) -> str:
        ink = self.ink
        if (ink.outline[line] < 0.3).any():
            return "a box is hidden or torn off"
        if (self.sides[empty] >= 4).any():
            return "a box is circled"
        if not len(inked):
            is_beside = self.outside[line].sum(axis=1).max() > 0.3
            return "there is ink beside the boxes" if is_beside else ""
        if len(inked) > 1 and not is_many:
            return "several boxes have ink"
        strength, solid = self.strength[inked], self.is_solid[inked]
        if strength.min() < max(0.6 if is_many else 0.5, 0.6 * min(strength.max(), 1.2)):
            return "a mark is faint or rubbed out"
        if (ink.mass[inked] < 0.3 * self.stroke).any() or (ink.off_centre[inked] > 1.1).any():
            return "a mark is small or stray"
        if (ink.passing[inked] > 0.35 * ink.tone[inked]).any():
            return "a line runs through a box"
        if (self.has_spikes[inked] & (ink.cover[inked] > _STROKES)).any():
            return "a filled box is crossed out"
        if solid.any() and self.fill_share < (0.5 if is_many or self.blackens else 0.25):
            return "a box is filled, though others are crossed"
        return "some boxes are filled and others crossed" if self._is_mixed(inked) else ""

    def _is_mixed(self, boxes: _Indices) -> bool:
        return bool(self.is_solid[boxes].any() and self.is_strokes[boxes].any())
