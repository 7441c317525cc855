"""Catch the common mistakes in a model or its settings, and say what to do about each."""

import math
from itertools import chain
from numbers import Integral

import torch
from torch import Tensor, nn

from firstmodel.trainers.modes import evaluation_mode

__all__: list[str] = []  # Only the trainers package calls these.

TRIAL_SIZE = 3


def count(name: str, value: int) -> None:
    if not isinstance(value, Integral) or value < 1:
        raise ValueError(f"{name} must be a whole number, at least 1, not {value!r}.")


def settings(
    model: nn.Module,
    epochs: int,
    batch_size: int,
    learning_rate: float | None,
    optimizer: torch.optim.Optimizer | None,
    schedule: object,
    device: str | torch.device,
) -> None:
    _model(model)
    count("epochs", epochs)
    count("batch_size", batch_size)
    if learning_rate is not None and not 0 < learning_rate < math.inf:
        raise ValueError(f"learning_rate must be above 0, such as 0.001, not {learning_rate}.")
    if not callable(schedule):
        raise ValueError(
            f"schedule must be a function, such as trainers.one_cycle, not {schedule!r}."
        )
    if not any(parameter.requires_grad for parameter in model.parameters()):
        raise ValueError("The model has no parameters to train. Give it a layer such as nn.Linear.")
    if optimizer is not None:
        _optimizer(model, optimizer)
    try:
        torch.zeros(1, device=device)
    except (RuntimeError, AssertionError, ImportError) as error:
        raise ValueError(f'This computer has no device "{device}". Use device="cpu".') from error


def _model(model: object) -> None:
    if not isinstance(model, nn.Module):
        raise ValueError(
            f"The model must be a PyTorch module, not {type(model).__name__}. "
            "Did you leave out the parentheses, as in models.cnn()?"
        )


def _optimizer(model: nn.Module, optimizer: object) -> None:
    advice = "Make one like this: torch.optim.SGD(model.parameters(), lr=0.1)."
    if not isinstance(optimizer, torch.optim.Optimizer):
        raise ValueError(f"{optimizer!r} is not an optimizer. {advice}")
    held = {id(parameter) for group in optimizer.param_groups for parameter in group["params"]}
    if held.isdisjoint(map(id, model.parameters())):
        raise ValueError(
            f"The optimizer holds another model's parameters, so this one cannot learn. {advice}"
        )


def device_of(model: nn.Module) -> torch.device:
    return next(chain(model.parameters(), model.buffers()), torch.empty(0)).device


def try_model(model: nn.Module, images: Tensor) -> Tensor:
    """Return the model's output for the first few images."""
    _model(model)
    batch = images[:TRIAL_SIZE].to(device_of(model))
    try:
        with evaluation_mode(model):
            scores = model(batch)
    except (RuntimeError, ValueError, IndexError) as error:
        advice = "tensors.trace_shapes(model, inputs) shows how far they get."
        if batch.dtype == torch.uint8:
            advice = "They hold torch.uint8. If they are pixels, use trainers.normalize(pixels)."
        elif batch.dtype != torch.float32:
            advice = (
                f"They hold {batch.dtype}, and most layers need float32. "
                "Convert them with .float(), as in images.float()."
            )
        elif batch.ndim == 1:
            advice = (
                "Each example needs a row: use inputs.reshape(-1, 1) for one number an example, "
                "or inputs.reshape(1, -1) for a single example."
            )
        raise ValueError(
            f"The model cannot take inputs of shape {tuple(images.shape)}. {advice} "
            f"Given a batch of {len(batch)}, PyTorch said: {error}"
        ) from error
    if not isinstance(scores, Tensor):
        raise ValueError(
            f"The model gave back {type(scores).__name__}. Its forward must return a tensor."
        )
    if scores.shape[:1] != batch.shape[:1]:
        raise ValueError(
            f"The model turned {len(batch)} examples into shape {tuple(scores.shape)}, and should "
            "give one row for each. Did it flatten the batch axis? nn.Flatten() keeps that axis."
        )
    return scores


def outputs(scores: Tensor) -> Tensor:
    # Minus infinity passes: it is the logarithm of a probability of zero.
    if not (scores < math.inf).all():
        raise ValueError(
            "The model's outputs are NaN or infinite, though its inputs are not. If its training "
            "diverged, start again with a new model and a learning rate ten times smaller."
        )
    return scores


def batches(model: nn.Module, size: int, batch_size: int) -> None:
    has_lone_example = batch_size == 1 or size % batch_size == 1
    if has_lone_example and any(isinstance(layer, nn.BatchNorm1d) for layer in model.modules()):
        raise ValueError(
            f"{size} examples in batches of {batch_size} leave a batch with only one, and batch "
            "normalization needs at least two. Choose another batch_size."
        )


def augmented(before: Tensor, after: object) -> Tensor:
    if not isinstance(after, Tensor) or after.shape != before.shape:
        got = f"shape {tuple(after.shape)}" if isinstance(after, Tensor) else type(after).__name__
        raise ValueError(f"augment must return a tensor of shape {tuple(before.shape)}, not {got}.")
    return after


def finite(loss: float, step: int, batch: Tensor) -> None:
    if math.isfinite(loss):
        return
    if not batch.isfinite().all():
        advice = "After augment, some inputs are NaN or infinite. Look for a division by zero."
    elif step == 0:
        advice = "Scale down any huge inputs or targets, or start again with a new model."
    else:
        advice = "Start again with a new model and a learning rate ten times smaller."
    raise ValueError(f"Training stopped at step {step + 1}, because the loss is {loss}. {advice}")
