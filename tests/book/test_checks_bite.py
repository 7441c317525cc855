"""A check has to notice a small slip, and a constant has to follow from its own question."""

import ast
import copy
import re

import pytest

from firstmodel.exercises import runner
from firstmodel.exercises.comparing import same
from firstmodel.exercises.judge import AnswerKey, outcomes_of

OPERATORS = {
    **{ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt], ast.Gt: [ast.GtE, ast.Lt], ast.GtE: [ast.Gt]},
    **{ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq], ast.In: [ast.NotIn], ast.NotIn: [ast.In]},
    **{ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add], ast.Pow: [ast.Mult]},
    **{ast.Div: [ast.FloorDiv, ast.Mult], ast.FloorDiv: [ast.Div], ast.Mod: [ast.FloorDiv]},
    **{ast.And: [ast.Or], ast.Or: [ast.And], ast.USub: [ast.UAdd], ast.MatMult: [ast.Mult]},
}
PAIRS = ["min max", "argmin argmax", "minimum maximum", "sum mean", "any all", "zeros ones"]
WORDS = {a: b for pair in PAIRS for a, b in (pair.split(), pair.split()[::-1])}
MOST_TRIPS = 2000


def changes_to(node):
    """Yield each field of this node with a value that is one token away."""
    match node:
        case ast.Compare(ops=[op, *rest]):
            yield from (("ops", [other(), *rest]) for other in OPERATORS.get(type(op), []))
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op) | ast.UnaryOp(op=op):
            yield from (("op", other()) for other in OPERATORS.get(type(op), []))
        case ast.Constant(bool(value)):
            yield "value", not value
        case ast.Constant(int(value)):
            yield from (("value", value + step) for step in (1, -1))
        case ast.Constant(float(value)):
            yield "value", 2 * value or 1.0
        case ast.Name(word) | ast.Attribute(attr=word) if word in WORDS:
            yield "id" if isinstance(node, ast.Name) else "attr", WORDS[word]


def mutants(solution, starter):
    """Yield the solution with each one-token change, but to what the starter provides."""
    provided = {ast.dump(statement) for statement in ast.parse(starter).body}
    tree = ast.parse(solution)
    for statement in (each for each in tree.body if ast.dump(each) not in provided):
        for node in ast.walk(statement):
            for field, value in list(changes_to(node)):
                before = getattr(node, field)
                setattr(node, field, value)
                yield copy.deepcopy(tree)
                setattr(node, field, before)


def with_loops_bounded(tree):
    guard = ast.parse(f"_trips.append(0)\nassert len(_trips) < {MOST_TRIPS}").body
    for loop in [node for node in ast.walk(tree) if isinstance(node, ast.While)]:
        loop.body = guard + loop.body
    return f"_trips = []\n{ast.unparse(tree)}"


def passes(code, exercise, key):
    try:
        return key.judge(outcomes_of(code, exercise, key.snippets))
    except Exception:
        return False


@pytest.mark.sample(10)
def test_each_one_token_change_fails_or_is_listed_as_right(exercise, starter):
    key = AnswerKey.of(exercise)
    assert passes(with_loops_bounded(ast.parse(exercise.solution)), exercise, key)
    listed = {ast.unparse(ast.parse(code)) for code in exercise.also_right}
    solution = ast.unparse(ast.parse(exercise.solution)).splitlines()
    survivors = [
        [new for old, new in zip(solution, code.splitlines(), strict=True) if old != new]
        for tree in mutants(exercise.solution, starter)
        if (code := ast.unparse(tree)) not in listed
        and passes(with_loops_bounded(tree), exercise, key)
    ]
    assert not survivors, "Add a case that fails each, or list it under also_right."


@pytest.mark.sample(10)
def test_a_constant_follows_from_its_starter_and_its_question(book, placed, exercise, cell):
    if not exercise.is_constant or cell.options.step:
        pytest.skip("it has cases, or it is a step, whose starter may be there to be changed")
    starter = cell.source
    made, wanted = runner.define(starter), runner.define(exercise.solution)
    assigned = [s.targets[0].id for s in ast.parse(starter).body if is_literal_assignment(s)]
    for name in set(assigned) - {exercise.answer}:
        assert wanted.get(name) == made[name], f"Put {name} under `given`."
    text = book.path(placed[0]).read_text(encoding="utf-8")
    question = text.partition(f":exercise: {exercise.id}\n")[0].rpartition("\n### ")[2]
    value = runner.plain(wanted[exercise.answer])
    for code in re.findall(r"(?s)```python\n(.*?)```", question):
        outcome = runner.run(f"import numpy as np, torch\n{code}", {})
        shown = ast.literal_eval(outcome["printed"]) if outcome["printed"] else outcome["value"]
        assert not outcome["error"] and same(runner.plain(shown), value, exercise.tolerance)


def is_literal_assignment(statement):
    if not isinstance(statement, ast.Assign):
        return False
    nodes = list(ast.walk(statement.value))
    return not any(isinstance(n, ast.Name) or getattr(n, "value", 0) is ... for n in nodes)
