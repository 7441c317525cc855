"""What must be true before a model is saved."""

from collections.abc import Iterable
from pathlib import Path

from torch import nn

__all__ = ["HEADER_KEY", "class_names", "replaceable"]

HEADER_KEY = "firstmodel"
HEADER_BYTES = 2**20  # The most that is read of a file to learn whose it is.


def replaceable(path: Path) -> None:
    """Refuse a path that holds anything but an empty file or a weights file of this package.

    >>> replaceable(Path(__file__))
    Traceback (most recent call last):
    ValueError: ...checks.py already exists, and is not a weights file from firstmodel. ...
    """
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Give a file's name, such as digits.safetensors.")
    if path.exists() and not (path.is_file() and _is_ours_or_empty(path)):
        raise ValueError(
            f"{path} already exists, and is not a weights file from firstmodel. "
            "Choose another name, or delete that file first."
        )


def _is_ours_or_empty(path: Path) -> bool:
    # Only the header's start is needed, so a file of ours that was cut short can be saved again.
    with path.open("rb") as file:
        start = file.read(HEADER_BYTES)
    length = int.from_bytes(start[:8], "little")
    header = start[8 : 8 + length]
    marks = (b'"__metadata__"', f'"{HEADER_KEY}"'.encode())
    is_safetensors = length < 2**32 and header.startswith(b"{")
    return not start or (is_safetensors and all(mark in header for mark in marks))


def class_names(model: nn.Module, classes: Iterable[object]) -> list[str]:
    """Return the names as text, if there is one for each of the model's scores.

    >>> class_names(nn.Linear(5, 2), range(2))
    ['0', '1']
    """
    if isinstance(classes, set | frozenset) or not isinstance(classes, Iterable):
        raise ValueError(
            f"classes must be a list of names in the scores' order, not {type(classes).__name__}."
        )
    names = [str(name) for name in (classes.tolist() if hasattr(classes, "tolist") else classes)]
    layers = [layer for layer in model.modules() if isinstance(layer, nn.Linear | nn.Conv2d)]
    if layers and len(layers[-1].weight) != len(names):
        raise ValueError(
            f"classes has {len(names)} names, but the model's last layer has "
            f"{len(layers[-1].weight)} outputs. Give one name for each."
        )
    return names
