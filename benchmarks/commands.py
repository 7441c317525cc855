"""Everything else that readers and instructors call, on small and large inputs."""

import json
import os
import shutil
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path

from PIL import Image, ImageOps

from benchmarks import released
from benchmarks.timing import FIRSTMODEL, ROOT, command, in_turns, row, seconds
from firstmodel import data
from firstmodel.course.plan import Course
from firstmodel.exercises import assess, catalog, runner
from firstmodel.publishing.read.book import Book

TERM = ROOT / "examples" / "term.yml"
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
    released.checkout()
    digit = ImageOps.invert(Image.fromarray(data.load("mnist").test.images[0]))
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.png"), Path(folder, "large.jpg")
        digit.resize((280, 280)).save(small)
        digit.resize((4000, 3000)).convert("RGB").save(large)
        read = ("env", f"XDG_CACHE_HOME={folder}", FIRSTMODEL, "read")  # The cache starts empty.
        for title, files, rounds in [
            ("the first read, which trains a model", [small], 1),
            ("read, one drawing", [small], 3),
            ("read, 20 photos of 12 megapixels", [large] * 20, 3),
        ]:
            ours, first = (partial(run, *read, *files) for run in (command, released.run))
            times = in_turns({"ours": ours, "first": first}, rounds)
            row(f"{title} / {released.NAME}", times["ours"], times["first"])
        _time("start --no-launch", FIRSTMODEL, "start", folder, "--no-launch", rounds=1)


def _write_class(path: Path, size: int) -> None:
    """Write week 2's notebooks, with a mix of right and wrong answers and a few endless loops."""
    tasks = Course(TERM, Book()).assignment("week-2").tasks
    with zipfile.ZipFile(path, "w") as archive:
        for student in range(size):
            sources = []
            for place, exercise in enumerate(task.exercise for task in tasks):
                wrong = (student + place) % 3 == 0 and exercise.mistakes
                code = exercise.mistakes[0].code if wrong else exercise.solution
                sources.append(f"# Student {student}\n{code}")
            if student % 50 == 49:
                sources.append(f"def {tasks[-1].exercise.answer}(*a):\n    while True: pass")
            cells = [{"cell_type": "code", "source": source} for source in sources]
            archive.writestr(
                f"name_{student}_{student + 1}_week-2.ipynb", json.dumps({"cells": cells})
            )


def teaching() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("workshop", "term"):
            course = (TERM.with_stem(name), "--out", Path(folder, name))
            _time(f"course, {name}.yml", FIRSTMODEL, "course", *course, rounds=1)
    for size in (120, 1000):
        grading(size)


def _time_with_processor(title: str, *words: object) -> None:
    """Processor time inside a sandbox may go uncounted, which `--no-sandbox` avoids."""
    before = sum(os.times()[2:4])
    clock = seconds(partial(command, FIRSTMODEL, *words))
    row(title, clock, note=f"{sum(os.times()[2:4]) - before:.1f} s of processor time")


def grading(size: int, *options: str) -> None:
    """Grade one week twice, and make a term of fifteen copies of it."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _write_class(folder / "class.zip", size)
        grade = (
            "grade",
            TERM,
            "week-2",
            folder / "class.zip",
            "--out",
            folder / "graded",
            *options,
        )
        _time_with_processor(f"grade, {size} students", *grade)
        _time_with_processor("the same again, unchanged", *grade)
        week = Course(TERM, Book()).assignment("week-2")
        ids = [task.exercise.id for task in week.tasks]
        weeks = [{"name": f"week-{n}", "chapters": [], "exercises": ids} for n in range(1, 16)]
        (folder / "term.yml").write_text(json.dumps({"title": "Term", "assignments": weeks}))
        for each in weeks:
            copy = folder / "weeks" / str(each["name"])
            shutil.copytree(folder / "graded", copy, ignore=shutil.ignore_patterns("work", "feed*"))
            ledger = copy / ".grading" / "ledger.json"
            ledger.write_bytes(ledger.read_bytes().replace(b"week-2", copy.name.encode(), 1))
        term = ("term", folder / "term.yml", folder / "weeks", "--out", folder / "term")
        _time_with_processor(f"term, {size} students and 15 weeks", *term)
