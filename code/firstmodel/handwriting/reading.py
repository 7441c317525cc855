"""Read prepared images with a model. PyTorch is loaded only when one is needed."""

import os
import sys
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from firstmodel import data, files
from firstmodel.handwriting.augmentation import augment

if TYPE_CHECKING:
    from torch import nn

__all__ = ["Reader", "Reading", "load_reader"]

DIGITS = list("0123456789")
CACHED_NAME = "digit-reader-1.safetensors"  # Count up whenever the training below changes.
EPOCHS = 3


class Reading(NamedTuple):
    """What a model makes of one image.

    >>> Reading(1, 0.9, [0.1, 0.9] + [0.0] * 8).digit
    1
    """

    digit: int  #: The likeliest digit.
    confidence: float  #: The model's probability for it.
    probabilities: list[float]  #: Those for all of 0 to 9.


@dataclass(frozen=True)
class Reader:
    """A model of digits, and the mean and standard deviation that normalize its pixels.

    >>> from firstmodel import models
    >>> untrained = Reader(models.mlp([784, 10]), mean=0.0, std=1.0)
    >>> round(sum(untrained.read(np.zeros((28, 28))).probabilities), 3)
    1.0
    """

    model: "nn.Module"
    mean: float
    std: float

    def read(self, image: ArrayLike) -> Reading:
        """Read one 28 by 28 image, from 0 to 255, as ``prepare`` and ``clean`` give it."""
        from firstmodel import trainers

        if np.shape(image) != (28, 28):
            raise ValueError(
                f"An image to read has the shape (28, 28), not {np.shape(image)}. "
                "prepare makes one from a file."
            )
        scores = trainers.predict(self.model, trainers.normalize(image, self.mean, self.std))[0]
        if scores.shape != (10,) or not scores.max().isfinite():
            raise ValueError("The model must give ten finite scores, one for each digit.")
        probabilities = scores.softmax(dim=0).tolist()
        digit = int(scores.argmax())
        return Reading(digit, probabilities[digit], probabilities)


def load_reader(path: str | os.PathLike[str] | None = None) -> Reader:
    """Load a model of digits from a weights file.

    With no path, a model is trained on first use and kept in the user's cache folder. It is
    trained again if that file is ever damaged.

    >>> from tempfile import TemporaryDirectory
    >>> from firstmodel import models, weights
    >>> with TemporaryDirectory() as folder:
    ...     weights.save(models.cnn(), f"{folder}/digits.safetensors")
    ...     reader = load_reader(f"{folder}/digits.safetensors")
    >>> len(reader.read(np.zeros((28, 28))).probabilities)
    10
    """
    from firstmodel import weights

    if path is None:
        return _cached_reader()
    details = weights.details(path)
    reader = Reader(weights.load(path), details.mean, details.std)
    if details.classes not in (None, DIGITS):
        raise ValueError(f"{path} does not read digits. Its classes are {details.classes}.")
    try:
        reader.read(np.zeros((28, 28)))
    except ValueError as error:
        raise ValueError(f"{path} does not read digits. {error}") from error
    return reader


def _cached_reader() -> Reader:
    from firstmodel import trainers, weights

    try:
        return load_reader(files.cache_folder() / CACHED_NAME)
    except OSError:
        print("Training a model to read digits. This is needed only once.", file=sys.stderr)
    except ValueError:
        print("The kept model is damaged. Training another.", file=sys.stderr)
    model = _train()
    try:
        kept = files.cache_folder() / CACHED_NAME
        kept.unlink(missing_ok=True)  # It may be too damaged for save to know it as ours.
        weights.save(model, kept, classes=DIGITS)
    except (OSError, ValueError) as error:
        print(f"The model could not be kept for next time: {error}", file=sys.stderr)
    return Reader(model, trainers.MEAN, trainers.STD)


def _train() -> "nn.Module":
    from firstmodel import models, recipes, trainers

    # Label smoothing would hold every confidence down, even for the plainest digit.
    # Padding keeps the ink that augmentation moves to the edge.
    fast = recipes.RECIPES["mnist", "fast"]
    recipe = replace(fast, build=models.fast_cnn, epochs=EPOCHS, label_smoothing=0.0)
    training = trainers.as_tensors(data.load("mnist").train)
    return recipes.fit(recipe, training, augment=augment, quiet=True)
