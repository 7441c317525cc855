"""Turn whatever holds a reader's numbers or names into plain lists, or say why that fails."""

import math
import reprlib
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

__all__: list[str] = []  # Only the plots package calls these.

MISSING = "missing"  # The name of the group of points that have none.


def as_list(values: Any, name: str) -> list[Any]:
    """Return the items of anything that a for loop can go through."""
    if isinstance(values, Iterable) and getattr(values, "ndim", 1) > 0:
        return list(np.asarray(values) if hasattr(values, "columns") else values)
    raise ValueError(f"{name} must be a list, but it is {reprlib.repr(values)}.")


def as_text(value: Any) -> str:
    """Return a label or a title. A tensor shows only its numbers."""
    if hasattr(value, "detach"):
        value = np.array(value.tolist(), np.float32 if value.is_floating_point() else None)
    return "" if value is None else str(value)


def as_names(values: Any, name: str) -> list[str]:
    """Return each item as text."""
    return ["None" if value is None else as_text(value) for value in as_list(values, name)]


def as_column(values: Any, name: str) -> list[float]:
    """Return one axis of numbers as a list."""
    return _one_axis(_as_numbers(values, name), name)


def as_pair(x: Any, y: Any) -> tuple[list[float], list[float]]:
    """Return two lists of the same length."""
    # Each x is usually distinct, so it can be a set's item or a dictionary's key.
    x = as_column(list(x) if isinstance(x, Mapping | set | frozenset) else x, "x")
    y = as_column(y, "y")
    _require_length(y, len(x), "y")
    return x, y


def as_groups(groups: Any, count: int) -> tuple[list[float], list[str] | None]:
    """Return a number for each point's group. If the groups have names, return those too."""
    items = _one_axis(np.array(_unpacked(groups, "groups"), dtype=object), "groups")
    _require_length(items, count, "groups")
    if any(isinstance(item, list) for item in items):
        raise ValueError("groups must hold one number or one name for each point.")
    if all(_is_number(item) and math.isfinite(float(item)) for item in items):
        return [float(item) for item in items], None
    texts = [MISSING if item is None or item != item else str(item) for item in items]
    names = sorted(set(texts))  # Sorted, so that a name has one color in every panel.
    places = {name: float(place) for place, name in enumerate(names)}
    return [places[text] for text in texts], names


def as_range(ends: Any, name: str) -> list[float | None] | None:
    """Return an axis's two ends. An end that is None is left to the values."""
    if ends is None:
        return None
    numbers = as_column([math.nan if end is None else end for end in as_list(ends, name)], name)
    if len(numbers) != 2:
        raise ValueError(f"{name} needs two numbers, such as (0, 10), but it has {len(numbers)}.")
    return [end if math.isfinite(end) else None for end in numbers]


def as_picture(pixels: Any) -> NDArray[np.float64]:
    """Return rows and columns of numbers, without a stack's or a channel's axis of length one."""
    array = _as_numbers(pixels, "A picture")
    while array.ndim > 2 and len(array) == 1:
        array = array[0]
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if array.ndim == 2 and array.size:
        return array
    if array.ndim > 2 and array.shape[-1] in (3, 4):
        advice = "If it is in color, pixels.mean(axis=-1) makes it gray."
    elif array.ndim > 2:
        advice = "plots.images, with an s, draws several."
    else:
        advice = "Reshape a flattened one. plots.image draws one picture, and plots.images a list."
    raise ValueError(
        f"A picture needs rows and columns, but this has shape {array.shape}. {advice}"
    )


def _unpacked(values: Any, name: str) -> Any:
    """Return nested lists of plain values, with None for any that pandas marks as missing."""
    if isinstance(values, int | float | str | bytes):
        return values
    if isinstance(values, Mapping):
        raise ValueError(f"{name} is a dictionary. Give its .keys() or its .values().")
    if isinstance(values, set | frozenset):
        raise ValueError(f"{name} is a set, which has no order and drops repeats. Use a list.")
    if hasattr(values, "detach"):
        return values.tolist()  # This frees a tensor from its gradient and its device.
    if hasattr(values, "__array__") or hasattr(values, "__array_interface__"):
        array = np.asanyarray(values)
        if array.dtype.kind in "mM":  # tolist would turn some dates into counts of nanoseconds.
            return array.astype(str).tolist()
        return _unpacked(array.tolist(), name) if array.dtype == object else array.tolist()
    if isinstance(values, Iterable):
        return [_unpacked(value, name) for value in values]
    return None if type(values).__name__ == "NAType" else values


def _as_numbers(values: Any, name: str) -> NDArray[np.float64]:
    unpacked = _unpacked(values, name)
    try:
        array = np.array(unpacked, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(_fault(unpacked, name)) from None
    # A None among numbers is a gap. With nothing else, the figure would be blank.
    if array.size and np.isnan(array).all() and all(item is None for item in _items(unpacked)):
        raise ValueError(f"{name} holds only None. Does a function lack its return?")
    return array


def _fault(unpacked: Any, name: str) -> str:
    for item in _items(unpacked):
        if item is not None and not _is_number(item):
            advice = ""
            if name == "x" and isinstance(item, str):
                advice = " For names along the bottom, use plots.bars."
            elif callable(item):
                advice = " Call it, with parentheses, to get its result."
            return f"{name} must hold numbers that fit a float, not {reprlib.repr(item)}.{advice}"
    return f"{name} has rows of different lengths, or mixes numbers with lists."


def _items(unpacked: Any) -> list[Any]:
    if not isinstance(unpacked, list):
        return [unpacked]
    return [item for part in unpacked for item in _items(part)]


def _is_number(item: Any) -> bool:
    try:
        float(item)
    except (TypeError, ValueError, OverflowError):
        return False
    return True


def _one_axis(array: NDArray, name: str) -> list[Any]:
    array = np.atleast_1d(array.squeeze())
    if array.ndim != 1:
        raise ValueError(f"{name} must have one axis, but its shape is {array.shape}.")
    return list(array.tolist())


def _require_length(values: list[Any], count: int, name: str) -> None:
    if len(values) != count:
        raise ValueError(f"x has {count} values but {name} has {len(values)}. They must match.")
