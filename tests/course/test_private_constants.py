"""A private constant is handed out with no check line, and is still known for what it is."""

import json

import pytest

from firstmodel.course.plan import Course
from firstmodel.publishing.read.book import Book

RECORDS = """\
from firstmodel.exercises import Exercise
EXERCISES = [Exercise(id="odds", answer="odds", solution="odds = [1, 3]")]
"""
OPENINGS = {"exercise": "", "step": ":::{step} Odd numbers\nList them.\n:::\n\n"}


@pytest.mark.parametrize("kind", OPENINGS)
def test_its_starter_is_no_answer_and_its_answer_passes(room, kind):
    (private := room.folder / "private").mkdir()
    (private / "own.py").write_text(RECORDS)
    cell = f"```{{code-cell}}\n:{kind}: odds\nodds = []\ncheck('odds', odds)\n```"
    (private / "own.md").write_text(f"### Odds\n\n{OPENINGS[kind]}{cell}\n")
    room.course.write_text(
        "title: T\nprivate: private\nassignments: [{name: week-1, exercises: odds}]"
    )
    given = Course(room.course, Book()).tasks["odds"].cell
    assert given.startswith("%%step\n") == (kind == "step") and "check(" not in given
    for name, source in {"ann": given.replace("[]", "[1, 3]"), "bob": given}.items():
        cells = [{"cell_type": "code", "id": "odds", "source": source}]
        (room.submissions / f"{name}.ipynb").write_text(json.dumps({"cells": cells}))
    assert room.scores() == {"ann": "1", "bob": ""}
