"""A book that gains, moves and changes exercises changes no grade unless it is asked to."""

import json
from dataclasses import replace

import pytest

from firstmodel.course.plan import Course
from firstmodel.exercises import catalog
from firstmodel.publishing.export.notebooks.assemble import assemble
from firstmodel.publishing.export.notebooks.convert import code_cell, markdown_cell
from firstmodel.publishing.read.book import Book

CLASSES, FUNCTIONS = catalog.of_chapter("classes"), catalog.of_chapter("functions")
IDS = {each.id for each in CLASSES}


@pytest.fixture
def room(room):
    room.course.write_text("title: T\nassignments: [{name: week-1, chapters: [classes]}]")
    return room


@pytest.fixture
def newer_book(monkeypatch):
    """Give a function after which `classes` and `functions` have traded an exercise."""

    def trade():
        moved = {"classes": FUNCTIONS[0], "functions": CLASSES[0]}
        records = {
            "classes": [*CLASSES[1:], FUNCTIONS[0]],
            "functions": [*FUNCTIONS[1:], CLASSES[0]],
        }
        of_chapter, read = Book.records, Book.__getitem__

        def page(book, name):
            chapter = read(book, name)
            if name not in moved:
                return chapter
            cells = (cell for other in moved for cell in read(book, other).cells)
            return replace(
                chapter, blocks=[*chapter.blocks, *(c for c in cells if c.id == moved[name].id)]
            )

        monkeypatch.setattr(Book, "records", lambda book, p: records.get(p) or of_chapter(book, p))
        monkeypatch.setattr(Book, "__getitem__", page)

    return trade


def handed_out_notebook(title, question, answered=CLASSES):
    cells = [markdown_cell(f"# {title}"), *(markdown_cell(question) for _ in CLASSES)]
    return json.loads(assemble([*cells, *(code_cell(e.solution, e.id) for e in answered)], None))


def columns(row):
    return set(list(row)[6:])


def test_the_record_of_the_handout_rules(room, newer_book):
    Course(room.course, Book()).record_handouts()
    newer_book()
    room.hand_in("ann.ipynb", *(each.solution for each in CLASSES))
    Course(room.course, Book(), handing_out=True).record_handouts()
    row = room.grade()["ann"]
    assert columns(row) == IDS and row["score"] == row["max_score"]
    assert f"leaves out {FUNCTIONS[0].id}" in room.page("summary")


@pytest.mark.parametrize(
    ("title", "question"),
    [("T: week-1", "*Points: 1. From it.*"), (Book()["classes"].full_title, "### Exercise 1. A")],
)
def test_with_no_record_the_notebooks_show_what_was_given(room, newer_book, title, question):
    newer_book()
    notebooks = {
        "ann": handed_out_notebook(title, question),
        "bob": handed_out_notebook(title, question, CLASSES[:1]),
        "cy": handed_out_notebook("T: week-0", "*Points: 1.*", FUNCTIONS),
    }
    for name, notebook in notebooks.items():
        (room.submissions / f"{name}.ipynb").write_text(json.dumps(notebook))
    rows = room.grade()
    assert columns(rows["ann"]) == IDS
    assert [row["score"] for row in rows.values()] == [str(len(IDS)), "1", ""]


def test_deleting_cells_does_not_shrink_an_assignment(room):
    notebook = handed_out_notebook("T: week-1", "*Points: 1.*", CLASSES[:1])
    (room.submissions / "ann.ipynb").write_text(json.dumps(notebook))
    assert columns(room.grade()["ann"]) == IDS


def test_a_changed_check_applies_only_on_request_even_to_late_work(room, monkeypatch, newer_book):
    box = Book().records("classes")[0]
    room.hand_in("ann.ipynb", box.solution)
    assert room.scores() == {"ann": "1"}
    room.hand_in("bob.ipynb", box.solution)
    monkeypatch.setattr(box, "solution", "printed_volume = -1")
    assert room.scores() == {"ann": "1", "bob": "1"} and "--regrade" in room.page("summary")
    (room.submissions / "ann.ipynb").unlink()
    assert room.scores("--regrade") == {"ann": "0", "bob": "0"}
    assert "because you asked for a regrade" in room.page("summary")
    newer_book()
    assert columns(room.grade()["ann"]) == IDS


def test_a_file_in_the_records_place_is_not_replaced(room):
    (room.folder / "course.handed-out.json").write_text("[1]")
    with pytest.raises(ValueError, match="some other file"):
        Course(room.course, Book())
