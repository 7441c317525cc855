"""What one run of a student's cells shows about one exercise."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from textwrap import indent

from firstmodel.course.grading.marking.standards import Standard
from firstmodel.course.grading.sandbox.running import Failure, Report
from firstmodel.course.grading.sandbox.worker import OVER_LIMIT, STALLED
from firstmodel.exercises import Verdict, clinic
from firstmodel.exercises.diagnoses import UNFINISHED
from firstmodel.exercises.tracebacks import traceback_of

UNREADABLE = "Python cannot read the cell that holds this answer."
CRASHED = "The code stopped with an error before it made this answer."
STOPPED = "The code did not finish within the limits on time and memory. Is a loop endless?"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    answered: bool  # False for nothing, or for no more than the starter.
    in_doubt: bool  # Something stalled before it, which may not be the student's fault.
    code: str

    def or_else(self, other: "Finding") -> "Finding":
        """Return the other run's finding if it passes, or if this one found no answer."""
        if other.verdict or not self.answered:
            return other
        return replace(self, in_doubt=self.in_doubt or other.in_doubt)


def finding_in(
    report: Report, standard: Standard, own: Mapping[int, str], lessons: Collection[int]
) -> Finding:
    """Judge an answer. `own` holds the student's cells about it, by number, as `lessons` does."""
    name = standard.exercise
    taken = report["answers"].get(name)
    failures = report["failures"][: taken["failures"] if taken else None]
    raised = [each for each in failures if each["cell"] in own]
    errors = [each["error"] for each in raised]
    # A lesson of ours that passed its limit says no more about the student than a stall does.
    in_doubt = any(
        each["error"] == STALLED or (each["error"] == OVER_LIMIT and each["cell"] in lessons)
        for each in failures
    )
    verdict, answered = Verdict(name, False, diagnosis=_cause(errors)), bool(errors)
    if taken and taken["stopped"]:
        verdict, answered = replace(verdict, diagnosis=STOPPED), True
        in_doubt |= taken["stopped"] == STALLED
    elif taken:
        judged = standard.judge(taken["outcomes"])
        is_blank = taken["is_starter"] or judged.diagnosis == UNFINISHED
        if judged or not (is_blank or OVER_LIMIT in errors):
            verdict, answered = judged, True
        if "NameError" in judged.evidence:  # The cell that should have made that name may be far.
            raised = raised or failures
    if raised and not verdict:
        verdict = _with_errors(verdict, raised)
    return Finding(verdict, answered, in_doubt, "\n\n".join(own.values()))


def _with_errors(verdict: Verdict, raised: list[Failure]) -> Verdict:
    """Show and explain the first error. The next few get a line each, as they often follow."""
    error, details = raised[0]["error"], raised[0]["details"]
    explained = clinic.explain(error, details)
    later = [*dict.fromkeys(each["error"] for each in raised)][1:3]
    parts = [
        "Before the check, your code raised:",
        indent(traceback_of(error, details), "    "),
        explained.sentence,
        "\n    ".join(["After that, it raised:", *later]) if later else "",
        verdict.evidence,
    ]
    evidence = "\n".join(filter(None, parts))
    return replace(verdict, evidence=evidence, entry=verdict.entry or explained.entry)


def _cause(errors: list[str]) -> str:
    if OVER_LIMIT in errors:
        return STOPPED
    unreadable = ("SyntaxError", "IndentationError", "TabError")
    return UNREADABLE if any(error.startswith(unreadable) for error in errors) else CRASHED
