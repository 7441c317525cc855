"""Checked exercises: records, a runner that tries an answer, and a judge."""

import contextlib
import json
import sys

from firstmodel import hooks
from firstmodel.exercises import catalog, clinic, runner
from firstmodel.exercises.judge import AnswerKey, Verdict
from firstmodel.exercises.record import Exercise, Mistake
from firstmodel.exercises.tracebacks import Witness

__all__ = ["Exercise", "Mistake", "Verdict", "add_practice", "assess", "check"]

_practice: dict[str, AnswerKey] = {}


def add_practice(recorded: str) -> None:
    """Let `check` try an instructor's own exercises, from answer keys recorded as JSON."""
    _practice.update({key["exercise"]: AnswerKey(**key) for key in json.loads(recorded)})


def assess(exercise: Exercise | AnswerKey, answer: object, seed: int = 0) -> Verdict:
    """Try an answer on an exercise's cases, and return the verdict."""
    # Cases seed PyTorch, which must not change the reader's next random numbers.
    torch = sys.modules.get("torch")
    with torch.random.fork_rng(devices=[]) if torch else contextlib.nullcontext():
        key = AnswerKey.of(exercise, seed) if isinstance(exercise, Exercise) else exercise
        named, witness = {key.answer: answer}, Witness()
        outcomes = [runner.run(snippet, named, key.pure, witness) for snippet in key.snippets]
        return key.judge(outcomes, exercise if isinstance(exercise, Exercise) else None)


def check(exercise_id: str, answer: object) -> Verdict:
    """Check your answer to an exercise, and print what is right or wrong about it.

    >>> verdict = check("shared-box", ...)
    Not yet: shared-box
    <BLANKLINE>
    This answer is not finished yet. Replace each ... with your own code.
    """
    verdict = assess(_practice.get(exercise_id) or catalog.find(exercise_id), answer)
    print(verdict)
    if hooks.checked:
        hooks.checked(verdict)
    elif verdict.entry:
        print(clinic.pointer_to(verdict.entry))
    return verdict
