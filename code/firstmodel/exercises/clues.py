"""The reader's own names and values at the place of an error, for a sentence to quote.

None of their code runs again: values are only looked up. Like the runner, this knows no exercise.
"""

import ast
import dis
import linecache
import reprlib
from collections import ChainMap
from collections.abc import Iterator, Mapping
from itertools import islice
from types import TracebackType
from typing import Any

MAX_CLUE = 60
SEQUENCES = (list, tuple, str)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
DIVISIONS = (ast.Div, ast.FloorDiv, ast.Mod)
UNKNOWN = object()
# Other instructions can bear an expression's position too, as when a loop goes through its value.
OWN_STEPS = ("BINARY_", "COMPARE_", "CALL", "PRECALL", "LOAD_", "STORE_", "DELETE_")


def clues_at(place: TracebackType) -> dict[str, str]:
    """Return what can be seen of the expression that failed in this frame."""
    frame = place.tb_frame
    if not dis.opname[frame.f_code.co_code[place.tb_lasti]].startswith(OWN_STEPS):
        return {}
    span = next(islice(frame.f_code.co_positions(), place.tb_lasti // 2, None))
    try:
        tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    except SyntaxError:
        return {}
    # A comprehension's variables are gone by now, and an outer one may have the same name.
    gone = dict.fromkeys(_comprehension_variables(tree, place.tb_lineno), UNKNOWN)
    names = ChainMap(gone, dict(frame.f_locals), frame.f_globals, frame.f_builtins)
    failed = [node for node in ast.walk(tree) if _span(node) == span]
    clues = {name: text for node in failed for name, text in _clues(node, names)}
    return {name: text for name, text in clues.items() if len(text) <= MAX_CLUE}


def _span(node: ast.AST) -> tuple[int | None, ...]:
    edges = ("lineno", "end_lineno", "col_offset", "end_col_offset")
    return tuple(getattr(node, edge, -1) for edge in edges)


def _comprehension_variables(tree: ast.AST, line: int) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, COMPREHENSIONS) and node.lineno <= line <= (node.end_lineno or line):
            parts = (part for loop in node.generators for part in ast.walk(loop.target))
            yield from (part.id for part in parts if isinstance(part, ast.Name))


def _clues(node: ast.AST, names: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    match node:
        case ast.Subscript(container, index):
            yield "container", ast.unparse(container)
            if type(items := _value(container, names)) in SEQUENCES:
                yield "length", str(len(items))
                if type(at := _value(index, names)) is int and not -len(items) <= at < len(items):
                    yield "index", reprlib.repr(at)
        case ast.Attribute(owner):
            yield "owner", ast.unparse(owner)
        case ast.Call(ast.Attribute(receiver, "pop" | "remove" | "index"), arguments):
            if type(items := _value(receiver, names)) in SEQUENCES:
                yield from {"receiver": ast.unparse(receiver), "length": str(len(items))}.items()
                sought = _value(arguments[0], names) if len(arguments) == 1 else UNKNOWN
                if type(sought) in (int, float, *SEQUENCES):
                    yield "argument", reprlib.repr(sought)
        case ast.Call(function):
            if (value := _value(function, names)) is not UNKNOWN and not callable(value):
                yield "called", ast.unparse(function)
        case ast.BinOp(_, sign, right) | ast.AugAssign(_, sign, right):
            yield "operation", ast.unparse(node)
            if isinstance(sign, DIVISIONS) and not isinstance(right, ast.Constant):
                yield "divisor", ast.unparse(right)
        case ast.Compare():
            yield "operation", ast.unparse(node)


def _value(node: ast.expr, names: Mapping[str, Any]) -> Any:
    """Return the value of a name, or of a small step from one such as `i + 1`, or `UNKNOWN`."""
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return names.get(name, UNKNOWN)
        case ast.UnaryOp(ast.USub(), operand):
            return _value(ast.BinOp(ast.Constant(0), ast.Sub(), operand), names)
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            a, b = _value(left, names), _value(right, names)
            if type(a) is int and type(b) is int:
                return a + b if isinstance(sign, ast.Add) else a - b
        case ast.Call(ast.Name("len"), [argument]) if names.get("len") is len:
            if type(items := _value(argument, names)) in SEQUENCES:
                return len(items)
        case ast.Subscript(container, index):
            items, at = _value(container, names), _value(index, names)
            if type(items) in SEQUENCES and type(at) is int and -len(items) <= at < len(items):
                return items[at]
    return UNKNOWN
