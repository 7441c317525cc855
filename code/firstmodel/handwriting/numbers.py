"""Read every digit in a picture. A model settles what the shapes alone leave open."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from firstmodel.handwriting.layout import Cutout
from firstmodel.handwriting.steps import Box, NoDigitError, center, find_writing, fit, thicken

SURE = 0.8  # Below this confidence, a digit is marked as unsure.
NO_DIGIT = 0.4  # The model learns to spread its probability evenly when it sees no digit.
TOO_WIDE = 1.5  # Few digits are this many times as wide as they are tall.


class Digit(NamedTuple):
    """One digit of a number, and how it was read."""

    digit: int  #: The likeliest digit.
    confidence: float  #: The model's probability for it.
    probabilities: list[float]  #: Those for all of 0 to 9.
    unsure: bool  #: Whether a person should look at it.
    box: Box  #: Its left, top, right and bottom in the picture, in pixels.
    ink: NDArray  #: As it was cut out, from 0 to 1.
    image: NDArray[np.uint8]  #: As the model saw it.


class Number(NamedTuple):
    """The digits in a picture, from left to right in each row, and from the top row down."""

    rows: list[list[Digit]]  #: Each row's digits.

    @property
    def text(self) -> str:
        """The digits, with each row on a line of its own."""
        return "\n".join("".join(str(one.digit) for one in row) for row in self.rows)


Read = Callable[[Cutout], Digit]


def read_number(
    pixels: ArrayLike,
    probabilities_of: Callable[[NDArray], ArrayLike],
    knows_non_digits: bool = False,
) -> Number:
    """Read a picture of one digit or many, in one row or several.

    Args:
        pixels: A gray, RGB or RGBA array, as for ``clean``.
        probabilities_of: Takes a 28 by 28 image, and returns its ten probabilities.
        knows_non_digits: Whether the model was taught to be unsure of what is no digit. If so, its
            doubt can refuse a picture. If not, only the shapes can.

    Raises:
        NoDigitError: If the page is blank, or most of what it shows is unlike a digit.

    >>> page = np.full((100, 200), 230)
    >>> page[20:80, 50:54] = page[20:80, 120:124] = 20
    >>> read_number(page, lambda image: np.eye(10)[1]).text
    '11'
    """
    writing = find_writing(pixels)

    @cache
    def read(cutout: Cutout) -> Digit:
        image = center(fit(thicken(cutout.ink)))
        shares = np.ravel(probabilities_of(image)).tolist()
        best, box = max(shares), writing.box(cutout)
        unsure = best < SURE or cutout.severed or _width(cutout) > TOO_WIDE
        return Digit(shares.index(best), best, shares, unsure, box, cutout.ink, image)

    def likeness(cutout: Cutout) -> float:
        return _merit(cutout, read) / (1 if knows_non_digits else read(cutout).confidence)

    def split(whole: Cutout) -> list[Cutout]:
        return _split(whole, read) if knows_non_digits or _width(whole) > 1.3 else [whole]

    rows, merits = [], []
    for found in writing.rows:
        row = [part for whole in found for part in split(whole)]
        merits += [likeness(one) for one in row if not one.doubtful]
        row = [one for one in row if not one.doubtful or _belongs(one, row, read)]
        if row and np.mean([likeness(one) > NO_DIGIT for one in row]) >= 0.5:
            rows.append([read(one) for one in row])
    if not (rows and merits) or not _is_number(rows, merits, writing.rows[0][0].clutter):
        raise NoDigitError(
            "No digit was found: the marks in this picture do not look like digits. "
            "Write clearly, with a gap between one digit and the next."
        )
    return Number(rows)


def _is_number(rows: list[list[Digit]], merits: list[float], clutter: float) -> bool:
    """One poor digit is only unsure, but many are something else, and so is one amid clutter."""
    if clutter > 0.6 and all(one.digit == 1 for row in rows for one in row):
        return False  # Any object has an edge that looks like a 1.
    for_so_many = np.interp(len(merits), [1, 4], [NO_DIGIT, 0.75])
    for_the_clutter = np.interp(clutter, [0.05, 0.5], [NO_DIGIT, 0.92])
    return bool(np.mean(merits) > max(for_so_many, for_the_clutter))


def _width(cutout: Cutout) -> float:
    return cutout.ink.shape[1] / len(cutout.ink)


def _merit(cutout: Cutout, read: Read) -> float:
    """Return the model's confidence, or less for ink that is too wide to be one digit."""
    return read(cutout).confidence * float(np.interp(_width(cutout), [1.3, 2], [1, 0.3]))


def _belongs(cutout: Cutout, row: list[Cutout], read: Read) -> bool:
    """Say whether a doubtful mark is a digit. Any scratch can pass for a 1."""
    alike = [one for one in row if 0.7 < len(one.ink) / len(cutout.ink) < 1.4 and one is not cutout]
    if read(cutout).digit == 1 or (cutout.at_side and _width(cutout) < 0.35):
        plain = [one for one in alike if read(one).digit != 1 and _merit(one, read) > SURE]
        return bool(plain) and not cutout.at_side
    return _merit(cutout, read) > (0.6 if alike else 0.9)


def _split(cutout: Cutout, read: Read, depth: int = 4) -> list[Cutout]:
    """Cut digits that touch apart, if each part then reads far better than the whole."""
    best, to_beat = [cutout], _merit(cutout, read)
    if _width(cutout) < TOO_WIDE:
        to_beat = max(0.75, to_beat + 0.3)
    if to_beat > 0.85 or _width(cutout) < 0.6 or cutout.doubtful or not depth:
        return best
    cuts = [(_merit(left, read), left, right) for left, right in _cuts(cutout)]
    for rank, (merit, left, right) in enumerate(sorted(cuts, key=lambda cut: -cut[0])):
        if merit > to_beat:
            deeper = _width(right) > 1 and rank < 2
            rest = _split(right, read, depth - 1) if deeper else [right]
            merit *= float(np.prod([_merit(one, read) for one in rest]))
            if merit > to_beat:
                best, to_beat = [left, *rest], merit
    return best


def _cuts(cutout: Cutout) -> Iterator[tuple[Cutout, Cutout]]:
    """Yield the two sides of upright and slanted cuts that cross little ink."""
    ink, cutout = cutout.ink, replace(cutout, severed=True)
    height, width = ink.shape
    y, x = np.indices(ink.shape)
    step = max(1, height // 10)
    for slant in (0, 0.3):
        places = np.rint(x + slant * (y - height / 2)).clip(0, width - 1).astype(int)
        crossed = np.bincount(places.ravel(), ink.ravel(), width)
        for start in range(step, min(width - step, int(1.3 * height)), step):
            place = start + crossed[start : start + step].argmin()
            sides = [ink * (places < place), ink * (places >= place)]
            tall = all(side.any(axis=1).mean() > 0.55 for side in sides)
            if tall and crossed[place] < 0.3 * height:
                yield cutout.part(sides[0]), cutout.part(sides[1])
