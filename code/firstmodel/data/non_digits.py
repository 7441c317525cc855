"""Marks that are no digit, from which a digit reader learns to doubt."""

import zipfile

import numpy as np
from numpy.typing import NDArray

from firstmodel import data
from firstmodel.data.files import FOLDER
from firstmodel.handwriting import background, center, fit, thicken, to_gray
from firstmodel.handwriting.filters import Picture, resize
from firstmodel.handwriting.marks import measure, trim

__all__ = ["make"]


def make(digits: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Return images like those of MNIST that show clothes, bits of photos and touching digits.

    The photos are every other one of TrashNet's, which leaves the rest for testing.

    Args:
        digits: Images of digits, which are pushed together two by two.

    >>> make(data.load("mnist").train.images[:10]).shape[1:]
    (28, 28)
    """
    from PIL import Image

    clothes = data.load("fashion").train.images[:2500] / 255
    pages = [1 - resize(image, 56, 56) for image in clothes[:700]]
    with zipfile.ZipFile(FOLDER / "trashnet-128x96.zip") as photos:
        for name in sorted(name for name in photos.namelist() if name.endswith(".jpg"))[::2]:
            gray = to_gray(np.asarray(Image.open(photos.open(name)).convert("L")))
            pages.append(gray if len(pages) % 3 else 1 - gray)
    scraps = np.array([center(fit(thicken(_largest_mark(page)))) for page in pages])
    outlines = np.array([center(fit(trim(np.minimum(1.5 * image, 1)))) for image in clothes])
    pairs = [center(fit(thicken(_touching(*pair)))) for pair in digits.reshape(-1, 2, 28, 28)]
    return np.concatenate([outlines, scraps, scraps.swapaxes(1, 2), pairs])


def _largest_mark(page: Picture) -> Picture:
    ink = background(page) - page
    marks = measure(ink, 0.35 * ink.max())
    return trim(np.minimum(1.5 * ink / ink.max(), 1) * (marks.labels == marks.area.argmax() + 1))


def _touching(first: NDArray[np.uint8], second: NDArray[np.uint8]) -> Picture:
    """Slide the second digit toward the first until their ink meets."""
    left, right = np.zeros((2, 28, 56))
    left[:, :28], ink = first / 255, second / 255
    meeting = (at for at in range(24, 7, -1) if (left[:, at : at + 28] * ink).max() > 0.3)
    shift = next(meeting, 7)
    right[:, shift : shift + 28] = ink
    return trim(np.maximum(left, right))
