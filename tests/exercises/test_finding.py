"""A check does only the work that its verdict needs, in the book that the build would read."""

import subprocess
import sys

import pytest

from firstmodel.exercises import Exercise, Mistake, assess, catalog
from firstmodel.publishing.read.source import find_source

RECORDS = """
from firstmodel.exercises import Exercise
print("Loading {0}.")
EXERCISES = [
    Exercise(id="{0}-plain", answer="x", solution="x = 1"),
    Exercise(id="{0}" + "-joined", answer="x", solution="x = 1"),
]
"""


@pytest.mark.parametrize(("name", "loaded"), [("two-plain", "two"), ("two-joined", "one two")])
def test_only_the_chapter_that_spells_an_id_is_loaded(tiny, monkeypatch, name, loaded):
    for page in ("one", "two"):
        (tiny.folder / "book" / f"{page}.py").write_text(RECORDS.format(page))
    monkeypatch.setenv(catalog.SETTING, str(tiny.folder / "book"))
    code = f"from firstmodel import check; check({name!r}, 1)"
    *loading, verdict = subprocess.check_output(
        [sys.executable, "-c", code], text=True
    ).splitlines()
    assert loading == [f"Loading {page}." for page in loaded.split()]
    assert verdict.startswith(f"Correct: {name}")


def test_a_mistake_runs_until_it_differs_and_is_named_only_if_it_never_does(tmp_path):
    log = tmp_path / "log"
    noting = f"def f(n):\n    with open({str(log)!r}, 'a') as file: file.write(str(n))\n    return "
    exercise = Exercise(
        id="a",
        answer="f",
        solution="def f(n): return n",
        cases=[f"f({n})" for n in (1, 2, 3, 4)],
        mistakes=[
            Mistake("Almost.", noting + "-n if n < 3 else 0"),
            Mistake("Sign.", noting + "-n"),
        ],
    )
    assert assess(exercise, lambda n: -n).diagnosis == "Sign."
    assert log.read_text() == "123" + "1234"


def test_outside_a_checkout_the_build_reads_the_book_that_check_reads(tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert find_source() / "book" == catalog.folder()
    monkeypatch.setenv(catalog.SETTING, str(tiny.folder / "book"))
    assert find_source() == tiny.folder
