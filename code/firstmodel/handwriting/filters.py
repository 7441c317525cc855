"""The few image operations that the cleaning steps need, in NumPy alone."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

Picture = NDArray[np.floating]


def as_picture(values: ArrayLike) -> Picture:
    """Check that some values are one gray picture, and return them as floats."""
    picture = np.asarray(values, np.float32)
    if picture.ndim != 2 or picture.size == 0:
        raise ValueError(f"A gray picture has the shape (height, width), not {picture.shape}.")
    if not np.isfinite(picture).all():
        raise ValueError("Some pixels are NaN or infinite. Look for a division by zero.")
    return picture


def as_ink(values: ArrayLike) -> Picture:
    """Check that some values are one gray picture in which the page is 0 and the ink is more."""
    ink = as_picture(values)
    if ink.min() < -0.001 * ink.max():  # Rounding can leave the page a hair below zero.
        raise ValueError(
            f"Ink runs upward from 0, the page, but this goes down to {ink.min():.3g}. "
            "Give it as find_ink does, before any normalizing."
        )
    return ink


def dilate(picture: NDArray, reach: int) -> NDArray:
    """Give each pixel the largest value within `reach` rows and columns of it."""
    window = 2 * reach + 1
    for _ in range(2):
        picture = np.pad(picture, ((reach, reach), (0, 0)), mode="edge")
        covered = 1
        while covered < window:  # Doubling, so that a wide window costs little more.
            step = min(covered, window - covered)
            picture = np.maximum(picture[step:], picture[:-step])
            covered += step
        picture = np.ascontiguousarray(picture.T)
    return picture


def erode(picture: NDArray, reach: int) -> NDArray:
    """Give each pixel the smallest value within `reach` rows and columns of it."""
    return -dilate(-picture, reach)


def grow(ink: Picture, radius: int) -> Picture:
    """Trace over the ink with a round pen. The picture gains `radius` pixels on every side."""
    widened, grown, reach = np.pad(ink, ((0, 0), (radius, radius))), np.pad(ink, radius), 0
    for rise in range(radius, -1, -1):  # The pen's rows, from its tips to its middle.
        while reach < math.isqrt(radius * radius + radius - rise * rise):
            reach += 1
            widened[:, 1:] = np.maximum(widened[:, 1:], widened[:, :-1])
            widened[:, :-1] = np.maximum(widened[:, 1:], widened[:, :-1])
        for top in (radius - rise, radius + rise):
            np.maximum(grown[top : top + len(ink)], widened, out=grown[top : top + len(ink)])
    return grown


def blur(picture: Picture) -> Picture:
    """Average each pixel with its eight neighbors, giving the nearer ones more weight."""
    padded = np.pad(picture, 1, mode="edge")
    padded = padded[:-2] + 2 * padded[1:-1] + padded[2:]
    return (padded[:, :-2] + 2 * padded[:, 1:-1] + padded[:, 2:]) / 16


def shrink(pixels: NDArray, factor: int) -> Picture:
    """Average square blocks of pixels. Rows and columns that do not fill a block are dropped."""
    for _ in range(2):
        step = min(factor, len(pixels))
        end = len(pixels) // step * step
        total = pixels[0:end:step].astype(np.float32)
        for start in range(1, step):
            total += pixels[start:end:step]
        pixels = (total / step).swapaxes(0, 1)
    return np.ascontiguousarray(pixels)


def resize(picture: NDArray, height: int, width: int) -> Picture:
    """Scale a picture, so that each new pixel is the average of the area that it covers."""
    rows, columns = _shares(height, picture.shape[0]), _shares(width, picture.shape[1])
    return rows @ picture.astype(np.float32) @ columns.T


@lru_cache(maxsize=256)
def _shares(new: int, old: int) -> Picture:
    """Return the share that each old pixel (a column) has in each new one (a row)."""
    covered = np.clip(np.linspace(0, old, new + 1)[:, None] - np.arange(old), 0, 1)
    return (np.diff(covered, axis=0) * new / old).astype(np.float32)
