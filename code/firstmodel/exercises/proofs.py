"""What must hold of any exercise before it is set, be it the book's or an instructor's."""

from collections.abc import Iterator

from firstmodel.exercises.judge import AnswerKey, Verdict, outcomes_of
from firstmodel.exercises.record import Exercise


def faults_of(exercise: Exercise) -> Iterator[str]:
    """Yield a sentence on each way that a right answer would fail, or a wrong one pass."""
    try:
        forms = [exercise, exercise.for_grading()]
        keys = [AnswerKey.of(form, seed) for seed, form in enumerate(forms)]
    except Exception as error:
        yield f"its solution or its cases do not run: {type(error).__name__}: {error}"
        return

    def verdict_on(code: str) -> Verdict:
        verdict = Verdict(exercise.id, True)
        for form, key in zip(forms, keys, strict=True):
            try:
                verdict = verdict and key.judge(outcomes_of(code, form, key.snippets))
            except Exception as error:
                return Verdict(exercise.id, False, f"{type(error).__name__}: {error}")
        return verdict

    errors = (outcome["error"] or "" for key in keys for outcome in key.expected)
    if slip := next((error for error in errors if error.startswith("NameError")), ""):
        yield f"its solution or one of its cases raises {slip}"
    if not (verdict := verdict_on(exercise.solution)):
        yield f"its solution gives something else on a second run.\n{verdict.evidence}"
    for code in exercise.also_right:
        if not (verdict := verdict_on(code)):
            yield f"one of its `also_right` fails.\n{verdict.evidence}"
    for mistake in exercise.mistakes:
        if verdict_on(mistake.code):
            yield (
                f"its own listed mistake passes: {mistake.message!r} Either the solution is "
                "wrong, or no case tells the two apart."
            )
