"""Filters on grey images."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Grey = NDArray[np.uint8]
Floats = NDArray[np.floating]
Points = NDArray[np.float64]
"""A row of x and y for each."""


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


def paper(pixels: Grey, size: int) -> Grey:
    """The image without what is dark and narrower than `size`. A shadow keeps its edge."""
    closed = extreme(extreme(pixels, size, np.maximum), size, np.minimum)
    return np.maximum(closed, 1)


def windows(pixels: Grey, centres: Points, radius: int) -> Grey:
    """The square around each centre, which is moved inside the image if need be."""
    every = sliding_window_view(pixels, (2 * radius + 1,) * 2)
    last = (every.shape[1] - 1, every.shape[0] - 1)
    x, y = np.clip(np.floor(centres).astype(int) - radius, 0, last).T
    squares: Grey = every[y, x]
    return squares
