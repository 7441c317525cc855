"""Say what can be seen in a wrong result, with no guess at its cause."""

import reprlib
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from firstmodel.exercises import runner
from firstmodel.exercises.comparing import error_type, same
from firstmodel.exercises.runner import Outcome

UNFINISHED = "This answer is not finished yet. Replace each ... with your own code."
PRINTED = "Your code prints its result, and gives back None. Use return to give it back."
RETURNED_NONE = "Your code gives back None. Does every path through it end in a return?"
IS_NONE = "Your answer is None. That is what print and append give back, so leave them out of it."
UNCALLED = "That is a function, and its result is wanted. To call it, add parentheses: ()."
CALLED = "The check needs your function itself, to call it. Give it the name, with no parentheses."
DAMAGED = (
    "The result is right, but your code changed what it was given. Whoever calls it may still "
    "need that, so build something new, or work on a copy."
)
UNSTEADY = (
    "The first result is right, but the same call gave another the second time. Something is "
    "used up, or left over, from one call to the next."
)
FUNCTIONS = [{"object": name} for name in ("function", "method", "builtin_function_or_method")]
FAMILIES = {bool: "True or False", int: "a number", float: "a number", str: "a string"}
# Each holds if it turns every wanted number into the one that came.
SLIPS: dict[str, Callable[[Any], Any]] = {
    "one more than expected": lambda wanted: wanted + 1,
    "one less than expected": lambda wanted: wanted - 1,
    "of the right size, with the wrong sign": lambda wanted: -wanted,
    "100 times too large, as a percentage is beside a fraction": lambda wanted: 100 * wanted,
    "100 times too small, as a fraction is beside a percentage": lambda wanted: wanted / 100,
    "twice what is expected": lambda wanted: 2 * wanted,
    "half of what is expected": lambda wanted: wanted / 2,
}

Pair = tuple[Outcome, Outcome]  # What came, and what was wanted.


def of_constant(got: Outcome, wanted: Outcome) -> str:
    """Name only the wrong kind of thing. Any more would give the answer away."""
    if got["value"] is None:
        return IS_NONE
    return _wrong_kind(got, wanted)


def of_cases(failed: Sequence[Pair], tolerance: float) -> str:
    """Describe the first of these failures. The others rule out what would be chance."""
    got, wanted = failed[0]
    if got["error"]:
        return ""
    if wanted["error"]:
        return f"Here your code should raise a {error_type(wanted)}, and it gives back a result."
    if same(got["value"], wanted["value"], tolerance):
        return "The result is right, but what your code prints is not."
    if got["value"] is None:
        return PRINTED if got["printed"] and not wanted["printed"] else RETURNED_NONE
    values = [(a["value"], b["value"]) for a, b in failed if not (a["error"] or b["error"])]
    return (
        _only_the_first(values, tolerance)
        or _wrong_kind(got, wanted)
        or _wrong_axes(got["value"], wanted["value"])
        or _wrong_numbers(values, tolerance)
        or _wrong_parts(got["value"], wanted["value"], tolerance)
    )


def is_unfinished(got: Outcome) -> bool:
    return "ellipsis" in f"{got['error']} {got['value']}".lower()


def wrong_type(got: Outcome, wanted: Outcome) -> str:
    """For a right value, where the question also names its type."""
    return f"The value is right, but it is {got['kind']}, and {wanted['kind']} is wanted."


def _family(value: Any) -> str:
    if isinstance(value, dict):
        kinds = {"dict": "a dictionary", "set": "a set"}
        return kinds.get(next(iter(value))) or f"an object of the type {value['object']}"
    return "a sequence of items" if isinstance(value, list) else FAMILIES.get(type(value), "None")


def _wrong_kind(got: Outcome, wanted: Outcome) -> str:
    if got["value"] in FUNCTIONS and wanted["value"] not in FUNCTIONS:
        return UNCALLED
    have, want = _family(got["value"]), _family(wanted["value"])
    if have == want:
        return ""
    if (have, want) == ("a string", "a number"):
        return "That is a string, and a number is wanted. A number has no quotation marks."
    return f"That is {have}, and {want} is wanted."


def _only_the_first(values: Sequence[tuple[Any, Any]], tolerance: float) -> str:
    def is_first(got: Any, wanted: Any) -> bool:
        first = wanted[:1] if isinstance(wanted, list) else []
        return bool(first) and any(same(got, each, tolerance) for each in (first, *first))

    longest = max((len(wanted) for _, wanted in values if isinstance(wanted, list)), default=0)
    if longest > 2 and all(is_first(*pair) for pair in values):
        return "You give back the first item, and no more. Is a return inside your loop?"
    return ""


def _shape(value: Any) -> tuple[int, ...]:
    if not isinstance(value, list):
        return ()
    inner = {_shape(item) for item in value}
    return (len(value), *inner.pop()) if len(inner) == 1 else (len(value),)


def _wrong_axes(got: Any, wanted: Any) -> str:
    have, want = _shape(got), _shape(wanted)
    if got and wanted and have and want and have[1:] != want[1:]:
        return f"The result has shape {have}, and shape {want} is wanted."
    return ""


def _wrong_numbers(values: Sequence[tuple[Any, Any]], tolerance: float) -> str:
    def slipped(value: Any, slip: Callable[[Any], Any]) -> Any:
        if isinstance(value, list):
            return [slipped(item, slip) for item in value]
        return slip(value) if type(value) in (int, float) else value

    subject = "Each number is" if isinstance(values[0][1], list) else "Your result is"
    for text, slip in SLIPS.items():
        # Being off by one is worth saying of a single case. A ratio may be chance.
        tried = values[:1] if text.startswith("one") else values
        if all(same(got, slipped(wanted, slip), tolerance) for got, wanted in tried):
            return f"{subject} {text}."
    return ""


def _wrong_parts(got: Any, wanted: Any, tolerance: float) -> str:
    if isinstance(wanted, str):
        if got.lower().split() == wanted.lower().split():
            return "The words are right. The capital letters or the spaces differ."
        return ""
    if isinstance(wanted, list):
        return _wrong_items(got, wanted, tolerance)
    if isinstance(wanted, dict) and "dict" in wanted:
        have, want = ({_brief(k): v for k, v in each["dict"]} for each in (got, wanted))
        for key in [*want, *have]:
            if key not in have or key not in want:
                return f"The key {key} is {'missing' if key in want else 'not wanted'}."
            if not same(have[key], want[key], tolerance):
                text = f"The keys are right, but the value at {key} differs."
                return text if have.keys() == want.keys() else ""
    if isinstance(wanted, dict) and "set" in wanted:
        return _wrong_items(got["set"], wanted["set"], tolerance)
    return ""


def _wrong_items(got: list[Any], wanted: list[Any], tolerance: float) -> str:
    if not got:
        return "Your result has no items at all."
    sights = {
        "The items are right, but in the opposite order.": (got[::-1], wanted),
        "The last item is missing.": (got, wanted[:-1]),
        "The first item is missing.": (got, wanted[1:]),
        "There is one item too many, at the end.": (got[:-1], wanted),
        "There is one item too many, at the start.": (got[1:], wanted),
    }
    for text, pair in sights.items():
        if same(*pair, tolerance):
            return text
    have, want = Counter(map(repr, got)), Counter(map(repr, wanted))
    if have == want:
        return "The items are right, but in the wrong order."
    if have < want:
        missing = next(item for item in wanted if repr(item) in want - have)
        return f"Some items are missing, such as {_brief(missing)}."
    if want < have:
        extra = next(item for item in got if repr(item) in have - want)
        return f"There are items that do not belong, or come too often, such as {_brief(extra)}."
    if len(got) != len(wanted):
        return f"The number of items is {len(got)}, and it should be {len(wanted)}."
    right = [same(*pair, tolerance) for pair in zip(got, wanted, strict=True)]
    if right[0] and not any(right[1:]) and len(right) > 2:
        return "Only the first item is right."
    return f"The first item that differs is at index {right.index(False)}." if any(right) else ""


def _brief(value: Any) -> str:
    return reprlib.repr(value)[: runner.MAX_SHOWN]
