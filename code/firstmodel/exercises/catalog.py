"""Find the book's exercises, whose records stand beside their chapters."""

import functools
import os
from itertools import chain
from pathlib import Path

from firstmodel.exercises.loading import load
from firstmodel.exercises.record import Exercise
from firstmodel.spelling import did_you_mean

PACKAGE = Path(__file__).parents[1]
SETTING = "FIRSTMODEL_BOOK"  # A build names the folder of the book that it is running.


def folder() -> Path:
    """Return the book's folder: inside an installed package, and beside it in a checkout."""
    packed = PACKAGE / "_source" / "book"
    own = packed if packed.is_dir() else PACKAGE.parents[1] / "book"
    return Path(os.environ.get(SETTING, own))


@functools.cache
def _files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder().rglob("*.py"))}


@functools.cache
def of_chapter(chapter: str) -> list[Exercise]:
    """Return the exercises of the chapter with this id."""
    return load(_files()[chapter], pure=True) if chapter in _files() else []


def everything() -> list[Exercise]:
    """Return every exercise in the book."""
    return [exercise for chapter in _files() for exercise in of_chapter(chapter)]


def find(exercise_id: str) -> Exercise:
    """Return the exercise with this id."""
    # Loading a chapter takes much longer than reading it, so one that spells the id goes first.
    spelled = f'id="{exercise_id}"'.encode()
    likely = (chapter for chapter, path in _files().items() if spelled in path.read_bytes())
    for chapter in chain(likely, _files()):
        for exercise in of_chapter(chapter):
            if exercise.id == exercise_id:
                return exercise
    advice = did_you_mean(str(exercise_id), (exercise.id for exercise in everything()))
    raise ValueError(f"There is no exercise with the id {exercise_id!r}. {advice}")
