"""From any picture of a digit to one like MNIST's, a step at a time, in NumPy alone."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from firstmodel.handwriting import judging
from firstmodel.handwriting.color import as_pixels, flatten_transparency, to_gray
from firstmodel.handwriting.filters import Picture, as_ink, grow, resize
from firstmodel.handwriting.finding import search
from firstmodel.handwriting.paper import add_margin

__all__ = ["NoDigitError", "center", "clean", "find_ink", "fit", "thicken"]

FRAME = 28  # MNIST's digits fit a box of 20 pixels, in a frame of 28.
BOX = 20
STROKE = 2.4  # A usual width for their strokes, in those pixels.
SEARCH_SIZE = 640  # A larger picture is searched at this size, and then again close up.


class NoDigitError(ValueError):
    """The picture does not show one digit."""


def clean(pixels: ArrayLike) -> NDArray[np.uint8]:
    """Turn a picture of one digit into a 28 by 28 image like those of MNIST.

    Args:
        pixels: A gray, RGB or RGBA array of any size, with the channels last. The ink may be
            darker or lighter than the page.

    Returns:
        An image from 0 (background) to 255 (ink).

    Raises:
        NoDigitError: If the page is blank, or the writing is too wide to be one digit.

    >>> page = np.full((300, 400), 200)
    >>> page[40:140, 50:52] = 30
    >>> image = clean(page)
    >>> image.shape, int(image.max()), int(image.any(axis=1).sum())
    ((28, 28), 255, 20)
    """
    return center(fit(thicken(find_ink(pixels))))


def find_ink(pixels: ArrayLike) -> Picture:
    """Cut out the digit, with 0 for the page and 1 for full ink, whatever their colors were.

    >>> chalkboard = np.full((60, 80), 40)
    >>> chalkboard[10:40, 50:53] = 220
    >>> find_ink(chalkboard).shape
    (30, 3)
    """
    flat = flatten_transparency(as_pixels(pixels))
    gray = to_gray(flat, SEARCH_SIZE)
    framed = add_margin(gray)
    find = search(framed)
    if find and framed is gray and max(find.ink.shape) < max(gray.shape) / 4:
        # Shrinking has cost a small digit its detail, so look again at that part alone.
        scale = max(flat.shape[:2]) / max(gray.shape)
        middle = (np.array([find.top, find.left]) + np.array(find.ink.shape) / 2) * scale
        reach = (1.5 * max(find.ink.shape) + 8) * scale
        top, left = np.maximum(middle - reach, 0).astype(int)
        bottom, right = (middle + reach).astype(int)
        find = search(to_gray(flat[top:bottom, left:right], SEARCH_SIZE))
    if not find or not find.is_stroke or len(ink := _trim(find.ink)) < judging.SHORTEST:
        raise NoDigitError(
            "No digit was found: the page looks blank. Write one digit clearly, "
            "with some empty space around it."
        )
    if judging.is_several_digits(ink):
        raise NoDigitError("The writing is too wide to be one digit. Show one at a time.")
    return ink


def thicken(ink: Picture) -> Picture:
    """Widen thin strokes, so that they will be as bold as MNIST's once they are scaled down.

    >>> thicken(np.ones((100, 2), np.float32)).shape
    (112, 14)
    """
    ink = as_ink(ink)
    zoom = -(-100 // max(ink.shape))  # A small digit needs finer pixels to grow by.
    ink = ink.repeat(zoom, axis=0).repeat(zoom, axis=1)
    # A stroke's area is its length times its width, and its outline is twice its length.
    outline = np.hypot(*np.gradient(np.pad(ink, 2))).sum()
    width = 2 * ink.sum() / max(outline, 1)
    share = STROKE / BOX
    radius = round(float(share * max(ink.shape) - width) / (2 - 2 * share))
    return grow(ink, radius) if radius > 0 else ink


def fit(ink: Picture) -> Picture:
    """Scale the ink, without stretching it, so that its longer side is 20 pixels.

    >>> fit(np.ones((300, 150), np.float32)).shape
    (20, 10)
    """
    ink = as_ink(ink)
    height, width = (max(1, round(side * BOX / max(ink.shape))) for side in ink.shape)
    return resize(ink, height, width)


def center(ink: Picture) -> NDArray[np.uint8]:
    """Put fitted ink in a 28 by 28 frame, with its center of mass at row 14 and column 14.

    A very lopsided digit stops at the frame, so that none of it is lost.

    >>> np.argwhere(center(np.ones((1, 3), np.float32))).tolist()
    [[14, 13], [14, 14], [14, 15]]
    """
    ink = as_ink(ink)
    if max(ink.shape) > FRAME or not ink.any():
        raise ValueError(f"center needs some ink, in at most {FRAME} by {FRAME} pixels.")
    height, width = ink.shape
    row = np.average(np.arange(height), weights=ink.sum(axis=1))
    column = np.average(np.arange(width), weights=ink.sum(axis=0))
    top = np.clip(round(FRAME / 2 - row), 0, FRAME - height)
    left = np.clip(round(FRAME / 2 - column), 0, FRAME - width)
    image = np.zeros((FRAME, FRAME), np.uint8)
    image[top : top + height, left : left + width] = np.rint(255 * (ink / ink.max()))
    return image


def _trim(ink: Picture) -> Picture:
    """Drop the faint haze around the strokes, and the empty rows and columns that it leaves."""
    ink = np.maximum(ink - 0.15, 0) / 0.85
    rows, columns = np.nonzero(ink)
    return ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
