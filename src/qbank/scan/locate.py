"""Finding a sheet in a picture, and making it flat and upright."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import zxingcpp
from PIL import Image, ImageFilter

from qbank.scan.pages import Picture, Refused
from qbank.scan.pixels import Grey, Points, extreme, paper, resampled, smoothed, windows
from qbank.scan.sheets import CODE, Layout, Sheet, parse_code

SCALE = 5
"""Pixels to a mm in a flat page."""
_COARSE = 2.5
_LOWEST_SCALE = 3.0
_DOT_SEARCH, _DOT_STRAY, _DOT_REACH = 11.0, 2.0, 60.0
_STREAK = 5
"""The width in pixels of the widest that is painted over."""
BENT = "the paper is too bent, or partly hidden; flatten it and scan it again"

_Codes = dict[tuple[str, int], dict[int, Points]]
"""By sheet and page, then by corner: the corners of that code in the picture."""


class Blank(Refused):
    """Such as the back of a sheet."""


@dataclass(frozen=True, kw_only=True)
class FlatPage:
    sheet: Sheet
    number: int
    image: Image.Image


def flatten(picture: Picture, sheets: Mapping[str, Sheet]) -> FlatPage:
    """`sheets` is by code. Raises Refused."""
    (code, number), corners = _one_page(picture)
    sheet = sheets.get(code)
    if sheet is None or not 1 <= number <= sheet.layout.pages:
        raise Refused("it is a sheet of another exam, or of an earlier printing that differs")
    layout, image = sheet.layout, _without_streaks(picture.image)
    square = CODE * np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    printed = np.concatenate([layout.corner(corner) + square for corner in corners])
    matrix = _homography(printed, np.concatenate(list(corners.values())))
    middle = (layout.width / 2, layout.height / 2)
    centre, beside = _project(matrix, np.array([middle, np.add(middle, (1, 0))]))
    scale = float(np.hypot(*(beside - centre)))
    if scale < _LOWEST_SCALE:
        raise Refused("the sheet is too small in it; scan at 200 dpi, or hold the camera closer")
    bend = _bend(image, matrix, layout, number, printed.reshape(-1, 4, 2).mean(axis=1))

    def place(pixels: Points) -> Points:
        return _project(matrix, pixels / SCALE + bend.at(pixels / SCALE))

    # Interpolating is slow, and matters only where pixels are scarce.
    how = Image.Resampling.BILINEAR if scale < SCALE else Image.Resampling.NEAREST
    flat = resampled(image, (round(layout.width * SCALE), round(layout.height * SCALE)), place, how)
    return FlatPage(sheet=sheet, number=number, image=flat)


def _one_page(picture: Picture) -> tuple[tuple[str, int], dict[int, Points]]:
    found: _Codes = {}
    for attempt, image in enumerate(_renditions(picture)):
        _add_codes(found, image, picture.image.width / image.width)
        if any(len(corners) >= (3 if attempt else 4) for corners in found.values()):
            break
        if not attempt and not found and _is_blank(image):
            raise Blank("it is blank")
    whole = [page for page, corners in found.items() if len(corners) >= 3]
    if len(whole) > 1:
        raise Refused("it shows several sheets; scan each by itself")
    if found and not whole:
        raise Refused("fewer than three of its corner codes can be read; scan the whole page again")
    if not whole:
        raise Refused("it is not an answer sheet, or is too blurred for its codes to be read")
    return whole[0], found[whole[0]]


def _renditions(picture: Picture) -> Iterator[Image.Image]:
    """Each takes longer, and undoes another kind of damage."""
    image = picture.image
    yield image
    evenly_lit = Image.fromarray(_lightness(image, max(image.size) // 100 * 2 + 1))
    yield evenly_lit
    yield evenly_lit.filter(ImageFilter.BoxBlur(1))
    detailed = picture.detailed()
    if detailed.size == image.size:
        detailed = image.resize((image.width * 2, image.height * 2), Image.Resampling.BICUBIC)
    yield detailed
    yield detailed.filter(ImageFilter.UnsharpMask(radius=4, percent=200, threshold=0))


def _add_codes(found: _Codes, image: Image.Image, factor: float) -> None:
    codes = zxingcpp.read_barcodes(
        image,
        formats=zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCodeModel2),
        try_downscale=False,
        try_invert=False,
    )
    seen: set[str] = set()
    for code in codes:
        if parsed := parse_code(code.text):
            if code.text in seen:
                raise Refused("it shows several sheets; scan each by itself")
            seen.add(code.text)
            at = code.position
            ends = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
            corners = np.array([(end.x, end.y) for end in ends]) * factor
            found.setdefault(parsed[:2], {}).setdefault(parsed[2], corners)


def _is_blank(image: Image.Image) -> bool:
    half = image.reduce(2)
    return bool(np.mean(_lightness(half, 21) < 180) < 0.002 and np.median(np.asarray(half)) > 128)


def _without_streaks(image: Image.Image) -> Image.Image:
    """Dust in a scanner's feeder draws a thin line down the whole image."""
    pixels = np.asarray(image)
    for axis, lines in enumerate((pixels[::32], pixels.T[::32])):
        around = np.minimum(lines[:, : -2 * _STREAK], lines[:, 2 * _STREAK :])
        is_darker = lines[:, _STREAK:-_STREAK] < around - around // 12
        # It can't show on ink, and the longest printed line is shorter than this.
        is_long = is_darker.sum(axis=0) > np.maximum(
            0.88 * (around > 128).sum(axis=0), 0.7 * len(lines)
        )
        streaks = np.flatnonzero(is_long) + _STREAK
        if len(streaks):
            pixels = pixels.copy()
            view = pixels.T if axis else pixels
            for run in np.split(streaks, np.flatnonzero(np.diff(streaks) > 1) + 1):
                before, after = run[0] - 2, run[-1] + 2
                view[:, before + 1 : after] = np.maximum(view[:, [before]], view[:, [after]])
            image = Image.fromarray(pixels)
    return image


def _lightness(image: Image.Image, size: int) -> Grey:
    """With the paper white, whatever light fell on it."""
    light = np.asarray(image) * (np.float32(255) / paper(image, size))
    return np.asarray(light.clip(0, 255), np.uint8)


def _homography(source: Points, target: Points) -> Points:
    (x, y), (u, v) = source.T, target.T
    one, zero = np.ones_like(x), np.zeros_like(x)
    across = np.stack([x, y, one, zero, zero, zero, -u * x, -u * y], axis=1)
    down = np.stack([zero, zero, zero, x, y, one, -v * x, -v * y], axis=1)
    terms = np.linalg.lstsq(np.concatenate([across, down]), np.concatenate([u, v]))[0]
    return np.append(terms, 1).reshape(3, 3)


def _project(matrix: Points, points: Points) -> Points:
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    seen: Points = mapped[:, :2] / mapped[:, 2:]
    return seen


class _Bend:
    """A smooth shift across the page, through those anchors that agree with their neighbours."""

    def __init__(self, anchors: Points, shifts: Points) -> None:
        while True:
            inverse = np.linalg.inv(self._kernel(anchors, anchors) + 0.04 * np.eye(len(anchors)))
            self.anchors, self._weights = anchors, inverse @ shifts
            # How far each is from where all the others would put it, and how well they can tell.
            misses = np.hypot(*self._weights.T) / inverse.diagonal()
            strays = misses / np.maximum(_DOT_STRAY, 2 * inverse.diagonal() ** -0.5)
            if strays.max() <= 1 or len(anchors) == 1:
                break
            anchors, shifts = (np.delete(all, strays.argmax(), 0) for all in (anchors, shifts))

    def at(self, points: Points) -> Points:
        shifts: Points = np.einsum("ij,jk", self._kernel(points, self.anchors), self._weights)
        return shifts

    @staticmethod
    def _kernel(some: Points, others: Points) -> Points:
        squares = _squared_distances(some, others)
        broad, local = (np.exp(-squares / (2 * reach**2)) for reach in (75, 30))
        return np.asarray(25 * broad + 0.2 * local)


def _squared_distances(some: Points, others: Points) -> Points:
    across, down = (np.subtract.outer(some[:, axis], others[:, axis]) for axis in (0, 1))
    squares: Points = across**2 + down**2
    return squares


def _bend(image: Image.Image, matrix: Points, layout: Layout, page: int, codes: Points) -> _Bend:
    """How far each point lies from where the codes alone would put it."""
    margin = _DOT_SEARCH
    size = (int((layout.width + 2 * margin) * _COARSE), int((layout.height + 2 * margin) * _COARSE))
    coarse = resampled(image, size, lambda pixels: _project(matrix, pixels / _COARSE - margin))
    likeness = _dot_likeness(coarse)

    dots = np.array([(dot.x, dot.y) for dot in layout.dots if dot.page == page])
    radius = int(_DOT_SEARCH * _COARSE)
    steps = np.arange(-radius, radius + 1)
    remoteness = (np.hypot.outer(steps, steps) * (50 / radius)).astype(np.int16)
    bend = _Bend(codes, np.zeros_like(codes))
    for _ in range(2):  # The second search starts from what the first has learnt.
        centres = np.floor((dots + bend.at(dots) + margin) * _COARSE)
        around = windows(likeness, centres, radius)
        best = (around - remoteness).reshape(len(dots), -1).argmax(axis=1)
        down, across = np.divmod(best, len(steps))
        strength = around[np.arange(len(dots)), down, across]
        is_seen = strength > max(40, 0.6 * float(np.median(strength)))
        shifts = (centres + np.stack([across, down], 1) - radius + 0.5) / _COARSE - margin - dots
        bend = _Bend(
            np.concatenate([codes, dots[is_seen]]),
            np.concatenate([np.zeros_like(codes), shifts[is_seen]]),
        )
    places = np.array([(box.x, box.y) for box in layout.boxes if box.page == page]).reshape(-1, 2)
    farthest = _squared_distances(places, bend.anchors).min(axis=1).max(initial=0) ** 0.5
    if len(bend.anchors) < 0.75 * (len(dots) + len(codes)) or farthest > _DOT_REACH:
        raise Refused(BENT)
    return bend


def _dot_likeness(image: Image.Image) -> Grey:
    """High where a spot is dark all through, and has nothing around it."""
    ink = 255 - _lightness(image, 17)
    soft = np.pad(smoothed(ink), 6)
    height, width = ink.shape
    around = np.zeros_like(ink)
    for x, y in ((0, 6), (12, 6), (6, 0), (6, 12), (2, 2), (2, 10), (10, 2), (10, 10)):
        np.maximum(around, soft[y : y + height, x : x + width], out=around)
    core = extreme(ink, 3, np.minimum) // 2 + soft[6:-6, 6:-6] // 2
    likeness: Grey = np.maximum(core, around) - around
    return likeness
