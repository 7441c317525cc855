"""Use a model without changing it."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from firstmodel.trainers import checks, data_checks, loss_checks
from firstmodel.trainers.examples import Examples
from firstmodel.trainers.losses import LossFunction, are_probabilities, default_loss
from firstmodel.trainers.modes import evaluation_mode

__all__ = ["Evaluation", "evaluate", "predict"]


@dataclass(frozen=True, repr=False)
class Evaluation:
    """A model's mean loss, and its accuracy from 0 to 1 (NaN if the targets are not classes).

    >>> Evaluation(loss=0.06321, accuracy=0.981)
    Evaluation(loss=0.0632, accuracy=0.9810)
    """

    loss: float
    accuracy: float

    def __repr__(self) -> str:
        return f"Evaluation(loss={self.loss:.4f}, accuracy={self.accuracy:.4f})"


def predict(model: nn.Module, images: Tensor, batch_size: int = 250) -> Tensor:
    """Return the model's scores, one row an image, on the CPU.

    Dropout is off while it works, and the model goes back to the mode that it was in.

    >>> predict(nn.Dropout(0.5), torch.ones(2, 3))
    tensor([[1., 1., 1.],
            [1., 1., 1.]])
    """
    checks.count("batch_size", batch_size)
    data_checks.inputs(images)
    checks.try_model(model, images)
    device = checks.device_of(model)
    with evaluation_mode(model):
        batches = [model(batch.to(device)).cpu() for batch in images.split(batch_size)]
    return checks.outputs(torch.cat(batches))


def evaluate(
    model: nn.Module,
    examples: Examples,
    loss_function: LossFunction | None = None,
    batch_size: int = 250,
) -> Evaluation:
    """Measure a model on some examples, with dropout off.

    Args:
        model: The model. Its weights and its mode stay as they are.
        examples: A pair of tensors, (inputs, targets), such as ``as_tensors`` gives.
        loss_function: If left out, ``default_loss`` picks one, as it does for ``train``.
        batch_size: How many images go through the model at once. It only affects the speed.

    >>> scores = torch.tensor([[2.0, 0.0], [0.0, 2.0], [2.0, 0.0], [2.0, 0.0]])
    >>> evaluate(nn.Identity(), (scores, torch.tensor([0, 1, 0, 1])))
    Evaluation(loss=0.6269, accuracy=0.7500)
    """
    data_checks.examples(examples)
    if loss_function is None:
        loss_function = default_loss(examples[1])
    loss_checks.match(model, examples, loss_function)
    images, labels = examples[0], examples[1].cpu()

    # One loss over all the scores, so that every example counts the same whatever its batch.
    scores = predict(model, images, batch_size)
    loss = loss_function(scores, labels).item()
    if are_probabilities(labels) and labels.ndim == 2:
        labels = labels.argmax(dim=1)
    if labels.is_floating_point():
        return Evaluation(loss, math.nan)
    correct = (scores.argmax(dim=1) == labels).sum().item()
    return Evaluation(loss, correct / len(labels))
