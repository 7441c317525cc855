"""Show the value of a cell's last line as IPython does, so that the page agrees with the build.

The standard library's pprint would not: it splits long strings, and shows `int` as <class 'int'>.
"""

import inspect
from types import BuiltinFunctionType, FunctionType
from typing import Any

WIDTH = 79
MAX_ITEMS = 1000
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", dict: "{}", set: "{}"}


def shown(value: Any) -> str:
    """Return the text for a last line's value, which is empty if it shows nothing.

    >>> shown(type(1.5)), shown(None)
    ('float', '')
    """
    if value is None or hasattr(type(value), "_ipython_display_"):
        return ""
    return _format(value, 0, 0, ())


def _format(value: Any, indent: int, column: int | None, parents: tuple[int, ...]) -> str:
    """Break a container that does not fit after `column`. With no column, break nothing."""
    brackets = BRACKETS.get(type(value))
    if not (brackets and value):
        return _single(value).replace("\n", "\n" + " " * indent)
    if id(value) in parents:
        return "...".join(brackets)
    if column is not None:
        flat = _format(value, indent, None, parents)
        if "\n" not in flat and column + len(flat) <= WIDTH:
            return flat
    parts = []
    for key, item in _entries(value)[:MAX_ITEMS]:
        start = None if column is None else indent + 1 + len(key)
        parts.append(key + _format(item, indent + 1, start, (*parents, id(value))))
    if len(value) > MAX_ITEMS:
        parts.append("...")
    comma = ", " if column is None else ",\n" + " " * (indent + 1)
    lone = "," if isinstance(value, tuple) and len(value) == 1 else ""
    return f"{brackets[0]}{comma.join(parts)}{lone}{brackets[1]}"


def _entries(container: Any) -> list[tuple[str, Any]]:
    if isinstance(container, dict):
        return [(f"{_single(key)}: ", item) for key, item in container.items()]
    if isinstance(container, set):
        try:
            container = sorted(container)
        except TypeError:
            container = sorted(container, key=str)
    return [("", item) for item in container[: MAX_ITEMS + 1]]


def _single(value: Any) -> str:
    if isinstance(value, type):
        return _full_name(value)
    if isinstance(value, FunctionType | BuiltinFunctionType):
        try:
            return f"<function {_full_name(value)}{inspect.signature(value)}>"
        except ValueError:  # Some built-in functions have no signature.
            return f"<function {_full_name(value)}>"
    if type(value).__repr__ is object.__repr__:
        return f"<{_full_name(type(value))} at {id(value):#x}>"
    return repr(value)


def _full_name(value: Any) -> str:
    module = "" if value.__module__ in (None, "builtins") else f"{value.__module__}."
    return f"{module}{value.__qualname__}"
