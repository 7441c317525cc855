import csv
import json
import os
import shutil
import zipfile

import pytest

from firstmodel.cli import main
from firstmodel.course.grading.marking import replay
from firstmodel.course.grading.marking.lessons import Lessons
from firstmodel.course.grading.marking.marker import Marker
from firstmodel.course.grading.marking.standards import Standard
from firstmodel.course.grading.sandbox.starting import open_sandbox
from firstmodel.exercises import catalog
from firstmodel.publishing.read.book import Book

COURSE = """\
title: Trial
assignments:
  - name: week-1
    due: 2027-02-01
    chapters: [classes]
    exercises: [shared-box, mend-the-poster, chain-of-steps]
    points: {chain-of-steps: 2}
"""
BOOK = Book()


class Classroom:
    """A course file, a folder of submissions, and the command that grades them.

    The code in these tests is our own, so they need no sandbox unless they name one.
    """

    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"
        self.course, self.submissions = folder / "course.yml", folder / "submissions"
        self.grades, self.overrides = self.out / "grades.csv", self.out / "overrides.csv"
        self.course.write_text(COURSE)
        self.submissions.mkdir()
        self.name, self.sandbox = "week-1", ["--no-sandbox"]
        ids = ["shared-box", "mend-the-poster", "chain-of-steps"]
        self.right = [catalog.find(name).solution for name in ids]

    @staticmethod
    def notebook(*cells):
        return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})

    @staticmethod
    def edit(file, old, new):
        text = file.read_text(encoding="utf-8")
        assert old in text
        file.write_text(text.replace(old, new), encoding="utf-8")

    def hand_in(self, name, *cells):
        (self.submissions / name).parent.mkdir(exist_ok=True)
        (self.submissions / name).write_text(self.notebook(*cells), encoding="utf-8")

    def zipped(self, files, name="class.zip"):
        with zipfile.ZipFile(self.folder / name, "w") as archive:
            for inner, content in files.items():
                archive.writestr(inner, content)
        return self.folder / name

    def write_private(self, page, name, solution):
        """Write a private set of one exercise, whose answer is a constant, beside the course."""
        answer = solution.partition(" ")[0]
        starter = f'from firstmodel import check\n\n{answer} = ...\ncheck("{name}", {answer})'
        cell = f"```{{code-cell}}\n:exercise: {name}\n{starter}\n```"
        (self.folder / f"{page}.md").write_text(f"### Mine\n\n{cell}\n")
        (self.folder / f"{page}.py").write_text(
            "from firstmodel.exercises import Exercise\n"
            f"EXERCISES = [Exercise(id={name!r}, answer={answer!r}, solution={solution!r})]"
        )

    def type_in(self, *rows):
        self.overrides.write_text("\n".join(["student,exercise,points,comment", *rows]), "utf-8")

    def run(self, *options, source=None):
        arguments = [self.course, self.name, source or self.submissions, "--out", self.out]
        return main(["grade", *map(str, [*arguments, *options]), *self.sandbox])

    def grade(self, *options, source=None):
        assert self.run(*options, source=source) == 0
        with self.grades.open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    def scores(self, *options, source=None):
        return {key: row["score"] for key, row in self.grade(*options, source=source).items()}

    def page(self, name):
        return (self.out / f"{name}.html").read_text(encoding="utf-8")

    def returned(self):
        with zipfile.ZipFile(self.out / "feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    def visible(self):
        files = (path for path in self.out.rglob("*.*") if ".grading" not in path.parts)
        return {path: path.read_bytes() for path in files}


@pytest.fixture(autouse=True)
def book_parsed_once(monkeypatch):
    """Each command would parse every chapter again."""
    unparsed = Book.__post_init__

    def parsed(book):
        unparsed(book)
        if book.source == BOOK.source:
            book._parsed = {page: BOOK[page] for page in BOOK.ids}
            book._records = {page: BOOK.records(page) for page in BOOK.ids}

    monkeypatch.setattr(Book, "__post_init__", parsed)


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


@pytest.fixture
def short_limits(monkeypatch):
    monkeypatch.setattr(replay, "STATEMENT_SECONDS", 0.5)
    monkeypatch.setattr(replay, "CASE_SECONDS", 0.5)


@pytest.fixture(scope="session")
def marks_of():
    """Give a function that marks one file's work on some exercises, each with its starter."""
    lessons, known = Lessons(BOOK), {}
    with open_sandbox("none") as sandbox:

        def mark(work, starters):
            for each, starter in starters:
                if (each.id, starter) not in known:
                    known[each.id, starter] = Standard.of(each, 7, starter)
            standards = {each.id: known[each.id, starter] for each, starter in starters}
            return Marker(standards, lessons, sandbox).mark([("file", work)], list(standards), 30)

        yield mark


@pytest.fixture
def bubblewrap():
    if not shutil.which("bwrap") and not os.environ.get("FIRSTMODEL_REQUIRE_SANDBOX"):
        pytest.skip("bubblewrap is not installed")
