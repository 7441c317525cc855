import contextlib
import shutil
import sys
from pathlib import Path
from textwrap import dedent

import pytest

PRACTICE_RECORDS = """
from firstmodel.exercises import Exercise

ADD = '''
def add_them(numbers):
    total = 0

    for number in numbers:
        total += number
    return total
'''
DOUBLE = "def double(x):\\n    return 2 * x"
EXERCISES = [
    Exercise(id="double-it", answer="double", solution=DOUBLE, cases=["double(4)"]),
    Exercise(id="add-them", answer="add_them", solution=ADD, cases=["add_them([1, 5])"]),
]
"""


class TinyBook:
    """A real book of a few lines, with the real configuration."""

    def __init__(self, folder):
        from firstmodel.publishing.read.source import find_source

        self.folder = folder
        self.site = folder / "_build" / "html"
        (folder / "book").mkdir(parents=True)
        (folder / "_config.yml").write_bytes((find_source() / "_config.yml").read_bytes())
        (folder / "_toc.yml").write_text(
            "format: jb-book\nroot: index\nparts:\n"
            "- {caption: Part, numbered: true, chapters: [{file: one}, {file: two}]}\n"
            "- {caption: Appendices, chapters: [{file: glossary}]}\n"
        )
        self.write("index", "# Tiny")
        self.write("one", "# One")
        self.write("two", "# Two")
        self.write("glossary", "# Glossary\n\n:::{all-terms}\n:::")

    def write(self, page, text):
        (self.folder / "book" / f"{page}.md").write_text(dedent(text).lstrip(), encoding="utf-8")

    def write_practice(self, old="", new="", front=""):
        """Make chapter one hold a step, each kind of question, and an exercise."""
        text = Path(__file__).with_name("practice_chapter.md").read_text(encoding="utf-8")
        assert old in text
        self.write("one", front + text.replace(old, new))
        (self.folder / "book" / "one.py").write_text(PRACTICE_RECORDS, encoding="utf-8")

    def build(self, **edition):
        from firstmodel.publishing.build import build
        from firstmodel.publishing.read.book import Book
        from firstmodel.publishing.read.edition import Edition

        book = Book(self.folder)
        build(book, Edition(**{"pages": book.ids} | edition), self.site, self.folder / "_build")

    @contextlib.contextmanager
    def borrowed(self):
        """Undo every change afterwards, in place, since a build remembers a site by its path."""
        kept = shutil.copytree(self.folder, self.folder.with_name("kept"))
        yield self
        shutil.rmtree(self.folder)
        kept.rename(self.folder)

    def page(self, name):
        return (self.site / f"{name}.html").read_text(encoding="utf-8")

    def snapshot(self):
        return {p: p.stat().st_mtime_ns for p in self.site.rglob("*") if p.is_file()}


@pytest.fixture
def tiny(tmp_path):
    return TinyBook(tmp_path / "a tiny book")


@pytest.fixture(scope="module")
def shared_tiny(tmp_path_factory):
    return TinyBook(tmp_path_factory.mktemp("books") / "a tiny book")


@pytest.fixture
def program():
    """The words that start the `firstmodel` command in a process of its own."""
    return [sys.executable, "-c", "import sys; from firstmodel.cli import main; sys.exit(main())"]
