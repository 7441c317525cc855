"""Notice an answer that changes what it is given. Like the runner, this knows no exercise."""

import ast
import functools
from collections.abc import Callable
from typing import Any

WATCHER = "_watched_call"


@functools.lru_cache(maxsize=200)  # The solution and each mistake run the same snippets.
def watched(snippet: str, answers: frozenset[str]) -> tuple[ast.Module, ast.Module | None]:
    """Send each call of an answer, or of something that one made, through `WATCHER`.

    Return the whole snippet, and also its last statement if that makes such a call.
    """
    tree = ast.parse(snippet, "<check>")
    names = set(answers)
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and _root(node.value) in answers:
            names |= {target.id for target in node.targets if isinstance(target, ast.Name)}
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and _root(node) in names]
    for call in calls:
        call.func, call.args = ast.Name(WATCHER, ast.Load()), [call.func, *call.args]
    ast.fix_missing_locations(tree)
    last = ast.Module(tree.body[-1:], [])
    return tree, last if any(node in calls for node in ast.walk(last)) else None


def _root(node: ast.expr) -> str:
    """Return the `a` of `a(1).b(2)`."""
    while isinstance(node, ast.Call | ast.Attribute):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


class Watcher:
    """Makes calls, and remembers how each argument looked, by `look`."""

    def __init__(self, look: Callable[[Any], str]) -> None:
        self.look = look
        self.damage: list[str] = []  # An argument before and after the first call to change one.
        self._given: list[Any] = []

    def __call__(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        # An object may keep what an earlier call gave it, and change that.
        self._given += [each for each in (*arguments, *named.values()) if _can_change(each)]
        given = list({id(each): each for each in self._given}.values())[-20:]
        before = [self.look(each) for each in given]
        result = function(*arguments, **named)
        for each, was in zip(given, before, strict=True):
            if not self.damage and (now := self.look(each)) != was:
                self.damage = [was, now]
        return result


def _can_change(value: object) -> bool:
    return isinstance(value, list | dict | set | tuple) or hasattr(value, "tolist")
