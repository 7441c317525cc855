"""The training loop, numbered as in the book's diagram. It trusts its input."""

from collections.abc import Iterable

from torch import Tensor, nn
from torch.optim import Optimizer

from firstmodel.trainers.losses import LossFunction

__all__ = ["train_epoch"]


def train_epoch(
    model: nn.Module,
    batches: Iterable[tuple[Tensor, Tensor]],
    loss_function: LossFunction,
    optimizer: Optimizer,
) -> list[float]:
    """Take one step for each batch, and return the list of losses.

    Args:
        model: The model to train. It stays in the mode that it is in.
        batches: Pairs of images and labels, from a list or a data loader.
        loss_function: Takes scores and labels, and returns their mean loss.
        optimizer: An optimizer made from this model's parameters.

    >>> import torch
    >>> model = nn.Linear(1, 2)
    >>> batch = (torch.tensor([[-1.0], [1.0]]), torch.tensor([0, 1]))
    >>> optimizer = torch.optim.SGD(model.parameters(), lr=1.0)
    >>> losses = train_epoch(model, [batch] * 50, nn.CrossEntropyLoss(), optimizer)
    >>> len(losses), losses[-1] < 0.1
    (50, True)
    """
    losses = []
    for images, labels in batches:  # 1. Take a batch.
        scores = model(images)  # 2. Compute the scores.
        loss = loss_function(scores, labels)  # 3. Measure the loss.
        optimizer.zero_grad()  # 4. Clear old gradients.
        loss.backward()  # 5. Find new gradients.
        optimizer.step()  # 6. Update the weights.
        losses.append(loss.item())
    return losses
