"""Everything else that readers call, on small and large inputs."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from PIL import Image, ImageOps

from benchmarks.timing import FIRSTMODEL, command, in_turns, row, seconds
from firstmodel import data
from firstmodel.exercises import assess, catalog, runner

FIRST_CHECK = """
import time
from firstmodel import check
started = time.perf_counter()
check("chain-of-steps", print)
print(time.perf_counter() - started)
"""


def _time(title: str, *words: object, rounds: int = 3) -> None:
    row(title, in_turns({title: partial(command, *words)}, rounds)[title])


def startup() -> None:
    _time("firstmodel --help", FIRSTMODEL, "--help", rounds=9)
    _time("import firstmodel", sys.executable, "-c", "import firstmodel", rounds=9)
    first = float(command(sys.executable, "-c", FIRST_CHECK).split()[-1])
    row("a first check in Part I, of a wrong answer", first)
    times = {}
    for exercise in catalog.everything():
        answer = runner.define(exercise.solution)[exercise.answer]
        times[exercise.id] = min(seconds(partial(assess, exercise, answer)) for _ in range(2))
    slowest = max(times, key=times.__getitem__)
    row("the slowest check", times[slowest], note=slowest)


def reading() -> None:
    digit = ImageOps.invert(Image.fromarray(data.load("mnist").test.images[0]))
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.png"), Path(folder, "large.jpg")
        digit.resize((280, 280)).save(small)
        digit.resize((4000, 3000)).convert("RGB").save(large)
        command(FIRSTMODEL, "read", small)  # It trains its model once.
        _time("read, one drawing", FIRSTMODEL, "read", small)
        _time("read, 20 photos of 12 megapixels", FIRSTMODEL, "read", *[large] * 20)
        _time("start --no-launch", FIRSTMODEL, "start", folder, "--no-launch", rounds=1)
