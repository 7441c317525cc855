"""``train``: check the input, run ``train_epoch`` for each epoch, and keep the history."""

import math
from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from firstmodel.trainers import checks, data_checks, loss_checks
from firstmodel.trainers.evaluation import evaluate
from firstmodel.trainers.examples import Examples
from firstmodel.trainers.history import History
from firstmodel.trainers.loop import train_epoch
from firstmodel.trainers.losses import LossFunction, default_loss
from firstmodel.trainers.modes import adjustable_rate, seeded, training_mode
from firstmodel.trainers.progress import Progress
from firstmodel.trainers.schedules import constant
from firstmodel.trainers.supply import Supply

__all__ = ["train"]


def train(
    model: nn.Module,
    training: Examples,
    validation: Examples | None = None,
    *,
    epochs: int = 1,
    batch_size: int = 64,
    learning_rate: float | None = None,
    optimizer: torch.optim.Optimizer | None = None,
    loss_function: LossFunction | None = None,
    schedule: Callable[[float], float] = constant,
    augment: Callable[[Tensor], Tensor] | None = None,
    seed: int = 0,
    device: str | torch.device = "cpu",
    quiet: bool = False,
) -> History:
    """Train a model, starting from the weights that it has now, and return the history.

    For each epoch it shuffles the examples, cuts them into batches, and calls ``train_epoch``.

    Args:
        model: The model. It ends on ``device``, in the mode that it came in.
        training: A pair of tensors to learn from, (inputs, targets), such as ``as_tensors`` gives.
            The targets are integers for classes, or floats for amounts.
        validation: Another such pair, to measure the model on after each epoch.
        epochs: How many times to go through the training set.
        batch_size: How many examples make one step.
        learning_rate: If left out, the optimizer's own, which is 0.001 for Adam.
        optimizer: An optimizer made from this model's parameters. Adam unless you give another.
        loss_function: Takes outputs and targets, and returns their mean loss. If left out,
            ``default_loss`` picks cross-entropy for classes and mean squared error for amounts.
        schedule: Takes the fraction of training that is done, and returns the number by which
            to multiply the learning rate. ``one_cycle`` is a good one.
        augment: Takes a batch of training images, and returns changed ones to learn from.
        seed: Fixes the shuffling, the dropout and any PyTorch randomness in ``augment``.
        device: Where to compute, such as "cpu", "cuda" or "mps".
        quiet: Whether to leave out the progress lines.

    Raises:
        ValueError: If the examples hold NaN or do not fit the model, or the loss diverges.

    >>> examples = torch.tensor([[-1.0], [1.0]]), torch.tensor([0, 1])
    >>> model = nn.Linear(1, 2)
    >>> history = train(model, examples, examples, epochs=30, learning_rate=0.2, quiet=True)
    >>> history.validation_accuracy[-1]
    1.0
    """
    checks.settings(model, epochs, batch_size, learning_rate, optimizer, schedule, device)
    data_checks.examples(training, "training examples")
    if loss_function is None:
        loss_function = default_loss(training[1])
    model.to(device)
    loss_checks.match(model, training, loss_function, "training examples")
    checks.batches(model, len(training[0]), batch_size)
    if validation is not None:
        data_checks.examples(validation, "validation examples")
        loss_checks.match(model, validation, loss_function, "validation examples")
    if optimizer is None:
        optimizer = torch.optim.Adam(model.parameters(), fused=True)  # The same sums, sooner.

    images, labels = data_checks.ready(training, model)
    steps = epochs * math.ceil(len(images) / batch_size)
    history = History()

    with (
        seeded(seed),
        training_mode(model),
        adjustable_rate(optimizer, learning_rate) as scale_rate,
        Progress(history, epochs, steps, quiet) as progress,
    ):
        supply = Supply(
            images=images,
            labels=labels,
            loss_function=loss_function,
            augment=augment,
            schedule=schedule,
            scale_rate=scale_rate,
            progress=progress,
            steps=steps,
        )
        for _ in range(epochs):
            batch_rows = torch.randperm(len(images)).to(device).split(batch_size)
            losses = train_epoch(model, supply.batches(batch_rows), supply.checked_loss, optimizer)

            history.batch_losses.extend(losses)
            history.training_loss.append(_total_loss(losses, batch_rows) / len(images))
            if validation is not None:
                result = evaluate(model, validation, loss_function)
                history.validation_loss.append(result.loss)
                history.validation_accuracy.append(result.accuracy)
            progress.after_epoch()
    return history


def _total_loss(losses: list[float], batch_rows: Sequence[Tensor]) -> float:
    """Add up the examples' losses, from the means of batches that may differ in size."""
    total = 0.0
    for loss, rows in zip(losses, batch_rows, strict=True):
        total += loss * len(rows)
    return total
