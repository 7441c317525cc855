"""Check that a model's outputs, the targets and the loss function suit one another."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from firstmodel.trainers import checks
from firstmodel.trainers.examples import Examples
from firstmodel.trainers.losses import LossFunction, are_probabilities, mean_squared_error

__all__: list[str] = []  # Only the trainers package calls these.

# PyTorch offers each loss as a class and as a function.
FOR_CLASSES = (nn.CrossEntropyLoss, nn.NLLLoss, functional.cross_entropy, functional.nll_loss)
FOR_AMOUNTS = (
    *(nn.MSELoss, nn.L1Loss, nn.SmoothL1Loss, nn.HuberLoss, nn.BCELoss, nn.BCEWithLogitsLoss),
    *(functional.mse_loss, functional.l1_loss, functional.smooth_l1_loss, functional.huber_loss),
    *(functional.binary_cross_entropy, functional.binary_cross_entropy_with_logits),
    mean_squared_error,
)

Shape = tuple[int, ...]


def match(
    model: nn.Module, examples: Examples, loss_function: LossFunction, name: str = "examples"
) -> None:
    if isinstance(loss_function, type):
        raise ValueError(f"Add parentheses to the loss function: {loss_function.__name__}().")
    if not callable(loss_function):
        raise ValueError(
            f"loss_function must be a function, such as nn.MSELoss(), not {loss_function!r}."
        )
    inputs, targets = examples
    scores = checks.try_model(model, inputs)
    shape = (len(inputs), *scores.shape[1:])
    takes_amounts = _is_among(loss_function, FOR_AMOUNTS)
    if _is_among(loss_function, FOR_CLASSES) or not (targets.is_floating_point() or takes_amounts):
        _classes(shape, targets, name)
    else:
        _amounts(shape, targets, loss_function, name)

    try:
        loss = loss_function(scores, targets[: len(scores)].to(scores.device))
    except RuntimeError as error:
        raise ValueError(
            f"The loss function cannot compare outputs of {scores.dtype} with these targets of "
            f"{targets.dtype}. PyTorch said: {error}"
        ) from error
    if not isinstance(loss, Tensor) or loss.numel() != 1:
        raise ValueError("The loss function must return a tensor of one number: the batch's mean.")


def _is_among(loss_function: LossFunction, losses: tuple[object, ...]) -> bool:
    return loss_function in losses or any(kind in losses for kind in type(loss_function).__mro__)


def _amounts(shape: Shape, targets: Tensor, loss_function: LossFunction, name: str) -> None:
    if not targets.is_floating_point():
        raise ValueError(
            f"This loss needs targets that are floats, but the {name} have {targets.dtype}. "
            "Use labels.float() for amounts, or nn.CrossEntropyLoss() for classes."
        )
    one_each = (shape[:1], (shape[0], 1))
    if targets.shape == shape:
        return
    if targets.shape in one_each and shape in one_each:
        if loss_function is mean_squared_error:
            return
        advice = f"Use targets.reshape({shape}), or the loss will compare the wrong pairs."
    else:
        advice = (
            "Floats are amounts, and the last layer needs one output for each amount in a row. "
            "If they are classes, use labels.long()."
        )
    raise ValueError(
        f"The model's predictions have shape {shape}, but the {name} have targets of shape "
        f"{tuple(targets.shape)}. {advice}"
    )


def _classes(shape: Shape, labels: Tensor, name: str) -> None:
    for_amounts = "For amounts, use labels.float() and leave out loss_function."
    if shape[1:] in ((), (1,)):
        raise ValueError(
            "The model has one output, so it cannot choose among classes: its cross-entropy "
            "would always be 0. For classes, give the last layer one output for each, so two "
            f"for yes or no. {for_amounts}"
        )
    if labels.is_floating_point() and labels.shape == shape:
        if are_probabilities(labels):
            return
        raise ValueError(
            f"This loss is for classes, but the {name} have rows of floats that are not "
            f"probabilities, from 0 to 1 and adding up to 1. {for_amounts}"
        )
    if labels.ndim != 1 or len(shape) != 2:
        raise ValueError(
            f"Classes need scores of shape (N, classes) and labels of shape (N,), but the {name} "
            f"give scores of shape {shape} and labels of shape {tuple(labels.shape)}. Use "
            f"labels.flatten() on a column, or labels.argmax(dim=1) on one-hot rows. {for_amounts}"
        )
    if labels.dtype != torch.int64:
        raise ValueError(
            f"The labels hold {labels.dtype}. For classes, use labels.long(). {for_amounts}"
        )
    classes = shape[1]
    outside = labels[(labels < 0) | (labels >= classes)]
    if len(outside) > 0:
        raise ValueError(
            f"The {name} include the label {outside[0].item()}, but the model gives {classes} "
            f"scores, so labels must run from 0 to {classes - 1}. Number the classes from 0, and "
            "give the last layer one output for each."
        )
