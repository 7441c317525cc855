"""A preview shows what a build would, and touches no published file. All with a real Sphinx."""

import io
import shutil
import zipfile

import pytest

from firstmodel.publishing.live.changes import watched
from firstmodel.publishing.live.preview import Preview
from firstmodel.publishing.read.chapter import BuildError
from firstmodel.publishing.read.names import WHEEL
from firstmodel.publishing.run import cache

ONE = """---
terms: {widget: A small thing.}
teaching: {misconceptions: [None.], activity: Count widgets.}
---
# One

:::{objectives}
- add numbers.
:::

(target)=
## Sums

Old words.

```{code-cell}
6 * 7
```
"""
TWO = "# Two\n\nSee {ref}`target`."
PAGES = ["index", "one", "two", "glossary"]


@pytest.fixture(scope="module")
def built(shared_tiny):
    shared_tiny.write("index", "# Tiny\n\n:::{teaching-notes}\n:::")
    shared_tiny.write("one", ONE)
    shared_tiny.write("two", TWO)
    shared_tiny.build()
    return shared_tiny


@pytest.fixture
def book(built):
    with built.borrowed():
        yield built


@pytest.fixture
def preview(book):
    preview = Preview(book.folder, book.site, port=0)
    preview.update()
    return preview


def shown(preview, page):
    return preview.read(f"{page}.html").decode()


def dates(book, pattern):
    return {path.stem: path.stat().st_mtime_ns for path in book.folder.glob(pattern)}


def renewed(book, pattern, action):
    before = dates(book, pattern)
    action()
    return {name for name, _ in dates(book, pattern).items() - before.items()}


READ = "_build/sphinx/*/doctrees/*.doctree"
WRITTEN = "_build/sphinx/*/preview-0/*.html"


def test_prose_renews_one_page_and_its_downloads_and_a_later_build_agrees(book, preview):
    published = book.snapshot()
    book.write("one", ONE.replace("Old words", "New words"))
    assert renewed(book, WRITTEN, preview.update) == {"one", "index", "search"}
    assert "New words" in shown(preview, "one")
    assert b"New words" in preview.read("notebooks/one.ipynb")
    wheel = zipfile.ZipFile(io.BytesIO(preview.read(WHEEL)))
    assert b"New words" in wheel.read("firstmodel/_source/book/one.md")
    assert book.snapshot() == published
    book.build()
    assert "New words" in book.page("one")
    assert b"New words" in (book.site / "notebooks/one.ipynb").read_bytes()
    assert not [path for path in book.site.rglob("*.html") if b"reload.js" in path.read_bytes()]


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("old", "new", "page", "read"),
    [
        ("A small thing.", "A tiny thing.", "glossary", {"one", "glossary", "index"}),
        ("add numbers", "add widgets", "index", {"one", "glossary", "index"}),
        ("Count widgets.", "Weigh widgets.", "index", {"one", "glossary", "index"}),
        ("Sums", "Totals", "two", {"one"}),
        ("One", "Adding up", "two", set(PAGES)),
        ("widget:", "gadget:", "glossary", set(PAGES)),
    ],
)
def test_a_change_reaches_the_other_pages_that_show_it(book, preview, old, new, page, read):
    assert new.rstrip(":") not in shown(preview, page)
    book.write("one", ONE.replace(old, new))
    assert renewed(book, READ, preview.update) <= read
    assert new.rstrip(":") in shown(preview, page)
    book.build()
    assert new.rstrip(":") in book.page(page)


@pytest.mark.proof
def test_a_new_chapter_joins_the_contents(book, preview):
    toc = book.folder / "_toc.yml"
    toc.write_text(toc.read_text().replace("{file: two}", "{file: two}, {file: three}"))
    with pytest.raises(FileNotFoundError):
        preview.update()
    book.write("three", "# Three")
    preview.update()
    assert "3. Three" in shown(preview, "one") and "3. Three" in shown(preview, "three")


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("page", "text", "message"),
    [
        ("two", TWO + r" $\nonsense$", "two.md.*nonsense"),
        ("two", TWO + " {ref}`nowhere`", "two.md.*nowhere"),
        ("two", TWO + "\n\n(target)=\n## Again", "duplicate label"),
        ("one", ONE.replace("(target)=", ""), "two.md.*target"),
        ("one", ONE.replace("6 * 7", "1 / 0"), "ZeroDivisionError"),
    ],
    ids=["math", "reference", "a label twice", "another page", "cell"],
)
def test_a_fault_fails_until_it_is_fixed_and_leaves_no_trace(book, preview, page, text, message):
    good = [shown(preview, name) for name in PAGES]
    book.write(page, text)
    for attempt in (preview.update, preview.update, book.build):
        with pytest.raises(BuildError, match=message):
            attempt()
    assert [shown(preview, name) for name in PAGES] == good
    book.write("one", ONE.replace("Old words", "New words"))
    book.write("two", TWO)
    preview.update()
    assert "New words" in shown(preview, "one") and 'one.html#target"' in shown(preview, "two")


@pytest.mark.proof
def test_a_faulty_page_stays_out_of_the_downloads_and_is_fixed_alone(book, preview):
    book.write("one", ONE.replace("Old words", "Good words"))
    preview.update()
    book.write("one", ONE.replace("Old words", "Bad {ref}`words`"))
    with pytest.raises(BuildError):
        preview.update()
    assert b"Good words" in preview.read("notebooks/one.ipynb")
    book.write("one", ONE)
    assert renewed(book, READ, preview.update) == {"one"}


@pytest.mark.proof
def test_it_follows_a_new_build_and_keeps_that_builds_settings(book, preview):
    book.build(pages=["one"], site_url="https://example.org/book/")
    book.write("one", ONE.replace("Old words", "New words"))
    preview.update()
    assert "New words" in shown(preview, "one") and preview.read("two.html") is None
    notebook = preview.read("notebooks/one.ipynb")
    assert b"New words" in notebook and b"https://example.org/book/" in notebook


@pytest.mark.proof
def test_it_outlives_the_work_folder(book, preview):
    shutil.rmtree(book.folder / "_build/sphinx")
    book.write("two", TWO + " More.")
    preview.update()
    assert "More." in shown(preview, "two") and preview.read("notebooks/one.ipynb")


def test_old_code_renders_nothing_for_a_changed_package(book, preview, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "PACKAGE", tmp_path)
    with pytest.raises(BuildError, match="Start `firstmodel serve` again"):
        preview.update()


def test_what_editors_keep_beside_a_chapter_is_not_watched(tiny):
    before = watched(tiny.folder)
    for name in (".one.md.swp", ".#one.md", "one.md~", "#one.md#", "4913"):
        (tiny.folder / "book" / name).write_text("draft")
    assert watched(tiny.folder) == before
    (tiny.folder / "book/one.py").write_text("EXERCISES = []")
    assert watched(tiny.folder) != before
