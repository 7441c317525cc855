"""An id that is used twice stops the build before anything runs."""

import pytest

from firstmodel.publishing import build
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import BuildError

CELL = "```{code-cell}\n:exercise: sum\ntotal = ...\n```\n"
RECORD = 'Exercise(id="sum", answer="total", solution="total = 1")'
QUESTION = ":::{question} sum\nWhich?\n- [x] This\n  > Yes.\n- [ ] That\n  > No.\n:::\n"


def records(count):
    return f"from firstmodel.exercises import Exercise\nEXERCISES = [{RECORD}] * {count}"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"one.md": CELL + CELL}, r"one.md:7: an earlier cell has the id 'sum'"),
        ({"one.md": CELL, "two.md": CELL}, r"two.md:3: the exercise id 'sum' .* book/one.md:3"),
        ({"one.py": records(2)}, r"one.py: the record id 'sum' .* book/one.py"),
        ({"one.py": records(1), "two.py": records(1)}, r"two.py: the record id .* book/one.py"),
        ({"one.md": QUESTION, "two.md": QUESTION}, r"two.md: the question id .* book/one.md"),
    ],
)
def test_an_id_used_twice_is_refused_even_on_a_page_left_out(tiny, files, message):
    for name, text in files.items():
        title = "# Title\n\n" if name.endswith(".md") else ""
        (tiny.folder / "book" / name).write_text(title + text, encoding="utf-8")
    with pytest.raises(BuildError, match=message):
        tiny.build()
    with pytest.raises(BuildError, match=message):
        build.run(Book(tiny.folder), ["index"], tiny.folder / "_build")


def test_an_exercise_and_a_question_may_share_an_id(tiny):
    tiny.write("one", f"# One\n\n{CELL}")
    tiny.write("two", f"# Two\n\n{QUESTION}")
    assert list(build.run(Book(tiny.folder), ["two"], tiny.folder / "_build")) == ["two"]


def test_a_courses_page_may_repeat_a_question_of_the_book(tiny):
    tiny.write("one", f"# One\n\n{QUESTION}")
    book = Book(tiny.folder)
    book.add_part("This course", {"course/notes": f"# Notes\n\n{QUESTION}"})
    assert list(build.run(book, ["notes", "one"], tiny.folder / "_build")) == ["notes", "one"]
