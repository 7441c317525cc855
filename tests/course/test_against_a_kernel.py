"""Notebooks made by splitting, moving and adding to answers get the verdicts of a real kernel."""

import ast
import random
from collections import Counter

import pytest
from jupyter_client.manager import start_new_kernel

from firstmodel.course.grading.work import Cell, Work
from firstmodel.exercises import catalog

IDS = ["hundred-squares", "wrong-places", "learn-the-threshold", "scorekeeper", "chain-of-steps"]
EXERCISES = [catalog.find(name) for name in IDS]
NOISE = ["1 / 0", "def (", "print(nowhere)", "%who", "# A note.", "import colab_only", "total = 0"]
# The real check, with its last word on each exercise kept.
PRELUDE = """\
%reset -f
import firstmodel
_said = {}
def check(name, answer):
    _said[name] = bool(firstmodel.check(name, answer))
"""


@pytest.fixture(scope="module")
def kernel():
    manager, client = start_new_kernel()
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def kernel_says(kernel, cells):
    """Run the cells, then check by name whatever they did not check."""
    by_name = [f"{e.id!r} in _said or check({e.id!r}, {e.answer})" for e in EXERCISES]
    quiet = {"output_hook": lambda _: None, "stop_on_error": False, "timeout": 120}
    for source in [PRELUDE, *(cell.source for cell in cells), *by_name]:
        kernel.execute_interactive(source, **quiet)
    reply = kernel.execute_interactive("", user_expressions={"said": "_said"}, **quiet)
    return ast.literal_eval(reply["content"]["user_expressions"]["said"]["data"]["text/plain"])


def attempt(rng, exercise):
    """Return an answer's statements, right or wrong, with a check or some scratch work after."""
    wrong = [mistake.code for mistake in exercise.mistakes]
    code = rng.choice(rng.choice([[exercise.solution, *exercise.also_right]] * 2 + [wrong]))
    name, check = exercise.answer, f"check({exercise.id!r}, {exercise.answer})"
    afterwards = [check, check, f"{name} = 0", f"print({name})", f"del {name}", f"{name}.clear()"]
    statements = [ast.unparse(statement) for statement in ast.parse(code).body]
    return statements, rng.choices(afterwards, k=rng.randint(0, 2))


def notebook(rng):
    """Return cells as they stand in the file, each with the count of its turn to run."""
    sources = []
    for exercise in [*EXERCISES, *rng.sample(EXERCISES, 2)]:
        statements, afterwards = attempt(rng, exercise)
        sources += [*rng.choice([statements, ["\n".join(statements)]]), *afterwards]
    for _ in range(rng.randint(0, 3)):
        sources.insert(rng.randrange(len(sources)), rng.choice(NOISE))
    has_counts = rng.random() < 0.7
    cells = [Cell(text, count=n if has_counts else None) for n, text in enumerate(sources, 1)]
    for _ in range(rng.randint(0, 5)):
        cells.insert(rng.randrange(len(cells)), cells.pop(rng.randrange(len(cells))))
    return cells


@pytest.mark.parametrize(
    "seeds", [range(40, 43), pytest.param(range(40), marks=pytest.mark.proof)], ids=["few", "many"]
)
def test_the_grader_agrees_with_a_kernel(kernel, marks_of, seeds):
    seen = Counter()
    for seed in seeds:
        cells = notebook(random.Random(seed))
        written = kernel_says(kernel, cells)
        counted = kernel_says(kernel, sorted(cells, key=lambda cell: cell.count or 0))
        marks = marks_of(Work(cells), [(exercise, "pass") for exercise in EXERCISES])
        for name in IDS:
            said = written.get(name, False), counted.get(name, False)
            assert marks[name].passed is any(said), (seed, name, marks[name])
            seen[said] += 1
    assert min(seen[True, True], seen[False, False]) > len(seeds), seen
    assert len(seen) == 4 or len(seeds) < 40, seen
