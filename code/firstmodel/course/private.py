"""An instructor's own exercises and quiz questions: `NAME.md`, and `NAME.py` with any records."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from firstmodel.exercises import Exercise, loading
from firstmodel.exercises.judge import AnswerKey
from firstmodel.exercises.proofs import faults_of
from firstmodel.publishing.read.chapter import Chapter, Prose, parse
from firstmodel.publishing.read.questions import BOX, Question, read_question

OPENS_QUESTION = re.compile(rb"(?m)^\W*[:`~]{3,} *\{question\}")
IN_THE_PAGE = {*sys.stdlib_module_names, "numpy", "firstmodel"}
IMPORT = re.compile(r"(?m)(?:^|;)\s*(?:from (\w+)\S* import|import ([^#;\n]+))")
OURS_WITH_TORCH = re.compile(
    r"firstmodel.*\b(handwriting|models|recipes|tensors|trainers|weights)\b"
)


@dataclass
class PrivateSet:
    path: Path
    page: Chapter  # Without the quiz's questions.
    exercises: list[Exercise]
    questions: list[Question]

    def wording(self, exercise_id: str) -> tuple[str, str]:
        """Return the MyST between an exercise's heading and its cell, and that below the cell."""
        parts = (b.source if isinstance(b, Prose) else f"\0{b.id}\0" for b in self.page.blocks)
        above, _, below = "\n\n".join(parts).partition(f"\0{exercise_id}\0")
        above = above.rpartition("\n### ")[2].partition("\n")[2].rpartition("\0")[2]
        below = re.split(r"\n###? |\0", below)[0]
        # On an assignment's page, every heading is one level higher.
        return above.replace("\n####", "\n###"), below.replace("\n####", "\n###")

    def prove(self) -> None:
        """Refuse a set in which a wrong answer would earn points, or a right one would not."""
        for exercise in self.exercises:
            for fault in faults_of(exercise):
                raise ValueError(f"In {self.path.stem}.py, {exercise.id} cannot be set: {fault}")


def load(folder: Path) -> dict[str, PrivateSet]:
    """Return the sets of exercises in a folder, by name."""
    paths = {path.with_suffix(".md") for path in folder.glob("*.py")}
    paths |= {path for path in folder.glob("*.md") if OPENS_QUESTION.search(path.read_bytes())}
    return {path.stem.lower(): _load_set(path) for path in sorted(paths)}


def _take_questions(path: Path) -> tuple[str, list[Question]]:
    """Return a set's text without its quiz questions, and those questions."""
    text = re.sub(r"(?m)^::: +$", ":::", path.read_text(encoding="utf-8-sig"))
    boxes = [box for box in BOX.finditer(text) if box["kind"] == "question"]
    for box in boxes:
        text = text.replace(box[0], "")
    if OPENS_QUESTION.search(text.encode()):  # It would reach the page, with its answer.
        raise ValueError(f"{path}: put each question between the lines :::{{question}} ID and :::.")
    try:
        return text, [read_question(*box.groups()) for box in boxes]
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error


def _load_set(questions: Path) -> PrivateSet:
    records = questions.with_suffix(".py")
    text, quiz = _take_questions(questions)
    if not records.exists() and "{code-cell}" not in text:
        return PrivateSet(questions, parse("# Questions", questions.stem), [], quiz)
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
    return PrivateSet(questions, page, exercises, quiz)


def suits_the_page(exercise: Exercise, starter: str) -> bool:
    """Say whether the page's Python has all that an exercise imports."""
    code = "\n".join([starter, exercise.solution, exercise.setup, *exercise.cases])
    listed = ",".join(one or several for one, several in IMPORT.findall(code))
    imported = set(re.findall(r"(?:^|,) *(\w+)", listed))
    return imported <= IN_THE_PAGE and not OURS_WITH_TORCH.search(code)
