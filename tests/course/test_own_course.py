"""Quizzes, where an assignment runs, and what may not be published. Nothing here builds a site."""

import shutil
import zipfile
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from lxml import etree

from firstmodel.cli import main
from firstmodel.course import private, quizzes
from firstmodel.course.assignment_page import AssignmentPage, notes_on
from firstmodel.course.handout import pages_of
from firstmodel.course.output import require_private
from firstmodel.course.plan import Course
from firstmodel.exercises import Exercise
from firstmodel.publishing.read.book import Book

BOOK = Book()
PRIVATE = Path(__file__).parents[2] / "examples" / "private"
BIRDS = """\
:::{question} birds
After {chapter}`functions`, what does this show?

```python
if 1 < 2:
    print("<wren>")
```

- [x] `<wren>`
  > Yes.
- [ ] Nothing
  > The test is true.
:::
"""


@pytest.fixture
def course(room):
    shutil.copytree(PRIVATE, room.folder / "private")
    (room.folder / "private" / "birds.md").write_text(BIRDS, newline="\r\n")
    (room.folder / "private" / "README.md").write_text("Write each `{question}` with care.")

    def make(assignment, settings=""):
        text = f"title: T\nprivate: private\n{settings}\nassignments: [{{name: w, {assignment}}}]"
        room.course.write_text(text)
        return Course(room.course, BOOK)

    return make


def quiz_in(path):
    """Return each question's wording and right choice, by its title."""
    with zipfile.ZipFile(path) as archive:
        files = [archive.read(name) for name in archive.namelist() if name.endswith(".xml")]
    quiz = {}
    for item in (item for file in files for item in etree.fromstring(file).iter("{*}item")):
        [right] = [
            each for each in item.iter("{*}respcondition") if each.find("{*}setvar") is not None
        ]
        choice = item.find(f".//{{*}}response_label[@ident='{right.findtext('.//{*}varequal')}']")
        texts = (each.findtext(".//{*}mattext") for each in (item, choice))
        quiz[item.get("title")] = [BeautifulSoup(text, "lxml").get_text() for text in texts]
    return quiz


def test_a_quiz_holds_its_chapters_questions_and_the_private_ones(course, room):
    assert quizzes.write(course("chapters: [functions, birds]"), room.out) == ["w"]
    quiz = quiz_in(room.out / "w-quiz.zip")
    asked = [each.id for each in BOOK["functions"].questions if each.kind == "question"]
    assert list(quiz) == [*asked, "birds"]
    stem, right = quiz["birds"]
    assert 'if 1 < 2:\n    print("<wren>")' in stem and "“Functions”" in stem and right == "<wren>"


def test_every_chapter_makes_a_quiz_and_a_page(course, room):
    everything = course(f"chapters: [{', '.join(BOOK.ids[1:])}]")
    for page in BOOK.ids[1:]:
        everything.assignments[0].chapters[:] = [page]
        if quizzes.write(everything, room.out):
            for stem, right in quiz_in(room.out / "w-quiz.zip").values():
                assert "{chapter}" not in stem + right and "```" not in stem + right
    [assignment] = everything.assignments
    assignment.tasks[:] = everything.tasks.values()
    headings = AssignmentPage(everything, assignment).text().count("\n## ")
    assert headings == len(everything.tasks) + 1


def test_quizzes_are_not_written_into_the_site(course, room, capsys):
    course("chapters: [birds]")
    arguments = [room.course, "--out", room.out, "--quizzes", room.out / "quizzes"]
    assert main(["course", *map(str, arguments)]) == 1
    assert "would be published" in capsys.readouterr().err and not room.out.exists()


def test_secrets_are_not_kept_where_the_wheel_is_packed_from():
    with pytest.raises(ValueError, match="would be published"):
        require_private(BOOK.source / "book" / "mine")


@pytest.mark.parametrize("fence", ["::::", "````", "  :::"])
def test_a_question_that_could_not_be_kept_off_the_page_is_refused(course, room, fence):
    with (room.folder / "private" / "streaks.md").open("a") as file:
        file.write(BIRDS.replace(":::", fence))
    with pytest.raises(ValueError, match=r"streaks\.md: put each question between"):
        course("chapters: [streaks]")


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("pages: [private/streaks.md]", "is a private set"),
        ("pages: private/birds.md", "is a private set"),
        ("pages: [private/streaks.py]", r"must end in \.md"),
        ("pages: [private/README.md, private/README.md]", "the same name"),
        ("logo: nothing.png", "there is no file"),
    ],
)
def test_a_file_that_cannot_be_published_names_its_line(course, setting, message):
    read = course("chapters: [functions]", setting)  # Grading goes this far.
    with pytest.raises(ValueError, match=f"line 3: .*{message}"):
        read.pages(), read.logo()


@pytest.mark.parametrize(
    ("code", "suits"),
    [
        ("import math, numpy as np\nfrom firstmodel import check, data", True),
        ("from collections.abc import Mapping  # Not torch.", True),
        ("import math, pandas as pd", False),
        ("def f():\n    from torch.nn import Linear", False),
        ("from firstmodel import check, trainers", False),
    ],
)
def test_a_private_exercise_suits_the_page_if_its_imports_do(code, suits):
    assert private.suits_the_page(Exercise(id="a", answer="a", solution=code), "") is suits


@pytest.mark.parametrize(("chapter", "runs"), [("functions", True), ("tensors", False)])
def test_an_assignment_runs_in_the_page_if_all_its_exercises_do(course, chapter, runs):
    read = course(f"chapters: [{chapter}, streaks]")
    assert AssignmentPage(read, read.assignments[0]).outline()["browser"] is runs


def test_a_private_exercise_with_an_id_of_the_books_stays_out_of_the_browser(course, room):
    for file in (room.folder / "private").glob("streaks.*"):
        room.edit(file, "longest-streak", "scorekeeper")
    read = course("chapters: [streaks]")
    page = AssignmentPage(read, read.assignments[0])
    assert not (page.runs or page.own_tasks) and "scorekeeper" in notes_on(read)[0]


def test_background_chapters_are_on_the_site_and_count_as_read(course):
    read = course("chapters: [functions]", "background: [lists-and-loops, decisions]")
    assert "decisions" in pages_of(read) and not read.missing_prerequisites()
