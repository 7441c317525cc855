"""Grading beside Otter-Grader and the first released book, and the rest of what instructors run."""

import ast
import csv
import json
import re
import shutil
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from textwrap import indent

import nbformat

from benchmarks import released
from benchmarks.timing import FIRSTMODEL, ROOT, command, job, row, seconds
from firstmodel.course.plan import Course
from firstmodel.exercises import Exercise, Mistake, assess, runner
from firstmodel.exercises.judge import AnswerKey
from firstmodel.publishing.read.book import Book

TERM = ROOT / "examples" / "term.yml"
OTTER = ROOT / ".nox" / "otter"
STUDENTS = 200
OTTER_TEST = """\
import math
from otter.test_files import test_case

OK_FORMAT = False
name = {exercise.id!r}

def same(got, wanted):
    if isinstance(wanted, list):
        return len(got) == len(wanted) and all(map(same, got, wanted))
    if isinstance(wanted, float):
        return math.isclose(got, wanted, rel_tol={exercise.tolerance}, abs_tol={exercise.tolerance})
    return got == wanted

@test_case(points=1)
def test_every_case({exercise.answer}):
{body}
"""
Marks = dict[str, dict[str, bool]]  # By student, and then by exercise.


def _with_fixed_cases(exercise: Exercise) -> Exercise:
    """Write out the cases that grading draws, and keep to values, which every grader compares."""
    own = partial(re.sub, rf"\b{exercise.answer}\b", f"my_{exercise.answer}")
    key = AnswerKey.of(exercise.for_grading(), seed=1)
    outcomes = zip(key.snippets, key.expected, strict=True)
    fixed = Exercise(
        id=f"my-{exercise.id}",  # The first book refuses a private name that it has itself.
        answer=own(exercise.answer),
        solution=own(exercise.solution),
        cases=[own(case) for case, outcome in outcomes if not outcome["error"]],
        draws=1,
        tolerance=exercise.tolerance,
    )
    key, mistakes = AnswerKey.of(fixed), [Mistake("", own(m.code)) for m in exercise.mistakes]
    wrong = [m for m in mistakes if not assess(key, runner.define(m.code)[fixed.answer])]
    return replace(fixed, mistakes=wrong)


def _write_course(folder: Path, exercises: Sequence[Exercise]) -> None:
    """As a private set, they are the same to both books."""
    records, questions = [], []
    for each in exercises:
        fields = ("id", "answer", "solution", "cases", "tolerance")
        records.append(f"Exercise(draws=1, **{ {name: getattr(each, name) for name in fields} })")
        cell = f":exercise: {each.id}\n{each.answer} = ..."
        questions.append(f"### {each.id}\n\n```{{code-cell}}\n{cell}\n```")
    (folder / "private").mkdir()
    (folder / "private" / "own.md").write_text("\n\n".join(questions))
    (folder / "private" / "own.py").write_text(
        f"from firstmodel.exercises import Exercise\nEXERCISES = [{', '.join(records)}]"
    )
    week = {"name": "week", "chapters": ["own"]}
    course = {"title": "Course", "private": "private", "assignments": [week]}
    (folder / "course.yml").write_text(json.dumps(course))


def _write_otter_tests(folder: Path, exercises: Sequence[Exercise]) -> None:
    """One function for each exercise, which stops at its first failure, is Otter's quickest."""
    folder.mkdir()
    for exercise in exercises:
        lines = []
        for case, wanted in zip(exercise.cases, AnswerKey.of(exercise).expected, strict=True):
            *before, last = map(ast.unparse, ast.parse(case).body)
            lines += [*before, f"assert same({last}, {wanted['value']!r})"]
        body = indent("\n".join(lines), "    ")
        (folder / f"{exercise.id}.py").write_text(OTTER_TEST.format(exercise=exercise, body=body))


def _write_class(
    folder: Path, exercises: Sequence[Exercise], size: int, endless: bool = False
) -> Marks:
    """Write notebooks that all differ, with a third of the answers wrong. Return their marks."""
    folder.mkdir()
    marks: Marks = {}
    for number in range(size):
        student, sources = f"student{number}", []
        for place, exercise in enumerate(exercises):
            is_right = bool((number + place) % 3)
            mistake = exercise.mistakes[number // 3 % len(exercise.mistakes)]
            marks.setdefault(student, {})[exercise.id] = is_right
            sources.append(f"author = {number}\n{exercise.solution if is_right else mistake.code}")
        if endless and number % 50 == 49:
            sources[-1] = f"def {exercises[-1].answer}(*_):\n    while True: pass"
            marks[student][exercises[-1].id] = False
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        nbformat.write(notebook, folder / f"{student}.ipynb")
    return marks


def _marks_in(results: Path, exercises: Sequence[Exercise]) -> Marks:
    with (results / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {
            line["student"]: {e.id: line[e.id] == "1" for e in exercises if line[e.id]}
            for line in csv.DictReader(file)
        }


def _require(grader: str, given: Marks, right: Marks) -> None:
    if wrong := [student for student in right if given.get(student) != right[student]]:
        raise SystemExit(f"{grader} gave other marks to {', '.join(wrong)}: {given.get(wrong[0])}")


def _otter_python() -> Path:
    python = OTTER / "bin" / "python"
    if not (OTTER / "bin" / "otter").exists():
        command(sys.executable, "-m", "venv", OTTER)
        command(python, "-m", "pip", "install", "otter-grader", "ipykernel")
    return python


def grading(size: int = STUDENTS) -> None:
    """The same notebooks on the same cases. None loops forever, which Otter would wait for."""
    tasks = Course(TERM, Book()).assignment("week-2").tasks
    exercises = [_with_fixed_cases(task.exercise) for task in tasks if task.exercise.cases]
    python, otter_marks = _otter_python(), {}
    released.checkout()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _write_course(folder, exercises)
        _write_otter_tests(folder / "tests", exercises)
        right = _write_class(folder / "class", exercises, size)
        grade = ("grade", folder / "course.yml", "week", folder / "class", "--out")
        ours = seconds(partial(command, FIRSTMODEL, *grade, folder / "ours"))
        first = seconds(partial(released.run, FIRSTMODEL, *grade, folder / "first"))
        otter = seconds(lambda: otter_marks.update(job("otter_job", folder, python=python)))
        _require("Ours", _marks_in(folder / "ours", exercises), right)
        _require(released.NAME, _marks_in(folder / "first", exercises), right)
        _require("Otter-Grader", otter_marks, right)
    title, cases = f"grade, {size} notebooks", sum(len(each.cases) for each in exercises)
    note = f"{len(exercises)} exercises, {cases:,} cases, the same marks"
    row(f"{title} / Otter-Grader", ours, otter, f"{note}; Otter has no sandbox")
    row(f"{title} / {released.NAME}", ours, first, note)


def _time(title: str, *words: object, note: str = "") -> None:
    row(title, seconds(partial(command, FIRSTMODEL, *words)), note=note)


def _term_of(size: int, folder: Path) -> None:
    """Grade one week of the book's own exercises, and make a term of fifteen copies of it."""
    exercises = [task.exercise for task in Course(TERM, Book()).assignment("week-2").tasks]
    right = _write_class(folder / "class", exercises, size, endless=True)
    grade = ("grade", TERM, "week-2", folder / "class", "--out", folder / "graded")
    note = f"{len(exercises)} exercises; endless loops: {size // 50}"
    _time(f"grade, a class of {size}", *grade, note=note)
    _time("the same again, unchanged", *grade)
    _time("the same with --regrade", *grade, "--regrade")
    _require("Ours", _marks_in(folder / "graded", exercises), right)
    names, ids = [f"week-{n}" for n in range(1, 16)], [each.id for each in exercises]
    weeks = [{"name": name, "exercises": ids} for name in names]
    (folder / "term.yml").write_text(json.dumps({"title": "Term", "assignments": weeks}))
    for name in names:
        copy = folder / "weeks" / name
        shutil.copytree(folder / "graded", copy, ignore=shutil.ignore_patterns("work", "feed*"))
        ledger = copy / ".grading" / "ledger.json"
        ledger.write_bytes(ledger.read_bytes().replace(b"week-2", name.encode(), 1))
    term = ("term", folder / "term.yml", folder / "weeks", "--out", folder / "term")
    _time(f"term, a class of {size} and 15 weeks", *term)


def teaching() -> None:
    """`course` borrows the results of the book's build, so build the book first."""
    with tempfile.TemporaryDirectory() as folder:
        for name, assignment in ("workshop", "afternoon"), ("term", "week-13"):
            course, out = TERM.with_stem(name), Path(folder, name)
            shutil.copytree(TERM.parent, out)  # `course` writes a record beside its file.
            _time(f"course, {course.name}", "course", out / course.name, "--out", out / "site")
            pack = ("autograder", course, assignment, "--out", out / "autograder.zip")
            _time(f"autograder, {assignment} of {course.name}", *pack)
    for size in (1, STUDENTS):
        with tempfile.TemporaryDirectory() as folder:
            _term_of(size, Path(folder))
