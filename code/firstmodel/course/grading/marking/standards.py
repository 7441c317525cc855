"""What an answer is held to: the student's own practice cases, and then many unseen ones."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from time import process_time
from typing import Self

from firstmodel.exercises import Exercise, Verdict
from firstmodel.exercises.judge import AnswerKey
from firstmodel.exercises.runner import Outcome
from firstmodel.publishing.run.cache import fingerprint


def edition_of(exercise: Exercise) -> str:
    """Return a fingerprint of all in a record that can change a verdict."""
    facts = exercise.answer, exercise.solution, exercise.tolerance, exercise.snippets()
    return fingerprint(
        facts,
        exercise.pure,
        exercise.typed,
        [(mistake.message, mistake.code) for mistake in exercise.mistakes],
    )


def seed_for(exercises: Iterable[Exercise]) -> int:
    """Return a seed that two graders of one assignment share, and that needs its solutions."""
    return 1 + int(fingerprint([each.solution for each in exercises])[:12], 16)


@dataclass
class Standard:
    """Plain data, so that a results folder can hold late work to the same one."""

    edition: str
    starter: str
    keys: list[AnswerKey]
    seconds: float  # What the solution needs for one case.

    @classmethod
    def of(cls, exercise: Exercise, seed: int, starter: str = "") -> Self:
        practice = AnswerKey.of(exercise).with_mistakes(exercise)
        started = process_time()  # Its imports are done by now.
        unseen = AnswerKey.of(exercise.for_grading(), seed)
        seconds = (process_time() - started) / len(unseen.snippets)
        sly = [m for m in exercise.mistakes if practice.judge(practice.mistakes[m.message])]
        unseen = unseen.with_mistakes(replace(exercise.for_grading(), mistakes=sly))
        keys = [practice] if unseen.snippets == practice.snippets else [practice, unseen]
        return cls(edition_of(exercise), starter, keys, seconds)

    @property
    def exercise(self) -> str:
        return self.keys[0].exercise

    @property
    def answer(self) -> str:
        return self.keys[0].answer

    @property
    def snippets(self) -> list[str]:
        return [snippet for key in self.keys for snippet in key.snippets]

    @property
    def watched(self) -> int:
        """How many of the first snippets are watched for an answer that is not pure."""
        return sum(len(key.snippets) for key in self.keys if key.pure)

    @property
    def longest_value(self) -> int:
        """The length, as JSON, of the longest value that a right answer gives."""
        return max(len(json.dumps(each["value"])) for key in self.keys for each in key.expected)

    def judge(self, outcomes: Sequence[Outcome]) -> Verdict:
        """Reach a verdict from one outcome for each of `snippets`."""
        for key in self.keys:
            own, outcomes = outcomes[: len(key.snippets)], outcomes[len(key.snippets) :]
            if own != key.expected and not (verdict := key.judge(own)):
                return verdict
        return Verdict(self.exercise, True)
