"""Reading one scanned page."""

from collections.abc import Mapping
from io import BytesIO

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from qbank.scan.judge import judge
from qbank.scan.locate import SCALE, flatten
from qbank.scan.measure import Surface
from qbank.scan.pages import Picture
from qbank.scan.pile import DROPPED, Page, Reading
from qbank.scan.pixels import Floats
from qbank.scan.sheets import NAME, Sheet

WRITTEN = "it is written by hand"
_SKETCH_CELL = 3 * SCALE
_STROKE = 9
"""Pixels in a line."""


def read_page(
    picture: Picture, id: str, source: str, sheets: Mapping[str, Sheet]
) -> tuple[Page, bytes]:
    """What it says, and the flattened page as JPEG. `sheets` is by code. Raises Refused."""
    flat = flatten(picture, sheets)
    layout, surface = flat.sheet.layout, Surface(flat.image)
    boxes = [box for box in layout.boxes if box.page == flat.number]
    rows = judge(boxes, layout.rows, surface.boxes(boxes), picture.is_bilevel) if boxes else {}
    is_lossy = any(reading.doubt == DROPPED for reading in rows.values())
    writing: dict[str, str] = {}
    for frame in (frame for frame in layout.frames if frame.page == flat.number):
        ink = surface.writing(frame)
        writing[frame.row] = _sketch(ink)
        if frame.row != NAME:
            is_empty = layout.rows[frame.row] == "short" and not is_lossy and _is_empty(ink)
            rows[frame.row] = Reading(response="", doubt="" if is_empty else WRITTEN)
    jpeg = BytesIO()
    flat.image.save(jpeg, "JPEG", quality=70)
    page = Page(
        id=id, source=source, code=flat.sheet.code, number=flat.number, rows=rows, writing=writing
    )
    return page, jpeg.getvalue()


def _is_empty(ink: Floats) -> bool:
    """Specks are no writing, but one short stroke of faint pencil is."""
    dark = ink > 0.055
    squares = sliding_window_view(np.pad(dark, _STROKE // 2), (_STROKE, _STROKE))[dark]
    lines = (squares[:, _STROKE // 2], squares[:, :, _STROKE // 2])
    slants = (squares.diagonal(axis1=1, axis2=2), squares[:, ::-1].diagonal(axis1=1, axis2=2))
    return dark.mean() < 0.05 and not any(line.all(axis=1).any() for line in (*lines, *slants))


def _sketch(ink: Floats) -> str:
    """A digit for the amount of ink in each small square."""
    side = _SKETCH_CELL
    rows, columns = (length // side for length in ink.shape)
    dark = ink[: rows * side, : columns * side] > max(0.1, 0.4 * float(ink.max()))
    counts = dark.reshape(rows, side, columns, side).sum(axis=(1, 3), dtype=np.uint8)
    return bytes(np.minimum(counts // 12, 9) + ord("0")).decode()
