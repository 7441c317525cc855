"""The loss that ``train`` and ``evaluate`` use when you give none."""

from collections.abc import Callable

from torch import Tensor, nn

__all__ = ["LossFunction", "are_probabilities", "default_loss", "mean_squared_error"]

LossFunction = Callable[[Tensor, Tensor], Tensor]

ROUNDING = 0.02  # Three thirds, each written as 0.33, still count as adding up to 1.


def default_loss(targets: Tensor) -> LossFunction:
    """Return cross-entropy for classes, and mean squared error for amounts.

    Integers are classes, and so are rows of probabilities, such as one-hot rows. All other
    floats are amounts, even a column of zeros and ones.

    >>> import torch
    >>> default_loss(torch.tensor([2, 0]))
    CrossEntropyLoss()
    >>> default_loss(torch.tensor([2.5, 0.0])).__name__
    'mean_squared_error'
    """
    if targets.is_floating_point() and not are_probabilities(targets):
        return mean_squared_error
    return nn.CrossEntropyLoss()


def are_probabilities(targets: Tensor) -> bool:
    """Return whether every row has two or more floats, none negative, that add up to 1.

    >>> import torch
    >>> are_probabilities(torch.tensor([[0.0, 1.0], [0.3, 0.7]]))
    True
    """
    if not targets.is_floating_point() or targets.ndim < 2 or targets.shape[1] < 2:
        return False
    return bool(((targets.sum(dim=1) - 1).abs() <= ROUNDING).all() and (targets >= 0).all())


def mean_squared_error(predictions: Tensor, targets: Tensor) -> Tensor:
    """Return the mean of the squared errors. The targets may be a flat list or a column.

    >>> import torch
    >>> mean_squared_error(torch.tensor([[5.0], [1.0]]), torch.tensor([4.0, 4.0]))
    tensor(5.)
    """
    # Without the reshape, a column minus a flat list would broadcast into a square.
    return ((predictions - targets.reshape(predictions.shape)) ** 2).mean()
