"""Check what `KMeans` is given, and say what is wrong in words that a beginner can act on."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = [
    "as_count",
    "as_generator",
    "as_points",
    "as_tolerance",
    "as_weights",
    "column_names",
    "require_distinct",
]

# Between these sizes, squared distances neither overflow nor vanish in float64.
LARGEST = 1e140
SMALLEST = 1e-140
MOST_FROM_SPARSE = 250_000_000  # Numbers, which fill 2 GB once the zeros are written out.

Seed = int | np.random.Generator | np.random.RandomState | None


def as_points(values: ArrayLike, name: str) -> NDArray:
    """Return a finite table of floats: float32 if that holds them exactly, or else float64.

    >>> as_points(np.zeros((2, 3), dtype=np.uint8), "points").dtype
    dtype('float32')
    """
    table = _as_numbers(values, name)
    if table.size == 0:
        raise ValueError(f"{name} is empty: its shape is {table.shape}.")
    if table.ndim != 2:
        raise ValueError(
            f"{name} must have two axes, with one point a row, but its shape is {table.shape}. "
            f"Use np.reshape({name}, (len({name}), -1)) to make each item a row."
        )
    size = max(-float(table.min()), float(table.max()))
    if not np.isfinite(size):
        row = np.isfinite(table).all(axis=1).argmin()
        raise ValueError(f"{name} holds NaN or infinity in row {row}. Remove or replace it.")
    if size > LARGEST:
        raise ValueError(f"{name} holds a number of size {size:.0e}, too large to square safely.")
    dtype = np.float32 if np.can_cast(table.dtype, np.float32) else np.float64
    return np.ascontiguousarray(table, dtype=dtype)


def _as_numbers(values: Any, name: str) -> NDArray:
    if hasattr(values, "toarray"):  # scikit-learn's encoders give sparse tables.
        if math.prod(values.shape) > MOST_FROM_SPARSE:
            raise ValueError(
                f"{name} is a sparse table of shape {values.shape}, too large to write out in "
                "full. Use scikit-learn's KMeans, which keeps it sparse."
            )
        values = values.toarray()
    try:
        array = np.asarray(values.detach().cpu() if hasattr(values, "detach") else values)
    except ValueError as error:
        raise ValueError(f"Every row of {name} must have the same length.") from error
    if array.dtype == object:  # As from a DataFrame whose columns are of several kinds.
        try:
            return array.astype(float)
        except (TypeError, ValueError) as error:
            raise ValueError(
                f"{name} must hold real numbers, with no text and no missing values ({error})."
            ) from error
    if array.dtype.kind not in "buif":
        raise ValueError(f"{name} must hold real numbers, but its dtype is {array.dtype}.")
    return array


def column_names(values: object) -> list[str]:
    """Return the names of a DataFrame's columns, or none if they are not all text.

    >>> column_names([[1, 2]])
    []
    """
    names = list(getattr(values, "columns", []))
    return names if all(isinstance(name, str) for name in names) else []


def as_weights(values: ArrayLike | None, count: int) -> NDArray | None:
    """Return a weight for each of `count` points, or None if they all weigh 1.

    >>> as_weights([2, 0], 2)
    array([2., 0.])
    """
    if values is None:
        return None
    weights = _as_numbers(values, "sample_weight").astype(float)
    if weights.shape not in ((), (count,)):
        raise ValueError(f"There are {count} points, but sample_weight has shape {weights.shape}.")
    if not (weights.min() >= 0 and 0 < weights.sum() < np.inf):
        raise ValueError("sample_weight must be finite, never negative, and not all zero.")
    return None if (weights == 1).all() else np.broadcast_to(weights, count)


def require_distinct(points: NDArray, n_clusters: int) -> None:
    """Refuse to look for more clusters than there are distinct points.

    >>> require_distinct(np.ones((5, 2)), 2)
    Traceback (most recent call last):
    ValueError: n_clusters is 2, but the number of distinct points is only 1. ...
    """
    # A thin sample nearly always settles it.
    for rows in (points[:: max(1, len(points) // (4 * n_clusters))], points):
        rounded = np.where(np.abs(rows, dtype=float) < SMALLEST, 0, rows)  # And -0.0 becomes 0.0.
        distinct = len({row.tobytes() for row in rounded})
        if distinct >= n_clusters:
            return
    raise ValueError(
        f"n_clusters is {n_clusters}, but the number of distinct points is only {distinct}. "
        "Ask for fewer clusters."
    )


def as_count(value: object, name: str) -> int:
    """Return a setting that must be a whole number, 1 or more.

    >>> as_count(np.int64(3), "n_clusters")
    3
    """
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise ValueError(f"{name} must be a whole number, 1 or more, but it is {value!r}.")
    return int(value)


def as_tolerance(value: object) -> float:
    """Return `tol`, which must be a finite number, 0 or more.

    >>> as_tolerance(0)
    0.0
    """
    if not isinstance(value, Real) or not 0 <= float(value) < np.inf:
        raise ValueError(f"tol must be a finite number, 0 or more, but it is {value!r}.")
    return float(value)


def as_generator(random_state: Seed) -> np.random.Generator:
    """Return the random generator that `random_state` stands for.

    >>> as_generator(7).random() == as_generator(7).random()
    True
    """
    if isinstance(random_state, np.random.RandomState):  # Only newer NumPys take one directly.
        return np.random.default_rng(random_state.randint(2**31, size=4, dtype=np.int64))
    try:
        return np.random.default_rng(random_state)
    except (TypeError, ValueError) as error:
        raise ValueError(
            "random_state must be None, a whole number from 0 up, or a NumPy generator, "
            f"but it is {random_state!r}."
        ) from error
