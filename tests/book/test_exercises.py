"""Every exercise, in an empty namespace: right answers pass, and wrong ones are told why."""

import ast
import copy
import doctest
import inspect
import json
import re
import subprocess
import sys

import pytest

from firstmodel import hooks
from firstmodel.exercises import assess, catalog, runner
from firstmodel.exercises.judge import AnswerKey, outcomes_of
from firstmodel.exercises.loading import starters_in
from firstmodel.exercises.proofs import faults_of

# Readers get seed 0, and grading draws others.
SEEDS = range(4)


def answer_in(code, exercise):
    return runner.define(code)[exercise.answer]


@pytest.mark.sample(10)
def test_the_proofs_that_any_exercise_must_pass(exercise):
    assert not list(faults_of(exercise))


def test_loading_finds_the_starter_that_the_parser_finds(book, page):
    found = starters_in(book.path(page.id).read_text(encoding="utf-8"))
    starters = {cell.id: cell.source for cell in page.cells if cell.role == "exercise"}
    assert starters.items() <= found.items()


@pytest.mark.sample(10)
def test_solution_gives_plain_data(exercise):
    outcomes = outcomes_of(exercise.solution, exercise, exercise.snippets())
    assert "{'object':" not in repr([outcome["value"] for outcome in outcomes])
    assert json.loads(json.dumps(outcomes))


@pytest.mark.sample(10)
def test_starter_fails_its_own_check(exercise, cell):
    last, line = ast.parse(cell.source).body[-1], f'check("{exercise.id}", {exercise.answer})'
    if cell.options.step and isinstance(last, ast.If):
        assert ast.get_source_segment(cell.source, last.test) == line and not last.orelse
    else:
        assert cell.source.rstrip().splitlines()[-1] == line
    for seed in [] if cell.is_blank else SEEDS:
        held_to = AnswerKey.of(exercise, seed) if seed else exercise
        assert not assess(held_to, answer_in(cell.source, exercise))


@pytest.mark.sample(10)
def test_what_a_step_does_once_it_passes(exercise, starter, monkeypatch):
    last = ast.parse(starter).body[-1]
    if not isinstance(last, ast.If):
        pytest.skip("it ends at its check")
    monkeypatch.setattr(hooks, "draw", lambda figure: None)
    names = runner.define(starter.rpartition("\nif check(")[0])
    names[exercise.answer] = answer_in(exercise.solution, exercise)
    exec(compile(ast.Module(last.body, []), exercise.id, "exec"), names)


@pytest.mark.sample(10)
def test_each_mistake_gets_its_own_message(exercise):
    assert exercise.mistakes or exercise.is_constant
    assert len({mistake.message for mistake in exercise.mistakes}) == len(exercise.mistakes)
    others = [AnswerKey.of(exercise, seed) for seed in SEEDS[1:]]
    for mistake in exercise.mistakes:
        assert assess(exercise, answer_in(mistake.code, exercise)).diagnosis == mistake.message
        for key in others:
            assert not assess(key, answer_in(mistake.code, exercise)), mistake.message


def stuck(function):
    """Return a function that gives the real one's first result forever."""
    first = []

    def repeat(*args, **kwargs):
        if not first:
            first.append(function(*args, **kwargs))
            return first[0]
        return first[0] if hasattr(first[0], "grad_fn") else copy.deepcopy(first[0])

    return repeat


@pytest.mark.sample(10)
def test_a_constant_is_rejected(exercise):
    answer, key = answer_in(exercise.solution, exercise), AnswerKey.of(exercise)
    if inspect.isclass(answer):
        methods = {n: f for n, f in vars(answer).items() if inspect.isfunction(f)}
        frozen = {n: stuck(f) for n, f in methods.items() if n != "__init__" or len(methods) == 1}
        assert not assess(key, type(answer.__name__, (answer,), frozen))
    elif inspect.isfunction(answer):
        assert not assess(key, stuck(answer))
    else:
        assert exercise.is_constant, "A value cannot depend on inputs, so give it no cases."
    for constant in (None, ..., print):
        assert not assess(key, constant)


@pytest.mark.sample(10)
def test_starter_examples_hold_for_the_solution(exercise, starter, cell):
    if exercise.is_constant or (cell.options.step and ">>>" not in starter):
        pytest.skip("a constant has no examples, and a step needs none")
    definition = next(
        node
        for node in ast.parse(starter).body
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == exercise.answer
    )
    kinds = ast.FunctionDef | ast.ClassDef
    docs = [ast.get_docstring(n) or "" for n in ast.walk(definition) if isinstance(n, kinds)]
    names = runner.define(starter) | {exercise.answer: answer_in(exercise.solution, exercise)}
    examples = doctest.DocTestParser().get_doctest("\n\n".join(docs), names, exercise.id, None, 0)
    assert examples.examples, "Show a >>> example in the starter's docstring."
    flags = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
    assert doctest.DocTestRunner(optionflags=flags).run(examples).failed == 0


def test_the_whole_collection(book):
    exercises = catalog.everything()
    assert len(exercises) >= 150
    assert len({exercise.id for exercise in exercises}) == len(exercises)
    assert all(catalog.find(exercise.id) is exercise for exercise in exercises)
    steps = {cell.id for page in book.ids for cell in book[page].cells if cell.options.step}
    assert sum(each.is_constant for each in exercises if each.id in steps) <= len(steps) / 2
    exercises = [each for each in exercises if each.id not in steps]
    assert sum(exercise.is_constant for exercise in exercises) <= len(exercises) / 4
    # An assignment gathers several chapters' exercises in one notebook.
    names = [exercise.answer for exercise in exercises]
    assert not {name for name in names if names.count(name) > 1}, "Rename one of these answers."


def test_a_chapter_checks_only_its_own_exercises(page):
    """The build's cache follows a chapter's own records, and no others."""
    checked = re.findall(r"""\bcheck\(["']([\w-]+)""", "\n".join(c.source for c in page.cells))
    known = {each.id for each in catalog.everything()}
    assert known.intersection(checked) <= {each.id for each in catalog.of_chapter(page.id)}


@pytest.mark.parametrize(
    ("kind", "rules"),
    [
        ("solutions", "E4,E7,E9,F,W"),
        ("also_right", "E4,E7,E9,F5,F6,F7,F8,W"),  # A change may leave the solution's import idle.
        ("cases", "E9,F82,W"),
        ("mistakes", "E9,W"),  # They misuse names on purpose.
    ],
)
def test_the_code_inside_the_records_passes_the_linter(tmp_path, kind, rules):
    for each in catalog.everything():
        codes = {
            "solutions": [each.solution],
            "also_right": each.also_right,
            "cases": [f"from reader import {each.answer}\n{case}" for case in each.snippets()],
            "mistakes": [mistake.code for mistake in each.mistakes],
        }
        for number, code in enumerate(codes[kind]):
            (tmp_path / f"{each.id}-{number}.py").write_text(f"{code}\n", encoding="utf-8")
    ruff = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", "--select", rules]
    done = subprocess.run([*ruff, tmp_path], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
