"""Every exercise's first check, of a right and of a wrong answer, here and in the first release.

Each check has a process in which none has run. As after a chapter's lessons, that process has
already used the libraries and data that the solutions need, so importing them is not counted.
It is made by `fork`, which allows only one thread.
"""

import contextlib
import io
import json
import multiprocessing
import os
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import firstmodel
from benchmarks import released
from benchmarks.timing import ROOT, SETTINGS, job, row, seconds
from firstmodel.exercises import catalog, runner

QUICK = 0.1  # Seconds.


class Record(NamedTuple):
    id: str
    name: str
    answers: dict[str, str]  # Code that binds the name.
    warm_up: str  # One case, on other inputs than the check's.


def checking() -> None:
    ours = job("checking")
    theirs = json.loads(released.run(sys.executable, "-m", "benchmarks.checking", cwd=ROOT))
    shared = [name for name in ours if name in theirs]

    def share(times: dict[str, float]) -> str:
        quick = sum(each < QUICK for each in times.values())
        return f"{quick / len(times):.1%} of {len(times)} under {QUICK} s"

    medians = [median(times.values()) for times in (ours, theirs)]
    note = f"{share(ours)}; peer {share(theirs)}"
    row(f"a first check, the median / {released.NAME}", medians[0], medians[1], note)
    medians = [median(times[name] for name in shared) for times in (ours, theirs)]
    row("the same, of exercises in both", medians[0], medians[1], f"{len(shared)} checks")
    mine, peers = (max(times, key=times.__getitem__) for times in (ours, theirs))
    row("the slowest first check", ours[mine], theirs[peers], f"{mine}; peer {peers}")


def _forked(function: Callable[..., Any], *arguments: object) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
        return process.submit(function, *arguments).result()


def _records(chapter: str) -> list[Record]:
    """A wrong answer is the first listed mistake, or else an unfinished one."""
    records = []
    for each in catalog.of_chapter(chapter):
        wrong = each.mistakes[0].code if each.mistakes else f"{each.answer} = ..."
        answers = {"right": each.solution, "wrong": wrong}
        records.append(Record(each.id, each.answer, answers, each.snippets(seed=1)[0]))
    return records


def _time_check(exercise_id: str, name: str, code: str) -> float:
    answer = runner.define(code)[name]
    with contextlib.redirect_stdout(io.StringIO()):
        return seconds(lambda: firstmodel.check(exercise_id, answer))


def _time_chapter(chapter: str) -> dict[str, float]:
    records = _forked(_records, chapter)
    for each in records:
        runner.run(each.warm_up, runner.define(each.answers["right"]))
    return {
        f"{each.id}, {kind}": _forked(_time_check, each.id, each.name, code)
        for each in records
        for kind, code in each.answers.items()
    }


if __name__ == "__main__":
    os.environ.update({name: "1" for name in SETTINGS if name.endswith("THREADS")})
    book = Path(firstmodel.__file__).parents[2] / "book"
    timed = [_forked(_time_chapter, page.stem) for page in sorted(book.glob("*/*.md"))]
    print(json.dumps({name: spent for times in timed for name, spent in times.items()}))
