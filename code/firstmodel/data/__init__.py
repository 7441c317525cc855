"""The book's data: handwritten digits, pictures of clothes, and a few plain files.

All of it ships inside the package, so nothing is downloaded.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from firstmodel.data import idx
from firstmodel.data.files import path, text
from firstmodel.data.idx import DamagedDataError
from firstmodel.files import cache_folder, write_atomically

__all__ = ["DamagedDataError", "DataSet", "Split", "load", "path", "text", "torchvision_root"]

CLASSES = {
    "mnist": list("0123456789"),
    "fashion": [
        *("T-shirt/top", "Trouser", "Pullover", "Dress", "Coat"),
        *("Sandal", "Shirt", "Sneaker", "Bag", "Ankle boot"),
    ],
}


@dataclass(frozen=True, repr=False, eq=False)
class Split:
    """Images of shape (N, 28, 28), from 0 (background) to 255 (ink), and their N labels.

    >>> load("mnist").test
    Split(10000 images)
    """

    images: NDArray[np.uint8]
    labels: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"Split({len(self)} images)"


@dataclass(repr=False)
class DataSet:
    """A data set in three splits, each read when you first ask for it.

    >>> fashion = load("fashion")
    >>> fashion.classes[fashion.test.labels[0]]
    'Ankle boot'
    """

    name: str
    classes: list[str]

    @cached_property
    def train(self) -> Split:
        """The 55,000 images to learn from."""
        return self._read("train")

    @cached_property
    def validation(self) -> Split:
        """The last 5,000 of the official training images, held back for making choices."""
        return self._read("validation")

    @cached_property
    def test(self) -> Split:
        """The official 10,000 test images, for the final report."""
        return self._read("test")

    def _read(self, split: str) -> Split:
        images, labels = idx.read_split(self.name, split)
        return Split(images.copy(), labels.astype(np.int64))

    def __repr__(self) -> str:
        return f"DataSet({self.name!r}: train, validation, test)"


def load(name: str) -> DataSet:
    """Return the data set "mnist" or "fashion". Each call gives a fresh copy.

    >>> mnist = load("mnist")
    >>> mnist.train.images.shape
    (55000, 28, 28)
    >>> mnist.train.labels[:5]
    array([5, 0, 4, 1, 9])
    """
    if name not in CLASSES:
        raise ValueError(f'There is no data set named {name!r}. Use "mnist" or "fashion".')
    return DataSet(name, list(CLASSES[name]))


def torchvision_root() -> str:
    """Return a folder from which torchvision reads both data sets, with no download.

    >>> from torchvision import datasets
    >>> len(datasets.FashionMNIST(torchvision_root(), train=False))
    10000
    """
    root = cache_folder() / "torchvision"
    for name, folder in {"mnist": "MNIST", "fashion": "FashionMNIST"}.items():
        for file in idx.CHECKSUMS[name]:
            copy = root / folder / "raw" / file
            if not (copy.is_file() and idx.is_intact(copy.read_bytes(), name, file)):
                write_atomically(copy, idx.unpack(name, file))
    return str(root)
