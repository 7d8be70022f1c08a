"""Measuring the ink in and around the boxes and frames of a flat page. Black is 1, paper 0."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from qbank.scan.locate import BENT, SCALE
from qbank.scan.pages import Refused
from qbank.scan.pixels import Floats, paper, smoothed, windows
from qbank.scan.sheets import BOX, CLEAR, Box, Frame

_HALF = round(BOX / 2 * SCALE)
_CELL = int((BOX / 2 + CLEAR) * SCALE)
"""From a box's centre to where something else may be printed."""
_INSIDE, _OUTSIDE = _HALF - 3, _HALF + 3
_SEARCH, _NUDGE = 10, 2
"""How many pixels a box may be off together with its neighbours, and by itself."""
_WIDEST_INK = 9 * SCALE

_FAINT = 0.3
_ANGLES = 48

_Y, _X = np.mgrid[-_CELL : _CELL + 1, -_CELL : _CELL + 1]
_FAR = np.maximum(abs(_X), abs(_Y))
_TURN = np.arctan2(_Y, _X) / (2 * np.pi)
_INTERIOR = slice(_CELL - _INSIDE, _CELL + _INSIDE + 1)


def _pixels(masks: Iterable[NDArray[np.bool_]]) -> NDArray[np.int_]:
    """The places in a cell of each mask, with some repeated so that all have as many."""
    places = [np.flatnonzero(mask) for mask in masks]
    most = max(map(len, places))
    return np.array([np.resize(some, most) for some in places])


def _sector(at: int, count: int) -> NDArray[np.bool_]:
    """Clockwise from the right."""
    mask: NDArray[np.bool_] = np.round(_TURN * count) % count == at
    return mask


_RIM = np.flatnonzero((_FAR > _INSIDE) & (_FAR < _OUTSIDE))
_WEDGES = _pixels(_sector(at, _ANGLES) & (_FAR >= _OUTSIDE) for at in range(_ANGLES))
_RAYS = _pixels(
    _sector(at, 8) & (far == _FAR) for at in range(8) for far in range(_OUTSIDE, _CELL + 1)
)


@dataclass(frozen=True, kw_only=True)
class Ink:
    """An entry for each box."""

    tone: Floats
    """How dark the darkest strokes inside it are."""
    mass: Floats
    """The mean darkness inside it."""
    cover: Floats
    """The share of the inside that is about as dark as those strokes."""
    off_centre: Floats
    """In mm."""
    spread: Floats
    """How far its ink is from the ink's own centre, in mm. A stroke has more than a speck."""
    reach: NDArray[np.int_]
    """How many pixels ink goes on outside it in eight directions, clockwise from the right."""
    pieces: NDArray[np.int_]
    """How many separate bits the ink inside it has."""
    arcs: NDArray[np.int_]
    """How many eighths of the way round it have a line outside it."""
    around: Floats
    """The share of the paper around it that has ink."""
    rim: Floats
    """The same for the band along its printed line."""
    passing: Floats
    """The darkness of ink that leaves its cell on two opposite sides."""
    outline: Floats
    """How well its printed line shows, where 1 is usual on this page."""
    noise: float
    """The tone that an empty box can have."""


class Surface:
    def __init__(self, image: Image.Image) -> None:
        self._pixels = np.asarray(image)
        self._paper = paper(image, _WIDEST_INK)

    def boxes(self, boxes: Sequence[Box]) -> Ink:
        """Raises Refused if they are not where they should be."""
        centres = self._snapped(np.array([(box.x + BOX / 2, box.y + BOX / 2) for box in boxes]))
        white = windows(self._paper, centres, _CELL).astype(np.float32)
        cells = 1 - windows(self._pixels, centres, _CELL) / white
        cells -= np.median(cells[:, ::8, ::8])
        outline = _outline(cells)
        usual = float(np.median(outline))
        if usual < 0.05 or np.sum(outline < 0.3 * usual) > max(10, 0.06 * len(boxes)):
            raise Refused(BENT)

        # A blurred outline reaches inside, so what the emptiest boxes have there is taken away.
        order = np.argsort(cells[:, _INTERIOR, _INTERIOR].mean(axis=(1, 2)))
        emptiest = order[: max(1, len(boxes) // 3)]
        empty = cells[emptiest].mean(axis=0)
        printed = sliding_window_view(np.pad(empty, 1), (3, 3)).max(axis=(2, 3))
        cells -= np.where(abs(_FAR - _HALF) <= 4, printed, 0)
        inside = cells[:, _INTERIOR, _INTERIOR]
        tone = _tone(inside)
        # The paper beside the boxes sets a limit, for even the emptiest may all be marked.
        beside = np.median(_tone(cells[:, :, -5:])) + 0.02
        noise = max(0.0, float(min(np.median(tone[emptiest]), beside)))
        cells[cells < noise + 0.03] = 0
        dark = inside > np.maximum(0.45 * tone, noise + 0.03)[:, None, None]
        weight = np.maximum(inside.sum(axis=(1, 2)), 1e-3)
        steps = np.arange(-_INSIDE, _INSIDE + 1, dtype=np.float32) / SCALE
        profiles = np.stack([inside.sum(axis=1), inside.sum(axis=2)]) / weight[:, None]
        centre = profiles @ steps
        by_pixel = np.ascontiguousarray(cells.reshape(len(boxes), -1).T)
        wedges = by_pixel[_WEDGES]
        return Ink(
            tone=tone,
            mass=weight / inside[0].size,
            cover=dark.mean(axis=(1, 2), dtype=np.float32),
            off_centre=np.hypot(*centre),
            spread=np.sqrt((profiles @ steps**2 - centre**2).sum(axis=0).clip(0)),
            reach=_reach(by_pixel, tone),
            pieces=_pieces(dark),
            arcs=_arcs(wedges.max(axis=1) > noise + 0.08),
            around=wedges.clip(0, _FAINT).mean(axis=(0, 1)) / _FAINT,
            rim=by_pixel[_RIM].clip(0, _FAINT).mean(axis=0) / _FAINT,
            passing=_passing(cells),
            outline=outline / usual,
            noise=noise,
        )

    def writing(self, frame: Frame) -> Floats:
        """The darkness inside a frame, clear of its line."""
        rows = slice(int((frame.y + 1) * SCALE), int((frame.y + frame.height - 1) * SCALE))
        columns = slice(int((frame.x + 1) * SCALE), int((frame.x + frame.width - 1) * SCALE))
        ink = 1 - smoothed(self._pixels[rows, columns]) / self._paper[rows, columns].astype("f4")
        level: Floats = ink - np.quantile(ink[::3, ::3], 0.4)
        return level

    def _snapped(self, places: NDArray[np.float64]) -> NDArray[np.float64]:
        """The centre of each box in pixels, going by the printed lines."""
        centres = np.floor(places * SCALE)
        x, y = places.T.astype(np.float32)
        nearness = np.exp(((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2).clip(0, 2500) / -160)
        radius, steps = _HALF + _SEARCH + 4, np.arange(-_SEARCH, _SEARCH + 1)
        around = windows(self._pixels, centres, radius)
        band = slice(radius - _HALF + 3, radius + _HALF - 2)
        profiles = (around[:, band].sum(axis=1, dtype="u2"), around[:, :, band].sum(2, dtype="u2"))
        for axis, profile in enumerate(profiles):
            light = profile / np.maximum(profile.max(axis=1, keepdims=True), 1).astype(np.float32)
            low, high = radius - _HALF + steps, radius + _HALF + steps
            sides = (light[:, low - 3] - light[:, low], light[:, high + 3] - light[:, high])
            fit = np.minimum(*sides) + (sides[0] + sides[1]) / 4
            shared = steps[np.einsum("ij,jk", nearness, fit.clip(-0.3, 0.6)).argmax(axis=1)]
            if np.mean(abs(shared) == _SEARCH) > 0.03:
                raise Refused(BENT)
            gap = abs(steps - shared[:, None])
            centres[:, axis] += steps[np.where(gap <= _NUDGE, fit - 0.03 * gap, -9).argmax(axis=1)]
        return centres


def _tone(areas: Floats) -> Floats:
    """The darkest twentieth of each, with single pixels evened out."""
    soft = areas[:, 1:] + areas[:, :-1]
    ranked = np.sort((soft[:, :, 1:] + soft[:, :, :-1]).reshape(len(areas), -1), axis=1)
    tone: Floats = ranked[:, -(ranked.shape[1] // 18) :].mean(axis=1) / 4
    return tone


def _outline(cells: Floats) -> Floats:
    """The darkness of each box's sides. One may be lost if the others are clear."""
    along = slice(_CELL - _HALF + 2, _CELL + _HALF - 1)
    sides = []
    for profile in (cells[:, along].mean(axis=1), cells[:, :, along].mean(axis=2)):
        for at in (_CELL - _HALF, _CELL + _HALF):
            sides.append(profile[:, at - 2 : at + 3].max(axis=1))
    faintest, second = np.sort(sides, axis=0)[:2]
    darkness: Floats = (faintest + second) / 2
    return darkness


def _pieces(dark: NDArray[np.bool_]) -> NDArray[np.int_]:
    """Euler's number: separate bits less holes, from the corners that they have."""
    grid = np.pad(dark, ((0, 0), (1, 1), (1, 1))).view(np.uint8)
    a, b, c, d = grid[:, :-1, :-1], grid[:, :-1, 1:], grid[:, 1:, :-1], grid[:, 1:, 1:]
    count = a + b + c + d
    outer, inner, diagonal = (
        corners.sum(axis=(1, 2)) for corners in (count == 1, count == 3, (count == 2) & (a == d))
    )
    pieces: NDArray[np.int_] = (outer - inner - 2 * diagonal) // 4
    return pieces


def _reach(by_pixel: Floats, tone: Floats) -> NDArray[np.int_]:
    rings = (by_pixel[_RAYS].max(axis=1) > 0.35 * tone).reshape(8, -1, len(tone))
    rings[:, 0] |= rings[:, 1]  # Taking the outline away may have cut the stroke there.
    unbroken: NDArray[np.int_] = np.logical_and.accumulate(rings, axis=1).sum(axis=1).T
    return unbroken


def _arcs(wedges: NDArray[np.bool_]) -> NDArray[np.int_]:
    """Only ink in four wedges on end counts, which a speck can't cover."""
    long = np.logical_and.reduce([np.roll(wedges, step, axis=0) for step in range(-1, 3)])
    eighths: NDArray[np.int_] = long.reshape(8, -1, long.shape[1]).any(axis=1).sum(axis=0)
    return eighths


def _passing(cells: Floats) -> Floats:
    along = slice(_CELL - _HALF, _CELL + _HALF + 1)
    pairs = []
    for band in (cells[:, :, along], cells[:, along].swapaxes(1, 2)):
        ends = (band[:, :4].max(axis=2).min(axis=1), band[:, -4:].max(axis=2).min(axis=1))
        pairs.append(np.minimum(*ends))
    darkest: Floats = np.maximum(*pairs)
    return darkest
