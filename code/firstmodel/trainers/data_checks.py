"""Check inputs and targets by themselves, with advice that fits what was given."""

import torch
from torch import Tensor, nn

from firstmodel.trainers.checks import device_of
from firstmodel.trainers.examples import Examples

__all__: list[str] = []  # Only the trainers package calls these.

FOR_TARGETS = "That is for classes, numbered from 0. For amounts, use torch.float32."


def examples(pair: object, name: str = "examples") -> None:
    rule = f"The {name} must be a pair of tensors, (inputs, targets)"
    if hasattr(pair, "images") or hasattr(pair, "validation"):
        raise ValueError(
            f"{rule}. trainers.as_tensors makes one from a split, such as mnist.train."
        )
    if isinstance(pair, torch.utils.data.DataLoader | torch.utils.data.Dataset):
        raise ValueError(
            f"{rule}, not a {type(pair).__name__}. Give all of the inputs as one tensor, and all "
            "of the targets as another. batch_size says how to cut them up."
        )
    if not (isinstance(pair, tuple | list) and len(pair) == 2):
        advice = "" if torch.is_tensor(pair) else f" {_conversion(pair, 'X', 'float32')}"
        raise ValueError(
            f"{rule}, not one {type(pair).__name__}. Put the two in parentheses of their own: "
            f"(model, (X, y)), not (model, X, y).{advice}"
        )
    given, targets = pair
    advice = ""
    if not torch.is_tensor(given):
        advice += f" {_inputs_advice(given)}"
    if not torch.is_tensor(targets):
        advice += f" {_conversion(targets, 'y', 'int64')} {FOR_TARGETS}"
    if advice:
        kinds = f"({type(given).__name__}, {type(targets).__name__})"
        raise ValueError(f"{rule}, not {kinds}.{advice}")

    inputs(given, f"In the {name}, the inputs")
    if targets.shape[:1] != given.shape[:1]:
        raise ValueError(
            f"The {name} have {len(given)} inputs, but targets of shape {tuple(targets.shape)}. "
            "Each image needs one label, and each row of a table one target."
        )
    _finite(targets, f"In the {name}, the targets")


def inputs(given: object, name: str = "The inputs") -> None:
    if not isinstance(given, Tensor):
        raise ValueError(
            f"The inputs must be a tensor, not {type(given).__name__}. {_inputs_advice(given)}"
        )
    if given.ndim == 0 or len(given) == 0:
        raise ValueError(f"There are no examples in a tensor of shape {tuple(given.shape)}.")
    _finite(given, name)


def ready(pair: Examples, model: nn.Module) -> Examples:
    """Return examples on the model's device, in a form that every backward pass can use."""
    # Examples that another model computed still hang on its graph, which one pass would free.
    given, targets = (part if part.is_leaf else part.detach() for part in pair)
    # NumPy's floats are float64, and some losses cannot take their gradient against float32.
    if targets.dtype == torch.float64 and next(model.parameters()).dtype == torch.float32:
        targets = targets.float()
    return given.to(device_of(model)), targets.to(device_of(model))


def _finite(values: Tensor, name: str) -> None:
    # One NaN or infinity spoils a sum, which is far quicker than testing every number.
    if not values.is_floating_point() or values.sum().isfinite():
        return
    spoiled = (~values.isfinite()).reshape(len(values), -1).any(dim=1).nonzero()
    if len(spoiled) > 0:
        raise ValueError(
            f"{name} are NaN or infinite in {len(spoiled):,} of {len(values):,} rows, first at "
            f"index {spoiled[0].item()}. Look for missing values, or for a division by zero."
        )


def _inputs_advice(given: object) -> str:
    advice = _conversion(given, "X", "float32")
    if getattr(given, "ndim", 0) > 2 or getattr(given, "shape", ()) == (28, 28):
        advice += " If it holds pixels from 0 to 255, use trainers.normalize(X) instead."
    return advice


def _conversion(values: object, name: str, dtype: str) -> str:
    if isinstance(values, list | tuple) and values and torch.is_tensor(values[0]):
        return f"Join the tensors with torch.stack({name})."
    # to_numpy needs the dtype when a DataFrame's columns are of several kinds.
    numbers = f"{name}.to_numpy(dtype=float)" if hasattr(values, "to_numpy") else name
    return f"Convert {name} with torch.tensor({numbers}, dtype=torch.{dtype})."
