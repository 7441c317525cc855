import re
from pathlib import Path

import pytest

from firstmodel.course.plan import Course
from firstmodel.publishing.read.book import Book

BOOK = Book()
EXAMPLES = Path(__file__).parents[2] / "examples"
TERMS = ["term.yml", "term-for-coders.yml"]
GUIDE = BOOK.path("instructors").read_text(encoding="utf-8")


def edited(room, old, new):
    room.edit(room.course, old, new)
    return Course(room.course, BOOK)


@pytest.mark.parametrize("name", [*TERMS, "workshop.yml"])
def test_examples_assign_every_prerequisite_in_time(name):
    assert Course(EXAMPLES / name, BOOK).missing_prerequisites() == []


def test_the_terms_assign_every_chapter_between_them():
    weeks = [week for name in TERMS for week in Course(EXAMPLES / name, BOOK).assignments]
    assert {page for week in weeks for page in week.chapters} >= set(BOOK.numbers)


@pytest.mark.parametrize(("column", "name"), list(enumerate(TERMS)))
def test_a_term_is_the_guides_and_no_week_takes_over_five_hours(column, name):
    weeks = Course(EXAMPLES / name, BOOK).assignments
    rows = re.findall(r"(?m)^\| \d+ \|(.*)\|(.*)\|$", GUIDE)
    assert len(weeks) == 15
    for week, row in zip(weeks, rows, strict=True):
        assert re.findall(r"`(.+?)`", row[column]) == week.chapters
        assert sum(BOOK[page].front.minutes or 0 for page in week.chapters) <= 300


def test_no_exercise_of_the_guides_first_week_can_be_passed_by_typing_its_value(room):
    room.course.write_text(re.search(r"(?s)```yaml\n(.*?)```", GUIDE)[1])
    course = Course(room.course, BOOK)
    exercises = [task.exercise for task in course.assignment("week-1").tasks]
    assert exercises and all(each.cases and each.inputs for each in exercises)
    assert course.missing_prerequisites() == []


def test_a_missing_prerequisite_is_pointed_out(room):
    assert "functions" in Course(room.course, BOOK).missing_prerequisites()[0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("title", "\ufeffTitle"),
        ("\n", "\r\n\r\n"),
        ("2027-02-01", "1 February 2027"),
        ("2027-02-01", "Feb 1, 2027"),
        ("2027-02-01", "2027/2/1"),
        ("[classes]", "Classes"),
        ("{chain-of-steps: 2}", "\n      Chain-of-steps: 2,0"),
    ],
)
def test_a_file_as_people_type_it(room, old, new):
    assignment = edited(room, old, new).assignment("Week-1")
    assert (assignment.due, assignment.chapters) == ("2027-02-01", ["classes"])
    assert assignment.points == {"shared-box": 1, "mend-the-poster": 1, "chain-of-steps": 2}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[classes]", "[clases]", "line 5: 'clases' is not a chapter. Did you mean 'classes'"),
        ("chapters", "chaptres", "line 5: 'chaptres' is not a setting. Did you mean 'chapters'"),
        ("shared-box", "shard-box", "line 6: .* Did you mean 'shared-box'"),
        ("{chain-of-steps", "{chain", "line 7: .* Did you mean 'chain-of-steps'"),
        (": 2}", ": -2}", "line 7: points"),
        ("2027-02-01", "01/02/2027", "line 4: .* more than one day"),
        ("2027-02-01", "February 1", "line 4: .* more than one day"),
        ("2027-02-01", "2027-02-30", "line 4: due"),
        ("2027-02-01", "9" * 20, "line 4: .* is not a date"),
        (": 2}", ": 1,5}", "line 7: .* as in 1.5"),
        ("  - name", "    name", "line 2: assignments: list them"),
        ("week-1", "../week", "line 3: name: use a name"),
        ("title: Trial", "title: A\ntitle: B", "line 2: 'title' is given twice"),
        (
            "title: Trial",
            "title: A\nsite_url: nowhere",
            "line 2: site_url: 'nowhere' is not a site",
        ),
        (
            "title: Trial",
            "title: A\nzzz: a.png",
            "'zzz' is not a setting. The choices are: title",
        ),
        ("title: Trial", "title: A\nbackground: [clases]", "line 2: .* Did you mean 'classes'"),
        ("    due", "    release_solutions: soon\n    due", "line 4: .* write yes or no"),
        ("title: Trial", "", "title: Field required"),
        ("[classes]", "[classes", "(?s)not valid YAML.*line 5"),
    ],
)
def test_a_mistake_names_its_line_and_the_nearest_value(room, old, new, message):
    with pytest.raises(ValueError, match=message):
        edited(room, old, new)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("2027-02-01 23:59", "2027-02-01 23:59"),
        ("Feb 1, 2027 5pm EST", "2027-02-01 17:00 EST"),
        ("2027-02-01T00:00+01:00", "2027-02-01 00:00 UTC+01:00"),
    ],
)
def test_a_due_time_is_kept(room, typed, shown):
    assert edited(room, "2027-02-01", typed).assignment("week-1").due == shown


def test_a_listed_exercise_is_found_anywhere_in_the_book(room):
    first = edited(room, "shared-box", "hundred-squares").assignment("week-1").tasks[0]
    assert first.chapter == "lists-and-loops"


def test_a_private_name_wins_over_the_books(room):
    room.write_private("functions", "shared-box", "Chain = 5")
    room.course.write_text(
        "title: T\nprivate: .\nassignments:\n"
        "  - {name: own, chapters: [functions]}\n  - {name: book, chapters: [classes]}"
    )
    own, book = Course(room.course, BOOK).assignments
    assert [task.exercise.solution for task in own.tasks] == ["Chain = 5"] and not own.chapters
    assert "shared-box" not in book.points and "scorekeeper" in book.points
