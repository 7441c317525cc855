"""Notice an answer that changes what it is given. Like the runner, this knows no exercise."""

import ast
import functools
import math
from collections.abc import Callable
from typing import Any

WATCHER = "_watched_call"
MOST_COMPARED = 200_000


@functools.lru_cache(maxsize=200)  # The solution and each mistake run the same snippets.
def watched(snippet: str, answers: frozenset[str]) -> tuple[ast.Module, ast.Module | None]:
    """Send each call of an answer, or of something that one made, through `WATCHER`.

    Return the whole snippet, and also its last statement if that makes such a call.
    """
    tree = ast.parse(snippet, "<check>")
    nodes, names = list(ast.walk(tree)), set(answers)
    for node in nodes:
        if isinstance(node, ast.Assign) and _root(node.value) in answers:
            names |= {target.id for target in node.targets if isinstance(target, ast.Name)}
    calls = [node for node in nodes if isinstance(node, ast.Call) and _root(node) in names]
    for call in calls:
        watcher = ast.copy_location(ast.Name(WATCHER, ast.Load()), call)
        call.func, call.args = watcher, [call.func, *call.args]
    last = ast.Module(tree.body[-1:], [])
    return tree, last if any(node in calls for node in ast.walk(last)) else None


def _root(node: ast.expr) -> str:
    """Return the `a` of `a(1).b(2)`."""
    while isinstance(node, ast.Call | ast.Attribute):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


class Watcher:
    """Makes calls, and compares each argument with how it was before."""

    def __init__(self) -> None:
        self.damage: list[str] = []  # An argument before and after the first call to change one.
        self._given: list[Any] = []

    def __call__(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        # An object may keep what an earlier call gave it, and change that.
        self._given += [each for each in (*arguments, *named.values()) if _can_change(each)]
        given = list({id(each): each for each in self._given}.values())[-20:]
        before = [_copy_of(each) for each in given]
        result = function(*arguments, **named)
        for each, was in zip(given, before, strict=True):
            # NaN differs from itself, but its text does not.
            if not self.damage and (now := _copy_of(each)) != was and repr(now) != repr(was):
                self.damage = [repr(was), repr(now)]
        return result


def _can_change(value: object) -> bool:
    return isinstance(value, list | dict | set | tuple) or hasattr(value, "tolist")


def _copy_of(value: Any) -> Any:
    """Return what a value holds now. Anything but data stands for itself, by its name."""
    if hasattr(value, "tolist"):
        return value.tolist() if math.prod(value.shape) <= MOST_COMPARED else None
    if isinstance(value, list | tuple):
        return [_copy_of(item) for item in value]
    if isinstance(value, dict):
        return {key: _copy_of(item) for key, item in value.items()}
    if isinstance(value, set):
        return set(value)
    is_plain = isinstance(value, str | int | float | None)
    return value if is_plain else getattr(value, "__name__", type(value).__name__)
