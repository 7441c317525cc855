"""Whether two outcomes, or two plain values, are the same."""

import math
from typing import Any

from firstmodel.exercises.runner import Outcome


def agrees(got: Outcome, wanted: Outcome, tolerance: float) -> bool:
    """Say whether two outcomes match. Printing counts only where some is wanted."""
    if got["error"] or wanted["error"]:
        return error_type(got) == error_type(wanted)
    if wanted["printed"] and got["printed"].split() != wanted["printed"].split():
        return False
    return same(got["value"], wanted["value"], tolerance)


def error_type(outcome: Outcome) -> str:
    return (outcome["error"] or "").partition(":")[0]


def is_steady(outcome: Outcome, tolerance: float) -> bool:
    """Say whether a second call, if one was made, gave what the first did."""
    again = outcome.get("again")
    return not again or (not again["error"] and same(again["value"], outcome["value"], tolerance))


def same(got: Any, wanted: Any, tolerance: float) -> bool:
    """Compare plain data, allowing for rounding.

    >>> same([0.1 + 0.2], [0.3], 1e-6), same([[1], [2]], [1, 2], 1e-6)
    (True, False)
    """
    if isinstance(got, list) and isinstance(wanted, list):
        pairs = zip(got, wanted, strict=False)
        return len(got) == len(wanted) and all(same(a, b, tolerance) for a, b in pairs)
    if isinstance(got, dict) and isinstance(wanted, dict):
        return got.keys() == wanted.keys() and all(same(got[k], wanted[k], tolerance) for k in got)
    numbers = isinstance(got, int | float) and isinstance(wanted, int | float)
    if not numbers or (isinstance(got, int) and isinstance(wanted, int)):
        return bool(got == wanted)
    try:
        both_nan = math.isnan(got) and math.isnan(wanted)
        return both_nan or math.isclose(got, wanted, rel_tol=tolerance, abs_tol=tolerance)
    except OverflowError:  # An integer too large for a float.
        return False
