"""An instructor's own exercises: `NAME.md` with the questions, and `NAME.py` with the records."""

import re
from dataclasses import dataclass
from pathlib import Path

from firstmodel.exercises import Exercise, loading
from firstmodel.exercises.judge import AnswerKey
from firstmodel.exercises.proofs import faults_of
from firstmodel.publishing.read.chapter import Chapter, parse


@dataclass
class PrivateSet:
    text: str  # Its questions, each a section of MyST.
    page: Chapter
    exercises: list[Exercise]


def load(folder: Path) -> dict[str, PrivateSet]:
    """Return the sets of exercises in a folder, by name."""
    return {path.stem.lower(): _load_set(path) for path in sorted(folder.glob("*.py"))}


def _load_set(records: Path) -> PrivateSet:
    questions = records.with_suffix(".md")
    text = questions.read_text(encoding="utf-8-sig")
    if not (first := re.search(r"(?m)^### ", text)):
        raise ValueError(f"{questions} needs a section that starts with ### for each exercise.")
    text = text[first.start() :]
    page = parse(f"# Questions\n{text}", questions.stem)
    try:
        exercises = loading.load(records)
        for exercise in exercises:
            AnswerKey.of(exercise).with_mistakes(exercise)
    except Exception as error:
        raise ValueError(f"{records} does not run: {type(error).__name__}: {error}") from error
    if unpaired := {cell.id for cell in page.cells} ^ {exercise.id for exercise in exercises}:
        raise ValueError(
            f"{questions} needs one starter cell for each record in {records.name}, and no other "
            f"cells. These have no partner: {', '.join(sorted(unpaired))}."
        )
    if capitals := [exercise.id for exercise in exercises if exercise.id != exercise.id.lower()]:
        raise ValueError(f"{records}: write these ids in lowercase: {', '.join(capitals)}.")
    return PrivateSet(text, page, exercises)


def prove(name: str, own: PrivateSet) -> None:
    """Refuse a set in which a wrong answer would earn points, or a right one would not."""
    for exercise in own.exercises:
        for fault in faults_of(exercise):
            raise ValueError(f"In {name}.py, {exercise.id} cannot be set: {fault}")
