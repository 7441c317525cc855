"""Split ink into connected marks and measure each one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]


def label(mask: Mask) -> NDArray[np.intp]:
    """Number the connected marks of a mask from 1. Pixels that share a corner are connected."""
    # Work on runs of ink along the rows, which are far fewer than the pixels.
    stride = mask.shape[1] + 2
    padded = np.pad(mask, ((0, 0), (1, 1))).ravel()
    changes = np.flatnonzero(padded[1:] != padded[:-1])
    starts, ends = changes[::2], changes[1::2]

    # The runs that touch a run from the row below lie side by side in the list.
    first = np.searchsorted(ends, starts + stride, side="left")
    count = np.searchsorted(starts, ends + stride, side="right") - first
    upper = np.repeat(np.arange(len(starts)), count)
    lower = np.arange(len(upper)) + np.repeat(first - np.cumsum(count) + count, count)

    # Join touching runs under the earliest of them, until every mark has one root.
    root = np.arange(len(starts))
    while (root[upper] != root[lower]).any():
        a, b = root[upper], root[lower]
        np.minimum.at(root, np.maximum(a, b), np.minimum(a, b))
        while (root[root] != root).any():
            root = root[root]

    labels = np.zeros(mask.shape, np.intp)
    labels[mask] = np.repeat(np.unique(root, return_inverse=True)[1] + 1, ends - starts)
    return labels


@dataclass(frozen=True)
class Marks:
    """Measurements of the marks in a picture. Item ``i`` of each is for the label ``i + 1``."""

    labels: NDArray[np.intp]
    top: NDArray
    bottom: NDArray  # Like the end of a slice, one past the mark. So is `right`.
    left: NDArray
    right: NDArray
    area: NDArray
    peak: NDArray  # The strongest ink, and the mean.
    strength: NDArray
    solidity: NDArray  # Near 1 for a filled oval or bar, and lower for a shape that bends.
    elongation: NDArray  # How many times longer than wide, in whichever direction it lies.
    rim: tuple[NDArray, ...]  # The rows and columns of all the pixels on a mark's outline.
    outline: NDArray  # How many of those each mark has.

    @property
    def height(self) -> NDArray:
        return self.bottom - self.top

    @property
    def width(self) -> NDArray:
        return self.right - self.left

    @property
    def extent(self) -> NDArray:
        return np.maximum(self.height, self.width)

    @property
    def thickness(self) -> NDArray:
        return 2 * self.area / self.outline

    @property
    def at_border(self) -> Mask:
        height, width = self.labels.shape
        return (self.top == 0) | (self.left == 0) | (self.bottom == height) | (self.right == width)

    def box(self, index: int, margin: int) -> tuple[slice, slice]:
        """Return the rows and columns of one mark, with a margin."""
        return (
            slice(max(0, self.top[index] - margin), self.bottom[index] + margin),
            slice(max(0, self.left[index] - margin), self.right[index] + margin),
        )

    def rim_mean(self, values: NDArray) -> NDArray:
        """Average, for each mark, some values that were taken at the pixels of `rim`."""
        return np.bincount(self.labels[self.rim] - 1, values, len(self.area)) / self.outline


def _places(mask: Mask) -> tuple[NDArray, NDArray]:
    """Return what `np.nonzero` does, which is several times slower on a mostly empty page."""
    return np.divmod(np.flatnonzero(mask), mask.shape[1])


def measure(ink: NDArray, level: float) -> Marks:
    """Measure every connected mark in which the ink is stronger than `level`."""
    mask = ink > level
    labels = label(mask)
    rows, columns = _places(mask)
    owner, tones = labels[rows, columns] - 1, ink[rows, columns]
    area = np.bincount(owner)

    def largest(values: NDArray) -> NDArray:
        result = np.full(len(area), values.min(initial=0), values.dtype)
        np.maximum.at(result, owner, values)
        return result

    def mean(values: NDArray) -> NDArray:
        return np.bincount(owner, values) / area

    # The oval that spreads as the mark does. A single pixel has a variance of 1/12.
    y, x = rows - mean(rows)[owner], columns - mean(columns)[owner]
    yy, xx, xy = mean(y * y) + 1 / 12, mean(x * x) + 1 / 12, mean(x * y)
    middle, gap = (yy + xx) / 2, np.hypot((yy - xx) / 2, xy)
    long, short = 2 * np.sqrt(middle + gap), 2 * np.sqrt(middle - gap)

    around = np.pad(mask, 1)
    inside = around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:]
    rim = _places(mask & ~inside)
    return Marks(
        labels=labels,
        top=-largest(-rows),
        bottom=largest(rows) + 1,
        left=-largest(-columns),
        right=largest(columns) + 1,
        area=area,
        peak=largest(tones),
        strength=mean(tones),
        solidity=area / (np.pi * long * short),
        elongation=long / short,
        rim=rim,
        outline=np.bincount(labels[rim] - 1, minlength=len(area)),
    )


def trim(ink: NDArray) -> NDArray:
    """Drop the empty rows and columns around some ink."""
    rows, columns = np.nonzero(ink)
    return ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
