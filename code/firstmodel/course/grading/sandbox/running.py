"""Runs inside the sandbox: a student's statements in order, with a `check` that takes answers."""

import __future__

import ast
import builtins
import importlib
import json
import os
import random
import sys
from collections.abc import Callable
from time import process_time
from types import BuiltinFunctionType, FunctionType, ModuleType, SimpleNamespace
from typing import NotRequired, TypedDict

from firstmodel.exercises import runner
from firstmodel.exercises.tracebacks import Details, Witness, details_of, last_line, remember

AT_THE_END = "end"
BY_NAME = object()


class Step(TypedDict):
    """One cell."""

    cell: int
    statements: list[str]
    seconds: float  # For each statement.
    starter_of: NotRequired[str]  # The exercise, if this is its untouched starter.
    forget: NotRequired[list[str]]  # Names that a lesson, left out here, might have changed.


class Trial(TypedDict):
    """How to try one answer."""

    answer: str
    snippets: list[str]
    watched: int  # How many of them, from the first.
    seconds: float  # For each snippet.
    room: int  # The longest value that could be right, as JSON.


class Job(TypedDict):
    steps: list[Step]
    trials: dict[str, Trial]  # By exercise.
    carry_on: bool  # Whether a cell goes on after a statement fails.
    stopped: dict[str, str]  # Places that ended an earlier run of this job, each with the reason.


class Failure(TypedDict):
    cell: int
    statement: int
    error: str
    details: Details | None


class Taken(TypedDict):
    """What an answer did, or else why it was `stopped`."""

    outcomes: list[runner.Outcome]
    stopped: str
    failures: int  # How many had happened by then.
    is_starter: bool


class Report(TypedDict):
    answers: dict[str, Taken]
    failures: list[Failure]


def _is_imported(value: object) -> bool:
    is_code = isinstance(value, type | FunctionType | BuiltinFunctionType)
    return isinstance(value, ModuleType) or (is_code and value.__module__ != "__main__")


class Run:
    """`allow` starts the clock for a place: past its seconds, this process is ended."""

    def __init__(self, job: Job, allow: Callable[[str, float], None]) -> None:
        self.job, self.allow = job, allow
        self.report = Report(answers={}, failures=[])
        self.main = ModuleType("__main__")
        self.names = vars(self.main)
        self.flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self.left_by_starter: dict[str, object] = {}
        self.step = Step(cell=0, statements=[], seconds=0)
        self.place, self.deadline = "", 0.0
        self.checked_here: set[str] = set()

    def run(self) -> Report:
        self._imitate_notebook()
        for step in self.job["steps"]:
            self.step = step
            for name in self.step.get("forget", []):
                if not _is_imported(self.names.get(name)):
                    self.names.pop(name, None)
            if trial := self.job["trials"].get(self.step.get("starter_of", "")):
                self._run_starter(trial["answer"])
            else:
                self._run_cell()
        self.place = AT_THE_END
        for exercise, trial in self.job["trials"].items():
            if exercise not in self.report["answers"] and trial["answer"] in self.names:
                self._take(exercise, self.names[trial["answer"]])
        return self.report

    def _imitate_notebook(self) -> None:
        def nothing(*_: object, **__: object) -> None: ...

        magics = ("run_line_magic", "run_cell_magic", "system", "getoutput")
        shell = SimpleNamespace(**dict.fromkeys(magics, nothing))
        vars(builtins).update(check=self.check, display=nothing, get_ipython=lambda: shell)
        sys.modules["__main__"] = self.main
        sys.path.append("")  # A notebook can import a file that it has written.
        random.seed(0)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(0)
        if "torch" in sys.modules:
            sys.modules["torch"].manual_seed(0)

    def _run_starter(self, answer: str) -> None:
        """It lends its imports and data, and never replaces an answer written above it."""
        before = dict(self.names)
        self._run_cell()
        if answer in before and self.names.get(answer) is not before[answer]:
            self.names.update(before)
        elif answer not in before:
            self.left_by_starter[answer] = self.names.get(answer)

    def _run_cell(self) -> None:
        cell, seconds = self.step["cell"], self.step["seconds"]
        for number, statement in enumerate(self.step["statements"]):
            self.place, self.deadline = f"{cell} {number}", process_time() + seconds
            self.checked_here.clear()
            stopped = self.job["stopped"].get(self.place)
            error, details = (stopped, None) if stopped else self._execute(statement, seconds)
            if error:
                failure = Failure(cell=cell, statement=number, error=error, details=details)
                self.report["failures"].append(failure)
                if not self.job["carry_on"]:
                    return

    def _execute(self, statement: str, seconds: float) -> tuple[str, Details | None]:
        self.allow(self.place, seconds)
        process = os.getpid()
        try:
            code = compile(
                statement, remember(statement, f"your cell {self.place}"), "exec", self.flags
            )
            # A `from __future__` import holds for later statements too.
            self.flags |= code.co_flags & __future__.annotations.compiler_flag
            if awaited := eval(code, self.names):
                importlib.import_module("asyncio").run(awaited)  # Too slow to import for everyone.
        except MemoryError:  # What it filled would starve the rest.
            os._exit(1)
        except BaseException as error:
            return last_line(error), details_of(error, numbered=False)
        finally:
            if os.getpid() != process:  # The statement forked.
                os._exit(0)
        return "", None

    def check(self, exercise_id: str, answer: object = BY_NAME) -> SimpleNamespace:
        """Take an answer as it stands now. The verdict is reached outside, so all seem to pass."""
        trial = self.job["trials"].get(exercise_id)
        if trial and self.step.get("starter_of") != exercise_id:
            started = process_time()
            self._take(exercise_id, self.names[trial["answer"]] if answer is BY_NAME else answer)
            if exercise_id not in self.checked_here:  # Or else a loop of checks would never end.
                self.deadline += process_time() - started
            self.checked_here.add(exercise_id)
            self.allow(self.place, self.deadline - process_time())
        return SimpleNamespace(exercise=exercise_id, passed=True, evidence="", diagnosis="")

    def _take(self, exercise: str, answer: object) -> None:
        trial, place = self.job["trials"][exercise], f"{self.place} {exercise}"
        stopped = self.job["stopped"].get(place, "")
        self.report["answers"][exercise] = Taken(
            outcomes=[] if stopped else self._try(trial, answer, place),
            stopped=stopped,
            failures=len(self.report["failures"]),
            is_starter=answer is self.left_by_starter.get(trial["answer"], BY_NAME),
        )

    def _try(self, trial: Trial, answer: object, place: str) -> list[runner.Outcome]:
        outcomes: list[runner.Outcome] = []
        witness = Witness(numbered=False)  # Each statement's lines are counted from 1.
        for snippet in trial["snippets"]:
            self.allow(place, trial["seconds"])
            watch = len(outcomes) < trial["watched"]
            outcome = runner.run(snippet, {trial["answer"]: answer}, watch, witness)
            if outcome["error"]:
                outcome["value"] = None
            elif len(json.dumps(outcome["value"])) > trial["room"]:  # Wrong, so try no more.
                outcome["value"] = {"object": "too long"}
                return outcomes + [outcome] * (len(trial["snippets"]) - len(outcomes))
            outcomes.append(outcome)
        return outcomes
