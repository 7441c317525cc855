"""Turn pictures into the tensors that the models take."""

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from firstmodel.data import Split
from firstmodel.trainers import pixel_checks

__all__ = ["MEAN", "STD", "Examples", "as_tensors", "normalize"]

# The mean and standard deviation of MNIST's training pixels, on a scale from 0 to 1. They are
# near enough for Fashion-MNIST too, so every model in the book takes the same kind of input.
MEAN = 0.1307
STD = 0.3081

Examples = tuple[Tensor, Tensor]  # Inputs and their targets, one example a row.


def normalize(pixels: ArrayLike | Tensor, mean: float = MEAN, std: float = STD) -> Tensor:
    """Return ``(pixels / 255 - mean) / std`` as float32, with shape (N, 1, height, width).

    Args:
        pixels: One image, or a stack of images, with values from 0 to 255.
        mean: What to subtract, once the pixels run from 0 to 1.
        std: What to divide by after that.

    Raises:
        ValueError: If the pixels are already scaled, in color, flattened into rows, or NaN.

    >>> normalize([[0, 255]])
    tensor([[[[-0.4242,  2.8215]]]])
    """
    pixel_checks.scaling(mean, std)
    images = torch.from_numpy(pixel_checks.gray_images(pixels).astype(np.float32, order="C"))
    # The methods that end in _ work in place, which saves three copies of the data set.
    return images.reshape(-1, 1, *images.shape[-2:]).div_(255).sub_(mean).div_(std)


def as_tensors(split: Split) -> Examples:
    """Return a split's normalized images, of shape (N, 1, 28, 28), and its N labels.

    >>> from firstmodel import data
    >>> images, labels = as_tensors(data.load("mnist").test)
    >>> images.shape, images.dtype, labels[:3]
    (torch.Size([10000, 1, 28, 28]), torch.float32, tensor([7, 2, 1]))
    """
    pixel_checks.split(split)
    images = normalize(split.images)
    return images, torch.from_numpy(pixel_checks.labels(split.labels, len(images)))
