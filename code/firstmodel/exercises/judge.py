"""Compare what an answer did with what the solution and the known wrong answers do."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from textwrap import fill, indent
from typing import Self

from firstmodel.exercises import clinic, diagnoses, runner
from firstmodel.exercises.comparing import agrees, is_steady
from firstmodel.exercises.record import Exercise
from firstmodel.exercises.runner import Outcome
from firstmodel.exercises.tracebacks import traceback_of

# The types in np.float64(2.5) and np.True_ would look like a fault, and are none.
NUMPY_WRAPPER = re.compile(r"np\.(?:(?:float|u?int)\d+\(([^()]*)\)|(True|False)_)")


@dataclass(frozen=True)
class Verdict:
    """The result of a check. It counts as true if the answer passed."""

    exercise: str
    passed: bool
    evidence: str = ""  # The simplest failed snippet, what came back and what was expected.
    diagnosis: str = ""  # The mistake, where it is known.
    entry: str = ""  # The error clinic's entry, where the error is explained from it.
    case: str = ""  # That snippet alone, unless the answer is a constant.

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        if self.passed:
            return f"Correct: {self.exercise} passes every check."
        parts = [f"Not yet: {self.exercise}", self.evidence, fill(self.diagnosis, 72)]
        return "\n\n".join(part for part in parts if part)

    def _ipython_display_(self) -> None:
        """Show nothing as a cell's last line, since `check` has already printed."""


def outcomes_of(code: str, exercise: Exercise, snippets: Sequence[str]) -> list[Outcome]:
    """Run the snippets on the answer that some trusted code defines."""
    return list(_one_by_one(code, exercise, snippets))


def _one_by_one(code: str, exercise: Exercise, snippets: Sequence[str]) -> Iterator[Outcome]:
    answer = {exercise.answer: runner.define(code)[exercise.answer]}
    for snippet in snippets:
        yield runner.run(snippet, answer, bool(exercise.pure))


@dataclass
class AnswerKey:
    """What right and wrong answers do on some snippets: plain data, with none of their code."""

    exercise: str
    answer: str
    tolerance: float
    snippets: list[str]
    expected: list[Outcome]
    mistakes: dict[str, list[Outcome]] = field(default_factory=dict)  # By message.
    pure: bool = False
    typed: bool = False

    @classmethod
    def of(cls, exercise: Exercise, seed: int = 0) -> Self:
        """Run an exercise's solution on the inputs that this seed draws."""
        snippets = exercise.snippets(seed)
        expected = outcomes_of(exercise.solution, exercise, snippets)
        if all(outcome["error"] for outcome in expected):  # Any answer would fail alike, and pass.
            raise ValueError(f"The solution of {exercise.id} fails here: {expected[0]['error']}")
        rules = {"pure": bool(exercise.pure), "typed": exercise.typed}
        return cls(
            exercise.id, exercise.answer, exercise.tolerance, snippets, expected, {}, **rules
        )

    def with_mistakes(self, exercise: Exercise) -> Self:
        """Run its known wrong answers too, so that verdicts can name them."""
        wrong = {m.message: outcomes_of(m.code, exercise, self.snippets) for m in exercise.mistakes}
        return replace(self, mistakes=wrong)

    def judge(self, outcomes: Sequence[Outcome], record: Exercise | None = None) -> Verdict:
        """Reach a verdict from one outcome for each snippet.

        With the exercise's `record`, each of its mistakes runs now, until it differs from these.
        """
        faults = map(self._fault, outcomes, self.expected)
        cases = zip(self.snippets, outcomes, self.expected, faults, strict=True)
        # A wrong value comes before a broken rule, and a short case before a long one.
        failed = sorted((c for c in cases if c[3]), key=lambda c: (c[3] != "value", len(c[0])))
        if not failed:
            return Verdict(self.exercise, True)
        snippet, got, wanted, fault = failed[0]
        is_constant = snippet == self.answer
        if is_constant and got["value"] == runner.plain(...):
            return Verdict(self.exercise, False, diagnosis=diagnoses.UNFINISHED)
        shown = {"The check ran:": snippet, "It got:": _tell(got), "It expected:": _tell(wanted)}
        match fault:
            case "value" if is_constant:
                shown, seen = {"Your answer:": _tell(got)}, diagnoses.of_constant(got, wanted)
            case "value":
                wrong = [case[1:3] for case in failed if case[3] == "value"]
                seen = diagnoses.of_cases(wrong, self.tolerance)
            case "type":
                seen = diagnoses.wrong_type(got, wanted)
            case "damage":
                before, after = got["damage"]
                shown = {
                    "The check ran:": snippet,
                    "It gave your code:": before,
                    "That is now:": after,
                }
                seen = diagnoses.DAMAGED
            case _:
                shown = {"The check ran:": snippet, "It got:": _tell(got)}
                shown["It ran the last line again, and got:"] = _tell(got["again"])
                seen = diagnoses.UNSTEADY
        explained = clinic.Explanation()
        if diagnoses.is_unfinished(got):
            seen = self._known_mistake(outcomes, record) or diagnoses.UNFINISHED
        elif got.get("uncallable") and not wanted.get("uncallable"):
            seen = diagnoses.CALLED
        elif mistake := self._known_mistake(outcomes, record):
            seen = mistake
        elif got["error"] and not is_constant:
            explained = clinic.explain(got["error"], got.get("details"))
            seen = explained.sentence
        evidence = "\n".join(f"{title}\n{indent(text, '    ')}" for title, text in shown.items())
        case = "" if is_constant else snippet
        return Verdict(self.exercise, False, evidence, seen, explained.entry, case)

    def _fault(self, got: Outcome, wanted: Outcome) -> str:
        """Name the rule that an outcome breaks. None binds where the solution breaks it too."""
        if not agrees(got, wanted, self.tolerance):
            return "value"
        if self.typed and got.get("kind") != wanted.get("kind"):
            return "type"
        if got.get("damage") and not any(each.get("damage") for each in self.expected):
            return "damage"
        if not is_steady(got, self.tolerance) and is_steady(wanted, self.tolerance):
            return "second call"
        return ""

    def _known_mistake(self, outcomes: Sequence[Outcome], record: Exercise | None) -> str:
        def alike(got: Outcome, wrong: Outcome, wanted: Outcome) -> bool:
            if not (self._fault(got, wanted) or self._fault(wrong, wanted)):
                return True  # Both are right here, though each may word an error in its own way.
            # Many slips raise the same type of error, so the whole message has to match.
            is_same = got["error"] == wrong["error"] and agrees(got, wrong, self.tolerance)
            return is_same and self._fault(got, wanted) == self._fault(wrong, wanted)

        known: Iterable[tuple[str, Iterable[Outcome]]] = self.mistakes.items()
        if record:
            known = (
                (m.message, _one_by_one(m.code, record, self.snippets)) for m in record.mistakes
            )
        for text, wrong in known:
            if all(map(alike, outcomes, wrong, self.expected)):
                return text
        return ""


def _tell(outcome: Outcome) -> str:
    printed = outcome["printed"].rstrip()[: runner.MAX_SHOWN]
    if outcome["error"]:
        text = traceback_of(outcome["error"], outcome.get("details"))
        return f"{text}\nBefore that, it printed:\n{printed}" if printed else text
    result = NUMPY_WRAPPER.sub(r"\1\2", outcome["shown"])
    return f"{result}, after printing:\n{printed}" if printed else result
