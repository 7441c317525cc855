"""Run one file's cells as the student may have run them, and judge the answers that they give."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from firstmodel.course.grading.marking.findings import Finding, finding_in
from firstmodel.course.grading.marking.lessons import Depth, Lessons, deeper
from firstmodel.course.grading.marking.standards import Standard
from firstmodel.course.grading.marking.statements import STEP, statements_of
from firstmodel.course.grading.sandbox.running import Failure, Job, Report, Step, Trial
from firstmodel.course.grading.sandbox.starting import Ask
from firstmodel.course.grading.work import CHECK, Cell

# Processor time. A case also gets twenty times what the solution needs.
STATEMENT_SECONDS = 8
CASE_SECONDS = 3
LESSON_SECONDS = 120
MOST_STOPS = 40
# Our recorded cases name each private exercise, and would pass for part of its answer.
# They are known by the call: a script has no cell ids, and a student may type into their cell.
PRACTICE = re.compile(
    r"""(?m)^(# Run this too\..*|.* import add_practice|add_practice\(\s*["'].*\s*\))$\n*"""
)
# Loaded once for a student and outside the time limits, where the code shows a sign of them.
HEAVY = {
    "numpy": r"\bnumpy\b",
    "torch": r"\b(torch|trainers|import .*\b(tensors|models))\b",
    "torch._dynamo": r"\b(optim|trainers|torchvision)\b",
    "sklearn.cluster": r"\bsklearn\b",
    "matplotlib.pyplot": r"\bmatplotlib\b",
}


class Replay:
    """One file's cells, and the exercises to look for in them."""

    def __init__(
        self, cells: Sequence[Cell], standards: Mapping[str, Standard], lessons: Lessons, ask: Ask
    ) -> None:
        cells = [replace(cell, source=PRACTICE.sub("", cell.source)) for cell in cells]
        # A step runs apart from the other cells, so one that is not assigned counts for nothing.
        cells = [
            Cell("") if STEP.match(cell.source) and not _is_for_any(cell, standards) else cell
            for cell in cells
        ]
        self.cells, self.standards, self.ask = cells, standards, ask
        self.starter_of = [
            next((name for name, each in standards.items() if _is_starter(cell, each)), "")
            for cell in cells
        ]
        # A step's answer comes from its own cell, even where a lesson uses the same name.
        self.answers = {each.answer for each in standards.values() if not STEP.match(each.starter)}
        self.lessons = {  # Each with what the student typed into it.
            number: lessons.typed_into(cell)
            for number, cell in enumerate(cells)
            if lessons.holds(cell)
            and not _is_for_any(cell, standards)
            and not any(self.answers & each.binds for each in statements_of(cell.source))
        }

    def findings(self) -> dict[str, Finding]:
        """Return what came of each exercise: a pass in any order, or else the first finding."""
        written, *others = self._orders()
        found = self._in_order(written, list(self.standards))
        for order in others:
            again = self._in_order(order, [name for name in found if not found[name].verdict])
            found |= {name: found[name].or_else(each) for name, each in again.items()}
        return found

    def _orders(self) -> Iterator[list[int]]:
        written = [number for number, cell in enumerate(self.cells) if cell.source.strip()]
        yield written
        counted = sorted(written, key=lambda number: self.cells[number].count or 0)
        # Cells that never ran come first, where they can lend a name and spoil nothing.
        if counted != written:
            yield counted

    def _in_order(self, order: list[int], exercises: list[str]) -> dict[str, Finding]:
        """Run the cells in this order, with as much of the lessons as they turn out to need."""
        lessons = [self.cells[number] for number in order if number in self.lessons]
        found: dict[str, Finding] = {}
        depth: Depth | None = Depth()
        missed: set[str] = set()
        while depth and exercises:
            steps = self._steps(order, depth)
            report, latest = self._try(steps, exercises)
            found |= latest
            missed |= _missed_names(report, self.lessons)
            # A pass is only provisional where a statement about that answer lacked a name.
            unsure = "\n".join(
                _statements(each, steps)[each["statement"]]
                for each in report["failures"]
                if _missed(each["error"])
            )
            exercises = [
                name
                for name, each in latest.items()
                if (each.answered and not each.verdict) or self._is_about(name, unsure)
            ]
            depth = deeper(lessons, depth, missed)
        return found

    def _try(self, steps: list[Step], exercises: list[str]) -> tuple[Report, dict[str, Finding]]:
        """Carry on past each error. For what fails, also stop its cell there, as a kernel does."""
        stopped: dict[str, str] = {}
        report = self._run(steps, exercises, stopped, carry_on=True)
        found = {name: self._finding(name, steps, report) for name in exercises}
        left = [name for name in exercises if not found[name].verdict]
        if left and any(_cut_short(each, steps) for each in report["failures"]):
            strict = self._run(steps, left, stopped, carry_on=False)
            found |= {
                name: found[name].or_else(self._finding(name, steps, strict)) for name in left
            }
        return report, found

    def _steps(self, order: list[int], depth: Depth) -> list[Step]:
        steps, place = [], 0
        for number in order:
            statements = statements_of(self.cells[number].source)
            step = Step(cell=number, statements=[], seconds=STATEMENT_SECONDS)
            if number in self.lessons:
                runs = self.lessons[number] | {s for s in statements if depth.runs(place, s)}
                skipped = [each for each in statements if each not in runs]
                statements = tuple(each for each in statements if each in runs)
                if place < depth.cells:
                    step["seconds"] = LESSON_SECONDS
                touched = [s.binds if depth.definitions else s.mentions for s in skipped]
                step["forget"] = sorted(set().union(*touched) - self.answers)
                place += 1
            elif STEP.match(self.cells[number].source):
                checked = set(CHECK.findall(self.cells[number].source)) & set(self.standards)
                step["forget"] = [self.standards[name].answer for name in checked]
            step["statements"] = [each.source for each in statements]
            step["starter_of"] = self.starter_of[number]
            steps.append(step)
        return steps

    def _run(
        self, steps: list[Step], exercises: list[str], stopped: dict[str, str], carry_on: bool
    ) -> Report:
        """Run the steps. Where one ends its process, start again and leave that one out."""
        trials = {name: _trial(self.standards[name]) for name in exercises}
        job = Job(steps=steps, trials=trials, carry_on=carry_on, stopped=stopped)
        lines = [line for step in steps for line in step["statements"]]
        code = "\n".join(lines + [s for n in trials for s in self.standards[n].keys[0].snippets])
        preload = [module for module, sign in HEAVY.items() if re.search(sign, code)]
        while "place" in (reply := self.ask(job, preload)):
            if not reply["place"] or reply["place"] in stopped or len(stopped) >= MOST_STOPS:
                raise OSError("the code could not be run to its end")
            stopped[reply["place"]] = reply["reason"]
        return Report(answers=reply["answers"], failures=reply["failures"])

    def _finding(self, name: str, steps: list[Step], report: Report) -> Finding:
        own = {
            number: cell.source
            for number, cell in enumerate(self.cells)
            if number not in self.lessons
            and not self.starter_of[number]
            and self._is_about(name, cell.source)
        }
        whole_lessons = [step["cell"] for step in steps if step["seconds"] == LESSON_SECONDS]
        return finding_in(report, self.standards[name], own, whole_lessons)

    def _is_about(self, exercise: str, source: str) -> bool:
        words = re.escape(exercise), re.escape(self.standards[exercise].answer)
        return bool(re.search(r"(?<![\w-]){}(?![\w-])|\b{}\b".format(*words), source))


def _is_for_any(cell: Cell, exercises: Collection[str]) -> bool:
    """A private constant's cell has no check, so only its id tells."""
    return any(name in exercises for name in (cell.id, *CHECK.findall(cell.source)))


def _is_starter(cell: Cell, standard: Standard) -> bool:
    """Say whether a cell is the starter, after at most some code that leaves the answer alone."""
    statements, starter = statements_of(cell.source), statements_of(standard.starter)
    before = statements[: -len(starter)]
    is_whole = bool(starter) and statements[len(before) :] == starter
    return is_whole and not any(standard.answer in each.mentions for each in before)


def _trial(standard: Standard) -> Trial:
    return Trial(
        answer=standard.answer,
        snippets=standard.snippets,
        watched=standard.watched,
        seconds=CASE_SECONDS + 20 * standard.seconds,
        room=10_000 + 10 * standard.longest_value,
    )


def _statements(failure: Failure, steps: list[Step]) -> list[str]:
    return next(step["statements"] for step in steps if step["cell"] == failure["cell"])


def _cut_short(failure: Failure, steps: list[Step]) -> bool:
    return failure["statement"] + 1 < len(_statements(failure, steps))


def _missed(error: str | None) -> list[str]:
    return re.findall(r"^NameError: name '(\w+)'", error or "")


def _missed_names(report: Report, lessons: Collection[int]) -> set[str]:
    """Return the names that were not there. What only a lesson lacks is no reason to run more."""
    errors = [each["error"] for taken in report["answers"].values() for each in taken["outcomes"]]
    errors += [each["error"] for each in report["failures"] if each["cell"] not in lessons]
    return {name for error in set(errors) for name in _missed(error)}
