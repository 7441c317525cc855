"""The book's networks. Each is a plain ``nn.Sequential``.

They take images of shape (N, 1, 28, 28) and return scores of shape (N, 10), unless you ask for
other sizes. For an amount, ask for one output.
"""

import torch
from torch import nn

from firstmodel.trainers import model_checks

__all__ = ["cnn", "fast_cnn", "mlp", "small_cnn"]


def mlp(sizes: list[int], dropout: float = 0.0) -> nn.Sequential:
    """Return fully connected layers, with a ReLU between each layer and the next.

    Args:
        sizes: The number of inputs, then the number of neurons in each layer.
        dropout: The chance of dropping each hidden neuron's output during training.

    >>> mlp([784, 64, 10])
    Sequential(
      (0): Flatten(start_dim=1, end_dim=-1)
      (1): Linear(in_features=784, out_features=64, bias=True)
      (2): ReLU()
      (3): Linear(in_features=64, out_features=10, bias=True)
    )
    """
    model_checks.sizes(sizes)
    model_checks.dropout(dropout)

    model = nn.Sequential(nn.Flatten())
    inputs = sizes[0]
    for neurons in sizes[1:-1]:
        model.append(nn.Linear(inputs, neurons))
        model.append(nn.ReLU())
        if dropout > 0:
            model.append(nn.Dropout(dropout))
        inputs = neurons
    model.append(nn.Linear(inputs, sizes[-1]))
    return model


def cnn(shape: tuple[int, int, int] = (1, 28, 28), outputs: int = 10) -> nn.Sequential:
    """Return two convolutions with max pooling, then dropout and one fully connected layer.

    Args:
        shape: One image's channels, height and width. A color image has three channels.
        outputs: How many scores it gives, which is one for each class.

    >>> sum(parameter.numel() for parameter in cnn().parameters())
    34826
    """
    model_checks.images(shape, outputs, smallest=10)

    # Pooling before a ReLU gives the same numbers as after it, for a quarter of the ReLU's work.
    model = nn.Sequential(
        nn.Conv2d(shape[0], 32, kernel_size=3),
        nn.MaxPool2d(2),
        nn.ReLU(),
        nn.Conv2d(32, 64, kernel_size=3),
        nn.MaxPool2d(2),
        nn.ReLU(),
        nn.Flatten(),
        nn.Dropout(0.5),
    )
    model.append(nn.Linear(_width_after(model, shape), outputs))
    return _channels_last(model)


def fast_cnn(
    pool: bool = False,
    padded: bool = True,
    shape: tuple[int, int, int] = (1, 28, 28),
    outputs: int = 10,
) -> nn.Sequential:
    """Return a network that learns quickly, with few filters and batch normalization.

    Args:
        pool: Whether to shrink the images by max pooling, which is slower but keeps more of the
            fine texture of clothes. Otherwise the convolutions shrink them, with a stride of 2.
        padded: Whether the filters may hang over the edge. Without that the maps are smaller and
            quicker to make, which suits MNIST's digits, whose borders are blank.
        shape: One image's channels, height and width.
        outputs: How many scores it gives.

    >>> fast_cnn()(torch.zeros(5, 1, 28, 28)).shape
    torch.Size([5, 10])
    """
    if padded:
        model_checks.images(shape, outputs, smallest=4)
        padding = 1
    else:
        model_checks.images(shape, outputs, smallest=10)
        padding = 0

    # The convolutions have no biases, because batch normalization would cancel them.
    if pool:
        model = nn.Sequential(
            nn.Conv2d(shape[0], 16, kernel_size=3, padding=padding, bias=False),
            nn.MaxPool2d(2),
            nn.BatchNorm2d(16),
            nn.ReLU(),
            nn.Conv2d(16, 32, kernel_size=3, padding=padding, bias=False),
            nn.MaxPool2d(2),
            nn.BatchNorm2d(32),
            nn.ReLU(),
        )
    else:
        model = nn.Sequential(
            nn.Conv2d(shape[0], 16, kernel_size=5, stride=2, padding=2 * padding, bias=False),
            nn.BatchNorm2d(16),
            nn.ReLU(),
            nn.Conv2d(16, 32, kernel_size=3, stride=2, padding=padding, bias=False),
            nn.BatchNorm2d(32),
            nn.ReLU(),
        )

    model.append(nn.Flatten())
    model.append(nn.Linear(_width_after(model, shape), 128))
    model.append(nn.BatchNorm1d(128))
    model.append(nn.ReLU())
    model.append(nn.Linear(128, outputs))
    return _channels_last(model)


def small_cnn(activation: type[nn.Module] = nn.ReLU) -> nn.Sequential:
    """Return the network behind ``firstmodel train mnist`` and ``firstmodel read``.

    A stride and then pooling take a digit from 28 by 28 to 6 by 6 at once, so the later layers
    have little to do.

    Args:
        activation: The kind of layer that bends. ``nn.GELU`` is a ReLU with a rounded corner.

    >>> small_cnn(nn.GELU)(torch.zeros(5, 1, 28, 28)).shape
    torch.Size([5, 10])
    """
    model = nn.Sequential(
        nn.Conv2d(1, 32, kernel_size=5, stride=2, bias=False),
        nn.MaxPool2d(2),
        nn.BatchNorm2d(32),
        activation(),
        nn.Conv2d(32, 32, kernel_size=3, bias=False),
        nn.BatchNorm2d(32),
        activation(),
        nn.Flatten(),
        nn.Linear(32 * 4 * 4, 128, bias=False),
        nn.BatchNorm1d(128),
        activation(),
        nn.Linear(128, 10),
    )
    return _channels_last(model)


def _width_after(layers: nn.Sequential, shape: tuple[int, int, int]) -> int:
    """Count the numbers that some layers make of one image, by trying a blank one."""
    layers.eval()
    flat = layers(torch.zeros(1, shape[0], shape[1], shape[2]))
    layers.train()
    return flat.shape[1]


def _channels_last(model: nn.Sequential) -> nn.Sequential:
    """Store each pixel's channels side by side in memory, where a CPU convolves them faster.

    The layers and their shapes stay the same.
    """
    return model.to(memory_format=torch.channels_last)
