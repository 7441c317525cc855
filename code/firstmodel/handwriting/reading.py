"""Read prepared images with a model. PyTorch is loaded only when one is needed."""

import os
import sys
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from firstmodel import files
from firstmodel.handwriting.numbers import Number, read_number

if TYPE_CHECKING:
    from torch import nn

DIGITS = list("0123456789")
CACHED_NAME = "digit-reader-3.safetensors"  # Count up whenever recipes.fit_reader changes.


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
    mean: float | list[float]
    std: float | list[float]
    knows_non_digits: bool = False  #: Whether a low confidence means that there is no digit.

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

    def read_number(self, pixels: ArrayLike) -> Number:
        """Read every digit in a photo, scan or drawing, as ``open_picture`` gives it."""
        return read_number(pixels, lambda one: self.read(one).probabilities, self.knows_non_digits)


def load_reader(path: str | os.PathLike[str] | None = None, *, quiet: bool = False) -> Reader:
    """Load a model of digits from a weights file.

    With no path, ``recipes.fit_reader`` trains a model on first use, which is kept in the user's
    cache folder. It is trained again if that file is ever damaged, and says so unless ``quiet``.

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
        return replace(_cached_reader(quiet), knows_non_digits=True)
    details = weights.details(path)
    if isinstance(details.mean, list) or isinstance(details.std, list):
        raise ValueError(f"{path} does not read digits. It takes color pictures, or a table.")
    reader = Reader(weights.load(path), details.mean, details.std)
    if details.classes not in (None, DIGITS):
        raise ValueError(f"{path} does not read digits. Its classes are {details.classes}.")
    try:
        reader.read(np.zeros((28, 28)))
    except ValueError as error:
        raise ValueError(f"{path} does not read digits. {error}") from error
    return reader


def _cached_reader(quiet: bool) -> Reader:
    from firstmodel import recipes, trainers, weights

    def say(news: str) -> None:
        if not quiet:
            print(news, file=sys.stderr)

    try:
        return load_reader(files.cache_folder() / CACHED_NAME)
    except OSError:
        say("Training a model to read digits. This is needed only once.")
    except ValueError:
        say("The kept model is damaged. Training another.")
    model = recipes.fit_reader()
    try:
        kept = files.cache_folder() / CACHED_NAME
        kept.unlink(missing_ok=True)  # It may be too damaged for save to know it as ours.
        weights.save(model, kept, classes=DIGITS)
    except (OSError, ValueError) as error:
        say(f"The model could not be kept for next time: {error}")
    return Reader(model, trainers.MEAN, trainers.STD)
