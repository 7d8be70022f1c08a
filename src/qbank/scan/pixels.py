"""Filters on grey images."""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

Grey = NDArray[np.uint8]
Floats = NDArray[np.floating]
Points = NDArray[np.float64]
"""A row of x and y for each."""
_TILE, _STRAIGHT = 64, 3
"""Pixels: the side of what is treated as flat, and how far a whole image may be from that."""


def extreme(pixels: Grey, size: int, pick: np.ufunc) -> Grey:
    """The `np.minimum` or `np.maximum` of the square around each pixel. `size` is odd."""
    result = np.pad(pixels, size // 2, mode="edge")
    covered = 1
    while covered < size:
        step = min(covered, size - covered)
        result = pick(result[step:], result[:-step])
        result = pick(result[:, step:], result[:, :-step])
        covered += step
    return result


def smoothed(pixels: Grey) -> Grey:
    """The mean of the three by three around each pixel."""
    wide = np.pad(pixels, 1, mode="edge").astype(np.uint16)
    wide = wide[2:] + wide[1:-1] + wide[:-2]
    return ((wide[:, 2:] + wide[:, 1:-1] + wide[:, :-2]) // 9).astype(np.uint8)


def paper(image: Image.Image, size: int) -> Grey:
    """The image without what is dark and narrower than `size`.

    A shadow keeps its edge, and grows by a little so that the edge is not taken for a line.
    """
    half, size = np.asarray(image.reduce(2)), size // 2 | 1
    closed = extreme(extreme(half, size, np.maximum), size + 2, np.minimum).clip(1)
    whole = Image.fromarray(closed).resize(
        (2 * closed.shape[1], 2 * closed.shape[0]), Image.Resampling.NEAREST
    )
    return np.asarray(whole)[: image.height, : image.width]


def resampled(
    image: Image.Image,
    size: tuple[int, int],
    place: Callable[[Points], Points],
    how: Image.Resampling = Image.Resampling.NEAREST,
) -> Image.Image:
    """`place` tells where in `image` the pixels of the result are."""
    xs, ys = ([*range(0, side, _TILE), side] for side in size)
    nodes = np.stack(np.broadcast_arrays(*np.meshgrid(xs, ys), 1.0), axis=-1).reshape(-1, 3)
    seen = place(nodes[:, :2])
    # A scanner only turns and stretches a page, which takes a fifth of the time to undo.
    inner = (abs(nodes[:, :2] / size - 0.5) < 0.41).all(axis=1)
    affine = np.linalg.lstsq(nodes[inner], seen[inner])[0]
    if abs(nodes @ affine - seen)[inner].max() < _STRAIGHT:
        terms = affine.T.ravel().tolist()
        return image.transform(size, Image.Transform.AFFINE, terms, how, fillcolor=255)
    seen = seen.reshape(len(ys), len(xs), 2)
    quads = np.concatenate([seen[:-1, :-1], seen[1:, :-1], seen[1:, 1:], seen[:-1, 1:]], axis=2)
    mesh = [
        ((xs[column], ys[row], xs[column + 1], ys[row + 1]), quad)
        for row, line in enumerate(quads.tolist())
        for column, quad in enumerate(line)
    ]
    return image.transform(size, Image.Transform.MESH, mesh, how, fillcolor=255)


def windows(pixels: Grey, centres: Points, radius: int) -> Grey:
    """The square around each centre, which is moved inside the image if need be."""
    every = sliding_window_view(pixels, (2 * radius + 1,) * 2)
    last = (every.shape[1] - 1, every.shape[0] - 1)
    x, y = np.clip(np.floor(centres).astype(int) - radius, 0, last).T
    squares: Grey = every[y, x]
    return squares
